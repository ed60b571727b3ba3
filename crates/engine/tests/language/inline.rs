//! Diagnostics as comments on their lines: `error:` or `warning:`, then its `hint:` and its `fix:`.

use std::fs;
use std::path::{Path, PathBuf};

use clix_engine::{Entry, Severity};

pub const MARKS: [&str; 4] = ["// error: ", "// warning: ", "// hint: ", "// fix: "];

pub fn without_diagnostics(text: &str) -> String {
    let bare = |line: &str| match MARKS.iter().filter_map(|mark| line.find(mark)).min() {
        Some(at) if line[..at].trim().is_empty() => None,
        Some(at) => Some(format!("{}\n", line[..at].trim_end())),
        None => Some(format!("{line}\n")),
    };
    text.lines().filter_map(bare).collect()
}

pub fn with_diagnostics(program: &str, entries: &[Entry]) -> String {
    let mut text = String::new();
    for (number, line) in (1..).zip(program.lines()) {
        let mut comments = entries.iter().filter(|entry| entry.line == number).flat_map(|entry| {
            let mark = MARKS[usize::from(entry.severity == Severity::Warning)];
            let advice = entry.hint.iter().flat_map(|hint| hint.lines()).zip(&MARKS[2..]);
            [format!("{mark}{}", entry.message)]
                .into_iter()
                .chain(advice.map(|(text, mark)| format!("{mark}{text}")))
        });
        text += &comments.next().map_or(format!("{line}\n"), |first| format!("{line} {first}\n"));
        let indent = &line[..line.len() - line.trim_start().len()];
        text.extend(comments.map(|comment| format!("{indent}    {comment}\n")));
    }
    text
}

pub fn is_updating() -> bool {
    std::env::var_os("UPDATE").is_some()
}

/// The files of a folder beside this one, in order.
pub fn files(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/language").join(folder);
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths
}

//! `clix fmt`: lays scripts out in the usual way.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clix_compiler::Source;
use clix_compiler::query::Language;
use walkdir::WalkDir;

use crate::failure::{Failure, Result};

#[derive(clap::Args)]
pub struct Args {
    /// .tile and .clix files, and folders to look for them in
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Changes nothing, lists the files that would change, and fails if there are any
    #[arg(long)]
    check: bool,
}

/// True if it needed a change. A file keeps its byte-order mark and its line endings.
fn format(path: &Path, is_check: bool) -> Result<bool> {
    let name = path.display().to_string();
    let language = Language::of(&name)
        .ok_or_else(|| format!("{name} is not a script: its name must end in .tile or .clix."))?;
    let unreadable = |error| format!("Cannot read {name}: {error}.");
    let old = fs::read(path).map_err(unreadable)?;
    let ending = if old.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
    let mark = if old.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    let new = mark.to_owned() + &language.format(&Source::read(&name, &old)?)?.replace('\n', ending);
    if new.as_bytes() == old {
        return Ok(false);
    }
    if !is_check {
        clix_server::source::replace(&path.canonicalize().map_err(unreadable)?, new.as_bytes())?;
    }
    writeln!(io::stdout(), "{name}")?;
    Ok(true)
}

pub fn run(Args { paths, check }: Args) -> Result {
    let mut is_well = true;
    for root in paths {
        let is_seen = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(is_seen) {
            let outcome = entry.map_err(|error| Failure::Fault(format!("{error}."))).and_then(|entry| {
                let is_script = entry.file_type().is_file()
                    && Language::of(&entry.file_name().to_string_lossy()).is_some();
                if is_script || entry.depth() == 0 && !root.is_dir() {
                    format(entry.path(), check)
                } else {
                    Ok(false)
                }
            });
            is_well &= outcome.inspect_err(Failure::print).is_ok_and(|has_changed| !(has_changed && check));
        }
    }
    if is_well { Ok(()) } else { Err(Failure::Reported) }
}

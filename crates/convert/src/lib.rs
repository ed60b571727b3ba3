//! Writes a Clixtalk script as JavaScript or Python, from the intermediate form.
//!
//! The two languages share one walk, and their runtimes, in `runtime/`, have the same functions by the same names.

mod arithmetic;
mod builtins;
mod calls;
mod code;
mod declarations;
mod expressions;
mod loops;
mod names;
mod source_map;
mod statements;
mod writer;

use std::collections::BTreeSet;

use clix_compiler::Report;
use clix_compiler::clixtalk::Lowered;

/// The folder that a converted script expects beside it.
const RUNTIME: &str = "clix_runtime";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    JavaScript,
    Python,
}

#[derive(Debug)]
pub struct Converted {
    /// Each with its path from the script's folder. The script is first.
    pub files: Vec<(String, String)>,
    /// The built-ins that it calls, and that only the engine has.
    pub lacking: BTreeSet<&'static str>,
}

macro_rules! runtime {
    ($($name:literal),+) => {
        &[$(($name, include_str!(concat!("../runtime/", $name)))),+]
    };
}

/// `name` is that of the script's file.
pub fn convert(script: &Lowered, target: Target, name: &str) -> Result<Converted, Report> {
    let mut writer = writer::Writer::new(script, target);
    let lines = writer.script(name.ends_with(".mjs"));
    if let Some(error) = writer.trouble {
        return Err(Report::new(script.sources.clone(), vec![error]));
    }
    let mut files = vec![(name.to_owned(), String::from_iter(lines.iter().map(|line| format!("{line}\n"))))];
    let runtime: &[(&str, &str)] = match target {
        Target::JavaScript => {
            let (map, comment) = source_map::of(&script.sources, &lines, name);
            files[0].1 += &comment;
            files.push((format!("{name}.map"), map));
            runtime!(
                "index.cjs",
                "chance.cjs",
                "collections.cjs",
                "functions.cjs",
                "numbers.cjs",
                "running.cjs",
                "texts.cjs",
                "values.cjs"
            )
        }
        Target::Python => {
            runtime!(
                "__init__.py",
                "chance.py",
                "collections.py",
                "functions.py",
                "numbers.py",
                "running.py",
                "texts.py",
                "values.py"
            )
        }
    };
    files.extend(runtime.iter().map(|&(name, text)| (format!("{RUNTIME}/{name}"), text.to_owned())));
    Ok(Converted { files, lacking: writer.lacking })
}

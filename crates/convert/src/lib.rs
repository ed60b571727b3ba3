//! Writes a Clixtalk script as JavaScript or Python, from the intermediate form.
//!
//! The two languages share one walk, and their runtimes, in `runtime/`, have the same functions by the same names.

mod arithmetic;
mod builtins;
mod calls;
mod code;
mod declarations;
mod expressions;
mod games;
mod loops;
mod names;
mod source_map;
mod statements;
mod world;
mod writer;

use clix_compiler::Report;
use clix_compiler::clixtalk::Lowered;
use writer::{Part, Writer};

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
    /// Whether it calls a built-in that only the engine has.
    pub needs_world: bool,
}

macro_rules! runtime {
    ($extension:literal, $index:literal) => {
        runtime!($extension: $index "chance" "collections" "functions" "link" "numbers" "playing" "records" "running" "texts" "values")
    };
    ($extension:literal: $($name:literal)+) => {
        &[$((concat!($name, $extension), include_str!(concat!("../runtime/", $name, $extension)))),+]
    };
}

/// `name` is that of the script's file. With `is_game`, it is written for the engine even if nothing in it says so.
pub fn convert(script: &Lowered, target: Target, name: &str, is_game: bool) -> Result<Converted, Report> {
    let is_game = is_game || games::is_one(script);
    let mut writer = Writer::new(script, target, if is_game { Part::Game } else { Part::Program });
    let lines = writer.script(name.ends_with(".mjs"));
    if let Some(error) = writer.trouble {
        return Err(Report::new(script.sources.clone(), vec![error]));
    }
    let text = |lines: &[code::Line]| String::from_iter(lines.iter().map(|line| format!("{line}\n")));
    let mut files = vec![(name.to_owned(), text(&lines))];
    let (runtime, world): (&[(&str, &str)], _) = match target {
        Target::JavaScript => {
            let (map, comment) = source_map::of(&script.sources, &lines, name);
            files[0].1 += &comment;
            files.push((format!("{name}.map"), map));
            (runtime!(".cjs", "index"), "world.cjs")
        }
        Target::Python => (runtime!(".py", "__init__"), "world.py"),
    };
    files.extend(runtime.iter().map(|&(name, text)| (format!("{RUNTIME}/{name}"), text.to_owned())));
    if is_game {
        files.push((format!("{RUNTIME}/{world}"), text(&Writer::new(script, target, Part::World).world())));
    }
    Ok(Converted { files, needs_world: writer.calls_engine })
}

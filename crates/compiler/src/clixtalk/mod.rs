//! The front end for Clixtalk, the general language.
//!
//! Source is read as a tree of lists that knows no keywords, since what a list means depends on the
//! program's own names. The checker tells the forms apart as it lowers them.

mod balance;
mod builtins;
mod check;
pub(crate) mod format;
pub(crate) mod grammar;
mod habits;
mod lexer;
mod lowered;
mod modules;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

pub use builtins::{BUILTINS, Group};
use clix_vm::{Family, FuncId, LayoutId, Program};
pub use lowered::{Lowered, Routine};
pub use modules::Loader;

use crate::query::Survey;
use crate::{Build, Builtin, Report, Severity, SourceMap, Sources, codegen};

/// What the engine adds to the language.
#[derive(Clone, Copy, Debug)]
pub struct Library<'a> {
    /// Its classes, in Clixtalk. `Event` begins with a field for each class of a handler's list. What is
    /// private there does not exist for a program.
    pub classes: &'a str,
    /// How many of the last of those are from the game's Classes table. A program's class of the same name
    /// extends such a one, and takes its place as a parent.
    pub tabled: usize,
    /// `$print`, `$random`, `$fraction` and `$shuffle` are behind the language's own.
    pub builtins: &'a [Builtin],
    pub events: &'a [&'a str],
    /// For coverage, each statement first gives `$ran` the place in the sources where its line begins.
    pub build: Build,
}

#[derive(Debug)]
pub struct Script {
    pub program: Program,
    pub map: SourceMap,
    pub sources: Sources,
    pub outline: Outline,
}

/// The name of the file that has the engine's classes.
pub const ENGINES_FILE: &str = "the engine's classes";

/// The positions of a class list: object, source, dest, missile, cell, grid and level.
pub const POSITIONS: usize = 7;

#[derive(Clone, Debug)]
pub struct Handler {
    pub classes: [Option<Family>; POSITIONS],
    /// Takes an `Event`, and gives an int.
    pub func: FuncId,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub title: Option<String>,
    pub players: Option<RangeInclusive<u32>>,
    /// Gives the globals and the constants their first values.
    pub prepare: FuncId,
    /// Runs the statements of every module.
    pub start: FuncId,
    /// By event, in the order in which they are tried.
    pub handlers: BTreeMap<String, Vec<Handler>>,
    /// The events that the program raises by name.
    pub raised: BTreeSet<String>,
    /// The built-ins that it calls.
    pub called: BTreeSet<String>,
    /// By layout: each class with all that extend it.
    pub families: Vec<Family>,
    /// For each class that is the engine's or extends one, what makes an object of it with no arguments.
    pub makers: BTreeMap<LayoutId, FuncId>,
    /// With coverage, all that `$ran` may be given.
    pub lines: BTreeSet<u32>,
}

/// Whether a class may be called this.
pub fn is_name(text: &str) -> bool {
    let source = crate::Source::new("", text);
    let forms = tree::read(&source, 0, &mut Vec::new()).unwrap_or_default();
    matches!(&forms[..], [only] if only.word() == Some(text)) && !tree::KEYWORDS.contains(&text)
}

/// Asks `load` for each file that a script imports, whether or not it compiles.
pub fn follow_imports(name: &str, main: &[u8], load: Loader<'_>) {
    _ = modules::load(name, main, load, "");
}

/// What is known at an offset in one of a script's files. `None` if the script does not have that file.
pub fn survey(
    name: &str,
    main: &[u8],
    load: Loader<'_>,
    library: Library<'_>,
    file: &str,
    at: u32,
) -> Option<Survey> {
    let modules::Loaded { sources, files, .. } = modules::load(name, main, load, library.classes).ok()?;
    let id = files.iter().position(|own| own.name == file)?;
    Some(check::survey(&sources, &files, library, id, sources.start_of(file)? + at))
}

/// Gives the script and its warnings, or else all that is wrong with it.
pub fn compile(
    name: &str,
    main: &[u8],
    load: Loader<'_>,
    library: Library<'_>,
) -> Result<(Script, Report), Report> {
    let modules::Loaded { sources, files, mut diagnostics } =
        modules::load(name, main, load, library.classes)?;
    let (module, outline, found) = check::check(&sources, &files, library);
    // A line that could not be read would only get guesses from the checker.
    let line = |span| {
        let (source, within) = sources.locate(span);
        (source.name.as_str(), source.line(within.start))
    };
    let errors = diagnostics.iter().filter(|found| found.severity == Severity::Error);
    let spoiled: BTreeSet<_> = errors.map(|error| line(error.span)).collect();
    diagnostics.extend(found.into_iter().filter(|diagnostic| !spoiled.contains(&line(diagnostic.span))));

    if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        return Err(Report::new(sources, diagnostics));
    }
    match codegen::generate(&module, library.build == Build::Probed) {
        Ok((program, map)) => {
            let warnings = Report::new(sources.clone(), diagnostics);
            Ok((Script { program, map, sources, outline }, warnings))
        }
        Err(error) => Err(Report::new(sources, vec![error])),
    }
}

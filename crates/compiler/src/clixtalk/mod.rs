//! The front end for Clixtalk, the general language.
//!
//! Source is read as a tree of lists that knows no keywords, since what a list means depends on the
//! program's own names. The checker tells the forms apart as it lowers them.

mod balance;
mod builtins;
mod check;
mod habits;
mod lexer;
mod modules;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

pub use builtins::{BUILTINS, Group};
use clix_vm::{FuncId, Program};
pub use modules::Loader;

use crate::{Builtin, Report, Severity, SourceMap, Sources, codegen};

/// What the engine adds to the language.
#[derive(Clone, Copy, Debug)]
pub struct Library<'a> {
    /// Its classes, in Clixtalk. `Event` begins with a field for each class of a handler's list.
    pub classes: &'a str,
    /// `$print`, `$random`, `$fraction` and `$shuffle` are behind the language's own.
    pub builtins: &'a [Builtin],
    pub events: &'a [&'a str],
}

#[derive(Debug)]
pub struct Script {
    pub program: Program,
    pub map: SourceMap,
    pub sources: Sources,
    pub outline: Outline,
}

#[derive(Debug)]
pub struct Outline {
    pub title: Option<String>,
    pub players: Option<RangeInclusive<u32>>,
    /// Gives the globals their first values, and runs the statements of every module.
    pub start: FuncId,
    /// For each event that has handlers, what runs them on an `Event` and gives the one result that is not 0.
    pub events: BTreeMap<String, FuncId>,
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
    match codegen::generate(&module) {
        Ok((program, map)) => {
            let warnings = Report::new(sources.clone(), diagnostics);
            Ok((Script { program, map, sources, outline }, warnings))
        }
        Err(error) => Err(Report::new(sources, vec![error])),
    }
}

//! Finds the Clixtalk program that an argument means.

use std::path::Path;

use clix_server::source::{self, ProgramSource};

use crate::failure::Result;

/// `None` if the path is not meant for Clixtalk.
pub fn find(path: &Path) -> Result<Option<ProgramSource>> {
    Ok(source::is_program(path).then(|| ProgramSource::at(path)).transpose()?)
}

/// What to say of a path that is not a program.
pub fn not_one(path: &Path) -> String {
    let (shown, script) = (path.display(), path.with_extension("clix"));
    if script.exists() {
        format!("{shown} is not a Clixtalk program. Did you mean {}?", script.display())
    } else if path.exists() {
        format!("{shown} is not a Clixtalk program, whose name ends in .clix. A game is run by `clix play`.")
    } else {
        format!("There is no file called {shown}.")
    }
}

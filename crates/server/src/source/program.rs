//! Reads a Clixtalk program, and the modules that it imports from its folder.

use std::path::Path;

use clix_engine::program::Program;
use clix_engine::{Report, limits};

use super::{MAINS, Source, cannot_read, has_extension, read_up_to};

const MAIN_PROGRAM: &str = MAINS[1];

/// Whether a path is a `.clix` file, or a folder whose script is a `main.clix`.
pub fn is_program(path: &Path) -> bool {
    match path.is_dir() {
        true => path.join(MAIN_PROGRAM).exists() && !path.join(MAINS[0]).exists(),
        false => has_extension(path, "clix"),
    }
}

pub struct ProgramSource(Source);

impl ProgramSource {
    pub fn at(path: &Path) -> Result<Self, String> {
        let real = path.canonicalize().map_err(|error| cannot_read(path, &error))?;
        Ok(Self(Source::of_script(&if real.is_dir() { real.join(MAIN_PROGRAM) } else { real })))
    }

    pub fn main(&self) -> &str {
        &self.0.main
    }

    /// The outer error is that the main file cannot be read.
    pub fn compile(&self) -> Result<Result<Program, Report>, String> {
        // One byte too many is enough for the compiler to refuse it.
        let read = |path: &str| read_up_to(&self.0.ordinary_file(path)?, limits::script::SOURCE + 1);
        let mut load =
            |path: &str| self.0.folder.join(path).symlink_metadata().is_ok().then(|| read(path)).transpose();
        Ok(Program::compile(self.main(), &read(self.main())?, &mut load))
    }
}

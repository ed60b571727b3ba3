//! A Clixtalk program that runs by itself, from its first statement to its last.

mod console;
mod crash;
mod library;

use std::io::{self, Write};

use clix_compiler::Report;
use clix_compiler::clixtalk::{self, Loader, Outline, Script};
use clix_vm::limits::{self, Room};
use clix_vm::{Heap, Machine};
use console::Console;
pub use crash::Crash;
pub use library::LIBRARY;

#[derive(Debug)]
pub struct Program {
    script: Script,
    warnings: Report,
}

/// What a run may use.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub seed: u64,
    pub fuel: u64,
    pub room: Room,
}

impl Default for Terms {
    /// More fuel than can ever be burnt.
    fn default() -> Self {
        Self { seed: 0, fuel: u64::MAX, room: limits::PROGRAM }
    }
}

/// Why a program did not come to its end.
#[derive(Debug)]
pub enum Stop {
    Crashed(Crash),
    /// What it printed could not be written.
    Unheard(io::Error),
}

impl Program {
    /// `load` gives the files that it imports.
    pub fn compile(name: &str, main: &[u8], load: Loader<'_>) -> Result<Self, Report> {
        clixtalk::compile(name, main, load, LIBRARY).map(|(script, warnings)| Self { script, warnings })
    }

    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    pub fn outline(&self) -> &Outline {
        &self.script.outline
    }

    pub fn code(&self) -> &clix_vm::Program {
        &self.script.program
    }

    /// Gives the heap as the program left it.
    pub fn run(&self, terms: Terms, out: &mut dyn Write) -> Result<Heap, Stop> {
        let program = self.code();
        let mut machine = Machine::new(program.image.clone().with_room(terms.room));
        machine.heap.refuel(terms.fuel);
        let mut console = Console { types: &program.types, out, broken: None, seed: terms.seed, draws: 0 };
        let ended = machine.call(program, &mut console, self.outline().start, &[]);
        ended.map_err(|fault| Stop::Crashed(Crash::of(&self.script, &fault)))?;
        console.broken.map_or(Ok(machine.heap), |error| Err(Stop::Unheard(error)))
    }
}

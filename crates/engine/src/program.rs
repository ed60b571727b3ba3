//! A Clixtalk program that runs by itself, from its first statement to its last.

use std::io::{self, Write};
use std::sync::Arc;

use clix_compiler::clixtalk::{Loader, Lowered, Outline};
use clix_compiler::{Build, Report};
use clix_vm::limits::{self, Room};
use clix_vm::{Heap, Machine};

pub use crate::worlds::Crash;
use crate::worlds::Host;
use crate::{Package, Setup, WorldGame};

/// It has all the built-ins of a world, but nothing raises events in it.
#[derive(Debug)]
pub struct Program(Arc<WorldGame>);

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
        let package = Package { name: String::new(), main: name.to_owned(), files: Default::default() };
        WorldGame::of_script(package, main, load, Default::default(), None).map(|game| Self(game.into()))
    }

    /// The script of a world, which may use the classes of its files.
    pub fn of_world(game: Arc<WorldGame>) -> Self {
        Self(game)
    }

    pub fn warnings(&self) -> &Report {
        self.0.script_warnings()
    }

    pub fn outline(&self) -> &Outline {
        &self.0.script.outline
    }

    pub fn lowered(&self) -> Lowered {
        self.0.tabled.with_library(Build::Plain, |library| self.0.script.lower(library))
    }

    pub fn code(&self) -> &clix_vm::Program {
        &self.0.script.program
    }

    /// Gives the heap as the program left it.
    pub fn run(&self, terms: Terms, out: &mut dyn Write) -> Result<Heap, Stop> {
        let program = self.code();
        let mut machine = Machine::new(program.image.clone().with_room(terms.room));
        machine.heap.refuel(terms.fuel);
        let setup = Setup::new(terms.seed, None);
        let mut host = Host::new(&self.0, &setup);
        host.console = Some(out);
        let ended = host.on(&mut machine.heap).world.begin().and_then(|()| {
            [self.outline().prepare, self.outline().start]
                .into_iter()
                .try_for_each(|func| machine.call(program, &mut host, func, &[]).map(drop))
        });
        ended.map_err(|fault| Stop::Crashed(Crash::of(&self.0, &fault)))?;
        host.broken.map_or(Ok(machine.heap), |error| Err(Stop::Unheard(error)))
    }
}

//! Games whose script is a program in another language, on its designer's own machine.
//!
//! The program describes itself, and the engine compiles a skeleton from that: the same classes, variables and handlers, each of
//! which only calls the program. All its state thus stays in the heap, where it is undone, copied and saved as any other is.

mod skeleton;
mod values;
mod visit;

use std::fmt::Debug;
use std::io::{BufRead, Write};
use std::sync::Arc;

use clix_compiler::Build;

pub(super) use skeleton::builtins;
pub(super) use visit::visit;

use super::WorldGame;
use crate::{Game, Package};

/// The way to a running program, which all the matches of its game share.
pub trait Pipe: Debug + Send + Sync {
    /// Lends both ends to one talk at a time.
    fn lend(&self, talk: &mut dyn FnMut(&mut dyn BufRead, &mut dyn Write));
}

#[derive(Debug)]
pub(crate) struct Guest {
    pipe: Box<dyn Pipe>,
    pub(super) description: skeleton::Description,
}

impl Game {
    /// The package's own script is left out. `greeting` is the first line that the program wrote.
    pub fn converted(mut package: Package, greeting: &str, pipe: Box<dyn Pipe>) -> Result<Self, String> {
        let description = skeleton::Description::read(greeting)?;
        let script = description.skeleton();
        package.files.retain(|path, _| !path.to_lowercase().ends_with(".clix"));
        package.main = "declarations.clix".into();
        package.files.insert(package.main.clone(), script.clone().into());
        let guest = Some(Guest { pipe, description });
        let game = WorldGame::of_script(package, script.as_bytes(), &mut |_| Ok(None), Build::Plain, guest);
        game.map(|game| Self::World(Arc::new(game))).map_err(|report| report.render(false))
    }

    pub fn is_converted(&self) -> bool {
        matches!(self, Self::World(game) if game.guest.is_some())
    }
}

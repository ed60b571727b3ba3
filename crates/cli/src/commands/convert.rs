//! `clix convert`: writes a Clixtalk program as JavaScript or Python.

use std::fs;
use std::path::{Path, PathBuf};

use clix_convert::Target;
use clix_engine::program::Program;
use clix_engine::{Game, MANIFEST, Package};

use crate::failure::{Failure, Result, print_report};
use crate::{games, programs};

#[derive(clap::Args)]
pub struct Args {
    /// A .clix file, a folder with a main.clix, or the name of a bundled game
    file: PathBuf,
    #[arg(long, value_name = "LANGUAGE")]
    to: Language,
    /// The file to write. Its runtime goes in a folder beside it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Js,
    Python,
}

pub fn run(Args { file, to, output }: Args) -> Result {
    let is_script = output.extension().is_some_and(|extension| extension == "clix");
    let Some(name) =
        output.file_name().and_then(|name| name.to_str()).filter(|_| !is_script && !output.is_dir())
    else {
        return Err(Failure::Usage(format!(
            "{} is no name for the output. Give one such as out.js or out.py.",
            output.display()
        )));
    };
    let (program, is_game) = program(&file)?;
    print_report(program.warnings());
    let target = match to {
        Language::Js => Target::JavaScript,
        Language::Python => Target::Python,
    };
    let converted = clix_convert::convert(&program.lowered(), target, name, is_game)?;
    for (path, text) in converted.files {
        let path = output.with_file_name(path);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text));
        written.map_err(|error| format!("Cannot write {}: {error}.", path.display()))?;
    }
    if converted.needs_world {
        let (game, file) = (file.display(), output.display());
        eprintln!("It needs a world. Play it with `clix play {game} --converted {file}`.");
    }
    Ok(())
}

/// Also gives whether it has a game's files beside it.
fn program(file: &Path) -> Result<(Program, bool)> {
    let has_files =
        |package: &Package| package.files.keys().any(|path| path == MANIFEST || path.ends_with(".json"));
    let source = programs::find(file)?;
    match (games::package(file).ok().filter(|package| package.is_world() && has_files(package)), source) {
        (Some(package), _) => match Game::compile(package)? {
            Game::World(game) => Ok((Program::of_world(game), true)),
            Game::Board(_) => Err(Failure::Fault(programs::not_one(file))),
        },
        (None, Some(source)) => Ok((source.compile()??, false)),
        (None, None) => Err(Failure::Fault(programs::not_one(file))),
    }
}

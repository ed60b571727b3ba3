//! `clix check`: compiles a game and reports what is wrong with it.

use std::io::{self, Write};
use std::path::PathBuf;

use clix_engine::Game;

use crate::failure::{Failure, Result};
use crate::games;

#[derive(clap::Args)]
pub struct Args {
    /// A .tile file, a game's folder, or the name of a bundled game
    game: PathBuf,
    /// Prints the errors and warnings as a JSON array on standard output
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result {
    if !args.json {
        let game = games::compile(&args.game)?;
        return Ok(writeln!(io::stdout(), "{} has no errors.", game.package().main)?);
    }
    let compiled = Game::compile(games::package(&args.game)?);
    let report = compiled.as_ref().map_or_else(|errors| errors, |game| game.warnings());
    writeln!(io::stdout(), "{}", serde_json::json!(report.entries()))?;
    compiled.map(drop).map_err(|_| Failure::Reported)
}

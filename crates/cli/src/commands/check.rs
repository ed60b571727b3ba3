//! `clix check`: compiles a game or a program, and reports what is wrong with it.

use std::io::{self, Write};
use std::path::PathBuf;

use clix_engine::Game;

use crate::failure::{Failure, Result, print_report};
use crate::{games, programs};

#[derive(clap::Args)]
pub struct Args {
    /// A .tile or .clix file, a game's folder, or the name of a bundled game
    game: PathBuf,
    /// Prints the errors and warnings as a JSON array on standard output
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result {
    let (name, compiled) = match programs::find(&args.game)? {
        Some(source) => {
            (source.main().to_owned(), source.compile()?.map(|program| program.warnings().clone()))
        }
        None => {
            let package = games::package(&args.game)?;
            (package.main.clone(), Game::compile(package).map(|game| game.warnings().clone()))
        }
    };
    if !args.json {
        print_report(&compiled?);
        return Ok(writeln!(io::stdout(), "{name} has no errors.")?);
    }
    let (Ok(report) | Err(report)) = &compiled;
    writeln!(io::stdout(), "{}", serde_json::json!(report.entries()))?;
    compiled.map(drop).map_err(|_| Failure::Reported)
}

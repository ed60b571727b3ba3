//! `clix check`: compiles a game or a program, and reports what is wrong with it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clix_engine::{Game, Report};
use clix_server::source::MAINS;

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

/// The main file's name, with the warnings or else the errors.
fn check(game: &Path) -> Result<(String, std::result::Result<Vec<Report>, Report>)> {
    // A lone program's import that cannot be read is then an error on its line.
    if let Some(source) = programs::find(game)?.filter(|source| !MAINS.contains(&source.main())) {
        return Ok((
            source.main().to_owned(),
            source.compile()?.map(|program| vec![program.warnings().clone()]),
        ));
    }
    let package = games::package(game)?;
    Ok((
        package.main.clone(),
        Game::compile(package).map(|game| game.warnings().into_iter().cloned().collect()),
    ))
}

pub fn run(args: Args) -> Result {
    let (name, checked) = check(&args.game)?;
    let reports = checked.as_deref().unwrap_or_else(std::slice::from_ref).iter();
    if args.json {
        writeln!(io::stdout(), "{}", serde_json::json!(Vec::from_iter(reports.flat_map(Report::entries))))?;
    } else {
        reports.for_each(print_report);
    }
    match checked {
        Err(_) => Err(Failure::Reported),
        Ok(_) if args.json => Ok(()),
        Ok(_) => Ok(writeln!(io::stdout(), "{name} has no errors.")?),
    }
}

//! `clix check`: compiles a game or a program, and reports what is wrong with it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clix_engine::{Game, Report};
use clix_server::source::{WorldSource, is_world};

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

/// A part of a game by its file's name, with its warnings or else its errors.
type Checked = (String, std::result::Result<Report, Report>);

fn parts(game: &Path) -> Result<Vec<Checked>> {
    let mut parts = Vec::new();
    if is_world(game) {
        parts.push((
            "world.json".to_owned(),
            WorldSource::at(game)?.plan().map(|plan| plan.warnings().clone()),
        ));
    }
    if let Some(source) = programs::find(game)? {
        parts.push((source.main().to_owned(), source.compile()?.map(|program| program.warnings().clone())));
    }
    if parts.is_empty() {
        let package = games::package(game)?;
        parts.push((package.main.clone(), Game::compile(package).map(|game| game.warnings().clone())));
    }
    Ok(parts)
}

pub fn run(args: Args) -> Result {
    let parts = parts(&args.game)?;
    let reports = parts.iter().map(|(_, Ok(report) | Err(report))| report);
    if args.json {
        writeln!(io::stdout(), "{}", serde_json::json!(Vec::from_iter(reports.flat_map(Report::entries))))?;
    } else {
        reports.for_each(print_report);
    }
    if parts.iter().any(|(_, checked)| checked.is_err()) {
        return Err(Failure::Reported);
    }
    for (name, _) in parts.iter().filter(|_| !args.json) {
        writeln!(io::stdout(), "{name} has no errors.")?;
    }
    Ok(())
}

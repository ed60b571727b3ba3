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

/// The names of the files that were checked, with their warnings and errors, and whether there are errors.
fn check(game: &Path) -> Result<(Vec<String>, Vec<Report>, bool)> {
    let program = programs::find(game)?;
    // A lone program's import that cannot be read is then an error on its line.
    if let Some(source) = program.as_ref().filter(|source| !MAINS.contains(&source.main())) {
        let checked = source.compile()?.map(|program| program.warnings().clone());
        return Ok((
            vec![source.main().to_owned()],
            vec![checked.clone().unwrap_or_else(|errors| errors)],
            checked.is_err(),
        ));
    }
    let package = games::package(game)?;
    let mut names = Vec::from_iter(package.files.keys().filter(|path| path.ends_with(MAINS[2])).cloned());
    names.extend(Some(package.main.clone()).filter(|main| main != MAINS[2]));
    let errors = match Game::compile(package.clone()) {
        Ok(game) => return Ok((names, game.warnings().into_iter().cloned().collect(), false)),
        Err(errors) => errors,
    };
    // Broken tables do not keep the script from being checked, unless it may need their classes.
    let has_classes = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).contains("\"Classes\"");
    let is_apart = errors.entries().iter().all(|entry| entry.file.ends_with(".json"))
        && !package.files.values().any(has_classes);
    let more = program
        .filter(|_| is_apart)
        .map(|source| source.compile())
        .transpose()?
        .and_then(|compiled| compiled.err());
    Ok((names, [errors].into_iter().chain(more).collect(), true))
}

pub fn run(args: Args) -> Result {
    let (names, reports, has_errors) = check(&args.game)?;
    if args.json {
        writeln!(
            io::stdout(),
            "{}",
            serde_json::json!(Vec::from_iter(reports.iter().flat_map(Report::entries)))
        )?;
    } else {
        reports.iter().for_each(print_report);
    }
    if has_errors {
        return Err(Failure::Reported);
    }
    for name in names.iter().filter(|_| !args.json) {
        writeln!(io::stdout(), "{name} has no errors.")?;
    }
    Ok(())
}

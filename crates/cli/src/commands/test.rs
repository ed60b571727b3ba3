//! `clix test`: runs a game's scripted matches.

use std::io::{self, Write};
use std::path::PathBuf;

use clix_engine::scenario;

use crate::failure::{Failure, Result, print_report};
use crate::games;

#[derive(clap::Args)]
pub struct Args {
    /// A .tile or .clix file, a game's folder, or the name of a bundled game
    game: PathBuf,
    #[command(flatten)]
    program: crate::converted::Args,
}

pub fn run(args: Args) -> Result {
    let (game, mut out) = (args.program.compile(&args.game)?, io::stdout());
    let (mut passed, mut failed) = (0, 0);
    for (file, bytes) in games::tests(&args.game)? {
        let unreadable = |report| vec![scenario::Verdict { name: String::new(), failure: Some(report) }];
        for verdict in scenario::run(&game, &file, &bytes).unwrap_or_else(unreadable) {
            let (word, count) =
                if verdict.failure.is_some() { ("FAILED", &mut failed) } else { ("ok", &mut passed) };
            *count += 1;
            let line = format!("{word:<6} {file}  {}", verdict.name);
            writeln!(out, "{}", line.replace(char::is_control, " ").trim_end())?;
            verdict.failure.iter().for_each(print_report);
        }
    }
    writeln!(out, "{passed} passed, {failed} failed")?;
    if failed > 0 { Err(Failure::Reported) } else { Ok(()) }
}

//! `clix replay`: checks a saved match and prints it.

use std::io::{self, Write};
use std::path::PathBuf;

use clix_server::replay::Replay;

use crate::failure::Result;

#[derive(clap::Args)]
pub struct Args {
    /// A match that was downloaded from its page
    file: PathBuf,
}

pub fn run(args: Args) -> Result {
    let played = Replay::read(&args.file)?.play()?;
    // The file may be a stranger's, and its text must not drive the terminal.
    let mut out = io::stdout().lock();
    let mut print = |line: String| writeln!(out, "{}", line.replace(char::is_control, " "));
    print(format!("{}: {}", played.game().title(), played.seats().join(", ")))?;
    for (number, step) in (1..).zip(played.history(None)) {
        print(format!("{number:>4}. {}: {}", step.seat, step.text))?;
    }
    Ok(print(played.result().map_or("The match was not finished.".into(), |result| result.message))?)
}

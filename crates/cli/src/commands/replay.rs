//! `clix replay`: checks a saved match and prints it.

use std::io::{self, Write};
use std::panic;
use std::path::PathBuf;

use clix_engine::Input;
use clix_server::source::read_replay;

use crate::failure::{Failure, Result};

#[derive(clap::Args)]
pub struct Args {
    /// A match that was downloaded from its page
    file: PathBuf,
}

pub fn run(args: Args) -> Result {
    let replay = read_replay(&args.file)?;
    // The engine takes a save's structure on trust, and anyone can give a forged one the right checksum.
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(|| replay.play());
    drop(panic::take_hook());
    let (played, faults) = outcome.map_err(|_| "The replay's save is damaged.".to_owned())??;
    // The file may be a stranger's, and its text must not drive the terminal.
    let mut out = io::stdout().lock();
    let mut print = |line: String| writeln!(out, "{}", line.replace(char::is_control, " "));
    print(format!("{}: {}", played.game().title(), played.seats().join(", ")))?;
    let steps: Vec<_> = match played.board() {
        Some(played) => played.history(None).into_iter().map(|step| (step.seat, step.text)).collect(),
        None => played.inputs().iter().filter_map(told).collect(),
    };
    for (number, (seat, text)) in (1..).zip(steps) {
        print(format!("{number:>4}. {seat}: {text}"))?;
    }
    faults.into_iter().for_each(|fault| Failure::from(fault).print());
    Ok(print(played.result().map_or("The match was not finished.".into(), |result| result.message))?)
}

/// What a seat did in a world.
fn told(input: &Input) -> Option<(String, String)> {
    let text = match input {
        Input::Move { text, .. } => text,
        Input::Join { .. } => "joins",
        _ => "leaves",
    };
    Some((input.seat()?.to_owned(), text.to_owned()))
}

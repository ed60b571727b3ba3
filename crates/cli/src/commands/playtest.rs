//! `clix playtest`: has bots and random players try a game.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::{fs, thread};

use clap::value_parser;
use clix_bots::playtest::{Findings, Playtest, Recording};
use clix_engine::Game;
use clix_engine::Replay;
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{Failure, Result};
use crate::setup;

#[derive(clap::Args)]
#[command(mut_arg("players", |players| players.help("How many seats [default: every count that the game allows]")))]
pub struct Args {
    #[command(flatten)]
    setup: setup::Args,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// Picks after which a game is taken never to end [default: 5000, or 1000 in a world]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000))]
    picks: Option<u32>,
    /// Where to save replays of what goes wrong [default: a new temporary folder]
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    /// Prints {games, wins, draws, unfinished, turns, endless, faults, neverRan}
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result {
    let (game, setup) = args.setup.load()?;
    game.seat_count(setup.players)?;
    let mut folder = args.replays;
    if let Some(folder) = &folder {
        fs::create_dir_all(folder).map_err(|error| unwritable(folder, error))?;
    }
    let picks = args.picks.unwrap_or(Playtest::usual_picks(&game));
    let findings = play(&Playtest::new(game.clone(), setup, picks as usize)?, args.games);
    let summary = findings.summary(|name, recording| {
        let folder = match &mut folder {
            Some(folder) => folder,
            none => none.insert(tempfile::Builder::new().prefix("clix-playtest-").tempdir()?.keep()),
        };
        let path = folder.join(name).with_extension("json");
        fs::write(&path, replay_of(&game, recording).to_json()).map_err(|error| unwritable(&path, error))?;
        Result::Ok(path.display().to_string())
    })?;
    let text = if args.json { format!("{}\n", serde_json::json!(summary)) } else { summary.to_string() };
    let written = io::stdout().write_all(text.as_bytes());
    if findings.faults().len() > 0 { Err(Failure::Reported) } else { Ok(written?) }
}

/// On every core, with a progress bar.
fn play(test: &Playtest, games: u64) -> Findings {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left {msg}");
    let progress = ProgressBar::new(games).with_style(style.expect("the template is valid"));
    let (next, mut findings) = (&AtomicU64::new(0), test.findings());
    progress.tick();
    thread::scope(|scope| {
        let (sender, trials) = mpsc::sync_channel(0);
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            let (sender, numbers) =
                (sender.clone(), std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)));
            let mut numbers = numbers.take_while(move |&number| number < games);
            scope.spawn(move || numbers.try_for_each(|number| sender.send(test.play(number)).ok()));
        }
        drop(sender);
        for trial in trials {
            findings.add(trial);
            if findings.faults().len() > 0 {
                progress.set_message(format!("(faults: {})", findings.faults().len()));
            }
            progress.inc(1);
        }
    });
    progress.finish_and_clear();
    findings
}

fn replay_of(game: &Game, recording: &Recording) -> Replay {
    let replay =
        recording.played.as_deref().map_or_else(|| Replay::unplayed(game, &recording.setup), Replay::of);
    recording.refused.iter().cloned().fold(replay, Replay::followed_by)
}

fn unwritable(path: &Path, error: io::Error) -> Failure {
    Failure::Fault(format!("Replays cannot be saved at {}: {error}.", path.display()))
}

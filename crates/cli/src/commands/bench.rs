//! `clix bench`: times games of random choices.

use std::io::{self, Write};
use std::time::Instant;

use clix_engine::{Playouts, limits, playouts};

use crate::failure::Result;
use crate::setup;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: setup::Args,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000)]
    playouts: u64,
    /// Prints {playouts, moves, seconds}
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result {
    let (game, setup) = args.setup.load()?;
    let (games, start) = (args.playouts, Instant::now());
    let Playouts { picks, unfinished } = playouts(game.board()?, &setup, games)?;
    let seconds = start.elapsed().as_secs_f64();
    if unfinished > 0 {
        eprintln!("warning: {unfinished} games were given up after {} moves", limits::PLAYOUT);
    }
    let report = if args.json {
        serde_json::json!({ "playouts": games, "moves": picks, "seconds": seconds }).to_string()
    } else {
        let [games_rate, moves_rate] = [games, picks].map(|count| count as f64 / seconds);
        format!(
            "{games} games and {picks} moves in {seconds:.3} s: {games_rate:.0} games and {moves_rate:.0} moves a second"
        )
    };
    Ok(writeln!(io::stdout(), "{report}")?)
}

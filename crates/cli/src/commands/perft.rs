//! `clix perft`: counts the ways to play some turns.

use std::io::{self, Write};

use clix_engine::{Env, Position, perft, play_out};

use crate::failure::Result;
use crate::setup;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: setup::Args,
    /// How many whole turns
    #[arg(long, value_name = "N")]
    depth: u32,
    /// Moves to play first, with spaces between them
    #[arg(
        long,
        value_name = "MOVES",
        default_value = "",
        hide_default_value = true,
        allow_hyphen_values = true
    )]
    after: String,
}

pub fn run(args: Args) -> Result {
    let (game, setup) = args.setup.load()?;
    let mut position = Position::start(game.board()?.clone(), &setup, &mut Env::default())?;
    play_out(&mut position, &args.after)?;
    Ok(writeln!(io::stdout(), "{}", perft(&position, args.depth)?)?)
}

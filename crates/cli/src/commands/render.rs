//! `clix render`: draws a game's opening position.

use std::fs;
use std::path::PathBuf;

use clix_engine::{Match, SeatId};

use crate::failure::{Failure, Result};
use crate::setup;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: setup::Args,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE.png", value_parser = png)]
    output: PathBuf,
    /// Draws what this seat sees [default: the first]
    #[arg(long)]
    seat: Option<String>,
}

/// Any other name is likely a slip, which might overwrite the game itself.
fn png(text: &str) -> std::result::Result<PathBuf, &'static str> {
    text.to_lowercase().ends_with(".png").then(|| text.into()).ok_or("its name must end in .png")
}

pub fn run(args: Args) -> Result {
    let (game, setup) = args.setup.load()?;
    let played = Match::start(game.clone(), setup)?;
    let unknown =
        |name| format!("There is no seat called {name}. The seats are {}.", played.seats().join(", "));
    let seat = args.seat.map(|name| played.seat(&name).ok_or_else(|| unknown(name))).transpose()?;
    if let Some(fault) = played.look_fault() {
        return Err(fault.into());
    }
    let png = clix_render::png(&played.view(seat.or(Some(SeatId(0)))), game.package())?;
    fs::write(&args.output, png)
        .map_err(|error| Failure::Fault(format!("{} cannot be written: {error}.", args.output.display())))
}

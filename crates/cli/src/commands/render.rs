//! `clix render`: draws a game's opening position, or a world's level.

use std::fs;
use std::path::PathBuf;

use clix_engine::{BoardMatch, Match, SeatId};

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
    /// Draws this level of a world, at one pixel to a pixel [default: 0]
    #[arg(long, value_name = "N", conflicts_with = "seat")]
    level: Option<usize>,
}

/// Any other name is likely a slip, which might overwrite the game itself.
fn png(text: &str) -> std::result::Result<PathBuf, &'static str> {
    text.to_lowercase().ends_with(".png").then(|| text.into()).ok_or("its name must end in .png")
}

pub fn run(args: Args) -> Result {
    let (game, setup) = args.setup.load()?;
    let png = match Match::start(game, setup)? {
        Match::World(mut world) => clix_render::level_png(&mut world, args.level.unwrap_or(0))?,
        Match::Board(_) if args.level.is_some() => {
            return Err(Failure::Fault("Only a world has levels.".into()));
        }
        Match::Board(played) => opening(&args, &played)?,
    };
    fs::write(&args.output, png)
        .map_err(|error| Failure::Fault(format!("{} cannot be written: {error}.", args.output.display())))
}

fn opening(args: &Args, played: &BoardMatch) -> Result<Vec<u8>> {
    let unknown =
        |name| format!("There is no seat called {name}. The seats are {}.", played.seats().join(", "));
    let seat = args.seat.as_ref().map(|name| played.seat(name).ok_or_else(|| unknown(name))).transpose()?;
    if let Some(fault) = played.look_fault() {
        return Err(fault.into());
    }
    Ok(clix_render::png(&played.view(seat.or(Some(SeatId(0)))), played.game().package())?)
}

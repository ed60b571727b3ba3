//! The arguments that say which match to play, which several commands share.

use std::path::PathBuf;

use clix_engine::{Game, Setup};

use crate::failure::Result;
use crate::games;

#[derive(clap::Args)]
#[group(id = "setup")]
pub struct Args {
    /// A .tile or .clix file, a game's folder, or the name of a bundled game
    pub game: PathBuf,
    /// Decides every roll and shuffle
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many seats, in a game that allows several counts [default: the fewest]
    #[arg(long, value_name = "N")]
    players: Option<u32>,
    /// Sets one of the game's options
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option: Vec<(String, String)>,
}

fn option(text: &str) -> std::result::Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .ok_or("write it as NAME=VALUE")
}

impl Args {
    pub fn load(&self) -> Result<(Game, Setup)> {
        self.of(games::compile(&self.game)?)
    }

    pub fn of(&self, game: Game) -> Result<(Game, Setup)> {
        let setup =
            Setup { seed: self.seed, players: self.players, options: self.option.iter().cloned().collect() };
        game.check_options(&setup)?;
        Ok((game, setup))
    }
}

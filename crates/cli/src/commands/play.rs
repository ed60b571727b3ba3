//! `clix play`: one game on a throwaway database, reloaded whenever it is saved.

use std::io::{self, Write};
use std::path::PathBuf;

use clix_server::{Converted, Server, Workshop};
use clix_store::Location;

use crate::failure::Result;
use crate::hosting::{self, Network};
use crate::{converted, games};

#[derive(clap::Args)]
pub struct Args {
    /// A .tile or .clix file, a game's folder, or the name of a bundled game
    game: PathBuf,
    /// How many seats the match has, if the game allows a choice
    #[arg(long, value_name = "N")]
    players: Option<u32>,
    /// Prints the match's link without opening it in the browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    network: Network,
    #[command(flatten)]
    program: converted::Args,
}

pub fn run(Args { game, players, no_open, mut network, program }: Args) -> Result {
    let found = games::find(&game)?;
    let file = program.converted.map(std::path::absolute).transpose()?;
    let converted = file.map(|file| Converted { file, start: converted::start });
    let scratch = tempfile::Builder::new().prefix("clix-play").tempdir()?;
    let database = Location::File(scratch.path().join("clix.db"));
    hosting::block_on(async {
        let listener = network.listen_anywhere().await?;
        let (config, _mapping) = network.config(&listener, Vec::new()).await?;
        hosting::serve(
            database,
            async |store| {
                Ok(Server::start_with(listener, store, config, |desk, routes| {
                    clix_site::attach(hosting::plain_site(), &desk, routes)
                })?)
            },
            async |server| {
                let workshop = Workshop::open(server, found, converted, players).await?;
                hosting::announce(server)?;
                writeln!(io::stdout(), "Play at {}", workshop.url)?;
                if !no_open {
                    hosting::open_browser(&workshop.url);
                }
                Ok(workshop)
            },
        )
        .await
    })
}

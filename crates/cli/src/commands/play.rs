//! `clix play`: one game on a throwaway database, reloaded whenever it is saved.

use std::io::{self, Write};
use std::path::PathBuf;

use clix_server::{Server, Workshop};
use clix_store::Location;

use crate::failure::Result;
use crate::games::{self, Found};
use crate::hosting::{self, Network};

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
}

pub fn run(Args { game, players, no_open, mut network }: Args) -> Result {
    let found = games::find(&game)?;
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
                let workshop = match found {
                    Found::OnDisk(source) => Workshop::watching(server, source, players).await?,
                    Found::Bundled(package) => Workshop::of_package(server, package, players).await?,
                };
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

//! `clix edit`: the IDE, for this computer alone.

use std::io::{self, Write};
use std::path::PathBuf;

use clix_ide::{Home, Studio, Workspace};
use clix_server::Server;
use clix_store::Location;

use crate::failure::Result;
use crate::hosting::{self, Network};

#[derive(clap::Args)]
pub struct Args {
    /// A game's folder or script, or a folder for a new game
    #[arg(default_value = ".")]
    game: PathBuf,
    /// The port to listen on, or 0 for any that is free
    #[arg(long, default_value_t = 8090)]
    port: u16,
    /// Prints the editor's link without opening it in the browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(Args { game, port, no_open }: Args) -> Result {
    let (workspace, token, mut network) =
        (Workspace::at(&game)?, Studio::new_token(), Network::loopback(port));
    let scratch = tempfile::Builder::new().prefix("clix-edit").tempdir()?;
    hosting::block_on(async {
        let listener = network.listen_anywhere().await?;
        let url = format!("http://{}/edit#{token}", listener.local_addr()?);
        let (config, _) = network.config(&listener, Vec::new()).await?;
        let (site, home) = (
            hosting::plain_site(),
            Home::Computer { token, publisher: clix_site::games::uploading::publish },
        );
        let templates = site.templates.clone();
        let extend = |desk, routes| {
            let routes = clix_site::attach(site, &desk, routes);
            Studio::attach(workspace, templates, home, desk, routes)
        };
        let start = async |store| Ok(Server::start_with(listener, store, config, extend)?);
        hosting::serve(Location::File(scratch.path().join("clix.db")), start, async |server| {
            hosting::announce(server)?;
            writeln!(io::stdout(), "Edit at {url}")?;
            if !no_open {
                hosting::open_browser(&url);
            }
            Ok(())
        })
        .await
    })
}

//! `clix serve`: runs the site.

use std::fs::DirBuilder;
use std::path::PathBuf;

use clix_engine::Game;
use clix_server::Config;
use clix_server::source::Source;
use clix_store::Location;

use crate::failure::{Failure, Result};
use crate::games;
use crate::hosting::{self, Network};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    network: Network,
    /// The folder for the SQLite database [default: clixmaker, in the user's data folder]
    #[arg(long, env = "CLIX_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// A postgres:// or sqlite: URL, to use in place of the database in --data
    #[arg(long, env = "CLIX_DATABASE", value_name = "URL", hide_env_values = true)]
    database: Option<String>,
    /// A folder of games to offer beside the bundled ones, each by its file's or folder's name
    #[arg(long, env = "CLIX_GAMES", value_name = "DIR")]
    games: Vec<PathBuf>,
    /// Whether to limit what one network address may ask for
    #[arg(long, env = "CLIX_RATE_LIMIT", default_value = "on")]
    rate_limit: Switch,
    /// Takes each client's address from the X-Forwarded-For header that a reverse proxy sets
    #[arg(long, env = "CLIX_BEHIND_PROXY", value_parser = clap::builder::BoolishValueParser::new())]
    behind_proxy: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Switch {
    On,
    Off,
}

pub fn run(args: Args) -> Result {
    hosting::block_on(async {
        let listener = args.network.listen().await.map_err(|error| args.network.explain(&error))?;
        let (config, _mapping) = args.network.config(&listener, offered(&args.games)?).await?;
        let config =
            Config { rate_limit: args.rate_limit == Switch::On, behind_proxy: args.behind_proxy, ..config };
        let database = match args.database {
            Some(url) => Location::Url(url),
            None => Location::File(data_folder(args.data)?.join("clix.db")),
        };
        hosting::serve(
            database,
            |store| clix_server::Server::start(listener, store, config),
            async |server| Ok(hosting::announce(server)?),
        )
        .await
    })
}

/// The operator's games and then the bundled ones, less any that is broken.
fn offered(folders: &[PathBuf]) -> Result<Vec<Game>> {
    let mut offered = Vec::new();
    for folder in folders {
        for path in Source::paths_in(folder)? {
            match games::compile(&path) {
                Ok(game) => offered.push(game),
                Err(failure) => {
                    failure.print();
                    eprintln!("Skipping {}, which cannot be played.", path.display());
                }
            }
        }
    }
    for package in games::bundled().into_values() {
        offered.push(Game::compile(package)?);
    }
    Ok(offered)
}

fn data_folder(chosen: Option<PathBuf>) -> Result<PathBuf> {
    let folder = chosen.or_else(|| Some(dirs::data_local_dir()?.join("clixmaker")));
    let folder = folder
        .ok_or_else(|| Failure::Usage("This user has no data folder. Choose one with --data.".into()))?;
    let mut builder = DirBuilder::new();
    // The database holds the secrets of every match.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(&folder);
    made.map_err(|error| format!("Cannot make the data folder {}: {error}.", folder.display()))?;
    eprintln!("Keeping matches in {}", folder.display());
    Ok(folder)
}

//! `clix serve`: runs the site.

use std::path::PathBuf;

use clix_engine::Game;
use clix_server::source::Source;
use clix_server::{Capacity, Config, Nats, Operation, Server};
use clix_site::Tiles;

use crate::database::Database;
use crate::failure::{Failure, Result};
use crate::games;
use crate::hosting::{self, Network};
use crate::logging::Log;
use crate::money::Money;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    network: Network,
    #[command(flatten)]
    database: Database,
    /// Makes this one node of several that share a PostgreSQL database. Put commas between several servers
    #[arg(long, env = "CLIX_NATS", value_name = "URL", hide_env_values = true)]
    nats: Option<String>,
    /// Turns new matches away while so many are in memory
    #[arg(long, env = "CLIX_MAX_MATCHES", value_name = "N")]
    max_matches: Option<u32>,
    /// The same while the server uses so many megabytes [default: three quarters of the machine's]
    #[arg(long, env = "CLIX_MAX_MEMORY", value_name = "MB")]
    max_memory: Option<u32>,
    /// Deletes unfinished matches that nobody has opened for so many days [default: none is deleted]
    #[arg(long, env = "CLIX_KEEP_ABANDONED", value_name = "DAYS", value_parser = clap::value_parser!(u32).range(1..))]
    keep_abandoned: Option<u32>,
    /// A folder of games to offer beside the bundled ones, each by its file's or folder's name
    #[arg(long, env = "CLIX_GAMES", value_name = "DIR")]
    games: Vec<PathBuf>,
    /// Whether to limit what one network address may ask for
    #[arg(long, env = "CLIX_RATE_LIMIT", default_value = "on")]
    rate_limit: Switch,
    /// Takes each client's address from the X-Forwarded-For header that a reverse proxy sets
    #[arg(long, env = "CLIX_BEHIND_PROXY", value_parser = clap::builder::BoolishValueParser::new())]
    behind_proxy: bool,
    /// An OpenID Connect provider to sign in through. In the variable, put ; between several
    #[arg(
        long,
        env = "CLIX_OIDC",
        value_name = "LABEL,ISSUER,CLIENT_ID,SECRET",
        value_delimiter = ';',
        hide_env_values = true
    )]
    oidc: Vec<String>,
    /// A street map for Clixmaker World's cities, such as https://tiles.example.org/{z}/{x}/{y}.png
    #[arg(long, env = "CLIX_MAP_TILES", value_name = "URL", requires = "map_credit")]
    map_tiles: Option<String>,
    /// The credit that its makers ask for
    #[arg(long, env = "CLIX_MAP_CREDIT", value_name = "TEXT", requires = "map_tiles")]
    map_credit: Option<String>,
    #[command(flatten)]
    money: Money,
    #[command(flatten)]
    log: Log,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Switch {
    On,
    Off,
}

pub fn run(args: Args) -> Result {
    if args.nats.is_some() && !args.database.is_postgres() {
        return Err(Failure::Usage(
            "Nodes share PostgreSQL, so --nats needs --database postgres://….".into(),
        ));
    }
    args.log.begin();
    hosting::block_on(async {
        let nats = match &args.nats {
            Some(urls) => {
                Some(Nats::connect(urls).await.map_err(|cause| format!("Cannot reach NATS: {cause}."))?)
            }
            None => None,
        };
        let capacity = Capacity {
            matches: args.max_matches,
            megabytes: args.max_memory.or_else(Capacity::usual_megabytes),
        };
        let operation = Operation { nats, capacity, keep_abandoned: args.keep_abandoned };
        let listener = args.network.listen().await.map_err(|error| args.network.explain(&error))?;
        let (config, _mapping) = args.network.config(&listener, offered(&args.games)?).await?;
        let (economy, rate_limit) = (args.money.economy(), args.rate_limit == Switch::On);
        let config = Config {
            rate_limit,
            behind_proxy: args.behind_proxy,
            has_money: economy.is_some(),
            operation,
            ..config
        };
        let tiles = args.map_tiles.zip(args.map_credit).map(|(url, credit)| Tiles::new(&url, credit));
        let tiles = tiles.transpose().map_err(Failure::Usage)?;
        // A mistake that clap found would be printed with the secret.
        let providers =
            args.oidc.iter().map(|text| text.parse().map_err(Failure::Usage)).collect::<Result<_>>()?;
        let site =
            clix_site::Options { providers, tiles, stripe: args.money.stripe(), ..hosting::plain_site() };
        hosting::serve(
            args.database.location()?,
            async |store| {
                if let Some(economy) = economy {
                    store.set_economy(&economy).await?;
                }
                Ok(Server::start_with(listener, store, config, |desk, routes| {
                    clix_site::attach(site, &desk, routes)
                })?)
            },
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

//! What `serve`, `play` and `edit` share: listening, starting the server, and stopping it on a signal.

use std::io::{self, Write};
use std::net::SocketAddr;

use clix_engine::Game;
use clix_server::{Config, Mapping, Reach, Server, Timing};
use clix_store::{Location, Store};
use tokio::net::TcpListener;

use crate::failure::{Failure, Result};
use crate::logging::Log;

#[derive(clap::Args)]
pub struct Network {
    /// The address to listen on [default: 127.0.0.1, or 0.0.0.0 with --lan or --upnp]
    #[arg(long, env = "CLIX_HOST")]
    host: Option<String>,
    /// The port to listen on, or 0 for any that is free
    #[arg(long, env = "CLIX_PORT", default_value_t = 8080)]
    pub port: u16,
    /// Lets in phones and computers on the local network, and puts this computer's address there in links
    #[arg(long, env = "CLIX_LAN", value_parser = clap::builder::BoolishValueParser::new())]
    lan: bool,
    /// Asks the home router, by UPnP, to let the internet in at this port until the server stops
    #[arg(long, env = "CLIX_UPNP", value_parser = clap::builder::BoolishValueParser::new())]
    upnp: bool,
    /// Where to ask for that router, in place of the whole local network
    #[arg(long, env = "CLIX_UPNP_DISCOVERY", value_name = "ADDRESS:PORT")]
    upnp_discovery: Option<SocketAddr>,
    /// The address that links start with, such as https://games.example.org
    #[arg(long, env = "CLIX_PUBLIC_URL", value_name = "URL", value_parser = Reach::origin)]
    public_url: Option<String>,
}

impl Network {
    fn host(&self) -> &str {
        self.host.as_deref().unwrap_or(if self.lan || self.upnp { "0.0.0.0" } else { "127.0.0.1" })
    }

    pub async fn listen(&self) -> io::Result<TcpListener> {
        TcpListener::bind((self.host(), self.port)).await
    }

    /// For this computer alone.
    pub fn loopback(port: u16) -> Self {
        Self { host: None, port, lan: false, upnp: false, upnp_discovery: None, public_url: None }
    }

    /// At another port, if its own is in use.
    pub async fn listen_anywhere(&mut self) -> Result<TcpListener> {
        let mut listener = self.listen().await;
        if listener.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AddrInUse) {
            eprintln!("Port {} is in use, so another is taken.", std::mem::take(&mut self.port));
            listener = self.listen().await;
        }
        listener.map_err(|error| self.explain(&error))
    }

    pub fn explain(&self, error: &io::Error) -> Failure {
        let (host, port) = (self.host(), self.port);
        Failure::Fault(match error.kind() {
            io::ErrorKind::AddrInUse => format!(
                "Port {port} is in use, perhaps by another clix. Stop that program, or choose another port with \
                 --port (0 takes any that is free)."
            ),
            _ => format!("Cannot listen on {host}, port {port}: {error}."),
        })
    }

    /// The settings of a server that limits addresses only if the internet is let in, and the router's mapping.
    pub async fn config(
        &self,
        listener: &TcpListener,
        games: Vec<Game>,
    ) -> Result<(Config, Option<Mapping>)> {
        let listening = listener.local_addr()?;
        let lan = match listening.ip() {
            _ if !self.lan => None,
            address if address.is_loopback() => {
                return Err(Failure::Usage(format!("--lan cannot let anyone in while --host is {address}.")));
            }
            address if address.is_unspecified() => clix_server::lan_address(),
            address => Some(address),
        };
        match lan {
            Some(address) => {
                invite("On this network", &format!("http://{}", SocketAddr::new(address, listening.port())))
            }
            None if self.lan => eprintln!("This computer is on no local network, so links cannot name one."),
            None => {}
        }
        let mapping = match self.upnp {
            true => Some(Mapping::open(listening, self.upnp_discovery).await?),
            false => None,
        };
        mapping.iter().for_each(|mapping| invite("On the internet", &mapping.url));
        let reach = Reach {
            public_url: self.public_url.clone().or(mapping.as_ref().map(|own| own.url.clone())),
            lan,
            base: String::new(),
        };
        let assets = |path: &str| clix_web::asset(path).or_else(|| clix_export::engine::asset(path));
        let engine =
            clix_export::engine::path().inspect_err(|why| tracing::info!("There is no prediction. {why}"));
        Ok((
            Config {
                games,
                assets,
                engine: engine.ok().map(|path| format!("/{path}")),
                reach,
                rate_limit: self.upnp,
                behind_proxy: false,
                has_money: false,
                operation: Default::default(),
                timing: Timing::default(),
            },
            mapping,
        ))
    }
}

/// With nothing that an operator would have to set up.
pub fn plain_site() -> clix_site::Options {
    clix_site::Options {
        providers: Vec::new(),
        templates: crate::games::templates().into(),
        stripe: None,
        tiles: None,
    }
}

fn invite(place: &str, url: &str) {
    eprintln!("{place}: {url}\n{}", clix_server::qr_text(url));
}

/// Runs a command that needs the network, with a quiet log unless it has begun another.
pub fn block_on(command: impl Future<Output = Result>) -> Result {
    Log::QUIET.begin();
    // One thread carries tens of thousands of moves a second, and each more spends time waking the others.
    let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2).min(8));
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build()?;
    let outcome = runtime.block_on(command);
    runtime.shutdown_background();
    outcome
}

/// Serves until a signal says to stop. What `prepare` makes is kept for that long.
pub async fn serve<T>(
    database: Location,
    start: impl AsyncFnOnce(Store) -> Result<Server>,
    prepare: impl AsyncFnOnce(&Server) -> Result<T>,
) -> Result {
    let store = crate::database::open(&database).await?;
    let stop = stop_signal()?;
    let server = start(store).await?;
    server.ready().await;
    let prepared = prepare(&server).await;
    if prepared.is_ok() {
        stop.await;
    }
    server.stop().await;
    tracing::info!("Stopped");
    prepared.map(drop)
}

pub fn open_browser(url: &str) {
    if open::that_detached(url).is_err() {
        eprintln!("No browser could be started. Open the link in one.");
    }
}

pub fn announce(server: &Server) -> io::Result<()> {
    writeln!(io::stdout(), "Listening on http://{}", server.address())
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = Option<()>>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await })
}

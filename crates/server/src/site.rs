//! A server's settings, and what all of its requests and matches share.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use clix_engine::Game;
use clix_store::Store;
use futures_util::FutureExt;
use tokio::sync::watch;
use tokio::time::timeout;
use utoipa::openapi::OpenApi;

use crate::catalog::Catalog;
use crate::cluster::{Cluster, Nats};
use crate::desk::Observer;
use crate::faults::Faults;
use crate::link::Reach;
use crate::metrics::Metrics;
use crate::news::News;
use crate::notices::Notices;
use crate::pressure::Capacity;
use crate::protocol::Problems;
use crate::room::Rooms;
use crate::throttle::Throttle;
use crate::workers::Workers;

/// How long a server that is stopping waits for the requests under way.
const GRACE: Duration = Duration::from_secs(5);

/// The web client's files, by path: `index.html`, and hashed ones under `assets/`.
pub type Assets = fn(&str) -> Option<Cow<'static, [u8]>>;

pub struct Config {
    /// The games on offer, in order. Of two with one name, the first counts.
    pub games: Vec<Game>,
    pub assets: Assets,
    /// The address, less its extension, of the engine among those. `None` in a build with no WebAssembly.
    pub engine: Option<String>,
    pub reach: Reach,
    pub rate_limit: bool,
    /// Takes a client's address from the last entry of `X-Forwarded-For`.
    pub behind_proxy: bool,
    /// Whether games' fees are charged, and their trades made.
    pub has_money: bool,
    pub timing: Timing,
    pub operation: Operation,
}

/// What only a server in production sets.
#[derive(Default)]
pub struct Operation {
    /// Makes it one node of several.
    pub nats: Option<Nats>,
    pub capacity: Capacity,
    /// Days after which a match that nobody has finished or opened is deleted.
    pub keep_abandoned: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// Between pings. A socket that is silent for three is dropped.
    pub heartbeat: Duration,
    /// A player who is away this long has left.
    pub absence: Duration,
    /// A match that nobody visits for this long leaves memory.
    pub idle: Duration,
}

impl Default for Timing {
    fn default() -> Self {
        let seconds = Duration::from_secs;
        Self { heartbeat: seconds(10), absence: seconds(30), idle: seconds(60) }
    }
}

pub struct Site {
    pub store: Store,
    pub catalog: Catalog,
    pub rooms: Rooms,
    pub engine: Option<String>,
    pub assets: Assets,
    pub reach: Reach,
    pub timing: Timing,
    pub throttle: Throttle,
    pub metrics: Metrics,
    pub notices: Notices,
    pub news: News,
    pub(crate) cluster: Option<Arc<Cluster>>,
    pub(crate) capacity: Capacity,
    pub keep_abandoned: Option<u32>,
    pub has_money: bool,
    pub faults: Faults,
    /// Describes the routes that have been added to the server's own.
    pub more_routes: OnceLock<OpenApi>,
    /// For going over past moves. However many ask, a move being played never queues behind them.
    pub studies: Workers,
    pub thinkers: Workers,
    /// Set under `clix play`, where every match follows the file being edited.
    pub draft: Mutex<Option<Draft>>,
    /// Set under `clix edit`.
    pub observer: OnceLock<Arc<dyn Observer>>,
    /// Each connection holds a receiver, so that a server that stops can tell them and wait for them.
    pub stopping: watch::Sender<bool>,
}

/// The game being edited, as of its last saving.
#[derive(Clone)]
pub struct Draft {
    /// The last version that could be played.
    pub version: Arc<crate::catalog::Version>,
    pub problems: Option<Problems>,
}

impl Site {
    pub(crate) fn new(store: Store, config: Config, cluster: Option<Arc<Cluster>>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            store,
            catalog: Catalog::new(config.games, &config.reach.base),
            rooms: Rooms::default(),
            assets: config.assets,
            engine: config.engine,
            reach: config.reach,
            timing: config.timing,
            throttle: Throttle::new(config.rate_limit, config.behind_proxy),
            metrics: Metrics::new(),
            notices: Notices::default(),
            news: News::new(cluster.clone()),
            cluster,
            capacity: config.operation.capacity,
            keep_abandoned: config.operation.keep_abandoned,
            has_money: config.has_money,
            faults: Faults::default(),
            more_routes: OnceLock::new(),
            studies: Workers::new("replay", 2 * cores, 5),
            thinkers: Workers::new("bot", cores, 15),
            draft: Mutex::default(),
            observer: OnceLock::new(),
            stopping: watch::Sender::new(false),
        }
    }

    pub(crate) fn is_stopping(&self) -> bool {
        *self.stopping.borrow()
    }

    pub fn draft(&self) -> Option<Draft> {
        lock(&self.draft).clone()
    }

    /// On the terminal, unless that is the operator's.
    pub fn tell_designer(&self, text: &str) {
        if self.reach.base.is_empty() {
            eprintln!("{text}");
        }
    }

    pub async fn close(&self) {
        self.close_matches().await;
        self.close_store().await;
    }

    pub(crate) async fn close_matches(&self) {
        self.stopping.send_replace(true);
        let _ = timeout(GRACE, self.stopping.closed()).await;
        let rooms = self.rooms.all();
        let saving = rooms.iter().map(|room| room.call_if_loaded(|room| room.put_away().boxed()));
        let _ = timeout(GRACE, futures_util::future::join_all(saving)).await;
        self.rooms.close();
    }

    pub(crate) async fn close_store(&self) {
        if let Some(cluster) = &self.cluster {
            let _ = timeout(GRACE, cluster.leave(self)).await;
        }
        let _ = timeout(GRACE, self.faults.write(&self.store)).await;
        let _ = timeout(GRACE, self.store.close()).await;
    }
}

/// Nothing here is left half changed under a lock, so a panic elsewhere need not spread.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! The figures that `/metrics` reports.

use std::sync::atomic::AtomicU64;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub struct Metrics {
    pub requests: Counter,
    pub matches_created: Counter,
    pub inputs: Counter,
    pub faults: Counter,
    pub failed_commits: Counter,
    pub slow_clients: Counter,
    pub matches_in_memory: Gauge,
    pub sockets: Gauge,
    pub forwarded: Counter,
    pub turned_away: Counter,
    pub nodes: Gauge,
    pub memory: Gauge,
    pub lag: Gauge<f64, AtomicU64>,
    pub beats: Histogram,
    pub answers: Histogram,
    pub commits: Histogram,
    registry: Registry,
}

impl Metrics {
    pub fn new() -> Self {
        fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, meaning: &str) -> M {
            let metric = M::default();
            registry.register(name, meaning, metric.clone());
            metric
        }

        let mut registry = Registry::with_prefix("clix");
        let mut timer = |name: &str, meaning: &str, factor, count| {
            let histogram = Histogram::new(exponential_buckets(1e-4, factor, count));
            registry.register(name, meaning, histogram.clone());
            histogram
        };
        Self {
            beats: timer(
                "beat_seconds",
                "The time that a world takes to tick and to update its viewers",
                1.25,
                42,
            ),
            answers: timer("request_seconds", "The time until an HTTP request is answered", 2.0, 18),
            commits: timer("commit_seconds", "The time that a match waits for a write", 2.0, 18),
            forwarded: add(&mut registry, "forwarded", "Requests and sockets passed to another node"),
            turned_away: add(&mut registry, "turned_away", "New matches refused under overload"),
            nodes: add(&mut registry, "nodes", "Nodes that hold a lease, or 0 with no cluster"),
            memory: add(&mut registry, "memory_bytes", "Resident memory that is no file's, on Linux"),
            lag: add(&mut registry, "lag_seconds", "How late tasks run, on average"),
            requests: add(&mut registry, "requests", "HTTP requests received"),
            matches_created: add(&mut registry, "matches_created", "Matches made"),
            inputs: add(&mut registry, "inputs", "Moves, take-backs, resignations and time-outs committed"),
            faults: add(&mut registry, "faults", "Inputs refused because a game's script went wrong"),
            failed_commits: add(&mut registry, "failed_commits", "Writes that failed and reloaded a match"),
            slow_clients: add(&mut registry, "slow_clients", "Times that a socket fell behind"),
            matches_in_memory: add(&mut registry, "matches_in_memory", "Matches that are loaded"),
            sockets: add(&mut registry, "sockets", "Open WebSockets"),
            registry,
        }
    }

    pub fn render(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("a string takes whatever is written to it");
        text
    }
}

/// Adds one to a gauge for as long as it lives.
pub struct Counted(Gauge);

impl Counted {
    pub fn on(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}

//! Whether a server has more than it can carry. It then makes no new match, and goes on with those that it has.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use tokio::time::{Instant, sleep};

use crate::failure::{Failure, Result};
use crate::limits;
use crate::site::Site;

const LOOK: Duration = Duration::from_millis(250);
/// Of the lag, the share that the latest look has.
const WEIGHT: f64 = 0.125;

#[derive(Clone, Copy, Debug, Default)]
pub struct Capacity {
    /// In memory.
    pub matches: Option<u32>,
    pub megabytes: Option<u32>,
}

impl Capacity {
    /// Three quarters of the machine's, or of its container's.
    pub fn usual_megabytes() -> Option<u32> {
        let read = |path: &str| std::fs::read_to_string(path).ok();
        let machine = field(&read("/proc/meminfo")?, "MemTotal:")?;
        let container = read("/sys/fs/cgroup/memory.max").and_then(|text| text.trim().parse().ok());
        u32::try_from((machine.min(container.unwrap_or(i64::MAX)) >> 20) * 3 / 4).ok()
    }
}

/// In bytes, from one of Linux's files that count kilobytes.
fn field(text: &str, name: &str) -> Option<i64> {
    Some(
        1024 * text
            .lines()
            .find_map(|line| line.strip_prefix(name))?
            .split_whitespace()
            .next()?
            .parse::<i64>()
            .ok()?,
    )
}

pub async fn watch(site: Arc<Site>) {
    loop {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        site.metrics.memory.set(field(&status, "RssAnon:").unwrap_or(0));
        let due = Instant::now() + LOOK;
        sleep(LOOK).await;
        // One long stall, as of a laptop that slept, is no overload.
        let late = due.elapsed().min(4 * limits::LAG).as_secs_f64();
        site.metrics.lag.set((1.0 - WEIGHT) * site.metrics.lag.get() + WEIGHT * late);
    }
}

impl Site {
    pub(crate) fn expect_room(&self) -> Result<()> {
        let (metrics, Capacity { matches, megabytes }) = (&self.metrics, self.capacity);
        let is_past = |used: i64, most: Option<u32>| most.is_some_and(|most| used >= most.into());
        let is_full = is_past(metrics.matches_in_memory.get(), matches)
            || is_past(metrics.memory.get() >> 20, megabytes);
        if is_full || metrics.lag.get() > limits::LAG.as_secs_f64() || self.store.is_behind() {
            metrics.turned_away.inc();
            let sentence = "The server is too busy for another match. Those that are running go on. Try again in a minute.";
            return Err(Failure::new(StatusCode::SERVICE_UNAVAILABLE, sentence));
        }
        Ok(())
    }
}

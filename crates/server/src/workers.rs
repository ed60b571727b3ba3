//! Threads of low priority, for work that must not hold up the network.

use std::sync::Arc;
use std::thread;

use tokio::sync::{Semaphore, oneshot};

use crate::failure::{Failure, Result};

/// Runs a bounded number of jobs at once, and the rest in the order that they came. Each gets a new
/// thread, which costs little beside a job of milliseconds and leaves an idle server with none.
#[derive(Clone)]
pub struct Workers {
    name: &'static str,
    places: Arc<Semaphore>,
    niceness: i32,
}

impl Workers {
    pub fn new(name: &'static str, at_once: usize, niceness: i32) -> Self {
        Self { name, places: Arc::new(Semaphore::new(at_once)), niceness }
    }

    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let place = self.places.clone().acquire_owned().await.map_err(Failure::unavailable)?;
        let (done, outcome) = oneshot::channel();
        let niceness = self.niceness;
        let work = move || {
            give_way(niceness);
            let _ = done.send(job());
            drop(place);
        };
        thread::Builder::new().name(self.name.into()).spawn(work).map_err(Failure::unavailable)?;
        outcome
            .await
            .map_err(|_| Failure::internal(format!("The server failed while running a {}.", self.name)))
    }
}

/// Only on Linux does this apply to one thread, not to the process. If it fails, the job runs anyway.
#[cfg(target_os = "linux")]
fn give_way(niceness: i32) {
    let _ = rustix::process::nice(niceness);
}

#[cfg(not(target_os = "linux"))]
fn give_way(_: i32) {}

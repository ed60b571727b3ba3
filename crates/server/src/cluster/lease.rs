//! A node's lease, and what it owns under that. The lease keeps answers current. Writes are kept safe by epochs alone.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

use super::{Cluster, Word};
use crate::failure::{Failure, Result};
use crate::limits::{LEASE, RENEWAL};
use crate::site::{Site, lock};

/// A node takes its lease to end this much sooner than the database does, whose clock may run faster.
const MARGIN: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Default)]
pub struct Lease {
    /// Counts the leases that this node has taken. What it owned under an earlier one is lost.
    term: u64,
    until: Option<Instant>,
}

impl Lease {
    fn term(&self) -> Option<u64> {
        self.until.filter(|&until| Instant::now() < until).map(|_| self.term)
    }
}

impl Cluster {
    pub(super) async fn keep_lease(&self, site: &Arc<Site>, address: &str) {
        let mut known = Vec::new();
        loop {
            match timeout(LEASE, self.renew(site, address, &mut known)).await {
                Ok(Ok(())) => {}
                Ok(Err(error)) => tracing::warn!(%error, "The lease could not be renewed"),
                Err(_) => tracing::warn!("The lease could not be renewed in time"),
            }
            _ = timeout(RENEWAL, self.nudge.notified()).await;
        }
    }

    async fn renew(
        &self,
        site: &Arc<Site>,
        address: &str,
        known: &mut Vec<String>,
    ) -> clix_store::Result<()> {
        let until = Some(Instant::now() + LEASE - MARGIN);
        let is_new = !site.store.renew_lease(&self.id, LEASE).await?;
        if is_new {
            self.lease.send_modify(|lease| *lease = Lease { term: lease.term + 1, until: None });
            site.rooms.all().iter().for_each(|room| room.nudge());
            site.store.take_lease(&self.id, address, LEASE).await?;
            tracing::info!(node = self.id, "This node has taken a lease");
        }
        self.lease.send_modify(|lease| lease.until = until);
        let living = site.store.living_nodes().await?;
        site.metrics.nodes.set(living.len() as i64);
        lock(&self.owners).retain(|_, owner| living.contains(owner));
        self.tunnels.close(|peer| living.iter().all(|node| node != peer));
        let gone =
            Vec::from_iter(std::mem::replace(known, living).into_iter().filter(|node| !known.contains(node)));
        for node in &gone {
            tracing::info!(node, "A node has gone");
        }
        if is_new || !gone.is_empty() {
            tokio::spawn(crate::room::wake_timed(site.clone()));
        }
        Ok(())
    }

    pub async fn until_leased(&self) {
        _ = self.lease.subscribe().wait_for(|lease| lease.term().is_some()).await;
    }

    /// Lets other nodes take all that this one owns, at once.
    pub async fn leave(&self, site: &Site) {
        if site.store.end_lease(&self.id).await.is_ok() && self.is_connected() {
            self.publish(&Word::Left).await;
            _ = self.nats.flush().await;
        }
    }
}

impl Site {
    /// `None` while this node may not answer for what it owns. A server that is alone always may.
    pub fn term(&self) -> Option<u64> {
        self.cluster.as_ref().map_or(Some(0), |cluster| cluster.lease.borrow().term())
    }

    /// Makes this node the owner of a name, and gives the term for which that holds. It is refused if another is.
    pub async fn own(&self, name: &str) -> Result<u64> {
        let term = self.term().ok_or_else(|| Failure::unavailable("this node has no lease"))?;
        let Some(cluster) = &self.cluster else { return Ok(term) };
        let owner = self.store.own(name, &cluster.id).await?;
        if owner == cluster.id {
            lock(&cluster.owners).remove(name);
            return Ok(term);
        }
        lock(&cluster.owners).insert(name.into(), owner);
        Err(Failure::moving())
    }

    pub async fn disown(&self, name: &str) {
        if let Some(cluster) = &self.cluster {
            _ = self.store.disown(name, &cluster.id).await;
        }
    }

    /// Runs a short job while no other node runs one of that name, unless that takes too long.
    pub async fn in_turn<T>(&self, name: &str, job: impl Future<Output = T>) -> T {
        let turn = async {
            while self.own(name).await.is_err() {
                sleep(RENEWAL / 100).await;
            }
        };
        _ = timeout(2 * RENEWAL, turn).await;
        let outcome = job.await;
        self.disown(name).await;
        outcome
    }
}

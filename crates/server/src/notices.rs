//! Brings what is in memory into line with changes to accounts and games, whichever program made them.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::uri::Authority;
use clix_store::Notice;
use futures_util::FutureExt;
use futures_util::future::join_all;

use crate::cluster::Word;
use crate::failure::Result;
use crate::site::{Site, lock};

/// Between looks for what other programs have changed.
const LOOK: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Notices {
    /// `None` before the first look, when nothing in memory is older than any notice.
    heeded: tokio::sync::Mutex<Option<BTreeSet<i64>>>,
    /// Games' names by their host names.
    hosts: Mutex<HashMap<String, String>>,
    /// Another node has found one.
    pub(crate) nudge: tokio::sync::Notify,
}

impl Notices {
    pub fn game_at(&self, host: &str) -> Option<String> {
        let hosts = Some(lock(&self.hosts)).filter(|hosts| !hosts.is_empty())?;
        hosts.get(&host.parse::<Authority>().ok()?.host().trim_end_matches('.').to_lowercase()).cloned()
    }
}

pub async fn follow(site: Arc<Site>) {
    loop {
        _ = site.heed_notices().await;
        _ = site.faults.write(&site.store).await;
        _ = tokio::time::timeout(LOOK, site.notices.nudge.notified()).await;
    }
}

impl Site {
    /// A route that has made a notice calls this before it answers.
    pub async fn heed_notices(&self) -> Result<()> {
        let mut heeded = self.notices.heeded.lock().await;
        let all = self.store.notices().await?;
        let is_new = |id: &i64| heeded.as_ref().is_some_and(|heeded| !heeded.contains(id));
        let new = Vec::from_iter(all.iter().filter(|(id, _)| is_new(id)).map(|(_, notice)| *notice));
        if heeded.is_none() || !new.is_empty() {
            let hosts = self.store.game_hosts().await?;
            *lock(&self.notices.hosts) = hosts.into_iter().collect();
        }
        if let Some(cluster) = self.cluster.as_ref().filter(|_| !new.is_empty()) {
            cluster.say(Word::Notices);
        }
        for notice in new.into_iter().filter(|notice| *notice != Notice::Hosts) {
            if matches!(notice, Notice::Removed(_)) {
                self.catalog.forget_older();
            }
            // A room that fails here is loaded again, as the store has it.
            let rooms = self.rooms.all();
            join_all(rooms.iter().map(|room| room.call_if_loaded(move |room| room.heed(notice).boxed())))
                .await;
        }
        *heeded = Some(all.into_iter().map(|(id, _)| id).collect());
        Ok(())
    }
}

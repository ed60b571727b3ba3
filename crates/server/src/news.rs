//! Tells a user's open pages when to look at their account again.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::watch;

use crate::cluster::{Cluster, Word};
use crate::site::lock;

/// By user, for those who have a page open here.
pub struct News(Mutex<HashMap<i64, watch::Sender<()>>>, Option<Arc<Cluster>>);

impl News {
    pub(crate) fn new(cluster: Option<Arc<Cluster>>) -> Self {
        Self(Mutex::default(), cluster)
    }

    /// On every node.
    pub fn tell(&self, user: i64) {
        self.tell_here(user);
        self.1.iter().for_each(|cluster| cluster.say(Word::News(user)));
    }

    pub(crate) fn tell_here(&self, user: i64) {
        lock(&self.0).get(&user).inspect(|pages| pages.send_replace(()));
    }

    pub fn follow(&self, user: i64) -> watch::Receiver<()> {
        lock(&self.0).entry(user).or_default().subscribe()
    }

    pub fn is_followed(&self, user: i64) -> bool {
        lock(&self.0).get(&user).is_some_and(|pages| !pages.is_closed())
    }

    /// In order.
    pub fn followers(&self) -> Vec<i64> {
        lock(&self.0).retain(|_, pages| !pages.is_closed());
        let mut users = Vec::from_iter(lock(&self.0).keys().copied());
        users.sort_unstable();
        users
    }
}

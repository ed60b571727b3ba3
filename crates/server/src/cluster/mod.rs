//! Several nodes as one site. PostgreSQL says which node owns a match, and NATS carries requests to it.

mod forwarding;
mod lease;
mod tunnels;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, Event, ServerAddr};
use axum::Router;
use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, mpsc, watch};

pub use forwarding::Route;

use crate::failure::{Failure, Result};
use crate::site::{Site, lock};

/// Every word only says to look at the database again, so sites that share a NATS do each other no harm.
const EVERYONE: &str = "clix.words";
/// Messages that may wait for this node. If more do, its tunnels are closed.
const WAITING: usize = 1 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub enum Word {
    News(i64),
    Notices,
    /// A node has handed its matches over.
    Left,
    /// This node has been cut off, and may have missed messages.
    Back(String),
}

/// A connection to NATS, for a server that has yet to start.
pub struct Nats {
    client: Client,
    events: mpsc::UnboundedReceiver<Event>,
}

impl Nats {
    /// Of one or more servers, with commas between them. The first may have a user and a password, or a token.
    pub async fn connect(urls: &str) -> std::result::Result<Self, String> {
        let servers: std::io::Result<Vec<ServerAddr>> =
            urls.split(',').map(|url| url.trim().parse()).collect();
        let (servers, (sender, events)) =
            (servers.map_err(|error| error.to_string())?, mpsc::unbounded_channel());
        let options = match servers[0].username().map(|user| (user.to_owned(), servers[0].password())) {
            Some((user, Some(password))) => ConnectOptions::with_user_and_password(user, password.into()),
            Some((token, None)) => ConnectOptions::with_token(token),
            None => ConnectOptions::new(),
        };
        let options = options
            .name("clix")
            .no_echo()
            .subscription_capacity(WAITING)
            .ping_interval(crate::limits::LEASE / 2)
            .reconnect_delay_callback(|tries| crate::limits::RENEWAL * tries.min(10) as u32 / 10)
            .event_callback(move |event| std::future::ready(_ = sender.send(event)));
        Ok(Self { client: options.connect(servers).await.map_err(|error| error.to_string())?, events })
    }
}

pub struct Cluster {
    id: String,
    nats: Client,
    lease: watch::Sender<lease::Lease>,
    /// Has the lease and the other nodes looked at now.
    nudge: Notify,
    /// What other nodes owned when that was last asked.
    owners: Mutex<HashMap<String, String>>,
    tunnels: tunnels::Tunnels,
    idle: forwarding::Idle,
    words: mpsc::UnboundedSender<Word>,
}

/// What only the cluster's own task holds.
pub struct Ears(mpsc::UnboundedReceiver<Event>, mpsc::UnboundedReceiver<Word>);

impl Cluster {
    pub fn new(Nats { client, events }: Nats) -> (Arc<Self>, Ears) {
        let ((words, said), (lease, nudge, owners, tunnels, idle)) =
            (mpsc::unbounded_channel(), Default::default());
        (
            Arc::new(Self { id: crate::secret(), nats: client, lease, nudge, owners, tunnels, idle, words }),
            Ears(events, said),
        )
    }

    pub fn is_connected(&self) -> bool {
        self.nats.connection_state() == State::Connected
    }

    /// To every other node, if it can be reached.
    pub fn say(&self, word: Word) {
        if self.is_connected() {
            _ = self.words.send(word);
        }
    }

    pub fn sweep(&self) {
        lock(&self.owners).clear();
    }

    async fn publish(&self, word: &Word) {
        _ = self.nats.publish(EVERYONE, serde_json::to_vec(word).unwrap_or_default().into()).await;
    }

    fn hear(&self, site: &Site, word: Word) {
        match word {
            Word::News(user) => site.news.tell_here(user),
            Word::Notices => site.notices.nudge.notify_one(),
            Word::Left => self.nudge.notify_one(),
            Word::Back(node) => self.tunnels.close(|peer| peer == node),
        }
    }

    /// Runs until it is dropped. `routes` answer what other nodes forward.
    pub async fn run(
        self: Arc<Self>,
        Ears(mut events, mut said): Ears,
        site: Arc<Site>,
        routes: Router,
        address: String,
    ) -> Result<()> {
        let mut frames =
            self.nats.subscribe(tunnels::subject(&self.id, "*")).await.map_err(Failure::unavailable)?;
        let mut words = self.nats.subscribe(EVERYONE).await.map_err(Failure::unavailable)?;
        let speak = async {
            while let Some(word) = said.recv().await {
                self.publish(&word).await;
            }
        };
        let listen = async {
            loop {
                tokio::select! {
                    Some(frame) = frames.next() => {
                        if let Some(stream) = self.receive(frame) {
                            tokio::spawn(crate::door::converse(stream, None, site.clone(), routes.clone()));
                        }
                    }
                    Some(word) = words.next() => serde_json::from_slice(&word.payload).into_iter().for_each(|word| self.hear(&site, word)),
                    Some(event) = events.recv() => self.follow(&site, event),
                    else => return,
                }
            }
        };
        tokio::join!(speak, listen, self.keep_lease(&site, &address));
        Ok(())
    }

    fn follow(&self, site: &Site, event: Event) {
        match event {
            Event::Disconnected | Event::SlowConsumer(_) => {
                tracing::warn!(%event, "Messages from other nodes have been lost");
                self.tunnels.close(|_| true);
                self.say(Word::Back(self.id.clone()));
            }
            Event::Connected => {
                tracing::info!("Connected to NATS");
                self.say(Word::Back(self.id.clone()));
                site.news.followers().into_iter().for_each(|user| site.news.tell_here(user));
            }
            event => tracing::debug!(%event, "NATS"),
        }
    }
}

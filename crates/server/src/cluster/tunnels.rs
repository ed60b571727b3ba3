//! Streams of bytes between two nodes, over NATS. That may lose a message, so each is numbered, and a gap ends the stream.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_nats::{Message, StatusCode, Subject};
use axum::body::Bytes;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::sync::{Semaphore, mpsc, watch};
use tokio::time::timeout;

use super::Cluster;
use crate::site::lock;

/// A frame is one of these, a number in four bytes, and its data. The number of a credit is its amount.
const OPEN: u8 = 0;
const DATA: u8 = 1;
const CREDIT: u8 = 2;
const CLOSE: u8 = 3;
const HEAD: usize = 5;
/// Bytes of one frame, and of all that may be sent before the reader has given credit for them.
const FRAME: usize = 8 << 10;
const WINDOW: usize = 256 << 10;
/// A reader that takes nothing for this long is given up.
const STALLED: Duration = Duration::from_secs(60);

struct Entry {
    peer: String,
    inbox: mpsc::UnboundedSender<Bytes>,
    next: u32,
    window: Arc<Semaphore>,
    is_unheard: watch::Sender<bool>,
}

/// By id, which is the same at both ends.
#[derive(Default)]
pub struct Tunnels(Mutex<HashMap<String, Entry>>);

impl Tunnels {
    /// What has come through them can still be read.
    pub fn close(&self, is_meant: impl Fn(&str) -> bool) {
        lock(&self.0).retain(|_, entry| !is_meant(&entry.peer));
    }
}

/// What became of a tunnel.
#[derive(Clone)]
pub struct Fate(watch::Receiver<bool>);

impl Fate {
    /// NATS has said that nobody listens at the other end.
    pub fn is_unheard(&self) -> bool {
        *self.0.borrow()
    }

    /// A while after it has closed, by when a client should have read the rest.
    pub async fn long_closed(mut self) {
        while self.0.changed().await.is_ok() {}
        tokio::time::sleep(STALLED).await;
    }
}

pub fn subject(node: &str, tunnel: &str) -> String {
    format!("clix.node.{node}.{tunnel}")
}

fn head(kind: u8, number: u32) -> Vec<u8> {
    [[kind].as_slice(), &number.to_be_bytes()].concat()
}

impl Cluster {
    pub(super) fn dial(self: &Arc<Self>, peer: &str) -> (DuplexStream, Fate) {
        self.begin(peer, &crate::secret(), OPEN)
    }

    fn begin(self: &Arc<Self>, peer: &str, id: &str, first: u8) -> (DuplexStream, Fate) {
        let ((outer, inner), (inbox, arrivals)) = (tokio::io::duplex(FRAME), mpsc::unbounded_channel());
        let (window, (is_unheard, fate)) = (Arc::new(Semaphore::new(WINDOW)), watch::channel(false));
        lock(&self.tunnels.0).insert(
            id.into(),
            Entry { peer: peer.into(), inbox, next: 0, window: window.clone(), is_unheard },
        );
        let (to, from) = (subject(peer, id).into(), subject(&self.id, id).into());
        tokio::spawn(
            Pump { cluster: self.clone(), id: id.into(), to, from, window }.run(inner, arrivals, first),
        );
        (outer, Fate(fate))
    }

    /// Gives the stream, if the frame is the first of one.
    pub(super) fn receive(self: &Arc<Self>, message: Message) -> Option<DuplexStream> {
        let id = message.subject.rsplit('.').next()?;
        if message.status == Some(StatusCode::NO_RESPONDERS) {
            lock(&self.tunnels.0).remove(id)?.is_unheard.send_replace(true);
            return None;
        }
        let (&[kind, a, b, c, d], _) = message.payload.split_first_chunk::<HEAD>()?;
        let (number, sender) = (
            u32::from_be_bytes([a, b, c, d]),
            message.reply.as_ref().and_then(|reply| reply.split('.').nth(2)),
        );
        let stream = sender.filter(|_| kind == OPEN).map(|peer| self.begin(peer, id, DATA).0);
        let mut all = lock(&self.tunnels.0);
        match (all.get_mut(id), kind) {
            (Some(entry), OPEN | DATA) if number == entry.next => {
                entry.next = number.wrapping_add(1);
                _ = entry.inbox.send(message.payload.slice(HEAD..));
            }
            (Some(entry), CREDIT) => entry.window.add_permits(WINDOW.min(number as usize)),
            (None, DATA) => {
                let (nats, reply) = (self.nats.clone(), message.reply.clone()?);
                tokio::spawn(async move { nats.publish(reply, head(CLOSE, 0).into()).await });
            }
            _ => _ = all.remove(id),
        }
        stream
    }
}

/// Moves one tunnel's bytes both ways.
struct Pump {
    cluster: Arc<Cluster>,
    id: String,
    to: Subject,
    from: Subject,
    window: Arc<Semaphore>,
}

impl Pump {
    async fn send(&self, frame: Vec<u8>) -> Option<()> {
        self.cluster.nats.publish_with_reply(self.to.clone(), self.from.clone(), frame.into()).await.ok()
    }

    async fn run(self, stream: DuplexStream, mut arrivals: mpsc::UnboundedReceiver<Bytes>, mut kind: u8) {
        let (mut reader, mut writer) = tokio::io::split(stream);
        let outward = async {
            let (mut buffer, mut number) = (vec![0; FRAME], 0u32);
            loop {
                let count = reader.read(&mut buffer).await.ok().filter(|&count| count > 0)?;
                self.window.acquire_many(count as u32).await.ok()?.forget();
                self.send([&head(kind, number), &buffer[..count]].concat()).await?;
                (kind, number) = (DATA, number.wrapping_add(1));
            }
        };
        let inward = async {
            let mut owed = 0;
            loop {
                let data = arrivals.recv().await?;
                timeout(STALLED, writer.write_all(&data)).await.ok()?.ok()?;
                owed += data.len();
                if owed >= WINDOW / 4 {
                    self.send(head(CREDIT, std::mem::take(&mut owed) as u32)).await?;
                }
            }
        };
        let _: Option<()> = tokio::select! {
            ended = outward => ended,
            ended = inward => ended,
        };
        drop((reader, writer));
        lock(&self.cluster.tunnels.0).remove(&self.id);
        if self.cluster.is_connected() {
            _ = self.cluster.nats.publish(self.to, head(CLOSE, 0).into()).await;
        }
    }
}

//! One client's WebSocket: passes its requests to the match, and the match's news to it.

use std::pin::pin;
use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket};
use clix_store::TokenHash;
use futures_util::{FutureExt, SinkExt};
use serde::Deserialize;
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use crate::failure::{Failure, Result};
use crate::limits;
use crate::metrics::Counted;
use crate::protocol::{ClientMessage, NewChat, NewMove, ServerMessage, VERSION};
use crate::room::{Act, Answer, Handle, Hello, ViewerId};
use crate::site::Site;
use crate::throttle::Client;
use crate::wire::{self, Encoding};

/// Heartbeats in a row that a client may let pass in silence.
const SILENT_BEATS: u32 = 3;

/// Why a conversation is over.
enum End {
    /// The connection failed or the server cannot go on with it, so the client should connect again.
    Dropped,
    /// The client did something that it would only do again.
    Misuse(String),
}

impl From<axum::Error> for End {
    fn from(_: axum::Error) -> Self {
        Self::Dropped
    }
}

type Step = std::result::Result<(), End>;

struct Session {
    socket: WebSocket,
    site: Arc<Site>,
    room: Handle,
    client: Client,
    viewer: ViewerId,
    hello: Hello,
    /// The seats that it holds.
    held: Vec<(String, TokenHash)>,
    /// None until `hello`. The room closes it when the client must start again from a full view.
    outbox: Option<mpsc::Receiver<Message>>,
}

pub async fn serve(socket: WebSocket, site: Arc<Site>, room: Handle, client: Client) {
    let _counted = Counted::on(&site.metrics.sockets);
    let mut stopping = site.stopping.subscribe();
    let (viewer, hello) = (ViewerId::unique(), Hello::default());
    let mut session = Session { socket, site, room, client, viewer, hello, held: Vec::new(), outbox: None };
    let ended = tokio::select! {
        ended = session.converse() => ended,
        _ = stopping.changed() => Ok(()),
    };
    if session.outbox.is_some() {
        let _ = session.room.ask(move |room| room.leave(viewer)).await;
    }
    if let Err(End::Misuse(reason)) = ended {
        let _ = session.send(&ServerMessage::Error { reason }).await;
    }
    let _ = timeout(session.site.timing.heartbeat, session.socket.close()).await;
}

impl Session {
    async fn converse(&mut self) -> Step {
        let beat = self.site.timing.heartbeat;
        let mut heart = pin!(interval_at(Instant::now() + beat, beat));
        heart.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut silent_beats = 0;
        loop {
            tokio::select! {
                frame = self.socket.recv() => {
                    silent_beats = 0;
                    match frame {
                        Some(Ok(frame @ (Message::Text(_) | Message::Binary(_)))) => self.hear(&frame).await?,
                        Some(Ok(Message::Close(_))) | None => return Ok(()),
                        Some(Ok(_)) => {}
                        Some(Err(error)) => return Err(End::Misuse(format!("The frame cannot be read: {error}."))),
                    }
                }
                first = next(&mut self.outbox) => self.forward(first, None).await?,
                _ = heart.tick() => {
                    silent_beats += 1;
                    if silent_beats > SILENT_BEATS {
                        return Err(End::Dropped);
                    }
                    self.send(&ServerMessage::Ping).await?;
                }
            }
        }
    }

    async fn hear(&mut self, frame: &Message) -> Step {
        #[derive(Deserialize)]
        struct Identified {
            id: String,
        }

        self.site.throttle.requests.spend_in_time(self.client).await;
        let (id, outcome) = match wire::decode(frame) {
            Ok(ClientMessage::Hello { version, tokens, watch, json }) => {
                return self.greet(version, &tokens, watch, json).await;
            }
            Ok(ClientMessage::Ping) => return self.send(&ServerMessage::Pong).await,
            Ok(ClientMessage::Pong) => return Ok(()),
            Ok(_) if self.outbox.is_none() => {
                return Err(End::Misuse("The first message must be hello.".into()));
            }
            Ok(ClientMessage::Point { seat, stack, at }) => {
                if self.token(&seat).is_ok() && at.iter().all(|at| at.is_finite()) {
                    let _ = self.room.ask(move |room| room.point(seat, stack, at)).await;
                }
                return Ok(());
            }
            Ok(ClientMessage::Move { id, seat, text, turn }) => {
                (id.clone(), self.act(&seat, Act::Move(NewMove { id, text, turn })).await)
            }
            Ok(ClientMessage::Undo { id, seat }) => (id.clone(), self.act(&seat, Act::Undo(Some(id))).await),
            Ok(ClientMessage::Resign { id, seat }) => {
                (id.clone(), self.act(&seat, Act::Resign(Some(id))).await)
            }
            Ok(ClientMessage::Rematch { id, seat }) => (id, self.rematch(&seat).await),
            Ok(ClientMessage::Chat { id, text, seat, name }) => {
                (id.clone(), self.chat(seat, NewChat { id: Some(id), text, name }).await)
            }
            Err(cause) => {
                let reason = format!("The message cannot be used: {cause}.");
                let Ok(Identified { id }) = wire::decode(frame) else { return Err(End::Misuse(reason)) };
                (id, Err(Failure::malformed(reason)))
            }
        };
        match outcome {
            Ok(()) => self.forward(None, Some(ServerMessage::Done { id })).await,
            Err(failure) => {
                self.send(&ServerMessage::Refused {
                    id,
                    retry: failure.will_pass(),
                    reason: failure.sentence,
                })
                .await
            }
        }
    }

    async fn greet(&mut self, version: u32, tokens: &[String], watch: bool, json: bool) -> Step {
        self.hello.encoding = if json { Encoding::Json } else { Encoding::MessagePack };
        if version != VERSION {
            let reason = format!("This server speaks version {VERSION} of the protocol, not {version}.");
            return Err(End::Misuse(reason));
        }
        if tokens.len() > limits::TOKENS_PER_SOCKET {
            return Err(End::Misuse(format!(
                "A socket may hold {} tokens at most.",
                limits::TOKENS_PER_SOCKET
            )));
        }
        self.hello.tokens = tokens.iter().map(|token| TokenHash::of(token)).collect();
        self.hello.watch = watch;
        self.join().await
    }

    /// Starts a new outbox, which has a `welcome` in it.
    async fn join(&mut self) -> Step {
        let (viewer, hello) = (self.viewer, self.hello.clone());
        // It is there before the room hears of it, so that however the session ends, the room is told.
        let (sender, outbox) = mpsc::channel(limits::OUTBOX);
        self.outbox = Some(outbox);
        let joined = self.room.call(move |room| room.join(viewer, hello, sender).boxed()).await;
        self.held = joined.map_err(|failure| match failure.will_pass() {
            true => End::Dropped,
            false => End::Misuse(failure.sentence),
        })?;
        Ok(())
    }

    fn token(&self, seat: &str) -> Result<TokenHash> {
        let found = self.held.iter().find(|(name, _)| name == seat).map(|(_, token)| *token);
        found.ok_or_else(|| Failure::forbidden(format!("You do not hold the seat {seat:?}.")))
    }

    async fn act(&mut self, seat: &str, act: Act) -> Result<()> {
        let token = Some(self.token(seat)?);
        self.room.call(move |room| room.act(token, act, Answer::Soon).boxed()).await.map(drop)
    }

    async fn rematch(&mut self, seat: &str) -> Result<()> {
        let (token, client) = (Some(self.token(seat)?), self.client);
        self.room.call(move |room| room.rematch(token, client).boxed()).await.map(drop)
    }

    async fn chat(&mut self, seat: Option<String>, line: NewChat) -> Result<()> {
        let token = seat.map(|seat| self.token(&seat)).transpose()?;
        self.site.throttle.chat_lines.spend(self.client)?;
        self.room.call(move |room| room.say(token, line).boxed()).await
    }

    /// Sends `first`, all that is in the outbox and then `last`, in one write.
    async fn forward(&mut self, first: Option<Message>, last: Option<ServerMessage>) -> Step {
        let mut frames = Vec::from_iter(first);
        if self.outbox.as_ref().is_some_and(mpsc::Receiver::is_closed) {
            frames.clear();
            self.join().await?;
        }
        frames.extend(std::iter::from_fn(|| self.outbox.as_mut()?.try_recv().ok()).take(limits::OUTBOX));
        frames.extend(last.map(|message| wire::encode(&message, self.hello.encoding)));
        self.write(frames).await
    }

    async fn send(&mut self, message: &ServerMessage) -> Step {
        self.write(vec![wire::encode(message, self.hello.encoding)]).await
    }

    async fn write(&mut self, frames: Vec<Message>) -> Step {
        let patience = self.site.timing.heartbeat * SILENT_BEATS;
        let writing = async {
            for frame in frames {
                self.socket.feed(frame).await?;
            }
            self.socket.flush().await
        };
        Ok(timeout(patience, writing).await.map_err(|_| End::Dropped)??)
    }
}

/// The next frame, or None once the room has closed the outbox.
async fn next(outbox: &mut Option<mpsc::Receiver<Message>>) -> Option<Message> {
    match outbox {
        Some(outbox) => outbox.recv().await,
        None => std::future::pending().await,
    }
}

//! One client's WebSocket: passes its requests to the match, and the match's news to it.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket};
use clix_engine::Input;
use clix_store::TokenHash;
use futures_util::FutureExt;
use serde::Deserialize;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep_until, timeout};

use crate::caller::Caller;
use crate::failure::{Failure, Result};
use crate::limits;
use crate::metrics::Counted;
use crate::outlet::{Happening, Outlet};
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
    outlet: Outlet,
    site: Arc<Site>,
    room: Handle,
    client: Client,
    caller: Caller,
    viewer: ViewerId,
    hello: Hello,
    /// The seats that it holds.
    held: Vec<(String, TokenHash)>,
    /// In a world with no turns: the time that its messages so far have used up.
    spent: Option<Instant>,
}

pub async fn serve(socket: WebSocket, site: Arc<Site>, room: Handle, client: Client, caller: Caller) {
    let _counted = Counted::on(&site.metrics.sockets);
    let mut stopping = site.stopping.subscribe();
    let (viewer, hello) = (ViewerId::unique(), Hello::default());
    let outlet = Outlet::new(socket);
    let mut session =
        Session { outlet, site, room, client, caller, viewer, hello, held: Vec::new(), spent: None };
    let ended = tokio::select! {
        ended = session.converse() => ended,
        _ = stopping.changed() => Ok(()),
    };
    if session.outlet.is_greeted() {
        let _ = session.room.call(move |room| room.leave(viewer).map(Ok).boxed()).await;
    }
    if let Err(End::Misuse(reason)) = ended {
        let _ = session.send(&ServerMessage::Error { reason }).await;
    }
    let _ = timeout(session.site.timing.heartbeat, session.outlet.close()).await;
}

impl Session {
    async fn converse(&mut self) -> Step {
        let beat = self.site.timing.heartbeat;
        let mut heart = pin!(interval_at(Instant::now() + beat, beat));
        heart.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut silent_beats = 0;
        loop {
            tokio::select! {
                happening = poll_fn(|context| self.outlet.poll_next(context)) => {
                    if let Happening::Frame(frame) = happening {
                        silent_beats = 0;
                        match frame {
                            Some(Ok(frame @ (Message::Text(_) | Message::Binary(_)))) => self.hear(&frame).await?,
                            Some(Ok(Message::Close(_))) | None => return Ok(()),
                            Some(Ok(_)) => {}
                            Some(Err(error)) => return Err(End::Misuse(format!("The frame cannot be read: {error}."))),
                        }
                    }
                    if self.outlet.has_news() {
                        self.forward(None).await?;
                    }
                }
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
        self.pace(1).await;
        let (id, outcome) = match wire::decode(frame) {
            Ok(ClientMessage::Hello { version, tokens, watch, json }) => {
                self.pace(limits::GREETING).await;
                return self.greet(version, &tokens, watch, json).await;
            }
            Ok(ClientMessage::Ping) => return self.send(&ServerMessage::Pong).await,
            Ok(ClientMessage::Pong) => return Ok(()),
            Ok(_) if !self.outlet.is_greeted() => {
                return Err(End::Misuse("The first message must be hello.".into()));
            }
            Ok(ClientMessage::Point { seat, stack, at }) => {
                if self.token(&seat).is_ok() && at.iter().all(|at| at.is_finite()) {
                    let _ = self.room.ask(move |room| room.point(seat, stack, at)).await;
                }
                return Ok(());
            }
            Ok(ClientMessage::Step { seat, text }) => {
                return self.offer(seat, None, |seat| Input::Move { seat, text }).await;
            }
            Ok(ClientMessage::Controls { seat, stick, held, tick }) => {
                return self.offer(seat, tick, |seat| Input::controls(seat, stick, held)).await;
            }
            Ok(ClientMessage::Move { id, seat, text, turn }) => {
                (id.clone(), self.act(&seat, Act::Move(NewMove { id, text, turn })).await)
            }
            Ok(ClientMessage::Undo { id, seat }) => (id.clone(), self.act(&seat, Act::Undo(Some(id))).await),
            Ok(ClientMessage::Resign { id, seat }) => {
                (id.clone(), self.act(&seat, Act::Resign(Some(id))).await)
            }
            Ok(ClientMessage::Mirror { id }) => {
                self.pace(limits::GREETING).await;
                let viewer = self.viewer;
                (id, self.room.ask(move |room| room.mirror(viewer)).await.flatten())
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
            Ok(()) => self.forward(Some(ServerMessage::Done { id })).await,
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

    /// A socket that floods a world is read no faster than its share.
    async fn pace(&mut self, count: u32) {
        let Some(spent) = &mut self.spent else { return };
        let (now, each) = (Instant::now(), limits::MESSAGES.period);
        *spent = now.max(*spent) + each * count;
        if *spent > now + each * limits::MESSAGES.at_once {
            Box::pin(sleep_until(*spent - each * limits::MESSAGES.at_once)).await;
        }
    }

    /// For an input that gets no answer.
    async fn offer(&mut self, seat: String, tick: Option<i64>, input: impl FnOnce(String) -> Input) -> Step {
        if self.spent.is_none() {
            return Err(End::Misuse("Only a world with no turns takes `step` and `controls`.".into()));
        }
        let Ok(token) = self.token(&seat) else { return Ok(()) };
        let input = input(seat);
        match input {
            Input::Move { .. } => self.room.step(token, input).await,
            _ => self.room.tell(move |room| room.offer(token, input, tick).boxed()).await,
        }
        .map_err(|_| End::Dropped)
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
        let outbox = self.outlet.outbox();
        let joined = self.room.call(move |room| room.join(viewer, hello, outbox).boxed()).await;
        let is_live;
        (self.held, is_live) = joined.map_err(|failure| match failure.will_pass() {
            true => End::Dropped,
            false => End::Misuse(failure.sentence),
        })?;
        self.spent = is_live.then(|| self.spent.unwrap_or_else(Instant::now));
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
        let user = self.caller.still(&self.site).await?;
        self.room.call(move |room| room.say(token, user, line).boxed()).await
    }

    /// Sends all that the match has for the client, and then `last`, in one write.
    async fn forward(&mut self, last: Option<ServerMessage>) -> Step {
        if self.outlet.is_cut_off() {
            self.pace(limits::GREETING).await;
            self.join().await?;
        }
        self.write(last.as_ref()).await
    }

    async fn send(&mut self, message: &ServerMessage) -> Step {
        self.write(Some(message)).await
    }

    async fn write(&mut self, last: Option<&ServerMessage>) -> Step {
        let writing = self.outlet.write(last.map(|message| wire::encode(message, self.hello.encoding)));
        Ok(timeout(self.site.timing.heartbeat * SILENT_BEATS, writing).await.map_err(|_| End::Dropped)??)
    }
}

//! One simulated player, who walks, works a stick or takes turns, as the game requires.

use std::time::Duration;

use clix_server::protocol::{KEYS, VERSION};
use futures_util::{SinkExt, StreamExt};
use rand::seq::IndexedRandom;
use rmpv::Value;
use serde_json::json;
use tokio::net::TcpStream;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep_until};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

const STEPS: [&str; 4] = ["up", "down", "left", "right"];
/// In a world, one step in this many asks for an answer, to time it.
const TIMED: u32 = 50;

#[derive(Default)]
pub struct Tally {
    pub moves: u64,
    pub refused: u64,
    pub finished: u64,
    pub messages: u64,
    pub bytes: u64,
    pub waits: Vec<Duration>,
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.moves += other.moves;
        self.refused += other.refused;
        self.finished += other.finished;
        self.messages += other.messages;
        self.bytes += other.bytes;
        self.waits.extend(other.waits);
    }
}

enum Manner {
    Walking,
    /// With its buttons.
    Stick(Vec<String>),
    /// With the moves that it may make now.
    Turns(Vec<String>),
}

pub struct Player {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    seat: String,
    manner: Manner,
    /// When the move that is not yet answered was sent.
    asked: Option<Instant>,
    is_over: bool,
    tally: Tally,
}

/// By the names of fields, each within the last.
fn field<'a>(value: &'a Value, path: &[&str]) -> Option<&'a Value> {
    path.iter().try_fold(value, |value, name| {
        let is_it = |key: &Value| {
            key.as_u64().and_then(|key| KEYS.get(key as usize).copied()).or(key.as_str()) == Some(name)
        };
        value.as_map()?.iter().find(|(key, own)| is_it(key) && !own.is_nil()).map(|(_, own)| own)
    })
}

fn texts(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().filter_map(|item| item.as_str().map(str::to_owned)).collect()
}

fn lost(cause: impl std::fmt::Display) -> String {
    format!("A player's connection was lost: {cause}.")
}

impl Player {
    pub async fn join(url: &str, seat: &str, token: &serde_json::Value) -> Result<Self, String> {
        let settings = WebSocketConfig::default().read_buffer_size(2048);
        let (socket, _) = connect_async_with_config(url, Some(settings), true).await.map_err(lost)?;
        let (seat, manner, tally) = (seat.to_owned(), Manner::Walking, Tally::default());
        let mut player = Self { socket, seat, manner, asked: None, is_over: false, tally };
        player.send(json!({"type": "hello", "version": VERSION, "tokens": [token]})).await?;
        let welcome = player.socket.next().await;
        player.hear(welcome).await?;
        player.tally = Tally::default();
        Ok(player)
    }

    pub async fn stay(&mut self) -> Result<(), String> {
        self.send(json!({"type": "pong"})).await
    }

    async fn send(&mut self, message: serde_json::Value) -> Result<(), String> {
        self.socket.send(Message::text(message.to_string())).await.map_err(lost)
    }

    /// Until a time, or the end of the match.
    pub async fn play(mut self, pause: Duration, end: Instant) -> Result<Tally, String> {
        let (mut pace, mut stop) = (
            interval_at(Instant::now() + pause.mul_f64(rand::random()), pause),
            std::pin::pin!(sleep_until(end)),
        );
        pace.set_missed_tick_behavior(MissedTickBehavior::Skip);
        while !self.is_over {
            tokio::select! {
                frame = self.socket.next() => self.hear(frame).await?,
                _ = pace.tick() => self.act().await?,
                () = &mut stop => break,
            }
        }
        Ok(self.tally)
    }

    async fn act(&mut self) -> Result<(), String> {
        let (seat, id, step) =
            (&self.seat, self.tally.moves.to_string(), STEPS[rand::random_range(0..STEPS.len())]);
        let message = match &self.manner {
            Manner::Stick(buttons) => {
                let held = Vec::from_iter(buttons.iter().filter(|_| rand::random_ratio(1, 4)));
                let stick = [(); 2].map(|()| rand::random_range(-1..=1));
                json!({"type": "controls", "seat": seat, "stick": stick, "held": held})
            }
            Manner::Walking if self.asked.is_some() || !rand::random_ratio(1, TIMED) => {
                json!({"type": "step", "seat": seat, "move": step})
            }
            Manner::Walking => json!({"type": "move", "id": id, "seat": seat, "move": step}),
            Manner::Turns(legal) => match legal.choose(&mut rand::rng()).filter(|_| self.asked.is_none()) {
                Some(text) => json!({"type": "move", "id": id, "seat": seat, "move": text}),
                None => return Ok(()),
            },
        };
        self.asked = self.asked.or((message["type"] == "move").then(Instant::now));
        self.tally.moves += 1;
        self.send(message).await
    }

    async fn hear(&mut self, frame: Option<Result<Message, impl std::fmt::Display>>) -> Result<(), String> {
        let bytes = frame.ok_or_else(|| lost("the server closed it"))?.map_err(lost)?.into_data();
        self.tally.messages += 1;
        self.tally.bytes += bytes.len() as u64;
        let message = rmpv::decode::read_value(&mut &bytes[..]).unwrap_or(Value::Nil);
        match field(&message, &["type"]).and_then(Value::as_str).unwrap_or_default() {
            "ping" => return self.stay().await,
            "error" => return Err(lost(field(&message, &["reason"]).unwrap_or(&Value::Nil))),
            kind @ ("done" | "refused") => {
                self.tally.waits.extend(self.asked.take().map(|asked| asked.elapsed()));
                self.tally.refused += u64::from(kind == "refused");
            }
            "welcome"
                if let Some(view) =
                    field(&message, &["views"]).and_then(|views| field(&views[0], &["view"])) =>
            {
                self.manner = match field(view, &["scene", "sight"])
                    .filter(|sight| field(sight, &["turns"]).is_none())
                {
                    Some(sight) => field(sight, &["buttons"])
                        .map_or(Manner::Walking, |buttons| Manner::Stick(texts(buttons))),
                    None => Manner::Turns(Vec::new()),
                };
                self.see(view);
            }
            _ => field(&message, &["delta"]).into_iter().for_each(|delta| self.see(delta)),
        }
        Ok(())
    }

    /// A view or a delta. What must be typed is a number.
    fn see(&mut self, view: &Value) {
        self.is_over |= field(view, &["result"]).is_some();
        if let Manner::Turns(legal) = &mut self.manner {
            *legal = field(view, &["ask"])
                .map_or(Vec::new(), |ask| field(ask, &["legal"]).map_or(vec!["1".to_owned()], texts));
        }
    }
}

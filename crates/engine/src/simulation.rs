//! Playing a match by lines of JSON, as `clix sim` does.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use crate::view::{Outcome, View};
use crate::{Game, Input, Match, Refusal, SeatId, Setup, limits};

/// The playouts of a bot that is given no effort.
const EFFORT: u32 = 1000;

/// Tells a key that is null from one that is missing.
fn present<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(value).map(Some)
}

#[derive(Deserialize)]
struct Request {
    seat: Option<String>,
    #[serde(rename = "move")]
    text: Option<String>,
    undo: Option<String>,
    resign: Option<String>,
    #[serde(default, deserialize_with = "present")]
    view: Option<Option<String>>,
    bot: Option<String>,
    effort: Option<u32>,
    seed: Option<u64>,
    reset: Option<u64>,
}

#[derive(Serialize)]
struct Waiting {
    seat: String,
    prompt: String,
    legal: Option<Vec<String>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reply {
    Status { turn: u32, waiting: Vec<Waiting>, said: Vec<String>, result: Option<Outcome>, hash: String },
    Refused { refused: String },
    View { view: Box<View> },
    Move { r#move: String },
}

impl Reply {
    fn line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

pub struct Simulation {
    played: Match,
}

impl Simulation {
    /// Also gives the first status.
    pub fn start(game: Arc<Game>, setup: Setup) -> Result<(Self, String), Refusal> {
        let (played, opening) = Match::open(game, setup, limits::FUEL)?;
        let simulation = Self { played };
        let status = simulation.status(opening.said).line();
        Ok((simulation, status))
    }

    /// Answers one line with another. `bot` chooses for a seat, given its playouts and a seed.
    pub fn answer(
        &mut self,
        line: &[u8],
        bot: impl FnOnce(&Match, SeatId, u32, u64) -> Option<String>,
    ) -> String {
        self.reply(line, bot).unwrap_or_else(|refusal| Reply::Refused { refused: refusal.reason }).line()
    }

    fn reply(
        &mut self,
        line: &[u8],
        bot: impl FnOnce(&Match, SeatId, u32, u64) -> Option<String>,
    ) -> Result<Reply, Refusal> {
        if line.len() > limits::REQUEST {
            return Err(Refusal::illegal(format!(
                "This line is longer than the limit of {} bytes.",
                limits::REQUEST
            )));
        }
        let unreadable = |error| Refusal::illegal(format!("This line is not a request in JSON: {error}."));
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let fields: serde_json::Map<_, _> = serde_json::from_slice(line).map_err(unreadable)?;
        let input = match serde_json::from_value(fields.into()).map_err(unreadable)? {
            Request { seat: Some(seat), text: Some(text), .. } => Input::Move { seat, text },
            Request { undo: Some(seat), .. } => Input::Undo { seat },
            Request { resign: Some(seat), .. } => Input::Resign { seat },
            Request { view: Some(viewer), .. } => {
                let seat = viewer.map(|name| self.played.required_seat(&name)).transpose()?;
                return Ok(Reply::View { view: Box::new(self.played.view(seat)) });
            }
            Request { bot: Some(name), effort, seed, .. } => {
                let seat = self.played.required_seat(&name)?;
                let asked = self.played.waiting().contains(&seat);
                let choice =
                    asked.then(|| bot(&self.played, seat, effort.unwrap_or(EFFORT), seed.unwrap_or(0)));
                return Ok(Reply::Move {
                    r#move: choice.flatten().ok_or_else(|| self.played.position().not_asked(seat))?,
                });
            }
            Request { reset: Some(seed), .. } => {
                let (played, opening) = Match::open(
                    self.played.game().clone(),
                    Setup { seed, ..self.played.setup() },
                    limits::FUEL,
                )?;
                self.played = played;
                return Ok(self.status(opening.said));
            }
            _ => {
                let known = "A request in a board game has `seat` and `move`, or one of `undo`, `resign`, `view`, `bot` and `reset`.";
                return Err(Refusal::illegal(known));
            }
        };
        let applied = self.played.apply(&input)?;
        Ok(self.status(applied.said))
    }

    fn status(&self, said: Vec<String>) -> Reply {
        let played = &self.played;
        let waiting = played.waiting().into_iter().filter_map(|seat| {
            let ask = played.ask(seat)?;
            Some(Waiting { seat: played.seats()[seat.index()].clone(), prompt: ask.prompt, legal: ask.legal })
        });
        Reply::Status {
            turn: played.turn(),
            waiting: waiting.collect(),
            said,
            result: played.result(),
            hash: played.hash(),
        }
    }
}

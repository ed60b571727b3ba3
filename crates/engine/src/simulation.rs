//! Playing a match by lines of JSON, as `clix sim` does.

use serde::{Deserialize, Deserializer, Serialize};

use crate::view::{Outcome, View};
use crate::{Applied, Game, Input, Match, Refusal, Rng, SeatId, Setup, limits};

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
    join: Option<String>,
    leave: Option<String>,
    tick: Option<u32>,
    stick: Option<[f64; 2]>,
    held: Option<Vec<String>>,
    computer: Option<String>,
    pay: Option<String>,
    decline: Option<String>,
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
    setup: Setup,
    faults: Vec<Refusal>,
}

impl Simulation {
    /// Also gives the first status.
    pub fn start(game: Game, setup: Setup) -> Result<(Self, String), Refusal> {
        let (played, opening) = Match::open_with_players(game, setup.clone())?;
        let mut simulation = Self { played, setup, faults: Vec::new() };
        let status = simulation.status(opening).line();
        Ok((simulation, status))
    }

    /// Those of a world's handlers, since this was last asked.
    pub fn faults(&mut self) -> Vec<Refusal> {
        std::mem::take(&mut self.faults)
    }

    /// Answers one line with another. `bot` chooses for a seat of a game that has turns, given its playouts and a seed.
    pub fn answer(
        &mut self,
        line: &[u8],
        bot: impl FnOnce(&mut Match, SeatId, u32, u64) -> Option<String>,
    ) -> String {
        self.reply(line, bot).unwrap_or_else(|refusal| Reply::Refused { refused: refusal.reason }).line()
    }

    fn reply(
        &mut self,
        line: &[u8],
        bot: impl FnOnce(&mut Match, SeatId, u32, u64) -> Option<String>,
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
            Request { seat: Some(seat), stick, held, .. } if stick.is_some() || held.is_some() => {
                Input::controls(seat, stick.unwrap_or_default(), held.unwrap_or_default())
            }
            Request { computer: Some(seat), .. } => Input::Bot { seat, plays: true },
            Request { pay: Some(seat), .. } => Input::settled(seat, true),
            Request { decline: Some(seat), .. } => Input::settled(seat, false),
            Request { undo: Some(seat), .. } => Input::Undo { seat },
            Request { resign: Some(seat), .. } => Input::Resign { seat },
            Request { view: Some(viewer), .. } => {
                let seat = viewer.map(|name| self.played.required_seat(&name)).transpose()?;
                return Ok(Reply::View { view: Box::new(self.played.view(seat)) });
            }
            Request { join: Some(seat), .. } => Input::join(seat),
            Request { leave: Some(seat), .. } => Input::Leave { seat },
            Request { tick: Some(count), .. } => Input::Tick { count },
            Request { bot: Some(name), effort, seed, .. } => {
                let (seat, seed) = (self.played.required_seat(&name)?, seed.unwrap_or(0));
                let played = &mut self.played;
                let choice = match played.waiting().contains(&seat) {
                    true if played.game().has_turns() => bot(played, seat, effort.unwrap_or(EFFORT), seed),
                    _ => {
                        let legal =
                            played.ask(seat).and_then(|ask| ask.legal).filter(|legal| !legal.is_empty());
                        legal.map(|mut legal| legal.swap_remove(Rng::new(seed).below(legal.len())))
                    }
                };
                let idle = || Refusal::illegal(format!("{name} has nothing to do."));
                let choice = choice.ok_or_else(|| {
                    played.board().map_or_else(idle, |played| played.position().not_asked(seat))
                });
                return Ok(Reply::Move { r#move: choice? });
            }
            Request { reset: Some(seed), .. } => {
                let opening;
                (self.played, opening) =
                    Match::open_with_players(self.played.game(), Setup { seed, ..self.setup.clone() })?;
                return Ok(self.status(opening));
            }
            _ => {
                return Err(Refusal::illegal(match self.played {
                    Match::Board(_) => {
                        "A request in a board game has `seat` and `move`, or one of `undo`, `resign`, `view`, `bot` and `reset`."
                    }
                    Match::World(_) => {
                        "A request in a world has `seat` with `move`, `stick` or `held`, or one of `tick`, `join`, `leave`, `computer`, `resign`, `view`, `bot` and `reset`."
                    }
                }));
            }
        };
        let applied = self.played.apply(&input)?;
        Ok(self.status(applied))
    }

    fn status(&mut self, Applied { said, faults, .. }: Applied) -> Reply {
        self.faults.extend(faults);
        let played = &mut self.played;
        let waiting = played.waiting().into_iter().filter_map(|seat| {
            let ask = played.ask(seat)?;
            Some(Waiting { seat: played.seats()[seat.index()].clone(), prompt: ask.prompt, legal: ask.legal })
        });
        let waiting = waiting.collect();
        Reply::Status { turn: played.turn(), waiting, said, result: played.result(), hash: played.hash() }
    }
}

//! A compiled game, which makes matches and has bots.

use std::collections::BTreeMap;

use clix_bots::{Bot, Strength};
use clix_engine::{Game, Match, Replay, SeatId};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Played, Result, read};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
}

#[wasm_bindgen]
pub struct Rules {
    game: Game,
    bots: BTreeMap<SeatId, Bot>,
}

#[wasm_bindgen]
impl Rules {
    /// Those of a replay file.
    #[wasm_bindgen(constructor)]
    pub fn new(replay: &str) -> Result<Self> {
        Ok(Self { game: Replay::from_json(replay.as_bytes())?.game()?, bots: BTreeMap::new() })
    }

    pub fn open(&self, setup: &str) -> Result<Played> {
        Match::start(self.game.clone(), read(setup)?).map(Played::of).map_err(|refusal| refusal.reason)
    }

    /// From what [`Played::keep`] gave.
    pub fn resume(&self, kept: &str) -> Result<Played> {
        self.replay(kept).map(Played::of)
    }

    /// A bot's move in such a match.
    pub fn think(&mut self, kept: &str, seat: &str, strength: &str, seed: u32) -> Result<Option<String>> {
        let (mut played, strength) = (self.replay(kept)?, read::<Strength>(strength)?);
        let seat = played.required_seat(seat).map_err(|refusal| refusal.reason)?;
        let deadline = now() + strength.patience().as_millis() as f64;
        let bot = self.bots.entry(seat).or_insert_with(|| Bot::new(seat));
        Ok(bot.choose_in(&mut played, strength.effort(), seed.into(), &|| now() >= deadline))
    }

    fn replay(&self, kept: &str) -> Result<Match> {
        Replay::from_json(kept.as_bytes())?.resume(self.game.clone())
    }
}

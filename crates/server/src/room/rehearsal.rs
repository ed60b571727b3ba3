//! What only a designer may do to a match: stop its time, put another past in its place, and sit in every seat.

use clix_engine::{Input, SeatId, Setup};
use clix_store::TokenHash;
use rand::seq::IndexedRandom;
use tokio::task::spawn_blocking;

use super::{Room, edits};
use crate::desk::Past;
use crate::failure::{Failure, Result};
use crate::protocol::{Player, SeatStatus};

const STEPS: [&str; 4] = ["up", "down", "left", "right"];

impl Room {
    pub fn past(&self) -> Past {
        let (game, setup, inputs) =
            (self.version.game.clone(), self.game.setup().clone(), self.game.inputs().to_vec());
        Past { game, setup, inputs, is_frozen: self.is_frozen, loss: self.loss.clone() }
    }

    pub async fn freeze(&mut self, is_frozen: bool) -> Result<()> {
        if std::mem::replace(&mut self.is_frozen, is_frozen) == is_frozen {
            return Ok(());
        }
        self.bots = Default::default();
        self.pulse.forget_time();
        // The past that it has now may be from before a seat was given to the script, or taken back.
        for index in (0..self.seats.len()).filter(|_| !is_frozen) {
            let record = &self.seats[index].record;
            let is_own = |input: &&Input| matches!(input, Input::Bot { seat, .. } if *seat == record.name);
            let was_scripted =
                matches!(self.game.inputs().iter().rfind(is_own), Some(Input::Bot { plays: true, .. }));
            if self.version.game.plays_seats() && was_scripted != record.bot.is_some() {
                _ = self.hand_over(SeatId(index as u16), !was_scripted).await;
            }
        }
        self.carry_on();
        Ok(())
    }

    pub async fn rewrite(&mut self, setup: Setup, inputs: Vec<Input>) -> Result<()> {
        let (old, game) = (self.game.clone(), self.version.game.clone());
        let replayed = spawn_blocking(move || edits::carry_over(&old, game, setup, &inputs)).await?;
        let (game, loss) = replayed.map_err(|refusal| Failure::conflict(refusal.reason))?;
        (self.is_frozen, self.loss) = (true, loss.map(|(sentence, _)| sentence));
        self.adopt(self.version.clone(), game).await
    }

    pub async fn fill_seats(
        &mut self,
        count: usize,
        tokens: Vec<String>,
    ) -> Result<Vec<(SeatStatus, String)>> {
        let mut filled = Vec::new();
        for index in 0..count.min(self.seats.len()) {
            let record = &self.seats[index].record;
            let token = match tokens.iter().find(|token| record.token == Some(TokenHash::of(token))) {
                Some(token) => Ok(token.clone()),
                None => self.take_seat(record.name.clone(), Player::default(), None).await,
            };
            // A world may turn a player away.
            filled.extend(token.ok().map(|token| (self.seats[index].status(), token)));
        }
        Ok(filled)
    }

    pub async fn wander(&mut self, token: TokenHash) {
        let Some(id) = self.seat_of(token).filter(|_| !self.is_frozen) else { return };
        let (seat, game) = (self.game.seats()[id.index()].clone(), &self.version.game);
        let input = if game.has_stick() {
            let held = game.buttons().iter().filter(|_| rand::random_bool(0.25)).cloned().collect();
            Input::controls(seat, [(); 2].map(|()| rand::random_range(-1.0..=1.0)), held)
        } else {
            let mut legal = self.game.ask(id).and_then(|ask| ask.legal).unwrap_or_default();
            // Most of what a player does is to walk, and it gives up nothing.
            let walks = rand::random_bool(0.7) && legal.iter().any(|text| STEPS.contains(&text.as_str()));
            legal.retain(|text| (!walks || STEPS.contains(&text.as_str())) && !text.starts_with("destroy "));
            let Some(text) = legal.choose(&mut rand::rng()).cloned() else { return };
            Input::Move { seat, text }
        };
        self.offer(token, input, None).await;
    }
}

//! An open game that runs ahead of its server. One copy follows the server's inputs. Another is a guess: the first, with this
//! page's inputs that are still on their way, and the ticks until they will have arrived.

use std::sync::Arc;

use clix_engine::limits::{FUEL, TICKS, TICKS_AT_ONCE};
use clix_engine::view::View;
use clix_engine::worlds::Watch;
use clix_engine::{Input, Match, Replay, SeatId, WorldMatch};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, read, write};

/// The most ticks of anything happening that are guessed at.
const HORIZON: i64 = 40;
/// An input that has not come back after this many has been refused.
const PATIENCE: i64 = 2 * TICKS;

#[wasm_bindgen]
pub struct Mirror {
    confirmed: WorldMatch,
    guess: WorldMatch,
    /// Each with the tick that it follows.
    pending: Vec<(i64, Input)>,
    seat: Option<SeatId>,
    view: Arc<View>,
}

fn tick_to(world: &mut WorldMatch, tick: i64) {
    let count = (tick - world.now()).clamp(0, TICKS_AT_ONCE.into()) as u32;
    if count > 0 {
        _ = world.apply_within(&Input::Tick { count }, FUEL);
    }
}

#[wasm_bindgen]
impl Mirror {
    #[wasm_bindgen(constructor)]
    pub fn new(replay: &str) -> Result<Self> {
        let replay = Replay::from_json(replay.as_bytes())?;
        let Match::World(mut confirmed) = replay.resume(replay.game()?)? else {
            return Err("Only a world can be mirrored.".into());
        };
        Ok(Self {
            guess: confirmed.snapshot(),
            confirmed,
            pending: Vec::new(),
            seat: None,
            view: Arc::default(),
        })
    }

    /// Gives the view that later deltas change.
    pub fn watch(&mut self, seat: Option<String>) -> String {
        self.seat = seat.and_then(|seat| self.guess.seat(&seat));
        self.view = Arc::new(self.guess.view(self.seat));
        write(&self.view)
    }

    /// The ticks that the guess has had.
    pub fn tick(&mut self) -> f64 {
        self.guess.now() as f64
    }

    /// Whether anything will happen in it by itself.
    #[wasm_bindgen(js_name = isBusy)]
    pub fn is_busy(&mut self) -> bool {
        !self.guess.present().is_empty() && self.guess.due().is_some()
    }

    /// Takes the server's inputs. They show after [`Self::correct`].
    pub fn confirm(&mut self, inputs: &str) -> Result<()> {
        for input in read::<Vec<Input>>(inputs)? {
            self.confirmed.follow(&input).map_err(|refusal| refusal.reason)?;
            if let Some(place) = self.pending.iter().position(|(_, own)| *own == input) {
                // A seat's inputs arrive in order, so its earlier ones never will.
                let later = self.pending.split_off(place + 1);
                self.pending.retain(|(_, own)| own.seat() != input.seat());
                self.pending.extend(later);
            }
        }
        let now = self.confirmed.now();
        self.pending.retain(|(tick, _)| now < tick + PATIENCE);
        Ok(())
    }

    /// Takes an input that this page has sent, if the guess allows it.
    pub fn expect(&mut self, input: &str) -> Result<bool> {
        let input = read(input)?;
        let is_allowed = self.guess.apply_within(&input, FUEL).is_ok();
        self.pending.extend(is_allowed.then(|| (self.guess.now(), input)));
        Ok(is_allowed)
    }

    /// Takes one back, that the server has refused.
    pub fn withdraw(&mut self, input: &str) -> Result<()> {
        let input: Input = read(input)?;
        self.pending.iter().position(|(_, own)| *own == input).map(|place| self.pending.remove(place));
        Ok(())
    }

    /// Guesses the same tick again, and gives the delta, or null.
    pub fn correct(&mut self) -> String {
        let end = self.guess.now().min(self.horizon());
        self.guess = self.confirmed.snapshot();
        for (tick, input) in &self.pending {
            tick_to(&mut self.guess, end.min(*tick));
            _ = self.guess.apply_within(input, FUEL);
        }
        tick_to(&mut self.guess, end);
        self.show(false)
    }

    /// Brings the guess up to a tick, or as near as it may go, and gives the delta, or null.
    pub fn advance(&mut self, tick: f64) -> String {
        let end = self.horizon().min(tick as i64);
        tick_to(&mut self.guess, end);
        self.show(true)
    }

    /// Of the copy that follows the server.
    pub fn hash(&self) -> String {
        self.confirmed.hash()
    }

    /// The server says nothing while a world rests, so that time does not count.
    fn horizon(&mut self) -> i64 {
        let (now, is_empty) = (self.confirmed.now(), self.confirmed.present().is_empty());
        let stir = self.confirmed.due().map(|due| now + i64::from(due));
        let first = stir.into_iter().chain(self.pending.first().map(|(tick, _)| now.max(*tick))).min();
        if is_empty { now } else { first.map_or(i64::MAX, |first| first + HORIZON) }
    }

    fn show(&mut self, with_sounds: bool) -> String {
        let watch = Watch { seat: self.seat, view: &mut self.view, is_thorough: false };
        let mut change = None;
        self.guess.refresh([watch].into_iter(), with_sounds, |_, delta| change = Some(delta));
        self.guess.shown();
        write(&change)
    }
}

//! Follows a match in a copy of its game that reports its lines. That copy uses more fuel, so it decides nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use clix_engine::{Answer, BoardGame, Env, Event, Position, Refusal, RefusalKind, SeatId, Setup, limits};

/// Enough to see which lines an endless loop has.
const LOOP_FUEL: u64 = 10 * limits::QUICK_FUEL;

#[derive(Debug, Default)]
pub(super) struct Coverage {
    pub lines: BTreeSet<u32>,
    /// The position now, after those that take-backs would return to.
    positions: Vec<Position>,
    events: Vec<Event>,
}

impl Coverage {
    /// `refusal` is what the real match made of the same input.
    fn env(&mut self, refusal: Option<&Refusal>) -> Env<'_> {
        let is_endless = refusal.is_some_and(|refusal| refusal.kind == RefusalKind::OutOfFuel);
        let fuel = if is_endless { LOOP_FUEL } else { limits::REPLAY_FUEL };
        self.events.clear();
        Env { fuel, events: Some(&mut self.events), lines: Some(&mut self.lines), ..Env::default() }
    }

    pub fn start(&mut self, traced: &Arc<BoardGame>, setup: &Setup, refusal: Option<&Refusal>) {
        let opening = Position::start(traced.clone(), setup, &mut self.env(refusal));
        self.positions.extend(opening);
    }

    pub fn choose(&mut self, seat: SeatId, answer: Answer<'_>, refusal: Option<&Refusal>) {
        let Some(mut next) = self.positions.last().cloned() else { return };
        if next.choose(seat, answer, &mut self.env(refusal)).is_ok() && refusal.is_none() {
            self.positions.push(next);
        }
    }

    pub fn undo(&mut self) {
        self.positions.pop();
    }

    /// Nothing so far can be taken back.
    pub fn commit(&mut self) {
        self.positions.drain(..self.positions.len().saturating_sub(1));
    }

    /// Runs `score` and `look`, which no move does, and gives their faults.
    pub fn inspect(&mut self) -> Vec<Refusal> {
        self.positions.last_mut().map(|position| position.inspect(&mut self.lines)).unwrap_or_default()
    }
}

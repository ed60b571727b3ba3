//! Turn clocks. The server keeps the time, and the match only hears of a clock that ran out.

use std::collections::BTreeMap;
use std::time::Duration;

use clix_engine::{Input, SeatId};
use clix_store::Phase;
use tokio::time::Instant;

use super::Room;
use crate::protocol::{Clock, ClockRule, ServerMessage};

pub struct Clocks {
    pub rule: Option<ClockRule>,
    /// Until when players are watching the last move's pauses, and so cannot act.
    pub shown_until: Instant,
    deadlines: BTreeMap<SeatId, Instant>,
    /// The deadlines as the viewers last heard them.
    announced: Vec<(SeatId, Instant)>,
}

impl Clocks {
    pub fn new(rule: Option<ClockRule>) -> Self {
        Self { rule, shown_until: Instant::now(), deadlines: BTreeMap::new(), announced: Vec::new() }
    }

    /// If the seat is to act again, that is with a full clock.
    pub fn stop(&mut self, seat: SeatId) {
        self.deadlines.remove(&seat);
    }
}

impl Room {
    /// Runs a clock for each seat that may act. Picks within a turn leave it running, so a clock gives
    /// away nothing of them.
    pub(super) fn wind_clocks(&mut self) {
        let Some(rule) = self.clocks.rule else { return };
        let waiting = if self.phase == Phase::Timed { self.game.waiting() } else { Vec::new() };
        let deadline =
            self.clocks.shown_until.max(Instant::now()) + Duration::from_secs(rule.turn_seconds.into());
        self.clocks.deadlines.retain(|seat, _| waiting.contains(seat));
        for seat in waiting {
            self.clocks.deadlines.entry(seat).or_insert(deadline);
        }
        let deadlines: Vec<_> = self.deadlines().collect();
        if deadlines != self.clocks.announced {
            self.clocks.announced = deadlines;
            self.announce(ServerMessage::Clocks { clocks: self.running_clocks() });
        }
    }

    /// A bot is never out of time, since a busy server is no fault of its own.
    fn deadlines(&self) -> impl Iterator<Item = (SeatId, Instant)> {
        let deadlines = self.clocks.deadlines.iter().map(|(seat, deadline)| (*seat, *deadline));
        deadlines.filter(|(seat, _)| self.seats[seat.index()].record.bot.is_none())
    }

    pub(super) fn running_clocks(&self) -> Vec<Clock> {
        let clocks = self.deadlines().map(|(seat, deadline)| Clock {
            seat: self.game.seats()[seat.index()].clone(),
            millis: deadline.saturating_duration_since(Instant::now()).as_millis() as u32,
        });
        clocks.collect()
    }

    pub(super) fn next_timeout(&self) -> Option<Instant> {
        self.deadlines().map(|(_, deadline)| deadline).min()
    }

    /// Puts out the seat whose time ran out first, if any has.
    pub(super) async fn enforce_clocks(&mut self) {
        let first = self.deadlines().min_by_key(|(_, deadline)| *deadline);
        let Some((seat, _)) = first.filter(|(_, deadline)| *deadline <= Instant::now()) else { return };
        self.clocks.stop(seat);
        let input = Input::Timeout { seat: self.game.seats()[seat.index()].clone() };
        if self.play(seat, None, input).await.is_err() && !self.broken {
            // The script went wrong as the seat went out, so the seat stays, with another turn's time.
            self.wind_clocks();
        }
    }
}

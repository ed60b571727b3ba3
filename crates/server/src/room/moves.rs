//! The one way that an input takes: checked, played, committed, shown.

use std::collections::HashMap;
use std::time::Duration;

use clix_engine::{Applied, Input, Match, Refusal, RefusalKind, SeatId, limits::QUICK_FUEL};
use clix_store::{Change, InputRecord, TokenHash};
use tokio::time::Instant;

use super::{Room, lane};
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::NewMove;

/// What a player may do to the game, each under an id that makes it safe to send again.
pub enum Act {
    Move(NewMove),
    Undo(Option<String>),
    Resign(Option<String>),
}

/// When a player of a world is answered. In a board game, that is always once the act is durable.
#[derive(Clone, Copy)]
pub enum Answer {
    Durable,
    Soon,
}

/// `saved` has the ids from before a world's log.
pub fn requests(
    game: &Match,
    saved: Vec<(String, String)>,
    log: Vec<InputRecord>,
) -> HashMap<(SeatId, String), u32> {
    let saved = saved.into_iter().map(|(seat, id)| Some((game.seat(&seat)?, id)));
    let all =
        saved.chain(log.into_iter().map(|logged| Some((game.seat(logged.input.seat()?)?, logged.request?))));
    match game.board() {
        Some(_) => all.zip(0..).filter_map(|(key, number)| Some((key?, number))).collect(),
        None => all.flatten().zip(0..).collect(),
    }
}

pub fn records(inputs: &[Input]) -> Vec<InputRecord> {
    inputs.iter().map(|input| InputRecord { request: None, input: input.clone() }).collect()
}

pub fn check_id(id: &str) -> Result<()> {
    match id.len() {
        1..=limits::ID_BYTES => Ok(()),
        _ => Err(Failure::malformed(format!("An id must have from 1 to {} bytes.", limits::ID_BYTES))),
    }
}

impl Room {
    /// Gives the token's seat.
    pub async fn act(&mut self, token: Option<TokenHash>, act: Act, answer: Answer) -> Result<SeatId> {
        let id = self.player(token).await?;
        let seat = self.game.seats()[id.index()].clone();
        let (request, input, turn) = match act {
            Act::Move(NewMove { text, .. }) if text.len() > limits::MOVE_BYTES => {
                return Err(Failure::malformed(format!(
                    "A move may have {} bytes at most.",
                    limits::MOVE_BYTES
                )));
            }
            Act::Move(NewMove { id, text, turn }) => (Some(id), Input::Move { seat, text }, turn),
            Act::Undo(request) => (request, Input::Undo { seat }, None),
            Act::Resign(request) => (request, Input::Resign { seat }, None),
        };
        if let Some(request) = &request {
            check_id(request)?;
            if self.requests.contains_key(&(id, request.clone())) || self.log.has_played(id, request) {
                return Ok(id);
            }
        }
        if turn.is_some_and(|turn| turn < self.game.turn()) {
            return Err(Failure::conflict("That move came too late: the match has gone past its turn."));
        }
        if self.seats[id.index()].bot().is_some() && !matches!(input, Input::Resign { .. }) {
            return Err(Failure::conflict("A bot is playing your seat. Take it back first."));
        }
        self.check_length(&input)?;
        let fare = if self.site.has_money { Box::pin(self.begin_fare(id, &input)).await? } else { None };
        let outcome = match self.is_world() {
            true => self.play_in_world(id, request, input, answer).await,
            false => self.play(id, request, input).await,
        };
        if let Some(fare) = fare {
            Box::pin(self.end_fare(id, fare, outcome.is_ok())).await?;
        }
        outcome.map(|()| id)
    }

    pub(super) async fn play(&mut self, seat: SeatId, request: Option<String>, input: Input) -> Result<()> {
        let (number, turn) = (self.game.inputs().len(), self.game.turn());
        self.check_length(&input)?;
        if self.is_world() {
            return Box::pin(self.play_in_world(seat, request, input, Answer::Durable)).await;
        }
        let Applied { pauses, .. } = self.apply(&input).await?.map_err(|refusal| {
            self.site.report_fault(&self.listing, &self.version, &refusal);
            Failure::conflict(refusal.reason)
        })?;
        self.requests.extend(request.clone().map(|request| ((seat, request), number as u32)));
        self.commit(vec![Change::Input(number as u32, InputRecord { request, input })]).await?;
        self.site.metrics.inputs.inc();

        let shown = Duration::try_from_secs_f64(pauses.iter().map(|pause| pause.seconds()).sum());
        self.clocks.shown_until = Instant::now() + shown.unwrap_or_default().min(limits::PAUSE_CREDIT);
        self.show(pauses).await;
        if self.game.turn() != turn {
            self.clocks.stop(seat);
        }
        self.carry_on();
        Ok(())
    }

    /// A game of turns keeps its whole log.
    fn check_length(&self, input: &Input) -> Result<()> {
        let is_full = self.has_turns() && self.game.inputs().len() >= limits::INPUTS;
        match is_full && matches!(input, Input::Move { .. } | Input::Undo { .. }) {
            true => Err(Failure::conflict(format!(
                "This match has reached the limit of {} moves.",
                limits::INPUTS
            ))),
            false => Ok(()),
        }
    }

    pub(super) async fn apply(&mut self, input: &Input) -> Result<std::result::Result<Applied, Refusal>> {
        let Some(observer) = self.site.observer.get().cloned() else { return self.run(input).await };
        if !observer.allows(&self.id, &self.game, input).await {
            return Ok(Err(Refusal::illegal("The debugger has dropped that move.")));
        }
        let outcome = self.run(input).await?;
        if outcome.is_ok() && matches!(input, Input::Move { .. } | Input::Undo { .. }) {
            (self.is_frozen, self.loss) = (false, None);
        }
        Ok(outcome)
    }

    /// Nearly every move takes microseconds. One that does not is started again on a thread of its own.
    async fn run(&mut self, input: &Input) -> Result<std::result::Result<Applied, Refusal>> {
        match self.game.apply_within(input, QUICK_FUEL) {
            Err(Refusal { kind: RefusalKind::OutOfFuel, .. }) => {}
            outcome => return Ok(outcome),
        }
        let before = self.size();
        let (mut game, input) = (self.game.lend(), input.clone());
        let ran = self.version.scripts.run(move || (game.apply(&input), game)).await;
        self.is_lost |= ran.is_err();
        self.broken |= self.is_lost;
        let outcome;
        (outcome, self.game) = ran?;
        lane::foresee(self.size().saturating_sub(before)).await;
        Ok(outcome)
    }
}

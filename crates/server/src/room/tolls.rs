//! A game's fees, as its players incur them. Each credit is paid in the commit of the first thing that it pays for.

use std::time::Duration;

use axum::http::StatusCode;
use clix_engine::worlds::{is_gesture, is_speech};
use clix_engine::{Fee, Fees, Input, SeatId};
use clix_store::{Bill, Change, Pass, Phase};
use tokio::time::Instant;

use super::presses::Presses;
use super::{Room, lane, secret};
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::ServerMessage;

pub(super) const SECOND: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Toll {
    /// `None` until the fees have been looked at, and while the player is barred.
    pass: Option<Pass>,
    bar: Option<String>,
    /// The time up to which seconds are paid for.
    timed: i64,
    presses: Presses,
}

/// What an input will have cost, if it is accepted.
pub struct Fare {
    /// What the player had prepaid before, and what waited for the next write.
    prepaid: i64,
    pending: Option<String>,
}

impl Room {
    fn bill(&self, id: SeatId, is_joining: bool, session_at: i64) -> Bill {
        let (game, user) = (self.listing.key, self.seats[id.index()].user());
        Bill { game, user, is_joining, session: Some((self.id.clone(), session_at)), metered: None }
    }

    /// Gives the bill back if it comes to anything.
    async fn quote(&mut self, id: SeatId, bill: Bill) -> Result<Option<Bill>> {
        let (verdict, bill) =
            lane::ask(&self.site.store, |store| async move { Ok((store.quote(&bill).await?, bill)) }).await?;
        let toll = self.seats[id.index()].toll.get_or_insert_default();
        (toll.pass, toll.bar) = (verdict.clone().ok(), verdict.clone().err());
        let pass = verdict.map_err(|reason| Failure::new(StatusCode::PAYMENT_REQUIRED, reason))?;
        if !pass.fees.is_empty() {
            self.next_toll.get_or_insert_with(|| Instant::now() + SECOND);
        }
        // The credits may be gone before the commit, so the next thing that the player does looks again.
        toll.pass.iter_mut().filter(|pass| pass.due > 0).for_each(|pass| pass.until = 0);
        Ok((pass.due > 0).then_some(bill))
    }

    /// For a seat that has just been taken.
    pub(super) async fn entrance(&mut self, id: SeatId) -> Result<Option<Bill>> {
        if !self.site.has_money || self.phase == Phase::Finished {
            return Ok(None);
        }
        self.seats[id.index()].toll = None;
        let began = self.seats[id.index()].record.sitter.as_ref().map_or(0, |sitter| sitter.session_at);
        self.quote(id, self.bill(id, true, began)).await
    }

    /// Sees whether a seat's player may go on, and says whether a bill now waits for the seat to be saved.
    pub(super) async fn admit(&mut self, id: SeatId, now: i64) -> Result<bool> {
        let seat = &self.seats[id.index()];
        let (sitter, pass) =
            (seat.record.sitter.as_ref(), seat.toll.as_ref().and_then(|toll| toll.pass.as_ref()));
        let left_at = sitter.and_then(|sitter| sitter.left_at);
        let is_settled = pass.is_some_and(|pass| pass.until > now) && !seat.left && left_at.is_none();
        if is_settled || self.phase == Phase::Finished {
            return Ok(false);
        }
        let is_new =
            left_at.map_or(sitter.is_none() && seat.left, |left_at| now - left_at >= limits::SESSION_GAP);
        let began = sitter.filter(|_| !is_new).map_or(now, |sitter| sitter.session_at);
        let bill = self.bill(id, seat.record.reserved || is_new && !self.has_turns(), began);
        let bill = self.quote_or_bar(id, bill).await?;
        Ok(bill.map(|bill| self.pending.push(Change::Bill(bill))).is_some())
    }

    /// One who is barred is told so, and counts as having left.
    async fn quote_or_bar(&mut self, id: SeatId, bill: Bill) -> Result<Option<Bill>> {
        let (outcome, now) = (self.quote(id, bill).await, self.site.store.now());
        let seat = &mut self.seats[id.index()];
        if outcome.as_ref().is_err_and(Failure::is_for_payment) && !std::mem::replace(&mut seat.left, true) {
            seat.record.sitter.iter_mut().for_each(|sitter| _ = sitter.left_at.get_or_insert(now));
            seat.user().inspect(|&user| self.site.news.tell(user));
            self.depart(id, false).await;
            self.tell_of_bar(id);
            self.save_seat(id).await?;
        }
        outcome
    }

    fn bar(&self, id: SeatId) -> Option<String> {
        self.seats[id.index()].toll.as_ref()?.bar.clone().filter(|_| self.phase != Phase::Finished)
    }

    pub(super) fn tell_of_bar(&mut self, id: SeatId) {
        if let Some(reason) = self.bar(id) {
            self.tell_seat(id, ServerMessage::Barred { seat: self.game.seats()[id.index()].clone(), reason });
        }
    }

    /// Has the player's prepayment cover so many thousandths of a credit.
    async fn prepay(&mut self, id: SeatId, cost: i64) -> Result<Fare> {
        let sitter = self.seats[id.index()].record.sitter.as_ref();
        let (prepaid, began) = sitter.map_or((0, 0), |sitter| (sitter.prepaid, sitter.session_at));
        let credits = ((cost - prepaid).max(0) + Fees::PARTS - 1) / Fees::PARTS;
        let pending = (credits > 0).then(secret);
        if let Some(key) = &pending {
            let bill = Bill { metered: Some((credits, key.clone())), ..self.bill(id, false, began) };
            let bill = self.quote_or_bar(id, bill).await?;
            self.pending.extend(bill.map(Change::Bill));
        }
        self.set_prepaid(id, prepaid + credits * Fees::PARTS - cost);
        Ok(Fare { prepaid, pending })
    }

    fn set_prepaid(&mut self, id: SeatId, parts: i64) {
        self.seats[id.index()].record.sitter.iter_mut().for_each(|sitter| sitter.prepaid = parts);
        self.metered.insert(id);
    }

    /// What the seconds that have begun since the last that was paid for cost. Time away is free, and so is waiting for players.
    fn cost_of_time(&mut self, id: SeatId) -> i64 {
        let is_waiting = self.has_turns() && !self.seats.iter().all(super::seats::Seat::is_taken);
        let (now, seat) = (self.site.store.now(), &mut self.seats[id.index()]);
        let Some(Toll { pass: Some(pass), timed, .. }) = seat.toll.as_deref_mut() else { return 0 };
        if is_waiting {
            *timed = 0;
            return 0;
        }
        if now - *timed > self.site.timing.absence.as_millis() as i64 {
            *timed = now;
        }
        let seconds = (now - *timed).div_euclid(1000) + 1;
        *timed += 1000 * seconds;
        seconds * pass.fees.parts(Fee::Second)
    }

    /// Refuses an input that cannot be paid for. [`Self::end_fare`] must follow.
    pub(super) async fn begin_fare(&mut self, id: SeatId, input: &Input) -> Result<Option<Fare>> {
        if matches!(input, Input::Resign { .. }) || self.phase == Phase::Finished {
            return Ok(None);
        }
        if let Some(reason) = self.bar(id) {
            return Err(Failure::new(StatusCode::PAYMENT_REQUIRED, reason));
        }
        let pass = self.seats[id.index()].toll.as_ref().and_then(|toll| toll.pass.as_ref());
        let Some(fees) = pass.map(|pass| pass.fees.clone()).filter(Fees::has_metered) else {
            return Ok(None);
        };
        self.charge_time(id).await?;
        let is_typed = fees.parts(Fee::Event) > 0
            && self.has_turns()
            && self.game.view(Some(id)).ask.is_some_and(|ask| ask.legal.is_none());
        let events = self.seats[id.index()].toll.get_or_insert_default().presses.count(input, is_typed);
        let is_move = self.has_turns()
            && matches!(input, Input::Move { text, .. } if !self.is_world() || !is_gesture(text) && !is_speech(text));
        self.prepay(id, events * fees.parts(Fee::Event) + i64::from(is_move) * fees.parts(Fee::Move))
            .await
            .map(Some)
    }

    /// An input that was refused costs nothing.
    pub(super) async fn end_fare(&mut self, id: SeatId, fare: Fare, is_accepted: bool) -> Result<()> {
        let is_its_bill = |change: &Change| matches!(change, Change::Bill(Bill { metered: Some((_, key)), .. }) if Some(key) == fare.pending.as_ref());
        if !is_accepted {
            self.set_prepaid(id, fare.prepaid);
            self.pending.retain(|change| !is_its_bill(change));
        } else if self.pending.iter().any(is_its_bill) {
            self.commit(Vec::new()).await?;
        }
        Ok(())
    }

    async fn charge_time(&mut self, id: SeatId) -> Result<()> {
        let cost = self.cost_of_time(id);
        let fare = self.prepay(id, cost).await?;
        self.end_fare(id, fare, true).await
    }

    /// Once a second, while anyone who is here has fees or a payment to think about.
    pub(super) async fn tend_money(&mut self) {
        self.next_toll = None;
        let mut goes_on = self.tend_deals().await.unwrap_or(true);
        for id in (0..self.seats.len() as u16).map(SeatId) {
            let seat = &self.seats[id.index()];
            let has_fees = seat.toll.iter().flat_map(|toll| &toll.pass).any(|pass| !pass.fees.is_empty());
            if has_fees && !seat.left && self.phase != Phase::Finished && !self.broken {
                goes_on = true;
                if seat.online && self.greet(id).await.is_ok() {
                    _ = self.charge_time(id).await;
                }
            }
        }
        self.next_toll = self.next_toll.or_else(|| goes_on.then(|| Instant::now() + SECOND));
    }
}

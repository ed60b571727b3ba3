//! What a world needs beyond a board game: time that passes, and players who come and go.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Duration;

use clix_engine::limits::{TICKS, TICKS_AT_ONCE};
use clix_engine::worlds::{is_gesture, is_speech};
use clix_engine::{Applied, Input, SeatId};
use clix_store::{Change, Phase, TokenHash};
use tokio::time::Instant;

use super::Room;
use super::moves::Answer;
use crate::failure::{Failure, Result};
use crate::limits;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS as u64);

/// The first moment after a time, of those that are so far apart. All worlds go by the same ones, so that the server wakes seldom.
pub fn aligned(after: Instant, period: Duration) -> Instant {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    let period = period.as_nanos() as u64;
    *EPOCH
        + Duration::from_nanos(
            (after.saturating_duration_since(*EPOCH).as_nanos() as u64 / period + 1) * period,
        )
}

pub struct Pulse {
    /// The time that the world has been brought up to.
    reached: Instant,
    /// The ticks from then until something happens by itself.
    due: Option<u32>,
    /// When viewers may next be brought up to date, and whether the world has changed since they were.
    showing: Instant,
    is_stale: bool,
    pub expects_steps: bool,
    /// Counts showings, and those that are still needed to try every viewer's verbs again.
    round: usize,
    doubts: usize,
    /// When a crowd is to hear who is there.
    pub listing: Option<Instant>,
    /// The lines whose faults have been reported lately.
    reported: (Instant, BTreeSet<Option<u32>>),
}

impl Pulse {
    pub fn new() -> Self {
        let (now, (due, is_stale, expects_steps, round, doubts, listing, lines)) =
            (Instant::now(), Default::default());
        Self {
            reached: now,
            due,
            showing: now,
            is_stale,
            expects_steps,
            round,
            doubts,
            listing,
            reported: (now, lines),
        }
    }

    /// The time up to now is not owed to the world.
    pub fn forget_time(&mut self) {
        self.reached = Instant::now();
    }

    /// A handler may fault sixty times a second.
    fn is_news(&mut self, line: Option<u32>) -> bool {
        if self.reported.0.elapsed() > limits::FAULT_PAUSE {
            self.reported = (Instant::now(), BTreeSet::new());
        }
        self.reported.1.insert(line)
    }
}

impl Room {
    pub(super) fn is_world(&self) -> bool {
        self.game.board().is_none()
    }

    pub(super) fn has_turns(&self) -> bool {
        self.version.game.has_turns()
    }

    pub(super) fn is_here(&mut self, seat: SeatId) -> bool {
        self.game.world().is_none_or(|world| world.present().binary_search(&seat).is_ok())
    }

    /// Time stands still in a world that is over, or has nobody in it.
    fn is_running(&mut self) -> bool {
        !self.is_frozen
            && self.game.result().is_none()
            && self.game.world().is_some_and(|world| !world.present().is_empty())
    }

    pub(super) fn wind_world(&mut self) {
        let is_running = self.is_running();
        let controls = self.mirrors.next_tick().map(|tick| (tick - self.now()).max(1) as u32);
        let own = self.game.world().filter(|_| is_running).and_then(|world| world.due());
        self.pulse.due = own.into_iter().chain(controls.filter(|_| is_running)).min();
    }

    /// The words of a world's heap.
    pub(super) fn size(&mut self) -> usize {
        self.game.world().map_or(0, |world| world.size())
    }

    pub(super) fn now(&mut self) -> i64 {
        self.game.world().map_or(0, |world| world.now())
    }

    fn period(&self) -> Duration {
        if self.version.game.has_stick() { limits::QUICK_SHOWING } else { limits::SHOWING }
    }

    /// Ticks wait for a showing, since nobody could see them sooner.
    fn next_showing(&self) -> Option<Instant> {
        let Pulse { reached, due, showing, is_stale, expects_steps, doubts, .. } = self.pulse;
        if is_stale || expects_steps || doubts > 0 {
            Some(showing)
        } else {
            due.map(|ticks| showing.max(reached + TICK * ticks))
        }
    }

    pub(super) fn next_beat(&self) -> Option<Instant> {
        [self.next_showing(), self.log.due(), self.pulse.listing].into_iter().flatten().min()
    }

    pub(super) async fn beat(&mut self) -> Result<()> {
        let now = Instant::now();
        if self.next_showing().is_some_and(|due| due <= now) {
            self.wind_world();
            if self.pulse.due.is_some_and(|ticks| self.pulse.reached + TICK * ticks <= now) {
                self.catch_up().await;
                self.wind_world();
            }
            self.commit_ending().await?;
            self.show_all();
            self.pulse.showing = aligned(Instant::now(), self.period());
            self.site.metrics.beats.observe(now.elapsed().as_secs_f64());
        }
        if self.pulse.listing.take_if(|due| *due <= now).is_some() {
            self.list_seats();
        }
        if self.log.due().is_some_and(|due| due <= now) { self.write_on().await } else { Ok(()) }
    }

    /// A server that cannot keep up lets the world run slow, and does not owe it the time.
    async fn catch_up(&mut self) {
        let elapsed = self.pulse.reached.elapsed().div_duration_f64(TICK) as u32;
        self.pulse.reached += TICK * elapsed;
        let mut count = elapsed
            .min(self.pulse.due.map_or(TICKS_AT_ONCE, |due| due + limits::LATE_TICKS))
            .min(TICKS_AT_ONCE);
        if self.mirrors.next_tick().is_some() && self.is_running() {
            let end = self.now() + i64::from(count);
            while let Some((tick, controls)) = self.mirrors.take_due(end) {
                let first = (tick - self.now()).clamp(0, count.into()) as u32;
                count -= first;
                for input in (first > 0).then_some(Input::Tick { count: first }).into_iter().chain([controls])
                {
                    _ = Box::pin(self.happen(input)).await;
                }
            }
        }
        if count > 0 && self.is_running() {
            _ = self.happen(Input::Tick { count }).await;
        }
    }

    pub(super) async fn happen(&mut self, input: Input) -> Result<()> {
        if let Input::Move { seat, text } = &input
            && is_speech(text)
        {
            Box::pin(
                self.expect_voice(self.game.seat(seat).and_then(|seat| self.seats[seat.index()].user())),
            )
            .await?;
        }
        let (turn, known) = (self.game.turn(), self.game.inputs().len());
        let outcome = self.apply(&input).await?;
        self.mirrors.note(self.game.inputs().get(known..).unwrap_or_default());
        for fault in outcome.as_ref().map_or_else(std::slice::from_ref, |applied| &applied.faults) {
            if fault.report.is_some() && self.pulse.is_news(fault.line) {
                self.site.report_fault(&self.listing, &self.version, fault);
            }
        }
        let Applied { memos, deals, .. } = outcome.map_err(|refusal| Failure::conflict(refusal.reason))?;
        self.note_deals(&input, deals);
        for memo in memos {
            self.pending.retain(|change| !matches!(change, Change::Memo(_, old) if (old.user, &old.key) == (memo.user, &memo.key)));
            self.pending.push(Change::Memo(self.listing.key, memo));
        }
        self.pulse.is_stale = true;
        self.log.note_input();
        if !self.has_turns() {
            return Ok(());
        }
        if !matches!(input, Input::Tick { .. } | Input::Join { .. }) && self.game.turn() != turn {
            input
                .seat()
                .and_then(|seat| self.game.seat(seat))
                .into_iter()
                .for_each(|seat| self.clocks.stop(seat));
        }
        self.carry_on();
        Ok(())
    }

    /// The end of a game is durable before anyone sees it.
    pub(super) async fn commit_ending(&mut self) -> Result<()> {
        let has_ended = self.phase != Phase::Finished && self.is_world() && self.game.result().is_some();
        if has_ended { self.commit(Vec::new()).await } else { Ok(()) }
    }

    pub(super) async fn play_in_world(
        &mut self,
        seat: SeatId,
        request: Option<String>,
        input: Input,
        answer: Answer,
    ) -> Result<()> {
        if !self.is_here(seat) && !matches!(input, Input::Resign { .. }) {
            self.arrive(seat, None).await?;
        }
        // A turn is durable before anyone hears of it. Taking hold of a card is no turn.
        let is_gesture = matches!(&input, Input::Move { text, .. } if is_gesture(text));
        let answer = if self.has_turns() && !is_gesture { Answer::Durable } else { answer };
        self.catch_up_for(&input).await;
        self.happen(input.clone()).await?;
        self.site.metrics.inputs.inc();
        match (request, answer) {
            (request, Answer::Soon) => request.into_iter().for_each(|id| self.log.remember(seat, id)),
            (request, Answer::Durable) => self.commit_last(seat, request, input).await?,
        }
        self.commit_ending().await?;
        match self.has_turns() {
            true => self.show_all(),
            false => self.show_scenes(Some(Some(seat)), None),
        }
        Ok(())
    }

    /// Controls are stamped with their tick, and moves with their showing.
    async fn catch_up_for(&mut self, input: &Input) {
        if matches!(input, Input::Controls { .. }) || self.pulse.reached.elapsed() >= limits::SHOWING {
            self.catch_up().await;
        }
    }

    /// A step, or a change of controls that may name its tick. A refusal goes untold.
    pub async fn offer(&mut self, token: TokenHash, mut input: Input, tick: Option<i64>) {
        let is_short = !matches!(&input, Input::Move { text, .. } if text.len() > limits::MOVE_BYTES);
        let seat = self.seat_of(token).filter(|seat| self.seats[seat.index()].record.bot.is_none());
        let Some(seat) = seat.filter(|_| is_short && !self.has_turns()) else { return };
        let fare = if self.site.has_money { Box::pin(self.begin_fare(seat, &input)).await } else { Ok(None) };
        let Ok(fare) = fare else { return };
        self.catch_up_for(&input).await;
        if matches!(input, Input::Controls { .. }) {
            let now = self.now();
            // What is paid for happens at once.
            let Some(due) = self.mirrors.put_off(input, tick.filter(|_| fare.is_none()), now) else {
                self.site.metrics.inputs.inc();
                return self.wind_world();
            };
            input = due;
        }
        let is_accepted = self.happen(input).await.is_ok();
        self.site.metrics.inputs.inc_by(is_accepted.into());
        if let Some(fare) = fare {
            _ = Box::pin(self.end_fare(seat, fare, is_accepted)).await;
        }
    }

    /// For a seat whose last socket has gone.
    pub(super) async fn let_go(&mut self, seat: SeatId) {
        self.drop_deals_of(seat);
        if self.version.game.has_stick() {
            self.catch_up().await;
            let idle = Input::controls(self.game.seats()[seat.index()].clone(), [0.0; 2], Vec::new());
            if let Some(idle) = self.mirrors.put_off(idle, None, 0) {
                _ = self.happen(idle).await;
            }
        }
    }

    /// Gives a seat to the script, or takes it back. With no player of its own, it then leaves.
    pub(super) async fn hand_over(&mut self, id: SeatId, plays: bool) -> Result<()> {
        let seat = &self.seats[id.index()];
        let (input, is_empty) =
            (Input::Bot { seat: seat.record.name.clone(), plays }, seat.record.token.is_none());
        self.catch_up().await;
        self.happen(input).await?;
        if !plays && is_empty {
            self.depart(id, true).await;
        }
        Ok(())
    }

    /// Brings a seat's player in, or tells the world their new name or account.
    pub(super) async fn arrive(&mut self, seat: SeatId, square: Option<bool>) -> Result<()> {
        if !self.is_world() {
            return Ok(());
        }
        self.catch_up().await;
        let profile = Box::pin(self.profile(seat)).await?;
        let record = &self.seats[seat.index()].record;
        let square = record.sitter.as_ref().map(|sitter| sitter.handle.is_square).or(square);
        let joined = self
            .happen(Input::Join { seat: record.name.clone(), name: record.player.clone(), square, profile })
            .await;
        // In a game of turns they are there already, and only their name may be news.
        if self.has_turns() { Ok(()) } else { joined }
    }

    /// For a player who has been gone too long, or for good. It is no matter if the world has no such player.
    pub(super) async fn depart(&mut self, seat: SeatId, for_good: bool) {
        self.drop_deals_of(seat);
        let seat = self.game.seats()[seat.index()].clone();
        if !self.has_turns() {
            self.catch_up().await;
            _ = self.happen(if for_good { Input::Resign { seat } } else { Input::Leave { seat } }).await;
        }
    }

    pub(super) fn show_all(&mut self) {
        let Some(world) = self.game.world().filter(|_| self.pulse.is_stale || self.pulse.doubts > 0) else {
            return;
        };
        let pulse = &mut self.pulse;
        if world.is_in_doubt() {
            pulse.doubts = if self.audience.count() <= limits::FEW_VIEWS { 1 } else { limits::FEW_VIEWS };
        }
        let round = (pulse.doubts > 0).then_some(pulse.round % limits::FEW_VIEWS);
        (pulse.is_stale, pulse.round, pulse.doubts) =
            (false, pulse.round + 1, pulse.doubts.saturating_sub(1));
        self.show_scenes(None, round);
        self.game.world().into_iter().for_each(|world| world.shown());
    }
}

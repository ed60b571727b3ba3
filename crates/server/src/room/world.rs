//! What a world needs beyond a board game: time that passes, players who come and go, and a log that is
//! written about once a second and cut by saves.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use clix_engine::limits::{TICKS, TICKS_AT_ONCE};
use clix_engine::{Input, SeatId};
use clix_store::{Change, InputRecord, Phase, SaveRecord};
use tokio::time::Instant;

use super::Room;
use super::moves::Answer;
use crate::failure::{Failure, Result};
use crate::limits;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS as u64);

pub struct Pulse {
    /// The time that the world has been brought up to.
    reached: Instant,
    /// The ticks from then until something happens by itself.
    due: Option<u32>,
    /// When viewers were last brought up to date, and whether the world has changed since.
    shown: Instant,
    is_stale: bool,
    /// How many of the match's inputs are durable, and in how many rows.
    written: usize,
    rows: u32,
    /// When the first of the others came.
    unwritten: Option<Instant>,
    saved: Instant,
    /// By seat, the latest ids that were answered before they were durable.
    recent: Vec<VecDeque<String>>,
    /// The lines whose faults have been reported lately.
    reported: (Instant, BTreeSet<Option<u32>>),
}

impl Pulse {
    pub fn new(written: usize, rows: usize) -> Self {
        let (now, rows) = (Instant::now(), rows as u32);
        let (due, is_stale, unwritten, recent, reported) = Default::default();
        Self {
            reached: now,
            due,
            shown: now,
            is_stale,
            written,
            rows,
            unwritten,
            saved: now,
            recent,
            reported: (now, reported),
        }
    }

    pub fn has_played(&self, seat: SeatId, id: &str) -> bool {
        self.recent.get(seat.index()).is_some_and(|ids| ids.iter().any(|known| known == id))
    }

    fn remember(&mut self, seat: SeatId, id: String) {
        self.recent.resize(self.recent.len().max(seat.index() + 1), VecDeque::new());
        let ids = &mut self.recent[seat.index()];
        ids.drain(..ids.len().saturating_sub(limits::RECENT_IDS));
        ids.push_back(id);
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
        self.game.result().is_none() && self.game.world().is_some_and(|world| !world.present().is_empty())
    }

    pub(super) fn wind_world(&mut self) {
        let is_running = self.is_running();
        self.pulse.due = self.game.world().filter(|_| is_running).and_then(|world| world.due());
    }

    pub(super) fn next_beat(&self) -> Option<Instant> {
        let Pulse { reached, due, shown, is_stale, unwritten, .. } = self.pulse;
        let (tick, showing) =
            (due.map(|ticks| reached + TICK * ticks), is_stale.then(|| shown + limits::SHOWING));
        [tick, showing, unwritten.map(|since| since + limits::UNWRITTEN)].into_iter().flatten().min()
    }

    pub(super) async fn beat(&mut self) -> Result<()> {
        if self.pulse.due.is_some_and(|ticks| self.pulse.reached.elapsed() >= TICK * ticks) {
            self.catch_up().await;
        }
        self.commit_ending().await?;
        if self.pulse.shown.elapsed() >= limits::SHOWING {
            self.show_all();
        }
        if self.pulse.unwritten.is_some_and(|since| since.elapsed() >= limits::UNWRITTEN) {
            let is_long = self.game.inputs().len() >= limits::UNSAVED_INPUTS;
            match is_long || self.pulse.saved.elapsed() >= limits::UNSAVED {
                true => self.put_away().await?,
                false => self.commit(Vec::new()).await?,
            }
        }
        Ok(())
    }

    /// A server that cannot keep up lets the world run slow, and does not owe it the time.
    async fn catch_up(&mut self) {
        let elapsed = self.pulse.reached.elapsed().div_duration_f64(TICK) as u32;
        self.pulse.reached += TICK * elapsed;
        let count = elapsed
            .min(self.pulse.due.map_or(TICKS_AT_ONCE, |due| due + limits::LATE_TICKS))
            .min(TICKS_AT_ONCE);
        if count > 0 && self.is_running() {
            _ = self.happen(Input::Tick { count }).await;
        }
    }

    async fn happen(&mut self, input: Input) -> Result<()> {
        let (turn, outcome) = (self.game.turn(), self.apply(&input).await?);
        for fault in outcome.as_ref().map_or_else(std::slice::from_ref, |applied| &applied.faults) {
            if fault.report.is_some() && self.pulse.is_news(fault.line) {
                self.site.report_fault(&self.version, fault);
            }
        }
        outcome.map_err(|refusal| Failure::conflict(refusal.reason))?;
        self.pulse.is_stale = true;
        self.pulse.unwritten.get_or_insert_with(Instant::now);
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
        let is_gesture = matches!(&input, Input::Move { text, .. } if clix_engine::worlds::is_gesture(text));
        let answer = if self.has_turns() && !is_gesture { Answer::Durable } else { answer };
        self.catch_up().await;
        self.happen(input.clone()).await?;
        self.site.metrics.inputs.inc();
        match (request, answer) {
            (request, Answer::Soon) => request.into_iter().for_each(|id| self.pulse.remember(seat, id)),
            (request, Answer::Durable) => {
                let mut rows = Vec::from_iter(self.row_up_to(self.game.inputs().len() - 1));
                let number = self.requests.len() as u32;
                self.requests.extend(request.clone().map(|id| ((seat, id), number)));
                rows.push(Change::Input(self.pulse.rows, InputRecord { request, input }));
                (self.pulse.rows, self.pulse.written) = (self.pulse.rows + 1, self.game.inputs().len());
                self.commit(rows).await?;
            }
        }
        self.commit_ending().await?;
        match self.has_turns() {
            true => self.show_all(),
            false => self.show_scenes(|eye| eye == Some(seat)),
        }
        Ok(())
    }

    /// Brings a seat's player in, or tells the world their new name.
    pub(super) async fn arrive(&mut self, seat: SeatId, square: Option<bool>) -> Result<()> {
        if !self.is_world() {
            return Ok(());
        }
        self.catch_up().await;
        let record = &self.seats[seat.index()].record;
        let joined =
            self.happen(Input::Join { seat: record.name.clone(), name: record.player.clone(), square }).await;
        // In a game of turns they are there already, and only their name may be news.
        if self.has_turns() { Ok(()) } else { joined }
    }

    /// For a player who has been gone too long, or for good. It is no matter if the world has no such player.
    pub(super) async fn depart(&mut self, seat: SeatId, for_good: bool) {
        let seat = self.game.seats()[seat.index()].clone();
        if !self.has_turns() {
            self.catch_up().await;
            _ = self.happen(if for_good { Input::Resign { seat } } else { Input::Leave { seat } }).await;
        }
    }

    pub(super) fn show_all(&mut self) {
        if std::mem::take(&mut self.pulse.is_stale) {
            self.show_scenes(|_| true);
            self.pulse.shown = Instant::now();
        }
    }

    /// The inputs before this one that are not durable yet, as one row.
    fn row_up_to(&mut self, end: usize) -> Option<Change> {
        let fresh = self.game.inputs().get(self.pulse.written..end).filter(|fresh| !fresh.is_empty())?;
        let record = InputRecord { request: None, input: Input::Several(Input::packed(fresh)) };
        (self.pulse.rows, self.pulse.written) = (self.pulse.rows + 1, end);
        Some(Change::Input(self.pulse.rows - 1, record))
    }

    /// What every commit of a world takes along.
    pub(super) fn unwritten(&mut self) -> Option<Change> {
        self.pulse.unwritten.take()?;
        self.row_up_to(self.game.inputs().len())
    }

    /// Saves a world in place of its log. A game that is being edited keeps its log, to be played again, and so
    /// do one that is over and one of turns, whose bots go over it.
    pub async fn put_away(&mut self) -> Result<()> {
        let is_kept = self.site.draft().is_some() || self.phase == Phase::Finished || self.has_turns();
        let Some(world) = self.game.world().filter(|world| !world.inputs().is_empty() && !is_kept) else {
            return if self.pulse.unwritten.is_some() { self.commit(Vec::new()).await } else { Ok(()) };
        };
        let copy = world.clone();
        let state = self.version.scripts.run(move || copy.save()).await?;
        world.cut(state.as_slice().into());
        (self.pulse.written, self.pulse.rows, self.pulse.unwritten, self.pulse.saved) =
            (0, 0, None, Instant::now());
        let requests = self.latest_requests();
        self.commit(vec![Change::Save(SaveRecord { state, requests })]).await
    }

    /// Forgets the others.
    fn latest_requests(&mut self) -> Vec<(String, String)> {
        let mut all = Vec::from_iter(self.requests.drain());
        all.sort_unstable_by_key(|(_, number)| *number);
        all.drain(..all.len().saturating_sub(limits::SAVED_IDS));
        self.requests.extend(all.iter().map(|(key, _)| key.clone()).zip(0..));
        all.into_iter().map(|((seat, id), _)| (self.game.seats()[seat.index()].clone(), id)).collect()
    }
}

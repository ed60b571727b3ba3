//! A world's log, which is written about once a second and cut by saves, while the world goes on.

use std::collections::VecDeque;
use std::sync::Arc;

use clix_engine::{Input, SeatId};
use clix_store::{Change, InputRecord, Phase, SaveRecord};
use tokio::task::JoinHandle;
use tokio::time::Instant;

use super::Room;
use super::world::aligned;
use crate::failure::{Failure, Result};
use crate::limits;

/// Words of a world's heap that one input in memory weighs as much as, with what replaying it costs.
const WEIGHT: usize = 32;

/// A save, with how many inputs it takes the place of.
type Cut = (Arc<[u8]>, usize);

pub struct Log {
    /// How many of the match's inputs have been sent to the store, and in how many rows.
    written: usize,
    rows: u32,
    /// When the others are to be.
    due: Option<Instant>,
    saved: Instant,
    writing: Option<JoinHandle<Result<Option<Cut>>>>,
    /// By seat, the latest ids that were answered before they were durable.
    recent: Vec<VecDeque<String>>,
}

impl Log {
    pub fn new(written: usize, rows: usize) -> Self {
        Self {
            written,
            rows: rows as u32,
            due: None,
            saved: Instant::now(),
            writing: None,
            recent: Vec::new(),
        }
    }

    pub fn has_played(&self, seat: SeatId, id: &str) -> bool {
        self.recent.get(seat.index()).is_some_and(|ids| ids.iter().any(|known| known == id))
    }

    pub fn remember(&mut self, seat: SeatId, id: String) {
        self.recent.resize(self.recent.len().max(seat.index() + 1), VecDeque::new());
        let ids = &mut self.recent[seat.index()];
        ids.drain(..ids.len().saturating_sub(limits::RECENT_IDS));
        ids.push_back(id);
    }

    /// All worlds write at the same moments, and so in one commit.
    pub fn note_input(&mut self) {
        self.due.get_or_insert_with(|| aligned(Instant::now(), limits::UNWRITTEN));
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }
}

impl Room {
    /// The inputs before this one that are not durable yet, as one row.
    fn row_up_to(&mut self, end: usize) -> Option<Change> {
        let fresh = self.game.inputs().get(self.log.written..end).filter(|fresh| !fresh.is_empty())?;
        let record = InputRecord { request: None, input: Input::Several(Input::packed(fresh)) };
        (self.log.rows, self.log.written) = (self.log.rows + 1, end);
        Some(Change::Input(self.log.rows - 1, record))
    }

    /// What every commit of a world takes along.
    pub(super) fn unwritten(&mut self) -> Option<Change> {
        self.log.due.take()?;
        self.row_up_to(self.game.inputs().len())
    }

    /// Makes the last input durable, in a row of its own that has its id.
    pub(super) async fn commit_last(
        &mut self,
        seat: SeatId,
        request: Option<String>,
        input: Input,
    ) -> Result<()> {
        let mut rows = Vec::from_iter(self.row_up_to(self.game.inputs().len() - 1));
        let number = self.requests.len() as u32;
        self.requests.extend(request.clone().map(|id| ((seat, id), number)));
        rows.push(Change::Input(self.log.rows, InputRecord { request, input }));
        (self.log.rows, self.log.written) = (self.log.rows + 1, self.game.inputs().len());
        self.commit(rows).await
    }

    /// Every write waits for the one before it.
    pub(super) async fn finish_writing(&mut self) -> Result<()> {
        if self.is_lost {
            return Err(Failure::unavailable("the match has to be loaded again"));
        }
        let Some(writing) = self.log.writing.take() else { return Ok(()) };
        let outcome = writing.await.map_err(Failure::unavailable).flatten();
        if let Some(((state, count), world)) = self.check_commit(outcome)?.zip(self.game.world()) {
            world.cut(state, count);
            self.log.written -= count;
        }
        Ok(())
    }

    /// Begins to write what is due. One more beat then looks at how that went.
    pub(super) async fn write_on(&mut self) -> Result<()> {
        self.finish_writing().await?;
        let (count, size) = (self.game.inputs().len(), self.size());
        let is_long =
            count >= limits::UNSAVED_INPUTS.max(size / WEIGHT) || self.log.saved.elapsed() >= limits::UNSAVED;
        if is_long && !self.keeps_log() {
            self.begin_save();
        } else if let Some(row) = self.unwritten() {
            let changes = [vec![row], self.news()].concat();
            let (site, claim) = (self.site.clone(), self.claim);
            self.log.writing =
                Some(tokio::spawn(
                    async move { Ok(site.store.commit(claim, changes).await.map(|()| None)?) },
                ));
        }
        self.log.due = self.log.writing.as_ref().map(|_| aligned(Instant::now(), limits::UNWRITTEN));
        Ok(())
    }

    /// A game that is being edited is played again from it, and bots go over that of a game of turns. One that is over,
    /// or has a stick and so will be, has it for its replay.
    fn keeps_log(&self) -> bool {
        let is_short = self.version.game.has_stick() && self.game.inputs().len() < limits::INPUTS;
        self.site.draft().is_some()
            || self.phase == Phase::Finished
            || self.has_turns()
            || is_short
            || self.game.inputs().is_empty()
    }

    fn begin_save(&mut self) {
        let (count, requests) = (self.game.inputs().len(), self.latest_requests());
        let Some(copy) = self.game.world().map(|world| world.snapshot()) else { return };
        (self.log.written, self.log.rows, self.log.due, self.log.saved) = (count, 0, None, Instant::now());
        let (site, version, claim, mut changes) =
            (self.site.clone(), self.version.clone(), self.claim, self.news());
        self.log.writing = Some(tokio::spawn(async move {
            let state = match copy.size() <= limits::QUICK_SAVE {
                true => { copy }.save(),
                false => version.scripts.run(move || copy.save()).await?,
            };
            let cut = (state.as_slice().into(), count);
            changes.push(Change::Save(SaveRecord { state, requests }));
            site.store.commit(claim, changes).await?;
            Ok(Some(cut))
        }));
    }

    /// Saves a world in place of its log, unless it keeps that.
    pub async fn put_away(&mut self) -> Result<()> {
        self.finish_writing().await?;
        match self.is_world() && !self.keeps_log() {
            true => self.begin_save(),
            false if self.log.due.is_some() => self.commit(Vec::new()).await?,
            false => {}
        }
        self.finish_writing().await
    }

    /// Forgets the others.
    pub(super) fn latest_requests(&mut self) -> Vec<(String, String)> {
        let mut all = Vec::from_iter(self.requests.drain());
        all.sort_unstable_by_key(|(_, number)| *number);
        all.drain(..all.len().saturating_sub(limits::SAVED_IDS));
        self.requests.extend(all.iter().map(|(key, _)| key.clone()).zip(0..));
        all.into_iter().map(|((seat, id), _)| (self.game.seats()[seat.index()].clone(), id)).collect()
    }
}

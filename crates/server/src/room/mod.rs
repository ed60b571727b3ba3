//! A match in memory, with everyone who is at it. One task owns it, so nothing here is locked.
//!
//! A change is made in memory, committed, and only then shown. If the commit fails, the room is
//! thrown away and loaded again, so what was not committed is never seen. Only a world shows
//! its changes first, and commits them within a second.

mod accounts;
mod audience;
mod bots;
mod chat;
mod clocks;
mod create;
mod deals;
mod edits;
mod errands;
mod host;
mod lane;
mod listing;
mod log;
mod mirrors;
mod moves;
mod presses;
mod rehearsal;
mod seats;
mod tolls;
mod world;

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::Arc;

use clix_engine::limits::CROWD;
use clix_engine::{Match, Refusal, SeatId};
use clix_store::{Change, ChatRecord, Claim, MatchRecord, Phase, TokenHash};
use tokio::time::Instant;

pub use accounts::Account;
pub use audience::{Hello, ViewerId};
pub use create::{Plan, create};
pub use errands::Errand;
pub use host::{Handle, Rooms, wake_timed};
pub use moves::{Act, Answer};

use crate::catalog::{self, Listing, Version};
use crate::failure::{Failure, Result};
use crate::limits;
use crate::metrics::Counted;
use crate::protocol::{ClockRule, MatchStatus, Problems, Table, Waiting};
use crate::site::Site;

pub struct Room {
    site: Arc<Site>,
    claim: Claim,
    /// Of the lease under which this node owns it.
    term: u64,
    pub listing: Listing,
    /// Whether the lobby may list it.
    is_public: bool,
    told: listing::Told,
    /// What goes with the next write, and so is durable together with the inputs that led to it.
    pending: Vec<Change>,
    version: Arc<Version>,
    game: Match,
    phase: Phase,
    rematch: Option<String>,
    /// In the order of the game's.
    seats: Vec<seats::Seat>,
    /// The ids that have been played, each with its place in the log, or in a world among the ids.
    requests: HashMap<(SeatId, String), u32>,
    /// Where tokens were last found.
    tokens: HashMap<TokenHash, SeatId>,
    /// No player will have been away long enough to have left before this.
    next_absence: Option<Instant>,
    /// When fees and payments are next looked at.
    next_toll: Option<Instant>,
    /// Seats whose prepayment has changed since the last write.
    metered: BTreeSet<SeatId>,
    deals: deals::Deals,
    chat: VecDeque<ChatRecord>,
    lines_said: u32,
    audience: audience::Audience,
    mirrors: mirrors::Mirrors,
    clocks: clocks::Clocks,
    bots: bots::Bots,
    pulse: world::Pulse,
    log: log::Log,
    problems: Option<Problems>,
    /// The fault in the game's `look` that the designer was last told of.
    look_fault: Option<Refusal>,
    /// Under `clix edit`: whether time and bots stand still, and why moves were lost when it was last played again.
    is_frozen: bool,
    loss: Option<String>,
    id: String,
    visited: Instant,
    /// A commit failed, so memory may be ahead of the store.
    broken: bool,
    /// That was for a full disk, so it certainly wrote nothing.
    had_no_room: bool,
    /// A thread has failed with the match, so what is here must never be written.
    is_lost: bool,
    _counted: Counted,
}

impl Room {
    /// `held` is a claim under which no write is in doubt.
    async fn load(site: &Arc<Site>, id: &str, held: Option<Claim>) -> Result<Self> {
        let found = site.store.last_claim(id).await?;
        let (last, written_at) = found.ok_or_else(|| Failure::missing("There is no such match here."))?;
        // In this order, a node that has lost the match meanwhile can never claim it after its new owner has.
        let term = site.own(id).await?;
        let claim = if held == Some(last) { last } else { site.store.succeed(last).await? };
        let record = site.store.claimed(claim, written_at).await?;
        let game = site.store.game(record.game).await?.filter(|game| game.removal.is_none());
        let listing = Listing::of(&game.ok_or_else(catalog::removed)?);
        // A converted game's earlier programs have ended.
        let version = match site.draft().filter(|draft| draft.version.game.is_converted()) {
            Some(draft) => draft.version,
            None => site.catalog.version(&record.version, &site.store).await?,
        };
        let (game, setup) = (version.game.clone(), record.setup.clone());
        let saved = record.save.as_ref().map(|save| save.state.clone());
        let inputs: Vec<_> = record.inputs.iter().map(|logged| logged.input.clone()).collect();
        let replayed =
            version.scripts.run(move || Match::replay(game, setup, saved.as_deref(), &inputs)).await?;
        let game = replayed
            .map_err(|refusal| Failure::internal(format!("The match cannot be replayed: {refusal}")))?;
        let mut room = Self::new(site.clone(), (claim, term), listing, version, game, record);
        room.follow_edits().await?;
        Ok(room)
    }

    fn new(
        site: Arc<Site>,
        (claim, term): (Claim, u64),
        listing: Listing,
        version: Arc<Version>,
        mut game: Match,
        record: MatchRecord,
    ) -> Self {
        Self {
            pulse: world::Pulse::new(),
            log: log::Log::new(game.inputs().len(), record.inputs.len()),
            tokens: HashMap::new(),
            next_absence: Some(Instant::now() + site.timing.absence),
            // A payment that was asked for before the match was loaded has lapsed.
            next_toll: game.world().is_some_and(|world| world.game().trades()).then(Instant::now),
            metered: BTreeSet::new(),
            deals: deals::Deals::default(),
            _counted: Counted::on(&site.metrics.matches_in_memory),
            problems: site.draft().and_then(|draft| draft.problems),
            site,
            claim,
            term,
            had_no_room: false,
            is_lost: false,
            listing,
            is_public: record.is_public,
            told: listing::Told::default(),
            pending: Vec::new(),
            version,
            phase: record.phase,
            rematch: record.rematch,
            seats: seats::arrange(&mut game, &record.seats),
            requests: moves::requests(&game, record.save.unwrap_or_default().requests, record.inputs),
            lines_said: record.chat.last().map_or(0, |last| last.number + 1),
            chat: record.chat.into(),
            audience: audience::Audience::default(),
            clocks: clocks::Clocks::new(record.turn_seconds.map(|turn_seconds| ClockRule { turn_seconds })),
            mirrors: mirrors::Mirrors::default(),
            look_fault: None,
            is_frozen: false,
            loss: None,
            id: record.id,
            bots: bots::Bots::default(),
            visited: Instant::now(),
            broken: false,
            game,
        }
    }

    /// Makes durable what has been changed in memory.
    async fn commit(&mut self, mut changes: Vec<Change>) -> Result<()> {
        changes.extend(self.unwritten());
        self.finish_writing().await?;
        let full = || self.seats.iter().all(seats::Seat::is_ready);
        let phase =
            phase_of(&self.game, self.clocks.rule.is_some() && (self.phase == Phase::Timed || full()));
        if std::mem::replace(&mut self.phase, phase) != phase {
            changes.push(Change::Phase(phase));
            changes.extend(self.scoring());
        }
        changes.extend(self.news());
        let (began, outcome) = (Instant::now(), self.site.store.commit(self.claim, changes).await);
        self.site.metrics.commits.observe(began.elapsed().as_secs_f64());
        self.check_commit(outcome.map_err(Failure::from))
    }

    fn check_commit<T>(&mut self, outcome: Result<T>) -> Result<T> {
        if let Err(failure) = &outcome {
            (self.broken, self.had_no_room) = (true, failure.is_for_room());
            self.site.metrics.failed_commits.inc();
        }
        outcome
    }

    /// Sets the clocks and the bots going as the match now stands.
    fn carry_on(&mut self) {
        self.wind_clocks();
        self.check_looks();
        self.wake_bots();
        self.wind_world();
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn table(&self) -> Table {
        self.table_of(self.seats.iter())
    }

    fn is_crowd(&self) -> bool {
        self.seats.len() > CROWD
    }

    /// As sockets get it.
    fn short_table(&self) -> Table {
        if !self.is_crowd() {
            return self.table();
        }
        let free = self.seats.iter().filter(|seat| !seat.is_taken()).take(limits::LISTED[0]);
        let here = self.seats.iter().filter(|seat| seat.is_taken() && !seat.left);
        Table {
            crowd: Some(here.clone().count() as u32),
            ..self.table_of(here.take(limits::LISTED[1]).chain(free))
        }
    }

    fn table_of<'a>(&self, seats: impl Iterator<Item = &'a seats::Seat>) -> Table {
        Table {
            game: self.listing.name.clone(),
            public: self.is_public,
            closed: self.listing.is_closed || self.version.game.is_converted(),
            rated: self.seats.first().is_some_and(|seat| seat.record.rated_user.is_some()),
            title: self.version.game.title().into(),
            description: self.version.game.description().into(),
            pictures: self.version.pictures(),
            seats: seats.map(seats::Seat::status).collect(),
            crowd: None,
            spectators: self.audience.spectators() as u32,
            clock: self.clocks.rule,
            rematch: self.rematch.clone(),
        }
    }

    pub async fn status(&mut self, seat: Option<SeatId>) -> Result<MatchStatus> {
        self.commit_ending().await?;
        let view = self.current_view(seat);
        let (ask, waiting) = match self.game.world() {
            Some(world) => {
                let waiting =
                    world.waiting().into_iter().map(|seat| world.seats()[seat.index()].clone()).collect();
                (seat.and_then(|seat| world.ask(seat)), waiting)
            }
            None => (view.ask.clone(), view.waiting.clone()),
        };
        let seat = seat.map(|seat| self.seats[seat.index()].record.name.clone());
        let waiting = waiting.into_iter().map(|name| {
            let ask = ask.as_ref().filter(|_| seat.as_ref() == Some(&name));
            let (prompt, legal) = ask.map(|ask| (ask.prompt.clone(), ask.legal.clone())).unzip();
            Waiting { seat: name, prompt, legal }
        });
        Ok(MatchStatus {
            table: self.table(),
            turn: self.game.turn(),
            waiting: waiting.collect(),
            result: view.result.clone(),
            clocks: self.running_clocks(),
            seat,
            view,
        })
    }
}

fn phase_of(game: &Match, timed: bool) -> Phase {
    match game.result() {
        Some(_) => Phase::Finished,
        None if timed => Phase::Timed,
        None => Phase::Open,
    }
}

/// Over 128 random bits, for a match's id or a token.
pub fn secret() -> String {
    use rand::distr::{Alphanumeric, SampleString};
    Alphanumeric.sample_string(&mut rand::rng(), 22)
}

//! What the games of a playtest add up to, in whatever order they are added.

use std::collections::BTreeSet;
use std::collections::btree_map::{BTreeMap, Entry};

use clix_engine::{Game, Input, Match, Refusal, RefusalKind, Setup};

use super::Lineup;
use super::trial::{Ending, Trial};

/// All that it takes to see something again.
#[derive(Clone, Debug)]
pub struct Recording {
    pub setup: Setup,
    /// `None` if the match would not start.
    pub played: Option<Box<Match>>,
    /// The move that then faulted.
    pub refused: Option<Input>,
}

impl Recording {
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.played.iter().flat_map(|played| played.inputs()).chain(&self.refused)
    }
}

/// What makes two faults the same one. Their messages may differ by a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FaultKey {
    Line(Option<u32>),
    /// Fuel runs out at any line of a loop.
    Fuel,
    Stuck,
}

impl FaultKey {
    pub fn of(refusal: &Refusal) -> Self {
        match refusal.kind {
            RefusalKind::Fault => Self::Line(refusal.line),
            RefusalKind::OutOfFuel => Self::Fuel,
            RefusalKind::Illegal => Self::Stuck,
        }
    }
}

/// One fault, as the game that reached it soonest met it.
#[derive(Clone, Debug)]
pub struct Fault {
    pub refusal: Refusal,
    pub recording: Recording,
    /// How many games met it.
    pub games: u64,
    number: u64,
}

impl Fault {
    pub(super) fn first(refusal: Refusal, number: u64, recording: Recording) -> Self {
        Self { refusal, recording, games: 1, number }
    }

    fn merge(&mut self, other: Self) {
        let games = self.games + other.games;
        let rank = |fault: &Self| (fault.recording.inputs().count(), fault.number);
        if rank(&other) < rank(self) {
            *self = other;
        }
        self.games = games;
    }
}

/// In how many games something happened, of those in which it could have.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rate {
    pub times: u64,
    pub of: u64,
}

/// How often one outcome came about.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rates {
    pub all: Rate,
    pub random: Rate,
    pub bots: Rate,
}

impl Rate {
    fn add(&mut self, happened: bool) {
        (self.times, self.of) = (self.times + u64::from(happened), self.of + 1);
    }
}

impl Rates {
    fn add(&mut self, lineup: Lineup, happened: bool) {
        self.all.add(happened);
        match lineup {
            Lineup::Random => self.random.add(happened),
            Lineup::Bots => self.bots.add(happened),
            Lineup::OneBot(_) => {}
        }
    }
}

#[derive(Debug)]
pub struct Findings {
    pub game: Game,
    pub(super) picks: usize,
    /// In order of play.
    pub wins: Vec<(String, Rates)>,
    pub draws: Rates,
    pub unfinished: Rates,
    /// The wins of a bot among random players.
    pub(super) lone_bot: Rate,
    /// Of each game that finished.
    pub turns: Vec<u32>,
    /// How many games did not end, and the first of them with its number.
    pub(super) endless: u64,
    first_endless: Option<(u64, Recording)>,
    faults: BTreeMap<FaultKey, Fault>,
    pub never_ran: BTreeSet<u32>,
}

impl Findings {
    pub(super) fn new(game: Game, never_ran: BTreeSet<u32>, picks: usize) -> Self {
        let (wins, draws, unfinished, lone_bot, turns, endless, first_endless, faults) = Default::default();
        Self {
            game,
            picks,
            wins,
            draws,
            unfinished,
            lone_bot,
            turns,
            endless,
            first_endless,
            faults,
            never_ran,
        }
    }

    pub fn add(&mut self, trial: Trial) {
        let Trial { number, lineup, seats, ending, turns, faults, lines } = trial;
        let winners = if let Ending::Finished(winners) = &ending { Some(winners) } else { None };
        let has_won = |seat: usize| winners.into_iter().flatten().any(|winner| winner.index() == seat);
        self.wins.extend(seats.iter().skip(self.wins.len()).map(|seat| (seat.clone(), Rates::default())));
        for (seat, (_, wins)) in self.wins.iter_mut().enumerate().take(seats.len()) {
            wins.add(lineup, has_won(seat));
        }
        self.draws.add(lineup, winners.is_some_and(Vec::is_empty));
        self.unfinished.add(lineup, winners.is_none());
        if let (Lineup::OneBot(seat), 2..) = (lineup, seats.len()) {
            self.lone_bot.add(has_won(seat));
        }
        match ending {
            Ending::Finished(_) => self.turns.push(turns),
            Ending::Endless(recording) => {
                self.endless += 1;
                if self.first_endless.as_ref().is_none_or(|(first, _)| number < *first) {
                    self.first_endless = Some((number, recording));
                }
            }
            Ending::Stopped => {}
        }
        for (key, fault) in faults {
            match self.faults.entry(key) {
                Entry::Vacant(place) => drop(place.insert(fault)),
                Entry::Occupied(mut known) => known.get_mut().merge(fault),
            }
        }
        self.never_ran.retain(|line| !lines.contains(line));
    }

    /// In order of their lines.
    pub fn faults(&self) -> impl ExactSizeIterator<Item = &Fault> {
        self.faults.values()
    }

    pub(super) fn first_endless(&self) -> Option<&Recording> {
        self.first_endless.as_ref().map(|(_, recording)| recording)
    }
}

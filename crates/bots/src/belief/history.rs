//! A candidate history: one way in which all that a seat has seen may have come about.

use std::sync::Arc;

use clix_engine::{Gist, Position, Rng, SeatId};

use crate::limits;
use crate::seeing::{Eye, Pick};

/// An imagined match, and how it looks to the seat.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub position: Position,
    pub eye: Eye,
}

impl State {
    /// Unlike a derived `clone_from`, this reuses the position's memory.
    pub fn load(&mut self, other: &Self) {
        self.position.clone_from(&other.position);
        self.eye.clone_from(&other.eye);
    }
}

/// Chance that nobody was shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Draw {
    pub bound: u64,
    pub value: u64,
}

/// One input, with the draws that followed from it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Play {
    pub seat: SeatId,
    pub pick: Pick,
    /// Whether the pick is only guessed, so that a repair may change it.
    pub guessed: bool,
    pub draws: Vec<Draw>,
}

/// The inputs that stand for one glimpse.
#[derive(Debug)]
pub(super) struct Span {
    pub plays: Vec<Play>,
    /// How badly they contradict it; 0 if they agree.
    pub distance: u32,
    /// Pieces that the seat saw appear, and that these plays fail to show.
    pub missed: Vec<Gist>,
}

/// How many picks and draws a repair could change.
pub(super) fn guesses(plays: &[Play]) -> usize {
    plays.iter().map(|play| usize::from(play.guessed) + play.draws.len()).sum()
}

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub spans: Vec<Arc<Span>>,
    /// The states before some spans, in order, to replay from. The first span's is always there.
    stops: Vec<(usize, Arc<State>)>,
    pub end: Arc<State>,
}

impl Candidate {
    /// A history that begins here.
    pub fn from(state: Arc<State>) -> Self {
        Self { spans: Vec::new(), stops: vec![(0, state.clone())], end: state }
    }

    pub fn distance(&self) -> u64 {
        self.spans.iter().map(|span| u64::from(span.distance)).sum()
    }

    /// The latest stop that is not past this span.
    pub fn stop_for(&self, span: usize) -> &(usize, Arc<State>) {
        &self.stops[self.stops.partition_point(|(stop, _)| *stop <= span) - 1]
    }

    pub fn add_stop(&mut self, span: usize, state: Arc<State>, rng: &mut Rng) {
        let Err(place) = self.stops.binary_search_by_key(&span, |(stop, _)| *stop) else { return };
        let room = (limits::STOP_WORDS / state.position.size()).clamp(1, limits::STOPS);
        self.stops.insert(place, (span, state));
        while self.stops.len() > room {
            self.stops.remove(1 + rng.below(self.stops.len() - 1));
        }
    }

    /// Replaces all from the span `first` on.
    pub fn rewrite(&mut self, first: usize, spans: Vec<Span>, end: Arc<State>) {
        self.spans.truncate(first);
        self.spans.extend(spans.into_iter().map(Arc::new));
        self.stops.retain(|(stop, _)| *stop <= first);
        self.end = end;
    }
}

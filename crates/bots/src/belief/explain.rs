//! Looks for the picks of other seats that lead to a new glimpse, and for whether only one state can follow.

use std::collections::BTreeSet;

use super::history::{Play, State};
use super::stage::Stage;
use crate::search::shuffled;
use crate::seeing::{Glimpse, Pick};

/// Unnoticed picks in a row that are looked through. A longer run is left to repairs.
const DEPTH: usize = 24;

pub(super) struct Explanation {
    /// The best that were found.
    pub plays: Vec<Play>,
    /// Every possibility was tried, and all that fit lead to the same state.
    pub is_sole: bool,
}

struct Inquiry<'a> {
    glimpse: &'a Glimpse,
    fuel: u64,
    path: Vec<Play>,
    best: Option<(u32, Vec<Play>)>,
    /// Whether the answer may yet turn out to be the only one, which is worth searching on for.
    may_be_sole: bool,
    outcome: Option<u64>,
    /// The states that unnoticed picks have led to. A turn may go round in circles.
    met: BTreeSet<u64>,
}

impl Inquiry<'_> {
    fn is_answered(&self) -> bool {
        !self.may_be_sole && matches!(self.best, Some((0, _)))
    }
}

impl Stage<'_> {
    /// Spends about `fuel` at most. Unless `thorough`, the first explanation will do.
    pub fn explain(&mut self, from: &State, glimpse: &Glimpse, fuel: u64, thorough: bool) -> Explanation {
        let (path, best, outcome, met) = Default::default();
        let mut inquiry =
            Inquiry { glimpse, fuel: self.spent + fuel, path, best, may_be_sole: thorough, outcome, met };
        self.inquire(from, &mut inquiry);
        let is_sole = inquiry.may_be_sole && inquiry.outcome.is_some();
        Explanation { plays: inquiry.best.map(|(_, plays)| plays).unwrap_or_default(), is_sole }
    }

    fn inquire(&mut self, from: &State, inquiry: &mut Inquiry<'_>) {
        let me = self.seat;
        for seat in from.position.waiting().seats().filter(|&seat| seat != me) {
            self.enter(from);
            let picks = self.picks(seat, inquiry.glimpse);
            // What is typed can only be guessed at.
            inquiry.may_be_sole &= from.position.option_count(seat).is_some();
            let mut order = shuffled(picks.len(), &mut self.rng);
            order.sort_by_cached_key(|&index| !is_hinted(&picks[index], inquiry.glimpse));
            for index in order {
                inquiry.may_be_sole &= self.spent <= inquiry.fuel;
                if self.spent > inquiry.fuel || inquiry.is_answered() {
                    return;
                }
                self.enter(from);
                self.notes.clear();
                let Some(draws) = self.play(seat, &picks[index], &inquiry.glimpse.dice, &[]) else {
                    continue;
                };
                inquiry.may_be_sole &= draws.is_empty();
                inquiry.path.push(Play { seat, pick: picks[index].clone(), guessed: true, draws });
                self.weigh(inquiry);
                inquiry.path.pop();
            }
        }
    }

    /// Judges the path that has just been played, or goes deeper if the seat has noticed nothing of it.
    fn weigh(&mut self, inquiry: &mut Inquiry<'_>) {
        if self.notes.facts.is_empty() {
            inquiry.may_be_sole &= inquiry.path.len() < DEPTH;
            if inquiry.path.len() < DEPTH && inquiry.met.insert(self.fingerprint()) {
                let deeper = self.snapshot();
                self.inquire(&deeper, inquiry);
            }
            return;
        }
        let differences = self.notes.differences(inquiry.glimpse);
        if inquiry.best.as_ref().is_none_or(|(least, _)| differences < *least) {
            inquiry.best = Some((differences, inquiry.path.clone()));
        }
        if differences == 0 && inquiry.may_be_sole {
            let state = self.fingerprint();
            inquiry.may_be_sole = *inquiry.outcome.get_or_insert(state) == state;
        }
    }

    fn fingerprint(&mut self) -> u64 {
        self.spent += self.state.position.size() as u64;
        self.state.position.fingerprint()
    }
}

/// Whether it is about a tile that changed, or is a word that was said.
fn is_hinted(pick: &Pick, glimpse: &Glimpse) -> bool {
    match pick {
        Pick::Option { gist, .. } => glimpse.clues.iter().any(|clue| clue.gist.place == gist.place),
        Pick::Typed(text) => glimpse.lines.iter().any(|line| line.contains(text)),
        Pick::Open => false,
    }
}

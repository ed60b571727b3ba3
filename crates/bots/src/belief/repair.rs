//! Mends a candidate that an observation contradicts, by changing guesses and replaying from there.
//!
//! It is a local search. A change is kept unless it makes things worse, and a contradiction that stays
//! weighs more and more, until it is worth mending at the price of another.

use std::collections::BTreeMap;
use std::sync::Arc;

use clix_engine::Gist;

use super::edits::disturb;
use super::history::{Candidate, Play, guesses};
use super::stage::{Lure, Stage};
use crate::seeing::Glimpse;

/// Changes that bring no gain, before the contradictions that are left gain weight.
const PATIENCE: u32 = 40;
/// How many glimpses back a lure may come from.
const RECENT: usize = 16;

/// How often changing a span has left it fitting its own glimpse. A pick that the seat saw never does.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leeway {
    pub tries: u32,
    pub fits: u32,
}

/// The glimpses that a candidate's spans stand for, and what has been learnt of each.
pub(super) struct Record<'a> {
    pub glimpses: &'a [Glimpse],
    pub leeway: &'a mut [Leeway],
}

/// New plays for some spans.
type Edits = BTreeMap<usize, Vec<Play>>;

impl Stage<'_> {
    /// Leaves the candidate the closest that was found with about that much fuel. Contradictions from
    /// the span `news` on come first, since older ones have had their chance.
    pub fn repair(&mut self, best: &mut Candidate, record: &mut Record<'_>, news: usize, fuel: u64) {
        let (mut current, until) = (best.clone(), self.spent + fuel);
        let (mut weights, mut idle) = (vec![1; best.spans.len()], 0);
        while best.distance() > 0 && self.spent < until {
            let wrong: Vec<usize> =
                (0..weights.len()).filter(|&span| current.spans[span].distance > 0).collect();
            let new = wrong.iter().find(|&&span| span >= news).filter(|_| self.rng.below(2) == 0);
            let target = *new.unwrap_or_else(|| &wrong[self.rng.below(wrong.len())]);
            let edits = self.propose(&current, record, target, true);
            self.lure = self.lure_for(&current.spans[target].missed, &record.glimpses[..=target]);

            let before = current.distance();
            self.attempt(&mut current, record, &edits, &weights);
            idle = if current.distance() < before { 0 } else { idle + 1 };
            if idle == PATIENCE {
                wrong.into_iter().for_each(|span| weights[span] += 1);
                idle = 0;
            }
            if current.distance() <= best.distance() {
                best.clone_from(&current);
            }
        }
        self.lure = None;
    }

    /// Makes one change at random, if it fits as well, so that the candidate becomes another as likely.
    pub fn stir(&mut self, candidate: &mut Candidate, record: &mut Record<'_>) {
        let edits = self.propose(candidate, record, candidate.spans.len() - 1, false);
        self.attempt(candidate, record, &edits, &vec![1; candidate.spans.len()]);
    }

    fn lure_for(&mut self, missed: &[Gist], glimpses: &[Glimpse]) -> Option<Lure> {
        let mut gists = missed.to_vec();
        if gists.is_empty() || self.rng.below(5) == 0 {
            let clues = glimpses.iter().rev().take(RECENT).flat_map(|glimpse| &glimpse.clues);
            gists.extend(clues.map(|clue| clue.gist).filter(|gist| gist.pieces != 0));
        }
        let gist = *gists.get(self.rng.below(gists.len()))?;
        let slack = [1, 3, 6][self.rng.below(3)];
        (self.rng.below(4) > 0).then_some(Lure { gist, slack })
    }

    /// Changes a few spans up to `last`. Those with leeway are the likeliest, and of them the latest.
    fn propose(
        &mut self,
        candidate: &Candidate,
        record: &mut Record<'_>,
        last: usize,
        is_wrong: bool,
    ) -> Edits {
        self.spent += 300 + 20 * candidate.spans.len() as u64;
        let mut later = 0.0;
        let odds = (0..=last).rev().scan(0.0, |total, span| {
            let Leeway { tries, fits } = record.leeway[span];
            let freedom = guesses(&candidate.spans[span].plays).min(8) as f64 * (f64::from(fits) + 0.2)
                / f64::from(tries + 1);
            *total += freedom / (4.0 + later);
            later += freedom;
            Some(*total)
        });
        let odds: Vec<f64> = odds.collect();
        let mut edits = Edits::new();
        for nth in 0..[1, 1, 1, 2, 2, 3][self.rng.below(6)] {
            let point = odds[last] * self.rng.below(1 << 24) as f64 / f64::from(1 << 24);
            let is_local = is_wrong && self.rng.below(3) == 0 && guesses(&candidate.spans[last].plays) > 0;
            let span =
                if is_local { last } else { last - odds.partition_point(|&total| total <= point).min(last) };
            let plays = edits.entry(span).or_insert_with(|| candidate.spans[span].plays.clone());
            let turn = if nth == 0 { record.leeway[span].tries as usize } else { self.rng.below(1 << 24) };
            self.spent += 4 * guesses(plays) as u64;
            disturb(plays, turn, &mut self.rng);
        }
        edits
    }

    /// Replays with the edits, and keeps the result unless it is further from what was seen.
    fn attempt(
        &mut self,
        candidate: &mut Candidate,
        record: &mut Record<'_>,
        edits: &Edits,
        weights: &[u64],
    ) {
        let Some((&first, _)) = edits.first_key_value() else { return };
        self.rewind(candidate, record.glimpses, first);
        let later = first..candidate.spans.len();
        let mut slack: u64 =
            later.clone().map(|span| weights[span] * u64::from(candidate.spans[span].distance)).sum();
        let mut spans = Vec::new();
        for index in later {
            let old = &candidate.spans[index];
            let new = self.act_out(&record.glimpses[index], edits.get(&index).unwrap_or(&old.plays));
            if index == first {
                record.leeway[first].tries += 1;
                if new.plays == old.plays && edits.len() == 1 {
                    return;
                }
                record.leeway[first].fits +=
                    u32::from(new.distance <= old.distance && new.plays != old.plays);
            }
            let Some(left) = slack.checked_sub(weights[index] * u64::from(new.distance)) else { return };
            slack = left;
            spans.push(new);
        }
        candidate.rewrite(first, spans, Arc::new(self.snapshot()));
    }

    /// Sets the stage as it was before a span.
    fn rewind(&mut self, candidate: &mut Candidate, glimpses: &[Glimpse], span: usize) {
        let (stop, state) = candidate.stop_for(span).clone();
        self.enter(&state);
        if stop < span {
            for (old, glimpse) in candidate.spans[stop..span].iter().zip(&glimpses[stop..]) {
                self.act_out(glimpse, &old.plays);
            }
            let state = Arc::new(self.snapshot());
            candidate.add_stop(span, state, &mut self.rng);
        }
    }
}

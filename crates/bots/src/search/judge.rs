//! Says how good a position is for each seat: by its result, by the game's `score`, or by playing on at random.

use clix_engine::{Position, SeatId, Viewers};

use super::sandbox::Sandbox;
use crate::limits;

pub(super) const WIN: f32 = 1.0;
const SHARED_WIN: f32 = 0.9;
const DRAW: f32 = 0.5;
pub(super) const LOSS: f32 = 0.0;
/// How far from a draw a score can take a value. Any win is worth more.
const SCORE_REACH: f64 = 0.39;
/// After this many picks, a result counts half, so that a bot gets on with winning.
const PATIENCE: f32 = 500.0;
/// Picks that a playout makes at most before it asks `score`.
const SHORT_PLAYOUT: u32 = 12;
/// Random games, and picks in each, that show what a large change of score is.
const TRIALS: (usize, u32) = (4, 40);

/// What a result is worth to a seat.
pub(super) fn worth(winners: Viewers, seat: SeatId) -> f32 {
    match (winners.has(Some(seat)), winners == Viewers::of(Some(seat))) {
        (true, true) => WIN,
        (true, false) => SHARED_WIN,
        _ if winners.is_empty() => DRAW,
        _ => LOSS,
    }
}

/// How to read a game's `score`.
struct Scale {
    /// A typical change of a seat's lead in one move.
    step: f64,
    /// All seats always have the same score, so they play as a team.
    shared: bool,
    /// Each seat's lead now, in each world. Only changes from it count.
    baselines: Vec<Vec<f64>>,
}

pub(super) struct Judge {
    scale: Option<Scale>,
    scores: Vec<f64>,
    /// The last verdict, by seat, from [`LOSS`] to [`WIN`].
    pub values: Vec<f32>,
}

fn read_scores(sandbox: &mut Sandbox<'_>, scores: &mut Vec<f64>) {
    scores.clear();
    for seat in 0..sandbox.position.seats().len() {
        // Squares of these must stay finite.
        scores.push(sandbox.position.score(SeatId(seat as u16)).unwrap_or(0.0).clamp(-1e100, 1e100));
        sandbox.spent += 50 + clix_engine::limits::SCORE_FUEL.saturating_sub(sandbox.position.fuel_left());
    }
}

/// Each seat's score, less the others' mean.
fn leads(scores: &[f64], shared: bool) -> impl Iterator<Item = f64> {
    let (sum, others) = (scores.iter().sum::<f64>(), scores.len() as f64 - 1.0);
    scores.iter().map(move |&score| if shared { score } else { score - (sum - score) / others })
}

impl Scale {
    /// `None` if the score does not move, and so says nothing.
    fn measure(sandbox: &mut Sandbox<'_>, worlds: &[Position], seat: SeatId, fuel: u64) -> Option<Self> {
        let now = |sandbox: &mut Sandbox<'_>| {
            let mut scores = Vec::new();
            read_scores(sandbox, &mut scores);
            scores
        };
        let mut games = Vec::new();
        for world in worlds.iter().cycle().take(TRIALS.0) {
            sandbox.enter(world);
            let mut game = vec![now(sandbox)];
            for _ in 0..TRIALS.1 {
                if sandbox.spent > fuel || !sandbox.actor(seat).is_some_and(|actor| sandbox.play_any(actor)) {
                    break;
                }
                game.push(now(sandbox));
            }
            games.push(game);
        }
        let shared = games.iter().flatten().all(|scores| scores.iter().all(|&score| score == scores[0]));
        let pairs = games.iter().flat_map(|game| game.windows(2));
        let changes = pairs.flat_map(|pair| leads(&pair[0], shared).zip(leads(&pair[1], shared)));
        let mut changes: Vec<f64> =
            changes.map(|(old, new)| (new - old).abs()).filter(|&change| change > 0.0).collect();
        // The largest changes may be the game's way of saying "won", and the smallest only break ties.
        changes.sort_by(f64::total_cmp);
        let step = *changes.get(changes.len() * 7 / 8)?;
        let baselines = worlds.iter().map(|world| {
            sandbox.enter(world);
            leads(&now(sandbox), shared).collect()
        });
        Some(Self { step, shared, baselines: baselines.collect() })
    }
}

impl Judge {
    /// Takes about `fuel` at most.
    pub fn new(sandbox: &mut Sandbox<'_>, worlds: &[Position], seat: SeatId, fuel: u64) -> Self {
        let scored = sandbox.position.game().has_score();
        let scale = scored.then(|| Scale::measure(sandbox, worlds, seat, fuel)).flatten();
        Self { scale, scores: Vec::new(), values: vec![DRAW; sandbox.position.seats().len()] }
    }

    pub fn has_score(&self) -> bool {
        self.scale.is_some()
    }

    /// Whether the winners alone say what a result is worth. A lone player who has not won has a score.
    pub fn is_final(&self, winners: Viewers) -> bool {
        !winners.is_empty() || self.values.len() > 1
    }

    /// Judges a result that is so many picks away.
    pub fn declare(&mut self, winners: Viewers, picks: u32) {
        for (seat, value) in (0..).map(SeatId).zip(&mut self.values) {
            let weight = if self.scale.is_some() { 1.0 } else { PATIENCE / (PATIENCE + picks as f32) };
            *value = DRAW + (worth(winners, seat) - DRAW) * weight;
        }
    }

    /// Judges the position in the sandbox, and stops playing on once `fuel` is spent.
    pub fn appraise(&mut self, sandbox: &mut Sandbox<'_>, leaf: Leaf, fuel: u64) {
        let Leaf { world, mut actor, mut picks, mut mid_turn } = leaf;
        for _ in 0..if self.has_score() { SHORT_PLAYOUT } else { limits::PLAYOUT_PICKS } {
            let Some(next) = sandbox.actor(actor) else { break };
            // A score means little in the middle of a turn, or before a forced reply.
            let is_quiet = self.has_score() && !mid_turn && sandbox.option_count(next) > 1;
            let turn = sandbox.position.turn();
            if is_quiet || sandbox.spent > fuel || !sandbox.play_any(next) {
                break;
            }
            (actor, picks, mid_turn) = (next, picks + 1, sandbox.position.turn() == turn);
        }
        let (is_over, winners) = (sandbox.position.is_over(), sandbox.position.winners());
        match &self.scale {
            _ if is_over && self.is_final(winners) => self.declare(winners, picks),
            None => self.values.fill(if is_over { LOSS } else { DRAW }),
            Some(scale) => {
                read_scores(sandbox, &mut self.scores);
                let leads = leads(&self.scores, scale.shared).zip(&scale.baselines[world]);
                for (value, (lead, baseline)) in self.values.iter_mut().zip(leads) {
                    let gain = lead - baseline;
                    *value = DRAW + (SCORE_REACH * gain / (scale.step + gain.abs())) as f32;
                    *value *= if is_over { DRAW } else { WIN };
                }
            }
        }
    }
}

/// Where a playout left the tree.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub world: usize,
    /// Who made the last pick.
    pub actor: SeatId,
    /// From the root.
    pub picks: u32,
    /// Whether the last pick left its turn unfinished.
    pub mid_turn: bool,
}

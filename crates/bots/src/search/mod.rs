//! Monte Carlo tree search, with a solver, over the worlds that a seat thinks possible.
//!
//! Each playout takes one world, follows the most urgent options down the tree, and has the judge value
//! where it ends. Only exact nodes prove anything, and no proof passes through chance.

mod descent;
mod judge;
mod sandbox;
mod tree;

use std::collections::BTreeMap;

use clix_engine::{Position, Rng, SeatId};

use crate::Effort;
use descent::Passage;
use judge::{Judge, WIN, worth};
use sandbox::Sandbox;
pub(crate) use sandbox::option_keys;
use tree::{Edge, Fate, Node, NodeId, Policy};

const ROOT: NodeId = NodeId(0);
/// Playouts spent looking for a quicker win, at least, once there is one.
const SECOND_LOOK: u64 = 500;
/// Playouts that do not count are cheap, but there are at most this many for each that may.
const FREE_PLAYOUTS: u64 = 4;

/// All that a search is given.
pub(crate) struct Problem<'a> {
    pub seat: SeatId,
    /// States that the match may be in. There is at least one, and one alone is taken to be certain.
    pub worlds: &'a [Position],
    /// The options to choose among, by [`option_keys`].
    pub keys: &'a [u64],
    /// What any seat may type.
    pub words: &'a [String],
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    fuel: u64,
    policy: Policy,
    sandbox: Sandbox<'a>,
    judge: Judge,
    nodes: Vec<Node>,
    edge_count: usize,
    /// The playouts that count: those that did not end in a result which the tree holds.
    rollouts: u64,
    /// Where an edge of a node leads after each roll of the dice.
    rolls: BTreeMap<(NodeId, u64, u64), NodeId>,
    /// For each world, the keys of its options with their indexes, sorted.
    offered: Vec<Vec<(u64, usize)>>,
    path: Vec<Passage>,
}

/// The index of the best of the problem's keys.
pub(crate) fn best(problem: &Problem<'_>, effort: Effort, mut rng: Rng, stop: &dyn Fn() -> bool) -> usize {
    // Ties go to the first, so the order is left to the seed.
    let order = shuffled(problem.keys.len(), &mut rng);
    if order.len() < 2 {
        return 0;
    }
    let mut search = Search::new(problem, effort, rng);
    search.nodes[0].edges = order.iter().map(|&index| Edge::new(problem.keys[index])).collect();
    search.run(effort.playouts.max(order.len() as u64), stop);
    let merits = search.nodes[0].edges.iter().map(|edge| edge.merit(problem.seat, search.policy));
    order[first_greatest(merits).unwrap_or(0)]
}

pub(crate) fn shuffled(count: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    for place in 1..count {
        order.swap(place, rng.below(place + 1));
    }
    order
}

/// `None` if all are minus infinity.
#[inline]
fn first_greatest(values: impl Iterator<Item = f32>) -> Option<usize> {
    let mut best = (None, f32::NEG_INFINITY);
    for (index, value) in values.enumerate() {
        if value > best.1 {
            best = (Some(index), value);
        }
    }
    best.0
}

impl<'a> Search<'a> {
    fn new(problem: &'a Problem<'a>, effort: Effort, rng: Rng) -> Self {
        let mut sandbox = Sandbox::new(problem.worlds[0].clone(), problem.words, rng);
        let fingerprint = sandbox.fingerprint();
        let offered = problem.worlds.iter().map(|world| {
            sandbox.enter(world);
            let mut keys: Vec<(u64, usize)> =
                sandbox.option_keys(problem.seat).iter().copied().zip(0..).collect();
            keys.sort_unstable();
            keys
        });
        let offered = offered.collect();
        let judge = Judge::new(&mut sandbox, problem.worlds, problem.seat, effort.fuel / 4);
        let policy = match (judge.has_score(), judge.values.len()) {
            (true, ..=2) => Policy { exploration: 0.2, trust: 0.7 },
            (true, _) => Policy { exploration: 0.25, trust: 0.0 },
            (false, _) => Policy { exploration: 0.7, trust: 0.0 },
        };
        let nodes = vec![Node { exact: problem.worlds.len() == 1, fingerprint, ..Node::default() }];
        let (rolls, path) = Default::default();
        Self {
            problem,
            fuel: effort.fuel,
            policy,
            sandbox,
            judge,
            nodes,
            edge_count: 0,
            rollouts: 0,
            rolls,
            offered,
            path,
        }
    }

    fn run(&mut self, mut playouts: u64, stop: &dyn Fn() -> bool) {
        let (seat, mut done) = (self.problem.seat, 0);
        while self.rollouts < playouts
            && done / FREE_PLAYOUTS < playouts
            && self.sandbox.spent <= self.fuel
            && !stop()
        {
            self.playout();
            done += 1;
            let root = &self.nodes[0];
            if !root.exact || self.path.first().is_some_and(|first| root.edges[first.edge].fate == Fate::Open)
            {
                continue;
            }
            match root.fate(seat, seat) {
                Fate::Proven(proof) if proof.picks == 1 && worth(proof.winners, seat) == WIN => return,
                _ if root.edges.iter().all(|edge| edge.fate != Fate::Open) => return,
                Fate::Proven(_) => playouts = playouts.min(3 * self.rollouts + SECOND_LOOK),
                Fate::Open | Fate::Dead => {}
            }
        }
    }
}

//! What a search has learnt: figures for each option, and results that are beyond doubt.

use std::cmp::Reverse;

use clix_engine::{SeatId, Viewers};

use super::judge::{LOSS, WIN, worth};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeId(pub u32);

/// How the game ends with best play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Proof {
    pub winners: Viewers,
    pub picks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fate {
    Open,
    Proven(Proof),
    /// It is refused, leads only to refusals, or comes back to where the turn has been.
    Dead,
}

/// With `score` and at most two seats: each one's value if both choose the best that has been found.
pub(super) type Outlook = [f32; 2];

/// One option of one seat.
#[derive(Clone, Debug)]
pub(super) struct Edge {
    /// In an exact node, the option's index. Elsewhere, a hash of its seat and its key.
    pub key: u64,
    pub visits: u32,
    /// In how many playouts it could have been chosen.
    pub offers: u32,
    /// For the seat that chooses it.
    pub mean: f32,
    pub outlook: Outlook,
    pub fate: Fate,
    /// Where it leads when no die is rolled.
    pub child: Option<NodeId>,
}

/// A moment of choice, which stands for all the states that the same picks and dice lead to.
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    /// Sorted by key, unless the node is exact.
    pub edges: Vec<Edge>,
    /// It stands for one state alone, so what is proven here is true.
    pub exact: bool,
    /// Its state, if it is exact and in the middle of a turn; else 0.
    pub fingerprint: u64,
    /// How it looks to a seat that has just been handed the move; else 0.
    pub appearance: u64,
    /// What the judge first made of it.
    pub outlook: Outlook,
}

/// How to weigh an edge's figures.
#[derive(Clone, Copy, Debug)]
pub(super) struct Policy {
    pub exploration: f32,
    /// The share of the outlook in a value. A mean alone is slow to notice the one reply that refutes a move.
    pub trust: f32,
}

impl Edge {
    pub fn new(key: u64) -> Self {
        Self { key, visits: 0, offers: 0, mean: 0.0, outlook: [0.0; 2], fate: Fate::Open, child: None }
    }

    pub fn record(&mut self, value: f32) {
        self.visits += 1;
        self.mean += (value - self.mean) / self.visits as f32;
    }

    #[inline]
    fn value(&self, seat: SeatId, policy: Policy) -> f32 {
        self.mean + policy.trust * (self.outlook[seat.index() % 2] - self.mean)
    }

    /// How much it deserves the next playout. `doubt` is the logarithm of its offers.
    #[inline]
    pub fn urgency(&self, seat: SeatId, policy: Policy, doubt: f32) -> f32 {
        match self.fate {
            Fate::Dead => f32::NEG_INFINITY,
            Fate::Proven(proof) => match worth(proof.winners, seat) {
                // Only the root is searched after it has a win, and that is to find a quicker one.
                WIN | LOSS => f32::MIN,
                value => value,
            },
            Fate::Open if self.visits == 0 => f32::INFINITY,
            Fate::Open => self.value(seat, policy) + policy.exploration * (doubt / self.visits as f32).sqrt(),
        }
    }

    /// How much it deserves to be played.
    pub fn merit(&self, seat: SeatId, policy: Policy) -> f32 {
        match self.fate {
            Fate::Dead => f32::NEG_INFINITY,
            Fate::Proven(proof) => match worth(proof.winners, seat) {
                WIN => 2.0 + 1.0 / proof.picks as f32,
                LOSS => -3.0 - 1.0 / proof.picks as f32,
                value => value,
            },
            Fate::Open if self.visits == 0 => -2.0,
            Fate::Open => self.value(seat, policy) - policy.exploration / (self.visits as f32).sqrt(),
        }
    }
}

impl Node {
    /// What its edges prove, if `actor` chooses here. A seat with nothing to gain is taken to spite `me`.
    pub fn fate(&self, actor: SeatId, me: SeatId) -> Fate {
        let proofs = self.edges.iter().filter_map(|edge| match edge.fate {
            Fate::Proven(proof) => Some(proof),
            Fate::Open | Fate::Dead => None,
        });
        // The bits of floats that are not negative have the floats' order.
        let best = proofs.max_by_key(|proof| {
            let (own, picks) = (worth(proof.winners, actor), i64::from(proof.picks));
            (
                own.to_bits(),
                Reverse(worth(proof.winners, me).to_bits()),
                if own == LOSS { picks } else { -picks },
            )
        });
        match best {
            Some(proof) if worth(proof.winners, actor) == WIN => Fate::Proven(proof),
            _ if self.edges.iter().any(|edge| edge.fate == Fate::Open) => Fate::Open,
            Some(proof) => Fate::Proven(proof),
            None => Fate::Dead,
        }
    }

    /// The outlook of the actor's best edge. Until all are tried, it may also keep what it has.
    pub fn best_outlook(&self, actor: SeatId) -> Outlook {
        let live = self.edges.iter().filter(|edge| edge.fate != Fate::Dead);
        let outlooks = live.map(|edge| if edge.visits == 0 { self.outlook } else { edge.outlook });
        outlooks.max_by(|a, b| a[actor.index() % 2].total_cmp(&b[actor.index() % 2])).unwrap_or(self.outlook)
    }
}

//! One playout: down the tree, out to the judge, and back up with the verdict.

use clix_engine::{SeatId, Viewers};

use super::judge::Leaf;
use super::tree::{Edge, Fate, Node, NodeId, Outlook, Proof};
use super::{ROOT, Search, first_greatest, shuffled};
use crate::{hashing, limits};

/// What a refused option is worth: less than losing.
const REFUSED: f32 = -0.25;
/// Playouts through an edge before it gets a node, where states differ. One state says little of the others.
const RIPE: u32 = 8;

/// One pick of a playout.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    node: NodeId,
    pub edge: usize,
    actor: SeatId,
    /// Whether it always leads from one and the same state to one and the same state.
    sure: bool,
}

impl Search<'_> {
    fn node(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }

    fn edge(&mut self, passage: Passage) -> &mut Edge {
        &mut self.node(passage.node).edges[passage.edge]
    }

    pub(super) fn playout(&mut self) {
        self.path.clear();
        let Some((mut edge, mut option, world)) = self.set_out() else { return };
        let mut leaf = Leaf { world, actor: self.problem.seat, picks: 0, mid_turn: true };
        let mut node = ROOT;
        let fresh = loop {
            let passage = Passage { node, edge, actor: leaf.actor, sure: self.node(node).exact };
            if let Fate::Proven(proof) = self.edge(passage).fate {
                self.path.push(passage);
                self.judge.declare(proof.winners, leaf.picks + proof.picks);
                return self.back_up();
            }
            let Some(child) = self.pass(passage, option, &mut leaf) else { break None };
            let Some(actor) = self.sandbox.actor(leaf.actor) else { break None };
            if self.node(child).outlook == Outlook::default() {
                break Some(child);
            }
            let Some(choice) = self.select(child, actor) else { break None };
            (node, (edge, option), leaf.actor) = (child, choice, actor);
        };
        if fresh.is_some() && self.is_won_at_once(leaf) {
            return self.back_up();
        }
        self.rollouts += u64::from(!self.sandbox.position.is_over() || !self.node(node).exact);
        self.judge.appraise(&mut self.sandbox, leaf, self.fuel);
        if let Some(fresh) = fresh {
            self.node(fresh).outlook = self.verdict().map(|value| value.max(f32::MIN_POSITIVE));
        }
        self.back_up();
    }

    /// Proves the last edge if the next seat has a winning move, which a random playout would likely miss.
    fn is_won_at_once(&mut self, leaf: Leaf) -> bool {
        let (Some(&last), Some(actor)) = (self.path.last(), self.sandbox.actor(leaf.actor)) else {
            return false;
        };
        let child = self.edge(last).child.filter(|&child| last.sure && self.node(child).exact);
        if child.is_none() || self.judge.has_score() || !self.sandbox.can_win(actor, self.fuel) {
            return false;
        }
        let winners = Viewers::of(Some(actor));
        self.edge(last).fate = Fate::Proven(Proof { winners, picks: 2 });
        self.prove(last);
        self.judge.declare(winners, leaf.picks + 1);
        true
    }

    /// Chooses an edge of the root, and then a world that offers it: each edge meets the worlds in the same order,
    /// so that luck of the draw does not tell edges apart. Gives the edge, its option and the world.
    fn set_out(&mut self) -> Option<(usize, usize, usize)> {
        let edge = self.most_urgent(ROOT, self.problem.seat)?;
        let (Edge { key, visits, .. }, worlds) = (self.nodes[0].edges[edge].clone(), self.problem.worlds);
        let found =
            (0..worlds.len()).map(|later| (visits as usize + later) % worlds.len()).find_map(|world| {
                let place = self.offered[world].binary_search_by_key(&key, |&(key, _)| key).ok()?;
                Some((edge, self.offered[world][place].1, world))
            });
        match found {
            Some((.., world)) => self.sandbox.enter(&worlds[world]),
            None => self.nodes[0].edges[edge].record(REFUSED / 2.0),
        }
        found
    }

    /// For a node whose edges are all on offer every time. The first counts the offers of all.
    fn most_urgent(&mut self, id: NodeId, actor: SeatId) -> Option<usize> {
        let edges = &mut self.nodes[id.0 as usize].edges;
        edges.first_mut()?.offers += 1;
        let doubt = libm::logf(edges[0].offers as f32);
        self.sandbox.spent += 30 + 3 * edges.len() as u64;
        first_greatest(edges.iter().map(|edge| edge.urgency(actor, self.policy, doubt)))
    }

    /// Chooses an edge below the root, and gives it with its option's index.
    fn select(&mut self, id: NodeId, actor: SeatId) -> Option<(usize, usize)> {
        let (count, node) = (self.sandbox.option_count(actor), &mut self.nodes[id.0 as usize]);
        let (known, is_full) = (node.edges.len(), self.edge_count + count > limits::EDGES);
        if is_full && (known == 0 || !node.exact) {
            return None;
        }
        if node.exact {
            if known == 0 {
                let order = shuffled(count, &mut self.sandbox.rng);
                node.edges = order.into_iter().map(|option| Edge::new(option as u64)).collect();
                self.edge_count += count;
            }
            let edge = self.most_urgent(id, actor)?;
            return Some((edge, self.node(id).edges[edge].key as usize));
        }
        let keys = self.sandbox.option_keys(actor).iter().map(|&key| hashing::mix(key, actor.0.into()));
        let keys: Vec<u64> = keys.collect();
        let find = |edges: &[Edge], key: u64| edges.binary_search_by_key(&key, |edge| edge.key).ok();
        for &key in &keys {
            if find(&node.edges[..known], key).is_none() {
                node.edges.push(Edge::new(key));
            }
        }
        if node.edges.len() > known {
            node.edges.sort_by_key(|edge| edge.key);
            self.edge_count += node.edges.len() - known;
        }
        self.sandbox.spent += 30 * count as u64;
        let first = self.sandbox.rng.below(count);
        let urgencies = (first..count).chain(0..first).map(|option| {
            find(&node.edges, keys[option]).map_or(f32::NEG_INFINITY, |edge| {
                let edge = &mut node.edges[edge];
                edge.offers += 1;
                edge.urgency(actor, self.policy, libm::logf(edge.offers as f32))
            })
        });
        let option = (first + first_greatest(urgencies)?) % count;
        Some((find(&node.edges, keys[option])?, option))
    }

    /// Plays an edge's option, and gives the node that it leads to, if it has one.
    fn pass(&mut self, mut passage: Passage, option: usize, leaf: &mut Leaf) -> Option<NodeId> {
        let (turn, is_new) = (self.sandbox.position.turn(), self.edge(passage).visits == 0);
        let outcome = self.sandbox.play(passage.actor, option, is_new && passage.sure);
        let luck = self.sandbox.luck;
        let exact = passage.sure && !luck.hidden;
        passage.sure &= luck.is_none();
        if outcome.is_err() {
            self.edge(passage).record(REFUSED);
            self.edge(passage).fate = if passage.sure { Fate::Dead } else { Fate::Open };
            self.prove(passage);
            return None;
        }
        self.path.push(passage);
        (leaf.picks, leaf.mid_turn) = (leaf.picks + 1, self.sandbox.position.turn() == turn);
        let Some(next) = self.sandbox.actor(passage.actor) else {
            let winners = self.sandbox.position.winners();
            if passage.sure && self.judge.is_final(winners) {
                self.edge(passage).fate = Fate::Proven(Proof { winners, picks: 1 });
                self.prove(passage);
            }
            return None;
        };
        let Edge { key, visits, child, .. } = *self.edge(passage);
        let roll = (passage.node, key, luck.dice);
        let known = if luck.dice == 0 { child } else { self.rolls.get(&roll).copied() };
        if known.is_some() || !exact && visits < RIPE || self.nodes.len() >= limits::EDGES {
            return known;
        }
        let mut node = Node { exact, ..Node::default() };
        if passage.sure && leaf.mid_turn {
            node.fingerprint = self.sandbox.fingerprint();
            if self
                .path
                .iter()
                .any(|earlier| self.nodes[earlier.node.0 as usize].fingerprint == node.fingerprint)
            {
                self.edge(passage).fate = Fate::Dead;
                self.prove(passage);
                return None;
            }
        }
        if passage.sure && next != passage.actor {
            node.appearance = self.sandbox.appearance(next);
        }
        let id = self.twin(passage.node, node.appearance).unwrap_or_else(|| {
            self.nodes.push(node);
            NodeId(self.nodes.len() as u32 - 1)
        });
        if luck.dice == 0 {
            self.edge(passage).child = Some(id);
        } else {
            self.rolls.insert(roll, id);
        }
        Some(id)
    }

    /// A child that looks the same to the next seat. Secret picks share it, so that the reply cannot depend on them.
    fn twin(&mut self, parent: NodeId, appearance: u64) -> Option<NodeId> {
        let mut children = self.nodes[parent.0 as usize].edges.iter().filter_map(|edge| edge.child);
        let twin = children
            .find(|child| appearance != 0 && self.nodes[child.0 as usize].appearance == appearance)?;
        if self.node(twin).exact {
            *self.node(twin) = Node { appearance, ..Node::default() };
            let edges = self.node(parent).edges.iter_mut();
            edges.filter(|edge| edge.child == Some(twin)).for_each(|edge| {
                *edge = Edge { child: edge.child, offers: edge.offers, ..Edge::new(edge.key) };
            });
        }
        Some(twin)
    }

    /// Carries what an edge has shown up the path, as far as it settles anything.
    fn prove(&mut self, mut passage: Passage) {
        let me = self.problem.seat;
        for depth in (0..self.path.len()).rev() {
            let above = self.path[depth];
            if above.node == passage.node {
                continue;
            }
            if !passage.sure || !above.sure {
                return;
            }
            self.edge(above).fate = match self.node(passage.node).fate(passage.actor, me) {
                Fate::Open => return,
                Fate::Proven(proof) => Fate::Proven(Proof { picks: proof.picks + 1, ..proof }),
                Fate::Dead => Fate::Dead,
            };
            passage = above;
        }
    }

    fn verdict(&self) -> Outlook {
        [self.judge.values[0], self.judge.values[1 % self.judge.values.len()]]
    }

    fn back_up(&mut self) {
        let mut outlook = self.verdict();
        for depth in (0..self.path.len()).rev() {
            let passage = self.path[depth];
            let value = self.judge.values[passage.actor.index()];
            self.edge(passage).record(value);
            if self.policy.trust == 0.0 {
                continue;
            }
            let edge = &mut self.nodes[passage.node.0 as usize].edges[passage.edge];
            let child_is_exact = self.path.get(depth + 1).map_or(edge.visits == 1, |below| below.sure);
            let is_settled = passage.sure && (child_is_exact || edge.fate != Fate::Open);
            let weight = if is_settled { 1.0 } else { 1.0 / edge.visits as f32 };
            edge.outlook =
                [0, 1].map(|seat| edge.outlook[seat] + weight * (outlook[seat] - edge.outlook[seat]));
            if self.node(passage.node).exact {
                outlook = self.node(passage.node).best_outlook(passage.actor);
            }
        }
    }
}

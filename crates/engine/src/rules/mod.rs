//! The move generator, which works from the table that `rules` compile to.
//!
//! Moves come in order of the pieces' classes, of their creation, of the rules and of the targets.
//! Stored matches may depend on that order, so it never changes.

mod index;
mod rule;

use clix_compiler::tiler::Script;
use clix_vm::{Heap, Kind, LayoutId, Ref, Result, Slot};
use clix_world::{Cell, Object};

use crate::state::step;
use index::Page;
use rule::{Rule, is_open, slide};

#[derive(Debug)]
pub(crate) struct Rules {
    rules: Vec<Rule>,
    /// The index of each class's rules, by its layout.
    pages: Vec<Vec<Page>>,
}

/// Where new moves go: to the list, until one needs the script's own code. From then on they are
/// trials, which the script goes through in order. That of a rule with computed targets has no `to`.
struct Proposals {
    list: Ref,
    trials: Option<Ref>,
}

impl Proposals {
    #[inline(always)]
    fn add(&mut self, heap: &mut Heap, fields: [Slot; 4], is_plain: bool) -> Result<()> {
        if !is_plain && self.trials.is_none() {
            self.trials = Some(heap.new_list(Kind::Ref, 32)?);
        }
        let made = heap.record_of(step::LAYOUT, fields)?;
        heap.push(self.trials.unwrap_or(self.list), made.slot())
    }
}

impl Rules {
    pub fn of(script: &Script) -> Self {
        let rules: Vec<Rule> = script.game.rules.iter().map(Rule::of).collect();
        let pages = (0..script.program.layouts.len())
            .map(|layout| Page::all(script, &rules, LayoutId(layout as u16)));
        Self { pages: pages.collect(), rules }
    }

    #[inline]
    fn pages_of(&self, heap: &Heap, piece: Object) -> &[Page] {
        &self.pages[usize::from(heap.layout(piece.0).0)]
    }

    /// Of the rules after number `after`: 0 if none allows the move, -1 if a plain one does, and
    /// otherwise the number of one that the script must decide.
    #[inline(never)]
    pub fn next_allowing(&self, heap: &mut Heap, piece: Object, to: Cell, after: usize) -> Result<i32> {
        let from = piece.cell(heap);
        for page in self.pages_of(heap, piece) {
            heap.pay(page.cost)?;
            for index in page.indexes(page.spanning(heap, piece, to)).filter(|&index| index >= after) {
                let rule = &self.rules[index];
                heap.pay(rule.cost)?;
                if rule.may_reach(heap, from, to) {
                    let number = if rule.plain { -1 } else { index as i32 + 1 };
                    return Ok(if is_open(heap, to, piece.owner(heap))? { number } else { 0 });
                }
            }
        }
        Ok(0)
    }

    /// The first piece from `start` on whose field has these bits, and that may be able to move to a tile.
    #[inline(never)]
    pub fn seek_reaching(
        &self,
        heap: &mut Heap,
        start: Option<Object>,
        (field, bits): (usize, Slot),
        to: Cell,
    ) -> Result<Option<Object>> {
        let Some(pages) = start.map(|piece| self.pages_of(heap, piece)) else { return Ok(None) };
        let [page] = pages else { return Object::seek(heap, start, field, bits) };
        let (mut next, mut cost) = (start, 0);
        while let Some(piece) = next {
            cost += page.cost;
            if heap.get(piece.0, field) == bits {
                for index in page.indexes(page.spanning(heap, piece, to)) {
                    heap.pay(self.rules[index].cost)?;
                    if self.rules[index].may_reach(heap, piece.cell(heap), to) {
                        return heap.pay(cost).map(|()| next);
                    }
                }
            }
            next = piece.next(heap);
        }
        heap.pay(cost).map(|()| None)
    }

    /// Adds a piece's moves to a list, and gives the trials that are left for the script, if any.
    pub fn generate(&self, heap: &mut Heap, list: Ref, piece: Object) -> Result<Option<Ref>> {
        let mut proposals = Proposals { list, trials: None };
        self.propose(heap, &mut proposals, piece)?;
        Ok(proposals.trials)
    }

    /// The same, for a seat's pieces.
    pub fn generate_all(&self, heap: &mut Heap, list: Ref, seat: Ref) -> Result<Option<Ref>> {
        let mut proposals = Proposals { list, trials: None };
        heap.pay(self.pages.len())?;
        for (layout, _) in (0..).zip(&self.pages).filter(|(_, pages)| !pages.is_empty()) {
            let mut next = Object::first(heap, LayoutId(layout));
            while let Some(piece) = next {
                heap.pay(2)?;
                if piece.belongs_to(heap, seat)? {
                    self.propose(heap, &mut proposals, piece)?;
                }
                next = piece.next(heap);
            }
        }
        Ok(proposals.trials)
    }

    #[inline]
    fn propose(&self, heap: &mut Heap, proposals: &mut Proposals, piece: Object) -> Result<()> {
        // A bit for each target, which spares nearly every search for a move that is there already.
        let (from, mut met) = (piece.cell(heap), 0_u64);
        for page in self.pages_of(heap, piece) {
            heap.pay(page.cost)?;
            for index in page.indexes(page.applying(heap, piece)) {
                let (rule, fields) =
                    (&self.rules[index], |to: Cell| [piece.0.slot(), from.0, to.0, index as Slot + 1]);
                if rule.computed {
                    proposals.add(heap, fields(Cell::NULL), false)?;
                    continue;
                }
                rule.each_target(heap, piece, |heap, to| {
                    let bit = 1 << (to.number() % 64);
                    let is_repeat = met & bit != 0 && is_listed(heap, proposals.list, piece, to)?;
                    met |= bit;
                    if is_repeat { Ok(()) } else { proposals.add(heap, fields(to), rule.plain) }
                })?;
            }
        }
        Ok(())
    }
}

/// Whether a list that ends with a piece's moves has this one.
fn is_listed(heap: &mut Heap, list: Ref, piece: Object, to: Cell) -> Result<bool> {
    let moves = heap.items(list).iter().rev().map(|&made| Ref::of(made));
    let mut own = moves.take_while(|&made| heap.get_ref(made, step::PIECE) == piece.0);
    let mut passed = 0;
    let is_found = own.any(|made| {
        passed += 1;
        heap.get(made, step::TO) == to.0
    });
    heap.pay(passed).map(|()| is_found)
}

/// Adds a trial that has passed, with this target, unless an earlier rule allowed the same move.
#[inline]
pub(crate) fn offer(heap: &mut Heap, list: Ref, mut trial: Ref, to: Cell) -> Result<()> {
    if is_listed(heap, list, Object(heap.get_ref(trial, step::PIECE)), to)? {
        return Ok(());
    }
    if heap.get(trial, step::TO) != to.0 {
        let [piece, from, rule] = [step::PIECE, step::FROM, step::RULE].map(|field| heap.get(trial, field));
        trial = heap.record_of(step::LAYOUT, [piece, from, to.0, rule])?;
    }
    heap.push(list, trial.slot())
}

pub(crate) fn add_target(heap: &mut Heap, list: Ref, piece: Object, to: Cell) -> Result<()> {
    if is_open(heap, to, piece.owner(heap))? { heap.push(list, to.0) } else { Ok(()) }
}

pub(crate) fn add_ray(
    heap: &mut Heap,
    list: Ref,
    piece: Object,
    direction: (i32, i32),
    steps: i32,
) -> Result<()> {
    slide(heap, piece, direction, steps, |heap, to| heap.push(list, to.0))
}

pub(crate) fn same_move(heap: &Heap, a: Option<Ref>, b: Option<Ref>) -> bool {
    let parts = |made: Ref| [step::PIECE, step::FROM, step::TO].map(|field| heap.get(made, field));
    a.map(parts) == b.map(parts)
}

/// The list's own move that equals this one, or else this one.
pub(crate) fn equal_move(heap: &mut Heap, list: Ref, wanted: Option<Ref>) -> Result<Option<Ref>> {
    heap.pay(2 * heap.length(list))?;
    let mut moves = heap.items(list).iter().map(|&made| Ref::of(made).some());
    Ok(moves.find(|&made| same_move(heap, made, wanted)).unwrap_or(wanted))
}

//! The move generator, which works from the table that `rules` compile to.
//!
//! Moves come in order of the pieces' classes, of their creation, of the rules and of the targets.
//! Stored matches may depend on that order, so it never changes.

use clix_compiler::tiler::{Axis, Script, Target};
use clix_vm::{Heap, Kind, LayoutId, Ref, Result, Slot};
use clix_world::{Cell, Object};

use crate::state::step;

/// How far from a piece the table of offsets goes.
const NEAR: i32 = 15;
const SIDE: usize = 2 * NEAR as usize + 1;

#[derive(Debug)]
struct Rule {
    layout: LayoutId,
    tests: Vec<(usize, Slot)>,
    source: Option<[Option<i32>; 2]>,
    targets: Vec<Target>,
    plain: bool,
}

#[derive(Debug)]
pub(crate) struct Rules {
    rules: Vec<Rule>,
    /// The classes that have rules.
    layouts: Vec<LayoutId>,
    /// For each offset, which of the first 64 rules could make such a move. Most `>>` tests end here.
    by_offset: Vec<u64>,
}

/// How many steps of (dx, dy) make an offset, if any number does.
#[inline]
fn steps_to((x, y): (i32, i32), dx: i32, dy: i32) -> Option<i32> {
    let steps = match (dx.abs(), dy.abs()) {
        (1, _) => x * dx,
        (_, 1) => y * dy,
        (0, _) => y.checked_div(dy)?,
        _ => x / dx,
    };
    (steps > 0 && (steps * dx, steps * dy) == (x, y)).then_some(steps)
}

impl Rule {
    #[inline]
    fn applies(&self, heap: &Heap, piece: Object, from: Cell) -> bool {
        let on = |line: Option<i32>, at: i32| line.is_none_or(|line| line == at);
        heap.layout(piece.0) == self.layout
            && self.tests.iter().all(|&(field, bits)| heap.get(piece.0, field) == bits)
            && match self.source {
                Some([x, y]) => from.exists() && on(x, from.x()) && on(y, from.y()),
                None => !from.exists(),
            }
    }

    fn may_span(&self, offset: (i32, i32)) -> bool {
        let allows = |axis: Axis, distance: i32| !matches!(axis, Axis::By(by) if by != distance);
        self.targets.iter().any(|target| match *target {
            Target::Place([x, y]) => allows(x, offset.0) && allows(y, offset.1),
            Target::Ray { dx, dy, steps } => steps_to(offset, dx, dy).is_some_and(|needed| needed <= steps),
            Target::Computed => true,
        })
    }

    /// Whether a target is this tile, or may turn out to be.
    #[inline]
    fn may_reach(&self, heap: &Heap, from: Cell, to: Cell) -> bool {
        let (same_board, offset) = (from.grid() == to.grid(), (to.x() - from.x(), to.y() - from.y()));
        let allows = |axis: Axis, distance: i32, at: i32| match axis {
            Axis::By(by) => by == distance && same_board,
            Axis::At(line) => line == at && same_board,
            Axis::Computed => true,
        };
        self.targets.iter().any(|target| match *target {
            Target::Place([x, y]) => allows(x, offset.0, to.x()) && allows(y, offset.1, to.y()),
            Target::Ray { dx, dy, steps } => steps_to(offset, dx, dy).is_some_and(|needed| {
                let mut between = from.ray(heap, dx, dy).take(needed as usize - 1);
                same_board && needed <= steps && between.all(|tile| tile.top(heap).is_none())
            }),
            Target::Computed => true,
        })
    }

    /// Visits the targets of a rule that has no computed ones.
    #[inline]
    fn each_target(
        &self,
        heap: &mut Heap,
        piece: Object,
        mut visit: impl FnMut(&mut Heap, Cell) -> Result<()>,
    ) -> Result<()> {
        let (from, owner) = (piece.cell(heap), piece.owner(heap));
        heap.pay(4 * self.targets.len())?;
        for target in &self.targets {
            match *target {
                Target::Place(axes) => {
                    let [x, y] = [(axes[0], from.x()), (axes[1], from.y())].map(|(axis, start)| match axis {
                        Axis::By(by) => start + by,
                        Axis::At(line) => line,
                        Axis::Computed => -1,
                    });
                    let to = from.grid().cell(heap, x, y);
                    if is_open(heap, to, owner)? {
                        visit(heap, to)?;
                    }
                }
                Target::Ray { dx, dy, steps } => slide(heap, piece, (dx, dy), steps, &mut visit)?,
                Target::Computed => {}
            }
        }
        Ok(())
    }
}

/// A target is on the board, and has none of the mover's own pieces on top.
#[inline]
fn is_open(heap: &mut Heap, to: Cell, owner: Ref) -> Result<bool> {
    Ok(to.exists() && !to.top(heap).map_or(Ok(false), |top| top.belongs_to(heap, owner))?)
}

#[inline]
fn slide(
    heap: &mut Heap,
    piece: Object,
    (dx, dy): (i32, i32),
    steps: i32,
    mut visit: impl FnMut(&mut Heap, Cell) -> Result<()>,
) -> Result<()> {
    for to in piece.cell(heap).ray(heap, dx, dy).take(steps.max(0) as usize) {
        if let Some(top) = to.top(heap) {
            return if top.belongs_to(heap, piece.owner(heap))? { Ok(()) } else { visit(heap, to) };
        }
        visit(heap, to)?;
    }
    Ok(())
}

impl Rules {
    pub fn of(script: &Script) -> Self {
        let rule = |rule: &clix_compiler::tiler::Rule| Rule {
            layout: rule.layout,
            tests: rule.tests.iter().rev().map(|&(field, value)| (field, script.slot(value))).collect(),
            source: rule.source,
            targets: rule.targets.clone(),
            plain: rule.plain,
        };
        let rules: Vec<Rule> = script.game.rules.iter().map(rule).collect();
        let classes = script.game.classes.iter().map(|class| class.layout);
        let layouts = classes.filter(|&layout| rules.iter().any(|rule| rule.layout == layout)).collect();
        let offsets = (-NEAR..=NEAR).flat_map(|y| (-NEAR..=NEAR).map(move |x| (x, y)));
        let spanning =
            |offset| (0..64).zip(&rules).map(|(bit, rule)| u64::from(rule.may_span(offset)) << bit).sum();
        Self { by_offset: offsets.map(spanning).collect(), layouts, rules }
    }

    /// The rules after number `after` that apply to a piece, with their numbers.
    #[inline]
    fn next_applying(&self, heap: &Heap, piece: Object, after: usize) -> Option<(usize, &Rule)> {
        let from = piece.cell(heap);
        (after + 1..).zip(&self.rules[after..]).find(|(_, rule)| rule.applies(heap, piece, from))
    }

    /// Of the rules after number `after`: 0 if none allows the move, -1 if a plain one does, and
    /// otherwise the number of one that the script must decide.
    #[inline]
    pub fn next_allowing(&self, heap: &mut Heap, piece: Object, to: Cell, after: usize) -> Result<i32> {
        let from = piece.cell(heap);
        let [x, y] = [to.x() - from.x(), to.y() - from.y()].map(|distance| (distance + NEAR) as usize);
        let possible =
            if x < SIDE && y < SIDE && from.exists() { self.by_offset[y * SIDE + x] } else { u64::MAX };
        if possible == 0 && self.rules.len() <= 64 {
            return Ok(0);
        }
        self.search(heap, piece, to, after, possible)
    }

    #[inline(never)]
    fn search(
        &self,
        heap: &mut Heap,
        piece: Object,
        to: Cell,
        mut index: usize,
        possible: u64,
    ) -> Result<i32> {
        let from = piece.cell(heap);
        heap.pay(8 + self.rules.len())?;
        loop {
            if index < 64 {
                index = (index + (possible >> index).trailing_zeros() as usize).min(64);
            }
            let Some(rule) = self.rules.get(index) else { return Ok(0) };
            index += 1;
            if rule.applies(heap, piece, from) {
                heap.pay(rule.targets.len())?;
                if rule.may_reach(heap, from, to) {
                    let open = is_open(heap, to, piece.owner(heap))?;
                    return Ok(if !open {
                        0
                    } else if rule.plain {
                        -1
                    } else {
                        index as i32
                    });
                }
            }
        }
    }

    /// Adds a piece's moves by the rules after number `after`. It stops at a rule that is not plain,
    /// and gives its number, or 0 at the end.
    #[inline]
    pub fn generate(&self, heap: &mut Heap, list: Ref, piece: Object, mut after: usize) -> Result<usize> {
        heap.pay(self.rules.len())?;
        while let Some((number, rule)) = self.next_applying(heap, piece, after) {
            if !rule.plain {
                return Ok(number);
            }
            rule.each_target(heap, piece, |heap, to| offer(heap, list, piece, to, number))?;
            after = number;
        }
        Ok(0)
    }

    /// Adds the moves of a seat's pieces after this one. It stops at a piece that has a rule that is
    /// not plain, and gives it, with the plain moves before that rule added.
    pub fn generate_all(
        &self,
        heap: &mut Heap,
        list: Ref,
        seat: Ref,
        after: Option<Object>,
    ) -> Result<Option<Object>> {
        let mut layout = after.map_or(LayoutId(0), |piece| heap.layout(piece.0));
        let mut next = after.and_then(|piece| piece.next(heap));
        loop {
            while let Some(piece) = next {
                heap.pay(2)?;
                if piece.belongs_to(heap, seat)? && self.generate(heap, list, piece, 0)? != 0 {
                    return Ok(Some(piece));
                }
                next = piece.next(heap);
            }
            let Some(&later) = self.layouts.iter().find(|&&later| later > layout) else { return Ok(None) };
            (layout, next) = (later, Object::first(heap, later));
        }
    }

    pub fn targets(&self, heap: &mut Heap, piece: Object, number: usize) -> Result<Ref> {
        let list = heap.new_list(Kind::Bits, 4)?;
        self.rules[number - 1].each_target(heap, piece, |heap, to| heap.push(list, to.0))?;
        Ok(list)
    }
}

/// Adds a move to a list that ends with the piece's other moves, unless it is there already.
#[inline]
pub(crate) fn offer(heap: &mut Heap, list: Ref, piece: Object, to: Cell, number: usize) -> Result<()> {
    let mut others = 0;
    for &other in heap.items(list).iter().rev() {
        if heap.get_ref(Ref::of(other), step::PIECE) != piece.0 {
            break;
        }
        if heap.get(Ref::of(other), step::TO) == to.0 {
            return heap.pay(others);
        }
        others += 1;
    }
    heap.pay(others)?;
    let made = heap.record_of(step::LAYOUT, [piece.0.slot(), piece.cell(heap).0, to.0, number as Slot])?;
    heap.push(list, made.slot())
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

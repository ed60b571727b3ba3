//! Where one rule lets a piece go, as far as the table can say.

use clix_compiler::tiler::{self, Axis, Target};
use clix_vm::{Heap, Ref, Result};
use clix_world::{Cell, Object};

#[derive(Debug)]
pub(super) struct Rule {
    targets: Vec<Target>,
    occupied: Option<bool>,
    pub computed: bool,
    pub plain: bool,
    /// The fuel for going through its targets.
    pub cost: usize,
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
    pub fn of(rule: &tiler::Rule) -> Self {
        // A line that is reached from a known one is a known distance away.
        let relative = |axis: Axis, start: Option<i32>| match (axis, start) {
            (Axis::At(line), Some(start)) => Axis::By(line - start),
            _ => axis,
        };
        let targets = rule.targets.iter().map(|&target| match (target, rule.source) {
            (Target::Place([x, y]), Some([column, row])) => {
                Target::Place([relative(x, column), relative(y, row)])
            }
            _ => target,
        });
        let tiler::Rule { occupied, computed, plain, .. } = *rule;
        Self { targets: targets.collect(), occupied, computed, plain, cost: 4 + 4 * rule.targets.len() }
    }

    pub fn may_span(&self, offset: (i32, i32)) -> bool {
        let allows = |axis: Axis, distance: i32| !matches!(axis, Axis::By(by) if by != distance);
        self.targets.iter().any(|target| match *target {
            Target::Place([x, y]) => allows(x, offset.0) && allows(y, offset.1),
            Target::Ray { dx, dy, steps } => steps_to(offset, dx, dy).is_some_and(|needed| needed <= steps),
            Target::Computed => true,
        })
    }

    #[inline]
    fn may_land(&self, heap: &Heap, to: Cell) -> bool {
        self.occupied.is_none_or(|occupied| to.top(heap).is_some() == occupied)
    }

    /// Whether a target is this tile, or may turn out to be.
    #[inline]
    pub fn may_reach(&self, heap: &Heap, from: Cell, to: Cell) -> bool {
        let (same_board, offset) = (from.grid() == to.grid(), (to.x() - from.x(), to.y() - from.y()));
        let allows = |axis: Axis, distance: i32, at: i32| match axis {
            Axis::By(by) => by == distance && same_board,
            Axis::At(line) => line == at && same_board,
            Axis::Computed => true,
        };
        self.may_land(heap, to)
            && self.targets.iter().any(|target| match *target {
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
    pub fn each_target(
        &self,
        heap: &mut Heap,
        piece: Object,
        mut visit: impl FnMut(&mut Heap, Cell) -> Result<()>,
    ) -> Result<()> {
        let (from, owner) = (piece.cell(heap), piece.owner(heap));
        heap.pay(self.cost)?;
        for target in &self.targets {
            match *target {
                Target::Place(axes) => {
                    let [x, y] = [(axes[0], from.x()), (axes[1], from.y())].map(|(axis, start)| match axis {
                        Axis::By(by) => start + by,
                        Axis::At(line) => line,
                        Axis::Computed => -1,
                    });
                    let to = from.grid().cell(heap, x, y);
                    if self.may_land(heap, to) && is_open(heap, to, owner)? {
                        visit(heap, to)?;
                    }
                }
                Target::Ray { dx, dy, steps } => slide(heap, piece, (dx, dy), steps, |heap, to| {
                    if self.may_land(heap, to) { visit(heap, to) } else { Ok(()) }
                })?,
                Target::Computed => {}
            }
        }
        Ok(())
    }
}

/// A target is on the board, and has none of the mover's own pieces on top.
#[inline(always)]
pub(super) fn is_open(heap: &mut Heap, to: Cell, owner: Ref) -> Result<bool> {
    Ok(to.exists() && !to.top(heap).map_or(Ok(false), |top| top.belongs_to(heap, owner))?)
}

#[inline]
pub(super) fn slide(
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

//! The cheapest ways across a grid, by Dijkstra's method.
//!
//! Only a script knows what entering a cell costs, so the search is an object in the heap that stops
//! at each new cell to ask. Since the price is the cell's, whichever way one comes, the first way
//! found to a cell is the cheapest.

use clix_vm::{Heap, Kind, Ref, Result, Slot};

use crate::{Cell, NEIGHBORS, SEARCH};

#[derive(Clone, Copy, Debug)]
pub struct Search(pub Ref);

/// A block with a bit for each cell whose cost has been asked.
const SEEN: usize = 0;
/// The cells that can be reached, in order of finding, and for each the index of the one before it.
const FOUND: usize = 1;
const PARENTS: usize = 2;
/// A binary heap of entries: a total cost, and below it an index in `FOUND`.
const OPEN: usize = 3;
const BUDGET: usize = 4;
/// Null if the search is for all that is within the budget.
const GOAL: usize = 5;
/// The entry whose neighbours are being tried, and how many of them have been.
const CURRENT: usize = 6;
const TRIED: usize = 7;
/// The cell whose cost was asked last.
const ASKED: usize = 8;

impl Search {
    pub(crate) const FIELDS: [Kind; 9] = [
        Kind::Ref,
        Kind::Ref,
        Kind::Ref,
        Kind::Ref,
        Kind::Bits,
        Kind::Bits,
        Kind::Bits,
        Kind::Bits,
        Kind::Bits,
    ];

    pub fn start(heap: &mut Heap, from: Cell, budget: i32, goal: Cell) -> Result<Self> {
        let area = from.on_grid(heap)?.grid().area(heap);
        let seen = heap.block(Kind::Bits, area.div_ceil(64))?.slot();
        let [found, parents, open] = [(); 3].map(|()| heap.new_list(Kind::Bits, 32).map(Ref::slot));
        let search =
            Self(heap.record_of(SEARCH, [seen, found?, parents?, open?, budget as Slot, goal.0, 0, 0, 0])?);
        search.see(heap, from);
        heap.push(search.list(heap, FOUND), from.0)?;
        heap.push(search.list(heap, PARENTS), 0)?;
        Ok(search)
    }

    fn list(self, heap: &Heap, field: usize) -> Ref {
        heap.get_ref(self.0, field)
    }

    /// Notes a cell, and says whether it is new.
    fn see(self, heap: &mut Heap, cell: Cell) -> bool {
        let (seen, bit) = (self.list(heap, SEEN), (cell.y() * cell.grid().width(heap) + cell.x()) as usize);
        let word = heap.get(seen, bit / 64);
        heap.set(seen, bit / 64, word | 1 << (bit % 64));
        word >> (bit % 64) & 1 == 0
    }

    /// Takes the cost of the cell that was asked last, and gives the next to ask about, or null at the end.
    pub fn go_on(self, heap: &mut Heap, cost: i32) -> Result<Cell> {
        let (asked, mut current) = (Cell(heap.get(self.0, ASKED)), heap.get(self.0, CURRENT));
        let (found, total) = (self.list(heap, FOUND), (current >> 32) as i64 + i64::from(cost));
        if asked.exists() && cost >= 0 && total <= heap.get(self.0, BUDGET) as i64 {
            self.open(heap, (total as Slot) << 32 | heap.length(found) as Slot)?;
            heap.push(found, asked.0)?;
            heap.push(self.list(heap, PARENTS), Slot::from(current as u32))?;
        }
        let mut tried = heap.get(self.0, TRIED) as usize;
        while !asked.exists() || asked.0 != heap.get(self.0, GOAL) {
            heap.pay(8)?;
            let Some(&(dx, dy)) = NEIGHBORS.get(tried) else {
                let Some(cheapest) = self.take_cheapest(heap)? else { break };
                (current, tried) = (cheapest, 0);
                continue;
            };
            tried += 1;
            let next = Cell(heap.item(found, current as u32 as usize)).step(heap, dx, dy);
            if next.exists() && self.see(heap, next) {
                for (field, value) in [(CURRENT, current), (TRIED, tried as Slot), (ASKED, next.0)] {
                    heap.set(self.0, field, value);
                }
                return Ok(next);
            }
        }
        Ok(Cell::NULL)
    }

    fn open(self, heap: &mut Heap, entry: Slot) -> Result<()> {
        let open = self.list(heap, OPEN);
        let mut at = heap.length(open);
        heap.push(open, entry)?;
        while at > 0 && heap.item(open, (at - 1) / 2) > entry {
            heap.set_item(open, at, heap.item(open, (at - 1) / 2));
            at = (at - 1) / 2;
        }
        heap.set_item(open, at, entry);
        Ok(())
    }

    fn take_cheapest(self, heap: &mut Heap) -> Result<Option<Slot>> {
        let open = self.list(heap, OPEN);
        let Some(length) = heap.length(open).checked_sub(1) else { return Ok(None) };
        let (cheapest, last) = (heap.item(open, 0), heap.item(open, length));
        let mut at = 0;
        let lesser_child = |heap: &Heap, at: usize| {
            (2 * at + 1..length.min(2 * at + 3)).min_by_key(|&child| heap.item(open, child))
        };
        while let Some(child) = lesser_child(heap, at).filter(|&child| heap.item(open, child) < last) {
            heap.set_item(open, at, heap.item(open, child));
            at = child;
        }
        heap.set_item(open, at, last);
        heap.remove_at(open, length)?;
        Ok(Some(cheapest))
    }

    /// The way to the goal, or else all that was found, row by row. Neither has the first cell.
    pub fn result(self, heap: &mut Heap) -> Result<Ref> {
        let (found, parents, goal) =
            (heap.items(self.list(heap, FOUND)), self.list(heap, PARENTS), heap.get(self.0, GOAL));
        let mut cells = Vec::new();
        if goal == 0 {
            cells.extend(&found[1..]);
            cells.sort_unstable_by_key(|&cell| Cell(cell).number());
        } else if found.last() == Some(&goal) {
            let way =
                std::iter::successors(Some(found.len() - 1), |&at| Some(heap.item(parents, at) as usize));
            cells.extend(way.take_while(|&at| at != 0).map(|at| found[at]));
            cells.reverse();
        }
        heap.list_of(Kind::Bits, cells.into_iter())
    }
}

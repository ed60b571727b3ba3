//! Steps from one cell to the next, what stands in their way, and searches along them.

use std::collections::BTreeSet;

use clix_vm::Result;

use super::{Border, Cell, Door, Opening, Player, Side, Spot, Thing, World};
use crate::plan::Rect;

/// What lies on one side of a spot, as far as borders decide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Open(Spot),
    /// Through a door, to the cell of the one that it leads to.
    Leads(Spot),
    Shut(Door),
    /// A wall, which has no object if it is a plain one, or the end of the ground.
    Closed(Option<Border>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Ground,
    Thing(Thing),
}

/// A spot that a search has come to.
#[derive(Clone, Copy, Debug)]
pub struct Reached {
    pub spot: Spot,
    /// The first step of a shortest way there. `None` for the start.
    pub first: Option<Side>,
    pub steps: i32,
    /// Something is in the way there, so the search goes no further.
    pub is_blocked: bool,
}

impl World<'_> {
    /// The cell that touches the middle of one side, in whichever grid or table is in front there.
    pub fn beyond(&self, spot: Spot, side: Side) -> Option<Spot> {
        let (axis, mut point, mut whole) = (side.axis(), self.rect(spot).middle(), spot);
        while let Some(parent) = self.frame(whole.cell).and_then(|frame| self.get(frame.parent())) {
            let is_along =
                self.frame(Some(parent)).is_some_and(|frame| self.get(frame.horizontal()) == (axis == 0));
            let index = self.parts(Some(parent)).position(|part| Some(part) == whole.cell)?;
            let next = index.checked_add_signed(side.sign() as isize).filter(|_| is_along);
            if let Some(sibling) = next.and_then(|next| self.parts(Some(parent)).nth(next)) {
                return Some(self.nearest_part(Spot { cell: Some(sibling), ..spot }, point));
            }
            whole.cell = Some(parent);
        }
        let (rect, level) = (self.rect(whole), self.level_of(spot)?);
        point[axis] += f64::from(side.sign()) * (rect.size[axis] / 2.0 + 2.0 * Rect::HAIR);
        point[axis] += rect.middle()[axis] - self.rect(spot).middle()[axis];
        // Most steps stay in a grid that nothing lies over.
        let is_in_front =
            self.values(level.groups()).is_empty() && self.each(level.grids()).next_back() == Some(spot.grid);
        let own = is_in_front.then(|| self.spot_at(spot.grid, point)).flatten();
        own.or_else(|| self.spot_under(level, point))
    }

    /// The cells whose side is crossed on the way out of a spot.
    fn left_behind(&self, from: Spot, to: Option<Spot>) -> impl Iterator<Item = Cell> {
        let other = to.and_then(|to| to.cell);
        self.enclosing(from.cell).take_while(move |&cell| self.enclosing(other).all(|own| own != cell))
    }

    /// The borders on the way from a spot to the one beyond it. Its own come first.
    pub fn borders(&self, from: Spot, side: Side, to: Option<Spot>) -> impl Iterator<Item = Border> {
        let halves = [(Some(from), to, side), (to, Some(from), side.opposite())].into_iter();
        halves.filter_map(|(from, to, side)| Some((from?, to, side))).flat_map(move |(from, to, side)| {
            let all = self.left_behind(from, to).flat_map(|cell| self.stacked(cell.borders()));
            all.filter_map(|thing| self.cast::<Border>(thing))
                .filter(move |own| self.get(own.edge()) == side as i32)
        })
    }

    fn has_plain_wall(&self, from: Spot, side: Side, to: Option<Spot>) -> bool {
        let leaves =
            |to: Spot| to.grid != from.grid && self.grid_rect(from.grid).gap_to(self.rect(to).middle()) > 0.0;
        self.left_behind(from, to).any(|cell| self.get(cell.walls()) & side.bit() != 0)
            || self.get(from.grid.fence()) & side.bit() != 0 && to.is_none_or(leaves)
    }

    /// A door or an opening makes a gap in any wall that it shares a side with.
    pub fn way(&self, from: Spot, side: Side) -> Way {
        let (to, mut has_gap, mut wall, mut leads) = (self.beyond(from, side), false, None, None);
        for border in self.borders(from, side, to) {
            match self.cast::<Door>(border) {
                Some(door) if !self.get(door.open()) => return Way::Shut(door),
                Some(door) => {
                    has_gap = true;
                    leads = leads.or_else(|| self.whereabouts(**self.get(door.target())?));
                }
                None if self.is::<Opening>(border) => has_gap = true,
                None => wall = wall.or(Some(border)),
            }
        }
        let is_walled = |to: Spot| {
            wall.is_some()
                || self.has_plain_wall(from, side, Some(to))
                || self.has_plain_wall(to, side.opposite(), Some(from))
        };
        match (leads, to) {
            // Two doors on one side may name each other.
            (Some(far), _) if far != from && Some(far) != to => Way::Leads(far),
            (_, Some(to)) if has_gap || !is_walled(to) => Way::Open(to),
            _ => Way::Closed(wall),
        }
    }

    /// What keeps a thing out of a spot. With no thing, only the ground counts.
    pub fn obstacle(&self, spot: Spot, mover: Option<Thing>) -> Option<Obstacle> {
        let is_away = spot.cell.is_none() && self.is_packed(spot.grid);
        if is_away
            || self.get(spot.grid.solid())
            || self.enclosing(spot.cell).any(|cell| self.get(cell.solid()))
        {
            return Some(Obstacle::Ground);
        }
        let mover = mover?;
        let mut others =
            self.stacked(spot.cell?.top()).filter(|&other| other != mover && self.get(other.solid()));
        others.find(|&other| !(self.is::<Player>(other) && self.is::<Player>(mover))).map(Obstacle::Thing)
    }

    /// For looking through all that lies in a spot.
    pub fn pay_for_pile(&mut self, spot: Spot) -> Result<()> {
        let height = spot.cell.map_or(0, |cell| self.stacked(cell.top()).count());
        self.heap.pay(height)
    }

    /// Goes outward from a spot for so many steps, and stops at the first that is `wanted`, which is then last.
    /// Only a thing that moves goes through doors that lead elsewhere.
    pub fn search(
        &mut self,
        start: Spot,
        mover: Option<Thing>,
        [steps, spots]: [i32; 2],
        wanted: impl Fn(&Self, &Reached) -> bool,
    ) -> Result<(Vec<Reached>, bool)> {
        let mut reached = vec![Reached { spot: start, first: None, steps: 0, is_blocked: false }];
        let (mut seen, mut next) = (BTreeSet::from([start]), 0);
        if wanted(self, &reached[0]) {
            return Ok((reached, true));
        }
        while let Some(&from) = reached.get(next).filter(|from| from.steps < steps && (next as i32) < spots) {
            next += 1;
            self.heap.pay(200)?;
            for side in Side::ALL.into_iter().filter(|_| !from.is_blocked) {
                let spot = match self.way(from.spot, side) {
                    Way::Open(spot) => spot,
                    Way::Leads(spot) if mover.is_some() => spot,
                    _ => continue,
                };
                if seen.insert(spot) {
                    self.pay_for_pile(spot)?;
                    let is_blocked = self.obstacle(spot, mover).is_some();
                    let new =
                        Reached { spot, first: from.first.or(Some(side)), steps: from.steps + 1, is_blocked };
                    reached.push(new);
                    if wanted(self, &new) {
                        return Ok((reached, true));
                    }
                }
            }
        }
        Ok((reached, false))
    }

    /// The end of a shortest way from one spot to another.
    pub fn route(
        &mut self,
        from: Spot,
        to: Spot,
        mover: Option<Thing>,
        limits: [i32; 2],
    ) -> Result<Option<Reached>> {
        let (mut reached, is_found) = self.search(from, mover, limits, |_, reached| reached.spot == to)?;
        Ok(reached.pop().filter(|_| is_found))
    }

    pub fn set_wall(&mut self, spot: Spot, side: Side, stands: bool) -> Result<()> {
        let other = self.beyond(spot, side).and_then(|to| to.cell).filter(|_| !stands);
        let cell = self.cell(spot)?;
        self.set(cell.walls(), self.get(cell.walls()) & !side.bit() | if stands { side.bit() } else { 0 });
        if let Some(other) = other {
            self.set(other.walls(), self.get(other.walls()) & !side.opposite().bit());
        }
        Ok(())
    }
}

//! Putting things in cells and in each other, taking them out, copying them and finding them.

use clix_vm::{Fault, Result};

use super::{
    Border, Card, Cell, Field, Level, Missile, Npc, Obstacle, Player, Record, Side, Spot, Thing, World,
};
use crate::limits;

impl World<'_> {
    /// The things in a cell or a holder, from the top.
    #[inline]
    pub fn stacked(&self, top: Field<Option<Thing>>) -> impl Iterator<Item = Thing> {
        std::iter::successors(self.get(top), |thing| self.get(thing.below()))
    }

    /// The same, from the bottom.
    pub fn piled(&self, top: Field<Option<Thing>>) -> Vec<Thing> {
        let mut things = Vec::from_iter(self.stacked(top));
        things.reverse();
        things
    }

    /// A thing, what holds it, and so on.
    pub fn holders(&self, thing: Thing) -> impl Iterator<Item = Thing> {
        std::iter::successors(Some(thing), |thing| self.get(thing.holder()))
    }

    /// Where it is, or where what holds it is.
    pub fn whereabouts(&self, thing: Thing) -> Option<Spot> {
        let whole = self.holders(thing).last()?;
        match self.cast::<Missile>(whole) {
            Some(missile) => self.spot_under(self.get(missile.level())?, self.position(missile)),
            None => self.spot_of(self.get(whole.cell())?),
        }
    }

    pub fn name(&self, thing: Thing) -> String {
        match self.text(thing.name()) {
            _ if self.cast::<Card>(thing).is_some_and(|card| self.get(card.face_down())) => "card".to_owned(),
            "" => self.roster.types.class(self.heap.layout(thing.address())).name.to_lowercase(),
            name => name.chars().take(limits::NAME).collect(),
        }
    }

    /// Whether it has this name, or is of a class that has.
    pub fn answers_to(&self, thing: Thing, name: &str) -> bool {
        self.text(thing.name()) == name || self.roster.is_named(self.heap.layout(thing.address()), name)
    }

    /// The number by which players' screens know it, which it gets when it first comes into the world.
    pub fn identify(&mut self, thing: Thing) {
        if self.get(thing.id()) == 0 {
            let id = self.count(self.realm().serial(), 1);
            self.set(thing.id(), id);
        }
    }

    pub(super) fn stack_on(&mut self, top: Field<Option<Thing>>, thing: Thing) {
        self.identify(thing);
        self.set(thing.below(), self.get(top));
        self.set(top, Some(thing));
    }

    fn top_for(&self, thing: Thing, cell: Cell) -> Field<Option<Thing>> {
        if self.is::<Border>(thing) { cell.borders() } else { cell.top() }
    }

    /// Whether it is a level's background, which nothing moves.
    fn is_scenery(&self, thing: Thing) -> bool {
        self.get(thing.id()) < 0
    }

    /// Takes it from its cell, its holder or its level.
    pub fn lift(&mut self, thing: Thing) -> Result<()> {
        self.cast(thing).map_or(Ok(()), |missile| self.ground(missile))?;
        self.relocate(thing, None)?;
        self.unlink(thing)
    }

    fn unlink(&mut self, thing: Thing) -> Result<()> {
        let holder = self.get(thing.holder()).map(Thing::top);
        let Some(mut link) = holder.or(self.get(thing.cell()).map(|cell| self.top_for(thing, cell))) else {
            return Ok(());
        };
        while let Some(above) = self.get(link).filter(|&above| above != thing) {
            self.heap.pay(1)?;
            link = above.below();
        }
        self.set(link, self.get(thing.below()));
        self.set(thing.below(), None);
        self.set(thing.holder(), None);
        self.set(thing.cell(), None);
        Ok(())
    }

    /// Keeps the levels' lists of characters true of one that is about to move.
    fn relocate(&mut self, thing: Thing, to: Option<Level>) -> Result<()> {
        if let Some(player) =
            self.cast::<Player>(thing).filter(|_| !self.values(self.realm().hosts()).is_empty())
        {
            self.push(self.realm().travellers(), player)?;
        }
        let from = self.get(thing.cell()).and_then(|cell| self.level_of(self.spot_of(cell)?));
        for (level, change) in [(from, -1), (to, 1)].into_iter().filter(|_| from != to) {
            match (level, self.cast::<Npc>(thing)) {
                (Some(level), Some(npc)) if change > 0 => self.push(level.npcs(), npc)?,
                (Some(level), Some(npc)) => self.remove(level.npcs(), npc)?,
                (Some(level), None) if self.is::<Player>(thing) => drop(self.count(level.players(), change)),
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn check_movable(&self, thing: Thing) -> Result<()> {
        let problem = match self.cast::<Player>(thing) {
            _ if self.get(thing.destroyed()) => "has been destroyed",
            _ if self.is_scenery(thing) => "is scenery",
            Some(player) if !self.get(player.present()) => "is no player who is here",
            _ => return Ok(()),
        };
        Err(Fault::script(format!("`{}` {problem}, so it cannot be placed", self.name(thing))))
    }

    /// Puts it on top in a cell, whatever is in the way. In a split cell, that is the first part. A missile goes over its middle.
    pub fn place(&mut self, thing: Thing, spot: Spot) -> Result<()> {
        if let Some((missile, level)) = self.cast(thing).zip(self.level_of(spot)) {
            return self.launch(missile, level, self.rect(spot).middle());
        }
        self.check_movable(thing)?;
        let mut cell = self.cell(spot)?;
        match self.cast::<Border>(thing) {
            Some(border) => self.set(border.edge(), self.side_for(border, spot)? as i32),
            None if self.frame(Some(cell)).is_some() => cell = self.leaves(cell)[0],
            None => {}
        }
        self.relocate(thing, self.level_of(spot))?;
        self.unlink(thing)?;
        self.set(thing.cell(), Some(cell));
        self.stacked_card(thing).into_iter().for_each(|(card, stack)| self.receive(card, stack));
        self.stack_on(self.top_for(thing, cell), thing);
        Ok(())
    }

    /// The side that a border names. Without one, that which faces out of the grid, or else across a passage.
    fn side_for(&self, border: Border, spot: Spot) -> Result<Side> {
        let next = |side: Side| {
            let mut at = spot.at;
            at[side.axis()] += side.sign();
            self.spot(spot.grid, at)
        };
        let is_solid =
            |side| next(side).is_some_and(|next| self.obstacle(next, None) == Some(Obstacle::Ground));
        let across = if is_solid(Side::Up) && is_solid(Side::Down) { Side::Left } else { Side::Up };
        match self.text(border.side()) {
            "" => Ok(Side::ALL.into_iter().find(|&side| next(side).is_none()).unwrap_or(across)),
            name => Side::named(name).ok_or_else(|| {
                Fault::script("a border's `side` is \"top\", \"bottom\", \"left\" or \"right\"")
            }),
        }
    }

    /// Makes it the first of what another holds.
    pub fn hand(&mut self, thing: Thing, holder: Thing) -> Result<()> {
        self.check_movable(thing)?;
        let depth = self.holders(holder).take_while(|&above| above != thing).take(limits::DEPTH).count();
        self.heap.pay(depth)?;
        if depth < self.holders(holder).take(limits::DEPTH + 1).count() || self.is::<Player>(thing) {
            return Err(Fault::script(format!(
                "`{}` cannot be put in `{}`: nothing holds a player or itself, or lies more than {} deep",
                self.name(thing),
                self.name(holder),
                limits::DEPTH
            )));
        }
        self.lift(thing)?;
        self.set(thing.holder(), Some(holder));
        self.stack_on(holder.top(), thing);
        Ok(())
    }

    /// A thing that is nowhere, with the same fields and with copies of what this one holds.
    pub fn copy(&mut self, original: Thing) -> Result<Thing> {
        if self.is::<Player>(original) {
            return Err(Fault::script("a player cannot be copied"));
        }
        let whole = self.copy_alone(original)?;
        let mut pending = vec![(original, whole)];
        while let Some((original, holder)) = pending.pop() {
            for item in self.piled(original.top()) {
                let copy = self.copy_alone(item)?;
                self.set(copy.holder(), Some(holder));
                self.stack_on(holder.top(), copy);
                pending.push((item, copy));
            }
        }
        Ok(whole)
    }

    fn copy_alone(&mut self, original: Thing) -> Result<Thing> {
        let copy = Thing::of(self.heap.duplicate(&self.roster.types, original.address())?);
        [copy.holder(), copy.below(), copy.top()].into_iter().for_each(|link| self.set(link, None));
        self.set(copy.cell(), None);
        self.set(copy.id(), 0);
        self.cast::<Card>(copy).into_iter().for_each(|card| self.set(card.birth(), 0));
        if let Some(missile) = self.cast::<Missile>(copy) {
            self.set(missile.level(), None);
            self.set(missile.cargo(), None);
            [missile.flying(), missile.moving()].into_iter().for_each(|flag| self.set(flag, false));
        }
        self.set(copy.destroyed(), false);
        self.set(copy.original(), self.get(original.original()).or(Some(original)));
        Ok(copy)
    }

    /// All that is in a cell or a background, the missiles, what those hold, and last what the files put nowhere.
    pub fn everything(&mut self) -> Result<Vec<Thing>> {
        let (realm, mut all, mut work) = (self.realm(), Vec::new(), 0);
        for level in self.each(realm.levels()) {
            all.extend(self.stacked(level.scenery()));
            for grid in self.each(level.grids()) {
                let cells = self.cells_in(grid, self.grid_rect(grid));
                work += 20 + 8 * cells.len();
                let tops = cells.into_iter().flat_map(|cell| [cell.top(), cell.borders()]);
                all.extend(tops.flat_map(|top| self.piled(top)));
            }
        }
        all.extend(self.missiles().into_iter().map(|missile| *missile));
        let is_nowhere = |thing: &Thing| self.get(thing.id()) == 0 && !self.get(thing.destroyed());
        all.extend(self.each(realm.stock()).filter(is_nowhere));
        let mut next = 0;
        while let Some(holder) = all.get(next) {
            all.extend(self.stacked(holder.top()));
            next += 1;
        }
        self.heap.pay(work + all.len()).map(|()| all)
    }
}

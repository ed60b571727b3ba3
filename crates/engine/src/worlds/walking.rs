//! Things going from cell to cell: by steps, through doors, and by being dragged.

use clix_vm::Result;
use clix_world::live::{Border, Character, Obstacle, Side, Spot, Thing, Way};

use super::deeds::{Deed, Kind, Tried, refused, require};
use super::host::Stage;
use crate::limits;

/// The key of a drag that ends there.
pub(super) const BACKPACK: &str = "backpack";
const IN_THE_WAY: &str = "Something is in the way.";

impl Stage<'_, '_> {
    pub(super) fn step_deed(&self, thing: Thing, by: Option<Character>, side: Side) -> Deed {
        Deed { key: side.name().into(), ..Deed::new(Kind::Step, Some(thing), by.or(self.world.cast(thing))) }
    }

    /// Where it stands by itself, and is neither carried nor a border.
    pub(super) fn standing(&self, thing: Thing) -> Option<Spot> {
        self.world.spot_of(self.world.get(thing.cell()).filter(|_| !self.world.is::<Border>(thing))?)
    }

    /// Whether a step that way would come to another cell.
    pub(super) fn is_clear(&self, thing: Thing, from: Spot, side: Side) -> bool {
        matches!(self.world.way(from, side), Way::Open(to) | Way::Leads(to) if self.world.obstacle(to, Some(thing)).is_none())
    }

    /// Turns a character, and gives the move, the jump or the collision that its step comes to.
    pub(super) fn step(&mut self, deed: Deed) -> Tried<Deed> {
        let (Some(thing), Some(side)) = (deed.object, Side::named(&deed.key)) else {
            return refused(IN_THE_WAY);
        };
        let Some(from) = self.standing(thing) else { return refused("There is no ground to walk on.") };
        let walker = self.world.cast::<Character>(thing);
        if let Some(walker) = walker {
            let is_back = self.world.get(walker.heading()) == side.opposite() as i32
                && self.world.get(walker.has_walked());
            self.world.set(walker.inward(), is_back);
            self.world.set(walker.heading(), side as i32);
            self.world.set(walker.has_walked(), true);
        }
        let way = self.world.way(from, side);
        if let Way::Open(to) | Way::Leads(to) = way {
            self.world.pay_for_pile(to)?;
        }
        let (hit, spot) = match way {
            Way::Open(to) | Way::Leads(to) => match self.world.obstacle(to, Some(thing)) {
                None => {
                    let kind = if way == Way::Open(to) { Kind::Move } else { Kind::Jump };
                    return Ok(self.located_at(Deed { kind, from: from.cell, ..deed }, to)?);
                }
                Some(Obstacle::Thing(other)) => (Some(other), to),
                Some(Obstacle::Ground) => (None, to),
            },
            Way::Shut(door) => (Some(**door), from),
            Way::Closed(wall) => (wall.map(|wall| *wall), from),
        };
        require(walker.is_some(), || IN_THE_WAY.into())?;
        let mut normal = [0.0; 2];
        normal[side.axis()] = f64::from(-side.sign());
        let dest = hit.and_then(|hit| self.world.cast(hit));
        Ok(self.located_at(
            Deed { kind: Kind::Collision, object: hit, source: walker, dest, normal, ..deed },
            spot,
        )?)
    }

    /// After a move or a jump into another grid come an exit and an entry. After the last, the thing goes.
    pub(super) fn go_on(&mut self, deed: Deed) -> Tried<Option<Deed>> {
        let goal = if deed.kind == Kind::Exit { deed.goal } else { deed.cell };
        let (Some(thing), Some(to)) = (deed.object, goal.and_then(|goal| self.world.spot_of(goal))) else {
            return Ok(None);
        };
        // A handler may have put it somewhere else, or put something in its way.
        let Some(from) = self.standing(thing).filter(|from| from.cell == deed.from && *from != to) else {
            return Ok(None);
        };
        require(self.world.obstacle(to, Some(thing)).is_none(), || IN_THE_WAY.into())?;
        let next = |kind, cell| Deed { kind, cell, goal, ..deed.clone() };
        Ok(match deed.kind {
            Kind::Move | Kind::Jump if from.grid != to.grid => {
                Some(self.located(next(Kind::Exit, from.cell)))
            }
            Kind::Exit => Some(self.located(next(Kind::Enter, goal))),
            _ => self.arrive(thing, to).map(|()| None)?,
        })
    }

    fn arrive(&mut self, thing: Thing, to: Spot) -> Result<()> {
        let others = to.cell.map_or(Vec::new(), |cell| Vec::from_iter(self.world.stacked(cell.top())));
        self.world.place(thing, to)?;
        self.meet_missiles(thing)?;
        let Some(walker) = self.world.cast::<Character>(thing) else { return Ok(()) };
        others.into_iter().try_for_each(|other| {
            let deed = Deed {
                dest: self.world.cast(other),
                ..Deed::new(Kind::Collision, Some(other), Some(walker))
            };
            self.notify(&self.located(deed))
        })
    }

    /// Whether a player may move a thing from afar: it is in sight, and in a world they could walk to it.
    pub(super) fn may_move(&mut self, mover: Character, thing: Thing) -> Tried {
        let name = self.world.name(thing);
        require(self.is_loose(thing), || format!("You cannot move {name}."))?;
        let is_near = match self.world.whereabouts(thing) {
            _ if self.world.get(thing.holder()) == Some(*mover) => true,
            Some(spot) if self.standing(thing).is_some() => {
                self.can_get(mover, self.world.whereabouts(*mover), spot)?
            }
            _ => false,
        };
        require(is_near, || format!("You cannot reach {name}."))
    }

    fn can_get(&mut self, mover: Character, from: Option<Spot>, to: Spot) -> Result<bool> {
        if !self.sees(mover, to) || self.game.is_board() {
            return Ok(self.sees(mover, to));
        }
        let limits = [self.world.get(mover.sight()), limits::SEARCH];
        from.map_or(Ok(false), |from| Ok(self.world.route(from, to, None, limits)?.is_some()))
    }

    pub(super) fn check_drag(&mut self, deed: &Deed) -> Tried {
        let (Some(thing), Some(mover)) = (deed.object, deed.source) else { return Ok(()) };
        self.may_move(mover, thing)?;
        let goal = if deed.kind == Kind::Drop { deed.cell } else { deed.goal };
        let Some(to) = goal.and_then(|goal| self.world.spot_of(goal)) else { return Ok(()) };
        let is_open = self.can_get(mover, self.world.whereabouts(thing), to)?;
        require(is_open && self.world.obstacle(to, Some(thing)).is_none(), || IN_THE_WAY.into())
    }

    pub(super) fn after_drag(&self, deed: Deed) -> Deed {
        match deed.goal {
            Some(_) => self.located(Deed { kind: Kind::Drop, cell: deed.goal, ..deed }),
            None if deed.key == BACKPACK => Deed { key: String::new(), ..deed.then(Kind::Acquire) },
            None => deed.then(Kind::Give),
        }
    }

    pub(super) fn drop(&mut self, deed: &Deed) -> Result<()> {
        let card = deed.object.and_then(|object| self.world.stacked_card(object));
        if let Some(((card, from), to)) = card.zip(deed.cell.and_then(|cell| self.world.cast(cell))) {
            return self.drop_cards(deed, card, from, to);
        }
        let to = deed.cell.and_then(|cell| self.world.spot_of(cell));
        deed.object.zip(to).map_or(Ok(()), |(thing, to)| self.world.place(thing, to))
    }
}

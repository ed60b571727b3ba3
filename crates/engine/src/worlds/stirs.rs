//! What has changed since a world was last shown, read from the undo journal. It is no part of the world's state.

use std::collections::{BTreeMap, BTreeSet};

use clix_vm::{Layout, Ref};
use clix_world::live::{
    CardGrid, Cell, Frame, Grid, Level, Log, Missile, Multilevel, Player, Realm, Record, Thing, World,
};
use clix_world::shape::Point;

use super::shows::Cue;
use crate::limits;

/// With more cells than this, it is quicker to build every view again.
const MOST_CELLS: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Stirs {
    /// There has been an input.
    pub any: bool,
    /// Something has changed that has no one place.
    pub all: bool,
    /// A handler has changed something, on which anyone's verbs may hang.
    pub is_scripted: bool,
    pub notices: bool,
    /// Each as its grid's id, its row and its column.
    pub cells: BTreeSet<[i32; 3]>,
    /// By id, with where each is.
    pub missiles: BTreeMap<i32, Point>,
    /// The ids of the players who have changed themselves, or have been told something.
    pub players: BTreeSet<i32>,
    pub cues: Vec<Cue>,
}

impl Stirs {
    /// Before an input's changes are kept.
    pub fn note(&mut self, world: &World<'_>, layouts: &[Layout], cues: Vec<Cue>) {
        self.any = true;
        self.all |= self.cells.len() > MOST_CELLS;
        self.cues.extend(cues.into_iter().take(limits::EVENTS - self.cues.len()));
        let mut last = Ref::NULL;
        for (object, field) in world.heap.changes(layouts).take_while({
            let all = self.all;
            move |_| !all
        }) {
            let any = Thing::of(object);
            if let Some(thing) = world.cast::<Thing>(any) {
                if std::mem::replace(&mut last, object) != object {
                    self.note_thing(world, thing);
                }
            } else if let Some(cell) = world.cast::<Cell>(any) {
                self.note_cell(world, cell);
            } else if let Some(log) = world.cast::<Log>(any) {
                self.players.insert(world.get(log.reader()));
            } else if let Some(realm) = world.cast::<Realm>(any) {
                self.notices |= field == Some(realm.notices().index());
                self.all |= field.is_none_or(|field| {
                    [realm.over().index(), realm.root().index(), realm.scored().index()].contains(&field)
                });
            } else {
                self.all |= is_scenic(world, any, field);
            }
        }
    }

    fn note_cell(&mut self, world: &World<'_>, cell: Cell) {
        self.cells
            .extend(world.spot_of(cell).map(|spot| [world.get(spot.grid.id()), spot.at[1], spot.at[0]]));
    }

    fn note_thing(&mut self, world: &World<'_>, thing: Thing) {
        let id = world.get(thing.id());
        self.all |= id < 0;
        self.players.extend(world.cast::<Player>(thing).map(|_| id));
        self.missiles.extend(
            world.cast::<Missile>(thing).filter(|_| id > 0).map(|missile| (id, world.position(missile))),
        );
        let whole = world.holders(thing).last().unwrap_or(thing);
        self.players.extend(
            world.cast::<Player>(whole).filter(|_| whole != thing).map(|player| world.get(player.id())),
        );
        world.get(whole.cell()).into_iter().for_each(|cell| self.note_cell(world, cell));
    }
}

/// Whether it is a container, and this a change that shows.
fn is_scenic(world: &World<'_>, object: Thing, field: Option<usize>) -> bool {
    let shows = |fields: usize, unseen: &[usize]| {
        field.is_none_or(|field| field < fields && !unseen.contains(&field))
    };
    match (world.cast::<Level>(object), world.cast::<Grid>(object)) {
        (Some(level), _) => shows(Level::FIELDS, &[level.players().index(), level.asleep().index()]),
        (_, Some(grid)) => {
            let fields = if world.is::<CardGrid>(grid) { CardGrid::FIELDS } else { Grid::FIELDS };
            shows(fields, &[grid.cells().index(), grid.packed().index(), grid.models().index()])
        }
        _ => world.is::<Frame>(object) || world.is::<Multilevel>(object),
    }
}

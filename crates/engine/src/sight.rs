//! What a viewer can see of the boards. Views, marks and bots all go by this.

use clix_compiler::ir::Ty;
use clix_vm::{Heap, Ref};
use clix_world::{Cell, Grid, Ground, Object};

use crate::state::root;
use crate::{BoardGame, Position, SeatId, Viewers, limits, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seen {
    Not,
    FaceDown,
    FaceUp,
}

/// Leaves fog aside.
#[inline]
pub(crate) fn seen(heap: &Heap, piece: Object, viewer: Viewers) -> Seen {
    match [Object::HIDDEN, Object::UNKNOWN].map(|field| heap.get(piece.0, field) & viewer.0 != 0) {
        [true, _] => Seen::Not,
        [false, true] => Seen::FaceDown,
        [false, false] => Seen::FaceUp,
    }
}

#[inline]
pub(crate) fn is_fogged(heap: &Heap, tile: Cell, viewer: Viewers) -> bool {
    tile.ground(heap).is_some_and(|ground| heap.get(ground.0, Ground::HIDDEN) & viewer.0 != 0)
}

/// The pieces that a viewer is shown of a tile that is not under fog, from the top.
#[inline]
pub(crate) fn pieces(heap: &Heap, tile: Cell, viewer: Viewers) -> impl Iterator<Item = Object> {
    tile.objects(heap).filter(move |&piece| seen(heap, piece, viewer) != Seen::Not).take(limits::STACK)
}

/// A hash of the attributes that players are told.
#[inline]
fn attributes_fact(game: &BoardGame, heap: &Heap, record: Ref) -> u64 {
    let Some(class) = game.class_of(heap, record) else { return 0 };
    let shown = class.attributes.iter().filter(|attribute| words::is_shown(attribute));
    shown.fold(class.layout.0.into(), |fact, attribute| {
        let slot = heap.get(record, attribute.field);
        Heap::mix(fact, if attribute.ty == Ty::Text { text_fact(heap, Ref::of(slot)) } else { slot })
    })
}

#[inline]
fn text_fact(heap: &Heap, text: Ref) -> u64 {
    if heap.text_length(text) <= limits::CAPTION {
        return heap.text_hash(text);
    }
    words::caption(heap.text(text)).bytes().fold(0, |fact, byte| Heap::mix(fact, byte.into()))
}

#[inline]
pub(crate) fn piece_fact(game: &BoardGame, heap: &Heap, piece: Object, viewer: Viewers) -> u64 {
    match seen(heap, piece, viewer) {
        Seen::FaceUp => attributes_fact(game, heap, piece.0),
        Seen::FaceDown => text_fact(heap, piece.owner(heap)),
        Seen::Not => 1,
    }
}

/// What a viewer sees of one tile, in brief. Two of these are equal if the tiles look the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSight {
    /// A hash of the pieces; 0 for none.
    pub pieces: u64,
    /// A hash of its fill, text and attributes; 0 for none, and [`Self::FOG`] under fog.
    pub ground: u64,
    pub count: u32,
}

impl CellSight {
    pub const FOG: u64 = u64::MAX;
}

impl Position {
    /// Fills `cells` with what a seat, or a spectator, sees of each tile of each board, row by row.
    pub fn sight(&self, seat: Option<SeatId>, cells: &mut Vec<CellSight>) {
        let (game, heap, viewer) = (&*self.game, self.heap(), Viewers::of(seat));
        cells.clear();
        self.tiles().for_each(|tile| {
            let mut sight = CellSight::default();
            if let Some(Ground(ground)) = tile.ground(heap) {
                if heap.get(ground, Ground::HIDDEN) & viewer.0 != 0 {
                    return cells.push(CellSight { ground: CellSight::FOG, ..sight });
                }
                sight.ground = attributes_fact(game, heap, ground);
                for field in [Ground::COLOR, Ground::TEXT] {
                    if let Some(text) =
                        heap.get_ref(ground, field).some().filter(|&text| heap.text_length(text) > 0)
                    {
                        sight.ground = Heap::mix(sight.ground ^ field as u64, text_fact(heap, text));
                    }
                }
            }
            for piece in pieces(heap, tile, viewer) {
                sight.pieces = Heap::mix(sight.pieces, piece_fact(game, heap, piece, viewer));
                sight.count += 1;
            }
            cells.push(sight);
        });
    }

    /// In the order of [`Self::sight`].
    pub(crate) fn tiles(&self) -> impl Iterator<Item = Cell> {
        Grid::all(self.heap()).flat_map(|grid| grid.cells(self.heap()))
    }

    /// The viewers from whom a piece or a tile has ever been hidden.
    pub fn veiled(&self) -> Viewers {
        Viewers(self.heap().global(root::VEILED))
    }
}

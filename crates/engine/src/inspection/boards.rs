//! tiler's values, for a debugger.

use clix_compiler::ir::Ty;
use clix_compiler::tiler::unpack_coord;
use clix_vm::{Heap, Ref, Slot};
use clix_world::{Cell, Grid, Object};

use super::{Held, Parts, counted, nothing, parts, quoted};
use crate::state::{root, step};
use crate::{BoardGame, words};

pub(super) fn globals(heap: &Heap) -> Parts<'_> {
    let board = Grid::MAIN.exists(heap).then_some(("board", (Ty::Board, Grid::MAIN.0)));
    parts(
        [("me", (Ty::Text, heap.global(root::ME))), ("round", (Ty::Int, heap.global(root::ROUND)))]
            .into_iter()
            .chain(board),
    )
}

fn attributes<'a>(
    game: &'a BoardGame,
    heap: &'a Heap,
    object: Ref,
) -> impl Iterator<Item = (String, Held)> + 'a {
    let all = game.class_of(heap, object).into_iter().flat_map(|class| &class.attributes);
    all.map(move |own| (own.name.clone(), (own.ty.clone(), heap.get(object, own.field))))
}

pub(super) fn open<'a>(game: &'a BoardGame, heap: &'a Heap, ty: Ty, slot: Slot) -> (String, Parts<'a>) {
    let (object, cell) = (Ref::of(slot), Cell(slot));
    match ty {
        Ty::Coord => (format!("{:?}", unpack_coord(slot)), nothing()),
        _ if slot == 0 => ("null".into(), nothing()),
        Ty::Text => (quoted(heap.text(object)), nothing()),
        Ty::Tile if !cell.exists() => (format!("{}, off the board", words::cell(heap, cell)), nothing()),
        Ty::Tile => {
            let top = cell.top(heap).map_or("empty".to_owned(), |top| words::piece(game, heap, top));
            let pieces = cell.objects(heap).enumerate().map(|(depth, piece)| {
                (
                    if depth == 0 { "piece".to_owned() } else { format!("piece {}", depth + 1) },
                    (Ty::Piece, piece.0.slot()),
                )
            });
            let place =
                [("x", cell.x()), ("y", cell.y())].map(|(name, at)| (name.to_owned(), (Ty::Int, at as Slot)));
            let own = cell.ground(heap).into_iter().flat_map(move |ground| attributes(game, heap, ground.0));
            (
                format!("tile {}: {top}", words::cell(heap, cell)),
                parts(place.into_iter().chain(own).chain(pieces)),
            )
        }
        Ty::Board => {
            let (grid, is_used) = (Grid(slot), move |cell: &Cell| cell.top(heap).is_some());
            let tiles = grid
                .cells(heap)
                .filter(is_used)
                .map(move |cell| (words::cell(heap, cell), (Ty::Tile, cell.0)));
            (format!("board of {} × {}", grid.width(heap), grid.height(heap)), parts(tiles))
        }
        Ty::Move => {
            let fields = [
                ("piece", Ty::Piece, step::PIECE),
                ("from", Ty::Tile, step::FROM),
                ("to", Ty::Tile, step::TO),
            ];
            (
                words::movement(heap, object),
                parts(fields.map(|(name, ty, field)| (name, (ty, heap.get(object, field))))),
            )
        }
        Ty::Piece | Ty::Class(_) => {
            let tile = ("tile".to_owned(), (Ty::Tile, Object(object).cell(heap).0));
            (words::piece(game, heap, Object(object)), parts(attributes(game, heap, object).chain([tile])))
        }
        Ty::List(item) => {
            let items = heap.items(object).iter().map(move |&slot| ((*item).clone(), slot));
            (format!("array of {}", heap.length(object)), parts(items.enumerate()))
        }
        Ty::Map(key, value) => {
            let name = move |slot| match key.is_number() || *key == Ty::Bool {
                true => words::value(heap, &key, slot),
                false => open(game, heap, (*key).clone(), slot).0,
            };
            let entries =
                heap.map_entries(object).map(move |(own, slot)| (name(own), ((*value).clone(), slot)));
            (format!("map of {}", counted(heap.map_length(object), "key")), parts(entries))
        }
        _ => ("…".into(), nothing()),
    }
}

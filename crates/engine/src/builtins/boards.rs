//! Built-ins that make boards, look along them and move pieces on them.

use clix_compiler::ir::Ty;
use clix_vm::{Fault, Heap, Kind, Ref, Result, Slot};
use clix_world::{Cell, Grid, Object};

use super::secrets::move_piece;
use super::values::Coord;
use crate::BoardGame;
use crate::host::Host;
use crate::state::step;

/// Along a row, a column and the two diagonals.
const AXES: [Coord; 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

pub(super) fn create(heap: &mut Heap, width: i32, height: i32, name: Option<Ref>) -> Result<Grid> {
    let text = name.map_or("", |name| heap.text(name));
    let unfit = |char: char| ":>#,".contains(char) || char.is_control();
    if name.is_some() && (text.trim().is_empty() || text.len() > 100 || text.contains(unfit)) {
        let message = "a board's name is part of its moves, so it has 1 to 100 bytes, and none of `:`, `>`, `#` and `,`";
        return Err(Fault::script(message));
    }
    if Grid::all(heap).any(|grid| grid.name(heap) == text) {
        return Err(Fault::script(match text {
            "" => {
                "`board` has been made already: give another a name, as in `board(3, 3, 'hand')`".to_owned()
            }
            _ => format!("there is already a board called '{text}'"),
        }));
    }
    Grid::create(heap, width, height, name)
}

pub(super) fn name(heap: &Heap, board: Grid) -> String {
    match board {
        Grid(0) => "null",
        Grid::MAIN => "board",
        _ => board.name(heap),
    }
    .to_owned()
}

#[inline(always)]
pub(super) fn is_empty(heap: &Heap, tile: Cell) -> bool {
    tile.exists() && tile.top(heap).is_none()
}

/// Whether every tile is occupied, or every tile is not.
pub(super) fn all(heap: &mut Heap, board: Grid, occupied: bool) -> Result<bool> {
    Ok(board.cell(heap, 0, 0).seek(heap, !occupied)? == Cell::NULL)
}

fn list(heap: &mut Heap, tiles: impl Iterator<Item = Cell>, capacity: usize) -> Result<Ref> {
    let list = heap.new_list(Kind::Bits, capacity)?;
    for tile in tiles {
        heap.push(list, tile.0)?;
    }
    Ok(list)
}

pub(super) fn ray(heap: &mut Heap, tile: Cell, (dx, dy): Coord) -> Result<Ref> {
    list(heap, tile.ray(heap, dx, dy), 8)
}

/// A whole row or column.
pub(super) fn line(heap: &mut Heap, board: Grid, (x, y): Coord, (dx, dy): Coord) -> Result<Ref> {
    let first = board.cell(heap, x, y).on_grid(heap)?;
    list(heap, [first].into_iter().chain(first.ray(heap, dx, dy)), 8)
}

pub(super) fn beside(heap: &mut Heap, tile: Cell, offsets: &[Coord]) -> Result<Ref> {
    let list = heap.new_list(Kind::Bits, offsets.len())?;
    for &(dx, dy) in offsets {
        let other = tile.step(heap, dx, dy);
        if other.exists() {
            heap.push(list, other.0)?;
        }
    }
    Ok(list)
}

pub(super) fn lines(heap: &mut Heap, board: Grid, length: i32) -> Result<Ref> {
    if length < 1 {
        return Err(Fault::script(format!("a line cannot have {length} tiles")));
    }
    heap.pay(4 * board.area(heap))?;
    let lines = heap.new_list(Kind::Ref, 8)?;
    // A single tile lies along every axis, and is one line.
    for &(dx, dy) in &AXES[..if length == 1 { 1 } else { AXES.len() }] {
        for first in board.cells(heap) {
            if first.step(heap, dx * (length - 1), dy * (length - 1)).exists() {
                let tiles = [first].into_iter().chain(first.ray(heap, dx, dy)).take(length as usize);
                let line = list(heap, tiles, length as usize)?;
                heap.push(lines, line.slot())?;
            }
        }
    }
    Ok(lines)
}

pub(super) fn run(heap: &mut Heap, tile: Cell) -> Result<usize> {
    let Some(owner) = tile.top(heap).and_then(|piece| piece.owner(heap).some()) else { return Ok(0) };
    let mut longest = 0;
    for (dx, dy) in AXES {
        let mut length = 1;
        for sign in [1, -1] {
            for next in tile.ray(heap, sign * dx, sign * dy) {
                match next.top(heap) {
                    Some(piece) if piece.belongs_to(heap, owner)? => length += 1,
                    _ => break,
                }
            }
        }
        heap.pay(2 * length + 4)?;
        longest = longest.max(length);
    }
    Ok(longest)
}

pub(super) fn key(game: &BoardGame, heap: &mut Heap, board: Grid) -> Result<Slot> {
    let (mut key, mut work) = (0, board.area(heap));
    let mut tile = board.cell(heap, 0, 0);
    for index in 0..board.area(heap) as Slot {
        let mut add = |record: Ref| {
            let Some(class) = game.class_of(heap, record) else { return };
            key = Heap::mix(key, index << 16 | Slot::from(class.layout.0));
            for attribute in &class.attributes {
                key = Heap::mix(
                    key,
                    content(heap, &attribute.ty, heap.get(record, attribute.field), &mut work),
                );
            }
        };
        tile.objects(heap).for_each(|piece| add(piece.0));
        tile.ground(heap).into_iter().for_each(|ground| add(ground.0));
        heap.pay(std::mem::take(&mut work))?;
        tile = tile.next(heap);
    }
    Ok(key)
}

/// A hash of a value that does not depend on addresses. A piece counts by its tile.
#[inline(always)]
fn content(heap: &Heap, ty: &Ty, slot: Slot, work: &mut usize) -> Slot {
    *work += 2;
    match ty {
        _ if slot == 0 || *work as u64 > heap.fuel() => 0,
        Ty::Text => {
            *work += heap.block_length(Ref::of(slot));
            heap.text_hash(Ref::of(slot))
        }
        Ty::Float if f64::from_bits(slot).is_nan() => 1,
        Ty::Float => (f64::from_bits(slot) + 0.0).to_bits(),
        Ty::Piece | Ty::Class(_) => !Object(Ref::of(slot)).cell(heap).0,
        Ty::Move => Heap::mix(heap.get(Ref::of(slot), step::FROM), !heap.get(Ref::of(slot), step::TO)),
        Ty::List(item) => list_content(heap, item, Ref::of(slot), work),
        Ty::Map(key, value) => map_content(heap, [key, value], Ref::of(slot), work),
        _ => slot,
    }
}

#[inline(never)]
fn map_content(heap: &Heap, [keys, values]: [&Ty; 2], map: Ref, work: &mut usize) -> Slot {
    heap.map_entries(map).fold(1, |hash: Slot, (key, value)| {
        let key = Heap::mix(0, content(heap, keys, key, work));
        hash.wrapping_add(Heap::mix(key, content(heap, values, value, work)))
    })
}

#[inline(never)]
fn list_content(heap: &Heap, item: &Ty, list: Ref, work: &mut usize) -> Slot {
    heap.items(list).iter().fold(1, |hash, &slot| Heap::mix(hash, content(heap, item, slot, work)))
}

pub(super) fn stack(heap: &mut Heap, tile: Cell) -> Result<Ref> {
    let pieces: Vec<Slot> = tile.objects(heap).map(|piece| piece.0.slot()).collect();
    heap.list_of(Kind::Ref, pieces.into_iter().rev())
}

pub(super) fn ground_text(heap: &mut Heap, tile: Cell, field: usize) -> Result<Ref> {
    tile.ground(heap)
        .and_then(|ground| heap.get_ref(ground.0, field).some())
        .map_or_else(|| heap.new_text(""), Ok)
}

pub(super) fn set_ground_text(heap: &mut Heap, tile: Cell, field: usize, text: Slot) -> Result<()> {
    let ground = tile.own_ground(heap)?;
    heap.set(ground.0, field, text);
    Ok(())
}

pub(super) fn random_place(host: &mut Host<'_, '_>, heap: &mut Heap, board: Grid) -> Result<Coord> {
    board.cell(heap, 0, 0).on_grid(heap)?;
    let (index, width) = (host.draw(heap, board.area(heap) as u64, false)? as i32, board.width(heap));
    Ok((index % width, index / width))
}

#[inline]
pub(super) fn place_of(heap: &Heap, piece: Object) -> Coord {
    let tile = piece.cell(heap);
    if tile.exists() { (tile.x(), tile.y()) } else { (-1, -1) }
}

/// The tile at a place on the piece's board, or on the main one if it is on none.
#[inline]
pub(super) fn near(heap: &Heap, piece: Object, (x, y): Coord) -> Cell {
    let tile = piece.cell(heap);
    if tile.exists() { tile.grid() } else { Grid::MAIN }.cell(heap, x, y)
}

/// Puts a piece, or nothing, in place of all that a tile holds.
pub(super) fn put(host: &mut Host<'_, '_>, heap: &mut Heap, tile: Cell, piece: Option<Object>) -> Result<()> {
    tile.on_grid(heap)?.clear(heap)?;
    piece.map_or(Ok(()), |piece| move_piece(host, heap, piece, tile))
}

pub(super) fn move_near(host: &mut Host<'_, '_>, heap: &mut Heap, piece: Object, at: Coord) -> Result<()> {
    move_piece(host, heap, piece, near(heap, piece, at))
}

fn placed(heap: &Heap, piece: Object) -> Result<Cell> {
    let tile = Some(piece.cell(heap)).filter(|tile| tile.exists());
    tile.ok_or_else(|| Fault::script("this piece is on no board, so it has nowhere to move from"))
}

pub(super) fn move_by(
    host: &mut Host<'_, '_>,
    heap: &mut Heap,
    piece: Object,
    (dx, dy): Coord,
    steps: i32,
) -> Result<()> {
    let to = placed(heap, piece)?.step(heap, dx.saturating_mul(steps), dy.saturating_mul(steps));
    move_piece(host, heap, piece, to)
}

pub(super) fn move_along(
    host: &mut Host<'_, '_>,
    heap: &mut Heap,
    piece: Object,
    x: Option<i32>,
    y: Option<i32>,
) -> Result<()> {
    let from = placed(heap, piece)?;
    move_near(host, heap, piece, (x.unwrap_or(from.x()), y.unwrap_or(from.y())))
}

/// Makes a move, and gives the number of its rule if that has an effect to run.
#[inline]
pub(super) fn play(host: &mut Host<'_, '_>, heap: &mut Heap, made: Ref) -> Result<usize> {
    let (piece, to) = (Object(heap.get_ref(made, step::PIECE)), Cell(heap.get(made, step::TO)));
    if let Some(taken) = to.top(heap).filter(|&top| top != piece) {
        taken.remove(heap)?;
    }
    move_piece(host, heap, piece, to)?;
    let number = heap.get(made, step::RULE) as usize;
    Ok(if host.game.script.game.rules[number - 1].has_effect { number } else { 0 })
}

//! Built-ins that hide and reveal things, or leave them to chance unseen.

use clix_vm::{Fault, Heap, Ref, Result, Slot};
use clix_world::{Cell, Ground, Object};

use super::seats;
use crate::host::{Event, Host};
use crate::state::{global_ref, root, seat_count};
use crate::{BoardGame, Viewers};

/// The one array that stands for the spectators too. It is replaced if the script has changed it.
fn everyone(game: &BoardGame, heap: &mut Heap) -> Result<Ref> {
    let seats = game.seat_texts[..seat_count(heap)].iter().map(|seat| seat.slot());
    if !heap.items(global_ref(heap, root::EVERYONE)).iter().copied().eq(seats) {
        let fresh = seats::list(game, heap, Viewers::ALL)?;
        heap.set_global(root::EVERYONE, fresh.slot());
    }
    Ok(global_ref(heap, root::EVERYONE))
}

/// The seats that a record's field does not hide it from.
pub(super) fn viewers(game: &BoardGame, heap: &mut Heap, record: Option<Ref>, field: usize) -> Result<Ref> {
    match record.map_or(0, |record| heap.get(record, field)) {
        0 => everyone(game, heap),
        hidden => seats::list(game, heap, Viewers(!hidden)),
    }
}

pub(super) fn set_viewers(
    host: &mut Host<'_, '_>,
    heap: &mut Heap,
    record: Ref,
    field: usize,
    seats: Ref,
) -> Result<()> {
    let (mut hidden, was_everyone) = (Slot::MAX, seats == global_ref(heap, root::EVERYONE));
    heap.pay(4 * heap.length(seats))?;
    for &name in heap.items(seats) {
        // The game's own turns may hide things as `[me]` too, and then no seat sees them.
        let is_own_turn = || host.game.actors.iter().flatten().any(|actor| actor.name.slot() == name);
        match host.game.seat_named(heap, Ref::of(name)) {
            Ok(seat) => hidden &= !Viewers::of(Some(seat)).0,
            Err(_) if is_own_turn() => {}
            Err(fault) => return Err(fault),
        }
    }
    if was_everyone {
        everyone(host.game, heap)?;
        if hidden & Viewers::first_seats(seat_count(heap)).0 == 0 {
            hidden = 0;
        }
    }
    let revealed = heap.get(record, field) & !hidden;
    heap.set(record, field, hidden);
    heap.set_global(root::VEILED, heap.global(root::VEILED) | hidden);
    reveal(host, heap, revealed)
}

fn reveal(host: &mut Host<'_, '_>, heap: &mut Heap, viewers: Slot) -> Result<()> {
    if viewers == 0 { Ok(()) } else { host.emit(heap, |_| Event::Revealed(Viewers(viewers))) }
}

pub(super) fn set_fog(host: &mut Host<'_, '_>, heap: &mut Heap, tile: Cell, seats: Ref) -> Result<()> {
    let ground = tile.own_ground(heap)?;
    set_viewers(host, heap, ground.0, Ground::HIDDEN, seats)
}

/// Every move of a piece comes through here, since one that leaves the fog is revealed.
#[inline]
pub(super) fn move_piece(host: &mut Host<'_, '_>, heap: &mut Heap, piece: Object, to: Cell) -> Result<()> {
    if heap.global(root::VEILED) != 0 {
        let fog = |tile: Cell| tile.ground(heap).map_or(0, |ground| heap.get(ground.0, Ground::HIDDEN));
        let revealed = fog(piece.cell(heap)) & !fog(to);
        reveal(host, heap, revealed)?;
    }
    piece.place(heap, to)
}

pub(super) fn random_item(host: &mut Host<'_, '_>, heap: &mut Heap, list: Ref) -> Result<Slot> {
    match heap.length(list) {
        0 => Err(Fault::script("`random` has nothing to choose from, because the array is empty")),
        length => host.draw(heap, length as u64, false).map(|index| heap.item(list, index as usize)),
    }
}

/// Each draw settles one place, from the first on.
pub(super) fn shuffle(host: &mut Host<'_, '_>, heap: &mut Heap, list: Ref) -> Result<()> {
    host.forbid_supposing(heap, "use chance")?;
    let length = heap.length(list);
    for place in 0..length.saturating_sub(1) {
        let other = place + host.draw(heap, (length - place) as u64, false)? as usize;
        let (first, second) = (heap.item(list, place), heap.item(list, other));
        heap.set_item(list, place, second);
        heap.set_item(list, other, first);
    }
    Ok(())
}

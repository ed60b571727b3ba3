//! Built-ins about who is playing.

use clix_vm::{Heap, Kind, Ref, Result, Slot};

use crate::state::{global_ref, root, seat_count};
use crate::{BoardGame, SeatId, Viewers};

/// Makes a name `me`.
#[inline]
pub(crate) fn act_as(heap: &mut Heap, name: Ref, seat: Option<SeatId>) {
    heap.set_global(root::ME, name.slot());
    heap.set_global(root::MY_SEAT, seat.map_or(0, |seat| Slot::from(seat.0) + 1));
}

/// In the game's own turn, this is the first seat.
#[inline]
pub(super) fn opponent(game: &BoardGame, heap: &Heap) -> Ref {
    let after = heap.global(root::MY_SEAT) as usize;
    let next = game.seat_texts.get(if after < seat_count(heap) { after } else { 0 });
    next.copied().unwrap_or_else(|| global_ref(heap, root::ME))
}

pub(crate) fn list(game: &BoardGame, heap: &mut Heap, among: Viewers) -> Result<Ref> {
    let list = heap.new_list(Kind::Ref, seat_count(heap))?;
    for seat in Viewers(among.0 & Viewers::first_seats(seat_count(heap)).0).seats() {
        heap.push(list, game.seat_texts[seat.index()].slot())?;
    }
    Ok(list)
}

pub(super) fn eliminate(game: &BoardGame, heap: &mut Heap, name: Ref) -> Result<()> {
    let seat = game.seat_named(heap, name)?;
    heap.set_global(root::OUT, heap.global(root::OUT) | Viewers::of(Some(seat)).0);
    Ok(())
}

/// Begins an `as`, and gives the name to go back to.
pub(super) fn enter(game: &BoardGame, heap: &mut Heap, name: Ref) -> Result<Ref> {
    let (before, seat) = (global_ref(heap, root::ME), game.seat_named(heap, name)?);
    act_as(heap, game.seat_texts[seat.index()], Some(seat));
    Ok(before)
}

pub(super) fn leave(game: &BoardGame, heap: &mut Heap, name: Ref) {
    act_as(heap, name, game.find_seat(heap, name));
}

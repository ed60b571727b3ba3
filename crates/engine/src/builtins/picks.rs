//! The built-in behind every question to a player.

use clix_compiler::tiler::{Choice, unpack_coord};
use clix_vm::{Fault, Flow, Heap, Kind, Ref, Result, Slot};
use clix_world::{Cell, Grid};

use super::values::Coord;
use crate::host::{Host, Running, for_players};
use crate::limits;
use crate::state::{ask, root};

#[inline]
pub(super) fn ask(
    host: &mut Host<'_, '_>,
    heap: &mut Heap,
    prompt: Option<Ref>,
    options: Option<Ref>,
    choice: Choice,
    buttons: Option<Ref>,
) -> Result<Flow> {
    let options = match choice {
        Choice::Typed => Ref::NULL,
        _ => offered(heap, options.ok_or_else(Fault::null)?, choice)?,
    };
    let buttons = buttons.map_or(Ok(Ref::NULL), |buttons| offered(heap, buttons, Choice::Text))?;
    let count = |list: Ref| list.some().map_or(0, |list| heap.length(list));
    if choice != Choice::Typed && count(options) + count(buttons) == 0 {
        host.dead_end = host.running == Running::Turn && !host.is_supposing(heap);
        return Err(Fault::script(match host.is_supposing(heap) {
            true => "this pick inside a `suppose` has no options",
            false => "the first pick of a turn has no options: end the game in `end`, or test for this first",
        }));
    }
    heap.set_global(root::AGAIN, 0);
    let seat = heap.global(root::MY_SEAT).checked_sub(1);
    // Nobody is there to answer, in a `suppose` or for a seat that has resigned.
    if host.is_supposing(heap) || seat.is_some_and(|seat| heap.global(root::GONE) >> seat & 1 == 1) {
        return first_option(heap, options, buttons).map(Flow::Value);
    }
    let Some(seat) = seat.filter(|_| host.running != Running::Aside) else {
        return Err(Fault::script("no player can be asked here, since it is nobody's turn"));
    };
    if let Some(prompt) = prompt.filter(|&prompt| !heap.is_constant(prompt)) {
        for_players(heap, prompt)?;
    }
    let [picked, captured, line] =
        [root::PICKED, root::CAPTURED, root::LAST_LINE].map(|global| heap.global(global));
    let prompt = prompt.unwrap_or_default().slot();
    let fields = [0, seat, choice as Slot, options.slot(), buttons.slot(), prompt, picked, captured, line];
    let question = heap.record_of(ask::LAYOUT, fields)?;
    heap.set_global(root::NEW_ASK, question.slot());
    Ok(Flow::Suspend)
}

/// The options without those that nobody could click: null, and what is off the board.
#[inline]
fn offered(heap: &mut Heap, list: Ref, choice: Choice) -> Result<Ref> {
    let length = heap.length(list);
    if length > limits::OPTIONS {
        return Err(Fault::script(format!(
            "this pick has {length} options, and the limit is {}",
            limits::OPTIONS
        )));
    }
    heap.pay(length)?;
    let (kind, is_real): (Kind, fn(&Heap, Slot) -> bool) = match choice {
        Choice::Tile if heap.items(list).iter().all(|&tile| Cell(tile).exists()) => return Ok(list),
        Choice::Piece | Choice::Move if !heap.items(list).contains(&0) => return Ok(list),
        Choice::Tile => (Kind::Bits, |_, tile| Cell(tile).exists()),
        Choice::Coord => {
            (Kind::Bits, |heap, at| Grid::MAIN.cell(heap, unpack_coord(at).0, unpack_coord(at).1).exists())
        }
        Choice::Piece | Choice::Move | Choice::Text => (Kind::Ref, |_, object| object != 0),
        Choice::Integer | Choice::Float | Choice::Bool | Choice::Typed => return Ok(list),
    };
    let real = heap.new_list(kind, length)?;
    for index in 0..length {
        let option = heap.item(list, index);
        if choice == Choice::Text {
            for_players(heap, Ref::of(option))?;
        }
        if is_real(heap, option) {
            heap.push(real, option)?;
        }
    }
    Ok(real)
}

fn first_option(heap: &mut Heap, options: Ref, buttons: Ref) -> Result<Slot> {
    let empty = heap.new_text("")?.slot();
    let (value, picked) = match options.some().map(|options| heap.items(options).first()) {
        None => (empty, empty),
        Some(Some(&first)) => (first, empty),
        Some(None) => (0, heap.item(buttons, 0)),
    };
    heap.set_global(root::PICKED, picked);
    Ok(value)
}

pub(super) fn capture(heap: &mut Heap, tile: Cell) -> Coord {
    heap.set_global(root::CAPTURED, tile.0);
    (tile.x(), tile.y())
}

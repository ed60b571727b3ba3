//! Built-ins that show the players something.

use clix_vm::{Fault, Heap, Ref, Result};

use crate::host::{Event, Host, for_players};
use crate::state::{global_ref, root};
use crate::view::Die;
use crate::{limits, words};

pub(super) fn text(heap: &mut Heap, text: String) -> Result<Ref> {
    heap.pay(50)?;
    heap.new_text(&text)
}

pub(super) fn print(host: &mut Host<'_, '_>, heap: &mut Heap, line: Ref) -> Result<()> {
    if !host.is_speaking(heap) {
        return Ok(());
    }
    heap.set_global(root::LAST_LINE, line.slot());
    for_players(heap, line)?;
    if let Some(message) = host.case.as_mut().filter(|message| message.len() < limits::LINE) {
        message.extend([if message.is_empty() { "" } else { "\n" }, heap.text(line)]);
    }
    host.emit(heap, |heap| Event::Said(heap.text(line).to_owned()))
}

pub(super) fn tell(host: &mut Host<'_, '_>, heap: &mut Heap, seat: Ref, line: Ref) -> Result<()> {
    let seat = host.game.seat_named(heap, seat)?;
    for_players(heap, line)?;
    host.emit(heap, |heap| Event::Told(seat, heap.text(line).to_owned()))
}

pub(super) fn show(
    host: &mut Host<'_, '_>,
    heap: &mut Heap,
    seat: Ref,
    label: Ref,
    value: Ref,
) -> Result<()> {
    let seat = host.game.seat_named(heap, seat)?;
    let texts = [for_players(heap, label)?, for_players(heap, value)?];
    host.emit(heap, |heap| {
        let [label, value] = texts.map(|text| words::caption(heap.text(text)));
        Event::Shown { seat, label, value }
    })
}

pub(super) fn pause(host: &mut Host<'_, '_>, heap: &mut Heap, seconds: f64) -> Result<()> {
    if !(host.env.pauses && seconds > 0.0 && host.pauses < limits::PAUSES && host.is_speaking(heap)) {
        return Ok(());
    }
    host.pauses += 1;
    heap.pay(8 * heap.words().len())?;
    host.emit(heap, |heap| Event::Paused {
        seconds: seconds.min(limits::PAUSE),
        heap: Box::new(heap.with_words(heap.words().to_vec())),
    })
}

pub(super) fn roll(host: &mut Host<'_, '_>, heap: &mut Heap, sides: i32) -> Result<i32> {
    if sides < 1 {
        return Err(Fault::script(format!("a die cannot have {sides} sides")));
    }
    let value = host.draw(heap, sides as u64, true)? as u32 + 1;
    host.emit(heap, |heap| Event::Rolled {
        by: heap.text(global_ref(heap, root::ME)).to_owned(),
        die: Die { sides: sides as u32, value },
        turn: [root::ROUND, root::BLOCK, root::BEGUN].map(|global| heap.global(global)),
    })?;
    Ok(value as i32)
}

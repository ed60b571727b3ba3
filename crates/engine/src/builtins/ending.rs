//! Built-ins that end the game.

use clix_vm::{Flow, Heap, Ref, Result};

use crate::host::{Host, for_players};
use crate::state::{global_ref, root, seat_count};
use crate::{SeatId, Viewers};

/// Without a message, the result has one made from its winners.
pub(crate) fn finish(heap: &mut Heap, winners: Viewers, message: Option<Ref>) {
    heap.set_global(root::OVER, 1);
    heap.set_global(root::WINNERS, winners.0);
    heap.set_global(root::MESSAGE, message.unwrap_or_default().slot());
    heap.set_global(root::ASKING, 0);
    heap.set_global(root::ASKS, 0);
}

fn end(host: &Host<'_, '_>, heap: &mut Heap, winners: Viewers, message: Option<Ref>) -> Result<Flow> {
    host.forbid_supposing(heap, "end the game")?;
    let message = message.map(|message| for_players(heap, message)).transpose()?;
    finish(heap, winners, message);
    Ok(Flow::Halt)
}

pub(super) fn win(host: &Host<'_, '_>, heap: &mut Heap, seat: Ref, message: Option<Ref>) -> Result<Flow> {
    let seat = host.game.seat_named(heap, seat)?;
    end(host, heap, Viewers::of(Some(seat)), message)
}

pub(super) fn share(
    host: &Host<'_, '_>,
    heap: &mut Heap,
    seats: Option<Ref>,
    message: Option<Ref>,
) -> Result<Flow> {
    let mut winners = Viewers::default();
    for &name in seats.map_or(&[][..], |seats| heap.items(seats)) {
        winners.0 |= Viewers::of(Some(host.game.seat_named(heap, Ref::of(name))?)).0;
    }
    end(host, heap, winners, message)
}

/// Ends the game for a case that did not, by what it printed.
pub(super) fn end_case(host: &mut Host<'_, '_>, heap: &mut Heap) -> Result<Flow> {
    let message = host.case.take().unwrap_or_default();
    let me = host.game.find_seat(heap, global_ref(heap, root::ME));
    let winner = winner_in(&message, &host.game.seats[..seat_count(heap)]).and_then(|named| named.or(me));
    let text = if message.is_empty() { None } else { Some(heap.new_text(&message)?) };
    finish(heap, winner.map_or(Viewers::default(), |seat| Viewers::of(Some(seat))), text);
    Ok(Flow::Halt)
}

/// `None` unless the message has the word "wins". Then, the seat that it names: the nearest before
/// that word, or else the first after it.
fn winner_in(message: &str, seats: &[String]) -> Option<Option<SeatId>> {
    let words: Vec<&str> = message.split(|char: char| !char.is_alphanumeric() && char != '_').collect();
    let (before, after) = words.split_at(words.iter().position(|word| word.eq_ignore_ascii_case("wins"))?);
    let by_nearness = || before.iter().rev().chain(after);
    let exact = || by_nearness().find_map(|word| seats.iter().position(|seat| seat == word));
    let any_case = |word: &&str| seats.iter().position(|seat| seat.to_lowercase() == word.to_lowercase());
    let just_before = before.iter().rev().find(|word| !word.is_empty());
    let named = just_before.filter(|word| seats.iter().all(|seat| seat != *word)).and_then(any_case);
    Some(named.or_else(exact).or_else(|| by_nearness().find_map(any_case)).map(|seat| SeatId(seat as u16)))
}

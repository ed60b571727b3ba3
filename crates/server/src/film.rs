//! A finished match as a run of views, for watching it again.

use clix_engine::worlds::is_gesture;
use clix_engine::{Input, Match, SeatId};

use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::Film;

/// A match's inputs, with how many of them lead up to each view.
fn frames(played: &Match) -> (Vec<Input>, Vec<usize>) {
    let (has_turns, mut inputs, mut ends, mut ticks) = (played.game().has_turns(), Vec::new(), Vec::new(), 0);
    for input in played.inputs() {
        if !matches!(input, Input::Exhausted { start: true, .. }) && ends.is_empty() {
            ends.push(inputs.len());
        }
        match *input {
            Input::Tick { mut count } if !has_turns => {
                while count > 0 && ends.len() < limits::INPUTS {
                    let part = count.min(limits::FRAME_TICKS - ticks);
                    (count, ticks) = (count - part, (ticks + part) % limits::FRAME_TICKS);
                    inputs.push(Input::Tick { count: part });
                    ends.extend((ticks == 0).then_some(inputs.len()));
                }
            }
            _ => inputs.push(input.clone()),
        }
        if has_turns
            && matches!(input, Input::Move { text, .. } if played.board().is_some() || !is_gesture(text))
        {
            ends.push(inputs.len());
        }
    }
    ends.push(inputs.len());
    ends.dedup();
    (inputs, ends)
}

pub fn of(mut played: Match, seat: Option<SeatId>, from: usize) -> Result<Film> {
    played.result().ok_or_else(|| Failure::conflict("A match can be watched again once it is over."))?;
    let ((inputs, ends), game) = (frames(&played), played.game());
    let start = *ends
        .get(from)
        .ok_or_else(|| Failure::missing(format!("The match has only {} views.", ends.len())))?;
    let (setup, timed) = (played.setup().clone(), !game.has_turns());
    let saved = played.world().and_then(|world| world.saved());
    let mut again = Match::replay(game, setup, saved, &inputs[..start])
        .map_err(|refusal| Failure::internal(refusal.reason))?;
    let seat = seat.filter(|_| !timed);
    let first = again.view(seat);
    let mut shown = first.clone();
    let next = |pair: &[usize]| {
        inputs[pair[0]..pair[1]].iter().for_each(|input| _ = again.apply(input));
        let before = std::mem::replace(&mut shown, again.view(seat));
        before.delta_to(&shown)
    };
    Ok(Film {
        length: ends.len() as u32,
        timed,
        changes: ends[from..].windows(2).take(limits::FRAMES).map(next).collect(),
        first,
    })
}

//! The move list. Each turn is told from two views, so it says no more than the viewer saw.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{BoardView, PieceView, TileView, View, build};
use crate::{BoardMatch, Refusal, SeatId, limits, words};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Step {
    /// How many turns were finished with this one.
    pub turn: u32,
    pub seat: String,
    pub text: String,
}

/// How many changes a step names.
const PHRASES: usize = 3;

pub(crate) fn of(played: &BoardMatch, viewer: Option<SeatId>) -> Result<Vec<Step>, Refusal> {
    let (mut replayed, opening) =
        BoardMatch::open(played.game().clone(), played.setup().clone(), limits::REPLAY_FUEL)?;
    let mut steps = Vec::new();
    let mut add = |finished: Vec<SeatId>, mut text: String| {
        for seat in finished {
            let text = Some(std::mem::take(&mut text))
                .filter(|text| !text.is_empty())
                .unwrap_or_else(|| "…".to_owned());
            steps.push(Step {
                turn: steps.len() as u32 + 1,
                seat: played.seats()[seat.index()].clone(),
                text,
            });
        }
    };
    add(opening.finished, String::new());
    let mut before = build(&replayed.table, viewer);
    for input in played.inputs() {
        let finished = replayed.repeat(input)?.finished;
        if !finished.is_empty() {
            let after = build(&replayed.table, viewer);
            add(finished, describe(&before, &after));
            before = after;
        }
    }
    Ok(steps)
}

/// `e2`, where the board is narrow enough for letters.
fn square(board: &BoardView, tile: &TileView) -> String {
    let place = match char::from_u32(u32::from('a') + tile.x).filter(|_| board.width <= 26) {
        Some(file) => format!("{file}{}", board.height - tile.y),
        None => words::place("", tile.x, tile.y),
    };
    if board.name.is_empty() { place } else { format!("{} {place}", board.name) }
}

/// A piece that came to a tile or left it.
struct Change<'a> {
    name: &'a str,
    square: String,
    /// Another piece left or came in its place.
    swapped: bool,
}

/// The names that `from` has more of than `to`.
fn surplus<'a>(from: &'a [PieceView], to: &[PieceView]) -> Vec<&'a str> {
    let mut names: Vec<&str> = from.iter().map(|piece| piece.name.as_str()).collect();
    for piece in to {
        names.iter().position(|name| *name == piece.name).map(|index| names.remove(index));
    }
    names
}

fn describe(before: &View, after: &View) -> String {
    let (mut left, mut came) = (Vec::new(), Vec::new());
    for (old, new) in before.boards.iter().zip(after.boards.iter()) {
        for changed in old.changes_to(new) {
            let tiles = [old, new].map(|board| board.tile(changed.x, changed.y));
            let [was, is] = tiles.map(|tile| tile.map_or(&[][..], |tile| &tile.pieces));
            let (gone, arrived) = (surplus(was, is), surplus(is, was));
            let swapped = !gone.is_empty() && !arrived.is_empty();
            let change = |name| Change { name, square: square(new, &changed), swapped };
            if tiles.iter().flatten().all(|tile| !tile.fog) {
                left.extend(gone.into_iter().map(change));
                came.extend(arrived.into_iter().map(change));
            }
        }
    }
    let mut phrases = Vec::new();
    if after.dice.rolled != before.dice.rolled {
        phrases.push(format!(
            "rolled {}",
            words::listed(&after.dice.faces.iter().map(|die| die.value.to_string()).collect::<Vec<_>>())
        ));
    }
    let mut placed = Vec::new();
    for arrival in came.iter().take(1000) {
        match left.iter().position(|change| change.name == arrival.name && !change.swapped) {
            Some(index) => {
                let sign = if arrival.swapped { '×' } else { '→' };
                phrases.push(format!(
                    "{} {} {sign} {}",
                    arrival.name,
                    left.remove(index).square,
                    arrival.square
                ));
            }
            None => placed.push(arrival),
        }
    }
    // What a new piece turned over is left out.
    let any_new = placed.iter().any(|arrival| !arrival.swapped);
    let placed = placed.into_iter().filter(|arrival| !(arrival.swapped && any_new));
    phrases.extend(placed.map(|arrival| format!("{} {}", arrival.name, arrival.square)));
    phrases.extend(
        left.iter()
            .filter(|change| !change.swapped)
            .map(|change| format!("{} off {}", change.name, change.square)),
    );
    if phrases.is_empty() {
        let next = before.log.last().map_or(0, |line| line.number + 1);
        phrases
            .extend(after.log.iter().find(|line| line.number >= next).map(|line| words::caption(&line.text)));
    }
    if let Some(overflow) = phrases.get_mut(PHRASES) {
        "…".clone_into(overflow);
    }
    phrases.truncate(PHRASES + 1);
    phrases.join(", ")
}

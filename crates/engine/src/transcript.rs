//! What players are shown besides the boards: lines, figures, dice, and the marks of the last move.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::view::{Dice, Figure, Line};
use crate::{CellSight, Event, Position, SeatId, limits, words};

/// What one seat, or the spectators, have been shown. Nothing in it depends on what others were.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Audience {
    /// With whether each was told to this seat alone.
    lines: VecDeque<(String, bool)>,
    /// How many older lines have been dropped.
    forgotten: u32,
    pub marks: Vec<String>,
    /// The turn in which the marks were made.
    marked_in: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Transcript {
    /// The spectators, and then each seat.
    audiences: Vec<Audience>,
    /// By seat.
    pub figures: Vec<Vec<Figure>>,
    pub dice: Dice,
    rolled_in: [u64; 3],
}

impl Audience {
    fn add(&mut self, text: &str, private: bool) {
        if self.lines.len() == limits::LOG {
            self.lines.pop_front();
            self.forgotten += 1;
        }
        self.lines.push_back((text.to_owned(), private));
    }

    pub fn log(&self) -> Vec<Line> {
        let lines = (self.forgotten..).zip(&self.lines);
        lines
            .map(|(number, (text, private))| Line {
                number,
                text: text.clone(),
                private: *private,
                ..Line::default()
            })
            .collect()
    }
}

impl Transcript {
    pub fn new(seats: usize) -> Self {
        let audiences = vec![Audience::default(); 1 + seats];
        Self { audiences, figures: vec![Vec::new(); seats], dice: Dice::default(), rolled_in: [0; 3] }
    }

    pub fn audience(&self, seat: Option<SeatId>) -> &Audience {
        &self.audiences[seat.map_or(0, |seat| 1 + seat.index())]
    }

    pub fn note(&mut self, event: &Event) {
        match event {
            Event::Said(text) => self.audiences.iter_mut().for_each(|audience| audience.add(text, false)),
            Event::Told(seat, text) => self.audiences[1 + seat.index()].add(text, true),
            Event::Shown { seat, label, value } => {
                let figures = &mut self.figures[seat.index()];
                match figures.iter().position(|figure| figure.label == *label) {
                    Some(index) => figures[index].value.clone_from(value),
                    None => figures.push(Figure { label: label.clone(), value: value.clone() }),
                }
                figures.retain(|figure| !figure.value.is_empty());
                figures.drain(..figures.len().saturating_sub(limits::FIGURES));
            }
            Event::Rolled { by, die, turn } => {
                if std::mem::replace(&mut self.rolled_in, *turn) != *turn || self.dice.by != *by {
                    self.dice = Dice { by: by.clone(), faces: Vec::new(), ..self.dice };
                }
                self.dice.rolled += 1;
                self.dice.faces.push(*die);
                self.dice.faces.drain(..self.dice.faces.len().saturating_sub(limits::FIGURES));
            }
            Event::Drew | Event::Revealed(_) | Event::Paused { .. } | Event::Finished(_) => {}
        }
    }

    /// Marks what an input changed. It goes by what each viewer sees, so it betrays no pick.
    /// Says whether spectators have seen anything of this turn.
    pub fn mark(&mut self, before: &Position, after: &Position) -> bool {
        let (mut old, mut new, mut marks) = (Vec::new(), Vec::new(), Vec::new());
        let viewers = [None].into_iter().chain((0..).map(|seat| Some(SeatId(seat))));
        for (viewer, audience) in viewers.zip(&mut self.audiences) {
            if viewer.is_none() || !after.veiled().is_empty() {
                before.sight(viewer, &mut old);
                after.sight(viewer, &mut new);
                let changed = changed_tiles(&old, &new);
                let tiles =
                    after.tiles().enumerate().filter(|(index, _)| changed.binary_search(index).is_ok());
                marks = tiles.take(changed.len()).map(|(_, tile)| words::cell(after.heap(), tile)).collect();
            }
            if marks.is_empty() {
                continue;
            }
            if std::mem::replace(&mut audience.marked_in, before.turn()) != before.turn() {
                audience.marks.clear();
            }
            audience.marks.retain(|mark| !marks.contains(mark));
            audience.marks.extend(marks.iter().cloned());
            audience.marks.drain(..audience.marks.len().saturating_sub(MARKS));
        }
        let spectators = self.audience(None);
        spectators.marked_in == before.turn() && !spectators.marks.is_empty()
    }
}

/// More marks than this would point at nothing.
const MARKS: usize = 12;

/// The tiles to mark. A piece that was only put down is marked alone, and not all that it turned over.
fn changed_tiles(old: &[CellSight], new: &[CellSight]) -> Vec<usize> {
    let clear = |index: &usize| old[*index].ground != CellSight::FOG && new[*index].ground != CellSight::FOG;
    let visible = || (0..if old.len() == new.len() { new.len() } else { 0 }).filter(clear);
    let mut changed: Vec<usize> = visible().filter(|&index| old[index].pieces != new[index].pieces).collect();
    let gained = |index: &usize| new[*index].count > old[*index].count;
    if changed.iter().any(gained) && changed.iter().all(|&index| new[index].count >= old[index].count) {
        changed.retain(gained);
    } else if changed.is_empty() {
        changed.extend(visible().filter(|&index| old[index].ground != new[index].ground));
    }
    if changed.len() > MARKS { Vec::new() } else { changed }
}

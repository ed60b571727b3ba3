//! The difference between two views, which is what a connected client is sent.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Ask, BoardView, Dice, Line, Outcome, Scene, SceneDelta, SeatView, TileView, View};

/// Each field that is present replaces that of the view, except where it says otherwise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(optional_fields)]
pub struct ViewDelta {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<Vec<SeatView>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boards: Option<Vec<BoardView>>,
    /// Changes to single tiles, while the boards themselves stay as they were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<BoardDelta>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marks: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dice: Option<Dice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<Vec<Line>>,
    /// Lines to add to the log, after dropping `forget` lines from its start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<Vec<Line>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forget: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<Vec<String>>,
    /// Always replaces the view's: a delta without one means that the seat is asked nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ask: Option<Ask>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene: Option<Arc<Scene>>,
    /// Changes within the scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shift: Option<Box<SceneDelta>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct BoardDelta {
    /// An index in the view's boards.
    pub board: u32,
    /// Each replaces the tile at its place. One with only `x` and `y` has become plain and empty.
    pub tiles: Vec<TileView>,
}

impl ViewDelta {
    pub(crate) fn note_log(&mut self, old: &[Line], new: &[Line]) {
        let first = new.first().map_or(0, |line| line.number);
        let forget = old.iter().take_while(|line| line.number < first).count();
        match new.strip_prefix(&old[forget..]) {
            Some(lines) => {
                self.lines = non_empty(lines.to_vec());
                self.forget = (forget > 0).then_some(forget as u32);
            }
            None => self.log = Some(new.to_vec()),
        }
    }

    /// Its steps, if it has nothing else.
    pub fn only_steps(&self) -> Option<&[i32]> {
        let Self {
            turn: None,
            seats: None,
            boards: None,
            changes: None,
            marks: None,
            dice: None,
            log: None,
            lines: None,
            forget: None,
            waiting: None,
            ask: None,
            result: None,
            scene: None,
            shift: Some(shift),
        } = self
        else {
            return None;
        };
        let SceneDelta {
            steps,
            flights,
            sounds,
            cells,
            cells_gone,
            things,
            things_gone,
            tick: None,
            sight: None,
            panes: None,
            you: None,
            show: None,
        } = &**shift
        else {
            return None;
        };
        (flights.len() + sounds.len() + cells.len() + cells_gone.len() + things.len() + things_gone.len()
            == 0)
            .then_some(steps)
    }
}

impl View {
    /// Each change with the seconds for which it is held. A pause that shows nothing new has none.
    pub fn deltas_by_way_of(&self, stills: &[(View, f64)], last: &View) -> Vec<(Box<ViewDelta>, f64)> {
        let (mut changes, mut shown) = (Vec::new(), self);
        for (view, seconds) in stills.iter().map(|(view, seconds)| (view, *seconds)).chain([(last, 0.0)]) {
            changes.extend(shown.delta_to(view).map(|delta| (Box::new(delta), 0.0)));
            if let Some((_, hold)) = changes.last_mut() {
                *hold += seconds;
            }
            shown = view;
        }
        changes
    }

    /// What turns this view into `next`, or `None` if they are the same, when nothing should be sent.
    pub fn delta_to(&self, next: &View) -> Option<ViewDelta> {
        if self == next {
            return None;
        }
        let mut delta = ViewDelta {
            turn: changed(&self.turn, &next.turn),
            seats: changed(&self.seats, &next.seats),
            marks: changed(&self.marks, &next.marks),
            dice: changed(&self.dice, &next.dice),
            waiting: changed(&self.waiting, &next.waiting),
            ask: next.ask.clone(),
            result: changed(&self.result, &next.result).flatten(),
            ..ViewDelta::default()
        };
        if self.boards.iter().map(BoardView::frame).eq(next.boards.iter().map(BoardView::frame)) {
            let boards = (0..).zip(self.boards.iter().zip(next.boards.iter()));
            let changes = boards.map(|(board, (old, new))| BoardDelta { board, tiles: old.changes_to(new) });
            delta.changes = non_empty(changes.filter(|change| !change.tiles.is_empty()).collect());
        } else {
            delta.boards = Some(next.boards.to_vec());
        }
        if self.scene != next.scene {
            delta.shift = self
                .scene
                .as_ref()
                .zip(next.scene.as_ref())
                .and_then(|(old, new)| old.delta_to(new))
                .map(Box::new);
            delta.scene = next.scene.clone().filter(|_| delta.shift.is_none());
        }
        delta.note_log(&self.log, &next.log);
        Some(delta)
    }

    /// Does what a client does with a delta.
    pub fn update(&mut self, delta: ViewDelta) {
        replace(&mut self.turn, delta.turn);
        replace(&mut self.seats, delta.seats);
        replace(&mut self.boards, delta.boards.map(Arc::new));
        replace(&mut self.marks, delta.marks);
        replace(&mut self.dice, delta.dice);
        replace(&mut self.log, delta.log);
        replace(&mut self.waiting, delta.waiting);
        replace(&mut self.result, delta.result.map(Some));
        replace(&mut self.scene, delta.scene.map(Some));
        if let Some((scene, shift)) = self.scene.as_mut().zip(delta.shift) {
            Arc::make_mut(scene).update(*shift);
        }
        self.ask = delta.ask;
        self.log.drain(..self.log.len().min(delta.forget.unwrap_or(0) as usize));
        self.log.extend(delta.lines.into_iter().flatten());
        for change in delta.changes.into_iter().flatten() {
            if let Some(board) = Arc::make_mut(&mut self.boards).get_mut(change.board as usize) {
                let tiles = board.tiles.drain(..).chain(change.tiles);
                let by_place: BTreeMap<_, _> = tiles.map(|tile| (tile.place(), tile)).collect();
                board.tiles = by_place.into_values().filter(|tile| !tile.is_plain()).collect();
            }
        }
    }
}

impl BoardView {
    fn frame(&self) -> (&str, u32, u32, &[String], &Option<String>) {
        (&self.name, self.width, self.height, &self.colors, &self.background)
    }

    /// The tile at a place, unless it is plain and empty.
    pub fn tile(&self, x: u32, y: u32) -> Option<&TileView> {
        self.tiles.binary_search_by_key(&(y, x), TileView::place).ok().map(|index| &self.tiles[index])
    }

    pub(super) fn changes_to(&self, next: &BoardView) -> Vec<TileView> {
        let cleared = self.tiles.iter().filter(|tile| next.tile(tile.x, tile.y).is_none());
        let set = next.tiles.iter().filter(|tile| self.tile(tile.x, tile.y) != Some(tile));
        cleared.map(|tile| TileView::plain(tile.x, tile.y)).chain(set.cloned()).collect()
    }
}

impl TileView {
    pub fn plain(x: u32, y: u32) -> Self {
        Self { x, y, ..Self::default() }
    }

    pub fn is_plain(&self) -> bool {
        *self == Self::plain(self.x, self.y)
    }

    fn place(&self) -> (u32, u32) {
        (self.y, self.x)
    }
}

fn changed<T: PartialEq + Clone>(old: &T, new: &T) -> Option<T> {
    (old != new).then(|| new.clone())
}

fn non_empty<T>(items: Vec<T>) -> Option<Vec<T>> {
    (!items.is_empty()).then_some(items)
}

fn replace<T>(field: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *field = value;
    }
}

//! The difference between two scenes. What has only moved takes a few numbers.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::scene::sparse;
use super::{CellView, Pane, Scene, Show, Sight, Sound, ThingView, You, is_default};

const FACINGS: [&str; 5] = ["up", "down", "left", "right", "inward"];
/// Parts of a pixel, in a flight.
const FINE: f64 = 4.0;

sparse! {
    /// `steps` and `flights` come first. Then `sight`, `panes`, `you` and `show` replace the scene's.
    SceneDelta {
        ;
        /// Pairs: a thing's id, and `25 f + 5 (dy + 2) + dx + 2`. It has gone so many cells, and if it faces any way,
        /// that is now the `f`th of up, down, left, right and inward. The window goes along with the viewer's handle.
        steps: Vec<i32> as "Option<Vec<i32>>",
        /// Fives: a missile's id, its corner in quarters of a pixel, its `angle` and its `faded`.
        flights: Vec<i32> as "Option<Vec<i32>>",
        /// The world's time, where there are missiles.
        tick: Option<u32> as "Option<u32>",
        sounds: Vec<Sound> as "Option<Vec<Sound>>",
        sight: Option<Sight> as "Option<Sight>",
        panes: Option<Vec<Pane>> as "Option<Vec<Pane>>",
        you: Option<You> as "Option<You>",
        show: Option<Show> as "Option<Show>",
        /// New or changed.
        cells: Vec<CellView> as "Option<Vec<CellView>>",
        /// Each as its pane, row, column and part. They are plain now, or out of sight.
        cells_gone: Vec<[i32; 4]> as "Option<Vec<[i32; 4]>>",
        things: Vec<ThingView> as "Option<Vec<ThingView>>",
        things_gone: Vec<i32> as "Option<Vec<i32>>",
    }
}

/// Of two lists in the order of their keys: what is new or changed, and the keys that are gone.
fn differences<'a, T: PartialEq, K: Ord>(
    old: &[T],
    new: &'a [T],
    key: impl Fn(&T) -> K,
) -> (Vec<&'a T>, Vec<K>) {
    let (mut old, mut changed, mut gone) = (old.iter().peekable(), Vec::new(), Vec::new());
    for item in new {
        gone.extend(std::iter::from_fn(|| old.next_if(|old| key(old) < key(item))).map(&key));
        if old.next_if(|old| key(old) == key(item)) != Some(item) {
            changed.push(item);
        }
    }
    gone.extend(old.map(key));
    (changed, gone)
}

fn amend<T, K: Ord>(items: &mut Vec<T>, changed: Vec<T>, gone: &[K], key: impl Fn(&T) -> K) {
    if changed.len() + gone.len() > 0 {
        let mut by_key: BTreeMap<K, T> =
            items.drain(..).chain(changed).map(|item| (key(&item), item)).collect();
        gone.iter().for_each(|key| drop(by_key.remove(key)));
        items.extend(by_key.into_values());
    }
}

impl ThingView {
    /// Gives the pixels that it went.
    fn step(&mut self, code: i32, unit: f64) -> Option<[f64; 2]> {
        let ([x, y], [dx, dy]) = (self.place()?, [code % 5 - 2, code / 5 % 5 - 2]);
        self.tile.clear();
        _ = write!(self.tile, "{},{}", x + dx, y + dy);
        if let Some(facing) = &mut self.facing {
            FACINGS[code as usize / 25 % 5].clone_into(facing);
        }
        let by = [dx, dy].map(|cells| f64::from(cells) * unit);
        self.rect = self.rect.shifted(by);
        Some(by)
    }

    fn step_to(&self, next: &Self, unit: f64) -> Option<i32> {
        let [dx, dy] = [0, 1].map(|axis| ((next.rect.at[axis] - self.rect.at[axis]) / unit).round() as i32);
        let facing =
            FACINGS.iter().position(|&facing| Some(facing) == next.facing.as_deref()).unwrap_or(0) as i32;
        [dx, dy].iter().all(|by| (-2..=2).contains(by)).then(|| 25 * facing + 5 * (dy + 2) + dx + 2)
    }

    fn flight(&self) -> Option<[i32; 5]> {
        let ([x, y], missile) = (self.rect.at.map(|at| (at * FINE) as i32), self.missile.as_ref()?);
        Some([self.id, x, y, missile.angle, missile.faded])
    }

    fn fly(&mut self, [_, x, y, angle, faded]: [i32; 5]) {
        self.rect.at = [x, y].map(|at| f64::from(at) / FINE);
        self.missile.iter_mut().for_each(|missile| (missile.angle, missile.faded) = (angle, faded));
    }

    /// As a missile's corner is sent.
    pub(crate) fn rounded(at: f64) -> f64 {
        (at * FINE).round() / FINE
    }

    /// Becomes another, by the shortest note that will do. Gives the pixels of a step, if that was one.
    fn change(&mut self, next: &Self, panes: &[Pane], delta: &mut SceneDelta) -> Option<[f64; 2]> {
        let unit = panes.iter().find(|pane| pane.id == self.pane).and_then(Pane::unit);
        let step = unit
            .and_then(|unit| self.step_to(next, unit).and_then(|code| Some((code, self.step(code, unit)?))));
        let flight = next.flight().inspect(|&flight| self.fly(flight));
        if self != next {
            self.clone_from(next);
            delta.things.push(next.clone());
            return None;
        }
        delta.flights.extend(flight.into_iter().flatten());
        delta.steps.extend(step.into_iter().flat_map(|(code, _)| [self.id, code]));
        step.map(|(_, by)| by)
    }
}

impl Scene {
    fn is_handle(&self, id: i32) -> bool {
        self.you.as_ref().is_some_and(|you| you.id == id)
    }

    /// `None` if no delta can say it.
    pub(super) fn delta_to(&self, next: &Self) -> Option<SceneDelta> {
        let (cells, cells_gone) = differences(&self.cells, &next.cells, CellView::key);
        let (things, things_gone) = differences(&self.things, &next.things, |thing| thing.id);
        let mut delta = SceneDelta {
            cells: cells.into_iter().cloned().collect(),
            cells_gone,
            things_gone,
            ..SceneDelta::default()
        };
        let mut sight = self.sight.clone();
        for thing in things {
            match self.thing(thing.id).map(|old| old.clone().change(thing, &self.panes, &mut delta)) {
                Some(Some(by)) if self.is_handle(thing.id) => sight.window = sight.window.shifted(by),
                Some(_) => {}
                None => delta.things.push(thing.clone()),
            }
        }
        (next.you.is_some() || self.you.is_none()).then(|| SceneDelta {
            sight: (sight != next.sight).then(|| next.sight.clone()),
            panes: (self.panes != next.panes).then(|| next.panes.clone()),
            you: next.you.clone().filter(|_| self.you != next.you),
            show: (self.show != next.show).then(|| next.show.clone()),
            ..delta
        })
    }

    /// Drops the cells that are `stale` and not among the fresh, which are in order, and takes those in.
    pub(crate) fn take_cells(
        &mut self,
        fresh: &[&CellView],
        is_stale: impl Fn(&CellView) -> bool,
        delta: &mut SceneDelta,
    ) {
        let gone = self.cells.extract_if(.., |old| {
            is_stale(old) && fresh.binary_search_by_key(&old.key(), |cell| cell.key()).is_err()
        });
        delta.cells_gone.extend(gone.map(|old| old.key()));
        for &cell in fresh {
            match self.cells.binary_search_by_key(&cell.key(), CellView::key) {
                Ok(place) if self.cells[place] == *cell => continue,
                Ok(place) => self.cells[place] = cell.clone(),
                Err(place) => self.cells.insert(place, cell.clone()),
            }
            delta.cells.push(cell.clone());
        }
    }

    /// The same for things.
    pub(crate) fn take_things(
        &mut self,
        fresh: &[&ThingView],
        is_stale: impl Fn(&ThingView) -> bool,
        delta: &mut SceneDelta,
    ) {
        let gone = self.things.extract_if(.., |old| {
            fresh.binary_search_by_key(&old.id, |thing| thing.id).is_err() && is_stale(old)
        });
        delta.things_gone.extend(gone.map(|old| old.id));
        for &thing in fresh {
            match self.things.binary_search_by_key(&thing.id, |thing| thing.id) {
                Ok(place) if self.things[place] == *thing => {}
                Ok(place) => {
                    let step = self.things[place]
                        .change(thing, &self.panes, delta)
                        .filter(|_| self.is_handle(thing.id));
                    self.sight.window = self.sight.window.shifted(step.unwrap_or_default());
                }
                Err(place) => {
                    self.things.insert(place, thing.clone());
                    delta.things.push(thing.clone());
                }
            }
        }
    }

    pub(super) fn update(&mut self, delta: SceneDelta) {
        let place = |things: &[ThingView], id| things.binary_search_by_key(&id, |thing| thing.id).ok();
        for &[id, code] in delta.steps.as_chunks().0 {
            let unit = self.thing(id).and_then(|thing| self.pane(thing.pane)?.unit());
            let by = place(&self.things, id)
                .zip(unit)
                .and_then(|(place, unit)| self.things[place].step(code, unit));
            self.sight.window =
                self.sight.window.shifted(by.filter(|_| self.is_handle(id)).unwrap_or_default());
        }
        for &flight in delta.flights.as_chunks().0 {
            place(&self.things, flight[0]).into_iter().for_each(|place| self.things[place].fly(flight));
        }
        self.sight = delta.sight.unwrap_or(std::mem::take(&mut self.sight));
        self.panes = delta.panes.unwrap_or(std::mem::take(&mut self.panes));
        self.show = delta.show.unwrap_or(std::mem::take(&mut self.show));
        self.you = delta.you.or(self.you.take());
        amend(&mut self.cells, delta.cells, &delta.cells_gone, CellView::key);
        amend(&mut self.things, delta.things, &delta.things_gone, |thing| thing.id);
    }
}

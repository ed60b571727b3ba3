//! Keeps views up to date by painting again only the cells and the missiles that have changed, each once for all viewers.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use clix_world::live::{Grid, Missile, Player};
use clix_world::plan::Rect;

use super::WorldMatch;
use super::host::Stage;
use super::looks::Palette;
use super::reach::Viewpoint;
use super::runner::Runner;
use super::scenes::Painter;
use super::stirs::Stirs;
use crate::view::{CellView, Pane, Scene, SceneDelta, ThingKind, ThingView, View, ViewDelta};
use crate::{SeatId, limits};

/// A view that a client holds.
pub struct Watch<'v> {
    pub seat: Option<SeatId>,
    pub view: &'v mut Arc<View>,
    /// Whether to try the seat's verbs again, even if nothing near it has changed.
    pub is_thorough: bool,
}

/// A cell's grid, row and column.
type Place = [i32; 3];
type Painted = Rc<(Vec<CellView>, Vec<ThingView>)>;

struct Showing<'s, 'a> {
    stirs: &'s Stirs,
    palette: Option<Palette<'a>>,
    grids: BTreeMap<i32, Grid>,
    cells: BTreeMap<Place, Painted>,
    missiles: Option<Rc<[ThingView]>>,
}

impl WorldMatch {
    /// Brings views up to date, and gives `send` each one's delta. They must have been so at the last [`Self::shown`].
    /// Sounds are sent only `with_sounds`, so that a view may be refreshed twice.
    pub fn refresh<'v>(
        &mut self,
        watches: impl Iterator<Item = Watch<'v>>,
        with_sounds: bool,
        mut send: impl FnMut(Option<SeatId>, ViewDelta),
    ) {
        let (stirs, undoer) = (self.stirs.take(), self.undoer());
        let everything = Stirs { any: true, all: true, ..Stirs::default() };
        self.study(|runner| {
            let (grids, cells) = Default::default();
            let mut showing = Showing {
                stirs: stirs.as_deref().unwrap_or(&everything),
                palette: None,
                grids,
                cells,
                missiles: None,
            };
            for Watch { seat, view, is_thorough } in watches {
                let delta = showing.patch(runner, seat, view, is_thorough).unwrap_or_else(|| {
                    let next = Arc::new(runner.view(seat, seat.is_some() && seat == undoer));
                    std::mem::replace(view, next).delta_to(view)
                });
                showing
                    .with_time(&runner.stage(), view, delta, with_sounds)
                    .into_iter()
                    .for_each(|delta| send(seat, delta));
            }
        });
        self.stirs = stirs;
    }

    /// Whether a handler has changed anything since it was shown, so that any seat's verbs may have.
    pub fn is_in_doubt(&self) -> bool {
        self.stirs.as_ref().is_some_and(|stirs| stirs.is_scripted)
    }

    /// Begins to note changes afresh.
    pub fn shown(&mut self) {
        **self.stirs.get_or_insert_default() = Stirs::default();
    }
}

/// Such things look different to each viewer.
fn is_personal(cells: &[CellView], things: &[ThingView]) -> bool {
    things.iter().any(|thing| thing.widget.is_some() || thing.card.is_some())
        || cells.iter().any(|cell| cell.stack.is_some())
}

/// The columns and the rows of a grid that a window has. Of a table, that is all.
fn span(pane: &Pane, window: Rect) -> [Range<i32>; 2] {
    let Some(unit) = pane.unit() else { return [0..i32::MAX, 0..i32::MAX] };
    let (inner, track) =
        (window.grown(-Rect::HAIR), |axis: usize, at: f64| ((at - pane.rect.at[axis]) / unit).floor() as i32);
    [0, 1].map(|axis| {
        track(axis, inner.at[axis]).max(0)
            ..track(axis, inner.end()[axis]).min(track(axis, pane.rect.end()[axis] - Rect::HAIR)) + 1
    })
}

impl<'a> Showing<'_, 'a> {
    fn paint<T>(
        &mut self,
        stage: &Stage<'_, 'a>,
        work: impl FnOnce(&mut Painter<'_, '_, 'a>) -> T,
    ) -> (T, Scene) {
        let mut painter = Painter::new(stage, None);
        painter.palette = self.palette.take().unwrap_or(painter.palette);
        let made = work(&mut painter);
        self.palette = Some(painter.palette);
        (made, painter.scene)
    }

    /// The cells in a window that have changed, in order.
    fn stirred(&self, panes: &[Pane], window: Rect) -> Vec<Place> {
        let mut places = Vec::new();
        for pane in panes.iter().filter(|pane| pane.grid.is_some() && !self.stirs.cells.is_empty()) {
            let [columns, rows] = span(pane, window);
            let within =
                self.stirs.cells.range([pane.id, rows.start, 0]..[pane.id, rows.end.max(rows.start), 0]);
            places.extend(within.filter(|[.., x]| columns.contains(x)));
        }
        places
    }

    /// `None` for a plain and empty cell.
    fn cell(&mut self, stage: &Stage<'_, 'a>, place @ [pane, y, x]: Place) -> Option<Painted> {
        let world = &stage.world;
        if self.grids.is_empty() {
            let grids = world.each(world.realm().levels()).flat_map(|level| world.each(level.grids()));
            self.grids = grids.map(|grid| (world.get(grid.id()), grid)).collect();
        }
        let cell = world.spot(*self.grids.get(&pane)?, [x, y])?.cell.filter(|&cell| !world.is_blank(cell))?;
        if let Some(known) = self.cells.get(&place) {
            return Some(known.clone());
        }
        let mut parts = Vec::new();
        world.with_parts(cell, &mut parts);
        let ((), Scene { cells, things, .. }) = self.paint(stage, |painter| painter.add_cells(parts));
        Some(self.cells.entry(place).or_insert(Rc::new((cells, things))).clone())
    }

    /// Those that have changed, and that are drawn.
    fn missiles(&mut self, stage: &Stage<'_, 'a>) -> Rc<[ThingView]> {
        if let Some(known) = &self.missiles {
            return known.clone();
        }
        let (world, stirred) = (&stage.world, &self.stirs.missiles);
        let by_id = |missile: Missile| (world.get(missile.id()), missile);
        let mut found = BTreeMap::from_iter(
            world.each(world.realm().flying()).map(by_id).filter(|(id, _)| stirred.contains_key(id)),
        );
        for (id, &at) in stirred {
            if !found.contains_key(id) {
                world.lying_near(Rect::around(at), |missile| {
                    found.extend(Some(by_id(missile)).filter(|(own, _)| own == id))
                });
            }
        }
        let (all, _) = self.paint(stage, |painter| {
            found.into_values().filter_map(|missile| painter.missile(missile)).collect()
        });
        Rc::clone(self.missiles.insert(all))
    }

    /// `None` if the view must be built again, and otherwise its delta, if it has changed.
    fn patch(
        &mut self,
        runner: &mut Runner<'a>,
        seat: Option<SeatId>,
        view: &mut Arc<View>,
        is_thorough: bool,
    ) -> Option<Option<ViewDelta>> {
        let (stirs, game, old) = (self.stirs, runner.host.game, view.scene.as_ref()?);
        if !stirs.any && !is_thorough {
            return Some(None);
        }
        let is_plain = !stirs.all && !game.has_turns() && (!game.is_board() || game.has_stick());
        let is_own = stirs.players.contains(&old.you.as_ref().filter(|_| is_plain)?.id);
        let stirred = self.stirred(&old.panes, old.sight.window);
        if !is_own && stirred.is_empty() && stirs.missiles.is_empty() && !stirs.notices && !is_thorough {
            return Some(None);
        }
        let stage = runner.stage();
        let player = stage.present_at(seat?).ok().filter(|player| stage.is_shown(***player))?;
        let from = stage.viewpoint(Some(*player)).filter(|_| !is_personal(&old.cells, &old.things))?;
        let mut shift = SceneDelta::default();
        let (is_close, is_alone) = self.repaint(&stage, player, from, stirred, view, &mut shift)?;
        let (view, mut delta) = (Arc::make_mut(view), ViewDelta::default());
        let scene = Arc::make_mut(view.scene.as_mut()?);
        if stirs.notices || is_own && stage.has_news(player, &scene.show) {
            let (show, _) = self.paint(&stage, |painter| painter.show(Some(player)));
            shift.show = (scene.show != show).then(|| show.clone());
            scene.show = show;
        }
        if is_own && stage.next_line(player) != view.log.last().map_or(0, |line| line.number + 1) {
            let lines = stage.lines(Some(player));
            delta.note_log(&view.log, &lines);
            view.log = lines;
        }
        let (held, mut is_asked_anew) = (scene.you.as_mut()?, false);
        let is_idle = is_alone && view.ask.is_none() && stage.is_idle(player, held);
        if !is_idle && (is_own || is_close || is_thorough) {
            let (you, ask) = runner.own_part(player, false);
            shift.you = (*held != you).then(|| you.clone());
            is_asked_anew = view.ask != ask;
            (*held, view.ask) = (you, ask);
        }
        delta.shift = (shift != SceneDelta::default()).then(|| Box::new(shift));
        let has_changed =
            is_asked_anew || delta.shift.is_some() || delta.lines.is_some() || delta.log.is_some();
        Some(has_changed.then(|| ViewDelta { ask: view.ask.clone(), ..delta }))
    }

    /// The cells, the things and the window. Gives whether anything has changed near the player, and whether nothing is there.
    fn repaint(
        &mut self,
        stage: &Stage<'_, 'a>,
        player: Player,
        from: Viewpoint,
        mut places: Vec<Place>,
        view: &mut Arc<View>,
        shift: &mut SceneDelta,
    ) -> Option<(bool, bool)> {
        let (stirs, old, window) = (self.stirs, view.scene.as_ref()?, from.window);
        (old.sight.level == stage.pane_of(from.level) && old.sight.unit == stage.unit_from(from))
            .then_some(())?;
        let (has_slid, mut free) = (window != old.sight.window, Vec::new());
        if has_slid {
            let levels = stage.world.shown(from.level, window);
            stage.pane_ids(&levels, window).eq(old.panes.iter().map(|pane| pane.id)).then_some(())?;
            places = self.stirred(&old.panes, window);
            for pane in old.panes.iter().filter(|pane| pane.grid.is_some()) {
                let ([columns, rows], [had_columns, had_rows]) =
                    pane.unit().map(|_| (span(pane, window), span(pane, old.sight.window)))?;
                for y in rows {
                    let had =
                        if had_rows.contains(&y) { had_columns.clone() } else { columns.end..columns.end };
                    let new = (columns.start..had.start.min(columns.end))
                        .chain(had.end.max(columns.start)..columns.end);
                    places.extend(new.map(|x| [pane.id, y, x]));
                }
            }
            free = self.paint(stage, |painter| painter.add_free(from, &levels)).1.things;
        }
        places.sort_unstable();
        places.dedup();
        places
            .iter()
            .all(|[pane, ..]| old.pane(*pane).is_some_and(|pane| pane.unit().is_some()))
            .then_some(())?;
        let painted = Vec::from_iter(places.iter().filter_map(|&place| self.cell(stage, place)));
        painted.iter().all(|own| !is_personal(&own.0, &own.1)).then_some(())?;
        let missiles = (!has_slid && !stirs.missiles.is_empty()).then(|| self.missiles(stage));
        let flown = missiles
            .iter()
            .flat_map(|all| all.iter())
            .filter(|own| own.rect.meets(window) && old.pane(own.pane).is_some());
        let mut things = Vec::from_iter(painted.iter().flat_map(|own| &own.1).chain(&free).chain(flown));
        things.sort_unstable_by_key(|thing| thing.id);
        (things.len() + old.things.len() < limits::MISSILES).then_some(())?;

        let spans =
            Vec::from_iter(old.panes.iter().filter(|_| has_slid).map(|pane| (pane.id, span(pane, window))));
        let is_stale = |pane: i32, [x, y]: [i32; 2]| {
            places.binary_search(&[pane, y, x]).is_ok()
                || spans
                    .iter()
                    .any(|(id, [columns, rows])| *id == pane && !(columns.contains(&x) && rows.contains(&y)))
        };
        let scene = Arc::make_mut(Arc::make_mut(view).scene.as_mut()?);
        scene.take_cells(
            &Vec::from_iter(painted.iter().flat_map(|own| &own.0)),
            |cell| is_stale(cell.pane, [cell.x, cell.y]),
            shift,
        );
        let is_gone = |thing: &ThingView| match thing.kind {
            ThingKind::Missile | ThingKind::Scenery => has_slid || stirs.missiles.contains_key(&thing.id),
            _ => thing.place().is_some_and(|place| is_stale(thing.pane, place)),
        };
        scene.take_things(&things, is_gone, shift);
        if std::mem::replace(&mut scene.sight.window, window) != window {
            shift.sight = Some(scene.sight.clone());
        }

        let (id, reach) =
            (stage.world.get(player.id()), stage.world.get(player.reach()).clamp(0, limits::world::RANGE));
        let near = Rect::around(window.middle()).grown((f64::from(reach) + 1.0) * scene.sight.unit);
        let is_near = |thing: &ThingView| {
            thing.id != id && (stage.game.is_board() || thing.rect.grown(1.0).meets(near))
        };
        let is_beside = |&[pane, y, x]: &Place| {
            scene
                .pane(pane)
                .map(|pane| span(pane, near))
                .is_some_and(|[columns, rows]| columns.contains(&x) && rows.contains(&y))
        };
        let is_close = places.iter().any(is_beside) || !stage.game.has_stick() && !stirs.missiles.is_empty();
        Some((is_close, !scene.things.iter().any(is_near)))
    }

    /// Adds the sounds that the viewer hears, and the tick.
    fn with_time(
        &self,
        stage: &Stage<'_, 'a>,
        view: &View,
        mut delta: Option<ViewDelta>,
        with_sounds: bool,
    ) -> Option<ViewDelta> {
        let scene = view.scene.as_ref()?;
        let is_heard = |(level, at): (i32, [f64; 2])| {
            scene.pane(-1 - level).is_some() && scene.sight.window.gap_to(at) == 0.0
        };
        for (sound, _) in self
            .stirs
            .cues
            .iter()
            .filter(|(_, place)| with_sounds && place.is_none_or(is_heard))
            .take(limits::SOUNDS)
        {
            let delta =
                delta.get_or_insert_with(|| ViewDelta { ask: view.ask.clone(), ..ViewDelta::default() });
            delta.shift.get_or_insert_default().sounds.push(sound.clone());
        }
        if let Some(shift) = delta.as_mut().and_then(|delta| delta.shift.as_mut()) {
            shift.tick = (!shift.flights.is_empty()
                || shift.things.iter().any(|thing| thing.missile.is_some()))
            .then(|| stage.now() as u32);
        }
        delta
    }
}

//! Builds a scene by adding what lies within a window.

use std::sync::Arc;

use clix_world::files::WIDGETS;
use clix_world::limits::{CELL, EXTENT};
use clix_world::live::{
    Border, Card, CardStack, Cell, Character, Door, Field, Grid, Level, Npc, Opening, Player, Side, Spot,
    Text, Thing, Widget,
};
use clix_world::plan::Rect;

use super::host::Stage;
use super::looks::Palette;
use super::reach::Viewpoint;
use crate::view::{
    BorderView, CellView, GridView, Look, Pane, Scene, Sight, Stroke, ThingKind, ThingView, WidgetView,
};
use crate::{limits, words};

// The colours of what has none.
const ITEM: &str = "#e0b341";
const NPC: &str = "#d9573f";
const HANDLE: &str = "#3f7fd9";
const GROUND: &str = "#8d94a3";
/// A client draws this one so that it stands out from the ground.
const BORDER: &str = "";

/// A script's length, as one that can be drawn.
pub(super) fn sane(pixels: f64) -> f64 {
    if pixels.is_nan() { 0.0 } else { pixels.clamp(-EXTENT, EXTENT) }
}

impl Stage<'_, '_> {
    pub(super) fn pane_of(&self, level: Level) -> i32 {
        -1 - self.world.get(level.number())
    }

    /// Of some levels and their grids, as a scene has them.
    pub(super) fn pane_ids(&self, levels: &[(Level, Rect)], window: Rect) -> impl Iterator<Item = i32> {
        levels.iter().flat_map(move |&(level, _)| {
            let grids =
                self.world.each(level.grids()).filter(move |&grid| self.world.grid_rect(grid).meets(window));
            [self.pane_of(level)].into_iter().chain(grids.map(|grid| self.world.get(grid.id())))
        })
    }

    pub(super) fn unit_from(&self, from: Viewpoint) -> f64 {
        from.spot.or_else(|| self.start_of(0)).map_or(CELL, |spot| self.world.unit(spot))
    }
}

pub(super) struct Painter<'p, 's, 'a> {
    pub stage: &'p Stage<'s, 'a>,
    pub palette: Palette<'a>,
    pub viewer: Option<Character>,
    pub scene: Scene,
}

impl<'p, 's, 'a> Painter<'p, 's, 'a> {
    pub fn new(stage: &'p Stage<'s, 'a>, viewer: Option<Character>) -> Self {
        Self { stage, palette: Palette::new(stage.game), viewer, scene: Scene::default() }
    }

    /// `levels` are those that show, each with what shows of it.
    pub fn paint(&mut self, from @ Viewpoint { level, window, .. }: Viewpoint, levels: Vec<(Level, Rect)>) {
        let (world, game, settings) = (&self.stage.world, self.stage.game, &self.stage.game.settings);
        self.scene.sight = Sight {
            level: self.stage.pane_of(level),
            window,
            unit: self.stage.unit_from(from),
            centred: settings.centred,
            table: self.stage.is_table(),
            turns: settings.turns,
            clicking: settings.dragging == Some(false),
            buttons: game.has_stick().then(|| settings.buttons.0.clone()),
            whole: game.has_stick() && game.is_board(),
            bots: settings.bots,
            open: self.stage.game.is_open(),
        };
        self.add_free(from, &levels);
        for (level, clip) in levels {
            let (id, rect, group) =
                (self.stage.pane_of(level), world.level_rect(level), world.get(level.group()));
            let lines = group.and_then(|group| self.stroke(group.line_color(), group.line_width()));
            let (name, color) =
                (words::caption(world.text(level.name())), self.palette.color(world, level.color()));
            self.scene.panes.push(Pane { id, rect, clip, name, color, lines, grid: None });
            for grid in world.each(level.grids()).filter(|&grid| world.grid_rect(grid).meets(window)) {
                self.add_grid(grid, clip, window);
            }
        }
    }

    pub fn length(&self, field: Field<f64>) -> Option<f64> {
        Some(sane(self.stage.world.get(field))).filter(|&length| length > 0.0)
    }

    fn stroke(&mut self, color: Field<Text>, width: Field<f64>) -> Option<Stroke> {
        Some(Stroke {
            color: self.palette.color(&self.stage.world, color)?,
            width: self.length(width).unwrap_or(1.0),
        })
    }

    /// Backgrounds and missiles, which are in no cell.
    pub fn add_free(&mut self, Viewpoint { level: own, window, .. }: Viewpoint, levels: &[(Level, Rect)]) {
        let (stage, world) = (self.stage, &self.stage.world);
        for &(level, _) in levels {
            let shown = (0..).zip(world.piled(level.scenery())).filter(|&(_, thing)| stage.is_shown(thing));
            for (layer, thing) in shown.filter(|(_, thing)| !world.text(thing.look()).is_empty()) {
                let seen = self.thing(thing, stage.pane_of(level), world.level_rect(level));
                let seen = ThingView { kind: ThingKind::Scenery, layer, loose: false, ..seen };
                self.scene.things.extend(Some(seen).filter(|seen| seen.rect.grown(CELL).meets(window)));
            }
        }
        // What is drawn may be a little larger than what collides.
        let missiles = world
            .missiles_near(own, window.grown(CELL))
            .into_iter()
            .filter_map(|missile| self.missile(missile));
        let is_seen = |seen: &ThingView| {
            seen.rect.meets(window) && levels.iter().any(|&(level, _)| stage.pane_of(level) == seen.pane)
        };
        let seen = Vec::from_iter(missiles.filter(is_seen).take(limits::MISSILES));
        self.scene.things.extend(seen);
    }

    fn add_grid(&mut self, grid: Grid, clip: Rect, window: Rect) {
        let (stage, world) = (self.stage, &self.stage.world);
        let mut cells = world.cells_in(grid, window);
        let had_cells = !cells.is_empty();
        cells.retain(|&cell| world.cast::<CardStack>(cell).is_none_or(|stack| stage.is_visible(stack)));
        if had_cells && cells.is_empty() {
            return;
        }
        let (id, rect, counts @ [columns, rows]) =
            (world.get(grid.id()), world.grid_rect(grid), world.counts(grid));
        let ends =
            || [0, 1].map(|axis| (1..=counts[axis]).map(|track| world.edge(grid, axis, track)).collect());
        let view = GridView {
            columns,
            rows,
            wall_width: self.length(grid.wall_width()).unwrap_or(3.0),
            ends: world.is_table(grid).then(ends),
            walls: world.get(grid.fence()),
            wall_color: self.palette.color(world, grid.wall_color()),
        };
        let (name, color) =
            (words::caption(world.text(grid.name())), self.palette.color(world, grid.color()));
        let lines = self.stroke(grid.line_color(), grid.line_width());
        self.scene.panes.push(Pane { id, rect, clip, name, color, lines, grid: Some(view) });
        self.add_cells(cells);
    }

    /// Each is followed by its parts.
    pub fn add_cells(&mut self, cells: Vec<Cell>) {
        let (world, mut part) = (&self.stage.world, 0);
        for (cell, spot) in cells.into_iter().filter_map(|cell| Some((cell, world.spot_of(cell)?))) {
            part = if world.enclosing(Some(cell)).nth(1).is_some() { part + 1 } else { 0 };
            self.add_cell(cell, spot, part);
        }
    }

    fn add_cell(&mut self, cell: Cell, spot: Spot, part: i32) {
        let world = &self.stage.world;
        let (pane, [x, y], frame) = (world.get(spot.grid.id()), spot.at, world.frame(spot.cell));
        let tile = || match world.part_number(spot) {
            0 => format!("{x},{y}"),
            number => format!("{x},{y}#{}", number + 1),
        };
        let seen = CellView {
            tile: (part > 0 && world.parts(spot.cell).next().is_none()).then(tile),
            rect: frame.map(|_| world.rect(spot)),
            color: self.palette.color(world, cell.color()),
            look: (!world.text(cell.look()).is_empty())
                .then(|| self.palette.look(world, cell.look(), None, GROUND)),
            walls: world.get(cell.walls()),
            solid: world.get(cell.solid()),
            stack: None,
            pane,
            x,
            y,
            part,
        };
        match world.cast::<CardStack>(cell).filter(|stack| world.get(stack.id()) != 0) {
            Some(stack) => self.add_stack(stack, pane),
            None => self
                .scene
                .cells
                .extend(Some(seen).filter(|seen| *seen != CellView { pane, x, y, ..CellView::default() })),
        }
        if world.get(cell.top()).or(world.get(cell.borders())).is_none() {
            return;
        }
        let (rect, [padding, offset]) = (
            world.rect(spot),
            frame.map_or([0.0; 2], |frame| [world.get(frame.padding()), world.get(frame.offset())]),
        );
        let clip = frame.filter(|frame| world.get(frame.clipped())).map(|_| rect);
        let mut things = world.piled(cell.top());
        things.retain(|&thing| {
            let is_shown = self.stage.is_shown(thing) || self.viewer.is_some_and(|viewer| *viewer == thing);
            is_shown && world.stacked_card(thing).is_none()
        });
        for (layer, thing) in (0..).zip(&things[things.len().saturating_sub(limits::STACK)..]) {
            let mut shift = [0.0; 2];
            shift[usize::from(!frame.is_some_and(|frame| world.get(frame.horizontal())))] =
                offset * f64::from(layer);
            let seen = self.thing(*thing, pane, rect.grown(-padding).shifted(shift));
            self.scene.things.push(ThingView { tile: tile(), layer, clip, ..seen });
        }
        let borders = world.stacked(cell.borders()).filter(|&thing| self.stage.is_shown(thing));
        for border in borders.filter_map(|thing| world.cast::<Border>(thing)).take(limits::STACK) {
            let seen = self.border(border, pane, rect);
            self.scene.things.push(ThingView { tile: tile(), ..seen });
        }
    }

    /// With no size of its own, it is as large as its drawing, or else takes what is left of `room`.
    fn thing(&mut self, thing: Thing, pane: i32, room: Rect) -> ThingView {
        let (world, game) = (&self.stage.world, self.stage.game);
        if let Some(card) = world.cast::<Card>(thing) {
            return ThingView {
                id: world.get(thing.id()),
                pane,
                loose: self.stage.is_loose(thing),
                ..self.card(card, None, room)
            };
        }
        let (player, widget) = (world.cast::<Player>(thing), world.cast::<Widget>(thing));
        let (kind, usual) = match (player, widget) {
            (Some(_), _) => (ThingKind::Player, HANDLE),
            (_, Some(_)) => (ThingKind::Widget, GROUND),
            _ if world.is::<Npc>(thing) => (ThingKind::Npc, NPC),
            _ => (ThingKind::Item, ITEM),
        };
        let (name, mut look) =
            (self.stage.called(thing), self.palette.look(world, thing.look(), Some(thing.color()), usual));
        let has_look = !world.text(thing.look()).is_empty();
        if let Some(player) = player.filter(|player| !has_look && !world.text(player.face()).is_empty()) {
            look = self.palette.look(world, player.face(), Some(player.face_color()), usual);
        } else if !has_look && widget.is_none() {
            let sprite = player.is_none().then(|| "square".to_owned());
            let is_seat = player.is_some_and(|player| world.text(player.seat()) == name);
            let text = if is_seat {
                name[1..].to_owned()
            } else {
                name.chars().take(1).flat_map(char::to_uppercase).collect()
            };
            look = Arc::new(Look { sprite, text: Some(text), ..(*look).clone() });
        }
        if !world.text(thing.label()).is_empty() {
            Arc::make_mut(&mut look).label = Some(words::caption(world.text(thing.label())));
        }
        let offset = [thing.offset_x(), thing.offset_y()].map(|field| sane(world.get(field)));
        let (given, radius) =
            ([thing.width(), thing.height()].map(|field| self.length(field)), self.length(thing.radius()));
        let drawn =
            look.drawing.as_ref().and_then(|path| game.atlas.drawings.get(path)).filter(|_| player.is_none());
        let size = [0, 1].map(|axis| {
            let own =
                given[axis].or(drawn.map(|drawing| drawing.size[axis])).or(radius.map(|radius| 2.0 * radius));
            own.unwrap_or((room.size[axis] - offset[axis]).max(0.0))
        });
        let facing = world.cast::<Character>(thing).map(|character| match world.get(character.inward()) {
            true => "inward",
            false => Side::numbered(world.get(character.heading())).name(),
        });
        let rect = Rect { size, ..room.shifted(offset) };
        ThingView {
            id: world.get(thing.id()),
            stretched: look.image.is_some() && given.iter().all(Option::is_some),
            round: player.map_or(radius.is_some(), |player| world.text(player.shape()) != "square"),
            facing: facing.map(str::to_owned),
            seat: player.map(|player| world.text(player.seat()).to_owned()),
            solid: world.get(thing.solid()),
            on: world.get(thing.on()),
            loose: self.stage.is_loose(thing),
            widget: widget
                .filter(|_| world.holders(thing).all(|holder| world.is::<Widget>(holder)))
                .map(|widget| Box::new(self.widget(widget, pane, rect))),
            kind,
            name,
            pane,
            rect,
            look,
            ..ThingView::default()
        }
    }

    fn border(&mut self, border: Border, pane: i32, mut rect: Rect) -> ThingView {
        let world = &self.stage.world;
        let (side, door) = (Side::numbered(world.get(border.edge())), world.cast::<Door>(border));
        rect.at[side.axis()] += if side.sign() > 0 { rect.size[side.axis()] } else { 0.0 };
        rect.size[side.axis()] = 0.0;
        let view = BorderView {
            side: side.name().to_owned(),
            width: self.length(border.thickness()).unwrap_or(3.0),
            open: door.is_some_and(|door| world.get(door.open())),
            locked: door.is_some_and(|door| world.get(door.locked())),
            line: Some(world.text(border.line()).to_owned()).filter(|line| !line.is_empty()),
        };
        let other = if world.is::<Opening>(border) { ThingKind::Opening } else { ThingKind::Wall };
        ThingView {
            id: world.get(border.id()),
            kind: door.map_or(other, |_| ThingKind::Door),
            name: world.name(*border),
            look: self.palette.look(world, border.look(), Some(border.color()), BORDER),
            border: Some(view),
            pane,
            rect,
            ..ThingView::default()
        }
    }

    fn widget(&mut self, widget: Widget, pane: i32, rect: Rect) -> WidgetView {
        let (stage, world) = (self.stage, &self.stage.world);
        let kind = WIDGETS.into_iter().find(|&kind| kind == world.text(widget.kind())).unwrap_or(WIDGETS[0]);
        let parts = stage
            .carried(*widget)
            .into_iter()
            .take(if matches!(kind, "customMade" | "groupBox" | "panel") { limits::STACK } else { 0 });
        WidgetView {
            kind: kind.to_owned(),
            text: super::speech::clipped(world.text(widget.text())).to_owned(),
            font_size: self.length(widget.font_size()).unwrap_or(12.0),
            usable: self.viewer.is_some_and(|viewer| stage.may_use(viewer, widget).is_ok()),
            disabled: stage.is_disabled(widget),
            checked: world.get(widget.checked()),
            choices: stage.choices(widget),
            selected: world.get(widget.selected()).try_into().ok(),
            color: self.palette.color(world, widget.color()),
            background: self.palette.color(world, widget.background()),
            font: words::caption(world.text(widget.font())),
            parts: parts.map(|part| self.thing(part, pane, rect)).collect(),
        }
    }

    /// Marks where players begin, for a picture of a level.
    pub fn add_starts(&mut self) {
        let world = &self.stage.world;
        let cells =
            world.each(world.realm().starts()).filter_map(|start| world.spot_of(world.get(start.cell())?));
        for (id, spot) in (i32::MAX - limits::script::PLAYERS as i32..i32::MAX).zip(cells) {
            let (pane, look) =
                (world.get(spot.grid.id()), Arc::new(Look { color: HANDLE.into(), ..Look::default() }));
            if self.scene.panes.iter().all(|own| own.id != pane) {
                continue;
            }
            let padding = world.frame(spot.cell).map_or(0.0, |frame| world.get(frame.padding()));
            let rect = world.rect(spot).grown(-padding);
            self.scene.things.push(ThingView {
                id,
                kind: ThingKind::Player,
                pane,
                rect,
                look,
                round: true,
                ..ThingView::default()
            });
        }
    }

    /// What a character carries, as it is shown.
    pub fn carried(&mut self, holder: Thing) -> Vec<ThingView> {
        let room = Rect { at: [0.0; 2], size: [CELL; 2] };
        self.stage
            .carried(holder)
            .into_iter()
            .take(limits::STACK)
            .map(|thing| self.thing(thing, 0, room))
            .collect()
    }

    pub fn finish(mut self) -> Scene {
        self.scene.cells.sort_by_key(CellView::key);
        self.scene.things.sort_by_key(|thing| thing.id);
        self.scene
    }
}

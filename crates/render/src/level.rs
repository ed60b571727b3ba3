//! Draws a scene's levels, grids and cells, at one pixel to a pixel.

use std::collections::BTreeMap;

use clix_engine::Game;
use clix_engine::view::{CellView, GridView, Pane, Scene, ThingKind, ThingView};
use clix_world::plan::Rect;

use crate::sheet::Sheet;
use crate::{PAPER, art, cards, color, things};

/// A solid cell that has neither a colour nor a look.
const ROCK: &str = "#57535b";

pub(crate) fn shifted(sheet: &mut Sheet, [x, y]: [f64; 2], draw: impl FnOnce(&mut Sheet)) {
    sheet.group(&format!("translate({x} {y})"), draw);
}

pub(crate) fn border(Rect { at: [x, y], size: [width, height] }: Rect) -> String {
    format!("M{x} {y}h{width}v{height}h{}Z", -width)
}

pub(crate) fn draw(sheet: &mut Sheet, game: &Game, scene: &Scene) {
    let mut things: BTreeMap<i32, Vec<&ThingView>> = BTreeMap::new();
    let (mut missiles, others): (Vec<_>, Vec<_>) =
        scene.things.iter().partition(|thing| thing.kind == ThingKind::Missile);
    missiles.sort_by_key(|missile| missile.layer);
    others.into_iter().for_each(|thing| things.entry(thing.pane).or_default().push(thing));
    shifted(sheet, scene.sight.window.at.map(|at| -at), |sheet| {
        sheet.path(&border(scene.sight.window), PAPER, "none", 0.0);
        let (mut grounds, mut corner, mut door_lines) = (Vec::new(), [0.0; 2], BTreeMap::new());
        for pane in &scene.panes {
            grounds.extend(pane.color.as_deref().map(|color| (pane.rect, color)));
            let ground = grounds
                .iter()
                .rfind(|(rect, _)| rect.gap_to(pane.rect.middle()) == 0.0)
                .map_or(PAPER, |(_, color)| color);
            let mut things = things.remove(&pane.id).unwrap_or_default();
            things.sort_by_key(|thing| (thing.border.is_some(), thing.layer));
            corner = if pane.grid.is_some() { corner } else { pane.rect.at };
            door_lines.extend(
                things.iter().filter_map(|thing| Some((thing.border.as_ref()?.line.as_ref()?, corner))),
            );
            let cells = &scene.cells[scene.cells.partition_point(|cell| cell.pane < pane.id)..];
            let cells = &cells[..cells.partition_point(|cell| cell.pane == pane.id)];
            sheet.clipped(&border(pane.clip), |sheet| {
                pane.color.iter().for_each(|color| sheet.path(&border(pane.rect), color, "none", 0.0));
                pane.grid.iter().for_each(|grid| Table { pane, grid, cells }.draw(sheet, game, ground));
                let colors = BTreeMap::from_iter(cells.iter().filter_map(|cell| {
                    Some((
                        cell.tile.clone().unwrap_or_else(|| format!("{},{}", cell.x, cell.y)),
                        cell.color.as_deref()?,
                    ))
                }));
                things.iter().for_each(|thing| {
                    things::draw(sheet, game, thing, colors.get(&thing.tile).unwrap_or(&ground))
                });
            });
        }
        missiles.iter().for_each(|missile| things::draw(sheet, game, missile, PAPER));
        for (pane, lines) in scene
            .panes
            .iter()
            .filter(|pane| pane.grid.is_none())
            .filter_map(|pane| Some((pane, pane.lines.as_ref()?)))
        {
            sheet.lines(&border(pane.rect), &lines.color, lines.width, None);
        }
        for (path, corner) in door_lines {
            shifted(sheet, corner, |sheet| {
                game.drawing(path).into_iter().for_each(|line| art::draw(sheet, line, path))
            });
        }
    });
}

struct Table<'a> {
    pane: &'a Pane,
    grid: &'a GridView,
    cells: &'a [CellView],
}

impl Table<'_> {
    fn count(&self, axis: usize) -> i32 {
        [self.grid.columns, self.grid.rows][axis]
    }

    /// Where a column or a row begins.
    fn edge(&self, axis: usize, track: i32) -> f64 {
        let Rect { at, size } = self.pane.rect;
        at[axis]
            + match &self.grid.ends {
                Some(ends) if track > 0 => ends[axis][track as usize - 1],
                _ => size[axis] * f64::from(track) / f64::from(self.count(axis)),
            }
    }

    fn rect(&self, cell: &CellView) -> Rect {
        let [at, end] = [0, 1].map(|more| [self.edge(0, cell.x + more), self.edge(1, cell.y + more)]);
        cell.rect.unwrap_or(Rect { at, size: [end[0] - at[0], end[1] - at[1]] })
    }

    fn draw(&self, sheet: &mut Sheet, game: &Game, ground: &str) {
        for cell in self.cells {
            let fill = cell.color.as_deref().or((cell.solid && cell.look.is_none()).then_some(ROCK));
            fill.inspect(|fill| sheet.path(&border(self.rect(cell)), fill, "none", 0.0));
            cell.look.iter().for_each(|look| {
                things::look(sheet, game, look, self.rect(cell), true, fill.unwrap_or(ground))
            });
        }
        for (cell, stack) in self.cells.iter().filter_map(|cell| Some((cell, cell.stack.as_ref()?))) {
            cards::stack(sheet, cell, stack, ground);
        }
        if let Some(lines) = &self.pane.lines {
            let parts = self.cells.iter().filter(|cell| cell.part > 0).map(|cell| border(self.rect(cell)));
            sheet.lines(&(self.rules() + &String::from_iter(parts)), &lines.color, lines.width, None);
        }
        let walls = self
            .cells
            .iter()
            .map(|cell| sides(self.rect(cell), cell.walls))
            .chain([sides(self.pane.rect, self.grid.walls)]);
        let color = self.grid.wall_color.as_deref().unwrap_or(color::ink(ground));
        sheet.lines(&String::from_iter(walls), color, self.grid.wall_width, None);
    }

    /// The lines between rows and columns, but for where they would cross a merged cell.
    fn rules(&self) -> String {
        let framed =
            Vec::from_iter(self.cells.iter().filter(|cell| cell.part == 0).filter_map(|cell| cell.rect));
        let mut path = String::new();
        for (axis, other) in [(0, 1), (1, 0)] {
            for edge in (0..=self.count(axis)).map(|track| self.edge(axis, track)) {
                let crossed = framed
                    .iter()
                    .filter(|rect| rect.at[axis] + 0.01 < edge && edge < rect.end()[axis] - 0.01);
                let mut stops = Vec::from_iter(
                    crossed.chain([&self.pane.rect]).flat_map(|rect| [rect.at[other], rect.end()[other]]),
                );
                stops.sort_by(f64::total_cmp);
                path.extend(stops.as_chunks().0.iter().filter(|[from, to]| to - from > 0.01).map(
                    |[from, to]| match axis {
                        0 => format!("M{edge} {from}V{to}"),
                        _ => format!("M{from} {edge}H{to}"),
                    },
                ));
            }
        }
        path
    }
}

/// Those that a mask has: the top, the bottom, the left and the right, from its lowest bit.
fn sides(rect: Rect, mask: i32) -> String {
    let ([left, top], [right, bottom]) = (rect.at, rect.end());
    let side = |bit| match bit {
        0 | 1 => format!("M{left} {}H{right}", [top, bottom][bit]),
        _ => format!("M{} {top}V{bottom}", [left, right][bit - 2]),
    };
    (0..4).filter(|bit| mask >> bit & 1 == 1).map(side).collect()
}

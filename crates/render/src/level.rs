//! Draws a level as its files lay it out, at one pixel to a pixel.

use std::collections::BTreeSet;
use std::f64::consts::PI;

use clix_world::files::{Field, Id, Row, SIDES, Table};
use clix_world::plan::{Plan, Rect};

use crate::art::{self, Art};
use crate::sheet::{Sheet, Spot};
use crate::{PAPER, color, widget};

const HANDLE: &str = "#3f7fd9";
/// For an NPC, and for any other object, that has no art.
const STAND_INS: [&str; 2] = ["#d9573f", "#e0b341"];

struct Painter<'a> {
    plan: &'a Plan,
    /// The lines between doors that are yet to be drawn, over the rest of their level.
    door_lines: BTreeSet<usize>,
}

pub(crate) fn draw(sheet: &mut Sheet, plan: &Plan, level: Row<'_>) {
    Painter { plan, door_lines: BTreeSet::new() }.level(sheet, level, PAPER);
}

fn shifted(sheet: &mut Sheet, [x, y]: [f64; 2], draw: impl FnOnce(&mut Sheet)) {
    sheet.group(&format!("translate({x} {y})"), draw);
}

fn position(row: Row<'_>) -> [f64; 2] {
    [Field::PosX, Field::PosY].map(|field| row.number(field))
}

pub(crate) fn border(Rect { at: [x, y], size: [width, height] }: Rect) -> String {
    format!("M{x} {y}h{width}v{height}h{}Z", -width)
}

impl Painter<'_> {
    /// `behind` is the colour that shows where it has none.
    fn level(&mut self, sheet: &mut Sheet, level: Row<'_>, behind: &str) {
        let (plan, outer_lines) = (self.plan, std::mem::take(&mut self.door_lines));
        let whole = Rect { at: [0.0; 2], ..plan.rect(level.id) };
        let ground = level.color(Field::BackgroundColor).unwrap_or_else(|| behind.to_owned());
        sheet.clipped(&border(whole), |sheet| {
            sheet.path(&border(whole), &ground, "none", 0.0);
            for image in plan.children(level.id, Table::SimpleObjects) {
                let room = [0, 1].map(|axis| whole.size[axis] - position(image)[axis]);
                shifted(sheet, position(image), |sheet| _ = Art::of(plan, image).draw(sheet, Some(room)));
            }
            for table in plan.children(level.id, Table::Tables) {
                shifted(sheet, plan.rect(table.id).at, |sheet| self.table(sheet, table, &ground));
            }
            for multilevel in plan.children(level.id, Table::MultiLevels) {
                shifted(sheet, plan.rect(multilevel.id).at, |sheet| {
                    self.multilevel(sheet, multilevel, &ground)
                });
            }
            for line in std::mem::replace(&mut self.door_lines, outer_lines) {
                art::polygon(sheet, plan.files().row(Id(Table::Polygons, line)), false);
            }
        });
    }

    /// Of a stack, the first level shows.
    fn multilevel(&mut self, sheet: &mut Sheet, multilevel: Row<'_>, behind: &str) {
        let (plan, shown) = (self.plan, if self.plan.is_stack(multilevel.id) { 1 } else { usize::MAX });
        let mut lines = String::new();
        for level in plan.children(multilevel.id, Table::Levels).take(shown) {
            shifted(sheet, plan.rect(level.id).at, |sheet| self.level(sheet, level, behind));
            lines += &border(plan.rect(level.id));
        }
        if let Some(pen) = multilevel.color(Field::PenColor) {
            sheet.lines(&lines, &pen, multilevel.number(Field::LineWidth), None);
        }
    }

    fn table(&mut self, sheet: &mut Sheet, table: Row<'_>, behind: &str) {
        let (plan, whole) = (self.plan, Rect { at: [0.0; 2], ..self.plan.rect(table.id) });
        let ground =
            table.color(Field::Color).inspect(|ground| sheet.path(&border(whole), ground, "none", 0.0));
        let ground = ground.as_deref().unwrap_or(behind);
        let mut cells: Vec<Row<'_>> = plan.children(table.id, Table::Cells).collect();
        let rules = rules(plan, table, &cells);
        let (outermost, mut next) = (cells.len(), 0);
        while let Some(cell) = cells.get(next) {
            cells.extend(plan.children(cell.id, Table::Cells));
            next += 1;
        }
        if let Some(pen) = table.color(Field::PenColor) {
            let parts: String = cells[outermost..].iter().map(|part| border(plan.rect(part.id))).collect();
            sheet.lines(&(rules + &parts), &pen, table.number(Field::LineWidth), None);
        }
        for &cell in &cells {
            match cell.flag(Field::IsClipped) {
                true => {
                    sheet.clipped(&border(plan.rect(cell.id)), |sheet| self.contents(sheet, cell, ground))
                }
                false => self.contents(sheet, cell, ground),
            }
        }
        for side in cells.iter().flat_map(|cell| plan.children(cell.id, Table::CellBorders)) {
            self.side(sheet, side, ground);
        }
        for missile in plan.children(table.id, Table::Missiles) {
            let first = plan.children(missile.id, Table::CycleElements).next();
            shifted(sheet, position(missile), |sheet| {
                _ = first.map(|element| Art::of(plan, element).draw(sheet, None))
            });
        }
    }

    fn contents(&self, sheet: &mut Sheet, cell: Row<'_>, ground: &str) {
        let (plan, padding) = (self.plan, cell.number(Field::Padding));
        let Rect { at, size } = plan.rect(cell.id);
        let room = size.map(|size| (size - 2.0 * padding).max(0.0));
        for (index, object) in plan.contents(cell.id).enumerate() {
            let mut at = [0, 1].map(|axis| at[axis] + padding + position(object)[axis]);
            at[usize::from(!cell.flag(Field::IsHorizontal))] += cell.number(Field::Offset) * index as f64;
            let own = object
                .indexes(Field::ObjList)
                .next()
                .map(|own| plan.files().row(Id(Table::SimpleObjects, own)));
            shifted(sheet, at, |sheet| match object.id.0 {
                Table::Widgets => widget::draw(sheet, object, room, ground),
                Table::Players => handle(sheet, room, ground),
                _ if Art::of(plan, own.unwrap_or(object)).draw(sheet, Some(room)) => {}
                table => stand_in(
                    sheet,
                    room,
                    object.text(Field::Name),
                    STAND_INS[usize::from(table != Table::NPCs)],
                ),
            });
        }
    }

    /// A wall is solid. A door is dotted, and more thinly so while it is open.
    fn side(&mut self, sheet: &mut Sheet, side: Row<'_>, ground: &str) {
        let rect = self.plan.rect(Id(Table::Cells, side.whole(Field::ParentCell)));
        let ([left, top], [right, bottom], width) = (rect.at, rect.end(), side.number(Field::LineWidth));
        let line = match SIDES[side.whole(Field::Side)] {
            "top" => format!("M{left} {top}H{right}"),
            "bottom" => format!("M{left} {bottom}H{right}"),
            "left" => format!("M{left} {top}V{bottom}"),
            _ => format!("M{right} {top}V{bottom}"),
        };
        let gap = side
            .flag(Field::IsDoor)
            .then(|| width.max(1.0) * if side.flag(Field::IsOpen) { 3.0 } else { 1.0 });
        sheet.lines(&line, side.color(Field::Color).as_deref().unwrap_or(color::ink(ground)), width, gap);
        self.door_lines.extend(side.index(Field::PolyLine));
    }
}

/// The lines between a table's rows and columns, but for where they would cross a merged cell.
fn rules(plan: &Plan, table: Row<'_>, cells: &[Row<'_>]) -> String {
    let merged =
        cells.iter().filter(|cell| cell.whole(Field::RowCount) > 1 || cell.whole(Field::ColCount) > 1);
    let merged: Vec<Rect> = merged.map(|cell| plan.rect(cell.id)).collect();
    let mut path = String::new();
    for (axis, tracks) in plan.tracks(table.id).iter().enumerate() {
        let (other, length) = (1 - axis, plan.rect(table.id).size[1 - axis]);
        for edge in (0..=tracks.count()).map(|track| tracks.edge(track)) {
            let crossed =
                merged.iter().filter(|rect| rect.at[axis] + 0.01 < edge && edge < rect.end()[axis] - 0.01);
            let mut stops: Vec<f64> =
                crossed.flat_map(|rect| [rect.at[other], rect.end()[other]]).chain([0.0, length]).collect();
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

fn middle([width, height]: [f64; 2], share: f64) -> Spot {
    Spot { x: width as f32 / 2.0, y: height as f32 / 2.0, size: (width.min(height) * share) as f32 }
}

/// Where a player starts: a circle that touches its cell, with a border that stands out from the ground.
fn handle(sheet: &mut Sheet, room: [f64; 2], ground: &str) {
    let spot = middle(room, 1.0);
    sheet.square(spot, spot.size, if color::ink(ground) == color::LIGHT { "#ffffff" } else { "#000000" });
    sheet.square(Spot { size: spot.size - 2.0, ..spot }, spot.size, HANDLE);
}

/// A square of a handle's area, with the first letter of a name.
fn stand_in(sheet: &mut Sheet, room: [f64; 2], name: &str, fill: &str) {
    let spot = middle(room, PI.sqrt() / 2.0);
    sheet.square(spot, spot.size / 5.0, fill);
    sheet.text(&name.chars().take(1).collect::<String>(), middle(room, 0.55), spot.size, color::ink(fill));
}

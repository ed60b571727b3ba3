//! Draws a simple object or a missile's cycle element: from its polygons, its bitmap or its picture.

use std::f64::consts::PI;
use std::fmt::Write;

use clix_world::art::{Pen, Vertex};
use clix_world::files::{Field, Id, Row, Table};
use clix_world::plan::Plan;

use crate::color;
use crate::sheet::{Picture, Sheet};

/// Art with the record that gives it its size and origin: the same one, or a cycle element's missile.
#[derive(Clone, Copy)]
pub(crate) struct Art<'a> {
    pub plan: &'a Plan,
    pub source: Row<'a>,
    pub owner: Row<'a>,
}

impl<'a> Art<'a> {
    pub fn of(plan: &'a Plan, source: Row<'a>) -> Self {
        let missile = plan.parent(source.id).filter(|parent| parent.0 == Table::Missiles);
        Self { plan, source, owner: missile.map_or(source, |missile| plan.files().row(missile)) }
    }

    fn linked(self, field: Field, table: Table) -> Option<Row<'a>> {
        self.source.index(field).map(|index| self.plan.files().row(Id(table, index)))
    }

    pub fn has_polygons(self) -> bool {
        self.source.index(Field::PolyGrpIdx).is_some()
    }

    pub fn size(self) -> [Option<f64>; 2] {
        [Field::Width, Field::Height].map(|field| self.owner.size(field))
    }

    /// With its corner at the sheet's origin. A picture that has no size fills `room`. Gives whether there is any art.
    pub fn draw(self, sheet: &mut Sheet, room: Option<[f64; 2]>) -> bool {
        let sized =
            |usual: [f64; 2]| [0, 1].map(|axis| self.size()[axis].unwrap_or(usual[axis]) as f32).into();
        match (self.linked(Field::BitmapIdx, Table::Bitmaps), self.source.text(Field::ImageFile)) {
            _ if self.has_polygons() => self.draw_polygons(sheet),
            (Some(bitmap), _) => {
                let own = [Field::Width, Field::Height].map(|field| bitmap.number(field));
                sheet.picture(Picture::Bitmap(bitmap.id.1), (0.0, 0.0), sized(own), true);
            }
            (None, "") => return false,
            (None, name) => {
                let is_stretched = self.size().iter().all(Option::is_some);
                sheet.picture(
                    Picture::File(format!("assets/{name}")),
                    (0.0, 0.0),
                    sized(room.unwrap_or_default()),
                    is_stretched,
                );
            }
        }
        true
    }

    /// The matrix works about the owner's origin.
    pub fn draw_polygons(self, sheet: &mut Sheet) {
        let [x, y] = [Field::OrigX, Field::OrigY].map(|field| self.owner.number(field));
        let matrix =
            match self.linked(Field::MatIdx, Table::Matrices).map(|matrix| matrix.numbers(Field::TransMat)) {
                Some([a, c, e, b, d, f, ..]) => {
                    format!("translate({x} {y}) matrix({a} {b} {c} {d} {e} {f}) translate({} {})", -x, -y)
                }
                _ => String::new(),
            };
        let group = self.linked(Field::PolyGrpIdx, Table::PolyGroups);
        sheet.group(&matrix, |sheet| {
            group
                .into_iter()
                .flat_map(|group| self.plan.children(group.id, Table::Polygons))
                .for_each(|own| polygon(sheet, own, true));
        });
    }
}

/// One with no colours at all is drawn in ink.
pub(crate) fn polygon(sheet: &mut Sheet, row: Row<'_>, may_close: bool) {
    let is_closed = may_close && row.flag(Field::IsClosed);
    let fill = row.color(Field::Color).filter(|_| is_closed);
    let pen = row.color(Field::PenColor).or_else(|| fill.is_none().then(|| color::DARK.to_owned()));
    let [fill, pen] = [fill, pen].map(|paint| paint.unwrap_or_else(|| "none".to_owned()));
    sheet.path(&outline(row, is_closed), &fill, &pen, row.number(Field::LineWidth) as f32);
}

/// As the `d` of an SVG path.
fn outline(polygon: Row<'_>, is_closed: bool) -> String {
    let (vertices, end) = (Vertex::all_of(polygon).unwrap_or_default(), if is_closed { "Z" } else { "" });
    let place = |vertex: &Vertex| {
        (f64::from(vertex.x) + polygon.number(Field::PosX), f64::from(vertex.y) + polygon.number(Field::PosY))
    };
    let (mut path, mut rest) = (String::new(), &vertices[..]);
    while let [vertex, after @ ..] = rest {
        let ((x, y), is_first) = (place(vertex), path.is_empty());
        _ = match (is_first, vertex.pen) {
            (true, _) => write!(path, "M{x} {y}"),
            (false, Pen::Move) => write!(path, "{end}M{x} {y}"),
            (false, _) => write!(path, "L{x} {y}"),
        };
        rest = after;
        if let (Pen::Arc, [centre, last, ..]) = (vertex.pen, after) {
            path += &arc((x, y), place(centre), place(last));
            rest = &after[1..];
        }
    }
    if path.is_empty() { path } else { path + end }
}

/// Clockwise, and all the way round if it ends where it begins. SVG takes that as two halves.
fn arc(start: (f64, f64), centre: (f64, f64), end: (f64, f64)) -> String {
    let angle = |(x, y): (f64, f64)| (y - centre.1).atan2(x - centre.0);
    let radius = (start.0 - centre.0).hypot(start.1 - centre.1);
    let sweep = Some((angle(end) - angle(start)).rem_euclid(2.0 * PI))
        .filter(|&sweep| sweep > 1e-6)
        .unwrap_or(2.0 * PI);
    let halves = [0.5, 1.0].map(|part| {
        let (sin, cos) = (angle(start) + part * sweep).sin_cos();
        format!("A{radius} {radius} 0 0 1 {} {}", centre.0 + radius * cos, centre.1 + radius * sin)
    });
    halves.concat()
}

//! A record's polygons or its bitmap, in the form that browsers and `clix render` draw from.

use std::f64::consts::PI;
use std::fmt::Write;

use serde::Serialize;
use sha2::{Digest, Sha256};
use ts_rs::TS;

use crate::art::{Pen, Vertex};
use crate::files::{Field, Id, Row, Table};
use crate::plan::Plan;

/// For a polygon that has no colours at all.
const INK: &str = "#1c1f26";

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Drawing {
    /// In pixels. Its polygons may stick out of this.
    pub size: [f64; 2],
    /// For its polygons, as a canvas or SVG takes it.
    pub matrix: [f64; 6],
    pub polygons: Vec<Polygon>,
    pub bitmap: Option<Pixels>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Polygon {
    /// As SVG has a path.
    pub d: String,
    pub fill: Option<String>,
    pub stroke: Option<String>,
    pub width: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    /// In base 64: the transparent colour, and then the pixels, row by row.
    pub digits: String,
}

impl Drawing {
    /// The same for two records only if their drawings are.
    pub(crate) fn recipe(source: Row<'_>, owner: Row<'_>) -> [Option<u64>; 8] {
        let own = [Field::PolyGrpIdx, Field::MatIdx, Field::BitmapIdx, Field::PolyLine]
            .map(|field| source.given(field));
        let owners =
            [Field::OrigX, Field::OrigY, Field::Width, Field::Height].map(|field| owner.given(field));
        std::array::from_fn(|index| [own, owners].as_flattened()[index].map(f64::to_bits))
    }

    /// Of a simple object, a door's line or a cycle element. `owner` gives it its size and its origin: the
    /// same record, or a cycle element's missile.
    pub fn of(plan: &Plan, source: Row<'_>, owner: Row<'_>) -> Option<Self> {
        let linked = |field, table| source.index(field).map(|index| plan.files().row(Id(table, index)));
        let [x, y] = [Field::OrigX, Field::OrigY].map(|field| owner.number(field));
        let matrix =
            match linked(Field::MatIdx, Table::Matrices).map(|matrix| matrix.numbers(Field::TransMat)) {
                Some(&[a, c, e, b, d, f, ..]) => [a, b, c, d, e + x - a * x - c * y, f + y - b * x - d * y],
                _ => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
            };
        let mut drawing = Self { size: [0.0; 2], matrix, polygons: Vec::new(), bitmap: None };
        if let Some(group) = linked(Field::PolyGrpIdx, Table::PolyGroups) {
            plan.children(group.id, Table::Polygons)
                .for_each(|row| drawing.add(row, row.flag(Field::IsClosed)));
        } else if let Some(line) = linked(Field::PolyLine, Table::Polygons) {
            drawing.add(line, false);
        } else {
            let row = linked(Field::BitmapIdx, Table::Bitmaps)?;
            drawing.size = [Field::Width, Field::Height].map(|field| row.number(field));
            let [width, height] = drawing.size.map(|side| side as u32);
            drawing.bitmap = Some(Pixels { width, height, digits: row.texts(Field::PixelList).concat() });
        }
        let given = [Field::Width, Field::Height].map(|field| owner.size(field));
        drawing.size = [0, 1].map(|axis| given[axis].unwrap_or(drawing.size[axis].max(1.0)));
        Some(drawing)
    }

    /// Among the game's pictures. It follows from the content, so nobody who has not been shown it can ask for it.
    pub fn path(&self) -> String {
        format!("art/{:.24x}", Sha256::digest(serde_json::to_vec(self).unwrap_or_default()))
    }

    /// Grows to reach a point.
    fn reach(&mut self, [x, y]: [f64; 2]) {
        let [a, b, c, d, e, f] = self.matrix;
        self.size = [self.size[0].max(a * x + c * y + e), self.size[1].max(b * x + d * y + f)];
    }

    fn add(&mut self, row: Row<'_>, is_closed: bool) {
        let fill = row.color(Field::Color).filter(|_| is_closed);
        let stroke = row.color(Field::PenColor).or_else(|| fill.is_none().then(|| INK.to_owned()));
        let d = self.outline(row, is_closed);
        self.polygons.push(Polygon { d, fill, stroke, width: row.number(Field::LineWidth) });
    }

    fn outline(&mut self, polygon: Row<'_>, is_closed: bool) -> String {
        let (vertices, end) = (Vertex::all_of(polygon).unwrap_or_default(), if is_closed { "Z" } else { "" });
        let place = |vertex: &Vertex| {
            [
                f64::from(vertex.x) + polygon.number(Field::PosX),
                f64::from(vertex.y) + polygon.number(Field::PosY),
            ]
        };
        let (mut path, mut rest) = (String::new(), &vertices[..]);
        while let [vertex, after @ ..] = rest {
            let ([x, y], is_first) = (place(vertex), path.is_empty());
            self.reach([x, y]);
            _ = match (is_first, vertex.pen) {
                (true, _) => write!(path, "M{x} {y}"),
                (false, Pen::Move) => write!(path, "{end}M{x} {y}"),
                (false, _) => write!(path, "L{x} {y}"),
            };
            rest = after;
            if let (Pen::Arc, [centre, last, ..]) = (vertex.pen, after) {
                path += &self.arc([x, y], place(centre), place(last));
                rest = &after[1..];
            }
        }
        if path.is_empty() { path } else { path + end }
    }

    /// Clockwise, and all the way round if it ends where it begins. SVG takes that as two halves.
    fn arc(&mut self, start: [f64; 2], centre: [f64; 2], end: [f64; 2]) -> String {
        let angle = |[x, y]: [f64; 2]| libm::atan2(y - centre[1], x - centre[0]);
        let radius = libm::hypot(start[0] - centre[0], start[1] - centre[1]);
        let sweep = Some((angle(end) - angle(start)).rem_euclid(2.0 * PI)).filter(|&sweep| sweep > 1e-6);
        let point = |part: f64| {
            let (sin, cos) = libm::sincos(angle(start) + part * sweep.unwrap_or(2.0 * PI));
            [centre[0] + radius * cos, centre[1] + radius * sin]
        };
        (1..=16).for_each(|step| self.reach(point(f64::from(step) / 16.0)));
        [0.5, 1.0].map(point).map(|[x, y]| format!("A{radius} {radius} 0 0 1 {x} {y}")).concat()
    }
}

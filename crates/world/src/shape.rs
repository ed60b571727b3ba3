//! Circles and rectangles as they collide. Both are boxes with round corners, and so is what one sweeps round another.

use crate::plan::Rect;

pub type Point = [f64; 2];

/// How far short of a contact a shape is stopped, so that it then slides along without catching.
const SKIN: f64 = 1e-4;
/// A length that is no more than rounding.
pub const ROUNDING: f64 = 1e-9;

pub fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub fn length(a: Point) -> f64 {
    dot(a, a).sqrt()
}

/// The first, and so many times the second.
pub fn plus(a: Point, times: f64, b: Point) -> Point {
    [a[0] + times * b[0], a[1] + times * b[1]]
}

/// A heading is in radians, clockwise from the right.
pub fn towards(heading: f64, length: f64) -> Point {
    [length * libm::cos(heading), length * libm::sin(heading)]
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub middle: Point,
    /// Of the box, which the radius goes round.
    pub half: Point,
    pub radius: f64,
}

impl Shape {
    pub fn of(rect: Rect) -> Self {
        Self { middle: rect.middle(), half: rect.size.map(|size| size / 2.0), radius: 0.0 }
    }

    pub fn circle(middle: Point, radius: f64) -> Self {
        Self { middle, half: [0.0; 2], radius }
    }

    pub fn shifted(self, times: f64, by: Point) -> Self {
        Self { middle: plus(self.middle, times, by), ..self }
    }

    pub fn bounds(self) -> Rect {
        Rect { at: plus(self.middle, -1.0, self.half), size: self.half.map(|half| 2.0 * half) }
            .grown(self.radius)
    }

    /// Round all that it passes over.
    pub fn swept(self, by: Point) -> Rect {
        let Rect { at, size } = self.bounds();
        Rect { at: plus(at, 1.0, by.map(|by| by.min(0.0))), size: plus(size, 1.0, by.map(f64::abs)) }
    }

    /// Its middle as seen from the other's, with the box and the radius that this must stay outside.
    fn relative(self, other: Self) -> (Point, Point, f64) {
        (plus(self.middle, -1.0, other.middle), plus(self.half, 1.0, other.half), self.radius + other.radius)
    }

    /// How far it is from another, which is less than 0 if they overlap, and the direction away from that.
    pub fn gap(self, other: Self) -> (f64, Point) {
        let (at, half, radius) = self.relative(other);
        let past = [0, 1].map(|axis| at[axis].abs() - half[axis]);
        let outside = [0, 1].map(|axis| past[axis].max(0.0).copysign(at[axis]));
        let distance = length(outside);
        if distance > 0.0 {
            return (distance - radius, outside.map(|part| part / distance));
        }
        let (axis, mut normal) = (usize::from(past[1] > past[0]), [0.0; 2]);
        normal[axis] = at[axis].signum();
        (past[axis] - radius, normal)
    }

    /// The share of a move that it can make before it meets another, with the normal there. One that overlaps already
    /// meets it at once, unless it is moving out.
    pub fn meeting(self, by: Point, other: Self) -> Option<(f64, Point)> {
        let (gap, away) = self.gap(other);
        if gap <= 0.0 {
            return (dot(by, away) < -ROUNDING).then_some((0.0, away));
        }
        if gap * gap > dot(by, by) {
            return None;
        }
        let (at, half, radius) = self.relative(other);
        let faces = [0, 1].map(|axis| {
            let (across, mut normal) = (1 - axis, [0.0; 2]);
            normal[axis] = at[axis].signum();
            let share = (at[axis].abs() - half[axis] - radius) / -dot(by, normal);
            let there = at[across] + share * by[across];
            // The very edge of a face counts only on the way in.
            let edge = if there * by[across] < 0.0 { ROUNDING } else { -ROUNDING };
            (dot(by, normal) < 0.0 && share >= 0.0 && there.abs() < half[across] + edge)
                .then_some((share, normal))
        });
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|[x, y]| {
            let from = [at[0] - x * half[0], at[1] - y * half[1]];
            let middle = -dot(from, by) / dot(by, by);
            let nearest = plus(from, middle, by);
            let depth = radius * radius - dot(nearest, nearest);
            (middle > 0.0 && depth > 0.0).then(|| {
                let share = (middle - (depth / dot(by, by)).sqrt()).max(0.0);
                (share, plus(from, share, by).map(|part| part / radius))
            })
        });
        let hits = faces.into_iter().chain(corners).flatten().filter(|&(share, _)| share <= 1.0);
        let (share, normal) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(((share + SKIN / dot(by, normal).min(-ROUNDING)).max(0.0), normal))
    }
}

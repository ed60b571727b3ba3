//! Rectangles.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// In pixels, across and then down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Rect {
    pub at: [f64; 2],
    pub size: [f64; 2],
}

impl Rect {
    /// An overlap that is no more than rounding.
    pub const HAIR: f64 = 0.001;

    /// One that is just large enough to meet others.
    pub fn around(point: [f64; 2]) -> Self {
        Self { at: point, size: [0.0; 2] }.grown(1.5 * Self::HAIR)
    }

    pub fn end(self) -> [f64; 2] {
        [0, 1].map(|axis| self.at[axis] + self.size[axis])
    }

    pub fn middle(self) -> [f64; 2] {
        [0, 1].map(|axis| self.at[axis] + self.size[axis] / 2.0)
    }

    pub fn shifted(self, by: [f64; 2]) -> Self {
        Self { at: [0, 1].map(|axis| self.at[axis] + by[axis]), ..self }
    }

    /// On every side.
    pub fn grown(self, by: f64) -> Self {
        Self { at: self.at.map(|at| at - by), size: self.size.map(|size| (size + 2.0 * by).max(0.0)) }
    }

    /// What both cover.
    pub fn within(self, other: Self) -> Self {
        let at = [0, 1].map(|axis| self.at[axis].max(other.at[axis]));
        Self { at, size: [0, 1].map(|axis| (self.end()[axis].min(other.end()[axis]) - at[axis]).max(0.0)) }
    }

    /// Round both.
    pub fn with(self, other: Self) -> Self {
        let at = [0, 1].map(|axis| self.at[axis].min(other.at[axis]));
        Self { at, size: [0, 1].map(|axis| self.end()[axis].max(other.end()[axis]) - at[axis]) }
    }

    pub fn meets(self, other: Self) -> bool {
        self.within(other).size.iter().all(|&size| size > Self::HAIR)
    }

    /// Across and down together. It is 0 for a point inside.
    pub fn gap_to(self, point: [f64; 2]) -> f64 {
        (0..2).map(|axis| (self.at[axis] - point[axis]).max(point[axis] - self.end()[axis]).max(0.0)).sum()
    }

    /// From its middle, in a straight line.
    pub fn distance_to(self, point: [f64; 2]) -> f64 {
        libm::hypot(self.middle()[0] - point[0], self.middle()[1] - point[1])
    }
}

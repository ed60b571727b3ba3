//! Rows and columns: which a record is in, and how wide each is.

use std::collections::BTreeSet;

use super::Errors;
use crate::files::{Field, Row};
use crate::limits;

/// The fields that speak of one direction.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub position: Field,
    pub size: Field,
    pub track: Field,
    pub count: Field,
}

/// Across, and then down.
pub(super) const AXES: [Axis; 2] = [
    Axis { position: Field::PosX, size: Field::Width, track: Field::Col, count: Field::ColCount },
    Axis { position: Field::PosY, size: Field::Height, track: Field::Row, count: Field::RowCount },
];

/// A container's columns, or its rows.
#[derive(Clone, Debug)]
pub enum Tracks {
    Even {
        count: usize,
        size: f64,
    },
    /// Where each ends.
    Uneven(Vec<f64>),
}

/// The first track and the number of them, across and down.
pub type Area = [(usize, usize); 2];

impl Tracks {
    pub fn count(&self) -> usize {
        match self {
            Self::Even { count, .. } => *count,
            Self::Uneven(ends) => ends.len(),
        }
    }

    /// Where a track begins, or with their count, where the last ends.
    pub fn edge(&self, track: usize) -> f64 {
        match self {
            Self::Even { size, .. } => track as f64 * size,
            Self::Uneven(ends) => track.checked_sub(1).map_or(0.0, |before| ends[before]),
        }
    }

    /// Tracks that fit runs of them, each a first, a count and a size. Those that no run gives a size share
    /// what is left of `whole`, or else are as large as `usual`.
    pub(super) fn fitting(
        count: usize,
        mut runs: Vec<(usize, usize, f64)>,
        whole: Option<f64>,
        usual: f64,
    ) -> Self {
        let mut sizes: Vec<Option<f64>> = vec![None; count];
        runs.sort_by(|a, b| a.1.cmp(&b.1).then(b.2.total_cmp(&a.2)));
        let all = whole.map(|whole| (0, count, whole));
        for (first, count, size) in runs.into_iter().chain(all) {
            let run = &mut sizes[first..first + count];
            let open = run.iter().filter(|size| size.is_none()).count();
            let share = ((size - run.iter().flatten().sum::<f64>()) / open as f64).max(0.0);
            run.iter_mut().for_each(|size| *size = size.or(Some(share)));
        }
        let ends = sizes.into_iter().scan(0.0, |end, size| {
            *end += size.unwrap_or(usual);
            Some(*end)
        });
        Self::Uneven(ends.collect())
    }
}

/// The area of each child of a container, and the number of its columns and rows. A child that says
/// neither its row nor its column takes the next free place, row by row.
pub(super) fn arrange(
    parent: Row<'_>,
    mut counts: [usize; 2],
    children: &[Row<'_>],
    covered: &mut usize,
    errors: &mut Errors,
) -> Option<(Vec<Area>, [usize; 2])> {
    let too_many = format!("this goes past the limit of {} rows or columns", limits::TRACKS);
    if let Some(axis) = (0..2).find(|&axis| counts[axis] > limits::TRACKS) {
        errors.add(parent, AXES[axis].count, too_many);
        return None;
    }
    let width = match counts {
        [0, 0] => limits::TRACKS,
        [0, rows] => children.len().div_ceil(rows),
        [columns, _] => columns,
    };
    let (fixed, mut taken, mut next, mut areas) = (counts, BTreeSet::new(), 0, Vec::new());
    for &child in children {
        while taken.contains(&[next % width, next / width]) {
            next += 1;
        }
        let is_placed = AXES.iter().any(|axis| child.given(axis.track).is_some());
        let first =
            if is_placed { AXES.map(|axis| child.whole(axis.track)) } else { [next % width, next / width] };
        let area: Area = [0, 1].map(|axis| (first[axis], child.whole(AXES[axis].count).max(1)));
        for (axis, (first, count)) in area.into_iter().enumerate() {
            counts[axis] = counts[axis].max(first + count);
            if fixed[axis] > 0 && first + count > fixed[axis] {
                let problem = format!(
                    "this goes past the {} of {}, which is {}",
                    AXES[axis].count.name(),
                    parent.id,
                    fixed[axis]
                );
                errors.add(child, AXES[axis].track, problem);
                return None;
            } else if first + count > limits::TRACKS {
                errors.add(child, AXES[axis].track, too_many);
                return None;
            }
        }
        cover(covered, area[0].1 * area[1].1, child, errors)?;
        let [columns, rows] = area.map(|(first, count)| first..first + count);
        let mut places = rows.flat_map(|row| columns.clone().map(move |column| [column, row]));
        if let Some([column, row]) = places.find(|&place| !taken.insert(place)) {
            errors.add(
                child,
                Field::Col,
                format!("another record of {} is already at row {row}, column {column}", parent.id),
            );
        }
        areas.push(area);
    }
    Some((areas, counts))
}

/// Counts places against the limit, which `row` may be the one to pass.
pub(super) fn cover(covered: &mut usize, more: usize, row: Row<'_>, errors: &mut Errors) -> Option<()> {
    *covered += more;
    if *covered > limits::COVERED {
        let problem = format!("with this, the world has more than the limit of {} places", limits::COVERED);
        errors.add(row, Field::RowCount, problem);
    }
    (*covered <= limits::COVERED).then_some(())
}

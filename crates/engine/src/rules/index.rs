//! Finds the rules that apply to a piece, as bits, without going through them.

use std::collections::{BTreeMap, BTreeSet};

use clix_compiler::tiler::{self, Script};
use clix_vm::{Heap, LayoutId, Slot};
use clix_world::{Cell, Object};

use super::rule::Rule;

/// A bit for each rule of a page.
type Mask = u64;

/// How far from a piece the table of offsets goes.
const NEAR: i32 = 15;
const SIDE: usize = 2 * NEAR as usize + 1;

/// The rules that each value of something allows.
#[derive(Debug)]
struct Lookup {
    /// Each value that a rule asks for is at its low bits, unless another took that place first.
    near: Box<[(Slot, Mask); Self::PLACES]>,
    others: BTreeMap<Slot, Mask>,
    /// The rules that ask for no value.
    always: Mask,
}

impl Lookup {
    const PLACES: usize = 64;

    /// From each rule's bit, with a value that it asks for.
    fn of(demands: impl Iterator<Item = (Mask, Slot)> + Clone) -> Self {
        let mask = |value: Option<Slot>| {
            demands
                .clone()
                .filter(|&(_, asked)| Some(asked) != value)
                .fold(Mask::MAX, |mask, (bit, _)| mask & !bit)
        };
        let (always, mut others) = (mask(None), BTreeMap::new());
        let mut near = Box::new([(0, mask(Some(0))); Self::PLACES]);
        for (_, value) in demands.clone() {
            match &mut near[value as usize % Self::PLACES] {
                place
                    if place.0 == value || place.0 == 0 && !(value as usize).is_multiple_of(Self::PLACES) =>
                {
                    *place = (value, mask(Some(value)))
                }
                _ => drop(others.insert(value, mask(Some(value)))),
            }
        }
        Self { near, others, always }
    }

    #[inline(always)]
    fn get(&self, value: Slot) -> Mask {
        match self.near[value as usize % Self::PLACES] {
            (known, mask) if known == value => mask,
            _ if self.others.is_empty() => self.always,
            _ => self.other(value),
        }
    }

    #[cold]
    fn other(&self, value: Slot) -> Mask {
        self.others.get(&value).copied().unwrap_or(self.always)
    }
}

/// Those of 64 rules in a row that are for one class.
#[derive(Debug)]
pub(super) struct Page {
    /// The index of the first of the 64.
    first: usize,
    /// The rules for a piece that is on no board.
    off: Mask,
    /// The others, by the piece's column and row.
    lines: Box<[[Mask; 256]; 2]>,
    fields: Vec<(usize, Lookup)>,
    /// For each offset, the rules that could make such a move. Most `>>` tests end here.
    by_offset: Box<[Mask]>,
    /// The fuel for looking a piece up.
    pub cost: usize,
}

const _: () = assert!(clix_world::limits::SIDE <= 256);

impl Page {
    /// The pages of a class, in order.
    pub fn all(script: &Script, rules: &[Rule], layout: LayoutId) -> Vec<Self> {
        let page = |first: usize| {
            let run =
                script.game.rules.iter().zip(rules).skip(first).zip((0..Mask::BITS).map(|bit| 1 << bit));
            let own: Vec<_> = run
                .filter(|((rule, _), _)| rule.layout == layout)
                .map(|((written, rule), bit)| (bit, written, rule))
                .collect();
            (!own.is_empty()).then(|| Self::of(script, first, &own))
        };
        (0..rules.len()).step_by(Mask::BITS as usize).filter_map(page).collect()
    }

    fn of(script: &Script, first: usize, rules: &[(Mask, &tiler::Rule, &Rule)]) -> Self {
        let mask = |test: &dyn Fn(&tiler::Rule, &Rule) -> bool| {
            rules.iter().filter(|(_, written, rule)| test(written, rule)).map(|(bit, ..)| bit).sum()
        };
        let line = |axis: usize, at: usize| {
            mask(&|rule, _| {
                rule.source.is_some_and(|source| source[axis].is_none_or(|line| line == at as i32))
            })
        };
        let tests = rules.iter().flat_map(|(bit, rule, _)| {
            rule.tests.iter().map(|&(field, value)| (field, *bit, script.slot(value)))
        });
        let lookup = |field| {
            Lookup::of(tests.clone().filter(move |test| test.0 == field).map(|(_, bit, value)| (bit, value)))
        };
        let fields: BTreeSet<usize> = tests.clone().map(|(field, ..)| field).collect();
        let offsets = (-NEAR..=NEAR).flat_map(|y| (-NEAR..=NEAR).map(move |x| (x, y)));
        Self {
            first,
            off: mask(&|rule, _| rule.source.is_none()),
            lines: Box::new([0, 1].map(|axis| std::array::from_fn(|at| line(axis, at)))),
            cost: 2 + fields.len(),
            fields: fields.into_iter().map(|field| (field, lookup(field))).collect(),
            by_offset: offsets.map(|offset| mask(&|_, rule| rule.may_span(offset))).collect(),
        }
    }

    /// The rules whose pattern and source a piece matches.
    #[inline(always)]
    pub fn applying(&self, heap: &Heap, piece: Object) -> Mask {
        let from = piece.cell(heap);
        let placed =
            || self.lines[0][usize::from(from.x() as u8)] & self.lines[1][usize::from(from.y() as u8)];
        let mut mask = if from.exists() { placed() } else { self.off };
        for (field, lookup) in &self.fields {
            mask &= lookup.get(heap.get(piece.0, *field));
        }
        mask
    }

    /// Those of them that might take it to a tile.
    #[inline(always)]
    pub fn spanning(&self, heap: &Heap, piece: Object, to: Cell) -> Mask {
        let from = piece.cell(heap);
        let [x, y] = [to.x() - from.x(), to.y() - from.y()].map(|distance| (distance + NEAR) as usize);
        let mask =
            if x < SIDE && y < SIDE && from.exists() { self.by_offset[y * SIDE + x] } else { Mask::MAX };
        if mask == 0 { 0 } else { mask & self.applying(heap, piece) }
    }

    #[inline]
    pub fn indexes(&self, mut mask: Mask) -> impl Iterator<Item = usize> + use<> {
        let first = self.first;
        std::iter::from_fn(move || {
            let index = (mask != 0).then(|| first + mask.trailing_zeros() as usize);
            mask &= mask.wrapping_sub(1);
            index
        })
    }
}

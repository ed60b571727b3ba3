//! Compiled code, which all the matches of a game share.

use std::hash::Hash;
use std::sync::Arc;

use siphasher::sip128::{Hasher128, SipHasher13};

use crate::machine::Frame;
use crate::{Heap, Jump, Kind, Layout, Op, Pc, Ref, Types, Watcher};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FuncId(pub u32);

impl FuncId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A register that holds a value, as a link in a frame's reference map.
///
/// Registers are taken and given back like a stack, so the maps of all instructions form one tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Held {
    pub kind: Kind,
    /// How many registers are held up to and with this one, which is one more than its number.
    pub count: u16,
    /// How many of those are references.
    pub refs: u16,
    /// The next link, as an index in [`Program::held`].
    pub rest: u32,
}

impl Held {
    /// The root of the tree, which is the first of [`Program::held`].
    pub const NOTHING: Self = Self { kind: Kind::Bits, count: 0, refs: 0, rest: 0 };
}

#[derive(Clone, Debug)]
pub struct Program {
    pub code: Vec<Op>,
    /// By [`FuncId`], in the order of their code.
    pub functions: Vec<Jump>,
    /// For each method that is overridden, its function in each class that has it.
    pub methods: Vec<Jump>,
    /// From each of these instructions on, the [`Op::Try`] whose body they are in.
    pub guards: Vec<(Pc, Option<Pc>)>,
    /// For each instruction, the first link of the registers that hold values when it begins.
    pub maps: Vec<u32>,
    pub held: Vec<Held>,
    /// By [`LayoutId`](crate::LayoutId).
    pub layouts: Vec<Layout>,
    /// The heap before anything has run: zeroed globals and the constant texts.
    pub image: Heap,
    /// Where the image has each constant text.
    pub texts: Vec<Ref>,
    pub types: Types,
    pub watcher: Option<Arc<dyn Watcher>>,
}

impl Program {
    /// The first link of the map of a frame that is to go on at `pc`.
    #[inline]
    pub(crate) fn held_before(&self, pc: Pc) -> &Held {
        &self.held[self.maps[pc as usize - 1] as usize]
    }

    /// The innermost [`Op::Try`] around an instruction, within its function.
    pub(crate) fn guard(&self, pc: Pc) -> Option<Pc> {
        self.guards[..self.guards.partition_point(|&(start, _)| start <= pc)].last()?.1
    }

    /// Visits the place on the stack and the kind of each value that a frame holds.
    #[inline]
    pub(crate) fn each_held(&self, frame: &Frame, mut visit: impl FnMut(usize, Kind)) {
        let mut link = self.held_before(frame.pc);
        while link.count > 0 {
            visit(frame.base as usize + usize::from(link.count) - 1, link.kind);
            link = &self.held[link.rest as usize];
        }
    }

    /// Equal for programs whose saved heaps are interchangeable.
    pub fn fingerprint(&self) -> u128 {
        let mut hasher = SipHasher13::new();
        (&self.code, &self.maps, &self.held, &self.layouts, self.image.words()).hash(&mut hasher);
        hasher.finish128().as_u128()
    }
}

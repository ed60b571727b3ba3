//! Compiled code, which all the matches of a game share.

use std::hash::Hash;

use siphasher::sip128::{Hasher128, SipHasher13};

use crate::{Heap, Kind, Layout, Op, Pc, Ref, Reg, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FuncId(pub u32);

impl FuncId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Function {
    pub start: Pc,
    /// Its number of instructions, which is the fuel that a call pays.
    pub length: u32,
}

/// A register that holds a value, as a link in a frame's reference map.
///
/// Registers are taken and given back like a stack, so the maps of all instructions form one tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Held {
    pub reg: Reg,
    pub kind: Kind,
    /// The next link, as an index in [`Program::held`].
    pub rest: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Program {
    pub code: Vec<Op>,
    /// In the order of their code.
    pub functions: Vec<Function>,
    pub wide: Vec<Slot>,
    /// For each instruction, the first link of the registers that hold values when it begins.
    pub maps: Vec<Option<u32>>,
    pub held: Vec<Held>,
    /// By [`LayoutId`](crate::LayoutId).
    pub layouts: Vec<Layout>,
    /// The heap before anything has run: zeroed globals and the constant texts.
    pub image: Heap,
    /// Where the image has each constant text.
    pub texts: Vec<Ref>,
}

impl Program {
    pub(crate) fn held_at(&self, pc: Pc) -> impl Iterator<Item = Held> {
        let link = |index: Option<u32>| index.map(|index| self.held[index as usize]);
        std::iter::successors(link(self.maps[pc as usize]), move |held| link(held.rest))
    }

    pub fn function_at(&self, pc: Pc) -> FuncId {
        FuncId(self.functions.partition_point(|function| function.start <= pc).saturating_sub(1) as u32)
    }

    /// Equal for programs whose saved heaps are interchangeable.
    pub fn fingerprint(&self) -> u128 {
        let mut hasher = SipHasher13::new();
        (&self.code, &self.wide, &self.maps, &self.held, &self.layouts, self.image.words()).hash(&mut hasher);
        hasher.finish128().as_u128()
    }
}

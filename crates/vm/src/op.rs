//! The instruction set.

use crate::{FuncId, Intrinsic, Kind, LayoutId};

/// A register of the running frame. Being a byte, it indexes the frame with no bounds check.
pub type Reg = u8;
/// A place in a program's code.
pub type Pc = u32;

/// One instruction, of eight bytes. `d` receives the result, and `a`, `b` and `c` are operands.
///
/// A jump backwards pays fuel for the instructions that it spans, and a call for those of the
/// function, so every instruction is paid for without being counted as it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum Op {
    Move { d: Reg, a: Reg },
    Small { d: Reg, value: i32 },
    /// Loads from the program's table of 64-bit constants.
    Wide { d: Reg, index: u32 },

    // Integers of 32 bits, which wrap.
    AddInt { d: Reg, a: Reg, b: Reg },
    AddSmall { d: Reg, a: Reg, value: i32 },
    SubInt { d: Reg, a: Reg, b: Reg },
    MulInt { d: Reg, a: Reg, b: Reg },
    DivInt { d: Reg, a: Reg, b: Reg },
    AddLong { d: Reg, a: Reg, b: Reg },
    SubLong { d: Reg, a: Reg, b: Reg },
    MulLong { d: Reg, a: Reg, b: Reg },
    DivLong { d: Reg, a: Reg, b: Reg },
    /// For integers of either width.
    Rem { d: Reg, a: Reg, b: Reg },
    AddFloat { d: Reg, a: Reg, b: Reg },
    SubFloat { d: Reg, a: Reg, b: Reg },
    MulFloat { d: Reg, a: Reg, b: Reg },
    DivFloat { d: Reg, a: Reg, b: Reg },
    RemFloat { d: Reg, a: Reg, b: Reg },
    ToFloat { d: Reg, a: Reg },

    Jump { to: Pc },
    // These compare whole slots, so they serve integers, booleans and identity alike.
    IfEq { a: Reg, b: Reg, to: Pc },
    IfNe { a: Reg, b: Reg, to: Pc },
    IfLt { a: Reg, b: Reg, to: Pc },
    IfLe { a: Reg, b: Reg, to: Pc },
    IfEqSmall { a: Reg, value: i16, to: Pc },
    IfNeSmall { a: Reg, value: i16, to: Pc },
    IfLtSmall { a: Reg, value: i16, to: Pc },
    IfGeSmall { a: Reg, value: i16, to: Pc },
    // These jump if the test comes out as `when`; with NaN, no other test is its opposite.
    IfEqFloat { a: Reg, b: Reg, when: bool, to: Pc },
    IfLtFloat { a: Reg, b: Reg, when: bool, to: Pc },
    IfLeFloat { a: Reg, b: Reg, when: bool, to: Pc },
    IfEqText { a: Reg, b: Reg, when: bool, to: Pc },
    /// Null is of no layout.
    IfIs { a: Reg, layout: LayoutId, to: Pc },
    IfIsNot { a: Reg, layout: LayoutId, to: Pc },
    /// Adds one to `a`, and jumps while it is below `b`.
    Count { a: Reg, b: Reg, to: Pc },
    /// While list `a` has an item at index `b`: loads it, adds one to `b` and jumps.
    Each { d: Reg, a: Reg, b: Reg, to: Pc },

    GetGlobal { d: Reg, index: u32 },
    SetGlobal { a: Reg, index: u32 },
    GetField { d: Reg, a: Reg, field: u16 },
    SetField { a: Reg, b: Reg, field: u16 },
    /// Makes a record with every field zero.
    New { d: Reg, layout: LayoutId, fields: u16 },
    NewList { d: Reg, items: Kind, capacity: u32 },
    Length { d: Reg, a: Reg },
    GetItem { d: Reg, a: Reg, b: Reg },
    SetItem { a: Reg, b: Reg, c: Reg },
    Push { a: Reg, b: Reg },

    /// The callee's frame begins at `args`, where its arguments already are.
    Call { d: Reg, args: Reg, func: FuncId },
    Return { a: Reg },
    Intrinsic { d: Reg, args: Reg, count: u8, which: Intrinsic },
    /// A built-in of the host, which may allocate, suspend or halt.
    Native { d: Reg, args: Reg, count: u8, id: u16 },
    /// A small built-in of the host, which does none of those.
    Query { d: Reg, a: Reg, b: Reg, c: Reg, id: u8 },
    IfQuery { a: Reg, b: Reg, id: u8, to: Pc },
    IfNotQuery { a: Reg, b: Reg, id: u8, to: Pc },

    /// Begins changes that will be undone.
    Mark,
    /// Undoes them. The objects made since are freed too, unless the result refers to them.
    Undo { keep_new: bool },
}

const _: () = assert!(size_of::<Op>() == 8);

impl Op {
    /// Where the instruction jumps to, if it is a jump.
    pub fn target_mut(&mut self) -> Option<&mut Pc> {
        match self {
            Self::Jump { to }
            | Self::IfEq { to, .. }
            | Self::IfNe { to, .. }
            | Self::IfLt { to, .. }
            | Self::IfLe { to, .. }
            | Self::IfEqSmall { to, .. }
            | Self::IfNeSmall { to, .. }
            | Self::IfLtSmall { to, .. }
            | Self::IfGeSmall { to, .. }
            | Self::IfEqFloat { to, .. }
            | Self::IfLtFloat { to, .. }
            | Self::IfLeFloat { to, .. }
            | Self::IfEqText { to, .. }
            | Self::IfIs { to, .. }
            | Self::IfIsNot { to, .. }
            | Self::Count { to, .. }
            | Self::Each { to, .. }
            | Self::IfQuery { to, .. }
            | Self::IfNotQuery { to, .. } => Some(to),
            _ => None,
        }
    }
}

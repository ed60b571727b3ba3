//! The instruction set.

use crate::{Arithmetic, Compare, Family, Intrinsic, Kind, LayoutId, Math, Ref, Slot, Type};

/// A register of the running frame. Being a byte, it indexes the frame with no bounds check.
pub type Reg = u8;
/// A place in a program's code.
pub type Pc = u32;

/// Where to go on, and at what price.
///
/// A jump backwards pays for the instructions that it spans, and a call for those of the function,
/// so every instruction is paid for without being counted as it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Jump {
    pub to: Pc,
    pub fuel: u32,
}

/// A small built-in of the host, which neither allocates, suspends nor halts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    pub id: u8,
    pub d: Reg,
    pub args: [Reg; 4],
}

/// One instruction, of sixteen bytes. `d` receives the result, and `a`, `b` and `c` are operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum Op {
    Move { d: Reg, a: Reg },
    Load { d: Reg, value: Slot },

    // Integers of 32 bits, which wrap.
    AddInt { d: Reg, a: Reg, b: Reg },
    SubInt { d: Reg, a: Reg, b: Reg },
    MulInt { d: Reg, a: Reg, b: Reg },
    DivInt { d: Reg, a: Reg, b: Reg },
    RemInt { d: Reg, a: Reg, b: Reg },
    OtherInt { d: Reg, a: Reg, b: Reg, op: Arithmetic },
    AddSmall { d: Reg, a: Reg, value: i32 },
    MulSmall { d: Reg, a: Reg, value: i32 },
    ShiftUnsignedInt { d: Reg, a: Reg, count: u8 },

    // Integers of 64 bits. Those that cannot overflow serve the narrower ones too.
    AddLong { d: Reg, a: Reg, b: Reg },
    SubLong { d: Reg, a: Reg, b: Reg },
    MulLong { d: Reg, a: Reg, b: Reg },
    DivLong { d: Reg, a: Reg, b: Reg },
    RemLong { d: Reg, a: Reg, b: Reg },
    Xor { d: Reg, a: Reg, b: Reg },
    OtherLong { d: Reg, a: Reg, b: Reg, op: Arithmetic },
    AddLongBy { d: Reg, a: Reg, value: Slot },
    MulLongBy { d: Reg, a: Reg, value: Slot },
    /// Divides by a constant above 1, by multiplying by its inverse: 2⁶⁴ over it, rounded up.
    DivBy { d: Reg, a: Reg, value: u32, inverse: u64 },
    RemBy { d: Reg, a: Reg, value: u32, inverse: u64 },
    Mask { d: Reg, a: Reg, value: Slot },
    ShiftRight { d: Reg, a: Reg, count: u8 },

    AddFloat { d: Reg, a: Reg, b: Reg },
    SubFloat { d: Reg, a: Reg, b: Reg },
    MulFloat { d: Reg, a: Reg, b: Reg },
    DivFloat { d: Reg, a: Reg, b: Reg },
    OtherFloat { d: Reg, a: Reg, b: Reg, op: Arithmetic },
    AddFloatBy { d: Reg, a: Reg, value: Slot },
    MulFloatBy { d: Reg, a: Reg, value: Slot },
    ToFloat { d: Reg, a: Reg },
    Math { d: Reg, a: Reg, which: Math },

    // Values that carry their types.
    Tag { d: Reg, a: Reg, tag: u32 },
    WrapFloat { d: Reg, a: Reg },
    WrapLong { d: Reg, a: Reg },
    UnwrapInt { d: Reg, a: Reg, to: Type },
    UnwrapFloat { d: Reg, a: Reg },
    Cast { d: Reg, a: Reg, family: Family },
    Unwrap { d: Reg, a: Reg, to: Type },
    Operate { d: Reg, a: Reg, b: Reg, op: Arithmetic },
    GetAny { d: Reg, a: Reg, b: Reg },
    SetAny { a: Reg, b: Reg, c: Reg },

    Jump { jump: Jump },
    // These compare whole slots, so they serve integers, booleans and identity alike.
    IfEq { a: Reg, b: Reg, jump: Jump },
    IfNe { a: Reg, b: Reg, jump: Jump },
    IfLt { a: Reg, b: Reg, jump: Jump },
    IfLe { a: Reg, b: Reg, jump: Jump },
    IfEqSmall { a: Reg, value: i32, jump: Jump },
    IfNeSmall { a: Reg, value: i32, jump: Jump },
    IfLtSmall { a: Reg, value: i32, jump: Jump },
    IfGeSmall { a: Reg, value: i32, jump: Jump },
    // These jump if the test comes out as `when`; with NaN, no other test is its opposite.
    IfEqFloat { a: Reg, b: Reg, when: bool, jump: Jump },
    IfLtFloat { a: Reg, b: Reg, when: bool, jump: Jump },
    IfLeFloat { a: Reg, b: Reg, when: bool, jump: Jump },
    IfEqText { a: Reg, b: Reg, when: bool, jump: Jump },
    IfRelated { a: Reg, b: Reg, relation: Compare, when: bool, jump: Jump },
    /// Null is of no family.
    IfIs { a: Reg, family: Family, when: bool, jump: Jump },
    /// Adds one to `a`, and jumps while it is below `b`.
    Count { a: Reg, b: Reg, jump: Jump },
    /// Adds `c` to `a`, whose `spare` high bits repeat its sign, and jumps while it has not got to `b`.
    Step { a: Reg, b: Reg, c: Reg, spare: u8, jump: Jump },
    /// While list `a` has an item at index `b`: loads it, adds one to `b` and jumps.
    Each { d: Reg, a: Reg, b: Reg, jump: Jump },

    GetGlobal { d: Reg, index: u32 },
    SetGlobal { a: Reg, index: u32 },
    GetField { d: Reg, a: Reg, field: u16 },
    SetField { a: Reg, b: Reg, field: u16 },
    /// Makes a record with every field zero.
    New { d: Reg, layout: LayoutId, fields: u16 },
    NewList { d: Reg, items: Kind, capacity: u32 },
    Length { d: Reg, a: Reg },
    TextLength { d: Reg, a: Reg },
    GetItem { d: Reg, a: Reg, b: Reg },
    SetItem { a: Reg, b: Reg, c: Reg },
    Push { a: Reg, b: Reg },
    /// Gives zero for a missing key.
    MapGet { d: Reg, a: Reg, b: Reg },
    MapHas { d: Reg, a: Reg, b: Reg },
    /// Gives the value that the key had.
    MapTake { d: Reg, a: Reg, b: Reg },
    MapPut { a: Reg, b: Reg, c: Reg },
    GetSlot { d: Reg, a: Reg, b: Reg, length: u32 },
    SetSlot { a: Reg, b: Reg, value: Reg, length: u32 },
    GetCell { d: Reg, a: Reg, b: Reg, c: Reg, rows: u32, columns: u32 },
    SetCell { a: Reg, b: Reg, c: Reg, value: Reg, rows: u32, columns: u32 },
    /// Where row `a` and column `b` are in a vector, counting all its elements.
    Offset { d: Reg, a: Reg, b: Reg, rows: u32, columns: u32 },
    /// A character of a text. The texts of ASCII are constants, `stride` apart from `first` on.
    Letter { d: Reg, a: Reg, b: Reg, first: Ref, stride: u8 },

    /// The callee's frame begins at `args`, where its arguments already are.
    Call { d: Reg, args: Reg, entry: Jump },
    /// Calls the entry of the program's methods that is `table` plus the layout of the first argument.
    CallMethod { d: Reg, args: Reg, table: u32 },
    NotNull { a: Reg },
    Return { a: Reg },
    /// Does nothing. Trouble in the instructions that it guards jumps, with its value in `d`.
    Try { d: Reg, id: u32, jump: Jump },
    Throw { a: Reg },
    /// Its arguments are in a run of registers.
    Intrinsic { d: Reg, args: Reg, count: u8, which: Intrinsic },
    /// Its arguments are in the first `count` of these.
    ShortIntrinsic { d: Reg, args: [Reg; 3], count: u8, which: Intrinsic },
    /// A built-in of the host, which may allocate, suspend or halt.
    Native { d: Reg, args: Reg, count: u8, id: u16 },
    Query { query: Query },
    /// Also jumps, if the result is not zero.
    IfQuery { query: Query, jump: Jump },
    IfNotQuery { query: Query, jump: Jump },

    /// Begins changes that will be undone.
    Mark,
    /// Undoes them. The objects made since are freed too, unless the result refers to them.
    Undo { keep_new: bool },

    /// Shows the program's watcher that a statement begins.
    Probe,
}

const _: () = assert!(size_of::<Op>() == 16);

impl Op {
    /// Where in its function the instruction may jump to.
    pub fn jump_mut(&mut self) -> Option<&mut Jump> {
        match self {
            Self::Jump { jump }
            | Self::IfEq { jump, .. }
            | Self::IfNe { jump, .. }
            | Self::IfLt { jump, .. }
            | Self::IfLe { jump, .. }
            | Self::IfEqSmall { jump, .. }
            | Self::IfNeSmall { jump, .. }
            | Self::IfLtSmall { jump, .. }
            | Self::IfGeSmall { jump, .. }
            | Self::IfEqFloat { jump, .. }
            | Self::IfLtFloat { jump, .. }
            | Self::IfLeFloat { jump, .. }
            | Self::IfEqText { jump, .. }
            | Self::IfRelated { jump, .. }
            | Self::IfIs { jump, .. }
            | Self::Count { jump, .. }
            | Self::Step { jump, .. }
            | Self::Try { jump, .. }
            | Self::Each { jump, .. }
            | Self::IfQuery { jump, .. }
            | Self::IfNotQuery { jump, .. } => Some(jump),
            _ => None,
        }
    }

    /// The test that jumps exactly when this one does not.
    pub fn opposite(self) -> Option<Self> {
        Some(match self {
            Self::IfEq { a, b, jump } => Self::IfNe { a, b, jump },
            Self::IfNe { a, b, jump } => Self::IfEq { a, b, jump },
            Self::IfLt { a, b, jump } => Self::IfLe { a: b, b: a, jump },
            Self::IfLe { a, b, jump } => Self::IfLt { a: b, b: a, jump },
            Self::IfEqSmall { a, value, jump } => Self::IfNeSmall { a, value, jump },
            Self::IfNeSmall { a, value, jump } => Self::IfEqSmall { a, value, jump },
            Self::IfLtSmall { a, value, jump } => Self::IfGeSmall { a, value, jump },
            Self::IfGeSmall { a, value, jump } => Self::IfLtSmall { a, value, jump },
            Self::IfEqFloat { a, b, when, jump } => Self::IfEqFloat { a, b, when: !when, jump },
            Self::IfLtFloat { a, b, when, jump } => Self::IfLtFloat { a, b, when: !when, jump },
            Self::IfLeFloat { a, b, when, jump } => Self::IfLeFloat { a, b, when: !when, jump },
            Self::IfEqText { a, b, when, jump } => Self::IfEqText { a, b, when: !when, jump },
            Self::IfRelated { a, b, relation, when, jump } => {
                Self::IfRelated { a, b, relation, when: !when, jump }
            }
            Self::IfIs { a, family, when, jump } => Self::IfIs { a, family, when: !when, jump },
            Self::IfQuery { query, jump } => Self::IfNotQuery { query, jump },
            Self::IfNotQuery { query, jump } => Self::IfQuery { query, jump },
            _ => return None,
        })
    }
}

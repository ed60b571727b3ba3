//! A typed register machine whose whole state is a value.
//!
//! The compiler knows every type, so registers and fields are untagged 64-bit slots. All that lasts
//! from one run to the next, suspended calls included, is in the [`Heap`]. The machine knows nothing
//! of games: whatever a script can do beyond computing comes from a [`Host`].

#![forbid(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod arithmetic;
mod display;
mod elements;
mod fault;
mod fiber;
mod heap;
mod interpreter;
mod intrinsics;
pub mod limits;
mod machine;
mod named;
mod op;
mod operators;
mod program;
mod types;
mod unwinding;
mod value;
mod watching;

pub use arithmetic::{Arithmetic, Compare, Math};
pub use display::float_text;
pub use fault::{Fault, FaultKind, Result};
pub use heap::{Heap, Kind, Layout, LayoutId, Ref};
pub use intrinsics::Intrinsic;
pub use machine::{Exit, Flow, Host, Machine, Operands};
pub use named::Named;
pub use op::{Jump, Op, Pc, Query, Reg};
pub use program::{FuncId, Held, Program};
pub use types::{Class, Family, Global, Shape, ShapeId, Type, Types};
pub use value::Value;
pub use watching::{Calls, Snapshot, Watcher};

/// A register or field. Integers are sign-extended, floats are their bits, and zero is false or null.
pub type Slot = u64;

//! A typed register machine whose whole state is a value.
//!
//! The compiler knows every type, so registers and fields are untagged 64-bit slots. All that lasts
//! from one run to the next, suspended calls included, is in the [`Heap`]. The machine knows nothing
//! of games: whatever a script can do beyond computing comes from a [`Host`].

#![forbid(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod fault;
mod fiber;
mod heap;
mod interpreter;
mod intrinsics;
pub mod limits;
mod machine;
mod op;
mod program;

pub use fault::{Fault, FaultKind, Result};
pub use heap::{Heap, Kind, Layout, LayoutId, Ref};
pub use intrinsics::{Intrinsic, float_text};
pub use machine::{Exit, Flow, Host, Machine, Operands};
pub use op::{Jump, Op, Pc, Query, Reg};
pub use program::{FuncId, Held, Program};

/// A register or field. Integers are sign-extended, floats are their bits, and zero is false or null.
pub type Slot = u64;

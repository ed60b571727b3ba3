//! A match: seats, turns, picks, built-ins and views.

mod input;
mod package;
pub mod view;

pub use input::{Input, Refusal, RefusalKind, SeatId, Setup};
pub use package::Package;

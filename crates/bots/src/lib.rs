//! Bots that play any game from its rules alone.

#![forbid(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod belief;
mod bot;
mod cards;
mod effort;
mod hashing;
pub mod limits;
pub mod playtest;
mod search;
mod seeing;
mod witness;
mod words;

pub use bot::Bot;
pub use effort::{Effort, Strength};

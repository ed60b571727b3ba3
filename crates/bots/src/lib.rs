//! Bots that play any game from its rules alone.

mod bot;
mod effort;
mod hashing;
pub mod limits;
mod search;

pub use bot::Bot;
pub use effort::{Effort, Strength};

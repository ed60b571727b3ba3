//! A match: seats, turns, picks, built-ins and views.
//!
//! A [`Game`] is compiled once. A [`Position`] is a state of it and the rules that move it on, which is
//! all that a search needs. A [`Match`] adds what players need: inputs as text, take-backs and views.

#![forbid(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod builtins;
mod chance;
mod faults;
mod game;
mod host;
mod input;
pub mod limits;
mod matches;
mod package;
mod perft;
mod playouts;
mod position;
pub mod program;
mod rules;
mod saving;
pub mod scenario;
mod searching;
mod sight;
mod simulation;
mod state;
mod transcript;
pub mod view;
mod words;

pub use builtins::BUILTINS;
pub use chance::{Chance, Rng};
pub use clix_compiler::{Entry, Report, Severity};
pub use clix_world as world;
pub use game::Game;
pub use host::{Env, Event};
pub use input::{Input, Refusal, RefusalKind, SeatId, Setup};
pub use matches::{Applied, Match, Pause};
pub use package::Package;
pub use perft::{perft, play_out};
pub use playouts::{Playouts, playouts};
pub use position::{Answer, Position};
pub use searching::{Gist, Place};
pub use sight::CellSight;
pub use simulation::Simulation;
pub use state::Viewers;

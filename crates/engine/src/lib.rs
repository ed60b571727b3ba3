//! A match: seats, turns, picks, built-ins and views.
//!
//! A [`Game`] is compiled once, and a [`Match`] of it takes inputs and gives views. Either is a board game or a
//! world. A board game's [`Position`] is a state and the rules that move it on, which is all that a search needs.

#![forbid(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod board_game;
mod board_match;
mod builtins;
mod chance;
mod faults;
mod fees;
mod game;
mod host;
mod input;
pub mod inspection;
pub mod limits;
mod manifest;
mod matches;
mod package;
mod perft;
mod playouts;
mod position;
pub mod program;
mod replay;
mod rules;
mod saving;
pub mod scenario;
mod searching;
mod sight;
mod simulation;
mod state;
mod surveying;
mod transcript;
pub mod view;
mod words;
pub mod worlds;

pub use board_game::BoardGame;
pub use board_match::{Applied, BoardMatch, Pause};
pub use builtins::BUILTINS;
pub use chance::{Chance, Rng};
pub use clix_compiler::clixtalk::follow_imports;
pub use clix_compiler::{Entry, Report, Severity};
pub use clix_world as world;
pub use fees::{Fee, Fees};
pub use game::Game;
pub use host::{Env, Event};
pub use input::{Deal, Input, Memo, PAINTINGS, Profile, Refusal, RefusalKind, SeatId, Setup};
pub use manifest::{GameOption, MANIFEST, Setting};
pub use matches::Match;
pub use package::Package;
pub use perft::{perft, play_out};
pub use playouts::{Playouts, playouts};
pub use position::{Answer, Position};
pub use replay::Replay;
pub use searching::{Gist, Place};
pub use sight::CellSight;
pub use simulation::Simulation;
pub use state::Viewers;
pub use worlds::{WorldGame, WorldMatch};

//! Games to test on, and moves in them.

use std::sync::Arc;

use clix_engine::{BoardGame, BoardMatch, Input, Package, SeatId};

pub fn compile(script: &str) -> Arc<BoardGame> {
    BoardGame::compile(Package::of_script("game", script)).unwrap_or_else(|report| panic!("{report}"))
}

pub fn bundled(name: &str) -> Arc<BoardGame> {
    compile(&std::fs::read_to_string(format!("../../games/{name}.tile")).unwrap())
}

pub fn play(played: &mut BoardMatch, seat: SeatId, text: &str) {
    played.apply(&Input::Move { seat: played.seats()[seat.index()].clone(), text: text.to_owned() }).unwrap();
}

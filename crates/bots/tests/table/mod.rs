//! Games to test on, and moves in them.

use std::sync::Arc;

use clix_engine::{Game, Input, Match, Package, SeatId};

pub fn compile(script: &str) -> Arc<Game> {
    Game::compile(Package::of_script("game", script)).unwrap_or_else(|report| panic!("{report}"))
}

pub fn bundled(name: &str) -> Arc<Game> {
    compile(&std::fs::read_to_string(format!("../../games/{name}.tile")).unwrap())
}

pub fn play(played: &mut Match, seat: SeatId, text: &str) {
    played.apply(&Input::Move { seat: played.seats()[seat.index()].clone(), text: text.to_owned() }).unwrap();
}

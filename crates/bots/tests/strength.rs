//! Bots play the bundled games well.

use clix_bots::{Bot, Effort};
use clix_engine::{Game, Input, Match, Package, Setup};

/// Tries every line of play against the bot.
fn never_loses(played: &Match, bot: usize, seed: u64) {
    let Some(&seat) = played.waiting().first() else {
        let winners = played.result().unwrap().winners;
        return assert!(winners.iter().all(|seat| *seat == played.seats()[bot]), "{:?}", played.inputs());
    };
    let moves = match seat.index() == bot {
        true => vec![Bot::new(seat).choose(played, Effort::playouts(1000), seed, &|| false).unwrap()],
        false => played.ask(seat).unwrap().legal.unwrap(),
    };
    for text in moves {
        let mut next = played.clone();
        next.apply(&Input::Move { seat: played.seats()[seat.index()].clone(), text }).unwrap();
        never_loses(&next, bot, seed);
    }
}

#[test]
fn no_line_of_play_beats_it_at_tic_tac_toe() {
    let game =
        Game::compile(Package::of_script("game", include_str!("../../../games/tic-tac-toe.tile"))).unwrap();
    for seed in 0..20 {
        (0..2).for_each(|bot| never_loses(&Match::start(game.clone(), Setup::default()).unwrap(), bot, seed));
    }
}

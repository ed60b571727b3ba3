//! Bots play well, from the rules alone. `bench/run strength` has the long measurements.

mod table;

use std::sync::Arc;

use clix_bots::{Bot, Effort, Strength};
use clix_engine::{BoardGame, BoardMatch, Rng, SeatId, Setup};
use table::{bundled, compile, play};

/// Tries every line of play against the bot.
fn never_loses(played: &BoardMatch, bot: usize, seed: u64) {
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
        play(&mut next, seat, &text);
        never_loses(&next, bot, seed);
    }
}

#[test]
fn no_line_of_play_beats_it_at_tic_tac_toe() {
    let opening = BoardMatch::start(bundled("tic-tac-toe"), Setup::default()).unwrap();
    for seed in 0..10 {
        (0..2).for_each(|bot| never_loses(&opening, bot, seed));
    }
}

/// How many games a bot wins among random players, taking each seat in turn.
fn wins(game: &Arc<BoardGame>, players: u32, effort: Effort, games: u64) -> usize {
    let is_won = |&seed: &u64| {
        let (mut played, mut rng) =
            (BoardMatch::start(game.clone(), Setup::new(seed, Some(players))).unwrap(), Rng::new(seed));
        let me = SeatId((seed % u64::from(players)) as u16);
        let mut bot = Bot::new(me);
        while let Some(&seat) = played.waiting().first() {
            let text = match played.ask(seat).unwrap().legal {
                Some(mut legal) if seat != me => legal.swap_remove(rng.below(legal.len())),
                _ => bot.choose(&played, effort, rng.bits(), &|| false).unwrap(),
            };
            play(&mut played, seat, &text);
        }
        played.position().winners().has(Some(me))
    };
    (0..games).filter(is_won).count()
}

#[test]
fn it_beats_random_players_with_dice_secrets_many_picks_and_more_seats() {
    for (name, players, playouts, games, least) in [
        ("four-in-a-row", 2, 200, 20, 19),
        ("checkers", 2, 100, 4, 4),
        ("snakes-and-ladders", 3, 100, 20, 12),
        ("obstacle-maze", 3, 100, 6, 5),
        ("skirmish", 2, 100, 2, 2),
        ("sea-battle", 2, 100, 4, 4),
    ] {
        let won = wins(&bundled(name), players, Effort::playouts(playouts), games);
        assert!(won >= least, "it won {won} of {games} games of {name}");
    }
}

fn choice(name: &str, moves: &str, effort: Effort) -> String {
    let mut played = BoardMatch::start(bundled(name), Setup::default()).unwrap();
    for text in moves.split(' ') {
        let seat = played.waiting()[0];
        play(&mut played, seat, text);
    }
    Bot::new(played.waiting()[0]).choose(&played, effort, 1, &|| false).unwrap()
}

#[test]
fn it_takes_a_proven_win_and_avoids_a_proven_loss() {
    for strength in [Strength::Easy, Strength::Medium, Strength::Hard] {
        assert_eq!(choice("chess", "5,6>5,5 4,1>4,3 6,6>6,4", strength.effort()), "3,0>7,4");
        assert_eq!(choice("four-in-a-row", "0,5 1,5 0,4 1,4 0,3 1,3", strength.effort()), "0,2");
    }
    assert_eq!(choice("four-in-a-row", "0,5 1,5 0,4 1,4 0,3", Effort::playouts(100)), "0,2");
}

#[test]
fn it_follows_a_score_where_no_playout_reaches_the_end() {
    let game = compile(
        "init { map<string, int> gold = {'a': 0, 'b': 0}; }
         turn a, b { gold[me] += pick([0, 1, 5, 2]); }
         end { if (round > 100000) { win(best(s in seats: gold[s])); } }
         float score(string seat) { return gold[seat]; }",
    );
    let played = BoardMatch::start(game, Setup::default()).unwrap();
    assert_eq!(Bot::new(SeatId(0)).choose(&played, Effort::playouts(100), 1, &|| false).unwrap(), "5");
}

#[test]
fn it_types_what_a_game_wants_to_hear() {
    let game = compile("turn a { if (prompt('Say the word') == 'sesame') { win(me); } draw(); }");
    assert_eq!(wins(&game, 1, Effort::playouts(300), 1), 1);
}

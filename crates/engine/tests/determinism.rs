//! A match is a value: replayed, cloned, or saved and restored at any point, it goes on the same.

use std::fs;
use std::sync::Arc;

use clix_engine::view::View;
use clix_engine::{BoardGame, BoardMatch, Input, Package, Rng, SeatId, Setup};

/// Keeps much in variables and suspended frames, and makes garbage, so that collections happen
/// between picks and inside them.
const CHURN: &str = "
    players 2 to 3;
    class Token { attr player: string; attr notes: string[]; }
    init { board(4, 4); map<Token, int> ages = {}; float total; }
    int place(string note) {
        string[] junk = [];
        for i in range(0, 300) { junk.add(note + i); }
        Tile t = pick(junk[7], [t in board: !(t is Token(player=me))], 'Wait');
        if (t == null) { return junk.length; }
        Token token = new Token(me, [junk[roll(20)]]);
        t = token;
        ages[token] = round;
        return suppose { for k in ages.keys { ages.remove(k); } } (ages.length) + ages.length;
    }
    turn each once together { total += place('setup'); }
    turn each {
        total += place(me) * random() + place(prompt('Say'));
        for token in ages.keys { if (token.tile == null) { ages.remove(token); } }
        show(me, 'total', total);
    }
    end { case 1: if (round > 12) { win(best(s in seats: count(t in Token(player=s): true))); } }";

fn games() -> Vec<Arc<BoardGame>> {
    let mut paths: Vec<_> = fs::read_dir("../../games").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.is_file());
    paths.sort();
    let bundled = paths
        .iter()
        .map(|path| Package::of_script(path.file_stem().unwrap().to_str().unwrap(), fs::read(path).unwrap()));
    let packages = bundled.chain([Package::of_script("churn", CHURN)]);
    packages.map(|package| BoardGame::compile(package).unwrap_or_else(|report| panic!("{report}"))).collect()
}

/// Mostly a legal move, and now and then a take-back, a resignation or nonsense.
fn any_input(played: &BoardMatch, rng: &mut Rng) -> Input {
    let waiting = played.waiting();
    let asked = waiting[rng.below(waiting.len())];
    let seat = played.seats()[asked.index()].clone();
    match (rng.below(400), played.ask(asked).unwrap().legal) {
        (0, _) => Input::Resign { seat },
        (1..40, _) => Input::Undo { seat },
        (40..60, _) | (_, None) => Input::Move { seat, text: format!("{}", rng.below(100)) },
        (_, Some(legal)) => Input::Move { seat, text: legal[rng.below(legal.len())].clone() },
    }
}

fn views(played: &BoardMatch) -> Vec<View> {
    let seats = (0..played.seats().len()).map(|seat| Some(SeatId(seat as u16)));
    seats.chain([None]).map(|viewer| played.view(viewer)).collect()
}

/// Plays a match, with a twin that is rebuilt in another way at random points.
fn check(game: &Arc<BoardGame>, seed: u64) {
    let name = format!("{} with seed {seed}", game.title());
    let mut rng = Rng::new(seed);
    let players = game.players().nth(rng.below(game.players().count()));
    let setup = Setup::new(seed, players);
    let mut played = BoardMatch::start(game.clone(), setup.clone()).unwrap();
    let (mut twin, mut shown) = (played.clone(), views(&played));
    for _ in 0..120 {
        if played.result().is_some() {
            break;
        }
        let (input, before) = (any_input(&played, &mut rng), played.hash());
        let outcome = played.apply(&input).map(|applied| applied.said);
        if outcome.is_err() {
            assert_eq!(played.hash(), before, "{name}: a refusal changed the state");
        }
        // The twin never sees most of the refused inputs.
        if outcome.is_ok() || rng.below(4) == 0 {
            assert_eq!(twin.apply(&input).map(|applied| applied.said), outcome, "{name}");
        }
        twin = match rng.below(30) {
            0 => BoardMatch::replay(game.clone(), setup.clone(), played.inputs()).unwrap(),
            1..4 => BoardMatch::restore(game.clone(), &twin.save()).unwrap(),
            4..8 => twin.clone(),
            _ => twin,
        };
        assert_eq!(twin.hash(), played.hash(), "{name}");
        for (old, new) in shown.iter_mut().zip(views(&twin)) {
            if let Some(delta) = old.delta_to(&new) {
                old.update(delta);
            }
        }
        assert_eq!(shown, views(&played), "{name}: deltas led to other views");
        assert_eq!(played.view_beside(&shown[0], None), played.view(None), "{name}");
        assert_eq!(played.look_fault(), None, "{name}");
    }
}

#[test]
fn every_game_is_the_same_however_its_state_was_reached() {
    for game in games() {
        (0..4).for_each(|seed| check(&game, seed));
    }
}

/// The compiler leaves out its shortcuts for coverage, so each copy checks the other.
#[test]
fn every_game_plays_the_same_when_compiled_for_coverage() {
    for game in games() {
        let traced = BoardGame::compile_for_coverage(game.package().clone()).unwrap();
        let [mut plain, mut traced] =
            [game, traced].map(|game| BoardMatch::start(game, Setup::default()).unwrap());
        let mut rng = Rng::new(1);
        while plain.result().is_none() && plain.inputs().len() < 100 {
            let input = any_input(&plain, &mut rng);
            assert_eq!(plain.apply(&input).is_ok(), traced.apply(&input).is_ok());
            assert_eq!(views(&plain), views(&traced));
        }
    }
}

fn churn(seed: u64) -> BoardMatch {
    BoardMatch::start(BoardGame::compile(Package::of_script("churn", CHURN)).unwrap(), Setup::new(seed, None))
        .unwrap()
}

#[test]
fn the_hash_tells_apart_states_that_differ_only_out_of_sight() {
    assert_eq!(views(&churn(1)), views(&churn(2)));
    assert_ne!(churn(1).hash(), churn(2).hash());

    let game = BoardGame::compile(Package::of_script("local", "turn a { int n = pick([1, 2]); pick([3]); }"))
        .unwrap();
    let [one, two] = ["1", "2"].map(|text| {
        BoardMatch::replay(
            game.clone(),
            Setup::default(),
            &[Input::Move { seat: "a".into(), text: text.into() }],
        )
        .unwrap()
    });
    assert_eq!(views(&one), views(&two));
    assert_ne!(one.hash(), two.hash());
}

#[test]
fn a_save_that_is_damaged_or_of_another_game_is_refused() {
    let played = churn(1);
    let mut saved = played.save();
    assert!(BoardMatch::restore(games().remove(0), &saved).is_none());
    assert!(BoardMatch::restore(played.game().clone(), &saved[..saved.len() / 2]).is_none());
    saved[40] ^= 1;
    assert!(BoardMatch::restore(played.game().clone(), &saved).is_none());
}

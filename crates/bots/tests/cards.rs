//! The bundled card games keep their secrets, from players and from bots, and the bots play well all the same.

use std::collections::BTreeMap;
use std::fs;

use clix_bots::{Bot, Effort};
use clix_engine::{Game, Input, Match, Package, Rng, SeatId, Setup};
use serde_json::json;

const FIRST: SeatId = SeatId(0);

/// Follows a game's own deal, and mixes up the cards that the first seat does not know.
const TWIST: &str = r#"
    (func boolean is-secret ((Card card))
      (return (|| (: card face-down) (== (: card cell (CardStack) seat) "p2"))))
    (let secrets (&list))
    (let places (&list))
    (each stack STACKS
      (each card (&cards stack)
        (each part (&list stack card (is-secret card)) (&push places part))
        (if ((is-secret card) (&push secrets card)))))
    (&shuffle secrets)
    (for i (0 (/ (&len places) 3))
      (&place (?: (places (+ (* i 3) 2)) (&pop secrets) (places (+ (* i 3) 1))) (places (* i 3))))"#;

fn bundled(name: &str, change: impl Fn(String) -> String) -> Game {
    let read = |file: &str| fs::read_to_string(format!("../../games/{name}/{file}"));
    let (main, text) = read("main.clix")
        .map_or_else(|_| ("world.json", read("world.json").unwrap()), |text| ("main.clix", text));
    let files = [(main, change(text)), ("game.toml", read("game.toml").unwrap())];
    let files = BTreeMap::from(files.map(|(path, text)| (path.to_owned(), text.into())));
    Game::compile(Package { name: name.into(), main: main.into(), files })
        .unwrap_or_else(|report| panic!("{report}"))
}

/// The first seat gets the same cards whatever the seed, and all the others differ.
fn twisted(name: &str, deck: &str, stacks: &str, stride: u64) -> Game {
    let stacked =
        format!("(let all (&cards {deck})) (for i (0 52) (&place (all (% (* i {stride}) 52)) {deck}))");
    bundled(name, |script| {
        script.replacen(&format!("(&shuffle-cards {deck})"), &stacked, 1) + &TWIST.replace("STACKS", stacks)
    })
}

fn start(game: &Game, seed: u64, players: u32) -> Match {
    Match::open_with_players(game.clone(), Setup::new(seed, Some(players))).unwrap().0
}

fn play(played: &mut Match, seat: SeatId, text: &str) {
    let input = Input::Move { seat: played.seats()[seat.index()].clone(), text: text.to_owned() };
    played.apply(&input).unwrap_or_else(|refusal| panic!("{text}: {}", refusal.reason));
}

fn any_move(played: &mut Match, seat: SeatId, rng: &mut Rng) -> String {
    let mut legal = played.ask(seat).unwrap().legal.unwrap();
    legal.swap_remove(rng.below(legal.len()))
}

/// All that the first seat and a spectator are sent.
fn sent(played: &mut Match) -> String {
    json!([played.view(Some(FIRST)), played.view(None), played.ask(FIRST)]).to_string()
}

/// Gives how often the bot was compared, before a card was turned up.
fn compare(game: &Game, players: u32, seed: u64) -> usize {
    let (mut twins, mut compared) = ([0, 1].map(|twin| start(game, 2 * seed + twin, players)), 0);
    assert_eq!(sent(&mut twins[0]), sent(&mut twins[1]), "{}", game.title());
    assert_ne!(twins[0].world().unwrap().save(), twins[1].world().unwrap().save());
    while twins[0].result().is_none() && compared < 6 && sent(&mut twins[0]) == sent(&mut twins[1]) {
        if twins[0].waiting() == [FIRST] {
            let choose = |twin: &mut Match| {
                Bot::new(FIRST).choose_in(twin, Effort::playouts(30), seed, &|| false).unwrap()
            };
            let moves = twins.each_mut().map(choose);
            assert_eq!(moves[0], moves[1], "{}, seed {seed}", game.title());
            twins.iter_mut().for_each(|twin| play(twin, FIRST, &moves[0]));
            compared += 1;
            continue;
        }
        // The other seat toys with a card of its own, draws and passes. None of that says what it holds.
        for (place, twin) in twins.iter_mut().enumerate() {
            let things = twin.view(Some(SeatId(1))).scene.unwrap().things.clone();
            let own = things.iter().rev().filter(|thing| thing.name != "card").nth(place + 1).unwrap();
            play(twin, SeatId(1), &format!("grab @{}", own.id));
        }
        for text in ["release", "deck>hand", "pass"] {
            assert_eq!(sent(&mut twins[0]), sent(&mut twins[1]), "before {text}");
            twins.iter_mut().for_each(|twin| play(twin, SeatId(1), text));
        }
        assert_eq!(sent(&mut twins[0]), sent(&mut twins[1]));
    }
    compared
}

#[test]
fn a_seat_and_its_bot_cannot_tell_apart_matches_that_differ_in_hidden_cards() {
    let strides = [3, 5, 7, 11, 15, 17, 19, 23];
    let games = [
        ("crazy-eights", "deck", "(&list deck (: ((&players) 1) (Player) hand))", 2),
        ("klondike", "stock", "(&list stock (columns 5) (columns 6))", 1),
    ];
    for (name, deck, stacks, players) in games {
        let compared: usize =
            strides.map(|stride| compare(&twisted(name, deck, stacks, stride), players, stride)).iter().sum();
        assert!(compared >= strides.len(), "{name} was compared only {compared} times");
    }
}

#[test]
fn no_card_of_another_hand_is_in_what_a_seat_is_sent() {
    let mut checked = 0;
    for (name, seed) in
        ["crazy-eights", "tabletop"].into_iter().flat_map(|name| (0..3).map(move |seed| (name, seed)))
    {
        let (mut played, mut rng) = (start(&bundled(name, |text| text), seed, 3), Rng::new(seed));
        for step in 0..40 {
            let waiting = played.waiting();
            let Some(&seat) = waiting.get(rng.below(waiting.len().max(1))) else { break };
            let text = if name == "tabletop" && step % 8 == 0 {
                "deal deck".into()
            } else {
                any_move(&mut played, seat, &mut rng)
            };
            play(&mut played, seat, &text);
            let (scene, others) = (played.view(Some(SeatId(1))).scene.unwrap(), sent(&mut played));
            let hand = scene
                .cells
                .iter()
                .filter_map(|cell| cell.stack.as_ref())
                .find(|stack| stack.name == "hand")
                .unwrap();
            for card in &scene.things {
                if card
                    .card
                    .as_ref()
                    .is_some_and(|own| own.stack == Some(hand.id) && own.playing && !own.down)
                {
                    let traces = [
                        format!("/{}\"", card.name),
                        format!("\"{}", card.name),
                        format!("\"id\":{},", card.id),
                    ];
                    assert!(traces.iter().all(|trace| !others.contains(trace)), "{name}: {traces:?}");
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 500, "{checked}");
}

/// With a deck that starts in order, so that the king of clubs is seen and lost again in each match.
#[test]
fn a_card_cannot_be_followed_through_a_shuffle() {
    let game = bundled("tabletop", |text| text.replace("\"IsShuffled\": 1", "\"IsShuffled\": 0"));
    let matches = (0..20).map(|seed| {
        let mut played = start(&game, seed, 2);
        let frames =
            ["deck>discards", "gather deck", "shuffle deck", "deck>hand:p2", "deck>middle"].map(|text| {
                play(&mut played, FIRST, text);
                sent(&mut played)
            });
        play(&mut played, FIRST, "flip middle");
        let scene = played.view(Some(FIRST)).scene.unwrap();
        let card =
            scene.things.iter().find(|thing| thing.card.as_ref().is_some_and(|own| own.playing && !own.down));
        (frames, card.map(|card| (card.id, card.name.clone())).unwrap())
    });
    let matches = Vec::from_iter(matches);
    let (frames, (id, name)) = &matches[0];
    assert!(frames[0].contains("cards/KC") && !frames[1].contains("cards/KC"));
    assert!(matches.iter().all(|(own, card)| own == frames && card.0 == *id));
    assert!(matches.iter().any(|(_, card)| card.1 != *name));
}

/// `bench/run strength` has the long measurement.
#[test]
fn a_bot_beats_random_play_at_crazy_eights() {
    let game = bundled("crazy-eights", |text| text);
    let is_won = |&seed: &u64| {
        let (mut played, mut rng, me) = (start(&game, seed, 2), Rng::new(seed), SeatId(seed as u16 % 2));
        while let Some(&seat) = played.waiting().first() {
            let text = match seat == me {
                true => {
                    Bot::new(me).choose_in(&mut played, Effort::playouts(30), rng.bits(), &|| false).unwrap()
                }
                false => any_move(&mut played, seat, &mut rng),
            };
            play(&mut played, seat, &text);
        }
        played.result().unwrap().winners == [played.seats()[me.index()].clone()]
    };
    let won = (0..30).filter(is_won).count();
    assert!(won >= 22, "it won {won} of 30 games");
}

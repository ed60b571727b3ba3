//! Matches that differ only in a secret look the same to a seat, and get the same move from its bot.

mod table;

use std::sync::Arc;

use clix_bots::{Bot, Effort};
use clix_engine::{BoardGame, BoardMatch, Rng, SeatId, Setup};
use table::{bundled, compile, play};

/// The deck and the other hand are secret, and so is a bid until both are made.
const CARDS: &str = "
    class Card { attr player: string; attr rank: int; }
    init {
        board(3, 2);
        int[] deck = range(1, 7);
        deck.shuffle();
        for t in board { Card card = new Card(seats[t.y], deck[t.x + 3 * t.y]); card.knownTo = [card.player]; t = card; }
        map<string, int> bids = {};
    }
    turn a, b once together { bids[me] = pick('Bid', [1, 2, 3]); }
    turn a, b { Card card = pick(Card(player=me)); print(card.rank + bids[me]); card.remove(); }
    end { if (Card().isEmpty) { win(best(s in seats: bids[s])); } }";

/// A secret that is kept in a variable alone.
const GUESS: &str = "
    init { int secret; }
    turn hider once { secret = pick([1, 2, 3, 4, 5, 6, 7, 8]); }
    turn seeker { if (pick([1, 2, 3, 4, 5, 6, 7, 8]) == secret) { win(me); } }
    end { if (round == 4) { win('hider'); } }";

/// Plays two matches in which the seat makes the same moves, and the others may differ, for as long as the
/// seat cannot tell them apart. Gives how often its bot was compared while their states differed.
fn compare(game: &Arc<BoardGame>, seat: SeatId, seeds: [u64; 2], rng: &mut Rng) -> usize {
    let mut twins = seeds.map(|seed| BoardMatch::start(game.clone(), Setup::new(seed, None)).unwrap());
    let (mut bots, mut compared) = ([Bot::new(seat), Bot::new(seat)], 0);
    let bytes = |played: &BoardMatch| {
        serde_json::to_string(&(played.view(Some(seat)), played.history(Some(seat)))).unwrap()
    };
    while twins[0].result().is_none()
        && compared < 6
        && twins[0].inputs().len() < 60
        && bytes(&twins[0]) == bytes(&twins[1])
    {
        let actor = *twins[0].waiting().iter().min_by_key(|&&other| other == seat).unwrap();
        if actor == seat {
            // One bot has followed the match, and the other meets it for the first time.
            bots[1] = Bot::new(seat);
            let seed = rng.bits();
            let moves = [0, 1]
                .map(|twin| bots[twin].choose(&twins[twin], Effort::playouts(60), seed, &|| false).unwrap());
            assert_eq!(moves[0], moves[1], "{}, seeds {seeds:?}", game.title());
            compared += usize::from(twins[0].hash() != twins[1].hash());
            twins.iter_mut().for_each(|twin| play(twin, seat, &moves[0]));
            continue;
        }
        // The other seat's moves differ if there is a pair that the seat cannot tell apart.
        let choose = |twin: &BoardMatch, rng: &mut Rng| {
            let (legal, mut next) = (twin.ask(actor).unwrap().legal.unwrap(), twin.clone());
            play(&mut next, actor, &legal[rng.below(legal.len())]);
            next
        };
        let first = choose(&twins[0], rng);
        let Some(second) =
            (0..200).map(|_| choose(&twins[1], rng)).find(|second| bytes(second) == bytes(&first))
        else {
            break;
        };
        twins = [first, second];
    }
    compared
}

#[test]
fn a_bot_chooses_alike_in_matches_that_its_seat_cannot_tell_apart() {
    let games = [
        (bundled("sea-battle"), 0, 3),
        (bundled("skirmish"), 1, 3),
        // Only the dice to come differ.
        (bundled("snakes-and-ladders"), 0, 150),
        (compile(CARDS), 0, 1500),
        (compile(GUESS), 1, 10),
    ];
    for (game, seat, pairs) in games {
        let mut rng = Rng::new(1);
        let compared: usize =
            (0..pairs).map(|pair| compare(&game, SeatId(seat), [2 * pair, 2 * pair + 1], &mut rng)).sum();
        assert!(compared >= 3, "{} was compared only {compared} times", game.title());
    }
}

#[test]
fn a_seat_is_sent_the_same_bytes_wherever_the_other_fleet_is() {
    let game = bundled("sea-battle");
    let seen = |seed| {
        let (mut played, mut rng) =
            (BoardMatch::start(game.clone(), Setup::new(seed, None)).unwrap(), Rng::new(seed));
        let frame = |played: &BoardMatch| {
            [Some(SeatId(0)), None].map(|viewer| serde_json::to_string(&played.view(viewer)).unwrap())
        };
        let mut frames = vec![frame(&played)];
        while let Some(ask) = played.ask(SeatId(1)) {
            let legal = ask.legal.unwrap();
            play(&mut played, SeatId(1), &legal[rng.below(legal.len())]);
            frames.push(frame(&played));
        }
        // The server sends nothing to a viewer whose view has not changed.
        frames.dedup();
        frames
    };
    (1..20).for_each(|seed| assert_eq!(seen(seed), seen(0), "seed {seed}"));
}

#[test]
fn a_bot_finds_a_secret_number_no_more_often_than_chance_allows() {
    let game = compile(GUESS);
    let found = (0..80).filter(|&seed| {
        let mut played = BoardMatch::start(game.clone(), Setup::default()).unwrap();
        let secret = (1 + Rng::new(seed + 1000).below(8)).to_string();
        play(&mut played, SeatId(0), &secret);
        Bot::new(SeatId(1)).choose(&played, Effort::playouts(200), seed, &|| false).unwrap() == secret
    });
    assert!(found.count() < 22);
}

//! Draws the sprites of playing cards and dice. A card is as high as a sprite's box, and five sevenths as wide.

use std::fmt::Write;

use serde_json::{Value, json};

pub const SUITS: [&str; 4] = ["spades", "hearts", "diamonds", "clubs"];
/// From the ace.
pub const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
/// A card's width, for a height of 1.
pub const ASPECT: f64 = 5.0 / 7.0;

// These paths have only relative steps, so that multiplying their numbers scales them, or turns them round.
/// Each is 10 high, about its middle.
const PIPS: [&str; 4] = [
    "m 0 -5 c 1.5 2.4 4.5 3.6 4.5 5.9 c 0 2.3 -2.9 2.8 -4 1.2 c .1 1.4 .6 2.3 1.4 2.9 l -3.8 0 c .8 -.6 1.3 -1.5 1.4 -2.9 c -1.1 1.6 -4 1.1 -4 -1.2 c 0 -2.3 3 -3.5 4.5 -5.9 z",
    "m 0 4.8 c -1.6 -2.8 -4.8 -4.4 -4.8 -6.9 c 0 -3.1 4 -3.5 4.8 -.4 c .8 -3.1 4.8 -2.7 4.8 .4 c 0 2.5 -3.2 4.1 -4.8 6.9 z",
    "m 0 -5.2 c 1.2 2 2.5 3.7 4.1 5.2 c -1.6 1.5 -2.9 3.2 -4.1 5.2 c -1.2 -2 -2.5 -3.7 -4.1 -5.2 c 1.6 -1.5 2.9 -3.2 4.1 -5.2 z",
    "m 0 -5 c 2.3 0 3 2.6 1.4 4.1 c 4.2 -1.6 4.6 4.6 .9 4.1 c -.8 -.1 -1.4 -.6 -1.8 -1.3 c .1 1.6 .6 2.5 1.4 3.1 l -3.8 0 c .8 -.6 1.3 -1.5 1.4 -3.1 c -.4 .7 -1 1.2 -1.8 1.3 c -3.7 .5 -3.3 -5.7 .9 -4.1 c -1.6 -1.5 -.9 -4.1 1.4 -4.1 z",
];
/// Strokes that are 14 high, from their top left.
const INDEXES: [&str; 13] = [
    "m 0 14 l 5 -14 l 5 14 m -8.3 -4 l 6.6 0",
    "m .5 3.8 c 0 -5 8.5 -5 8.5 0 c 0 3.5 -5 6 -8.5 10.2 l 9 0",
    "m .8 0 l 7.7 0 l -4.3 5.4 c 6.6 -.4 6.6 8.6 .4 8.6 c -2 0 -3.6 -.8 -4.4 -2.4",
    "m 7.4 14 l 0 -14 l -7.4 10 l 10 0",
    "m 8.5 0 l -7 0 l -.7 6.2 c 3 -2 8.4 -1.4 8.4 3.3 c 0 5 -6.6 5.6 -8.8 2.4",
    "m 8 1 c -4 -2.6 -7.8 .6 -7.6 8 c 0 6.6 8.8 6.6 8.8 .6 c 0 -5.4 -7.6 -5.6 -8.8 -.6",
    "m .3 0 l 9 0 c -3 4 -5.2 8.4 -5.8 14",
    "m 4.8 6.4 c -5 0 -5 -6.4 0 -6.4 c 5 0 5 6.4 0 6.4 c -6 0 -6 7.6 0 7.6 c 6 0 6 -7.6 0 -7.6",
    "m 1.6 13 c 4 2.6 7.8 -.6 7.6 -8 c 0 -6.6 -8.8 -6.6 -8.8 -.6 c 0 5.4 7.6 5.6 8.8 .6",
    "m -.6 1.8 l 1.8 -1.8 l 0 14 m 7.3 -14 c -4.8 0 -4.8 14 0 14 c 4.8 0 4.8 -14 0 -14",
    "m 7.5 0 l 0 10 c 0 5.3 -7 5.3 -7 .3",
    "m 5 0 c -6.8 0 -6.8 14 0 14 c 6.8 0 6.8 -14 0 -14 m .6 10 l 4.8 5",
    "m .8 0 l 0 14 m 8.2 -14 l -8.2 8.6 m 3 -3 l 5.8 8.4",
];
/// Where the pips of the two to the ten lie: a column from 0 to 2, and a place down it from 0 to 6.
const PATTERNS: [&str; 9] = [
    "10 16",
    "10 13 16",
    "00 20 06 26",
    "00 20 13 06 26",
    "00 20 03 23 06 26",
    "00 20 11 03 23 06 26",
    "00 20 11 03 23 15 06 26",
    "00 20 02 22 13 04 24 06 26",
    "00 20 11 02 22 04 24 15 06 26",
];
/// A die's pips, on a grid of nine that is numbered row by row.
const FACES: [&str; 6] = ["4", "26", "246", "0268", "02468", "023568"];

const CARD: &str = "M21.5 .8h57a6.4 6.4 0 0 1 6.4 6.4v85.6a6.4 6.4 0 0 1 -6.4 6.4h-57a6.4 6.4 0 0 1 -6.4 -6.4v-85.6a6.4 6.4 0 0 1 6.4 -6.4Z";
const GOLD: &str = "#eab53c";
const SKIN: &str = "#f6d7b6";
const INK: &str = "#2a2d36";

fn placed(path: &str, [x, y]: [f64; 2], scale: f64) -> String {
    path.split(' ').fold(format!("M{x:.1} {y:.1}"), |mut placed, word| {
        _ = match word.parse::<f64>() {
            Ok(number) => write!(placed, " {}", (number * scale * 100.0).round() / 100.0),
            Err(_) => write!(placed, "{word}"),
        };
        placed
    })
}

fn disc([x, y]: [f64; 2], radius: f64) -> String {
    format!("M{} {y}a{radius} {radius} 0 1 0 {1} 0a{radius} {radius} 0 1 0 -{1} 0Z", x - radius, 2.0 * radius)
}

fn filled(d: &str, fill: &str) -> Value {
    json!({"d": d, "fill": fill})
}

fn outlined(d: &str, fill: &str) -> Value {
    json!({"d": d, "fill": fill, "stroke": INK, "width": 0.9})
}

fn stroked(d: &str, stroke: &str, width: f64) -> Value {
    json!({"d": d, "stroke": stroke, "width": width})
}

fn blank() -> Value {
    json!({"d": CARD, "fill": "#fffdf7", "stroke": "#9a958a", "width": 0.9})
}

/// The jack, the queen or the king.
fn figure(rank: usize, pip: &str) -> Vec<Value> {
    let (hair, shade, hat) = match rank {
        11 => (
            "M43 50h24v14h-24Z",
            "#8a5a32",
            outlined("M41 52c-2 -13 24 -15 28 -2ZM61 42c3 -7 9 -9 14 -8c-2 5 -6 9 -12 10Z", "color"),
        ),
        12 => (
            "M43 50h24c5 9 4 17 7 26h-38c3 -9 2 -17 7 -26Z",
            "#c9763a",
            outlined("M44 50l-1 -9l6 4l6 -10l6 10l6 -4l-1 9Z", GOLD),
        ),
        _ => (
            "M42 50h26c2 14 -1 24 -13 31c-12 -7 -15 -17 -13 -31Z",
            "#e9e6df",
            outlined("M43 51l-3 -16l8 7l7 -10l7 10l8 -7l-3 16Z", GOLD),
        ),
    };
    vec![
        outlined("M32 94c0 -15 8 -21 23 -23c15 2 23 8 23 23Z", "color"),
        stroked("M44 75c-3 5 -4 11 -4 17M66 75c3 5 4 11 4 17", GOLD, 2.4),
        outlined(hair, shade),
        outlined(
            if rank == 13 { "M46 50h18v9c0 9 -18 9 -18 0Z" } else { "M46 50h18v10c0 14 -18 14 -18 0Z" },
            SKIN,
        ),
        filled(&(disc([51.3, 57.0], 1.2) + &disc([58.7, 57.0], 1.2)), INK),
        stroked(
            if rank == 13 { "M50 64c2 -3 8 -3 10 0" } else { "M52.5 64c1.5 1.4 3.5 1.4 5 0" },
            if rank == 12 { "#c8342c" } else { INK },
            1.1,
        ),
        hat,
        filled(&placed(pip, [55.0, 87.0], 0.95), "#fffdf7"),
    ]
}

fn face(rank: usize, suit: usize) -> Vec<Value> {
    let pip = PIPS[suit];
    let (size, spread, height) = if rank < 4 {
        (1.75, 0.0, 6.7)
    } else if rank < 7 {
        (1.55, 13.0, 6.9)
    } else {
        (1.25, 13.5, 7.6)
    };
    let pattern =
        PATTERNS.get(rank.wrapping_sub(2)).into_iter().flat_map(|pattern| pattern.split(' ')).map(|place| {
            let [column, down] =
                [0, 1].map(|digit| f64::from(place.as_bytes()[digit] - b'0') - [1.0, 3.0][digit]);
            // Those between two rows lie halfway.
            let down = if rank < 9 && down.abs() == 2.0 { down * 0.75 } else { down };
            placed(pip, [53.0 + spread * column, 64.0 + height * down], if down > 0.0 { -size } else { size })
        });
    let ace = (rank == 1).then(|| placed(pip, [51.0, 62.0], 4.2));
    let corners = [placed(pip, [73.0, 15.5], 1.75), placed(pip, [25.0, 34.0], 1.05)];
    let pips = String::from_iter(corners.into_iter().chain(pattern).chain(ace));
    let layers = [
        blank(),
        stroked(&placed(INDEXES[rank - 1], [21.0, 7.5], 1.15), "color", 3.1),
        filled(&pips, "color"),
    ];
    layers.into_iter().chain((rank > 10).then(|| figure(rank, pip)).into_iter().flatten()).collect()
}

fn back() -> Vec<Value> {
    let places = (0..9)
        .flat_map(|row| (0..5 - row % 2).map(move |column| [30 + 10 * column + 5 * (row % 2), 14 + 9 * row]));
    let lattice = String::from_iter(places.map(|at| placed(PIPS[2], at.map(f64::from), 0.85)));
    vec![
        blank(),
        filled(
            "M23 5h54a3.6 3.6 0 0 1 3.6 3.6v82.8a3.6 3.6 0 0 1 -3.6 3.6h-54a3.6 3.6 0 0 1 -3.6 -3.6v-82.8a3.6 3.6 0 0 1 3.6 -3.6Z",
            "color",
        ),
        filled(&lattice, "#ffffff38"),
        json!({"d": disc([50.0; 2], 14.0), "fill": "shade", "stroke": GOLD, "width": 1.6}),
        filled("M50 39l3 8l8 3l-8 3l-3 8l-3 -8l-8 -3l8 -3Z", GOLD),
    ]
}

fn die(face: &str) -> Vec<Value> {
    let pips = face.bytes().map(|place| {
        disc([(place - b'0') % 3, (place - b'0') / 3].map(|at| 29.0 + 21.0 * f64::from(at)), 7.5)
    });
    let body =
        "M24 8h52a16 16 0 0 1 16 16v52a16 16 0 0 1 -16 16h-52a16 16 0 0 1 -16 -16v-52a16 16 0 0 1 16 -16Z";
    vec![
        json!({"d": body, "fill": "color", "stroke": "shade", "width": 3}),
        filled(&String::from_iter(pips), "ink"),
    ]
}

/// "10H"
pub fn name(rank: usize, suit: usize) -> String {
    format!("{}{}", RANKS[rank - 1], SUITS[suit][..1].to_uppercase())
}

/// Each sprite's name, with a way to draw it.
pub(crate) fn sprites() -> impl Iterator<Item = (String, Box<dyn Fn() -> Vec<Value>>)> {
    type Drawn = Box<dyn Fn() -> Vec<Value>>;
    let cards = (0..4).flat_map(|suit| {
        (1..=13).map(move |rank| {
            (format!("cards/{}", name(rank, suit)), Box::new(move || face(rank, suit)) as Drawn)
        })
    });
    let dice =
        (1..).zip(FACES).map(|(pips, face)| (format!("dice/{pips}"), Box::new(move || die(face)) as Drawn));
    cards.chain([("cards/back".to_owned(), Box::new(back) as Drawn)]).chain(dice)
}

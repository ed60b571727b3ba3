//! What one seat learns from one input. The real match and every imagined one are seen in the same way,
//! so that they can be compared.

use std::collections::BTreeMap;

use clix_engine::{CellSight, Event, Gist, Position, SeatId};

use crate::hashing::{self, of_words};

/// A pick with at most this many options has a fact for each, so that a hand of cards can be partly right.
const FEW_OPTIONS: usize = 20;
/// Words of one line that are facts of their own, for the same reason.
const LINE_WORDS: usize = 60;

/// What kind of thing a fact is about.
#[derive(Clone, Copy)]
enum Topic {
    Pieces,
    Count,
    Ground,
    Lines,
    Word,
    Die,
    Figure,
    Standing,
    Question,
    Option,
}

fn fact(topic: Topic, subject: u64, value: u64) -> u64 {
    hashing::mix(hashing::mix(topic as u64 + 1, subject), value)
}

/// What a seat chose.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pick {
    Option {
        key: u64,
        index: usize,
        gist: Gist,
    },
    Typed(String),
    /// It is to be chosen afresh.
    Open,
}

/// What a seat knows of why something happened.
#[derive(Clone, Debug)]
pub(crate) enum Cause {
    Opening,
    Own(Pick),
    /// Other seats made picks: any number that it could not notice, and then one that it did.
    Others,
    /// A seat left, with the words that say how.
    Left(SeatId, &'static str),
}

/// A tile that changed, which hints at the picks behind it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clue {
    pub fact: u64,
    pub gist: Gist,
}

/// One moment at which a seat noticed something. A bot is given these and nothing else.
#[derive(Clone, Debug)]
pub(crate) struct Glimpse {
    pub cause: Cause,
    /// A hash of each thing that changed or was said, sorted.
    pub facts: Vec<u64>,
    pub clues: Vec<Clue>,
    /// Each less one, as chance gives them.
    pub dice: Vec<u64>,
    /// The lines that it read.
    pub lines: Vec<String>,
    /// Whether the seat is then to act.
    pub asked: bool,
    /// A hash of this glimpse and all before it.
    pub trail: u64,
}

/// Takes down what an [`Eye`] notices.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    pub facts: Vec<u64>,
    /// For each tile that changed: its place in the order of sight, its first fact, and its pieces if they did.
    pub tiles: Vec<(usize, u64, u64)>,
    cells: Vec<CellSight>,
    keys: Vec<u64>,
}

impl Notes {
    pub fn clear(&mut self) {
        self.facts.clear();
        self.tiles.clear();
    }

    /// How many facts are in these or in the glimpse, but not in both.
    pub fn differences(&mut self, glimpse: &Glimpse) -> u32 {
        self.facts.sort_unstable();
        let mut theirs = glimpse.facts.iter().peekable();
        let shared = self.facts.iter().filter(|&fact| {
            while theirs.next_if(|&other| other < fact).is_some() {}
            theirs.next_if_eq(&fact).is_some()
        });
        (self.facts.len() + glimpse.facts.len() - 2 * shared.count()) as u32
    }
}

/// How things last looked to a seat.
#[derive(Clone, Debug, Default)]
pub(crate) struct Eye {
    cells: Vec<CellSight>,
    figures: BTreeMap<u64, u64>,
    standing: u64,
    question: u64,
}

impl Eye {
    /// Adds to the notes all that is new to the seat, after an input that had these events. Gives the cost in fuel.
    pub fn look(&mut self, seat: SeatId, position: &Position, events: &[Event], notes: &mut Notes) -> u64 {
        self.look_at_boards(seat, position, notes);
        self.listen(seat, events, &mut notes.facts);

        let seats = [position.waiting(), position.out()]
            .map(|seats| of_words(seats.seats().map(|seat| u64::from(seat.0) + 1)));
        let standing = of_words(seats.into_iter().chain([position.turn().into()]));
        if std::mem::replace(&mut self.standing, standing) != standing {
            notes.facts.push(fact(Topic::Standing, 0, standing));
        }
        position.option_keys(seat, &mut notes.keys);
        let question = of_words(
            position.prompt(seat).map(hashing::of_text).into_iter().chain(notes.keys.iter().copied()),
        );
        if std::mem::replace(&mut self.question, question) != question {
            notes.facts.push(fact(Topic::Question, 0, question));
            if notes.keys.len() <= FEW_OPTIONS {
                notes.facts.extend(notes.keys.iter().map(|&key| fact(Topic::Option, 0, key)));
            }
        }
        (100 + 10 * self.cells.len() + 5 * notes.keys.len() + 10 * notes.facts.len()) as u64
    }

    fn look_at_boards(&mut self, seat: SeatId, position: &Position, notes: &mut Notes) {
        position.sight(Some(seat), &mut notes.cells);
        self.cells.resize(notes.cells.len(), CellSight::default());
        for (index, (old, new)) in self.cells.iter_mut().zip(&notes.cells).enumerate() {
            if old == new {
                continue;
            }
            let aspects = [
                (Topic::Pieces, old.pieces, new.pieces),
                (Topic::Count, old.count.into(), new.count.into()),
                (Topic::Ground, old.ground, new.ground),
            ];
            let first = notes.facts.len();
            let changed = aspects.into_iter().filter(|(_, old, new)| old != new);
            notes.facts.extend(changed.map(|(topic, _, new)| fact(topic, index as u64, new)));
            notes.tiles.push((
                index,
                notes.facts[first],
                if old.pieces == new.pieces { 0 } else { new.pieces },
            ));
            *old = *new;
        }
    }

    fn listen(&mut self, seat: SeatId, events: &[Event], facts: &mut Vec<u64>) {
        let (mut lines, mut dice, mut shown) = (None, 0, BTreeMap::new());
        for event in events {
            match event {
                Event::Shown { seat, label, value } => {
                    shown.insert(
                        hashing::mix(hashing::of_text(label), seat.0.into()),
                        hashing::of_text(value),
                    );
                }
                Event::Rolled { die, .. } => {
                    facts.push(fact(Topic::Die, dice, u64::from(die.sides) << 32 | u64::from(die.value)));
                    dice += 1;
                }
                _ => {
                    let Some(line) = line_for(seat, event) else { continue };
                    lines = Some(hashing::mix(lines.unwrap_or(1), hashing::of_text(line)));
                    let words = (0..).zip(line.split(' ').take(LINE_WORDS));
                    facts.extend(words.map(|(place, word)| fact(Topic::Word, place, hashing::of_text(word))));
                }
            }
        }
        facts.extend(lines.map(|lines| fact(Topic::Lines, 0, lines)));
        // Showing a figure as it already stands tells nothing. An empty one, whose hash is 0, is none.
        for (figure, value) in shown {
            if self.figures.insert(figure, value).unwrap_or(0) != value {
                facts.push(fact(Topic::Figure, figure, value));
            }
        }
    }
}

pub(crate) fn line_for(seat: SeatId, event: &Event) -> Option<&str> {
    match event {
        Event::Said(line) => Some(line),
        Event::Told(to, line) if *to == seat => Some(line),
        _ => None,
    }
}

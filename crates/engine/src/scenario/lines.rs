//! Reads the lines of a test file. Each is a word, what it is about, and perhaps `:` and a value.

use std::str::FromStr;

use clix_compiler::{Diagnostic, Source, Span, closest};

use crate::{Input, Profile};

#[rustfmt::skip]
const USAGES: [&str; 35] = [
    "test: NAME", "seed: NUMBER", "players: NUMBER",
    "move SEAT: MOVE", "moves [SEAT]: MOVE MOVE…", "undo SEAT", "resign SEAT", "refused: PART OF THE REASON",
    "expect: LINE", "told SEAT: LINE", "prompt SEAT: TEXT", "legal SEAT: MOVE MOVE…", "waiting: SEAT SEAT…",
    "tile TILE [for SEAT]: WORDS", "look TILE [for SEAT]: WORDS", "figures SEAT: LABEL VALUE, LABEL VALUE…",
    "dice: NUMBER NUMBER…", "turn: NUMBER", "result: MESSAGE", "winners: SEAT SEAT…", "perft DEPTH: COUNT",
    "option NAME: VALUE", "pace: TICKS", "tick: TICKS", "join SEAT[: JSON]", "leave SEAT", "walk SEAT: TILE OR NAME",
    "controls SEAT: X Y [BUTTON…]", "computer SEAT", "count STACK: NUMBER", "at SEAT: TILE", "carries SEAT: NAME NAME…",
    "record SEAT: JSON", "pay SEAT", "decline SEAT",
];

#[derive(Debug)]
pub(super) enum Line<'a> {
    Test(&'a str),
    Seed(u64),
    Players(u32),
    Option(&'a str, &'a str),
    /// The ticks that pass after each move in a world.
    Pace(u32),
    Act(Action<'a>),
    Refused(&'a str),
    /// A line that was printed to everyone, or else told to one seat.
    Heard(Option<&'a str>, &'a str),
    Check(Question<'a>, &'a str),
}

#[derive(Debug)]
pub(super) enum Action<'a> {
    Input(Input),
    /// Each is played by this seat, or else by the first that waits.
    Moves(Option<&'a str>, Vec<&'a str>),
    /// A seat and its goal.
    Walk(&'a str, &'a str),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Question<'a> {
    Prompt(&'a str),
    Legal(&'a str),
    Waiting,
    /// With the seat that is looking, unless it is a spectator.
    Tile(&'a str, Option<&'a str>),
    Look(&'a str, Option<&'a str>),
    Figures(&'a str),
    Dice,
    Turn,
    Result,
    Winners,
    Perft(u32),
    Count(&'a str),
    At(&'a str),
    Carries(&'a str),
    Record(&'a str),
}

/// Splits at spaces, but for those inside double quotes.
pub(super) fn words(text: &str) -> Vec<&str> {
    let parts = text.split('"').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

/// The lines that say something, or else an error for each that cannot be read.
pub(super) fn read(source: &Source) -> Result<Vec<(Span, Line<'_>)>, Vec<Diagnostic>> {
    let (mut lines, mut errors, mut start) = (Vec::new(), Vec::new(), 0);
    for whole in source.text.split('\n') {
        let (text, indent) = (whole.trim(), whole.len() - whole.trim_start().len());
        let span = Span::of(start + indent..start + indent + text.len());
        start += whole.len() + 1;
        if text.is_empty() || text.starts_with("//") {
            continue;
        }
        match parse(text) {
            Some(line) => lines.push((span, line)),
            None => errors.push(misread(text, span)),
        }
    }
    if errors.is_empty() { Ok(lines) } else { Err(errors) }
}

fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

/// A player who has an account, which has the number of their seat.
fn with_record(seat: &str, json: &str) -> Option<Input> {
    let record: serde_json::Map<_, _> = serde_json::from_str(json).ok()?;
    let record = record.into_iter().map(|(key, value)| (key, value.to_string())).collect();
    let profile = Profile { user: number(seat.strip_prefix('p')?)?, record, ..Profile::default() };
    Some(Input::Join { seat: seat.to_owned(), name: None, square: None, profile: Some(Box::new(profile)) })
}

fn parse(text: &str) -> Option<Line<'_>> {
    // A tile of a named board has a colon of its own, with no space after it.
    let parts = text.split_once(": ").or(text.strip_suffix(':').map(|head| (head, "")));
    let Some((head, value)) = parts else {
        return Some(Line::Act(Action::Input(match words(text)[..] {
            ["undo", seat] => Input::Undo { seat: seat.to_owned() },
            ["resign", seat] => Input::Resign { seat: seat.to_owned() },
            ["join", seat] => Input::join(seat.to_owned()),
            ["computer", seat] => Input::Bot { seat: seat.to_owned(), plays: true },
            [answer @ ("pay" | "decline"), seat] => Input::settled(seat.to_owned(), answer == "pay"),
            ["leave", seat] => Input::Leave { seat: seat.to_owned() },
            _ => return None,
        })));
    };
    let value = value.trim();
    let check = |question| Line::Check(question, value);
    Some(match words(head)[..] {
        ["test"] => Line::Test(value),
        ["seed"] => Line::Seed(number(value)?),
        ["players"] => Line::Players(number(value)?),
        ["move", seat] => {
            Line::Act(Action::Input(Input::Move { seat: seat.to_owned(), text: value.to_owned() }))
        }
        ["moves"] if !value.is_empty() => Line::Act(Action::Moves(None, words(value))),
        ["moves", seat] if !value.is_empty() => Line::Act(Action::Moves(Some(seat), words(value))),
        ["option", name] => Line::Option(name, value),
        ["pace"] => Line::Pace(number(value)?),
        ["tick"] => Line::Act(Action::Input(Input::Tick { count: number(value)? })),
        ["controls", seat] if let [x, y, held @ ..] = &words(value)[..] => {
            let held = held.iter().map(|&button| button.to_owned()).collect();
            Line::Act(Action::Input(Input::controls(seat.to_owned(), [number(x)?, number(y)?], held)))
        }
        ["join", seat] => Line::Act(Action::Input(with_record(seat, value)?)),
        ["record", seat] => check(Question::Record(seat)),
        ["walk", seat] => Line::Act(Action::Walk(seat, value)),
        ["count", stack] => check(Question::Count(stack)),
        ["at", seat] => check(Question::At(seat)),
        ["carries", seat] => check(Question::Carries(seat)),
        ["refused"] => Line::Refused(value),
        ["expect"] => Line::Heard(None, value),
        ["told", seat] => Line::Heard(Some(seat), value),
        ["prompt", seat] => check(Question::Prompt(seat)),
        ["legal", seat] => check(Question::Legal(seat)),
        ["waiting"] => check(Question::Waiting),
        ["tile", tile] => check(Question::Tile(tile, None)),
        ["tile", tile, "for", seat] => check(Question::Tile(tile, Some(seat))),
        ["look", tile] => check(Question::Look(tile, None)),
        ["look", tile, "for", seat] => check(Question::Look(tile, Some(seat))),
        ["figures", seat] => check(Question::Figures(seat)),
        ["dice"] => check(Question::Dice),
        ["turn"] => check(Question::Turn),
        ["result"] => check(Question::Result),
        ["winners"] => check(Question::Winners),
        ["perft", depth] => check(Question::Perft(number(depth)?)),
        _ => return None,
    })
}

fn first_word(text: &str) -> &str {
    text.split([' ', '\t', ':']).next().unwrap_or_default()
}

fn misread(text: &str, span: Span) -> Diagnostic {
    let word = first_word(text);
    if let Some(usage) = USAGES.into_iter().find(|usage| first_word(usage) == word) {
        return Diagnostic::error(span, format!("this `{word}` cannot be read"))
            .hint(format!("write `{usage}`"));
    }
    let known = USAGES.map(first_word);
    Diagnostic::error(
        Span { end: span.start + word.len() as u32, ..span },
        "no line of a test begins like this",
    )
    .hint(format!("begin with `//` for a comment, or with one of: {}", known.join(", ")))
    .suggest(closest(word, known))
}

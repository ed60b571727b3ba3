//! What a seat is asked, and its options as move strings.

use std::collections::{BTreeMap, BTreeSet};

use clix_compiler::ir::Ty;
use clix_compiler::tiler::{Choice, unpack_coord};
use clix_vm::{Heap, Ref, Slot};
use clix_world::{Cell, Object};

use super::{Answer, Position};
use crate::sight::{self, Seen};
use crate::state::{ask, global_ref, root, step};
use crate::view::{Ask, Labelled};
use crate::{Refusal, SeatId, Viewers, limits, words};

/// The record of a pick that waits for its answer.
#[derive(Clone, Copy)]
pub(crate) struct Question(pub Ref);

impl Question {
    #[inline]
    pub fn choice(self, heap: &Heap) -> Choice {
        Choice::of(heap.get(self.0, ask::CHOICE))
    }

    /// With the buttons; `None` for a typed line.
    #[inline]
    pub fn count(self, heap: &Heap) -> Option<usize> {
        let length = |field| heap.get_ref(self.0, field).some().map(|list| heap.length(list));
        Some(length(ask::OPTIONS)? + length(ask::BUTTONS).unwrap_or(0))
    }

    /// An option, or else the text of a button beside them.
    #[inline]
    pub fn option(self, heap: &Heap, index: usize) -> Result<Slot, Ref> {
        let options = heap.items(heap.get_ref(self.0, ask::OPTIONS));
        options
            .get(index)
            .copied()
            .ok_or_else(|| Ref::of(heap.item(heap.get_ref(self.0, ask::BUTTONS), index - options.len())))
    }
}

/// One option, as a player meets it.
struct Offer {
    text: String,
    is_button: bool,
    /// The piece that it is or moves.
    piece: Option<Object>,
}

impl Position {
    /// Each waiting turn's seat, with its question.
    #[inline]
    pub(super) fn questions(&self) -> impl Iterator<Item = (SeatId, Question)> {
        let (heap, asks) = (self.heap(), global_ref(self.heap(), root::ASKS));
        Viewers(heap.global(root::ASKING))
            .seats()
            .map(move |owner| (owner, Question(heap.get_ref(asks, owner.index()))))
    }

    #[inline]
    pub(crate) fn question(&self, seat: SeatId) -> Option<(SeatId, Question)> {
        self.questions().find(|(_, question)| self.heap().get(question.0, ask::SEAT) == Slot::from(seat.0))
    }

    /// How many options a seat has: 0 if it is not asked, and `None` if it is to type a line.
    #[inline]
    pub fn option_count(&self, seat: SeatId) -> Option<usize> {
        self.question(seat).map_or(Some(0), |(_, question)| question.count(self.heap()))
    }

    /// Fills `keys` with a number for each option that is the same wherever its move string is, but
    /// for any `#2`. It is much quicker than [`Self::legal`].
    #[inline]
    pub fn option_keys(&self, seat: SeatId, keys: &mut Vec<u64>) {
        keys.clear();
        let (heap, Some((_, question))) = (self.heap(), self.question(seat)) else { return };
        let choice = question.choice(heap);
        keys.extend((0..question.count(heap).unwrap_or(0)).map(|index| {
            match (question.option(heap, index), choice) {
                (Err(button), _) => heap.text_hash(button),
                (Ok(text), Choice::Text) => heap.text_hash(Ref::of(text)),
                (Ok(made), Choice::Move) => Heap::mix(
                    Heap::mix(0, heap.get(Ref::of(made), step::FROM)),
                    heap.get(Ref::of(made), step::TO),
                ),
                (Ok(piece), Choice::Piece) => match Object(Ref::of(piece)).cell(heap) {
                    Cell::NULL => {
                        sight::piece_fact(&self.game, heap, Object(Ref::of(piece)), Viewers::of(Some(seat)))
                    }
                    tile => tile.0,
                },
                (Ok(bits), _) => bits,
            }
        }));
    }

    fn offer(&self, seat: SeatId, question: Question, index: usize) -> Offer {
        let heap = self.heap();
        let on_board = |text, piece| Offer { text, is_button: false, piece };
        let button = |text| Offer { text, is_button: true, piece: None };
        let slot = match question.option(heap, index) {
            Ok(slot) => slot,
            Err(text) => return button(heap.text(text).to_owned()),
        };
        match question.choice(heap) {
            Choice::Tile => on_board(words::cell(heap, Cell(slot)), None),
            Choice::Coord => on_board(words::place("", unpack_coord(slot).0, unpack_coord(slot).1), None),
            Choice::Move => on_board(
                words::movement(heap, Ref::of(slot)),
                Some(Object(heap.get_ref(Ref::of(slot), step::PIECE))),
            ),
            Choice::Piece => match (Object(Ref::of(slot)), Object(Ref::of(slot)).cell(heap)) {
                (piece, Cell::NULL) => button(self.describe(seat, piece)),
                (piece, tile) => on_board(words::cell(heap, tile), Some(piece)),
            },
            Choice::Text | Choice::Typed => button(heap.text(Ref::of(slot)).to_owned()),
            Choice::Integer => button(words::value(heap, &Ty::Long, slot)),
            Choice::Float => button(words::value(heap, &Ty::Float, slot)),
            Choice::Bool => button(words::value(heap, &Ty::Bool, slot)),
        }
    }

    /// A piece in words, as far as the seat may know it.
    fn describe(&self, seat: SeatId, piece: Object) -> String {
        let heap = self.heap();
        if sight::seen(heap, piece, Viewers::of(Some(seat))) != Seen::FaceUp
            || sight::is_fogged(heap, piece.cell(heap), Viewers::of(Some(seat)))
        {
            return "face-down piece".to_owned();
        }
        let name = words::piece(&self.game, heap, piece);
        words::detail(&self.game, heap, piece.0).map(|detail| format!("{name}, {detail}")).unwrap_or(name)
    }

    /// The options with their move strings, which all differ.
    fn offers(&self, seat: SeatId, question: Question) -> Option<Vec<(String, Offer)>> {
        let offers: Vec<Offer> =
            (0..question.count(self.heap())?).map(|index| self.offer(seat, question, index)).collect();
        // For each text, the last number that it was given. An option's own text may look like a numbered one.
        let mut numbers: BTreeMap<&str, usize> =
            offers.iter().map(|offer| (offer.text.as_str(), 0)).collect();
        let mut strings = Vec::with_capacity(offers.len());
        for Offer { text, .. } in &offers {
            let numbered =
                |number: usize| if number == 1 { text.clone() } else { format!("{text}#{number}") };
            let free = |&number: &usize| number == 1 || !numbers.contains_key(numbered(number).as_str());
            let number = (numbers[text.as_str()] + 1..).find(free).unwrap_or(1);
            numbers.insert(text, number);
            strings.push(numbered(number));
        }
        Some(strings.into_iter().zip(offers).collect())
    }

    /// A seat's move strings, by option; `None` if it is to type a line.
    pub fn legal(&self, seat: SeatId) -> Option<Vec<String>> {
        let Some((_, question)) = self.question(seat) else { return Some(Vec::new()) };
        Some(self.offers(seat, question)?.into_iter().map(|(text, _)| text).collect())
    }

    /// The prompt, or `None` if the seat is not asked. A position that nobody listened to has only default prompts.
    pub fn prompt(&self, seat: SeatId) -> Option<&str> {
        let (heap, (_, question)) = (self.heap(), self.question(seat)?);
        let given = [ask::PROMPT, ask::LAST_LINE]
            .into_iter()
            .find_map(|field| heap.get_ref(question.0, field).some());
        Some(given.map(|text| heap.text(text)).unwrap_or(match question.choice(heap) {
            Choice::Tile | Choice::Coord => "Choose a tile",
            Choice::Piece => "Choose a piece",
            Choice::Move => "Choose a move",
            Choice::Typed => "Type your answer",
            Choice::Text | Choice::Integer | Choice::Float | Choice::Bool => "Choose one",
        }))
    }

    pub(crate) fn ask(&self, seat: SeatId) -> Option<Ask> {
        let mut ask = Ask { prompt: self.prompt(seat)?.to_owned(), ..Ask::default() };
        let Some(offers) = self.offers(seat, self.question(seat)?.1) else { return Some(ask) };
        let numbered = offers.iter().filter(|(text, offer)| *text != offer.text);
        let repeated: BTreeSet<&str> = numbered.map(|(_, offer)| offer.text.as_str()).collect();
        for (text, offer) in &offers {
            if offer.is_button {
                ask.buttons.push(Labelled { text: text.clone(), label: offer.text.clone() });
            } else if repeated.contains(offer.text.as_str()) {
                let label = offer.piece.map_or_else(|| text.clone(), |piece| self.describe(seat, piece));
                ask.alike.push(Labelled { text: text.clone(), label });
            }
        }
        Some(Ask { legal: Some(offers.into_iter().map(|(text, _)| text).collect()), ..ask })
    }

    /// The answer that a move string stands for.
    pub fn understand<'a>(&self, seat: SeatId, text: &'a str) -> Result<Answer<'a>, Refusal> {
        let (_, question) = self.question(seat).ok_or_else(|| self.not_asked(seat))?;
        let Some(count) = question.count(self.heap()) else {
            if text.chars().count() > limits::TYPED || text.contains(['\n', '\r']) {
                return Err(Refusal::illegal(format!(
                    "An answer is one line of at most {} characters.",
                    limits::TYPED
                )));
            }
            return Ok(Answer::Typed(text));
        };
        // The first of the options that are alike has no number, so the others' are seldom needed.
        let plain = (0..count).find(|&index| self.offer(seat, question, index).text == text);
        plain
            .or_else(|| self.legal(seat)?.iter().position(|option| option == text))
            .map(Answer::Option)
            .ok_or_else(|| {
                let what = match question.choice(self.heap()) {
                    Choice::Tile | Choice::Coord => "a tile that can be chosen",
                    Choice::Piece => "a piece that can be chosen",
                    Choice::Move => "a legal move",
                    _ => "one of the options",
                };
                Refusal::illegal(format!("'{}' is not {what} now.", words::caption(text)))
            })
    }
}

//! What a search needs to know of a position, besides how it moves on.

use std::collections::BTreeSet;
use std::hash::Hasher;

use clix_compiler::ir::Ty;
use clix_compiler::tiler::{Choice, unpack_coord};
use clix_vm::{Exit, Heap, Kind, Ref};
use clix_world::{Cell, Grid, Object};
use siphasher::sip::SipHasher13;

use crate::host::{Env, Host};
use crate::state::{self, step};
use crate::{BoardGame, Position, Refusal, SeatId, Viewers, limits, sight, view};

/// Where a tile is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place(Cell);

impl Place {
    /// In steps without diagonals, if both are on one board.
    pub fn distance(self, other: Self) -> Option<u32> {
        let (from, to) = (self.0, other.0);
        (from.grid() == to.grid()).then(|| from.x().abs_diff(to.x()) + from.y().abs_diff(to.y()))
    }
}

/// What an option is about, for finding one like it in another position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gist {
    /// The tile, the piece's tile, or where the move goes.
    pub place: Option<Place>,
    /// The [`CellSight::pieces`](crate::CellSight::pieces) of its piece, alone and face up; 0 for none.
    pub pieces: u64,
}

impl Position {
    /// What the script's `score` makes of a seat's chances, unless it has none or it faults.
    pub fn score(&mut self, seat: SeatId) -> Option<f64> {
        self.run_score(seat, Env { fuel: limits::SCORE_FUEL, ..Env::default() })
            .ok()?
            .filter(|score| !score.is_nan())
    }

    /// Whatever it changes is undone. Its chance is its own, since the match's would foretell the next roll.
    fn run_score(&mut self, seat: SeatId, mut env: Env<'_>) -> clix_vm::Result<Option<f64>> {
        let Some((func, ty)) = &self.game.script.game.score else { return Ok(None) };
        self.machine.heap.refuel(env.fuel);
        self.machine.heap.mark()?;
        let (program, name) = (&self.game.script.program, self.game.seat_texts[seat.index()]);
        let exit =
            self.machine.call(program, &mut Host::new(&self.game, &mut env, 0, 0), *func, &[name.slot()]);
        self.machine.heap.unwind(0);
        let Exit::Returned(slot) = exit? else { return Ok(None) };
        Ok(Some(if *ty == Ty::Float { f64::from_bits(slot) } else { slot as i64 as f64 }))
    }

    /// Runs `score` and `look` for the lines that they reach, and gives the faults that bots and views pass over.
    pub fn inspect(&mut self, lines: &mut BTreeSet<u32>) -> Vec<Refusal> {
        let scoring = (0..self.seats().len() as u16).find_map(|seat| {
            let env = Env { fuel: limits::SCORE_FUEL, lines: Some(lines), ..Env::default() };
            self.run_score(SeatId(seat), env).err()
        });
        let scoring = scoring.map(|fault| self.game.refusal_for(&fault));
        scoring.into_iter().chain(view::look_fault(self, Some(lines))).collect()
    }

    /// Equal for equal states. It covers secrets, so it is no part of any view.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = SipHasher13::new();
        self.digest(&mut hasher);
        hasher.finish()
    }

    /// How many words a copy of it takes.
    #[inline]
    pub fn size(&self) -> usize {
        self.heap().words().len()
    }

    /// The tiles, in the order of [`Self::sight`].
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.tiles().map(Place)
    }

    /// Of one of the options that [`Self::option_count`] counts.
    pub fn gist(&self, seat: SeatId, option: usize) -> Gist {
        let (heap, Some((_, question))) = (self.heap(), self.question(seat)) else { return Gist::default() };
        let (tile, piece) = match (question.option(heap, option), question.choice(heap)) {
            (Ok(tile), Choice::Tile) => (Cell(tile), None),
            (Ok(at), Choice::Coord) => (Grid::MAIN.cell(heap, unpack_coord(at).0, unpack_coord(at).1), None),
            (Ok(piece), Choice::Piece) => (Object(Ref::of(piece)).cell(heap), Some(Ref::of(piece))),
            (Ok(made), Choice::Move) => {
                (Cell(heap.get(Ref::of(made), step::TO)), Some(heap.get_ref(Ref::of(made), step::PIECE)))
            }
            _ => return Gist::default(),
        };
        let fact =
            |piece| Heap::mix(0, sight::piece_fact(&self.game, heap, Object(piece), Viewers::default()));
        Gist { place: tile.exists().then_some(Place(tile)), pieces: piece.map_or(0, fact) }
    }

    /// The texts and whole numbers that the script's variables hold, as a player would type them.
    pub fn variables(&self) -> impl Iterator<Item = String> {
        let (heap, script) = (self.heap(), &self.game.script);
        let texts = heap.layout(script.text(script.game.empty));
        let kinds = &script.program.layouts[usize::from(heap.layout(Ref::GLOBALS).0)];
        (state::globals().len()..kinds.len()).filter_map(move |index| {
            match (kinds[index], heap.global(index)) {
                (Kind::Bits, bits) => i32::try_from(bits as i64).ok().map(|number| number.to_string()),
                (Kind::Ref, text) if heap.layout(Ref::of(text)) == texts => {
                    Some(heap.text(Ref::of(text)).to_owned())
                }
                _ => None,
            }
        })
    }
}

impl BoardGame {
    /// The script, which every player may know.
    pub fn source(&self) -> &str {
        &self.script.source.text
    }

    /// The strings that it holds.
    pub fn strings(&self) -> Vec<String> {
        clix_compiler::tiler::strings(&self.script.source)
    }
}

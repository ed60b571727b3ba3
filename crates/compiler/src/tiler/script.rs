//! A compiled tiler script: its program, and the tables by which the engine runs it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use clix_vm::{FuncId, LayoutId, Program, Ref, Slot};

use crate::ir::{Const, TextId, Ty};
use crate::{Source, SourceMap, Span};

#[derive(Debug)]
pub struct Script {
    pub program: Program,
    pub map: SourceMap,
    pub source: Arc<Source>,
    /// By [`TextId`].
    pub texts: Vec<String>,
    /// The comment at the top of the file.
    pub description: String,
    pub game: Outline,
}

impl Script {
    #[inline]
    pub fn text(&self, id: TextId) -> Ref {
        self.program.texts[id.0]
    }

    pub fn slot(&self, value: Const) -> Slot {
        match value {
            Const::Bits(bits) => bits as Slot,
            Const::Float(float) => float.to_bits(),
            Const::Text(id) => self.text(id).slot(),
        }
    }
}

#[derive(Debug)]
pub struct Outline {
    pub title: Option<String>,
    /// The constant that is the empty text.
    pub empty: TextId,
    /// All that there can be, in order of play. A match has the first so many.
    pub seats: Vec<TextId>,
    pub players: RangeInclusive<usize>,
    pub classes: Vec<Class>,
    pub init: FuncId,
    pub turns: Vec<Turn>,
    pub end: Option<FuncId>,
    /// With the type of its result.
    pub score: Option<(FuncId, Ty)>,
    pub rules: Vec<Rule>,
    pub looks: Looks,
    /// The lines that report running, if compiled for coverage.
    pub lines: BTreeSet<u32>,
}

#[derive(Debug)]
pub struct Class {
    pub name: String,
    pub layout: LayoutId,
    pub attributes: Vec<Attribute>,
    /// The index in `attributes` of the one that names the owner.
    pub player: Option<usize>,
}

impl Class {
    /// Whether this gives tiles their attributes, and is no class of pieces.
    pub fn is_tile(&self) -> bool {
        self.name == "Tile"
    }
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: String,
    pub ty: Ty,
    pub field: usize,
    /// Empty if it may have any value.
    pub states: Vec<Const>,
}

#[derive(Debug)]
pub struct Turn {
    pub func: FuncId,
    pub span: Span,
    pub names: TurnNames,
    /// If not, the block is the game's own.
    pub picks: bool,
    pub once: bool,
    pub together: bool,
}

#[derive(Debug)]
pub enum TurnNames {
    Each,
    Named(Vec<TextId>),
}

/// What of a rule is known when compiling. The engine decides a plain rule from this alone; for
/// another, it rules out what it can and leaves the rest to the script's own code.
#[derive(Debug)]
pub struct Rule {
    pub layout: LayoutId,
    /// Fields of the piece, and the bits that they must have.
    pub tests: Vec<(usize, Const)>,
    /// The column and row that the piece must be on, if any; `None` for a piece on no board.
    pub source: Option<[Option<i32>; 2]>,
    pub targets: Vec<Target>,
    /// Whether a target must be occupied, or must not be, if the guard begins by saying so.
    pub occupied: Option<bool>,
    /// Whether the script has the targets, and not the table.
    pub computed: bool,
    pub plain: bool,
    pub has_effect: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Place([Axis; 2]),
    Ray { dx: i32, dy: i32, steps: i32 },
    Computed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// So far from the source.
    By(i32),
    At(i32),
    Computed,
}

impl Target {
    pub fn is_computed(self) -> bool {
        matches!(self, Self::Computed | Self::Place([Axis::Computed, _] | [_, Axis::Computed]))
    }
}

/// Functions that run the lines of `look` for one piece, tile or board, if it has any.
#[derive(Debug, Default)]
pub struct Looks {
    pub piece: Option<FuncId>,
    pub tile: Option<FuncId>,
    pub board: Option<FuncId>,
    pub owners: Vec<OwnerLook>,
}

/// A line that gives all of one player's pieces of a class a colour, which is then that seat's too.
#[derive(Debug)]
pub struct OwnerLook {
    pub player: String,
    pub color: String,
    pub sprite: Option<String>,
}

/// What the options of a pick are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Tile,
    Piece,
    Move,
    Coord,
    Text,
    Integer,
    Float,
    Bool,
    /// A line of text, with no options.
    Typed,
}

impl Choice {
    /// The one that `as Slot` gave this number.
    #[inline]
    pub fn of(slot: Slot) -> Self {
        use Choice as C;
        [C::Tile, C::Piece, C::Move, C::Coord, C::Text, C::Integer, C::Float, C::Bool, C::Typed]
            [slot as usize]
    }
}

#[inline]
pub const fn pack_coord(x: i32, y: i32) -> Slot {
    (y as u32 as Slot) << 32 | x as u32 as Slot
}

#[inline]
pub const fn unpack_coord(coord: Slot) -> (i32, i32) {
    (coord as i32, (coord >> 32) as i32)
}

//! What a debugger shows of a moment in a match: the calls under way, and the variables and objects.

mod boards;
mod worlds;

use clix_compiler::clixtalk::ENGINES_FILE;
use clix_compiler::ir::Ty;
use clix_compiler::query::Location;
use clix_compiler::{Source, SourceMap, Span};
pub use clix_vm::{Calls, Fault, Pc, Snapshot, Watcher};
use clix_vm::{Heap, Slot};
use serde::Serialize;
use ts_rs::TS;

use crate::{Game, Match};

/// Parts of a value that are listed, and characters of a text.
const LISTED: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Call {
    pub name: String,
    pub place: Location,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Variable {
    pub name: String,
    pub text: String,
    pub has_parts: bool,
}

/// A slot, with the type that says what it means.
type Held = (Ty, Slot);
type Parts<'a> = Box<dyn Iterator<Item = (String, Held)> + 'a>;

fn parts<'a, Name: ToString>(all: impl IntoIterator<Item = (Name, Held)> + 'a) -> Parts<'a> {
    Box::new(all.into_iter().map(|(name, held)| (name.to_string(), held)))
}

fn nothing<'a>() -> Parts<'a> {
    Box::new(std::iter::empty())
}

fn quoted(text: &str) -> String {
    let shown = String::from_iter(text.chars().take(LISTED));
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Of a game that is [watched](Game::watched).
#[derive(Debug)]
pub struct Inspection {
    game: Game,
    snapshot: Snapshot,
}

impl Game {
    fn map(&self) -> &SourceMap {
        crate::game::either!(self, game => &game.script.map)
    }

    /// The function that an instruction is in, and its place. `None` unless it is the script's own.
    pub fn origin(&self, pc: Pc) -> Option<(&str, &Source, Span)> {
        let (name, span) = self.map().calls(pc).next().filter(|(name, _)| !name.is_empty())?;
        let (source, span) = match self {
            Self::Board(game) => (&*game.script.source, span),
            Self::World(game) => game.script.sources.locate(span),
        };
        (source.name != ENGINES_FILE).then_some((name, source, span))
    }
}

impl Inspection {
    pub fn new(game: Game, mut snapshot: Snapshot) -> Self {
        snapshot.calls.retain(|(pc, _)| game.origin(*pc).is_some());
        Self { game, snapshot }
    }

    /// Between inputs, when no call is under way.
    pub fn of(played: &Match) -> Self {
        let heap = match played {
            Match::Board(played) => played.position().heap(),
            Match::World(played) => played.heap(),
        };
        Self::new(played.game(), Snapshot { heap: heap.clone(), calls: Vec::new() })
    }

    /// From the innermost.
    pub fn calls(&self) -> Vec<Call> {
        let origins = self.snapshot.calls.iter().filter_map(|(pc, _)| self.game.origin(*pc));
        let call = |(name, source, span): (&str, &Source, Span)| Call {
            name: name.to_owned(),
            place: Location { file: source.name.clone(), range: source.extent(span) },
        };
        origins.map(call).collect()
    }

    /// The locals of a call, or else the globals. With a path of names, the parts of one of those.
    pub fn variables(&self, call: Option<usize>, path: &[String]) -> Vec<Variable> {
        let mut listed = call.map_or_else(|| self.globals(), |call| self.locals(call));
        for name in path {
            listed = listed.find(|(own, _)| own == name).map_or_else(nothing, |(_, held)| self.open(held).1);
        }
        let variable = |(name, held)| {
            let (text, mut parts) = self.open(held);
            Variable { name, text, has_parts: parts.next().is_some() }
        };
        let mut variables = Vec::from_iter(listed.by_ref().take(LISTED).map(variable));
        let more = Some(listed.count()).filter(|&more| more > 0);
        variables.extend(more.map(|more| Variable {
            name: "…".into(),
            text: format!("{more} more"),
            has_parts: false,
        }));
        variables
    }

    fn heap(&self) -> &Heap {
        &self.snapshot.heap
    }

    fn locals(&self, call: usize) -> Parts<'_> {
        let Some((pc, registers)) = self.snapshot.calls.get(call) else { return nothing() };
        let mut found: Vec<(&str, Held)> = Vec::new();
        for (variable, register) in self.game.map().locals(*pc) {
            let slot = registers
                .get(usize::from(register))
                .filter(|_| found.iter().all(|(name, _)| *name != variable.name));
            found.extend(slot.map(|&slot| (variable.name.as_str(), (variable.ty.clone(), slot))));
        }
        parts(found.into_iter().rev())
    }

    fn globals(&self) -> Parts<'_> {
        let (is_engines, engines): (Vec<usize>, _) = match &self.game {
            Game::Board(_) => (Vec::new(), boards::globals(self.heap())),
            Game::World(game) => worlds::globals(&game.script.program.types, self.heap()),
        };
        let all = self.game.map().globals.iter().enumerate();
        let own =
            all.filter(move |(index, variable)| !variable.name.is_empty() && !is_engines.contains(index));
        let own = own.map(|(index, variable)| {
            (variable.name.clone(), (variable.ty.clone(), self.heap().global(index)))
        });
        Box::new(own.chain(engines))
    }

    /// A value in a few words, and its parts.
    fn open(&self, (ty, slot): Held) -> (String, Parts<'_>) {
        match (&ty, &self.game) {
            (Ty::Bool | Ty::Byte | Ty::Short | Ty::Int | Ty::Long | Ty::Float, _) => {
                (crate::words::value(self.heap(), &ty, slot), nothing())
            }
            (_, Game::Board(game)) => boards::open(game, self.heap(), ty, slot),
            (_, Game::World(game)) => worlds::open(&game.script.program.types, self.heap(), slot),
        }
    }
}

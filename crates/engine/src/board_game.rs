//! A compiled board game, which all its matches share.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use clix_compiler::tiler::{self, Class, Script, TurnNames};
use clix_compiler::{Build, Library, Report, Source};
use clix_vm::{Fault, Heap, Ref, Watcher};
use clix_world::{Ground, Object, sprites};

use crate::game::{seats_within, title_of};
use crate::manifest::{self, Titles};
use crate::rules::Rules;
use crate::view::looks::{self, Defaults};
use crate::{BUILTINS, Package, Refusal, SeatId, state};

/// One of the names of a turn block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Actor {
    pub name: Ref,
    pub seat: Option<SeatId>,
}

#[derive(Debug)]
pub struct BoardGame {
    package: Package,
    title: String,
    description: String,
    warnings: Report,
    pub(crate) script: Script,
    /// All the seats that there can be.
    pub(crate) seats: Vec<String>,
    /// Their names as the script's constants.
    pub(crate) seat_texts: Vec<Ref>,
    /// By turn block.
    pub(crate) actors: Vec<Vec<Actor>>,
    pub(crate) rules: Rules,
    pub(crate) defaults: Defaults,
}

impl BoardGame {
    pub fn compile(package: Package) -> Result<Arc<Self>, Report> {
        Self::compile_with(package, Build::Plain, None)
    }

    /// A slower game, whose statements report their lines to [`Env::lines`](crate::Env::lines).
    pub fn compile_for_coverage(package: Package) -> Result<Arc<Self>, Report> {
        Self::compile_with(package, Build::Traced, None)
    }

    pub(crate) fn with_library<T>(package: &Package, work: impl FnOnce(&Library<'_>) -> T) -> T {
        let sprites = sprites::names();
        work(&Library {
            builtins: BUILTINS,
            globals: state::globals(),
            records: state::records(),
            piece_fields: Object::FIELDS.to_vec(),
            tile_fields: Ground::FIELDS.to_vec(),
            sprites: sprites.iter().map(String::as_str).collect(),
            is_color: &|text| looks::color(text).is_some(),
            has_picture: &|name| package.picture(name).is_some(),
        })
    }

    pub(crate) fn compile_with(
        package: Package,
        build: Build,
        watcher: Option<Arc<dyn Watcher>>,
    ) -> Result<Arc<Self>, Report> {
        let manifest: Titles = manifest::read(&package)?;
        let source =
            Source::read(&package.main, package.files.get(&package.main).map_or(&[], Vec::as_slice))?;
        let (mut script, warnings) =
            Self::with_library(&package, |library| tiler::compile(&source, library, build))?;
        script.program.watcher = watcher;
        let defaults = Defaults::of(&script, sprites::names());
        let ids = &script.game.seats;
        let actor = |id| Actor {
            name: script.text(id),
            seat: ids.iter().position(|&seat| seat == id).map(|seat| SeatId(seat as u16)),
        };
        let actors = script.game.turns.iter().map(|turn| match &turn.names {
            TurnNames::Each => ids.iter().copied().map(actor).collect(),
            TurnNames::Named(names) => names.iter().copied().map(actor).collect(),
        });
        Ok(Arc::new(Self {
            title: manifest.title.or(script.game.title.clone()).unwrap_or_else(|| title_of(&package.name)),
            description: manifest.description.unwrap_or_else(|| script.description.clone()),
            seats: ids.iter().map(|id| script.texts[id.0].clone()).collect(),
            seat_texts: ids.iter().map(|&id| script.text(id)).collect(),
            actors: actors.collect(),
            rules: Rules::of(&script),
            defaults,
            warnings,
            script,
            package,
        }))
    }

    /// The picture files that a script mentions, whether or not it compiles.
    pub fn pictures_named(script: &[u8]) -> Vec<String> {
        let strings = Source::read("", script).map(|source| tiler::strings(&source)).unwrap_or_default();
        strings
            .into_iter()
            .filter(|text| Package::is_picture(text))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    pub fn package(&self) -> &Package {
        &self.package
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn description(&self) -> &str {
        &self.description
    }

    pub fn players(&self) -> RangeInclusive<u32> {
        *self.script.game.players.start() as u32..=*self.script.game.players.end() as u32
    }

    /// How many seats a match has if so many are asked for: by default, the fewest.
    pub fn seat_count(&self, players: Option<u32>) -> Result<u32, Refusal> {
        seats_within(self.title(), self.players(), players.unwrap_or(*self.players().start()))
    }

    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// The lines that have statements, if it was compiled for coverage.
    pub fn lines(&self) -> &BTreeSet<u32> {
        &self.script.game.lines
    }

    pub fn has_score(&self) -> bool {
        self.script.game.score.is_some()
    }

    /// The class of a piece or of a tile's record, if it is the script's.
    #[inline]
    pub(crate) fn class_of(&self, heap: &Heap, object: Ref) -> Option<&Class> {
        self.script.game.classes.get(usize::from(heap.layout(object).0.checked_sub(state::FIRST_CLASS.0)?))
    }

    /// The seat of this match that a text names.
    #[inline]
    pub(crate) fn find_seat(&self, heap: &Heap, name: Ref) -> Option<SeatId> {
        let count = state::seat_count(heap);
        let index = match heap.is_constant(name) {
            true => self.seat_texts[..count].iter().position(|&seat| seat == name),
            false => self.seats[..count].iter().position(|seat| seat.as_bytes() == heap.text_bytes(name)),
        };
        index.map(|index| SeatId(index as u16))
    }

    #[inline]
    pub(crate) fn seat_named(&self, heap: &Heap, name: Ref) -> clix_vm::Result<SeatId> {
        self.find_seat(heap, name).ok_or_else(|| {
            let (name, seats) =
                (crate::words::caption(heap.text(name)), &self.seats[..state::seat_count(heap)]);
            Fault::script(format!(
                "there is no seat called '{name}': the seats are {}",
                crate::words::listed(seats)
            ))
        })
    }
}

//! A compiled world, which all its matches share.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use clix_compiler::clixtalk::{self, Handler, Library, Loader, Script};
use clix_compiler::{Build, Report, Span};
use clix_vm::{Fault, FaultKind, Watcher};
use clix_world::atlas::Atlas;
use clix_world::files::Table;
use clix_world::live::Roster;
use clix_world::sprites;

use super::classes::Tabled;
use super::deeds::{EVENTS, Kind};
use super::guests::{self, Guest};
use super::{CARD_VERBS, Crash};
use crate::manifest::{self, Settings, Titles};
use crate::{Package, Refusal, RefusalKind, game};

/// Of a game that does not say.
const PLAYERS: RangeInclusive<u32> = 1..=8;

#[derive(Debug)]
pub(super) struct EventType {
    pub name: String,
    /// In the order in which they are tried.
    pub handlers: Vec<Handler>,
    /// Whether it is the game's own, and one that the game never raises, so that only a character can.
    pub is_own_verb: bool,
}

#[derive(Debug)]
pub struct WorldGame {
    package: Package,
    title: String,
    description: String,
    warnings: Report,
    is_board: bool,
    has_own_verbs: bool,
    pub(crate) settings: Settings,
    pub(crate) atlas: Atlas,
    pub(crate) script: Script,
    pub(crate) roster: Roster,
    pub(crate) tabled: Tabled,
    pub(crate) guest: Option<Guest>,
    /// By [`Kind`]: the engine's, and then the game's own.
    pub(super) events: Vec<EventType>,
    /// All the seats that there can be.
    pub(super) seats: Vec<String>,
    /// In order.
    pub(super) sprites: Vec<String>,
}

impl WorldGame {
    pub(crate) fn compile(
        package: Package,
        build: Build,
        watcher: Option<Arc<dyn Watcher>>,
    ) -> Result<Arc<Self>, Report> {
        let files = package.files.clone();
        let script = files.get(&package.main).filter(|_| package.has_script());
        let mut load = |path: &str| Ok(files.get(path).cloned());
        let mut game = Self::of_script(package, script.map_or(&[], Vec::as_slice), &mut load, build, None)?;
        game.script.program.watcher = watcher;
        Ok(Arc::new(game))
    }

    pub(crate) fn of_script(
        package: Package,
        main: &[u8],
        load: Loader<'_>,
        build: Build,
        guest: Option<Guest>,
    ) -> Result<Self, Report> {
        let (titles, settings): (Titles, Settings) = (manifest::read(&package)?, manifest::read(&package)?);
        let atlas = Atlas::read(&package.files)?;
        let tabled = Tabled::of(&atlas);
        let names = Vec::from_iter(EVENTS.iter().map(|(name, _)| *name));
        let builtins = guest.as_ref().map(|_| guests::builtins());
        let (mut script, mut warnings) = tabled.with_library(build, |library| {
            let builtins = builtins.as_deref().unwrap_or(library.builtins);
            clixtalk::compile(&package.main, main, load, Library { builtins, ..library })
        })?;
        if let Some(Guest { description, .. }) = &guest {
            (script.outline.called, script.outline.raised) =
                (description.calls.clone(), description.raises.clone());
            warnings = Report::new(script.sources.clone(), Vec::new());
        }
        let outline = &script.outline;
        let own = outline.handlers.keys().map(String::as_str).filter(|name| !names.contains(name));
        let unheard =
            CARD_VERBS.iter().map(|(name, _)| *name).filter(|&name| !outline.handlers.contains_key(name));
        let events =
            names.iter().copied().chain(own).chain(unheard).enumerate().map(|(index, name)| EventType {
                name: name.to_owned(),
                handlers: outline.handlers.get(name).cloned().unwrap_or_default(),
                is_own_verb: index >= names.len()
                    && outline.handlers.contains_key(name)
                    && !outline.raised.contains(name),
            });
        let mut compiled = Self {
            title: titles.title.or(outline.title.clone()).unwrap_or_else(|| game::title_of(&package.name)),
            description: titles.description.unwrap_or_default(),
            roster: Roster::new(script.program.types.clone(), &outline.families, &tabled.lineages),
            events: events.collect(),
            seats: Vec::new(),
            is_board: false,
            has_own_verbs: false,
            sprites: sprites::names(),
            package,
            warnings,
            settings,
            atlas,
            script,
            tabled,
            guest,
        };
        compiled.seats = (1..=*compiled.players().end()).map(|number| format!("p{number}")).collect();
        compiled.has_own_verbs = compiled.events.iter().any(|event| event.is_own_verb);
        compiled.is_board = compiled.seems_board();
        Ok(compiled)
    }

    pub fn trades(&self) -> bool {
        self.script.outline.called.iter().any(|name| name.trim_start_matches('&') == "trade")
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
        let given = self.settings.players.as_ref().map(|players| players.0.clone());
        given.or(self.script.outline.players.clone()).unwrap_or(PLAYERS)
    }

    pub fn seat_count(&self, players: Option<u32>) -> Result<u32, Refusal> {
        let usual = if self.has_turns() { *self.players().start() } else { *self.players().end() };
        game::seats_within(&self.title, self.players(), players.unwrap_or(usual))
    }

    pub fn seat_name(&self, seat: crate::SeatId) -> &str {
        &self.seats[seat.index()]
    }

    /// Those of each set of files, and last the script's.
    pub fn warnings(&self) -> impl Iterator<Item = &Report> {
        self.atlas.sheets.iter().map(|sheet| sheet.plan.warnings()).chain([&self.warnings])
    }

    pub(crate) fn script_warnings(&self) -> &Report {
        &self.warnings
    }

    pub(crate) fn lines(&self) -> &BTreeSet<u32> {
        &self.script.outline.lines
    }

    /// By a place in the sources.
    pub(crate) fn line(&self, place: u32) -> (&str, u32, &str) {
        let (source, within) = self.script.sources.locate(Span { start: place, end: place });
        (&source.name, source.line(within.start), source.slice(source.line_span(within.start)))
    }

    pub(super) fn event(&self, kind: Kind) -> Option<&EventType> {
        self.events.get(kind.index()?)
    }

    pub(super) fn handlers(&self, kind: Kind) -> &[Handler] {
        self.event(kind).map_or(&[], |event| &event.handlers)
    }

    pub(super) fn kind(&self, name: &str) -> Option<Kind> {
        self.events.iter().position(|event| event.name == name).map(Kind::at)
    }

    /// The engine's and the game's own, in the order of a menu.
    pub(super) fn verbs(&self) -> impl Iterator<Item = Kind> {
        let own = (0..self.events.len()).filter(|&index| self.events[index].is_own_verb).map(Kind::at);
        let (first, last) = Kind::VERBS.split_at(3);
        first.iter().copied().chain(own).chain(last.iter().copied())
    }

    pub(super) fn is_board(&self) -> bool {
        self.is_board
    }

    fn has_any(&self, table: Table) -> bool {
        let mut plans = self.atlas.sheets.iter().map(|sheet| &sheet.plan);
        plans.any(|plan| plan.files().rows(table).any(|row| !plan.is_extra(row.id)))
    }

    pub fn has_cards(&self) -> bool {
        self.calls("table")
            || [Table::CardStacks, Table::RowGrids, Table::BoardGrids]
                .into_iter()
                .any(|table| self.has_any(table))
    }

    /// Unless it says, it is one if it has turns, or else cards or a stick and nowhere for players to be.
    fn seems_board(&self) -> bool {
        let has_places = ["add-start", "level", "follow"].iter().any(|name| self.calls(name))
            || self.has_any(Table::Players);
        let seems = self.has_turns() || (self.has_cards() || self.has_stick()) && !has_places;
        self.settings.kind.map_or(seems, |kind| kind == manifest::Kind::Board)
    }

    /// Whether the script has a call of a built-in.
    pub(super) fn calls(&self, name: &str) -> bool {
        self.script.outline.called.contains(name)
    }

    pub(super) fn has_own_verbs(&self) -> bool {
        self.has_own_verbs
    }

    pub fn has_stick(&self) -> bool {
        self.settings.stick || !self.settings.buttons.0.is_empty()
    }

    /// Whether its script plays the seats that are given to bots.
    pub fn plays_seats(&self) -> bool {
        self.settings.bots && !self.has_turns()
    }

    /// Whether it has no secrets and no turns, so that a page may run it ahead of the server.
    pub fn is_open(&self) -> bool {
        self.settings.open && !self.has_turns() && self.guest.is_none()
    }

    pub fn has_turns(&self) -> bool {
        self.settings.turns
    }

    #[cold]
    pub(super) fn refusal_for(&self, fault: &Fault) -> Refusal {
        let crash = Crash::of(self, fault);
        let at = crash
            .place
            .map(|place| self.line(place))
            .map(|(file, line, _)| format!(" ({file}, line {line})"));
        // A converted program's has its trace.
        let message = if self.guest.is_some() {
            fault.message.lines().next().unwrap_or_default()
        } else {
            &fault.message
        };
        Refusal {
            kind: if fault.kind == FaultKind::Fuel { RefusalKind::OutOfFuel } else { RefusalKind::Fault },
            reason: format!("The game has a fault: {}{}.", message, at.unwrap_or_default()),
            report: Some(crash.render(false)),
            line: crash.place,
        }
    }
}

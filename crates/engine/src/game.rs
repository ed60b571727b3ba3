//! A compiled game of either kind, which all its matches share.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use clix_compiler::{Build, Report};
use clix_vm::Watcher;
use clix_world::drawing::Drawing;

use crate::{BoardGame, GameOption, Package, Refusal, WorldGame};

#[derive(Clone, Debug)]
pub enum Game {
    /// In tiler, played by turns.
    Board(Arc<BoardGame>),
    /// In Clixtalk or in JSON files, played by events.
    World(Arc<WorldGame>),
}

/// The same expression for both kinds.
macro_rules! either {
    ($value:expr, $inner:ident => $body:expr) => {
        match $value {
            Self::Board($inner) => $body,
            Self::World($inner) => $body,
        }
    };
}
pub(crate) use either;

impl Game {
    pub fn compile(package: Package) -> Result<Self, Report> {
        Self::build(package, Build::Plain, None)
    }

    fn build(package: Package, build: Build, watcher: Option<Arc<dyn Watcher>>) -> Result<Self, Report> {
        match package.is_world() {
            true => WorldGame::compile(package, build, watcher).map(Self::World),
            false => BoardGame::compile_with(package, build, watcher).map(Self::Board),
        }
    }

    /// A slower copy, whose statements report their lines.
    pub fn traced(&self) -> Result<Self, Report> {
        Self::build(self.package().clone(), Build::Traced, None)
    }

    /// The same, and they show themselves to a watcher.
    pub fn watched(&self, watcher: Arc<dyn Watcher>) -> Result<Self, Report> {
        Self::build(self.package().clone(), Build::Probed, Some(watcher))
    }

    pub fn is_world(&self) -> bool {
        matches!(self, Self::World(_))
    }

    pub fn has_stick(&self) -> bool {
        matches!(self, Self::World(game) if game.has_stick())
    }

    pub fn has_cards(&self) -> bool {
        matches!(self, Self::World(game) if game.has_cards())
    }

    pub fn buttons(&self) -> &[String] {
        if let Self::World(game) = self { &game.settings.buttons.0 } else { &[] }
    }

    /// Whether its script plays the seats that are given to bots.
    pub fn plays_seats(&self) -> bool {
        matches!(self, Self::World(game) if game.plays_seats())
    }

    /// Whether its seats are fixed, and act in turn. Only such a game has bots and clocks.
    pub fn has_turns(&self) -> bool {
        if let Self::World(game) = self { game.has_turns() } else { true }
    }

    /// For what only a board game can do.
    pub fn board(&self) -> Result<&Arc<BoardGame>, Refusal> {
        let Self::Board(game) = self else {
            return Err(Refusal::illegal(format!(
                "{} is a world, and this needs a game in tiler.",
                self.title()
            )));
        };
        Ok(game)
    }

    pub fn package(&self) -> &Package {
        either!(self, game => game.package())
    }

    pub fn title(&self) -> &str {
        either!(self, game => game.title())
    }

    pub fn description(&self) -> &str {
        either!(self, game => game.description())
    }

    pub fn fees(&self) -> crate::Fees {
        crate::manifest::read::<crate::manifest::Titles>(self.package()).unwrap_or_default().fees
    }

    pub fn players(&self) -> RangeInclusive<u32> {
        either!(self, game => game.players())
    }

    /// How many seats a match has if so many are asked for. By default a board game has the fewest, and a
    /// world the most.
    pub fn seat_count(&self, players: Option<u32>) -> Result<u32, Refusal> {
        either!(self, game => game.seat_count(players))
    }

    pub fn options(&self) -> &BTreeMap<String, GameOption> {
        static NONE: BTreeMap<String, GameOption> = BTreeMap::new();
        if let Self::World(game) = self { &game.settings.options } else { &NONE }
    }

    pub fn check_options(&self, setup: &crate::Setup) -> Result<(), Refusal> {
        crate::manifest::check_options(self.title(), self.options(), &setup.options)
    }

    /// By the path that a look has for it.
    pub fn drawing(&self, path: &str) -> Option<&Drawing> {
        if let Self::World(game) = self { game.atlas.drawings.get(path) } else { None }
    }

    pub fn drawings(&self) -> impl Iterator<Item = (&String, &Drawing)> {
        if let Self::World(game) = self { Some(&game.atlas.drawings) } else { None }.into_iter().flatten()
    }

    /// Those of each part that has any.
    pub fn warnings(&self) -> Vec<&Report> {
        let all = match self {
            Self::Board(game) => vec![game.warnings()],
            Self::World(game) => game.warnings().collect(),
        };
        all.into_iter().filter(|report| !report.is_empty()).collect()
    }

    /// The lines that have statements, if it is traced, by numbers that [`Self::line`] explains.
    pub fn lines(&self) -> &std::collections::BTreeSet<u32> {
        either!(self, game => game.lines())
    }

    /// A line's file, its number there, and its text.
    pub fn line(&self, line: u32) -> (&str, u32, &str) {
        match self {
            Self::Board(game) => (
                &game.package().main,
                line,
                game.source().lines().nth((line as usize).saturating_sub(1)).unwrap_or(""),
            ),
            Self::World(game) => game.line(line),
        }
    }
}

pub(crate) fn seats_within(title: &str, allowed: RangeInclusive<u32>, seats: u32) -> Result<u32, Refusal> {
    let (least, most) = (allowed.start(), allowed.end());
    let range = if least == most { least.to_string() } else { format!("{least} to {most}") };
    let refusal = || Refusal::illegal(format!("{title} has {range} seats, and cannot have {seats}."));
    allowed.contains(&seats).then_some(seats).ok_or_else(refusal)
}

/// "Four in a row" for `four-in-a-row`.
pub(crate) fn title_of(name: &str) -> String {
    crate::words::capitalized(&name.replace(['-', '_'], " "))
}

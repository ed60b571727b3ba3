//! `game.toml`.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use clix_compiler::{Diagnostic, Report, Source, Span};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Package, Refusal, limits, words};

pub const MANIFEST: &str = "game.toml";

/// What every game may have.
#[derive(Default, Deserialize)]
pub(crate) struct Titles {
    pub title: Option<String>,
    pub description: Option<String>,
    #[serde(default)]
    pub fees: crate::Fees,
}

/// What a world may have besides.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub players: Option<Players>,
    pub kind: Option<Kind>,
    /// All seats play from the start, one at a time.
    pub turns: bool,
    /// In a game of turns, a move can be taken back until another seat acts.
    pub undo: bool,
    /// With `false`, a card is moved only by a click on it and a click on where it goes.
    pub dragging: Option<bool>,
    #[serde(rename = "four-colours", alias = "four-colors")]
    pub four_colours: bool,
    /// Players have a stick, as they do if they have buttons.
    pub stick: bool,
    pub buttons: Buttons,
    /// The script plays the seats that are given to bots.
    pub bots: bool,
    /// By a verb of the game's own, its key.
    pub keys: BTreeMap<String, String>,
    /// The game has no secrets.
    pub open: bool,
    /// Whether the camera keeps the player in the middle, unless they choose otherwise.
    pub centred: bool,
    pub options: BTreeMap<String, GameOption>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// Players see their vicinity, and handle what is within reach.
    Action,
    /// They see a whole level, and handle all of it.
    Board,
}

#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(crate) struct Buttons(pub Vec<String>);

impl TryFrom<Vec<String>> for Buttons {
    type Error = String;

    fn try_from(names: Vec<String>) -> Result<Self, String> {
        (names.len() <= limits::BUTTONS)
            .then_some(Self(names))
            .ok_or_else(|| format!("a game may have {} buttons at most", limits::BUTTONS))
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "WrittenPlayers")]
pub(crate) struct Players(pub RangeInclusive<u32>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "`players` is a number, or the fewest and the most, as in [2, 4]")]
enum WrittenPlayers {
    Exactly(u32),
    List([u32; 2]),
    Table { min: u32, max: u32 },
}

impl TryFrom<WrittenPlayers> for Players {
    type Error = String;

    fn try_from(written: WrittenPlayers) -> Result<Self, String> {
        let (WrittenPlayers::Exactly(min @ max)
        | WrittenPlayers::List([min, max])
        | WrittenPlayers::Table { min, max }) = written;
        match 1 <= min && min <= max && max as usize <= limits::script::PLAYERS {
            true => Ok(Self(min..=max)),
            false => Err(format!("`players` goes from at least 1 to at most {}", limits::script::PLAYERS)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Setting {
    Flag(bool),
    Number(i32),
    Text(String),
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// Something that is chosen when a match is made.
#[derive(Debug, Deserialize)]
#[serde(try_from = "WrittenOption")]
pub struct GameOption {
    pub default: Setting,
    /// Empty if any value of the default's type will do.
    pub choices: Vec<Setting>,
    range: RangeInclusive<i32>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "an option is its default, or has `default` with `choices`, or with `min` and `max`"
)]
enum WrittenOption {
    Plain(Setting),
    Full { default: Setting, choices: Option<Vec<Setting>>, min: Option<i32>, max: Option<i32> },
}

impl TryFrom<WrittenOption> for GameOption {
    type Error = String;

    fn try_from(written: WrittenOption) -> Result<Self, String> {
        let (default, choices, range) = match written {
            WrittenOption::Plain(default) => (default, None, i32::MIN..=i32::MAX),
            WrittenOption::Full { default, choices, min, max } => {
                (default, choices, min.unwrap_or(i32::MIN)..=max.unwrap_or(i32::MAX))
            }
        };
        let choices = choices.unwrap_or_else(|| match default {
            Setting::Flag(_) => vec![Setting::Flag(false), Setting::Flag(true)],
            Setting::Number(_) if range.clone().nth(limits::CHOICES).is_none() => {
                range.clone().map(Setting::Number).collect()
            }
            _ => Vec::new(),
        });
        let option = Self { default, choices, range };
        option.read(&option.default.to_string()).map_err(|wanted| format!("its default must be {wanted}"))?;
        Ok(option)
    }
}

impl GameOption {
    /// The error says what it takes.
    pub(crate) fn read(&self, text: &str) -> Result<Setting, String> {
        let names = Vec::from_iter(self.choices.iter().map(Setting::to_string));
        match self.default {
            _ if !names.is_empty() => {
                (names.iter().position(|name| name == text).map(|index| self.choices[index].clone()))
                    .ok_or_else(|| format!("one of {}", words::listed(&names)))
            }
            Setting::Number(_) => {
                (text.parse().ok().filter(|number| self.range.contains(number)).map(Setting::Number))
                    .ok_or_else(|| {
                        format!("a whole number from {} to {}", self.range.start(), self.range.end())
                    })
            }
            _ if text.chars().count() > limits::TYPED => Err(format!("at most {} characters", limits::TYPED)),
            _ => Ok(Setting::Text(text.to_owned())),
        }
    }
}

/// Refuses an option that the game does not have, and a value that an option does not take.
pub(crate) fn check_options(
    title: &str,
    known: &BTreeMap<String, GameOption>,
    chosen: &BTreeMap<String, String>,
) -> Result<(), Refusal> {
    chosen.iter().try_for_each(|(name, value)| {
        let name = words::caption(name);
        let option = known
            .get(&name)
            .ok_or_else(|| Refusal::illegal(format!("{title} has no option called {name:?}.")))?;
        option
            .read(value)
            .map(drop)
            .map_err(|wanted| Refusal::illegal(format!("The option {name} takes {wanted}.")))
    })
}

pub(crate) fn read<T: DeserializeOwned>(package: &Package) -> Result<T, Report> {
    let source = Source::read(MANIFEST, package.files.get(MANIFEST).map_or(&[], Vec::as_slice))?;
    toml::from_str(&source.text).map_err(|error| {
        let span = Span::of(error.span().unwrap_or_default());
        Report::new(source.clone(), vec![Diagnostic::error(span, error.message())])
    })
}

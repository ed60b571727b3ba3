//! What the IDE's page and its server say to each other. The page's types are generated from these.

use std::collections::BTreeMap;

use clix_compiler::query::{Extent, Position, Way};
use clix_engine::inspection::Call;
use clix_server::protocol::{OptionInfo, PlayerRange};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::design::protocol::Sheet;
use crate::wizards::rules::Rule;

/// All that the page shows besides texts. It is sent whenever any of it changes.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Status {
    pub revision: u32,
    pub folder: String,
    /// Null until the folder has a game.
    pub main: Option<String>,
    pub files: Vec<FileEntry>,
    /// As of the last version that could be played.
    pub game: Option<GameSummary>,
    /// Why the saved files cannot be played.
    pub problem: Option<String>,
    pub preview: Option<PreviewStatus>,
    pub halt: Option<HaltStatus>,
    pub playtest: Option<PlaytestStatus>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FileEntry {
    pub path: String,
    pub hash: String,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GameSummary {
    pub title: String,
    pub players: PlayerRange,
    pub options: Vec<OptionInfo>,
    pub has_time: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PreviewStatus {
    pub id: String,
    pub seats: Vec<PreviewSeat>,
    pub options: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PreviewSeat {
    pub name: String,
    pub token: String,
    pub is_bot: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HaltStatus {
    /// It differs for each stop.
    pub number: u32,
    /// What is being run, in words.
    pub during: String,
    pub fault: Option<String>,
    pub calls: Vec<Call>,
    pub can_go_back: bool,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlaytestStatus {
    pub played: u32,
    pub games: u32,
    pub outcomes: Vec<OutcomeRates>,
    /// The turns of each game that finished.
    pub lengths: Vec<u32>,
    pub faults: Vec<PlaytestFault>,
    /// Null until all games are played. By file, from 1.
    pub never_ran: Option<BTreeMap<String, Vec<u32>>>,
}

/// Each is in how many games it came about, and of how many.
#[derive(Clone, Debug, Serialize, TS)]
pub struct OutcomeRates {
    pub label: String,
    pub random: [u32; 2],
    pub bots: [u32; 2],
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PlaytestFault {
    pub message: String,
    pub games: u32,
}

/// A moment is a count of moves and ticks.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Timeline {
    /// The moments that can be gone to, and the present one.
    pub first: u32,
    pub last: u32,
    pub now: u32,
    pub tick: u32,
    /// The latest, each with the moment that it leads to.
    pub moves: Vec<(u32, String)>,
    pub is_frozen: bool,
    pub loss: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Template {
    pub name: String,
    pub title: String,
    pub description: String,
    pub language: String,
}

/// Where a game is to be published from this computer, and how. What is not given stays as the site has it.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Upload {
    pub to: String,
    pub token: String,
    pub name: Option<String>,
    pub visibility: Option<String>,
    pub is_open_source: Option<bool>,
    pub tags: Option<String>,
    pub note: Option<String>,
}

/// About one file.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Query {
    Check,
    Format,
    Complete { at: Position },
    Explain { at: Position },
    Walk { from: Extent, way: Way },
    Menu { of: Extent },
    Insert { beside: Extent, is_before: bool },
    Remove { of: Extent },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Stride {
    Continue,
    Into,
    Over,
    Out,
    Back,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Templates,
    Start {
        template: String,
    },
    Wizards,
    /// `answers` has the number of one for each question.
    Conjure {
        wizard: usize,
        title: String,
        answers: Vec<usize>,
    },
    Rules {
        script: String,
    },
    RuleCode {
        rule: Rule,
    },
    /// `files` has the map and all that it names, by their names, in base 64.
    Import {
        map: String,
        files: BTreeMap<String, String>,
    },
    Publish {
        upload: Upload,
    },
    Schema,
    Structure {
        sheet: Sheet,
    },
    Layout {
        sheet: Sheet,
        level: usize,
    },
    Bitmaps {
        sheet: Sheet,
    },
    TryOut {
        sheet: Sheet,
    },
    Rename {
        from: String,
        to: String,
    },
    /// Unsaved work, in any form. With none, it gives what was last kept.
    Drafts {
        keep: Option<String>,
    },
    /// `drafts` has the texts that differ from their files.
    Ask {
        file: String,
        drafts: BTreeMap<String, String>,
        query: Query,
    },
    Restart {
        players: Option<u32>,
        options: BTreeMap<String, String>,
    },
    Bot {
        seat: String,
        plays: bool,
    },
    Timeline,
    Travel {
        to: u32,
    },
    Freeze {
        is_frozen: bool,
    },
    /// Stops at the first statement of the move or the tick that leads to a moment.
    Retrace {
        to: u32,
    },
    SaveTest {
        name: String,
    },
    /// By file, from 1.
    Breakpoints {
        lines: BTreeMap<String, Vec<u32>>,
        at_faults: bool,
    },
    Step {
        stride: Stride,
    },
    /// The locals of a call, or else the globals; or the parts of one of those.
    Variables {
        call: Option<usize>,
        path: Vec<String>,
    },
    Playtest {
        games: u32,
    },
    ShowFault {
        index: usize,
    },
}

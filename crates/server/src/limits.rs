//! The limits of the site, and the figures that tune the server.

pub use clix_limits::Rate;
pub use clix_limits::site::*;

use std::time::Duration;

use clix_store::{MINUTE, Quota};

/// A body past its limit is still read this far, since a client that is cut off never sees the refusal.
pub const DISCARDED_BYTES: usize = 64 << 20;
/// The most that the pauses of one move add to a clock, or hold back a bot.
pub const PAUSE_CREDIT: Duration = Duration::from_secs(60);

/// The longest that a world's input waits to be written. A write that takes as long again holds the world.
pub const UNWRITTEN: Duration = Duration::from_millis(500);
/// A world that changes is saved after this long, or once its log has this many inputs and outweighs its state.
pub const UNSAVED: Duration = Duration::from_secs(300);
pub const UNSAVED_INPUTS: usize = 250;
/// Words of a heap that is saved without leaving the network's threads.
pub const QUICK_SAVE: usize = 20_000;
/// Ids of moves that a save keeps, and those from a socket that are kept in memory for each seat.
pub const SAVED_IDS: usize = 10_000;
pub const RECENT_IDS: usize = 256;
/// Between one showing of a world to all its viewers and the next, and the same in a game that has a stick.
pub const SHOWING: Duration = Duration::from_millis(50);
pub const QUICK_SHOWING: Duration = Duration::from_nanos(1_000_000_000 / 30);
/// In a world with more viewers than this, each one's verbs are tried again only in every so many showings.
pub const FEW_VIEWS: usize = 10;
/// A world with a crowd's seats lists so many that are free, and that are taken, and no oftener than this.
pub const LISTED: [usize; 2] = [8, 24];
pub const LISTING: Duration = Duration::from_secs(2);
/// Ticks that a world may be behind, and still make up.
pub const LATE_TICKS: u32 = 30;
/// The most ticks that controls wait for the one that they name, and the most of them that wait.
pub const EARLY_TICKS: i64 = 30;
pub const EARLY_CONTROLS: usize = 1024;
/// Before the fault of a world's line is reported again.
pub const FAULT_PAUSE: Duration = Duration::from_secs(10);

/// Views of one move's pauses that are built without leaving the network's threads.
pub const QUICK_VIEWS: usize = 8;

/// Refused moves in a row, and the wait after each, before a bot gives up.
pub const BOT_TRIES: usize = 100;
pub const BOT_RETRY: Duration = Duration::from_millis(10);

/// One who comes back to a match after this long begins another session.
pub const SESSION_GAP: i64 = 30 * MINUTE;
/// Views of a replay that one request gives, and the ticks from each to the next.
pub const FRAMES: usize = 150;
pub const FRAME_TICKS: u32 = 4;

/// Published games that `/api/games` lists, and the entries on one page of the site's lists.
pub const LISTED_GAMES: i64 = 100;
pub const PAGE: i64 = 24;
/// Pixels across a painted handle.
pub const PAINTING: u32 = 32;
pub const QUOTA: Quota = Quota {
    handles: HANDLES,
    projects: PROJECTS,
    project_bytes: PROJECT_BYTES,
    games: GAMES,
    published_bytes: PUBLISHED_BYTES,
};
/// How many times that a premium member has.
pub const PREMIUM: i64 = 5;
/// After a payment has failed, a game cannot ask that player again for this long, unless they move.
pub const TRADE_PAUSE: Duration = Duration::from_secs(10);
/// How long a project stays open in the IDE unasked.
pub const STUDIO_IDLE: Duration = Duration::from_secs(300);
/// Requests that one of them works on at once, and the bytes past which its trial matches are thrown away.
pub const STUDIO_REQUESTS: usize = 32;
pub const STUDIO_SCRATCH: u64 = 256 << 20;

/// The messages that a `hello` counts for.
pub const GREETING: u32 = 200;

/// How long a node's lease lasts, and how often it is renewed.
pub const LEASE: Duration = Duration::from_secs(6);
pub const RENEWAL: Duration = Duration::from_secs(1);
/// How long a request waits for its match to have a node that answers.
pub const HANDOVER: Duration = Duration::from_secs(10);
/// A server whose tasks run this late, on average, is overloaded.
pub const LAG: Duration = Duration::from_millis(250);

//! Every limit of the server. `docs/hosting.md` states them.

use std::ops::RangeInclusive;
use std::time::Duration;

use clix_store::{MINUTE, Quota};

/// Of a request's body, and of a socket's message.
pub const BODY_BYTES: usize = 64 << 10;
/// A body past its limit is still read this far, since a client that is cut off never sees the refusal.
pub const DISCARDED_BYTES: usize = 64 << 20;
/// For a request's headers to arrive, and again for its body.
pub const REQUEST_TIME: Duration = Duration::from_secs(30);
pub const UPLOAD_TIME: Duration = Duration::from_secs(300);
pub const ID_BYTES: usize = 256;
pub const MOVE_BYTES: usize = 4096;
pub const NAME_CHARS: usize = 32;
pub const CHAT_CHARS: usize = 500;
pub const TURN_SECONDS: RangeInclusive<u32> = 1..=7 * 24 * 60 * 60;
/// The most that the pauses of one move add to a clock, or hold back a bot.
pub const PAUSE_CREDIT: Duration = Duration::from_secs(60);
/// Moves and take-backs in one match.
pub const INPUTS: usize = 200_000;

/// The longest that a world's input waits to be written, which leaves the write the rest of a second.
pub const UNWRITTEN: Duration = Duration::from_millis(700);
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
/// Before the fault of a world's line is reported again.
pub const FAULT_PAUSE: Duration = Duration::from_secs(10);

pub const GAME_FILES: usize = 1000;
/// Of all of a game's files together.
pub const GAME_BYTES: usize = 32 << 20;
/// Of those as a zip file, which may have stored them as they are.
pub const UPLOAD_BYTES: usize = GAME_BYTES + (1 << 20);
pub const REPLAY_BYTES: usize = 128 << 20;

pub const TOKENS_PER_SOCKET: usize = 256;
pub const SPECTATORS: usize = 1000;
/// Jobs that may wait for one match.
pub const MAILBOX: usize = 256;
/// Messages that may wait for one socket. A client that is further behind gets a fresh view instead.
pub const OUTBOX: usize = 256;
/// Matches of one game that may be loading, or running past their first millisecond, at one time.
pub const LONG_SCRIPTS: usize = 16;
/// Views of one move's pauses that are built without leaving the network's threads.
pub const QUICK_VIEWS: usize = 8;

/// The longest that an easy, a medium and a hard bot think about a move.
pub const THINKING: [Duration; 3] =
    [Duration::from_millis(300), Duration::from_secs(1), Duration::from_secs(3)];
/// Refused moves in a row, and the wait after each, before a bot gives up.
pub const BOT_TRIES: usize = 100;
pub const BOT_RETRY: Duration = Duration::from_millis(10);

/// One who comes back to a match after this long begins another session.
pub const SESSION_GAP: i64 = 30 * MINUTE;
/// The other devices on which an account may hold a seat.
pub const SPARE_TOKENS: usize = 8;
/// Views of a replay that one request gives, and the ticks from each to the next.
pub const FRAMES: usize = 150;
pub const FRAME_TICKS: u32 = 4;

/// Published games that `/api/games` lists, and the entries on one page of the site's lists.
pub const LISTED_GAMES: i64 = 100;
pub const PAGE: i64 = 24;
pub const USER_NAME: RangeInclusive<usize> = 3..=24;
pub const PASSWORD: RangeInclusive<usize> = 8..=200;
/// Of a game's or a project's name in its address.
pub const GAME_NAME: RangeInclusive<usize> = 1..=40;
/// Characters of a title or a label; of a description, a note or a reason; and of a game's rules.
pub const TITLE: usize = 100;
pub const PARAGRAPH: usize = 2000;
pub const RULES: usize = 20_000;
pub const TAGS: usize = 8;
pub const TAG: RangeInclusive<usize> = 1..=24;
/// Pixels across a painted handle.
pub const PAINTING: u32 = 32;
/// A game whose picture is larger than this, as JSON, goes without.
pub const PICTURE_BYTES: usize = 300_000;
/// Matches that a guest brings to an account in one request.
pub const CLAIMS: usize = 100;
pub const QUOTA: Quota =
    Quota { handles: 12, projects: 20, project_bytes: 64 << 20, games: 20, published_bytes: 128 << 20 };
/// How many times that a premium member has.
pub const PREMIUM: i64 = 5;
/// Credits of one purchase, and of any other sum that is asked for on the site.
pub const PURCHASE: RangeInclusive<i64> = 100..=100_000;
pub const CREDITS: RangeInclusive<i64> = 1..=100_000_000;
/// Of a webhook's body.
pub const WEBHOOK_BYTES: usize = 1 << 20;
/// After a payment has failed, a game cannot ask that player again for this long, unless they move.
pub const TRADE_PAUSE: Duration = Duration::from_secs(10);
/// Of one user, and how far one may be from its city's centre, in kilometres.
pub const PLACES: i64 = 20;
pub const CITY_RADIUS: f64 = 60.0;
/// Projects that are open in the IDE, on a server and for one user, and how long one stays open unasked.
pub const STUDIOS: usize = 64;
pub const STUDIOS_OF_USER: usize = 3;
pub const STUDIO_IDLE: Duration = Duration::from_secs(300);
/// Requests that one of them works on at once, and the bytes past which its trial matches are thrown away.
pub const STUDIO_REQUESTS: usize = 32;
pub const STUDIO_SCRATCH: u64 = 256 << 20;
/// Of a playtest there.
pub const STUDIO_GAMES: u32 = 500;

/// How often one address may do something: so many times at once, and then once in each period.
pub struct Rate {
    pub at_once: u32,
    pub period: Duration,
}

const fn rate(at_once: u32, millis: u64) -> Rate {
    Rate { at_once, period: Duration::from_millis(millis) }
}

// These leave room for a school behind one address.
pub const REQUESTS: Rate = rate(5000, 2);
pub const NEW_MATCHES: Rate = rate(200, 500);
pub const CHAT_LINES: Rate = rate(200, 50);
pub const SIGN_INS: Rate = rate(60, 2000);
pub const SIGN_UPS: Rate = rate(40, 60_000);
/// Also new projects and exports.
pub const UPLOADS: Rate = rate(40, 10_000);
/// Reports, invitations, requests to be a buddy, trades and purchases.
pub const APPROACHES: Rate = rate(100, 5000);
/// Tries at one account's password, from all addresses together.
pub const GUESSES: Rate = rate(20, 30_000);
/// Of one socket in a world with no turns.
pub const MESSAGES: Rate = rate(1000, 5);
/// The messages that a `hello` counts for.
pub const GREETING: u32 = 200;
pub const SOCKETS_PER_ADDRESS: u32 = 1000;

//! Every size, nesting and rate limit. `docs/limits.md` is made from this, and each that refuses has a probe in the
//! site's tests. What only tunes the program is in each crate's own `limits`.

mod kinds;

use std::ops::RangeInclusive;
use std::time::Duration;

pub use kinds::{Limit, Rate};
use kinds::{Written, rate};

macro_rules! limits {
    ($($area:ident { $($kind:ident { $(#[doc = $meaning:literal] $name:ident: $type:ty = $value:expr;)* })* })*) => {
        $(pub mod $area {
            #[allow(unused_imports, reason = "only some areas have rates and ranges")]
            use super::*;

            $($(#[doc = $meaning] pub const $name: $type = $value;)*)*
        })*

        pub fn all() -> Vec<Limit> {
            vec![$($($(Limit {
                area: stringify!($area),
                name: stringify!($name),
                meaning: $meaning.trim(),
                value: $area::$name.written($meaning.starts_with(" Bytes")),
                refuses: stringify!($kind) == "refused",
            },)*)*)*]
        }
    };
}

limits! {
    script {
        refused {
            /// Bytes of a script, in all its files together
            SOURCE: usize = 8 << 20;
            /// Files of a script
            MODULES: usize = 1000;
            /// Blocks, brackets and operators inside one another
            NESTING: usize = 256;
            /// Array and map types inside one another; a vector's dimensions; indexes of one element
            TYPE_DEPTH: usize = 32;
            /// Classes in tiler, and attributes of one
            CLASSES: usize = 1000;
            /// Classes in Clixtalk, fields of one, and vector types
            TYPES: usize = 20_000;
            /// Ancestors of a class
            ANCESTORS: usize = 256;
            /// Parameters of a function in Clixtalk
            PARAMETERS: usize = 200;
            /// Variables that it has at once
            VARIABLES: usize = 60_000;
            /// Variables and values that a function in tiler holds at once
            REGISTERS: usize = 256;
            /// Lines in `rules`
            RULES: usize = 1000;
            /// Steps of compiling: about one for each value
            STEPS: usize = 3_000_000;
            /// Seats in tiler
            SEATS: usize = 32;
            /// Players in Clixtalk
            PLAYERS: usize = 10_000;
            /// `suppose`s inside one another, with the move itself
            MARK_DEPTH: usize = 200;
            /// Elements of a vector
            ELEMENTS: usize = 30_000_000;
            /// Bytes that a match's script can still reach
            MEMORY: usize = 64 << 20;
            /// Bytes of that in `clix run`
            PROGRAM_MEMORY: usize = 256 << 20;
            /// Calls inside calls, besides those of small functions, which are written out in place
            CALLS: usize = 10_000;
            /// The same in `clix run`
            PROGRAM_CALLS: usize = 100_000;
        }
        cut {
            /// Diagnostics of one run
            DIAGNOSTICS: usize = 100;
        }
    }
    world {
        refused {
            /// Tiles along a board's side
            SIDE: i32 = 256;
            /// Boards
            GRIDS: usize = 64;
            /// Tiles on all boards
            CELLS: usize = 1 << 17;
            /// Bytes of one of a world's JSON files
            FILE: usize = 32 << 20;
            /// Rows, and columns, of a grid, a table or a multilevel
            TRACKS: usize = 10_000;
            /// Places that cells with records cover, with the rows and columns of all but grids; tiles of an imported map
            COVERED: usize = 2_000_000;
            /// Containers, classes, things or a map's groups inside one another
            DEPTH: usize = 100;
            /// The size of a number in a world's files
            EXTENT: f64 = 1e8;
            /// Pixels along a bitmap's side
            BITMAP: usize = 2048;
            /// Pixels of an imported map, or of a level's picture
            PIXELS: f64 = 1e8;
            /// Stacks of cards
            STACKS: usize = 10_000;
            /// Missiles that move at once
            FLYING: usize = 10_000;
        }
        cut {
            /// Cells of sight, reach, voice or attraction
            RANGE: i32 = 64;
            /// Characters that are shown of a name
            NAME: usize = 100;
            /// Pixels that a missile goes in a tick, along its side, or of a ray
            SPEED: f64 = 10_000.0;
            /// Tests of shapes in a tick
            SWEEPS: usize = 5_000_000;
            /// Steps across the area that a missile's path is sought in
            LATTICE: usize = 256;
        }
    }
    play {
        refused {
            /// Instructions for the start, one move or one tick
            FUEL: u64 = 200_000_000;
            /// Instructions for one of a world's handlers
            HANDLER_FUEL: u64 = 20_000_000;
            /// Options of a pick
            OPTIONS: usize = 100_000;
            /// Characters of a typed line
            TYPED: usize = 1000;
            /// Bytes of a printed line, a prompt, a button or a result
            LINE: usize = 10_000;
            /// Lines, figures and dice from one move
            EVENTS: usize = 100_000;
            /// Bytes of a line to `clix sim`
            REQUEST: usize = 1 << 20;
            /// Ticks in one input
            TICKS_AT_ONCE: u32 = 216_000;
            /// Events that a script raises in one move or tick
            RAISED: i32 = 100_000;
            /// Timers
            TIMERS: usize = 50_000;
            /// Buttons of a game's controls
            BUTTONS: usize = 4;
            /// Overlays for everyone, and for one player
            OVERLAYS: usize = 100;
            /// Sounds that loop at once
            TRACKS: usize = 16;
            /// Looks of a missile's cycle
            CYCLE: usize = 100;
            /// Keys of a player's record
            RECORD_KEYS: usize = 100;
            /// Bytes of a value in it, as JSON
            RECORD_BYTES: usize = 4000;
            /// Arrays and maps inside one another there
            RECORD_DEPTH: usize = 8;
            /// Credits of a fee, or of a trade in a game
            PRICE: i64 = 1_000_000;
        }
        cut {
            /// Instructions for all the lines of `look` in one view
            LOOK_FUEL: u64 = 4_000_000;
            /// Instructions for one call of `score`
            SCORE_FUEL: u64 = 10_000_000;
            /// Instructions for trying the verbs that one player may use
            MENU_FUEL: u64 = 4_000_000;
            /// Things that are tried with each verb
            MENUS: usize = 300;
            /// Characters that are shown of an attribute, a label or a tile's text
            CAPTION: usize = 100;
            /// Pauses of one move
            PAUSES: usize = 100;
            /// Seconds of one pause
            PAUSE: f64 = 10.0;
            /// Lines that a player's log keeps
            LOG: usize = 40;
            /// Figures beside a seat, and dice of a turn
            FIGURES: usize = 20;
            /// Pieces, things or cards that are shown of one stack
            STACK: usize = 200;
            /// Missiles that a player is shown
            MISSILES: usize = 5000;
            /// Sounds that begin in one update
            SOUNDS: usize = 32;
            /// Lines of a combobox, and values that are listed of an option
            CHOICES: usize = 1000;
            /// Faults that are reported of one input
            FAULTS: usize = 20;
            /// Cells that are searched for what an NPC is drawn to, or for a way to drag something
            SEARCH: i32 = 4000;
            /// Cells that are searched for a way that a script or a test asks for
            LONG_SEARCH: i32 = 50_000;
        }
    }
    site {
        refused {
            /// Bytes of a request's body, or of a socket's message
            BODY_BYTES: usize = 64 << 10;
            /// Arrays and maps inside one another in a binary message
            MESSAGE_DEPTH: usize = 16;
            /// Bytes of a move
            MOVE_BYTES: usize = 4096;
            /// Bytes of its id
            ID_BYTES: usize = 256;
            /// Moves and take-backs in a match of turns
            INPUTS: usize = 200_000;
            /// Seconds of a turn clock
            TURN_SECONDS: RangeInclusive<u32> = 1..=7 * 24 * 60 * 60;
            /// Tokens on one socket
            TOKENS_PER_SOCKET: usize = 256;
            /// Spectators of a match
            SPECTATORS: usize = 1000;
            /// Characters of a display name, or of a place's
            NAME_CHARS: usize = 32;
            /// Characters of a line of chat
            CHAT_CHARS: usize = 500;
            /// Files of a game
            GAME_FILES: usize = 1000;
            /// Bytes of all of them, unpacked
            GAME_BYTES: usize = 32 << 20;
            /// Bytes of an upload
            UPLOAD_BYTES: usize = GAME_BYTES + (1 << 20);
            /// Bytes of a path in it
            PATH_BYTES: usize = 240;
            /// Parts of a path in the IDE
            PATH_DEPTH: usize = 6;
            /// Bytes of a replay file
            REPLAY_BYTES: usize = 128 << 20;
            /// Bytes of one of Stripe's events
            WEBHOOK_BYTES: usize = 1 << 20;
            /// Characters of a user's name
            USER_NAME: RangeInclusive<usize> = 3..=24;
            /// Characters of a password
            PASSWORD: RangeInclusive<usize> = 8..=200;
            /// Characters of a game's name in its address
            GAME_NAME: RangeInclusive<usize> = 1..=40;
            /// Characters of a title, a label or a payment's note
            TITLE: usize = 100;
            /// Characters of a description, a version's note or a reason
            PARAGRAPH: usize = 2000;
            /// Characters of a game's rules
            RULES: usize = 20_000;
            /// Tags of a game
            TAGS: usize = 8;
            /// Characters of a tag
            TAG: RangeInclusive<usize> = 1..=24;
            /// Seats that a guest brings to an account in one request
            CLAIMS: usize = 100;
            /// API tokens of an account, and its sessions
            CREDENTIALS: i64 = 50;
            /// Its buddies, blocks and mutes
            RELATIONS: i64 = 1000;
            /// Its places
            PLACES: i64 = 20;
            /// Its handles. This and the next four are five times as large for a premium member
            HANDLES: i64 = 12;
            /// Its projects
            PROJECTS: i64 = 20;
            /// Bytes of all of them
            PROJECT_BYTES: i64 = 64 << 20;
            /// Its games
            GAMES: i64 = 20;
            /// Bytes of all their versions
            PUBLISHED_BYTES: i64 = 128 << 20;
            /// Kilometres from a place, or a user's dot, to its city's centre
            CITY_RADIUS: f64 = 60.0;
            /// Credits of one purchase
            PURCHASE: RangeInclusive<i64> = 100..=100_000;
            /// Credits of any other sum
            CREDITS: RangeInclusive<i64> = 1..=100_000_000;
            /// Projects that one user has open in the IDE
            STUDIOS_OF_USER: usize = 3;
            /// The same for all the users of a node
            STUDIOS: usize = 64;
            /// Games of a playtest in the site's IDE
            STUDIO_GAMES: u32 = 500;
            /// Requests and socket messages from an address
            REQUESTS: Rate = rate(5000, 2);
            /// New matches from an address
            NEW_MATCHES: Rate = rate(200, 500);
            /// Lines of chat from an address
            CHAT_LINES: Rate = rate(200, 50);
            /// Sign-ins from an address
            SIGN_INS: Rate = rate(60, 2000);
            /// Sign-ups from an address
            SIGN_UPS: Rate = rate(40, 60_000);
            /// Uploads, new projects, places and exports from an address
            UPLOADS: Rate = rate(40, 10_000);
            /// Reports, invitations, buddy requests, trades and purchases from an address
            APPROACHES: Rate = rate(100, 5000);
            /// Tries at one account's password
            GUESSES: Rate = rate(20, 30_000);
            /// Open sockets from an address
            SOCKETS_PER_ADDRESS: u32 = 1000;
        }
        cut {
            /// Messages on one socket, in a world with no turns
            MESSAGES: Rate = rate(1000, 5);
            /// Bytes of an open game's files and state, past which a page predicts only steps
            MIRROR_BYTES: usize = 4 << 20;
            /// Messages that wait for one socket, which then gets a fresh view instead
            OUTBOX: usize = 256;
            /// Jobs that wait for one match
            MAILBOX: usize = 256;
            /// Matches of one game that load, or run past their first millisecond, at one time, for each core
            LONG_SCRIPTS: usize = 1;
            /// Time for a request's headers to arrive, and again for its body
            REQUEST_TIME: Duration = Duration::from_secs(30);
            /// Time for an upload to arrive
            UPLOAD_TIME: Duration = Duration::from_secs(300);
            /// Lines of chat that a match keeps
            CHAT_KEPT: u32 = 200;
            /// Other devices on which an account holds a seat
            SPARE_TOKENS: usize = 8;
            /// Bytes of a game's picture in the catalogue, as JSON
            PICTURE_BYTES: usize = 300_000;
        }
    }
}

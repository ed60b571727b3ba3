//! What no match may exceed. Scripts and the world have limits of their own.

pub use clix_vm::limits as script;
pub use clix_world::limits as world;

/// Fuel for one input, with all the turns that follow from it. A unit is about one instruction.
pub const FUEL: u64 = 200_000_000;
/// Enough for nearly every input, and little enough to spend on a thread that others wait for.
pub const QUICK_FUEL: u64 = 500_000;
/// For an input that has succeeded before. Another release's compiler may count differently.
pub const REPLAY_FUEL: u64 = 20 * FUEL;
/// For all the lines of `look` in one view. Past it, things have their default looks.
pub const LOOK_FUEL: u64 = 4_000_000;
/// For one call of `score`. Past it, bots do without.
pub const SCORE_FUEL: u64 = 10_000_000;

/// Options of one pick.
pub const OPTIONS: usize = 100_000;
/// Characters in a typed line.
pub const TYPED: usize = 1000;
/// Bytes in a printed line, a prompt, a button, a figure or a result's message.
pub const LINE: usize = 10_000;
/// Characters that a view shows of an attribute, a label or a tile's text.
pub const CAPTION: usize = 100;
/// Lines, figures and dice from one input.
pub const EVENTS: usize = 100_000;
/// Pauses from one input that are shown. Later ones are skipped.
pub const PAUSES: usize = 100;
/// Seconds of one pause.
pub const PAUSE: f64 = 10.0;
/// Lines that a view keeps.
pub const LOG: usize = 40;
/// Figures beside one seat, and dice of one turn, that a view keeps.
pub const FIGURES: usize = 20;
/// Pieces of one stack that a view shows, from the top.
pub const STACK: usize = 200;
/// Bytes in a line of input to `clix sim`.
pub const REQUEST: usize = 1 << 20;
/// Picks after which `clix bench` gives a game up.
pub const PLAYOUT: u64 = 100_000;

/// A world's ticks in a second.
pub const TICKS: i64 = 60;
/// And in one input.
pub const TICKS_AT_ONCE: u32 = 60 * 60 * TICKS as u32;
/// Fuel for one of a world's handlers. All those of one move or one tick share [`FUEL`].
pub const HANDLER_FUEL: u64 = 20_000_000;
/// For finding the verbs that one player may use. Past it, the rest are offered untried.
pub const MENU_FUEL: u64 = 4_000_000;
/// Things that are tried with each verb.
pub const MENUS: usize = 300;
/// Events that a script may raise in one move or tick, and timers that it may have set.
pub const RAISED: i32 = 100_000;
pub const TIMERS: usize = 50_000;
/// Faults from one input that are reported.
pub const FAULTS: usize = 20;
/// Cells that are searched for what an NPC is drawn to, or for a way to drag something.
pub const SEARCH: i32 = 4000;
/// And for a way that a script or a test asks for.
pub const LONG_SEARCH: i32 = 50_000;
/// Lines of a combobox, and values of an option that are listed.
pub const CHOICES: usize = 1000;
/// Steps of one `walk` in a test.
pub const WALK: usize = 5000;
/// Buttons that a game's controls have.
pub const BUTTONS: usize = 4;
/// Overlays on one screen, sounds that loop at once, and sounds that begin in one update.
pub const OVERLAYS: usize = 100;
pub const TRACKS: usize = 16;
pub const SOUNDS: usize = 32;
/// Looks that a missile goes round.
pub const CYCLE: usize = 100;
/// Missiles that a view shows.
pub const MISSILES: usize = 5000;
/// A world with more seats than this does not announce who comes and goes.
pub const CROWD: usize = 64;
/// Keys of a player's record, and the bytes, as JSON, and the depth of each of its values.
pub const RECORD_KEYS: usize = 100;
pub const RECORD_BYTES: usize = 4000;
pub const RECORD_DEPTH: usize = 8;
/// Credits, of a fee or a trade.
pub const PRICE: i64 = 1_000_000;

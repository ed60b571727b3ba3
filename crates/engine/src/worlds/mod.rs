//! Worlds: games that run by events, from Clixtalk and from the three JSON files.
//!
//! A move becomes a [`Deed`](deeds::Deed). The [`Runner`](runner::Runner) checks it, gives it to the game's
//! handlers, and then has its built-in effect, which may lead to another. Objects move while a handler runs,
//! so all that is not a handler works on a [`Stage`](host::Stage), which never outlives one.

mod builtins;
mod card_moves;
mod card_verbs;
mod card_views;
mod classes;
mod controls;
mod crash;
mod dealer;
mod deals;
mod deeds;
mod doors;
mod flying;
mod game;
mod guests;
mod host;
mod layout;
mod lettering;
mod looks;
mod matches;
mod menus;
mod missile_views;
mod moves;
mod npcs;
mod players;
mod pointing;
mod profiles;
mod reach;
mod runner;
mod saves;
mod scenes;
mod shooting;
mod showing;
mod shows;
mod speech;
mod stacks;
mod stirs;
mod testimony;
mod ticks;
mod travel;
mod turns;
mod verbs;
mod viewing;
mod walking;
mod watching;
mod widgets;

pub use builtins::BUILTINS;
pub use card_verbs::CARD_VERBS;
pub(crate) use classes::Tabled;
pub use crash::Crash;
pub use deeds::EVENTS;
pub use game::WorldGame;
pub use guests::Pipe;
pub(crate) use host::Host;
pub use matches::WorldMatch;
pub use showing::Watch;
pub use testimony::Testimony;
pub use turns::{is_gesture, is_speech};

//! What clients and the server say to each other. The TypeScript types are generated from these.

mod bodies;
mod keys;
mod messages;
mod table;

pub use bodies::*;
pub use keys::KEYS;
pub use messages::*;
pub use table::*;

/// The version of the WebSocket protocol. Adding a message or a field does not change it.
pub const VERSION: u32 = 1;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

//! HTTP, WebSocket and one task for each match.
//!
//! A request passes the `door`, is read by a handler in `routes` or by the `socket`, and becomes a job
//! for its match's `room`, which plays it, commits it and tells everyone who is connected.

mod catalog;
mod desk;
mod door;
mod failure;
pub mod limits;
mod link;
mod mapping;
mod metrics;
mod outlet;
pub mod protocol;
pub mod replay;
mod room;
mod routes;
mod site;
mod socket;
pub mod source;
mod throttle;
mod wire;
mod workers;
mod workshop;

pub use desk::{Desk, Observer, Past};
pub use door::{Server, allow_many_sockets};
pub use failure::Failure;
pub use link::{Reach, lan_address, qr_text};
pub use mapping::Mapping;
pub use site::{Assets, Config, Timing};
pub use workshop::Workshop;

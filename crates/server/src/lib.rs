//! HTTP, WebSocket and one task for each match.
//!
//! A request passes the `door`, is read by a handler in `routes` or by the `socket`, and becomes a job
//! for its match's `room`, which plays it, commits it and tells everyone who is connected.

mod caller;
mod catalog;
mod cluster;
mod desk;
mod door;
mod failure;
mod faults;
mod film;
pub mod limits;
mod link;
mod mapping;
mod metrics;
mod news;
mod notices;
mod outlet;
mod pressure;
pub mod protocol;
mod room;
mod routes;
mod site;
mod socket;
pub mod source;
mod throttle;
mod wire;
mod workers;
mod workshop;

pub use caller::{Caller, Cookie};
pub use catalog::{Listing, Version, blurb};
pub use cluster::{Nats, Route};
pub use desk::{Desk, Observer, Past};
pub use door::{Server, allow_many_sockets};
pub use failure::{Failure, Result};
pub use link::{Reach, lan_address, qr_text};
pub use mapping::Mapping;
pub use pressure::Capacity;
pub use room::{Account, Errand, Plan, create, secret};
pub use routes::files::{Framing, page, page_with_pictures};
pub use routes::request::{Body, Visitor, read_body};
pub use site::{Assets, Config, Operation, Site, Timing, lock};
pub use workers::Workers;
pub use workshop::{Converted, Workshop};

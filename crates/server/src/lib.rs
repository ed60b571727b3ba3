//! HTTP, WebSocket and one task for each match.

pub mod protocol;

//! The server as its clients meet it: each test starts a real one on loopback.

mod action;
mod bots;
mod cards;
mod clocks;
mod durability;
mod files;
mod harness;
mod http;
mod mirrors;
mod secrets;
mod sockets;
mod sources;
mod table;
mod typescript;
mod workshop;
mod worlds;

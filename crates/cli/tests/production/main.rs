//! `clix` as operators run it: real processes, with PostgreSQL, NATS and nginx of their own.

mod client;
mod cluster;
mod faults;
mod machines;
mod operation;
mod players;
mod proxy;
mod releases;

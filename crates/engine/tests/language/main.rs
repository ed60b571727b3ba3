//! Both languages, tested by programs that have their output and their diagnostics written in them.
//!
//! `UPDATE=1 cargo test -p clix-engine --test language` writes the diagnostics in.

mod clixtalk;
mod converted;
mod damage;
mod garbage;
mod generated;
mod inline;
mod java;
mod limits;
mod tiler;

//! One module for each command, with its `Args` and its `run`.

pub mod admin;
pub mod bench;
pub mod build;
pub mod check;
pub mod convert;
pub mod edit;
pub mod export;
pub mod fmt;
pub mod import;
pub mod load;
pub mod new;
pub mod perft;
pub mod play;
pub mod playtest;
pub mod publish;
pub mod render;
pub mod replay;
pub mod run;
pub mod serve;
pub mod sim;
pub mod test;

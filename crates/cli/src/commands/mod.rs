//! One module for each command, with its `Args` and its `run`.

pub mod play;
pub mod replay;
pub mod serve;

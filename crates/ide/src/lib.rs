//! What `clix edit` adds to a server, and `clix lsp`. Both ask the compiler the same questions, through a [`Project`].

mod debugger;
pub mod design;
mod guard;
pub mod lsp;
mod playtest;
mod preview;
mod project;
pub mod protocol;
mod routes;
mod studio;
mod templates;
mod timeline;
mod trap;
pub mod wizards;
mod workspace;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use project::Project;
pub use studio::{Home, Publisher, Studio};
pub use templates::Templates;
pub use workspace::{Keeper, Workspace};

type Result<T = ()> = std::result::Result<T, clix_server::Failure>;

/// Nothing here is left half changed under a lock, so a panic elsewhere need not spread.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! Compiles game scripts to bytecode, through a typed intermediate form.
//!
//! A front end ([`tiler`] or [`clixtalk`]) parses and checks source and lowers it to the [`ir`], from which
//! one code generator makes a program for the machine. The built-ins arrive as data, in a [`Library`].

#![forbid(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

pub mod clixtalk;
mod codegen;
mod diagnostic;
pub mod ir;
mod library;
pub mod query;
mod quoted;
mod report;
mod source;
mod spelling;
pub mod tiler;

pub use clix_vm::limits;
pub use codegen::{Build, SourceMap};
pub use diagnostic::{Diagnostic, Severity};
pub use library::{Access, Builtin, Library};
pub use report::{Entry, Report};
pub use source::{Source, Sources, Span};
pub use spelling::closest;

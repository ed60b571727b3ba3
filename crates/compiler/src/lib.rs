//! Compiles game scripts to bytecode, through a typed intermediate form.
//!
//! A front end such as [`tiler`] parses and checks source and lowers it to the [`ir`], from which
//! one code generator makes a program for the machine. The built-ins arrive as data, in a [`Library`].

#![forbid(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod codegen;
mod diagnostic;
pub mod ir;
mod library;
pub mod limits;
mod source;
mod spelling;
pub mod tiler;

pub use codegen::SourceMap;
pub use diagnostic::{Diagnostic, Entry, Report, Severity};
pub use library::{Access, Builtin, Library};
pub use source::{Source, Span};
pub use spelling::closest;

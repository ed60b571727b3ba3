//! The compiler's answers to an editor, and the types of the IDE's page.

mod formatting;
mod queries;
mod trees;
mod typescript;
mod wizards;

use clix_compiler::Source;
use clix_compiler::query::{Document, Position};
use clix_ide::Project;

fn file_of(text: &str) -> &'static str {
    if text.trim_start().starts_with('(') || text.is_empty() { "main.clix" } else { "main.tile" }
}

fn project(text: &str) -> Project {
    Project::new(None, Default::default(), file_of(text), text.to_owned())
}

/// Asks at the place of the `^`.
fn ask<T>(marked: &str, question: impl FnOnce(&Document<'_>, Position) -> Option<T>) -> Option<T> {
    let text = marked.replace('^', "");
    let at = Source::new("", &text).position(marked.find('^').unwrap() as u32);
    project(&text).with_document(|document| question(document, at))
}

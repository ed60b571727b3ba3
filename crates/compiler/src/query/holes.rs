//! A hole, as `‹value›`, stands for code that is yet to be written.

use crate::{Diagnostic, Span};

pub(crate) fn hole(label: &str) -> String {
    format!("‹{label}›")
}

pub(crate) fn is_hole(word: &str) -> bool {
    word.starts_with('‹')
}

/// The label of the hole that a text begins with.
pub(crate) fn label(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('‹')?;
    let end = rest.find(['‹', '›', '\n'])?;
    rest[end..].starts_with('›').then(|| &rest[..end])
}

pub(crate) fn unfilled(span: Span) -> Diagnostic {
    Diagnostic::error(span, "this is still to be filled in")
        .hint("type over it, or choose from its menu in Code Tree Mode")
}

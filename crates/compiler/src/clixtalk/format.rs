//! Lays Clixtalk out: one space between tokens, two for each level of lines, and the clauses of an `if` in a column.

use std::collections::BTreeSet;

use super::lexer::{self, Kind};
use super::tree::{self, Node};
use crate::{Diagnostic, Severity, Source};

const STEP: usize = 2;

/// A list that is open.
struct Level {
    /// Of the lines that begin in it.
    indent: usize,
    /// Whether that comes from a column, which the lists inside it then keep to the right of.
    is_aligned: bool,
}

/// Where each clause begins, of each `if` and `?` that has several.
fn clauses(forms: &[Node]) -> BTreeSet<u32> {
    let choices = forms.iter().flat_map(Node::all).filter(|node| matches!(node.head(), Some("if" | "?")));
    choices
        .map(|node| node.parts().1)
        .filter(|all| all.len() > 1)
        .flatten()
        .map(|clause| clause.span.start)
        .collect()
}

pub fn format(source: &Source) -> Result<String, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    let forms = tree::read(source, 0, &mut errors);
    errors.retain(|found| found.severity == Severity::Error);
    let Some(forms) = forms.filter(|_| errors.is_empty()) else { return Err(errors) };
    let (clauses, mut out, mut open) = (clauses(&forms), String::new(), Vec::<Level>::new());
    let (mut gap, mut last, mut indent, mut column) = ("", None, 0, 0);
    for token in lexer::tokenize(source, &mut Vec::new()) {
        let text = source.slice(token.span);
        if token.kind == Kind::Space {
            gap = text;
            continue;
        }
        let is_comment = token.kind == Kind::Comment;
        let breaks = match last {
            None => 0,
            Some((before, _)) if token.kind == Kind::Close && before != Kind::Comment => 0,
            Some(_) => gap.matches('\n').count().min(2),
        };
        let space = match last {
            _ if breaks > 0 => {
                (indent, column) = (open.last().map_or(0, |level| level.indent), 0);
                out += &"\n".repeat(breaks);
                indent
            }
            None => 0,
            Some(_) if text.starts_with("//") => gap.len().max(1),
            Some((before, _)) => usize::from(before != Kind::Open && token.kind != Kind::Close),
        };
        column += space;
        if let (Some(list), Some((_, "if" | "?" | "&&" | "||" | "&list")), 0, false) =
            (open.last_mut(), last, breaks, is_comment)
            && (clauses.contains(&token.span.start) || !matches!(last, Some((_, "if" | "?"))))
        {
            list.indent = column;
        }
        match token.kind {
            Kind::Open if clauses.contains(&token.span.start) => {
                open.push(Level { indent: column + 1, is_aligned: true });
            }
            Kind::Open => {
                let own = open
                    .last()
                    .filter(|outer| outer.is_aligned)
                    .map_or(indent, |outer| outer.indent.max(indent))
                    + STEP;
                let outer = open.last().map_or(0, |outer| outer.indent);
                open.push(Level { indent: own.max(outer), is_aligned: false });
            }
            Kind::Close => drop(open.pop()),
            _ => {}
        }
        let text = if is_comment { text.trim_end() } else { text };
        out += &(" ".repeat(space) + text);
        column = text.rsplit_once('\n').map_or(column + text.chars().count(), |(_, end)| end.chars().count());
        (gap, last) = ("", Some((token.kind, text)));
    }
    Ok(if out.is_empty() { out } else { out + "\n" })
}

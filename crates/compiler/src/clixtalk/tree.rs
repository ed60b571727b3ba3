//! Reads tokens into lists inside lists.

use super::lexer::{self, Token};
use super::{balance, habits};
use crate::{Diagnostic, Source, Span, limits, quoted};

#[rustfmt::skip]
pub const KEYWORDS: [&str; 34] = [
    "import", "class", "cons", "func", "proc", "var", "public", "read", "write", "private",
    "if", "switch", "default", "for", "while", "do", "try", "throw", "return", "break", "continue",
    "boolean", "byte", "short", "int", "long", "float", "double", "string", "array", "vector",
    "true", "false", "null",
];
pub const ASSIGNMENTS: [&str; 6] = ["=", ":=", "+=", "-=", "*=", "/="];

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Kind {
    List(Vec<Node>),
    Word(String),
    /// Without its `&`.
    Builtin(String),
    Sign(&'static str),
    Integer(i64),
    Float(f64),
    Text(String),
    /// Something that already has an error.
    Invalid,
}

impl Node {
    pub fn items(&self) -> Option<&[Self]> {
        if let Kind::List(items) = &self.kind { Some(items) } else { None }
    }

    pub fn word(&self) -> Option<&str> {
        if let Kind::Word(word) = &self.kind { Some(word) } else { None }
    }

    pub fn sign(&self) -> Option<&'static str> {
        if let Kind::Sign(sign) = self.kind { Some(sign) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Kind::Text(text) = &self.kind { Some(text) } else { None }
    }

    pub fn is_invalid(&self) -> bool {
        matches!(self.kind, Kind::Invalid)
    }

    /// The first of a list and the rest. Anything else is its own first, since `(f)` is `f`.
    pub fn parts(&self) -> (&Self, &[Self]) {
        self.items().and_then(<[Self]>::split_first).unwrap_or((self, &[]))
    }

    /// The word or sign that a list begins with.
    pub fn head(&self) -> Option<&str> {
        let first = self.items()?.first()?;
        first.word().or(first.sign())
    }

    /// Itself and all inside it, in no set order.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            pending.pop().inspect(|node| pending.extend(node.items().unwrap_or_default()))
        })
    }

    fn shift(&mut self, by: u32) {
        self.span = self.span.shifted(by);
        if let Kind::List(items) = &mut self.kind {
            items.iter_mut().for_each(|item| item.shift(by));
        }
    }
}

/// The forms of a file that begins at `start` among its script's. `None` if its lists cannot be told apart.
pub fn read(source: &Source, start: u32, diagnostics: &mut Vec<Diagnostic>) -> Option<Vec<Node>> {
    let mut errors = Vec::new();
    let mut forms = nest(source, &mut errors);
    if let Some(forms) = &mut forms {
        habits::answer(source, forms, &mut errors);
        forms.iter_mut().for_each(|form| form.shift(start));
    }
    diagnostics.extend(errors.into_iter().map(|error| error.shifted(start)));
    forms
}

fn nest(source: &Source, errors: &mut Vec<Diagnostic>) -> Option<Vec<Node>> {
    let mut tokens = lexer::tokenize(source, errors);
    let is_whole = tokens.last().is_none_or(|last| last.span.end as usize == source.text.len());
    let mut warnings = Vec::new();
    let (mut open, mut items, mut is_balanced) = (Vec::new(), Vec::new(), true);
    for &Token { kind, span } in &tokens {
        match kind {
            lexer::Kind::Space => {}
            lexer::Kind::Comment => {
                let outer = open.last().map_or(&[][..], |(_, outer): &(Span, Vec<Node>)| outer);
                warnings.extend(habits::braces(source, span, &items, outer));
            }
            lexer::Kind::Open if open.len() == limits::NESTING => {
                let message =
                    format!("this is nested more than the limit of {} levels deep", limits::NESTING);
                errors.push(Diagnostic::error(span, message).hint("move its inner parts to functions"));
                return None;
            }
            lexer::Kind::Open => open.push((span, std::mem::take(&mut items))),
            lexer::Kind::Close => match open.pop() {
                Some((first, outer)) => {
                    let kind = Kind::List(std::mem::replace(&mut items, outer));
                    items.push(Node { kind, span: first.to(span) });
                }
                None => is_balanced = false,
            },
            _ => items.push(Node { kind: atom(source, Token { kind, span }, errors), span }),
        }
    }
    if is_whole && is_balanced && open.is_empty() {
        errors.extend(warnings.into_iter().take(limits::DIAGNOSTICS / 2));
        return Some(items);
    }
    // A string or a comment that is left open may have taken the parentheses.
    if errors.is_empty() {
        tokens.retain(|token| !matches!(token.kind, lexer::Kind::Space | lexer::Kind::Comment));
        balance::explain(source, &tokens, errors);
    }
    None
}

fn atom(source: &Source, Token { kind, span }: Token, errors: &mut Vec<Diagnostic>) -> Kind {
    let text = source.slice(span);
    let mut too_large = |limit: &str| {
        errors.push(Diagnostic::error(span, format!("this number is too large: the limit is {limit}")));
        Kind::Invalid
    };
    match kind {
        lexer::Kind::Word => Kind::Word(text.to_owned()),
        lexer::Kind::Builtin => Kind::Builtin(text[1..].to_owned()),
        lexer::Kind::Sign(sign) => Kind::Sign(sign),
        lexer::Kind::Integer => text.parse().map_or_else(|_| too_large(&i64::MAX.to_string()), Kind::Integer),
        lexer::Kind::Float => match text.parse::<f64>() {
            Ok(float) if float.is_finite() => Kind::Float(float),
            _ => too_large("about 1.8e308"),
        },
        lexer::Kind::Text => Kind::Text(quoted::unescape(source, span, errors)),
        _ => Kind::Invalid,
    }
}

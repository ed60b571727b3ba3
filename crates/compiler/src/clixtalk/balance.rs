//! Finds where parentheses went wrong. Counting tells only which top-level form it is in, and
//! indentation tells the rest.

use super::lexer::{Kind, Token};
use super::tree::ASSIGNMENTS;
use crate::{Diagnostic, Source, Span};

/// Each is looked for afresh, and after a few they are mostly guesses.
const ERRORS: usize = 10;
#[rustfmt::skip]
const STATEMENTS: [&str; 16] = [
    "if", "switch", "for", "each", "while", "do", "try", "throw", "return", "var", "let", "func", "proc", "class",
    "&print", "&push",
];

struct Text<'a> {
    source: &'a Source,
    tokens: &'a [Token],
}

/// A list that has begun.
struct Open {
    at: usize,
    /// That of its line.
    indent: usize,
    has_list: bool,
    /// Whether it is the parameters of a function, or the range of a `for`.
    is_header: bool,
}

/// The tokens have no spaces or comments.
pub fn explain(source: &Source, tokens: &[Token], errors: &mut Vec<Diagnostic>) {
    let text = Text { source, tokens };
    let (margin, mut from) = (source.indent(tokens[0].span.start), 0);
    let is_at_margin =
        |at: usize| tokens[at].kind == Kind::Open && text.indent(at).is_some_and(|own| own <= margin);
    for _ in 0..ERRORS {
        let (mut depth, mut form, mut anchor) = (0, from, from);
        let stray = (from..tokens.len()).find(|&at| {
            if depth == 0 && tokens[at].kind == Kind::Open {
                (form, anchor) = (at, if is_at_margin(at) { at } else { anchor });
            }
            depth += i32::from(tokens[at].kind == Kind::Open) - i32::from(tokens[at].kind == Kind::Close);
            depth < 0
        });
        let (error, reached) = match stray {
            Some(stray) => (text.closed_early(anchor, stray), stray),
            None if depth > 0 => text.left_open(form),
            None => return,
        };
        errors.push(error);
        from = (reached..tokens.len()).find(|&at| is_at_margin(at)).unwrap_or(tokens.len());
    }
}

impl Text<'_> {
    fn span(&self, at: usize) -> Span {
        self.tokens[at].span
    }

    fn line(&self, at: usize) -> u32 {
        self.source.line(self.span(at).start)
    }

    /// Of a token that is the first on its line.
    fn indent(&self, at: usize) -> Option<usize> {
        (at == 0 || self.line(at - 1) < self.line(at)).then(|| self.source.indent(self.span(at).start))
    }

    /// What follows the `(` at a place.
    fn head(&self, at: usize) -> &str {
        let first = self.tokens.get(at + 1).filter(|_| self.tokens[at].kind == Kind::Open);
        first.map_or("", |token| self.source.slice(token.span))
    }

    /// "`(while`".
    fn named(&self, at: usize) -> String {
        let is_named = |token: &&Token| matches!(token.kind, Kind::Word | Kind::Builtin | Kind::Sign(_));
        format!("`({}`", self.tokens.get(at + 1).filter(is_named).map_or("", |_| self.head(at)))
    }

    /// How many of the open lists should have ended before the line that begins at a token.
    fn overdue(&self, open: &[Open], at: usize, indent: usize) -> usize {
        let is_close = self.tokens[at].kind == Kind::Close;
        let outdented =
            open.iter().rev().take_while(|list| list.indent >= indent + usize::from(is_close)).count();
        let is_statement = STATEMENTS.contains(&self.head(at)) || ASSIGNMENTS.contains(&self.head(at));
        let cannot_hold_it = |list: &&Open| {
            let is_value = matches!(self.tokens[list.at + 1].kind, Kind::Sign(_) | Kind::Builtin);
            let is_left_of_it = indent < self.source.column(self.span(list.at).start) as usize;
            is_statement && is_value || list.is_header && !is_close && (is_statement || is_left_of_it)
        };
        outdented.max(open.iter().rev().take_while(cannot_hold_it).count())
    }

    /// The error of a form that is never closed, and how far it had to be read.
    fn left_open(&self, form: usize) -> (Diagnostic, usize) {
        let (mut open, mut indent) = (Vec::<Open>::new(), self.source.indent(self.span(form).start));
        for at in form..self.tokens.len() {
            if let Some(own) = self.indent(at) {
                indent = own;
                let count = self.overdue(&open, at, indent);
                if let Some(list) = open.last().filter(|_| count > 0) {
                    let (end, name) = (self.span(at - 1).after(), self.named(list.at));
                    let message =
                        format!("a `)` is missing: {name} on line {} is never closed", self.line(list.at));
                    let error =
                        Diagnostic::error(end, message).note(self.span(list.at), "this is still open");
                    let hint = format!(
                        "line {} looks like the start of something else, so close it here",
                        self.line(at)
                    );
                    return (error.hint(hint).fix(end, ")".repeat(count)), at);
                }
            }
            match self.tokens[at].kind {
                Kind::Open => {
                    let is_header = open.last_mut().is_some_and(|outer| {
                        !std::mem::replace(&mut outer.has_list, true)
                            && ["func", "proc", "cons", "for"].contains(&self.head(outer.at))
                    });
                    open.push(Open { at, indent, has_list: false, is_header });
                }
                Kind::Close => drop(open.pop()),
                _ => {}
            }
        }
        let (list, end) =
            (open.last().map_or(form, |list| list.at), self.span(self.tokens.len() - 1).after());
        let error = Diagnostic::error(
            self.span(list),
            format!("a `)` is missing: {} is never closed", self.named(list)),
        );
        (error.hint("close it at its end").fix(end, ")".repeat(open.len())), self.tokens.len())
    }

    /// The error of a `)` that closes nothing, or of the one before it that took its place.
    fn closed_early(&self, from: usize, stray: usize) -> Diagnostic {
        let (mut open, mut first) = (Vec::new(), from);
        // The outermost list that began a line and has ended on the present one, with its `)`.
        let mut ended: Option<(usize, usize)> = None;
        for at in from..=stray {
            if let Some(indent) = self.indent(at) {
                if let Some((list, close)) =
                    ended.take().filter(|&(list, _)| Some(indent) > self.indent(list))
                {
                    let (name, line) = (self.named(list), self.line(list));
                    let error = Diagnostic::error(
                        self.span(close),
                        format!("this `)` closes {name} on line {line} too early"),
                    );
                    return self.mended(error.note(self.span(at), "this is indented as a part of it"), first);
                }
                first = at;
            }
            match self.tokens[at].kind {
                Kind::Open => open.push(at),
                Kind::Close => {
                    ended = open
                        .pop()
                        .filter(|&list| self.indent(list).is_some())
                        .map(|list| (list, at))
                        .or(ended)
                }
                _ => {}
            }
        }
        self.mended(Diagnostic::error(self.span(stray), "this `)` closes nothing"), first)
    }

    /// `first` begins the error's line.
    fn mended(&self, error: Diagnostic, first: usize) -> Diagnostic {
        let Token { kind, span } = self.tokens[first];
        let word = self.source.slice(span);
        let takes_values = STATEMENTS.contains(&word) && word != "return";
        if takes_values || matches!(kind, Kind::Sign(_) | Kind::Builtin) {
            return error.hint(format!("a `(` is missing before `{word}`")).fix(span.before(), "(");
        }
        error.hint("remove it, or add the `(` that it was meant for").fix(error.span, "")
    }
}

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

    fn is_statement(&self, at: usize) -> bool {
        STATEMENTS.contains(&self.head(at)) || ASSIGNMENTS.contains(&self.head(at))
    }

    fn has_clauses(&self, at: usize) -> bool {
        matches!(self.head(at), "if" | "?" | "switch")
    }

    /// How many of the open lists should have ended before a token, which has an indent if it begins a line.
    fn overdue(&self, open: &[Open], at: usize, indent: Option<usize>) -> usize {
        let (is_close, is_statement) = (self.tokens[at].kind == Kind::Close, self.is_statement(at));
        let is_value = |list: &&Open| matches!(self.tokens[list.at + 1].kind, Kind::Sign(_) | Kind::Builtin);
        let values = open.iter().rev().take_while(|list| is_statement && is_value(list)).count();
        let Some(indent) = indent else { return values };
        let outdented =
            open.iter().rev().take_while(|list| list.indent >= indent + usize::from(is_close)).count();
        if let [.., outer, list] = open
            && matches!(self.head(at), "(" | "else" | "default")
            && self.has_clauses(outer.at)
            && !self.has_clauses(list.at)
        {
            return outdented.max(1);
        }
        let is_past_header = |list: &&Open| {
            let start = self.span(list.at).start;
            let is_left_of_it = indent as u32 <= start - self.source.line_span(start).start;
            list.is_header && !is_close && (is_statement || is_left_of_it)
        };
        outdented.max(values).max(open.last().filter(is_past_header).iter().count())
    }

    /// The error of a form that is never closed, and how far it had to be read.
    fn left_open(&self, form: usize) -> (Diagnostic, usize) {
        let (mut open, mut indent) = (Vec::<Open>::new(), self.source.indent(self.span(form).start));
        for at in form..self.tokens.len() {
            let own = self.indent(at);
            indent = own.unwrap_or(indent);
            let count = self.overdue(&open, at, own);
            if let Some(list) = open.last().filter(|_| count > 0) {
                let (end, name) = (self.span(at - 1).after(), self.named(list.at));
                let message =
                    format!("a `)` is missing: {name} on line {} is never closed", self.line(list.at));
                let error = Diagnostic::error(end, message).note(self.span(list.at), "this is still open");
                let hint = "what comes next looks like the start of something else, so close it here";
                return (error.hint(hint).fix(end, ")".repeat(count)), at);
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
        // Each open list has the indent of the last line that began directly inside it.
        let (mut open, mut first) = (Vec::<(usize, Option<usize>)>::new(), from);
        // The lists that have ended on the present line, from the innermost, each with its `)`.
        let mut ended = Vec::new();
        for at in from..=stray {
            if let Some(indent) = self.indent(at) {
                let is_out_of_place =
                    self.is_statement(at) && open.last().is_some_and(|&(list, _)| self.has_clauses(list));
                let is_part_of = |&(list, inside, _): &(usize, Option<usize>, usize)| {
                    self.indent(list).is_some_and(|own| indent > own)
                        || inside == Some(indent) && open.last().is_none_or(|&(_, outer)| outer != inside)
                };
                let early =
                    ended.iter().copied().rfind(is_part_of).or(ended.pop().filter(|_| is_out_of_place));
                if let Some((list, _, close)) = early {
                    let message =
                        format!("this `)` closes {} on line {} too early", self.named(list), self.line(list));
                    let error = Diagnostic::error(self.span(close), message);
                    return self.mended(error.note(self.span(at), "this looks like a part of it"), first);
                }
                ended.clear();
                open.last_mut().into_iter().for_each(|(_, inside)| *inside = Some(indent));
                first = at;
            }
            match self.tokens[at].kind {
                Kind::Open => open.push((at, None)),
                Kind::Close => ended.extend(open.pop().map(|(list, inside)| (list, inside, at))),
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

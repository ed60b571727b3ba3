//! Builds the tree of a file, and goes on after errors.
//!
//! One slip should get one message. So a line has at most one syntax error, a missing `;` or closing
//! bracket is taken as read, and otherwise the rest of the statement is passed over.

mod braces;
mod expressions;
mod habits;
mod items;
mod statements;

use std::collections::BTreeSet;

use super::lexer::{self, Kind, Token};
use super::syntax::{File, Name};
use crate::{Diagnostic, Severity, Source, Span, limits};

/// The error is reported already, and the caller should find its feet again.
struct Lost;

type Parsed<T> = Result<T, Lost>;

struct Parser<'a> {
    source: &'a Source,
    /// Without spaces and comments.
    tokens: Vec<Token>,
    at: usize,
    depth: usize,
    errors: Vec<Diagnostic>,
    /// By line, whether it has an error.
    spoiled: Vec<bool>,
    /// Whether a `return` here may have a value, and so go on to the next line.
    returns_value: bool,
    incomplete: bool,
    unread: Option<BTreeSet<String>>,
}

pub fn parse(source: &Source) -> (File, Vec<Diagnostic>) {
    let mut errors = Vec::new();
    let all_tokens = lexer::tokenize(source, &mut errors);
    let end = Span::of(source.text.trim_end().len()..source.text.trim_end().len());
    let mut tokens: Vec<Token> = all_tokens.iter().copied().filter(|token| !token.is_blank()).collect();
    tokens.push(Token { kind: Kind::End, span: end });
    let spoiled = vec![false; source.line(source.text.len() as u32) as usize + 1];
    // An unclosed comment swallows the rest of the file, and whatever that would have closed or declared.
    let cut_short = all_tokens.last().is_some_and(|last| {
        let text = source.slice(last.span);
        text.strip_prefix("/*").is_some_and(|inside| !inside.ends_with("*/"))
    });
    let mut parser = Parser {
        source,
        tokens,
        at: 0,
        depth: 0,
        errors: Vec::new(),
        spoiled,
        returns_value: false,
        incomplete: cut_short,
        unread: (!cut_short).then(BTreeSet::new),
    };
    errors.into_iter().for_each(|error| parser.report(error));
    parser.close_braces();
    let items = parser.items();
    (File { tokens: all_tokens, items, incomplete: parser.incomplete, unread: parser.unread }, parser.errors)
}

impl Token {
    fn is_blank(self) -> bool {
        matches!(self.kind, Kind::Space | Kind::Comment)
    }
}

impl<'a> Parser<'a> {
    fn token(&self, ahead: usize) -> Token {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    fn kind(&self, ahead: usize) -> Kind {
        self.token(ahead).kind
    }

    fn word(&self, ahead: usize) -> &'a str {
        self.source.slice(self.token(ahead).span)
    }

    fn span(&self) -> Span {
        self.token(0).span
    }

    fn previous(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    fn is(&self, kind: Kind) -> bool {
        self.kind(0) == kind
    }

    /// Whether a token is the first of its line.
    fn starts_line(&self, ahead: usize) -> bool {
        let before = (self.at + ahead).checked_sub(1).and_then(|index| self.tokens.get(index));
        before.is_none_or(|before| {
            self.source.line(before.span.end) < self.source.line(self.token(ahead).span.start)
        })
    }

    fn advance(&mut self) -> Span {
        let span = self.span();
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        span
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.is(kind);
        if found {
            self.advance();
        }
        found
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.word(0) == word && self.eat(Kind::Name)
    }

    fn report(&mut self, error: Diagnostic) {
        let line = self.source.line(error.span.start) as usize;
        if error.severity == Severity::Warning || !std::mem::replace(&mut self.spoiled[line], true) {
            self.errors.push(error);
        }
    }

    fn fail<T>(&mut self, error: Diagnostic) -> Parsed<T> {
        self.report(error);
        Err(Lost)
    }

    /// An error at the next token, or at the end of the line before it if that is where something is missing.
    fn expected(&self, what: &str) -> Diagnostic {
        if self.at > 0 && (self.starts_line(0) || self.span().range().is_empty()) {
            return Diagnostic::error(self.previous().after(), format!("{what} is missing here"));
        }
        let found: String = self.word(0).chars().take(30).collect();
        Diagnostic::error(self.span(), format!("expected {what}, but found `{found}`"))
    }

    fn missing(&self, symbol: &str) -> Diagnostic {
        let place = self.previous().after();
        Diagnostic::error(place, format!("a `{}` is missing here", symbol.trim()))
            .hint("add it")
            .fix(place, symbol)
    }

    fn expect(&mut self, kind: Kind, symbol: &str) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { self.fail(self.missing(symbol)) }
    }

    /// Expects a closing bracket, and takes it as read where the statement plainly goes on without it.
    fn close(&mut self, kind: Kind, symbol: &str) -> Parsed<()> {
        if self.eat(kind) {
            return Ok(());
        }
        if matches!(self.kind(0), Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace | Kind::CloseParen)
            || self.starts_line(0)
        {
            self.report(self.missing(symbol));
            return Ok(());
        }
        self.fail(self.foreign_continuation().unwrap_or_else(|| self.expected(&format!("`{symbol}`"))))
    }

    fn name(&mut self, what: &str) -> Parsed<Name> {
        if self.is(Kind::Name) {
            return Ok(Name { text: self.word(0).to_owned(), span: self.advance() });
        }
        if self.word(0).starts_with(char::is_alphabetic) && !self.starts_line(0) {
            let error =
                Diagnostic::error(self.span(), format!("`{}` is a word of tiler's own", self.word(0)));
            return self.fail(error.hint("choose another name"));
        }
        self.fail(self.expected(what))
    }

    /// Items separated by commas, up to and with a closing bracket.
    fn separated<T>(
        &mut self,
        closer: Kind,
        symbol: &str,
        item: fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.is(closer) && !self.is(Kind::Semicolon) {
            items.push(item(self)?);
            if self.eat(Kind::Comma) {
                continue;
            }
            if !self.starts_value() || self.word(0) == "in" || !self.closes_ahead(closer) {
                break;
            }
            self.report(self.missing(","));
        }
        self.close(closer, symbol)?;
        Ok(items)
    }

    /// Whether the list that is open is closed before the statement ends.
    fn closes_ahead(&self, closer: Kind) -> bool {
        let mut depth = 0;
        for token in self.tokens[self.at..].iter().take(1000) {
            match token.kind {
                Kind::OpenParen | Kind::OpenBracket => depth += 1,
                Kind::CloseParen | Kind::CloseBracket if depth > 0 => depth -= 1,
                Kind::CloseParen
                | Kind::CloseBracket
                | Kind::CloseBrace
                | Kind::OpenBrace
                | Kind::Semicolon => {
                    return token.kind == closer;
                }
                _ => {}
            }
        }
        false
    }

    /// Goes one level deeper into the tree. The caller restores `depth`.
    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth <= limits::NESTING {
            return Ok(());
        }
        let message = format!("this is nested more than the limit of {} levels deep", limits::NESTING);
        self.report(
            Diagnostic::error(self.span(), message).hint("move part of it into a function or a variable"),
        );
        // Every bracket that is open would now get an error of its own.
        self.spoiled.fill(true);
        (self.incomplete, self.unread) = (true, None);
        self.at = self.tokens.len() - 1;
        Err(Lost)
    }

    fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = self.depth;
        let result = self.deepen().and_then(|()| inside(self));
        self.depth = outer;
        result
    }

    /// The entries of a block in braces. One that cannot be parsed is passed over.
    fn braced<T>(&mut self, mut entry: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.expect(Kind::OpenBrace, " {")?;
        let mut entries = Vec::new();
        while !self.eat(Kind::CloseBrace) && !self.is(Kind::End) {
            let start = self.at;
            if !self.eat(Kind::Semicolon) {
                match self.nested(&mut entry) {
                    Ok(parsed) => entries.push(parsed),
                    Err(Lost) => self.recover(start),
                }
            }
        }
        Ok(entries)
    }

    /// Moves to the end of the statement that began at `start`: its `;`, or the next line that is
    /// indented no further, outside any braces that it opened.
    fn recover(&mut self, start: usize) {
        let indent = self.source.indent(self.tokens[start].span.start);
        let mut open =
            self.tokens[start..self.at].iter().map(|token| token.brace_change()).sum::<isize>().max(0);
        while !self.is(Kind::End) {
            if open == 0 && self.at > start {
                let dedented = self.starts_line(0) && self.source.indent(self.span().start) <= indent;
                if self.is(Kind::CloseBrace) || dedented && !self.is(Kind::Else) || self.eat(Kind::Semicolon)
                {
                    break;
                }
            }
            open = (open + self.token(0).brace_change()).max(0);
            self.advance();
        }
        self.pass_over(start);
    }

    /// Notes the names from the token `start` up to here as unread.
    fn pass_over(&mut self, start: usize) {
        let names = self.tokens[start..self.at].iter().filter(|token| token.kind == Kind::Name);
        if let Some(unread) = &mut self.unread {
            unread.extend(names.map(|name| self.source.slice(name.span).to_owned()));
        }
    }
}

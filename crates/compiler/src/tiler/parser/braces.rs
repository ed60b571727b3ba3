//! Finds where a `}` is missing or one too many, by the indentation, and not at the end of the file.

use super::Parser;
use crate::tiler::lexer::{Kind, Token};
use crate::{Diagnostic, Span};

impl Token {
    pub(super) fn brace_change(self) -> isize {
        isize::from(self.kind == Kind::OpenBrace) - isize::from(self.kind == Kind::CloseBrace)
    }
}

impl Parser<'_> {
    /// Whether the next tokens begin something that stands only at the top level.
    pub(super) fn starts_section(&self) -> bool {
        match self.word(0) {
            "init" | "rules" | "look" | "end" => self.kind(1) == Kind::OpenBrace && self.starts_line(0),
            "turn" | "class" => self.kind(1) == Kind::Name && self.starts_line(0) && !self.starts_line(1),
            _ => false,
        }
    }

    /// Reports each unclosed `{`, and puts in an empty token to close it.
    pub(super) fn close_braces(&mut self) {
        let mut bounds = vec![0];
        for at in 1..self.tokens.len() {
            self.at = at;
            if self.starts_section() || self.is(Kind::End) {
                bounds.push(at);
            }
        }
        let mut mended = Vec::with_capacity(self.tokens.len());
        for section in bounds.windows(2) {
            self.mend_section(section[0], section[1], &mut mended);
        }
        mended.extend(self.tokens.last());
        (self.tokens, self.at) = (mended, 0);
    }

    fn mend_section(&mut self, start: usize, end: usize, mended: &mut Vec<Token>) {
        let mut missing: isize = self.tokens[start..end].iter().map(|token| token.brace_change()).sum();
        if missing <= 0 {
            mended.extend(&self.tokens[start..end]);
            return;
        }
        // Each open brace, with the indentation of the statement that it belongs to.
        let mut open: Vec<(Span, usize)> = Vec::new();
        let (mut indent, mut brackets) = (0, 0);
        for at in start..=end {
            self.at = at;
            let token = self.token(0);
            if at == end || self.starts_line(0) && brackets <= 0 {
                indent = self.source.indent(token.span.start);
                let inside = indent + usize::from(token.kind == Kind::CloseBrace);
                while let Some((brace, _)) =
                    open.pop_if(|(_, outer)| missing > 0 && (at == end || inside <= *outer))
                {
                    self.report_unclosed(brace);
                    mended.push(Token { kind: Kind::CloseBrace, span: self.previous().after() });
                    missing -= 1;
                }
            }
            match token.kind {
                _ if at == end => break,
                Kind::OpenBrace => open.push((token.span, indent)),
                Kind::CloseBrace => drop(open.pop()),
                Kind::OpenParen | Kind::OpenBracket => brackets += 1,
                Kind::CloseParen | Kind::CloseBracket => brackets -= 1,
                Kind::Semicolon => brackets = 0,
                _ => {}
            }
            mended.push(token);
        }
    }

    fn report_unclosed(&mut self, brace: Span) {
        let place = self.previous().after();
        let line = self.source.line(place.start) as usize;
        if !self.incomplete && !self.spoiled[line] {
            let error = Diagnostic::error(brace, "this `{` is never closed");
            let hint = format!("add a `}}` after line {line}");
            self.report(error.hint(hint).note(place, "by the indentation, its block ends here"));
        }
    }

    /// The first `}` since a token that is not indented as the line of its `{` is.
    pub(super) fn misplaced_brace(&self, since: usize) -> Option<Span> {
        let mut open = Vec::new();
        self.tokens[since..self.at].iter().find_map(|token| {
            let indent = || self.source.indent(token.span.start);
            match token.kind {
                Kind::OpenBrace => open.push(indent()),
                Kind::CloseBrace if open.pop().is_some_and(|outer| indent() > outer) => {
                    return Some(token.span);
                }
                _ => {}
            }
            None
        })
    }
}

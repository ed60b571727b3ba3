//! What people write who know other languages, each with the way that tiler writes it.

use super::{Parsed, Parser};
use crate::tiler::lexer::Kind;
use crate::{Diagnostic, Span};

impl<'a> Parser<'a> {
    /// Reports `and`, `or` or `not`, if it comes next.
    pub(super) fn foreign_word(&mut self) {
        let symbol = match self.word(0) {
            "and" => "&&",
            "or" => "||",
            "not" => "!",
            _ => return,
        };
        let error = Diagnostic::error(self.span(), format!("tiler writes `{}` as `{symbol}`", self.word(0)));
        self.report(error.suggest(Some(symbol)));
    }

    /// Reports and passes over words such as `const` before a declaration.
    pub(super) fn modifiers(&mut self) {
        while matches!(self.word(0), "const" | "final" | "static" | "public" | "private")
            && self.kind(1) == Kind::Name
            && !matches!(self.kind(2), Kind::Assign | Kind::Semicolon | Kind::OpenParen)
        {
            let error = Diagnostic::error(self.span(), format!("tiler has no `{}`", self.word(0)));
            self.report(error.hint("leave it out").fix(self.span().to(self.token(1).span.before()), ""));
            self.advance();
        }
    }

    /// Fails on `List<int> a` and `int[3] a`, which would otherwise be read as expressions.
    pub(super) fn foreign_array(&mut self) -> Parsed<()> {
        let item = match [0, 1, 2, 3, 4].map(|ahead| self.kind(ahead)) {
            [Kind::Name, Kind::Lt, Kind::Name, Kind::Gt, Kind::Name] => self.word(2),
            [Kind::Name, Kind::OpenBracket, Kind::Integer, Kind::CloseBracket, Kind::Name]
                if !self.starts_line(4) && self.word(4) != "is" =>
            {
                self.word(0)
            }
            _ => return Ok(()),
        };
        let error = Diagnostic::error(self.span().to(self.token(3).span), ARRAY_TYPE);
        self.fail(error.suggest(Some(format!("{item}[]"))))
    }

    /// Fails on the brackets of `int a[]`.
    pub(super) fn brackets_after_name(&mut self, ty: Span, name: Span) -> Parsed<()> {
        if !self.is(Kind::OpenBracket) || self.starts_line(0) {
            return Ok(());
        }
        let corrected = format!("{}[] {}", self.source.slice(ty), self.source.slice(name));
        self.fail(Diagnostic::error(self.span(), ARRAY_TYPE).hint(format!("write `{corrected}`")))
    }

    /// Whether `name(…) {` comes next, which is a function without its type.
    pub(super) fn starts_untyped_function(&self) -> bool {
        let ends = |&ahead: &usize| matches!(self.kind(ahead), Kind::CloseParen | Kind::Semicolon);
        self.is(Kind::Name)
            && self.word(0) != "as"
            && self.kind(1) == Kind::OpenParen
            && (2..100).find(ends).is_some_and(|close| {
                self.kind(close) == Kind::CloseParen && self.kind(close + 1) == Kind::OpenBrace
            })
    }

    /// An error for what follows a value where nothing should, if it is a known habit.
    pub(super) fn foreign_continuation(&self) -> Option<Diagnostic> {
        let word = self.word(0);
        let error = |message: &str, hint: &str| Some(Diagnostic::error(self.span(), message).hint(hint));
        match self.kind(0) {
            _ if self.starts_line(0) => None,
            Kind::Increment | Kind::Decrement | Kind::Assign => error(
                &format!("`{word}` makes a statement, and cannot be part of a value"),
                if word == "=" {
                    "set one thing at a time; to compare, write `==`"
                } else {
                    "give it a line of its own"
                },
            ),
            Kind::For => {
                error("tiler has no `for` inside a value", "a filter looks like `[t in board: t.isEmpty]`")
            }

            Kind::Name if word == "in" => error("`in` does not make a test", CONTAINS),
            _ => None,
        }
    }

    /// Fails on the head of a loop that is not `for name in`, which begins at the token `start`.
    pub(super) fn foreign_loop<T>(&mut self, start: usize) -> Parsed<T> {
        while !self.is(Kind::OpenBrace) && !self.is(Kind::End) && !self.starts_line(0) {
            self.advance();
        }
        let head = match &self.tokens[start + 1..self.at] {
            [open, inside @ .., close] if (open.kind, close.kind) == (Kind::OpenParen, Kind::CloseParen) => {
                inside
            }
            head => head,
        };
        let spans: Vec<Span> = head.iter().map(|token| token.span).collect();
        let corrected = self.counting_loop(&spans).or_else(|| self.collection_loop(&spans));
        let error = Diagnostic::error(
            self.tokens[start].span.to(self.previous()),
            "a `for` loop runs over a collection",
        );
        let error = error.hint("write `for t in board { … }`, or `for i in range(0, 10) { … }` to count");
        self.fail(error.suggest(corrected))
    }

    fn text_of(&self, spans: &[Span]) -> Option<&'a str> {
        Some(self.source.slice(spans.first()?.to(*spans.last()?)))
    }

    /// From `int i = a; i < b; i++`.
    fn counting_loop(&self, head: &[Span]) -> Option<String> {
        let word = |span: &Span| self.source.slice(*span);
        let [first, test, step] = head.split(|span| word(span) == ";").collect::<Vec<_>>()[..] else {
            return None;
        };
        let equals = first.iter().position(|span| word(span) == "=")?;
        let (name, from) = (word(first[..equals].last()?), self.text_of(&first[equals + 1..])?);
        let (to, step) = (self.text_of(test.get(2..)?)?, step.iter().map(word).collect::<String>());
        let by_one = [format!("{name}++"), format!("++{name}"), format!("{name}+=1")].contains(&step);
        match (word(&test[0]) == name && by_one, word(&test[1])) {
            (true, "<") => Some(format!("for {name} in range({from}, {to})")),
            (true, "<=") => Some(format!("for {name} in range({from}, {to} + 1)")),
            _ => None,
        }
    }

    /// From `Tile t in board`, `Tile t : board` or `t of board`.
    fn collection_loop(&self, head: &[Span]) -> Option<String> {
        let at =
            head.iter().take(3).position(|&span| matches!(self.source.slice(span), "in" | ":" | "of"))?;
        Some(format!("for {} in {}", self.source.slice(*head[..at].last()?), self.text_of(&head[at + 1..])?))
    }
}

const ARRAY_TYPE: &str = "an array's type is that of its items with `[]` after it, and has no length";
pub(super) const CONTAINS: &str = "to ask whether an array holds a value, write `array.contains(value)`";

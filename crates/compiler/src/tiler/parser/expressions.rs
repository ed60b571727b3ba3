//! Expressions, by precedence climbing.

use super::{Lost, Parsed, Parser, habits};
use crate::tiler::lexer::Kind;
use crate::tiler::syntax::{Arg, Binder, Expr, ExprKind, Name, Operator};
use crate::{Diagnostic, Span};

impl Parser<'_> {
    pub(super) fn starts_value(&self) -> bool {
        use Kind as K;
        let literal = matches!(self.kind(0), K::Integer | K::Float | K::Text | K::True | K::False | K::Null);
        literal
            || matches!(self.kind(0), K::Name | K::New | K::Not | K::Minus | K::OpenParen | K::OpenBracket)
    }

    fn since(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: start.to(self.previous()) }
    }

    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.nested(|this| {
            let test = this.binary(0)?;
            if !this.eat(Kind::Question) {
                return Ok(test);
            }
            let (start, yes) = (test.span, this.expression()?);
            if !this.eat(Kind::Colon) {
                return this
                    .fail(this.expected("`:` and the other value").hint("write `test ? this : that`"));
            }
            let no = this.expression()?;
            Ok(this.since(start, ExprKind::Conditional(Box::new([test, yes, no]))))
        })
    }

    /// The operator that comes next, and how tightly it binds.
    fn operator(&self) -> Option<(Operator, u8)> {
        Some(match (self.kind(0), self.word(0)) {
            (Kind::Name, _) if self.starts_line(0) && self.kind(1) != Kind::Name => return None,
            (Kind::Or, _) | (Kind::Name, "or") => (Operator::Or, 1),
            (Kind::And, _) | (Kind::Name, "and") => (Operator::And, 2),
            (Kind::Eq, _) => (Operator::Eq, 3),
            (Kind::Ne, _) => (Operator::Ne, 3),
            (Kind::Lt, _) => (Operator::Lt, 4),
            (Kind::Le, _) => (Operator::Le, 4),
            (Kind::Gt, _) => (Operator::Gt, 4),
            (Kind::Ge, _) => (Operator::Ge, 4),
            (Kind::Reaches, _) => (Operator::Reaches, 4),
            (Kind::NotReaches, _) => (Operator::NotReaches, 4),
            (Kind::Name, "is") => (Operator::Is, 4),
            (Kind::Plus, _) => (Operator::Add, 5),
            (Kind::Minus, _) => (Operator::Sub, 5),
            (Kind::Star, _) => (Operator::Mul, 6),
            (Kind::Slash, _) => (Operator::Div, 6),
            (Kind::Percent, _) => (Operator::Rem, 6),
            _ => return None,
        })
    }

    fn binary(&mut self, above: u8) -> Parsed<Expr> {
        let outer = self.depth;
        let mut left = self.unary()?;
        while let Some((operator, rank)) = self.operator().filter(|&(_, rank)| rank > above) {
            self.foreign_word();
            self.advance();
            self.deepen()?;
            let right = self.binary(rank)?;
            left = self.since(left.span, ExprKind::Binary(Box::new(left), operator, Box::new(right)));
        }
        self.depth = outer;
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let not = self.is(Kind::Not)
            || self.word(0) == "not"
                && matches!(self.kind(1), Kind::Name | Kind::True | Kind::False)
                && !matches!(self.word(1), "in" | "is")
                && !self.starts_line(1);
        if !not && !self.is(Kind::Minus) && !self.is(Kind::Plus) {
            return self.postfix();
        }
        self.foreign_word();
        let (plus, start) = (self.is(Kind::Plus), self.advance());
        let operand = self.nested(Self::unary)?;
        let kind = match operand.kind {
            _ if not => ExprKind::Not(Box::new(operand)),
            _ if plus => ExprKind::Brackets(Box::new(operand)),
            ExprKind::Integer(value) => ExprKind::Integer(-value),
            ExprKind::Float(value) => ExprKind::Float(-value),
            _ => ExprKind::Negate(Box::new(operand)),
        };
        Ok(self.since(start, kind))
    }

    fn postfix(&mut self) -> Parsed<Expr> {
        let outer = self.depth;
        let mut value = self.primary()?;
        loop {
            let start = value.span;
            let kind = if self.kind(1) != Kind::Dot && self.eat(Kind::Dot) {
                let name = self.name("a name after the `.`")?;
                if self.opens_arguments() {
                    ExprKind::Method(Box::new(value), name, self.arguments()?)
                } else {
                    ExprKind::Member(Box::new(value), name)
                }
            } else if self.opens_index(&value) && self.eat(Kind::OpenBracket) {
                ExprKind::Index(Box::new(value), self.separated(Kind::CloseBracket, "]", Self::expression)?)
            } else {
                self.depth = outer;
                return Ok(value);
            };
            self.deepen()?;
            value = self.since(start, kind);
        }
    }

    /// In `[1, 2] [3, 4]`, a comma has been left out.
    fn opens_index(&self, value: &Expr) -> bool {
        let apart = self.previous().end < self.span().start;
        !(self.starts_line(0) || apart && matches!(value.kind, ExprKind::List(_)))
    }

    fn opens_arguments(&self) -> bool {
        self.is(Kind::OpenParen) && !self.starts_line(0)
    }

    pub(super) fn primary(&mut self) -> Parsed<Expr> {
        let (start, word) = (self.span(), self.word(0));
        let kind = match self.kind(0) {
            Kind::Name => return self.named(),
            Kind::OpenParen => return self.bracketed(),
            Kind::OpenBracket => return self.list(),
            Kind::OpenBrace if !self.opens_block() => return self.map(),
            Kind::New => {
                self.advance();
                let class = self.name("the name of a class")?;
                let args = if self.opens_arguments() { self.arguments()? } else { Vec::new() };
                return Ok(self.since(start, ExprKind::New(class, args)));
            }
            Kind::Integer => ExprKind::Integer(word.parse().unwrap_or(i128::MAX)),
            Kind::Float => ExprKind::Float(word.parse().unwrap_or(f64::INFINITY)),
            Kind::Text => ExprKind::Text(crate::quoted::unescape(self.source, start, &mut self.errors)),
            Kind::True => ExprKind::Bool(true),
            Kind::False => ExprKind::Bool(false),
            Kind::Null => ExprKind::Null,
            Kind::Invalid => ExprKind::Error,
            _ => return self.fail(self.expected("a value")),
        };
        self.advance();
        Ok(self.since(start, kind))
    }

    /// Whether a `{` where a value should be is more likely the start of a block than of a map.
    fn opens_block(&self) -> bool {
        let before = self.tokens[self.at.saturating_sub(1)].kind;
        let listed = matches!(
            before,
            Kind::OpenParen | Kind::OpenBracket | Kind::Comma | Kind::Colon | Kind::Question
        );
        !listed && !matches!(before, Kind::Assign | Kind::Return) && self.kind(2) != Kind::Colon
    }

    fn named(&mut self) -> Parsed<Expr> {
        let name = self.name("a name")?;
        let start = name.span;
        let kind = if self.opens_arguments() {
            ExprKind::Call(name, self.arguments()?)
        } else if name.text == "suppose" && self.is(Kind::OpenBrace) && !self.is_loop_body() {
            let body = self.block()?;
            if !self.eat(Kind::OpenParen) {
                let error = self.expected("a value in brackets");
                return self.fail(error.hint("write `suppose { play(m); } (board.isFull)`"));
            }
            let value = self.expression()?;
            self.close(Kind::CloseParen, ")")?;
            ExprKind::Suppose(body, Box::new(value))
        } else {
            ExprKind::Name(name.text)
        };
        Ok(self.since(start, kind))
    }

    /// Whether this is the `{` of `for v in suppose { … }`, where `suppose` is a variable.
    fn is_loop_body(&self) -> bool {
        let mut open = 0;
        let mut rest = self.tokens[self.at..].iter().skip_while(|token| {
            open += token.brace_change();
            open > 0
        });
        self.at >= 4
            && self.tokens[self.at - 4].kind == Kind::For
            && rest.nth(1).is_none_or(|next| next.kind != Kind::OpenParen)
    }

    fn bracketed(&mut self) -> Parsed<Expr> {
        let start = self.advance();
        let first = self.expression()?;
        let kind = if self.eat(Kind::Comma) {
            let second = self.expression()?;
            if self.is(Kind::Comma) {
                let error = Diagnostic::error(self.span(), "a coord has two parts");
                return self.fail(error.hint("more values go in an array, as in `[1, 2, 3]`"));
            }
            ExprKind::Coord(Box::new([first, second]))
        } else {
            ExprKind::Brackets(Box::new(first))
        };
        self.close(Kind::CloseParen, ")")?;
        Ok(self.since(start, kind))
    }

    fn list(&mut self) -> Parsed<Expr> {
        let start = self.advance();
        let kind = if self.starts_binder() {
            let binder = self.binder()?;
            self.close(Kind::CloseBracket, "]")?;
            ExprKind::Filter(Box::new(binder))
        } else {
            ExprKind::List(self.separated(Kind::CloseBracket, "]", Self::expression)?)
        };
        Ok(self.since(start, kind))
    }

    fn map(&mut self) -> Parsed<Expr> {
        let start = self.advance();
        let entries = self.separated(Kind::CloseBrace, "}", |this| {
            let key = this.expression()?;
            if !this.eat(Kind::Colon) {
                let error = this.expected("`:` and the key's value");
                return this.fail(error.hint("a map looks like `{1: 'one'}`, and an array like `[1, 2]`"));
            }
            Ok((key, this.expression()?))
        })?;
        Ok(self.since(start, ExprKind::Map(entries)))
    }

    fn starts_binder(&self) -> bool {
        self.is(Kind::Name) && self.word(1) == "in"
    }

    fn binder(&mut self) -> Parsed<Binder> {
        let name = self.name("a name")?;
        self.advance();
        let collection = self.expression()?;
        if !self.eat(Kind::Colon) {
            let usage = format!("for example `t in board: t.isEmpty`; {}", habits::CONTAINS);
            return self.fail(self.expected("`:` and a test").hint(usage));
        }
        Ok(Binder { name, collection, body: self.expression()? })
    }

    fn arguments(&mut self) -> Parsed<Vec<Arg>> {
        self.advance();
        self.separated(Kind::CloseParen, ")", |this| {
            let labelled = |this: &mut Self, make: fn(Name, Expr) -> Arg| -> Result<Arg, Lost> {
                let name = this.name("a name")?;
                this.advance();
                Ok(make(name, this.expression()?))
            };
            match (this.kind(0), this.kind(1)) {
                (Kind::Name, Kind::Assign) => labelled(this, Arg::Named),
                (Kind::Name, Kind::Colon) => labelled(this, Arg::Lambda),
                _ if this.starts_binder() => this.binder().map(Arg::Binder),
                _ => this.expression().map(Arg::Plain),
            }
        })
    }
}

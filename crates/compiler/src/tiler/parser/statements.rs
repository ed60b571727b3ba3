//! Statements, declarations and types.

use super::{Lost, Parsed, Parser};
use crate::tiler::lexer::Kind;
use crate::tiler::syntax::{Block, Declaration, Expr, ExprKind, Operator, Stmt, StmtKind, Type, TypeKind};
use crate::{Diagnostic, Span, closest};

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Parsed<Block> {
        self.braced(|this| {
            let (start, span) = (this.at, this.span());
            this.statement().or_else(|Lost| {
                this.recover(start);
                Ok(Stmt { kind: StmtKind::Error, span })
            })
        })
    }

    /// A block, or one statement.
    fn body(&mut self) -> Parsed<Block> {
        if self.is(Kind::Semicolon) || self.is(Kind::Colon) {
            let error = Diagnostic::error(self.span(), format!("a `{}` does not belong here", self.word(0)));
            self.report(error.hint("what follows goes in `{ }`").fix(self.span(), ""));
            self.advance();
        }
        if self.is(Kind::OpenBrace) { self.block() } else { Ok(vec![self.nested(Self::statement)?]) }
    }

    pub(super) fn end_statement(&mut self) -> Parsed<()> {
        if self.eat(Kind::Semicolon) || self.is(Kind::CloseBrace) {
            return Ok(());
        }
        if self.starts_line(0) || self.is(Kind::End) {
            self.report(self.missing(";"));
            return Ok(());
        }
        let error = match self.kind(0) {
            Kind::CloseParen | Kind::CloseBracket => {
                let error = Diagnostic::error(self.span(), format!("this `{}` closes nothing", self.word(0)));
                error.hint("remove it").fix(self.span(), "")
            }
            Kind::Name | Kind::If | Kind::For | Kind::While | Kind::Return if self.word(0) != "in" => {
                self.missing(";")
            }
            _ => self.foreign_continuation().unwrap_or_else(|| self.expected("`;`")),
        };
        self.fail(error)
    }

    pub(super) fn statement(&mut self) -> Parsed<Stmt> {
        self.modifiers();
        self.foreign_array()?;
        let start = self.span();
        let kind = match self.kind(0) {
            Kind::OpenBrace => StmtKind::Block(self.block()?),
            Kind::If => self.conditional()?,
            Kind::For => self.for_loop()?,
            Kind::While => {
                self.advance();
                StmtKind::While(self.condition()?, self.body()?)
            }
            Kind::Else => {
                let error = Diagnostic::error(start, "this `else` has no `if` before it");
                return self.fail(error.hint("it comes straight after the `}` of an `if`"));
            }
            Kind::Name if self.word(0) == "case" && self.kind(2) == Kind::Colon => {
                self.at += 3;
                StmtKind::Case(Box::new(self.nested(Self::statement)?))
            }
            Kind::Name
                if self.word(0) == "case"
                    && matches!(self.kind(1), Kind::Integer | Kind::Colon | Kind::If) =>
            {
                self.report(
                    Diagnostic::error(start, "a case has a number and a `:`")
                        .hint("write `case 1: if (…) { … }`"),
                );
                self.advance();
                let _ = self.eat(Kind::Integer) || self.eat(Kind::Colon);
                StmtKind::Case(Box::new(self.nested(Self::statement)?))
            }
            Kind::Name if self.word(0) == "foreach" && (self.word(2) == "in" || self.word(3) == "in") => {
                self.report(Diagnostic::error(start, "tiler has no `foreach`").suggest(Some("for")));
                self.for_loop()?
            }
            Kind::Name
                if self.word(0) == "as"
                    && matches!(self.kind(1), Kind::Name | Kind::Text)
                    && self.kind(2) == Kind::OpenBrace =>
            {
                self.advance();
                let seat = self.primary()?;
                let error =
                    Diagnostic::error(seat.span, "the seat of `as` goes in brackets").hint("add them");
                self.report(error.fix(seat.span, format!("({})", self.source.slice(seat.span))));
                StmtKind::As(seat, self.block()?)
            }
            _ if self.starts_function() && self.word(0) != "new" => return self.inner_function(),
            _ => {
                let kind = self.simple_statement()?;
                if !matches!(kind, StmtKind::As(..)) && self.end_statement().is_err() {
                    // What it declares stays declared, or every use would get an error too.
                    if !matches!(kind, StmtKind::Declare(_)) {
                        return Err(Lost);
                    }
                    self.recover(self.at - 1);
                }
                kind
            }
        };
        Ok(Stmt { kind, span: start.to(self.previous()) })
    }

    fn inner_function(&mut self) -> Parsed<Stmt> {
        let rest = self.source.slice(self.span().to(self.source.line_span(self.span().start)));
        if !rest.contains('{') {
            self.advance();
            return self.fail(self.missing(";"));
        }
        let error = Diagnostic::error(self.token(1).span, "a function cannot be declared inside a block");
        self.fail(error.hint("move it to the top level, beside `init` and the turns"))
    }

    /// A statement that ends with `;`, or `as`, which begins like one.
    fn simple_statement(&mut self) -> Parsed<StmtKind> {
        if self.eat(Kind::Break) {
            return Ok(StmtKind::Break);
        }
        if self.eat(Kind::Continue) {
            return Ok(StmtKind::Continue);
        }
        if self.eat(Kind::Return) {
            let bare = matches!(self.kind(0), Kind::Semicolon | Kind::CloseBrace)
                || self.starts_line(0) && !self.returns_value;
            return Ok(StmtKind::Return(if bare { None } else { Some(self.expression()?) }));
        }
        if self.eat(Kind::Do) {
            let body = self.body()?;
            if !self.eat(Kind::While) {
                return self
                    .fail(self.expected("`while` and a condition").hint("write `do { … } while (…);`"));
            }
            return Ok(StmtKind::DoWhile(body, self.condition()?));
        }
        if self.starts_declaration() {
            return self.declarations();
        }
        if matches!(self.kind(0), Kind::Increment | Kind::Decrement) {
            let (operator, span) =
                (if self.is(Kind::Increment) { Operator::Add } else { Operator::Sub }, self.advance());
            return Ok(StmtKind::Assign(self.expression()?, Some(operator), one(span)));
        }
        if !self.starts_value() && !self.is(Kind::Invalid) {
            let found = self.word(0);
            return self
                .fail(Diagnostic::error(self.span(), format!("a statement cannot begin with `{found}`")));
        }
        let first = self.expression()?;
        self.after_expression(first)
    }

    fn after_expression(&mut self, first: Expr) -> Parsed<StmtKind> {
        let operator = match self.kind(0) {
            Kind::Assign => None,
            Kind::PlusAssign => Some(Operator::Add),
            Kind::MinusAssign => Some(Operator::Sub),
            Kind::StarAssign => Some(Operator::Mul),
            Kind::SlashAssign => Some(Operator::Div),
            Kind::PercentAssign => Some(Operator::Rem),
            Kind::Increment => return Ok(StmtKind::Assign(first, Some(Operator::Add), one(self.advance()))),
            Kind::Decrement => return Ok(StmtKind::Assign(first, Some(Operator::Sub), one(self.advance()))),
            Kind::Comma => {
                self.advance();
                let second = self.expression()?;
                self.expect(Kind::Assign, " =")?;
                let value = self.expression()?;
                if self.is(Kind::Comma) {
                    let error = Diagnostic::error(self.span(), "only a coord can be unpacked");
                    return self.fail(error.hint("put the two values in brackets, as in `x, y = (y, x);`"));
                }
                return Ok(StmtKind::Unpack([first, second], value));
            }
            Kind::OpenBrace => return self.headed_block(first),
            Kind::Name
                if first.as_call().is_some_and(|(name, _)| name.text == "as") && !self.starts_line(0) =>
            {
                return self.fail(Diagnostic::error(self.span(), "what follows `as` goes in `{ }`"));
            }
            _ => return Ok(StmtKind::Expr(first)),
        };
        self.advance();
        Ok(match (first.kind, operator) {
            (ExprKind::Coord(places), None) => StmtKind::Unpack(*places, self.expression()?),
            (kind, _) => StmtKind::Assign(Expr { kind, span: first.span }, operator, self.expression()?),
        })
    }

    /// `word (value) { … }`, which is right only for `as`.
    fn headed_block(&mut self, head: Expr) -> Parsed<StmtKind> {
        let (word, span, args) = match head.kind {
            ExprKind::Call(name, args) => (name.text, name.span, args),
            ExprKind::Name(name) => (name, head.span, Vec::new()),
            ExprKind::Brackets(_) => {
                let error = Diagnostic::error(head.span, "a condition needs an `if` before it");
                return self.fail(error.hint("add it").fix(head.span.before(), "if "));
            }
            _ => return self.fail(self.missing(";")),
        };
        if let (Ok([crate::tiler::syntax::Arg::Plain(seat)]), "as") =
            (<[_; 1]>::try_from(args), word.as_str())
        {
            return Ok(StmtKind::As(seat, self.block()?));
        }
        let error = Diagnostic::error(span, format!("`{word}` cannot have a block"));
        self.fail(match word.as_str() {
            "elif" | "elseif" | "elsif" => error.suggest(Some("else if")),
            "switch" => error.hint("tiler has no `switch`: use `if` and `else if`"),
            _ => error.suggest(closest(&word, ["if", "else", "while", "do", "as"])),
        })
    }

    pub(super) fn condition(&mut self) -> Parsed<Expr> {
        let bracketed = self.eat(Kind::OpenParen);
        let mut test = self.expression()?;
        if self.is(Kind::Assign) {
            let error = Diagnostic::error(self.span(), "`=` sets a variable, and does not compare");
            self.report(error.suggest(Some("==")));
            self.advance();
            test = Expr { kind: ExprKind::Error, span: test.span.to(self.expression()?.span) };
        }
        if bracketed {
            self.close(Kind::CloseParen, ")")?;
            if matches!(self.kind(0), Kind::And | Kind::Or) {
                let error = Diagnostic::error(self.span(), "the condition ended at the `)` before this");
                return self.fail(error.hint("put brackets around the whole condition"));
            }
        } else {
            let corrected = format!("({})", self.source.slice(test.span));
            let error = Diagnostic::error(test.span, "a condition goes in brackets");
            self.report(error.hint("add them").fix(test.span, corrected));
        }
        Ok(test)
    }

    fn conditional(&mut self) -> Parsed<StmtKind> {
        let mut arms = Vec::new();
        while self.eat(Kind::If) {
            arms.push((self.condition()?, self.body()?));
            if !self.eat(Kind::Else) {
                return Ok(StmtKind::If(arms, None));
            }
        }
        Ok(StmtKind::If(arms, Some(self.body()?)))
    }

    fn for_loop(&mut self) -> Parsed<StmtKind> {
        let start = self.at;
        self.advance();
        let bracketed = self.eat(Kind::OpenParen);
        if self.word(1) != "in" {
            return self.foreign_loop(start);
        }
        let name = self.name("the loop's variable")?;
        self.advance();
        let collection = self.expression()?;
        if bracketed {
            self.close(Kind::CloseParen, ")")?;
        }
        Ok(StmtKind::For(name, collection, self.body()?))
    }

    /// How many tokens a type takes, if one comes next.
    pub(super) fn type_length(&self) -> Option<usize> {
        let mut length = self.is(Kind::Name).then_some(1)?;
        if self.kind(1) == Kind::Lt && self.word(0).eq_ignore_ascii_case("map") {
            let mut open = 0;
            while open > 0 || length == 1 {
                match self.kind(length) {
                    Kind::Lt => open += 1,
                    Kind::Gt => open -= 1,
                    Kind::Reaches => open -= 2,
                    Kind::Name | Kind::Comma | Kind::OpenBracket | Kind::CloseBracket if length < 2000 => {}
                    _ => return None,
                }
                length += 1;
            }
        }
        while self.kind(length) == Kind::OpenBracket && self.kind(length + 1) == Kind::CloseBracket {
            length += 2;
        }
        Some(length)
    }

    pub(super) fn starts_declaration(&self) -> bool {
        self.type_length().is_some_and(|length| {
            let word = self.word(length).starts_with(|char: char| char.is_alphabetic() || char == '_');
            let operator = self.word(length) == "is" && self.kind(length + 1) == Kind::Name;
            word && !operator && (!self.starts_line(length) || length > 1)
        })
    }

    fn declarations(&mut self) -> Parsed<StmtKind> {
        let mut ty = self.ty()?;
        let mut declarations = Vec::new();
        loop {
            let name = self.name("the variable's name")?;
            let start = self.at - 1;
            self.brackets_after_name(ty.span, name.span)?;
            let value = self.eat(Kind::Assign).then(|| self.expression());
            let lost = matches!(value, Some(Err(Lost)));
            let value = value.map(|value| value.unwrap_or(Expr { kind: ExprKind::Error, span: name.span }));
            declarations.push(Declaration { ty: ty.clone(), name, value });
            if lost {
                self.recover(start);
                self.at -= usize::from(self.tokens[self.at - 1].kind == Kind::Semicolon);
            }
            if lost || !self.eat(Kind::Comma) {
                return Ok(StmtKind::Declare(declarations));
            }
            if self.starts_declaration() {
                ty = self.ty()?;
            }
        }
    }

    pub(super) fn ty(&mut self) -> Parsed<Type> {
        self.nested(|this| {
            let name = this.name("a type")?;
            let mut kind = TypeKind::Named(name.text.clone());
            if this.eat(Kind::Lt) {
                if name.text != "map" {
                    let error =
                        Diagnostic::error(name.span, format!("`{}` takes no types in `< >`", name.text));
                    this.report(
                        error.hint("an array's type looks like `int[]`, and a map's like `map<string, int>`"),
                    );
                }
                let key = this.ty()?;
                this.expect(Kind::Comma, ",")?;
                kind = TypeKind::Map(Box::new(key), Box::new(this.ty()?));
                this.close_angle()?;
            }
            let mut ty = Type { kind, span: name.span.to(this.previous()) };
            while this.is(Kind::OpenBracket) && this.kind(1) == Kind::CloseBracket {
                this.deepen()?;
                this.at += 2;
                ty = Type { kind: TypeKind::List(Box::new(ty)), span: name.span.to(this.previous()) };
            }
            Ok(ty)
        })
    }

    /// Takes a `>`, or the first half of a `>>`.
    fn close_angle(&mut self) -> Parsed<()> {
        if !self.is(Kind::Reaches) {
            return self.expect(Kind::Gt, ">");
        }
        let token = &mut self.tokens[self.at];
        token.kind = Kind::Gt;
        token.span.start += 1;
        Ok(())
    }
}

/// What `++` adds.
fn one(span: Span) -> Expr {
    Expr { kind: ExprKind::Integer(1), span }
}

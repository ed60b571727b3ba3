//! The top level of a file: classes, functions, rules, looks and turns.

use super::{Lost, Parsed, Parser};
use crate::tiler::lexer::Kind;
use crate::tiler::syntax::{
    Attribute, Block, Class, Expr, ExprKind, Function, Item, ItemKind, LookLine, Name, Rule, Turn, Type,
    TypeKind,
};
use crate::{Diagnostic, closest};

const SECTIONS: [&str; 8] = ["title", "players", "class", "init", "rules", "look", "turn", "end"];

const RULE: &str = "a rule looks like `Piece(role='pawn'): [i, j] >> {[i, j + 1]}`";

enum Member {
    Attribute(Attribute),
    Method(Function),
}

impl Parser<'_> {
    pub(super) fn items(&mut self) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        let mut last_start = 0;
        while !self.is(Kind::End) {
            let (start, span) = (self.at, self.span());
            if self.eat(Kind::Semicolon) {
                continue;
            }
            self.modifiers();
            if !self.starts_item() {
                self.strays(&mut items, last_start);
                continue;
            }
            last_start = start;
            match self.item() {
                Ok(kind) => items.push(Item { kind, span }),
                Err(Lost) => {
                    self.incomplete = true;
                    self.recover(start);
                    self.skip_to_item();
                    self.pass_over(start);
                }
            }
        }
        items
    }

    fn skip_to_item(&mut self) {
        while !(self.is(Kind::End) || self.starts_item() && self.starts_line(0)) {
            self.advance();
        }
    }

    fn starts_item(&self) -> bool {
        let declares = !matches!(self.kind(1), Kind::Assign | Kind::Dot | Kind::OpenBracket);
        SECTIONS.contains(&self.word(0)) && declares
            || self.starts_function()
            || self.starts_untyped_function()
            || self.misspelt_section().is_some()
    }

    fn misspelt_section(&self) -> Option<&'static str> {
        let shaped = matches!(self.kind(1), Kind::OpenBrace | Kind::Text | Kind::Integer)
            || self.kind(1) == Kind::Name
                && matches!(self.kind(2), Kind::OpenBrace | Kind::Comma | Kind::Name);
        closest(self.word(0), SECTIONS)
            .filter(|_| shaped && self.is(Kind::Name) && !SECTIONS.contains(&self.word(0)))
    }

    fn item(&mut self) -> Parsed<ItemKind> {
        let mut word = self.word(0);
        if let Some(meant) = self.misspelt_section() {
            let error = Diagnostic::error(self.span(), format!("a game has no part called `{word}`"));
            self.report(error.suggest(Some(meant)));
            word = meant;
        }
        if !SECTIONS.contains(&word) {
            return self.function().map(ItemKind::Function);
        }
        self.advance();
        Ok(match word {
            "title" => ItemKind::Title(self.title()?),
            "players" => self.players()?,
            "class" => ItemKind::Class(self.class()?),
            "init" => ItemKind::Init(self.block()?),
            "rules" => ItemKind::Rules(self.braced(Self::rule)?),
            "look" => ItemKind::Look(self.braced(Self::look_line)?),
            "turn" => ItemKind::Turn(self.turn()?),
            _ => ItemKind::End(self.block()?),
        })
    }

    /// Statements outside any block. If a spare `}` follows, the block before them was closed too
    /// early, and they are checked as part of it.
    fn strays(&mut self, items: &mut Vec<Item>, last_start: usize) {
        let (span, closer) = (self.span(), self.previous());
        let early = self.misplaced_brace(last_start);
        let declares = self.starts_declaration();
        let quiet = std::mem::replace(&mut self.spoiled[self.source.line(span.start) as usize], true);
        let (mut body, mut spare) = (Block::new(), None);
        while !self.is(Kind::End) && !self.starts_item() {
            let start = self.at;
            if self.is(Kind::CloseBrace) {
                spare = spare.or(Some(self.advance()));
            } else if !self.eat(Kind::Semicolon) {
                self.nested(Self::statement).map_or_else(|Lost| self.recover(start), |stmt| body.push(stmt));
            }
        }
        let outside = Diagnostic::error(span, "this stands outside any block");
        let error = match (early, spare) {
            (Some(brace), Some(_)) => Diagnostic::error(brace, "this `}` has no `{` to close")
                .hint("remove it, or add the `{` where its block begins"),
            (None, Some(brace)) if brace == span => {
                Diagnostic::error(brace, "this `}` has no `{` to close").hint("remove it")
            }
            (None, Some(_)) if self.source.slice(closer) == "}" => outside
                .hint(format!(
                    "remove the `}}` on line {}, which ends the block too early",
                    self.source.line(closer.start)
                ))
                .note(closer, "the block ends here"),
            _ if declares => {
                outside.hint("declare it directly in `init { … }`, and the whole game can use it")
            }
            _ => outside.hint("statements belong in `init`, a `turn`, `end` or a function"),
        };
        if !quiet {
            self.errors.push(error);
        }
        match items.last_mut().map(|item| &mut item.kind).filter(|_| spare.is_some()) {
            Some(
                ItemKind::Init(block)
                | ItemKind::End(block)
                | ItemKind::Turn(Turn { body: block, .. })
                | ItemKind::Function(Function { body: block, .. }),
            ) => block.extend(body),
            _ => items.push(Item { kind: ItemKind::Stray(body), span }),
        }
        // Variables that a misplaced brace put out of scope would each get an error.
        if early.is_some() {
            (self.incomplete, self.unread) = (true, None);
        }
    }

    fn title(&mut self) -> Parsed<String> {
        if !self.is(Kind::Text) {
            return self.fail(self.expected("the title, in quotes").hint("write `title 'My game';`"));
        }
        let title = crate::quoted::unescape(self.source, self.advance(), &mut self.errors);
        self.end_statement()?;
        Ok(title)
    }

    fn players(&mut self) -> Parsed<ItemKind> {
        let count = |this: &mut Self| {
            if this.is(Kind::Integer) {
                return this.primary();
            }
            this.fail(this.expected("a number of players").hint("write `players 2 to 4;` or `players 3;`"))
        };
        let least = count(self)?;
        let most = if self.eat_word("to") { Some(count(self)?) } else { None };
        if !self.is(Kind::Semicolon) && !self.starts_line(0) {
            return self.fail(self.expected("`to` or `;`").hint("write `players 2 to 4;`"));
        }
        self.end_statement()?;
        Ok(ItemKind::Players(least, most))
    }

    fn class(&mut self) -> Parsed<Class> {
        let mut class =
            Class { name: self.name("the class's name")?, attributes: Vec::new(), methods: Vec::new() };
        if !self.is(Kind::OpenBrace) && self.kind(2) == Kind::OpenBrace {
            let error = Diagnostic::error(self.span(), "a class cannot extend another");
            self.report(error.hint("use one class, with an attribute that says which kind a piece is"));
            self.at += 2;
        }
        for member in
            self.braced(|this| this.member(&class.name.text).inspect_err(|Lost| this.incomplete = true))?
        {
            match member {
                Member::Attribute(attribute) => class.attributes.push(attribute),
                Member::Method(method) => class.methods.push(method),
            }
        }
        Ok(class)
    }

    fn member(&mut self, class: &str) -> Parsed<Member> {
        self.modifiers();
        if self.starts_untyped_function() && (self.word(0) == class || self.word(0) == "constructor") {
            let error = Diagnostic::error(self.span(), "a class has no constructor");
            return self.fail(
                error.hint(format!("remove it: `new {class}(…)` fills the attributes in order, or by name")),
            );
        }
        if self.starts_function() || self.starts_untyped_function() {
            return self.function().map(Member::Method);
        }
        let start = self.span();
        let (name, ty) = if self.word(0) != "attr" && self.kind(2) != Kind::Colon && self.starts_declaration()
        {
            let (ty, name) = (self.ty()?, self.name("the attribute's name")?);
            let corrected = format!("attr {}: {}", name.text, self.source.slice(ty.span));
            let error = Diagnostic::error(start.to(name.span), "an attribute is declared with `attr`");
            self.report(
                error.hint("put the name first, and then the type").fix(start.to(name.span), corrected),
            );
            (name, ty)
        } else {
            self.attribute_head()?
        };
        let (mut states, mut default) = (Vec::new(), None);
        // The states and the default come in either order.
        for _ in 0..2 {
            if states.is_empty() && self.eat(Kind::OpenBrace) {
                states = self.separated(Kind::CloseBrace, "}", Self::expression)?;
            } else if default.is_none() && self.eat(Kind::Assign) {
                default = Some(self.expression()?);
            }
        }
        self.end_statement()?;
        Ok(Member::Attribute(Attribute { name, ty, states, default }))
    }

    fn attribute_head(&mut self) -> Parsed<(Name, Type)> {
        let usage = "write `attr name: type;`, as in `attr hp: int;`";
        if !self.eat_word("attr") {
            let error = Diagnostic::error(self.span(), "a class holds attributes and methods").hint(usage);
            match (self.kind(1), self.kind(2)) {
                (Kind::Colon, _) => self.report(error.fix(self.span().before(), "attr ")),
                (Kind::Name, Kind::Colon) => {
                    self.report(error.suggest(Some("attr")));
                    self.advance();
                }
                _ => return self.fail(error),
            }
        }
        let name = self.name("the attribute's name")?;
        if !self.eat(Kind::Colon) {
            return self.fail(self.expected("`:` and the attribute's type").hint(usage));
        }
        if self.is(Kind::OpenBrace) {
            let error = Diagnostic::error(self.span(), "an attribute's type comes before its states");
            self.report(error.hint("add the type").fix(self.span().before(), "string "));
            return Ok((name, Type { kind: TypeKind::Error, span: self.span() }));
        }
        Ok((name, self.ty()?))
    }

    pub(super) fn starts_function(&self) -> bool {
        self.type_length().is_some_and(|length| {
            self.kind(length) == Kind::Name
                && self.kind(length + 1) == Kind::OpenParen
                && !self.starts_line(length)
        })
    }

    pub(super) fn function(&mut self) -> Parsed<Function> {
        let foreign = matches!(self.word(0), "function" | "def" | "fn" | "func");
        let result = if foreign || self.starts_untyped_function() {
            let error = Diagnostic::error(self.span(), "a function begins with the type that it returns");
            self.report(error.hint("write `int name(…)`, say, or `void name(…)` if it returns nothing"));
            Type {
                kind: TypeKind::Error,
                span: if self.kind(1) == Kind::Name { self.advance() } else { self.span() },
            }
        } else {
            self.ty()?
        };
        let name = self.name("the function's name")?;
        self.expect(Kind::OpenParen, "(")?;
        let params = self.separated(Kind::CloseParen, ")", |this| {
            if this.is(Kind::Name) && matches!(this.kind(1), Kind::Comma | Kind::CloseParen) {
                let error = Diagnostic::error(this.span(), "a parameter needs a type and a name");
                this.report(error.hint(format!("for example `int {}`", this.word(0))));
                return Ok((Type { kind: TypeKind::Error, span: this.span() }, this.name("a name")?));
            }
            if this.kind(1) == Kind::Colon {
                let name = this.name("the parameter's name")?;
                this.advance();
                let ty = this.ty()?;
                let error =
                    Diagnostic::error(name.span.to(ty.span), "a parameter's type comes before its name");
                this.report(error.suggest(Some(format!("{} {}", this.source.slice(ty.span), name.text))));
                return Ok((ty, name));
            }
            Ok((this.ty()?, this.name("the parameter's name")?))
        })?;
        self.returns_value = self.source.slice(result.span) != "void";
        let body = self.block();
        self.returns_value = false;
        Ok(Function { result, name, params, body: body? })
    }

    fn turn(&mut self) -> Parsed<Turn> {
        let mut names = Vec::new();
        loop {
            if !self.is(Kind::Name) {
                return self
                    .fail(self.expected("the name of a seat").hint("write `turn white, black { … }`"));
            }
            names.push(self.name("the name of a seat")?);
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        let (mut once, mut together) = (false, false);
        while self.is(Kind::Name) && !self.starts_line(0) {
            match (self.word(0), closest(self.word(0), ["once", "together"])) {
                ("once", _) => once = true,
                ("together", _) => together = true,
                (_, meant @ Some(_)) => {
                    self.report(self.expected("`once`, `together` or `{`").suggest(meant))
                }
                (word, None) => {
                    self.report(self.missing(","));
                    names.push(Name { text: word.to_owned(), span: self.span() });
                }
            }
            self.advance();
        }
        Ok(Turn { names, once, together, body: self.block()? })
    }

    fn rule(&mut self) -> Parsed<Rule> {
        let usage = RULE;
        let start = self.span();
        if self.is(Kind::Dot) {
            while self.eat(Kind::Dot) {}
            let lines = [start, self.previous()].map(|dots| self.source.line(dots.start));
            let place = if lines[0] == lines[1] {
                String::new()
            } else {
                format!(" on lines {} to {}", lines[0], lines[1])
            };
            let error = Diagnostic::error(start, "dots cannot stand for rules that are not written yet");
            return self
                .fail(error.hint(format!("remove the dots{place}, and write the other rules; {usage}")));
        }
        if !self.is(Kind::Name) {
            return self
                .fail(Diagnostic::error(start, "a rule begins with a class or a pattern").hint(usage));
        }
        let pattern = self.primary()?;
        self.expect(Kind::Colon, ":")?;
        let source = if self.eat_word("off") { None } else { Some(self.rule_source()?) };
        if !self.eat(Kind::Reaches) {
            return self.fail(self.expected("`>>` and the targets").hint(usage));
        }
        let targets = if self.eat(Kind::OpenBrace) {
            self.separated(Kind::CloseBrace, "}", Self::expression)?
        } else {
            vec![self.expression()?]
        };
        let guard = if self.eat(Kind::If) { Some(self.condition()?) } else { None };
        if self.is(Kind::OpenBrace) {
            self.report(self.missing(" then"));
        }
        let effect =
            if self.eat_word("then") || self.is(Kind::OpenBrace) { Some(self.block()?) } else { None };
        Ok(Rule { span: start.to(self.previous()), pattern, source, targets, guard, effect })
    }

    fn rule_source(&mut self) -> Parsed<[Expr; 2]> {
        let start = self.span();
        let source = if self.is(Kind::OpenBracket) { Some(self.primary()?.kind) } else { None };
        let pair = source.and_then(|list| {
            if let ExprKind::List(items) = list { <[Expr; 2]>::try_from(items).ok() } else { None }
        });
        let Some([x, y]) = pair else {
            return self.fail(Diagnostic::error(start, "a rule's source is `[i, j]` or `off`").hint(RULE));
        };
        if x.as_name().is_some_and(|name| name != "_" && y.as_name() == Some(name)) {
            let error = Diagnostic::error(y.span, "the column and the row each need a name of their own");
            self.report(error.hint("compare them in a guard: `[i, j] >> {…} if (i == j)`"));
        }
        Ok([x, y])
    }

    fn look_line(&mut self) -> Parsed<LookLine> {
        if !self.is(Kind::Name) {
            let error =
                Diagnostic::error(self.span(), "a line of `look` begins with a board, a class or a pattern");
            return self.fail(error.hint("for example `Disc(player='red'): circle('crimson');`"));
        }
        let subject = self.primary()?;
        if self.is(Kind::OpenBrace) {
            let error = Diagnostic::error(self.span(), "a line of `look` has a `:`, and no braces");
            return self.fail(error.hint("for example `Unit: circle('crimson'), label(self.hp);`"));
        }
        self.expect(Kind::Colon, ":")?;
        let mut properties: Vec<Expr> = vec![self.expression()?];
        while self.eat(Kind::Comma) {
            properties.push(self.expression()?);
        }
        self.end_statement()?;
        Ok(LookLine { subject, properties })
    }
}

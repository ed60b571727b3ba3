//! Patterns, as collections and as tests.

use super::Checker;
use super::loops::Collection;
use crate::Diagnostic;
use crate::ir::{ClassId, Expr, LocalId, Stmt, Ty};
use crate::tiler::script::Attribute;
use crate::tiler::syntax::{self, Arg, ExprKind, Name};

pub(super) struct Pattern {
    pub class: ClassId,
    /// Of what it matches.
    pub ty: Ty,
    pub tests: Vec<Test>,
}

#[derive(Clone)]
pub(super) struct Test {
    pub attribute: Attribute,
    pub value: Expr,
}

impl Test {
    /// Whether the field's bits decide it.
    pub fn is_by_bits(&self) -> bool {
        match self.attribute.ty {
            Ty::Text => self.value.interned && !self.attribute.states.is_empty(),
            Ty::Float | Ty::Move => false,
            _ => true,
        }
    }

    pub fn on(self, record: &Expr) -> Expr {
        let Attribute { ty, field, states, .. } = self.attribute;
        Expr { interned: ty == Ty::Text && !states.is_empty(), ..record.clone().field(field, ty) }
            .equals(self.value)
    }
}

impl Checker<'_> {
    pub(super) fn as_pattern<'s>(&self, expr: &'s syntax::Expr) -> Option<(ClassId, &'s [Arg])> {
        let (name, args) = expr.as_call()?;
        Some((self.class_named(&name.text)?, args))
    }

    pub(super) fn pattern(&mut self, class: ClassId, args: &[Arg]) -> Collection {
        Collection::Pattern(self.tests(class, args))
    }

    fn tests(&mut self, class: ClassId, args: &[Arg]) -> Pattern {
        let mut tests = Vec::new();
        for (index, value) in self.attribute_arguments(class, args) {
            let attribute = self.class(class).attributes[index].clone();
            let value = self.typed(value, &attribute.ty, &format!("`{}`", attribute.name));
            self.check_literals(&value, &attribute);
            tests.push(Test { attribute, value });
        }
        Pattern { class, ty: self.type_of_class(class), tests }
    }

    /// A class or a pattern, where nothing else may stand.
    pub(super) fn required_pattern(&mut self, expr: &syntax::Expr) -> Option<Pattern> {
        let (name, args) = match &expr.unbracketed().kind {
            ExprKind::Name(name) => (Name { text: name.clone(), span: expr.span }, &[][..]),
            ExprKind::Call(name, args) => (name.clone(), &args[..]),
            ExprKind::Error => return None,
            _ => {
                let error = Diagnostic::error(expr.span, "a class or a pattern belongs here");
                self.report(
                    error.hint("for example `Piece`, or `Piece(role='king')`; to compare values, write `==`"),
                );
                return None;
            }
        };
        let class = self.class_named(&name.text);
        if class.is_none() {
            self.no_such_class(&name);
        }
        Some(self.tests(class?, args))
    }

    pub(super) fn is_test(&mut self, subject: &syntax::Expr, pattern: &syntax::Expr) -> Expr {
        let value = self.value(subject, None);
        if pattern.as_name() == Some("Tile") {
            let tile = self.coerce(value, &Ty::Tile, subject.span, "what is tested");
            return self.property(Ty::Tile, "exists", tile);
        }
        let Some(pattern) = self.required_pattern(pattern) else { return Expr::unknown() };
        let ty = if pattern.ty == Ty::Tile { Ty::Tile } else { Ty::Piece };
        let value = self.coerce(value, &ty, subject.span, "what `is` tests");
        self.matches(pattern, value)
    }

    /// Whether a piece or a tile matches.
    pub(super) fn matches(&mut self, pattern: Pattern, value: Expr) -> Expr {
        let mut setup = Vec::new();
        let record = if pattern.ty == Ty::Tile { self.primitive("$record", [value]) } else { value };
        let record = self.bind(record, &mut setup);
        let mut tests = vec![record.clone().is(self.class(pattern.class).layout)];
        tests.extend(pattern.tests.into_iter().map(|test| test.on(&record)));
        Expr::all(tests).after(setup)
    }

    /// A loop over the matches, for a body that changes none of them.
    pub(super) fn each_match(&mut self, pattern: Pattern, cursor: LocalId, body: Vec<Stmt>) -> Stmt {
        let (mut setup, mut tests) = (Vec::new(), pattern.tests);
        for test in &mut tests {
            test.value = self.snapshot(test.value.clone(), &mut setup);
        }
        let current = self.local(cursor);
        if pattern.ty == Ty::Tile {
            let test = self.matches(Pattern { tests, ..pattern }, current.clone());
            let [first, next] =
                [Expr::zero(Ty::Tile), current].map(|tile| self.primitive("$tileAfter", [tile]));
            setup.push(self.chain(cursor, first, next, vec![Stmt::when(test, body)]));
            return Stmt::Scope(setup);
        }
        let head = self.primitive("$firstPiece", [Expr::int(self.class(pattern.class).layout.0.into())]);
        // The engine skips to the next piece that passes the test which is likely to pass the fewest.
        let choosiest = (0..tests.len())
            .filter(|&at| tests[at].is_by_bits())
            .max_by_key(|&at| tests[at].attribute.states.len());
        let (first, next) = match choosiest.map(|at| tests.remove(at)) {
            Some(Test { attribute, value }) => {
                let [field, value] =
                    [Expr::int(attribute.field as i64), value].map(|part| match part.as_const() {
                        Some(_) => self.variable(part, &mut setup),
                        None => part,
                    });
                let reached = self.reached_in(&body, cursor);
                let seek = |from: Expr, plain: &str, reaching: &str| match reached.clone() {
                    Some(to) => self.primitive(reaching, [from, field.clone(), value.clone(), to]),
                    None => self.primitive(plain, [from, field.clone(), value.clone()]),
                };
                (
                    seek(head, "$seek", "$seekReaching"),
                    seek(current.clone(), "$seekAfter", "$seekReachingAfter"),
                )
            }
            None => (head, self.property(Ty::Piece, "$next", current.clone())),
        };
        let rest = Expr::all(tests.into_iter().map(|test| test.on(&current)).collect());
        setup.push(self.chain(cursor, first, next, vec![Stmt::when(rest, body)]));
        Stmt::Scope(setup)
    }

    /// `Pattern(…)[0]`, without the array.
    pub(super) fn first_match(&mut self, pattern: Collection) -> Expr {
        let mut setup = Vec::new();
        let (first, item) =
            (self.variable(Expr::zero(pattern.item()), &mut setup), self.temporary(pattern.item()));
        let take = vec![Stmt::Assign(first.clone(), self.local(item)), Stmt::Break];
        setup.push(self.each(pattern, item, take));
        let none = self.fault("there is no index 0, because nothing matches this pattern");
        setup.push(Stmt::when(first.clone().is_zero(), vec![none]));
        first.after(setup)
    }
}

//! Expressions: literals, names, and the way to each other kind.

use super::Checker;
use super::attributes::Maybe;
use crate::ir::{Const, Expr, Intrinsic, Stmt, Ty};
use crate::query::holes::is_hole;
use crate::tiler::pack_coord;
use crate::tiler::syntax::{self, ExprKind, ItemKind, Name, StmtKind};
use crate::{Diagnostic, Span};

impl Checker<'_> {
    /// `wanted` is a hint, from which a literal takes its type.
    pub(super) fn expression(&mut self, expr: &syntax::Expr, wanted: Option<&Ty>) -> Expr {
        let span = expr.span;
        self.spend(1);
        let lowered = match &expr.kind {
            _ if self.is_spent() => Expr::unknown(),
            ExprKind::Error => Expr::unknown(),
            ExprKind::Integer(value) => self.integer(*value, span),
            ExprKind::Float(value) => Expr::constant(Const::Float(*value), Ty::Float),
            ExprKind::Text(text) => self.text(text),
            ExprKind::Bool(value) => Expr::bool(*value),
            ExprKind::Null => Expr::zero(Ty::Null),
            ExprKind::Brackets(inner) => self.expression(inner, wanted),
            ExprKind::Name(_) | ExprKind::Member(..) => self.definite_member(expr),
            ExprKind::Coord(parts) => self.coord(&parts[0], &parts[1]),
            ExprKind::List(items) => self.list_literal(items, wanted, span),
            ExprKind::Map(entries) => self.map_literal(entries, wanted, span),
            ExprKind::Filter(binder) => self.filter(binder),
            ExprKind::Index(object, indexes) => self.index(object, indexes, span),
            ExprKind::Call(name, args) => self.call(name, args, span),
            ExprKind::Method(object, name, args) => self.method(object, name, args),
            ExprKind::New(name, args) => self.construct(name, args),
            ExprKind::Negate(operand) => self.negation(operand),
            ExprKind::Not(operand) => self.condition(operand).negated(),
            ExprKind::Binary(left, operator, right) => self.binary(left, *operator, right, wanted),
            ExprKind::Conditional(parts) => self.conditional(parts, wanted, span),
            ExprKind::Suppose(body, value) => self.suppose(body, value, wanted),
        };
        lowered.at(span)
    }

    fn definite_member(&mut self, expr: &syntax::Expr) -> Expr {
        let maybe = self.member_or_name(expr);
        self.definite(maybe)
    }

    /// An expression that has a value.
    pub(super) fn value(&mut self, expr: &syntax::Expr, wanted: Option<&Ty>) -> Expr {
        let lowered = self.expression(expr, wanted);
        self.not_void(lowered, expr.span)
    }

    fn not_void(&mut self, value: Expr, span: Span) -> Expr {
        if value.ty != Ty::Void {
            return value;
        }
        let error = Diagnostic::error(span, format!("`{}` gives no value", self.quote(span)));
        self.fail(error.hint("it can only stand as a statement of its own"))
    }

    pub(super) fn typed(&mut self, expr: &syntax::Expr, ty: &Ty, what: &str) -> Expr {
        let value = self.value(expr, Some(ty));
        self.coerce(value, ty, expr.span, what)
    }

    /// An expression in one of the places where nothing is allowed.
    pub(super) fn maybe(&mut self, expr: &syntax::Expr, wanted: Option<&Ty>) -> Maybe {
        match expr.unbracketed().kind {
            ExprKind::Name(_) | ExprKind::Member(..) if !self.is_spent() => {
                let maybe = self.member_or_name(expr.unbracketed());
                Maybe { value: self.not_void(maybe.value, expr.span).at(expr.span), ..maybe }
            }
            _ => Maybe::certain(self.value(expr, wanted)),
        }
    }

    pub(super) fn condition(&mut self, expr: &syntax::Expr) -> Expr {
        let Maybe { setup, present, value, .. } = self.maybe(expr, Some(&Ty::Bool));
        present.and(self.coerce(value, &Ty::Bool, expr.span, "a condition")).after(setup)
    }

    fn member_or_name(&mut self, expr: &syntax::Expr) -> Maybe {
        match &expr.kind {
            ExprKind::Member(object, name) => {
                let object = self.value(object, None);
                self.member(object, name)
            }
            ExprKind::Name(name) if self.is_own_attribute(name) => {
                self.member(self.this(), &Name { text: name.clone(), span: expr.span })
            }
            ExprKind::Name(name) => Maybe::certain(self.name(name, expr.span)),
            _ => Maybe::certain(Expr::unknown()),
        }
    }

    pub(super) fn this(&self) -> Expr {
        self.body.lookup("self").map_or_else(Expr::unknown, |local| self.local(local))
    }

    pub(super) fn is_variable(&self, name: &str) -> bool {
        self.body.lookup(name).is_some() || self.globals.contains_key(name)
    }

    /// In a method, a name that means nothing else may be an attribute or a method of `self`.
    pub(super) fn is_own_attribute(&self, name: &str) -> bool {
        let attributes = self.body.class.map_or(&[][..], |class| &self.class(class).attributes);
        let declared =
            attributes.iter().any(|attribute| attribute.name == name) || self.own_method(name).is_some();
        (declared || self.body.class.is_some() && matches!(name, "x" | "y")) && !self.is_variable(name)
    }

    fn name(&mut self, name: &str, span: Span) -> Expr {
        self.survey_scope(span);
        if is_hole(name) {
            return self.hole(span);
        }
        if let Some(local) = self.body.lookup(name) {
            self.body.usage[local.0].read = true;
            return self.local(local);
        }
        if let Some(&index) = self.globals.get(name) {
            return self.global(index);
        }
        let Some(signature) =
            self.overloads("", name).into_iter().find(|signature| signature.params.is_none())
        else {
            let error = self.unknown_name(name, span);
            return self.fail_unknown(error);
        };
        if name == "board" && !self.foresight.facts.main_board && self.mentioned.insert(name.to_owned()) {
            let error = Diagnostic::error(span, "`board` is used, but never made");
            self.fail_missing(error.hint("make it in `init`, as in `init { board(8, 8); }`"));
        }
        self.invoke(signature, Vec::new())
    }

    fn unknown_name(&self, name: &str, span: Span) -> Diagnostic {
        let error = |message: &str| Diagnostic::error(span, format!("`{name}` {message}"));
        if self.class_named(name).is_some() {
            return error("is a class, and not a value")
                .hint("add `()` for all its pieces")
                .fix(span.after(), "()");
        }
        if name == "grid" {
            return error("is only another word for making a board, which is then called `board`")
                .suggest(Some("board"));
        }
        if self.function_names().any(|function| function == name) {
            return error("is a function, and needs brackets").hint("call it").fix(span.after(), "()");
        }
        let error = Diagnostic::error(span, format!("there is nothing called `{name}` here"));
        let mut attributes = self.game.classes.iter().flat_map(|class| &class.attributes);
        if self.module.texts.all.iter().any(|text| text == name) && !self.past_locals.contains_key(name) {
            return error.suggest(Some(format!("'{name}'")));
        }
        let hint = match name {
            "self" => "`self` is for methods, rules and looks".to_owned(),
            "this" => return error.suggest(Some("self")),
            "None" | "nil" | "NULL" | "undefined" => return error.suggest(Some("null")),
            _ if self.declared_in_init(name) => {
                return error.hint("`init` declares it further down: move the declaration up");
            }
            _ if self.past_locals.contains_key(name) => {
                let error =
                    error.hint("declare it before those braces, or directly in `init` to use it everywhere");
                return error.note(self.past_locals[name], "this one belongs to its braces");
            }
            _ if attributes.any(|attribute| attribute.name == name) => {
                let error = error.hint(format!("it is an attribute, so say whose: `piece.{name}`"));
                return error.suggest(self.body.lookup("self").map(|_| format!("self.{name}")));
            }
            _ => format!("declare it first, as in `int {name} = 0;`"),
        };
        let values = self
            .builtin_names("")
            .filter(|signature| signature.params.is_none())
            .map(|signature| signature.name);
        let known = self
            .body
            .names()
            .chain(self.globals.keys().map(String::as_str))
            .chain(values)
            .chain(["true", "false"]);
        self.with_guess(error.hint(hint), name, known)
    }

    fn declared_in_init(&self, name: &str) -> bool {
        let blocks = self.file.items.iter().filter_map(|item| match &item.kind {
            ItemKind::Init(block) => Some(block),
            _ => None,
        });
        blocks.flatten().any(|stmt| match &stmt.kind {
            StmtKind::Declare(declarations) => {
                declarations.iter().any(|declaration| declaration.name.text == name)
            }
            _ => false,
        })
    }

    fn integer(&mut self, value: i128, span: Span) -> Expr {
        match (i32::try_from(value), i64::try_from(value)) {
            (Ok(value), _) => Expr::int(value.into()),
            (_, Ok(value)) => Expr::bits(value, Ty::Long),
            _ => self.fail(Diagnostic::error(span, "this number is too large, even for a `long`")),
        }
    }

    pub(super) fn coord(&mut self, x: &syntax::Expr, y: &syntax::Expr) -> Expr {
        let [x, y] = [x, y].map(|part| self.typed(part, &Ty::Int, "a coordinate"));
        match x.as_bits().zip(y.as_bits()) {
            Some((x, y)) => Expr::bits(pack_coord(x as i32, y as i32) as i64, Ty::Coord),
            None => self.primitive("$coord", [x, y]),
        }
    }

    /// Values that must have one type: `wanted` if they all fit it, and else the one that they share.
    pub(super) fn alike(
        &mut self,
        exprs: &[&syntax::Expr],
        wanted: Option<&Ty>,
        what: &str,
    ) -> (Vec<Expr>, Option<Ty>) {
        // An empty literal takes its type from the others, so it goes last.
        let mut order: Vec<usize> = (0..exprs.len()).collect();
        order.sort_by_key(|&index| is_empty_literal(exprs[index]));
        let mut values = vec![Expr::unknown(); exprs.len()];
        let mut shared: Option<Ty> = None;
        let mut clash = None;
        for index in order {
            values[index] = self.value(exprs[index], wanted.or(shared.as_ref()));
            let ty = &values[index].ty;
            match shared.as_ref().map_or(Some(ty.clone()), |shared| self.common(shared, ty)) {
                Some(common) => shared = Some(common),
                None => clash = clash.or(Some(index)),
            }
        }
        let ty = match (
            wanted.filter(|wanted| values.iter().all(|value| self.fits(&value.ty, wanted))),
            clash,
            shared,
        ) {
            (Some(wanted), ..) => wanted.clone(),
            (None, Some(index), Some(shared)) => {
                let (found, first) = (self.a(&values[index].ty), self.a(&shared));
                let message =
                    format!("{what} must have one type, but this is {found} and another is {first}");
                self.fail(Diagnostic::error(exprs[index].span, message)).ty
            }
            (None, _, Some(shared)) => shared,
            (None, _, None) => return (values, None),
        };
        (values.into_iter().map(|value| self.convert(value, &ty)).collect(), Some(ty))
    }

    fn list_literal(&mut self, items: &[syntax::Expr], wanted: Option<&Ty>, span: Span) -> Expr {
        let item = wanted.and_then(|ty| if ty.is_unknown() { Some(ty) } else { ty.item() });
        match self.alike(&items.iter().collect::<Vec<_>>(), item, "the items of an array") {
            (items, Some(ty)) if ty != Ty::Null => self.within_depth(Expr::list(items, ty), span),
            _ => {
                let error = Diagnostic::error(span, "nothing here says what this array holds");
                self.fail(error.hint("declare it with a type, as in `Tile[] found = [];`"))
            }
        }
    }

    fn map_literal(
        &mut self,
        entries: &[(syntax::Expr, syntax::Expr)],
        wanted: Option<&Ty>,
        span: Span,
    ) -> Expr {
        let (key, value) = match wanted {
            Some(Ty::Map(key, value)) => (Some(&**key), Some(&**value)),
            Some(Ty::Unknown) => (wanted, wanted),
            _ => (None, None),
        };
        let (keys, key) =
            self.alike(&entries.iter().map(|(key, _)| key).collect::<Vec<_>>(), key, "a map's keys");
        let (values, value) =
            self.alike(&entries.iter().map(|(_, value)| value).collect::<Vec<_>>(), value, "a map's values");
        let Some((key, value)) = key.zip(value).filter(|(key, value)| *key != Ty::Null && *value != Ty::Null)
        else {
            let error = Diagnostic::error(span, "nothing here says what this map holds");
            return self.fail(match wanted {
                Some(Ty::List(_)) => error.hint("an array is written in square brackets").fix(span, "[]"),
                _ => error.hint("declare it with a type, as in `map<string, int> points = {};`"),
            });
        };
        let mut setup = Vec::new();
        let empty = self.default_of(&Ty::map(key, value));
        let map = self.variable(empty, &mut setup);
        let put = |(key, value)| {
            Stmt::Do(Expr::intrinsic(Intrinsic::MapPut, vec![map.clone(), key, value], Ty::Void))
        };
        setup.extend(keys.into_iter().zip(values).map(put));
        self.within_depth(map.after(setup), span)
    }

    fn conditional(&mut self, [test, yes, no]: &[syntax::Expr; 3], wanted: Option<&Ty>, span: Span) -> Expr {
        let test = self.condition(test);
        let (values, _) = self.alike(&[yes, no], wanted, "both sides of the `:`");
        let Ok([yes, no]) = <[Expr; 2]>::try_from(values) else { return Expr::unknown() };
        Expr::choose(vec![(test, yes)], no).at(span)
    }
}

pub(super) fn is_empty_literal(expr: &syntax::Expr) -> bool {
    match &expr.unbracketed().kind {
        ExprKind::List(items) => items.is_empty(),
        ExprKind::Map(entries) => entries.is_empty(),
        _ => false,
    }
}

//! Arithmetic, comparison and logic.

use super::Checker;
use super::attributes::Maybe;
use super::expressions::is_empty_literal;
use crate::ir::{Arithmetic, Compare, Const, Expr, ExprKind, Intrinsic, Ty};
use crate::library::Param;
use crate::tiler::syntax::{self, Operator};
use crate::{Diagnostic, Span};

impl Checker<'_> {
    pub(super) fn binary(
        &mut self,
        left: &syntax::Expr,
        operator: Operator,
        right: &syntax::Expr,
        wanted: Option<&Ty>,
    ) -> Expr {
        let span = left.span.to(right.span);
        match operator {
            Operator::And => self.condition(left).and(self.condition(right)),
            Operator::Or => self.condition(left).or(self.condition(right)),
            Operator::Eq => self.equality(left, right),
            Operator::Ne => self.equality(left, right).negated(),
            Operator::Is => self.is_test(left, right),
            Operator::Reaches => self.reaches(left, right),
            Operator::NotReaches => self.reaches(left, right).negated(),
            Operator::Lt => self.ordering(Compare::Lt, left, right),
            Operator::Le => self.ordering(Compare::Le, left, right),
            Operator::Gt => self.ordering(Compare::Gt, left, right),
            Operator::Ge => self.ordering(Compare::Ge, left, right),
            Operator::Add | Operator::Sub | Operator::Mul | Operator::Div | Operator::Rem => {
                // A number's type must not follow the hint: `float f = (c ? 1 : 2) / 2` divides whole numbers.
                let list = |ty: &Ty| ty.item().is_some();
                if is_empty_literal(left) {
                    let b = self.value(right, wanted.filter(|ty| list(ty)));
                    let a = self.value(left, Some(&b.ty).filter(|ty| list(ty) || ty.is_unknown()));
                    return self.arithmetic(operator, a, b, span);
                }
                let a = self.value(left, wanted.filter(|ty| list(ty)));
                let b = self.value(right, Some(&a.ty).filter(|ty| list(ty) || ty.is_unknown()));
                self.arithmetic(operator, a, b, span)
            }
        }
    }

    pub(super) fn arithmetic(&mut self, operator: Operator, a: Expr, b: Expr, span: Span) -> Expr {
        let (op, verb) = match operator {
            Operator::Add => (Arithmetic::Add, "add"),
            Operator::Sub => (Arithmetic::Sub, "subtract"),
            Operator::Mul => (Arithmetic::Mul, "multiply"),
            _ => (if operator == Operator::Div { Arithmetic::Div } else { Arithmetic::Rem }, "divide"),
        };
        let listed = |ty: &Ty| if *ty == Ty::Board { Ty::list(Ty::Tile) } else { ty.clone() };
        match (self.common(&listed(&a.ty), &listed(&b.ty)), op) {
            (Some(Ty::Unknown), _) => Expr::unknown(),
            (_, Arithmetic::Add) if a.ty == Ty::Text || b.ty == Ty::Text => self.join(a, b),
            (Some(ty), _) if ty.is_number() => self.convert(a, &ty).arithmetic(op, self.convert(b, &ty)),
            (Some(Ty::Coord), Arithmetic::Add) => self.primitive("$addCoords", [a, b]),
            (Some(Ty::Coord), Arithmetic::Sub) => self.primitive("$subtractCoords", [a, b]),
            (Some(ty @ Ty::List(_)), Arithmetic::Add) => {
                Expr::intrinsic(Intrinsic::JoinLists, vec![self.convert(a, &ty), self.convert(b, &ty)], ty)
            }
            _ => {
                let error =
                    Diagnostic::error(span, format!("cannot {verb} {} and {}", self.a(&a.ty), self.a(&b.ty)));
                self.fail(match (&a.ty, &b.ty) {
                    (Ty::List(_), _) if op == Arithmetic::Add => {
                        error.hint("`.add(v)` puts one more item in an array")
                    }
                    (Ty::List(_), _) if op == Arithmetic::Sub => {
                        error.hint("`.remove(v)` takes an item out of an array")
                    }
                    (Ty::Tile, _) => error.hint("`tile.step(dx, dy)` is the tile that far away"),
                    (Ty::Text, _) | (_, Ty::Text) => error.hint("`int(text)` reads a number from a string"),
                    _ => error,
                })
            }
        }
    }

    pub(super) fn negation(&mut self, operand: &syntax::Expr) -> Expr {
        let value = self.value(operand, None);
        match value.ty {
            Ty::Float => value.arithmetic(Arithmetic::Mul, Expr::constant(Const::Float(-1.0), Ty::Float)),
            _ => {
                let zero = Expr::zero(if matches!(value.ty, Ty::Long | Ty::Coord) {
                    value.ty.clone()
                } else {
                    Ty::Int
                });
                let value = self.coerce(value, &zero.ty, operand.span, "what follows a `-`");
                self.arithmetic(Operator::Sub, zero, value, operand.span)
            }
        }
    }

    fn ordering(&mut self, op: Compare, left: &syntax::Expr, right: &syntax::Expr) -> Expr {
        let (a, b) = (self.value(left, None), self.value(right, None));
        match self.common(&a.ty, &b.ty) {
            Some(Ty::Unknown) => Expr::unknown(),
            Some(ty) if ty.is_number() => self.convert(a, &ty).compare(op, self.convert(b, &ty)),
            Some(Ty::Text) => {
                Expr::intrinsic(Intrinsic::CompareTexts, vec![a, b], Ty::Int).compare(op, Expr::int(0))
            }
            _ => {
                let message = format!("{} and {} cannot be put in order", self.a(&a.ty), self.a(&b.ty));
                let error = Diagnostic::error(left.span.to(right.span), message);
                let chained = matches!(left.kind, syntax::ExprKind::Binary(..)) && a.ty == Ty::Bool;
                self.fail(if chained { error.hint("compare two at a time: `a < b && b < c`") } else { error })
            }
        }
    }

    fn equality(&mut self, left: &syntax::Expr, right: &syntax::Expr) -> Expr {
        if let Some(empty) = [left, right].into_iter().find(|side| is_empty_literal(side)) {
            let error = Diagnostic::error(empty.span, "arrays and maps are equal only to themselves");
            return self.fail(error.hint("test with `.isEmpty`"));
        }
        let (mut a, mut b) = (self.maybe(left, None), self.maybe(right, None));
        for (side, other) in [(&a, &b), (&b, &a)] {
            if let Some(attribute) = side.attribute.as_ref().filter(|_| other.attribute.is_none()) {
                self.check_literals(&other.value, attribute);
            }
        }
        // `me` may also be a turn that is the game's own.
        let is_turn = |text: &str| {
            self.turn_blocks().iter().any(|(turn, _)| turn.names.iter().any(|name| name.text == text))
        };
        if left.as_name().is_some_and(|name| matches!(name, "me" | "opponent") && !self.is_variable(name))
            && self.literal_text(&b.value).is_some_and(|text| !is_turn(text))
        {
            b.value = self.pass(&Param::Seat, b.value, right.span, "");
        }
        // Each side is computed, in order, even if the other is nothing.
        if !self.is_skippable(&a.value) || !self.is_skippable(&b.value) {
            for side in [&mut a, &mut b].into_iter().filter(|side| side.attribute.is_none()) {
                side.value = self.snapshot(side.value.clone(), &mut side.setup);
            }
        }
        let Maybe { mut setup, present, value, .. } = a;
        setup.extend(b.setup);
        let equal = self.equal(value, b.value, left.span.to(right.span));
        present.and(b.present).and(equal).after(setup)
    }

    pub(super) fn equal(&mut self, a: Expr, b: Expr, span: Span) -> Expr {
        let nulls = a.ty == Ty::Null || b.ty == Ty::Null;
        let Some(ty) = self.common(&a.ty, &b.ty).filter(|ty| ty.item().is_none() || a.ty == b.ty || nulls)
        else {
            let error =
                Diagnostic::error(span, format!("{} is never equal to {}", self.a(&a.ty), self.a(&b.ty)));
            return self.fail(match (&a.ty, &b.ty) {
                (Ty::Tile, Ty::Coord) | (Ty::Coord, Ty::Tile) => {
                    error.hint("`board[c]` is the tile at a coord")
                }
                (Ty::Tile | Ty::Piece | Ty::Class(_), Ty::Text) => {
                    error.hint("compare an attribute, such as `.player`")
                }
                (Ty::Text, Ty::Int) | (Ty::Int, Ty::Text) => {
                    error.hint("`int(text)` reads a number from a string")
                }
                _ => error,
            });
        };
        let ty = if ty.is_piece() { Ty::Piece } else { ty };
        let (a, b) = (self.convert(a, &ty), self.convert(b, &ty));
        match ty {
            _ if nulls => a.compare(Compare::Same, b),
            Ty::Move => self.primitive("$sameMove", [a, b]),
            _ if matches!(a.kind, ExprKind::Const(_)) => b.equals(a),
            _ => a.equals(b),
        }
    }
}

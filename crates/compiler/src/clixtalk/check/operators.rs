//! Arithmetic, comparisons and logic.

use super::conversions::promoted;
use super::{Checked, Checker, Failed, all};
use crate::clixtalk::habits::own_sign;
use crate::clixtalk::tree::{ASSIGNMENTS, Node};
use crate::ir::{Arithmetic, Compare, Expr, Intrinsic, Stmt, Ty};
use crate::{Diagnostic, Span};

pub(super) fn arithmetic_of(sign: &str) -> Option<Arithmetic> {
    use Arithmetic::{Add, Div, Mul, Rem, ShiftLeft, ShiftRight, ShiftUnsigned, Sub, Xor};
    [Add, Sub, Mul, Div, Rem, Xor, ShiftLeft, ShiftRight, ShiftUnsigned]
        .into_iter()
        .find(|op| op.sign() == sign)
}

impl<'a> Checker<'a> {
    pub(super) fn operator(&mut self, sign: &'static str, node: &'a Node) -> Checked<Expr> {
        let (first, nodes) = node.parts();
        let relation = match sign {
            "==" | "!=" => Some(Compare::Eq),
            "<" => Some(Compare::Lt),
            "<=" => Some(Compare::Le),
            ">" => Some(Compare::Gt),
            ">=" => Some(Compare::Ge),
            _ => None,
        };
        let op = arithmetic_of(sign);
        match (sign, nodes) {
            ("?", _) => self.choice(node),
            ("?:", [test, yes, no]) => self.choose(vec![(Some(test), yes), (None, no)]),
            ("?:", _) => self.malformed(node, "`?:` takes a test and two values", "(?: (< a b) a b)"),
            ("!", [test]) => self.condition(test).map(Expr::negated),
            ("!", _) => self.malformed(node, "`!` takes one operand", "(! done)"),
            ("-", [only]) => self.negation(only),
            _ if op.is_none() && relation.is_none() && !matches!(sign, "&&" | "||") => {
                self.foreign(sign, first.span, node)
            }
            (_, [] | [_]) => self.malformed(
                node,
                &format!("`{sign}` takes two or more operands"),
                &format!("({sign} a b)"),
            ),
            _ if let Some(op) = op => self.values(nodes).and_then(|values| self.fold(op, values, node)),
            _ if let Some(relation) = relation => self.chain(relation, sign, node),
            ("&&", _) => all(nodes.iter().map(|test| self.condition(test))).map(Expr::all),
            _ => all(nodes.iter().map(|test| self.condition(test))).map(Expr::any),
        }
    }

    fn foreign(&mut self, sign: &str, span: Span, node: &Node) -> Checked<Expr> {
        let error = Diagnostic::error(span, format!("Clixtalk has no `{sign}`"));
        let target = node.parts().1.first().map_or("n", |target| self.source(target));
        let error = match sign {
            "=" => Diagnostic::error(span, "`=` assigns, and gives no value")
                .hint("`==` compares")
                .fix(span, "=="),
            _ if ASSIGNMENTS.contains(&sign) => {
                Diagnostic::error(span, format!("`{sign}` is a statement, and gives no value"))
            }
            "++" | "--" => {
                let own = format!("({}= {target} 1)", &sign[..1]);
                error.hint(format!("write `{own}`")).fix(node.span, own)
            }
            "%=" => error.hint(format!("write `(= {target} (% {target} …))`")),
            _ => error.suggest(own_sign(sign)),
        };
        self.fail(error)
    }

    fn negation(&mut self, node: &'a Node) -> Checked<Expr> {
        let value = self.value(node)?;
        if value.ty == Ty::Any {
            return Ok(Expr::intrinsic(Intrinsic::Negate, vec![value], Ty::Any));
        }
        let Some(ty) = promoted(&value.ty, &Ty::Int) else {
            return self.fail(Diagnostic::error(
                node.span,
                format!("`-` negates a number, but this is {}", self.a(&value.ty)),
            ));
        };
        Ok(self.converted(value, &ty).arithmetic(Arithmetic::Mul, self.converted(Expr::int(-1), &ty)))
    }

    /// Whether a run of so many steps should go on from a local, to keep the tree shallow.
    pub(super) fn is_deep(&self, steps: usize) -> bool {
        steps >= 8 || self.frame.nesting > 16
    }

    /// Applies an operator from the left.
    pub(super) fn fold(&mut self, op: Arithmetic, values: Vec<Expr>, node: &Node) -> Checked<Expr> {
        let (mut values, mut setup, mut total) = (values.into_iter().enumerate(), Vec::new(), None::<Expr>);
        let (_, mut result) = values.next().ok_or(Failed)?;
        while let Some((index, next)) = values.next() {
            if op == Arithmetic::Add && (result.ty == Ty::Text || next.ty == Ty::Text) {
                let parts = [result, next].into_iter().chain(values.map(|(_, value)| value)).collect();
                return Ok(self.concatenation(parts).after(setup));
            }
            if index > 1 && self.is_deep(index) && result.as_const().is_none() {
                match total.as_ref().filter(|total| total.ty == result.ty) {
                    Some(total) => setup.push(Stmt::Assign(total.clone(), result)),
                    None => total = Some(self.keep(result, &mut setup)),
                }
                result = total.clone().ok_or(Failed)?;
            }
            result = self.arithmetic(op, result, next, node.span)?;
        }
        Ok(result.after(setup))
    }

    pub(super) fn arithmetic(&mut self, op: Arithmetic, a: Expr, b: Expr, span: Span) -> Checked<Expr> {
        let on_floats = op.on_floats(1.0, 1.0).is_some();
        let is_operand = |ty: &Ty| ty.is_integer() || *ty == Ty::Float && on_floats || *ty == Ty::Any;
        let either = |ty: &Ty| a.ty == *ty || b.ty == *ty;
        if op == Arithmetic::Add && either(&Ty::Text) {
            return Ok(self.concatenation(vec![a, b]));
        }
        if op == Arithmetic::Xor && either(&Ty::Bool) && self.fits(&a, &Ty::Bool) && self.fits(&b, &Ty::Bool)
        {
            return Ok(self
                .converted(a, &Ty::Bool)
                .compare(Compare::Same, self.converted(b, &Ty::Bool))
                .negated());
        }
        if !(is_operand(&a.ty) && is_operand(&b.ty) || op == Arithmetic::Add && either(&Ty::Any)) {
            let (sign, a, b) = (op.sign(), self.a(&a.ty), self.a(&b.ty));
            let error = Diagnostic::error(span, format!("`{sign}` does not work on {a} and {b}"));
            return self.fail(match op {
                Arithmetic::Add => error.hint("it adds numbers, or joins text once either side is a string"),
                Arithmetic::Xor => {
                    error.hint("it is exclusive or, of two integers or two booleans; a power is `&pow`")
                }
                _ if on_floats => error.hint("it takes numbers"),
                _ => error.hint("it takes whole numbers"),
            });
        }
        // Beside a float, only `+` could give anything but a float.
        let ty = match promoted(&a.ty, if op.is_shift() && b.ty != Ty::Any { &Ty::Int } else { &b.ty }) {
            Some(ty) => ty,
            None if either(&Ty::Float) && op != Arithmetic::Add => Ty::Float,
            None => Ty::Any,
        };
        Ok(self.converted(a, &ty).arithmetic(op, self.converted(b, &ty)))
    }

    /// `(< a b c)`. Every operand is computed, once.
    fn chain(&mut self, relation: Compare, sign: &str, node: &'a Node) -> Checked<Expr> {
        let (mut values, mut setup) = (self.values(node.parts().1)?, Vec::new());
        if values.len() > 2 {
            values = values.into_iter().map(|value| self.reusable(value, &mut setup)).collect();
        }
        let (mut tests, mut values) = (Vec::new(), values.into_iter().peekable());
        while let (Some(a), Some(_)) = (values.next(), values.peek()) {
            let b = if values.len() == 1 { values.next() } else { values.peek().cloned() }.ok_or(Failed)?;
            let test = self.comparison(relation, a, b, sign, node.span)?;
            tests.push(if sign == "!=" { test.negated() } else { test });
        }
        Ok(Expr::all(tests).after(setup))
    }

    pub(super) fn comparison(
        &mut self,
        relation: Compare,
        a: Expr,
        b: Expr,
        sign: &str,
        span: Span,
    ) -> Checked<Expr> {
        let either = |ty: &Ty| a.ty == *ty || b.ty == *ty;
        let has_order = |ty: &Ty| ty.is_number() || matches!(ty, Ty::Text | Ty::Any);
        let is_equality = relation == Compare::Eq;
        let ty = match (&a.ty, &b.ty) {
            (a, b) if let Some(number) = promoted(a, b) => number,
            (Ty::Text, Ty::Text) if !is_equality => {
                return Ok(Expr::intrinsic(Intrinsic::CompareTexts, vec![a, b], Ty::Int)
                    .compare(relation, Expr::int(0)));
            }
            (Ty::Null, other) | (other, Ty::Null) if is_equality && other.kind() == clix_vm::Kind::Ref => {
                return Ok(a.compare(Compare::Same, b));
            }
            (a, b) if either(&Ty::Any) && (is_equality || has_order(a) && has_order(b)) => Ty::Any,
            (Ty::Class(_), Ty::Class(_)) | (Ty::Vector(_), Ty::Vector(_)) if is_equality => {
                return Ok(a.compare(Compare::Same, b));
            }
            (a, b) if is_equality && a == b => a.clone(),
            (a, b) => {
                let error = Diagnostic::error(
                    span,
                    format!("`{sign}` cannot compare {} and {}", self.a(a), self.a(b)),
                );
                return self.fail(if is_equality {
                    error
                } else {
                    error.hint("only numbers have an order, and strings")
                });
            }
        };
        Ok(self.converted(a, &ty).compare(relation, self.converted(b, &ty)))
    }
}

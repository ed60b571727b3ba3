//! Code that tests a condition and jumps, with no boolean in between.

use clix_vm::Op;

use super::{Generator, Jumps};
use crate::Access;
use crate::ir::{Compare, Expr, ExprKind, Ty};

impl Generator<'_> {
    /// Emits jumps that are taken if the test comes out as `when`. Otherwise the code falls through.
    pub(super) fn branch(&mut self, test: &Expr, when: bool) -> Jumps {
        self.scoped(test.span, |this| match &test.kind {
            ExprKind::Const(_) if (test.as_bits() != Some(0)) == when => vec![this.jump()],
            ExprKind::Const(_) => Jumps::new(),
            ExprKind::Not(inner) => this.branch(inner, !when),
            ExprKind::And(a, b) => this.short_circuit(a, b, false, when),
            ExprKind::Or(a, b) => this.short_circuit(a, b, true, when),
            ExprKind::Block(body, value) => {
                this.statements(body);
                this.branch(value, when)
            }
            _ => {
                let op = this.test(test, when);
                vec![this.emit(op)]
            }
        })
    }

    /// `decisive` is the value of `a` that makes `b` needless.
    fn short_circuit(&mut self, a: &Expr, b: &Expr, decisive: bool, when: bool) -> Jumps {
        let early = self.branch(a, decisive);
        let mut jumps = self.branch(b, when);
        if when == decisive {
            jumps.extend(early);
        } else {
            self.land(early);
        }
        jumps
    }

    fn test(&mut self, test: &Expr, when: bool) -> Op {
        let to = 0;
        match &test.kind {
            ExprKind::Compare(Compare::Same, value, zero) if zero.as_bits() == Some(0) => {
                self.nonzero(value, !when)
            }
            ExprKind::Compare(op, a, b) => self.comparison(*op, a, b, when),
            ExprKind::Is(object, layout) if when => Op::IfIs { a: self.operand(object), layout: *layout, to },
            ExprKind::Is(object, layout) => Op::IfIsNot { a: self.operand(object), layout: *layout, to },
            _ => self.nonzero(test, when),
        }
    }

    fn nonzero(&mut self, value: &Expr, when: bool) -> Op {
        let to = 0;
        match &value.kind {
            ExprKind::Builtin(Access::Query(id), _, args) if args.len() <= 2 => {
                let ([a, b], id) = (self.operands(args), *id);
                if when { Op::IfQuery { a, b, id, to } } else { Op::IfNotQuery { a, b, id, to } }
            }
            _ if when => Op::IfNeSmall { a: self.operand(value), value: 0, to },
            _ => Op::IfEqSmall { a: self.operand(value), value: 0, to },
        }
    }

    fn comparison(&mut self, op: Compare, left: &Expr, right: &Expr, when: bool) -> Op {
        use Compare::{Eq, Ge, Gt, Le, Lt, Same};
        let to = 0;
        let by_bits = op == Same || !matches!(left.ty, Ty::Float | Ty::Text);
        let a = self.operand(left);
        let small = right.as_const().filter(|_| by_bits).and_then(|value| {
            // `a <= n` is `a < n + 1`.
            i16::try_from((self.slot_of(value) as i64).checked_add(matches!(op, Le | Gt).into())?).ok()
        });
        if let Some(value) = small {
            return match (op, when) {
                (Same | Eq, true) => Op::IfEqSmall { a, value, to },
                (Same | Eq, false) => Op::IfNeSmall { a, value, to },
                (Lt | Le, true) | (Gt | Ge, false) => Op::IfLtSmall { a, value, to },
                (Lt | Le, false) | (Gt | Ge, true) => Op::IfGeSmall { a, value, to },
            };
        }
        let b = self.operand(right);
        let (a, b) = if matches!(op, Gt | Ge) { (b, a) } else { (a, b) };
        match (op, when) {
            _ if !by_bits && left.ty == Ty::Text => Op::IfEqText { a, b, when, to },
            (Eq, _) if !by_bits => Op::IfEqFloat { a, b, when, to },
            (Lt | Gt, _) if !by_bits => Op::IfLtFloat { a, b, when, to },
            (Le | Ge, _) if !by_bits => Op::IfLeFloat { a, b, when, to },
            (Same | Eq, true) => Op::IfEq { a, b, to },
            (Same | Eq, false) => Op::IfNe { a, b, to },
            (Lt | Gt, true) => Op::IfLt { a, b, to },
            (Lt | Gt, false) => Op::IfLe { a: b, b: a, to },
            (Le | Ge, true) => Op::IfLe { a, b, to },
            (Le | Ge, false) => Op::IfLt { a: b, b: a, to },
        }
    }
}

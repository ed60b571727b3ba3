//! Code that tests a condition and jumps, with no boolean in between.

use clix_vm::Op;

use super::inlining::Use;
use super::{Generator, Jumps, UNAIMED};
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
            ExprKind::Choose(arms, otherwise) => {
                let (mut taken, mut done) = (Jumps::new(), Jumps::new());
                for (test, value) in arms {
                    let skip = this.branch(test, false);
                    taken.extend(this.branch(value, when));
                    done.push(this.jump());
                    this.land(skip);
                }
                taken.extend(this.branch(otherwise, when));
                this.land(done);
                taken
            }
            ExprKind::Block(body, value) => {
                this.statements(body);
                this.branch(value, when)
            }
            _ if let Some(jumps) = this.inline(test, Use::Branch(when)) => jumps,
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
        let jump = UNAIMED;
        match &test.kind {
            ExprKind::Compare(Compare::Same, value, zero) if zero.as_bits() == Some(0) => {
                self.nonzero(value, !when)
            }
            ExprKind::Compare(op, a, b) => self.comparison(*op, a, b, when),
            ExprKind::Is(object, family) => Op::IfIs { a: self.operand(object), family: *family, when, jump },
            _ => self.nonzero(test, when),
        }
    }

    fn nonzero(&mut self, value: &Expr, when: bool) -> Op {
        let (a, jump) = (self.operand(value), UNAIMED);
        if when { Op::IfNeSmall { a, value: 0, jump } } else { Op::IfEqSmall { a, value: 0, jump } }
    }

    fn comparison(&mut self, op: Compare, left: &Expr, right: &Expr, when: bool) -> Op {
        use Compare::{Eq, Ge, Gt, Le, Lt, Same};
        let jump = UNAIMED;
        if left.ty == Ty::Any && op != Same {
            return Op::IfRelated { a: self.operand(left), b: self.operand(right), relation: op, when, jump };
        }
        if left.as_bits().is_some() && left.ty.is_integer() && right.as_const().is_none() {
            let mirrored = [(Lt, Gt), (Gt, Lt), (Le, Ge), (Ge, Le)].into_iter().find(|(own, _)| *own == op);
            return self.comparison(mirrored.map_or(op, |(_, other)| other), right, left, when);
        }
        let by_bits = op == Same || !matches!(left.ty, Ty::Float | Ty::Text);
        let a = self.operand(left);
        let small = right.as_const().filter(|_| by_bits).and_then(|value| {
            // `a <= n` is `a < n + 1`.
            i32::try_from((self.slot_of(value) as i64).checked_add(matches!(op, Le | Gt).into())?).ok()
        });
        if let Some(value) = small {
            return match (op, when) {
                (Same | Eq, true) => Op::IfEqSmall { a, value, jump },
                (Same | Eq, false) => Op::IfNeSmall { a, value, jump },
                (Lt | Le, true) | (Gt | Ge, false) => Op::IfLtSmall { a, value, jump },
                (Lt | Le, false) | (Gt | Ge, true) => Op::IfGeSmall { a, value, jump },
            };
        }
        let b = self.operand(right);
        let (a, b) = if matches!(op, Gt | Ge) { (b, a) } else { (a, b) };
        match (op, when) {
            _ if !by_bits && left.ty == Ty::Text => Op::IfEqText { a, b, when, jump },
            (Eq, _) if !by_bits => Op::IfEqFloat { a, b, when, jump },
            (Lt | Gt, _) if !by_bits => Op::IfLtFloat { a, b, when, jump },
            (Le | Ge, _) if !by_bits => Op::IfLeFloat { a, b, when, jump },
            (Same | Eq, true) => Op::IfEq { a, b, jump },
            (Same | Eq, false) => Op::IfNe { a, b, jump },
            (Lt | Gt, true) => Op::IfLt { a, b, jump },
            (Lt | Gt, false) => Op::IfLe { a: b, b: a, jump },
            (Le | Ge, true) => Op::IfLe { a, b, jump },
            (Le | Ge, false) => Op::IfLt { a: b, b: a, jump },
        }
    }
}

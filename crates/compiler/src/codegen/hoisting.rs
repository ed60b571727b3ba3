//! Loads, before a loop, the constants and the unchanging globals that it would load in every round.

use std::collections::BTreeSet;

use clix_vm::{Reg, Slot};

use super::Generator;
use super::arithmetic::with_constant;
use crate::ir::{Arithmetic, Compare, Expr, ExprKind, Intrinsic, Node, Stmt, Ty};

/// Values that are kept in registers at one time. A loop that runs once pays for each.
const MOST: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Invariant {
    Constant(Slot),
    Global(usize),
}

impl Generator<'_> {
    fn invariant(&self, value: &Expr) -> Option<Invariant> {
        match value.kind {
            ExprKind::Const(constant) => Some(Invariant::Constant(self.slot_of(constant))),
            ExprKind::Global(index) => Some(Invariant::Global(index)),
            _ => None,
        }
    }

    /// The register in which a loop around the present code keeps a value.
    pub(super) fn hoisted(&self, value: &Expr) -> Option<Reg> {
        let wanted = self.invariant(value)?;
        self.hoisted.iter().find(|(known, _)| *known == wanted).map(|(_, register)| *register)
    }

    /// Takes registers, which the statement's end gives back.
    pub(super) fn hoist(&mut self, repetition: &Stmt) {
        let Some(assigned) = &self.module.assigned_globals else { return };
        let (mut wanted, mut own, mut has_calls) = (Vec::new(), BTreeSet::new(), false);
        Node::Stmt(repetition).walk(|node| {
            match node {
                Node::Stmt(Stmt::Assign(target, _) | Stmt::Step { counter: target, .. }) => {
                    own.extend(if let ExprKind::Global(index) = target.kind { Some(index) } else { None });
                }
                Node::Expr(global @ Expr { kind: ExprKind::Global(_), .. }) => wanted.push(global),
                Node::Expr(expr) => {
                    has_calls |= matches!(expr.kind, ExprKind::Call(..) | ExprKind::Method(..))
                }
                _ => {}
            }
            wanted.extend(loaded(node).into_iter().filter(|operand| operand.as_const().is_some()));
            true
        });
        for value in wanted {
            let is_steady = match value.kind {
                ExprKind::Global(index) => !(own.contains(&index) || has_calls && assigned.contains(&index)),
                _ => true,
            };
            if is_steady && self.hoisted.len() < MOST && self.hoisted(value).is_none() {
                let register = self.push(value);
                self.hoisted.extend(self.invariant(value).map(|invariant| (invariant, register)));
            }
        }
    }
}

/// The operands that an instruction cannot hold itself, if they are constants.
fn loaded(node: Node<'_>) -> Vec<&Expr> {
    match node {
        Node::Stmt(Stmt::Assign(target, value)) if target.as_local().is_none() => vec![value],
        Node::Stmt(Stmt::Push(_, value)) => vec![value],
        Node::Expr(Expr { kind, ty, .. }) => match kind {
            ExprKind::Arithmetic(op, a, b) => {
                let is_held = |side: &Expr| {
                    side.as_const().and_then(|value| with_constant(*op, ty, 0, 0, value)).is_some()
                };
                let swaps = matches!(op, Arithmetic::Add | Arithmetic::Mul | Arithmetic::And);
                if *ty != Ty::Any && (is_held(b) || swaps && is_held(a)) { Vec::new() } else { vec![a, b] }
            }
            ExprKind::Compare(op, a, b)
                if *op != Compare::Same && matches!(a.ty, Ty::Float | Ty::Text | Ty::Any) =>
            {
                vec![a, b]
            }
            ExprKind::Item(list, index) => vec![list, index],
            ExprKind::Element(_, values)
            | ExprKind::Intrinsic(Intrinsic::MapGet | Intrinsic::MapHas | Intrinsic::MapPut, values) => {
                values.iter().collect()
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

//! Puts the code of a small function in place of a call to it, so that a helper costs its author nothing.

use std::collections::BTreeSet;
use std::mem::{replace, take};

use clix_vm::{FuncId, Op, Reg};

use super::source_map::Body;
use super::{Generator, Jumps};
use crate::ir::{Callee, Expr, ExprKind, Function, LocalId, Node, Stmt};

// Sizes count the nodes of the intermediate form.
/// The largest function that is inlined anywhere, and the largest that is inlined in a loop.
const LARGEST: [usize; 2] = [40, 200];
/// What one function may grow by, and what a whole program may.
pub(super) const GROWTH: usize = 1500;
pub(super) const ALL_GROWTH: usize = 100_000;
/// Inlined calls inside one another.
const DEPTH: usize = 4;

/// What inlining needs to know of a function.
pub(super) struct Outline {
    size: usize,
    assigned: BTreeSet<LocalId>,
}

impl Outline {
    pub fn of(function: &Function) -> Self {
        let mut outline = Self { size: 0, assigned: BTreeSet::new() };
        Node::Body(&function.body).walk(|node| {
            outline.size += 1;
            if let Node::Stmt(Stmt::Assign(Expr { kind: ExprKind::Local(local), .. }, _)) = node {
                outline.assigned.insert(*local);
            }
            true
        });
        outline
    }
}

/// What a call's value is for.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Store(Reg),
    /// To jump if it is this.
    Branch(bool),
}

/// A call whose function is being written out.
pub(super) struct Inlined {
    func: FuncId,
    purpose: Use,
    /// The jumps to what follows the call.
    done: Jumps,
    /// The jumps that [`Use::Branch`] asks for.
    taken: Jumps,
}

impl Generator<'_> {
    /// `None` if the function is to be called after all. Otherwise, the jumps of a branch.
    pub(super) fn inline(&mut self, call: &Expr, purpose: Use) -> Option<Jumps> {
        let (ExprKind::Call(func, ref args) | ExprKind::Method(Callee::Known(func), ref args)) = call.kind
        else {
            return None;
        };
        let (callee, outline) = (&self.module.functions[func.index()], &self.outlines[func.index()]);
        let is_recursive = self.inlined.iter().any(|outer| outer.func == func);
        let largest = LARGEST[usize::from(self.loop_depth > 0)].min(self.growth);
        if is_recursive || outline.size > largest || self.inlined.len() == DEPTH {
            return None;
        }
        self.growth -= outline.size;

        let mut locals = vec![None; callee.locals.len()];
        for (index, arg) in args.iter().enumerate() {
            // A parameter that never changes can share the register of the caller's variable.
            let is_assigned = outline.assigned.contains(&LocalId(index));
            locals[index] = Some(if is_assigned { self.push(arg) } else { self.operand(arg) });
        }
        if let (ExprKind::Method(..), Some(&Some(a))) = (&call.kind, locals.first()) {
            self.emit(Op::NotNull { a });
        }
        self.map.bodies.push(Body { name: callee.name.clone(), call: Some(self.origin) });
        self.inlined.push(Inlined { func, purpose, done: Jumps::new(), taken: Jumps::new() });
        let caller = (
            replace(&mut self.locals, locals),
            replace(&mut self.variables, &callee.locals),
            take(&mut self.loops),
        );
        self.scoped(Some(callee.span), |this| {
            this.origin.body = this.map.bodies.len() - 1;
            this.statements(&callee.body);
        });
        (self.locals, self.variables, self.loops) = caller;
        let Inlined { done, taken, .. } = self.inlined.pop()?;
        self.land(done);
        Some(taken)
    }

    pub(super) fn give_back(&mut self, value: Option<&Expr>) {
        let Some(call) = self.inlined.len().checked_sub(1) else {
            let a = value.map_or(0, |value| self.operand(value));
            self.emit(Op::Return { a });
            return;
        };
        match (value, self.inlined[call].purpose) {
            (Some(value), Use::Store(d)) => self.compute(value, d),
            (Some(value), Use::Branch(when)) => {
                let taken = self.branch(value, when);
                self.inlined[call].taken.extend(taken);
            }
            (None, _) => {}
        }
        let done = self.jump();
        self.inlined[call].done.push(done);
    }
}

//! Code for statements and loops. A loop tests at its bottom, so each round takes one jump.

use clix_vm::{Jump, Op, Pc};

use super::{Exits, Generator, Jumps, UNAIMED};
use crate::ir::{Expr, ExprKind, Stmt, Ty};

impl Generator<'_> {
    pub(super) fn body(&mut self, body: &[Stmt]) {
        self.scoped(None, |this| this.statements(body));
    }

    /// Leaves their locals in scope.
    pub(super) fn statements(&mut self, body: &[Stmt]) {
        for stmt in body {
            match stmt {
                Stmt::At(span) => {
                    self.origin.span = *span;
                    if self.map.has_probes {
                        self.emit(Op::Probe);
                    }
                }
                Stmt::Let(local, value) => {
                    let d = self.free();
                    self.compute(value, d);
                    self.declare(*local);
                }
                _ => self.scoped(None, |this| this.statement(stmt)),
            }
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        // Like inlining, this takes registers, and is left out when there is no room to grow.
        if self.growth > 0
            && matches!(stmt, Stmt::Loop { .. } | Stmt::Count { .. } | Stmt::Step { .. } | Stmt::Each { .. })
        {
            self.hoist(stmt);
        }
        match stmt {
            Stmt::At(_) | Stmt::Let(..) | Stmt::Edits { .. } => {}
            Stmt::Assign(target, value) => self.assign(target, value),
            Stmt::Push(list, value) => {
                let op = Op::Push { a: self.operand(list), b: self.operand(value) };
                self.emit(op);
            }
            Stmt::Do(Expr { kind: ExprKind::Block(body, value), span, .. }) if value.is_simple() => {
                self.scoped(*span, |this| this.statements(body));
            }
            Stmt::Do(value) => drop(self.operand(value)),
            Stmt::Scope(body) => self.body(body),
            Stmt::If(arms, otherwise) => self.conditional(arms, otherwise),
            Stmt::Loop { test_first, test, body, step } => {
                // A short test is written twice, so that the second can merge with the step.
                let (enter, skip) = match test_first {
                    true if is_short(test) => (Jumps::new(), self.branch(test, false)),
                    true => (vec![self.jump()], Jumps::new()),
                    false => Default::default(),
                };
                let (top, breaks) = self.loop_body(body);
                self.loop_depth += 1;
                self.body(step);
                self.land(enter);
                let again = self.branch(test, true);
                self.loop_depth -= 1;
                self.patch(again, top);
                self.land([breaks, skip].concat());
            }
            Stmt::Count { counter, from, to, body } => {
                let (a, b) = (self.push(from), self.hoisted(to).unwrap_or_else(|| self.push(to)));
                self.bind(*counter, a);
                let empty = self.emit(Op::IfLe { a: b, b: a, jump: UNAIMED });
                let (top, mut breaks) = self.loop_body(body);
                self.emit(Op::Count { a, b, jump: Jump { to: top, ..UNAIMED } });
                breaks.push(empty);
                self.land(breaks);
            }
            Stmt::Step { counter, to, by, body } => self.stepping(counter, to, by.as_ref(), body),
            Stmt::Each { item, list, body } => {
                let (a, b) = (self.push(list), self.push(&Expr::int(0)));
                let (enter, outer) = (self.jump(), self.origin);
                let d = self.declare(*item);
                let (top, breaks) = self.loop_body(body);
                self.origin = outer;
                self.land(vec![enter]);
                self.emit(Op::Each { d, a, b, jump: Jump { to: top, ..UNAIMED } });
                self.land(breaks);
            }
            Stmt::Try { body, caught, handler } => {
                let (d, id) = (self.free(), self.here());
                let opening = self.emit(Op::Try { d, id, jump: UNAIMED });
                let outer = self.guard.replace(id);
                self.body(body);
                self.guard = outer;
                let done = self.jump();
                self.land(vec![opening]);
                self.declare(*caught);
                self.body(handler);
                self.land(vec![done]);
            }
            Stmt::Throw(value) => {
                let a = self.operand(value);
                self.emit(Op::Throw { a });
            }
            Stmt::Break | Stmt::Continue => {
                let jump = self.jump();
                self.leave(stmt, vec![jump]);
            }
            Stmt::Return(value) => self.give_back(value.as_ref()),
        }
    }

    fn assign(&mut self, target: &Expr, value: &Expr) {
        let op = match &target.kind {
            ExprKind::Local(local) => return self.compute(value, self.register_of(*local)),
            ExprKind::Global(index) => Op::SetGlobal { a: self.operand(value), index: *index as u32 },
            ExprKind::Field(object, field) => {
                Op::SetField { a: self.operand(object), b: self.operand(value), field: *field as u16 }
            }
            ExprKind::Item(list, index) => self.set_item(list, index, value),
            ExprKind::Element(vector, indexes) => self.set_element(vector, indexes, value),
            _ => unreachable!("front ends assign only to locals, globals, fields, items and elements"),
        };
        self.origin.span = target.span.unwrap_or(self.origin.span);
        self.emit(op);
    }

    fn stepping(&mut self, counter: &Expr, to: &Expr, by: Option<&Expr>, body: &[Stmt]) {
        let (top, mut breaks) = self.loop_body(body);
        let (a, b, jump) = (self.operand(counter), self.operand(to), UNAIMED);
        let spare = match counter.ty {
            Ty::Byte => 56,
            Ty::Short => 48,
            Ty::Int => 32,
            _ => 0,
        };
        let op =
            by.map_or(Op::Count { a, b, jump }, |by| Op::Step { a, b, c: self.operand(by), spare, jump });
        let mut again = self.emit(op);
        // A counter that is not a register has been stepped in a copy, whichever way the loop goes on.
        let store = match &counter.kind {
            ExprKind::Global(index) => Some(Op::SetGlobal { a, index: *index as u32 }),
            ExprKind::Field(record, field) => {
                Some(Op::SetField { a: self.operand(record), b: a, field: *field as u16 })
            }
            _ => None,
        };
        if let Some(store) = store {
            self.emit(store);
            breaks.push(self.jump());
            self.land(vec![again]);
            self.emit(store);
            again = self.jump();
        }
        self.patch(vec![again], top);
        self.land(breaks);
    }

    fn conditional(&mut self, arms: &[(Expr, Vec<Stmt>)], otherwise: &[Stmt]) {
        let mut done = Jumps::new();
        for (index, (test, body)) in arms.iter().enumerate() {
            if let [exit @ (Stmt::Break | Stmt::Continue)]
            | [Stmt::At(_), exit @ (Stmt::Break | Stmt::Continue)] = &body[..]
                && !self.map.has_probes
            {
                let jumps = self.branch(test, true);
                self.leave(exit, jumps);
                continue;
            }
            let skip = self.branch(test, false);
            self.body(body);
            if index + 1 < arms.len() || !otherwise.is_empty() {
                done.push(self.jump());
            }
            self.land(skip);
        }
        self.body(otherwise);
        self.land(done);
    }

    fn leave(&mut self, exit: &Stmt, jumps: Jumps) {
        let exits = self.loops.last_mut().expect("front ends allow break and continue only in loops");
        if matches!(exit, Stmt::Break) { &mut exits.breaks } else { &mut exits.continues }.extend(jumps);
    }

    /// Gives the body's first instruction and its breaks. Its continues land just after it.
    fn loop_body(&mut self, body: &[Stmt]) -> (Pc, Jumps) {
        let top = self.here();
        self.loops.push(Exits::default());
        self.loop_depth += 1;
        self.body(body);
        self.loop_depth -= 1;
        let exits = self.loops.pop().unwrap_or_default();
        self.land(exits.continues);
        (top, exits.breaks)
    }
}

fn is_short(test: &Expr) -> bool {
    match &test.kind {
        ExprKind::Not(inner) => is_short(inner),
        ExprKind::Compare(_, a, b) => a.is_simple() && b.is_simple(),
        _ => test.is_simple(),
    }
}

//! Code that computes a value.

use std::collections::BTreeSet;

use clix_vm::{Jump, Kind, Op, Query, Reg, Slot};

use super::Generator;
use super::inlining::Use;
use crate::Access;
use crate::ir::{Callee, Const, Expr, ExprKind, Intrinsic, LocalId, Node, Stmt, Ty, Type};

impl Generator<'_> {
    /// Computes a value into the first free register, and takes that.
    pub(super) fn push(&mut self, expr: &Expr) -> Reg {
        let d = self.free();
        self.compute(expr, d);
        self.hold(expr.ty.kind())
    }

    /// A register with the value: a local's own, one that a loop keeps it in, or a new one.
    pub(super) fn operand(&mut self, expr: &Expr) -> Reg {
        match expr.kind {
            ExprKind::Local(local) => self.register_of(local),
            _ => self.hoisted(expr).unwrap_or_else(|| self.push(expr)),
        }
    }

    /// Computes values into consecutive registers, and gives the first.
    fn arguments(&mut self, args: &[Expr]) -> Reg {
        if let [only] = args {
            return self.operand(only);
        }
        self.frame(args)
    }

    /// The same, at the top of the frame.
    fn frame(&mut self, args: &[Expr]) -> Reg {
        let first = self.free();
        for arg in args {
            self.push(arg);
        }
        first
    }

    pub(super) fn slot_of(&self, value: Const) -> Slot {
        match value {
            Const::Bits(bits) => bits as Slot,
            Const::Float(float) => float.to_bits(),
            Const::Text(id) => self.program.texts[id.0].slot(),
        }
    }

    pub(super) fn compute(&mut self, expr: &Expr, d: Reg) {
        self.scoped(expr.span, |this| {
            if let Some(op) = this.lead_up(expr, d) {
                this.emit(op);
            }
        });
    }

    /// Emits all but the last instruction, or else everything.
    fn lead_up(&mut self, expr: &Expr, d: Reg) -> Option<Op> {
        use ExprKind as E;
        Some(match &expr.kind {
            E::Const(value) => Op::Load { d, value: self.slot_of(*value) },
            E::Builtin(Access::Const(bits), ..) => Op::Load { d, value: *bits as Slot },
            E::Local(local) => {
                let a = self.register_of(*local);
                return (a != d).then_some(Op::Move { d, a });
            }
            E::Global(index) | E::Builtin(Access::Global(index), ..) => {
                Op::GetGlobal { d, index: *index as u32 }
            }
            E::Field(object, field) => Op::GetField { d, a: self.operand(object), field: *field as u16 },
            E::Builtin(Access::Field(field), _, args) => {
                Op::GetField { d, a: self.arguments(args), field: *field as u16 }
            }
            E::Item(list, index) => self.get_item(list, index, d),
            E::Element(vector, indexes) => self.get_element(vector, indexes, d),
            E::Length(text) if text.ty == Ty::Text => Op::TextLength { d, a: self.operand(text) },
            E::Length(list) => Op::Length { d, a: self.operand(list) },
            E::Arithmetic(op, a, b) => self.arithmetic(*op, a, b, &expr.ty, d),
            E::ToFloat(a) => Op::ToFloat { d, a: self.operand(a) },
            E::Math(which, a) => Op::Math { d, a: self.operand(a), which: *which },
            E::Wrap(from, a) => match (self.operand(a), from.tag()) {
                (a, Some(tag)) => Op::Tag { d, a, tag },
                (a, None) if *from == Type::Float => Op::WrapFloat { d, a },
                (a, None) => Op::WrapLong { d, a },
            },
            E::Unwrap(to, a) => match (self.operand(a), *to) {
                (a, to @ (Type::Int | Type::Long)) => Op::UnwrapInt { d, a, to },
                (a, Type::Float) => Op::UnwrapFloat { d, a },
                (a, Type::Object(family)) => Op::Cast { d, a, family },
                (a, to) => Op::Unwrap { d, a, to },
            },
            E::Call(..) | E::Method(..) if self.inline(expr, Use::Store(d)).is_some() => return None,
            E::Call(func, args) => self.call(Callee::Known(*func), args, false, d),
            E::Method(callee, args) => self.call(*callee, args, true, d),
            E::Intrinsic(which, args) => self.intrinsic(*which, args, d),
            E::Builtin(Access::Native(id), _, args) => {
                Op::Native { d, args: self.arguments(args), count: args.len() as u8, id: *id }
            }
            E::Builtin(Access::Query(id), _, args) => {
                let args = std::array::from_fn(|index| args.get(index).map_or(0, |arg| self.operand(arg)));
                Op::Query { query: Query { id: *id, d, args } }
            }
            _ => {
                self.compound(expr, d);
                return None;
            }
        })
    }

    fn compound(&mut self, expr: &Expr, d: Reg) {
        match &expr.kind {
            ExprKind::Choose(arms, otherwise) => self.choose(arms, otherwise, d),
            ExprKind::New(layout, fields) => {
                let size = self.program.layouts[usize::from(layout.0)].len() as u16;
                let object = self.free();
                self.emit(Op::New { d: object, layout: *layout, fields: size });
                self.hold(Kind::Ref);
                for (field, value) in fields.iter().filter(|(_, value)| value.as_bits() != Some(0)) {
                    self.scoped(None, |this| {
                        let b = this.operand(value);
                        this.emit(Op::SetField { a: object, b, field: *field as u16 });
                    });
                }
                self.copy(d, object);
            }
            ExprKind::List(items) => {
                let list = self.free();
                let kind = expr.ty.item().map_or(Kind::Bits, Ty::kind);
                // An empty array is nearly always about to be filled, unless it is only a variable's start.
                let capacity =
                    if items.is_empty() && expr.ty.item() != Some(&Ty::Any) { 8 } else { items.len() as u32 };
                self.emit(Op::NewList { d: list, items: kind, capacity });
                self.hold(Kind::Ref);
                for item in items {
                    self.scoped(None, |this| {
                        let b = this.operand(item);
                        this.emit(Op::Push { a: list, b });
                    });
                }
                self.copy(d, list);
            }
            ExprKind::Block(body, value) => {
                self.statements(body);
                self.compute(value, d);
            }
            ExprKind::Suppose(body, value) => self.suppose(body, value, d),
            _ => self.choose_between(expr, &Expr::bool(true), &Expr::bool(false), d),
        }
    }

    fn intrinsic(&mut self, which: Intrinsic, values: &[Expr], d: Reg) -> Op {
        let count = values.len() as u8;
        if values.len() > 3 {
            return Op::Intrinsic { d, args: self.frame(values), count, which };
        }
        let args @ [a, b, c] =
            std::array::from_fn(|index| values.get(index).map_or(0, |arg| self.operand(arg)));
        match which {
            Intrinsic::MapGet => Op::MapGet { d, a, b },
            Intrinsic::MapHas => Op::MapHas { d, a, b },
            Intrinsic::Take if matches!(values[0].ty, Ty::Map(..)) => Op::MapTake { d, a, b },
            Intrinsic::MapPut => Op::MapPut { a, b, c },
            _ => Op::ShortIntrinsic { d, args, count, which },
        }
    }

    /// `checked` has it fault if the first argument is null.
    fn call(&mut self, callee: Callee, args: &[Expr], checked: bool, d: Reg) -> Op {
        let before = self.taken;
        let args = self.frame(args);
        // The arguments become the callee's, and are in its reference maps.
        self.taken = before;
        match callee {
            Callee::Virtual(table) => Op::CallMethod { d, args, table },
            Callee::Known(func) => {
                if checked {
                    self.emit(Op::NotNull { a: args });
                }
                Op::Call { d, args, entry: Jump { to: func.0, fuel: 0 } }
            }
        }
    }

    fn choose(&mut self, arms: &[(Expr, Expr)], otherwise: &Expr, d: Reg) {
        let done = arms.iter().map(|(test, value)| self.arm(test, value, d)).collect();
        self.compute(otherwise, d);
        self.land(done);
    }

    fn choose_between(&mut self, test: &Expr, value: &Expr, otherwise: &Expr, d: Reg) {
        let done = self.arm(test, value, d);
        self.compute(otherwise, d);
        self.land(vec![done]);
    }

    /// Gives the jump that leaves the arm.
    fn arm(&mut self, test: &Expr, value: &Expr, d: Reg) -> clix_vm::Pc {
        let skip = self.branch(test, false);
        self.compute(value, d);
        let done = self.jump();
        self.land(skip);
        done
    }

    /// The journal undoes the heap, and the locals that the block assigns are put back here.
    fn suppose(&mut self, body: &[Stmt], value: &Expr, d: Reg) {
        let mut saved = Vec::new();
        for local in outer_assignments(body, value) {
            let (copy, register) = (self.free(), self.register_of(local));
            self.copy(copy, register);
            saved.push((register, self.hold(self.variables[local.0].ty.kind())));
        }
        let result = if saved.is_empty() { d } else { self.free() };
        self.emit(Op::Mark);
        self.statements(body);
        self.compute(value, result);
        self.emit(Op::Undo { keep_new: value.ty.kind() == Kind::Ref });
        for (register, copy) in saved {
            self.copy(register, copy);
        }
        self.copy(d, result);
    }
}

/// The locals that a block assigns and does not declare.
fn outer_assignments(body: &[Stmt], value: &Expr) -> Vec<LocalId> {
    let (mut assigned, mut declared) = (BTreeSet::new(), BTreeSet::new());
    for code in [Node::Body(body), Node::Expr(value)] {
        code.walk(|node| {
            match node {
                Node::Stmt(Stmt::Assign(Expr { kind: ExprKind::Local(local), .. }, _)) => {
                    assigned.insert(*local)
                }
                Node::Stmt(Stmt::Let(local, _) | Stmt::Each { item: local, .. }) => declared.insert(*local),
                _ => false,
            };
            true
        });
    }
    assigned.difference(&declared).copied().collect()
}

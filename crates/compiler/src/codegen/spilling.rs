//! Rewrites a function that has too few registers, so that its locals and its unfinished values lie in a record.

use std::mem::{replace, take};

use clix_vm::Kind;

use crate::ir::{
    Arithmetic, Compare, Expr, ExprKind, Function, Layout, LayoutId, LocalId, Stmt, Ty, Variable,
};

struct Spiller {
    record: Expr,
    layout: Layout,
    /// The fields in use, which are taken and given back like a stack, and the others by their kind.
    taken: Vec<usize>,
    free: [Vec<usize>; 3],
    /// By local.
    places: Vec<Option<Expr>>,
}

/// The function, and the fields of its record, which is to have this layout.
pub(super) fn spill(function: &Function, layout: LayoutId) -> (Function, Layout) {
    let (mut function, local) = (function.clone(), LocalId(function.locals.len()));
    function.locals.push(Variable { name: String::new(), ty: Ty::Opaque });
    let mut spiller = Spiller {
        record: Expr::new(ExprKind::Local(local), Ty::Opaque),
        layout: Layout::new(),
        taken: Vec::new(),
        free: Default::default(),
        places: vec![None; function.locals.len()],
    };
    spiller.body(&mut function.body);
    function.body.insert(0, Stmt::Let(local, Expr::new(ExprKind::New(layout, Vec::new()), Ty::Opaque)));
    (function, spiller.layout)
}

impl Spiller {
    fn field(&mut self, ty: &Ty) -> Expr {
        let kind: Kind = ty.kind();
        let field = self.free[kind as usize].pop().unwrap_or_else(|| {
            self.layout.push(kind);
            self.layout.len() - 1
        });
        self.taken.push(field);
        self.record.clone().field(field, ty.clone())
    }

    fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.taken.len();
        let result = inside(self);
        for field in self.taken.drain(before..) {
            self.free[self.layout[field] as usize].push(field);
        }
        result
    }

    fn body(&mut self, body: &mut [Stmt]) {
        self.scoped(|this| body.iter_mut().for_each(|stmt| this.statement(stmt)));
    }

    /// Moves a value to a field of its own, by the statement that it gives.
    fn store(&mut self, value: &mut Expr) -> Stmt {
        self.expr(value);
        let field = self.field(&value.ty);
        Stmt::Assign(field.clone(), replace(value, field))
    }

    /// The statements that compute operands ahead, so that none waits in a register for the next.
    fn ahead(&mut self, operands: Vec<&mut Expr>) -> Vec<Stmt> {
        self.scoped(|this| {
            let stores = operands.into_iter().filter_map(|operand| match operand.is_simple() {
                true => {
                    this.expr(operand);
                    None
                }
                false => Some(this.store(operand)),
            });
            stores.collect()
        })
    }

    fn statement(&mut self, stmt: &mut Stmt) {
        let (mut ahead, mut after) = (Vec::new(), None);
        match stmt {
            Stmt::At(_) | Stmt::Edits { .. } | Stmt::Break | Stmt::Continue | Stmt::Return(None) => {}
            Stmt::Let(local, value) => {
                self.expr(value);
                *stmt = self.receive(*local, replace(value, Expr::unknown()));
            }
            Stmt::Assign(target, value) if target.is_simple() => {
                self.expr(target);
                self.expr(value);
            }
            Stmt::Assign(target, value) => {
                let mut operands = target.operands_mut();
                operands.push(value);
                ahead = self.ahead(operands);
            }
            Stmt::Push(list, value) => ahead = self.ahead(vec![list, value]),
            Stmt::Do(value) | Stmt::Return(Some(value)) | Stmt::Throw(value) => self.expr(value),
            Stmt::Scope(body) => self.body(body),
            Stmt::If(arms, otherwise) => {
                for (test, body) in arms {
                    self.expr(test);
                    self.body(body);
                }
                self.body(otherwise);
            }
            Stmt::Loop { test, body, step, .. } => {
                self.expr(test);
                self.body(body);
                self.body(step);
            }
            Stmt::Count { counter, from, to, body } => self.scoped(|this| {
                ahead = vec![this.store(from), this.store(to)];
                this.places[counter.0] = Some(from.clone());
                this.body(body);
                let rounds = Stmt::Step { counter: from.clone(), to: to.clone(), by: None, body: take(body) };
                ahead.push(Stmt::when(from.clone().compare(Compare::Lt, to.clone()), vec![rounds]));
            }),
            Stmt::Step { counter, to, by, body } => {
                [counter, to].into_iter().chain(by).for_each(|value| self.expr(value));
                self.body(body);
            }
            Stmt::Each { item, list, body } => self.scoped(|this| {
                let mut index = Expr::int(0);
                ahead = vec![this.store(list), this.store(&mut index)];
                let element = list.clone().item(index.clone());
                let mut round = vec![this.receive(*item, element)];
                round.push(Stmt::Assign(
                    index.clone(),
                    index.clone().arithmetic(Arithmetic::Add, Expr::int(1)),
                ));
                this.body(body);
                round.append(body);
                ahead.push(Stmt::repeat_while(
                    index.compare(Compare::Lt, list.clone().length()),
                    round,
                    Vec::new(),
                ));
            }),
            // The handler comes after the `try`, so that it does not hold the register of what was caught.
            Stmt::Try { body, caught, handler } => self.scoped(|this| {
                let mut has_caught = Expr::bool(false);
                ahead.push(this.store(&mut has_caught));
                this.body(body);
                let note = this.receive(*caught, Expr::new(ExprKind::Local(*caught), Ty::Any));
                this.body(handler);
                let handler =
                    replace(handler, vec![note, Stmt::Assign(has_caught.clone(), Expr::bool(true))]);
                after = Some(Stmt::when(has_caught, handler));
            }),
        }
        if !ahead.is_empty() {
            let own = Some(replace(stmt, Stmt::Break));
            ahead.extend(
                own.filter(|own| !matches!(own, Stmt::Count { .. } | Stmt::Each { .. }))
                    .into_iter()
                    .chain(after),
            );
            *stmt = Stmt::Scope(ahead);
        }
    }

    /// Gives a local a field, and the statement that puts a value there which needs no rewriting.
    fn receive(&mut self, local: LocalId, value: Expr) -> Stmt {
        let field = self.field(&value.ty);
        self.places[local.0] = Some(field.clone());
        Stmt::Assign(field, value)
    }

    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Local(local) => {
                if let Some(place) = &self.places[local.0] {
                    expr.kind = place.kind.clone();
                }
            }
            ExprKind::Not(a) => self.expr(a),
            ExprKind::And(a, b) | ExprKind::Or(a, b) => [a, b].into_iter().for_each(|test| self.expr(test)),
            ExprKind::Choose(arms, otherwise) => {
                arms.iter_mut().flat_map(|(test, value)| [test, value]).for_each(|part| self.expr(part));
                self.expr(otherwise);
            }
            ExprKind::Block(body, value) | ExprKind::Suppose(body, value) => self.scoped(|this| {
                body.iter_mut().for_each(|stmt| this.statement(stmt));
                this.expr(value);
            }),
            ExprKind::List(items) if !items.is_empty() => {
                let items = take(items);
                self.scoped(|this| {
                    let mut body = vec![this.store(expr)];
                    for mut item in items {
                        body.extend(this.ahead(vec![&mut item]));
                        body.push(Stmt::Push(expr.clone(), item));
                    }
                    *expr = expr.clone().after(body);
                });
            }
            _ => {
                let ahead = self.ahead(expr.operands_mut());
                *expr = replace(expr, Expr::unknown()).after(ahead);
            }
        }
    }
}

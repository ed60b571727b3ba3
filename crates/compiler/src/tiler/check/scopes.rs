//! The function being lowered: its locals, and what encloses the statement at hand.

use std::collections::BTreeMap;

use super::Checker;
use crate::Span;
use crate::ir::{self, ClassId, Expr, ExprKind, FuncId, LocalId, Stmt, Ty, Variable};
use crate::tiler::syntax::Name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Part {
    Init,
    Turn,
    End,
    #[default]
    Other,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub span: Span,
    pub read: bool,
    pub assigned: bool,
    /// It cannot be assigned.
    pub fixed: bool,
    /// It is fixed, and never null.
    pub certain: bool,
}

#[derive(Default)]
pub(super) struct Body {
    pub func: usize,
    pub part: Part,
    /// `None` if nothing is returned.
    pub result: Option<Ty>,
    /// The class whose method this is.
    pub class: Option<ClassId>,
    pub locals: Vec<Variable>,
    pub usage: Vec<Usage>,
    /// What a jump out of the enclosing statements must do first, outermost first.
    pub cleanups: Vec<Stmt>,
    /// For each enclosing loop, how many cleanups lie outside it.
    pub loops: Vec<usize>,
    pub supposing: bool,
    /// The locals that each name stands for, innermost last.
    names: BTreeMap<String, Vec<LocalId>>,
    /// The named locals in scope, and where the innermost scope's begin.
    in_scope: Vec<LocalId>,
    innermost: usize,
}

impl Body {
    pub fn lookup(&self, name: &str) -> Option<LocalId> {
        self.names.get(name)?.last().copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.in_scope.iter().map(|local| self.locals[local.0].name.as_str())
    }
}

impl Checker<'_> {
    pub(super) fn reserve_function(&mut self) -> FuncId {
        self.module.functions.push(ir::Function::default());
        FuncId(self.module.functions.len() as u32 - 1)
    }

    /// Lowers a function, whose first `params` locals are its parameters.
    pub(super) fn define(
        &mut self,
        func: FuncId,
        (name, span): (&str, Span),
        params: usize,
        lower: impl FnOnce(&mut Self) -> Vec<Stmt>,
    ) {
        let outer = std::mem::replace(&mut self.body, Body { func: func.index(), ..Body::default() });
        let body = lower(self);
        let locals = std::mem::replace(&mut self.body, outer).locals;
        self.module.functions[func.index()] =
            ir::Function { name: name.to_owned(), span, params, locals, body };
    }

    pub(super) fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.body.innermost, self.body.in_scope.len());
        let result = inside(self);
        let body = &mut self.body;
        for local in body.in_scope.drain(body.innermost..) {
            body.names.get_mut(&body.locals[local.0].name).and_then(Vec::pop);
        }
        body.innermost = outer;
        result
    }

    /// A local that the source does not name.
    pub(super) fn temporary(&mut self, ty: Ty) -> LocalId {
        self.body.locals.push(Variable { name: String::new(), ty });
        self.body.usage.push(Usage::default());
        LocalId(self.body.locals.len() - 1)
    }

    pub(super) fn declare(&mut self, name: &Name, ty: Ty) -> LocalId {
        let innermost = self.body.in_scope.get(self.body.innermost).copied();
        if let Some(first) =
            self.body.lookup(&name.text).filter(|&local| innermost.is_some_and(|start| local >= start))
        {
            self.already_declared(name, "a variable", self.body.usage[first.0].span);
        }
        let local = self.temporary(ty);
        self.body.locals[local.0].name.clone_from(&name.text);
        self.body.usage[local.0].span = name.span;
        self.body.names.entry(name.text.clone()).or_default().push(local);
        self.body.in_scope.push(local);
        self.past_locals.insert(name.text.clone(), name.span);
        local
    }

    /// Declares a name that the language gives, such as `self`.
    pub(super) fn provide(&mut self, name: &str, ty: Ty, span: Span) -> Expr {
        let local = self.declare(&Name { text: name.to_owned(), span }, ty);
        self.past_locals.remove(name);
        self.body.usage[local.0] = Usage { span, fixed: true, certain: true, ..Usage::default() };
        self.local(local)
    }

    pub(super) fn local(&self, local: LocalId) -> Expr {
        Expr::new(ExprKind::Local(local), self.body.locals[local.0].ty.clone())
    }

    pub(super) fn parameter(&mut self, ty: Ty) -> Expr {
        let local = self.temporary(ty);
        self.local(local)
    }

    /// A new variable with this value, declared in `setup`.
    pub(super) fn variable(&mut self, value: Expr, setup: &mut Vec<Stmt>) -> Expr {
        let local = self.temporary(value.ty.clone());
        setup.push(Stmt::Let(local, value));
        self.local(local)
    }

    /// The value in a form that can be used more than once, having been computed in `setup`.
    pub(super) fn bind(&mut self, value: Expr, setup: &mut Vec<Stmt>) -> Expr {
        if value.is_simple() {
            value
        } else {
            Expr { interned: value.interned, ..self.variable(value, setup) }
        }
    }

    /// As `bind`, for a value that must stay as it is while the script's own statements run.
    pub(super) fn snapshot(&mut self, value: Expr, setup: &mut Vec<Stmt>) -> Expr {
        match value.kind {
            ExprKind::Const(_) => value,
            _ => Expr { interned: value.interned, ..self.variable(value, setup) },
        }
    }

    pub(super) fn is_certain(&self, value: &Expr) -> bool {
        matches!(value.kind, ExprKind::Local(local) if self.body.usage[local.0].certain)
    }

    /// The innermost cleanups, down to `outside`, followed by a jump.
    pub(super) fn leaving(&self, outside: usize, jump: Stmt) -> Vec<Stmt> {
        self.body.cleanups[outside..].iter().rev().cloned().chain([jump]).collect()
    }
}

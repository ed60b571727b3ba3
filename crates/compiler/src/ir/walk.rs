//! Visiting every part of a piece of code.

use super::{Expr, ExprKind, Stmt};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Expr(&'a Expr),
    Stmt(&'a Stmt),
    Body(&'a [Stmt]),
}

impl<'a> Node<'a> {
    /// Visits this and all inside it, in no set order, going into a node only if `visit` says so.
    pub fn walk(self, mut visit: impl FnMut(Node<'a>) -> bool) {
        let mut pending = vec![self];
        while let Some(node) = pending.pop() {
            if visit(node) {
                match node {
                    Self::Expr(expr) => Self::parts_of_expr(expr, &mut pending),
                    Self::Stmt(stmt) => Self::parts_of_stmt(stmt, &mut pending),
                    Self::Body(body) => pending.extend(body.iter().map(Self::Stmt)),
                }
            }
        }
    }

    fn parts_of_expr(expr: &'a Expr, parts: &mut Vec<Self>) {
        use ExprKind as E;
        match &expr.kind {
            E::Const(_) | E::Local(_) | E::Global(_) => {}
            E::Field(a, _) | E::Length(a) | E::ToFloat(a) | E::Not(a) | E::Is(a, _) => {
                parts.push(Self::Expr(a))
            }
            E::Math(_, a) | E::Wrap(_, a) | E::Unwrap(_, a) => parts.push(Self::Expr(a)),
            E::Element(vector, indexes) => parts.extend(indexes.iter().chain([&**vector]).map(Self::Expr)),
            E::Item(a, b) | E::Arithmetic(_, a, b) | E::Compare(_, a, b) | E::And(a, b) | E::Or(a, b) => {
                parts.extend([Self::Expr(a), Self::Expr(b)]);
            }
            E::Choose(arms, otherwise) => {
                parts.extend(arms.iter().flat_map(|(test, value)| [Self::Expr(test), Self::Expr(value)]));
                parts.push(Self::Expr(otherwise));
            }
            E::New(_, fields) => parts.extend(fields.iter().map(|(_, value)| Self::Expr(value))),
            E::List(args)
            | E::Call(_, args)
            | E::Method(_, args)
            | E::Intrinsic(_, args)
            | E::Builtin(_, _, args) => {
                parts.extend(args.iter().map(Self::Expr));
            }
            E::Block(body, value) | E::Suppose(body, value) => {
                parts.extend([Self::Body(body), Self::Expr(value)])
            }
        }
    }

    fn parts_of_stmt(stmt: &'a Stmt, parts: &mut Vec<Self>) {
        match stmt {
            Stmt::At(_) | Stmt::Edits { .. } | Stmt::Break | Stmt::Continue | Stmt::Return(None) => {}
            Stmt::Let(_, a) | Stmt::Do(a) | Stmt::Throw(a) | Stmt::Return(Some(a)) => {
                parts.push(Self::Expr(a))
            }
            Stmt::Assign(a, b) | Stmt::Push(a, b) => parts.extend([Self::Expr(a), Self::Expr(b)]),
            Stmt::Scope(body) => parts.push(Self::Body(body)),
            Stmt::If(arms, otherwise) => {
                parts.extend(arms.iter().flat_map(|(test, body)| [Self::Expr(test), Self::Body(body)]));
                parts.push(Self::Body(otherwise));
            }
            Stmt::Loop { test, body, step, .. } => {
                parts.extend([Self::Expr(test), Self::Body(body), Self::Body(step)])
            }
            Stmt::Count { from, to, body, .. } => {
                parts.extend([Self::Expr(from), Self::Expr(to), Self::Body(body)])
            }
            Stmt::Step { counter, to, by, body } => {
                parts.extend([counter, to].into_iter().chain(by).map(Self::Expr).chain([Self::Body(body)]));
            }
            Stmt::Try { body, handler, .. } => parts.extend([Self::Body(body), Self::Body(handler)]),
            Stmt::Each { list, body, .. } => parts.extend([Self::Expr(list), Self::Body(body)]),
        }
    }
}

impl Expr {
    /// The values that it computes, in order, before it does its own work. One that decides what to
    /// compute has none.
    pub fn operands_mut(&mut self) -> Vec<&mut Self> {
        use ExprKind as E;
        match &mut self.kind {
            E::Const(_) | E::Local(_) | E::Global(_) => Vec::new(),
            E::And(..) | E::Or(..) | E::Choose(..) | E::Block(..) | E::Suppose(..) => Vec::new(),
            E::Field(a, _) | E::Length(a) | E::ToFloat(a) | E::Not(a) | E::Is(a, _) => vec![a],
            E::Math(_, a) | E::Wrap(_, a) | E::Unwrap(_, a) => vec![a],
            E::Item(a, b) | E::Arithmetic(_, a, b) | E::Compare(_, a, b) => vec![a, b],
            E::Element(vector, indexes) => [&mut **vector].into_iter().chain(indexes).collect(),
            E::New(_, fields) => fields.iter_mut().map(|(_, value)| value).collect(),
            E::List(args)
            | E::Call(_, args)
            | E::Method(_, args)
            | E::Intrinsic(_, args)
            | E::Builtin(_, _, args) => args.iter_mut().collect(),
        }
    }
}

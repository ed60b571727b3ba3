//! The function that is being checked: its locals, and the blocks that they last for.

use std::collections::{BTreeMap, BTreeSet};

use super::{Checked, Checker};
use crate::Span;
use crate::clixtalk::modules::FileId;
use crate::ir::{ClassId, Expr, ExprKind, FuncId, Function, LocalId, Stmt, Ty, Variable};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Role {
    /// A file's own statements.
    #[default]
    Top,
    Constant,
    Procedure,
    Function(Ty),
    Constructor,
    Handler,
}

pub(super) struct Binding {
    pub value: Expr,
    pub is_constant: bool,
    pub span: Span,
    /// How many blocks are around it.
    depth: usize,
}

#[derive(Default)]
pub(super) struct Frame<'a> {
    pub file: FileId,
    /// With one, the first local is `this`.
    pub class: Option<ClassId>,
    pub role: Role,
    pub locals: Vec<Variable>,
    /// The innermost is last.
    bindings: BTreeMap<&'a str, Vec<Binding>>,
    declared: Vec<&'a str>,
    depth: usize,
    /// How many expressions are around the present one.
    pub nesting: usize,
    /// For each loop around the present statement, whether it has a `break`.
    pub loops: Vec<bool>,
    pub assigned: BTreeSet<LocalId>,
    /// The globals that only a file's own statements use, and which are therefore their locals.
    pub promoted: BTreeMap<usize, Expr>,
}

impl<'a> Frame<'a> {
    pub fn new(file: FileId, class: Option<ClassId>, role: Role) -> Self {
        let this = class.map(|class| Variable { name: "this".into(), ty: Ty::Class(class) });
        Self { file, class, role, locals: this.into_iter().collect(), ..Self::default() }
    }

    pub fn is_top(&self) -> bool {
        self.role == Role::Top
    }

    pub fn binding(&self, name: &str) -> Option<&Binding> {
        self.bindings.get(name)?.last()
    }

    pub fn names(&self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.declared.iter().copied()
    }

    /// A new local, to which no name leads yet.
    pub fn local(&mut self, name: &str, ty: Ty) -> (LocalId, Expr) {
        let id = LocalId(self.locals.len());
        self.locals.push(Variable { name: name.to_owned(), ty: ty.clone() });
        (id, Expr::new(ExprKind::Local(id), ty))
    }
}

impl<'a> Checker<'a> {
    pub(super) fn this(&self) -> Option<Expr> {
        self.frame.class.map(|class| Expr::new(ExprKind::Local(LocalId(0)), Ty::Class(class)))
    }

    /// Runs `inside` in a block of its own.
    pub(super) fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.frame.declared.len();
        self.frame.depth += 1;
        let result = inside(self);
        let Frame { declared, bindings, depth, .. } = &mut self.frame;
        declared.drain(before..).for_each(|name| drop(bindings.get_mut(name).and_then(Vec::pop)));
        *depth -= 1;
        result
    }

    /// Has a name stand for a value, to the end of the block.
    pub(super) fn bind(&mut self, name: &'a str, span: Span, value: Expr, is_constant: bool) -> Checked<()> {
        let depth = self.frame.depth;
        if let Some(first) = self.frame.binding(name).filter(|first| first.depth == depth) {
            return self.twice(name, span, first.span);
        }
        self.frame.declared.push(name);
        self.frame.bindings.entry(name).or_default().push(Binding { value, is_constant, span, depth });
        Ok(())
    }

    pub(super) fn declare_local(&mut self, name: &'a str, span: Span, ty: Ty) -> LocalId {
        let (id, local) = self.frame.local(name, ty);
        _ = self.bind(name, span, local, false);
        id
    }

    /// Keeps a value in a new local, which the statement that it adds declares.
    pub(super) fn keep(&mut self, value: Expr, setup: &mut Vec<Stmt>) -> Expr {
        let (id, local) = self.frame.local("", value.ty.clone());
        setup.push(Stmt::Let(id, value));
        local
    }

    /// A value that can be used more than once within one expression.
    pub(super) fn reusable(&mut self, value: Expr, setup: &mut Vec<Stmt>) -> Expr {
        if value.is_simple() { value } else { self.keep(value, setup) }
    }

    /// Makes the frame, with this body, one of the module's functions.
    pub(super) fn finish(&mut self, func: FuncId, name: String, span: Span, params: usize, body: Vec<Stmt>) {
        let locals = std::mem::take(&mut self.frame.locals);
        self.module.functions[func.index()] = Function { name, span, params, locals, body };
    }
}

//! The typed intermediate form that every language compiles to.
//!
//! It is a tree, with names, classes, spans and structured control flow. Every implicit step of the
//! source (conversions, checks, the loops behind `any` and patterns) is written out.

mod build;
mod effects;
mod types;
mod walk;

use std::collections::{BTreeMap, BTreeSet};

pub use clix_vm::{
    Arithmetic, Compare, Family, FuncId, Intrinsic, Layout, LayoutId, Math, ShapeId, Type, Types,
};
pub use effects::{Effects, Summary};
pub use types::{ClassId, Ty};
pub use walk::Node;

use crate::{Access, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TextId(pub usize);

#[derive(Debug, Default)]
pub struct Module {
    pub functions: Vec<Function>,
    /// The engine's, and then the script's.
    pub globals: Vec<Variable>,
    /// The layouts from [`LayoutId::FIRST_FREE`] on: the engine's records, and then the classes.
    pub layouts: Vec<Layout>,
    pub texts: Texts,
    pub types: Types,
    /// For each method that is overridden, its function in each class that has it.
    pub methods: Vec<FuncId>,
    /// Whether a function with too few registers is rewritten to need fewer, and not refused.
    pub spills: bool,
    /// The globals that change once they have their first values. Unless that is known, loops hoist nothing.
    pub assigned_globals: Option<BTreeSet<usize>>,
}

/// A program's constant texts, each once.
#[derive(Debug, Default)]
pub struct Texts {
    ids: BTreeMap<String, TextId>,
    pub all: Vec<String>,
}

impl Texts {
    /// Begins with each character of ASCII, as an [`ExprKind::Item`] of a text needs.
    pub fn with_letters() -> Self {
        let mut texts = Self::default();
        (0..128_u8).for_each(|code| _ = texts.intern(char::from(code).encode_utf8(&mut [0; 1])));
        texts
    }

    pub fn intern(&mut self, text: &str) -> TextId {
        *self.ids.entry(text.to_owned()).or_insert_with(|| {
            self.all.push(text.to_owned());
            TextId(self.all.len() - 1)
        })
    }
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// Empty for one that the source does not name.
    pub name: String,
    pub ty: Ty,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    /// As a fault's trace names it. Empty for glue, which a trace leaves out.
    pub name: String,
    pub span: Span,
    /// How many of the first locals are parameters.
    pub params: usize,
    pub locals: Vec<Variable>,
    pub body: Vec<Stmt>,
}

/// A value that is known when compiling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Const {
    /// Any value that is its own bits: integers, booleans, coords and null.
    Bits(i64),
    Float(f64),
    Text(TextId),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    /// `None` stands for that of the enclosing expression or statement.
    pub span: Option<Span>,
    /// The value is known to be a constant text, so it can be compared by address.
    pub interned: bool,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Const(Const),
    Local(LocalId),
    Global(usize),
    Field(Box<Expr>, usize),
    /// Of a list, a text, or a value that may be either.
    Item(Box<Expr>, Box<Expr>),
    /// Of a vector: at an index for each dimension, or at one that counts through all its elements.
    Element(Box<Expr>, Vec<Expr>),
    /// Of a list or a text.
    Length(Box<Expr>),
    /// On two numbers of the expression's own type.
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    /// On two values of one type.
    Compare(Compare, Box<Expr>, Box<Expr>),
    ToFloat(Box<Expr>),
    Math(Math, Box<Expr>),
    /// A number or a boolean of this type, as a value that carries it.
    Wrap(Type, Box<Expr>),
    /// A value as this type, or else a fault.
    Unwrap(Type, Box<Expr>),
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// The value of the first arm whose test holds, or else the last expression.
    Choose(Vec<(Expr, Expr)>, Box<Expr>),
    Is(Box<Expr>, Family),
    /// A record with these fields set, and the others zero.
    New(LayoutId, Vec<(usize, Expr)>),
    List(Vec<Expr>),
    Call(FuncId, Vec<Expr>),
    /// A call that faults if its first argument is null.
    Method(Callee, Vec<Expr>),
    Intrinsic(Intrinsic, Vec<Expr>),
    Builtin(Access, Effects, Vec<Expr>),
    Block(Vec<Stmt>, Box<Expr>),
    /// A block whose changes are all undone once its value is known.
    Suppose(Vec<Stmt>, Box<Expr>),
}

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Known(FuncId),
    /// The one of [`Module::methods`] at this number plus the object's layout, wrapping.
    Virtual(u32),
}

#[derive(Clone, Debug)]
pub enum Stmt {
    /// The source statement that those after it come from.
    At(Span),
    /// Declares a local, which lasts to the end of the enclosing list of statements.
    Let(LocalId, Expr),
    /// To a local, a global, a field, an item or an element.
    Assign(Expr, Expr),
    Push(Expr, Expr),
    Do(Expr),
    /// Notes that a script's collection is being changed, and whether the script names it by a local.
    Edits {
        local: bool,
    },
    Scope(Vec<Stmt>),
    If(Vec<(Expr, Vec<Stmt>)>, Vec<Stmt>),
    /// `continue` goes to `step`, which is followed by the test.
    Loop {
        test_first: bool,
        test: Expr,
        body: Vec<Stmt>,
        step: Vec<Stmt>,
    },
    /// Counts up to, and without, `to`. The body never assigns `counter`.
    Count {
        counter: LocalId,
        from: Expr,
        to: Expr,
        body: Vec<Stmt>,
    },
    /// Runs the body, adds `by` or else 1 to the counter, and repeats while that is short of `to`.
    /// Each round reads all three afresh.
    Step {
        counter: Expr,
        to: Expr,
        by: Option<Expr>,
        body: Vec<Stmt>,
    },
    Each {
        item: LocalId,
        list: Expr,
        body: Vec<Stmt>,
    },
    Try {
        body: Vec<Stmt>,
        caught: LocalId,
        handler: Vec<Stmt>,
    },
    Throw(Expr),
    Break,
    Continue,
    Return(Option<Expr>),
}

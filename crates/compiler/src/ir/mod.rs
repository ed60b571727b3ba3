//! The typed intermediate form that every language compiles to.
//!
//! It is a tree, with names, classes, spans and structured control flow. Every implicit step of the
//! source (conversions, checks, the loops behind `any` and patterns) is written out.

mod build;
mod effects;
mod types;
mod walk;

use std::collections::BTreeMap;

pub use clix_vm::{FuncId, Intrinsic, Layout, LayoutId};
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
}

/// A program's constant texts, each once.
#[derive(Debug, Default)]
pub struct Texts {
    ids: BTreeMap<String, TextId>,
    pub all: Vec<String>,
}

impl Texts {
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

#[derive(Debug, Default)]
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
    Item(Box<Expr>, Box<Expr>),
    Length(Box<Expr>),
    /// On two numbers of the expression's own type.
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    /// On two values of one type.
    Compare(Compare, Box<Expr>, Box<Expr>),
    ToFloat(Box<Expr>),
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// The value of the first arm whose test holds, or else the last expression.
    Choose(Vec<(Expr, Expr)>, Box<Expr>),
    Is(Box<Expr>, LayoutId),
    /// A record with these fields set, and the others zero.
    New(LayoutId, Vec<(usize, Expr)>),
    List(Vec<Expr>),
    Call(FuncId, Vec<Expr>),
    Intrinsic(Intrinsic, Vec<Expr>),
    Builtin(Access, Effects, Vec<Expr>),
    Block(Vec<Stmt>, Box<Expr>),
    /// A block whose changes are all undone once its value is known.
    Suppose(Vec<Stmt>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compare {
    /// The same bits, whatever the type.
    Same,
    Eq,
    Lt,
    Le,
    Gt,
    Ge,
}

#[derive(Clone, Debug)]
pub enum Stmt {
    /// The source statement that those after it come from.
    At(Span),
    /// Declares a local, which lasts to the end of the enclosing list of statements.
    Let(LocalId, Expr),
    /// To a local, a global, a field or an item.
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
    Each {
        item: LocalId,
        list: Expr,
        body: Vec<Stmt>,
    },
    Break,
    Continue,
    Return(Option<Expr>),
}

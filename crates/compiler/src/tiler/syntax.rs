//! The tree of a tiler file. Every node has its span, brackets are nodes, and the file keeps all its
//! tokens, so nothing of the source is lost. What could not be parsed is an `Error` node.

use std::collections::BTreeSet;

use super::lexer::Token;
use crate::Span;

#[derive(Debug, Default)]
pub struct File {
    pub tokens: Vec<Token>,
    pub items: Vec<Item>,
    /// Whether a part of the game, or of a class, was passed over, and may be missing for that reason alone.
    pub incomplete: bool,
    /// The names in text that was passed over, which may have declared them. `None` if it may be any.
    pub unread: Option<BTreeSet<String>>,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct Item {
    pub kind: ItemKind,
    /// Of its first word.
    pub span: Span,
}

#[derive(Debug)]
pub enum ItemKind {
    Title(String),
    Players(Expr, Option<Expr>),
    Class(Class),
    Function(Function),
    Init(Block),
    Rules(Vec<Rule>),
    Look(Vec<LookLine>),
    Turn(Turn),
    End(Block),
    /// Statements outside any block, which have an error already.
    Stray(Block),
}

#[derive(Debug)]
pub struct Class {
    pub name: Name,
    pub attributes: Vec<Attribute>,
    pub methods: Vec<Function>,
}

#[derive(Debug)]
pub struct Attribute {
    pub name: Name,
    pub ty: Type,
    pub states: Vec<Expr>,
    pub default: Option<Expr>,
}

#[derive(Debug)]
pub struct Function {
    pub result: Type,
    pub name: Name,
    pub params: Vec<(Type, Name)>,
    pub body: Block,
}

#[derive(Debug)]
pub struct Turn {
    pub names: Vec<Name>,
    pub once: bool,
    pub together: bool,
    pub body: Block,
}

#[derive(Debug)]
pub struct Rule {
    pub span: Span,
    pub pattern: Expr,
    /// Two names or numbers, or `None` for `off`.
    pub source: Option<[Expr; 2]>,
    pub targets: Vec<Expr>,
    pub guard: Option<Expr>,
    pub effect: Option<Block>,
}

#[derive(Debug)]
pub struct LookLine {
    pub subject: Expr,
    pub properties: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Named(String),
    List(Box<Type>),
    Map(Box<Type>, Box<Type>),
    Error,
}

pub type Block = Vec<Stmt>;

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    Declare(Vec<Declaration>),
    /// With the operator of `+=` and its kin.
    Assign(Expr, Option<Operator>, Expr),
    Unpack([Expr; 2], Expr),
    Expr(Expr),
    Block(Block),
    If(Vec<(Expr, Block)>, Option<Block>),
    While(Expr, Block),
    DoWhile(Block, Expr),
    For(Name, Expr, Block),
    As(Expr, Block),
    Case(Box<Stmt>),
    Break,
    Continue,
    Return(Option<Expr>),
    Error,
}

#[derive(Debug)]
pub struct Declaration {
    pub ty: Type,
    pub name: Name,
    pub value: Option<Expr>,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Integer(i128),
    Float(f64),
    Text(String),
    Bool(bool),
    Null,
    Name(String),
    Brackets(Box<Expr>),
    Coord(Box<[Expr; 2]>),
    List(Vec<Expr>),
    Map(Vec<(Expr, Expr)>),
    Filter(Box<Binder>),
    Member(Box<Expr>, Name),
    Index(Box<Expr>, Vec<Expr>),
    Call(Name, Vec<Arg>),
    Method(Box<Expr>, Name, Vec<Arg>),
    New(Name, Vec<Arg>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
    Conditional(Box<[Expr; 3]>),
    Suppose(Block, Box<Expr>),
    Error,
}

/// `name in collection: body`.
#[derive(Debug)]
pub struct Binder {
    pub name: Name,
    pub collection: Expr,
    pub body: Expr,
}

#[derive(Debug)]
pub enum Arg {
    Plain(Expr),
    /// `name = value`.
    Named(Name, Expr),
    /// `name: value`.
    Lambda(Name, Expr),
    Binder(Binder),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    And,
    Or,
    Is,
    Reaches,
    NotReaches,
}

impl Expr {
    pub fn unbracketed(&self) -> &Self {
        match &self.kind {
            ExprKind::Brackets(inner) => inner.unbracketed(),
            _ => self,
        }
    }

    pub fn as_name(&self) -> Option<&str> {
        match &self.unbracketed().kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn as_call(&self) -> Option<(&Name, &[Arg])> {
        match &self.unbracketed().kind {
            ExprKind::Call(name, args) => Some((name, args)),
            _ => None,
        }
    }
}

impl Arg {
    pub fn span(&self) -> Span {
        match self {
            Self::Plain(value) => value.span,
            Self::Named(name, value) | Self::Lambda(name, value) => name.span.to(value.span),
            Self::Binder(binder) => binder.name.span.to(binder.body.span),
        }
    }
}

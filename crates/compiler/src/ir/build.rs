//! Shorthands for making the intermediate form, which fold what is constant.

use super::{
    Arithmetic, Compare, Const, Expr, ExprKind, Family, FuncId, Intrinsic, LayoutId, LocalId, Math, Stmt,
    TextId, Ty,
};
use crate::Span;

impl Expr {
    pub fn new(kind: ExprKind, ty: Ty) -> Self {
        Self { kind, ty, span: None, interned: false }
    }

    pub fn constant(value: Const, ty: Ty) -> Self {
        Self { interned: matches!(value, Const::Text(_)), ..Self::new(ExprKind::Const(value), ty) }
    }

    pub fn bits(value: i64, ty: Ty) -> Self {
        Self::constant(Const::Bits(value), ty)
    }

    pub fn int(value: i64) -> Self {
        Self::bits(value, Ty::Int)
    }

    pub fn float(value: f64) -> Self {
        Self::constant(Const::Float(value), Ty::Float)
    }

    pub fn bool(value: bool) -> Self {
        Self::bits(value.into(), Ty::Bool)
    }

    pub fn text(id: TextId) -> Self {
        Self::constant(Const::Text(id), Ty::Text)
    }

    /// Zero, false or null.
    pub fn zero(ty: Ty) -> Self {
        if ty == Ty::Float { Self::constant(Const::Float(0.0), ty) } else { Self::bits(0, ty) }
    }

    /// Stands for something that has an error.
    pub fn unknown() -> Self {
        Self::zero(Ty::Unknown)
    }

    pub fn call(func: FuncId, args: Vec<Self>, ty: Ty) -> Self {
        Self::new(ExprKind::Call(func, args), ty)
    }

    pub fn intrinsic(which: Intrinsic, args: Vec<Self>, ty: Ty) -> Self {
        Self::new(ExprKind::Intrinsic(which, args), ty)
    }

    pub fn list(items: Vec<Self>, item: Ty) -> Self {
        Self::new(ExprKind::List(items), Ty::list(item))
    }

    pub fn choose(arms: Vec<(Self, Self)>, otherwise: Self) -> Self {
        if arms.is_empty() {
            return otherwise;
        }
        let interned = otherwise.interned && arms.iter().all(|(_, value)| value.interned);
        let ty = otherwise.ty.clone();
        Self { interned, ..Self::new(ExprKind::Choose(arms, Box::new(otherwise)), ty) }
    }

    /// This value, once the statements have run.
    pub fn after(self, statements: Vec<Stmt>) -> Self {
        if statements.is_empty() {
            return self;
        }
        let (ty, interned) = (self.ty.clone(), self.interned);
        Self { interned, ..Self::new(ExprKind::Block(statements, Box::new(self)), ty) }
    }

    /// This value as it would be after the statements, which are then undone.
    pub fn supposing(self, statements: Vec<Stmt>) -> Self {
        let ty = self.ty.clone();
        Self::new(ExprKind::Suppose(statements, Box::new(self)), ty)
    }

    pub fn at(self, span: Span) -> Self {
        Self { span: self.span.or(Some(span)), ..self }
    }

    /// The same bits as another type.
    pub fn cast(self, ty: Ty) -> Self {
        match self.kind {
            // These choose their instructions by their own type.
            ExprKind::Arithmetic(..) | ExprKind::List(_) => {
                Self::new(ExprKind::Block(Vec::new(), Box::new(self)), ty)
            }
            _ => Self { ty, ..self },
        }
    }

    pub fn field(self, field: usize, ty: Ty) -> Self {
        Self::new(ExprKind::Field(Box::new(self), field), ty)
    }

    pub fn item(self, index: Self) -> Self {
        let ty = self.ty.item().cloned().unwrap_or(Ty::Unknown);
        Self::new(ExprKind::Item(Box::new(self), Box::new(index)), ty)
    }

    pub fn length(self) -> Self {
        Self::new(ExprKind::Length(Box::new(self)), Ty::Int)
    }

    pub fn is(self, layout: LayoutId) -> Self {
        Self::new(ExprKind::Is(Box::new(self), Family::only(layout)), Ty::Bool)
    }

    pub fn arithmetic(self, op: Arithmetic, other: Self) -> Self {
        let ty = self.ty.clone();
        let folded = match (self.as_const().zip(other.as_const()), &ty) {
            (None, _) | (_, Ty::Any) => None,
            (Some((Const::Float(a), Const::Float(b))), _) => op.on_floats(a, b).map(Const::Float),
            (Some((Const::Bits(a), Const::Bits(b))), Ty::Int) => {
                op.on_ints(a as i32, b as i32).map(|int| Const::Bits(int.into()))
            }
            (Some((Const::Bits(a), Const::Bits(b))), _) => op.on_longs(a, b).map(Const::Bits),
            _ => None,
        };
        let kind =
            folded.map_or_else(|| ExprKind::Arithmetic(op, Box::new(self), Box::new(other)), ExprKind::Const);
        Self::new(kind, ty)
    }

    pub fn math(self, which: Math, ty: Ty) -> Self {
        let result = match self.as_const() {
            Some(Const::Bits(bits)) => which.apply(bits as u64),
            Some(Const::Float(float)) => which.apply(float.to_bits()),
            _ => return Self::new(ExprKind::Math(which, Box::new(self)), ty),
        };
        if ty == Ty::Float { Self::float(f64::from_bits(result)) } else { Self::bits(result as i64, ty) }
    }

    pub fn compare(self, op: Compare, other: Self) -> Self {
        let op = if op == Compare::Eq && self.interned && other.interned { Compare::Same } else { op };
        Self::new(ExprKind::Compare(op, Box::new(self), Box::new(other)), Ty::Bool)
    }

    pub fn equals(self, other: Self) -> Self {
        self.compare(Compare::Eq, other)
    }

    pub fn is_zero(self) -> Self {
        let zero = Self::bits(0, self.ty.clone());
        self.compare(Compare::Same, zero)
    }

    pub fn is_set(self) -> Self {
        self.is_zero().negated()
    }

    pub fn negated(self) -> Self {
        match self.as_bits() {
            Some(value) => Self::bool(value == 0),
            None => Self::new(ExprKind::Not(Box::new(self)), Ty::Bool),
        }
    }

    pub fn and(self, other: Self) -> Self {
        match (self.as_bits(), other.as_bits()) {
            (Some(1), _) => other,
            (_, Some(1)) => self,
            _ => Self::new(ExprKind::And(Box::new(self), Box::new(other)), Ty::Bool),
        }
    }

    pub fn or(self, other: Self) -> Self {
        match (self.as_bits(), other.as_bits()) {
            (Some(0), _) => other,
            (_, Some(0)) => self,
            _ => Self::new(ExprKind::Or(Box::new(self), Box::new(other)), Ty::Bool),
        }
    }

    /// Joins tests with `and` or `or` as a balanced tree, which stays shallow however many there are.
    pub fn joined(mut tests: Vec<Self>, join: fn(Self, Self) -> Self, if_none: bool) -> Self {
        if tests.len() <= 1 {
            return tests.pop().unwrap_or_else(|| Self::bool(if_none));
        }
        let later = tests.split_off(tests.len() / 2);
        join(Self::joined(tests, join, if_none), Self::joined(later, join, if_none))
    }

    pub fn all(tests: Vec<Self>) -> Self {
        Self::joined(tests, Self::and, true)
    }

    pub fn any(tests: Vec<Self>) -> Self {
        Self::joined(tests, Self::or, false)
    }

    /// The part of a chain of `and`s that is tested first.
    pub fn first_test(&self) -> &Self {
        if let ExprKind::And(first, _) = &self.kind { first.first_test() } else { self }
    }

    pub fn without_first_test(self) -> Self {
        if let ExprKind::And(first, rest) = self.kind {
            first.without_first_test().and(*rest)
        } else {
            Self::bool(true)
        }
    }

    pub fn as_local(&self) -> Option<LocalId> {
        if let ExprKind::Local(local) = self.kind { Some(local) } else { None }
    }

    pub fn as_const(&self) -> Option<Const> {
        match self.kind {
            ExprKind::Const(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_bits(&self) -> Option<i64> {
        match self.kind {
            ExprKind::Const(Const::Bits(value)) => Some(value),
            _ => None,
        }
    }

    /// Whether it can be written twice, or not at all, at no cost.
    pub fn is_simple(&self) -> bool {
        matches!(self.kind, ExprKind::Const(_) | ExprKind::Local(_))
    }
}

impl Stmt {
    pub fn when(test: Expr, body: Vec<Self>) -> Self {
        if test.as_bits() == Some(1) { Self::Scope(body) } else { Self::If(vec![(test, body)], Vec::new()) }
    }

    pub fn repeat_while(test: Expr, body: Vec<Self>, step: Vec<Self>) -> Self {
        Self::Loop { test_first: true, test, body, step }
    }
}

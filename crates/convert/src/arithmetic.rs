//! Operators and conversions of numbers, at the widths that Clixtalk has.

use clix_compiler::ir::{Arithmetic, Compare, Const, Expr, ExprKind, Math, Ty};

use crate::code::{Binding, Code};
use crate::writer::Writer;

/// A whole number, brought back into its type.
pub fn wrapped(ty: &Ty, number: Code) -> Code {
    let name = match ty {
        Ty::Byte => "i8",
        Ty::Short => "i16",
        Ty::Int => "i32",
        Ty::Long => "i64",
        _ => return number,
    };
    Code::run(name, [number])
}

impl Writer<'_> {
    pub fn cast(&mut self, value: &Expr, to: &Ty) -> Code {
        let code = self.expr(value);
        match (&value.ty, to) {
            (Ty::Long, Ty::Int) => wrapped(to, code),
            (Ty::Byte | Ty::Short | Ty::Int, Ty::Long) if self.is_js() => Code::call("BigInt", [code]),
            _ => code,
        }
    }

    /// For the runtime's functions that take a whole number of any width.
    pub fn integer(&mut self, value: &Expr) -> Code {
        match &value.kind {
            ExprKind::Block(setup, narrow) if setup.is_empty() && value.ty == Ty::Long => self.expr(narrow),
            ExprKind::Const(Const::Bits(bits)) if i32::try_from(*bits).is_ok() => {
                self.expr(&value.clone().cast(Ty::Int))
            }
            _ => self.expr(value),
        }
    }

    pub fn integers(&mut self, values: &[Expr]) -> Vec<Code> {
        values.iter().map(|value| self.integer(value)).collect()
    }

    /// A sum, a difference or a product that is exact, and has yet to be wrapped.
    fn exact(&mut self, op: Arithmetic, ty: &Ty, a: &Expr, b: &Expr) -> Option<Code> {
        let is_negation = b.as_bits() == Some(-1) || b.as_const() == Some(Const::Float(-1.0));
        let binding = match op {
            Arithmetic::Add | Arithmetic::Sub => Binding::Sum,
            Arithmetic::Mul if is_negation || !(self.is_js() && *ty == Ty::Int) => Binding::Product,
            _ => return None,
        };
        let [a, b] = [a, b].map(|part| match &part.kind {
            ExprKind::Arithmetic(op, a, b) => self.exact(*op, ty, a, b).unwrap_or_else(|| self.expr(part)),
            _ => self.expr(part),
        });
        Some(match op == Arithmetic::Mul && is_negation && !a.0.starts_with('-') {
            true => Code(format!("-{}", a.within(Binding::Atom)), Binding::Product),
            false => a.infix(op.sign(), &b, binding),
        })
    }

    pub fn arithmetic(&mut self, op: Arithmetic, ty: &Ty, left: &Expr, right: &Expr) -> Code {
        use Arithmetic as A;
        if *ty == Ty::Any {
            return Code::run("operate", [Code::quoted(op.sign()), self.expr(left), self.expr(right)]);
        }
        if let Some(exact) = self.exact(op, ty, left, right) {
            return wrapped(ty, exact);
        }
        let (a, b, is_js) = (self.expr(left), self.expr(right), self.is_js());
        let is_divisor = matches!(right.as_const(), Some(Const::Float(float)) if float != 0.0);
        let extreme = op.sign().trim_start_matches('&');
        match (op, ty) {
            (A::Mul, _) => Code::call("Math.imul", [a, b]),
            (A::Div | A::Rem, Ty::Float) if is_js || is_divisor && op == A::Div => {
                a.infix(op.sign(), &b, Binding::Product)
            }
            (A::Div, Ty::Float) => Code::run("fdiv", [a, b]),
            (A::Rem, Ty::Float) => Code::run("frem", [a, b]),
            (A::Div, _) => wrapped(ty, Code::run("div", [a, b])),
            (A::Rem, _) => Code::run("rem", [a, b]),
            (A::Min | A::Max, _) if *ty == self.either(Ty::Long, Ty::Float) => {
                Code::run(if op == A::Min { "least" } else { "greatest" }, [a, b])
            }
            (A::Min | A::Max, _) => Code::call(format!("{}{extreme}", self.either("Math.", "")), [a, b]),
            (A::And, _) => a.infix("&", &b, Binding::Bits),
            (A::Or, _) => a.infix("|", &b, Binding::Bits),
            (A::Xor, _) => a.infix("^", &b, Binding::Bits),
            (A::ShiftUnsigned, Ty::Int) if is_js => wrapped(ty, a.infix(">>>", &b, Binding::Bits)),
            (_, Ty::Int) if is_js => a.infix(op.sign(), &b, Binding::Bits),
            _ => self.shift(op, ty, a, b, right.as_bits()),
        }
    }

    /// Of an integer that has no width of its own.
    fn shift(&mut self, op: Arithmetic, ty: &Ty, number: Code, count: Code, known: Option<i64>) -> Code {
        let (most, suffix) = (if *ty == Ty::Long { 63 } else { 31 }, self.either("n", ""));
        let count = match known {
            Some(count) => Code::atom(format!("{}{suffix}", count & most)),
            None => count.infix("&", &Code::atom(format!("{most}{suffix}")), Binding::Bits),
        };
        let mask = Code::atom(format!("{:#x}{suffix}", u64::MAX >> (63 - most)));
        match op {
            Arithmetic::ShiftLeft => wrapped(ty, number.infix("<<", &count, Binding::Bits)),
            Arithmetic::ShiftRight => number.infix(">>", &count, Binding::Bits),
            _ => wrapped(ty, number.infix("&", &mask, Binding::Bits).infix(">>", &count, Binding::Bits)),
        }
    }

    pub fn math(&mut self, which: Math, number: &Expr) -> Code {
        let (javascript, python) = match which {
            Math::ToByte => return wrapped(&Ty::Byte, self.integer(number)),
            Math::ToShort => return wrapped(&Ty::Short, self.integer(number)),
            Math::ToInt => return wrapped(&Ty::Int, self.integer(number)),
            Math::AbsLong => ("rt.magnitude", "abs"),
            Math::AbsInt | Math::AbsFloat => ("Math.abs", "abs"),
            Math::FloatToInt => ("rt.clip32", "rt.clip32"),
            Math::FloatToLong => ("rt.clip64", "rt.clip64"),
            Math::Sqrt => ("Math.sqrt", "rt.sqrt"),
            Math::Floor => ("Math.floor", "rt.floor"),
            Math::Ceil => ("Math.ceil", "rt.ceil"),
            Math::Round => ("rt.nearest", "rt.nearest"),
        };
        let code = Code::call(self.either(javascript, python), [self.expr(number)]);
        if matches!(which, Math::AbsInt | Math::AbsLong) { wrapped(&number.ty, code) } else { code }
    }

    pub fn comparison(&mut self, relation: Compare, left: &Expr, right: &Expr, is_negated: bool) -> Code {
        let (a, b, pick) = (self.expr(left), self.expr(right), usize::from(is_negated));
        let is_value = |ty: &Ty| ty.is_number() || matches!(ty, Ty::Bool | Ty::Text);
        let sign = match relation {
            Compare::Lt => "<",
            Compare::Le => "<=",
            Compare::Gt => ">",
            Compare::Ge => ">=",
            Compare::Eq if left.ty == Ty::Any => {
                let equal = Code::run("equal", [a, b]);
                return if is_negated { self.negated(&equal) } else { equal };
            }
            _ if self.is_js() => ["===", "!=="][pick],
            // Python warns of a literal beside `is`.
            _ if is_value(&left.ty) || is_value(&right.ty) => ["==", "!="][pick],
            _ => ["is", "is not"][pick],
        };
        if left.ty == Ty::Any && relation != Compare::Same {
            return Code::run("relate", [Code::quoted(sign), a, b]);
        }
        a.infix(sign, &b, Binding::Test)
    }
}

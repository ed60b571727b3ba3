//! What may stand where another type is wanted.

use super::{Checked, Checker};
use crate::ir::{Const, Expr, ExprKind, Ty};
use crate::{Diagnostic, Span};

/// The numbers, each of which widens to those after it.
const NUMBERS: [Ty; 5] = [Ty::Byte, Ty::Short, Ty::Int, Ty::Long, Ty::Float];

fn width(ty: &Ty) -> Option<usize> {
    NUMBERS.iter().position(|number| number == ty)
}

/// The type in which arithmetic on two numbers is done.
pub(super) fn promoted(a: &Ty, b: &Ty) -> Option<Ty> {
    Some(NUMBERS[width(a)?.max(width(b)?).max(width(&Ty::Int)?)].clone())
}

/// Whether a value is an int that is known when compiling, and is within a narrower type.
fn is_literal_of(value: &Expr, ty: &Ty) -> bool {
    value.as_bits().filter(|_| value.ty == Ty::Int).is_some_and(|number| match ty {
        Ty::Byte => i8::try_from(number).is_ok(),
        Ty::Short => i16::try_from(number).is_ok(),
        _ => false,
    })
}

impl Checker<'_> {
    pub(super) fn fits(&self, value: &Expr, ty: &Ty) -> bool {
        match (&value.ty, ty) {
            (Ty::Any, _) | (_, Ty::Any | Ty::Unknown) | (Ty::Null, Ty::Class(_)) => true,
            (Ty::Class(class), Ty::Class(wanted)) => self.extends(*class, *wanted),
            (from, to) if from.is_number() && to.is_number() => {
                width(from) <= width(to) || is_literal_of(value, to)
            }
            (from, to) => from == to,
        }
    }

    /// A value that fits a type, as that type.
    pub(super) fn converted(&self, value: Expr, ty: &Ty) -> Expr {
        let span = value.span;
        let made = |kind| Expr { span, ..Expr::new(kind, ty.clone()) };
        match (&value.ty, ty) {
            (from, to) if from == to => value,
            (Ty::Any, _) if let Some(to) = self.runtime_type(ty) => {
                made(ExprKind::Unwrap(to, Box::new(value)))
            }
            (from, Ty::Any)
                if let Some(from) =
                    self.runtime_type(from).filter(|from| from.kind() != clix_vm::Kind::Ref) =>
            {
                let slot = match value.as_const().filter(|_| !self.converts) {
                    Some(Const::Bits(bits)) => from.wrap(bits as u64),
                    Some(Const::Float(float)) => from.wrap(float.to_bits()),
                    _ => None,
                };
                made(slot.map_or_else(
                    || ExprKind::Wrap(from, Box::new(value)),
                    |slot| ExprKind::Const(Const::Bits(slot as i64)),
                ))
            }
            (_, Ty::Float) => match value.as_bits() {
                Some(integer) => Expr::float(integer as f64),
                None => made(ExprKind::ToFloat(Box::new(value))),
            },
            _ if self.converts && ty.is_integer() && value.as_const().is_none() => {
                made(ExprKind::Block(Vec::new(), Box::new(value)))
            }
            _ => value.cast(ty.clone()),
        }
    }

    /// `wanted` begins the error, as in "`n` is an int".
    pub(super) fn convert(
        &mut self,
        value: Expr,
        ty: &Ty,
        span: Span,
        wanted: impl FnOnce(&str) -> String,
    ) -> Checked<Expr> {
        if self.fits(&value, ty) {
            return Ok(self.converted(value, ty));
        }
        let error =
            Diagnostic::error(span, format!("{}, but this is {}", wanted(&self.a(ty)), self.a(&value.ty)));
        self.fail(self.with_conversion(error, &value, ty))
    }

    /// Adds how to make the value at the error's span of the wanted type.
    pub(super) fn with_conversion(&self, error: Diagnostic, value: &Expr, ty: &Ty) -> Diagnostic {
        let text = self.sources.slice(error.span);
        let name = self.runtime_type(ty).map(|ty| self.module.types.name(ty)).unwrap_or_default();
        let (hint, fix) = match (&value.ty, ty) {
            (Ty::Int, Ty::Byte | Ty::Short) if value.as_bits().is_some() => {
                let range = if *ty == Ty::Byte { "-128 to 127" } else { "-32768 to 32767" };
                (
                    format!("a {name} goes from {range}; `&{name}` wraps a number into that"),
                    format!("(&{name} {text})"),
                )
            }
            (from, to) if from.is_number() && to.is_number() => (
                format!("narrowing may lose something, so ask for it with `&{name}`"),
                format!("(&{name} {text})"),
            ),
            (Ty::Text, Ty::Float) => {
                ("`&float` reads a number from text".to_owned(), format!("(&float {text})"))
            }
            (Ty::Text, to) if to.is_number() => {
                (format!("`&{name}` reads a number from text"), format!("(&{name} {text})"))
            }
            (Ty::Null, _) => return error.hint("only a variable of a class can be null"),
            (_, Ty::Text) => ("`&str` makes text of a value".to_owned(), format!("(&str {text})")),
            (Ty::Class(class), Ty::Class(wanted)) if self.extends(*wanted, *class) => {
                (format!("cast it, if it is {}", self.a(ty)), format!("(: {text} ({name}))"))
            }
            (Ty::Class(_), Ty::Bool) => ("compare it with null".to_owned(), format!("(!= {text} null)")),
            (from, Ty::Bool) if from.is_number() => {
                ("compare it with 0".to_owned(), format!("(!= {text} 0)"))
            }
            _ => return error,
        };
        error.hint(hint).fix(error.span, fix)
    }

    /// The type that two values both fit, for the branches of a choice. `a` stands for all so far.
    pub(super) fn common_type(&self, a: &Ty, b: &Ty) -> Option<Ty> {
        match (a, b) {
            (a, b) if a == b => Some(a.clone()),
            (Ty::Any, _) | (_, Ty::Any) => Some(Ty::Any),
            (Ty::Null, class @ Ty::Class(_)) | (class @ Ty::Class(_), Ty::Null) => Some(class.clone()),
            (Ty::Class(a), Ty::Class(b)) => {
                self.lineage(*a).find(|&above| self.extends(*b, above)).map(Ty::Class)
            }
            _ => Some(NUMBERS[width(a)?.max(width(b)?)].clone()),
        }
    }

    /// As in Java, literals that fit do not make a choice between bytes or shorts an int.
    pub(super) fn narrowest_type(&self, values: &[Expr], common: Ty) -> Ty {
        let has = |ty: &Ty| {
            values.iter().any(|value| value.ty == *ty) && values.iter().all(|value| self.fits(value, ty))
        };
        if common == Ty::Int { NUMBERS.into_iter().find(has).unwrap_or(common) } else { common }
    }
}

//! Indexes into arrays, vectors and strings.

use super::expressions::Purpose;
use super::{Checked, Checker, Failed, all};
use crate::clixtalk::tree::{Kind, Node};
use crate::ir::{Expr, ExprKind, Intrinsic, Ty};
use crate::{Diagnostic, limits};

impl<'a> Checker<'a> {
    /// What the rest of a list, as indexes, leads to in the value that it begins with.
    pub(super) fn element(&mut self, mut value: Expr, list: &'a Node, purpose: Purpose) -> Checked<Expr> {
        let (first, mut rest) = list.parts();
        if rest.len() > limits::TYPE_DEPTH {
            let message = format!("this has more than the limit of {} indexes", limits::TYPE_DEPTH);
            return self.fail(Diagnostic::error(list.span, message));
        }
        let (mut setup, mut taken) = (Vec::new(), 0);
        while !rest.is_empty() {
            let count = match &value.ty {
                Ty::List(_) | Ty::Text => 1,
                Ty::Vector(shape) => self.module.types.shape(*shape).dimensions.len(),
                Ty::Any => rest.len(),
                Ty::Unknown => return Err(Failed),
                _ => return self.not_indexed(&value.ty, list, taken),
            };
            let Some(own) = rest.split_off(..count) else {
                let message =
                    format!("`{}` is {}, so it needs {count} indexes", self.source(first), self.a(&value.ty));
                return self.fail(Diagnostic::error(list.span, message));
            };
            if taken > 1 {
                value = self.keep(value, &mut setup);
            }
            let mut indexes = all(own.iter().map(|node| self.index(node)))?;
            taken += count;
            value = match value.ty.clone() {
                Ty::Vector(shape) => {
                    Expr::new(ExprKind::Element(Box::new(value), indexes), self.item_of(shape))
                }
                Ty::Text if purpose != Purpose::Read => {
                    let error = Diagnostic::error(list.span, "the characters of a string cannot be changed");
                    return self.fail(error.hint("make a new string, with `&substr` and `+`"));
                }
                Ty::Any if count > 1 => {
                    indexes.insert(0, value);
                    Expr::intrinsic(Intrinsic::Element, indexes, Ty::Any)
                }
                Ty::Text => value.item(indexes.remove(0)).cast(Ty::Text),
                _ => value.item(indexes.remove(0)).cast(Ty::Any),
            }
            .at(list.span);
        }
        Ok(value.after(setup))
    }

    fn index(&mut self, node: &'a Node) -> Checked<Expr> {
        let value = self.value(node)?;
        let ty = if value.ty == Ty::Any || value.ty.is_integer() { Ty::Long } else { Ty::Int };
        self.convert(value, &ty, node.span, |_| "an index is a whole number".to_owned())
    }

    /// `taken` is how many indexes led to a value of this type.
    fn not_indexed(&mut self, ty: &Ty, list: &Node, taken: usize) -> Checked<Expr> {
        let (first, rest) = list.parts();
        let name = self.source(first);
        if taken > 0 {
            let message = format!(
                "`{name}` takes {taken} {}, but here it has {}",
                if taken == 1 { "index" } else { "indexes" },
                rest.len()
            );
            return self.fail(Diagnostic::error(list.span, message));
        }
        let error = Diagnostic::error(
            list.span,
            format!("`{name}` is {}, so it cannot be indexed or called", self.a(ty)),
        );
        let inside = self.sources.slice(first.span.to(rest[rest.len() - 1].span));
        let (hint, fix) = match (ty, rest) {
            (Ty::Map(..), _) => {
                ("a map is read with `&get`, and written with `&put`".to_owned(), format!("(&get {inside})"))
            }
            (number, [Node { kind: Kind::Integer(less @ ..0), .. }]) if number.is_number() => {
                let prefix = format!("(- {name} {})", less.unsigned_abs());
                (format!("to subtract, write `{prefix}`"), prefix)
            }
            _ if first.word().is_some_and(|word| self.is_callable(word)) => {
                return self
                    .fail(error.hint("it hides the function of the same name, so rename one of them"));
            }
            (Ty::Class(_), _) => ("a member is reached with `:`".to_owned(), format!("(: {inside})")),
            _ => {
                return self.fail(
                    error.hint(
                        "an operator comes first, as in `(+ a b)`; an array of values is `(&list a b)`",
                    ),
                );
            }
        };
        self.fail(error.hint(hint).fix(list.span, fix))
    }
}

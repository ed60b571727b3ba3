//! Tells one kind of expression from another, and gives names their values.

use super::declarations::Visibility;
use super::names::{Item, Meaning};
use super::{Checked, Checker, Failed, all};
use crate::clixtalk::tree::{KEYWORDS, Kind, Node};
use crate::ir::{Expr, ExprKind, Ty};
use crate::query::holes::is_hole;
use crate::{Diagnostic, Span};

/// What is to be done with a variable or an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Read,
    Write,
    /// Both, as by `+=`.
    Update,
}

impl Purpose {
    /// With indexes, it is the element that is written, and the variable is only read.
    pub fn of_variable(self, indexes: &[Node]) -> Self {
        if indexes.is_empty() { self } else { Self::Read }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn value(&mut self, node: &'a Node) -> Checked<Expr> {
        let value = self.expression(node, Purpose::Read)?;
        if value.ty != Ty::Void {
            return Ok(value);
        }
        let name = self.source(
            if node.head() == Some(":") { node.parts().1.last().unwrap_or(node) } else { node }.parts().0,
        );
        self.fail(Diagnostic::error(node.span, format!("a value is needed here, but `{name}` gives none")))
    }

    pub(super) fn values(&mut self, nodes: &'a [Node]) -> Checked<Vec<Expr>> {
        all(nodes.iter().map(|node| self.value(node)))
    }

    /// `wanted` begins the error, as in "`n` is an int".
    pub(super) fn value_of(
        &mut self,
        node: &'a Node,
        ty: &Ty,
        wanted: impl FnOnce(&str) -> String,
    ) -> Checked<Expr> {
        let value = self.value(node)?;
        self.convert(value, ty, node.span, wanted)
    }

    pub(super) fn condition(&mut self, node: &'a Node) -> Checked<Expr> {
        self.value_of(node, &Ty::Bool, |_| "a condition is true or false".to_owned())
    }

    /// It may give nothing.
    pub(super) fn expression(&mut self, node: &'a Node, purpose: Purpose) -> Checked<Expr> {
        self.spend(1, node.span)?;
        self.frame.nesting += 1;
        let value = self.any_expression(node, purpose);
        self.frame.nesting -= 1;
        value.and_then(|value| if value.ty == Ty::Unknown { Err(Failed) } else { Ok(value.at(node.span)) })
    }

    fn any_expression(&mut self, node: &'a Node, purpose: Purpose) -> Checked<Expr> {
        let (first, rest) = node.parts();
        if rest.iter().any(Node::is_invalid) {
            return Err(Failed);
        }
        match &first.kind {
            Kind::Invalid => Err(Failed),
            Kind::Word(word) if !KEYWORDS.contains(&word.as_str()) => self.named(word, node, purpose),
            Kind::Sign(":") => self.members(node, purpose),
            _ if purpose != Purpose::Read => self.not_assignable(node, "this"),
            Kind::Sign(sign) => self.operator(sign, node),
            Kind::Builtin(name) => self.builtin(name, node),
            Kind::List(items) if items.is_empty() => {
                let error = Diagnostic::error(first.span, "a value is needed here, and `()` is none");
                self.fail(error.hint("an empty array is `(&list)`"))
            }
            _ if !rest.is_empty() && !self.is_stray_keyword(first) => self.applied(first, node),
            Kind::List(_) => self.expression(first, purpose),
            Kind::Integer(number) => {
                Ok(Expr::bits(*number, if i32::try_from(*number).is_ok() { Ty::Int } else { Ty::Long }))
            }
            Kind::Float(float) => Ok(Expr::float(*float)),
            Kind::Text(text) => Ok(self.text(text)),
            Kind::Word(word) => self.keyword(word, first.span),
        }
    }

    fn is_stray_keyword(&self, node: &Node) -> bool {
        node.word().is_some_and(|word| !matches!(word, "true" | "false" | "null"))
    }

    fn keyword(&mut self, word: &str, span: Span) -> Checked<Expr> {
        let error = Diagnostic::error(span, format!("a value is needed here, but `{word}` is a keyword"));
        match word {
            "true" | "false" => Ok(Expr::bool(word == "true")),
            "null" => Ok(Expr::zero(Ty::Null)),
            "if" | "switch" => {
                self.fail(error.hint("choose between values with `(?: test a b)` or `(? (test value)…)`"))
            }
            "byte" | "short" | "int" | "long" | "float" => self.fail(error.suggest(Some(format!("&{word}")))),
            "double" => self.fail(error.suggest(Some("&float"))),
            "string" => self.fail(error.suggest(Some("&str"))),
            "array" => self.fail(error.suggest(Some("&list"))),
            _ => self.fail(error),
        }
    }

    /// A list that begins with a value that has no name.
    fn applied(&mut self, first: &'a Node, node: &'a Node) -> Checked<Expr> {
        if first.items().is_some()
            || first.text().is_some() && node.parts().1.len() == 1 && node.parts().1[0].text().is_none()
        {
            let value = self.value(first)?;
            return self.element(value, node, Purpose::Read);
        }
        let error = Diagnostic::error(
            node.span,
            "a list begins with an operator, a function or an array, and not with a value",
        );
        self.fail(error.hint("`&list` makes an array of values").fix(first.span.before(), "&list "))
    }

    pub(super) fn not_assignable<T>(&mut self, node: &Node, what: &str) -> Checked<T> {
        let error = Diagnostic::error(node.span, format!("{what} cannot be assigned to"));
        self.fail(if what == "this" {
            error.hint("only a variable, a field or an element can")
        } else {
            error
        })
    }

    /// A name by itself, or at the start of a list.
    fn named(&mut self, name: &'a str, node: &'a Node, purpose: Purpose) -> Checked<Expr> {
        let (first, rest) = node.parts();
        self.survey_scope(first.span);
        if is_hole(name) {
            let hole = self.hole(first.span, purpose.of_variable(rest));
            return self.element(hole, node, purpose);
        }
        let Some(meaning) = self.meaning(name, first.span)? else { return self.misplaced(name, first.span) };
        if !matches!(meaning, Meaning::Constant(_) | Meaning::Item(Item::Constant(_))) {
            self.forbid_in_constant(name, first.span)?;
        }
        let (own, this) = (purpose.of_variable(rest), self.this().ok_or(Failed));
        let variable = match meaning {
            Meaning::Local(local) => local,
            Meaning::Field(field) => self.field(this?, name, &field, own, first.span)?,
            Meaning::Item(Item::Global(index)) => self.global(index, own, first.span)?,
            Meaning::Constant(value) | Meaning::This(value) if own == Purpose::Read => value,
            Meaning::Item(Item::Constant(index)) if own == Purpose::Read => {
                self.constant(index, first.span)?
            }
            Meaning::This(_) => return self.not_assignable(node, "`this` is the object itself, and"),
            Meaning::Constant(_) | Meaning::Item(Item::Constant(_)) => {
                return self.not_assignable(node, &format!("`{name}` is a constant, and"));
            }
            _ if purpose != Purpose::Read => {
                return self.not_assignable(node, &format!("`{name}` is not a variable, and"));
            }
            Meaning::Method(method) => return self.call_method(this?, method, node, rest),
            Meaning::Item(Item::Function(func)) => return self.call(func, Vec::new(), node, rest),
            Meaning::Item(Item::Class(class)) => return self.new_object(class, node, rest),
        };
        self.element(variable, node, purpose)
    }

    /// The error of a name that the program does not have.
    fn misplaced(&mut self, name: &str, span: Span) -> Checked<Expr> {
        let message = match name {
            "super" if self.frame.class.is_some() => {
                let error =
                    Diagnostic::error(span, "`(super …)` can only be the first statement of a constructor");
                return self.fail(error.hint("call a parent's method with `(: super (method …))`"));
            }
            "let" | "each" | "const" => format!("a value is needed here, but `{name}` is a statement"),
            "title" | "players" => format!("`{name}` belongs at the top level"),
            _ => return self.unknown(name, span),
        };
        self.fail(Diagnostic::error(span, message))
    }

    pub(super) fn global(&mut self, index: usize, purpose: Purpose, span: Span) -> Checked<Expr> {
        let global = &mut self.globals[index];
        let (named, visibility, is_own) = (global.named, global.visibility, global.file == self.frame.file);
        global.is_shared |= !is_own || !self.frame.is_top();
        if !is_own {
            let file = &self.files[global.file].name;
            self.permit(named.name, visibility, purpose, file, [span, named.span])?;
        }
        let promoted = self.frame.promoted.get(&index).cloned();
        Ok(promoted
            .unwrap_or_else(|| Expr::new(ExprKind::Global(index), self.module.globals[index].ty.clone())))
    }

    /// Checks a use of a variable from outside its `home`. The spans are of the use and of the declaration.
    pub(super) fn permit(
        &mut self,
        name: &str,
        visibility: Visibility,
        purpose: Purpose,
        home: &str,
        spans: [Span; 2],
    ) -> Checked<()> {
        let message = match (visibility, purpose) {
            (Visibility::Public, _)
            | (Visibility::Read, Purpose::Read)
            | (Visibility::Write, Purpose::Write) => return Ok(()),
            (Visibility::Private, _) => format!("`{name}` is private to {home}"),
            (Visibility::Read, _) => format!("`{name}` can only be read from outside {home}"),
            (Visibility::Write, _) => format!("`{name}` can only be written from outside {home}"),
        };
        let error = Diagnostic::error(spans[0], message).note(spans[1], "declared here");
        self.fail(error.hint("declare it `public`, or add a function that does this"))
    }
}

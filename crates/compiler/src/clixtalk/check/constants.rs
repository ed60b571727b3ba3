//! `(const NAME value)`. One that folds is written where it is used, and any other is a global that is set first.

use super::names::Item;
use super::scopes::{Frame, Role};
use super::{Checked, Checker, Failed};
use crate::clixtalk::modules::FileId;
use crate::clixtalk::tree::Node;
use crate::ir::{Expr, ExprKind, Stmt, Variable};
use crate::{Diagnostic, Span};

pub(super) struct Constant<'a> {
    pub name: &'a str,
    span: Span,
    file: FileId,
    written: &'a Node,
    state: State,
}

enum State {
    Unread,
    /// Those that it mentions are being worked out.
    Waiting,
    Known(Checked<Expr>),
}

impl Constant<'_> {
    pub fn known(&self) -> Option<&Expr> {
        if let State::Known(Ok(value)) = &self.state { Some(value) } else { None }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn declare_constant(&mut self, form: &'a Node) -> Checked<()> {
        let (name, span, written) = self.name_and_value(form)?;
        self.introduce(name, span, Item::Constant(self.constants.len()))?;
        self.constants.push(Constant { name, span, file: self.frame.file, written, state: State::Unread });
        Ok(())
    }

    /// The parts of a `const` or a `let`.
    pub(super) fn name_and_value(&mut self, form: &'a Node) -> Checked<(&'a str, Span, &'a Node)> {
        let (word, [name, value]) = (form.head().unwrap_or_default(), form.parts().1) else {
            let word = form.head().unwrap_or_default();
            return self.malformed(
                form,
                &format!("`{word}` takes a name and one value"),
                &format!("({word} n 5)"),
            );
        };
        if name.items().is_some() {
            return self.malformed(
                form,
                &format!("`{word}` takes a bare name, and finds the type itself"),
                &format!("({word} n 5)"),
            );
        }
        Ok((self.new_name(name)?, name.span, value))
    }

    /// Gives the frame and the statements that set those which do not fold.
    pub(super) fn define_constants(&mut self) -> (Frame<'a>, Vec<Stmt>) {
        self.frame = Frame::new(0, None, Role::Constant);
        // A stack of its own, since a chain of constants may be as long as the file.
        let (mut pending, mut firsts) = (Vec::from_iter((0..self.constants.len()).rev()), Vec::new());
        while let Some(&index) = pending.last() {
            let Constant { name, span, file, written, .. } = self.constants[index];
            self.frame.file = file;
            match self.constants[index].state {
                State::Unread => {
                    self.constants[index].state = State::Waiting;
                    pending.extend(self.unread_in(written));
                }
                State::Waiting => {
                    let value = self.value(written).map(|value| {
                        if value.as_const().is_some() {
                            return Expr { span: None, ..value };
                        }
                        let global = Expr::new(ExprKind::Global(self.module.globals.len()), value.ty.clone());
                        self.module.globals.push(Variable { name: name.to_owned(), ty: value.ty.clone() });
                        firsts.extend([Stmt::At(span), Stmt::Assign(global.clone(), value)]);
                        global
                    });
                    self.constants[index].state = State::Known(value);
                }
                State::Known(_) => drop(pending.pop()),
            }
        }
        (std::mem::take(&mut self.frame), firsts)
    }

    fn unread_in(&mut self, value: &Node) -> Vec<usize> {
        let mentioned =
            value.all().filter_map(|node| match self.find(node.word()?, node.span, |_| true).ok()??.item {
                Item::Constant(index) => {
                    matches!(self.constants[index].state, State::Unread).then_some(index)
                }
                _ => None,
            });
        mentioned.collect()
    }

    pub(super) fn constant(&mut self, index: usize, used: Span) -> Checked<Expr> {
        let Constant { name, span, ref state, .. } = self.constants[index];
        if let State::Known(value) = state {
            return value.clone();
        }
        let error = Diagnostic::error(used, format!("the value of `{name}` depends on itself"));
        self.fail(error.note(span, "it is declared here"))
    }

    /// A value that needs no variable, function or class.
    pub(super) fn constant_value(&mut self, node: &'a Node) -> Checked<Expr> {
        let role = std::mem::replace(&mut self.frame.role, Role::Constant);
        let value = self.value(node);
        self.frame.role = role;
        value
    }

    /// Refuses something that a constant cannot be made of, if that is what is being checked.
    pub(super) fn forbid_in_constant(&mut self, what: &str, span: Span) -> Checked<()> {
        if self.frame.role != Role::Constant {
            return Ok(());
        }
        let error = Diagnostic::error(span, format!("a constant is needed here, and `{what}` is not one"));
        self.report(error.hint(
            "a constant is made of literals, operators, other constants, and built-ins that use no chance",
        ));
        Err(Failed)
    }
}

//! `=`, `:=`, and `+=` with its kin.

use super::expressions::Purpose;
use super::operators::arithmetic_of;
use super::{Checked, Checker, Failed};
use crate::Diagnostic;
use crate::clixtalk::tree::Node;
use crate::ir::{Arithmetic, Expr, ExprKind, Intrinsic, Math, Stmt, Ty};

impl<'a> Checker<'a> {
    pub(super) fn assignment(&mut self, sign: &str, form: &'a Node) -> Checked<Stmt> {
        let [place, node] = form.parts().1 else {
            let example =
                if sign == ":=" { "(:= xs (1 2 3))".to_owned() } else { format!("({sign} n (+ a b))") };
            return self.malformed(form, &format!("`{sign}` takes a target and one value"), &example);
        };
        let op = arithmetic_of(sign.trim_end_matches('='));
        if let Some(name) = place.word().filter(|name| sign == "=" && !self.is_taken(name)) {
            return self.undeclared(name, form);
        }
        let target = self.expression(place, if op.is_some() { Purpose::Update } else { Purpose::Write });
        let mut target = target
            .or_else(|failed| if sign == ":=" { Err(failed) } else { self.value(node).and(Err(failed)) })?;
        let name = self.source(place);
        let wanted = |ty: &str| format!("`{name}` is {ty}");
        let mut setup = Vec::new();
        let value = match op {
            None if sign == ":=" => self.built(&target.ty, place, node)?,
            None => self.value_of(node, &target.ty, wanted)?,
            Some(op) => {
                let is_joining = op == Arithmetic::Add && target.ty == Ty::Text;
                let is_free = is_joining || !target.ty.is_number();
                let operand =
                    if is_free { self.value(node) } else { self.value_of(node, &target.ty, wanted) }?;
                for part in target.operands_mut() {
                    *part = self.reusable(std::mem::replace(part, Expr::unknown()), &mut setup);
                }
                let result = self.arithmetic(op, target.clone(), operand, form.span)?.at(form.span);
                match target.ty {
                    Ty::Byte => result.math(Math::ToByte, Ty::Byte),
                    Ty::Short => result.math(Math::ToShort, Ty::Short),
                    _ => self.convert(result, &target.ty, form.span, wanted)?,
                }
            }
        };
        setup.push(self.store(target, value));
        Ok(if setup.len() == 1 { setup.remove(0) } else { Stmt::Scope(setup) })
    }

    /// Puts a value of the target's own type in it.
    pub(super) fn store(&mut self, target: Expr, value: Expr) -> Stmt {
        self.frame.assigned.extend(target.as_local());
        if let (ExprKind::Global(index), Some(assigned)) = (&target.kind, &mut self.module.assigned_globals) {
            assigned.insert(*index);
        }
        match target.kind {
            ExprKind::Intrinsic(Intrinsic::Element, mut args) => {
                args.push(value);
                Stmt::Do(Expr { span: target.span, ..Expr::intrinsic(Intrinsic::SetElement, args, Ty::Void) })
            }
            _ => Stmt::Assign(target, value),
        }
    }

    /// Reports the name, and then declares it, so that its other uses are not errors too.
    fn undeclared(&mut self, name: &'a str, form: &'a Node) -> Checked<Stmt> {
        let (sign, [place, _]) = form.parts() else { return Err(Failed) };
        let before = self.diagnostics.len();
        _ = self.expression(place, Purpose::Write);
        if let [error @ Diagnostic { hint: None, .. }] = &mut self.diagnostics[before..]
            && error.message.starts_with("there is nothing")
        {
            *error = error.hint("declare it with `var`, or here with `let`").fix(sign.span, "let");
            self.declare_local(name, place.span, Ty::Unknown);
        }
        Err(Failed)
    }
}

//! Calls of a program's own functions and methods.

use super::{Checked, Checker, Failed, all};
use crate::clixtalk::tree::Node;
use crate::ir::{Callee, ClassId, Expr, ExprKind, FuncId, Ty};
use crate::spelling::counted;
use crate::{Diagnostic, Span};

impl<'a> Checker<'a> {
    /// The arguments of a call, as the types of its parameters, after those that it `has`.
    pub(super) fn arguments(
        &mut self,
        func: FuncId,
        mut has: Vec<Expr>,
        call: &Node,
        args: &'a [Node],
    ) -> Checked<Vec<Expr>> {
        let values = self.values(args)?;
        let routine = &self.routines[&func];
        let (name, span) = (call.parts().0.word().unwrap_or(routine.name), routine.span);
        routine.body.ok_or(Failed)?;
        if values.len() != routine.params.len() {
            let error = self.miscounted(call, name, &counted(routine.params.len(), "argument"), args.len());
            return self.fail(error.note(span, "it is declared here"));
        }
        let converted = values.into_iter().zip(args).enumerate().map(|(index, (value, node))| {
            let routine = &self.routines[&func];
            let (param, ty) = (routine.params[index].name, routine.types[index].clone());
            self.convert(value, &ty, node.span, |wanted| format!("`{name}` takes {wanted} as `{param}`"))
        });
        has.extend(all(converted)?);
        Ok(has)
    }

    pub(super) fn miscounted(&self, call: &Node, name: &str, wanted: &str, given: usize) -> Diagnostic {
        let given = if given == 0 { "none".to_owned() } else { given.to_string() };
        let error = Diagnostic::error(call.span, format!("`{name}` takes {wanted}, but here it has {given}"));
        match (call.items(), self.parenthesis_after(call)) {
            (Some(_), _) => error,
            (None, Some(misplaced)) => misplaced,
            (None, None) => {
                error.hint(format!("a call is `({name} …)`, with the arguments inside the parentheses"))
            }
        }
    }

    /// The error of `f(x)`, if a bare name is written so.
    pub(super) fn parenthesis_after(&self, name: &Node) -> Option<Diagnostic> {
        let (source, within) = self.sources.locate(name.span);
        let inside =
            source.text[within.end as usize..].strip_prefix('(').filter(|_| name.items().is_none())?;
        let prefix = format!("({}{}", source.slice(within), if inside.starts_with(')') { "" } else { " " });
        let error = Diagnostic::error(name.span, "the parenthesis of a call comes before its name");
        Some(error.hint("move it there").fix(Span { end: name.span.end + 1, ..name.span }, prefix))
    }

    pub(super) fn call(
        &mut self,
        func: FuncId,
        has: Vec<Expr>,
        call: &Node,
        args: &'a [Node],
    ) -> Checked<Expr> {
        Ok(Expr::call(func, self.arguments(func, has, call, args)?, self.routines[&func].result()))
    }

    /// Calls what the object's own class has for a method.
    pub(super) fn call_method(
        &mut self,
        object: Expr,
        method: FuncId,
        call: &Node,
        args: &'a [Node],
    ) -> Checked<Expr> {
        let Ty::Class(class) = object.ty else { return Err(Failed) };
        let is_this =
            self.frame.class.is_some() && object.as_local() == self.this().and_then(|this| this.as_local());
        let args = self.arguments(method, vec![object], call, args)?;
        let kind = match self.callee(class, method, call.span)? {
            Callee::Known(method) if is_this => ExprKind::Call(method, args),
            callee => ExprKind::Method(callee, args),
        };
        Ok(Expr::new(kind, self.routines[&method].result()))
    }

    /// The whole program is known, so a method that nothing under a class overrides needs no table.
    fn callee(&mut self, class: ClassId, method: FuncId, span: Span) -> Checked<Callee> {
        let (family, root) = (self.classes[class.0].family, self.routines[&method].root);
        let overriders = &self.routines[&root].overriders;
        let next = overriders.get(overriders.partition_point(|&(layout, _)| layout <= family.first));
        if !next.is_some_and(|&(layout, _)| family.has(layout)) {
            return Ok(Callee::Known(method));
        }
        if let Some(table) = self.routines[&root].table {
            return Ok(Callee::Virtual(table));
        }
        let family_of =
            |func: FuncId| self.routines[&func].class.map_or(family, |class| self.classes[class.0].family);
        let (whole, start) = (family_of(root), self.module.methods.len());
        let parts = [root].into_iter().chain(overriders.iter().map(|&(_, func)| func));
        let parts: Vec<_> = parts.map(|func| (func, family_of(func))).collect();
        self.spend(whole.size.into(), span)?;
        self.module.methods.resize(start + usize::from(whole.size), root);
        for (func, part) in parts {
            self.module.methods[start + usize::from(part.first.0 - whole.first.0)..][..part.size.into()]
                .fill(func);
        }
        let table = (start as u32).wrapping_sub(whole.first.0.into());
        self.routine_mut(root).table = Some(table);
        Ok(Callee::Virtual(table))
    }
}

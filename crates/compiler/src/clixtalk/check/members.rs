//! Colon expressions: fields, methods and casts, one after another.

use super::classes::{Field, Member};
use super::expressions::Purpose;
use super::{Checked, Checker, Failed};
use crate::clixtalk::modules::ENGINE;
use crate::clixtalk::tree::Node;
use crate::ir::{ClassId, Expr, ExprKind, Ty, Type};
use crate::query::holes::is_hole;
use crate::{Diagnostic, Span, closest};

impl<'a> Checker<'a> {
    pub(super) fn members(&mut self, node: &'a Node, purpose: Purpose) -> Checked<Expr> {
        let Some((first, steps)) = node.parts().1.split_first() else {
            return self.malformed(node, "`:` takes an object and then its members", "(: shape area)");
        };
        if steps.is_empty() {
            return self.expression(first, purpose);
        }
        let parent = self.parent_named(first)?;
        let mut value = match (parent, self.this()) {
            (Some(parent), Some(this)) => this.cast(Ty::Class(parent)),
            _ => self.value(first)?,
        };
        let mut setup = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            if index > 0 && self.is_deep(index) {
                value = self.keep(value, &mut setup);
            }
            let purpose = if index + 1 == steps.len() { purpose } else { Purpose::Read };
            let before = first.span.to(if index == 0 { first.span } else { steps[index - 1].span });
            value = self.step(value, before, step, purpose, index == 0 && parent.is_some())?.at(step.span);
        }
        // What is assigned to must stay a field or an element, so the setup goes inside it.
        match value.operands_mut().into_iter().next() {
            Some(object) => *object = std::mem::replace(object, Expr::unknown()).after(setup),
            None => value = value.after(setup),
        }
        Ok(value)
    }

    /// The parent class, if this is the word `super`.
    fn parent_named(&mut self, first: &Node) -> Checked<Option<ClassId>> {
        let Some(class) =
            self.frame.class.filter(|_| first.word() == Some("super") && !self.is_taken("super"))
        else {
            return Ok(None);
        };
        let class = &self.classes[class.0];
        if class.parent.is_none() {
            return self.fail(Diagnostic::error(
                first.span,
                format!("`{}` extends no class, so it has no `super`", class.name),
            ));
        }
        Ok(class.parent)
    }

    /// `before` is the source of the object.
    fn step(
        &mut self,
        object: Expr,
        before: Span,
        step: &'a Node,
        purpose: Purpose,
        is_super: bool,
    ) -> Checked<Expr> {
        let (first, rest) = step.parts();
        let Some(name) = first.word() else {
            return self.malformed(
                step,
                "a field, a method or a cast is needed here",
                "(: shape (Square) side)",
            );
        };
        self.survey_members(&object.ty, first.span);
        if is_hole(name) && matches!(object.ty, Ty::Class(_) | Ty::Any) {
            return Ok(self.hole(first.span, purpose));
        }
        let member = if let Ty::Class(class) = object.ty { self.member(class, name) } else { None };
        let is_bare_list = step.items().is_some() && rest.is_empty();
        match member {
            Some(Member::Field(field)) => {
                let value = self.field(object, name, &field, purpose.of_variable(rest), first.span)?;
                self.element(value.at(first.span), step, purpose)
            }
            Some(Member::Method(_)) if purpose != Purpose::Read => {
                self.not_assignable(step, &format!("`{name}` is a method, and"))
            }
            Some(Member::Method(method)) if is_super => self.call(method, vec![object], step, rest),
            Some(Member::Method(method)) => self.call_method(object, method, step, rest),
            None => match self.class_named(name, first.span)? {
                Some(_) if is_bare_list && purpose != Purpose::Read => self.not_assignable(step, "a cast"),
                Some(class) if is_bare_list => self.cast(object, class, step.span),
                Some(_) if rest.is_empty() => {
                    let error = Diagnostic::error(first.span, "a cast has parentheses around its class");
                    self.fail(error.suggest(Some(format!("({name})"))))
                }
                None if is_bare_list && name.starts_with(char::is_uppercase) => {
                    self.no_class(name, first.span)
                }
                _ => self.no_member(&object.ty, before, name, first.span),
            },
        }
    }

    pub(super) fn field(
        &mut self,
        object: Expr,
        name: &str,
        field: &Field,
        purpose: Purpose,
        span: Span,
    ) -> Checked<Expr> {
        if !self.frame.class.is_some_and(|class| self.extends(class, field.owner)) {
            let home = format!("`{}` and its subclasses", self.classes[field.owner.0].name);
            self.permit(name, field.visibility, purpose, &home, [span, field.span])?;
        }
        Ok(object.field(field.index, field.ty.clone()))
    }

    fn cast(&mut self, value: Expr, class: ClassId, span: Span) -> Checked<Expr> {
        let ty = Ty::Class(class);
        match value.ty {
            _ if self.fits(&value, &ty) => Ok(self.converted(Expr { span: None, ..value }, &ty)),
            Ty::Class(from) if self.extends(class, from) => Ok(Expr::new(
                ExprKind::Unwrap(Type::Object(self.classes[class.0].family), Box::new(value)),
                ty,
            )),
            _ => self
                .fail(Diagnostic::error(span, format!("{} can never be {}", self.a(&value.ty), self.a(&ty)))),
        }
    }

    fn no_member(&mut self, ty: &Ty, object: Span, name: &str, span: Span) -> Checked<Expr> {
        if *ty == Ty::Unknown {
            return Err(Failed);
        }
        let message = match ty {
            Ty::Any => format!("this may be of any type, so it needs a cast to reach `{name}`"),
            Ty::Void => format!("this gives no value, so it has no `{name}`"),
            _ => format!("{} has no field or method called `{name}`", self.a(ty)),
        };
        let error = Diagnostic::error(span, message);
        if self.has_searched_enough() {
            return self.fail(error);
        }
        let under = |class: ClassId| {
            if let Ty::Class(above) = ty { self.extends(class, *above) } else { *ty == Ty::Any }
        };
        let owners = (0..self.classes.len()).rev().map(ClassId).filter(|&class| under(class));
        let owner = owners
            .map(|class| &self.classes[class.0])
            .filter(|class| class.members.get(name).is_some_and(|member| self.exists(member)));
        let owner = owner.min_by_key(|class| (class.file == ENGINE, class.family.first));
        let error = match (owner, ty) {
            (Some(owner), _) => error
                .hint(format!("`{}` has it, so cast to that", owner.name))
                .fix(object.after(), format!(" ({})", owner.name)),
            (None, Ty::Class(class)) => error.suggest(closest(name, self.member_names(*class))),
            _ if matches!(name, "length" | "size" | "len") => error.hint("write `(&len …)`"),
            _ if self.builtins.contains_key(name) => error.hint(format!("write `(&{name} …)`")),
            _ => error,
        };
        self.fail(error)
    }
}

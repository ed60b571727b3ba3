//! Declares the fields, methods and constructors of each class, after its parent's.

use super::classes::{Class, Field, Member};
use super::declarations::Visibility;
use super::scopes::Role;
use super::{Checked, Checker};
use crate::clixtalk::tree::Node;
use crate::ir::{ClassId, FuncId, LayoutId, Ty, Type};
use crate::spelling::counted;
use crate::{Diagnostic, Span, limits};

impl<'a> Checker<'a> {
    /// Declares the members of a class whose parent has been laid out.
    pub(super) fn lay_out(&mut self, id: ClassId) -> Checked<()> {
        let Class { file, body, parent, span, .. } = self.classes[id.0];
        let position =
            |class: ClassId| usize::from(self.classes[class.0].family.first.0 - LayoutId::FIRST_FREE.0);
        let inherited =
            parent.map(|parent| self.module.layouts[position(parent)].clone()).unwrap_or_default();
        self.spend(inherited.len(), span)?;
        self.module.layouts.push(inherited);
        self.frame.file = file;
        for form in body {
            let head = form.head().unwrap_or_default();
            _ = match (head, Visibility::of(head)) {
                (_, Some(visibility)) => self.declare_fields(id, form, visibility),
                ("func" | "proc", _) => self.declare_method(id, form),
                ("cons", _) => self.declare_constructor(id, form),
                ("var", _) => {
                    let error = Diagnostic::error(
                        form.parts().0.span,
                        "a field is `public`, `read`, `write` or `private`",
                    );
                    self.report(error.suggest(Some("private")));
                    self.declare_fields(id, form, Visibility::Public)
                }
                _ => self.malformed(
                    form,
                    "a class holds only fields, constructors and methods",
                    "(public (int x)) (proc show () …)",
                ),
            };
        }
        if self.classes[id.0].constructors.is_empty() {
            let inherited = self.parents_plain_constructor(id, span).unwrap_or(None);
            self.classes[id.0].constructors.insert(0, inherited);
        }
        Ok(())
    }

    fn declare_fields(&mut self, owner: ClassId, form: &'a Node, visibility: Visibility) -> Checked<()> {
        let position = self.module.layouts.len() - 1;
        for named in self.declarations(form.parts().1) {
            let (ty, index) = (self.resolve_type(named.ty), self.module.layouts[position].len());
            if index == limits::TYPES {
                let message = format!("this class has more than the limit of {} fields", limits::TYPES);
                return self.fail(Diagnostic::error(named.span, message));
            }
            if let Some(first) = self.rival(owner, named.name) {
                _ = self.twice::<()>(named.name, named.span, self.span_of(&first));
                continue;
            }
            let described = (named.name.to_owned(), self.runtime_type(&ty).unwrap_or(Type::Bool));
            self.module.types.classes[position].fields.push(described);
            self.module.layouts[position].push(ty.kind());
            let (class, field) =
                (&mut self.classes[owner.0], Field { index, ty, visibility, owner, span: named.span });
            class.members.insert(named.name, Member::Field(field.clone()));
            class.fields.push(field);
        }
        Ok(())
    }

    /// The member that a new one of this name would clash with, or override.
    fn rival(&self, class: ClassId, name: &str) -> Option<Member> {
        self.member(class, name).filter(|member| !self.is_engines(member))
    }

    fn span_of(&self, member: &Member) -> Span {
        match member {
            Member::Field(field) => field.span,
            Member::Method(method) => self.routines[method].span,
        }
    }

    fn declare_method(&mut self, class: ClassId, form: &'a Node) -> Checked<()> {
        let method = self.routine(form, Some(class))?;
        self.sign(method);
        let (name, span) = (self.routines[&method].name, self.routines[&method].span);
        match self.rival(class, name) {
            Some(Member::Method(above)) if self.routines[&above].class != Some(class) => {
                self.overrides(method, above)
            }
            Some(first) => return self.twice(name, span, self.span_of(&first)),
            None => {}
        }
        self.classes[class.0].members.insert(name, Member::Method(method));
        Ok(())
    }

    fn overrides(&mut self, method: FuncId, above: FuncId) {
        let (own, other) = (&self.routines[&method], &self.routines[&above]);
        let is_alike = |a: &Ty, b: &Ty| a == b || a.is_unknown() || b.is_unknown();
        let takes_the_same = own.types.len() == other.types.len()
            && own.types.iter().zip(&other.types).all(|(a, b)| is_alike(a, b));
        let gives_the_same = match (&own.role, &other.role) {
            (Role::Function(Ty::Class(own)), Role::Function(Ty::Class(other))) => self.extends(*own, *other),
            (Role::Function(own), Role::Function(other)) => is_alike(own, other),
            (own, other) => own == other,
        };
        let (root, layout) = (other.root, own.class.map(|class| self.classes[class.0].family.first));
        if !takes_the_same || !gives_the_same {
            let what = if takes_the_same { "give the same type" } else { "take the same parameters" };
            let error =
                Diagnostic::error(own.span, format!("`{}` overrides a method, so it must {what}", own.name));
            self.report(error.note(other.span, "this is the one that it overrides"));
        }
        self.routine_mut(method).root = root;
        self.routine_mut(root).overriders.extend(layout.map(|layout| (layout, method)));
    }

    fn declare_constructor(&mut self, class: ClassId, form: &'a Node) -> Checked<()> {
        let constructor = self.routine(form, Some(class))?;
        self.sign(constructor);
        let (count, span) = (self.routines[&constructor].types.len(), self.routines[&constructor].span);
        let Some(Some(first)) = self.classes[class.0].constructors.insert(count, Some(constructor)) else {
            return Ok(());
        };
        let message = format!("this class already has a constructor with {}", counted(count, "parameter"));
        let error = Diagnostic::error(span, message).note(self.routines[&first].span, "here is the first");
        self.fail(error.hint("constructors are told apart only by their number of parameters"))
    }

    /// What runs first when a constructor has no `(super …)`.
    pub(super) fn parents_plain_constructor(
        &mut self,
        class: ClassId,
        span: Span,
    ) -> Checked<Option<FuncId>> {
        let Some(parent) = self.classes[class.0].parent.map(|parent| &self.classes[parent.0]) else {
            return Ok(None);
        };
        if let Some(&constructor) = parent.constructors.get(&0) {
            return Ok(constructor);
        }
        let error =
            Diagnostic::error(span, format!("`{}` has no constructor without parameters", parent.name));
        let hint = format!(
            "give `{}` a constructor that begins with `(super …)` and its arguments",
            self.classes[class.0].name
        );
        self.fail(error.hint(hint))
    }
}

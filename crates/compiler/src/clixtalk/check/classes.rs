//! Classes: what extends what, and the fields and methods that each has.

use std::collections::BTreeMap;

use super::declarations::Visibility;
use super::names::Item;
use super::scopes::Role;
use super::{Checked, Checker};
use crate::clixtalk::modules::{ENGINE, FileId};
use crate::clixtalk::tree::Node;
use crate::ir::{ClassId, Family, FuncId, LayoutId, Ty, Type};
use crate::{Diagnostic, Span, closest, limits};

pub(super) struct Class<'a> {
    pub name: &'a str,
    pub span: Span,
    pub file: FileId,
    extends: Option<&'a Node>,
    body: &'a [Node],
    pub parent: Option<ClassId>,
    pub family: Family,
    /// Its own.
    pub members: BTreeMap<&'a str, Member>,
    pub fields: Vec<Field>,
    /// By their number of parameters. One that has nothing to do has no function.
    pub constructors: BTreeMap<usize, Option<FuncId>>,
    /// Makes an object whose fields have their first values, once one is needed.
    pub blank: Option<FuncId>,
}

#[derive(Clone)]
pub(super) enum Member {
    Field(Field),
    Method(FuncId),
}

#[derive(Clone)]
pub(super) struct Field {
    pub index: usize,
    pub ty: Ty,
    pub visibility: Visibility,
    pub owner: ClassId,
    pub span: Span,
}

impl<'a> Checker<'a> {
    pub(super) fn declare_class(&mut self, form: &'a Node) -> Checked<()> {
        let Some((node, rest)) = form.parts().1.split_first() else {
            return self.malformed(form, "a class needs a name", "(class Point (public (int x y)))");
        };
        let (name, extends) = (self.new_name(node)?, rest.first().filter(|parent| parent.word().is_some()));
        self.introduce(name, node.span, Item::Class(ClassId(self.classes.len())))?;
        let (members, fields, constructors) = Default::default();
        self.classes.push(Class {
            name,
            span: node.span,
            file: self.frame.file,
            extends,
            body: &rest[usize::from(extends.is_some())..],
            parent: None,
            family: Family::only(LayoutId::FIRST_FREE),
            members,
            fields,
            constructors,
            blank: None,
        });
        Ok(())
    }

    /// Numbers the classes so that each is followed by all that extend it, and gives them in that order.
    pub(super) fn arrange_classes(&mut self) -> Checked<Vec<ClassId>> {
        if let Some(class) = self.classes.get(limits::TYPES) {
            let message = format!("this program has more than the limit of {} classes", limits::TYPES);
            return self.fail(Diagnostic::error(class.span, message));
        }
        let (mut children, mut pending) = (vec![Vec::new(); self.classes.len()], Vec::new());
        let mut all_are_found = Ok(());
        for id in (0..self.classes.len()).rev().map(ClassId) {
            let parent = self.parent_of(id);
            all_are_found = all_are_found.and(parent.map(drop));
            self.classes[id.0].parent = parent.unwrap_or(None);
            parent.unwrap_or(None).map_or(&mut pending, |parent| &mut children[parent.0]).push((id, 0));
        }
        let mut order = Vec::new();
        while let Some((id, depth)) = pending.pop() {
            let class = &mut self.classes[id.0];
            if depth > limits::ANCESTORS {
                let error = Diagnostic::error(
                    class.span,
                    format!("this has more than the limit of {} ancestors", limits::ANCESTORS),
                );
                return self.fail(error);
            }
            class.family.first = LayoutId(LayoutId::FIRST_FREE.0 + order.len() as u16);
            order.push(id);
            pending
                .extend(std::mem::take(&mut children[id.0]).into_iter().map(|(child, _)| (child, depth + 1)));
        }
        if let Some(&(stranded, _)) = children.iter().flatten().next() {
            let Class { name, span, .. } =
                self.classes[self.lineage(stranded).nth(self.classes.len()).unwrap_or(stranded).0];
            return self
                .fail(Diagnostic::error(span, format!("`{name}` extends itself, in a cycle of classes")));
        }
        for &id in order.iter().rev() {
            let Class { parent, family, .. } = self.classes[id.0];
            parent.into_iter().for_each(|parent| self.classes[parent.0].family.size += family.size);
        }
        let described = order.iter().map(|id| &self.classes[id.0]).map(|class| clix_vm::Class {
            name: class.name.to_owned(),
            parent: class.parent.map(|parent| self.classes[parent.0].family.first),
            fields: Vec::new(),
        });
        self.module.types.classes = described.collect();
        all_are_found.map(|()| order)
    }

    fn parent_of(&mut self, id: ClassId) -> Checked<Option<ClassId>> {
        let Class { extends: Some(node), file, .. } = self.classes[id.0] else { return Ok(None) };
        let name = node.word().unwrap_or_default();
        self.frame.file = file;
        // `(class Player Player)` extends the one that it hides.
        let other = self.find(name, node.span, |item| matches!(item, Item::Class(class) if class != id))?;
        match other.map(|declared| declared.item) {
            Some(Item::Class(parent)) => Ok(Some(parent)),
            _ if name == self.classes[id.0].name => Ok(Some(id)),
            _ if name == "extends" => {
                let error = Diagnostic::error(node.span, "Clixtalk has no `extends`");
                self.fail(error.hint("the parent's name follows the class's own").fix(node.span, ""))
            }
            _ => self.no_class(name, node.span),
        }
    }

    pub(super) fn no_class<T>(&mut self, name: &str, span: Span) -> Checked<T> {
        let error = Diagnostic::error(span, format!("there is no class called `{name}`"));
        let error = match self.has_said_enough() {
            true => error,
            false => {
                self.hidden(name, &error).unwrap_or_else(|| error.suggest(closest(name, self.class_names())))
            }
        };
        self.fail(error)
    }

    /// A class, its parent, and so on.
    pub(super) fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |class| self.classes[class.0].parent)
    }

    /// A class extends itself too.
    pub(super) fn extends(&self, class: ClassId, ancestor: ClassId) -> bool {
        self.classes[ancestor.0].family.has(self.classes[class.0].family.first)
    }

    pub(super) fn member(&self, class: ClassId, name: &str) -> Option<Member> {
        self.lineage(class).find_map(|class| self.classes[class.0].members.get(name)).cloned()
    }

    pub(super) fn member_names(&self, class: ClassId) -> Vec<&'a str> {
        self.lineage(class).flat_map(|class| self.classes[class.0].members.keys().copied()).collect()
    }

    /// Such a member gives way to any name of the program's, so that a new one breaks nothing.
    pub(super) fn is_engines(&self, member: &Member) -> bool {
        match member {
            Member::Field(field) => self.classes[field.owner.0].file == ENGINE,
            Member::Method(method) => self.routines[method].file == ENGINE,
        }
    }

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
        let message = format!(
            "this class already has a constructor with {}",
            crate::spelling::counted(count, "parameter")
        );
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

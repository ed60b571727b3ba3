//! Classes: what extends what, and what each inherits.

use std::collections::BTreeMap;

use super::declarations::Visibility;
use super::names::Item;
use super::{Checked, Checker};
use crate::clixtalk::modules::{ENGINE, FileId};
use crate::clixtalk::tree::Node;
use crate::ir::{ClassId, Family, FuncId, LayoutId, Ty};
use crate::{Diagnostic, Span, closest, limits};

pub(super) struct Class<'a> {
    pub name: &'a str,
    pub span: Span,
    pub file: FileId,
    extends: Option<&'a Node>,
    pub body: &'a [Node],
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
            let cycle = self.lineage(stranded).skip(self.classes.len()).take(self.classes.len());
            let Class { name, span, .. } = self.classes[cycle.map(|id| id.0).min().unwrap_or(stranded.0)];
            return self
                .fail(Diagnostic::error(span, format!("`{name}` extends itself, in a cycle of classes")));
        }
        for &id in order.iter().rev() {
            let Class { parent, family, .. } = self.classes[id.0];
            parent.into_iter().for_each(|parent| self.classes[parent.0].family.size += family.size);
        }
        let described = order.iter().map(|id| &self.classes[id.0]).map(|class| clix_vm::Class {
            name: class.name.to_owned(),
            key: String::new(),
            parent: class.parent.map(|parent| self.classes[parent.0].family.first),
            fields: Vec::new(),
        });
        self.module.types.classes = described.collect();
        all_are_found.map(|()| order)
    }

    fn parent_of(&mut self, id: ClassId) -> Checked<Option<ClassId>> {
        let Class { extends: Some(node), file, .. } = self.classes[id.0] else {
            return Ok(self
                .namesakes(self.classes[id.0].name)
                .find(|&other| other != id && self.is_tabled(other)));
        };
        let name = node.word().unwrap_or_default();
        if self.is_tabled(id) {
            return Ok(self.namesakes(name).last());
        }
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

    /// The classes of a name, in any file. The engine's comes first.
    fn namesakes(&self, name: &str) -> impl Iterator<Item = ClassId> {
        let all = self.names.get(name).into_iter().flatten();
        all.filter_map(|declared| if let Item::Class(class) = declared.item { Some(class) } else { None })
    }

    pub(super) fn is_tabled(&self, class: ClassId) -> bool {
        let end = self.classes.partition_point(|class| class.file == ENGINE);
        (end.saturating_sub(self.library.tabled)..end).contains(&class.0)
    }

    pub(super) fn no_class<T>(&mut self, name: &str, span: Span) -> Checked<T> {
        let error = Diagnostic::error(span, format!("there is no class called `{name}`"));
        let error = match self.has_searched_enough() {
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
        let mut named = self.lineage(class).filter_map(|class| self.classes[class.0].members.get(name));
        named.find(|member| self.exists(member)).cloned()
    }

    /// Not even a subclass knows of the engine's private fields.
    pub(super) fn exists(&self, member: &Member) -> bool {
        let is_private = matches!(member, Member::Field(field) if field.visibility == Visibility::Private);
        !is_private || self.frame.file == ENGINE || !self.is_engines(member)
    }

    pub(super) fn member_names(&self, class: ClassId) -> Vec<&'a str> {
        let members = self.lineage(class).flat_map(|class| &self.classes[class.0].members);
        members.filter(|(_, member)| self.exists(member)).map(|(name, _)| *name).collect()
    }

    /// Such a member gives way to any name of the program's, so that a new one breaks nothing.
    pub(super) fn is_engines(&self, member: &Member) -> bool {
        match member {
            Member::Field(field) => self.classes[field.owner.0].file == ENGINE,
            Member::Method(method) => self.routines[method].file == ENGINE,
        }
    }
}

//! What a name means, and what to say when it means nothing.

use super::classes::{Field, Member};
use super::declarations::Visibility;
use super::{Checked, Checker};
use crate::clixtalk::modules::{ENGINE, FileId};
use crate::clixtalk::tree::{KEYWORDS, Node};
use crate::ir::{ClassId, Expr, FuncId};
use crate::query::holes::is_hole;
use crate::{Diagnostic, Span, closest};

#[derive(Clone, Copy, Debug)]
pub(super) enum Item {
    Global(usize),
    Constant(usize),
    Function(FuncId),
    Class(ClassId),
}

impl Item {
    /// Of two with one name, the lower wins. One file cannot have two of a rank.
    fn rank(self) -> u8 {
        match self {
            Self::Global(_) | Self::Constant(_) => 0,
            Self::Function(_) => 1,
            Self::Class(_) => 2,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Declared {
    pub item: Item,
    pub file: FileId,
    pub span: Span,
}

pub(super) enum Meaning {
    Local(Expr),
    /// One that a function declares.
    Constant(Expr),
    This(Expr),
    Field(Field),
    Method(FuncId),
    Item(Item),
}

/// Words of other languages, with what Clixtalk has in their place.
#[rustfmt::skip]
const FOREIGN: [(&str, &str); 27] = [
    ("and", "&&"), ("or", "||"), ("not", "!"), ("mod", "%"), ("set", "="), ("setq", "="), ("setf", "="),
    ("defun", "func"), ("def", "func"), ("fn", "func"), ("function", "func"), ("define", "let"), ("cond", "if"),
    ("foreach", "each"), ("nil", "null"), ("None", "null"), ("True", "true"), ("False", "false"), ("self", "this"),
    ("println", "&print"), ("display", "&print"), ("echo", "&print"), ("length", "&len"), ("size", "&len"),
    ("append", "&push"), ("raise", "throw"), ("case", "switch"),
];

impl<'a> Checker<'a> {
    pub(super) fn introduce(&mut self, name: &'a str, span: Span, item: Item) -> Checked<()> {
        let (file, others) = (self.frame.file, self.names.entry(name).or_default());
        let mut own = others.iter().rev().take_while(|other| other.file == file);
        if let Some(first) = own.find(|other| other.item.rank() == item.rank()).map(|other| other.span) {
            return self.twice(name, span, first);
        }
        others.push(Declared { item, file, span });
        Ok(())
    }

    pub(super) fn twice<T>(&mut self, name: &str, span: Span, other: Span) -> Checked<T> {
        let (first, second) = (span.min(other), span.max(other));
        let error = Diagnostic::error(second, format!("`{name}` is declared twice"));
        self.fail(error.note(first, "here is the first").hint("give one of them another name"))
    }

    /// 0 for the file's own, 1 for an import's and 2 for the engine's.
    fn distance(&self, declared: &Declared) -> Option<u8> {
        let is_private = matches!(declared.item, Item::Global(index) if self.globals[index].visibility == Visibility::Private);
        match declared.file {
            file if file == self.frame.file => Some(0),
            ENGINE => (!is_private).then_some(2),
            file => (!is_private && self.files[self.frame.file].imports.contains(&file)).then_some(1),
        }
    }

    /// The top-level things of this name that the file sees, each with its precedence.
    pub(super) fn visible(&self, name: &str) -> impl Iterator<Item = ((bool, u8, u8), Declared)> {
        self.names.get(name).into_iter().flatten().filter_map(|declared| {
            let distance = self.distance(declared)?;
            Some(((distance == 2, declared.item.rank(), distance), *declared))
        })
    }

    /// The first in precedence of those that are `wanted`. It is an error if two imports offer it.
    pub(super) fn find(
        &mut self,
        name: &str,
        span: Span,
        wanted: impl Fn(Item) -> bool,
    ) -> Checked<Option<Declared>> {
        let candidates = || self.visible(name).filter(|(_, declared)| wanted(declared.item));
        let Some((order, first)) = candidates().min_by_key(|(order, _)| *order) else { return Ok(None) };
        let Some((_, second)) = candidates().filter(|(other, _)| *other == order).nth(1) else {
            return Ok(Some(first));
        };
        let [a, b] = [first, second].map(|declared| &self.files[declared.file].name);
        let error = Diagnostic::error(span, format!("`{name}` could be that of {a} or that of {b}"));
        self.fail(error.note(first.span, "one").note(second.span, "the other").hint("rename one of them"))
    }

    pub(super) fn class_named(&mut self, name: &str, span: Span) -> Checked<Option<ClassId>> {
        let found = self.find(name, span, |item| matches!(item, Item::Class(_)))?;
        Ok(found.and_then(|declared| if let Item::Class(class) = declared.item { Some(class) } else { None }))
    }

    /// Whether the program has a function, a method or a class by this name, to which an added word gives way.
    pub(super) fn is_callable(&self, name: &str) -> bool {
        let member = self.frame.class.and_then(|class| self.member(class, name));
        matches!(member, Some(Member::Method(_)))
            || self
                .visible(name)
                .any(|(_, declared)| matches!(declared.item, Item::Function(_) | Item::Class(_)))
    }

    /// Whether the program has anything by this name.
    pub(super) fn is_taken(&self, name: &str) -> bool {
        self.frame.binding(name).is_some()
            || is_hole(name)
            || self.frame.class.is_some_and(|class| self.member(class, name).is_some())
            || self.visible(name).next().is_some()
    }

    pub(super) fn meaning(&mut self, name: &str, span: Span) -> Checked<Option<Meaning>> {
        if let Some(binding) = self.frame.binding(name) {
            let value = binding.value.clone();
            return Ok(Some(if binding.is_constant {
                Meaning::Constant(value)
            } else {
                Meaning::Local(value)
            }));
        }
        let member = self.frame.class.and_then(|class| self.member(class, name));
        let is_own = member.as_ref().is_some_and(|member| !self.is_engines(member));
        let item = if is_own { None } else { self.find(name, span, |_| true)? };
        Ok(match (item, member) {
            (Some(declared), _) => Some(Meaning::Item(declared.item)),
            (None, Some(Member::Field(field))) => Some(Meaning::Field(field)),
            (None, Some(Member::Method(method))) => Some(Meaning::Method(method)),
            (None, None) => self.this().filter(|_| name == "this").map(Meaning::This),
        })
    }

    pub(super) fn unknown<T>(&mut self, name: &str, span: Span) -> Checked<T> {
        let error = Diagnostic::error(span, format!("there is nothing called `{name}`"));
        let error = if self.has_searched_enough() { error } else { self.advised(name, error) };
        self.fail(error)
    }

    fn advised(&self, name: &str, error: Diagnostic) -> Diagnostic {
        if let Some(hidden) = self.hidden(name, &error) {
            return hidden;
        }
        let pieces: Vec<&str> = name.split('-').collect();
        let is_value = |piece: &&str| piece.parse::<u64>().is_ok() || self.is_taken(piece);
        let splits = name.match_indices('-').take(20).map(|(at, _)| vec![&name[..at], &name[at + 1..]]);
        let is_numbered = pieces.len() == 2 && pieces[1].parse::<u64>().is_ok();
        let operands =
            splits.chain([pieces.clone()]).find(|parts| parts.len() > 1 && parts.iter().all(is_value));
        if let Some(operands) = operands.or(is_numbered.then_some(pieces)) {
            let prefix = format!("(- {})", operands.join(" "));
            let hint = format!("a hyphen is part of a name; to subtract, write `{prefix}`");
            return error.hint(hint).fix(error.span, prefix);
        }
        let span = error.span;
        let foreign = FOREIGN.into_iter().find(|(word, _)| *word == name).map(|(_, own)| own.to_owned());
        match name {
            "this" | "super" => {
                Diagnostic::error(error.span, format!("`{name}` is only for the inside of a class"))
            }
            "else" => error.hint("`else` is the test of the last clause, inside the parentheses of its `if`"),
            "new" => error.hint("a class's name makes an object, as in `(Point 1 2)`"),
            _ if self.builtins.contains_key(name) => error.suggest(foreign.or(Some(format!("&{name}")))),
            _ => error.suggest(foreign.or_else(|| closest(name, self.names_at(span)).map(str::to_owned))),
        }
    }

    /// The error for a name that the program has, but not here.
    pub(super) fn hidden(&self, name: &str, error: &Diagnostic) -> Option<Diagnostic> {
        if let Some(declared) = self
            .names
            .get(name)
            .and_then(|all| all.iter().find(|one| one.file != ENGINE && self.distance(one).is_none()))
        {
            let file = &self.files[declared.file].name;
            return Some(if self.files[self.frame.file].imports.contains(&declared.file) {
                let error = Diagnostic::error(error.span, format!("`{name}` is private to {file}"));
                error.note(declared.span, "declared here").hint("declare it with `public`, `read` or `write`")
            } else {
                error.hint(format!("{file} has one, but a file sees only the modules that it imports itself"))
            });
        }
        let is_let = |form: &&Node| {
            form.head() == Some("let") && form.parts().1.first().and_then(|node| node.word()) == Some(name)
        };
        let local = self.files[self.frame.file].forms.iter().find(is_let).filter(|_| !self.frame.is_top())?;
        let hint = "to share it, declare it with `var` or `const`";
        Some(
            error.hint(hint).note(local.span, "this is a local of the top level, which functions cannot see"),
        )
    }

    /// The words that could stand at a place.
    fn names_at(&self, span: Span) -> Vec<&'a str> {
        let (source, within) = self.sources.locate(span);
        let is_first = source.text[..within.start as usize].ends_with('(');
        let tops =
            self.names.iter().filter(|(_, all)| all.iter().any(|declared| self.distance(declared).is_some()));
        let members = self.frame.class.map(|class| self.member_names(class)).unwrap_or_default();
        let stands_alone =
            |word: &str| matches!(word, "true" | "false" | "null" | "return" | "break" | "continue");
        let words = KEYWORDS
            .into_iter()
            .chain(["each", "let", "const"])
            .filter(|word| is_first || stands_alone(word));
        self.frame.names().chain(members).chain(tops.map(|(name, _)| *name)).chain(words).collect()
    }

    pub(super) fn class_names(&self) -> impl Iterator<Item = &'a str> {
        let is_class = |declared: &Declared| {
            matches!(declared.item, Item::Class(_)) && self.distance(declared).is_some()
        };
        self.names.iter().filter(move |(_, all)| all.iter().any(is_class)).map(|(name, _)| *name)
    }
}

//! Sorts the top-level forms of each file, and declares their names.

use super::names::Item;
use super::types::Written;
use super::{Checked, Checker, Failed, events};
use crate::clixtalk::modules::FileId;
use crate::clixtalk::tree::{KEYWORDS, Kind, Node};
use crate::ir::{Ty, Variable};
use crate::{Diagnostic, Span, limits};

/// What may be done with a variable from outside its class or its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Visibility {
    Public,
    Read,
    Write,
    Private,
}

impl Visibility {
    pub fn of(word: &str) -> Option<Self> {
        Some(match word {
            "public" => Self::Public,
            "read" => Self::Read,
            "write" => Self::Write,
            "private" => Self::Private,
            _ => return None,
        })
    }
}

/// A name with the type that a declaration writes for it.
#[derive(Clone, Copy)]
pub(super) struct Named<'a> {
    pub name: &'a str,
    pub span: Span,
    pub ty: Written<'a>,
}

/// By its index among the module's globals.
pub(super) struct Global<'a> {
    pub named: Named<'a>,
    pub file: FileId,
    pub visibility: Visibility,
    /// Whether anything but its own file's statements uses it.
    pub is_shared: bool,
}

impl<'a> Checker<'a> {
    /// Gives each file's statements.
    pub(super) fn declare_all(&mut self) -> Vec<Vec<&'a Node>> {
        let files = self.files.iter().enumerate();
        let statements = files.map(|(id, file)| {
            self.frame.file = id;
            let rest: Vec<&Node> = file.forms.iter().filter(|form| !self.declare(form)).collect();
            // These words give way to the file's own names, which are only now all known.
            rest.into_iter().filter(|form| !self.declare_addition(form)).collect()
        });
        statements.collect()
    }

    /// Gives whether the form is a declaration.
    fn declare(&mut self, form: &'a Node) -> bool {
        let head = form.head().unwrap_or_default();
        _ = match (head, Visibility::of(head)) {
            _ if events::is_event_group(form) => self.declare_handlers(form),
            ("class", _) => self.declare_class(form),
            ("func" | "proc", _) => self.declare_function(form),
            ("var", _) => self.declare_globals(form, Visibility::Private),
            (_, Some(visibility)) => self.declare_globals(form, visibility),
            _ => return false,
        };
        true
    }

    fn declare_addition(&mut self, form: &'a Node) -> bool {
        let Some(head) = form.head().filter(|head| !self.is_callable(head)) else { return false };
        _ = match head {
            "const" => self.declare_constant(form),
            "title" => self.title(form),
            "players" => self.players(form),
            _ if self.was_meant_for_handlers(form) => self.declare_handlers(form),
            _ => return false,
        };
        true
    }

    fn declare_globals(&mut self, form: &'a Node, visibility: Visibility) -> Checked<()> {
        for named in self.declarations(form.parts().1) {
            if self.introduce(named.name, named.span, Item::Global(self.globals.len())).is_ok() {
                self.globals.push(Global { named, file: self.frame.file, visibility, is_shared: false });
                self.module.globals.push(Variable { name: named.name.to_owned(), ty: Ty::Unknown });
            }
        }
        Ok(())
    }

    pub(super) fn type_globals(&mut self) {
        for index in 0..self.globals.len() {
            self.frame.file = self.globals[index].file;
            self.module.globals[index].ty = self.resolve_type(self.globals[index].named.ty);
        }
    }

    /// The names in a run of `(type name…)`.
    pub(super) fn declarations(&mut self, nodes: &'a [Node]) -> Vec<Named<'a>> {
        if let [first @ Node { kind: Kind::Word(_), .. }, .., last] = nodes
            && nodes[1..].iter().any(|node| node.word().is_some())
        {
            let span = first.span.to(last.span);
            let error = Diagnostic::error(span, "a declaration has parentheses of its own");
            self.report(
                error
                    .hint("put the type and its names inside them")
                    .fix(span, format!("({})", self.sources.slice(span))),
            );
            return self.declaration(nodes);
        }
        let each = nodes.iter().flat_map(|node| match node.items() {
            Some(items) if !items.is_empty() => self.declaration(items),
            _ => self.malformed(node, "this should be a type and its names", "(int x y)").unwrap_or_default(),
        });
        each.collect()
    }

    fn declaration(&mut self, items: &'a [Node]) -> Vec<Named<'a>> {
        let Ok((ty, names)) = self.written_type(items) else { return Vec::new() };
        if names.is_empty() {
            let error = Diagnostic::error(items[0].span, "this declaration needs a type and then a name");
            self.report(error.hint("write it as in `(int x y)`"));
        }
        let named = names.iter().filter_map(|node| {
            if !matches!(node.kind, Kind::Word(_) | Kind::Invalid) {
                let error = Diagnostic::error(node.span, "a declaration has only names after its type");
                let hint = "give a variable its value with `(= x 5)`, or declare it with `(let x 5)`";
                return self.fail(error.hint(hint)).ok();
            }
            Some(Named { name: self.new_name(node).ok()?, span: node.span, ty })
        });
        named.collect()
    }

    /// A word that a program may give to something of its own.
    pub(super) fn new_name(&mut self, node: &'a Node) -> Checked<&'a str> {
        match node.word() {
            Some(word) if KEYWORDS.contains(&word) => {
                let error =
                    Diagnostic::error(node.span, format!("`{word}` is a keyword, and cannot be a name"));
                self.report(error.hint("choose another name"));
                Ok(word)
            }
            Some(word) => Ok(word),
            None if node.is_invalid() => Err(Failed),
            None => {
                let error = Diagnostic::error(node.span, "a name is needed here");
                self.fail(error.hint("a name begins with a letter or `_`"))
            }
        }
    }

    /// Checks that a setting is in the main file, and comes once.
    fn setting(&mut self, form: &Node, is_set: bool) -> Checked<()> {
        let word = form.head().unwrap_or_default();
        if self.frame.file + 1 < self.files.len() {
            return self.fail(Diagnostic::error(form.span, format!("`{word}` belongs in the main file")));
        }
        if is_set {
            self.fail(Diagnostic::error(form.span, format!("`{word}` is given twice")))
        } else {
            Ok(())
        }
    }

    fn title(&mut self, form: &Node) -> Checked<()> {
        self.setting(form, self.outline.title.is_some())?;
        let [Node { kind: Kind::Text(title), .. }] = form.parts().1 else {
            return self.malformed(form, "`title` takes one string in quotes", "(title \"My game\")");
        };
        self.outline.title = Some(title.clone());
        Ok(())
    }

    fn players(&mut self, form: &Node) -> Checked<()> {
        self.setting(form, self.outline.players.is_some())?;
        let count = |node: &Node| if let Kind::Integer(count) = node.kind { Some(count) } else { None };
        let (least, most) = match form.parts().1.iter().map(count).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[least @ most]) | Some(&[least, most]) => (least, most),
            _ => {
                return self.malformed(
                    form,
                    "`players` takes the fewest and the most, as numbers",
                    "(players 2 4)",
                );
            }
        };
        if least < 1 || least > most || most > limits::PLAYERS as i64 {
            let message = format!(
                "`players` goes from the fewest, at least 1, to the most, at most {}",
                limits::PLAYERS
            );
            return self.fail(Diagnostic::error(form.span, message));
        }
        self.outline.players = Some(least as u32..=most as u32);
        Ok(())
    }
}

//! What the checker knows at one place of a script.

use serde::Serialize;
use ts_rs::TS;

use super::Location;
use crate::ir::Ty;
use crate::{Diagnostic, Severity, Sources, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    #[default]
    Variable,
    Field,
    Constant,
    Function,
    Class,
    Keyword,
    Builtin,
    Event,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(rename = "Meaning")]
pub struct Symbol {
    pub name: String,
    pub sort: Sort,
    pub signature: String,
    pub help: String,
    pub definition: Option<Location>,
    /// The class that has it, if it is a member.
    #[serde(skip)]
    pub owner: String,
    /// A use of it, with a hole for each argument.
    #[serde(skip)]
    pub(crate) template: String,
    /// The part of the manual that a built-in is in.
    #[serde(skip)]
    pub(crate) group: &'static str,
    /// What it may give.
    #[serde(skip)]
    pub(crate) types: Vec<Ty>,
    /// Whether it makes a statement by itself.
    #[serde(skip)]
    pub(crate) acts: bool,
    #[serde(skip)]
    pub(crate) is_assignable: bool,
}

impl Symbol {
    pub(crate) fn new(name: &str, sort: Sort, signature: String, ty: Ty) -> Self {
        Self { name: name.into(), template: name.into(), sort, signature, types: vec![ty], ..Self::default() }
    }

    /// With the `//` comment above a declaration that begins its line, or nearly, as its help.
    pub(crate) fn declared(self, sources: &Sources, span: Span) -> Self {
        let (source, within) = sources.locate(span);
        let above = source.text[..source.line_span(within.start).start as usize].lines().rev();
        let mut lines = Vec::from_iter(above.map_while(|line| line.trim().strip_prefix("//")).map(str::trim));
        lines.reverse();
        Self { definition: Some(sources.location(span)), help: lines.join(" "), ..self }
    }
}

/// A checker fills it in as it passes the place.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub(crate) at: u32,
    /// Those that hide others come first. `None` until the place is reached.
    pub symbols: Option<Vec<Symbol>>,
    /// Whether the place is after a `.`, or a step of a `:`.
    pub(crate) is_member: bool,
    /// Whether a hole there is assigned to.
    pub(crate) is_target: bool,
    pub(crate) is_in_loop: bool,
    /// Whether a `return` there may have a value, and whether it may have none.
    pub(crate) returns: (bool, bool),
    /// The types that a hole there may have. `None` is any.
    pub(crate) fitting: Option<Vec<Ty>>,
    /// Whether the checker came to a hole there, and whether its statement is yet to be tried with each type.
    pub(crate) is_met: bool,
    pub(crate) is_untried: bool,
    /// The type that the hole is being tried with.
    pub(crate) assumed: Option<Ty>,
}

impl Survey {
    pub(crate) fn at(at: u32) -> Self {
        Self { at, ..Self::default() }
    }

    pub(crate) fn awaits(&self, span: Span) -> bool {
        self.symbols.is_none() && span.touches(self.at)
    }

    /// Each type that something here has, and these, once. None unless a hole waits for its trials.
    pub(crate) fn take_trials(&mut self, more: impl IntoIterator<Item = Ty>) -> Vec<Ty> {
        let mut types = Vec::new();
        if std::mem::take(&mut self.is_untried) {
            let known = self.symbols.iter().flatten().flat_map(|symbol| symbol.types.iter().cloned());
            for ty in known.chain(more).filter(|ty| !ty.is_unknown()) {
                if !types.contains(&ty) {
                    types.push(ty);
                }
            }
        }
        types
    }

    /// A type fits if no error is about the hole, and no other type leaves fewer errors elsewhere.
    pub(crate) fn judge(&mut self, trials: Vec<(Ty, Vec<Diagnostic>)>) {
        let counted = trials.into_iter().filter_map(|(ty, mut found)| {
            found.retain(|found| found.severity == Severity::Error);
            found.iter().all(|error| !error.span.touches(self.at)).then_some((ty, found.len()))
        });
        let counted = Vec::from_iter(counted);
        let fewest = counted.iter().map(|(_, errors)| *errors).min();
        let best = counted.into_iter().filter(|(_, errors)| Some(*errors) == fewest);
        (self.fitting, self.assumed) = (Some(best.map(|(ty, _)| ty).collect()), None);
    }

    pub(crate) fn admits(&self, test: impl Fn(&Ty) -> bool) -> bool {
        self.fitting.as_ref().is_none_or(|types| types.iter().any(test))
    }
}

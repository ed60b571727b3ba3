//! Code Tree Mode: walking the tree, and making, filling and removing its branches.

use serde::Serialize;
use ts_rs::TS;

use super::holes::{self, hole};
use super::menus::Menus;
use super::tree::{Branch, Slot};
use super::{Document, Edit, Extent, Language, MenuItem, Way};
use crate::{Source, Span, clixtalk, tiler};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Menu {
    /// What an item's text takes the place of.
    pub range: Extent,
    pub title: String,
    pub items: Vec<MenuItem>,
    /// An error around it has kept the checker away, so its types are not known.
    #[serde(skip)]
    is_in_doubt: bool,
}

impl Document<'_> {
    /// `None` if its brackets do not match.
    fn tree(&self) -> Option<Branch> {
        match self.language {
            Language::Tiler => tiler::grammar::tree(&self.source),
            Language::Clixtalk => clixtalk::grammar::tree(&self.source),
        }
    }

    fn span(&self, Extent { start, end }: Extent) -> Span {
        Span { start: self.source.offset(start.min(end)), end: self.source.offset(end.max(start)) }
    }

    /// The same file, with a change.
    fn with(&self, span: Span, text: &str) -> Self {
        let mut whole = self.source.text.clone();
        whole.replace_range(span.range(), text);
        Self { source: Source::new(&self.source.name, &whole), ..*self }
    }

    fn hole_for(&self, slot: Slot) -> String {
        hole(slot.label()) + if slot == Slot::Statement { self.language.ending() } else { "" }
    }

    pub fn walk(&self, from: Extent, way: Way) -> Option<Extent> {
        let span = self.span(from);
        Some(self.source.extent(self.tree()?.walk(span, way).unwrap_or(span)))
    }

    /// All that could stand in place of a hole, or of any other branch.
    pub fn menu(&self, of: Extent) -> Option<Menu> {
        let (span, tree) = (self.span(of), self.tree()?);
        let path = tree.path(span);
        let branch = path.last().map(|&(parent, index)| &parent.children[index])?;
        let label = holes::label(self.source.slice(span));
        // A hole may be inside a string.
        let (span, slot) = match label.and_then(Slot::labelled) {
            Some(slot) => (span, slot),
            None => (branch.span, Some(branch.slot).filter(|&slot| slot != Slot::Fixed)?),
        };
        let is_quoted = self.source.slice(span).starts_with(['"', '\'']) && slot == Slot::Class;
        let span = if is_quoted { Span { start: span.start + 1, end: span.end - 1 } } else { span };
        let emptied = self.with(span, &self.hole_for(slot));
        let survey = (self.surveyor)(&emptied.source.text, span.start + '‹'.len_utf8() as u32);
        let is_in_doubt = matches!(slot, Slot::Value | Slot::Member) && !survey.is_met;
        let items = Menus { language: self.language, survey: &survey }.of(slot);
        Some(Menu {
            range: self.source.extent(span),
            title: label.unwrap_or(slot.label()).into(),
            items,
            is_in_doubt,
        })
    }

    /// Adds a hole beside a branch, or else beside the nearest one around it that can have another. Empty
    /// brackets get it inside.
    pub fn insertion(&self, beside: Extent, is_before: bool) -> Option<Edit> {
        let tree = self.tree()?;
        let path = tree.path(self.span(beside));
        let here = path.last().map_or(&tree, |&(parent, index)| &parent.children[index]);
        let inside = here.children.is_empty().then_some((here, 0));
        let outer = path.iter().rev().map(|&(parent, index)| (parent, index + usize::from(!is_before)));
        inside.into_iter().chain(outer).find_map(|(parent, index)| {
            let (first, slot) = parent.repeats.filter(|(first, _)| index >= *first)?;
            let (at, text) = self.spaced(parent, index, index > first, slot, std::ptr::eq(parent, &tree));
            let (changed, start) = (self.with(at, &text), at.start + text.find('‹')? as u32);
            let made = Span { start, end: start + self.hole_for(slot).len() as u32 };
            let menu = changed.menu(changed.source.extent(made))?;
            (!menu.items.is_empty() && !menu.is_in_doubt)
                .then(|| Edit { range: self.source.extent(at), text })
        })
    }

    /// Where a new child of this index goes, and its text.
    fn spaced(
        &self,
        parent: &Branch,
        index: usize,
        has_like: bool,
        slot: Slot,
        is_root: bool,
    ) -> (Span, String) {
        let (source, hole) = (&self.source, self.hole_for(slot));
        let step = if self.language == Language::Tiler { 4 } else { 2 };
        let outer = source.indent(parent.span.start);
        let line = |indent: usize| format!("\n{}", " ".repeat(indent));
        let (before, after) =
            (index.checked_sub(1).map(|index| &parent.children[index]), parent.children.get(index));
        let gap = |beside: &Branch| {
            let (column, indent) =
                (source.column(beside.span.start) as usize - 1, source.indent(beside.span.start));
            match (slot.has_own_line(), self.language) {
                _ if is_root => "\n\n".to_owned(),
                (true, _)
                    if column == indent && (has_like || before.is_none())
                        || slot == Slot::Clause && has_like =>
                {
                    line(column)
                }
                (true, Language::Clixtalk) => line(outer + step),
                (false, Language::Tiler) => ", ".to_owned(),
                _ => " ".to_owned(),
            }
        };
        match (before, after) {
            (Some(before), _) => {
                // A comment at the end of the line stays with what it is about.
                let rest = source.rest_of_line(before.span.end as usize);
                let comment = if rest.trim_start().starts_with("//") && gap(before).starts_with('\n') {
                    rest.len()
                } else {
                    0
                };
                (before.span.after().shifted(comment as u32), gap(before) + &hole)
            }
            (None, Some(after)) => (after.span.before(), hole + &gap(after)),
            (None, None) if is_root => (parent.span.after(), hole + "\n"),
            (None, None) => {
                let is_block = self.language == Language::Tiler && slot.has_own_line();
                let within = Span { start: parent.span.start + 1, end: parent.span.end - 1 };
                let at = if source.slice(within).trim().is_empty() { within } else { within.before() };
                (at, if is_block { line(outer + step) + &hole + &line(outer) } else { hole })
            }
        }
    }

    /// Takes a branch away, or leaves a hole if its place must be filled.
    pub fn removal(&self, of: Extent) -> Option<Edit> {
        let tree = self.tree()?;
        let &(parent, index) = tree.path(self.span(of)).last()?;
        let branch = &parent.children[index];
        let is_needed = parent.repeats.is_none_or(|(first, _)| index < first);
        if is_needed || branch.slot == Slot::Value && !holes::is_hole(self.source.slice(branch.span)) {
            let text = (branch.slot != Slot::Fixed).then(|| self.hole_for(branch.slot))?;
            return Some(Edit { range: self.source.extent(branch.span), text });
        }
        let (text, is_gap) = (&self.source.text, |char: char| char.is_whitespace() || char == ',');
        let start = text[..branch.span.start as usize].trim_end_matches(is_gap).len();
        let end = text.len() - text[branch.span.end as usize..].trim_start_matches(is_gap).len();
        let follows_comment = self.source.slice(self.source.line_span(start as u32)).contains("//");
        let range = match index == 0 && parent.children.len() > 1 || follows_comment {
            true => branch.span.start as usize..end,
            false => start..branch.span.end as usize,
        };
        Some(Edit { range: self.source.extent(Span::of(range)), text: String::new() })
    }
}

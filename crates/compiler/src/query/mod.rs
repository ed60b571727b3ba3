//! What an editor asks of a script: the names at a place, its code tree and menus, and its formatting.
//!
//! Names and types come from the checker itself, which fills in a [`Survey`] as it passes the place.

pub(crate) mod holes;
mod menus;
mod places;
mod structure;
mod symbols;
pub(crate) mod tree;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use menus::{MenuItem, Typed};
pub use places::{Edit, Extent, Location, Mark, Position};
pub use structure::Menu;
pub use symbols::{Sort, Survey, Symbol};
pub use tree::Way;
use tree::{Form, Slot};

use crate::{Report, Source, Span, clixtalk, tiler};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Tiler,
    Clixtalk,
}

impl Language {
    pub fn of(file: &str) -> Option<Self> {
        match file.rsplit_once('.')?.1.to_lowercase().as_str() {
            "tile" => Some(Self::Tiler),
            "clix" => Some(Self::Clixtalk),
            _ => None,
        }
    }

    /// Lines stay as they are broken. A text whose tokens or brackets have errors is refused.
    pub fn format(self, source: &Arc<Source>) -> Result<String, Report> {
        let formatted = match self {
            Self::Tiler => tiler::format::format(source),
            Self::Clixtalk => clixtalk::format::format(source),
        };
        formatted.map_err(|errors| Report::new(source.clone(), errors))
    }

    fn forms(self) -> &'static [Form] {
        match self {
            Self::Tiler => tiler::grammar::FORMS,
            Self::Clixtalk => clixtalk::grammar::FORMS,
        }
    }

    /// Of a statement.
    fn ending(self) -> &'static str {
        if self == Self::Tiler { ";" } else { "" }
    }

    fn is_in_word(self, char: char) -> bool {
        char == '_' || char.is_alphanumeric() || self == Self::Clixtalk && matches!(char, '-' | '&')
    }
}

/// Checks a script that has this text for the file, up to an offset in it.
pub type Surveyor<'a> = &'a dyn Fn(&str, u32) -> Survey;

/// One file of a script.
pub struct Document<'a> {
    pub language: Language,
    pub source: Arc<Source>,
    pub surveyor: Surveyor<'a>,
}

impl Document<'_> {
    fn word_at(&self, position: Position) -> Span {
        let (at, text) = (self.source.offset(position) as usize, &self.source.text);
        let is_in_word = |char| self.language.is_in_word(char);
        Span::of(
            text[..at].trim_end_matches(is_in_word).len()
                ..text.len() - text[at..].trim_start_matches(is_in_word).len(),
        )
    }

    /// Each name once, as it is meant at a word, which may be empty.
    fn symbols(&self, word: Span) -> Vec<Symbol> {
        let mut text = self.source.text.clone();
        let stand_in = if matches!(self.source.slice(word), "" | "&") { "_" } else { "" };
        let closers = match self.language {
            Language::Clixtalk => ")".repeat(clixtalk::grammar::unclosed(&self.source)),
            Language::Tiler => String::new(),
        };
        text.insert_str(word.end as usize, &(stand_in.to_owned() + &closers));
        let survey = (self.surveyor)(&text, word.end);
        let forms = self.language.forms().iter().filter(|_| !survey.is_member);
        let keywords = forms.filter_map(|form| {
            let name = form
                .label
                .split(' ')
                .next()
                .filter(|name| form.template.trim_start_matches('(').starts_with(name))?;
            let signature = form.template.split_whitespace().collect::<Vec<_>>().join(" ");
            let sort = if form.slot == Slot::Type { Sort::Class } else { Sort::Keyword };
            let symbol =
                Symbol { name: name.into(), sort, signature, help: form.help.into(), ..Symbol::default() };
            name.starts_with(char::is_alphabetic).then_some(symbol)
        });
        let mut seen = BTreeSet::new();
        let all = survey.symbols.clone().into_iter().flatten().chain(keywords);
        all.filter(|symbol| {
            !holes::is_hole(&symbol.name) && symbol.name != "_" && seen.insert(symbol.name.clone())
        })
        .collect()
    }

    /// The word at a place, and all that could stand there.
    pub fn completions(&self, position: Position) -> (Extent, Vec<Symbol>) {
        let word = self.word_at(position);
        (self.source.extent(word), self.symbols(word))
    }

    /// What the word at a place means.
    pub fn meaning(&self, position: Position) -> Option<(Extent, Symbol)> {
        let word = self.word_at(position);
        let name = Some(self.source.slice(word)).filter(|name| !name.is_empty())?;
        Some((self.source.extent(word), self.symbols(word).into_iter().find(|symbol| symbol.name == name)?))
    }
}

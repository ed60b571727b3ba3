//! One file of a game as an editor has it, and the compiler's answers about it.

use std::collections::BTreeMap;

use clix_compiler::query::{Document, Edit, Language, Mark};
use clix_compiler::{Report, Source as Text, Span};
use clix_engine::{Game, Package, scenario};
use clix_server::source::Source;
use serde_json::{Value, json};

use crate::protocol::Query;

pub struct Project {
    /// With the unsaved texts in place of their files.
    pub package: Package,
    file: String,
    text: String,
}

impl Project {
    /// With no source, or one that cannot be read, the file stands alone.
    pub fn new(source: Option<&Source>, drafts: BTreeMap<String, String>, file: &str, text: String) -> Self {
        let alone = || Package {
            name: "game".into(),
            main: file.into(),
            files: [(file.into(), text.clone().into())].into(),
        };
        let package = source.and_then(|source| source.with_drafts(drafts).read().ok()).unwrap_or_else(alone);
        Self { package, file: file.into(), text }
    }

    pub fn is_part_of_the_game(&self) -> bool {
        self.package.files.contains_key(&self.file)
    }

    /// The game's errors and warnings, with those of this file if it is a test or a script that nothing imports.
    pub fn check(&self) -> Vec<Mark> {
        let marks = |compiled: &Result<Game, Report>| match compiled {
            Ok(game) => game.warnings().into_iter().flat_map(Report::marks).collect(),
            Err(report) => report.marks(),
        };
        let game = Game::compile(self.package.clone());
        let mut all = marks(&game);
        match (Language::of(&self.file), game) {
            (Some(_), _) if !self.is_part_of_the_game() => {
                let mut package = Package { main: self.file.clone(), ..self.package.clone() };
                package.files.insert(self.file.clone(), self.text.clone().into());
                all.extend(
                    marks(&Game::compile(package)).into_iter().filter(|mark| mark.place.file == self.file),
                );
            }
            (None, Ok(game)) if Source::is_test(&self.file) => {
                let verdicts = scenario::run(&game, &self.file, self.text.as_bytes());
                let reports = verdicts.map_or_else(
                    |report| vec![report],
                    |all| all.into_iter().filter_map(|own| own.failure).collect(),
                );
                all.extend(reports.iter().flat_map(Report::marks));
            }
            _ => {}
        }
        all
    }

    /// `None` unless the file is a script.
    pub fn with_document<T>(&self, work: impl FnOnce(&Document<'_>) -> Option<T>) -> Option<T> {
        let surveyor = |text: &str, at| self.package.survey(&self.file, text, at);
        work(&Document {
            language: Language::of(&self.file)?,
            source: Text::new(&self.file, &self.text),
            surveyor: &surveyor,
        })
    }

    /// `None` if it has errors that leave its shape in doubt.
    pub fn format(&self) -> Option<Edit> {
        self.with_document(|Document { language, source, .. }| {
            Some(Edit {
                range: source.extent(Span::of(0..source.text.len())),
                text: language.format(source).ok()?,
            })
        })
    }

    pub fn answer(&self, query: Query) -> Value {
        let answer = |document: &Document<'_>| match query {
            Query::Check | Query::Format => None,
            Query::Complete { at } => Some(json!(document.completions(at))),
            Query::Explain { at } => Some(json!(document.meaning(at))),
            Query::Walk { from, way } => Some(json!(document.walk(from, way))),
            Query::Menu { of } => Some(json!(document.menu(of))),
            Query::Insert { beside, is_before } => Some(json!(document.insertion(beside, is_before))),
            Query::Remove { of } => Some(json!(document.removal(of))),
        };
        match query {
            Query::Check => json!(self.check()),
            Query::Format => json!(self.format()),
            _ => json!(self.with_document(answer)),
        }
    }
}

//! Gives the compiler's queries what the engine adds to each language.

use clix_compiler::clixtalk::{self, ENGINES_FILE};
use clix_compiler::query::{Language, Sort, Survey, Symbol};
use clix_compiler::{Build, Source, tiler};
use clix_world::atlas::Atlas;
use clix_world::live::DECLARED;

use crate::worlds::{EVENTS, Tabled};
use crate::{BoardGame, Package};

/// The manual's sentence for one of the engine's events, classes or fields.
fn help_of(Symbol { name, sort, owner, .. }: &Symbol) -> Option<&'static str> {
    let class = |name: &str| DECLARED.iter().find(|class| class.name == name);
    match sort {
        Sort::Event => EVENTS.iter().find(|(own, _)| own == name).map(|(_, help)| *help),
        Sort::Class => class(name).map(|class| class.help),
        _ => class(owner)?.runs.iter().find(|run| run.words().any(|word| word == *name)).map(|run| run.help),
    }
}

impl Package {
    /// What is known at an offset in one of its files, if that had this text. A file that the main one does
    /// not import stands alone.
    pub fn survey(&self, file: &str, text: &str, at: u32) -> Survey {
        if Language::of(file) == Some(Language::Tiler) {
            return BoardGame::with_library(self, |library| {
                tiler::survey(&Source::new(file, text), library, at)
            });
        }
        let mut load =
            |path: &str| Ok(if path == file { Some(text.into()) } else { self.files.get(path).cloned() });
        let tabled = Atlas::read(&self.files).map(|atlas| Tabled::of(&atlas)).unwrap_or_default();
        let found = tabled.with_library(Build::Plain, |library| {
            let mains = [self.main.as_str(), file]
                .into_iter()
                .filter(|main| Language::of(main) == Some(Language::Clixtalk));
            mains.into_iter().find_map(|main| {
                let bytes = if main == file { text.as_bytes() } else { self.files.get(main)? };
                clixtalk::survey(main, bytes, &mut load, library, file, at)
            })
        });
        let mut survey = found.unwrap_or_default();
        let is_internal = |symbol: &Symbol| {
            let is_engines = symbol.definition.as_ref().is_some_and(|place| place.file == ENGINES_FILE);
            is_engines && symbol.sort == Sort::Class && help_of(symbol) == Some("")
        };
        survey.symbols.iter_mut().for_each(|symbols| symbols.retain(|symbol| !is_internal(symbol)));
        for symbol in survey.symbols.iter_mut().flatten() {
            let is_engines = symbol.definition.take_if(|place| place.file == ENGINES_FILE).is_some();
            if is_engines || symbol.sort == Sort::Event && symbol.definition.is_none() {
                symbol.help = help_of(symbol).unwrap_or_default().trim().to_owned();
            }
        }
        survey
    }
}

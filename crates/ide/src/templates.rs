//! The games that a new one can start from.

use std::collections::BTreeMap;

use clix_engine::{Game, Package};
use clix_server::Failure;
use clix_server::source::MAINS;

use crate::protocol::Template;
use crate::{Result, Workspace};

/// By name.
pub struct Templates(pub BTreeMap<String, Package>);

impl Templates {
    /// A template's files, for a folder of this name.
    pub fn copy(&self, template: &str, name: &str) -> std::result::Result<Package, String> {
        let known = || Vec::from_iter(self.0.keys().map(String::as_str)).join(", ");
        let found = self
            .0
            .get(template)
            .ok_or_else(|| format!("There is no template called {template}. There are {}.", known()))?;
        Ok(found.renamed(name, if found.is_world() { &found.main } else { MAINS[0] }))
    }

    pub(crate) fn list(&self) -> Vec<Template> {
        let games =
            self.0.iter().filter_map(|(name, package)| Some((name, Game::compile(package.clone()).ok()?)));
        let language = |game: &Game| {
            MAINS.iter().position(|main| game.package().main.ends_with(&main[main.len() - 4..]))
        };
        let template = |(name, game): (&String, Game)| Template {
            name: name.clone(),
            title: game.title().into(),
            description: game.description().into(),
            language: ["tiler", "Clixtalk", "no script"][language(&game).unwrap_or(0)].into(),
        };
        games.map(template).collect()
    }
}

impl Workspace {
    /// Writes a game's files, unless that would replace any. The main one comes last, since it makes the folder a game.
    pub(crate) fn create(&self, files: &BTreeMap<String, Vec<u8>>) -> Result {
        for path in files.keys().map(String::as_str).chain(MAINS) {
            if self.read(path)?.is_some() {
                return Err(Failure::conflict(format!(
                    "The folder has a {path} already. Choose an empty one, so that nothing is lost."
                )));
            }
        }
        let mut files = Vec::from_iter(files);
        files.sort_by_key(|(path, _)| MAINS.iter().rev().position(|main| main == path));
        files.into_iter().try_for_each(|(path, bytes)| self.change(path, None, Some(bytes)))
    }
}

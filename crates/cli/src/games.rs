//! Finds the game that a `GAME` argument means: a script, a folder, or a bundled game's name.

use std::collections::BTreeMap;
use std::path::Path;

use clix_engine::{Game, MANIFEST, Package};
use clix_ide::Templates;
use clix_server::source::{Found, MAINS, Source};

use crate::failure::{Failure, Result, print_report};

#[derive(rust_embed::Embed)]
#[folder = "games"]
struct Bundled;

/// A game on the disk comes before a bundled one of the same name.
pub fn find(game: &Path) -> Result<Found> {
    let trouble = match Source::at(game) {
        Ok(source) => return Ok(Found::OnDisk(source)),
        Err(trouble) => trouble,
    };
    let mut bundled = bundled();
    if let Some(package) = game.to_str().and_then(|name| bundled.remove(name)) {
        return Ok(Found::Bundled(package));
    }
    if !matches!(game.try_exists(), Ok(false)) {
        return Err(Failure::Fault(trouble));
    }
    let scripts = ["tile", "clix"].map(|extension| game.with_extension(extension));
    let advice = match scripts.iter().find(|script| script.exists()) {
        Some(script) => format!("Did you mean {}?", script.display()),
        None => format!("The bundled games are {}.", Vec::from_iter(bundled.into_keys()).join(", ")),
    };
    Err(Failure::Fault(format!(
        "There is no file, folder or bundled game called {}. {advice}",
        game.display()
    )))
}

pub fn package(game: &Path) -> Result<Package> {
    Ok(find(game)?.read()?)
}

/// Prints the game's warnings, if it has any.
pub fn compile(game: &Path) -> Result<Game> {
    let game = Game::compile(package(game)?)?;
    game.warnings().into_iter().for_each(print_report);
    Ok(game)
}

/// A game's test files by their paths. There is at least one.
pub fn tests(game: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let (files, place) = match find(game)? {
        Found::OnDisk(source) => (source.tests()?, source.place_of_tests()),
        Found::Bundled(Package { name, .. }) => {
            let (own, folder) = (Source::test_of_script(&name), format!("{name}/"));
            let is_its = |path: &str| path == own || path.strip_prefix(&folder).is_some_and(Source::is_test);
            let files = Bundled::iter().filter(|path| is_its(path)).filter_map(|path| {
                Some((
                    path.strip_prefix(&folder).unwrap_or(&path).to_owned(),
                    Bundled::get(&path)?.data.into(),
                ))
            });
            (files.collect(), own.clone())
        }
    };
    if files.is_empty() {
        let example = "test: the first move\nmoves: 0,0\nturn: 1";
        return Err(Failure::Fault(format!(
            "The game has no tests. Write them in {place}, like this:\n\n{example}"
        )));
    }
    Ok(files)
}

/// By name.
pub fn bundled() -> BTreeMap<String, Package> {
    let mut games = BTreeMap::new();
    for (path, file) in Bundled::iter().filter_map(|path| Some((path.clone(), Bundled::get(&path)?))) {
        if let Some((name, within)) = path.split_once('/') {
            let main = MAINS.into_iter().find(|main| Bundled::get(&format!("{name}/{main}")).is_some());
            if let Some(main) = main.filter(|_| !Source::is_test(within)) {
                let empty = || Package { name: name.into(), main: main.into(), files: BTreeMap::new() };
                games
                    .entry(name.to_owned())
                    .or_insert_with(empty)
                    .files
                    .insert(within.into(), file.data.into());
            }
        } else if let Some(name) = path.strip_suffix(".tile") {
            games.insert(name.to_owned(), Package::of_script(name, file.data));
        }
    }
    games
}

/// Four small games to start from, and the bundled ones.
pub fn templates() -> Templates {
    let script = |name, text: &str| Package::of_script(name, text).renamed(name, MAINS[1]);
    let mut cards = script("cards", include_str!("../templates/cards/main.clix"));
    cards.files.insert(MANIFEST.to_owned(), include_bytes!("../templates/cards/game.toml").into());
    let starter = Package::of_script("starter", include_str!("../templates/starter.tile"));
    let small = [
        starter,
        script("world", include_str!("../templates/world.clix")),
        cards,
        script("shop", include_str!("../templates/shop.clix")),
    ];
    Templates(bundled().into_iter().chain(small.map(|package| (package.name.clone(), package))).collect())
}

//! Worlds, from their files and scripts to what their players see.

mod cards;
mod cases;
mod faults;
mod large;
mod missiles;
mod records;
mod saves;
mod showing;
mod sight;
mod squareball;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use clix_engine::view::Scene;
use clix_engine::{Applied, Game, Input, Match, Package, SeatId, Setup};

fn compile(files: &[(&str, &str)]) -> Game {
    let files = BTreeMap::from_iter(files.iter().map(|&(path, text)| (path.to_owned(), text.into())));
    let main = if files.contains_key("main.clix") { "main.clix" } else { "world.json" };
    Game::compile(Package { name: "test".into(), main: main.into(), files })
        .unwrap_or_else(|report| panic!("{report}"))
}

fn bundled(name: &str) -> Game {
    let root = Path::new("../../games").join(name);
    let (mut pending, mut files) = (vec![root.clone()], BTreeMap::new());
    while let Some(path) = pending.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => {
                _ = files
                    .insert(path.strip_prefix(&root).unwrap().display().to_string(), fs::read(&path).unwrap())
            }
        }
    }
    files.retain(|path: &String, _| !path.starts_with("tests"));
    let main = if files.contains_key("main.clix") { "main.clix" } else { "world.json" };
    Game::compile(Package { name: name.into(), main: main.into(), files }).unwrap()
}

fn start(script: &str) -> Match {
    Match::open_with_players(compile(&[("main.clix", script)]), Setup::default()).unwrap().0
}

fn play(played: &mut Match, text: &str) -> Applied {
    played.apply(&Input::Move { seat: "p1".into(), text: text.into() }).unwrap()
}

fn tick(played: &mut Match, count: u32) -> Applied {
    played.apply(&Input::Tick { count }).unwrap()
}

fn scene(played: &mut Match) -> Arc<Scene> {
    played.view(Some(SeatId(0))).scene.unwrap()
}

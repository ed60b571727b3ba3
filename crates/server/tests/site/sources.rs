//! Gathering a game's files from the disk.

use std::fs;
use std::path::Path;

use clix_engine::Package;
use clix_server::limits;
use clix_server::source::Source;

const SCRIPT: &str = "init { board(2, 2); background('sky.png'); } look { Tile(): image('../outside.png'); }";

fn folder_with(files: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for path in files.iter().map(|file| folder.path().join(file)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, SCRIPT).unwrap();
    }
    folder
}

fn read(path: &Path) -> Result<Package, String> {
    Source::at(path)?.read()
}

#[test]
fn a_lone_script_brings_only_the_pictures_it_names() {
    let root = folder_with(&["in/kite.tile", "in/sky.png", "in/photo.png", "in/game.toml", "outside.png"]);
    let package = read(&root.path().join("in/kite.tile")).unwrap();
    assert_eq!(package.name, "kite");
    assert_eq!(Vec::from_iter(package.files.keys()), ["kite.tile", "sky.png"]);
}

#[test]
fn a_folder_brings_its_settings_and_pictures() {
    let files =
        ["main.tile", "game.toml", "assets/a/b.svg", "assets/.hidden.png", "assets/notes.txt", "tests/t.png"];
    let root = folder_with(&files);
    let package = read(root.path()).unwrap();
    assert_eq!(Vec::from_iter(package.files.keys()), ["assets/a/b.svg", "game.toml", "main.tile"]);
    assert_eq!(read(&root.path().join("main.tile")), Ok(package));
}

#[test]
fn a_folder_of_games_has_scripts_and_folders() {
    let root = folder_with(&["b.tile", "c.TILE", "a/main.tile", ".#b.tile", "notes.txt", "art/sky.png"]);
    assert_eq!(
        Source::paths_in(root.path()).unwrap(),
        ["a", "b.tile", "c.TILE"].map(|name| root.path().join(name))
    );
    assert!(read(&root.path().join("art")).unwrap_err().contains("no main.tile"));
    assert!(read(&root.path().join("notes.txt")).unwrap_err().contains("ends in .tile"));
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_the_folder() {
    for (link, target) in [("sky.png", "secret/a.png"), ("game.toml", "secret/a.png"), ("assets", "secret")] {
        let root = folder_with(&["game/main.tile", "secret/a.png"]);
        std::os::unix::fs::symlink(root.path().join(target), root.path().join("game").join(link)).unwrap();
        assert!(read(&root.path().join("game")).unwrap_err().contains("leads outside"), "{link}");
    }
}

#[test]
fn a_game_has_a_limited_size() {
    let root = folder_with(&["main.tile"]);
    fs::File::create(root.path().join("sky.png")).unwrap().set_len(limits::GAME_BYTES as u64).unwrap();
    assert!(read(root.path()).unwrap_err().contains("With sky.png"));
}

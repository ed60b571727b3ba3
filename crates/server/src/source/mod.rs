//! Gathers a game's files from the disk. Nothing outside the game's folder is ever read.

mod program;
mod saving;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use clix_engine::world::atlas::LEVELS;
use clix_engine::world::files::NAMES;
use clix_engine::{MANIFEST, Package, follow_imports};
pub use program::{ProgramSource, is_program};
pub use saving::replace;
use walkdir::WalkDir;

use crate::limits;

/// What makes a folder a game. The first that it has is its main file.
pub const MAINS: [&str; 3] = ["main.tile", "main.clix", NAMES[0]];
const ASSETS: &str = "assets";
const TESTS: &str = "tests";

#[derive(Clone)]
pub enum Found {
    OnDisk(Source),
    Bundled(Package),
}

impl Found {
    pub fn read(self) -> Result<Package, String> {
        match self {
            Self::OnDisk(source) => source.read(),
            Self::Bundled(package) => Ok(package),
        }
    }
}

/// Where a game is: a lone script, or a folder.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    /// With no links in it.
    folder: PathBuf,
    /// The script's name in the folder.
    main: String,
    /// Texts that an editor has not saved, which stand in for their files.
    drafts: BTreeMap<String, String>,
}

impl Source {
    /// A main file stands for its folder.
    pub fn at(path: &Path) -> Result<Self, String> {
        let real = path.canonicalize().map_err(|error| cannot_read(path, &error))?;
        let is_main = MAINS.iter().any(|main| real.ends_with(main));
        if !real.is_dir() && !is_main {
            let refusal =
                || format!("{} is not a game: a script's name ends in .tile or .clix.", path.display());
            return is_script(&real).then(|| Self::of_script(&real)).ok_or_else(refusal);
        }
        let folder = if real.is_dir() { &real } else { real.parent().unwrap_or(&real) };
        let main =
            Some(real.clone()).filter(|real| is_script(real) && !real.is_dir()).or_else(|| main_of(folder));
        main.map(|main| Self::of_script(&main)).ok_or_else(|| {
            format!(
                "The folder {} is not a game, since it has no main.tile, main.clix or world.json.",
                path.display()
            )
        })
    }

    fn of_script(script: &Path) -> Self {
        let folder = script.parent().unwrap_or(script).to_owned();
        let name = if MAINS.iter().any(|main| script.ends_with(main)) {
            folder.file_name()
        } else {
            script.file_stem()
        };
        let name = name.map_or("game".into(), |name| name.to_string_lossy().into());
        Self {
            name,
            main: script.file_name().unwrap_or_default().to_string_lossy().into(),
            folder,
            drafts: BTreeMap::new(),
        }
    }

    /// The paths of the games in a folder, in order of name.
    pub fn paths_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
        let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.map_err(|error| cannot_read(folder, &error))?;
        paths.retain(|path| {
            !is_hidden(path) && (is_script(path) || main_of(path).is_some() || path.join(MANIFEST).exists())
        });
        paths.sort();
        Ok(paths)
    }

    /// Whether a path in a game's folder is one of its tests, and so no part of its versions.
    pub fn is_test(path: &str) -> bool {
        path.starts_with(&format!("{TESTS}/")) && path.ends_with(".test")
    }

    pub fn with_drafts(&self, drafts: BTreeMap<String, String>) -> Self {
        Self { drafts, ..self.clone() }
    }

    pub fn main(&self) -> &str {
        &self.main
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn is_folder(&self) -> bool {
        MAINS.contains(&self.main.as_str())
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// A folder gives its scripts, its settings, a world's tables and the pictures in `assets/`. A lone script,
    /// which may lie among unrelated files, gives only what it imports and the pictures that it names.
    pub fn read(&self) -> Result<Package, String> {
        let mut package =
            Package { name: self.name.clone(), main: self.main.clone(), files: BTreeMap::new() };
        self.add(&mut package.files, &self.main)?;
        if has_extension(Path::new(&self.main), "clix") {
            self.add_imports(&mut package.files)?;
        }
        let mut paths = self.pictures_named(&package);
        if self.is_folder() {
            paths.push(MANIFEST.into());
            paths.extend(self.files_under(ASSETS)?.into_iter().filter(|path| Package::is_asset(path)));
        }
        if self.is_folder() && package.is_world() {
            let is_table = |path: &String| NAMES.iter().any(|name| Path::new(path).ends_with(name));
            paths.extend(self.files_under(LEVELS.trim_end_matches('/'))?.into_iter().filter(is_table));
            paths.extend(NAMES.map(str::to_owned));
        }
        for path in paths {
            let exists = self.drafts.contains_key(&path) || self.folder.join(&path).exists();
            if exists && !package.files.contains_key(&path) {
                self.add(&mut package.files, &path)?;
            }
        }
        Ok(package)
    }

    /// One that is missing is for the compiler to report.
    fn add_imports(&self, files: &mut BTreeMap<String, Vec<u8>>) -> Result<(), String> {
        let (script, mut outcome) = (files[&self.main].clone(), Ok(()));
        follow_imports(&self.main, &script, &mut |path| {
            if outcome.is_ok()
                && !files.contains_key(path)
                && self.folder.join(path).symlink_metadata().is_ok()
            {
                outcome = self.add(files, path);
            }
            Ok(files.get(path).cloned())
        });
        outcome
    }

    /// Where a lone script has its tests, from its own folder.
    pub fn test_of_script(name: &str) -> String {
        format!("{TESTS}/{name}.test")
    }

    /// Where `tests` looks, for a person to read.
    pub fn place_of_tests(&self) -> String {
        let place = Self::test_of_script(if self.is_folder() { "NAME" } else { &self.name });
        self.folder.join(place).display().to_string()
    }

    /// A folder's tests are all its `tests/*.test`. They are no part of a version, so players never get them.
    pub fn tests(&self) -> Result<BTreeMap<String, Vec<u8>>, String> {
        let (mut files, own) = (BTreeMap::new(), Self::test_of_script(&self.name));
        for path in self.files_under(TESTS)? {
            if path == own || self.is_folder() && Self::is_test(&path) {
                self.add(&mut files, &path)?;
            }
        }
        Ok(files)
    }

    /// The folders in which a change may change what `read` gives.
    pub fn folders(&self, package: Option<&Package>) -> Vec<PathBuf> {
        let paths = package
            .into_iter()
            .flat_map(|package| package.files.keys().cloned().chain(self.pictures_named(package)));
        let mut folders: Vec<_> =
            paths.filter_map(|path| Some(self.folder.join(path).parent()?.into())).collect();
        folders.extend([self.folder.clone(), self.folder.join(ASSETS), self.folder.join(LEVELS)]);
        folders.extend(
            self.folder.join(LEVELS).read_dir().into_iter().flatten().flatten().map(|entry| entry.path()),
        );
        folders.sort();
        folders.dedup();
        folders
    }

    /// Each place in the folder where a picture that the script names might be.
    fn pictures_named(&self, package: &Package) -> Vec<String> {
        let scripts = package.files.iter().filter(|(path, _)| is_script(Path::new(path)));
        let names = scripts.flat_map(|(path, script)| Package::pictures_named(path, script));
        let within =
            |name: &String| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let names = names.filter(|name| within(name) && Package::is_asset(name));
        names.flat_map(|name| [format!("{ASSETS}/{name}"), name]).collect()
    }

    fn files_under(&self, name: &str) -> Result<Vec<String>, String> {
        let folder = self.folder.join(name);
        if !folder.is_dir() {
            return Ok(Vec::new());
        }
        let mut paths = Vec::new();
        for entry in
            WalkDir::new(self.resolve(name)?).into_iter().filter_entry(|entry| !is_hidden(entry.path()))
        {
            let entry = entry.map_err(|error| cannot_read(&folder, &error.into()))?;
            let parts: Vec<_> =
                entry.path().iter().rev().take(entry.depth()).map(|part| part.to_string_lossy()).collect();
            let path = parts.iter().rev().fold(name.to_owned(), |path, part| path + "/" + part);
            if !entry.file_type().is_dir() {
                paths.push(path);
            }
        }
        Ok(paths)
    }

    /// Follows any links in a path, which must not lead out of the folder.
    fn resolve(&self, path: &str) -> Result<PathBuf, String> {
        let full = self.folder.join(path);
        let real = full.canonicalize().map_err(|error| cannot_read(&full, &error))?;
        if !real.starts_with(&self.folder) {
            return Err(format!(
                "{} is a link that leads outside the game's folder. Copy it in.",
                full.display()
            ));
        }
        Ok(real)
    }

    /// Opening a pipe or a device might never return.
    fn ordinary_file(&self, path: &str) -> Result<PathBuf, String> {
        let real = self.resolve(path)?;
        if real.is_file() { Ok(real) } else { Err(format!("{} is not an ordinary file.", real.display())) }
    }

    fn add(&self, files: &mut BTreeMap<String, Vec<u8>>, path: &str) -> Result<(), String> {
        if let Some(text) = self.drafts.get(path) {
            files.insert(path.into(), text.clone().into());
            return Ok(());
        }
        let real = self.ordinary_file(path)?;
        if files.len() >= limits::GAME_FILES {
            return Err(format!("The game {} has more than {} files.", self.name, limits::GAME_FILES));
        }
        let used: usize = files.values().map(Vec::len).sum();
        let bytes = read_at_most(&real, limits::GAME_BYTES - used)?.ok_or_else(|| {
            format!("With {path}, the game {} is larger than {} MB.", self.name, limits::GAME_BYTES >> 20)
        })?;
        files.insert(path.into(), bytes);
        Ok(())
    }
}

/// None if the file is longer than that.
pub(crate) fn read_at_most(path: &Path, limit: usize) -> Result<Option<Vec<u8>>, String> {
    Ok(Some(read_up_to(path, limit + 1)?).filter(|bytes| bytes.len() <= limit))
}

fn read_up_to(path: &Path, length: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(length as u64).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| cannot_read(path, &error))
}

fn is_script(path: &Path) -> bool {
    has_extension(path, "tile") || has_extension(path, "clix")
}

fn main_of(folder: &Path) -> Option<PathBuf> {
    MAINS.into_iter().map(|main| folder.join(main)).find(|main| main.exists())
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Editors and operating systems leave such files about.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn cannot_read(path: &Path, error: &io::Error) -> String {
    format!("Cannot read {}: {error}.", path.display())
}

pub fn read_replay(path: &Path) -> Result<clix_engine::Replay, String> {
    let too_large = || format!("A replay may have {} MB at most.", limits::REPLAY_BYTES >> 20);
    clix_engine::Replay::from_json(&read_at_most(path, limits::REPLAY_BYTES)?.ok_or_else(too_large)?)
}

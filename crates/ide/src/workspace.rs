//! The files of the game that is being edited. Nothing outside its folder is read or written.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use axum::http::StatusCode;
use clix_engine::Package;
use clix_server::source::{Source, replace};
use clix_server::{Failure, limits};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::protocol::FileEntry;
use crate::{Result, lock};

const TEXTS: [&str; 7] = ["tile", "clix", "toml", "json", "test", "md", "txt"];
const DRAFTS: &str = ".clix-drafts";

/// A file's size and its time of change.
type Stamp = Option<(u64, SystemTime)>;

/// Is told of each write first, and may refuse it. With no bytes, the file is to go.
pub type Keeper = Box<dyn Fn(&str, Option<&[u8]>) -> Result + Send + Sync>;

pub struct Workspace {
    /// For a folder that is only a copy of files that are kept elsewhere.
    keeper: Option<Keeper>,
    /// With no links in it, as far as it exists.
    folder: PathBuf,
    /// A lone script, which may lie among unrelated files.
    script: Option<PathBuf>,
    /// Each file's hash, as of a stamp. It is held through every write.
    hashes: Mutex<BTreeMap<String, (Stamp, String)>>,
}

pub fn hash_of(bytes: &[u8]) -> String {
    format!("{:.32x}", Sha256::digest(bytes))
}

/// Follows the links in as much of a path as exists.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    match (path.symlink_metadata(), path.parent().zip(path.file_name())) {
        (Err(error), Some((parent, name))) if error.kind() == ErrorKind::NotFound => {
            Ok(resolved(parent)?.join(name))
        }
        _ => path.canonicalize(),
    }
}

fn is_plain(part: &str) -> bool {
    !part.is_empty()
        && !part.starts_with('.')
        && !part.contains(|char: char| char.is_control() || "\\:".contains(char))
}

fn is_of_a_game(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    Package::is_asset(path) || TEXTS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn trouble(path: &str) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::conflict(format!("{path} cannot be used: {error}."))
}

impl Workspace {
    /// A folder need not exist yet.
    pub fn at(path: &Path) -> std::result::Result<Self, String> {
        let real = std::path::absolute(path).and_then(|path| resolved(&path));
        let real = real.map_err(|error| format!("Cannot open {}: {error}.", path.display()))?;
        if !real.is_file() {
            return Ok(Self { keeper: None, folder: real, script: None, hashes: Mutex::default() });
        }
        let source = Source::at(&real)?;
        Ok(Self {
            keeper: None,
            folder: source.folder().into(),
            script: (!source.is_folder()).then_some(real),
            hashes: Mutex::default(),
        })
    }

    pub fn kept_by(self, keeper: Keeper) -> Self {
        Self { keeper: Some(keeper), ..self }
    }

    fn keep(&self, path: &str, bytes: Option<&[u8]>) -> Result {
        self.keeper.as_ref().map_or(Ok(()), |keeper| keeper(path, bytes))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn source(&self) -> Option<Source> {
        Source::at(self.script.as_ref().unwrap_or(&self.folder)).ok()
    }

    fn locate(&self, path: &str) -> Result<PathBuf> {
        if !path.split('/').all(is_plain) || path.split('/').count() > limits::PATH_DEPTH {
            return Err(Failure::malformed(format!(
                "{path:?} is not a plain path within the game's folder."
            )));
        }
        if !is_of_a_game(path) {
            let sentence = format!(
                "A game has no use for {path}. It has pictures, sounds, and texts that end in .{}.",
                TEXTS.join(", .")
            );
            return Err(Failure::malformed(sentence));
        }
        let real = resolved(&self.folder.join(path)).map_err(trouble(path))?;
        if !real.starts_with(&self.folder) || real.exists() && !real.is_file() {
            return Err(Failure::forbidden(format!("{path} is not an ordinary file of the game's folder.")));
        }
        Ok(real)
    }

    fn paths(&self) -> Vec<String> {
        let Some(source) = self.source() else { return Vec::new() };
        if !source.is_folder() {
            let files = source.read().map(|package| package.files).unwrap_or_default();
            return files.into_keys().chain(source.tests().unwrap_or_default().into_keys()).collect();
        }
        self.walk()
    }

    /// A folder that is no game yet has its limit too.
    fn count(&self) -> usize {
        if self.keeper.is_some() { self.walk().len() } else { self.paths().len() }
    }

    fn walk(&self) -> Vec<String> {
        let walk = WalkDir::new(&self.folder)
            .min_depth(1)
            .max_depth(limits::PATH_DEPTH)
            .sort_by_file_name()
            .into_iter();
        let entries = walk.filter_entry(|entry| entry.file_name().to_str().is_some_and(is_plain)).flatten();
        let paths = entries.filter_map(|entry| {
            Some(entry.path().strip_prefix(&self.folder).ok()?.to_str()?.replace('\\', "/"))
        });
        paths.filter(|path| is_of_a_game(path)).take(limits::GAME_FILES).collect()
    }

    pub fn list(&self) -> Vec<FileEntry> {
        let mut hashes = lock(&self.hashes);
        let entries = self.paths().into_iter().filter_map(|path| {
            let found = self.locate(&path).ok()?.metadata().ok()?;
            let stamp = found.modified().ok().map(|time| (found.len(), time));
            if stamp.is_none() || hashes.get(&path).is_none_or(|(known, _)| *known != stamp) {
                hashes.insert(path.clone(), (stamp, hash_of(&self.read(&path).ok()??)));
            }
            Some(FileEntry { hash: hashes.get(&path)?.1.clone(), path })
        });
        entries.collect()
    }

    /// `None` if there is no such file.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let real = self.locate(path)?;
        match real.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Ok(found) if found.len() > limits::GAME_BYTES as u64 => Err(too_large(path)),
            _ => fs::read(real).map(Some).map_err(trouble(path)),
        }
    }

    /// Writes or removes a file, if it is still as the caller knows it: with that hash, or else not there.
    pub fn change(&self, path: &str, known: Option<&str>, bytes: Option<&[u8]>) -> Result {
        let (real, mut hashes) = (self.locate(path)?, lock(&self.hashes));
        let found = self.read(path)?;
        if found.as_deref().map(hash_of).as_deref() != known && found.as_deref() != bytes {
            let how = if known.is_some() { "has changed on the disk" } else { "exists already" };
            return Err(Failure::new(StatusCode::PRECONDITION_FAILED, format!("{path} {how}.")));
        }
        hashes.remove(path);
        let Some(bytes) = bytes else {
            self.keep(path, None)?;
            return found.map_or(Ok(()), |_| fs::remove_file(self.folder.join(path)).map_err(trouble(path)));
        };
        if found.is_none() && self.count() >= limits::GAME_FILES {
            return Err(Failure::conflict(format!("A game may have {} files at most.", limits::GAME_FILES)));
        }
        real.parent().map_or(Ok(()), fs::create_dir_all).map_err(trouble(path))?;
        self.keep(path, Some(bytes))?;
        replace(&real, bytes).map_err(Failure::conflict)
    }

    pub fn rename(&self, from: &str, to: &str) -> Result {
        let bytes = self.read(from)?.ok_or_else(|| Failure::missing(format!("There is no file {from}.")))?;
        if self.locate(to)?.exists() {
            return Err(Failure::conflict(format!("{to} exists already.")));
        }
        self.change(to, None, Some(&bytes))?;
        self.change(from, Some(&hash_of(&bytes)), None)
    }

    pub fn drafts(&self) -> Option<String> {
        let path = self.folder.join(DRAFTS);
        path.symlink_metadata().is_ok_and(|found| found.is_file()).then(|| fs::read_to_string(path).ok())?
    }

    pub fn keep_drafts(&self, text: &str) -> Result {
        let (path, _writing) = (self.folder.join(DRAFTS), lock(&self.hashes));
        self.keep(DRAFTS, Some(text.as_bytes()).filter(|text| !text.is_empty()))?;
        match text {
            "" => fs::remove_file(path).or_else(|error| {
                if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(trouble(DRAFTS)(error)) }
            }),
            _ => replace(&path, text.as_bytes()).map_err(Failure::conflict),
        }
    }
}

pub fn too_large(what: &str) -> Failure {
    Failure::new(
        StatusCode::PAYLOAD_TOO_LARGE,
        format!("{what} is larger than a game's limit of {} MB.", limits::GAME_BYTES >> 20),
    )
}

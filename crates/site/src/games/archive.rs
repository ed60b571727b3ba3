//! A game's files as a zip file, both ways. Nothing in an upload is trusted: not its paths, and not the sizes that it states.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::Path;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use clix_engine::Package;
use clix_server::source::Source;
use clix_server::{Failure, Result, limits};
use clix_store::Files;
use tokio_util::io::ReaderStream;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::Hub;

/// Entries of any kind, since folders and what other programs leave about count too.
const ENTRIES: usize = 5 * limits::GAME_FILES;

fn add<W: Write + Seek>(zip: &mut ZipWriter<W>, folder: &str, files: &Files) -> io::Result<()> {
    files.iter().try_for_each(|(path, bytes)| {
        zip.start_file(format!("{folder}{path}"), SimpleFileOptions::default())?;
        zip.write_all(bytes)
    })
}

pub fn pack(files: &Files) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    add(&mut zip, "", files)?;
    Ok(zip.finish()?.into_inner())
}

/// A zip file that grows on the disk.
pub(crate) struct Download(ZipWriter<File>);

impl Download {
    pub fn new() -> Result<Self> {
        Ok(Self(ZipWriter::new(tempfile::tempfile().map_err(Failure::unavailable)?)))
    }

    pub async fn with(mut self, hub: &Hub, folder: &str, files: Files) -> Result<Self> {
        let folder = folder.to_owned();
        hub.builders
            .run(move || add(&mut self.0, &folder, &files).map(|()| self))
            .await?
            .map_err(Failure::unavailable)
    }

    pub fn named(self, name: &str) -> Result<Response> {
        let mut file = self.0.finish().map_err(Failure::unavailable)?;
        file.rewind().map_err(Failure::unavailable)?;
        let attachment = format!(
            "attachment; filename=\"{}.zip\"",
            name.replace(|own: char| !own.is_ascii_alphanumeric(), "-")
        );
        let headers = [(header::CONTENT_TYPE, "application/zip"), (header::CONTENT_DISPOSITION, &attachment)];
        Ok((headers, Body::from_stream(ReaderStream::new(tokio::fs::File::from_std(file)))).into_response())
    }
}

/// The parts of a path that stays within its folder on every system. Some of Windows's programs write `\\` for `/`.
fn parts(name: &str) -> Result<Vec<&str>> {
    let parts = Vec::from_iter(name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")));
    let is_plain = |part: &&str| {
        !part.trim_end_matches(['.', ' ']).is_empty()
            && !part.contains(|own: char| own == ':' || own.is_control())
    };
    match name.len() <= limits::PATH_BYTES && !name.starts_with(['/', '\\']) && parts.iter().all(is_plain) {
        true => Ok(parts),
        false => Err(Failure::malformed(format!(
            "The upload has {:?}, which is not a plain path within it.",
            &name[..name.floor_char_boundary(limits::PATH_BYTES)]
        ))),
    }
}

/// If all is in one folder, that is taken for the top.
pub(crate) fn unpack(upload: Vec<u8>) -> Result<Files> {
    let damaged = |error: &dyn std::fmt::Display| {
        Failure::malformed(format!("The upload cannot be read as a zip file: {error}."))
    };
    let too_many = || Failure::too_large(format!("A game may have {} files at most.", limits::GAME_FILES));
    let mut zip = ZipArchive::new(Cursor::new(upload)).map_err(|error| damaged(&error))?;
    (zip.len() <= ENTRIES).then_some(()).ok_or_else(too_many)?;
    let (mut files, mut room) = (Files::new(), limits::GAME_BYTES);
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index).map_err(|error| damaged(&error))?;
        let name = entry.name().map_err(|error| damaged(&error))?.into_owned();
        let parts = parts(&name)?;
        if entry.is_symlink() {
            return Err(Failure::malformed(format!("The upload's {name} is a link. Copy the file in.")));
        }
        if entry.is_dir()
            || parts.is_empty()
            || parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX")
        {
            continue;
        }
        let mut bytes = Vec::new();
        (&mut entry).take(room as u64 + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        let too_large = || {
            Failure::too_large(format!("Unpacked, a game may have {} MB at most.", limits::GAME_BYTES >> 20))
        };
        room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
        files.insert(parts.join("/"), bytes);
        (files.len() <= limits::GAME_FILES).then_some(()).ok_or_else(too_many)?;
    }
    let top = files
        .keys()
        .next()
        .and_then(|first| first.split_inclusive('/').next())
        .filter(|top| top.ends_with('/'));
    Ok(match top.filter(|top| files.keys().all(|path| path.starts_with(top))).map(str::len) {
        Some(length) => files.into_iter().map(|(path, bytes)| (path[length..].to_owned(), bytes)).collect(),
        None => files,
    })
}

/// Their paths have been checked.
pub(crate) fn lay_out(folder: &Path, files: &Files) -> Result<()> {
    fs::create_dir(folder).map_err(Failure::unavailable)?;
    files.iter().try_for_each(|(path, bytes)| {
        let file = folder.join(path);
        file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, bytes)).map_err(
            |error| match error.kind() {
                io::ErrorKind::StorageFull => Failure::unavailable(error),
                _ => Failure::malformed(format!("The file {path} cannot be used: {error}.")),
            },
        )
    })
}

/// Takes from files just what the same game's folder on a disk would give.
pub(crate) fn package_of(name: &str, files: &Files) -> Result<Package> {
    let scratch = tempfile::tempdir().map_err(Failure::unavailable)?;
    let top = scratch.path().canonicalize().map_err(Failure::unavailable)?;
    let folder = top.join(name);
    lay_out(&folder, files)?;
    let lone = |trouble| match &Source::paths_in(&folder)?[..] {
        [script] if script.is_file() => Source::at(script),
        scripts => scripts
            .iter()
            .find(|script| script.is_file() && script.file_stem() == folder.file_name())
            .map_or(Err(trouble), |own| Source::at(own)),
    };
    let read = Source::at(&folder).or_else(lone).and_then(|source| source.read());
    let package =
        read.map_err(|trouble| Failure::malformed(trouble.replace(&top.join("").display().to_string(), "")))?;
    Ok(Package { name: name.to_owned(), ..package })
}

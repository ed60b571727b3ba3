//! Reads a world's three JSON files and its pictures, and saves the one that is compiled.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use clix_engine::world::files::{File, NAMES};
use clix_engine::world::plan::Plan;
use clix_engine::{Package, Report};

use super::{ASSETS, MAIN, Source, cannot_read};

/// Whether a path is a folder with a `world.json`, and with no tiler script.
pub fn is_world(path: &Path) -> bool {
    path.join(NAMES[0]).exists() && !path.join(MAIN).exists()
}

pub struct WorldSource {
    source: Source,
    /// By path within the game.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl WorldSource {
    pub fn at(path: &Path) -> Result<Self, String> {
        if !is_world(path) {
            return Err(format!("{} is not a folder with a {}.", path.display(), NAMES[0]));
        }
        let real = path.canonicalize().map_err(|error| cannot_read(path, &error))?;
        let (source, mut files) = (Source::of_script(&real.join(NAMES[0])), BTreeMap::new());
        let tables = NAMES.into_iter().filter(|name| real.join(name).exists()).map(str::to_owned);
        for path in
            tables.chain(source.files_under(ASSETS)?.into_iter().filter(|path| Package::is_picture(path)))
        {
            source.add(&mut files, &path)?;
        }
        Ok(Self { source, files })
    }

    pub fn plan(&self) -> Result<Plan, Report> {
        Plan::read(|path| self.files.get(path).map(Vec::as_slice))
    }

    /// The old file is replaced only once the new one is whole on the disk.
    pub fn save_bitmaps(&self, bitmaps: &File) -> Result<(), String> {
        let (folder, path) = (&self.source.folder, self.source.folder.join(NAMES[2]));
        let save = || {
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(bitmaps.json().as_bytes())?;
            file.as_file().set_permissions(folder.join(NAMES[0]).metadata()?.permissions())?;
            file.as_file().sync_all()?;
            file.persist(&path).map(drop).map_err(std::io::Error::from)
        };
        save().map_err(|error| format!("{} cannot be written: {error}.", path.display()))
    }
}

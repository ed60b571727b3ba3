//! Writes a game's files, so that a crash leaves each either old or new.

use std::io::{self, Write};
use std::path::Path;

use clix_engine::world::files::{File, NAMES};

use super::Source;

/// The old file is replaced only once the new one is whole on the disk, and its permissions stay.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let save = || {
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let make = |path: &Path| std::fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(folder, make)?;
        file.write_all(bytes)?;
        if let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(io::Error::from)
    };
    save().map_err(|error| format!("{} cannot be written: {error}.", path.display()))
}

impl Source {
    /// `within` is empty, or else `levels/NAME/`.
    pub fn save_bitmaps(&self, within: &str, bitmaps: &File) -> Result<(), String> {
        replace(&self.resolve(within)?.join(NAMES[2]), bitmaps.json().as_bytes())
    }
}

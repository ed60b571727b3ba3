//! Saves the one file of a world that is compiled.

use std::io::Write;

use clix_engine::world::files::{File, NAMES};

use super::Source;

impl Source {
    /// `within` is empty, or else `levels/NAME/`. The old file is replaced only once the new one is whole on the disk.
    pub fn save_bitmaps(&self, within: &str, bitmaps: &File) -> Result<(), String> {
        let folder = &self.resolve(within)?;
        let path = folder.join(NAMES[2]);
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

//! `clix admin backup` and `restore`.

use std::fs::{self, File};
use std::path::Path;

use clix_store::Store;

use crate::failure::Result;

/// The file appears only once it is whole, and only its owner can read it.
pub async fn back_up(store: &Store, file: &Path) -> Result {
    let failed = |cause: &dyn std::fmt::Display| format!("Cannot back up to {}: {cause}", file.display());
    if file.exists() {
        return Err(failed(&"it is there already.").into());
    }
    let folder = tempfile::tempdir_in(file.with_file_name(".")).map_err(|error| failed(&error))?;
    let draft = tempfile::NamedTempFile::new_in(&folder)?.into_temp_path();
    store.back_up(&draft).await.map_err(|error| failed(&error))?;
    File::open(&draft)?.sync_all()?;
    Ok(draft.persist_noclobber(file).map_err(|error| failed(&error))?)
}

pub async fn restore(store: &Store, file: &Path) -> Result {
    let failed = |cause: &dyn std::fmt::Display| format!("Cannot restore {}: {cause}", file.display());
    fs::metadata(file).map_err(|error| failed(&error))?;
    let folder = tempfile::tempdir()?;
    let scratch = tempfile::NamedTempFile::new_in(&folder)?.into_temp_path();
    Ok(store.restore(file, &scratch).await.map_err(|error| failed(&error))?)
}

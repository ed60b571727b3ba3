//! "Play from here": the preview plays a copy of the game, whose starts the page has moved.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use clix_engine::world::files::NAMES;
use clix_server::Failure;
use serde_json::Value;
use tokio::task::spawn_blocking;

use super::protocol::Sheet;
use crate::{Result, Studio};

/// Those of other files would come first.
fn without_starts(json: &[u8]) -> Option<Vec<u8>> {
    let mut file: serde_json::Map<String, Value> = serde_json::from_slice(json).ok()?;
    if !file.contains_key("CellObjects") {
        file.remove("Players");
    }
    let grids = file.get_mut("Tables").and_then(Value::as_array_mut).into_iter().flatten();
    for line in grids.filter_map(|grid| grid.get_mut("LineList")?.as_array_mut()).flatten() {
        *line = line.as_str()?.replace('@', ".").into();
    }
    serde_json::to_vec(&file).ok()
}

impl Studio {
    /// With no sheet, the saved game comes back, if it had been set aside.
    pub(crate) async fn try_out(self: &Arc<Self>, sheet: Option<Sheet>) -> Result {
        if sheet.is_none() && !self.is_trial.load(Ordering::SeqCst) {
            return Ok(());
        }
        let (studio, is_trial) = (self.clone(), sheet.is_some());
        let package = spawn_blocking(move || {
            let Sheet { folder, drafts } = sheet.unwrap_or_default();
            let mut package = studio.workspace.package(drafts)?;
            let is_other =
                |path: &str| path.strip_suffix(NAMES[0]).is_some_and(|own| is_trial && own != folder);
            for (_, bytes) in package.files.iter_mut().filter(|(path, _)| is_other(path)) {
                *bytes = without_starts(bytes).unwrap_or_else(|| bytes.clone());
            }
            clix_engine::Game::compile(package.clone()).map_err(super::failure)?;
            Result::Ok(package)
        });
        let package = package.await??;
        self.preview.lock().await.game = None;
        self.publish(&package.name.clone(), Ok(package)).await?;
        self.is_trial.store(is_trial, Ordering::SeqCst);
        Ok(())
    }

    pub(crate) fn expect_no_trial(&self) -> Result {
        match self.is_trial.load(Ordering::SeqCst) {
            true => {
                Err(Failure::conflict("This match began elsewhere than the game does. Restart it first."))
            }
            false => Ok(()),
        }
    }
}

//! `clix new`: makes a folder with a game that already runs.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clix_engine::Package;

use crate::failure::{Failure, Result};
use crate::games;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make, which also gives the game its title
    name: PathBuf,
    /// What to start from: `starter`, `world`, `cards`, or the name of a bundled game
    #[arg(long, value_name = "T", default_value = "starter")]
    template: String,
}

/// Writes a game's files in a folder that is empty or new.
pub fn create(folder: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result {
    if folder.exists() && fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_some()) {
        return Err(Failure::Fault(format!(
            "{} exists already. Choose another name, so that nothing is lost.",
            folder.display()
        )));
    }
    write(folder, files)
}

pub fn write(folder: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result {
    for (path, bytes) in files {
        let path = folder.join(path);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
        written.map_err(|error| format!("{} cannot be written: {error}.", path.display()))?;
    }
    Ok(())
}

pub fn run(args: Args) -> Result {
    let (folder, shown) = (&args.name, args.name.display());
    let name = std::path::absolute(folder)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let Package { main, files, .. } =
        games::templates().copy(&args.template, &name).map_err(Failure::Usage)?;
    create(folder, &files)?;
    let plain = shown.to_string().chars().all(|char| char.is_alphanumeric() || "-_./".contains(char));
    let argument =
        if plain { shown.to_string() } else { format!("'{}'", shown.to_string().replace('\'', r"'\''")) };
    let script = folder.join(main);
    let advice = format!(
        "Play it, and see each change as you save the file:\n\n    clix play {argument}\n\nOr open it in the IDE:\n\n    clix edit {argument}"
    );
    Ok(writeln!(io::stdout(), "Made {}. {advice}", script.display())?)
}

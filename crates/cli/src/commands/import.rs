//! `clix import`: makes a game from a map of Tiled's.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clix_server::limits::GAME_BYTES;

use crate::failure::Result;

#[derive(clap::Args)]
pub struct Args {
    /// An orthogonal map, as TMX or JSON
    map: PathBuf,
    /// The folder to make
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

fn read(path: &Path) -> std::result::Result<Vec<u8>, String> {
    let trouble = |error| format!("{} cannot be read: {error}.", path.display());
    match fs::metadata(path).map_err(trouble)? {
        found if found.is_file() && found.len() <= GAME_BYTES as u64 => fs::read(path).map_err(trouble),
        _ => Err(format!("{} is not a file of at most {} MB.", path.display(), GAME_BYTES >> 20)),
    }
}

pub fn run(args: Args) -> Result {
    let imported = clix_import::import(&args.map, &read)?;
    super::new::create(&args.output, &imported.files)?;
    let mut out = io::stdout();
    writeln!(out, "Made {}. Open it with `clix edit`, or play it with `clix play`.", args.output.display())?;
    Ok(imported.notes.iter().try_for_each(|note| writeln!(out, "- {note}"))?)
}

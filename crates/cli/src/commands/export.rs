//! `clix export`: writes a game as a static site.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use crate::failure::{Failure, Result};
use crate::games;

#[derive(clap::Args)]
pub struct Args {
    /// A .tile or .clix file, a game's folder, or the name of a bundled game
    game: PathBuf,
    /// The folder to make, or a file whose name ends in .zip. An earlier export there is replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(Args { game, output }: Args) -> Result {
    let (files, shown) = (clix_export::files(&games::compile(&game)?)?, output.display());
    let advice = if output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        let folder = output.parent().map_or(Ok(()), fs::create_dir_all);
        let written = folder.and_then(|()| fs::write(&output, clix_site::games::archive::pack(&files)?));
        written.map_err(|error| format!("{shown} cannot be written: {error}."))?;
        "Upload it to itch.io as an HTML game, or unpack it on any web host."
    } else {
        match fs::read(output.join(clix_export::LIST)) {
            Ok(list) => {
                let earlier: Vec<String> = serde_json::from_slice(&list).map_err(|_| {
                    Failure::Fault(format!(
                        "{} in {shown} is damaged. Choose another folder.",
                        clix_export::LIST
                    ))
                })?;
                super::new::write(&output, &files)?;
                let is_within = |path: &str| {
                    Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
                };
                let stale = earlier.iter().filter(|path| !files.contains_key(*path) && is_within(path));
                stale.for_each(|path| _ = fs::remove_file(output.join(path)));
            }
            Err(_) => super::new::create(&output, &files)?,
        }
        "Put it on any web host. To try it, run `python3 -m http.server` in it."
    };
    Ok(writeln!(io::stdout(), "Made {shown}. {advice}")?)
}

//! `clix new`: makes a folder with a game that already runs.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clix_engine::{MANIFEST, Package};
use clix_server::source::MAINS;

use crate::failure::{Failure, Result};
use crate::games;

const STARTER: &str = "starter";
const CARDS: &str = "cards";
const WORLD: &str = "world";

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make, which also gives the game its title
    name: PathBuf,
    /// What to start from: `starter`, `world`, `cards`, or the name of a bundled game
    #[arg(long, value_name = "T", default_value = STARTER)]
    template: String,
}

pub fn run(args: Args) -> Result {
    let mut templates = games::bundled();
    templates.insert(
        STARTER.to_owned(),
        Package::of_script(STARTER, include_str!("../../templates/starter.tile")),
    );
    let world = Package::of_script(WORLD, include_str!("../../templates/world.clix"));
    templates.insert(WORLD.to_owned(), world.renamed(WORLD, MAINS[1]));
    let mut cards =
        Package::of_script(CARDS, include_str!("../../templates/cards/main.clix")).renamed(CARDS, MAINS[1]);
    cards.files.insert(MANIFEST.to_owned(), include_bytes!("../../templates/cards/game.toml").into());
    templates.insert(CARDS.to_owned(), cards);
    let Some(template) = templates.get(&args.template) else {
        let known = Vec::from_iter(templates.into_keys()).join(", ");
        return Err(Failure::Usage(format!(
            "There is no template called {}. There are {known}.",
            args.template
        )));
    };
    let (folder, shown) = (&args.name, args.name.display());
    if folder.exists() && fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_some()) {
        return Err(Failure::Fault(format!(
            "{shown} exists already. Choose another name, so that nothing is lost."
        )));
    }
    let name = std::path::absolute(folder)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let main = if template.is_world() { &template.main } else { MAINS[0] };
    for (path, bytes) in &template.renamed(&name, main).files {
        let path = folder.join(path);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
        written.map_err(|error| format!("{} cannot be written: {error}.", path.display()))?;
    }
    let plain = shown.to_string().chars().all(|char| char.is_alphanumeric() || "-_./".contains(char));
    let argument =
        if plain { shown.to_string() } else { format!("'{}'", shown.to_string().replace('\'', r"'\''")) };
    let script = folder.join(main);
    let advice = format!("Play it, and see each change as you save the file:\n\n    clix play {argument}");
    Ok(writeln!(io::stdout(), "Made {}. {advice}", script.display())?)
}

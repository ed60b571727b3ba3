//! `clix publish`: uploads a version of a game to a site.

use std::io::{self, Write};
use std::path::PathBuf;

use clix_ide::protocol::Upload;
use clix_server::Reach;

use crate::failure::{Failure, Result};
use crate::games;

#[derive(clap::Args)]
pub struct Args {
    /// A .tile or .clix file, a game's folder, or the name of a bundled game
    game: PathBuf,
    /// The site, such as https://games.example.org
    #[arg(long, value_name = "URL", value_parser = Reach::origin)]
    to: String,
    /// An API token, from the site's page for your account
    #[arg(long, env = "CLIX_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// The name in its address [default: the file's or the folder's]
    #[arg(long)]
    name: Option<String>,
    /// Who can find it [default: as before, and at first public]
    #[arg(long, value_parser = ["public", "unlisted", "private"])]
    visibility: Option<String>,
    /// Whether others may read and remix it [default: as before, and at first closed]
    #[arg(long, value_parser = ["open", "closed"])]
    source: Option<String>,
    /// Its tags, with commas between them [default: as before]
    #[arg(long)]
    tags: Option<String>,
    /// What is new in this version
    #[arg(long)]
    note: Option<String>,
}

pub fn run(Args { game, to, token, name, visibility, source, tags, note }: Args) -> Result {
    let game = games::compile(&game)?;
    let token = token.ok_or_else(|| {
        Failure::Usage(format!(
            "Give an API token in CLIX_TOKEN or with --token. Make one at {to}/me/account."
        ))
    })?;
    let upload = Upload {
        to,
        token,
        name,
        visibility,
        is_open_source: source.map(|source| source == "open"),
        tags,
        note,
    };
    let answer = clix_site::games::uploading::send(game.package(), &upload)?;
    let text = |field: &str| answer[field].as_str().unwrap_or_default().escape_debug();
    eprintln!(
        "Version {} of {} is published, and is {}.",
        answer["version"],
        text("name"),
        text("visibility")
    );
    Ok(writeln!(io::stdout(), "{}", text("url"))?)
}

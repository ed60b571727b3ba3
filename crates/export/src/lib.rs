//! A game as a static site, which plays with no server.

pub mod engine;

use std::collections::BTreeMap;

use clix_engine::{Game, Match, Package, Replay, Setup, world};
use clix_server::protocol::GameInfo;
use serde_json::json;

/// Lists an export's other files, for the page to keep and for the next export to replace.
pub const LIST: &str = "clix-export.json";
const PICTURES: &str = "game/";

/// By path.
pub fn files(game: &Game) -> Result<BTreeMap<String, Vec<u8>>, String> {
    let (engine, package) = (engine::path()?, game.package());
    Match::start(game.clone(), Setup::default())
        .map_err(|refusal| refusal.report.unwrap_or(refusal.reason))?;
    let mut files = BTreeMap::from_iter(clix_web::exported());
    let both = ["js", "wasm"].map(|extension| format!("{engine}.{extension}"));
    files.extend(both.into_iter().filter_map(|path| Some((path.clone(), engine::asset(&path)?.into()))));
    let assets = package.files.iter().filter(|(path, _)| Package::is_asset(path));
    files.extend(assets.map(|(path, bytes)| (format!("{PICTURES}{path}"), bytes.clone())));
    files.extend(
        game.drawings()
            .map(|(path, drawing)| (format!("{PICTURES}{path}"), json!(drawing).to_string().into())),
    );
    files.insert("sprites.json".into(), world::sprites::json().into());
    let rules = Replay::unplayed(game, &Setup::default()).with_only(|path| !Package::is_asset(path));
    let info = GameInfo { picture: None, ..GameInfo::of(game, PICTURES.into()) };
    let about =
        json!({"engine": engine, "version": package.version(), "info": info, "rules": rules.to_json()});
    files.insert("game.json".into(), about.to_string().into());
    files.insert(LIST.into(), json!(Vec::from_iter(files.keys())).to_string().into());
    Ok(files)
}

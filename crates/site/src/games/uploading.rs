//! The other end of publishing: sending a game from a designer's computer to a site.

use axum::http::{Request, header};
use clix_engine::Package;
use clix_ide::protocol::Upload;
use clix_server::{Reach, limits};
use serde_json::Value;

use super::archive;
use crate::outbound;

/// "My Game" is published as `my-game`.
fn usual_name(package: &Package) -> String {
    let name = package.name.to_lowercase();
    Vec::from_iter(
        name.split(|own: char| !own.is_ascii_alphanumeric() && own != '_').filter(|word| !word.is_empty()),
    )
    .join("-")
}

/// Gives the site's answer, which is a `Published`.
pub fn send(package: &Package, upload: &Upload) -> Result<Value, String> {
    let site = Reach::origin(upload.to.trim()).map_err(|advice| format!("For the site, {advice}."))?;
    let fields = [
        ("name", upload.name.clone().or_else(|| Some(usual_name(package)))),
        ("visibility", upload.visibility.clone()),
        ("isOpenSource", upload.is_open_source.map(|is| is.to_string())),
        ("tags", upload.tags.clone()),
        ("note", upload.note.clone()),
    ];
    let fields = fields.into_iter().filter_map(|(name, value)| Some((name, value?)));
    let query = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
    let mut files = package.files.clone();
    // Among the modules that it imports, a lone script could not be told for the main one.
    if !clix_server::source::MAINS.contains(&package.main.as_str())
        && package.is_world()
        && !files.contains_key("main.clix")
    {
        let script = files.remove(&package.main).unwrap_or_default();
        files.insert("main.clix".into(), script);
    }
    let zip = archive::pack(&files).map_err(|error| format!("The game cannot be packed: {error}."))?;
    let ask = |request: axum::http::request::Builder, body| {
        let request =
            request.header(header::AUTHORIZATION, format!("Bearer {}", upload.token.trim())).body(body);
        let request =
            request.map_err(|_| "That is no API token: it has characters that none has.".to_owned())?;
        let response = outbound::fetch(request, limits::UPLOAD_TIME)
            .map_err(|error| format!("{site} cannot be reached: {error}."))?;
        match (
            response.status().as_u16(),
            serde_json::from_slice::<Value>(response.body()).unwrap_or_default(),
        ) {
            (200 | 201, answer) if answer.is_object() => Ok(answer),
            (401, _) => Err(format!("The site does not know that API token. Make one at {site}/me/account.")),
            (status, answer) => Err(answer["error"].as_str().map_or_else(
                || format!("{site} answered {status}, and not as a Clixmaker site does."),
                str::to_owned,
            )),
        }
    };
    // A server that refuses a token would hang up on a large upload before it could say so.
    ask(Request::get(format!("{site}/api/me/workshop")), Vec::new())?;
    ask(
        Request::post(format!("{site}/api/versions?{query}")).header(header::CONTENT_TYPE, "application/zip"),
        zip,
    )
}

/// For the IDE. Gives the address of the game's page.
pub fn publish(package: &Package, upload: &Upload) -> Result<String, String> {
    let url = send(package, upload)?["url"].as_str().unwrap_or_default().to_owned();
    crate::texts::address(&url).map_err(|_| "The site gave no address for the game.".into())
}

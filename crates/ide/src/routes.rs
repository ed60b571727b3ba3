//! The editor's routes. They are for its own page, and are no part of the public interface.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use clix_server::{Failure, limits};
use serde_json::{Value, json};
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use crate::guard::{self, PREFIX};
use crate::protocol::{Request, Status};
use crate::wizards::{WIZARDS, rules};
use crate::workspace::{hash_of, too_large};
use crate::{Home, Project, Result, Studio, design};

/// How long a request for the status waits for a change.
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(rust_embed::Embed)]
#[folder = "manual"]
struct Manual;

type Shared = State<Arc<Studio>>;

pub fn router(studio: Arc<Studio>, site: Router) -> Router {
    let own = Router::new()
        .route(PREFIX, post(request))
        .route(&format!("{PREFIX}/status/{{after}}"), get(status))
        .route(&format!("{PREFIX}/files/{{*path}}"), get(read).put(write).delete(remove))
        .route("/manual/{*path}", get(manual));
    site.merge(own.with_state(studio.clone())).layer(middleware::from_fn_with_state(studio, guard::check))
}

async fn status(State(studio): Shared, Path(after): Path<u32>) -> Json<Status> {
    let mut changes = studio.board.subscribe();
    tokio::select! {
        () = async { _ = changes.wait_for(|status| status.revision != after).await } => {}
        () = sleep(PATIENCE) => {}
        () = studio.desk.open() => {}
    }
    Json(changes.borrow().clone())
}

async fn manual(Path(path): Path<String>) -> Result<Response> {
    let page = Manual::get(&path).ok_or_else(|| Failure::missing("The manual has no such page."))?;
    let kind = if path.ends_with(".png") { "image/png" } else { "text/plain; charset=utf-8" };
    Ok(([(header::CONTENT_TYPE, kind)], page.data).into_response())
}

async fn read(State(studio): Shared, Path(path): Path<String>) -> Result<Response> {
    let bytes = spawn_blocking(move || {
        studio.workspace.read(&path)?.ok_or_else(|| Failure::missing(format!("There is no file {path}.")))
    })
    .await??;
    Ok(([(header::ETAG, format!("\"{}\"", hash_of(&bytes)))], bytes).into_response())
}

async fn whole(body: Body, what: &str) -> Result<Bytes> {
    to_bytes(body, limits::GAME_BYTES).await.map_err(|_| too_large(what))
}

/// `If-Match` has the hash of the file as the page knows it. Without it, there must be no such file.
async fn change(studio: Arc<Studio>, path: String, headers: &HeaderMap, bytes: Option<Bytes>) -> Result {
    let known = headers
        .get(header::IF_MATCH)
        .map(|known| known.to_str().unwrap_or_default().trim_matches('"').to_owned());
    let own = studio.clone();
    spawn_blocking(move || own.workspace.change(&path, known.as_deref(), bytes.as_deref())).await??;
    studio.changed.notify_one();
    Ok(())
}

async fn write(
    State(studio): Shared,
    Path(path): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<String>> {
    let bytes = whole(body, &path).await?;
    change(studio, path, &headers, Some(bytes.clone())).await.map(|()| Json(hash_of(&bytes)))
}

async fn remove(State(studio): Shared, Path(path): Path<String>, headers: HeaderMap) -> Result<Json<()>> {
    change(studio, path, &headers, None).await.map(Json)
}

async fn request(State(studio): Shared, body: Body) -> Result<Response> {
    let request = serde_json::from_slice(&whole(body, "The request").await?);
    let request =
        request.map_err(|error| Failure::malformed(format!("The request cannot be used: {error}.")))?;
    match request {
        // A large level is written straight out, which takes a fraction of the time.
        Request::Layout { sheet, level } => {
            spawn_blocking(move || Ok(Json(studio.workspace.layout(sheet, level)?).into_response())).await?
        }
        // It runs to its end even if the page goes away.
        request => Ok(Json(tokio::spawn(answer(studio, request)).await??).into_response()),
    }
}

async fn answer(studio: Arc<Studio>, request: Request) -> Result<Value> {
    Ok(match request {
        Request::Restart { players, options } => {
            studio.try_out(None).await?;
            json!(studio.restart(players, options).await?)
        }
        Request::TryOut { sheet } => json!(studio.try_out(Some(sheet)).await?),
        Request::Bot { seat, plays } => json!(studio.lend(&seat, plays).await?),
        Request::Timeline => json!(studio.timeline().await?),
        Request::Travel { to } => json!(studio.travel(to, false).await?),
        Request::Retrace { to } => json!(studio.travel(to, true).await?),
        Request::Freeze { is_frozen } => json!(studio.freeze(is_frozen).await?),
        Request::SaveTest { name } => {
            studio.expect_no_trial()?;
            json!(studio.clone().save_test(name).await.inspect(|_| studio.changed.notify_one())?)
        }
        Request::Breakpoints { lines, at_faults } => {
            studio.debugger.set_breakpoints(
                lines.into_iter().map(|(file, lines)| (file, lines.into_iter().collect())).collect(),
                at_faults,
            );
            Value::Null
        }
        Request::Step { stride } => json!(studio.debugger.step(stride).await),
        Request::Variables { call, path } => match studio.debugger.stopped_variables(call, &path) {
            Some(variables) => json!(variables),
            None if call.is_some() => json!([]),
            None => {
                let past = studio.past(&mut *studio.preview.lock().await).await?;
                json!(studio.debugger.variables(past, path).await)
            }
        },
        Request::Playtest { games } => {
            studio.try_out(None).await?;
            json!(studio.playtest(games).await?)
        }
        Request::ShowFault { index } => json!(studio.show_playtests_fault(index).await?),
        request => spawn_blocking(move || answer_from_files(&studio, request)).await??,
    })
}

fn answer_from_files(
    Studio { workspace, templates, changed, home, .. }: &Studio,
    request: Request,
) -> Result<Value> {
    Ok(match request {
        Request::Templates => json!(templates.list()),
        Request::Start { template } => {
            let name = workspace.folder().file_name().unwrap_or_default().to_string_lossy();
            workspace.create(&templates.copy(&template, &name).map_err(Failure::missing)?.files)?;
            json!(changed.notify_one())
        }
        Request::Wizards => json!(WIZARDS),
        Request::Conjure { wizard, title, answers } => {
            let wizard = WIZARDS.get(wizard).ok_or_else(|| Failure::missing("There is no such wizard."))?;
            workspace.create(&wizard.make(&title, &answers).map_err(Failure::malformed)?)?;
            json!(changed.notify_one())
        }
        Request::Rules { script } => json!(rules::book(&script)),
        Request::RuleCode { rule } => json!(rule.code().map_err(Failure::malformed)?),
        Request::Import { map, files } => {
            json!(workspace.import(&map, &files).inspect(|_| changed.notify_one())?)
        }
        Request::Publish { upload } => {
            let Home::Computer { publisher, .. } = home else {
                return Err(Failure::forbidden("A project that is on a site is published on that site."));
            };
            let source = workspace.source().ok_or_else(|| Failure::conflict("There is no game yet."))?;
            json!(source.read().and_then(|package| publisher(&package, &upload)).map_err(Failure::conflict)?)
        }
        Request::Schema => json!(design::schema()),
        Request::Structure { sheet } => json!(workspace.structure(sheet)?),
        Request::Bitmaps { sheet } => json!(workspace.bitmaps(sheet)?),
        Request::Rename { from, to } => json!(workspace.rename(&from, &to).map(|()| changed.notify_one())?),
        Request::Drafts { keep: Some(text) } => json!(workspace.keep_drafts(&text)?),
        Request::Drafts { keep: None } => json!(workspace.drafts()),
        Request::Ask { file, drafts, query } => {
            let text = match drafts.get(&file) {
                Some(text) => text.clone(),
                None => String::from_utf8_lossy(&workspace.read(&file)?.unwrap_or_default()).into_owned(),
            };
            Project::new(workspace.source().as_ref(), drafts, &file, text).answer(query)
        }
        _ => Value::Null,
    })
}

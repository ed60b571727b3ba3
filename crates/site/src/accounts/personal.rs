//! Taking all of one's data away, and having it deleted.

use axum::Extension;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use clix_engine::PAINTINGS;
use clix_server::{Body, Cookie, Result, Visitor};
use clix_store::{Files, Places, Store, User};
use serde_json::{Value, json};

use super::settings::Confirmation;
use crate::access::Session;
use crate::games::archive::Download;
use crate::{Extras, Shared};

/// Matches that are read at a time.
const BATCH: i64 = 2000;

async fn account(store: &Store, user: &User) -> Result<Value> {
    let (id, mut matches) = (user.id, Vec::new());
    for is_over in [false, true] {
        let mut before = None;
        while let page @ [.., last] = &store.matches_of(id, is_over, before, BATCH).await?[..] {
            before = Some(last.number);
            matches.extend_from_slice(page);
        }
    }
    let parsed = |json: &str| serde_json::from_str::<Value>(json).unwrap_or_default();
    let chat = store
        .said_by(id)
        .await?
        .into_iter()
        .map(|line| json!({"match": line.match_id, "at": line.created_at, "text": parsed(&line.text)}));
    let records = store
        .records_of(id)
        .await?
        .into_iter()
        .map(|own| json!({"game": own.game, "key": parsed(&own.key), "value": parsed(&own.value)}));
    Ok(json!({
        "name": user.name, "createdAt": user.created_at, "seenAt": user.seen_at, "isAdmin": user.is_admin, "mutedUntil": user.muted_until,
        "identities": store.identities(id).await?, "tokens": store.tokens(id).await?, "handles": store.handles(id).await?,
        "people": store.acquaintances(id).await?, "invitations": store.invitations(id).await?, "reports": store.reports(Some(id)).await?,
        "ratings": store.ratings_of(id, false).await?, "sessions": store.sessions_of(id).await?,
        "messages": store.messages(id, None).await?, "whereabouts": store.whereabouts(id).await?, "places": store.places(id, Places::Dear).await?,
        "matches": matches, "chat": Vec::from_iter(chat), "records": Vec::from_iter(records),
    }))
}

/// Gives all that the site has of the account.
#[utoipa::path(get, path = "/api/me/export", security(("session" = [])), responses((status = 200, description = "A zip file.")))]
pub(super) async fn export(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    Session { user, .. }: Session,
) -> Result<Response> {
    site.throttle.uploads.spend(visitor.client())?;
    let store = &site.store;
    let mut own =
        Files::from([("account.json".into(), serde_json::to_vec_pretty(&account(store, &user).await?)?)]);
    for handle in
        store.handles(user.id).await?.into_iter().filter(|handle| handle.face.look.starts_with(PAINTINGS))
    {
        own.extend(
            store.painting(&handle.face.look).await?.map(|png| (format!("handles/{}.png", handle.id), png)),
        );
    }
    if site.has_money {
        own.insert("statement.csv".into(), crate::money::sheets::statement(store, user.id).await?);
        own.insert("withdrawals.csv".into(), crate::money::sheets::withdrawals(store, Some(user.id)).await?);
    }
    let mut download = Download::new()?.with(&hub, "", own).await?;
    for project in store.projects(user.id).await? {
        download = download
            .with(&hub, &format!("projects/{}/", project.name), store.project_files(project.id).await?)
            .await?;
    }
    for game in store.games_of(user.id).await? {
        let (folder, releases) =
            (format!("games/{}/", crate::games::slug(&game.name)), store.releases(game.key).await?);
        let entry = json!({
            "title": game.title, "description": game.description, "rules": game.rules, "tags": game.tags.trim(),
            "visibility": game.visibility, "url": game.url, "host": game.host, "versions": releases,
        });
        download = download
            .with(&hub, &folder, [("entry.json".into(), serde_json::to_vec_pretty(&entry)?)].into())
            .await?;
        for release in releases {
            let files =
                store.version(&release.version).await?.map(|package| package.files).unwrap_or_default();
            download = download.with(&hub, &format!("{folder}{}/", release.number), files).await?;
        }
    }
    download.named(&format!("clixmaker-{}", user.name))
}

/// Deletes the account, with its games, projects, records, ratings and chat. Other players keep their matches.
#[utoipa::path(post, path = "/api/me/deletion", security(("session" = [])), request_body = Confirmation, responses((status = 204, description = "It is gone.")))]
pub(super) async fn delete_account(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    session: Session,
    Body(given): Body<Confirmation>,
) -> Result<Response> {
    hub.confirm(&site, &session, given.password).await?;
    let user = session.user.id;
    site.store.delete_user(user).await?;
    hub.studios.close(|studio| studio.owner == user).await;
    site.heed_notices().await?;
    site.news.tell(user);
    Ok((StatusCode::NO_CONTENT, [Cookie::SESSION.set(&visitor, "")]).into_response())
}

//! The catalogue, and each game's page.

use axum::extract::{Query, State};
use axum::response::Response;
use axum::{Extension, Json};
use clix_engine::{Fees, Package};
use clix_server::protocol::GameInfo;
use clix_server::{Caller, Failure, Listing, Result, Site, Visitor, limits};
use clix_store::{GameRecord, Leader, Order, Search, TagCount, Visibility};
use futures_util::future::try_join_all;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::archive::Download;
use crate::access::{Seen, user_named};
use crate::{Extras, Routes, Shared};

const LEADERS: i64 = 50;
/// Of all the texts that a game's page shows. The rest are only in its zip file.
const SOURCE_BYTES: usize = 500_000;

pub(crate) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(search))
        .routes(routes!(tags))
        .routes(routes!(game))
        .routes(routes!(leaders))
        .routes(routes!(source))
        .routes(routes!(download_source))
}

answers! {
    pub struct GameEntry {
        /// `designer/game`, or for one of the operator's, the game's alone.
        pub name: String,
        pub title: String,
        pub description: String,
        pub designer: Option<String>,
        pub tags: Vec<String>,
        /// Sessions of play in the last 30 days.
        pub popularity: i64,
        /// Of a game that is hosted elsewhere, which has no `info`.
        pub url: Option<String>,
        pub info: Option<GameInfo>,
        /// Only for a game that has fees, on a site with money.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        #[schema(value_type = Option<Object>)]
        pub fees: Option<Fees>,
    }

    pub struct Found {
        pub games: Vec<GameEntry>,
        pub total: i64,
    }

    pub struct GamePage {
        pub entry: GameEntry,
        /// The page's own.
        pub address: String,
        pub rules: String,
        pub visibility: Visibility,
        /// The number of the version that new matches play.
        pub version: Option<i64>,
        pub updated_at: i64,
        /// Whether the caller may read its source and remix it.
        pub has_source: bool,
        pub is_embeddable: bool,
        pub is_own: bool,
        /// The name of the game that it was made from, if that can be seen.
        pub remix_of: Option<String>,
    }

    pub struct SourceFile {
        pub path: String,
        /// Null for a picture, a sound, and what is too long to show.
        pub text: Option<String>,
    }
}

pub(crate) async fn entry(site: &Site, game: &GameRecord) -> Result<GameEntry> {
    let info = match site.catalog.offered_as(&game.name) {
        Some(version) => Some(version.info().await?),
        None => game.info.as_deref().map(serde_json::from_str).transpose()?,
    };
    let (kinds, own) = (game.kinds.split_whitespace(), game.tags.split_whitespace());
    let tags = kinds
        .clone()
        .chain(own.filter(|tag| kinds.clone().all(|kind| kind != *tag)))
        .map(str::to_owned)
        .collect();
    let GameRecord { name, title, description, designer, popularity, url, .. } = game.clone();
    let fees = Some(game.fees()?).filter(|fees| site.has_money && !fees.is_empty());
    Ok(GameEntry { name, title, description, designer, tags, popularity, url, info, fees })
}

pub(crate) fn address(site: &Site, visitor: &Visitor, name: &str) -> Result<String> {
    let mut url = url::Url::parse(&visitor.origin(site).0)
        .map_err(|error| Failure::malformed(format!("The request's host cannot be used: {error}.")))?;
    url.path_segments_mut().map(|mut path| _ = path.push("g").extend(name.split('/'))).ok();
    Ok(url.into())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wanted {
    /// Words that must all be in its title, name, tags or the start of its description.
    q: Option<String>,
    tag: Option<String>,
    designer: Option<String>,
    /// Unless given, matching titles come first, and then the popular.
    #[param(inline)]
    order: Option<Order>,
    /// How many games to pass over.
    skip: Option<u32>,
}

/// Searches the public games.
#[utoipa::path(get, path = "/api/catalogue", params(Wanted), responses((status = 200, description = "One page of them.", body = Found)))]
async fn search(State(site): Shared, Query(wanted): Query<Wanted>) -> Result<Json<Found>> {
    site.catalog.register(&site.store, "").await?;
    let designer = match wanted.designer {
        Some(name) => Some(user_named(&site, &name).await?.id),
        None => None,
    };
    let short = |text: String| String::from_iter(text.chars().take(limits::TITLE));
    let (words, tag, skip) =
        (wanted.q.map(short).unwrap_or_default(), wanted.tag.map(short), wanted.skip.unwrap_or(0).into());
    let (games, total) = site
        .store
        .search(&Search { words, tag, designer, order: wanted.order, skip, most: limits::PAGE })
        .await?;
    Ok(Json(Found { games: try_join_all(games.iter().map(|game| entry(&site, game))).await?, total }))
}

/// Lists the commonest tags.
#[utoipa::path(get, path = "/api/tags", responses((status = 200, description = "Each with its count of games.", body = [TagCount])))]
async fn tags(State(site): Shared) -> Result<Json<Vec<TagCount>>> {
    site.catalog.register(&site.store, "").await?;
    Ok(Json(site.store.tags().await?))
}

fn has_source(game: &GameRecord, caller: &Caller) -> bool {
    game.url.is_none() && (!Listing::of(game).is_closed || caller.stands_for(game.owner_id))
}

/// Describes a game. The operator's games have `-` for their designer.
#[utoipa::path(get, path = "/api/games/{designer}/{game}", security((), ("account" = [])), responses((status = 200, description = "The game.", body = GamePage)))]
async fn game(State(site): Shared, visitor: Visitor, Seen(game, caller): Seen) -> Result<Json<GamePage>> {
    let origin = match game.remix_of {
        Some(key) => site
            .store
            .game(key)
            .await?
            .filter(|own| own.is_reachable() && own.visibility == Visibility::Public),
        None => None,
    };
    Ok(Json(GamePage {
        entry: entry(&site, &game).await?,
        address: address(&site, &visitor, &game.name)?,
        has_source: has_source(&game, &caller),
        is_embeddable: game.is_embeddable && game.is_reachable() && game.url.is_none(),
        is_own: game.owner_id.is_some() && game.owner_id == caller.id(),
        remix_of: origin.map(|origin| origin.name),
        rules: game.rules,
        visibility: game.visibility,
        version: game.current,
        updated_at: game.updated_at,
    }))
}

/// Lists a game's best players: by rating, and then by wins.
#[utoipa::path(get, path = "/api/games/{designer}/{game}/leaders", security((), ("account" = [])), responses((status = 200, description = "The first 50.", body = [Leader])))]
async fn leaders(State(site): Shared, Seen(game, _): Seen) -> Result<Json<Vec<Leader>>> {
    Ok(Json(site.store.leaders(game.key, LEADERS).await?))
}

pub(crate) async fn package(site: &Site, game: &GameRecord, caller: &Caller) -> Result<Package> {
    let found = match (site.catalog.offered_as(&game.name), &game.version) {
        _ if !has_source(game, caller) => None,
        (Some(version), _) => Some(version.game.package().clone()),
        (None, Some(hash)) => site.store.version(hash).await?,
        (None, None) => None,
    };
    found.ok_or_else(|| Failure::forbidden(format!("The source of {} is not open.", game.title)))
}

/// Gives a game's files, if its designer allows.
#[utoipa::path(get, path = "/api/games/{designer}/{game}/source", security((), ("account" = [])), responses((status = 200, description = "The main one comes first.", body = [SourceFile])))]
async fn source(State(site): Shared, Seen(game, caller): Seen) -> Result<Json<Vec<SourceFile>>> {
    let (Package { main, files, .. }, mut room) = (package(&site, &game, &caller).await?, SOURCE_BYTES);
    let mut files = Vec::from_iter(files);
    files.sort_by_key(|(path, _)| (*path != main, path.ends_with(".json"), Package::is_asset(path)));
    let shown = files.into_iter().map(|(path, bytes)| {
        let fits =
            !Package::is_asset(&path) && room.checked_sub(bytes.len()).inspect(|left| room = *left).is_some();
        SourceFile { text: fits.then(|| String::from_utf8_lossy(&bytes).into_owned()), path }
    });
    Ok(Json(shown.collect()))
}

/// The same, all of them.
#[utoipa::path(get, path = "/api/games/{designer}/{game}/source.zip", security((), ("account" = [])), responses((status = 200, description = "A zip file.")))]
async fn download_source(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    Seen(game, caller): Seen,
) -> Result<Response> {
    site.throttle.uploads.spend(visitor.client())?;
    let package = package(&site, &game, &caller).await?;
    Download::new()?.with(&hub, &format!("{}/", package.name), package.files).await?.named(&package.name)
}

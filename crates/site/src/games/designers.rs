//! A designer's own games: their settings, versions, sessions, faults and running worlds.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use clix_server::{Body, Errand, Failure, Result, Visitor, blurb, limits};
use clix_store::{DayOfPlay, Edit, FaultEntry, GameRecord, OlderMatch, Project, Quota, Release, Visibility};

use crate::access::{Member, Owned, done, quota};
use crate::{Shared, texts};

requests! {
    /// What is left out stays as it was.
    pub struct GameChange {
        pub rules: Option<String>,
        pub tags: Option<String>,
        pub visibility: Option<Visibility>,
        pub is_open_source: Option<bool>,
        pub is_embeddable: Option<bool>,
        /// Unpublishes it. Running matches go on.
        pub is_withdrawn: Option<bool>,
        /// The number of the version that new matches are to play.
        pub version: Option<i64>,
        /// A host name of its own, which works once an administrator has approved it. An empty one is none.
        pub host: Option<String>,
    }
}

answers! {
    pub struct OwnGame {
        pub name: String,
        pub title: String,
        pub description: String,
        pub rules: String,
        pub tags: String,
        pub visibility: Visibility,
        pub is_open_source: bool,
        pub is_embeddable: bool,
        pub is_withdrawn: bool,
        /// Why a moderator has removed it.
        pub removal: Option<String>,
        pub version: Option<i64>,
        pub url: Option<String>,
        pub host: Option<String>,
        pub is_host_approved: bool,
        pub popularity: i64,
    }

    pub struct Workshop {
        pub projects: Vec<Project>,
        pub games: Vec<OwnGame>,
        pub used: Quota,
        pub quota: Quota,
    }

    pub struct GameDesk {
        pub game: OwnGame,
        pub versions: Vec<Release>,
        pub days: Vec<DayOfPlay>,
        pub faults: Vec<FaultEntry>,
        /// Those that can be moved to the version that new matches play.
        pub worlds: Vec<OlderMatch>,
    }
}

impl From<GameRecord> for OwnGame {
    fn from(game: GameRecord) -> Self {
        let GameRecord {
            name, title, description, rules, visibility, removal, url, host, popularity, ..
        } = game;
        let GameRecord {
            is_open_source,
            is_embeddable,
            is_withdrawn,
            is_host_approved,
            current: version,
            ..
        } = game;
        let tags = game.tags.trim().into();
        Self {
            name,
            title,
            description,
            rules,
            tags,
            visibility,
            is_open_source,
            is_embeddable,
            is_withdrawn,
            removal,
            version,
            url,
            host,
            is_host_approved,
            popularity,
        }
    }
}

/// Lists the account's projects and games.
#[utoipa::path(get, path = "/api/me/workshop", security(("account" = [])), responses((status = 200, description = "With its quota.", body = Workshop)))]
pub(super) async fn workshop(State(site): Shared, Member(user): Member) -> Result<Json<Workshop>> {
    Ok(Json(Workshop {
        projects: site.store.projects(user.id).await?,
        games: site.store.games_of(user.id).await?.into_iter().map(OwnGame::from).collect(),
        used: site.store.usage(user.id).await?,
        quota: quota(&site, user.id).await?,
    }))
}

/// Gives all that a designer is told of a game.
#[utoipa::path(get, path = "/api/games/{designer}/{game}/desk", security(("designer" = [])), responses((status = 200, description = "The game.", body = GameDesk)))]
pub(super) async fn desk(State(site): Shared, Owned(game): Owned) -> Result<Json<GameDesk>> {
    site.faults.write(&site.store).await?;
    let (store, is_world) =
        (&site.store, super::catalogue::entry(&site, &game).await?.info.is_some_and(|info| info.world));
    let worlds = match game.version.as_ref().filter(|_| is_world) {
        Some(version) => store.older_matches(game.key, version, None).await?,
        None => Vec::new(),
    };
    let (versions, days, faults) =
        (store.releases(game.key).await?, store.days_of_play(game.key).await?, store.faults(game.key).await?);
    Ok(Json(GameDesk { game: game.into(), versions, days, faults, worlds }))
}

/// Changes a game's entry.
#[utoipa::path(patch, path = "/api/games/{designer}/{game}/desk", security(("designer" = [])), request_body = GameChange, responses((status = 200, description = "As it now is.", body = OwnGame)))]
pub(super) async fn change_game(
    State(site): Shared,
    visitor: Visitor,
    Owned(game): Owned,
    Body(change): Body<GameChange>,
) -> Result<Json<OwnGame>> {
    let GameChange { visibility, is_open_source, is_embeddable, is_withdrawn, version: current, .. } = change;
    let host = change
        .host
        .map(|host| if host.trim().is_empty() { Ok(String::new()) } else { texts::host(&host) })
        .transpose()?;
    let own = url::Url::parse(&visitor.origin(&site).0).ok();
    if host.is_some() && host.as_deref() == own.as_ref().and_then(url::Url::host_str) {
        return Err(Failure::conflict("That is the site's own host name."));
    }
    let release =
        site.store.releases(game.key).await?.into_iter().find(|release| Some(release.number) == current);
    let blurb = match release {
        Some(release) => Some(blurb(&site.catalog.version(&release.version, &site.store).await?.game)),
        None => None,
    };
    let rules =
        change.rules.map(|rules| texts::prose(&rules, "A game's rules", limits::RULES)).transpose()?;
    let tags = change.tags.as_deref().map(texts::tags).transpose()?;
    let edit = Edit {
        blurb,
        rules,
        tags,
        visibility,
        is_open_source,
        is_embeddable,
        is_withdrawn,
        current,
        host,
        ..Edit::default()
    };
    let game = site.store.edit_game(game.key, &edit).await?;
    site.heed_notices().await.map(|()| Json(game.into()))
}

/// Deletes a game with its versions. Matches keep the versions that they play.
#[utoipa::path(delete, path = "/api/games/{designer}/{game}/desk", security(("designer" = [])), responses((status = 204, description = "It is gone.")))]
pub(super) async fn drop_game(State(site): Shared, Owned(game): Owned) -> Result<StatusCode> {
    site.store.drop_game(game.key).await?;
    site.heed_notices().await.map(|()| StatusCode::NO_CONTENT)
}

type Numbered = Path<(String, String, i64)>;

/// Deletes a version that new matches do not play. Its number is never used again.
#[utoipa::path(delete, path = "/api/games/{designer}/{game}/versions/{number}", security(("designer" = [])), responses((status = 204, description = "It is gone.")))]
pub(super) async fn drop_version(
    State(site): Shared,
    Owned(game): Owned,
    Path((.., number)): Numbered,
) -> Result<StatusCode> {
    done(site.store.drop_release(game.key, number).await?, "version")
}

/// Forgets a game's faults.
#[utoipa::path(delete, path = "/api/games/{designer}/{game}/faults", security(("designer" = [])), responses((status = 204, description = "They are gone.")))]
pub(super) async fn clear_faults(State(site): Shared, Owned(game): Owned) -> Result<StatusCode> {
    site.store.clear_faults(game.key).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Moves a running world, through its save, to the version that new matches play.
#[utoipa::path(post, path = "/api/games/{designer}/{game}/worlds/{number}", security(("designer" = [])), responses((status = 204, description = "It has moved.")))]
pub(super) async fn move_world(
    State(site): Shared,
    Owned(game): Owned,
    Path((.., number)): Numbered,
) -> Result<StatusCode> {
    let version = game.version.unwrap_or_default();
    let Some(world) = site.store.older_matches(game.key, &version, Some(number)).await?.pop() else {
        return done(false, "world on another version");
    };
    site.errand(&world.id, Errand::Move(version)).await.map(|()| StatusCode::NO_CONTENT)
}

//! Putting a game on the site: its files, which are checked first, or only its address.

use axum::extract::{Query, Request, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use clix_engine::{Game, Match, Setup};
use clix_server::protocol::GameInfo;
use clix_server::{Body, Failure, Result, Site, Version, Visitor, blurb, limits, read_body};
use clix_store::{Blurb, Edit, Files, GameRecord, NewRelease, User, Visibility};

use super::{archive, catalogue};
use crate::access::{Member, quota};
use crate::{Extras, Hub, Shared, texts};

requests! {
    /// What is left out stays as it was. A new game is public, with its source closed.
    #[derive(utoipa::IntoParams)]
    #[into_params(parameter_in = Query)]
    pub struct Publication {
        /// In its address, after the designer's.
        pub name: String,
        #[param(inline)]
        pub visibility: Option<Visibility>,
        pub is_open_source: Option<bool>,
        /// With spaces or commas between them.
        pub tags: Option<String>,
        /// What is new in this version.
        pub note: Option<String>,
    }

    pub struct Elsewhere {
        pub name: String,
        /// The site only links to it.
        pub url: String,
        pub title: String,
        pub description: Option<String>,
        pub tags: Option<String>,
    }
}

answers! {
    pub struct Published {
        /// The whole name, for making matches.
        pub name: String,
        /// Of its page.
        pub url: String,
        pub version: Option<i64>,
        pub visibility: Visibility,
        /// The compiler's.
        pub warnings: String,
    }
}

pub(crate) fn full_name(user: &User, name: &str) -> String {
    format!("{}/{name}", user.name.to_lowercase())
}

fn published(
    site: &Site,
    visitor: &Visitor,
    game: GameRecord,
    warnings: String,
) -> Result<(StatusCode, Json<Published>)> {
    let url = catalogue::address(site, visitor, &game.name)?;
    Ok((
        StatusCode::CREATED,
        Json(Published {
            name: game.name,
            url,
            version: game.current,
            visibility: game.visibility,
            warnings,
        }),
    ))
}

/// It must compile, and a match of it must start.
fn check(name: &str, files: &Files) -> Result<Game> {
    let refused = |why: String| {
        Failure::new(
            StatusCode::UNPROCESSABLE_ENTITY,
            format!("The game cannot be played, so it is not published.\n\n{why}"),
        )
    };
    let game =
        Game::compile(archive::package_of(name, files)?).map_err(|report| refused(report.render(false)))?;
    Match::start(game.clone(), Setup::default())
        .map_err(|refusal| refused(refusal.report.unwrap_or(refusal.reason)))?;
    Ok(game)
}

impl Hub {
    pub(crate) async fn publish(
        &self,
        site: &Site,
        (user, visitor): (&User, &Visitor),
        wanted: Publication,
        remix_of: Option<i64>,
        files: impl FnOnce() -> Result<Files> + Send + 'static,
    ) -> Result<(StatusCode, Json<Published>)> {
        let (slug, tags) =
            (texts::game_name(&wanted.name)?, wanted.tags.as_deref().map(texts::tags).transpose()?);
        let (name, note) = (
            full_name(user, &slug),
            texts::prose(&wanted.note.unwrap_or_default(), "A note", limits::PARAGRAPH)?,
        );
        let build = move || {
            let version = Version::new(check(&slug, &files()?)?, "");
            Result::Ok((version.describe(), version))
        };
        let (info, version) = self.builders.run(build).await??;
        let (game, Blurb { title, description, .. }) = (&version.game, blurb(&version.game));
        let picture = info
            .picture
            .filter(|view| serde_json::to_vec(view).is_ok_and(|json| json.len() <= limits::PICTURE_BYTES));
        let info =
            serde_json::to_string(&GameInfo { name: name.clone(), title, description, picture, ..info })?;
        let is_new = site.store.game_named(&name).await?.is_none();
        let edit = Edit {
            blurb: Some(blurb(game)),
            visibility: wanted.visibility,
            is_open_source: wanted.is_open_source.or(is_new.then_some(false)),
            is_withdrawn: Some(false),
            tags,
            remix_of,
            ..Edit::default()
        };
        let release = Some(NewRelease { package: game.package(), note, info });
        let record = site.store.publish(user.id, &name, release, edit, quota(site, user.id).await?).await?;
        published(
            site,
            visitor,
            record,
            game.warnings().iter().map(|report| report.render(false) + "\n").collect(),
        )
    }
}

/// Publishes a version of a game, which new matches then play. The body is a zip file of its folder.
#[utoipa::path(
    post, path = "/api/versions", security(("account" = [])), params(Publication),
    request_body(content = String, content_type = "application/zip"),
    responses((status = 201, description = "It is published.", body = Published))
)]
pub(super) async fn upload(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    Member(user): Member,
    Query(wanted): Query<Publication>,
    request: Request,
) -> Result<(StatusCode, Json<Published>)> {
    site.throttle.uploads.spend(visitor.client())?;
    let zip = read_body(request.into_body(), limits::UPLOAD_BYTES, limits::UPLOAD_TIME).await?;
    hub.publish(&site, (&user, &visitor), wanted, None, || archive::unpack(zip)).await
}

/// Enters a game that is hosted elsewhere in the catalogue, or changes its entry.
#[utoipa::path(post, path = "/api/links", security(("account" = [])), request_body = Elsewhere, responses((status = 201, description = "It is listed.", body = Published)))]
pub(super) async fn register(
    State(site): Shared,
    visitor: Visitor,
    Member(user): Member,
    Body(wanted): Body<Elsewhere>,
) -> Result<(StatusCode, Json<Published>)> {
    site.throttle.uploads.spend(visitor.client())?;
    let blurb = Blurb {
        title: texts::needed(&wanted.title, "A title", limits::TITLE)?,
        description: texts::prose(
            &wanted.description.unwrap_or_default(),
            "A description",
            limits::PARAGRAPH,
        )?,
        kinds: vec!["elsewhere".into()],
        ..Blurb::default()
    };
    let (url, tags) =
        (Some(texts::address(&wanted.url)?), wanted.tags.as_deref().map(texts::tags).transpose()?);
    let edit = Edit { blurb: Some(blurb), url, tags, is_withdrawn: Some(false), ..Edit::default() };
    let name = full_name(&user, &texts::game_name(&wanted.name)?);
    published(
        &site,
        &visitor,
        site.store.publish(user.id, &name, None, edit, quota(&site, user.id).await?).await?,
        String::new(),
    )
}

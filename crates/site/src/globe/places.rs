//! Meeting places, and businesses, each of which is a match of its owner's world.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use clix_server::{Body, Caller, Errand, Failure, Plan, Result, Site, Visitor, limits};
use clix_store::{Neighbour, NewPlace, Place, Places};

use super::gazetteer::{City, fold};
use crate::access::{Member, done};
use crate::games::publishing::{Publication, full_name};
use crate::{Extras, Shared, texts};

const TEMPLATE: &str = "shop";

requests! {
    pub struct PlacePlan {
        pub city: i64,
        pub name: String,
        /// A latitude and a longitude.
        pub at: [f64; 2],
        /// Makes it a business, in this world of the account's own.
        pub game: Option<String>,
        /// Or else in a small shop, which is published for the account to change.
        pub is_new_shop: Option<bool>,
    }
}

answers! {
    pub struct PlacePage {
        pub place: Place,
        pub city: City,
    }

    pub struct Door {
        /// The match's.
        pub id: String,
        /// One that is free, or null if the account has one.
        pub seat: Option<String>,
    }
}

async fn find(site: &Site, user: Option<i64>, id: i64) -> Result<Place> {
    site.store
        .places(user.unwrap_or(0), Places::One(id))
        .await?
        .pop()
        .ok_or_else(|| Failure::missing("There is no such place."))
}

/// Adds a meeting place or a business to a city's map.
#[utoipa::path(post, path = "/api/places", security(("account" = [])), request_body = PlacePlan, responses((status = 201, description = "The place.", body = Place)))]
pub(super) async fn add_place(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    Member(user): Member,
    caller: Caller,
    Body(PlacePlan { city, name, at, mut game, is_new_shop }): Body<PlacePlan>,
) -> Result<(StatusCode, Json<Place>)> {
    site.throttle.uploads.spend(visitor.client())?;
    let name = texts::needed(&name, "A name", limits::NAME_CHARS)?;
    hub.gazetteer(&site).await?.city(city)?.expect_near(at)?;
    if is_new_shop == Some(true) {
        let words = fold(&name).replace(|own: char| !own.is_ascii_alphanumeric(), " ");
        let slug = Vec::from_iter(words.split_whitespace()).join("-");
        if site.store.game_named(&full_name(&user, &slug)).await?.is_some() {
            return Err(Failure::conflict(format!(
                "You have a game called {slug}. Choose it as the world, or give another name."
            )));
        }
        let mut files = hub.options.templates.copy(TEMPLATE, &slug).map_err(Failure::internal)?.files;
        files.insert("game.toml".into(), format!("title = {}\n", serde_json::to_string(&name)?).into());
        let visibility = Some(clix_store::Visibility::Unlisted);
        let wanted = Publication { name: slug, visibility, is_open_source: None, tags: None, note: None };
        game = Some(hub.publish(&site, (&user, &visitor), wanted, None, || Ok(files)).await?.1.0.name);
    }
    let game = match game {
        Some(game) => {
            let (listing, version) = site.playable(&caller, &game).await?;
            let is_own = listing.name.starts_with(&full_name(&user, ""));
            let refusal = || Failure::conflict("A business is one of your own worlds, with no turns.");
            Some((is_own && !version.game.has_turns()).then_some(listing.key).ok_or_else(refusal)?)
        }
        None => None,
    };
    let id = site.store.add_place(user.id, NewPlace { city, name, at, game }, limits::PLACES).await?;
    Ok((StatusCode::CREATED, Json(find(&site, Some(user.id), id).await?)))
}

/// Describes a place.
#[utoipa::path(get, path = "/api/places/{id}", security((), ("account" = [])), responses((status = 200, description = "With its city.", body = PlacePage)))]
pub(super) async fn place(
    State(site): Shared,
    Extension(hub): Extras,
    caller: Caller,
    Path(id): Path<i64>,
) -> Result<Json<PlacePage>> {
    let place = find(&site, caller.id(), id).await?;
    Ok(Json(PlacePage { city: hub.gazetteer(&site).await?.city(place.city)?.clone(), place }))
}

/// Takes a place off the map. Its owner may, and so may an administrator.
#[utoipa::path(delete, path = "/api/places/{id}", security(("designer" = [])), responses((status = 204, description = "It is gone.")))]
pub(super) async fn drop_place(
    State(site): Shared,
    Member(user): Member,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    done(site.store.drop_place(id, Some(user.id).filter(|_| !user.is_admin)).await?, "place of yours")
}

/// Keeps a place among the account's favourites.
#[utoipa::path(put, path = "/api/places/{id}/favourite", security(("account" = [])), responses((status = 204, description = "It is one.")))]
pub(super) async fn favour(
    State(site): Shared,
    Member(user): Member,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    site.store.set_favourite(user.id, find(&site, Some(user.id), id).await?.id, true).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Undoes that.
#[utoipa::path(delete, path = "/api/places/{id}/favourite", security(("account" = [])), responses((status = 204, description = "It is one no more.")))]
pub(super) async fn unfavour(
    State(site): Shared,
    Member(user): Member,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    site.store.set_favourite(user.id, id, false).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Has the account be at a meeting place for the next 12 seconds. Only those who are there see who is.
#[utoipa::path(put, path = "/api/places/{id}/visit", security(("account" = [])), responses((status = 200, description = "Who is there.", body = [Neighbour])))]
pub(super) async fn visit(
    State(site): Shared,
    Member(user): Member,
    Path(id): Path<i64>,
) -> Result<Json<Vec<Neighbour>>> {
    Ok(Json(site.store.visit(user.id, find(&site, Some(user.id), id).await?.id).await?))
}

/// Leaves it at once.
#[utoipa::path(delete, path = "/api/places/{id}/visit", security(("account" = [])), responses((status = 204, description = "The account is not there.")))]
pub(super) async fn end_visit(
    State(site): Shared,
    Member(user): Member,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    site.store.end_visit(user.id, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Gives a business's match. One that is over, or has no seat left, is replaced.
#[utoipa::path(post, path = "/api/places/{id}/door", security((), ("account" = [])), responses((status = 200, description = "The way in.", body = Door)))]
pub(super) async fn door(
    State(site): Shared,
    visitor: Visitor,
    caller: Caller,
    Path(id): Path<i64>,
) -> Result<Json<Door>> {
    site.throttle.new_matches.spend(visitor.client())?;
    let Place { game, match_id, .. } = find(&site, caller.id(), id).await?;
    let game = game.ok_or_else(|| Failure::conflict("That is a meeting place, and has no world."))?;
    let through = async |id: String| {
        Result::Ok(Json(Door { seat: site.errand(&id, Errand::Find(caller.id())).await?, id }))
    };
    if let Some(current) = match_id.clone() {
        match through(current).await {
            Err(failure) if !failure.will_pass() => {}
            outcome => return outcome,
        }
    }
    let (listing, version) = site.playable(&caller, &game).await?;
    let (new, _) = clix_server::create(&site, Plan::of(listing, version)).await?;
    through(site.store.replace_match(id, match_id, &new).await?.unwrap_or(new)).await
}

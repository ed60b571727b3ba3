//! Where a user says that they are. What is finer than they chose is never stored.

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use clix_server::{Body, Failure, Result};
use clix_store::{Place, Places, Sharing, Whereabouts};

use super::gazetteer::City;
use crate::access::Member;
use crate::{Extras, Shared};

/// In one degree.
const AREAS: f64 = 100.0;

requests! {
    pub struct NewWhereabouts {
        pub sharing: Sharing,
        pub city: i64,
        /// A latitude and a longitude, for `area` and `exact`.
        pub at: Option<[f64; 2]>,
    }
}

answers! {
    pub struct OwnWorld {
        /// Null while nothing is shared.
        pub whereabouts: Option<Whereabouts>,
        pub city: Option<City>,
        /// The account's own, and its favourites.
        pub places: Vec<Place>,
    }
}

/// Says what the account shares, and lists its places.
#[utoipa::path(get, path = "/api/me/world", security(("account" = [])), responses((status = 200, description = "Both.", body = OwnWorld)))]
pub(super) async fn own_world(
    State(site): Shared,
    Extension(hub): Extras,
    Member(user): Member,
) -> Result<Json<OwnWorld>> {
    let (gazetteer, whereabouts) = (hub.gazetteer(&site).await?, site.store.whereabouts(user.id).await?);
    let city = whereabouts.as_ref().and_then(|own| gazetteer.city(own.city?).ok().cloned());
    Ok(Json(OwnWorld { whereabouts, city, places: site.store.places(user.id, Places::Dear).await? }))
}

/// Shares where the account is: in counts with everyone, and as a dot with its buddies.
#[utoipa::path(put, path = "/api/me/whereabouts", security(("account" = [])), request_body = NewWhereabouts, responses((status = 204, description = "It is shared.")))]
pub(super) async fn share(
    State(site): Shared,
    Extension(hub): Extras,
    Member(user): Member,
    Body(NewWhereabouts { sharing, city, at }): Body<NewWhereabouts>,
) -> Result<StatusCode> {
    let city = hub.gazetteer(&site).await?.city(city)?;
    let at = match (sharing, at) {
        (Sharing::Country | Sharing::City, _) => None,
        (_, None) => return Err(Failure::malformed("Say where on the map you are.")),
        (Sharing::Area, Some(at)) => {
            city.expect_near(at).map(|()| Some(at.map(|degrees| (degrees * AREAS).round() / AREAS)))?
        }
        (Sharing::Exact, Some(at)) => city.expect_near(at).map(|()| Some(at))?,
    };
    let (latitude, longitude) = at.map(Into::into).unzip();
    let (country, city) = (city.country.clone(), Some(city.id).filter(|_| sharing > Sharing::Country));
    site.store
        .set_whereabouts(user.id, Some(Whereabouts { sharing, country, city, latitude, longitude }))
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Has the site forget where the account is.
#[utoipa::path(delete, path = "/api/me/whereabouts", security(("account" = [])), responses((status = 204, description = "Nothing is shared.")))]
pub(super) async fn stop_sharing(State(site): Shared, Member(user): Member) -> Result<StatusCode> {
    site.store.set_whereabouts(user.id, None).await?;
    Ok(StatusCode::NO_CONTENT)
}

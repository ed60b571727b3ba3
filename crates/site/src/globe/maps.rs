//! What the maps of the world, a country and a city show. Anyone may see counts, and only a buddy sees a person.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use axum::extract::{Path, Query, State};
use axum::http::HeaderMap;
use axum::response::Response;
use axum::routing::get;
use axum::{Extension, Json};
use clix_server::{Caller, Failure, Result, Site, limits};
use clix_store::{Neighbour, Place, Places};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::gazetteer::City;
use crate::{Extras, Routes, Shared};

/// Cities on a country's map, on one page of its list, around a city, and in the answer to a search.
const ON_MAP: usize = 20;
const LISTED: usize = 50;
const AROUND: usize = 40;
const FOUND: usize = 8;

pub(crate) fn routes() -> Routes {
    Routes::new()
        .route("/world", get(map_page))
        .route("/world/{*page}", get(map_page))
        .routes(routes!(world))
        .routes(routes!(country))
        .routes(routes!(find_cities))
}

answers! {
    /// Where browsers get a street map's pictures.
    pub struct Tiles {
        /// With `{z}`, `{x}` and `{y}` in it.
        pub url: String,
        pub credit: String,
        #[serde(skip)]
        origin: String,
    }

    pub struct CountedCity {
        #[serde(flatten)]
        pub city: City,
        /// Of those who share it.
        pub online: i64,
    }

    pub struct Country {
        pub online: i64,
        /// The 20 with the most online, and then the largest.
        pub top: Vec<CountedCity>,
        /// One page of the others, and how many of those there are.
        pub rest: Vec<CountedCity>,
        pub total: usize,
    }

    pub struct CityMap {
        pub city: CountedCity,
        /// The caller's, who are online.
        pub buddies: Vec<Neighbour>,
        pub places: Vec<Place>,
        pub around: Vec<City>,
        pub tiles: Option<Tiles>,
    }
}

impl Tiles {
    pub fn new(url: &str, credit: String) -> std::result::Result<Self, String> {
        let origin = url::Url::parse(url).map(|url| url.origin().ascii_serialization()).unwrap_or_default();
        let is_plain = origin.starts_with("http")
            && origin.chars().all(|own| own.is_ascii_alphanumeric() || ":/.-[]".contains(own));
        match is_plain && ["{z}", "{x}", "{y}"].iter().all(|part| url.contains(part)) {
            true => Ok(Self { url: url.into(), credit, origin }),
            false => Err(
                "A tile source has one host, and is written as https://tiles.example.org/{z}/{x}/{y}.png."
                    .into(),
            ),
        }
    }
}

async fn map_page(State(site): Shared, Extension(hub): Extras, headers: HeaderMap) -> Result<Response> {
    clix_server::page_with_pictures(
        &site,
        &headers,
        hub.options.tiles.as_ref().map_or("", |tiles| &tiles.origin),
    )
}

/// Counts the users who are online, of those who share their country.
#[utoipa::path(get, path = "/api/world", responses((status = 200, description = "By ISO 3166 code.", body = BTreeMap<String, i64>)))]
async fn world(State(site): Shared) -> Result<Json<BTreeMap<String, i64>>> {
    let mut counts = BTreeMap::new();
    site.store
        .census()
        .await?
        .into_iter()
        .for_each(|(country, _, count)| *counts.entry(country).or_default() += count);
    Ok(Json(counts))
}

/// By city, with `None` for those who share only their country.
async fn census_of(site: &Site, code: &str) -> Result<HashMap<Option<i64>, i64>> {
    let all = site.store.census().await?.into_iter();
    Ok(all.filter(|(country, ..)| country == code).map(|(_, city, count)| (city, count)).collect())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Listing {
    /// The start of a word in their names.
    q: Option<String>,
    /// In place of by how many are online.
    alphabetical: Option<bool>,
    skip: Option<usize>,
}

/// Lists a country's cities.
#[utoipa::path(get, path = "/api/world/countries/{code}", params(Listing), responses((status = 200, description = "The country.", body = Country)))]
async fn country(
    State(site): Shared,
    Extension(hub): Extras,
    Path(code): Path<String>,
    Query(wanted): Query<Listing>,
) -> Result<Json<Country>> {
    let (gazetteer, census) = (hub.gazetteer(&site).await?, census_of(&site, &code).await?);
    let online = |city: &City| census.get(&Some(city.id)).copied().unwrap_or(0);
    let counted = |city: &City| CountedCity { city: city.clone(), online: online(city) };
    let mut top = Vec::from_iter(gazetteer.cities.iter().filter(|city| city.country == code));
    top.sort_by_key(|city| Reverse(online(city)));
    top.truncate(ON_MAP);
    let start = String::from_iter(wanted.q.unwrap_or_default().chars().take(limits::TITLE));
    // A search is of all of them.
    let is_listed =
        |city: &City| city.country == code && (!start.is_empty() || top.iter().all(|own| own.id != city.id));
    let mut rest = Vec::from_iter(gazetteer.named(&start).filter(|(city, _)| is_listed(city)));
    match wanted.alphabetical {
        Some(true) => rest.sort_by_key(|(_, name)| *name),
        _ => rest.sort_by_key(|(city, _)| Reverse(online(city))),
    }
    Ok(Json(Country {
        online: census.values().sum(),
        total: rest.len(),
        rest: rest
            .into_iter()
            .skip(wanted.skip.unwrap_or(0))
            .take(LISTED)
            .map(|(city, _)| counted(city))
            .collect(),
        top: top.into_iter().map(counted).collect(),
    }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Sought {
    /// The start of a word in their names.
    q: Option<String>,
    /// Or else a point that they are near.
    latitude: Option<f64>,
    longitude: Option<f64>,
}

/// Finds cities.
#[utoipa::path(get, path = "/api/world/cities", params(Sought), responses((status = 200, description = "The largest, or the nearest, first.", body = [City])))]
async fn find_cities(
    State(site): Shared,
    Extension(hub): Extras,
    Query(sought): Query<Sought>,
) -> Result<Json<Vec<City>>> {
    let gazetteer = hub.gazetteer(&site).await?;
    let found = match (sought.q, sought.latitude.zip(sought.longitude)) {
        (Some(start), None) if start.chars().count() <= limits::TITLE => {
            gazetteer.named(&start).map(|(city, _)| city).take(FOUND).collect()
        }
        (None, Some(at)) => {
            let mut near =
                Vec::from_iter(gazetteer.cities.iter().filter(|city| city.expect_near(at.into()).is_ok()));
            near.sort_by(|a, b| a.distance(at.into()).total_cmp(&b.distance(at.into())));
            near
        }
        _ => {
            return Err(Failure::malformed(
                "Give either the start of a name, or a latitude and a longitude.",
            ));
        }
    };
    Ok(Json(found.into_iter().take(FOUND).cloned().collect()))
}

/// Gives what a city's map shows the caller.
#[utoipa::path(get, path = "/api/world/cities/{id}", security((), ("account" = [])), responses((status = 200, description = "The city.", body = CityMap)))]
pub(super) async fn city(
    State(site): Shared,
    Extension(hub): Extras,
    caller: Caller,
    Path(id): Path<i64>,
) -> Result<Json<CityMap>> {
    let (gazetteer, user) = (hub.gazetteer(&site).await?, caller.id().unwrap_or(0));
    let city = gazetteer.city(id)?.clone();
    let is_near = |other: &&City| {
        other.id != id
            && (other.latitude - city.latitude).abs() < 1.0
            && city.expect_near([other.latitude, other.longitude]).is_ok()
    };
    let online = census_of(&site, &city.country).await?.get(&Some(id)).copied().unwrap_or(0);
    Ok(Json(CityMap {
        around: gazetteer.cities.iter().filter(is_near).take(AROUND).cloned().collect(),
        city: CountedCity { city, online },
        buddies: site.store.buddies_in(user, id).await?,
        places: site.store.places(user, Places::In(id)).await?,
        tiles: hub.options.tiles.clone(),
    }))
}

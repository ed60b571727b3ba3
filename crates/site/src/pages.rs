//! The addresses of the site's pages, and which of them another site may have in a frame.

use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::response::Response;
use axum::routing::get;
use clix_server::{Caller, Failure, Framing, Result, Site, page};
use clix_store::GameRecord;
use utoipa_axum::routes;

use crate::{Routes, Shared};

const PAGES: [&str; 11] = [
    "/lobby",
    "/signin",
    "/signup",
    "/reset",
    "/me",
    "/me/{*page}",
    "/make",
    "/make/{*game}",
    "/u/{name}",
    "/admin",
    "/m/{id}/replay",
];

pub fn routes() -> Routes {
    let own = Routes::new()
        .routes(routes!(game_page))
        .routes(routes!(embedded_game))
        .routes(routes!(embedded_match));
    PAGES.into_iter().fold(own, |all, path| all.route(path, get(any_page)))
}

async fn any_page(State(site): Shared, headers: HeaderMap) -> Result<Response> {
    page(&site, &headers, Framing::Own)
}

/// Shows a game, by its whole name.
#[utoipa::path(get, path = "/g/{*name}", responses((status = 200, description = "The game's page.")))]
async fn game_page(site: Shared, headers: HeaderMap) -> Result<Response> {
    any_page(site, headers).await
}

fn embedded(site: &Site, headers: &HeaderMap, game: Option<GameRecord>) -> Result<Response> {
    match game.filter(|game| game.is_reachable() && game.is_embeddable) {
        Some(_) => page(site, headers, Framing::Any),
        None => Err(Failure::missing("There is no game here that can be embedded.")),
    }
}

/// Shows a game in a frame of another site's page, where everyone is a guest.
#[utoipa::path(get, path = "/embed/g/{*name}", responses((status = 200, description = "The page.")))]
async fn embedded_game(
    State(site): Shared,
    Path(name): Path<String>,
    headers: HeaderMap,
) -> Result<Response> {
    embedded(&site, &headers, Some(site.game_for(&Caller::default(), &name).await?))
}

/// The same for one of its matches.
#[utoipa::path(get, path = "/embed/m/{id}", responses((status = 200, description = "The page.")))]
async fn embedded_match(State(site): Shared, Path(id): Path<String>, headers: HeaderMap) -> Result<Response> {
    embedded(&site, &headers, site.store.game_of_match(&id).await?)
}

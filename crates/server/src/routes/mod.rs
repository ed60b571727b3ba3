//! The HTTP routes. Each is registered with its description, so `/api/openapi.json` cannot miss one.

mod bots;
pub mod files;
mod matches;
mod moves;
pub mod request;
mod seats;

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::{Json, Router};
use clix_store::Search;
use futures_util::future::try_join_all;
use tower_http::compression::CompressionLayer;
use utoipa::PartialSchema;
use utoipa::openapi::path::{ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{self, Content, OpenApi, Ref, Required, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::caller::Cookie;
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::{ErrorBody, GameInfo};
use crate::site::Site;

type Shared = State<Arc<Site>>;

pub fn router(site: Arc<Site>) -> Router {
    let (router, _) = described().split_for_parts();
    router.route("/edit", axum::routing::get(files::front_page)).fallback(files::other).with_state(site)
}

fn described() -> OpenApiRouter<Arc<Site>> {
    // Only large answers that hold no secret are compressed.
    let compressed = OpenApiRouter::new()
        .routes(routes!(games))
        .routes(routes!(description))
        .routes(routes!(files::front_page))
        .routes(routes!(files::match_page))
        .routes(routes!(files::asset))
        .routes(routes!(files::sprites))
        .routes(routes!(files::picture))
        .routes(routes!(files::handle))
        .layer(CompressionLayer::new());
    compressed
        .routes(routes!(health))
        .routes(routes!(metrics))
        .routes(routes!(matches::create))
        .routes(routes!(matches::status))
        .routes(routes!(matches::link))
        .routes(routes!(matches::qr_code))
        .routes(routes!(matches::rematch))
        .routes(routes!(matches::chat, matches::say))
        .routes(routes!(matches::socket))
        .routes(routes!(seats::take, seats::rename, seats::free))
        .routes(routes!(bots::seat, bots::unseat))
        .routes(routes!(moves::play))
        .routes(routes!(moves::undo))
        .routes(routes!(moves::resign))
        .routes(routes!(moves::history))
        .routes(routes!(moves::view_at))
        .routes(routes!(moves::replay))
        .routes(routes!(moves::film))
        .routes(routes!(seats::resume))
        .routes(routes!(matches::list, matches::unlist))
}

/// Says whether the server is ready.
#[utoipa::path(get, path = "/healthz", responses((status = 200, description = "It is, and so are its database, its lease and NATS.")))]
async fn health(State(site): Shared) -> Result<&'static str> {
    let unready = |why: &str| Failure::new(StatusCode::SERVICE_UNAVAILABLE, why);
    site.store.ping().await.map_err(|_| unready("The database does not answer."))?;
    site.term().ok_or_else(|| unready("This node has no lease."))?;
    if site.cluster.as_ref().is_some_and(|cluster| !cluster.is_connected()) {
        return Err(unready("NATS does not answer."));
    }
    Ok("ok\n")
}

/// Reports counts of requests, matches, moves and sockets.
#[utoipa::path(get, path = "/metrics", responses((status = 200, description = "Prometheus text.")))]
async fn metrics(State(site): Shared) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], site.metrics.render())
}

/// Lists the operator's games, and then the most popular of the published ones, which come without their pictures.
#[utoipa::path(get, path = "/api/games", responses((status = 200, description = "The games.", body = [GameInfo])))]
async fn games(State(site): Shared) -> Result<Json<Vec<GameInfo>>> {
    let mut games = try_join_all(site.catalog.offered().iter().map(|version| version.info())).await?;
    for game in site.store.search(&Search { most: limits::LISTED_GAMES, ..Search::default() }).await?.0 {
        let info = game.info.as_deref().map(serde_json::from_str).transpose()?;
        games.extend(info.map(|info| GameInfo { picture: None, ..info }));
    }
    Ok(Json(games))
}

/// Describes every route.
#[utoipa::path(get, path = "/api/openapi.json", responses((status = 200, description = "This document.")))]
async fn description(State(site): Shared) -> Json<OpenApi> {
    let mut document = described().into_openapi();
    site.more_routes.get().into_iter().for_each(|more| document.merge(more.clone()));
    document.info = openapi::Info::new("Clixmaker", env!("CARGO_PKG_VERSION"));
    let components = document.components.get_or_insert_default();
    let bearer = |meaning: &str| {
        SecurityScheme::Http(
            Http::builder().scheme(HttpAuthScheme::Bearer).description(Some(meaning)).build(),
        )
    };
    let cookie = |meaning| {
        SecurityScheme::ApiKey(ApiKey::Cookie(ApiKeyValue::with_description(Cookie::SESSION.name, meaning)))
    };
    components.add_security_scheme("seat", bearer("A seat's token."));
    components.add_security_scheme("account", bearer("An API token, or else the cookie of a session."));
    components.add_security_scheme(
        "designer",
        bearer("The same, of the account that owns the game or the project."),
    );
    components.add_security_scheme("admin", bearer("The same, of an administrator."));
    components.add_security_scheme("session", cookie("The cookie of a session. An API token is refused."));
    components.schemas.insert("ErrorBody".into(), ErrorBody::schema());
    let error = ResponseBuilder::new()
        .description("The reason. A 4xx is final. After a 503, send the request again with the same id.")
        .content("application/json", Content::new(Some(Ref::from_schema_name("ErrorBody"))))
        .build();

    // What all routes have alike is added here, once: their errors, and the parameters in their paths.
    for (path, mut item) in std::mem::take(&mut document.paths.paths) {
        let path = path.replace('*', "");
        let names = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let parameter = |name| {
            let parameter = ParameterBuilder::new().name(name).parameter_in(ParameterIn::Path);
            parameter.required(Required::True).schema(Some(String::schema())).build()
        };
        item.parameters = Some(names.map(parameter).collect());
        let operations = [&mut item.get, &mut item.post, &mut item.put, &mut item.patch, &mut item.delete];
        for operation in operations.into_iter().flatten() {
            operation.responses.responses.insert("default".into(), error.clone().into());
        }
        document.paths.paths.insert(path, item);
    }
    Json(document)
}

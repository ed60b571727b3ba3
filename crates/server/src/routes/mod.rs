//! The HTTP routes. Each is registered with its description, so `/api/openapi.json` cannot miss one.

mod bots;
mod files;
mod matches;
mod moves;
mod request;
mod seats;

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::{Json, Router};
use futures_util::future::try_join_all;
use tower_http::compression::CompressionLayer;
use utoipa::PartialSchema;
use utoipa::openapi::path::{ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{self, Content, OpenApi, Ref, Required, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::failure::Result;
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
}

/// Says whether the server is ready.
#[utoipa::path(get, path = "/healthz", responses((status = 200, description = "It is, and so is its database.")))]
async fn health(State(site): Shared) -> Result<&'static str> {
    site.store.ping().await?;
    Ok("ok\n")
}

/// Reports counts of requests, matches, moves and sockets.
#[utoipa::path(get, path = "/metrics", responses((status = 200, description = "Prometheus text.")))]
async fn metrics(State(site): Shared) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], site.metrics.render())
}

/// Lists the games on offer.
#[utoipa::path(get, path = "/api/games", responses((status = 200, description = "The games.", body = [GameInfo])))]
async fn games(State(site): Shared) -> Result<Json<Vec<GameInfo>>> {
    Ok(Json(try_join_all(site.catalog.offered().iter().map(|version| version.info())).await?))
}

/// Describes every route.
#[utoipa::path(get, path = "/api/openapi.json", responses((status = 200, description = "This document.")))]
async fn description() -> Json<OpenApi> {
    let mut document = described().into_openapi();
    document.info = openapi::Info::new("Clixmaker", env!("CARGO_PKG_VERSION"));
    let components = document.components.get_or_insert_default();
    components.add_security_scheme("seat", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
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

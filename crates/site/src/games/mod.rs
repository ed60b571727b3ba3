//! Games on the site: finding them, making them, publishing them and looking after them.

pub mod archive;
pub mod catalogue;
pub mod designers;
pub mod projects;
pub mod publishing;
pub(crate) mod studios;
pub mod uploading;

use utoipa_axum::routes;

use crate::Routes;

pub(crate) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(publishing::upload))
        .routes(routes!(publishing::register))
        .routes(routes!(designers::workshop))
        .routes(routes!(designers::desk, designers::change_game, designers::drop_game))
        .routes(routes!(designers::drop_version))
        .routes(routes!(designers::clear_faults))
        .routes(routes!(designers::move_world))
        .routes(routes!(projects::create_project))
        .routes(routes!(projects::project, projects::drop_project))
        .routes(routes!(projects::download_project))
        .routes(routes!(projects::publish_project))
}

/// A game's name without its designer's.
pub(crate) fn slug(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

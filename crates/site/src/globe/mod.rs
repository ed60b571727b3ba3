//! Clixmaker World: maps of who is online, meeting places and businesses.

pub mod gazetteer;
pub mod maps;
pub mod places;
pub mod whereabouts;

use utoipa_axum::routes;

use crate::Routes;

pub(crate) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(maps::city))
        .routes(routes!(whereabouts::own_world))
        .routes(routes!(whereabouts::share, whereabouts::stop_sharing))
        .routes(routes!(places::add_place))
        .routes(routes!(places::place, places::drop_place))
        .routes(routes!(places::favour, places::unfavour))
        .routes(routes!(places::visit, places::end_visit))
        .routes(routes!(places::door))
}

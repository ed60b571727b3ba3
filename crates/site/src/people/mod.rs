//! People on the site: finding others to play with, keeping up with them, and keeping the peace.

pub mod buddies;
pub mod lobby;
pub mod messages;
pub mod moderation;
pub mod news;

use utoipa_axum::routes;

use crate::Routes;

pub(crate) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(news::me))
        .routes(routes!(news::news_socket))
        .routes(routes!(lobby::lobby))
        .routes(routes!(lobby::quick_match))
        .routes(routes!(lobby::own_matches, lobby::claim_matches))
        .routes(routes!(buddies::profile))
        .routes(routes!(buddies::relate, buddies::unrelate))
        .routes(routes!(buddies::invite))
        .routes(routes!(buddies::decline))
        .routes(routes!(messages::conversation, messages::write))
        .routes(routes!(moderation::report))
        .routes(routes!(moderation::cases))
        .routes(routes!(moderation::close_report))
        .routes(routes!(moderation::users))
        .routes(routes!(moderation::sanction))
        .routes(routes!(moderation::reset_link))
        .routes(routes!(moderation::rule_on_game))
}

//! Credits, fees, trades and payouts. A site without money has none of these routes.
//!
//! Whatever spends a user's credits takes their session, and never a token that a game or a program could hold.

pub mod fees;
pub mod sheets;
pub mod stripe;
pub mod trades;
pub mod treasury;
pub mod wallet;

use std::ops::RangeInclusive;
use std::time::Duration;

use axum::http::{HeaderMap, StatusCode};
use axum::routing::get;
use clix_server::{Failure, Framing, Result, Site, limits};
use utoipa_axum::routes;

use crate::{Routes, Shared};

/// Between looks for fees and payouts that have fallen due.
const ROUND: Duration = Duration::from_secs(20);

pub(crate) fn routes() -> Routes {
    let page = async |site: Shared, headers: HeaderMap| clix_server::page(&site, &headers, Framing::Own);
    Routes::new()
        .route("/admin/money", get(page))
        .routes(routes!(wallet::wallet))
        .routes(routes!(wallet::statement))
        .routes(routes!(wallet::statement_sheet))
        .routes(routes!(wallet::move_credits))
        .routes(routes!(wallet::join_premium, wallet::cancel_premium))
        .routes(routes!(wallet::withdraw))
        .routes(routes!(stripe::buy))
        .routes(routes!(stripe::webhook))
        .routes(routes!(fees::tariff, fees::set_fees))
        .routes(routes!(fees::agree, fees::set_cap, fees::cancel))
        .routes(routes!(trades::propose))
        .routes(routes!(trades::agree_to_trade, trades::cancel_trade))
        .routes(routes!(treasury::treasury))
        .routes(routes!(treasury::grant))
        .routes(routes!(treasury::withdrawals_sheet))
        .routes(routes!(treasury::close_withdrawal))
        .routes(routes!(stripe::refund))
}

pub(crate) async fn keep_books(site: &Site) {
    loop {
        match site.store.keep_books().await {
            Ok(users) => users.into_iter().for_each(|user| site.news.tell(user)),
            Err(error) => tracing::warn!(%error, "Fees and payouts that are due must wait"),
        }
        tokio::time::sleep(ROUND).await;
    }
}

pub fn credits(amount: i64, allowed: RangeInclusive<i64>) -> Result<i64> {
    let refusal = || {
        Failure::malformed(format!(
            "Give a whole number of credits from {} to {}.",
            allowed.start(),
            allowed.end()
        ))
    };
    allowed.contains(&amount).then_some(amount).ok_or_else(refusal)
}

fn request_id(id: &str) -> Result<String> {
    crate::texts::needed(id, "An id", limits::ID_BYTES)
}

/// The answer of a route that has changed what a user has.
fn changed(site: &Site, user: i64) -> Result<StatusCode> {
    site.news.tell(user);
    Ok(StatusCode::NO_CONTENT)
}

//! Payments between two users, each of whom answers in the site's own dialog.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use clix_server::{Body, Errand, Failure, Result, Site, Visitor, limits};
use clix_store::{NewTrade, Trade, TradeState};

use super::credits;
use crate::access::{Session, user_named};
use crate::{Shared, texts};

requests! {
    pub struct Proposal {
        /// The other user's name.
        pub other: String,
        /// With false, the other is asked to pay.
        pub is_paying: bool,
        pub amount: i64,
        pub note: Option<String>,
    }
}

/// Has the match that asked for a trade act on it, and tells both sides.
async fn follow(site: &Arc<Site>, trade: Trade) -> Result<StatusCode> {
    if let Some(id) = trade.match_id.as_ref().filter(|_| trade.is_agreed || trade.state != TradeState::Open) {
        site.errand::<()>(id, Errand::Trade(trade.id)).await?;
    }
    trade.users().for_each(|user| site.news.tell(user));
    Ok(StatusCode::NO_CONTENT)
}

async fn expect_side(site: &Site, user: i64, id: i64) -> Result<()> {
    let is_own = site.store.trades_of(user).await?.iter().any(|trade| trade.id == id);
    is_own.then_some(()).ok_or_else(|| Failure::missing("You have no such payment, or it has timed out."))
}

/// For a user whose last page has gone.
pub(crate) async fn abandon(site: &Arc<Site>, user: i64) -> Result<()> {
    for trade in site.store.trades_of(user).await?.into_iter().filter(|trade| trade.state == TradeState::Open)
    {
        follow(site, site.store.cancel_trade(trade.id).await?).await?;
    }
    Ok(())
}

/// Offers credits to a user, or asks for some. Both then find it in `/api/me`, and have a minute to agree.
#[utoipa::path(post, path = "/api/trades", security(("session" = [])), request_body = Proposal, responses((status = 204, description = "Nothing has moved yet.")))]
pub(super) async fn propose(
    State(site): Shared,
    visitor: Visitor,
    Session { user, .. }: Session,
    Body(wanted): Body<Proposal>,
) -> Result<StatusCode> {
    site.throttle.approaches.spend(visitor.client())?;
    let (amount, other) =
        (credits(wanted.amount, limits::CREDITS)?, user_named(&site, &wanted.other).await?.id);
    let note = texts::prose(&wanted.note.unwrap_or_default(), "A note", limits::TITLE)?;
    let (payer, payee) = if wanted.is_paying { (user.id, Some(other)) } else { (other, Some(user.id)) };
    follow(
        &site,
        site.store
            .propose_trade(NewTrade { payer, payee, proposer: Some(user.id), origin: None, amount, note })
            .await?,
    )
    .await
}

/// Agrees to a payment. It is made once both sides have.
#[utoipa::path(put, path = "/api/trades/{id}", security(("session" = [])), responses((status = 204, description = "`/api/me` says how it stands.")))]
pub(super) async fn agree_to_trade(
    State(site): Shared,
    Session { user, .. }: Session,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    expect_side(&site, user.id, id).await?;
    follow(&site, site.store.agree_to_trade(user.id, id).await?).await
}

/// Cancels a payment that has not been made.
#[utoipa::path(delete, path = "/api/trades/{id}", security(("session" = [])), responses((status = 204, description = "`/api/me` says how it ended.")))]
pub(super) async fn cancel_trade(
    State(site): Shared,
    Session { user, .. }: Session,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    expect_side(&site, user.id, id).await?;
    follow(&site, site.store.cancel_trade(id).await?).await
}

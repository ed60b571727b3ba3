//! A user's own credits: balances, the statement, premium membership and withdrawals.

use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::{Extension, Json};
use clix_server::{Body, Result, Site, limits};
use clix_store::{Balances, Entry, GameBalance, Membership, Pocket, Quota, TradeEntry, Withdrawal};
use serde::Deserialize;
use utoipa::IntoParams;

use super::{changed, credits, request_id, sheets};
use crate::access::{Member, Session};
use crate::{Extras, Shared, texts};

const ENTRIES: i64 = 100;

requests! {
    pub struct CreditMove {
        /// Under one id, it happens only once.
        pub id: String,
        pub from: Pocket,
        pub to: Pocket,
        pub amount: i64,
    }

    pub struct Subscription {
        /// As the user was shown it.
        pub price: i64,
    }

    pub struct NewWithdrawal {
        /// Under one id, it happens only once.
        pub id: String,
        pub amount: i64,
        /// Where to send it.
        pub details: String,
    }
}

answers! {
    /// What every page knows of the account's money.
    pub struct Funds {
        pub balance: i64,
        pub trades: Vec<TradeEntry>,
        /// How many games it is in arrears for.
        pub arrears: usize,
    }

    pub struct Wallet {
        /// A credit is its smallest unit.
        pub currency: String,
        pub can_buy: bool,
        pub balances: Balances,
        pub games: Vec<GameBalance>,
        pub membership: Option<Membership>,
        pub premium_price: i64,
        pub premium_quota: Quota,
        /// Of what members pay, in hundredths.
        pub designers_share: i64,
        pub withdrawals: Vec<Withdrawal>,
    }
}

impl Funds {
    pub(crate) async fn of(site: &Site, user: i64) -> Result<Self> {
        let arrears = site.store.game_balances(user).await?.iter().filter(|game| game.arrears > 0).count();
        Ok(Self {
            balance: site.store.funds(user, 0).await?,
            trades: site.store.trades_of(user).await?,
            arrears,
        })
    }
}

/// Gives the account's balances, agreements and membership.
#[utoipa::path(get, path = "/api/me/wallet", security(("account" = [])), responses((status = 200, description = "In credits.", body = Wallet)))]
pub(super) async fn wallet(
    State(site): Shared,
    Extension(hub): Extras,
    Member(user): Member,
) -> Result<Json<Wallet>> {
    let (store, economy) = (&site.store, site.store.economy().await?);
    Ok(Json(Wallet {
        currency: economy.currency,
        can_buy: hub.options.stripe.is_some(),
        balances: store.balances(user.id).await?,
        games: store.game_balances(user.id).await?,
        membership: store.membership(user.id).await?,
        premium_price: economy.premium_price,
        premium_quota: limits::QUOTA.times(limits::PREMIUM),
        designers_share: 100 - economy.operator_share,
        withdrawals: store.withdrawals(Some(user.id)).await?,
    }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Older {
    /// The `id` of the last entry on the page before.
    before: Option<i64>,
}

/// Lists the account's entries in the ledger.
#[utoipa::path(get, path = "/api/me/statement", params(Older), security(("account" = [])), responses((status = 200, description = "The newest 100.", body = [Entry])))]
pub(super) async fn statement(
    State(site): Shared,
    Member(user): Member,
    Query(page): Query<Older>,
) -> Result<Json<Vec<Entry>>> {
    Ok(Json(site.store.statement(user.id, page.before, ENTRIES).await?))
}

/// The same, all of them.
#[utoipa::path(get, path = "/api/me/statement.csv", security(("account" = [])), responses((status = 200, description = "CSV.")))]
pub(super) async fn statement_sheet(State(site): Shared, Member(user): Member) -> Result<Response> {
    Ok(sheets::download("statement", sheets::statement(&site.store, user.id).await?))
}

/// Moves credits between the account's own balances.
#[utoipa::path(post, path = "/api/me/moves", security(("session" = [])), request_body = CreditMove, responses((status = 204, description = "They have moved.")))]
pub(super) async fn move_credits(
    State(site): Shared,
    Session { user, .. }: Session,
    Body(wanted): Body<CreditMove>,
) -> Result<StatusCode> {
    let amount = credits(wanted.amount, limits::CREDITS)?;
    site.store.move_credits(&request_id(&wanted.id)?, user.id, [wanted.from, wanted.to], amount).await?;
    changed(&site, user.id)
}

/// Pays for a month of premium membership, which then renews.
#[utoipa::path(put, path = "/api/me/premium", security(("session" = [])), request_body = Subscription, responses((status = 204, description = "It holds.")))]
pub(super) async fn join_premium(
    State(site): Shared,
    Session { user, .. }: Session,
    Body(seen): Body<Subscription>,
) -> Result<StatusCode> {
    site.store.join_premium(user.id, seen.price).await?;
    changed(&site, user.id)
}

/// Has it end with the month that is paid for.
#[utoipa::path(delete, path = "/api/me/premium", security(("session" = [])), responses((status = 204, description = "It will not renew.")))]
pub(super) async fn cancel_premium(State(site): Shared, Session { user, .. }: Session) -> Result<StatusCode> {
    site.store.cancel_premium(user.id).await?;
    changed(&site, user.id)
}

/// Asks the operator to pay out some of the account's earnings.
#[utoipa::path(post, path = "/api/me/withdrawals", security(("session" = [])), request_body = NewWithdrawal, responses((status = 204, description = "They are set aside.")))]
pub(super) async fn withdraw(
    State(site): Shared,
    Session { user, .. }: Session,
    Body(wanted): Body<NewWithdrawal>,
) -> Result<StatusCode> {
    let details = texts::needed(&wanted.details, "Where to send it", limits::PARAGRAPH)?;
    site.store
        .request_withdrawal(
            &request_id(&wanted.id)?,
            user.id,
            credits(wanted.amount, limits::CREDITS)?,
            &details,
        )
        .await?;
    changed(&site, user.id)
}

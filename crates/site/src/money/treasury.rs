//! What administrators do with money: grants and withdrawals.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use clix_server::{Body, Result, limits};
use clix_store::{Purchase, PurseKind, Store, Withdrawal};

use super::{changed, credits, request_id, sheets};
use crate::access::{Admin, user_named};
use crate::{Shared, texts};

requests! {
    pub struct Grant {
        /// Under one id, it happens only once.
        pub id: String,
        pub amount: i64,
        pub note: Option<String>,
    }

    pub struct Closing {
        /// With false, the credits go back to the designer's earnings.
        pub is_paid: bool,
    }
}

answers! {
    pub struct Total {
        pub purse: PurseKind,
        pub balance: i64,
    }

    pub struct Treasury {
        pub currency: String,
        /// They add up to 0.
        pub totals: Vec<Total>,
        /// Those that wait.
        pub withdrawals: Vec<Withdrawal>,
        pub purchases: Vec<Purchase>,
    }
}

impl Grant {
    pub async fn apply(self, store: &Store, user: i64) -> Result<()> {
        let note = self
            .note
            .filter(|note| !note.trim().is_empty())
            .unwrap_or_else(|| "Granted by an administrator".into());
        let (id, amount) = (request_id(&self.id)?, credits(self.amount, limits::CREDITS)?);
        Ok(store.grant(&id, user, amount, &texts::prose(&note, "A note", limits::TITLE)?).await?)
    }
}

/// Gives the site's totals, the withdrawals that wait, and the latest purchases.
#[utoipa::path(get, path = "/api/admin/treasury", security(("admin" = [])), responses((status = 200, description = "In credits.", body = Treasury)))]
pub(super) async fn treasury(State(site): Shared, _: Admin) -> Result<Json<Treasury>> {
    Ok(Json(Treasury {
        currency: site.store.economy().await?.currency,
        totals: site
            .store
            .totals()
            .await?
            .into_iter()
            .map(|(purse, balance)| Total { purse, balance })
            .collect(),
        withdrawals: site.store.withdrawals(None).await?,
        purchases: site.store.purchases(None).await?,
    }))
}

/// Gives a user credits.
#[utoipa::path(post, path = "/api/admin/users/{name}/grants", security(("admin" = [])), request_body = Grant, responses((status = 204, description = "They have them.")))]
pub(super) async fn grant(
    State(site): Shared,
    _: Admin,
    Path(name): Path<String>,
    Body(grant): Body<Grant>,
) -> Result<StatusCode> {
    let user = user_named(&site, &name).await?.id;
    grant.apply(&site.store, user).await?;
    changed(&site, user)
}

/// Exports the withdrawals that wait.
#[utoipa::path(get, path = "/api/admin/withdrawals.csv", security(("admin" = [])), responses((status = 200, description = "CSV.")))]
pub(super) async fn withdrawals_sheet(State(site): Shared, _: Admin) -> Result<Response> {
    Ok(sheets::download("withdrawals", sheets::withdrawals(&site.store, None).await?))
}

/// Marks a withdrawal as paid, or refuses it.
#[utoipa::path(put, path = "/api/admin/withdrawals/{id}", security(("admin" = [])), request_body = Closing, responses((status = 204, description = "It is closed.")))]
pub(super) async fn close_withdrawal(
    State(site): Shared,
    _: Admin,
    Path(id): Path<i64>,
    Body(closing): Body<Closing>,
) -> Result<StatusCode> {
    changed(&site, site.store.close_withdrawal(id, closing.is_paid).await?)
}

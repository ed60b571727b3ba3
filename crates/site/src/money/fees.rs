//! A game's fees: setting them, and agreeing to them.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use clix_engine::Fees;
use clix_server::{Body, Result, limits};
use clix_store::Agreement;

use super::{changed, credits};
use crate::Shared;
use crate::access::{Named, Owned, Seen, Session, done};

requests! {
    pub struct NewFees {
        /// Without it, they are those of the game's `game.toml`.
        #[schema(value_type = Option<Object>)]
        pub fees: Option<Fees>,
    }

    pub struct Consent {
        /// As the user was shown them.
        #[schema(value_type = Object)]
        pub fees: Fees,
        pub cap: Option<i64>,
    }

    pub struct Cap {
        /// The most that the game's fees may take in a calendar month. Without it, there is none.
        pub cap: Option<i64>,
    }
}

answers! {
    pub struct Tariff {
        /// The game's, for moving credits to it.
        pub key: i64,
        pub title: String,
        /// By fee, in credits.
        #[schema(value_type = Object)]
        pub fees: Fees,
        pub is_set_on_site: bool,
        /// The rest are the caller's. A designer plays their own game for nothing.
        pub is_own: bool,
        pub agreement: Option<Agreement>,
        /// What agreeing would take at once.
        pub due: i64,
        /// What they can spend in it.
        pub funds: i64,
    }
}

fn cap(cap: Option<i64>) -> Result<Option<i64>> {
    cap.map(|cap| credits(cap, 0..=*limits::CREDITS.end())).transpose()
}

/// Gives a game's prices, and where the caller stands with them.
#[utoipa::path(get, path = "/api/games/{designer}/{game}/fees", security((), ("account" = [])), responses((status = 200, description = "They may be none.", body = Tariff)))]
pub(super) async fn tariff(State(site): Shared, Seen(game, caller): Seen) -> Result<Json<Tariff>> {
    let (store, user) = (&site.store, caller.id().unwrap_or(0));
    Ok(Json(Tariff {
        fees: game.fees()?,
        is_set_on_site: game.site_fees.is_some(),
        is_own: game.owner_id == Some(user),
        agreement: store.agreement(user, game.key).await?,
        due: store.due_on_agreeing(user, &game).await?,
        funds: store.funds(user, game.key).await?,
        key: game.key,
        title: game.title,
    }))
}

/// Sets a game's prices. Nobody is charged more than they have agreed to.
#[utoipa::path(put, path = "/api/games/{designer}/{game}/fees", security(("designer" = [])), request_body = NewFees, responses((status = 204, description = "They hold.")))]
pub(super) async fn set_fees(
    State(site): Shared,
    Owned(game): Owned,
    Body(new): Body<NewFees>,
) -> Result<StatusCode> {
    site.store.set_fees(game.key, new.fees.as_ref()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Agrees to a game's prices, and pays what is due. That also ends arrears.
#[utoipa::path(put, path = "/api/games/{designer}/{game}/agreement", security(("session" = [])), request_body = Consent, responses((status = 204, description = "The account may play.")))]
pub(super) async fn agree(
    State(site): Shared,
    Session { user, .. }: Session,
    Seen(game, _): Seen,
    Body(given): Body<Consent>,
) -> Result<StatusCode> {
    site.store.agree(user.id, game.key, &given.fees, cap(given.cap)?).await?;
    changed(&site, user.id)
}

/// Changes the account's cap.
#[utoipa::path(patch, path = "/api/games/{designer}/{game}/agreement", security(("session" = [])), request_body = Cap, responses((status = 204, description = "It holds.")))]
pub(super) async fn set_cap(
    State(site): Shared,
    Session { user, .. }: Session,
    Named(game): Named,
    Body(given): Body<Cap>,
) -> Result<StatusCode> {
    done(site.store.set_cap(user.id, game, cap(given.cap)?).await?, "agreement")
}

/// Stops all of a game's fees. What has been paid for stays.
#[utoipa::path(delete, path = "/api/games/{designer}/{game}/agreement", security(("session" = [])), responses((status = 204, description = "Nothing more is taken.")))]
pub(super) async fn cancel(
    State(site): Shared,
    Session { user, .. }: Session,
    Named(game): Named,
) -> Result<StatusCode> {
    done(site.store.cancel_agreement(user.id, game).await?, "agreement")?;
    changed(&site, user.id)
}

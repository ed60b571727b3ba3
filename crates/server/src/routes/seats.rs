//! Taking a seat, naming its player and leaving it.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use clix_store::TokenHash;
use futures_util::FutureExt;

use super::Shared;
use super::request::{Body, Token};
use crate::caller::Caller;
use crate::failure::{Failure, Result};
use crate::protocol::{HeldTokens, Player, SeatToken};
use crate::room::Account;

/// A match's id and a seat's name.
pub type SeatPath = Path<(String, String)>;

/// Takes a free seat.
#[utoipa::path(
    post,
    path = "/api/matches/{id}/seats/{seat}",
    security((), ("account" = [])),
    request_body = Option<Player>,
    responses((status = 200, description = "The seat's token, which is shown only this once.", body = SeatToken))
)]
pub async fn take(
    State(site): Shared,
    Path((id, seat)): SeatPath,
    caller: Caller,
    Body(player): Body<Player>,
) -> Result<Json<SeatToken>> {
    let account = Account::of(&site, caller.user, player.handle).await?;
    let token = site.room(&id).call(|room| room.take_seat(seat, player, account).boxed()).await?;
    Ok(Json(SeatToken { token }))
}

/// Gives this device a token for the account's seat.
#[utoipa::path(
    post,
    path = "/api/matches/{id}/resume",
    security(("account" = [])),
    request_body = Option<HeldTokens>,
    responses((status = 200, description = "Null if the account has no seat, or one of these tokens holds it.", body = Option<SeatToken>))
)]
pub async fn resume(
    State(site): Shared,
    Path(id): Path<String>,
    caller: Caller,
    Body(held): Body<HeldTokens>,
) -> Result<Json<Option<SeatToken>>> {
    let user = caller.id().ok_or_else(|| Failure::unknown("Sign in first."))?;
    let held = held.tokens.iter().map(|token| TokenHash::of(token)).collect();
    let resumed = site.room(&id).call(move |room| room.resume(user, held).boxed()).await?;
    Ok(Json(resumed.map(|token| SeatToken { token })))
}

/// Changes one's display name.
#[utoipa::path(
    patch,
    path = "/api/matches/{id}/seats/{seat}",
    security(("seat" = [])),
    request_body = Player,
    responses((status = 204, description = "The name is changed."))
)]
pub async fn rename(
    State(site): Shared,
    Path((id, seat)): SeatPath,
    Token(token): Token,
    Body(player): Body<Player>,
) -> Result<StatusCode> {
    site.room(&id).call(move |room| room.rename(seat, token, player.name).boxed()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Gives up one's seat, for anyone to take.
#[utoipa::path(
    delete,
    path = "/api/matches/{id}/seats/{seat}",
    security(("seat" = [])),
    responses((status = 204, description = "The seat is free, and its token holds nothing."))
)]
pub async fn free(
    State(site): Shared,
    Path((id, seat)): SeatPath,
    Token(token): Token,
) -> Result<StatusCode> {
    site.room(&id).call(move |room| room.free_seat(seat, token).boxed()).await?;
    Ok(StatusCode::NO_CONTENT)
}

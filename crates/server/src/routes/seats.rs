//! Taking a seat, naming its player and leaving it.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use futures_util::FutureExt;

use super::Shared;
use super::request::{Body, Token};
use crate::failure::Result;
use crate::protocol::{Player, SeatToken};

/// A match's id and a seat's name.
pub type SeatPath = Path<(String, String)>;

/// Takes a free seat.
#[utoipa::path(
    post,
    path = "/api/matches/{id}/seats/{seat}",
    request_body = Option<Player>,
    responses((status = 200, description = "The seat's token, which is shown only this once.", body = SeatToken))
)]
pub async fn take(
    State(site): Shared,
    Path((id, seat)): SeatPath,
    Body(player): Body<Player>,
) -> Result<Json<SeatToken>> {
    let token = site.room(&id).call(|room| room.take_seat(seat, player).boxed()).await?;
    Ok(Json(SeatToken { token }))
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

//! Giving a seat to a bot, and taking it back.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use futures_util::FutureExt;

use super::Shared;
use super::request::{Body, Token};
use super::seats::SeatPath;
use crate::failure::Result;
use crate::protocol::NewBot;

/// Gives a bot a free seat, one's own, or that of a player who has left.
#[utoipa::path(
    put,
    path = "/api/matches/{id}/seats/{seat}/bot",
    security((), ("seat" = [])),
    request_body = Option<NewBot>,
    responses((status = 204, description = "A bot plays the seat."))
)]
pub async fn seat(
    State(site): Shared,
    Path((id, seat)): SeatPath,
    Token(token): Token,
    Body(bot): Body<NewBot>,
) -> Result<StatusCode> {
    site.room(&id)
        .call(move |room| room.seat_bot(seat, token, bot.strength.unwrap_or_default()).boxed())
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Takes a seat from its bot. It goes back to its owner, or is free if it has none.
#[utoipa::path(
    delete,
    path = "/api/matches/{id}/seats/{seat}/bot",
    security((), ("seat" = [])),
    responses((status = 204, description = "No bot plays the seat."))
)]
pub async fn unseat(
    State(site): Shared,
    Path((id, seat)): SeatPath,
    Token(token): Token,
) -> Result<StatusCode> {
    site.room(&id).call(move |room| room.unseat_bot(seat, token).boxed()).await?;
    Ok(StatusCode::NO_CONTENT)
}

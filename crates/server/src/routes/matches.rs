//! Making a match, looking at it, sharing it and talking in it.

use axum::Json;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use qrcode::QrCode;
use qrcode::render::svg;

use super::Shared;
use super::request::{Body, Token, Visitor};
use crate::caller::Caller;
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::{ChatLine, CreatedMatch, Link, MatchStatus, NewChat, NewMatch};
use crate::room::{self, Errand, Plan};

/// Makes a match.
#[utoipa::path(
    post,
    path = "/api/matches",
    request_body = NewMatch,
    responses((status = 201, description = "The match is durable.", body = CreatedMatch))
)]
pub async fn create(
    State(site): Shared,
    visitor: Visitor,
    caller: Caller,
    Body(wanted): Body<NewMatch>,
) -> Result<Response> {
    site.throttle.new_matches.spend(visitor.client())?;
    let (listing, version) = site.playable(&caller, &wanted.game).await?;
    let text = |value: serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let options = wanted.options.into_iter().flatten().map(|(name, value)| (name, text(value))).collect();
    let (players, clock, is_public) = (wanted.players, wanted.clock, wanted.public.unwrap_or_default());
    let mut plan = Plan { is_public, players, options, clock, ..Plan::of(listing, version) };
    plan.seat_bots(wanted.bots.unwrap_or_default(), wanted.strength.unwrap_or_default());
    let (id, seats) = room::create(&site, plan).await?;
    let location = [(header::LOCATION, format!("/api/matches/{id}"))];
    let created = CreatedMatch { url: visitor.link(&site, &id).url, id, seats };
    Ok((StatusCode::CREATED, location, Json(created)).into_response())
}

/// Gives the match as the token's seat sees it, or else as a spectator does.
#[utoipa::path(
    get,
    path = "/api/matches/{id}",
    security((), ("seat" = [])),
    responses((status = 200, description = "The match.", body = MatchStatus))
)]
pub async fn status(
    State(site): Shared,
    Path(id): Path<String>,
    Token(token): Token,
) -> Result<Json<MatchStatus>> {
    let room = site.room(&id);
    let status = room.call(move |room| {
        Box::pin(async move {
            let seat = room.holder(token).await?;
            room.status(seat).await
        })
    });
    status.await.map(Json)
}

/// Gives the link to share.
#[utoipa::path(
    get,
    path = "/api/matches/{id}/link",
    responses((status = 200, description = "The best link that the server knows.", body = Link))
)]
pub async fn link(State(site): Shared, Path(id): Path<String>, visitor: Visitor) -> Result<Json<Link>> {
    site.room(&id).ask(|_| ()).await?;
    Ok(Json(visitor.link(&site, &id)))
}

/// Gives the link to share as a QR code.
#[utoipa::path(get, path = "/api/matches/{id}/qr.svg", responses((status = 200, description = "An SVG picture.")))]
pub async fn qr_code(site: Shared, id: Path<String>, visitor: Visitor) -> Result<Response> {
    let Json(link) = link(site, id, visitor).await?;
    let code =
        QrCode::new(link.url).map_err(|_| Failure::malformed("The link is too long for a QR code."))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().build()).into_response())
}

/// After the end, makes the next match or gives the one already made. The same tokens hold seats in it.
#[utoipa::path(
    post,
    path = "/api/matches/{id}/rematch",
    security(("seat" = [])),
    responses((status = 200, description = "The next match.", body = CreatedMatch))
)]
pub async fn rematch(
    State(site): Shared,
    Path(id): Path<String>,
    Token(token): Token,
    visitor: Visitor,
) -> Result<Json<CreatedMatch>> {
    let client = visitor.client();
    let id = site.room(&id).call(move |room| room.rematch(token, client).boxed()).await?;
    let seats = site.errand(&id, Errand::Seats).await?;
    Ok(Json(CreatedMatch { url: visitor.link(&site, &id).url, id, seats }))
}

/// Has the lobby list the match, while it has a free seat and someone is there.
#[utoipa::path(put, path = "/api/matches/{id}/listing", security(("seat" = [])), responses((status = 204, description = "It is public.")))]
pub async fn list(State(site): Shared, Path(id): Path<String>, Token(token): Token) -> Result<StatusCode> {
    site.room(&id)
        .call(move |room| room.set_public(token, true).boxed())
        .await
        .map(|()| StatusCode::NO_CONTENT)
}

/// Takes the match out of the lobby.
#[utoipa::path(delete, path = "/api/matches/{id}/listing", security(("seat" = [])), responses((status = 204, description = "Only its link leads to it.")))]
pub async fn unlist(State(site): Shared, Path(id): Path<String>, Token(token): Token) -> Result<StatusCode> {
    site.room(&id)
        .call(move |room| room.set_public(token, false).boxed())
        .await
        .map(|()| StatusCode::NO_CONTENT)
}

/// Gives the latest lines of chat.
#[utoipa::path(
    get,
    path = "/api/matches/{id}/chat",
    responses((status = 200, description = "The lines, oldest first.", body = [ChatLine]))
)]
pub async fn chat(State(site): Shared, Path(id): Path<String>) -> Result<Json<Vec<ChatLine>>> {
    site.room(&id).ask(|room| room.chat_lines()).await.map(Json)
}

/// Says a line in the chat, as the token's seat or as a spectator.
#[utoipa::path(
    post,
    path = "/api/matches/{id}/chat",
    security((), ("seat" = [])),
    request_body = NewChat,
    responses((status = 204, description = "The line is durable."))
)]
pub async fn say(
    State(site): Shared,
    Path(id): Path<String>,
    Token(token): Token,
    visitor: Visitor,
    caller: Caller,
    Body(line): Body<NewChat>,
) -> Result<StatusCode> {
    site.throttle.chat_lines.spend(visitor.client())?;
    site.room(&id).call(move |room| room.say(token, caller.user, line).boxed()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Opens the WebSocket that the match's page uses. `docs/api.md` describes its messages.
#[utoipa::path(get, path = "/api/matches/{id}/socket", responses((status = 101, description = "The socket is open.")))]
pub async fn socket(
    State(site): Shared,
    Path(id): Path<String>,
    visitor: Visitor,
    caller: Caller,
    upgrade: WebSocketUpgrade,
) -> Result<Response> {
    let open = site.throttle.open_socket(visitor.client())?;
    let room = site.room(&id);
    room.ask(|_| ()).await?;
    let client = visitor.client();
    // Clients say little, and the whole read buffer is cleared before every read.
    let upgrade =
        upgrade.read_buffer_size(512).max_message_size(limits::BODY_BYTES).max_frame_size(limits::BODY_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| {
        crate::socket::serve(socket, site, room, client, caller).await;
        drop(open);
    }))
}

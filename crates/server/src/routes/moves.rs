//! Playing a match, and looking back over what was played.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use clix_engine::view::{Step, View};
use clix_engine::{BoardMatch, Match, SeatId};

use super::Shared;
use super::request::{Body, Token};
use crate::caller::Caller;
use crate::catalog::Listing;
use crate::failure::{Failure, Result};
use crate::protocol::{Film, MatchStatus, NewMove, RequestId};
use crate::room::{Act, Answer};
use crate::site::Site;
use clix_engine::Replay;

/// Plays a move.
#[utoipa::path(
    post,
    path = "/api/matches/{id}/moves",
    security(("seat" = [])),
    request_body = NewMove,
    responses((status = 200, description = "The move is durable.", body = MatchStatus))
)]
pub async fn play(
    site: Shared,
    id: Path<String>,
    token: Token,
    Body(body): Body<NewMove>,
) -> Result<Json<MatchStatus>> {
    act(site, id, token, Act::Move(body)).await
}

/// Takes back the seat's last choice in this turn.
#[utoipa::path(
    post,
    path = "/api/matches/{id}/undo",
    security(("seat" = [])),
    request_body = Option<RequestId>,
    responses((status = 200, description = "The choice is taken back.", body = MatchStatus))
)]
pub async fn undo(
    site: Shared,
    id: Path<String>,
    token: Token,
    Body(body): Body<RequestId>,
) -> Result<Json<MatchStatus>> {
    act(site, id, token, Act::Undo(body.id)).await
}

/// Resigns.
#[utoipa::path(
    post,
    path = "/api/matches/{id}/resign",
    security(("seat" = [])),
    request_body = Option<RequestId>,
    responses((status = 200, description = "The seat is out.", body = MatchStatus))
)]
pub async fn resign(
    site: Shared,
    id: Path<String>,
    token: Token,
    Body(body): Body<RequestId>,
) -> Result<Json<MatchStatus>> {
    act(site, id, token, Act::Resign(body.id)).await
}

async fn act(
    State(site): Shared,
    Path(id): Path<String>,
    Token(token): Token,
    act: Act,
) -> Result<Json<MatchStatus>> {
    let room = site.room(&id);
    let status = room.call(move |room| {
        Box::pin(async move {
            let seat = room.act(token, act, Answer::Durable).await?;
            room.status(Some(seat)).await
        })
    });
    status.await.map(Json)
}

/// Lists the finished turns, as the token's seat or a spectator saw them.
#[utoipa::path(
    get,
    path = "/api/matches/{id}/history",
    security((), ("seat" = [])),
    responses((status = 200, description = "A `turn`, `seat` and `text` for each.", body = [Object]))
)]
pub async fn history(State(site): Shared, Path(id): Path<String>, token: Token) -> Result<Json<Vec<Step>>> {
    study(&site, &id, token, |game, seat| Ok(by_turns(&game)?.history(seat))).await.map(Json)
}

/// Gives the view as it was once that many turns were finished.
#[utoipa::path(
    get,
    path = "/api/matches/{id}/turns/{turn}",
    security((), ("seat" = [])),
    responses((status = 200, description = "The view of the token's seat, or a spectator's.", body = Object))
)]
pub async fn view_at(
    State(site): Shared,
    Path((id, turn)): Path<(String, u32)>,
    token: Token,
) -> Result<Json<View>> {
    let view = study(&site, &id, token, move |game, seat| Ok(by_turns(&game)?.view_at(seat, turn))).await?;
    view.map(Json).ok_or_else(|| Failure::missing(format!("The match has not finished {turn} turns.")))
}

/// Gives a finished match as a file that `clix replay` reads.
#[utoipa::path(get, path = "/api/matches/{id}/replay", responses((status = 200, description = "The file.")))]
pub async fn replay(State(site): Shared, Path(id): Path<String>, caller: Caller) -> Result<Response> {
    let game = site.store.game(site.room(&id).ask(|room| room.listing.key).await?).await?;
    if game.is_none_or(|game| Listing::of(&game).is_closed && !caller.stands_for(game.owner_id)) {
        return Err(Failure::forbidden(
            "This match cannot be downloaded, since the file would have its game's source.",
        ));
    }
    let write = |mut game: Match, _| {
        game.result().ok_or_else(|| Failure::conflict("A match can be downloaded once it is over."))?;
        if game.game().is_converted() {
            return Err(Failure::conflict("A converted game has no replay files."));
        }
        if game.world().is_some_and(|world| world.has_whispers()) {
            return Err(Failure::forbidden(
                "This match cannot be downloaded, since it holds private whispers.",
            ));
        }
        Ok((game.game().package().name.clone(), Replay::of(&game).to_json()))
    };
    let (game, json) = study(&site, &id, Token(None), write).await?;
    let name = game.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let attachment = format!("attachment; filename=\"{name}.replay.json\"");
    Ok(([(header::CONTENT_TYPE, "application/json"), (header::CONTENT_DISPOSITION, &attachment)], json)
        .into_response())
}

/// Gives some views of a finished match, from the one that has this number.
#[utoipa::path(
    get,
    path = "/api/matches/{id}/film/{from}",
    security((), ("seat" = [])),
    responses((status = 200, description = "A spectator's, or in a game of turns those of the token's seat.", body = Film))
)]
pub async fn film(
    State(site): Shared,
    Path((id, from)): Path<(String, usize)>,
    token: Token,
) -> Result<Json<Film>> {
    study(&site, &id, token, move |game, seat| crate::film::of(game, seat, from)).await.map(Json)
}

fn by_turns(game: &Match) -> Result<&BoardMatch> {
    game.board().ok_or_else(|| Failure::missing("A world has no turns to look back over."))
}

/// Works on a copy of the match, away from the network's threads, while the match itself goes on.
async fn study<T: Send + 'static>(
    site: &Arc<Site>,
    id: &str,
    Token(token): Token,
    work: impl FnOnce(Match, Option<SeatId>) -> Result<T> + Send + 'static,
) -> Result<T> {
    let room = site.room(id);
    let copy =
        room.call(move |room| Box::pin(async move { Ok((room.holder(token).await?, room.game().clone())) }));
    let (seat, game) = copy.await?;
    site.studies.run(move || work(game, seat)).await?
}

//! Chat between two users, outside any match.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use clix_server::{Body, Failure, Result, Visitor, limits};
use clix_store::Message;

use crate::access::{Member, user_named};
use crate::{Shared, texts};

requests! {
    pub struct NewMessage {
        pub text: String,
    }
}

/// Gives the latest messages between the account and another, and marks them as read.
#[utoipa::path(get, path = "/api/messages/{name}", security(("account" = [])), responses((status = 200, description = "The newest first.", body = [Message])))]
pub(super) async fn conversation(
    State(site): Shared,
    Member(user): Member,
    Path(name): Path<String>,
) -> Result<Json<Vec<Message>>> {
    let other = user_named(&site, &name).await?.id;
    // Marked first, so that one that comes meanwhile is never marked and unseen.
    if site.store.mark_read(user.id, other).await? {
        site.news.tell(user.id);
    }
    Ok(Json(site.store.messages(user.id, Some(other)).await?))
}

/// Writes to a buddy, to someone at the same meeting place, or to someone who has written first.
#[utoipa::path(post, path = "/api/messages/{name}", security(("account" = [])), request_body = NewMessage, responses((status = 204, description = "They are told.")))]
pub(super) async fn write(
    State(site): Shared,
    visitor: Visitor,
    Member(user): Member,
    Path(name): Path<String>,
    Body(wanted): Body<NewMessage>,
) -> Result<StatusCode> {
    site.throttle.chat_lines.spend(visitor.client())?;
    let (store, text) = (&site.store, texts::needed(&wanted.text, "A message", limits::CHAT_CHARS)?);
    let other = user_named(&site, &name).await?;
    if user.muted_until > store.now() {
        return Err(Failure::forbidden("A moderator has muted you for now."));
    }
    let is_known = store.buddies(user.id).await?.contains(&other.id)
        || store.are_at_one_place([user.id, other.id]).await?
        || store.messages(user.id, Some(other.id)).await?.iter().any(|message| message.from == other.name);
    if !is_known || store.estranged(user.id).await?.contains(&other.id) {
        return Err(Failure::forbidden(format!(
            "You can write to {} once you are buddies, or at the same meeting place.",
            other.name
        )));
    }
    store.send_message(user.id, other.id, &text).await?;
    site.news.tell(other.id);
    Ok(StatusCode::NO_CONTENT)
}

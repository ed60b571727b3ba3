//! Other players: their pages, being buddies, blocking and muting them, and inviting them.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use clix_server::{Body, Failure, Result, Visitor};
use clix_store::{Face, Rating, Relation};

use crate::Shared;
use crate::access::{Member, done, user_named};

requests! {
    pub struct NewInvitation {
        /// A buddy's name.
        pub to: String,
        pub match_id: String,
    }
}

answers! {
    pub struct Profile {
        pub name: String,
        pub handle: Face,
        pub created_at: i64,
        pub is_banned: bool,
        pub ratings: Vec<Rating>,
    }
}

/// Describes a player.
#[utoipa::path(get, path = "/api/users/{name}", responses((status = 200, description = "What anyone may know.", body = Profile)))]
pub(super) async fn profile(State(site): Shared, Path(name): Path<String>) -> Result<Json<Profile>> {
    let user = user_named(&site, &name).await?;
    let (handle, ratings) = (
        site.store.face(user.id, None).await?.unwrap_or_default(),
        site.store.ratings_of(user.id, true).await?,
    );
    Ok(Json(Profile {
        name: user.name,
        handle,
        created_at: user.created_at,
        is_banned: user.ban.is_some(),
        ratings,
    }))
}

type Marked = Path<(String, Relation)>;

async fn mark(
    State(site): Shared,
    Member(user): Member,
    Path((name, kind)): Marked,
    holds: bool,
) -> Result<StatusCode> {
    let other = user_named(&site, &name).await?.id;
    site.store.relate(user.id, other, kind, holds).await?;
    site.news.tell(user.id);
    // Nobody is told that they are muted or blocked.
    if kind == Relation::Buddy {
        site.news.tell(other);
    }
    Ok(StatusCode::NO_CONTENT)
}

/// With `buddy`, asks a player to be one, or agrees. With `block` or `mute`, does that.
#[utoipa::path(put, path = "/api/users/{name}/{relation}", security(("account" = [])), responses((status = 204, description = "It holds.")))]
pub(super) async fn relate(
    site: Shared,
    visitor: Visitor,
    member: Member,
    marked: Marked,
) -> Result<StatusCode> {
    if marked.1 == Relation::Buddy {
        site.throttle.approaches.spend(visitor.client())?;
    }
    mark(site, member, marked, true).await
}

/// Undoes that. With `buddy`, it also turns a request down.
#[utoipa::path(delete, path = "/api/users/{name}/{relation}", security(("account" = [])), responses((status = 204, description = "It holds no more.")))]
pub(super) async fn unrelate(site: Shared, member: Member, marked: Marked) -> Result<StatusCode> {
    mark(site, member, marked, false).await
}

/// Invites a buddy to a match.
#[utoipa::path(post, path = "/api/invitations", security(("account" = [])), request_body = NewInvitation, responses((status = 204, description = "They are told.")))]
pub(super) async fn invite(
    State(site): Shared,
    visitor: Visitor,
    Member(user): Member,
    Body(wanted): Body<NewInvitation>,
) -> Result<StatusCode> {
    site.throttle.approaches.spend(visitor.client())?;
    let other = user_named(&site, &wanted.to).await?;
    if !site.store.buddies(user.id).await?.contains(&other.id) {
        return Err(Failure::forbidden(format!(
            "{} is not your buddy. Send them the match's link instead.",
            other.name
        )));
    }
    let answer = done(site.store.invite(user.id, other.id, &wanted.match_id).await?, "match going on");
    site.news.tell(other.id);
    answer
}

/// Puts an invitation away.
#[utoipa::path(delete, path = "/api/invitations/{id}", security(("account" = [])), responses((status = 204, description = "It is gone.")))]
pub(super) async fn decline(
    State(site): Shared,
    Member(user): Member,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    let answer = done(site.store.drop_invitation(user.id, id).await?, "invitation");
    site.news.tell(user.id);
    answer
}

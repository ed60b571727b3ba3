//! Reports, and what administrators can do about players and games.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use clix_server::{Body, Caller, Failure, Result, Visitor, limits};
use clix_store::{GameCase, GameRecord, HOUR, Report, Store, User, UserEntry};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::access::{Admin, Seen, done, user_named};
use crate::accounts::passwords;
use crate::accounts::providers::Address;
use crate::{Shared, texts};

requests! {
    /// It names a user or a game.
    pub struct NewReport {
        pub user: Option<String>,
        pub game: Option<String>,
        pub reason: String,
        /// The report keeps what the user last said in this match's chat.
        pub match_id: Option<String>,
    }

    /// What is left out stays as it was.
    #[derive(Default)]
    pub struct Sanction {
        /// From now. With 0, they can talk again.
        pub mute_hours: Option<u32>,
        /// The reason, which they are told. An empty one lifts the ban.
        pub ban: Option<String>,
    }

    /// What is left out stays as it was.
    #[derive(Default)]
    pub struct Ruling {
        /// Unpublishes it and ends its matches, for this reason. An empty one brings it back.
        pub removal: Option<String>,
        /// The host name that it has asked for, to approve it or to withdraw that.
        pub approve_host: Option<String>,
        pub refuse_host: Option<String>,
    }
}

answers! {
    pub struct Cases {
        pub reports: Vec<Report>,
        pub games: Vec<GameCase>,
    }
}

fn reason(text: &str) -> Result<Option<String>> {
    Ok(Some(texts::prose(text, "A reason", limits::PARAGRAPH)?).filter(|reason| !reason.is_empty()))
}

impl Sanction {
    pub async fn apply(self, store: &Store, user: &User) -> Result<()> {
        if user.is_admin && self.ban.as_ref().is_some_and(|ban| !ban.is_empty()) {
            return Err(Failure::conflict(format!(
                "{0} is an administrator. First run `clix admin demote {0}`.",
                user.name
            )));
        }
        if let Some(ban) = self.ban {
            store.ban(user.id, reason(&ban)?.as_deref()).await?;
        }
        if let Some(hours) = self.mute_hours {
            store.mute(user.id, store.now() + i64::from(hours) * HOUR).await?;
        }
        Ok(())
    }
}

impl Ruling {
    pub async fn apply(self, store: &Store, game: &GameRecord) -> Result<()> {
        if game.owner_id.is_none() {
            return Err(Failure::conflict(format!("{} is one of the operator's own games.", game.name)));
        }
        if let Some(removal) = self.removal {
            store.remove_game(game.key, reason(&removal)?.as_deref()).await?;
        }
        for (host, is_approved) in [(self.approve_host, true), (self.refuse_host, false)] {
            if let Some(host) = host {
                store.approve_host(game.key, &host, is_approved).await?;
            }
        }
        Ok(())
    }
}

/// Tells the administrators about a player or a game.
#[utoipa::path(post, path = "/api/reports", security((), ("account" = [])), request_body = NewReport, responses((status = 204, description = "It is kept.")))]
pub(super) async fn report(
    State(site): Shared,
    visitor: Visitor,
    caller: Caller,
    Body(wanted): Body<NewReport>,
) -> Result<StatusCode> {
    site.throttle.approaches.spend(visitor.client())?;
    let reason = texts::needed(&wanted.reason, "A reason", limits::PARAGRAPH)?;
    let (user, game) = match (wanted.user, wanted.game) {
        (Some(name), None) => (Some(user_named(&site, &name).await?.id), None),
        (None, Some(name)) => (None, Some(site.game_for(&caller, &name).await?.key)),
        _ => return Err(Failure::malformed("A report names either a user or a game.")),
    };
    site.store.report(caller.id(), user, game, &reason, wanted.match_id.as_deref()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Lists the open reports, and the games that are removed or have asked for a host name.
#[utoipa::path(get, path = "/api/admin/cases", security(("admin" = [])), responses((status = 200, description = "Up to 100 of each.", body = Cases)))]
pub(super) async fn cases(State(site): Shared, _: Admin) -> Result<Json<Cases>> {
    Ok(Json(Cases { reports: site.store.reports(None).await?, games: site.store.game_cases().await? }))
}

/// Closes a report.
#[utoipa::path(delete, path = "/api/admin/reports/{id}", security(("admin" = [])), responses((status = 204, description = "It is closed.")))]
pub(super) async fn close_report(State(site): Shared, _: Admin, Path(id): Path<i64>) -> Result<StatusCode> {
    done(site.store.close_report(id).await?, "report")
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Part {
    /// Of their names.
    q: Option<String>,
}

/// Lists users.
#[utoipa::path(get, path = "/api/admin/users", params(Part), security(("admin" = [])), responses((status = 200, description = "The newest 100.", body = [UserEntry])))]
pub(super) async fn users(
    State(site): Shared,
    _: Admin,
    Query(part): Query<Part>,
) -> Result<Json<Vec<UserEntry>>> {
    Ok(Json(site.store.find_users(&part.q.unwrap_or_default()).await?))
}

/// Mutes or bans a user, or lifts that.
#[utoipa::path(patch, path = "/api/admin/users/{name}", security(("admin" = [])), request_body = Sanction, responses((status = 204, description = "It holds.")))]
pub(super) async fn sanction(
    State(site): Shared,
    _: Admin,
    Path(name): Path<String>,
    Body(sanction): Body<Sanction>,
) -> Result<StatusCode> {
    let user = user_named(&site, &name).await?;
    sanction.apply(&site.store, &user).await?;
    site.news.tell(user.id);
    site.heed_notices().await.map(|()| StatusCode::NO_CONTENT)
}

/// Makes a link by which a user sets a new password, once, within a day.
#[utoipa::path(post, path = "/api/admin/users/{name}/reset", security(("admin" = [])), responses((status = 200, description = "The link.", body = Address)))]
pub(super) async fn reset_link(
    State(site): Shared,
    _: Admin,
    visitor: Visitor,
    Path(name): Path<String>,
) -> Result<Json<Address>> {
    let user = user_named(&site, &name).await?;
    if user.is_admin {
        return Err(Failure::forbidden("An administrator's password is reset with `clix admin reset`."));
    }
    Ok(Json(Address { url: visitor.origin(&site).0 + &passwords::reset_path(&site.store, user.id).await? }))
}

/// Removes a game or brings it back, or decides on its host name.
#[utoipa::path(patch, path = "/api/admin/games/{designer}/{game}", security(("admin" = [])), request_body = Ruling, responses((status = 204, description = "It holds.")))]
pub(super) async fn rule_on_game(
    State(site): Shared,
    _: Admin,
    Seen(game, _): Seen,
    Body(ruling): Body<Ruling>,
) -> Result<StatusCode> {
    ruling.apply(&site.store, &game).await?;
    site.heed_notices().await.map(|()| StatusCode::NO_CONTENT)
}

//! Who may call a route. A handler says so by the argument that it takes.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Path};
use axum::http::StatusCode;
use axum::http::request::Parts;
use clix_server::{Caller, Failure, Result, Site, limits};
use clix_store::{Credential, GameRecord, Quota, TokenHash, User};

/// Anyone with an account, by a session or by an API token.
pub struct Member(pub User);

/// A member in person. An API token cannot manage the account that it belongs to.
pub struct Session {
    pub user: User,
    pub hash: TokenHash,
    pub since: i64,
}

impl Session {
    pub fn of(caller: Caller) -> Result<Self> {
        match caller {
            Caller { user: Some(user), credential: Some((hash, Credential::Session, since)) } => {
                Ok(Self { user, hash, since })
            }
            Caller { user: Some(_), .. } => {
                Err(Failure::forbidden("An API token cannot do that. Sign in on the site."))
            }
            _ => Err(stranger()),
        }
    }
}

pub struct Admin;

/// The game in the path, if the caller may see it.
pub struct Seen(pub GameRecord, pub Caller);

/// The same, if it is the caller's own.
pub struct Owned(pub GameRecord);

/// Its key, or 0, whoever may see it: one can get out of an agreement with a game that is hidden.
pub struct Named(pub i64);

macro_rules! extractors {
    ($(|$parts:ident, $site:ident| -> $name:ident $body:block)*) => {$(
        impl FromRequestParts<Arc<Site>> for $name {
            type Rejection = Failure;

            async fn from_request_parts($parts: &mut Parts, $site: &Arc<Site>) -> Result<Self> $body
        }
    )*};
}

extractors! {
    |parts, site| -> Member {
        Caller::from_request_parts(parts, site).await?.user.map(Self).ok_or_else(stranger)
    }
    |parts, site| -> Session {
        Self::of(Caller::from_request_parts(parts, site).await?)
    }
    |parts, site| -> Admin {
        let Member(user) = Member::from_request_parts(parts, site).await?;
        user.is_admin.then_some(Self).ok_or_else(|| Failure::forbidden("Only an administrator can do that."))
    }
    |parts, site| -> Seen {
        let caller = Caller::from_request_parts(parts, site).await?;
        Ok(Self(site.game_for(&caller, &name_in(parts).await?).await?, caller))
    }
    |parts, site| -> Named {
        Ok(Self(site.store.game_named(&name_in(parts).await?).await?.map_or(0, |game| game.key)))
    }
    |parts, site| -> Owned {
        let caller = Caller::from_request_parts(parts, site).await?;
        let user = caller.id().ok_or_else(stranger)?;
        let game = site.game_for(&caller, &name_in(parts).await?).await?;
        let is_own = game.owner_id == Some(user);
        is_own.then_some(Self(game)).ok_or_else(|| Failure::forbidden("Only its designer can do that to a game."))
    }
}

fn stranger() -> Failure {
    Failure::unknown("Sign in first.")
}

/// The operator's games have `-` for their designer.
async fn name_in(parts: &mut Parts) -> Result<String> {
    let named = Path::<HashMap<String, String>>::from_request_parts(parts, &()).await;
    let Path(named) = named.map_err(|rejection| Failure::malformed(rejection.body_text()))?;
    Ok(match (named.get("designer").map(String::as_str), named.get("game").cloned().unwrap_or_default()) {
        (None | Some("-"), game) => game,
        (Some(designer), game) => format!("{designer}/{game}").to_lowercase(),
    })
}

pub async fn user_named(site: &Site, name: &str) -> Result<User> {
    site.store
        .user_named(name)
        .await?
        .ok_or_else(|| Failure::missing(format!("There is no player called {name:?} here.")))
}

pub async fn quota(site: &Site, user: i64) -> Result<Quota> {
    let is_premium = site.has_money && site.store.membership(user).await?.is_some();
    Ok(limits::QUOTA.times(if is_premium { limits::PREMIUM } else { 1 }))
}

/// The answer of a route that changes one thing, given whether there was such a thing.
pub fn done(was_there: bool, what: &str) -> Result<StatusCode> {
    was_there
        .then_some(StatusCode::NO_CONTENT)
        .ok_or_else(|| Failure::missing(format!("There is no such {what}.")))
}

//! Signing up, in and out, and getting back in without a password.

use axum::extract::State;
use axum::http::{HeaderName, StatusCode};
use axum::response::{AppendHeaders, IntoResponse, Response};
use axum::{Extension, Json};
use clix_server::{Body, Cookie, Failure, Result, Site, Visitor, secret};
use clix_store::{Credential, Identity, TokenHash, User};

use super::{handles, passwords, providers};
use crate::access::Session;
use crate::{Extras, Shared, texts};

requests! {
    pub struct SignUp {
        pub name: String,
        /// Left out by one who has just come from a provider.
        pub password: Option<String>,
    }

    pub struct SignIn {
        pub name: String,
        pub password: String,
    }

    pub struct Recovery {
        /// The user's recovery code, or what follows `#` in a link from an administrator.
        pub code: String,
        pub password: String,
    }
}

answers! {
    pub struct SignedIn {
        pub name: String,
        /// A new one, which is shown only this once.
        pub recovery_code: Option<String>,
    }
}

fn expect_no_ban(user: &User) -> Result<()> {
    user.ban
        .as_ref()
        .map_or(Ok(()), |reason| Err(Failure::forbidden(format!("This account is banned: {reason}"))))
}

/// Gives the header that sets its cookie.
pub(super) async fn begin_session(
    site: &Site,
    visitor: &Visitor,
    user: &User,
) -> Result<(HeaderName, String)> {
    expect_no_ban(user)?;
    if let Some(old) = Cookie::SESSION.of(visitor) {
        site.store.drop_credential(TokenHash::of(&old)).await?;
    }
    let (secret, lasts) = (secret(), Some(1000 * Cookie::SESSION.seconds));
    site.store.add_credential(Some(user.id), Credential::Session, TokenHash::of(&secret), "", lasts).await?;
    Ok(Cookie::SESSION.set(visitor, &secret))
}

async fn signed_in(
    site: &Site,
    visitor: &Visitor,
    user: User,
    recovery_code: Option<String>,
) -> Result<Response> {
    let cookie = begin_session(site, visitor, &user).await?;
    Ok((AppendHeaders([cookie]), Json(SignedIn { name: user.name, recovery_code })).into_response())
}

/// Makes an account, and signs in to it.
#[utoipa::path(post, path = "/api/accounts", request_body = SignUp, responses((status = 200, description = "The cookie is set.", body = SignedIn)))]
pub(super) async fn sign_up(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    Body(wanted): Body<SignUp>,
) -> Result<Response> {
    visitor.expect_own_page()?;
    site.throttle.sign_ins.spend(visitor.client())?;
    let name = texts::user_name(&wanted.name)?;
    if site.store.user_named(&name).await?.is_some() {
        return Err(Failure::conflict(format!("The name {name} is taken.")));
    }
    let (password, identity): (_, Option<Identity>) = match wanted.password {
        Some(password) => (Some(hub.hash(password, name.clone()).await?), None),
        None => (None, Some(providers::newcomer(&site, &visitor).await?)),
    };
    site.throttle.sign_ups.spend(visitor.client())?;
    let user = site.store.create_user(&name, password, identity.as_ref(), &handles::first()).await?;
    let code = match identity {
        None => Some(passwords::recovery_code(&site.store, user.id).await?),
        Some(_) => None,
    };
    signed_in(&site, &visitor, user, code).await
}

/// Signs in with a password.
#[utoipa::path(post, path = "/api/session", request_body = SignIn, responses((status = 200, description = "The cookie is set.", body = SignedIn)))]
pub(super) async fn sign_in(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    Body(given): Body<SignIn>,
) -> Result<Response> {
    visitor.expect_own_page()?;
    site.throttle.sign_ins.spend(visitor.client())?;
    match site.store.user_named(given.name.trim()).await? {
        Some(user) if hub.knows_password(&site, &user, given.password).await? => {
            signed_in(&site, &visitor, user, None).await
        }
        _ => Err(Failure::unknown("That name and that password do not go together.")),
    }
}

/// Ends this session.
#[utoipa::path(delete, path = "/api/session", security(("session" = [])), responses((status = 204, description = "The cookie is removed.")))]
pub(super) async fn sign_out(State(site): Shared, visitor: Visitor, session: Session) -> Result<Response> {
    site.store.drop_credential(session.hash).await?;
    site.news.tell(session.user.id);
    Ok((StatusCode::NO_CONTENT, [Cookie::SESSION.set(&visitor, "")]).into_response())
}

/// Ends every session, and takes the account's seats from every device until it signs in again. API tokens stay.
#[utoipa::path(delete, path = "/api/me/sessions", security(("session" = [])), responses((status = 204, description = "The cookie is removed.")))]
pub(super) async fn sign_out_everywhere(
    State(site): Shared,
    visitor: Visitor,
    session: Session,
) -> Result<Response> {
    site.store.sign_out_everywhere(session.user.id, false, None).await?;
    site.heed_notices().await?;
    sign_out(State(site), visitor, session).await
}

/// Sets a new password by a code, which then is spent. Every session and API token ends, and a new session begins.
#[utoipa::path(post, path = "/api/recovery", request_body = Recovery, responses((status = 200, description = "The cookie is set.", body = SignedIn)))]
pub(super) async fn recover(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    Body(given): Body<Recovery>,
) -> Result<Response> {
    visitor.expect_own_page()?;
    site.throttle.sign_ins.spend(visitor.client())?;
    let (code, spent) = (TokenHash::of(given.code.trim()), || {
        Failure::unknown("That code is wrong, has been used, or has expired.")
    });
    let (user, _) = site.store.bearer(code, Credential::Recovery).await?.ok_or_else(spent)?;
    expect_no_ban(&user)?;
    let password = hub.hash(given.password, user.name.clone()).await?;
    site.store.drop_credential(code).await?.then_some(()).ok_or_else(spent)?;
    site.store.sign_out_everywhere(user.id, true, Some(password)).await?;
    site.heed_notices().await?;
    site.news.tell(user.id);
    let code = passwords::recovery_code(&site.store, user.id).await?;
    signed_in(&site, &visitor, user, Some(code)).await
}

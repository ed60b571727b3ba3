//! An account's password, recovery code and API tokens.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use clix_server::{Body, Caller, Result, Visitor, limits, secret};
use clix_store::{Credential, TokenEntry, TokenHash};

use super::{passwords, sessions};
use crate::access::{Session, done};
use crate::{Extras, Shared, texts};

requests! {
    pub struct Confirmation {
        /// An account that has none must have signed in within ten minutes.
        pub password: Option<String>,
    }

    pub struct PasswordChange {
        pub password: Option<String>,
        pub new_password: String,
    }

    pub struct NewToken {
        pub label: String,
    }
}

answers! {
    pub struct Settings {
        pub has_password: bool,
        /// The ids of the providers that it can sign in through.
        pub providers: Vec<String>,
        pub tokens: Vec<TokenEntry>,
    }

    /// It is shown only this once.
    pub struct Secret {
        pub secret: String,
    }
}

/// Gives the account's ways in.
#[utoipa::path(get, path = "/api/me/settings", security(("session" = [])), responses((status = 200, description = "They hold no secret.", body = Settings)))]
pub(super) async fn settings(
    State(site): Shared,
    Extension(hub): Extras,
    Session { user, .. }: Session,
) -> Result<Json<Settings>> {
    let identities = site.store.identities(user.id).await?;
    let linked = hub
        .options
        .providers
        .iter()
        .filter(|provider| identities.iter().any(|(issuer, _)| *issuer == provider.issuer));
    let providers = linked.map(|provider| provider.id.clone()).collect();
    Ok(Json(Settings {
        has_password: user.password.is_some(),
        providers,
        tokens: site.store.tokens(user.id).await?,
    }))
}

/// Sets a new password, and signs out everywhere else.
#[utoipa::path(put, path = "/api/me/password", security(("session" = [])), request_body = PasswordChange, responses((status = 204, description = "A new cookie is set.")))]
pub(super) async fn change_password(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    session: Session,
    Body(change): Body<PasswordChange>,
) -> Result<Response> {
    hub.confirm(&site, &session, change.password).await?;
    let password = hub.hash(change.new_password, session.user.name.clone()).await?;
    site.store.sign_out_everywhere(session.user.id, false, Some(password)).await?;
    site.heed_notices().await?;
    Ok((StatusCode::NO_CONTENT, [sessions::begin_session(&site, &visitor, &session.user).await?])
        .into_response())
}

/// Makes a recovery code in place of the last.
#[utoipa::path(post, path = "/api/me/recovery", security(("session" = [])), request_body = Confirmation, responses((status = 200, description = "The code.", body = Secret)))]
pub(super) async fn new_recovery_code(
    State(site): Shared,
    Extension(hub): Extras,
    session: Session,
    Body(given): Body<Confirmation>,
) -> Result<Json<Secret>> {
    hub.confirm(&site, &session, given.password).await?;
    Ok(Json(Secret { secret: passwords::recovery_code(&site.store, session.user.id).await? }))
}

/// Makes an API token.
#[utoipa::path(post, path = "/api/me/tokens", security(("session" = [])), request_body = NewToken, responses((status = 200, description = "The token.", body = Secret)))]
pub(super) async fn new_token(
    State(site): Shared,
    Session { user, .. }: Session,
    Body(wanted): Body<NewToken>,
) -> Result<Json<Secret>> {
    let (secret, label) = (
        Caller::TOKEN_PREFIX.to_owned() + &secret(),
        texts::needed(&wanted.label, "A label", limits::TITLE)?,
    );
    site.store.add_credential(Some(user.id), Credential::Token, TokenHash::of(&secret), &label, None).await?;
    Ok(Json(Secret { secret }))
}

/// Ends an API token.
#[utoipa::path(delete, path = "/api/me/tokens/{id}", security(("session" = [])), responses((status = 204, description = "It works no more.")))]
pub(super) async fn drop_token(
    State(site): Shared,
    Session { user, .. }: Session,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    done(site.store.drop_token(user.id, id).await?, "token")
}

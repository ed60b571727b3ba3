//! Signing in through OpenID Connect, by the code flow with PKCE.

use std::str::FromStr;
use std::time::Duration;

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use axum::{Extension, Json};
use clix_server::{Body, Caller, Cookie, Failure, Result, Site, Visitor, limits, secret};
use clix_store::{Credential, Identity, TokenHash};
use openidconnect::core::{CoreAuthenticationFlow, CoreClient, CoreProviderMetadata};
use openidconnect::{
    AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet, EndpointNotSet, EndpointSet,
    HttpRequest, HttpResponse, IssuerUrl, Nonce, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, Scope,
    TokenResponse,
};
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;

use super::sessions::begin_session;
use super::settings::Confirmation;
use crate::access::Session;
use crate::{Extras, Hub, Shared, outbound};

/// Names a sign-in that is under way. Its value is the `state` too, which ties that to this browser.
const FLOW: Cookie = Cookie { name: "clix-flow", seconds: 900 };
const PATIENCE: Duration = Duration::from_secs(10);

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;
type Trouble = Box<dyn std::error::Error + Send + Sync>;

/// As the operator names it: `LABEL,ISSUER,CLIENT_ID,CLIENT_SECRET`.
#[derive(Clone)]
pub struct Provider {
    pub(crate) id: String,
    pub(crate) label: String,
    pub(crate) issuer: String,
    client: String,
    secret: String,
}

impl FromStr for Provider {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let [label, issuer, client, secret] =
            Vec::from_iter(text.splitn(4, ',').map(|part| part.trim().to_owned()))
                .try_into()
                .map_err(|_| "A provider is written LABEL,ISSUER,CLIENT_ID,CLIENT_SECRET.")?;
        let id = crate::texts::game_name(&label.replace(' ', "-"))
            .map_err(|_| "A provider's label has letters, digits and spaces.")?;
        crate::texts::address(&issuer).map_err(|_| {
            format!("The issuer of {label} is an address, such as https://accounts.google.com.")
        })?;
        Ok(Self { id, label, issuer, client, secret })
    }
}

/// What the store keeps of a sign-in, from step to step.
#[derive(Serialize, Deserialize)]
enum Step {
    Away { provider: String, nonce: String, verifier: String, linking: Option<i64> },
    Known(Identity),
}

fn fetch(request: HttpRequest) -> std::result::Result<HttpResponse, ureq::Error> {
    outbound::fetch(request, PATIENCE)
}

impl Provider {
    /// Asks each time, since a provider changes its keys.
    fn discover(&self, origin: &str) -> std::result::Result<Client, Trouble> {
        let metadata = CoreProviderMetadata::discover(&IssuerUrl::new(self.issuer.clone())?, &fetch)?;
        let (id, secret) = (ClientId::new(self.client.clone()), ClientSecret::new(self.secret.clone()));
        let back = RedirectUrl::new(format!("{origin}/api/providers/{}/callback", self.id))?;
        Ok(CoreClient::from_provider_metadata(metadata, id, Some(secret)).set_redirect_uri(back))
    }

    /// Gives the subject, and a name to suggest.
    fn redeem(
        &self,
        origin: &str,
        code: String,
        nonce: String,
        verifier: String,
    ) -> std::result::Result<(String, String), Trouble> {
        let client = self.discover(origin)?;
        let tokens = client
            .exchange_code(AuthorizationCode::new(code))?
            .set_pkce_verifier(PkceCodeVerifier::new(verifier))
            .request(&fetch)?;
        let claims = tokens
            .id_token()
            .ok_or("it gave no ID token")?
            .claims(&client.id_token_verifier(), &Nonce::new(nonce))?;
        let name = claims
            .preferred_username()
            .map(|name| name.as_str())
            .or_else(|| Some(claims.given_name()?.get(None)?.as_str()));
        let name = name
            .unwrap_or_default()
            .chars()
            .take_while(|own| *own != '@')
            .filter(char::is_ascii_alphanumeric);
        Ok((claims.subject().to_string(), name.take(*limits::USER_NAME.end()).collect()))
    }
}

impl Hub {
    fn provider(&self, id: &str) -> Result<Provider> {
        let found = self.options.providers.iter().find(|provider| provider.id == id);
        found.cloned().ok_or_else(|| Failure::missing("This site has no such way to sign in."))
    }
}

/// Gives the value for the cookie.
async fn keep(site: &Site, step: &Step) -> Result<String> {
    let (state, lasts) = (secret(), Some(1000 * FLOW.seconds));
    site.store
        .add_credential(
            None,
            Credential::Newcomer,
            TokenHash::of(&state),
            &serde_json::to_string(step)?,
            lasts,
        )
        .await?;
    Ok(state)
}

async fn step_of(site: &Site, state: &str) -> Result<Option<Step>> {
    let label = site.store.credential_label(TokenHash::of(state), Credential::Newcomer).await?;
    Ok(label.as_deref().map(serde_json::from_str).transpose()?)
}

/// Who a provider has just said that this visitor is.
pub(super) async fn newcomer(site: &Site, visitor: &Visitor) -> Result<Identity> {
    match step_of(site, &FLOW.of(visitor).unwrap_or_default()).await? {
        Some(Step::Known(identity)) => Ok(identity),
        _ => Err(Failure::malformed("Give a password, or begin again at your provider.")),
    }
}

answers! {
    pub struct Address {
        pub url: String,
    }
}

/// Begins to sign in through a provider. For one who is signed in, it adds that way in to their account.
#[utoipa::path(post, path = "/api/providers/{provider}", request_body = Confirmation, responses((status = 200, description = "Where to go.", body = Address)))]
pub(super) async fn begin(
    State(site): Shared,
    Extension(hub): Extras,
    Path(id): Path<String>,
    visitor: Visitor,
    caller: Caller,
    Body(given): Body<Confirmation>,
) -> Result<Response> {
    visitor.expect_own_page()?;
    site.throttle.sign_ins.spend(visitor.client())?;
    let (provider, (origin, _), linking) = (hub.provider(&id)?, visitor.origin(&site), caller.id());
    if linking.is_some() {
        hub.confirm(&site, &Session::of(caller)?, given.password).await?;
    }
    let client = spawn_blocking(move || provider.discover(&origin)).await?;
    let client = client
        .map_err(|trouble| Failure::unavailable(format!("the provider {id} cannot be used: {trouble:?}")))?;
    let ((challenge, verifier), nonce) = (PkceCodeChallenge::new_random_sha256(), secret());
    let state = keep(
        &site,
        &Step::Away { provider: id, nonce: nonce.clone(), verifier: verifier.into_secret(), linking },
    )
    .await?;
    let cookie = FLOW.set(&visitor, &state);
    let request = client.authorize_url(
        CoreAuthenticationFlow::AuthorizationCode,
        || CsrfToken::new(state),
        || Nonce::new(nonce),
    );
    let (url, ..) = request.add_scope(Scope::new("profile".into())).set_pkce_challenge(challenge).url();
    Ok(([cookie], Json(Address { url: url.into() })).into_response())
}

#[derive(Deserialize)]
pub(super) struct Reply {
    code: Option<String>,
    state: Option<String>,
}

/// Where a provider sends the browser back to. Register this address with it.
#[utoipa::path(get, path = "/api/providers/{provider}/callback", responses((status = 303, description = "On to a page that says how it went.")))]
pub(super) async fn callback(
    State(site): Shared,
    Extension(hub): Extras,
    Path(id): Path<String>,
    Query(reply): Query<Reply>,
    visitor: Visitor,
    caller: Caller,
) -> Result<Response> {
    site.throttle.sign_ins.spend(visitor.client())?;
    let (provider, (origin, _)) = (hub.provider(&id)?, visitor.origin(&site));
    let to = |outcome: &str| Redirect::to(&format!("/signin?{outcome}"));
    let failed = || Ok(to("outcome=failed").into_response());
    let (Some(code), Some(state)) =
        (reply.code, FLOW.of(&visitor).filter(|own| Some(own) == reply.state.as_ref()))
    else {
        return failed();
    };
    let Some(Step::Away { provider: asked, nonce, verifier, linking }) = step_of(&site, &state).await? else {
        return failed();
    };
    if asked != id || linking != caller.id() || !site.store.drop_credential(TokenHash::of(&state)).await? {
        return failed();
    }
    let issuer = provider.issuer.clone();
    let redeemed = spawn_blocking(move || provider.redeem(&origin, code, nonce, verifier)).await?;
    let Ok((subject, name)) =
        redeemed.inspect_err(|trouble| tracing::warn!("A sign-in through {id} failed: {trouble:?}"))
    else {
        return failed();
    };
    let identity = (issuer, subject);
    Ok(match (site.store.user_known_as(&identity).await?, linking) {
        (Some(user), Some(own)) if user.id != own => to("outcome=taken").into_response(),
        (_, Some(own)) => site
            .store
            .link_identity(own, &identity)
            .await
            .map(|()| Redirect::to("/me/account").into_response())?,
        (Some(user), None) if user.ban.is_some() => to("outcome=banned").into_response(),
        (Some(user), None) => {
            (AppendHeaders([begin_session(&site, &visitor, &user).await?]), to("outcome=done"))
                .into_response()
        }
        (None, None) => {
            let cookie = FLOW.set(&visitor, &keep(&site, &Step::Known(identity)).await?);
            ([cookie], to(&format!("outcome=new&name={name}"))).into_response()
        }
    })
}

/// Takes a provider from the account's ways in.
#[utoipa::path(delete, path = "/api/providers/{provider}", security(("session" = [])), responses((status = 204, description = "It is gone.")))]
pub(super) async fn unlink(
    State(site): Shared,
    Extension(hub): Extras,
    Path(id): Path<String>,
    session: Session,
) -> Result<StatusCode> {
    site.store.unlink_identity(session.user.id, &hub.provider(&id)?.issuer).await?;
    Ok(StatusCode::NO_CONTENT)
}

//! Reads the parts of a request that handlers take: its body, its token and where it came from.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use clix_store::TokenHash;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::caller::{self, Caller};
use crate::door::Arrival;
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::Link;
use crate::site::Site;
use crate::throttle::Client;

/// A JSON body, whatever its content type says. An empty one counts as `{}`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = read_body(request.into_body(), limits::BODY_BYTES, limits::REQUEST_TIME).await?;
        let json = if bytes.is_empty() { b"{}" } else { bytes.as_slice() };
        serde_json::from_slice(json).map(Self).map_err(|error| match error.is_data() {
            true => Failure::malformed(format!("The request's body is not what this route takes: {error}.")),
            false => Failure::malformed(format!("The request's body is not JSON: {error}.")),
        })
    }
}

pub async fn read_body(body: axum::body::Body, most: usize, time: Duration) -> Result<Vec<u8>> {
    let late = |_| Failure::new(StatusCode::REQUEST_TIMEOUT, "The request's body took too long to arrive.");
    timeout(time, read(body, most)).await.map_err(late)?
}

async fn read(body: axum::body::Body, most: usize) -> Result<Vec<u8>> {
    let mut chunks = body.into_data_stream();
    let (mut bytes, mut length) = (Vec::new(), 0);
    while length <= limits::DISCARDED_BYTES
        && let Some(chunk) = chunks.next().await
    {
        let chunk = chunk.map_err(|_| Failure::malformed("The request's body was cut short."))?;
        length += chunk.len();
        if length <= most {
            bytes.extend_from_slice(&chunk);
        }
    }
    if length > most {
        return Err(Failure::too_large(format!("This request's body may have {most} bytes at most.")));
    }
    Ok(bytes)
}

pub fn bearer(parts: &Parts) -> Option<&str> {
    let (scheme, token) = parts.headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// A seat's token, if there is one.
pub struct Token(pub Option<TokenHash>);

impl<S: Sync> FromRequestParts<S> for Token {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> std::result::Result<Self, Infallible> {
        Ok(Self(bearer(parts).filter(|token| !token.starts_with(Caller::TOKEN_PREFIX)).map(TokenHash::of)))
    }
}

/// Where a request comes from, and by what address it knows the server.
pub struct Visitor {
    arrival: Arrival,
    host: Option<String>,
    is_foreign: bool,
    pub(crate) cookies: Vec<HeaderValue>,
    /// It came over HTTPS, as far as the proxy.
    pub is_secure: bool,
    /// The name of the game whose own host name it used.
    pub home: Option<String>,
}

impl Visitor {
    pub fn client(&self) -> Client {
        self.arrival.client
    }

    /// The scheme and the host for links, and whether they work only on the server's computer.
    pub fn origin(&self, site: &Site) -> (String, bool) {
        match self.host.as_ref().filter(|_| self.home.is_some()) {
            Some(host) => (format!("http{}://{host}", if self.is_secure { "s" } else { "" }), false),
            None => site.reach.origin_for(self.arrival.listening, self.host.as_deref(), self.is_secure),
        }
    }

    pub fn link(&self, site: &Site, id: &str) -> Link {
        site.reach.link(id, self.origin(site))
    }

    pub fn expect_own_page(&self) -> Result<()> {
        match (self.is_foreign, &self.home) {
            (true, _) => Err(Failure::forbidden("Another site's page cannot act for an account here.")),
            (_, Some(_)) => {
                Err(Failure::forbidden("Accounts work at the site's own address, and not at a game's."))
            }
            _ => Ok(()),
        }
    }
}

impl FromRequestParts<Arc<Site>> for Visitor {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self> {
        let arrival =
            parts.extensions.get().ok_or_else(|| Failure::internal("A request came by no connection."))?;
        let host = parts.headers.get(header::HOST).and_then(|host| host.to_str().ok());
        let public_url = site.reach.public_url.as_deref();
        let is_proxied_securely = site.throttle.behind_proxy
            && parts.headers.get("x-forwarded-proto").is_some_and(|own| own == "https");
        Ok(Self {
            arrival: *arrival,
            is_foreign: caller::is_foreign(parts, host, public_url),
            cookies: parts.headers.get_all(header::COOKIE).iter().cloned().collect(),
            is_secure: is_proxied_securely || public_url.is_some_and(|url| url.starts_with("https:")),
            home: host.and_then(|host| site.notices.game_at(host)),
            host: host.map(str::to_owned),
        })
    }
}

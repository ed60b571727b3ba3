//! Reads the parts of a request that handlers take: its body, its token and where it came from.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use clix_store::TokenHash;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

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
        let late =
            |_| Failure::new(StatusCode::REQUEST_TIMEOUT, "The request's body took too long to arrive.");
        let bytes = timeout(limits::REQUEST_TIME, read(request)).await.map_err(late)??;
        let json = if bytes.is_empty() { b"{}" } else { bytes.as_slice() };
        serde_json::from_slice(json).map(Self).map_err(|error| match error.is_data() {
            true => Failure::malformed(format!("The request's body is not what this route takes: {error}.")),
            false => Failure::malformed(format!("The request's body is not JSON: {error}.")),
        })
    }
}

async fn read(request: Request) -> Result<Vec<u8>> {
    let mut chunks = request.into_body().into_data_stream();
    let (mut bytes, mut length) = (Vec::new(), 0);
    while length <= limits::DISCARDED_BYTES
        && let Some(chunk) = chunks.next().await
    {
        let chunk = chunk.map_err(|_| Failure::malformed("The request's body was cut short."))?;
        length += chunk.len();
        if length <= limits::BODY_BYTES {
            bytes.extend_from_slice(&chunk);
        }
    }
    if length > limits::BODY_BYTES {
        let sentence = format!("A request's body may have {} bytes at most.", limits::BODY_BYTES);
        return Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, sentence));
    }
    Ok(bytes)
}

/// The bearer token, if there is one.
pub struct Token(pub Option<TokenHash>);

impl<S: Sync> FromRequestParts<S> for Token {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> std::result::Result<Self, Infallible> {
        let words =
            parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let bearer = words.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        Ok(Self(bearer.map(|(_, token)| TokenHash::of(token.trim()))))
    }
}

/// Who is asking, and by what address they know the server.
pub struct Visitor {
    arrival: Arrival,
    host: Option<HeaderValue>,
}

impl Visitor {
    pub fn client(&self) -> Client {
        self.arrival.client
    }

    pub fn link(&self, site: &Site, id: &str) -> Link {
        site.reach.link(id, self.arrival.listening, self.host.as_ref().and_then(|host| host.to_str().ok()))
    }
}

impl FromRequestParts<Arc<Site>> for Visitor {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<Site>) -> Result<Self> {
        let arrival =
            parts.extensions.get().ok_or_else(|| Failure::internal("A request came by no connection."))?;
        Ok(Self { arrival: *arrival, host: parts.headers.get(header::HOST).cloned() })
    }
}

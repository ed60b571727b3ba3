//! Keeps other web pages out: of the editor's routes, and of the matches that hold the game's source too.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use clix_server::Failure;
use sha2::{Digest, Sha256};

use crate::{Home, Result, Studio};

pub const PREFIX: &str = "/api/edit";

/// A page elsewhere can reach this server only under a name of its own, or with its own origin.
pub async fn check(State(studio): State<Arc<Studio>>, request: Request, next: Next) -> Result<Response> {
    let Home::Computer { token, .. } = &studio.home else { return Ok(next.run(request).await) };
    let headers = request.headers();
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default().to_owned());
    let host = text(header::HOST).unwrap_or_default();
    let name = host.rsplit_once(':').map_or(host.as_str(), |(name, _)| name);
    if !matches!(name, "127.0.0.1" | "localhost") {
        return Err(Failure::forbidden("The editor answers only at 127.0.0.1 and localhost."));
    }
    if text(header::ORIGIN).is_some_and(|origin| origin != format!("http://{host}")) {
        return Err(Failure::forbidden("The editor answers only its own pages."));
    }
    // Hashes take the same time to compare however much of the token is right.
    let is_right = |given: String| Sha256::digest(given) == Sha256::digest(format!("Bearer {token}"));
    if request.uri().path().starts_with(PREFIX) && !text(header::AUTHORIZATION).is_some_and(is_right) {
        return Err(Failure::new(
            StatusCode::UNAUTHORIZED,
            "Open the link that `clix edit` printed: it has the editor's key.",
        ));
    }
    Ok(next.run(request).await)
}

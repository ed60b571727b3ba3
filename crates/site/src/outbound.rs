//! The one way to another server. Its addresses come from the operator, or from a designer's own command.

use std::sync::Arc;
use std::time::Duration;

use axum::http::{Request, Response};
use ureq::tls::TlsConfig;

/// It blocks, and follows no redirect.
#[expect(
    deprecated,
    reason = "the database's driver has ring already, and the other provider is a long C build"
)]
pub fn fetch(request: Request<Vec<u8>>, patience: Duration) -> Result<Response<Vec<u8>>, ureq::Error> {
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = ureq::Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_global(Some(patience));
    let agent = ureq::Agent::from(config.tls_config(tls.build()).build());
    let response = if request.body().is_empty() { agent.run(request.map(drop)) } else { agent.run(request) };
    let (parts, mut body) = response?.into_parts();
    Ok(Response::from_parts(parts, body.read_to_vec()?))
}

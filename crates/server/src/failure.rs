//! Why a request was not carried out: a status and a sentence.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::protocol::ErrorBody;

const MOVING: &str = "The match is moving to another server. Try again.";
const NO_ROOM: &str = "The server's disk is full, so nothing can be saved. Try again when there is room.";

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: StatusCode,
    pub sentence: String,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(status: StatusCode, sentence: impl Into<String>) -> Self {
        Self { status, sentence: sentence.into() }
    }

    pub fn malformed(sentence: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, sentence)
    }

    pub fn no_token() -> Self {
        Self::unknown("This needs the token of a seat in this match.")
    }

    pub fn unknown(sentence: impl Into<String>) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, sentence)
    }

    pub fn too_large(sentence: impl Into<String>) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, sentence)
    }

    pub fn forbidden(sentence: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, sentence)
    }

    pub fn missing(sentence: impl Into<String>) -> Self {
        Self::new(StatusCode::NOT_FOUND, sentence)
    }

    /// The request is well formed, but the state of the match rules it out.
    pub fn conflict(sentence: impl Into<String>) -> Self {
        Self::new(StatusCode::CONFLICT, sentence)
    }

    /// Trouble that will pass. The cause is for the log, not for the client.
    pub fn unavailable(cause: impl std::fmt::Display) -> Self {
        tracing::warn!(%cause, "A request could not be completed");
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "The server could not do that just now. Try again.")
    }

    /// Another node has the match, or is about to.
    pub(crate) fn moving() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, MOVING)
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.sentence == MOVING
    }

    pub(crate) fn is_for_room(&self) -> bool {
        self.sentence == NO_ROOM
    }

    pub fn internal(sentence: impl Into<String>) -> Self {
        let failure = Self::new(StatusCode::INTERNAL_SERVER_ERROR, sentence);
        tracing::error!("{}", failure.sentence);
        failure
    }

    pub fn is_for_payment(&self) -> bool {
        self.status == StatusCode::PAYMENT_REQUIRED
    }

    pub fn will_pass(&self) -> bool {
        self.status == StatusCode::SERVICE_UNAVAILABLE
    }
}

impl From<clix_store::Error> for Failure {
    fn from(error: clix_store::Error) -> Self {
        match error {
            clix_store::Error::Refused(sentence) => Self::conflict(sentence),
            clix_store::Error::Full => {
                Self { sentence: NO_ROOM.into(), ..Self::unavailable("the disk is full") }
            }
            error => Self::unavailable(error),
        }
    }
}

impl From<tokio::task::JoinError> for Failure {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::unavailable(error)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::internal(format!("The answer could not be written as JSON: {error}."))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let advice = match self.status {
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                Some((header::RETRY_AFTER, "1"))
            }
            _ => None,
        };
        let mut response = (self.status, Json(ErrorBody { error: self.sentence })).into_response();
        response.headers_mut().extend(advice.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }
}

//! Whose account a request acts for, by its cookie or its API token, and whether its page may act for it.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderName, HeaderValue, Method, header};
use clix_store::{Credential, TokenHash, User};
use cookie::SameSite;

use crate::failure::{Failure, Result};
use crate::routes::request::{Visitor, bearer};
use crate::site::Site;

/// A cookie that only this site's server can read or set.
#[derive(Clone, Copy)]
pub struct Cookie {
    pub name: &'static str,
    pub seconds: i64,
}

impl Cookie {
    pub const SESSION: Self = Self { name: "clix-session", seconds: 90 * 24 * 60 * 60 };

    /// Over HTTPS, browsers let no other host set a cookie that has this prefix.
    fn full_name(self, visitor: &Visitor) -> String {
        format!("{}{}", if visitor.is_secure { "__Host-" } else { "" }, self.name)
    }

    /// A game's own host name is its designer's to point anywhere, so nobody is ever signed in there.
    pub fn of(self, visitor: &Visitor) -> Option<String> {
        let headers = visitor.cookies.iter().filter(|_| visitor.home.is_none());
        let mut all = headers
            .flat_map(|header| cookie::Cookie::split_parse(String::from_utf8_lossy(header.as_bytes())));
        let name = self.full_name(visitor);
        all.find_map(|cookie| Some(cookie.ok().filter(|cookie| cookie.name() == name)?.value().to_owned()))
    }

    /// The header that sets it, or with an empty value removes it.
    pub fn set(self, visitor: &Visitor, value: &str) -> (HeaderName, String) {
        let lasts = cookie::time::Duration::seconds(if value.is_empty() { 0 } else { self.seconds });
        let cookie = cookie::Cookie::build((self.full_name(visitor), value)).path("/").http_only(true);
        (
            header::SET_COOKIE,
            cookie.same_site(SameSite::Lax).secure(visitor.is_secure).max_age(lasts).to_string(),
        )
    }
}

#[derive(Clone, Default)]
pub struct Caller {
    /// `None` for a guest.
    pub user: Option<User>,
    /// What they are known by, and when that was made.
    pub credential: Option<(TokenHash, Credential, i64)>,
}

impl Caller {
    /// Tells an API token from a seat's.
    pub const TOKEN_PREFIX: &str = "clix_";

    async fn known_by(site: &Site, hash: TokenHash, kind: Credential) -> Result<Self> {
        let found = site.store.bearer(hash, kind).await?.filter(|(user, _)| user.ban.is_none());
        Ok(found.map_or_else(Self::default, |(user, since)| Self {
            user: Some(user),
            credential: Some((hash, kind, since)),
        }))
    }

    /// For a socket, whose user may have signed out since it opened.
    pub async fn still(&self, site: &Site) -> Result<Option<User>> {
        let Some((hash, kind, _)) = self.credential else { return Ok(None) };
        Ok(Self::known_by(site, hash, kind).await?.user)
    }

    pub fn id(&self) -> Option<i64> {
        self.user.as_ref().map(|user| user.id)
    }

    /// Whether they may see all of what this user owns.
    pub fn stands_for(&self, owner: Option<i64>) -> bool {
        self.user.as_ref().is_some_and(|user| user.is_admin || Some(user.id) == owner)
    }
}

impl FromRequestParts<Arc<Site>> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self> {
        if let Some(token) = bearer(parts).filter(|token| token.starts_with(Self::TOKEN_PREFIX)) {
            let caller = Self::known_by(site, TokenHash::of(token), Credential::Token).await?;
            return caller
                .user
                .is_some()
                .then_some(caller)
                .ok_or_else(|| Failure::unknown("That API token is not valid here."));
        }
        let visitor = Visitor::from_request_parts(parts, site).await?;
        let Some(secret) = Cookie::SESSION.of(&visitor) else { return Ok(Self::default()) };
        // A browser sends the cookie whoever's page is asking.
        if ![Method::GET, Method::HEAD].contains(&parts.method) || parts.headers.contains_key(header::UPGRADE)
        {
            visitor.expect_own_page()?;
        }
        Self::known_by(site, TokenHash::of(&secret), Credential::Session).await
    }
}

/// Whether a browser says that the request comes from a page of another origin.
pub fn is_foreign(parts: &Parts, host: Option<&str>, public_url: Option<&str>) -> bool {
    let is_own = |origin: &str| {
        Some(origin) == public_url
            || origin
                .split_once("://")
                .zip(host)
                .is_some_and(|((_, own), host)| own.eq_ignore_ascii_case(host))
    };
    match parts.headers.get(header::ORIGIN).map(HeaderValue::to_str) {
        Some(origin) => !origin.is_ok_and(is_own),
        None => {
            parts.headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none")
        }
    }
}

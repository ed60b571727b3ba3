//! The web client's files, the sprites, and games' pictures.

use std::borrow::Cow;
use std::io::Read;

use axum::extract::{Path, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use clix_engine::{PAINTINGS, Package};
use flate2::Compression;
use flate2::read::GzEncoder;
use sha2::{Digest, Sha256};
use tokio::sync::OnceCell;

use super::Shared;
use crate::failure::{Failure, Result};
use crate::site::Site;

const PAGE_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; \
    style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors";
/// An SVG that is opened by itself can neither run script nor act as this site.
const PICTURE_POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox";
/// For an address that has a hash of its content in it.
const FOR_EVER: &str = "public, max-age=31536000, immutable";

/// Which pages may have one of ours in a frame.
#[derive(Clone, Copy)]
pub enum Framing {
    Own,
    Any,
}

impl Framing {
    fn policy(self) -> String {
        format!("{PAGE_POLICY} {}", ["'self'", "*"][self as usize])
    }
}

/// The one page, whose script shows what its address names.
pub fn page(site: &Site, headers: &HeaderMap, framing: Framing) -> Result<Response> {
    Ok(revalidated("index.html", embedded(site, "index.html")?, headers, framing.policy()))
}

/// The same, for a page that may show pictures from this other origin.
pub fn page_with_pictures(site: &Site, headers: &HeaderMap, origin: &str) -> Result<Response> {
    let policy = Framing::Own.policy().replace("img-src", &format!("img-src {origin}"));
    Ok(revalidated("index.html", embedded(site, "index.html")?, headers, policy))
}

/// Shows the games.
#[utoipa::path(get, path = "/", responses((status = 200, description = "The front page.")))]
pub async fn front_page(State(site): Shared, headers: HeaderMap) -> Result<Response> {
    page(&site, &headers, Framing::Own)
}

/// Shows a match, where a visitor takes a seat or watches.
#[utoipa::path(get, path = "/m/{id}", responses((status = 200, description = "The match's page.")))]
pub async fn match_page(site: Shared, headers: HeaderMap) -> Result<Response> {
    front_page(site, headers).await
}

/// Gives one of the pages' scripts, styles or fonts.
#[utoipa::path(get, path = "/assets/{*path}", responses((status = 200, description = "The file.")))]
pub async fn asset(State(site): Shared, Path(path): Path<String>, headers: HeaderMap) -> Result<Response> {
    let (content, policy) = (embedded(&site, &format!("assets/{path}"))?, Framing::Own.policy());
    let accepted = headers.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    if !path.ends_with(".wasm") || !accepted.is_some_and(|all| all.split(',').any(|own| own.trim() == "gzip"))
    {
        return Ok(file(&path, content, FOR_EVER, &policy));
    }
    // The engine is too large to be compressed for each request.
    static ENGINE: OnceCell<Vec<u8>> = OnceCell::const_new();
    let compress = move || {
        let mut packed = Vec::new();
        GzEncoder::new(&content[..], Compression::default()).read_to_end(&mut packed).map(|_| packed)
    };
    let packed =
        ENGINE.get_or_try_init(async || site.studies.run(compress).await?.map_err(Failure::unavailable));
    let headers = [(header::CONTENT_ENCODING, "gzip"), (header::VARY, "accept-encoding")];
    Ok((headers, file(&path, packed.await?.into(), FOR_EVER, &policy)).into_response())
}

/// Gives the built-in sprites.
#[utoipa::path(get, path = "/sprites.json", responses((status = 200, description = "Paths to draw, by name.")))]
pub async fn sprites(headers: HeaderMap) -> Response {
    static JSON: std::sync::LazyLock<String> = std::sync::LazyLock::new(clix_world::sprites::json);
    revalidated("sprites.json", JSON.as_bytes().into(), &headers, Framing::Own.policy())
}

/// Gives a picture from a game's files, or a world's drawing as JSON.
#[utoipa::path(
    get,
    path = "/api/versions/{version}/pictures/{*path}",
    responses((status = 200, description = "The picture."))
)]
pub async fn picture(State(site): Shared, Path((hash, path)): Path<(String, String)>) -> Result<Response> {
    if path.starts_with(PAINTINGS) {
        return painting(&site, &path).await;
    }
    let version = site.catalog.version(&hash, &site.store).await?;
    if let Some(drawing) = version.game.drawing(&path) {
        let json = serde_json::to_vec(drawing).map_err(|error| Failure::internal(error.to_string()))?;
        return Ok(file("drawing.json", json.into(), FOR_EVER, PICTURE_POLICY));
    }
    let package = version.game.package();
    let content = package.files.get(&path).filter(|_| Package::is_asset(&path) && path != package.main);
    let content = content.ok_or_else(|| Failure::missing("The game has no such picture."))?;
    Ok(file(&path, content.clone().into(), FOR_EVER, PICTURE_POLICY))
}

/// Gives the picture of a painted handle, by its `look`.
#[utoipa::path(get, path = "/api/paintings/{*path}", responses((status = 200, description = "A PNG.")))]
pub async fn handle(State(site): Shared, Path(path): Path<String>) -> Result<Response> {
    painting(&site, &path).await
}

async fn painting(site: &Site, look: &str) -> Result<Response> {
    let png = site.store.painting(look).await?.ok_or_else(|| Failure::missing("There is no such handle."))?;
    Ok(file("handle.png", png.into(), FOR_EVER, PICTURE_POLICY))
}

/// Whatever else the web client has at its root, such as its licences.
pub async fn other(State(site): Shared, method: Method, uri: Uri, headers: HeaderMap) -> Result<Response> {
    let path = uri.path().trim_start_matches('/');
    let content = embedded(&site, path)?;
    Ok(match method {
        Method::GET | Method::HEAD => revalidated(path, content, &headers, Framing::Own.policy()),
        _ => (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "GET,HEAD")]).into_response(),
    })
}

fn embedded(site: &Site, path: &str) -> Result<Cow<'static, [u8]>> {
    (site.assets)(path).ok_or_else(|| Failure::missing("There is nothing at this address."))
}

/// A file that a browser may keep, but must ask about each time.
fn revalidated(path: &str, content: Cow<'static, [u8]>, request: &HeaderMap, policy: String) -> Response {
    // It is weak because it holds for the compressed file too.
    let tag = format!("W/\"{:.16x}\"", Sha256::digest(&content));
    if request.get(header::IF_NONE_MATCH).is_some_and(|held| *held == tag) {
        // A browser copies these headers over those that it kept.
        let headers = [(header::CACHE_CONTROL, "no-cache"), (header::CONTENT_SECURITY_POLICY, &policy)];
        return (StatusCode::NOT_MODIFIED, [(header::ETAG, tag)], headers).into_response();
    }
    ([(header::ETAG, tag)], file(path, content, "no-cache", &policy)).into_response()
}

fn file(path: &str, content: Cow<'static, [u8]>, caching: &'static str, policy: &str) -> Response {
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    let kind = if kind.type_() == "text" { format!("{kind}; charset=utf-8") } else { kind.to_string() };
    let headers = [(header::CACHE_CONTROL, caching), (header::CONTENT_SECURITY_POLICY, policy)];
    ([(header::CONTENT_TYPE, kind)], headers, content).into_response()
}

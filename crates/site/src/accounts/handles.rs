//! A user's handles: canned ones, which are a sprite in a colour, and painted ones.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use base64::prelude::{BASE64_STANDARD, Engine};
use clix_engine::PAINTINGS;
use clix_engine::world::{color, sprites};
use clix_server::{Body, Failure, Result, Site, limits, secret};
use clix_store::{Face, HandleEntry};
use rand::seq::IndexedRandom;

use crate::Shared;
use crate::access::{Member, done, quota};

requests! {
    /// It has either `sprite` or `pixels`.
    pub struct NewHandle {
        pub sprite: Option<String>,
        /// 32 rows of 32, each as the bytes red, green, blue and alpha, in base 64.
        pub pixels: Option<String>,
        /// Of the sprite, or behind the pixels.
        pub color: String,
        pub is_square: bool,
    }
}

answers! {
    pub struct Handles {
        pub all: Vec<HandleEntry>,
        /// The id of the one in use.
        pub chosen: Option<i64>,
        pub most: i64,
    }
}

/// A new account's.
pub fn first() -> Face {
    let any = |all: &[&str]| all.choose(&mut rand::rng()).copied().unwrap_or_default().to_owned();
    let look = any(&[
        "unit/hero",
        "unit/mage",
        "unit/archer",
        "unit/rider",
        "unit/thief",
        "unit/ghost",
        "unit/dragon",
        "chess/knight",
    ]);
    Face {
        look,
        color: any(&["#3f7fd9", "#e2553d", "#2fa26b", "#f0b429", "#9b5de5", "#17b3c1", "#ec6aa8"]),
        is_square: false,
    }
}

/// The server writes the file itself, so that nothing but pixels can be in it.
fn png_of(pixels: &str) -> Option<Vec<u8>> {
    let (pixels, mut file) = (BASE64_STANDARD.decode(pixels).ok()?, Vec::new());
    let mut encoder = png::Encoder::new(&mut file, limits::PAINTING, limits::PAINTING);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).ok()?;
    Some(file)
}

async fn save(site: &Site, user: i64, id: Option<i64>, wanted: NewHandle) -> Result<Json<HandleEntry>> {
    let color = color::css(&wanted.color).filter(|color| color.len() == "#rrggbb".len());
    let color = color.ok_or_else(|| Failure::malformed("A handle's colour is written #rrggbb."))?;
    let (look, png) = match (wanted.sprite, wanted.pixels.as_deref().and_then(png_of)) {
        (Some(sprite), None) if sprites::names().contains(&sprite) => (sprite, None),
        (None, Some(png)) => (PAINTINGS.to_owned() + &secret(), Some(png)),
        _ => {
            return Err(Failure::malformed(format!(
                "A handle is a built-in sprite, or else {0} by {0} pixels.",
                limits::PAINTING
            )));
        }
    };
    let face = Face { look, color, is_square: wanted.is_square };
    let id = site.store.save_handle(user, id, &face, png, quota(site, user).await?).await?;
    Ok(Json(HandleEntry { id: id.ok_or_else(|| Failure::missing("There is no such handle."))?, face }))
}

/// Lists the account's handles.
#[utoipa::path(get, path = "/api/me/handles", security(("account" = [])), responses((status = 200, description = "There is at least one.", body = Handles)))]
pub(super) async fn handles(State(site): Shared, Member(user): Member) -> Result<Json<Handles>> {
    Ok(Json(Handles {
        all: site.store.handles(user.id).await?,
        chosen: user.handle_id,
        most: quota(&site, user.id).await?.handles,
    }))
}

/// Adds a handle, and puts it in use.
#[utoipa::path(post, path = "/api/me/handles", security(("account" = [])), request_body = NewHandle, responses((status = 200, description = "The handle.", body = HandleEntry)))]
pub(super) async fn add_handle(
    State(site): Shared,
    Member(user): Member,
    Body(wanted): Body<NewHandle>,
) -> Result<Json<HandleEntry>> {
    save(&site, user.id, None, wanted).await
}

/// Changes a handle. Sessions of play that have begun keep it as it was.
#[utoipa::path(put, path = "/api/me/handles/{id}", security(("account" = [])), request_body = NewHandle, responses((status = 200, description = "The handle.", body = HandleEntry)))]
pub(super) async fn change_handle(
    State(site): Shared,
    Member(user): Member,
    Path(id): Path<i64>,
    Body(wanted): Body<NewHandle>,
) -> Result<Json<HandleEntry>> {
    save(&site, user.id, Some(id), wanted).await
}

/// Deletes a handle, unless it is the last.
#[utoipa::path(delete, path = "/api/me/handles/{id}", security(("account" = [])), responses((status = 204, description = "It is gone.")))]
pub(super) async fn drop_handle(
    State(site): Shared,
    Member(user): Member,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    done(site.store.drop_handle(user.id, id).await?, "handle")
}

/// Puts a handle in use, for sessions of play that begin from now on.
#[utoipa::path(put, path = "/api/me/handles/{id}/chosen", security(("account" = [])), responses((status = 204, description = "It is in use.")))]
pub(super) async fn choose_handle(
    State(site): Shared,
    Member(user): Member,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    done(site.store.choose_handle(user.id, id).await?, "handle")
}

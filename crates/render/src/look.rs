//! Draws a look: its sprite, picture, text and label.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use clix_engine::view::Look;
use serde::Deserialize;

use crate::color::{self, DARK, LIGHT};
use crate::sheet::{Picture, Sheet, Spot, TILE, text_width};

/// Below this many pixels a sprite is a smudge, and a patch of its colour says more.
const SMALLEST: f32 = 7.0;

#[derive(Deserialize)]
struct Layer {
    d: String,
    fill: Option<String>,
    stroke: Option<String>,
    width: Option<f32>,
}

static SPRITES: LazyLock<BTreeMap<String, Vec<Layer>>> = LazyLock::new(|| {
    serde_json::from_str(&clix_world::sprites::json()).expect("the built-in sprites are valid")
});

/// `ground` is the colour underneath.
pub(crate) fn draw(sheet: &mut Sheet, look: &Look, spot: Spot, ground: &str) {
    if sheet.pixels < SMALLEST {
        return sheet.square(spot, 0.0, &look.color);
    }
    let corner = (spot.x - spot.size / 2.0, spot.y - spot.size / 2.0);
    if let Some(layers) = look.sprite.as_ref().and_then(|name| SPRITES.get(name)) {
        sheet.group(&format!("translate({} {}) scale({})", corner.0, corner.1, spot.size / TILE), |sheet| {
            let paint = |name: &Option<String>| color::paint(name.as_deref().unwrap_or("none"), &look.color);
            for layer in layers {
                sheet.path(&layer.d, &paint(&layer.fill), &paint(&layer.stroke), layer.width.unwrap_or(1.0));
            }
        });
    }
    if let Some(path) = &look.image {
        sheet.picture(Picture::File(path.clone()), corner, (spot.size, spot.size), false);
    }
    if let Some(text) = &look.text {
        let (share, room, fill) = match (look.sprite.as_deref(), &look.image) {
            (None, None) => (0.62, 0.9, look.color.as_str()),
            (Some("ring"), _) => (0.36, 0.56, color::ink(ground)),
            _ => (0.36, 0.56, color::ink(&look.color)),
        };
        sheet.text(text, Spot { size: spot.size * share, ..spot }, spot.size * room, fill);
    }
    if let Some(label) = &look.label {
        badge(sheet, label, spot, 1.0);
    }
}

/// A small label in the bottom (1) or top (-1) right corner of the spot.
pub(crate) fn badge(sheet: &mut Sheet, text: &str, spot: Spot, side: f32) {
    let (height, reach) = (spot.size * 0.34, spot.size * 0.48);
    let width = (text_width(text, height * 0.7) + height * 0.4).clamp(height, spot.size * 0.94);
    let (x, y) = (spot.x + reach - width / 2.0, spot.y + side * (reach - height / 2.0));
    sheet.rect((x - width / 2.0, y - height / 2.0), (width, height), height / 2.0, DARK);
    sheet.text(text, Spot { x, y, size: height * 0.7 }, width - height * 0.25, LIGHT);
}

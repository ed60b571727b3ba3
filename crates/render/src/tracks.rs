//! Scenery that runs from one tile to another: snakes, ladders and arrows.

use clix_engine::view::Look;

use crate::color::{self, DARK, LIGHT};
use crate::sheet::{Sheet, Spot};

const SKINS: [&str; 4] = ["#4fa85b", "#d9634a", "#8a6ad1", "#2f9db0"];

pub(crate) fn is_track(look: &Look) -> bool {
    look.to.is_some_and(|to| to != (0, 0))
        && look.sprite.as_ref().is_some_and(|name| name.starts_with("track/"))
}

/// `variety` tells one track from the next.
pub(crate) fn draw(sheet: &mut Sheet, look: &Look, from: Spot, variety: usize) {
    let (dx, dy) = look.to.map_or((0.0, 0.0), |(dx, dy)| (dx as f32, dy as f32));
    let (length, angle) = (dx.hypot(dy), dy.atan2(dx).to_degrees());
    // Each is drawn from 0,0 along the x axis, where a tile's side is 1.
    let transform = format!("translate({} {}) rotate({angle}) scale({})", from.x, from.y, from.size);
    sheet.group(&transform, |sheet| match look.sprite.as_deref() {
        Some("track/ladder") => ladder(sheet, length),
        Some("track/snake") => snake(sheet, length, SKINS[variety % SKINS.len()]),
        _ => outlined(sheet, &format!("M0 0H{length}m-.24 -.2l.24 .2l-.24 .2"), &look.color, 0.11),
    });
}

fn outlined(sheet: &mut Sheet, path: &str, color: &str, width: f32) {
    sheet.path(path, "none", &color::shade(&color::shade(color)), width + 0.045);
    sheet.path(path, "none", color, width);
}

fn ladder(sheet: &mut Sheet, length: f32) {
    let count = (length / 0.3).round();
    let rungs = (0..count as u32).map(|rung| format!("M{} -.15v.3", (rung as f32 + 0.5) * length / count));
    outlined(sheet, &rungs.collect::<String>(), "#dfb070", 0.045);
    outlined(sheet, &format!("M0 -.15H{length}M0 .15H{length}"), "#dfb070", 0.06);
}

fn snake(sheet: &mut Sheet, length: f32, skin: &str) {
    let bends = (length / 0.95).round().max(2.0);
    let bend = length / bends;
    let later = format!("t{bend} 0").repeat(bends as usize - 1);
    outlined(sheet, &format!("M0 0q{} .4 {bend} 0{later}", bend / 2.0), skin, 0.16);
    outlined(sheet, "M-.06 0h.1", skin, 0.32);
    for (color, width) in [(LIGHT, 0.11), (DARK, 0.06)] {
        sheet.path("M-.04 -.08h.01M-.04 .08h.01", "none", color, width);
    }
}

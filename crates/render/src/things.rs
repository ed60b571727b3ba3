//! Draws the things of a scene: objects, handles, borders and widgets.

use clix_engine::Game;
use clix_engine::view::{BorderView, Look, MissileView, ThingKind, ThingView};
use clix_world::plan::Rect;

use crate::level::{border, shifted};
use crate::sheet::{Picture, Sheet, Spot};
use crate::{art, cards, color, look, widget};

/// `ground` is the colour underneath.
pub(crate) fn draw(sheet: &mut Sheet, game: &Game, thing: &ThingView, ground: &str) {
    let draw = |sheet: &mut Sheet| match (&thing.border, &thing.widget) {
        (Some(side), _) => line(sheet, thing, side, ground),
        (_, Some(control)) => {
            shifted(sheet, thing.rect.at, |sheet| widget::draw(sheet, control, thing.rect.size, ground));
            let ground = control.background.as_deref().unwrap_or(ground);
            control.parts.iter().for_each(|part| self::draw(sheet, game, part, ground));
        }
        _ if let Some(card) = &thing.card => cards::card(sheet, game, thing, card, ground),
        _ if let Some(view) = &thing.missile => missile(sheet, game, thing, view, ground),
        _ if thing.kind == ThingKind::Player => handle(sheet, game, thing, ground),
        _ => look(sheet, game, &thing.look, thing.rect, thing.stretched, ground),
    };
    match thing.clip {
        Some(clip) => sheet.clipped(&border(clip), draw),
        None => draw(sheet),
    }
}

/// With no look, it is a plain circle or rectangle.
fn missile(sheet: &mut Sheet, game: &Game, thing: &ThingView, view: &MissileView, ground: &str) {
    let (own, Rect { at, size }) = (view.cycle.first().map_or(&thing.look, |first| &first.look), thing.rect);
    let ([x, y], [width, height]) = (thing.rect.middle(), size.map(|size| size as f32));
    sheet.group(&format!("rotate({} {x} {y})", view.angle), |sheet| {
        match own.sprite.iter().chain(&own.image).chain(&own.drawing).chain(&own.text).next() {
            Some(_) => look(sheet, game, own, thing.rect, thing.stretched, ground),
            None => sheet.rect(
                (at[0] as f32, at[1] as f32),
                (width, height),
                if thing.round { width } else { 0.0 },
                &own.color,
            ),
        }
    });
}

fn square_in(rect: Rect) -> Spot {
    let [x, y] = rect.middle().map(|at| at as f32);
    Spot { x, y, size: rect.size[0].min(rect.size[1]) as f32 }
}

/// A drawing fills the rectangle. All else keeps its shape, unless it is a picture and `stretched`.
pub(crate) fn look(sheet: &mut Sheet, game: &Game, look: &Look, rect: Rect, stretched: bool, ground: &str) {
    let Rect { at: [x, y], size: [width, height] } = rect;
    if let Some((path, drawing)) = look.drawing.as_ref().and_then(|path| Some((path, game.drawing(path)?))) {
        let scale =
            format!("translate({x} {y}) scale({} {})", width / drawing.size[0], height / drawing.size[1]);
        sheet.group(&scale, |sheet| art::draw(sheet, drawing, path));
    }
    if let Some(path) = &look.image {
        sheet.picture(
            Picture::File(path.clone()),
            (x as f32, y as f32),
            (width as f32, height as f32),
            stretched,
        );
    }
    look::draw(sheet, &Look { image: None, ..look.clone() }, square_in(rect), ground);
}

/// A circle that touches its cell, or a square of the same area, with a border that stands out from the ground.
fn handle(sheet: &mut Sheet, game: &Game, thing: &ThingView, ground: &str) {
    let spot = square_in(thing.rect);
    let size = if thing.round { spot.size } else { spot.size * std::f32::consts::PI.sqrt() / 2.0 };
    let (radius, contrast) = (
        if thing.round { size } else { 0.0 },
        if color::ink(ground) == color::LIGHT { "#ffffff" } else { "#000000" },
    );
    sheet.square(Spot { size, ..spot }, radius, contrast);
    sheet.square(Spot { size: size - 2.0, ..spot }, radius, &thing.look.color);
    let inner = Look { color: color::ink(&thing.look.color).to_owned(), ..(*thing.look).clone() };
    look(sheet, game, &inner, thing.rect.grown(-f64::from(spot.size) / 8.0), false, &thing.look.color);
}

/// A wall is solid. A door is dotted, and more thinly so while it is open.
fn line(sheet: &mut Sheet, thing: &ThingView, side: &BorderView, ground: &str) {
    let ([left, top], [right, bottom]) = (thing.rect.at, thing.rect.end());
    let gap =
        (thing.kind == ThingKind::Door).then(|| side.width.max(1.0) * if side.open { 3.0 } else { 1.0 });
    let color =
        Some(thing.look.color.as_str()).filter(|color| !color.is_empty()).unwrap_or(color::ink(ground));
    if thing.kind != ThingKind::Opening {
        sheet.lines(&format!("M{left} {top}L{right} {bottom}"), color, side.width, gap);
    }
}

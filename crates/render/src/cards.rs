//! Draws cards, and the places that stacks have on the table.

use clix_engine::Game;
use clix_engine::view::{CardShape, CardView, CellView, Look, StackView, ThingView};
use clix_world::plan::Rect;

use crate::level::border;
use crate::sheet::{Sheet, Spot};
use crate::{color, look, things};

pub(crate) fn stack(sheet: &mut Sheet, cell: &CellView, stack: &StackView, ground: &str) {
    let (rect, faint) = (cell.rect.unwrap_or_default(), format!("{}70", color::ink(ground)));
    let [x, y] = rect.middle().map(|at| at as f32);
    if stack.bordered {
        sheet.lines(&border(rect.grown(-0.5)), stack.border.as_ref().unwrap_or(&faint), 1.0, None);
    }
    if stack.count == 0 {
        sheet.text(&stack.label, Spot { x, y, size: 15.0 }, rect.size[0] as f32 * 0.85, &faint);
    }
    if let Some(owner) = &stack.owner {
        sheet.text(
            owner,
            Spot { x, y: rect.at[1] as f32 - 13.0, size: 15.0 },
            rect.size[0] as f32,
            color::ink(ground),
        );
    }
}

pub(crate) fn card(sheet: &mut Sheet, game: &Game, thing: &ThingView, card: &CardView, ground: &str) {
    let (rect, look) = (thing.rect, &*thing.look);
    let [x, y] = rect.middle().map(|at| at as f32);
    if card.playing {
        return look::draw(sheet, look, Spot { x, y, size: rect.size[1] as f32 }, ground);
    }
    card.background.iter().for_each(|fill| sheet.path(&border(rect), fill, "none", 0.0));
    let size = [0, 1].map(|axis| (rect.size[axis] - 2.0 * card.margins[axis]).max(0.0));
    let inner = Rect { at: rect.shifted(card.margins).at, size };
    let [across, down] = size.map(|side| side / 2.0);
    let outline = card.shape.map(|shape| match shape {
        CardShape::Square => border(inner),
        CardShape::Circle => {
            format!("M{} {y}a{across} {down} 0 1 0 {1} 0a{across} {down} 0 1 0 -{1} 0Z", inner.at[0], size[0])
        }
    });
    outline
        .iter()
        .for_each(|outline| sheet.path(outline, &look.color, card.pen.as_deref().unwrap_or("none"), 1.5));
    let ground =
        if card.shape.is_some() { &look.color } else { card.background.as_deref().unwrap_or(ground) };
    let ink = if card.shape.is_some() { color::ink(ground) } else { &look.color };
    match (&look.text, card.font_size) {
        (Some(text), Some(points)) if look.sprite.is_none() => {
            let (height, above) = (points as f32 * 4.0 / 3.0, (text.lines().count() as f32 - 1.0) / 2.0);
            for (index, line) in text.lines().enumerate() {
                let y = y + 1.2 * height * (index as f32 - above);
                sheet.text(line, Spot { x, y, size: height }, size[0] as f32, ink);
            }
        }
        _ => things::look(sheet, game, &Look { color: ink.to_owned(), ..look.clone() }, inner, false, ground),
    }
    card.border.iter().for_each(|line| sheet.lines(&border(rect.grown(-0.5)), line, 1.0, None));
}

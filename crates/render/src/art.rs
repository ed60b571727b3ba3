//! Draws a drawing: its polygons under its matrix, or else its bitmap.

use clix_world::drawing::Drawing;

use crate::sheet::{Picture, Sheet};

/// With its corner at the sheet's origin, at its own size. `path` is its name among the game's pictures.
pub(crate) fn draw(sheet: &mut Sheet, drawing: &Drawing, path: &str) {
    if drawing.bitmap.is_some() {
        let size = drawing.size.map(|side| side as f32).into();
        sheet.picture(Picture::Bitmap(path.to_owned()), (0.0, 0.0), size, true);
    }
    let [a, b, c, d, e, f] = drawing.matrix;
    sheet.group(&format!("matrix({a} {b} {c} {d} {e} {f})"), |sheet| {
        for polygon in &drawing.polygons {
            let [fill, stroke] =
                [&polygon.fill, &polygon.stroke].map(|paint| paint.as_deref().unwrap_or("none"));
            sheet.path(&polygon.d, fill, stroke, polygon.width as f32);
        }
    });
}

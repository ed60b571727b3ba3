//! Draws a likeness of a widget.

use clix_engine::view::WidgetView;
use clix_world::plan::Rect;

use crate::color;
use crate::level::border;
use crate::sheet::{Sheet, Spot};

const EDGE: &str = "#8d94a3";
const PIXELS_A_POINT: f64 = 4.0 / 3.0;

/// With its corner at the sheet's origin.
pub(crate) fn draw(sheet: &mut Sheet, widget: &WidgetView, whole: [f64; 2], ground: &str) {
    let ([width, height], size) = (whole.map(|size| size as f32), (widget.font_size * PIXELS_A_POINT) as f32);
    let kind = widget.kind.as_str();
    let framed = match kind {
        "button" => Some("#e4e7ee"),
        "textEdit" | "memoEdit" | "htmlEdit" | "combobox" => Some("#ffffff"),
        _ => None,
    };
    let fill = widget.background.as_deref().or(framed);
    let ink = if widget.disabled {
        EDGE
    } else {
        widget.color.as_deref().unwrap_or(color::ink(fill.unwrap_or(ground)))
    };
    let inset = if framed.is_some() { 1.0 } else { 0.0 };
    if framed.is_some() {
        sheet.rect((0.0, 0.0), (width, height), 4.0, EDGE);
    }
    fill.inspect(|fill| {
        sheet.rect((inset, inset), (width - 2.0 * inset, height - 2.0 * inset), 3.0 * inset, fill)
    });

    let (mut left, middle) = (size * 0.4, height / 2.0);
    match kind {
        "checkbox" | "radioButton" => {
            let (mark, radius) =
                (Spot { x: left + size / 2.0, y: middle, size }, if kind == "checkbox" { 2.0 } else { size });
            sheet.square(mark, radius, EDGE);
            sheet.square(Spot { size: size - 2.0, ..mark }, radius, "#ffffff");
            if widget.checked {
                sheet.square(Spot { size: size * 0.55, ..mark }, radius, color::DARK);
            }
            left += size * 1.4;
        }
        "combobox" => sheet.path(
            &format!("M{} {}l{2} {2}l{2} -{2}", width - size, middle - size / 8.0, size / 4.0),
            "none",
            ink,
            1.5,
        ),
        _ => {}
    }
    let chosen = widget.selected.and_then(|line| widget.choices.get(line as usize));
    let text = match (kind, chosen) {
        ("combobox", Some(line)) => line.clone(),
        ("htmlLabel" | "htmlEdit", _) => without_tags(&widget.text),
        _ => widget.text.clone(),
    };
    if kind == "groupBox" {
        sheet.lines(&border(Rect { at: [0.0; 2], size: whole }.grown(-0.5)), EDGE, 1.0, None);
    }
    let first = if matches!(kind, "memoEdit" | "htmlEdit" | "groupBox" | "panel") {
        size
    } else {
        middle - size * 0.6 * (text.lines().count().max(1) - 1) as f32
    };
    sheet.clipped(&border(Rect { at: [0.0; 2], size: whole }), |sheet| {
        for (index, line) in text.lines().enumerate() {
            let y = first + size * 1.2 * index as f32;
            match kind {
                "button" => sheet.text(line, Spot { x: width / 2.0, y, size }, width, ink),
                _ => sheet.line_of_text(line, Spot { x: left, y, size }, "start", ink),
            }
        }
    });
}

/// With a line for each paragraph, item and break.
fn without_tags(html: &str) -> String {
    let mut parts = html.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for (tag, after) in parts.map(|part| part.split_once('>').unwrap_or(("", part))) {
        if ["br", "/p", "/li", "/div", "/h1", "/h2", "/h3"].contains(&tag.trim_end_matches([' ', '/'])) {
            text.push('\n');
        }
        text += after;
    }
    text
}

//! Draws a likeness of a widget.

use clix_world::files::{Field, Row, WIDGETS};
use clix_world::plan::Rect;

use crate::color;
use crate::level::border;
use crate::sheet::{Sheet, Spot};

const EDGE: &str = "#8d94a3";
const PIXELS_A_POINT: f64 = 4.0 / 3.0;

/// With its corner at the sheet's origin. It fills `room`, unless it has a size.
pub(crate) fn draw(sheet: &mut Sheet, widget: Row<'_>, room: [f64; 2], ground: &str) {
    if !widget.flag(Field::Visible) {
        return;
    }
    let fields = [(Field::Width, Field::PosX), (Field::Height, Field::PosY)];
    let whole = [0, 1].map(|axis| {
        widget.size(fields[axis].0).unwrap_or((room[axis] - widget.number(fields[axis].1)).max(0.0))
    });
    let ([width, height], size) =
        (whole.map(|size| size as f32), (widget.number(Field::FontSize) * PIXELS_A_POINT) as f32);
    let kind = WIDGETS[widget.whole(Field::WidgetTyp)];
    let framed = match kind {
        "button" => Some("#e4e7ee"),
        "textEdit" | "memoEdit" | "htmlEdit" | "combobox" => Some("#ffffff"),
        _ => None,
    };
    let fill = widget.color(Field::BackgroundColor).or(framed.map(str::to_owned));
    let ink = widget
        .color(Field::TextColor)
        .unwrap_or_else(|| color::ink(fill.as_deref().unwrap_or(ground)).to_owned());
    let ink = if widget.flag(Field::Enabled) { &ink } else { EDGE };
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
            if widget.flag(Field::Checked) {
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
    let chosen = widget.index(Field::SelectedIdx).and_then(|line| widget.texts(Field::StrList).get(line));
    let text = match (kind, chosen) {
        ("combobox", Some(line)) => line.clone(),
        ("htmlLabel" | "htmlEdit", _) => without_tags(widget.text(Field::Text)),
        _ => widget.text(Field::Text).to_owned(),
    };
    let first = if matches!(kind, "memoEdit" | "htmlEdit") {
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

fn without_tags(html: &str) -> String {
    html.split('<')
        .enumerate()
        .map(|(index, part)| part.split_once('>').filter(|_| index > 0).map_or(part, |(_, text)| text))
        .collect()
}

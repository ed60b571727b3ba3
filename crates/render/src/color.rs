//! Arithmetic on the colours of a view, which are all `#rrggbb` or `#rrggbbaa`.

pub(crate) const LIGHT: &str = "#f8f5ec";
pub(crate) const DARK: &str = "#1c1f26";

fn channels(color: &str) -> [f32; 3] {
    [1, 3, 5]
        .map(|at| color.get(at..at + 2).and_then(|hex| u8::from_str_radix(hex, 16).ok()).unwrap_or(0).into())
}

fn mix(color: &str, towards: f32) -> String {
    let [red, green, blue] = channels(color).map(|value| (value + (towards - value) * 0.35).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}{}", color.get(7..).unwrap_or_default())
}

pub(crate) fn shade(color: &str) -> String {
    mix(color, 0.0)
}

/// What to write in, on this colour.
pub(crate) fn ink(color: &str) -> &'static str {
    let [red, green, blue] = channels(color);
    if 0.299 * red + 0.587 * green + 0.114 * blue < 0.55 * 255.0 { LIGHT } else { DARK }
}

/// The colour of one of a sprite's paints, for a look of this colour.
pub(crate) fn paint(name: &str, color: &str) -> String {
    match name {
        "color" => color.to_owned(),
        "shade" => shade(color),
        "tint" => mix(color, 255.0),
        "ink" => ink(color).to_owned(),
        fixed => fixed.to_owned(),
    }
}

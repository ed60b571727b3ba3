//! Breaks a card's text into lines, so that every client draws the same ones.

/// A letter's usual width, and a line's height, of the font's size.
const LETTER: f64 = 0.6;
const LINE: f64 = 1.2;
const PIXELS_A_POINT: f64 = 4.0 / 3.0;

fn broken(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            match line.chars().count() {
                0 => line += word,
                length if length + word.chars().count() < columns => line = format!("{line} {word}"),
                _ => lines.push(std::mem::replace(&mut line, word.to_owned())),
            }
        }
        lines.push(line);
    }
    lines
}

/// Gives the lines, and their size in points. With no size given, it is the largest that fits in so many pixels.
pub(super) fn set(text: &str, [width, height]: [f64; 2], points: Option<f64>) -> (String, f64) {
    let at = |size: f64| broken(text, (width / (LETTER * size)) as usize);
    let fits = |&size: &f64| {
        let lines = at(size);
        let is_narrow = |line: &String| line.chars().count() as f64 * LETTER * size <= 0.92 * width;
        lines.len() as f64 * LINE * size <= height && lines.iter().all(is_narrow)
    };
    let largest = 0.68 * width.min(height);
    let mut sizes = std::iter::successors(Some(largest), |size| Some(size * 0.85)).take(16);
    let size =
        points.map_or_else(|| sizes.find(fits).unwrap_or(largest / 14.0), |points| points * PIXELS_A_POINT);
    (at(size).join("\n"), size / PIXELS_A_POINT)
}

//! An SVG drawing that is being written.

use xmlwriter::{Indent, Options, XmlWriter};

/// A tile's side in the drawing's units, which are those of a sprite.
pub(crate) const TILE: f32 = 100.0;

/// The centre and the side of a square.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub x: f32,
    pub y: f32,
    pub size: f32,
}

pub(crate) struct Sheet {
    xml: XmlWriter,
    /// Along a tile's side.
    pub pixels: f32,
    /// The paths of the pictures that it shows.
    pictures: Vec<String>,
}

impl Sheet {
    /// The size is in tiles.
    pub fn new((width, height): (f32, f32), pixels: f32) -> Self {
        let mut xml = XmlWriter::new(Options { indent: Indent::None, ..Options::default() });
        xml.start_element("svg");
        let mut sheet = Self { xml, pixels, pictures: Vec::new() };
        sheet.numbers(&[("width", width * pixels), ("height", height * pixels)]);
        sheet.words(&[
            ("xmlns", "http://www.w3.org/2000/svg"),
            ("viewBox", &format!("0 0 {} {}", width * TILE, height * TILE)),
            ("stroke-linecap", "round"),
            ("stroke-linejoin", "round"),
            ("font-family", "DejaVu Sans"),
            ("font-weight", "bold"),
            ("text-anchor", "middle"),
        ]);
        sheet
    }

    pub fn finish(self) -> (String, Vec<String>) {
        (self.xml.end_document(), self.pictures)
    }

    fn numbers(&mut self, attributes: &[(&str, f32)]) {
        attributes.iter().for_each(|(name, value)| self.xml.write_attribute(name, value));
    }

    fn words(&mut self, attributes: &[(&str, &str)]) {
        attributes.iter().for_each(|(name, value)| self.xml.write_attribute(name, value));
    }

    fn element(&mut self, name: &str, numbers: &[(&str, f32)], words: &[(&str, &str)]) {
        self.xml.start_element(name);
        self.numbers(numbers);
        self.words(words);
        self.xml.end_element();
    }

    pub fn group(&mut self, transform: &str, draw: impl FnOnce(&mut Self)) {
        self.xml.start_element("g");
        self.words(&[("transform", transform)]);
        draw(self);
        self.xml.end_element();
    }

    pub fn rect(&mut self, (x, y): (f32, f32), (width, height): (f32, f32), radius: f32, fill: &str) {
        let numbers = [("x", x), ("y", y), ("width", width), ("height", height), ("rx", radius)];
        self.element("rect", &numbers, &[("fill", fill)]);
    }

    pub fn square(&mut self, Spot { x, y, size }: Spot, radius: f32, fill: &str) {
        self.rect((x - size / 2.0, y - size / 2.0), (size, size), radius, fill);
    }

    /// Either paint may be `none`.
    pub fn path(&mut self, path: &str, fill: &str, stroke: &str, width: f32) {
        self.element("path", &[("stroke-width", width)], &[("d", path), ("fill", fill), ("stroke", stroke)]);
    }

    pub fn picture(&mut self, path: &str, (x, y): (f32, f32), (width, height): (f32, f32), stretched: bool) {
        let index = self.pictures.iter().position(|known| known == path).unwrap_or_else(|| {
            self.pictures.push(path.to_owned());
            self.pictures.len() - 1
        });
        let numbers = [("x", x), ("y", y), ("width", width), ("height", height), ("href", index as f32)];
        self.element(
            "image",
            &numbers,
            &[("preserveAspectRatio", if stretched { "none" } else { "xMidYMid" })],
        );
    }

    /// Writes one line, centred on the spot, and smaller than its size if that is what fits the width.
    pub fn text(&mut self, text: &str, spot: Spot, width: f32, fill: &str) {
        let size = spot.size.min(spot.size * width / text_width(text, spot.size));
        self.xml.start_element("text");
        self.numbers(&[("x", spot.x), ("y", spot.y + size * 0.36), ("font-size", size)]);
        self.words(&[("fill", fill)]);
        // XML has no way to write these, and the writer escapes only `<`.
        let is_unwritable = |char: char| char.is_control() || matches!(char, '\u{fffe}' | '\u{ffff}');
        self.xml.write_text(&text.replace(is_unwritable, " ").replace('&', "&amp;").replace('>', "&gt;"));
        self.xml.end_element();
    }
}

/// Roughly.
pub(crate) fn text_width(text: &str, size: f32) -> f32 {
    text.chars().map(|char| if char.is_ascii() { 0.7 } else { 1.0 }).sum::<f32>() * size
}

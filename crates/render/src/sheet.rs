//! An SVG drawing that is being written.

use std::collections::BTreeMap;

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
    /// Those that it shows, each with the number by which it names it.
    pictures: BTreeMap<Picture, usize>,
    clips: usize,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Picture {
    /// By its path in the game.
    File(String),
    /// By its drawing's path.
    Bitmap(String),
}

impl Sheet {
    /// The size is in tiles.
    pub fn new((width, height): (f32, f32), pixels: f32) -> Self {
        Self::begin((width * pixels, height * pixels), (width * TILE, height * TILE), pixels)
    }

    /// One whose units are pixels.
    pub fn of_pixels(size: [f64; 2]) -> Self {
        let size = size.map(|side| side as f32).into();
        Self::begin(size, size, TILE)
    }

    fn begin((width, height): (f32, f32), units: (f32, f32), pixels: f32) -> Self {
        let mut xml = XmlWriter::new(Options { indent: Indent::None, ..Options::default() });
        xml.start_element("svg");
        let mut sheet = Self { xml, pixels, pictures: BTreeMap::new(), clips: 0 };
        sheet.numbers(&[("width", width), ("height", height)]);
        sheet.words(&[
            ("xmlns", "http://www.w3.org/2000/svg"),
            ("viewBox", &format!("0 0 {} {}", units.0, units.1)),
            ("stroke-linecap", "round"),
            ("stroke-linejoin", "round"),
            ("font-family", "DejaVu Sans"),
            ("font-weight", "bold"),
        ]);
        sheet
    }

    pub fn finish(self) -> (String, BTreeMap<Picture, usize>) {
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

    /// Shows only what is drawn inside a path.
    pub fn clipped(&mut self, path: &str, draw: impl FnOnce(&mut Self)) {
        self.clips += 1;
        let id = format!("clip{}", self.clips);
        self.xml.start_element("clipPath");
        self.words(&[("id", &id)]);
        self.element("path", &[], &[("d", path)]);
        self.xml.end_element();
        self.xml.start_element("g");
        self.words(&[("clip-path", &format!("url(#{id})"))]);
        draw(self);
        self.xml.end_element();
    }

    /// Level and upright lines, on whole pixels. With a gap, they are dotted.
    pub fn lines(&mut self, path: &str, stroke: &str, width: f64, gap: Option<f64>) {
        let (dashes, cap) =
            gap.map_or(("none".to_owned(), "square"), |gap| (format!("{} {gap}", width.max(1.0)), "butt"));
        let style = [
            ("stroke-dasharray", &*dashes),
            ("stroke-linecap", cap),
            ("stroke-linejoin", "miter"),
            ("shape-rendering", "crispEdges"),
        ];
        let words = [&[("d", path), ("fill", "none"), ("stroke", stroke)], &style[..]].concat();
        self.element("path", &[("stroke-width", width as f32)], &words);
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

    pub fn picture(
        &mut self,
        picture: Picture,
        (x, y): (f32, f32),
        (width, height): (f32, f32),
        stretched: bool,
    ) {
        let (count, is_bitmap) = (self.pictures.len(), matches!(picture, Picture::Bitmap(_)));
        let is_vector = matches!(&picture, Picture::File(path) if path.to_lowercase().ends_with(".svg"));
        let index = *self.pictures.entry(picture).or_insert(count);
        let numbers = [("x", x), ("y", y), ("width", width), ("height", height), ("href", index as f32)];
        // An SVG is drawn on a layer as large as what holds it, which must not be the whole sheet.
        self.xml.start_element("g");
        self.words(&[("style", if is_vector { "isolation:isolate" } else { "" })]);
        self.element(
            "image",
            &numbers,
            &[
                ("preserveAspectRatio", if stretched { "none" } else { "xMidYMid" }),
                ("image-rendering", if is_bitmap { "optimizeSpeed" } else { "auto" }),
            ],
        );
        self.xml.end_element();
    }

    /// Writes one line, centred on the spot, and smaller than its size if that is what fits the width.
    pub fn text(&mut self, text: &str, spot: Spot, width: f32, fill: &str) {
        let size = spot.size.min(spot.size * width / text_width(text, spot.size));
        self.line_of_text(text, Spot { size, ..spot }, "middle", fill);
    }

    /// `anchor` says which part of it is at the spot: its `start` or its `middle`.
    pub fn line_of_text(&mut self, text: &str, Spot { x, y, size }: Spot, anchor: &str, fill: &str) {
        self.xml.start_element("text");
        self.numbers(&[("x", x), ("y", y + size * 0.36), ("font-size", size)]);
        self.words(&[("fill", fill), ("text-anchor", anchor)]);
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

//! Vertices and bitmaps, as the strings of base-64 digits that a game's files have them in.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use crate::files::{Field, Record, Row, Value};
use crate::limits;

/// Pixels in one string, at four digits each.
const PIXELS_A_STRING: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pen {
    Plain,
    /// No line leads here.
    Move,
    /// An arc begins here. The next vertex is its centre, and the one after that its end.
    Arc,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub pen: Pen,
    pub x: f32,
    pub y: f32,
}

impl Vertex {
    pub fn read(text: &str) -> Option<Self> {
        let (first, rest) = text.split_at_checked(1)?;
        let pen = match first {
            "A" | "0" => Pen::Plain,
            "B" | "1" => Pen::Move,
            "C" | "2" => Pen::Arc,
            _ => return None,
        };
        let bits = u64::from_be_bytes(STANDARD_NO_PAD.decode(rest).ok()?.try_into().ok()?);
        let [x, y] = [bits >> 32, bits].map(|half| f32::from_bits(half as u32));
        [x, y].iter().all(|&place| f64::from(place.abs()) <= limits::EXTENT).then_some(Self { pen, x, y })
    }

    pub fn text(self) -> String {
        let bytes = [self.x.to_be_bytes(), self.y.to_be_bytes()].concat();
        format!("{}{}", ["A", "B", "C"][self.pen as usize], STANDARD_NO_PAD.encode(bytes))
    }

    /// A polygon's, or what is wrong with them.
    pub fn all_of(polygon: Row<'_>) -> Result<Vec<Self>, String> {
        let texts = polygon.texts(Field::VertexList).iter().enumerate();
        let vertices = texts.map(|(index, text)| {
            Self::read(text).ok_or_else(|| {
                format!("vertex {index} should be `A`, `B` or `C` and then 11 digits of base 64")
            })
        });
        let (vertices, mut at) = (vertices.collect::<Result<Vec<_>, _>>()?, 0);
        while let Some(vertex) = vertices.get(at) {
            if vertex.pen == Pen::Arc && at + 2 >= vertices.len() {
                return Err(format!("vertex {at} begins an arc, so a centre and an end must follow it"));
            }
            at += if vertex.pen == Pen::Arc { 2 } else { 1 };
        }
        Ok(vertices)
    }
}

pub type Rgb = [u8; 3];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub transparent: Rgb,
    /// Row by row.
    pub pixels: Vec<Rgb>,
}

impl Bitmap {
    /// A record's, or the field that is wrong with its problem.
    pub fn of(row: Row<'_>) -> Result<Self, (Field, String)> {
        let [width, height] = [Field::Width, Field::Height].map(|field| match row.whole(field) {
            size @ 1..=limits::BITMAP => Ok(size),
            _ => {
                Err((field, format!("a bitmap's side is from 1 pixel up to the limit of {}", limits::BITMAP)))
            }
        });
        Self::of_digits(width?, height?, &row.texts(Field::PixelList).concat())
            .map_err(|problem| (Field::PixelList, problem))
    }

    pub fn of_digits(width: usize, height: usize, digits: &str) -> Result<Self, String> {
        let bytes = STANDARD_NO_PAD.decode(digits).map_err(|_| "these should be digits of base 64")?;
        match bytes.as_chunks() {
            ([transparent, pixels @ ..], []) if pixels.len() == width * height => {
                Ok(Self { width, height, transparent: *transparent, pixels: pixels.to_vec() })
            }
            _ => Err(format!(
                "the transparent colour and {width} × {height} pixels take {} digits, but there are {}",
                4 * (1 + width * height),
                digits.len()
            )),
        }
    }

    /// Chooses a transparent colour that no pixel has.
    pub fn of_pixels(width: usize, pixels: &[Option<Rgb>]) -> Self {
        let mut used: Vec<Rgb> = pixels.iter().flatten().copied().collect();
        used.sort_unstable();
        // From magenta on, by custom. A bitmap has too few pixels to use every colour.
        let candidates =
            (0..1_u32 << 24).map(|step| (0xff00ff ^ step).to_be_bytes()).map(|[_, rgb @ ..]| rgb);
        let transparent =
            candidates.into_iter().find(|color| used.binary_search(color).is_err()).unwrap_or_default();
        let filled = pixels.iter().map(|pixel| pixel.unwrap_or(transparent)).collect();
        Self { width, height: pixels.len() / width, transparent, pixels: filled }
    }

    pub fn write(&self, record: &mut Record) {
        let all = [&[self.transparent], &self.pixels[..]].concat();
        let texts = all.chunks(PIXELS_A_STRING).map(|pixels| STANDARD_NO_PAD.encode(pixels.as_flattened()));
        record.set(Field::Width, Value::Number(self.width as f64));
        record.set(Field::Height, Value::Number(self.height as f64));
        record.set(Field::PixelList, Value::Texts(texts.collect()));
    }
}

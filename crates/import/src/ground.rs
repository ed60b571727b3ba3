//! The layers of tiles and pictures, drawn into one picture and then cut into a grid's cells.

use std::collections::BTreeMap;
use std::path::Path;

use clix_render::tiny_skia::{IntRect, Pixmap, PixmapPaint, Transform};
use clix_world::files::{Field, Table};
use clix_world::limits::{self, PIXELS};

use crate::Result;
use crate::classes::Kind;
use crate::layers::{Content, Layer};
use crate::node::{Node, Properties, is_true};
use crate::output::{Output, number, text};
use crate::tiles::{Tiles, tinted};

/// The side of the squares that an infinite map grows by.
const CHUNK: i32 = 16;
/// Past either of these, the ground stays one picture, since a game's files are limited.
const LOOKS: usize = 700;
const CELLS: usize = 100_000;
/// The properties that make a tile or a layer solid, and the names of such layers.
const SOLID: [&str; 5] = ["solid", "collides", "collision", "collisions", "blocked"];

#[derive(Default)]
struct Square {
    is_solid: bool,
    class: String,
    properties: Properties,
}

pub struct Ground {
    picture: Pixmap,
    tile: [f64; 2],
    counts: [i32; 2],
    /// The map's column and row that is the grid's first.
    first: [i32; 2],
    /// Where the grid is in the picture, which layers' offsets may make larger.
    corner: [f64; 2],
    /// For each axis, whether tiles are drawn from its end.
    is_reversed: [bool; 2],
    squares: BTreeMap<[i32; 2], Square>,
}

fn is_solid_name(name: &str) -> bool {
    SOLID.contains(&name.to_lowercase().as_str())
}

/// Takes out those that say whether something is solid, and gives what they say.
pub fn take_solid(properties: &mut Properties) -> bool {
    properties.extract_if(.., |name, _| is_solid_name(name)).filter(|(_, value)| is_true(value)).count() > 0
}

/// The first column or row of an infinite map, and how many there are.
fn reach(layers: &[Layer], axis: usize) -> (i32, i32) {
    let placed = layers
        .iter()
        .filter_map(|layer| if let Content::Tiles(placed) = &layer.content { Some(placed) } else { None });
    let chunks = placed.flatten().map(|(at, _)| at[axis].div_euclid(CHUNK) * CHUNK);
    chunks.clone().min().zip(chunks.max()).map_or((0, 1), |(least, most)| (least, most + CHUNK - least))
}

impl Ground {
    pub fn new(map: &Node, layers: &[Layer]) -> Result<Self> {
        let tile = map.pair(["tilewidth", "tileheight"]).map(f64::round);
        let given = map.pair(["width", "height"]).map(|count| (0, count as i32));
        let spans = if map.flag("infinite") { [0, 1].map(|axis| reach(layers, axis)) } else { given };
        let margin = |axis: usize, sign: f64| {
            layers.iter().map(|layer| (sign * layer.offset[axis]).ceil()).fold(0.0, f64::max)
        };
        let (counts, corner) = (spans.map(|(_, count)| count), [0, 1].map(|axis| margin(axis, -1.0)));
        let [width, height] =
            [0, 1].map(|axis| corner[axis] + f64::from(counts[axis]) * tile[axis] + margin(axis, 1.0));
        if width * height > PIXELS || counts.iter().any(|&count| count > limits::TRACKS as i32) {
            return Err(format!(
                "The map is {width} × {height} pixels. The limits are {PIXELS} pixels in all, and {} tiles a side.",
                limits::TRACKS
            ));
        }
        let has_size = tile.iter().all(|&side| side > 0.0) && counts.iter().all(|&count| count > 0);
        let picture = has_size.then(|| Pixmap::new(width as u32, height as u32)).flatten();
        Ok(Self {
            picture: picture.ok_or("The map needs a width and a height, and so do its tiles.")?,
            first: spans.map(|(first, _)| first),
            is_reversed: ["left", "up"].map(|way| map.text("renderorder").contains(way)),
            squares: BTreeMap::new(),
            tile,
            counts,
            corner,
        })
    }

    pub fn size(&self) -> [f64; 2] {
        [self.picture.width(), self.picture.height()].map(f64::from)
    }

    /// From a layer's pixels to the level's.
    pub fn shift(&self, layer: &Layer) -> Transform {
        let [x, y] = [0, 1].map(|axis| {
            self.corner[axis] + layer.offset[axis] - f64::from(self.first[axis]) * self.tile[axis]
        });
        Transform::from_translate(x as f32, y as f32)
    }

    /// The cell that is nearest to a point of the level, and its corner.
    pub fn cell_at(&self, point: [f64; 2]) -> ([i32; 2], [f64; 2]) {
        let at = [0, 1].map(|axis| {
            (((point[axis] - self.corner[axis]) / self.tile[axis]) as i32).clamp(0, self.counts[axis] - 1)
        });
        (at, [0, 1].map(|axis| self.corner[axis] + f64::from(at[axis]) * self.tile[axis]))
    }

    /// Makes the cells solid whose middles are within an area of the level.
    pub fn block(&mut self, start: [f64; 2], end: [f64; 2]) {
        let inset = |point: [f64; 2], sign: f64| {
            self.cell_at([0, 1].map(|axis| point[axis] + sign * 0.499 * self.tile[axis])).0
        };
        let ([left, top], [right, bottom]) = (inset(start, 1.0), inset(end, -1.0));
        for at in (top..=bottom).flat_map(|y| (left..=right).map(move |x| [x, y])) {
            self.squares.entry(at).or_default().is_solid = true;
        }
    }

    pub fn draw(&mut self, picture: &Pixmap, placing: Transform, opacity: f64) {
        draw(&mut self.picture, picture, placing, opacity);
    }

    pub fn is_solid(layer: &Layer) -> bool {
        is_solid_name(layer.node.text("name")) || take_solid(&mut layer.node.properties())
    }

    pub fn add_tiles(
        &mut self,
        layer: &Layer,
        placed: &[([i32; 2], u32)],
        tiles: &mut Tiles<'_>,
    ) -> Result<()> {
        let (mut placed, is_solid) = (placed.to_vec(), Self::is_solid(layer));
        placed.sort_by_key(|(at, _)| {
            [1, 0].map(|axis| if self.is_reversed[axis] { -at[axis] } else { at[axis] })
        });
        for (at, gid) in placed.into_iter().filter(|_| layer.is_visible || is_solid) {
            let tile = tiles.tile(gid, layer.tint, None)?;
            let room = if tile.set.node.text("tilerendersize") == "grid" { self.tile } else { tile.size() };
            let [x, y] = [f64::from(at[0]) * self.tile[0], f64::from(at[1] + 1) * self.tile[1]];
            if layer.is_visible {
                let placing = tile.placing(gid, room).post_translate(x as f32, y as f32);
                self.draw(&tile.picture, placing.post_concat(self.shift(layer)), layer.opacity);
            }
            let mut properties = tile.node.properties();
            let is_solid =
                take_solid(&mut properties) || is_solid || tile.node.part("objectgroup").has("objects");
            if is_solid || !properties.is_empty() || !tile.node.kind().is_empty() {
                let square = self.squares.entry([0, 1].map(|axis| at[axis] - self.first[axis])).or_default();
                square.is_solid |= is_solid;
                square.properties.extend(properties);
                if !tile.node.kind().is_empty() {
                    square.class = tile.node.kind().to_owned();
                }
            }
        }
        Ok(())
    }

    pub fn add_picture(&mut self, layer: &Layer, path: &Path, tiles: &mut Tiles<'_>) -> Result<()> {
        if !layer.is_visible || layer.node.text("image").is_empty() && !layer.node.has("imagedata") {
            return Ok(());
        }
        let (picture, shift) = (tinted(&*tiles.picture(&layer.node, path)?, layer.tint), self.shift(layer));
        let [across, down] =
            [("repeatx", shift.tx, picture.width(), 0), ("repeaty", shift.ty, picture.height(), 1)].map(
                |(key, at, side, axis)| match layer.node.flag(key) {
                    true => Vec::from_iter(
                        ((at.round() as i32).rem_euclid(side as i32) - side as i32..self.size()[axis] as i32)
                            .step_by(side as usize),
                    ),
                    false => vec![at.round() as i32],
                },
            );
        for (x, y) in down.iter().flat_map(|&y| across.iter().map(move |&x| (x, y))) {
            self.draw(&picture, Transform::from_translate(x as f32, y as f32), layer.opacity);
        }
        Ok(())
    }

    /// Each different square of the picture with the cells that show it, unless it cannot be cut up.
    fn pieces(&self) -> Option<Vec<(Pixmap, Vec<[i32; 2]>)>> {
        let ([width, height], [columns, rows]) = (self.tile.map(|side| side as i32), self.counts);
        if self.size() != [width * columns, height * rows].map(f64::from) || (columns * rows) as usize > CELLS
        {
            return None;
        }
        let (mut known, mut pieces) = (BTreeMap::new(), Vec::new());
        for [x, y] in (0..rows).flat_map(|y| (0..columns).map(move |x| [x, y])) {
            let piece = self.picture.clone_rect(IntRect::from_xywh(
                x * width,
                y * height,
                width as u32,
                height as u32,
            )?)?;
            let index = *known.entry(piece.data().to_vec()).or_insert(pieces.len());
            pieces.extend((index == pieces.len()).then(|| (piece, Vec::new())));
            pieces.get_mut(index).filter(|_| index < LOOKS)?.1.push([x, y]);
        }
        pieces.retain(|(piece, _)| !is_clear(piece));
        Some(pieces)
    }

    pub fn finish(self, output: &mut Output) -> Result<()> {
        let (properties, size) = (std::mem::take(&mut output.layer_properties), self.tile);
        let sizes = match size[0] == size[1] {
            true => vec![(Field::CellSize, size[0])],
            false => vec![
                (Field::Width, size[0] * f64::from(self.counts[0])),
                (Field::Height, size[1] * f64::from(self.counts[1])),
            ],
        };
        let [columns, rows] = self.counts.map(f64::from);
        let place = [
            (Field::ParentLevel, 0.0),
            (Field::PosX, self.corner[0]),
            (Field::PosY, self.corner[1]),
            (Field::ColCount, columns),
            (Field::RowCount, rows),
        ];
        let class = output.class(Kind::Grid, "", properties);
        output.add(
            Table::Tables,
            place.into_iter().chain(sizes).map(|(field, value)| (field, number(value))).chain(class),
        );
        match self.pieces() {
            Some(pieces) => {
                for (piece, cells) in pieces {
                    let look = output.picture("tile", &piece)?;
                    cells.into_iter().for_each(|at| output.set_in_cell(at, [(Field::Look, text(&look))]));
                }
            }
            None if is_clear(&self.picture) => {}
            None => {
                output.note(
                    "The ground is one picture, and not tiles, since it has offset layers or too many tiles.",
                );
                output.add_scenery("ground", &self.picture, [0.0; 2])?;
            }
        }
        let is_inside = |at: &[i32; 2]| (0..2).all(|axis| (0..self.counts[axis]).contains(&at[axis]));
        for (at, Square { is_solid, class, properties }) in
            self.squares.into_iter().filter(|(at, _)| is_inside(at))
        {
            // With no colour, a solid cell that has no look would be drawn as rock.
            let solid = [(Field::IsSolid, number(1.0)), (Field::Color, text("#00000000"))];
            let class = output.class(Kind::Cell, &class, properties);
            output.set_in_cell(at, solid.into_iter().filter(|_| is_solid).chain(class));
        }
        Ok(())
    }
}

fn is_clear(picture: &Pixmap) -> bool {
    picture.data().chunks(1024).all(|bytes| bytes == &[0; 1024][..bytes.len()])
}

/// One that is neither scaled nor askew lies on whole pixels, so that it stays sharp.
pub fn draw(onto: &mut Pixmap, picture: &Pixmap, mut placing: Transform, opacity: f64) {
    let mut paint = PixmapPaint { opacity: opacity as f32, ..PixmapPaint::default() };
    if [placing.sx, placing.kx, placing.ky, placing.sy].iter().all(|part| (part - part.round()).abs() < 1e-4)
    {
        (placing.tx, placing.ty) = ((placing.tx + 0.5).floor(), (placing.ty + 0.5).floor());
    } else {
        paint.quality = clix_render::tiny_skia::FilterQuality::Bilinear;
    }
    onto.draw_pixmap(0, 0, picture.as_ref(), &paint, placing, None);
}

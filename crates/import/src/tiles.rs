//! Tilesets, and the picture of each tile.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clix_render::tiny_skia::{IntRect, Pixmap, Transform};

use crate::node::{self, Node};
use crate::output::Output;
use crate::{Reader, Result, beside, layers};

/// The bits of a tile's number that flip it: across, down, and over its diagonal. The fourth is for hexagons.
const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];
const NUMBER: u32 = (1 << 28) - 1;

pub struct Set {
    pub node: Node,
    path: PathBuf,
    tiles: BTreeMap<u32, Node>,
}

#[derive(Clone)]
pub struct Tile {
    pub set: Rc<Set>,
    pub node: Rc<Node>,
    pub picture: Rc<Pixmap>,
}

/// Each with the number of its first tile.
pub type Sets = Vec<(u32, Rc<Set>)>;

pub struct Tiles<'a> {
    pub read: Reader<'a>,
    pub sets: Sets,
    /// By path and transparent colour.
    pictures: BTreeMap<(PathBuf, String), Rc<Pixmap>>,
    known: BTreeMap<(*const Set, u32, [u8; 4]), Tile>,
}

pub fn tinted(picture: &Pixmap, tint: [u8; 4]) -> Pixmap {
    let mut picture = picture.clone();
    let factors = [tint[0], tint[1], tint[2], 255].map(|part| u32::from(part) * u32::from(tint[3]));
    if tint != [255; 4] {
        for (byte, factor) in picture.data_mut().iter_mut().zip(factors.into_iter().cycle()) {
            *byte = (u32::from(*byte) * factor / (255 * 255)) as u8;
        }
    }
    picture
}

impl Tile {
    pub fn size(&self) -> [f64; 2] {
        [self.picture.width(), self.picture.height()].map(f64::from)
    }

    /// From its picture to a box of some size, flipped and offset, whose bottom left corner is the origin.
    pub fn placing(&self, gid: u32, room: [f64; 2]) -> Transform {
        let ([across, down, is_turned], own) = (FLIPS.map(|bit| gid & bit != 0), self.size());
        let mut scale = [0, 1].map(|axis| (room[axis] / own[axis]) as f32);
        if self.set.node.text("fillmode") == "preserve-aspect-fit" {
            scale = [scale[0].min(scale[1]); 2];
        }
        let [x, y] = self.set.node.part("tileoffset").pair(["x", "y"]).map(|offset| offset as f32);
        let [width, height] = if is_turned { [room[1], room[0]] } else { room }.map(|side| side as f32);
        let turn =
            if is_turned { Transform::from_row(0.0, 1.0, 1.0, 0.0, 0.0, 0.0) } else { Transform::identity() };
        Transform::from_translate(-own[0] as f32 / 2.0, -own[1] as f32 / 2.0)
            .post_scale(scale[0], scale[1])
            .post_concat(turn)
            .post_scale(if across { -1.0 } else { 1.0 }, if down { -1.0 } else { 1.0 })
            .post_translate(width / 2.0 + x * scale[0], y * scale[1] - height / 2.0)
    }
}

impl Set {
    /// Before version 1.2, JSON had tiles by their numbers, and their properties apart.
    fn new(node: Node, path: PathBuf) -> Self {
        let mut tiles = BTreeMap::from_iter(
            node.list("tiles").into_iter().filter_map(|tile| Some((tile.given("id")? as u32, tile))),
        );
        let (old, properties) = (node.part("tiles"), node.part("tileproperties"));
        for key in old.0.keys().chain(properties.0.keys()) {
            let Ok(id) = key.parse() else { continue };
            let tile = tiles.entry(id).or_insert(old.part(key));
            tile.0.extend(properties.0.get(key).map(|own| ("properties".to_owned(), own.clone())));
        }
        Self { node, path, tiles }
    }
}

impl<'a> Tiles<'a> {
    pub fn new(read: Reader<'a>) -> Self {
        Self { read, sets: Vec::new(), pictures: BTreeMap::new(), known: BTreeMap::new() }
    }

    pub fn add_sets(&mut self, map: &Node, path: &Path, output: &mut Output) -> Result<()> {
        self.sets = self.sets_of(map.list("tilesets"), path)?;
        for (_, set) in &self.sets {
            let has_any = |key| set.tiles.values().any(|tile| tile.has(key));
            let dropped = [
                (
                    has_any("animation"),
                    "The animations of tileset {} were dropped: each shows its first frame.",
                ),
                (has_any("objectgroup"), "The collision shapes of tileset {} make their whole tiles solid."),
                (
                    ["wangsets", "terrains", "terraintypes"].iter().any(|key| set.node.has(key)),
                    "The terrains of tileset {} were dropped.",
                ),
                (!set.node.properties().is_empty(), "The properties of tileset {} itself were dropped."),
            ];
            for (_, note) in dropped.into_iter().filter(|(applies, _)| *applies) {
                output.note(note.replace("{}", &format!("{:?}", set.node.text("name"))));
            }
        }
        Ok(())
    }

    /// Of the map or the template at `path`.
    pub fn sets_of(&self, entries: Vec<Node>, path: &Path) -> Result<Sets> {
        let set = |entry: Node| {
            let first = entry.number("firstgid") as u32;
            let set = match entry.text("source") {
                "" => Set::new(entry, path.to_owned()),
                name => Set::new(Node::read(&beside(path, name), self.read)?, beside(path, name)),
            };
            Ok((first, Rc::new(set)))
        };
        entries.into_iter().map(set).collect()
    }

    /// The one that a tileset, a tile or a layer of the file at `path` has.
    pub fn picture(&mut self, owner: &Node, path: &Path) -> Result<Rc<Pixmap>> {
        let (embedded, clear) = (owner.text("imagedata"), owner.text("transparentcolor"));
        let key = (beside(path, owner.text("image")), format!("{clear}{embedded}"));
        if let Some(known) = self.pictures.get(&key) {
            return Ok(known.clone());
        }
        let bytes = if embedded.is_empty() {
            (self.read)(&key.0)?
        } else {
            layers::unbase(embedded).unwrap_or_default()
        };
        let mut picture = clix_render::decode(&bytes).ok_or_else(|| {
            format!("{} is not a PNG, JPEG, GIF, WebP or SVG picture, or is too large.", key.0.display())
        })?;
        if let Some(clear) = node::color(clear) {
            picture
                .data_mut()
                .as_chunks_mut()
                .0
                .iter_mut()
                .filter(|pixel| **pixel == clear)
                .for_each(|pixel| *pixel = [0; 4]);
        }
        Ok(self.pictures.entry(key).or_insert(Rc::new(picture)).clone())
    }

    /// By its number in the map's sets, or else in a template's.
    pub fn tile(&mut self, gid: u32, tint: [u8; 4], sets: Option<&Sets>) -> Result<Tile> {
        let (number, sets) = (gid & NUMBER, sets.unwrap_or(&self.sets));
        let missing = || format!("The map uses tile {number}, which none of its tilesets has.");
        let (first, set) = sets
            .iter()
            .filter(|(first, _)| *first <= number)
            .max_by_key(|(first, _)| first)
            .ok_or_else(missing)?
            .clone();
        let key = (Rc::as_ptr(&set), number - first, tint);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let node = set.tiles.get(&key.1).cloned().unwrap_or_default();
        let shown = node.list("animation").first().map_or(key.1, |frame| frame.number("tileid") as u32);
        let picture = Rc::new(tinted(&self.cut(&set, shown)?.ok_or_else(missing)?, tint));
        Ok(self.known.entry(key).or_insert(Tile { set, node: Rc::new(node), picture }).clone())
    }

    /// The columns come from the picture, since old files do not give them.
    fn cut(&mut self, set: &Set, id: u32) -> Result<Option<Pixmap>> {
        let whole = |node: &Node, key| node.number(key).clamp(0.0, 1e6) as u32;
        if let Some(own) = set.tiles.get(&id).filter(|tile| tile.has("image")) {
            let picture = self.picture(own, &set.path)?;
            let part = IntRect::from_xywh(
                whole(own, "x") as i32,
                whole(own, "y") as i32,
                whole(own, "width"),
                whole(own, "height"),
            );
            return Ok(part.map_or(Some((*picture).clone()), |part| picture.clone_rect(part)));
        }
        if !set.node.has("image") {
            return Ok(None);
        }
        let picture = self.picture(&set.node, &set.path)?;
        let [width, height, margin, spacing] =
            ["tilewidth", "tileheight", "margin", "spacing"].map(|key| whole(&set.node, key));
        let columns = ((picture.width() + spacing).saturating_sub(margin) / (width + spacing).max(1)).max(1);
        let corner =
            |track: u32, side: u32| track.checked_mul(side + spacing)?.checked_add(margin)?.try_into().ok();
        let part =
            || IntRect::from_xywh(corner(id % columns, width)?, corner(id / columns, height)?, width, height);
        Ok(part().and_then(|part| picture.clone_rect(part)))
    }
}

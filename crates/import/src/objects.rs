//! Tiled's objects, as simple objects: a tile as a picture, a shape as polygons, and a text as a look.

use std::f64::consts::TAU;
use std::path::Path;

use clix_render::tiny_skia::{Pixmap, Point, Transform};
use clix_world::art::{Pen, Vertex};
use clix_world::files::{Field, Table, Value};

use crate::classes::Kind;
use crate::ground::{self, Ground, take_solid};
use crate::layers::Layer;
use crate::node::{self, Node, Properties, is_true};
use crate::output::{Output, color, number, text};
use crate::tiles::{Tile, Tiles};
use crate::{Result, beside};

/// Tiled's colour for shapes, and the share of it that fills them.
const GREY: [u8; 4] = [0xa0, 0xa0, 0xa4, 255];
const FILL: f64 = 0.2;
/// Pixels along the side of an object's picture.
const SIDE: f64 = 8192.0;
/// With one of these words in its name or its class, an object is also where players begin.
const STARTS: [&str; 4] = ["start", "spawn", "player", "hero"];

/// Where a layer of objects is among those of the ground.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Below,
    Between,
    Above,
}

pub struct Placer<'a, 'r> {
    pub layer: &'a Layer,
    pub depth: Depth,
    pub path: &'a Path,
    pub tiles: &'a mut Tiles<'r>,
    pub ground: &'a mut Ground,
    pub output: &'a mut Output,
}

/// With what its template and its tile give it.
struct Object {
    node: Node,
    tile: Option<Tile>,
    class: String,
    properties: Properties,
}

fn moved(points: &[[f64; 2]], placing: Transform) -> Vec<[f64; 2]> {
    let mut points = Vec::from_iter(points.iter().map(|[x, y]| Point::from_xy(*x as f32, *y as f32)));
    placing.map_points(&mut points);
    points.iter().map(|point| [point.x, point.y].map(f64::from)).collect()
}

fn corners([width, height]: [f64; 2]) -> Vec<[f64; 2]> {
    vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
}

/// The corner and the size of the whole pixels round some points.
fn bounds(points: &[[f64; 2]]) -> ([f64; 2], [f64; 2]) {
    let along = |axis: usize| points.iter().map(move |point| point[axis].clamp(-1e7, 1e7));
    let at = [0, 1].map(|axis| along(axis).fold(1e7, f64::min).floor());
    (at, [0, 1].map(|axis| (along(axis).fold(-1e7, f64::max).ceil() - at[axis]).max(1.0)))
}

/// From the object's position.
fn outline(node: &Node) -> Vec<[f64; 2]> {
    let size = node.pair(["width", "height"]);
    let round = |step: i32| (f64::from(step) * TAU / 48.0).sin_cos();
    let listed = Vec::from_iter(
        ["polygon", "polyline"].iter().flat_map(|key| node.list(key)).map(|point| point.pair(["x", "y"])),
    );
    let (corner, size) = if size == [0.0; 2] { (-10.0, [20.0; 2]) } else { (0.0, size) };
    match () {
        () if !listed.is_empty() => listed,
        () if node.flag("point") => {
            (8..=40).map(round).map(|(sin, cos)| [10.0 * sin, 10.0 * cos - 20.0]).chain([[0.0; 2]]).collect()
        }
        () if node.flag("ellipse") || node.flag("capsule") => (0..48)
            .map(round)
            .map(|(sin, cos)| [corner + size[0] * (1.0 + cos) / 2.0, corner + size[1] * (1.0 + sin) / 2.0])
            .collect(),
        () => corners(size).into_iter().map(|point| point.map(|at| at + corner)).collect(),
    }
}

impl Placer<'_, '_> {
    pub fn place_all(&mut self) -> Result<()> {
        let mut all = self.layer.node.list("objects");
        if self.layer.node.text("draworder") != "index" {
            all.sort_by(|a, b| a.number("y").total_cmp(&b.number("y")));
        }
        all.into_iter().try_for_each(|node| self.complete(node).and_then(|object| self.place(object)))
    }

    fn complete(&mut self, own: Node) -> Result<Object> {
        let (mut node, mut sets) = (Node::default(), None);
        if own.has("template") {
            let path = beside(self.path, own.text("template"));
            let template = Node::read(&path, self.tiles.read)?;
            node = template.part("object");
            sets =
                (!own.has("gid")).then(|| self.tiles.sets_of(template.list("tileset"), &path)).transpose()?;
        }
        let given = node.properties().into_iter().chain(own.properties());
        node.0.extend(own.0);
        let tile = node
            .given("gid")
            .map(|gid| self.tiles.tile(gid as u32, self.layer.tint, sets.as_ref()))
            .transpose()?;
        let inherited = tile.as_ref().map(|tile| (*tile.node).clone()).unwrap_or_default();
        let class = if node.kind().is_empty() { inherited.kind() } else { node.kind() }.to_owned();
        Ok(Object {
            properties: inherited.properties().into_iter().chain(given).collect(),
            node,
            tile,
            class,
        })
    }

    fn place(&mut self, object: Object) -> Result<()> {
        let Object { node, tile, class, properties } = &object;
        let [x, y, angle] = ["x", "y", "rotation"].map(|key| node.number(key) as f32);
        let placing =
            Transform::from_rotate(angle).post_translate(x, y).post_concat(self.ground.shift(self.layer));
        let opacity = self.layer.opacity * node.given("opacity").unwrap_or(1.0);
        let Some(tile) = tile else { return self.shape(&object, placing, opacity) };
        let size = [0, 1].map(|axis| {
            Some(node.pair(["width", "height"])[axis]).filter(|&side| side > 0.0).unwrap_or(tile.size()[axis])
        });
        let share = |[none, whole]: [&str; 2]| match tile.set.node.text("objectalignment") {
            alignment if alignment.contains(whole) => 1.0,
            alignment if alignment.contains(none) || ["", "unspecified"].contains(&alignment) => 0.0,
            _ => 0.5,
        };
        let anchor = (-size[0] * share(["left", "right"]), size[1] * share(["bottom", "top"]));
        let placing = tile
            .placing(node.number("gid") as u32, size)
            .post_translate(anchor.0 as f32, anchor.1 as f32)
            .post_concat(placing);
        let is_decoration =
            node.text("name").is_empty() && class.is_empty() && properties.is_empty() && self.is_shown(node);
        if is_decoration && self.depth == Depth::Between {
            self.output.note(format!(
                "The nameless tiles of layer {:?} became part of the ground.",
                self.layer.node.text("name")
            ));
            self.ground.draw(&tile.picture, placing, opacity);
            return Ok(());
        }
        let (at, size) = bounds(&moved(&corners(tile.size()), placing));
        let picture = size
            .iter()
            .all(|&side| side <= SIDE)
            .then(|| Pixmap::new(size[0] as u32, size[1] as u32))
            .flatten();
        let mut picture = picture.ok_or_else(|| {
            format!("Object {} is larger than the limit of {SIDE} pixels a side.", node.number("id"))
        })?;
        ground::draw(
            &mut picture,
            &tile.picture,
            placing.post_translate(-at[0] as f32, -at[1] as f32),
            opacity,
        );
        if is_decoration && self.depth == Depth::Below {
            return self.output.add_scenery("object", &picture, at);
        }
        let file = self.output.picture("object", &picture)?;
        self.add(&object, at, size, vec![(Field::ImageFile, text(&file))]);
        Ok(())
    }

    fn is_shown(&self, node: &Node) -> bool {
        self.layer.is_visible && node.is_visible()
    }

    fn shape(&mut self, object: &Object, placing: Transform, opacity: f64) -> Result<()> {
        let points = moved(&outline(&object.node), placing);
        let (at, size) = bounds(&points);
        let faded = |[red, green, blue, alpha]: [u8; 4], share: f64| {
            color([red, green, blue, (f64::from(alpha) * share * opacity) as u8])
        };
        if object.node.has("text") {
            let words = object.node.part("text");
            self.output.note("The fonts, the wrapping and the alignment of texts were dropped.");
            let ink = faded(node::color(words.text("color")).unwrap_or([0, 0, 0, 255]), 1.0);
            self.add(object, at, size, vec![(Field::Look, text(words.text("text"))), (Field::Color, ink)]);
            return Ok(());
        }
        let (paint, is_closed) =
            (node::color(self.layer.node.text("color")).unwrap_or(GREY), !object.node.has("polyline"));
        let vertex = |point: &[f64; 2]| Vertex {
            pen: Pen::Plain,
            x: (point[0] - at[0] + 0.5) as f32,
            y: (point[1] - at[1] + 0.5) as f32,
        };
        let group = self.output.add(Table::PolyGroups, []);
        let shadow = vec![(Field::PenColor, faded([0, 0, 0, 255], 1.0)), (Field::PosY, number(1.0))];
        for own in [shadow, vec![(Field::PenColor, faded(paint, 1.0)), (Field::Color, faded(paint, FILL))]] {
            let vertices = Value::Texts(points.iter().map(|point| vertex(point).text()).collect());
            let shared = [
                (Field::ParentObj, group.clone()),
                (Field::IsClosed, number(is_closed.into())),
                (Field::VertexList, vertices),
            ];
            self.output.add(Table::Polygons, shared.into_iter().chain(own));
        }
        self.add(object, at, size, vec![(Field::PolyGrpIdx, group)]);
        Ok(())
    }

    /// In the cell that its middle is in.
    fn add(&mut self, object: &Object, at: [f64; 2], size: [f64; 2], mut fields: Vec<(Field, Value)>) {
        let (name, mut properties) = (object.node.text("name"), object.properties.clone());
        let (cell, corner) = self.ground.cell_at([0, 1].map(|axis| at[axis] + size[axis] / 2.0));
        if take_solid(&mut properties) || Ground::is_solid(self.layer) {
            self.ground.block(at, [0, 1].map(|axis| at[axis] + size[axis]));
        }
        let is_fixed = properties.remove("fixed").is_none_or(|value| is_true(&value));
        properties.extend((!self.is_shown(&object.node)).then(|| ("hidden".to_owned(), true.into())));
        let parent = self.output.cell(cell);
        let words = format!("{name} {}", object.class).to_lowercase();
        if words.split(|char: char| !char.is_alphabetic()).any(|word| STARTS.contains(&word))
            && !words.contains("enemy")
        {
            self.output.add(Table::Players, [(Field::ParentCell, parent.clone())]);
        }
        let numbers = [at[0] - corner[0], at[1] - corner[1], size[0], size[1], is_fixed.into()].map(number);
        fields.extend(
            [Field::PosX, Field::PosY, Field::Width, Field::Height, Field::IsFixed].into_iter().zip(numbers),
        );
        fields.extend((!name.is_empty()).then(|| (Field::Name, text(name))));
        fields.extend(self.output.class(Kind::Item, &object.class, properties));
        self.output.add(Table::SimpleObjects, fields.into_iter().chain([(Field::ParentIdx, parent)]));
    }
}

//! Turns one of Tiled's orthogonal maps into a game whose first level looks as Tiled draws it.

mod classes;
mod ground;
mod layers;
mod node;
mod objects;
mod output;
mod tiles;
mod xml;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use clix_world::files::{Field, Table};
use clix_world::limits;

use crate::classes::Kind;
use crate::ground::Ground;
use crate::layers::Content;
use crate::node::Node;
use crate::output::{Output, number, text};
use crate::tiles::Tiles;

/// Fails with a sentence.
type Result<T> = std::result::Result<T, String>;

/// Gives the file at a path, which is the map's or has been joined to its folder.
pub type Reader<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>>;

pub struct Imported {
    /// By path within the game.
    pub files: BTreeMap<String, Vec<u8>>,
    /// What was dropped or changed, as sentences.
    pub notes: BTreeSet<String>,
}

fn beside(file: &Path, name: &str) -> PathBuf {
    file.with_file_name(name.replace('\\', "/"))
}

/// Its pictures go in a folder of `assets/` that has the map's name.
pub fn import(path: &Path, read: Reader<'_>) -> Result<Imported> {
    let map = Node::read(path, read)?;
    match map.text("orientation") {
        "orthogonal" => {}
        "" => return Err(format!("{} is not a Tiled map, since it has no orientation.", path.display())),
        other => {
            let kind = if other == "staggered" { "staggered isometric" } else { other };
            return Err(format!(
                "{} is a map of the {kind} kind. Only orthogonal maps can be imported.",
                path.display()
            ));
        }
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let (mut output, mut tiles) = (Output::new(&name), Tiles::new(read));
    tiles.add_sets(&map, path, &mut output)?;
    let layers = layers::flatten(&map, &mut output)?;
    let mut ground = Ground::new(&map, &layers)?;
    let is_ground = |layer: &layers::Layer| layer.is_visible && !matches!(layer.content, Content::Objects);
    let (first, last) = (layers.iter().position(is_ground), layers.iter().rposition(is_ground));
    for (index, layer) in layers.iter().enumerate() {
        let depth = match (first, last) {
            (Some(first), Some(last)) if first < index && index < last => objects::Depth::Between,
            (Some(first), _) if first < index => objects::Depth::Above,
            _ => objects::Depth::Below,
        };
        match &layer.content {
            Content::Tiles(placed) => ground.add_tiles(layer, placed, &mut tiles)?,
            Content::Picture => ground.add_picture(layer, path, &mut tiles)?,
            Content::Objects => {
                objects::Placer {
                    layer,
                    depth,
                    path,
                    tiles: &mut tiles,
                    ground: &mut ground,
                    output: &mut output,
                }
                .place_all()?;
            }
        }
    }
    if first != last {
        output.note("The layers of tiles and pictures were merged into one.");
    }
    let class = output.class(Kind::Level, map.class(), map.properties());
    let color = node::color(map.text("backgroundcolor")).unwrap_or([255; 4]);
    let [width, height] = ground.size().map(number);
    let level = [(Field::Name, text(&name)), (Field::Width, width), (Field::Height, height)];
    output.add(
        Table::Levels,
        level.into_iter().chain(class).chain([(Field::BackgroundColor, output::color(color))]),
    );
    ground.finish(&mut output)?;
    let imported = output.finish();
    match imported.files.values().map(Vec::len).sum::<usize>() {
        size if size > limits::FILE => {
            Err(format!("The game would be larger than the limit of {} MB.", limits::FILE >> 20))
        }
        _ => Ok(imported),
    }
}

//! A map's layers, from the back, with what their groups add to them and their tiles decoded.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use clix_world::limits;
use serde_json::Value;

use crate::Result;
use crate::node::{self, Node};
use crate::output::Output;

pub enum Content {
    /// The column and the row of each that is not empty.
    Tiles(Vec<([i32; 2], u32)>),
    Objects,
    Picture,
}

pub struct Layer {
    pub node: Node,
    pub content: Content,
    pub offset: [f64; 2],
    pub opacity: f64,
    pub tint: [u8; 4],
    pub is_visible: bool,
}

pub fn flatten(map: &Node, output: &mut Output) -> Result<Vec<Layer>> {
    let top = Layer {
        node: map.clone(),
        content: Content::Objects,
        offset: [0.0; 2],
        opacity: 1.0,
        tint: [255; 4],
        is_visible: true,
    };
    within(&top, output)
}

fn within(group: &Layer, output: &mut Output) -> Result<Vec<Layer>> {
    let mut all = Vec::new();
    for node in group.node.list("layers") {
        let (name, tint) =
            (node.text("name").to_owned(), node::color(node.text("tintcolor")).unwrap_or([255; 4]));
        let content = match node.text("type") {
            "tilelayer" => {
                Content::Tiles(tiles(&node).map_err(|problem| format!("Layer {name:?}: {problem}."))?)
            }
            "imagelayer" => Content::Picture,
            _ => Content::Objects,
        };
        // Before version 0.15, a picture's offset was its position.
        let is_old = matches!(content, Content::Picture) && !node.has("offsetx");
        let offset = node.pair(if is_old { ["x", "y"] } else { ["offsetx", "offsety"] });
        if !node.is_visible() {
            output.note(format!("Layer {name:?} is hidden, so nothing of it is drawn."));
        }
        if ["parallaxx", "parallaxy"].iter().any(|key| node.given(key).is_some_and(|factor| factor != 1.0)) {
            output.note(format!("The parallax of layer {name:?} was dropped."));
        }
        if !["", "normal"].contains(&node.text("mode")) {
            output.note(format!("The blend mode of layer {name:?} was dropped."));
        }
        output
            .layer_properties
            .extend(node.properties().into_iter().map(|(key, value)| (format!("{name} {key}"), value)));
        let layer = Layer {
            content,
            offset: [0, 1].map(|axis| group.offset[axis] + offset[axis]),
            opacity: group.opacity * node.given("opacity").unwrap_or(1.0).clamp(0.0, 1.0),
            tint: std::array::from_fn(|part| {
                (u32::from(tint[part]) * u32::from(group.tint[part]) / 255) as u8
            }),
            is_visible: group.is_visible && node.is_visible(),
            node,
        };
        match layer.node.text("type") {
            "group" => all.extend(within(&layer, output)?),
            _ => all.push(layer),
        }
    }
    Ok(all)
}

fn tiles(layer: &Node) -> Result<Vec<([i32; 2], u32)>> {
    let (mut all, mut room) = (Vec::new(), limits::COVERED);
    for chunk in if layer.has("chunks") { layer.list("chunks") } else { vec![layer.clone()] } {
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|key| chunk.number(key).clamp(-1e8, 1e8) as i32);
        let count = width.max(0) as usize * height.max(0) as usize;
        room = room
            .checked_sub(count)
            .ok_or(format!("it has more than the limit of {} tiles", limits::COVERED))?;
        let gids = decode(layer, chunk.0.get("data").unwrap_or(&Value::Null), count)?;
        if gids.len() != count && !gids.is_empty() {
            return Err(format!("its data does not have the {width} × {height} tiles that it should"));
        }
        let placed = (0..).zip(gids).filter(|&(_, gid)| gid != 0);
        all.extend(placed.map(|(index, gid)| ([x + index % width, y + index / width], gid)));
    }
    Ok(all)
}

pub fn unbase(text: &str) -> Result<Vec<u8>> {
    STANDARD
        .decode(String::from_iter(text.split_whitespace()))
        .map_err(|_| "its data is not base 64".to_owned())
}

/// It unpacks little more than `count` tiles.
fn decode(layer: &Node, data: &Value, count: usize) -> Result<Vec<u32>> {
    let text = match data {
        Value::Array(gids) => {
            let read = |gid| {
                node::number(gid).map(|gid| gid as u32).ok_or_else(|| format!("{gid} is not a tile's number"))
            };
            return gids.iter().map(read).collect();
        }
        _ => data.as_str().unwrap_or_default().trim(),
    };
    match layer.text("encoding") {
        _ if text.is_empty() => return Ok(Vec::new()),
        "base64" => {}
        "" | "csv" => {
            let gids = text.split(',').map(str::trim).filter(|gid| !gid.is_empty());
            return gids
                .map(|gid| gid.parse().map_err(|_| format!("{gid:?} is not a tile's number")))
                .collect();
        }
        other => return Err(format!("the encoding {other:?} is unknown")),
    }
    let (packed, compression, mut bytes) = (unbase(text)?, layer.text("compression"), Vec::new());
    let broken = |error: &dyn std::fmt::Display| format!("its {compression} data is damaged ({error})");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|error| broken(&error))?)
        }
        other => return Err(format!("the compression {other:?} is unknown")),
    };
    reader.take(4 * count as u64 + 4).read_to_end(&mut bytes).map_err(|error| broken(&error))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

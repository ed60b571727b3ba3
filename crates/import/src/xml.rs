//! Reads TMX, TSX and TX into the shape of Tiled's JSON.

use clix_world::limits::DEPTH;
use roxmltree::{Document, Node as Element, ParsingOptions};
use serde_json::{Map, Value, json};

use crate::node::Node;

pub fn read(text: &str) -> Result<Node, String> {
    // The parser calls itself for each level, and Tiled nests only these.
    if ["<group", "<properties"].iter().any(|tag| depth(text, tag) > DEPTH) {
        return Err(format!("it is nested more than the limit of {DEPTH} deep"));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| error.to_string())?;
    Ok(Node(convert(document.root_element())))
}

fn depth(text: &str, tag: &str) -> usize {
    let (name, mut open) = (&tag[1..], 0_usize);
    let depths = text.split('<').map(|rest| {
        open += usize::from(rest.starts_with(name) && !rest.trim_end().ends_with("/>"));
        open = open
            .saturating_sub(usize::from(rest.strip_prefix('/').is_some_and(|rest| rest.starts_with(name))));
        open
    });
    depths.max().unwrap_or(0)
}

fn children<'a, 'i>(element: Element<'a, 'i>, name: &'a str) -> impl Iterator<Item = Element<'a, 'i>> {
    element.children().filter(move |child| child.has_tag_name(name))
}

fn attributes(element: Element<'_, '_>) -> Map<String, Value> {
    element.attributes().map(|own| (own.name().to_owned(), own.value().into())).collect()
}

/// Its text, or else its `<tile>` elements as CSV.
fn data(element: Element<'_, '_>) -> Value {
    let tiles = Vec::from_iter(children(element, "tile").map(|tile| tile.attribute("gid").unwrap_or("0")));
    if tiles.is_empty() { element.text().unwrap_or_default().into() } else { tiles.join(",").into() }
}

fn property(element: Element<'_, '_>) -> (String, Value) {
    let text = element.attribute("value").or(element.text()).unwrap_or_default();
    let value = match element.attribute("type") {
        Some("class") => {
            let members = children(element, "properties").flat_map(|own| children(own, "property"));
            members.map(property).collect()
        }
        Some("int" | "float" | "bool" | "object") => serde_json::from_str(text).unwrap_or(text.into()),
        _ => text.into(),
    };
    (element.attribute("name").unwrap_or_default().to_owned(), value)
}

fn convert(element: Element<'_, '_>) -> Map<String, Value> {
    let (mut node, parent) = (attributes(element), element.tag_name().name());
    for child in element.children().filter(Element::is_element) {
        let (name, attribute) = (child.tag_name().name(), |name| child.attribute(name).unwrap_or_default());
        let mut list = |key: &str, part: Map<String, Value>| {
            let all = node.entry(key).or_insert(json!([])).as_array_mut();
            all.into_iter().for_each(|all| all.push(part.clone().into()));
        };
        match name {
            "tileset" | "object" if parent == "template" => list(name, convert(child)),
            "objectgroup" if parent == "tile" => list(name, convert(child)),
            "tileset" | "object" | "tile" => list(&format!("{name}s"), convert(child)),
            "layer" | "objectgroup" | "imagelayer" | "group" => {
                let mut layer = convert(child);
                layer.insert("type".into(), if name == "layer" { "tilelayer" } else { name }.into());
                list("layers", layer);
            }
            "animation" => children(child, "frame").for_each(|frame| list(name, attributes(frame))),
            "polygon" | "polyline" => {
                for (x, y) in attribute("points").split_whitespace().filter_map(|point| point.split_once(','))
                {
                    list(name, Map::from_iter([("x".into(), x.into()), ("y".into(), y.into())]));
                }
            }
            "properties" => _ = node.insert(name.into(), children(child, "property").map(property).collect()),
            "image" => {
                node.extend([
                    ("image".into(), attribute("source").into()),
                    ("transparentcolor".into(), attribute("trans").into()),
                ]);
                node.extend(children(child, "data").map(|embedded| ("imagedata".into(), data(embedded))));
            }
            "data" => {
                for chunk in children(child, "chunk") {
                    list(
                        "chunks",
                        attributes(chunk).into_iter().chain([("data".into(), data(chunk))]).collect(),
                    );
                }
                node.extend(attributes(child).into_iter().chain([("data".into(), data(child))]));
            }
            "ellipse" | "point" | "capsule" => _ = node.insert(name.into(), true.into()),
            _ => list(name, attributes(child).into_iter().chain([("text".into(), data(child))]).collect()),
        }
    }
    node
}

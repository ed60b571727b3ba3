//! A part of one of Tiled's files, in the shape that its JSON has. A value may be text, as all are in XML.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Map, Value};

use crate::{Reader, Result, xml};

#[derive(Clone, Debug, Default)]
pub struct Node(pub Map<String, Value>);

pub type Properties = BTreeMap<String, Value>;

/// From Tiled's `#aarrggbb` or `#rrggbb`, with the alpha last.
pub fn color(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue, if digits.len() > 6 { alpha } else { 255 }])
}

pub fn is_true(value: &Value) -> bool {
    *value == true || *value == 1 || *value == "1" || *value == "true"
}

pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number| number.abs() < 1e10)
}

/// The first key that Tiled gives a number and that has something else. Properties may have any names.
fn misfit(value: &Value) -> Option<String> {
    const NUMBERS: &str =
        "x y width height tilewidth tileheight offsetx offsety opacity rotation gid firstgid margin spacing";
    let in_part = |(key, own): (&String, &Value)| match NUMBERS.split(' ').any(|name| name == key) {
        true => number(own).is_none().then(|| format!("its {key} of {own} is not a number")),
        false => misfit(own).filter(|_| !key.contains("propert")),
    };
    match value {
        Value::Array(items) => items.iter().find_map(misfit),
        _ => value.as_object()?.iter().find_map(in_part),
    }
}

/// The members of a class get its name before theirs.
fn spread(name: &str, value: &Value, into: &mut Properties) {
    match value {
        Value::Object(members) => {
            members.iter().for_each(|(own, value)| spread(&format!("{name} {own}"), value, into))
        }
        _ => _ = into.insert(name.to_owned(), value.clone()),
    }
}

impl Node {
    pub fn read(path: &Path, read: Reader<'_>) -> Result<Self> {
        let failure =
            |problem: &dyn std::fmt::Display| format!("{} cannot be read: {problem}.", path.display());
        let text = String::from_utf8(read(path)?).map_err(|_| failure(&"it is not UTF-8 text"))?;
        let node = match text.trim_start_matches('\u{feff}').trim_start() {
            "" => return Err(failure(&"it is empty")),
            text if text.starts_with('<') => xml::read(text).map_err(|error| failure(&error))?,
            text => serde_json::from_str(text).map(Self).map_err(|error| failure(&error))?,
        };
        misfit(&Value::Object(node.0.clone())).map_or(Ok(node), |problem| Err(failure(&problem)))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn text(&self, key: &str) -> &str {
        self.0.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn given(&self, key: &str) -> Option<f64> {
        number(self.0.get(key)?)
    }

    pub fn number(&self, key: &str) -> f64 {
        self.given(key).unwrap_or(0.0)
    }

    pub fn pair(&self, keys: [&str; 2]) -> [f64; 2] {
        keys.map(|key| self.number(key))
    }

    pub fn flag(&self, key: &str) -> bool {
        self.0.get(key).is_some_and(is_true)
    }

    pub fn is_visible(&self) -> bool {
        !self.has("visible") || self.flag("visible")
    }

    /// A lone part is a list of one.
    pub fn list(&self, key: &str) -> Vec<Self> {
        let parts =
            self.0.get(key).map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        parts.into_iter().flatten().filter_map(Value::as_object).cloned().map(Self).collect()
    }

    pub fn part(&self, key: &str) -> Self {
        self.list(key).pop().unwrap_or_default()
    }

    /// Of an object or a tile, which most versions call its type.
    pub fn kind(&self) -> &str {
        if self.has("class") { self.class() } else { self.text("type") }
    }

    pub fn class(&self) -> &str {
        self.text("class")
    }

    /// Before version 1.2, they were an object and not a list.
    pub fn properties(&self) -> Properties {
        let mut all = Properties::new();
        match self.0.get("properties") {
            Some(Value::Object(old)) => old.iter().for_each(|(name, value)| spread(name, value, &mut all)),
            _ => {
                for own in self.list("properties") {
                    own.0
                        .get("value")
                        .into_iter()
                        .for_each(|value| spread(own.text("name"), value, &mut all));
                }
            }
        }
        all
    }
}

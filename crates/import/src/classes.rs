//! Tiled's classes and properties, as Clixtalk: a class with a field for each property, and a subclass for each set of values.

use std::collections::{BTreeMap, BTreeSet};

use clix_compiler::clixtalk::is_name;
use clix_world::live::DECLARED;
use serde_json::Value;

use crate::node::Properties;

/// The engine's class that it extends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Level,
    Grid,
    Cell,
    Item,
}

pub struct Class {
    pub name: String,
    pub parent: Option<usize>,
    kind: Kind,
    /// What Tiled calls it.
    original: String,
    values: Properties,
}

#[derive(Default)]
pub struct Classes(pub Vec<Class>);

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|char: char| !char.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

pub fn camel(text: &str) -> String {
    words(text).map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// The first of `name`, `name-2` and so on that is free.
fn unique(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names =
        (1..).map(|number| if number == 1 { name.to_owned() } else { format!("{name}-{number}") });
    names.find(|name| is_name(name) && !is_taken(name)).unwrap_or_default()
}

fn type_of<'a>(mut values: impl Iterator<Item = &'a Value> + Clone) -> &'static str {
    match () {
        () if values.clone().all(Value::is_boolean) => "boolean",
        () if values
            .clone()
            .all(|value| value.as_i64().is_some_and(|whole| i32::try_from(whole).is_ok())) =>
        {
            "int"
        }
        () if values.all(Value::is_number) => "double",
        () => "string",
    }
}

fn literal(value: &Value, ty: &str) -> String {
    match ty {
        "double" => format!("{:?}", value.as_f64().unwrap_or_default()),
        "string" => {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            Value::from(text.replace(|char: char| char.is_control() && char != '\n', " ")).to_string()
        }
        _ => value.to_string(),
    }
}

impl Classes {
    /// `map` names those that have properties but no class. What has neither needs none.
    pub fn find(&mut self, kind: Kind, original: &str, values: Properties, map: &str) -> Option<usize> {
        let is_plain = original.is_empty() && values.is_empty();
        let base = (!is_plain).then(|| {
            let name = match camel(original) {
                name if name.is_empty() => format!("{map}{kind:?}"),
                name if DECLARED.iter().any(|class| class.name == name) => format!("{map}{name}"),
                name => name,
            };
            self.index(Class {
                name,
                parent: None,
                kind,
                original: original.to_owned(),
                values: Properties::new(),
            })
        })?;
        let Class { name, original, .. } = &self.0[base];
        let own = Class { name: name.clone(), parent: Some(base), kind, original: original.clone(), values };
        Some(if own.values.is_empty() { base } else { self.index(own) })
    }

    fn index(&mut self, mut class: Class) -> usize {
        let is_same = |own: &Class| {
            (own.kind, &own.original, &own.values) == (class.kind, &class.original, &class.values)
        };
        self.0.iter().position(is_same).unwrap_or_else(|| {
            let taken = BTreeSet::from_iter(self.0.iter().map(|own| own.name.as_str()));
            let start = if class.name.starts_with(char::is_alphabetic) { "" } else { "Map" };
            class.name = unique(&format!("{start}{}", class.name), |name| taken.contains(name));
            self.0.push(class);
            self.0.len() - 1
        })
    }

    /// Empty if nothing has properties.
    pub fn script(&self) -> String {
        let mut script = String::new();
        for (index, base) in self.0.iter().enumerate() {
            let all = Vec::from_iter(self.0.iter().filter(|class| class.parent == Some(index)));
            let (mut fields, mut declared) = (BTreeMap::<&String, (String, &str)>::new(), String::new());
            let above =
                DECLARED.iter().filter(|class| ["Thing", &format!("{:?}", base.kind)].contains(&class.name));
            let is_engines = |name: &str| {
                above.clone().any(|class| {
                    class.runs.iter().any(|run| run.names.contains(&name))
                        || class.code.contains(&format!(" {name} ("))
                })
            };
            for property in BTreeSet::from_iter(all.iter().flat_map(|class| class.values.keys())) {
                let ty = type_of(all.iter().filter_map(|class| class.values.get(property)));
                let name = Vec::from_iter(words(property)).join("-").to_lowercase();
                let name =
                    if name.starts_with(char::is_alphabetic) { name } else { format!("property{name}") };
                let is_own = (base.kind, name.as_str(), ty) != (Kind::Item, "hidden", "boolean");
                let name = unique(&name, |name| {
                    is_own && is_engines(name) || fields.values().any(|(own, _)| own == name)
                });
                declared.extend(is_own.then(|| format!(" ({ty} {name})")));
                fields.insert(property, (name, ty));
            }
            if !all.is_empty() {
                let declared = if declared.is_empty() { declared } else { format!(" (public{declared})") };
                script += &format!("\n(class {} {:?}{declared})\n", base.name, base.kind);
            }
            for class in all {
                let sets = class.values.iter().map(|(property, value)| {
                    let (name, ty) = &fields[property];
                    format!(" (= {name} {})", literal(value, ty))
                });
                script +=
                    &format!("(class {} {} (cons (){}))\n", class.name, base.name, String::from_iter(sets));
            }
        }
        script
    }
}

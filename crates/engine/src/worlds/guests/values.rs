//! Values as they cross the pipe. An object crosses as a handle. So does a collection, whose contents follow, and follow
//! again whenever one side has changed them. No object moves during a visit, and a handle ends with it.

use std::collections::BTreeMap;

use clix_vm::{Fault, Heap, Ref, Result, ShapeId, Slot, Type, Types, Value};
use serde_json::{Value as Json, json};

use super::skeleton::Description;

/// The handle of the program's variables.
const VARIABLES: i64 = 0;
const PLAIN: [(&str, Type); 9] = [
    ("boolean", Type::Bool),
    ("byte", Type::Byte),
    ("short", Type::Short),
    ("int", Type::Int),
    ("long", Type::Long),
    ("double", Type::Float),
    ("string", Type::Text),
    ("array", Type::Array),
    ("map", Type::Map),
];

pub(super) struct Values<'a> {
    types: &'a Types,
    description: &'a Description,
    /// The engine's handles are addresses, and the program's are negative.
    objects: BTreeMap<i64, Ref>,
    handles: BTreeMap<Ref, i64>,
    /// The collections that the program has, each as it has it. `None` until it is sent.
    lent: Vec<(Ref, Option<Vec<Slot>>)>,
}

fn garbled(json: &Json) -> Box<Fault> {
    Fault::script(format!("the program has sent what is no value: {json}"))
}

impl<'a> Values<'a> {
    pub fn new(types: &'a Types, description: &'a Description) -> Self {
        let objects = BTreeMap::from([(VARIABLES, Ref::GLOBALS)]);
        Self { types, description, objects, handles: BTreeMap::new(), lent: Vec::new() }
    }

    /// By its name, or a class by its key.
    pub fn type_called(&self, name: &str) -> Option<Type> {
        let vectors = (1..=self.types.shapes.len() as u16).map(|shape| Type::Vector(ShapeId(shape)));
        let class = || self.types.layouts().find(|&layout| self.types.class(layout).key == name);
        let vector = || { vectors }.find(|&ty| self.types.name(ty) == name);
        let plain = PLAIN.iter().find(|(own, _)| *own == name).map(|(_, ty)| *ty).or_else(vector);
        plain.or_else(|| class().map(|layout| Type::Object(clix_vm::Family::only(layout))))
    }

    /// Of a class that the program does not have, it is told the nearest that it has.
    fn name_of(&self, ty: Type) -> String {
        let Type::Object(family) = ty else { return self.types.name(ty) };
        let mut keys = self.types.lineage(family.first).map(|layout| &self.types.class(layout).key);
        keys.find(|key| self.description.has_class(key)).cloned().unwrap_or_default()
    }

    pub fn object(&self, handle: i64) -> Result<Ref> {
        self.objects.get(&handle).copied().ok_or_else(|| garbled(&handle.into()))
    }

    fn note(&mut self, heap: &Heap, object: Ref, handle: i64, contents: Option<Vec<Slot>>) -> i64 {
        self.objects.insert(handle, object);
        self.handles.insert(object, handle);
        if !matches!(heap.value(object.slot()), Value::Object(_)) {
            self.lent.push((object, contents));
        }
        handle
    }

    pub fn make(&mut self, heap: &mut Heap, handle: i64, name: &str) -> Result<()> {
        let made = match self.type_called(name) {
            Some(Type::Object(family)) => heap.blank(self.types, family.first)?,
            Some(ty @ (Type::Array | Type::Map | Type::Vector(_))) => {
                Ref::of(heap.first_value(self.types, ty)?)
            }
            _ => return Err(Fault::script(format!("the game declares no type called `{name}`"))),
        };
        self.note(heap, made, handle, Some(contents(heap, made)));
        Ok(())
    }

    pub fn write(&mut self, heap: &Heap, value: Slot) -> Json {
        let Some(ty) = heap.type_of(value) else { return Json::Null };
        match heap.value(value) {
            Value::Null => Json::Null,
            Value::Bool(truth) => truth.into(),
            Value::Int(number) if ty == Type::Int => number.into(),
            Value::Int(number) => json!([self.name_of(ty), number.to_string()]),
            Value::Long(number) => json!(["long", number.to_string()]),
            Value::Float(number) => json!(["double", format!("{number:?}").replace("inf", "Infinity")]),
            Value::Text(text) => heap.text(text).into(),
            Value::Array(object) | Value::Map(object) | Value::Vector(object) | Value::Object(object) => {
                let known = self.handles.get(&object).copied();
                json!([
                    self.name_of(ty),
                    known.unwrap_or_else(|| self.note(heap, object, object.slot() as i64, None))
                ])
            }
        }
    }

    pub fn read(&self, heap: &mut Heap, json: &Json) -> Result<Slot> {
        let (ty, slot) = match json {
            Json::Null => return Ok(0),
            Json::Bool(truth) => (Type::Bool, Some(Slot::from(*truth))),
            Json::Number(number) => (Type::Int, number.as_i64().map(|number| number as i32 as Slot)),
            Json::String(text) => return heap.new_text(text).map(Ref::slot),
            _ => match (
                json[0].as_str().filter(|name| !name.is_empty()).and_then(|name| self.type_called(name)),
                &json[1],
            ) {
                (_, Json::Number(handle)) => {
                    return self.object(handle.as_i64().unwrap_or(i64::MIN)).map(Ref::slot);
                }
                (Some(Type::Float), Json::String(digits)) => {
                    (Type::Float, digits.parse().ok().map(f64::to_bits))
                }
                (Some(ty @ (Type::Byte | Type::Short | Type::Long)), Json::String(digits)) => {
                    (ty, digits.parse::<i64>().ok().map(|number| number as Slot))
                }
                _ => return Err(garbled(json)),
            },
        };
        heap.wrap(ty, slot.ok_or_else(|| garbled(json))?)
    }

    /// The handle and the contents of each collection that the program has yet to see as it is.
    pub fn news(&mut self, heap: &mut Heap) -> Result<Vec<(i64, Vec<Json>)>> {
        let (mut news, mut place) = (Vec::new(), 0);
        while let Some((collection, known)) = self.lent.get_mut(place) {
            let (collection, now) = (*collection, contents(heap, *collection));
            place += 1;
            if known.as_ref() == Some(&now) {
                continue;
            }
            *known = Some(now.clone());
            let item = heap.shape_of(collection).map(|shape| self.types.shape(shape).item);
            let written = now.into_iter().map(|slot| {
                let value = item.map_or(Ok(slot), |item| heap.wrap(item, slot))?;
                Ok(self.write(heap, value))
            });
            let written = written.collect::<Result<_>>()?;
            news.push((self.handles[&collection], written));
        }
        Ok(news)
    }

    pub fn fill(&mut self, heap: &mut Heap, handle: i64, items: &[Json]) -> Result<()> {
        let collection = self.object(handle)?;
        let values = items.iter().map(|item| self.read(heap, item)).collect::<Result<Vec<_>>>()?;
        match (heap.value(collection.slot()), heap.shape_of(collection)) {
            (Value::Array(list), _) => {
                (values.len()..heap.length(list)).rev().try_for_each(|last| heap.remove_at(list, last))?;
                for (index, value) in values.into_iter().enumerate() {
                    if index < heap.length(list) {
                        heap.set_item(list, index, value)
                    } else {
                        heap.push(list, value)?
                    }
                }
            }
            (Value::Map(map), _) => {
                for (key, _) in Vec::from_iter(heap.map_entries(map)) {
                    heap.map_remove(map, key)?;
                }
                values.as_chunks().0.iter().try_for_each(|&[key, value]| heap.map_put(map, key, value))?;
            }
            (Value::Vector(vector), Some(shape)) => {
                for (index, value) in values.into_iter().enumerate().take(heap.block_length(vector)) {
                    let slot = heap.unwrap(self.types, value, self.types.shape(shape).item)?;
                    heap.set(vector, index, slot);
                }
            }
            _ => return Err(garbled(&handle.into())),
        }
        let known = self.lent.iter_mut().rev().find(|(own, _)| *own == collection);
        known.into_iter().for_each(|(_, known)| *known = Some(contents(heap, collection)));
        Ok(())
    }
}

/// Of a map, each key and then its value.
fn contents(heap: &Heap, collection: Ref) -> Vec<Slot> {
    match heap.value(collection.slot()) {
        Value::Array(list) => heap.items(list).to_vec(),
        Value::Map(map) => heap.map_entries(map).flat_map(<[Slot; 2]>::from).collect(),
        Value::Vector(vector) => heap.slots(vector).to_vec(),
        _ => Vec::new(),
    }
}

//! A heap by the names of its variables, classes and fields, so that other bytecode can take it up.
//!
//! Stored worlds hold these types, so a variant is only ever added at the end.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::heap::canonical;
use crate::value::Value;
use crate::{Heap, Kind, LayoutId, Program, Ref, Result, ShapeId, Slot, Type, Types};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Item {
    Null,
    Bool(bool),
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(u64),
    Text(u32),
    Object(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Object {
    Record(u32, Vec<Item>),
    Array(Vec<Item>),
    Map(Vec<(Item, Item)>),
    /// With its type, as a declaration writes it.
    Vector(String, Vec<Item>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Class {
    /// Its own name, its parent's, and so on.
    lineage: Vec<String>,
    /// Each with the class that declares it.
    fields: Vec<(String, String)>,
}

/// All that the globals reach. Two heaps that no script can tell apart give the same one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Named {
    globals: Vec<(String, Item)>,
    classes: Vec<Class>,
    texts: Vec<String>,
    objects: Vec<Object>,
}

/// Numbers things in the order in which they are first met.
fn number<K: Ord + Copy>(known: &mut BTreeMap<K, u32>, order: &mut Vec<K>, key: K) -> u32 {
    *known.entry(key).or_insert_with(|| {
        order.push(key);
        order.len() as u32 - 1
    })
}

struct Writer<'a> {
    heap: &'a Heap,
    /// By address: one more than the number of the object or the text there.
    numbers: Vec<u32>,
    objects: Vec<Ref>,
    texts: (BTreeMap<&'a str, u32>, Vec<&'a str>),
}

impl Writer<'_> {
    fn typed(&mut self, ty: Type, slot: Slot) -> Item {
        match ty {
            Type::Bool => Item::Bool(slot != 0),
            Type::Byte => Item::Byte(slot as i8),
            Type::Short => Item::Short(slot as i16),
            Type::Int => Item::Int(slot as i32),
            Type::Long => Item::Long(slot as i64),
            Type::Float => Item::Float(canonical(slot)),
            _ if slot == 0 => Item::Null,
            _ => {
                let known = &mut self.numbers[slot as usize];
                if *known == 0 && ty == Type::Text {
                    *known = 1 + number(&mut self.texts.0, &mut self.texts.1, self.heap.text(Ref::of(slot)));
                } else if *known == 0 {
                    self.objects.push(Ref::of(slot));
                    *known = self.objects.len() as u32;
                }
                if ty == Type::Text { Item::Text(*known - 1) } else { Item::Object(*known - 1) }
            }
        }
    }

    fn any(&mut self, value: Slot) -> Item {
        let slot = match self.heap.value(value) {
            Value::Bool(truth) => truth.into(),
            Value::Int(number) => number as Slot,
            Value::Long(number) => number as Slot,
            Value::Float(number) => number.to_bits(),
            _ => value,
        };
        self.heap.type_of(value).map_or(Item::Null, |ty| self.typed(ty, slot))
    }
}

impl Named {
    pub fn of(heap: &Heap, types: &Types) -> Self {
        let numbers = vec![0; heap.words().len()];
        let mut writer = Writer { heap, numbers, objects: Vec::new(), texts: Default::default() };
        let globals = types
            .globals
            .iter()
            .map(|global| (global.name.clone(), writer.typed(global.ty, heap.global(global.index))));
        let (globals, mut objects) = (globals.collect(), Vec::new());
        let (mut known, mut layouts, mut fields) = (BTreeMap::new(), Vec::new(), Vec::<Vec<Type>>::new());
        while let Some(&object) = writer.objects.get(objects.len()) {
            objects.push(match heap.type_of(object.slot()) {
                Some(Type::Array) => {
                    Object::Array(heap.items(object).iter().map(|&item| writer.any(item)).collect())
                }
                Some(Type::Map) => Object::Map(
                    heap.map_entries(object)
                        .map(|(key, value)| (writer.any(key), writer.any(value)))
                        .collect(),
                ),
                Some(ty @ Type::Vector(shape)) => {
                    let items =
                        heap.slots(object).iter().map(|&slot| writer.typed(types.shape(shape).item, slot));
                    Object::Vector(types.name(ty), items.collect())
                }
                _ => {
                    let class = number(&mut known, &mut layouts, heap.layout(object));
                    if fields.len() < layouts.len() {
                        fields.push(types.fields(heap.layout(object)).map(|(.., ty)| ty).collect());
                    }
                    let own = fields[class as usize].iter().enumerate();
                    Object::Record(
                        class,
                        own.map(|(index, &ty)| writer.typed(ty, heap.get(object, index))).collect(),
                    )
                }
            });
        }
        let class = |layout| Class {
            lineage: types.lineage(layout).map(|above| types.class(above).key.clone()).collect(),
            fields: types
                .fields(layout)
                .map(|(class, name, _)| (class.key.clone(), name.to_owned()))
                .collect(),
        };
        let texts = writer.texts.1.into_iter().map(str::to_owned).collect();
        Self { globals, classes: layouts.into_iter().map(class).collect(), texts, objects }
    }

    /// Sets the globals of a heap in which they have their first values. What the program no longer has, or
    /// has with another type, is left out, and an object whose class is gone takes the nearest that is not.
    pub fn restore(&self, heap: &mut Heap, program: &Program) -> Result<()> {
        let types = &program.types;
        let layouts: BTreeMap<&str, LayoutId> =
            types.layouts().map(|layout| (types.class(layout).key.as_str(), layout)).collect();
        let shapes: BTreeMap<String, ShapeId> = (1..=types.shapes.len() as u16)
            .map(|shape| (types.name(Type::Vector(ShapeId(shape))), ShapeId(shape)))
            .collect();
        let classes: Vec<_> = self.classes.iter().map(|class| class.in_program(types, &layouts)).collect();
        let class = |index: &u32| classes.get(*index as usize)?.as_ref();
        let texts = self.texts.iter().map(|text| heap.new_text(text)).collect::<Result<_>>()?;
        let objects = self.objects.iter().map(|object| match object {
            Object::Record(index, _) => {
                class(index).map_or(Ok(Ref::NULL), |(layout, _)| heap.blank(types, *layout))
            }
            Object::Array(items) => heap.new_list(Kind::Ref, items.len()),
            Object::Map(_) => heap.new_map(Kind::Ref, Kind::Ref),
            Object::Vector(name, _) => shapes
                .get(name)
                .map_or(Ok(Ref::NULL), |&shape| heap.first_value(types, Type::Vector(shape)).map(Ref::of)),
        });
        let mut reader = Reader { objects: objects.collect::<Result<_>>()?, texts, heap, types };
        for (index, object) in self.objects.iter().enumerate() {
            let Some(made) = reader.objects[index].some() else { continue };
            match object {
                Object::Record(index, items) => {
                    let places = class(index).into_iter().flat_map(|(_, places)| places).zip(items);
                    for ((field, ty), &item) in places.filter_map(|(place, item)| Some(((*place)?, item))) {
                        reader.set(made, field, ty, item)?;
                    }
                }
                Object::Array(items) => {
                    items.iter().try_for_each(|&item| {
                        reader.any(item).and_then(|item| reader.heap.push(made, item))
                    })?;
                }
                Object::Map(entries) => {
                    for &(key, value) in entries {
                        if let (key @ 1.., value) = (reader.any(key)?, reader.any(value)?) {
                            reader.heap.map_put(made, key, value)?;
                        }
                    }
                }
                Object::Vector(name, items) => {
                    let shape = types.shape(shapes[name]);
                    for (place, &item) in items.iter().enumerate().take(shape.length()) {
                        reader.set(made, place, shape.item, item)?;
                    }
                }
            }
        }
        let saved: BTreeMap<&str, Item> =
            self.globals.iter().map(|(name, item)| (name.as_str(), *item)).collect();
        let mut known =
            types.globals.iter().filter_map(|global| Some((global, *saved.get(global.name.as_str())?)));
        known.try_for_each(|(global, item)| reader.set(Ref::GLOBALS, global.index, global.ty, item))
    }
}

/// For each saved field, its place and type now.
type Places = Vec<Option<(usize, Type)>>;

impl Class {
    fn in_program(&self, types: &Types, layouts: &BTreeMap<&str, LayoutId>) -> Option<(LayoutId, Places)> {
        let layout = *self.lineage.iter().find_map(|name| layouts.get(name.as_str()))?;
        let now: Vec<_> = types.fields(layout).collect();
        // A field may have moved up or down among the program's classes, but not to the engine's or from them.
        let place = |(owner, name): &(String, String)| {
            let named = || now.iter().enumerate().filter(|(_, (_, own, _))| own == name);
            let same = named().find(|(_, (class, ..))| class.key == *owner);
            let moved = || {
                named()
                    .find(|(_, (class, ..))| !class.is_engines() && !owner.starts_with(crate::Class::ENGINE))
            };
            same.or_else(moved).map(|(index, (.., ty))| (index, *ty))
        };
        Some((layout, self.fields.iter().map(place).collect()))
    }
}

struct Reader<'a> {
    heap: &'a mut Heap,
    types: &'a Types,
    texts: Vec<Ref>,
    objects: Vec<Ref>,
}

impl Reader<'_> {
    fn any(&mut self, item: Item) -> Result<Slot> {
        let among = |all: &[Ref], index: u32| Ok(all.get(index as usize).map_or(0, |found| found.slot()));
        match item {
            Item::Null => Ok(0),
            Item::Bool(truth) => self.heap.wrap(Type::Bool, truth.into()),
            Item::Byte(number) => self.heap.wrap(Type::Byte, number as Slot),
            Item::Short(number) => self.heap.wrap(Type::Short, number as Slot),
            Item::Int(number) => self.heap.wrap(Type::Int, number as Slot),
            Item::Long(number) => self.heap.wrap(Type::Long, number as Slot),
            Item::Float(bits) => self.heap.wrap(Type::Float, bits),
            Item::Text(index) => among(&self.texts, index),
            Item::Object(index) => among(&self.objects, index),
        }
    }

    fn set(&mut self, object: Ref, field: usize, ty: Type, item: Item) -> Result<()> {
        let value = self.any(item)?;
        if let Ok(slot) = self.heap.unwrap(self.types, value, ty) {
            self.heap.set(object, field, slot);
        }
        Ok(())
    }
}

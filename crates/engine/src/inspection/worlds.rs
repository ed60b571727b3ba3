//! Clixtalk's values, for a debugger.

use clix_compiler::ir::Ty;
use clix_vm::{Class, Heap, Ref, Slot, Type, Types, Value};
use clix_world::live::DECLARED;

use super::{Held, Parts, counted, nothing, parts, quoted};

/// The fields of the engine's own record that are shown among the globals.
const REALM: [&str; 3] = ["_players", "_levels", "_tick"];

fn held(ty: Type, slot: Slot) -> Held {
    let ty = match ty {
        Type::Bool => Ty::Bool,
        Type::Byte | Type::Short | Type::Int | Type::Long => Ty::Long,
        Type::Float => Ty::Float,
        _ => Ty::Any,
    };
    (ty, slot)
}

fn fields<'a>(
    types: &'a Types,
    heap: &'a Heap,
    object: Ref,
) -> impl Iterator<Item = (&'a Class, &'a str, Held)> {
    types
        .fields(heap.layout(object))
        .enumerate()
        .map(move |(index, (class, name, ty))| (class, name, held(ty, heap.get(object, index))))
}

/// The indexes of the engine's globals, and what is worth showing of them.
pub(super) fn globals<'a>(types: &'a Types, heap: &'a Heap) -> (Vec<usize>, Parts<'a>) {
    let engines = types.globals.iter().filter(|global| global.name.starts_with(Class::ENGINE));
    let objects = engines.clone().filter(|global| matches!(global.ty, Type::Object(_)));
    let shown = objects
        .filter_map(|global| Ref::of(heap.global(global.index)).some())
        .flat_map(|realm| fields(types, heap, realm));
    let shown = shown
        .filter(|(_, name, _)| REALM.contains(name))
        .map(|(_, name, held)| (format!("&{}", &name[1..]), held));
    (engines.map(|global| global.index).collect(), parts(shown))
}

/// As a script reads it, if it can.
fn public_name<'a>(class: &Class, name: &'a str) -> Option<&'a str> {
    let Some(inner) = name.strip_prefix('_').filter(|_| class.is_engines()) else { return Some(name) };
    let runs = DECLARED.iter().find(|declared| declared.name == class.name)?.runs;
    runs.iter().any(|run| run.access == "shown" && run.words().any(|word| word == inner)).then_some(inner)
}

pub(super) fn open<'a>(types: &'a Types, heap: &'a Heap, slot: Slot) -> (String, Parts<'a>) {
    let plain = |text: String| (text, nothing());
    match heap.value(slot) {
        Value::Null => plain("null".into()),
        Value::Bool(truth) => plain(truth.to_string()),
        Value::Int(number) => plain(number.to_string()),
        Value::Long(number) => plain(number.to_string()),
        Value::Float(float) => plain(clix_vm::float_text(float)),
        Value::Text(text) => plain(quoted(heap.text(text))),
        Value::Array(list) => (
            format!("array of {}", heap.length(list)),
            parts(heap.items(list).iter().map(|&slot| (Ty::Any, slot)).enumerate()),
        ),
        Value::Map(map) => {
            let entries = heap.map_entries(map).enumerate().map(move |(index, (key, value))| {
                let number =
                    if let Value::Object(_) = heap.value(key) { format!(" #{index}") } else { String::new() };
                (open(types, heap, key).0 + &number, (Ty::Any, value))
            });
            (format!("map of {}", counted(heap.map_length(map), "key")), parts(entries))
        }
        Value::Vector(vector) => {
            let Some(id) = heap.shape_of(vector) else { return plain("vector".into()) };
            let shape = types.shape(id);
            let name = move |mut index: usize| {
                let each = shape.dimensions.iter().rev().map(|&size| {
                    let own = index % size as usize;
                    index /= size as usize;
                    own.to_string()
                });
                Vec::from_iter(Vec::from_iter(each).into_iter().rev()).join(" ")
            };
            let slots = heap
                .slots(vector)
                .iter()
                .enumerate()
                .map(move |(index, &slot)| (name(index), held(shape.item, slot)));
            (types.name(Type::Vector(id)), parts(slots))
        }
        Value::Object(object) => {
            let shown = fields(types, heap, object).filter_map(|(class, name, held)| {
                Some((class.is_engines(), public_name(class, name)?, held))
            });
            let mut shown = Vec::from_iter(shown);
            // The script's own fields come first.
            shown.sort_by_key(|(is_engines, ..)| *is_engines);
            let name = shown.iter().find_map(|(_, name, (ty, slot))| match (*name, ty) {
                ("name", Ty::Any) if let Value::Text(text) = heap.value(*slot) => Some(heap.text(text)),
                _ => None,
            });
            let name = name
                .filter(|name| !name.is_empty())
                .map(|name| format!(" {}", quoted(name)))
                .unwrap_or_default();
            (
                types.class(heap.layout(object)).name.clone() + &name,
                parts(shown.into_iter().map(|(_, name, held)| (name, held))),
            )
        }
    }
}

//! Values as text. An array, a vector or a map is shown as a list, with its strings in quotes.

use crate::value::Value;
use crate::{Fault, Heap, LayoutId, Ref, Result, Slot, Type, Types, limits};

/// How every float is printed.
pub fn float_text(value: f64) -> String {
    format!("{value:?}")
}

/// What showing a value costs, in fuel, besides the room that its text takes.
const FUEL: usize = 15;
/// Bytes of a text that is not worth copying twice, to join it to others.
const LONG: usize = 100;

struct Writer<'a> {
    heap: &'a Heap,
    types: &'a Types,
    out: Vec<u8>,
    /// The collections that are being written, so that one inside itself ends.
    around: Vec<Ref>,
    fuel: u64,
}

impl Heap {
    /// The values' texts, end to end.
    pub(crate) fn show(&mut self, types: &Types, values: &[Slot]) -> Result<Ref> {
        let length = |value| {
            if let Value::Text(text) = self.value(value) { Some(self.text_bytes(text).len()) } else { None }
        };
        if values.iter().all(|&value| length(value).is_some()) {
            return self.join_texts(values);
        }
        if values.iter().any(|&value| length(value) > Some(LONG)) {
            let texts = values.iter().map(|&value| match self.value(value) {
                Value::Text(_) => Ok(value),
                _ => self.show(types, &[value]).map(Ref::slot),
            });
            return texts.collect::<Result<Vec<_>>>().and_then(|texts| self.join_texts(&texts));
        }
        self.written(types, |writer| values.iter().try_for_each(|&value| writer.value(value)))
    }

    /// The texts of the elements of an array or a vector, with a separator between them.
    pub(crate) fn join(&mut self, types: &Types, sequence: Slot, separator: Ref) -> Result<Ref> {
        let (block, length, item) = self.sequence(types, sequence)?;
        self.written(types, |writer| {
            for (index, &slot) in writer.heap.slots(block)[..length].iter().enumerate() {
                if index > 0 {
                    writer.out.extend_from_slice(writer.heap.text_bytes(separator));
                }
                writer.slot(item, slot)?;
            }
            Ok(())
        })
    }

    /// A thrown value for a person to read: an object comes with its fields.
    pub fn explain(&mut self, types: &Types, thrown: Slot) -> Result<Ref> {
        self.written(types, |writer| {
            writer.value(thrown)?;
            let Value::Object(object) = writer.heap.value(thrown) else { return Ok(()) };
            let parent = |&layout: &LayoutId| types.class(layout).parent;
            let line: Vec<_> = std::iter::successors(Some(writer.heap.layout(object)), parent).collect();
            writer.around.push(object);
            let fields = line.iter().rev().flat_map(|&layout| &types.class(layout).fields);
            for (index, (name, ty)) in fields.enumerate() {
                writer.out.extend(format!(" ({name} ").bytes());
                writer.slot(Some(*ty), writer.heap.get(object, index))?;
                writer.out.push(b')');
            }
            Ok(())
        })
    }

    fn written(&mut self, types: &Types, write: impl FnOnce(&mut Writer<'_>) -> Result<()>) -> Result<Ref> {
        let (out, fuel) = (Vec::with_capacity(64), self.fuel());
        let mut writer = Writer { heap: self, types, out, around: Vec::new(), fuel };
        write(&mut writer)?;
        let Writer { out, fuel: left, .. } = writer;
        self.pay((fuel - left) as usize)?;
        self.text_of_bytes(&out)
    }
}

impl Writer<'_> {
    fn value(&mut self, value: Slot) -> Result<()> {
        self.write(self.heap.value(value))
    }

    /// A slot of a known type, or else a value.
    fn slot(&mut self, ty: Option<Type>, slot: Slot) -> Result<()> {
        match ty {
            Some(Type::Long) => self.write(Value::Long(slot as i64)),
            _ => self.value(ty.and_then(|ty| ty.wrap(slot)).unwrap_or(slot)),
        }
    }

    fn write(&mut self, value: Value) -> Result<()> {
        self.fuel = self.fuel.checked_sub(FUEL as u64).ok_or_else(Fault::fuel)?;
        let Self { heap, types, .. } = *self;
        if self.out.len() > heap.room().memory {
            return Err(heap.exhausted());
        }
        match value {
            Value::Null => self.out.extend(b"null"),
            Value::Bool(truth) => self.out.extend(if truth { "true" } else { "false" }.bytes()),
            Value::Int(number) => self.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            Value::Long(number) => self.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            Value::Float(float) => self.out.extend(float_text(float).bytes()),
            Value::Text(text) if self.around.is_empty() => self.out.extend_from_slice(heap.text_bytes(text)),
            Value::Text(text) => self.quoted(text),
            Value::Object(object) => self.out.extend(types.class(heap.layout(object)).name.bytes()),
            Value::Array(inner) | Value::Map(inner) | Value::Vector(inner) => {
                if self.around.len() >= limits::NESTING || self.around.contains(&inner) {
                    self.out.extend("(…)".bytes());
                } else {
                    self.around.push(inner);
                    self.collection(value, inner)?;
                    self.around.pop();
                }
            }
        }
        Ok(())
    }

    fn quoted(&mut self, text: Ref) {
        self.out.push(b'"');
        for &byte in self.heap.text_bytes(text) {
            match byte {
                b'"' | b'\\' | b'\n' | b'\r' | b'\t' => self.out.extend(byte.escape_ascii()),
                _ => self.out.push(byte),
            }
        }
        self.out.push(b'"');
    }

    fn collection(&mut self, value: Value, inner: Ref) -> Result<()> {
        let Self { heap, types, .. } = *self;
        match (value, heap.shape_of(inner)) {
            (Value::Vector(_), Some(shape)) => {
                let shape = types.shape(shape);
                self.rows(shape.item, &shape.dimensions, heap.slots(inner))
            }
            (Value::Map(_), _) => self.list(heap.map_entries(inner), |writer, (key, value)| {
                writer.list([key, value].into_iter(), Self::value)
            }),
            _ => self.list(heap.items(inner).iter().copied(), Self::value),
        }
    }

    fn rows(&mut self, item: Type, dimensions: &[u32], slots: &[Slot]) -> Result<()> {
        match dimensions {
            [] => self.slot(Some(item), slots[0]),
            [rows, inner @ ..] => {
                let rows = slots.chunks((slots.len() / (*rows).max(1) as usize).max(1));
                self.list(rows, |writer, row| writer.rows(item, inner, row))
            }
        }
    }

    fn list<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.out.push(b'(');
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.out.push(b' ');
            }
            write(self, item)?;
        }
        self.out.push(b')');
        Ok(())
    }
}

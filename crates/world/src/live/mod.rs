//! A world as it runs. Its levels, grids, cells and things are objects of Clixtalk's classes, in the heap.
//!
//! Nothing here runs a script, so no object moves while a [`World`] lives.

mod barriers;
mod building;
mod classes;
mod containers;
mod flight;
mod lettering;
mod missiles;
mod paths;
mod records;
mod roster;
mod sleeping;
mod spots;
mod stacks;
mod tabling;
mod things;
mod vicinity;
mod ways;

use clix_vm::{Heap, Ref, Result, Slot, Type, Value};

pub use barriers::Barrier;
pub use building::{Made, wanted};
pub use classes::*;
pub use flight::{Contact, Flown};
pub use missiles::bounded;
pub use records::{Any, Array, Declared, Field, Kept, Map, Record, Run, Text};
pub use roster::Roster;
pub use spots::{Side, Spot};
pub use stacks::CARD;
pub use ways::{Obstacle, Reached, Way};

/// The global that holds the [`Realm`].
const REALM: usize = 0;

/// The engine's classes and its one global, for the compiler.
pub fn prelude() -> String {
    DECLARED.iter().map(Declared::clixtalk).chain(["(var (Realm realm))\n".to_owned()]).collect()
}

pub struct World<'a> {
    pub heap: &'a mut Heap,
    pub roster: &'a Roster,
}

impl World<'_> {
    /// Makes the realm, which is all that an empty world has.
    pub fn begin(&mut self) -> Result<()> {
        let (realm, log) = (self.make::<Realm>()?, self.make()?);
        self.heap.set_global(REALM, realm.address().slot());
        self.set(realm.log(), Some(log));
        Ok(())
    }

    #[inline]
    pub fn realm(&self) -> Realm {
        Realm::of(Ref::of(self.heap.global(REALM)))
    }

    /// An object of the engine's own class, with no constructor run.
    pub fn make<T: Record>(&mut self) -> Result<T> {
        self.heap.blank(&self.roster.types, self.roster.family::<T>().first).map(T::of)
    }

    /// The same object, if it is of this class.
    #[inline]
    pub fn cast<T: Record>(&self, object: impl Record) -> Option<T> {
        let object = object.address();
        self.roster.family::<T>().has(self.heap.layout(object)).then(|| T::of(object))
    }

    #[inline]
    pub fn is<T: Record>(&self, object: impl Record) -> bool {
        self.cast::<T>(object).is_some()
    }

    /// What an array or a map holds, if it is of this class.
    pub fn as_record<T: Record>(&self, value: Slot) -> Option<T> {
        let Value::Object(object) = self.heap.value(value) else { return None };
        self.cast(T::of(object))
    }

    pub fn as_text(&self, value: Slot) -> Option<&str> {
        if let Value::Text(text) = self.heap.value(value) { Some(self.heap.text(text)) } else { None }
    }

    #[inline]
    pub fn get<T: Kept>(&self, field: Field<T>) -> T {
        T::of_slot(self.heap.get(field.object, field.index))
    }

    #[inline]
    pub fn set<T: Kept>(&mut self, field: Field<T>, value: T) {
        self.heap.set(field.object, field.index, value.slot());
    }

    /// Adds to a count, and gives the sum.
    pub fn count(&mut self, field: Field<i32>, more: i32) -> i32 {
        self.set(field, self.get(field).wrapping_add(more));
        self.get(field)
    }

    /// The text, the array or the map itself.
    #[inline]
    pub fn held<T>(&self, field: Field<T>) -> Ref {
        self.heap.get_ref(field.object, field.index)
    }

    pub fn hold<T>(&mut self, field: Field<T>, value: Ref) {
        self.heap.set_ref(field.object, field.index, value);
    }

    #[inline]
    pub fn text(&self, field: Field<Text>) -> &str {
        self.heap.text(self.held(field))
    }

    pub fn write(&mut self, field: Field<Text>, text: &str) -> Result<()> {
        if self.text(field) != text {
            let text = self.heap.new_text(text)?;
            self.hold(field, text);
        }
        Ok(())
    }

    #[inline]
    pub fn values<T>(&self, field: Field<Array<T>>) -> &[Slot] {
        self.heap.items(self.held(field))
    }

    #[inline]
    pub fn each<T: Record>(&self, field: Field<Array<T>>) -> impl DoubleEndedIterator<Item = T> {
        self.values(field).iter().filter_map(|&item| Option::of_slot(item))
    }

    pub fn push<T: Record>(&mut self, field: Field<Array<T>>, item: T) -> Result<()> {
        self.heap.push(self.held(field), item.address().slot())
    }

    pub fn remove<T: Record>(&mut self, field: Field<Array<T>>, item: T) -> Result<()> {
        self.heap.pay(self.values(field).len() / 8)?;
        let index = self.values(field).iter().position(|&other| other == item.address().slot());
        index.map_or(Ok(()), |index| self.heap.remove_at(self.held(field), index))
    }

    pub fn clear<T>(&mut self, field: Field<Array<T>>) -> Result<()> {
        self.array::<Thing>([]).map(|empty| self.hold(field, empty))
    }

    /// A new array, for a script.
    pub fn array<T: Record>(&mut self, items: impl IntoIterator<Item = T>) -> Result<Ref> {
        let items = Vec::from_iter(items.into_iter().map(|item| item.address().slot()));
        self.heap.list_of(clix_vm::Kind::Ref, items.into_iter())
    }

    /// The value of a key that is a text.
    pub fn look_up(&self, map: Field<Map>, key: &str) -> Option<Slot> {
        let mut entries = self.heap.map_entries(self.held(map));
        entries.find(|&(own, _)| self.as_text(own) == Some(key)).map(|(_, value)| value)
    }

    pub fn put(&mut self, map: Field<Map>, key: &str, value: Slot) -> Result<()> {
        let key = self.heap.new_text(key)?;
        self.heap.map_put(self.held(map), key.slot(), value)
    }
}

/// An int as a map's key.
pub fn int_key(number: i32) -> Slot {
    Type::Int.wrap(number as Slot).unwrap_or_default()
}

//! Values that carry their type: what an array or a map holds, and what is thrown.
//!
//! Such a value is still one slot. A reference stands for itself, since its object has a header, and so
//! every slot of [`Kind::Ref`] may hold one. All else has a tag above the 32 bits of any address.

use crate::heap::canonical;
use crate::{Family, Fault, Heap, Kind, LayoutId, Ref, Result, Slot, Type, Types};

// The high half of a value whose low half is all of it.
const INT: u32 = 1;
const SHORT: u32 = 2;
const BYTE: u32 = 3;
const BOOL: u32 = 4;
/// Marks a long of 48 bits. A larger one is a block of one slot.
const LONG: Slot = 1 << 48;
/// Added to a float's bits. With NaN canonical, none overflows.
const FLOAT: Slot = 2 << 48;

#[inline(always)]
pub(crate) fn tagged(tag: u32, bits: Slot) -> Slot {
    Slot::from(tag) << 32 | Slot::from(bits as u32)
}

#[inline(always)]
pub(crate) fn of_int(number: i32) -> Slot {
    tagged(INT, number as Slot)
}

#[inline(always)]
pub(crate) fn of_float(bits: Slot) -> Slot {
    canonical(bits) + FLOAT
}

#[inline(always)]
pub(crate) fn as_int(value: Slot) -> Option<i32> {
    (value >> 32 == Slot::from(INT)).then_some(value as i32)
}

#[inline(always)]
pub(crate) fn as_float(value: Slot) -> Option<f64> {
    value.checked_sub(FLOAT).map(f64::from_bits)
}

/// An int, or a long that needs no object.
#[inline(always)]
pub(crate) fn as_small_integer(value: Slot) -> Option<i64> {
    if value >> 48 == LONG >> 48 { Some((value as i64) << 16 >> 16) } else { as_int(value).map(i64::from) }
}

/// The object that a value refers to, or else null.
#[inline(always)]
pub(crate) fn referent(value: Slot) -> Ref {
    if value >> 32 == 0 { Ref::of(value) } else { Ref::NULL }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    /// A byte or a short too.
    Int(i32),
    Long(i64),
    Float(f64),
    Text(Ref),
    Array(Ref),
    Map(Ref),
    Vector(Ref),
    Object(Ref),
}

impl Value {
    pub fn integer(self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(number.into()),
            Self::Long(number) => Some(number),
            _ => None,
        }
    }

    pub fn number(self) -> Option<f64> {
        if let Self::Float(float) = self { Some(float) } else { self.integer().map(|number| number as f64) }
    }
}

impl Type {
    /// The tag of a type whose values have 32 bits or fewer.
    pub fn tag(self) -> Option<u32> {
        match self {
            Self::Int => Some(INT),
            Self::Short => Some(SHORT),
            Self::Byte => Some(BYTE),
            Self::Bool => Some(BOOL),
            _ => None,
        }
    }

    /// A slot of this type as a value, unless that takes an object.
    #[inline]
    pub fn wrap(self, slot: Slot) -> Option<Slot> {
        match (self, self.tag()) {
            (_, Some(tag)) => Some(tagged(tag, slot)),
            (Self::Float, _) => Some(of_float(slot)),
            (Self::Long, _) => ((slot as i64) << 16 >> 16 == slot as i64).then_some(LONG | slot & (LONG - 1)),
            _ => Some(slot),
        }
    }
}

impl Heap {
    #[inline]
    pub fn value(&self, value: Slot) -> Value {
        if let Some(float) = as_float(value) {
            return Value::Float(float);
        }
        let object = Ref::of(value);
        match (value >> 32) as u32 {
            INT | SHORT | BYTE => Value::Int(value as i32),
            BOOL => Value::Bool(value as u32 != 0),
            0 if object.is_null() => Value::Null,
            0 => match self.layout(object) {
                LayoutId::TEXT => Value::Text(object),
                LayoutId::LIST => Value::Array(object),
                LayoutId::MAP => Value::Map(object),
                layout if layout > LayoutId::MAP => Value::Object(object),
                _ if self.shape_of(object).is_some() => Value::Vector(object),
                _ => Value::Long(self.get(object, 0) as i64),
            },
            _ => Value::Long((value as i64) << 16 >> 16),
        }
    }

    /// Null has none.
    pub fn type_of(&self, value: Slot) -> Option<Type> {
        Some(match self.value(value) {
            Value::Null => return None,
            Value::Bool(_) => Type::Bool,
            Value::Int(_) if (value >> 32) as u32 == BYTE => Type::Byte,
            Value::Int(_) if (value >> 32) as u32 == SHORT => Type::Short,
            Value::Int(_) => Type::Int,
            Value::Long(_) => Type::Long,
            Value::Float(_) => Type::Float,
            Value::Text(_) => Type::Text,
            Value::Array(_) => Type::Array,
            Value::Map(_) => Type::Map,
            Value::Vector(vector) => Type::Vector(self.shape_of(vector)?),
            Value::Object(object) => Type::Object(Family::only(self.layout(object))),
        })
    }

    /// A slot of a known type as a value.
    #[inline]
    pub fn wrap(&mut self, ty: Type, slot: Slot) -> Result<Slot> {
        if let Some(value) = ty.wrap(slot) {
            return Ok(value);
        }
        let long = self.block(Kind::Bits, 1)?;
        self.fresh_slots(long)[0] = slot;
        Ok(long.slot())
    }

    /// A value as a slot of a type that it has, or widens to.
    #[inline(never)]
    pub fn unwrap(&self, types: &Types, value: Slot, wanted: Type) -> Result<Slot> {
        let found = self.type_of(value);
        let slot = match (wanted, self.value(value)) {
            (Type::Bool, Value::Bool(truth)) => Some(truth.into()),
            (Type::Float, number) => number.number().map(f64::to_bits),
            (Type::Byte | Type::Short | Type::Int | Type::Long, number) => {
                number.integer().filter(|_| found <= Some(wanted)).map(|number| number as Slot)
            }
            (Type::Object(_), Value::Null) => Some(0),
            (Type::Object(family), Value::Object(object)) => family.has(self.layout(object)).then_some(value),
            _ => (found == Some(wanted)).then_some(value),
        };
        slot.ok_or_else(|| self.misfit(types, value, &types.described(wanted)))
    }

    /// "an int", "null".
    pub(crate) fn described(&self, types: &Types, value: Slot) -> String {
        self.type_of(value).map_or_else(|| "null".to_owned(), |ty| types.described(ty))
    }

    #[cold]
    pub fn misfit(&self, types: &Types, value: Slot, wanted: &str) -> Box<Fault> {
        Fault::script(format!("this is {}, where {wanted} is needed", self.described(types, value)))
    }
}

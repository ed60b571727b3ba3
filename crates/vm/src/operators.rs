//! Operators on values whose types are known only as the program runs.

use std::cmp::Ordering;

use crate::heap::canonical;
use crate::value::{self, Value};
use crate::{Arithmetic, Compare, Fault, Heap, Ref, Result, Slot, Type, Types};

impl Heap {
    #[inline(never)]
    pub(crate) fn operate(&mut self, types: &Types, op: Arithmetic, a: Slot, b: Slot) -> Result<Slot> {
        let (left, right) = (self.value(a), self.value(b));
        if let (Some(x), Some(y)) = (left.integer(), right.integer()) {
            let is_long = |value| matches!(value, Value::Long(_));
            return if is_long(left) || is_long(right) && !op.is_shift() {
                self.wrap(Type::Long, op.on_longs(x, y).ok_or_else(Fault::zero)? as Slot)
            } else {
                op.on_ints(x as i32, y as i32).map(value::of_int).ok_or_else(Fault::zero)
            };
        }
        if let Some(float) = left.number().zip(right.number()).and_then(|(x, y)| op.on_floats(x, y)) {
            return Ok(value::of_float(float.to_bits()));
        }
        match (op, left, right) {
            (Arithmetic::Add, Value::Text(_), _) | (Arithmetic::Add, _, Value::Text(_)) => {
                self.show(types, &[a, b]).map(Ref::slot)
            }
            (Arithmetic::Xor, Value::Bool(x), Value::Bool(y)) => self.wrap(Type::Bool, (x ^ y).into()),
            _ => {
                let [a, b] = [a, b].map(|value| self.described(types, value));
                Err(Fault::script(format!("`{}` does not work on {a} and {b}", op.sign())))
            }
        }
    }

    #[inline(never)]
    pub(crate) fn relate(&mut self, types: &Types, relation: Compare, a: Slot, b: Slot) -> Result<bool> {
        if matches!(relation, Compare::Eq | Compare::Same) {
            return self.equal(a, b);
        }
        Ok(relation.holds(match (self.value(a), self.value(b)) {
            (Value::Text(a), Value::Text(b)) => Some(self.compare_texts(a, b)?),
            (left, right) => numeric_order(left, right).ok_or_else(|| self.no_order(types, a, b))?,
        }))
    }

    /// Numbers and texts are equal by value, and anything else only to itself.
    #[inline]
    pub(crate) fn equal(&mut self, a: Slot, b: Slot) -> Result<bool> {
        match (self.value(a), self.value(b)) {
            (Value::Text(a), Value::Text(b)) => self.same_text(a, b),
            (left, right) => Ok(numeric_order(left, right).map_or(a == b, |order| Compare::Eq.holds(order))),
        }
    }

    #[cold]
    pub(crate) fn no_order(&self, types: &Types, a: Slot, b: Slot) -> Box<Fault> {
        let [a, b] = [a, b].map(|value| self.described(types, value));
        Fault::script(format!("{a} and {b} have no order: only numbers have, and strings"))
    }
}

/// `None` unless both are numbers.
#[inline]
fn numeric_order(a: Value, b: Value) -> Option<Option<Ordering>> {
    Some(match a.integer().zip(b.integer()) {
        Some((a, b)) => Some(a.cmp(&b)),
        None => a.number()?.partial_cmp(&b.number()?),
    })
}

/// An order of all numbers, for sorting: -0.0 is below 0, NaN is last, and no long is rounded.
pub(crate) fn rank(number: Value) -> Option<(i64, i64)> {
    let float = number.number()?;
    let bits = canonical(float.to_bits()) as i64;
    let lost = number.integer().map_or(0, |integer| (i128::from(integer) - float as i128) as i64);
    Some((if bits < 0 { bits ^ i64::MAX } else { bits }, lost))
}

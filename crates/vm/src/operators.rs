//! Operators on values whose types are known only as the program runs.

use std::cmp::Ordering;

use crate::heap::canonical;
use crate::value::{self, Value};
use crate::{Arithmetic, Compare, Fault, Heap, Ref, Result, Slot, Type, Types};

/// What an operator gives, if the operands are the commonest numbers and the result needs no object.
#[inline(always)]
pub(crate) fn operate_quickly(op: Arithmetic, a: Slot, b: Slot) -> Option<Slot> {
    if let (Some(a), Some(b)) = (value::as_int(a), value::as_int(b)) {
        return op.on_ints(a, b).map(value::of_int);
    }
    if let (Some(a), Some(b)) = (value::as_float(a), value::as_float(b)) {
        return op.on_floats(a, b).map(|float| value::of_float(float.to_bits()));
    }
    operate_on_mixed(op, a, b)
}

#[inline(never)]
fn operate_on_mixed(op: Arithmetic, a: Slot, b: Slot) -> Option<Slot> {
    match (value::as_small_integer(a), value::as_small_integer(b)) {
        (Some(a), Some(b)) if !op.is_shift() => Type::Long.wrap(op.on_longs(a, b)? as Slot),
        (Some(_), Some(_)) => None,
        (x, y) => {
            let float = |integer: Option<i64>, value| {
                integer.map(|integer| integer as f64).or(value::as_float(value))
            };
            op.on_floats(float(x, a)?, float(y, b)?).map(|float| value::of_float(float.to_bits()))
        }
    }
}

/// Whether a relation holds, if the operands are both small integers or both floats.
#[inline(always)]
pub(crate) fn relate_quickly(relation: Compare, a: Slot, b: Slot) -> Option<bool> {
    Some(relation.holds(
        match (value::as_int(a).zip(value::as_int(b)), value::as_float(a).zip(value::as_float(b))) {
            (Some((a, b)), _) => Some(a.cmp(&b)),
            (_, Some((a, b))) => a.partial_cmp(&b),
            _ => Some(value::as_small_integer(a)?.cmp(&value::as_small_integer(b)?)),
        },
    ))
}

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

//! Between the machine's slots and the types that built-ins are written with.
//!
//! A parameter faults on null unless it is an `Option`, or a plain `Slot`.

use clix_compiler::tiler::{pack_coord, unpack_coord};
use clix_vm::{Flow, Ref, Result, Slot};
use clix_world::{Cell, Grid, Object};

pub(super) type Coord = (i32, i32);

pub(crate) trait Value: Sized {
    fn from_slot(slot: Slot) -> Result<Self>;
    fn into_slot(self) -> Slot;
}

pub(crate) trait IntoFlow {
    fn into_flow(self) -> Flow;
}

impl<T: Value> IntoFlow for T {
    #[inline]
    fn into_flow(self) -> Flow {
        Flow::Value(self.into_slot())
    }
}

impl IntoFlow for Flow {
    #[inline]
    fn into_flow(self) -> Flow {
        self
    }
}

macro_rules! values {
    ($($type:ty: |$slot:ident| $from:expr, |$value:ident| $into:expr;)*) => {$(
        impl Value for $type {
            #[inline(always)]
            fn from_slot($slot: Slot) -> Result<Self> {
                Ok($from)
            }

            #[inline(always)]
            fn into_slot(self) -> Slot {
                let $value = self;
                $into
            }
        }
    )*};
}

values! {
    (): |_slot| (), |_nothing| 0;
    Slot: |slot| slot, |slot| slot;
    bool: |slot| slot != 0, |truth| truth.into();
    i32: |slot| slot as i32, |number| number as Slot;
    usize: |slot| slot as usize, |number| number as Slot;
    f64: |slot| f64::from_bits(slot), |float| float.to_bits();
    Coord: |slot| unpack_coord(slot), |coord| pack_coord(coord.0, coord.1);
    Ref: |slot| Ref::of(slot).checked()?, |object| object.slot();
    Object: |slot| Object(Ref::of(slot).checked()?), |object| object.0.slot();
    Cell: |slot| Cell(slot).checked()?, |cell| cell.0;
    Grid: |slot| Grid(slot).checked()?, |grid| grid.0;
}

impl<T: Value> Value for Option<T> {
    #[inline(always)]
    fn from_slot(slot: Slot) -> Result<Self> {
        if slot == 0 { Ok(None) } else { T::from_slot(slot).map(Some) }
    }

    #[inline(always)]
    fn into_slot(self) -> Slot {
        self.map_or(0, T::into_slot)
    }
}

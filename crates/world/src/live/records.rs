//! Declares a class once, for both languages: as Clixtalk for the compiler, and as a handle for the engine.

use std::marker::PhantomData;

use clix_vm::{Ref, Slot};

/// A handle on an object of one of the engine's classes.
pub trait Record: Copy {
    const NAME: &'static str;
    /// Its place in [`DECLARED`](super::DECLARED).
    const INDEX: usize;
    /// With its ancestors'.
    const FIELDS: usize;

    /// The object must be of this class.
    fn of(object: Ref) -> Self;
    fn address(self) -> Ref;
}

/// The type of a field.
pub trait Typed {
    const TYPE: &'static str;
}

/// A type whose values are one slot each.
pub trait Kept: Typed + Copy {
    fn of_slot(slot: Slot) -> Self;
    fn slot(self) -> Slot;
}

/// One field of one object.
pub struct Field<T> {
    pub(super) object: Ref,
    pub(super) index: usize,
    pub(super) holds: PhantomData<T>,
}

impl<T> Clone for Field<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Field<T> {}

impl<T> Field<T> {
    /// Its place in its object.
    pub fn index(self) -> usize {
        self.index
    }
}

pub struct Text;
pub struct Map;
pub struct Array<T>(PhantomData<T>);
/// What a script may have put in an array.
pub struct Any;

macro_rules! types {
    ($($type:ty: $name:literal $(, |$slot:ident| $from:expr, |$value:ident| $into:expr)?;)*) => {$(
        impl Typed for $type {
            const TYPE: &'static str = $name;
        }

        $(impl Kept for $type {
            #[inline]
            fn of_slot($slot: Slot) -> Self {
                $from
            }

            #[inline]
            fn slot(self) -> Slot {
                let $value = self;
                $into
            }
        })?
    )*};
}

types! {
    bool: "boolean", |slot| slot != 0, |truth| truth.into();
    i32: "int", |slot| slot as i32, |number| number as Slot;
    i64: "long", |slot| slot as i64, |number| number as Slot;
    f64: "double", |slot| f64::from_bits(slot), |float| float.to_bits();
    Text: "string";
    Map: "map";
}

impl<T> Typed for Array<T> {
    const TYPE: &'static str = "array";
}

impl<T: Record> Typed for Option<T> {
    const TYPE: &'static str = T::NAME;
}

impl<T: Record> Kept for Option<T> {
    #[inline]
    fn of_slot(slot: Slot) -> Self {
        Ref::of(slot).some().map(T::of)
    }

    #[inline]
    fn slot(self) -> Slot {
        self.map_or(0, |record| record.address().slot())
    }
}

pub struct Declared {
    pub name: &'static str,
    pub parent: Option<&'static str>,
    /// Empty for a class that is the engine's own business.
    pub help: &'static str,
    pub runs: &'static [Run],
    /// Its constructors and methods.
    pub code: &'static str,
}

/// Fields of one type.
pub struct Run {
    /// `public`, `read` or `private`; or `shown`, for private fields that each have a method to read them.
    pub access: &'static str,
    pub names: &'static [&'static str],
    pub ty: &'static str,
    pub help: &'static str,
}

impl Run {
    /// As a script writes them.
    pub fn words(&self) -> impl Iterator<Item = String> {
        self.names.iter().map(|name| name.replace('_', "-"))
    }
}

impl Declared {
    pub fn clixtalk(&self) -> String {
        let runs = self.runs.iter().flat_map(|run @ Run { access, ty, .. }| {
            run.words().map(move |word| match *access {
                "shown" => format!("  (private ({ty} _{word})) (func {ty} {word} () (return _{word}))\n"),
                "private" => format!("  (private ({ty} _{word}))\n"),
                _ => format!("  ({access} ({ty} {word}))\n"),
            })
        });
        format!(
            "(class {} {}\n{}  {})\n",
            self.name,
            self.parent.unwrap_or(""),
            String::from_iter(runs),
            self.code
        )
    }
}

macro_rules! records {
    ($(
        $(#[doc = $help:literal])*
        $name:ident $(: $parent:ident)? {
            $($(#[doc = $run_help:literal])* $access:ident $($field:ident),+ : $type:ty;)*
            $($code:literal)*
        }
    )*) => {
        enum Index { $($name),* }

        /// The engine's classes, in the order in which the compiler gets them.
        pub const DECLARED: &[Declared] = &[$(Declared {
            name: stringify!($name),
            parent: records!(@optional $(stringify!($parent))?),
            help: concat!($($help),*),
            runs: &[$(Run {
                access: stringify!($access),
                names: &[$(stringify!($field)),+],
                ty: <$type>::TYPE,
                help: concat!($($run_help),*),
            }),*],
            code: concat!($($code, "\n"),*),
        }),*];

        $(
            $(#[doc = $help])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
            pub struct $name(records!(@inner $($parent)?));

            #[allow(clippy::wrong_self_convention, dead_code, non_camel_case_types)]
            const _: () = {
                enum Own { $($($field,)+)* End }
                const BASE: usize = 0 $(+ $parent::FIELDS)?;

                impl Record for $name {
                    const NAME: &'static str = stringify!($name);
                    const INDEX: usize = Index::$name as usize;
                    const FIELDS: usize = BASE + Own::End as usize;

                    #[inline]
                    fn of(object: Ref) -> Self {
                        Self($($parent::of)?(object))
                    }

                    #[inline]
                    fn address(self) -> Ref {
                        records!(@object self.0, $($parent)?)
                    }
                }

                impl $name {$($(
                    #[inline]
                    pub fn $field(self) -> Field<$type> {
                        Field { object: self.address(), index: BASE + Own::$field as usize, holds: PhantomData }
                    }
                )+)*}
            };

            $(impl std::ops::Deref for $name {
                type Target = $parent;

                fn deref(&self) -> &$parent {
                    &self.0
                }
            })?
        )*
    };
    (@optional) => { None };
    (@optional $value:expr) => { Some($value) };
    (@inner) => { Ref };
    (@inner $parent:ident) => { $parent };
    (@object $inner:expr,) => { $inner };
    (@object $inner:expr, $parent:ident) => { $inner.address() };
}
pub(super) use records;

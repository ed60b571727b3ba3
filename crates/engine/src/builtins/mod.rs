//! The engine's built-ins. Each is declared once, in [`table`], and both the compiler's library and
//! the machine's dispatch are made from that.

mod boards;
mod ending;
mod picks;
mod seats;
mod secrets;
mod speech;
mod table;
pub(crate) mod values;

pub(crate) use ending::finish;
pub(crate) use seats::{act_as, list as seat_list};
pub use table::BUILTINS;

/// Each entry is a name for Rust, a signature, its effects, and a body with typed parameters. A query
/// is small, and neither allocates nor suspends. The doc comment is the manual's sentence.
macro_rules! builtins {
    (
        for $owner:ty, |$host:ident, $heap:ident|
        direct { $($(#[doc = $direct_help:literal])* $direct:literal => $access:expr;)* }
        queries { $(
            $(#[doc = $query_help:literal])*
            $query:ident $query_signature:literal $($query_effect:ident)* |$($query_arg:ident: $query_type:ty),*| $query_body:expr;
        )* }
        natives { $(
            $(#[doc = $native_help:literal])*
            $native:ident $native_signature:literal $($native_effect:ident)* |$($native_arg:ident: $native_type:ty),*| $native_body:expr;
        )* }
    ) => {
        #[allow(dead_code, non_camel_case_types, non_upper_case_globals)]
        mod id {
            enum Query { $($query,)* }
            enum Native { $($native,)* }
            $(pub const $query: u8 = Query::$query as u8;)*
            $(pub const $native: u16 = Native::$native as u16;)*
        }

        pub const BUILTINS: &[Builtin] = &[
            $(Builtin { signature: $direct, help: concat!($($direct_help),*), access: $access, effects: Effects::NONE },)*
            $(Builtin {
                signature: $query_signature,
                help: concat!($($query_help),*),
                access: Access::Query(id::$query),
                effects: Effects::NONE$(.and(Effects::$query_effect))*,
            },)*
            $(Builtin {
                signature: $native_signature,
                help: concat!($($native_help),*),
                access: Access::Native(id::$native),
                effects: Effects::NONE$(.and(Effects::$native_effect))*,
            },)*
        ];

        #[allow(unused_mut, unused_variables)]
        impl clix_vm::Host for $owner {
            #[inline(always)]
            fn query(&self, id: u8, $heap: &mut Heap, mut args: clix_vm::Operands<'_>) -> Result<Slot> {
                let $host = self;
                match id {
                    $(id::$query => {
                        $(let $query_arg = <$query_type>::from_slot(args.next().unwrap_or(0))?;)*
                        Ok($query_body.into_slot())
                    })*
                    _ => Ok(0),
                }
            }

            #[inline(always)]
            fn native(&mut self, id: u16, heap: &mut Heap, args: &[Slot]) -> Result<Flow> {
                // A function for each, so that a small one does not pay for the frame of the largest.
                const NATIVES: &[fn(&mut $owner, &mut Heap, &[Slot]) -> Result<Flow>] = &[$(
                    |$host, $heap, args| {
                        let mut args = args.iter().copied();
                        $heap.pay(4)?;
                        $(let $native_arg = <$native_type>::from_slot(args.next().unwrap_or(0))?;)*
                        Ok($native_body.into_flow())
                    },
                )*];
                NATIVES[usize::from(id)](self, heap, args)
            }
        }
    };
}
pub(crate) use builtins;

//! Where in the heap the engine keeps a match's state.

use clix_vm::{Heap, Layout, LayoutId, Ref, Slot};

use crate::SeatId;

/// Declares numbered slots, and the list of their kinds.
macro_rules! slots {
    ($kinds:ident from $first:expr; $($(#[$doc:meta])* $name:ident: $kind:ident,)*) => {
        #[allow(clippy::upper_case_acronyms, non_camel_case_types)]
        enum Index { $($name,)* }
        $($(#[$doc])* pub const $name: usize = $first + Index::$name as usize;)*
        pub const $kinds: &[Kind] = &[$(Kind::$kind,)*];
    };
}

/// The engine's globals, which follow the world's.
pub(crate) mod root {
    use clix_vm::Kind;

    slots! {
        KINDS from clix_world::GLOBALS.len();
        SEAT_COUNT: Bits,
        /// The seats whose turns are skipped, as bits.
        OUT: Bits,
        /// Those of them that resigned or ran out of time, and answer nothing.
        GONE: Bits,
        ROUND: Bits,
        /// The turn block being played, and how many of its names have begun.
        BLOCK: Bits,
        BEGUN: Bits,
        TURN: Bits,
        /// A block with what each seat's turn is waiting for.
        ASKS: Ref,
        /// The seats whose turns are waiting, as bits.
        ASKING: Bits,
        /// The question that the running turn is suspending on.
        NEW_ASK: Ref,
        /// Whether the pick that has just returned is to be made again.
        AGAIN: Bits,
        ME: Ref,
        /// One more than the seat that `me` is, or 0 if it is none.
        MY_SEAT: Bits,
        PICKED: Ref,
        CAPTURED: Bits,
        LAST_LINE: Ref,
        EVERYONE: Ref,
        /// How often chance has been drawn on.
        DRAWS: Bits,
        /// The viewers from whom anything has ever been hidden.
        VEILED: Bits,
        OVER: Bits,
        WINNERS: Bits,
        MESSAGE: Ref,
    }
}

/// The fields of a question that a turn is waiting on.
pub(crate) mod ask {
    use clix_vm::{Kind, LayoutId};

    pub const LAYOUT: LayoutId = clix_world::NEXT_LAYOUT;
    slots! {
        KINDS from 0;
        FIBER: Ref,
        /// Who answers, which inside `as` is not whose turn it is.
        SEAT: Bits,
        CHOICE: Bits,
        OPTIONS: Ref,
        BUTTONS: Ref,
        PROMPT: Ref,
        // Turns that are played together each have their own of these.
        PICKED: Ref,
        CAPTURED: Bits,
        LAST_LINE: Ref,
    }
}

/// The fields of a `Move`.
pub(crate) mod step {
    use clix_vm::{Kind, LayoutId};

    pub const LAYOUT: LayoutId = LayoutId(super::ask::LAYOUT.0 + 1);
    slots! {
        KINDS from 0;
        PIECE: Ref,
        FROM: Bits,
        TO: Bits,
        /// Counting from 1.
        RULE: Bits,
    }
}

pub(crate) const FIRST_CLASS: LayoutId = LayoutId(step::LAYOUT.0 + 1);

pub(crate) fn globals() -> Layout {
    [&clix_world::GLOBALS, root::KINDS].concat()
}

pub(crate) fn records() -> Vec<Layout> {
    [clix_world::records(), vec![ask::KINDS.to_vec(), step::KINDS.to_vec()]].concat()
}

#[inline]
pub(crate) fn global_ref(heap: &Heap, global: usize) -> Ref {
    Ref::of(heap.global(global))
}

#[inline]
pub(crate) fn seat_count(heap: &Heap) -> usize {
    heap.global(root::SEAT_COUNT) as usize
}

#[inline]
pub(crate) fn increment(heap: &mut Heap, global: usize) {
    heap.set_global(global, heap.global(global) + 1);
}

/// A set of seats, and perhaps the spectators.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Viewers(pub(crate) Slot);

impl Viewers {
    pub(crate) const ALL: Self = Self(Slot::MAX);

    /// One seat, or the spectators.
    #[inline]
    pub fn of(seat: Option<SeatId>) -> Self {
        Self(1 << seat.map_or(63, |seat| seat.0))
    }

    #[inline]
    pub(crate) fn first_seats(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    #[inline]
    pub fn has(self, seat: Option<SeatId>) -> bool {
        self.0 & Self::of(seat).0 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// In order of play.
    #[inline]
    pub fn seats(self) -> impl Iterator<Item = SeatId> {
        let mut bits = self.0 as u32;
        std::iter::from_fn(move || {
            let seat = (bits != 0).then(|| SeatId(bits.trailing_zeros() as u16));
            bits &= bits.wrapping_sub(1);
            seat
        })
    }
}

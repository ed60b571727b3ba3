//! Suspended calls, as one object in the heap.
//!
//! A fiber holds the count of its references, those references, and then the count of its frames,
//! each of which is a slot followed by the other values that it holds.

use crate::heap::canonical;
use crate::machine::{Frame, window};
use crate::{Kind, LayoutId, Machine, Program, Ref, Result, Slot, limits};

/// Where a frame's next instruction, base and result lie in its slot.
const BASE_SHIFT: u32 = 32;
const RESULT_SHIFT: u32 = 56;
const _: () = assert!(limits::MATCH.calls * limits::REGISTERS < 1 << (RESULT_SHIFT - BASE_SHIFT));

impl Machine {
    /// Moves the frames, and the values that they hold, to the heap.
    pub(crate) fn freeze(&mut self, program: &Program) -> Result<Ref> {
        let (mut refs, mut values) = (0, 0);
        for frame in &self.frames {
            let held = program.held_before(frame.pc);
            refs += usize::from(held.refs);
            values += usize::from(held.count);
        }
        let fiber = self.heap.block_as(LayoutId::MIXED, 2 + self.frames.len() + values)?;
        let slots = self.heap.fresh_slots(fiber);
        slots[0] = refs as Slot;
        slots[1 + refs] = self.frames.len() as Slot;
        let (mut next_ref, mut next) = (1, 2 + refs);
        for frame in &self.frames {
            slots[next] = Slot::from(frame.pc)
                | Slot::from(frame.base) << BASE_SHIFT
                | Slot::from(frame.result) << RESULT_SHIFT;
            next += 1;
            program.each_held(frame, |place, kind| {
                let (value, cursor) =
                    (self.stack[place], if kind == Kind::Ref { &mut next_ref } else { &mut next });
                slots[*cursor] = if kind == Kind::Float { canonical(value) } else { value };
                *cursor += 1;
            });
        }
        Ok(fiber)
    }

    /// Puts a fiber's frames back on the stack, but for the innermost, which it gives.
    pub(crate) fn thaw(&mut self, program: &Program, fiber: Ref) -> Frame {
        let Self { heap, stack, frames } = self;
        let slots = heap.slots(fiber);
        let refs = slots[0] as usize;
        let (mut next_ref, mut next, callers) = (1, 2 + refs, slots[1 + refs] as usize - 1);
        frames.clear();
        loop {
            let (packed, base_bits) = (slots[next], (1 << (RESULT_SHIFT - BASE_SHIFT)) - 1);
            let base = (packed >> BASE_SHIFT) as u32 & base_bits;
            let frame = Frame { pc: packed as u32, base, result: (packed >> RESULT_SHIFT) as u8 };
            next += 1;
            window(stack, base);
            program.each_held(&frame, |place, kind| {
                let cursor = if kind == Kind::Ref { &mut next_ref } else { &mut next };
                stack[place] = slots[*cursor];
                *cursor += 1;
            });
            if frames.len() == callers {
                return frame;
            }
            frames.push(frame);
        }
    }
}

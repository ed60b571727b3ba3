//! Suspended calls, as one object in the heap.
//!
//! A fiber holds the count of its references, those references, and then the count of its frames,
//! two slots for each, and the other values that they hold.

use crate::heap::canonical;
use crate::machine::Frame;
use crate::{Kind, LayoutId, Machine, Program, Ref, Result, Slot};

impl Machine {
    /// Moves the frames, and the values that they hold, to the heap.
    pub(crate) fn freeze(&mut self, program: &Program) -> Result<Ref> {
        let (mut refs, mut values) = (0, 0);
        Self::held(&self.frames, program).for_each(|(_, kind)| {
            refs += usize::from(kind == Kind::Ref);
            values += 1;
        });
        let fiber = self.heap.block_as(LayoutId::MIXED, 2 + 2 * self.frames.len() + values)?;
        let slots = self.heap.fresh_slots(fiber);
        slots[0] = refs as Slot;
        slots[1 + refs] = self.frames.len() as Slot;
        let (mut next_ref, mut next) = (1, 2 + refs);
        for frame in &self.frames {
            slots[next] = Slot::from(frame.pc);
            slots[next + 1] = Slot::from(frame.base) << 8 | Slot::from(frame.result);
            next += 2;
        }
        Self::held(&self.frames, program).for_each(|(place, kind)| {
            let cursor = if kind == Kind::Ref { &mut next_ref } else { &mut next };
            slots[*cursor] =
                if kind == Kind::Float { canonical(self.stack[place]) } else { self.stack[place] };
            *cursor += 1;
        });
        Ok(fiber)
    }

    /// Puts a fiber's frames back on the stack, and takes off the innermost.
    pub(crate) fn thaw(&mut self, program: &Program, fiber: Ref) -> Frame {
        let slots = self.heap.slots(fiber);
        let refs = slots[0] as usize;
        let (mut next_ref, mut next) = (1, 2 + refs);
        self.frames.clear();
        for _ in 0..slots[1 + refs] {
            let (pc, place) = (slots[next], slots[next + 1]);
            self.frames.push(Frame { pc: pc as u32, base: (place >> 8) as u32, result: place as u8 });
            next += 2;
        }
        let innermost = self.frames[self.frames.len() - 1];
        self.reserve_frame(innermost.base as usize);
        let slots = self.heap.slots(fiber);
        Self::held(&self.frames, program).for_each(|(place, kind)| {
            let cursor = if kind == Kind::Ref { &mut next_ref } else { &mut next };
            self.stack[place] = slots[*cursor];
            *cursor += 1;
        });
        self.frames.pop();
        innermost
    }
}

//! The hash of a heap: of what the globals reach, whatever the addresses.

use std::hash::Hasher;

use super::{Heap, Kind, Layout, LayoutId, Ref, canonical};
use crate::value::referent;

impl Heap {
    pub fn digest(&self, layouts: &[Layout], hasher: &mut impl Hasher) {
        // Objects are numbered as they are first met, and a reference is hashed as that number.
        let mut numbers = vec![0_u32; self.top];
        let mut queue = vec![Ref::GLOBALS];
        let mut done = 0;
        while let Some(&object) = queue.get(done) {
            done += 1;
            let size = self.size(object, layouts);
            hasher.write_u64((size as u64) << 32 | u64::from(self.words[object.index()] as u32));
            if self.layout(object) == LayoutId::TEXT {
                hasher.write(self.text_bytes(object));
                continue;
            }
            for field in 0..size {
                let slot = self.get(object, field);
                hasher.write_u64(match self.kind_of(object, field, layouts) {
                    Kind::Bits => slot,
                    Kind::Float => canonical(slot),
                    Kind::Ref if referent(slot).is_null() => slot,
                    Kind::Ref => {
                        if numbers[slot as usize] == 0 {
                            queue.push(Ref::of(slot));
                            numbers[slot as usize] = queue.len() as u32;
                        }
                        u64::from(numbers[slot as usize])
                    }
                });
            }
        }
    }
}

//! What a program that runs by itself has besides its heap: somewhere to print, and chance.

use std::io::{self, Write};

use clix_vm::{Fault, Flow, Heap, Ref, Result, Slot, Types};

use crate::chance;

/// The bits of a float's fraction, with the one that is implied.
const PRECISION: u64 = 1 << f64::MANTISSA_DIGITS;

pub(super) struct Console<'a> {
    pub types: &'a Types,
    pub out: &'a mut dyn Write,
    /// Why the output stopped, and the program with it.
    pub broken: Option<io::Error>,
    pub seed: u64,
    pub draws: u64,
}

impl Console<'_> {
    pub fn print(&mut self, heap: &mut Heap, line: Ref) -> Result<Flow> {
        heap.pay(20 + heap.text_bytes(line).len())?;
        self.broken =
            self.out.write_all(heap.text_bytes(line)).and_then(|()| self.out.write_all(b"\n")).err();
        Ok(if self.broken.is_some() { Flow::Halt } else { Flow::Value(0) })
    }

    pub fn below(&mut self, heap: &mut Heap, bound: Slot) -> Result<Slot> {
        if bound as i64 <= 0 {
            return Err(Fault::script(format!(
                "no whole number is from 0 up to, and without, {}",
                bound as i64
            )));
        }
        heap.pay(10)?;
        self.draws += 1;
        Ok(chance::seeded(self.seed, self.draws - 1, bound))
    }

    pub fn fraction(&mut self, heap: &mut Heap) -> Result<f64> {
        Ok(self.below(heap, PRECISION)? as f64 / PRECISION as f64)
    }

    pub fn shuffle(&mut self, heap: &mut Heap, sequence: Slot) -> Result<()> {
        heap.shuffle(self.types, sequence, |heap, bound| self.below(heap, bound))
    }
}

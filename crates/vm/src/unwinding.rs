//! Finds the `try` that a throw or a fault ends in. A `try` in which nothing goes wrong costs nothing.

use crate::machine::Frame;
use crate::{Fault, FaultKind, Jump, Machine, Op, Pc, Program, Ref, Reg, Result, Slot};

/// Characters of a thrown value that are shown when nothing catches it.
const SHOWN: usize = 2000;

pub(crate) enum Trouble {
    Thrown(Slot),
    Fault(Box<Fault>),
}

impl Machine {
    /// With the failed frame last of all, gives the place and base at which to go on.
    #[cold]
    pub(crate) fn unwind(&mut self, program: &Program, trouble: Trouble) -> Result<(Pc, u32)> {
        let is_final = matches!(&trouble, Trouble::Fault(fault) if fault.kind != FaultKind::Script);
        let guard = self.frames.iter().enumerate().rev().filter(|_| !is_final).find_map(|(depth, frame)| {
            let opening = program.guard(frame.pc - 1)?;
            match program.code[opening as usize] {
                Op::Try { d, jump, .. } => Some((depth, opening, d, jump)),
                _ => None,
            }
        });
        match (guard, trouble) {
            (Some((depth, opening, d, handler)), trouble) => {
                self.heap.pay(20 + self.frames.len() - depth + handler.fuel as usize)?;
                self.frames.truncate(depth + 1);
                self.frames[depth].pc = opening + 1;
                self.catch(program, trouble, d, handler)
            }
            (None, Trouble::Fault(fault)) => Err(fault),
            (None, Trouble::Thrown(value)) => {
                let text = self.heap.explain(&program.types, value)?;
                Err(Fault::thrown(self.heap.text(text).chars().take(SHOWN).collect()))
            }
        }
    }

    /// The last frame is back at its `try`, and so holds just what the handler expects.
    fn catch(&mut self, program: &Program, trouble: Trouble, d: Reg, handler: Jump) -> Result<(Pc, u32)> {
        let value = match trouble {
            Trouble::Thrown(value) => value,
            Trouble::Fault(fault) => {
                if self.heap.is_due_for_collection() {
                    self.collect(program)?;
                }
                self.heap.new_text(&fault.message).map(Ref::slot)?
            }
        };
        let base = self.frames.pop().map_or(0, |Frame { base, .. }| base);
        self.stack[base as usize + usize::from(d)] = value;
        Ok((handler.to, base))
    }
}

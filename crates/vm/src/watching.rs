//! Lets a debugger look on while a program runs. It can change nothing.

use std::fmt::Debug;

use crate::{Fault, Heap, Machine, Pc, Program, Slot};

/// Calls that a snapshot keeps, from the innermost.
const KEPT: usize = 100;

pub trait Watcher: Debug + Send + Sync {
    /// The host has called a function.
    fn begin(&self);
    /// At each [`Op::Probe`](crate::Op::Probe), and at a fault that nothing catches.
    fn see(&self, calls: Calls<'_>, fault: Option<&Fault>);
}

/// The calls that are under way.
#[derive(Clone, Copy)]
pub struct Calls<'a> {
    machine: &'a Machine,
    program: &'a Program,
}

/// A moment of a run, which outlasts it.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub heap: Heap,
    /// From the innermost: each call's instruction, and the registers that hold values.
    pub calls: Vec<(Pc, Vec<Slot>)>,
}

impl Calls<'_> {
    pub fn depth(self) -> usize {
        self.machine.frames.len()
    }

    /// The innermost call's instruction.
    pub fn pc(self) -> Option<Pc> {
        self.machine.frames.last().map(|frame| frame.pc - 1)
    }

    pub fn snapshot(self) -> Snapshot {
        let Machine { heap, stack, frames } = self.machine;
        let calls = frames.iter().rev().take(KEPT).map(|frame| {
            let held = usize::from(self.program.held_before(frame.pc).count);
            (frame.pc - 1, stack[frame.base as usize..][..held].to_vec())
        });
        Snapshot { heap: heap.clone(), calls: calls.collect() }
    }
}

impl Machine {
    /// The running frame is last of all.
    #[cold]
    pub(crate) fn show(&self, program: &Program, fault: Option<&Fault>) {
        if let Some(watcher) = &program.watcher {
            watcher.see(Calls { machine: self, program }, fault);
        }
    }
}

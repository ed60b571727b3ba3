//! A heap with the stack that runs code on it, and what it asks of its host.

use crate::{FuncId, Heap, Kind, Pc, Program, Ref, Reg, Result, Slot, limits};

/// What a host's built-in tells the machine to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Value(Slot),
    /// Put the running calls aside. [`Machine::resume`] gives the built-in its value.
    Suspend,
    /// Abandon the running calls.
    Halt,
}

/// The built-ins behind [`Op::Query`](crate::Op::Query) and [`Op::Native`](crate::Op::Native). Each
/// pays fuel for any work that grows with its input.
pub trait Host {
    fn query(&self, id: u8, heap: &mut Heap, args: [Slot; 3]) -> Result<Slot>;
    fn native(&mut self, id: u16, heap: &mut Heap, args: &[Slot]) -> Result<Flow>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Returned(Slot),
    /// With the suspended calls, as an object that the host must keep reachable.
    Suspended(Ref),
    Halted,
}

/// A caller, waiting for a value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// The instruction after its call.
    pub pc: Pc,
    pub base: u32,
    pub result: Reg,
}

/// Between runs the stack is empty, so a machine's state is its heap.
#[derive(Debug)]
pub struct Machine {
    pub heap: Heap,
    pub(crate) stack: Vec<Slot>,
    pub(crate) frames: Vec<Frame>,
}

impl Clone for Machine {
    fn clone(&self) -> Self {
        Self::new(self.heap.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.heap.clone_from(&source.heap);
    }
}

impl Machine {
    pub fn new(heap: Heap) -> Self {
        Self { heap, stack: Vec::new(), frames: Vec::new() }
    }

    /// Runs a function. Objects may move meanwhile, so no [`Ref`] outside the heap outlasts a run.
    #[inline]
    pub fn call(
        &mut self,
        program: &Program,
        host: &mut impl Host,
        func: FuncId,
        args: &[Slot],
    ) -> Result<Exit> {
        let function = program.functions[func.index()];
        self.frames.clear();
        self.reserve_frame(0);
        for (register, &arg) in self.stack.iter_mut().zip(args) {
            *register = arg;
        }
        self.heap.pay(function.length as usize)?;
        self.run(program, host, function.start, 0)
    }

    /// Goes on with suspended calls, which stay as they are and can be resumed again.
    #[inline]
    pub fn resume(
        &mut self,
        program: &Program,
        host: &mut impl Host,
        fiber: Ref,
        value: Slot,
    ) -> Result<Exit> {
        let frame = self.thaw(program, fiber);
        self.stack[frame.base as usize + usize::from(frame.result)] = value;
        self.run(program, host, frame.pc, frame.base as usize)
    }

    #[inline]
    pub(crate) fn reserve_frame(&mut self, base: usize) {
        if self.stack.len() < base + limits::REGISTERS {
            self.stack.resize(base + limits::REGISTERS + 64, 0);
        }
    }

    /// The place on the stack and the kind of each value that the frames hold.
    pub(crate) fn held<'a>(
        frames: &'a [Frame],
        program: &'a Program,
    ) -> impl Iterator<Item = (usize, Kind)> + 'a {
        frames.iter().flat_map(|frame| {
            program.held_at(frame.pc - 1).map(|held| (frame.base as usize + usize::from(held.reg), held.kind))
        })
    }

    /// Collects garbage, with the frames' registers as roots.
    #[cold]
    pub(crate) fn collect(&mut self, program: &Program) -> Result<()> {
        let refs = Self::held(&self.frames, program).filter(|(_, kind)| *kind == Kind::Ref);
        let places: Vec<usize> = refs.map(|(place, _)| place).collect();
        let mut roots: Vec<Slot> = places.iter().map(|&place| self.stack[place]).collect();
        self.heap.collect(&program.layouts, &mut roots)?;
        for (place, root) in places.into_iter().zip(roots) {
            self.stack[place] = root;
        }
        Ok(())
    }
}

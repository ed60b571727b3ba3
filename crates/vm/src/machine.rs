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
    fn query(&self, id: u8, heap: &mut Heap, args: Operands<'_>) -> Result<Slot>;
    fn native(&mut self, id: u16, heap: &mut Heap, args: &[Slot]) -> Result<Flow>;
}

pub(crate) type Registers = [Slot; limits::REGISTERS];

/// The registers of the frame at `base`.
#[inline(always)]
pub(crate) fn window(stack: &mut Vec<Slot>, base: u32) -> &mut Registers {
    let (start, end) = (base as usize, base as usize + limits::REGISTERS);
    if stack.len() < end {
        return grow(stack, start);
    }
    (&mut stack[start..end]).try_into().expect("the slice is as long as a frame")
}

#[cold]
fn grow(stack: &mut Vec<Slot>, start: usize) -> &mut Registers {
    stack.resize(2 * start + limits::REGISTERS + 64, 0);
    stack[start..].first_chunk_mut().expect("the stack has room for a frame")
}

/// A query's arguments, each read from its register only when it is asked for.
pub struct Operands<'a> {
    pub(crate) registers: &'a Registers,
    pub(crate) names: std::slice::Iter<'a, Reg>,
}

impl Iterator for Operands<'_> {
    type Item = Slot;

    #[inline(always)]
    fn next(&mut self) -> Option<Slot> {
        self.names.next().map(|&name| self.registers[usize::from(name)])
    }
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
        if let Some(watcher) = &program.watcher {
            watcher.begin();
        }
        for (register, &arg) in window(&mut self.stack, 0).iter_mut().zip(args) {
            *register = arg;
        }
        self.heap.pay(function.fuel as usize)?;
        self.run(program, host, function.to, 0)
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
        self.run(program, host, frame.pc, frame.base)
    }

    /// Collects garbage, with the frames' registers as roots.
    #[cold]
    pub(crate) fn collect(&mut self, program: &Program) -> Result<()> {
        let mut places = Vec::new();
        for frame in &self.frames {
            program.each_held(frame, |place, kind| places.extend((kind == Kind::Ref).then_some(place)));
        }
        let mut roots: Vec<Slot> = places.iter().map(|&place| self.stack[place]).collect();
        self.heap.collect(&program.layouts, &mut roots)?;
        for (place, root) in places.into_iter().zip(roots) {
            self.stack[place] = root;
        }
        Ok(())
    }
}

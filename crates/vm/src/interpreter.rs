//! The loop that runs instructions.

use crate::machine::Frame;
use crate::{Exit, Fault, Flow, Host, Machine, Op, Pc, Program, Ref, Reg, Result, Slot, limits};

/// Why the inner loop gave up its hold on the stack.
enum Break {
    Exit(Exit),
    /// The instruction would allocate, and runs again after a collection.
    Collect,
    Suspend(Reg),
    Fault(Box<Fault>),
}

type Registers = [Slot; limits::REGISTERS];

#[inline(always)]
fn window(stack: &mut Vec<Slot>, base: usize) -> &mut Registers {
    if stack.len() < base + limits::REGISTERS {
        grow(stack);
    }
    stack[base..].first_chunk_mut().expect("the stack has room for a frame")
}

#[cold]
fn grow(stack: &mut Vec<Slot>) {
    stack.resize(2 * stack.len(), 0);
}

impl Machine {
    pub(crate) fn run(
        &mut self,
        program: &Program,
        host: &mut impl Host,
        pc: Pc,
        base: usize,
    ) -> Result<Exit> {
        let (mut pc, mut base) = (pc as usize, base);
        loop {
            let reason;
            (reason, pc, base) = self.interpret(program, host, pc, base);
            let here = |result| Frame { pc: pc as Pc, base: base as u32, result };
            let outcome = match reason {
                Break::Exit(exit) => return Ok(exit),
                Break::Suspend(result) => {
                    self.frames.push(here(result));
                    self.freeze(program).map(Exit::Suspended)
                }
                Break::Collect => {
                    self.frames.push(here(0));
                    match self.collect(program) {
                        Ok(()) => {
                            self.frames.pop();
                            pc -= 1;
                            continue;
                        }
                        Err(fault) => Err(fault),
                    }
                }
                Break::Fault(fault) => {
                    self.frames.push(here(0));
                    Err(fault)
                }
            };
            return outcome.map_err(|mut fault| {
                fault.trace = self.frames.iter().rev().map(|frame| frame.pc - 1).collect();
                fault
            });
        }
    }

    /// Also returns the next instruction and the frame's base.
    #[inline(never)]
    fn interpret(
        &mut self,
        program: &Program,
        host: &mut impl Host,
        mut pc: usize,
        mut base: usize,
    ) -> (Break, usize, usize) {
        let Self { heap, stack, frames } = self;
        let code = &program.code[..];
        let mut registers = window(stack, base);

        macro_rules! r {
            ($register:expr) => {
                registers[usize::from($register)]
            };
        }
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(fault) => return (Break::Fault(fault), pc, base),
                }
            };
        }
        macro_rules! object {
            ($register:expr) => {
                attempt!(Ref::of(r!($register)).checked())
            };
        }
        macro_rules! float {
            ($register:expr) => {
                f64::from_bits(r!($register))
            };
        }
        macro_rules! divisor {
            ($register:expr) => {
                attempt!(nonzero(r!($register)))
            };
        }
        macro_rules! jump_if {
            ($condition:expr, $to:expr) => {
                if $condition {
                    let to = $to as usize;
                    if to < pc {
                        attempt!(heap.pay(pc - to));
                    }
                    pc = to;
                }
            };
        }
        macro_rules! before_allocating {
            () => {
                if heap.is_due_for_collection() {
                    return (Break::Collect, pc, base);
                }
            };
        }

        loop {
            let op = &code[pc];
            pc += 1;
            match *op {
                Op::Move { d, a } => r!(d) = r!(a),
                Op::Small { d, value } => r!(d) = value as Slot,
                Op::Wide { d, index } => r!(d) = program.wide[index as usize],

                Op::AddInt { d, a, b } => r!(d) = (r!(a) as i32).wrapping_add(r!(b) as i32) as Slot,
                Op::AddSmall { d, a, value } => r!(d) = (r!(a) as i32).wrapping_add(value) as Slot,
                Op::SubInt { d, a, b } => r!(d) = (r!(a) as i32).wrapping_sub(r!(b) as i32) as Slot,
                Op::MulInt { d, a, b } => r!(d) = (r!(a) as i32).wrapping_mul(r!(b) as i32) as Slot,
                Op::DivInt { d, a, b } => r!(d) = (r!(a) as i32).wrapping_div(divisor!(b) as i32) as Slot,
                Op::AddLong { d, a, b } => r!(d) = r!(a).wrapping_add(r!(b)),
                Op::SubLong { d, a, b } => r!(d) = r!(a).wrapping_sub(r!(b)),
                Op::MulLong { d, a, b } => r!(d) = r!(a).wrapping_mul(r!(b)),
                Op::DivLong { d, a, b } => r!(d) = (r!(a) as i64).wrapping_div(divisor!(b)) as Slot,
                Op::Rem { d, a, b } => r!(d) = (r!(a) as i64).wrapping_rem(divisor!(b)) as Slot,
                Op::AddFloat { d, a, b } => r!(d) = (float!(a) + float!(b)).to_bits(),
                Op::SubFloat { d, a, b } => r!(d) = (float!(a) - float!(b)).to_bits(),
                Op::MulFloat { d, a, b } => r!(d) = (float!(a) * float!(b)).to_bits(),
                Op::DivFloat { d, a, b } => r!(d) = (float!(a) / float!(b)).to_bits(),
                Op::RemFloat { d, a, b } => r!(d) = (float!(a) % float!(b)).to_bits(),
                Op::ToFloat { d, a } => r!(d) = (r!(a) as i64 as f64).to_bits(),

                Op::Jump { to } => jump_if!(true, to),
                Op::IfEq { a, b, to } => jump_if!(r!(a) == r!(b), to),
                Op::IfNe { a, b, to } => jump_if!(r!(a) != r!(b), to),
                Op::IfLt { a, b, to } => jump_if!((r!(a) as i64) < r!(b) as i64, to),
                Op::IfLe { a, b, to } => jump_if!(r!(a) as i64 <= r!(b) as i64, to),
                Op::IfEqSmall { a, value, to } => jump_if!(r!(a) == value as Slot, to),
                Op::IfNeSmall { a, value, to } => jump_if!(r!(a) != value as Slot, to),
                Op::IfLtSmall { a, value, to } => jump_if!((r!(a) as i64) < i64::from(value), to),
                Op::IfGeSmall { a, value, to } => jump_if!(r!(a) as i64 >= i64::from(value), to),
                Op::IfEqFloat { a, b, when, to } => jump_if!((float!(a) == float!(b)) == when, to),
                Op::IfLtFloat { a, b, when, to } => jump_if!((float!(a) < float!(b)) == when, to),
                Op::IfLeFloat { a, b, when, to } => jump_if!((float!(a) <= float!(b)) == when, to),
                Op::IfEqText { a, b, when, to } => {
                    jump_if!(attempt!(heap.same_text(Ref::of(r!(a)), Ref::of(r!(b)))) == when, to);
                }
                Op::IfIs { a, layout, to } => jump_if!(heap.layout(Ref::of(r!(a))) == layout, to),
                Op::IfIsNot { a, layout, to } => jump_if!(heap.layout(Ref::of(r!(a))) != layout, to),
                Op::Count { a, b, to } => {
                    r!(a) = r!(a).wrapping_add(1);
                    jump_if!((r!(a) as i64) < r!(b) as i64, to);
                }
                Op::Each { d, a, b, to } => {
                    let (list, index) = (object!(a), r!(b) as usize);
                    if index < heap.length(list) {
                        r!(d) = heap.item(list, index);
                        r!(b) += 1;
                        jump_if!(true, to);
                    }
                }

                Op::GetGlobal { d, index } => r!(d) = heap.global(index as usize),
                Op::SetGlobal { a, index } => heap.set_global(index as usize, r!(a)),
                Op::GetField { d, a, field } => r!(d) = heap.get(object!(a), field.into()),
                Op::SetField { a, b, field } => heap.set(object!(a), field.into(), r!(b)),
                Op::New { d, layout, fields } => {
                    before_allocating!();
                    r!(d) = attempt!(heap.record(layout, fields.into())).slot();
                }
                Op::NewList { d, items, capacity } => {
                    before_allocating!();
                    r!(d) = attempt!(heap.new_list(items, capacity as usize)).slot();
                }
                Op::Length { d, a } => r!(d) = heap.length(object!(a)) as Slot,
                Op::GetItem { d, a, b } => {
                    let list = Ref::of(r!(a));
                    r!(d) = heap.item(list, attempt!(heap.checked_index(list, r!(b))));
                }
                Op::SetItem { a, b, c } => {
                    let list = Ref::of(r!(a));
                    heap.set_item(list, attempt!(heap.checked_index(list, r!(b))), r!(c));
                }
                Op::Push { a, b } => {
                    before_allocating!();
                    attempt!(heap.push(object!(a), r!(b)));
                }

                Op::Call { d, args, func } => {
                    let function = program.functions[func.index()];
                    attempt!(heap.pay(function.length as usize));
                    if frames.len() >= limits::CALL_DEPTH {
                        return (Break::Fault(Fault::depth("calls", limits::CALL_DEPTH)), pc, base);
                    }
                    frames.push(Frame { pc: pc as Pc, base: base as u32, result: d });
                    base += usize::from(args);
                    registers = window(stack, base);
                    pc = function.start as usize;
                }
                Op::Return { a } => {
                    let value = r!(a);
                    let Some(caller) = frames.pop() else {
                        return (Break::Exit(Exit::Returned(value)), pc, base);
                    };
                    (pc, base) = (caller.pc as usize, caller.base as usize);
                    registers = window(stack, base);
                    r!(caller.result) = value;
                }
                Op::Intrinsic { d, args, count, which } => {
                    before_allocating!();
                    r!(d) = attempt!(which.run(heap, &registers[args.into()..][..count.into()]));
                }
                Op::Native { d, args, count, id } => {
                    before_allocating!();
                    match attempt!(host.native(id, heap, &registers[args.into()..][..count.into()])) {
                        Flow::Value(value) => r!(d) = value,
                        Flow::Suspend => return (Break::Suspend(d), pc, base),
                        Flow::Halt => return (Break::Exit(Exit::Halted), pc, base),
                    }
                }
                Op::Query { d, a, b, c, id } => r!(d) = attempt!(host.query(id, heap, [r!(a), r!(b), r!(c)])),
                Op::IfQuery { a, b, id, to } => {
                    jump_if!(attempt!(host.query(id, heap, [r!(a), r!(b), 0])) != 0, to)
                }
                Op::IfNotQuery { a, b, id, to } => {
                    jump_if!(attempt!(host.query(id, heap, [r!(a), r!(b), 0])) == 0, to);
                }

                Op::Mark => attempt!(heap.mark()),
                Op::Undo { keep_new } => heap.undo(keep_new),
            }
        }
    }
}

#[inline]
fn nonzero(divisor: Slot) -> Result<i64> {
    if divisor == 0 { Err(Fault::script("this divides by zero")) } else { Ok(divisor as i64) }
}

//! The loop that runs instructions.

use crate::machine::{Frame, window};
use crate::{Exit, Fault, Flow, Host, Machine, Op, Operands, Pc, Program, Ref, Reg, Result, Slot, limits};

/// Why the inner loop gave up its hold on the stack.
enum Break {
    Exit(Exit),
    /// The instruction would allocate, and runs again after a collection.
    Collect,
    Suspend(Reg),
    Fault(Box<Fault>),
}

impl Machine {
    pub(crate) fn run(
        &mut self,
        program: &Program,
        host: &mut impl Host,
        mut pc: Pc,
        mut base: u32,
    ) -> Result<Exit> {
        loop {
            let reason;
            (reason, pc, base) = self.interpret(program, host, pc, base);
            let here = |result| Frame { pc, base, result };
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
        pc: Pc,
        mut base: u32,
    ) -> (Break, Pc, u32) {
        let Self { heap, stack, frames } = self;
        let code = &program.code[..];
        let (mut rest, mut registers) = (code[pc as usize..].iter(), window(stack, base));

        macro_rules! r {
            ($register:expr) => {
                registers[usize::from($register)]
            };
        }
        macro_rules! pc {
            () => {
                (code.len() - rest.len()) as Pc
            };
        }
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(fault) => break Break::Fault(fault),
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
            ($condition:expr, $jump:expr) => {
                if $condition {
                    attempt!(heap.pay($jump.fuel as usize));
                    rest = code[$jump.to as usize..].iter();
                }
            };
        }
        macro_rules! query {
            ($query:expr) => {{
                let args = Operands { registers, names: $query.args.iter() };
                let value = attempt!(host.query($query.id, heap, args));
                r!($query.d) = value;
                value
            }};
        }
        macro_rules! before_allocating {
            () => {
                if heap.is_due_for_collection() {
                    break Break::Collect;
                }
            };
        }

        let reason = loop {
            let op = rest.next().expect("every function ends by returning");
            match *op {
                Op::Move { d, a } => r!(d) = r!(a),
                Op::Load { d, value } => r!(d) = value,

                Op::AddInt { d, a, b } => r!(d) = (r!(a) as i32).wrapping_add(r!(b) as i32) as Slot,
                Op::AddSmall { d, a, value } => r!(d) = (r!(a) as i32).wrapping_add(value) as Slot,
                Op::SubInt { d, a, b } => r!(d) = (r!(a) as i32).wrapping_sub(r!(b) as i32) as Slot,
                Op::MulInt { d, a, b } => r!(d) = (r!(a) as i32).wrapping_mul(r!(b) as i32) as Slot,
                Op::DivInt { d, a, b } => r!(d) = (r!(a) as i32).wrapping_div(divisor!(b) as i32) as Slot,
                Op::RemInt { d, a, b } => r!(d) = (r!(a) as i32).wrapping_rem(divisor!(b) as i32) as Slot,
                Op::AddLong { d, a, b } => r!(d) = r!(a).wrapping_add(r!(b)),
                Op::SubLong { d, a, b } => r!(d) = r!(a).wrapping_sub(r!(b)),
                Op::MulLong { d, a, b } => r!(d) = r!(a).wrapping_mul(r!(b)),
                Op::DivLong { d, a, b } => r!(d) = (r!(a) as i64).wrapping_div(divisor!(b)) as Slot,
                Op::RemLong { d, a, b } => r!(d) = (r!(a) as i64).wrapping_rem(divisor!(b)) as Slot,
                Op::AddFloat { d, a, b } => r!(d) = (float!(a) + float!(b)).to_bits(),
                Op::SubFloat { d, a, b } => r!(d) = (float!(a) - float!(b)).to_bits(),
                Op::MulFloat { d, a, b } => r!(d) = (float!(a) * float!(b)).to_bits(),
                Op::DivFloat { d, a, b } => r!(d) = (float!(a) / float!(b)).to_bits(),
                Op::RemFloat { d, a, b } => r!(d) = (float!(a) % float!(b)).to_bits(),
                Op::ToFloat { d, a } => r!(d) = (r!(a) as i64 as f64).to_bits(),

                Op::Jump { ref jump } => jump_if!(true, jump),
                Op::IfEq { a, b, ref jump } => jump_if!(r!(a) == r!(b), jump),
                Op::IfNe { a, b, ref jump } => jump_if!(r!(a) != r!(b), jump),
                Op::IfLt { a, b, ref jump } => jump_if!((r!(a) as i64) < r!(b) as i64, jump),
                Op::IfLe { a, b, ref jump } => jump_if!(r!(a) as i64 <= r!(b) as i64, jump),
                Op::IfEqSmall { a, value, ref jump } => jump_if!(r!(a) == value as Slot, jump),
                Op::IfNeSmall { a, value, ref jump } => jump_if!(r!(a) != value as Slot, jump),
                Op::IfLtSmall { a, value, ref jump } => jump_if!((r!(a) as i64) < i64::from(value), jump),
                Op::IfGeSmall { a, value, ref jump } => jump_if!(r!(a) as i64 >= i64::from(value), jump),
                Op::IfEqFloat { a, b, when, ref jump } => jump_if!((float!(a) == float!(b)) == when, jump),
                Op::IfLtFloat { a, b, when, ref jump } => jump_if!((float!(a) < float!(b)) == when, jump),
                Op::IfLeFloat { a, b, when, ref jump } => jump_if!((float!(a) <= float!(b)) == when, jump),
                Op::IfEqText { a, b, when, ref jump } => {
                    jump_if!(attempt!(heap.same_text(Ref::of(r!(a)), Ref::of(r!(b)))) == when, jump);
                }
                Op::IfIs { a, layout, when, ref jump } => {
                    jump_if!((heap.layout(Ref::of(r!(a))) == layout) == when, jump)
                }
                Op::Count { a, b, ref jump } => {
                    r!(a) = r!(a).wrapping_add(1);
                    jump_if!((r!(a) as i64) < r!(b) as i64, jump);
                }
                Op::Each { d, a, b, ref jump } => {
                    let (list, index) = (object!(a), r!(b) as usize);
                    if index < heap.length(list) {
                        r!(d) = heap.item(list, index);
                        r!(b) += 1;
                        jump_if!(true, jump);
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

                Op::Call { d, args, entry } => {
                    if frames.len() >= limits::CALL_DEPTH {
                        break Break::Fault(Fault::depth("calls", limits::CALL_DEPTH));
                    }
                    let caller = Frame { pc: pc!(), base, result: d };
                    jump_if!(true, entry);
                    frames.push(caller);
                    base += u32::from(args);
                    registers = window(stack, base);
                }
                Op::Return { a } => {
                    let value = r!(a);
                    let Some(caller) = frames.pop() else { break Break::Exit(Exit::Returned(value)) };
                    (rest, base) = (code[caller.pc as usize..].iter(), caller.base);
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
                        Flow::Suspend => break Break::Suspend(d),
                        Flow::Halt => break Break::Exit(Exit::Halted),
                    }
                }
                Op::Query { ref query } => _ = query!(query),
                Op::IfQuery { ref query, ref jump } => jump_if!(query!(query) != 0, jump),
                Op::IfNotQuery { ref query, ref jump } => jump_if!(query!(query) == 0, jump),

                Op::Mark => attempt!(heap.mark()),
                Op::Undo { keep_new } => heap.undo(keep_new),
            }
        };
        (reason, pc!(), base)
    }
}

#[inline]
fn nonzero(divisor: Slot) -> Result<i64> {
    if divisor == 0 { Err(Fault::script("this divides by zero")) } else { Ok(divisor as i64) }
}

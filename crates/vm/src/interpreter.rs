//! The loop that runs instructions.

use crate::machine::{Frame, window};
use crate::operators::{operate_quickly, relate_quickly};
use crate::unwinding::Trouble;
use crate::value::{self, referent};
use crate::{
    Exit, Fault, Flow, Host, LayoutId, Machine, Op, Operands, Pc, Program, Ref, Reg, Result, Slot, Type,
};

/// Why the inner loop gave up its hold on the stack.
enum Break {
    Exit(Exit),
    /// The instruction would allocate, and runs again after a collection.
    Collect,
    Suspend(Reg),
    Probe,
    Throw(Slot),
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
            let next = match reason {
                Break::Exit(exit) => return Ok(exit),
                Break::Suspend(result) => {
                    self.frames.push(here(result));
                    match self.freeze(program) {
                        Ok(fiber) => return Ok(Exit::Suspended(fiber)),
                        Err(fault) => Err(fault),
                    }
                }
                Break::Collect => {
                    self.frames.push(here(0));
                    self.collect(program).map(|()| self.frames.pop()).map(|_| (pc - 1, base))
                }
                Break::Probe => {
                    self.frames.push(here(0));
                    self.show(program, None);
                    self.frames.pop();
                    Ok((pc, base))
                }
                Break::Throw(value) => {
                    self.frames.push(here(0));
                    self.unwind(program, Trouble::Thrown(value))
                }
                Break::Fault(fault) => {
                    self.frames.push(here(0));
                    self.unwind(program, Trouble::Fault(fault))
                }
            };
            (pc, base) = next.map_err(|mut fault| {
                fault.trace = self.frames.iter().rev().map(|frame| frame.pc - 1).collect();
                self.show(program, Some(&fault));
                fault
            })?;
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
        let (code, types) = (&program.code[..], &program.types);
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
        macro_rules! within {
            ($register:expr, $size:expr) => {
                attempt!(within(r!($register), $size))
            };
        }
        macro_rules! call {
            ($d:expr, $args:expr, $entry:expr) => {{
                if frames.len() >= heap.room().calls {
                    break Break::Fault(Fault::depth("calls", heap.room().calls));
                }
                let caller = Frame { pc: pc!(), base, result: $d };
                jump_if!(true, $entry);
                frames.push(caller);
                base += u32::from($args);
                registers = window(stack, base);
            }};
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
                Op::SubInt { d, a, b } => r!(d) = (r!(a) as i32).wrapping_sub(r!(b) as i32) as Slot,
                Op::MulInt { d, a, b } => r!(d) = (r!(a) as i32).wrapping_mul(r!(b) as i32) as Slot,
                Op::DivInt { d, a, b } => r!(d) = (r!(a) as i32).wrapping_div(divisor!(b) as i32) as Slot,
                Op::RemInt { d, a, b } => r!(d) = (r!(a) as i32).wrapping_rem(divisor!(b) as i32) as Slot,
                Op::OtherInt { d, a, b, op } => {
                    r!(d) = op.on_ints(r!(a) as i32, r!(b) as i32).unwrap_or(0) as Slot;
                }
                Op::AddSmall { d, a, value } => r!(d) = (r!(a) as i32).wrapping_add(value) as Slot,
                Op::MulSmall { d, a, value } => r!(d) = (r!(a) as i32).wrapping_mul(value) as Slot,
                Op::ShiftUnsignedInt { d, a, count } => {
                    r!(d) = (r!(a) as u32).wrapping_shr(count.into()) as i32 as Slot;
                }

                Op::AddLong { d, a, b } => r!(d) = r!(a).wrapping_add(r!(b)),
                Op::SubLong { d, a, b } => r!(d) = r!(a).wrapping_sub(r!(b)),
                Op::MulLong { d, a, b } => r!(d) = r!(a).wrapping_mul(r!(b)),
                Op::DivLong { d, a, b } => r!(d) = (r!(a) as i64).wrapping_div(divisor!(b)) as Slot,
                Op::RemLong { d, a, b } => r!(d) = (r!(a) as i64).wrapping_rem(divisor!(b)) as Slot,
                Op::Xor { d, a, b } => r!(d) = r!(a) ^ r!(b),
                Op::OtherLong { d, a, b, op } => {
                    r!(d) = op.on_longs(r!(a) as i64, r!(b) as i64).unwrap_or(0) as Slot;
                }
                Op::AddLongBy { d, a, value } => r!(d) = r!(a).wrapping_add(value),
                Op::MulLongBy { d, a, value } => r!(d) = r!(a).wrapping_mul(value),
                Op::DivBy { d, a, value, inverse } => r!(d) = divide(r!(a), value, inverse).0,
                Op::RemBy { d, a, value, inverse } => r!(d) = divide(r!(a), value, inverse).1,
                Op::Mask { d, a, value } => r!(d) = r!(a) & value,
                Op::ShiftRight { d, a, count } => r!(d) = (r!(a) as i64).wrapping_shr(count.into()) as Slot,

                Op::AddFloat { d, a, b } => r!(d) = (float!(a) + float!(b)).to_bits(),
                Op::SubFloat { d, a, b } => r!(d) = (float!(a) - float!(b)).to_bits(),
                Op::MulFloat { d, a, b } => r!(d) = (float!(a) * float!(b)).to_bits(),
                Op::DivFloat { d, a, b } => r!(d) = (float!(a) / float!(b)).to_bits(),
                Op::OtherFloat { d, a, b, op } => {
                    // A remainder takes long when its operands are far apart.
                    attempt!(heap.pay(10));
                    r!(d) = op.on_floats(float!(a), float!(b)).unwrap_or(0.0).to_bits();
                }
                Op::AddFloatBy { d, a, value } => r!(d) = (float!(a) + f64::from_bits(value)).to_bits(),
                Op::MulFloatBy { d, a, value } => r!(d) = (float!(a) * f64::from_bits(value)).to_bits(),
                Op::ToFloat { d, a } => r!(d) = (r!(a) as i64 as f64).to_bits(),
                Op::Math { d, a, which } => r!(d) = which.apply(r!(a)),

                Op::Tag { d, a, tag } => r!(d) = value::tagged(tag, r!(a)),
                Op::WrapFloat { d, a } => r!(d) = value::of_float(r!(a)),
                Op::WrapLong { d, a } => {
                    before_allocating!();
                    r!(d) = attempt!(heap.wrap(Type::Long, r!(a)));
                }
                Op::UnwrapInt { d, a, ref to } => match value::as_int(r!(a)) {
                    Some(number) => r!(d) = number as Slot,
                    None => r!(d) = attempt!(heap.unwrap(types, r!(a), *to)),
                },
                Op::UnwrapFloat { d, a } => match value::as_float(r!(a)) {
                    Some(float) => r!(d) = float.to_bits(),
                    None => r!(d) = attempt!(heap.unwrap(types, r!(a), Type::Float)),
                },
                Op::Cast { d, a, family } => match family.has(heap.layout(referent(r!(a)))) {
                    true => r!(d) = r!(a),
                    false => r!(d) = attempt!(heap.unwrap(types, r!(a), Type::Object(family))),
                },
                Op::Unwrap { d, a, ref to } => r!(d) = attempt!(heap.unwrap(types, r!(a), *to)),
                Op::Operate { d, a, b, op } => {
                    if let Some(result) = operate_quickly(op, r!(a), r!(b)) {
                        r!(d) = result;
                    } else {
                        before_allocating!();
                        r!(d) = attempt!(heap.operate(types, op, r!(a), r!(b)));
                    }
                }
                Op::GetAny { d, a, b } => {
                    let list = referent(r!(a));
                    if heap.layout(list) == LayoutId::LIST {
                        r!(d) = heap.item(list, attempt!(heap.checked_index(list, r!(b))));
                    } else {
                        before_allocating!();
                        r!(d) = attempt!(heap.element(types, r!(a), &[r!(b)]));
                    }
                }
                Op::SetAny { a, b, c } => {
                    let list = referent(r!(a));
                    if heap.layout(list) == LayoutId::LIST {
                        heap.set_item(list, attempt!(heap.checked_index(list, r!(b))), r!(c));
                    } else {
                        attempt!(heap.set_element(types, r!(a), &[r!(b)], r!(c)));
                    }
                }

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
                Op::IfRelated { a, b, relation, when, ref jump } => {
                    let holds = match relate_quickly(relation, r!(a), r!(b)) {
                        Some(holds) => holds,
                        None => attempt!(heap.relate(types, relation, r!(a), r!(b))),
                    };
                    jump_if!(holds == when, jump);
                }
                Op::IfIs { a, family, when, ref jump } => {
                    jump_if!(family.has(heap.layout(referent(r!(a)))) == when, jump);
                }
                Op::Count { a, b, ref jump } => {
                    r!(a) = r!(a).wrapping_add(1);
                    jump_if!((r!(a) as i64) < r!(b) as i64, jump);
                }
                Op::Step { a, b, c, spare, ref jump } => {
                    let (step, end) = (r!(c) as i64, r!(b) as i64);
                    let (next, overflows) = (r!(a) as i64).overflowing_add(step);
                    r!(a) = next.wrapping_shl(spare.into()).wrapping_shr(spare.into()) as Slot;
                    jump_if!(!overflows && if step > 0 { next < end } else { next > end }, jump);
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
                Op::TextLength { d, a } => r!(d) = heap.text_length(object!(a)) as Slot,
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
                Op::MapGet { d, a, b } => r!(d) = attempt!(heap.map_get(object!(a), r!(b))).unwrap_or(0),
                Op::MapHas { d, a, b } => r!(d) = attempt!(heap.map_get(object!(a), r!(b))).is_some().into(),
                Op::MapTake { d, a, b } => r!(d) = attempt!(heap.map_remove(object!(a), r!(b))).unwrap_or(0),
                Op::MapPut { a, b, c } => {
                    before_allocating!();
                    attempt!(heap.map_put(object!(a), r!(b), r!(c)));
                }
                Op::GetSlot { d, a, b, length } => r!(d) = heap.get(Ref::of(r!(a)), within!(b, length)),
                Op::SetSlot { a, b, value, length } => {
                    heap.set(Ref::of(r!(a)), within!(b, length), r!(value))
                }
                Op::GetCell { d, a, b, c, rows, columns } => {
                    r!(d) =
                        heap.get(Ref::of(r!(a)), within!(b, rows) * columns as usize + within!(c, columns));
                }
                Op::SetCell { a, b, c, value, rows, columns } => {
                    let at = within!(b, rows) * columns as usize + within!(c, columns);
                    heap.set(Ref::of(r!(a)), at, r!(value));
                }
                Op::Offset { d, a, b, rows, columns } => {
                    r!(d) = (within!(a, rows) * columns as usize + within!(b, columns)) as Slot;
                }
                Op::Letter { d, a, b, first, stride } => match heap.ascii_at(Ref::of(r!(a)), r!(b)) {
                    Some(code) => r!(d) = first.slot() + Slot::from(code) * Slot::from(stride),
                    None => {
                        before_allocating!();
                        r!(d) = attempt!(heap.char_at(Ref::of(r!(a)), r!(b) as i64)).slot();
                    }
                },

                Op::Call { d, args, ref entry } => call!(d, args, entry),
                Op::CallMethod { d, args, table } => {
                    let layout = heap.layout(object!(args));
                    let entry = &program.methods[table.wrapping_add(layout.0.into()) as usize];
                    call!(d, args, entry);
                }
                Op::NotNull { a } => _ = object!(a),
                Op::Try { .. } => {}
                Op::Throw { a } => break Break::Throw(r!(a)),
                Op::Return { a } => {
                    let value = r!(a);
                    let Some(caller) = frames.pop() else { break Break::Exit(Exit::Returned(value)) };
                    (rest, base) = (code[caller.pc as usize..].iter(), caller.base);
                    registers = window(stack, base);
                    r!(caller.result) = value;
                }
                Op::Intrinsic { d, args, count, ref which } => {
                    before_allocating!();
                    r!(d) = attempt!(which.run(heap, types, &registers[args.into()..][..count.into()]));
                }
                Op::ShortIntrinsic { d, args: [a, b, c], count, ref which } => {
                    before_allocating!();
                    r!(d) = attempt!(which.run(heap, types, &[r!(a), r!(b), r!(c)][..count.into()]));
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
                Op::Probe => break Break::Probe,
            }
        };
        (reason, pc!(), base)
    }
}

#[inline]
fn nonzero(divisor: Slot) -> Result<i64> {
    if divisor == 0 { Err(Fault::zero()) } else { Ok(divisor as i64) }
}

/// The quotient and the remainder. A product with the inverse is the quotient, or rarely one too many.
#[inline(always)]
fn divide(integer: Slot, divisor: u32, inverse: u64) -> (Slot, Slot) {
    let size = (integer as i64).unsigned_abs();
    let mut quotient = ((u128::from(size) * u128::from(inverse)) >> 64) as u64;
    let mut rest = size.wrapping_sub(quotient.wrapping_mul(divisor.into()));
    if (rest as i64) < 0 {
        std::hint::cold_path();
        (quotient, rest) = (quotient - 1, rest.wrapping_add(divisor.into()));
    }
    if (integer as i64) < 0 { (quotient.wrapping_neg(), rest.wrapping_neg()) } else { (quotient, rest) }
}

/// A script's index into one dimension of a vector.
#[inline(always)]
fn within(index: Slot, size: u32) -> Result<usize> {
    if index < size.into() {
        Ok(index as usize)
    } else {
        Err(Fault::index(index as i64, "vector", size as usize))
    }
}

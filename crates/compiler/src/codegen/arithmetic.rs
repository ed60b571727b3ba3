//! Chooses the instruction for an operator, with a constant operand inside it where it can be.

use clix_vm::{Op, Reg, Slot};

use super::Generator;
use crate::ir::Arithmetic::{self, Add, And, Div, Mul, Rem, ShiftLeft, ShiftRight, ShiftUnsigned, Sub, Xor};
use crate::ir::{Const, Expr, Ty};

impl Generator<'_> {
    pub(super) fn arithmetic(&mut self, op: Arithmetic, left: &Expr, right: &Expr, ty: &Ty, d: Reg) -> Op {
        if *ty == Ty::Any {
            return Op::Operate { d, a: self.operand(left), b: self.operand(right), op };
        }
        let swaps = matches!(op, Add | Mul | And) && left.as_const().is_some();
        let (left, right) = if swaps { (right, left) } else { (left, right) };
        let a = self.operand(left);
        if let Some(op) = right.as_const().and_then(|constant| with_constant(op, ty, d, a, constant)) {
            return op;
        }
        let b = self.operand(right);
        match (ty, op) {
            (Ty::Float, Add) => Op::AddFloat { d, a, b },
            (Ty::Float, Sub) => Op::SubFloat { d, a, b },
            (Ty::Float, Mul) => Op::MulFloat { d, a, b },
            (Ty::Float, Div) => Op::DivFloat { d, a, b },
            (Ty::Float, _) => Op::OtherFloat { d, a, b, op },
            (Ty::Int, Add) => Op::AddInt { d, a, b },
            (Ty::Int, Sub) => Op::SubInt { d, a, b },
            (Ty::Int, Mul) => Op::MulInt { d, a, b },
            (Ty::Int, Div) => Op::DivInt { d, a, b },
            (Ty::Int, Rem) => Op::RemInt { d, a, b },
            (Ty::Int, ShiftLeft | ShiftRight | ShiftUnsigned) => Op::OtherInt { d, a, b, op },
            (_, Add) => Op::AddLong { d, a, b },
            (_, Sub) => Op::SubLong { d, a, b },
            (_, Mul) => Op::MulLong { d, a, b },
            (_, Div) => Op::DivLong { d, a, b },
            (_, Rem) => Op::RemLong { d, a, b },
            (_, Xor) => Op::Xor { d, a, b },
            _ => Op::OtherLong { d, a, b, op },
        }
    }
}

pub(super) fn with_constant(op: Arithmetic, ty: &Ty, d: Reg, a: Reg, constant: Const) -> Option<Op> {
    let value = match (constant, op) {
        (Const::Bits(value), _) if *ty != Ty::Float => value,
        (Const::Float(float), Add) => return Some(Op::AddFloatBy { d, a, value: float.to_bits() }),
        (Const::Float(float), Sub) => return Some(Op::AddFloatBy { d, a, value: (-float).to_bits() }),
        (Const::Float(float), Mul) => return Some(Op::MulFloatBy { d, a, value: float.to_bits() }),
        _ => return None,
    };
    let is_int = *ty == Ty::Int;
    let count = value as u8 & if is_int { 31 } else { 63 };
    Some(match op {
        Add | Sub => {
            let value = if op == Sub { value.wrapping_neg() } else { value };
            match is_int {
                true => Op::AddSmall { d, a, value: value as i32 },
                false => Op::AddLongBy { d, a, value: value as Slot },
            }
        }
        Mul if is_int => Op::MulSmall { d, a, value: value as i32 },
        Mul => Op::MulLongBy { d, a, value: value as Slot },
        Div | Rem => {
            let value = u32::try_from(value).ok().filter(|&divisor| divisor > 1)?;
            let inverse = u64::MAX / u64::from(value) + 1;
            if op == Div { Op::DivBy { d, a, value, inverse } } else { Op::RemBy { d, a, value, inverse } }
        }
        And => Op::Mask { d, a, value: value as Slot },
        ShiftRight => Op::ShiftRight { d, a, count },
        ShiftLeft if is_int => Op::MulSmall { d, a, value: 1 << count },
        ShiftLeft => Op::MulLongBy { d, a, value: 1 << count },
        ShiftUnsigned if is_int => Op::ShiftUnsignedInt { d, a, count },
        _ => return None,
    })
}

//! Code that reads and writes the elements of lists, vectors and texts.

use clix_vm::{Kind, Op, Reg};

use super::Generator;
use crate::ir::{Expr, Ty};

/// Where in a vector an element is.
enum Position {
    Slot { b: Reg, length: u32 },
    Cell { b: Reg, c: Reg, rows: u32, columns: u32 },
}

impl Generator<'_> {
    pub(super) fn get_item(&mut self, list: &Expr, index: &Expr, d: Reg) -> Op {
        let (a, b) = (self.operand(list), self.operand(index));
        match (&list.ty, &self.program.texts[..]) {
            (Ty::Text, &[first, second, ..]) => {
                Op::Letter { d, a, b, first, stride: (second.slot() - first.slot()) as u8 }
            }
            (Ty::Any, _) => Op::GetAny { d, a, b },
            _ => Op::GetItem { d, a, b },
        }
    }

    pub(super) fn set_item(&mut self, list: &Expr, index: &Expr, value: &Expr) -> Op {
        let (a, b, c) = (self.operand(list), self.operand(index), self.operand(value));
        if list.ty == Ty::Any { Op::SetAny { a, b, c } } else { Op::SetItem { a, b, c } }
    }

    pub(super) fn get_element(&mut self, vector: &Expr, indexes: &[Expr], d: Reg) -> Op {
        let a = self.operand(vector);
        match self.position(vector, indexes) {
            Position::Slot { b, length } => Op::GetSlot { d, a, b, length },
            Position::Cell { b, c, rows, columns } => Op::GetCell { d, a, b, c, rows, columns },
        }
    }

    pub(super) fn set_element(&mut self, vector: &Expr, indexes: &[Expr], value: &Expr) -> Op {
        let (a, position, value) =
            (self.operand(vector), self.position(vector, indexes), self.operand(value));
        match position {
            Position::Slot { b, length } => Op::SetSlot { a, b, value, length },
            Position::Cell { b, c, rows, columns } => Op::SetCell { a, b, c, value, rows, columns },
        }
    }

    fn position(&mut self, vector: &Expr, indexes: &[Expr]) -> Position {
        let Ty::Vector(id) = vector.ty else { unreachable!("only vectors have elements") };
        let shape = self.module.types.shape(id);
        let registers: Vec<Reg> = indexes.iter().map(|index| self.operand(index)).collect();
        let [mut b, ref middle @ .., c] = registers[..] else {
            return Position::Slot { b: registers[0], length: shape.length() as u32 };
        };
        let mut rows = shape.dimensions[0];
        for (&next, &columns) in middle.iter().zip(&shape.dimensions[1..]) {
            let d = self.free();
            self.emit(Op::Offset { d, a: b, b: next, rows, columns });
            (b, rows) = (self.hold(Kind::Bits), rows * columns);
        }
        Position::Cell { b, c, rows, columns: shape.dimensions[indexes.len() - 1] }
    }
}

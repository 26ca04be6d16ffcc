//! What an instruction reads, writes and may go on to.

use smallvec::{SmallVec, smallvec};

use super::{Instr, Label, Operand, Piece, Reg, Word};

impl Instr {
    pub fn written(&self) -> Option<Reg> {
        use Instr::*;
        match *self {
            Move { dst, .. } | Unary { dst, .. } | Binary { dst, .. } | Same { dst, .. } => Some(dst),
            Literal { dst, .. } | Concat { dst, .. } | ClassId { dst, .. } | InstanceOf { dst, .. } => Some(dst),
            New { dst, .. } | NewArray { dst, .. } | Length { dst, .. } => Some(dst),
            GetField { dst, .. } | GetStatic { dst, .. } | GetItem { dst, .. } => Some(dst),
            Call { dst, .. } => dst,
            _ => None,
        }
    }

    pub fn operands(&self) -> SmallVec<[Operand; 4]> {
        use Instr::*;
        match *self {
            Move { src: a, .. } | Unary { src: a, .. } | NewArray { length: a, .. } | Length { array: a, .. } => {
                smallvec![a]
            }
            GetField { object: a, .. } | InstanceOf { object: a, .. } | CheckCast { object: a, .. } => smallvec![a],
            SetStatic { value: a, .. } | Branch { condition: a, .. } | Switch { value: a, .. } => smallvec![a],
            Return { value: Some(a) } | Throw { exception: a } => smallvec![a],
            Binary { left, right, .. } | Same { left, right, .. } => smallvec![left, right],
            SetField { object, value, .. } => smallvec![object, value],
            GetItem { array, index, .. } => smallvec![array, index],
            SetItem { array, index, value } => smallvec![array, index, value],
            Call { ref arguments, .. } => arguments.iter().copied().collect(),
            Concat { ref pieces, .. } => pieces.iter().filter_map(Piece::operand).collect(),
            _ => SmallVec::new(),
        }
    }

    pub fn read(&self) -> impl Iterator<Item = Reg> + use<> {
        self.operands().into_iter().filter_map(|operand| match operand {
            Operand::Reg(register) => Some(register),
            _ => None,
        })
    }

    /// Its whole numbers, each alone, and its texts.
    pub fn literals(&self) -> Vec<Vec<Word>> {
        let text = |units: &[u16]| units.iter().map(|&unit| unit.into()).collect();
        let numbers = self.operands().into_iter().filter_map(|operand| match operand {
            Operand::Const(sort, word) if sort.is_integer() => Some(vec![word]),
            _ => None,
        });
        match self {
            Instr::Literal { text: units, .. } => vec![text(units)],
            Instr::Switch { cases, .. } => cases.iter().map(|case| vec![case.0.into()]).collect(),
            _ => numbers.collect(),
        }
    }

    /// Where it may jump to, handlers aside.
    pub fn jumps(&self) -> SmallVec<[Label; 2]> {
        match *self {
            Instr::Jump { target } | Instr::Branch { target, .. } | Instr::Repeat { head: target } => smallvec![target],
            Instr::Switch { ref cases, default, .. } => cases.iter().map(|case| case.1).chain([default]).collect(),
            _ => SmallVec::new(),
        }
    }

    pub fn falls_through(&self) -> bool {
        use Instr::*;
        !matches!(self, Jump { .. } | Switch { .. } | Repeat { .. } | Return { .. } | Throw { .. })
    }

    /// Whether it only computes a register from registers, and cannot throw.
    pub fn is_arithmetic(&self) -> bool {
        match *self {
            Instr::Move { .. } | Instr::Unary { .. } => true,
            Instr::Binary { op, sort, right, .. } => {
                !op.throws_on_zero(sort) || matches!(right, Operand::Const(_, divisor) if divisor != 0)
            }
            _ => false,
        }
    }
}

impl Piece {
    pub fn operand(&self) -> Option<Operand> {
        match *self {
            Piece::Literal(_) => None,
            Piece::Primitive(_, operand) | Piece::Text(operand) => Some(operand),
        }
    }
}

/// Where a switch goes for `value`.
pub fn switch_target(cases: &[(i32, Label)], default: Label, value: i64) -> Label {
    cases.binary_search_by_key(&value, |case| case.0.into()).map_or(default, |found| cases[found].1)
}

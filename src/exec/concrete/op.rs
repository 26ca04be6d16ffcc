//! The machine's operations.

use crate::ir::{Binary, Sort, Unary, Word};
use crate::link::Intrinsic;

/// A register of the current frame.
pub(super) type R = u16;

/// `d` is the destination, `a` and `b` are registers, `k` is a constant and `to` a position in the code.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(super) enum Op {
    /// Where the outermost call returns to.
    Halt,
    /// Stands for the operation in `CodeSpace::unlinked` until a run first gets here.
    Unlinked,
    /// Shows the next instruction to the tracer.
    Observe,
    Nothing,

    Move { d: R, a: R },
    Const { d: R, k: Word },
    AddInt { d: R, a: R, b: R },
    SubInt { d: R, a: R, b: R },
    MulInt { d: R, a: R, b: R },
    AddIntK { d: R, a: R, k: i32 },
    /// The constant of these two is positive.
    DivIntK { d: R, a: R, k: i32 },
    RemIntK { d: R, a: R, k: i32 },
    Int { op: Binary, d: R, a: R, b: R },
    IntK { op: Binary, d: R, a: R, k: i32 },
    Binary { op: Binary, sort: Sort, d: R, a: R, b: R },
    Unary { op: Unary, sort: Sort, d: R, a: R },
    CheckDivisor { a: R },
    Same { d: R, a: R, b: R },

    Jump { to: u32 },
    IfEq { a: R, b: R, to: u32 },
    IfNe { a: R, b: R, to: u32 },
    IfLt { a: R, b: R, to: u32 },
    IfLe { a: R, b: R, to: u32 },
    IfEqK { a: R, k: i32, to: u32 },
    IfNeK { a: R, k: i32, to: u32 },
    IfLtK { a: R, k: i32, to: u32 },
    IfLeK { a: R, k: i32, to: u32 },
    IfGtK { a: R, k: i32, to: u32 },
    IfGeK { a: R, k: i32, to: u32 },
    IfClass { a: R, class: u32, to: u32 },
    Switch { a: R, table: u32 },
    /// `id` is its place in `CodeSpace::loops`.
    Repeat { to: u32, id: u32 },
    /// A loop of the solution's own, which takes a step.
    OwnRepeat { to: u32, id: u32 },

    Literal { d: R, literal: u32 },
    Concat { d: R, pieces: u32 },
    /// Stands for a concatenation that nobody will read.
    UnreadText { d: R },
    New { d: R, class: u32, size: u32 },
    NewArray { d: R, a: R, class: u32 },
    GetField { d: R, a: R, slot: u32 },
    SetField { a: R, b: R, slot: u32 },
    GetStatic { d: R, slot: u32 },
    SetStatic { a: R, slot: u32 },
    Length { d: R, a: R },
    GetItem { d: R, a: R, b: R },
    SetItem { a: R, b: R, value: R },
    InstanceOf { d: R, a: R, class: u32 },
    CheckCast { a: R, class: u32 },
    CheckNull { a: R },

    /// The callee's frame, with the arguments in it, starts at register `at`.
    Call { d: R, at: R, method: u32 },
    CallVirtual { d: R, at: R, selector: u32 },
    Initialise { at: R, method: u32 },
    Intrinsic { d: R, at: R, which: Intrinsic },
    Return { a: R },
    Throw { a: R },
}

impl Op {
    pub fn jump_target(&mut self) -> Option<&mut u32> {
        use Op::*;
        match self {
            Jump { to } | Repeat { to, .. } | OwnRepeat { to, .. } | IfClass { to, .. } => Some(to),
            IfEq { to, .. } | IfNe { to, .. } | IfLt { to, .. } | IfLe { to, .. } => Some(to),
            IfEqK { to, .. } | IfNeK { to, .. } | IfLtK { to, .. } | IfLeK { to, .. } => Some(to),
            IfGtK { to, .. } | IfGeK { to, .. } => Some(to),
            _ => None,
        }
    }
}

/// The cases of a switch, and its default.
pub(super) type SwitchTable = (Box<[(i32, u32)]>, u32);

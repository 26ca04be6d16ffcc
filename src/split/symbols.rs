//! The numbers that a shape's runs have printed, and the cells that have left the machine as stand-ins.

use rustc_hash::FxHashMap;

use crate::ir::{Primitive, Word};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Number {
    pub tag: Word,
    pub primitive: Primitive,
    /// As `Host.fixed` prints it, if given.
    pub places: Option<usize>,
}

#[derive(Default)]
pub(super) struct Symbols {
    pub numbers: Vec<Number>,
    pub cells_of_numbers: FxHashMap<Number, Word>,
    pub stood_for: Vec<Word>,
    pub stand_ins: FxHashMap<Word, u16>,
}

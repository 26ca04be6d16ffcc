//! The machine's own code, and the tables that its inner loop reads.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Detail;
use super::native::Loop;
use super::op::{Op, R, SwitchTable};
use crate::ir::{Label, Primitive, Span};
use crate::link::{ClassId, Code, MethodId, Registers};

pub(super) enum TextPiece {
    Literal(Arc<[u16]>),
    Primitive(Primitive, R),
    Text(R),
}

/// Where an operation comes from.
#[derive(Clone)]
pub(super) struct Site {
    /// The method whose frame it runs in, with the position of each instruction of that method.
    pub translation: Rc<Translation>,
    /// The instruction of that method: for inlined code, the call.
    pub at: Label,
    /// The instruction itself, where that is an inlined one.
    pub inlined: Option<(Rc<Code>, Label)>,
}

pub(super) struct Translation {
    pub code: Rc<Code>,
    pub positions: std::cell::OnceCell<Vec<u32>>,
}

impl Site {
    pub fn own_span(&self) -> Option<Span> {
        let code = &self.translation.code;
        code.is_own.then(|| code.body.spans[self.at as usize])
    }

    pub fn instruction(&self) -> (Rc<Code>, Label) {
        self.inlined.clone().unwrap_or_else(|| (self.translation.code.clone(), self.at))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// Zero until the method is translated.
    pub pc: u32,
    pub cost: u16,
    pub is_metered: bool,
    /// For a class initialiser, the last epoch that called it.
    pub called_in: u64,
}

/// A table by two small numbers, which grows as it is filled. Zero means not filled.
#[derive(Default)]
pub(super) struct Grid(Vec<Vec<u32>>);

impl Grid {
    #[inline(always)]
    pub fn get(&self, row: u32, column: u32) -> u32 {
        self.0.get(row as usize).and_then(|row| row.get(column as usize)).copied().unwrap_or(0)
    }

    pub fn set(&mut self, row: u32, column: u32, value: u32) {
        *grown(grown(&mut self.0, row), column) = value;
    }
}

pub(super) fn grown<T: Default>(items: &mut Vec<T>, index: u32) -> &mut T {
    if items.len() <= index as usize {
        items.resize_with(index as usize + 1, T::default);
    }
    &mut items[index as usize]
}

#[derive(Default)]
pub(super) struct CodeSpace {
    pub ops: Vec<Op>,
    /// For each operation but the first.
    pub sites: Vec<Site>,
    pub unlinked: FxHashMap<u32, Op>,
    pub switches: Vec<SwitchTable>,
    pub loops: Vec<Loop>,
    pub concats: Vec<Rc<[TextPiece]>>,
    pub entries: Vec<Entry>,
    /// By class and selector: one more than the method.
    pub overrides: Grid,
    /// By class and supposed supertype: [`Self::IS`] or [`Self::IS_NOT`].
    pub subtypes: Grid,
    /// The first receiver that each virtual call met, which inlining bets on.
    pub receivers: FxHashMap<(MethodId, Label), (ClassId, MethodId)>,
    /// For each loop that has been watched, the registers that steer it.
    pub steering: FxHashMap<(MethodId, Label), Registers>,
    /// The most registers that any frame uses.
    pub widest_frame: usize,
    /// Whether any translated method catches.
    pub has_handlers: bool,
    pub inlines: bool,
    pub skips_prints: bool,
    pub is_on_classes: bool,
    pub detail: Option<Detail>,
}

impl CodeSpace {
    pub const IS: u32 = 1;
    pub const IS_NOT: u32 = 2;

    pub fn new(detail: Option<Detail>, skips_prints: bool) -> CodeSpace {
        CodeSpace { ops: vec![Op::Halt], detail, skips_prints, ..CodeSpace::default() }
    }

    /// The site of the operation that ran last, given the one that runs next.
    pub fn site_before(&self, pc: u32) -> Option<&Site> {
        self.sites.get((pc as usize).checked_sub(2)?)
    }

    /// Forgets every translation. No frame may be live.
    pub fn start_inlining(&mut self) {
        self.ops.truncate(1);
        self.sites.clear();
        self.unlinked.clear();
        self.switches.clear();
        self.loops.clear();
        self.concats.clear();
        self.entries.clear();
        self.inlines = true;
    }
}

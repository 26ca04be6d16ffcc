//! Turns terms into instructions over registers of lanes.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::kernel::TAKE_A_SCALAR;
use crate::budget::Work;
use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::{Node, Term, Terms};

/// How many bits each lane of a register has. A floating-point value is its word, so it is wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Width {
    Narrow,
    Wide,
}

/// A register, or while compiling a value that has yet to be given one.
pub(super) type Register = usize;
/// Where a value is kept that is the same in every lane.
pub(super) type Slot = usize;

/// Operands are as wide as the result, except in `Resize`.
#[derive(Clone, Debug)]
pub(super) enum Op {
    Splat(Slot),
    Resize(Register),
    Unary(Unary, Sort, Register),
    Binary(Binary, Sort, Register, Register),
    /// A division or shift whose right operand is the same in every lane.
    ByScalar(Binary, Sort, Register, Slot),
    /// Any other operator on `int`s, fused with the splat of one operand. The flag says that the scalar comes first.
    WithScalar(Binary, Register, Slot, bool),
    /// A conjunction, fused with the negation of those operands whose flag is set.
    Both([Register; 2], [bool; 2]),
    Select(Register, Register, Register),
    Table(Arc<[Word]>, Register),
}

impl Op {
    fn operands(&mut self) -> impl Iterator<Item = &mut Register> {
        let operands = match self {
            Op::Splat(_) => [None, None, None],
            Op::Resize(a)
            | Op::Unary(_, _, a)
            | Op::ByScalar(_, _, a, _)
            | Op::WithScalar(_, a, ..)
            | Op::Table(_, a) => [Some(a), None, None],
            Op::Binary(_, _, a, b) | Op::Both([a, b], _) => [Some(a), Some(b), None],
            Op::Select(c, a, b) => [Some(c), Some(a), Some(b)],
        };
        operands.into_iter().flatten()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Instruction {
    pub op: Op,
    pub width: Width,
    pub target: Register,
}

impl Instruction {
    /// Sixteenths of a unit of work, for each lane.
    fn cost(&self) -> Work {
        match (&self.op, self.width) {
            (Op::Unary(Unary::Strict(_), ..) | Op::Binary(Binary::Strict(_), ..), _) => 600,
            (Op::Binary(Binary::Rem, sort, ..), _) if sort.is_floating() => 400,
            (Op::Unary(_, sort, _), _) if sort.is_floating() => 32,
            (Op::Unary(Unary::Convert(_) | Unary::FromBits, ..) | Op::Table(..), _) => 20,
            (Op::Binary(Binary::Div | Binary::Rem, ..) | Op::ByScalar(Binary::Div | Binary::Rem, ..), Width::Wide) => {
                32
            }
            (Op::Binary(Binary::Div | Binary::Rem, ..), Width::Narrow) => 14,
            (Op::ByScalar(Binary::Div | Binary::Rem, ..), Width::Narrow) => 8,
            (Op::Binary(_, sort, ..), _) if sort.is_floating() => 12,
            (_, Width::Wide) => 5,
            (_, Width::Narrow) => 2,
        }
    }
}

/// How a slot is filled.
#[derive(Clone, Debug)]
pub(super) enum Scalar {
    Const(Word),
    Uniform(usize),
    Unary(Unary, Sort, Slot),
    Binary(Binary, Sort, Slot, Slot),
    Select(Slot, Slot, Slot),
    Table(Arc<[Word]>, Slot),
}

/// Computes some terms from others. A *column* has a value for each lane, and a *uniform* one value for all lanes.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub(super) scalars: Vec<Scalar>,
    /// What does not depend on the uniforms.
    pub(super) hoisted: Vec<Instruction>,
    pub(super) repeated: Vec<Instruction>,
    pub(super) columns: Vec<(Width, Register)>,
    pub(super) outputs: Vec<(Width, Register)>,
    /// How many there are of each width.
    pub(super) registers: [usize; 2],
}

/// Starting an instruction, however few its lanes.
const DISPATCH: Work = 8;
/// Compiling a node.
const COMPILE: Work = 150;

impl Program {
    /// Any term may be a column or a uniform, and `outputs` must depend on variables only through these.
    pub fn compile(terms: &Terms, columns: &[Term], uniforms: &[Term], outputs: &[Term]) -> Program {
        let mut compiler = Compiler {
            terms,
            given: columns.iter().chain(uniforms).copied().collect(),
            program: Program::default(),
            places: FxHashMap::default(),
            copies: FxHashMap::default(),
            values: Vec::new(),
        };
        for &column in columns {
            let width = width_of(terms, column);
            let value = compiler.new_value(width, false);
            compiler.program.columns.push((width, value));
            compiler.places.insert(column, Place::Lanes(value));
        }
        for (index, &uniform) in uniforms.iter().enumerate() {
            let place = compiler.new_scalar(Scalar::Uniform(index), true);
            compiler.places.insert(uniform, place);
        }
        for term in compiler.schedule(outputs) {
            let place = compiler.translate(term);
            compiler.places.insert(term, place);
        }
        for &output in outputs {
            let width = width_of(terms, output);
            let value = compiler.in_lanes(output, width);
            compiler.program.outputs.push((width, value));
        }
        compiler.drop_unused();
        compiler.allocate()
    }

    /// The most lanes to run at once, so that the registers stay in the processor's caches.
    pub fn block(&self) -> usize {
        let bytes = 4 * self.registers[Width::Narrow as usize] + 8 * self.registers[Width::Wide as usize];
        let lanes = if bytes <= 48 { 1024 } else { ((1 << 18) / bytes).clamp(16, 512) };
        lanes / 16 * 16
    }

    pub fn cost_to_compile(&self) -> Work {
        COMPILE * (self.scalars.len() + self.hoisted.len() + self.repeated.len() + self.columns.len()) as Work
    }

    /// The work of running on `lanes` values of the columns, with each of `repeats` values of the uniforms.
    pub fn cost(&self, lanes: u64, repeats: u64) -> Work {
        let blocks = lanes.div_ceil(self.block() as u64);
        let once = |code: &[Instruction], copies: usize| {
            let each = code.iter().map(Instruction::cost).sum::<Work>() + 4 * copies as Work;
            let starts = DISPATCH * (code.len() + copies) as Work + 2 * self.scalars.len() as Work;
            (lanes.saturating_mul(each) / 16).saturating_add(blocks.saturating_mul(starts))
        };
        let repeated = once(&self.repeated, self.outputs.len());
        repeated.saturating_mul(repeats).saturating_add(once(&self.hoisted, self.columns.len()))
    }
}

fn width_of(terms: &Terms, term: Term) -> Width {
    let (low, high) = terms.interval(term);
    let fits = i32::try_from(low).is_ok() && i32::try_from(high).is_ok();
    if fits && !terms.sort(term).is_floating() { Width::Narrow } else { Width::Wide }
}

#[derive(Clone, Copy)]
enum Place {
    Scalar { slot: Slot, repeated: bool },
    Lanes(Register),
}

#[derive(Clone, Copy)]
struct Value {
    width: Width,
    /// Whether it depends on a uniform.
    repeated: bool,
}

struct Compiler<'a> {
    terms: &'a Terms,
    /// The columns and the uniforms.
    given: FxHashSet<Term>,
    program: Program,
    places: FxHashMap<Term, Place>,
    /// Terms that were splatted or resized.
    copies: FxHashMap<(Term, Width), Register>,
    values: Vec<Value>,
}

impl Compiler<'_> {
    /// The terms to compute, each as late as its users allow, so that a loop's turns stay together and few are live.
    fn schedule(&self, outputs: &[Term]) -> Vec<Term> {
        let mut order = self.terms.cone_above(outputs, |term| self.places.contains_key(&term));
        let mut heights: FxHashMap<Term, u32> = FxHashMap::default();
        for &term in order.iter().rev() {
            let below = *heights.entry(term).or_default() + 1;
            for operand in self.terms.node(term).operands() {
                let height = heights.entry(operand).or_default();
                *height = below.max(*height);
            }
        }
        order.sort_by_cached_key(|term| Reverse(heights[term]));
        order
    }

    fn translate(&mut self, term: Term) -> Place {
        let (terms, node) = (self.terms, self.terms.node(term));
        if let Some(place) = self.as_scalar(node) {
            return place;
        }
        let is_wide = |term| width_of(terms, term) == Width::Wide;
        // A long shifts by up to 63, which a narrow lane cannot.
        let shifts_long = terms.sort(term) == Sort::Long && matches!(node, Node::Binary(op, ..) if is_shift(op));
        let wide = shifts_long || is_wide(term) || node.operands().any(is_wide);
        let width = if wide { Width::Wide } else { Width::Narrow };
        let sort_of = |term| if terms.sort(term) == Sort::Long && !wide { Sort::Int } else { terms.sort(term) };
        let op = match node {
            Node::Unary(Unary::Convert(Sort::Long), a) if terms.sort(a) == Sort::Int => {
                return Place::Lanes(self.in_lanes(a, Width::Narrow));
            }
            Node::Unary(Unary::Convert(Sort::Int), a) if terms.sort(a) == Sort::Long => {
                return Place::Lanes(self.in_lanes(a, Width::Narrow));
            }
            Node::Unary(op, a) => Op::Unary(op, sort_of(a), self.in_lanes(a, width)),
            Node::Binary(op, a, b) => match [a, b].map(|operand| self.places[&operand]) {
                [_, Place::Scalar { slot, repeated }] if is_shift(op) || op.throws_on_zero(terms.sort(a)) => {
                    let op = Op::ByScalar(op, sort_of(a), self.in_lanes(a, width), slot);
                    return Place::Lanes(self.emit(op, width, repeated));
                }
                [first @ Place::Scalar { slot, repeated }, _] | [first, Place::Scalar { slot, repeated }]
                    if !wide && TAKE_A_SCALAR.contains(&op) =>
                {
                    let is_first = matches!(first, Place::Scalar { .. });
                    let op = Op::WithScalar(op, self.in_lanes(if is_first { b } else { a }, width), slot, is_first);
                    return Place::Lanes(self.emit(op, width, repeated));
                }
                _ if op == Binary::And && terms.sort(a) == Sort::Bool => {
                    let sides = [a, b].map(|side| self.without_negation(side));
                    Op::Both(sides.map(|side| self.in_lanes(side.0, width)), sides.map(|side| side.1))
                }
                _ => Op::Binary(op, sort_of(a), self.in_lanes(a, width), self.in_lanes(b, width)),
            },
            Node::Ite(c, a, b) => Op::Select(self.in_lanes(c, width), self.in_lanes(a, width), self.in_lanes(b, width)),
            Node::Table(table, index) => Op::Table(terms.table_values(table).clone(), self.in_lanes(index, width)),
            Node::Const(_) | Node::Variable(_) => unreachable!("each variable is a column or a uniform"),
        };
        Place::Lanes(self.emit(op, width, false))
    }

    /// A condition's opposite, and `true`, if that is at hand.
    fn without_negation(&self, condition: Term) -> (Term, bool) {
        match self.terms.node(condition) {
            Node::Unary(Unary::Not, plain) if !self.given.contains(&condition) => (plain, true),
            _ => (condition, false),
        }
    }

    /// Works out a node once for the whole block, if no column reaches it.
    fn as_scalar(&mut self, node: Node) -> Option<Place> {
        let mut repeated = false;
        let mut slot = |term: Term| {
            let Place::Scalar { slot, repeated: varies } = self.places[&term] else { return None };
            repeated |= varies;
            Some(slot)
        };
        let scalar = match node {
            Node::Const(word) => Scalar::Const(word),
            Node::Variable(_) => return None,
            Node::Unary(op, a) => Scalar::Unary(op, self.terms.sort(a), slot(a)?),
            Node::Binary(op, a, b) => Scalar::Binary(op, self.terms.sort(a), slot(a)?, slot(b)?),
            Node::Ite(c, a, b) => Scalar::Select(slot(c)?, slot(a)?, slot(b)?),
            Node::Table(table, index) => Scalar::Table(self.terms.table_values(table).clone(), slot(index)?),
        };
        Some(self.new_scalar(scalar, repeated))
    }

    fn new_scalar(&mut self, scalar: Scalar, repeated: bool) -> Place {
        self.program.scalars.push(scalar);
        Place::Scalar { slot: self.program.scalars.len() - 1, repeated }
    }

    fn new_value(&mut self, width: Width, repeated: bool) -> Register {
        self.values.push(Value { width, repeated });
        self.values.len() - 1
    }

    fn in_lanes(&mut self, term: Term, width: Width) -> Register {
        let (op, repeated) = match (self.places[&term], self.copies.get(&(term, width))) {
            (_, Some(&copy)) => return copy,
            (Place::Lanes(value), _) if self.values[value].width == width => return value,
            (Place::Lanes(value), _) => (Op::Resize(value), false),
            (Place::Scalar { slot, repeated }, _) => (Op::Splat(slot), repeated),
        };
        let copy = self.emit(op, width, repeated);
        self.copies.insert((term, width), copy);
        copy
    }

    fn emit(&mut self, mut op: Op, width: Width, reads_uniform: bool) -> Register {
        let repeated = reads_uniform || op.operands().any(|operand| self.values[*operand].repeated);
        let target = self.new_value(width, repeated);
        let code = if repeated { &mut self.program.repeated } else { &mut self.program.hoisted };
        code.push(Instruction { op, width, target });
        target
    }

    /// Fusing leaves negations that nothing reads.
    fn drop_unused(&mut self) {
        let Program { hoisted, repeated, outputs, .. } = &mut self.program;
        let mut is_read = vec![false; self.values.len()];
        outputs.iter().for_each(|&(_, value)| is_read[value] = true);
        for code in [repeated, hoisted] {
            for Instruction { op, target, .. } in code.iter_mut().rev() {
                if is_read[*target] {
                    op.operands().for_each(|operand| is_read[*operand] = true);
                }
            }
            code.retain(|instruction| is_read[instruction.target]);
        }
    }

    /// Gives each value a register, which is used again after the value's last use.
    fn allocate(self) -> Program {
        let Compiler { mut program, values, .. } = self;
        let Program { hoisted, repeated, columns, outputs, registers, .. } = &mut program;
        const KEPT: usize = usize::MAX;
        let mut last_use = vec![0; values.len()];
        for (at, Instruction { op, target, .. }) in hoisted.iter_mut().chain(&mut *repeated).enumerate() {
            for &mut operand in op.operands() {
                last_use[operand] = if values[operand].repeated == values[*target].repeated { at } else { KEPT };
            }
        }
        outputs.iter().for_each(|&(_, value)| last_use[value] = KEPT);

        let mut assigned = vec![0; values.len()];
        let mut free: [Vec<Register>; 2] = Default::default();
        let mut take = |free: &mut [Vec<Register>; 2], width: Width| {
            free[width as usize].pop().unwrap_or_else(|| {
                registers[width as usize] += 1;
                registers[width as usize] - 1
            })
        };
        for (width, value) in columns {
            assigned[*value] = take(&mut free, *width);
            *value = assigned[*value];
        }
        for (at, Instruction { op, width, target }) in hoisted.iter_mut().chain(repeated).enumerate() {
            // The target is taken first, so it is never an operand.
            assigned[*target] = take(&mut free, *width);
            *target = assigned[*target];
            for operand in op.operands() {
                let value = *operand;
                *operand = assigned[value];
                if last_use[value] == at {
                    last_use[value] = KEPT;
                    free[values[value].width as usize].push(assigned[value]);
                }
            }
        }
        outputs.iter_mut().for_each(|(_, value)| *value = assigned[*value]);
        program
    }
}

fn is_shift(op: Binary) -> bool {
    matches!(op, Binary::Shl | Binary::Shr | Binary::Ushr)
}

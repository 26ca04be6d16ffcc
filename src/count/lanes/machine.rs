//! The registers on which a program runs.

use super::compile::{Instruction, Op, Program, Scalar, Width};
use super::kernel::{self, Lane};
use crate::ir::Word;
use crate::term::look_up;

/// An output's value in each lane.
#[derive(Clone, Copy)]
pub enum Column<'a> {
    Narrow(&'a [i32]),
    Wide(&'a [i64]),
}

impl Column<'_> {
    pub fn get(self, lane: usize) -> Word {
        match self {
            Column::Narrow(values) => values[lane].into(),
            Column::Wide(values) => values[lane],
        }
    }
}

pub struct Machine<'a> {
    program: &'a Program,
    narrow: Vec<Vec<i32>>,
    wide: Vec<Vec<i64>>,
    scalars: Vec<Word>,
    lanes: usize,
    /// How many lanes the last run used.
    used: usize,
    /// Tests also run the code that processors without AVX2 get.
    pub(super) portable: bool,
}

impl<'a> Machine<'a> {
    /// A machine with as many lanes as suit the program, or as `wanted` if that is fewer.
    pub fn new(program: &'a Program, wanted: usize) -> Machine<'a> {
        let lanes = wanted.clamp(1, program.block());
        let mut machine = Machine {
            program,
            narrow: vec![vec![0; lanes]; program.registers[Width::Narrow as usize]],
            wide: vec![vec![0; lanes]; program.registers[Width::Wide as usize]],
            scalars: vec![0; program.scalars.len()],
            lanes,
            used: 0,
            portable: false,
        };
        machine.fill_scalars(&[]);
        machine
    }

    pub fn lanes(&self) -> usize {
        self.lanes
    }

    /// Sets a column from lane `first` on. A run may overwrite the columns, so each needs them all loaded again.
    #[inline(always)]
    pub fn load(&mut self, column: usize, first: usize, values: impl Iterator<Item = Word>) {
        match self.program.columns[column] {
            (Width::Narrow, at) => self.narrow[at][first..].iter_mut().zip(values).for_each(|(to, v)| *to = v as i32),
            (Width::Wide, at) => self.wide[at][first..].iter_mut().zip(values).for_each(|(to, v)| *to = v),
        }
    }

    /// Computes what depends on the columns alone, which is everything if there are no uniforms.
    pub fn run(&mut self, lanes: usize) {
        self.used = lanes;
        self.execute(&self.program.hoisted);
    }

    /// Computes the rest, on the columns of the last run.
    pub fn repeat(&mut self, uniforms: &[Word]) {
        self.fill_scalars(uniforms);
        self.execute(&self.program.repeated);
    }

    #[inline(always)]
    pub fn output(&self, index: usize) -> Column<'_> {
        match self.program.outputs[index] {
            (Width::Narrow, at) => Column::Narrow(&self.narrow[at][..self.used]),
            (Width::Wide, at) => Column::Wide(&self.wide[at][..self.used]),
        }
    }

    /// A `Bool` output, as zeros and ones.
    pub fn flags(&self, index: usize) -> &[i32] {
        &self.narrow[self.program.outputs[index].1][..self.used]
    }

    fn fill_scalars(&mut self, uniforms: &[Word]) {
        let slots = &mut self.scalars;
        for (at, scalar) in self.program.scalars.iter().enumerate() {
            slots[at] = match *scalar {
                Scalar::Const(word) => word,
                Scalar::Uniform(index) => uniforms.get(index).copied().unwrap_or(0),
                Scalar::Unary(op, sort, a) => kernel::any_unary(op, sort, slots[a]),
                Scalar::Binary(op, sort, a, b) => kernel::any_binary(op, sort, slots[a], slots[b]),
                Scalar::Select(c, a, b) => slots[if slots[c] != 0 { a } else { b }],
                Scalar::Table(ref values, index) => look_up(values, slots[index]),
            };
        }
    }

    fn execute(&mut self, code: &[Instruction]) {
        if self.portable {
            self.execute_inline(code);
        } else {
            super::widest(
                #[inline(always)]
                || self.execute_inline(code),
            );
        }
    }

    #[inline(always)]
    fn execute_inline(&mut self, code: &[Instruction]) {
        for instruction in code {
            match instruction.width {
                Width::Narrow => step(instruction, &mut self.narrow, &self.wide, &self.scalars, self.used),
                Width::Wide => step(instruction, &mut self.wide, &self.narrow, &self.scalars, self.used),
            }
        }
    }
}

#[inline(always)]
fn step<L: Lane, Other: Lane>(
    instruction: &Instruction,
    registers: &mut [Vec<L>],
    others: &[Vec<Other>],
    scalars: &[Word],
    lanes: usize,
) {
    let mut target = std::mem::take(&mut registers[instruction.target]);
    let out = &mut target[..lanes];
    match instruction.op {
        Op::Splat(slot) => out.fill(L::of(scalars[slot])),
        Op::Resize(a) => kernel::map(out, &others[a], |a| a),
        Op::Unary(op, sort, a) => L::unary(op, sort, out, &registers[a]),
        Op::Binary(op, sort, a, b) => L::binary(op, sort, out, &registers[a], &registers[b]),
        Op::ByScalar(op, sort, a, b) => L::by_scalar(op, sort, out, &registers[a], scalars[b]),
        Op::WithScalar(op, a, b, is_first) => kernel::with_scalar(op, out, &registers[a], scalars[b] as i32, is_first),
        Op::Both([a, b], is_negated) => kernel::both(out, &registers[a], &registers[b], is_negated),
        Op::Select(c, a, b) => kernel::select(out, &registers[c], &registers[a], &registers[b]),
        Op::Table(ref values, index) => kernel::map(out, &registers[index], |index| look_up(values, index)),
    }
    registers[instruction.target] = target;
}

//! One thing to grade: a method, a program or a harness, with its inputs and its rule for failing.

use std::sync::Arc;

use super::contract::{Contract, declaration};
use super::{InputType, Value};
use crate::ir::{Primitive, Word};
use crate::java::{Rejection, Signature, SourceFile, Unit};
use crate::words::assignments;

/// An exercise holds one task, or one for each of its methods.
pub struct Task {
    pub kind: TaskKind,
    /// In the order of the reference's parameters.
    pub inputs: Vec<Input>,
    pub compare: Compare,
    pub max_steps: u64,
    /// With a harness, this is the reference put in a submission's place.
    pub reference: Solution,
    pub requires: Option<Condition>,
    pub illegal: Option<Condition>,
    /// An input that meets a condition is that many times as likely. The first that it meets applies.
    pub weights: Vec<(Condition, rug::Rational)>,
    pub(super) contract: Contract,
}

impl Task {
    /// Compiles a submission, and finds what to call in it.
    pub fn solution(&self, files: &[SourceFile]) -> Result<Solution, Rejection> {
        self.contract.solution(files)
    }

    /// `a = 1, b = 2`.
    pub fn show(&self, input: &[Value]) -> String {
        assignments(self.inputs.iter().map(|input| &input.name).zip(input))
    }

    /// What a program reads.
    pub fn typed(&self, input: &[Value]) -> Option<Value> {
        let TaskKind::Program { stdin } = &self.kind else { return None };
        let mut text = Vec::new();
        stdin.iter().for_each(|piece| piece.write(input, &mut text));
        Some(Value::Text(text))
    }

    /// The reference's method, `main` or the harness's `check`, such as `int max(int[] a)`.
    pub fn signature(&self) -> String {
        declaration(&self.reference.entry)
    }
}

pub enum TaskKind {
    Method,
    /// `main` reads this text from standard input.
    Program {
        stdin: Vec<StdinPiece>,
    },
    Harness,
}

pub enum StdinPiece {
    Text(Vec<u16>),
    /// `{name}`, by the input's position.
    Value(usize),
    /// `{name.length}`.
    Length(usize),
}

impl StdinPiece {
    pub fn write(&self, inputs: &[Value], text: &mut Vec<u16>) {
        match *self {
            StdinPiece::Text(ref units) => text.extend(units),
            StdinPiece::Value(input) => inputs[input].write_plain(text),
            StdinPiece::Length(input) => {
                let length = match &inputs[input] {
                    Value::Text(units) => units.len(),
                    Value::Items(items) => items.len(),
                    _ => 0,
                };
                Value::Primitive(Primitive::Int, length as Word).write_plain(text);
            }
        }
    }
}

pub struct Input {
    pub name: String,
    pub ty: InputType,
    pub domain: Domain,
}

/// The values that one input takes. It is never empty, and holds no value twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Domain {
    /// Booleans, characters or integers, as sorted, disjoint, inclusive ranges.
    Ranges(Primitive, Vec<(i64, i64)>),
    /// Floats or doubles.
    Grid(Primitive, Arc<[Word]>),
    /// Strings, arrays or lists.
    Rows { shortest: usize, longest: usize, each: Box<Domain> },
    /// Strings, arrays or lists that are given one by one.
    Listed(Arc<[Value]>),
    /// `null` counts as one more length, or one more value.
    Nullable(Box<Domain>),
}

/// What must agree for an input to pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Compare {
    pub result: bool,
    pub arguments: bool,
    pub output: Option<OutputRule>,
    pub tolerance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputRule {
    pub mode: OutputMode,
    pub ignore_case: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputMode {
    Exact,
    Lines,
    Numbers,
    /// The submission's last numbers are the reference's numbers, or the last `n` of them where that is given.
    LastNumbers(Option<usize>),
    /// The last line that is not blank.
    LastLine,
}

/// Compiled code, and the method to call in it.
#[derive(Clone)]
pub struct Solution {
    /// The solution's own files.
    pub own: Arc<Unit>,
    /// What else it runs with: support classes, and the harness with the reference.
    pub others: Vec<Arc<Unit>>,
    /// The method under test, `main`, or the harness's `check`.
    pub entry: Signature,
    /// Says so where another class has the method too.
    pub note: Option<String>,
}

/// A Java condition, compiled as a static method of the inputs, and then of `result` if it reads that.
#[derive(Clone)]
pub struct Condition {
    /// Its key in `exercise.toml`, for messages.
    pub key: String,
    pub text: String,
    pub reads_result: bool,
    pub code: Solution,
}

//! The expressions over the inputs that a region may mention, and their values on sample inputs.

use std::collections::BTreeSet;

use crate::exercise::{Solution, Value};
use crate::grade::{Arguments, Ending, Grader};
use crate::java::syntax::ast::{BinaryOp, Expr, ExprKind};

/// What a condition calls the reference's answer.
pub const RESULT: &str = "result";
const MOST_FEATURES: usize = 140;
const MOST_CONSTANTS: usize = 40;
const LONGEST_FEATURE: usize = 70;

pub struct Feature {
    /// Java that binds more tightly than a comparison: a number, a boolean or a string.
    pub text: String,
    /// An input, or as good as one, such as its length. It is compared with every other feature.
    pub is_plain: bool,
    /// Only a template suggests it, so it may fit by a trick, as `a % b == a` does.
    pub is_guess: bool,
}

pub struct Features {
    pub list: Vec<Feature>,
    /// Numbers that the code compares with, and so may be the edges of a region.
    pub constants: BTreeSet<i64>,
    /// Whether the last feature is the reference's answer.
    pub has_result: bool,
    /// Those that may not be shown, by their positions.
    pub withheld: BTreeSet<usize>,
    compared: BTreeSet<(String, String)>,
}

impl Features {
    pub fn new() -> Features {
        let constants = BTreeSet::from([-1, 0, 1, i32::MIN.into(), i32::MAX.into(), i64::MIN, i64::MAX]);
        Features {
            list: Vec::new(),
            constants,
            has_result: false,
            withheld: BTreeSet::new(),
            compared: BTreeSet::new(),
        }
    }

    pub fn add_plain(&mut self, text: impl Into<String>) {
        self.list.push(Feature { text: text.into(), is_plain: true, is_guess: false });
    }

    /// The reference's answer. It comes last, once the probe is compiled.
    pub fn add_result(&mut self) {
        self.add_plain(RESULT);
        self.has_result = true;
    }

    pub fn add(&mut self, text: impl Into<String>) {
        let text = text.into();
        let is_fit = text.len() <= LONGEST_FEATURE && !text.contains(char::is_control);
        match self.position(&text) {
            Some(known) => self.list[known].is_guess = false,
            None if is_fit && self.list.len() < MOST_FEATURES => {
                self.list.push(Feature { text, is_plain: false, is_guess: false })
            }
            None => {}
        }
    }

    pub fn add_comparison(&mut self, left: String, right: String) {
        self.add(&left);
        self.add(&right);
        self.compared.insert((left, right));
    }

    pub fn add_constant(&mut self, constant: i64) {
        if self.constants.len() < MOST_CONSTANTS {
            self.constants.insert(constant);
        }
    }

    /// The features worth comparing with each other, by their positions.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        let written = self.compared.iter().filter_map(|(left, right)| self.position(left).zip(self.position(right)));
        let plain = (0..self.list.len()).filter(|&index| self.list[index].is_plain);
        let with_plain = plain.flat_map(|plain| {
            let others = (0..self.list.len()).filter(move |&other| other < plain || !self.list[other].is_plain);
            others.map(move |other| (other, plain))
        });
        with_plain.chain(written).collect()
    }

    fn position(&self, text: &str) -> Option<usize> {
        self.list.iter().position(|feature| feature.text == text)
    }
}

/// `text`, which is `expr`, fit to be one side of a comparison.
pub fn as_operand(expr: &Expr, text: String) -> String {
    match expr.kind {
        ExprKind::Binary { op, .. } if op.precedence() <= BinaryOp::Lt.precedence() => format!("({text})"),
        ExprKind::Conditional { .. } => format!("({text})"),
        _ => text,
    }
}

/// Compiled Java that gives the value of every feature.
pub struct Probe(Vec<Solution>);

impl Probe {
    /// Drops the features that do not compile.
    pub fn compile(grader: &Grader, features: &mut Features) -> Option<Probe> {
        let (mut parts, mut waiting) = (Vec::new(), vec![std::mem::take(&mut features.list)]);
        while let Some(mut group) = waiting.pop() {
            let assign = |(position, feature): (usize, &Feature)| {
                format!("try {{ $values[{position}] = {}; }} catch (RuntimeException $thrown) {{}}\n", feature.text)
            };
            let assignments: String = group.iter().enumerate().map(assign).collect();
            let body = format!("Object[] $values = new Object[{}];\n{assignments}return $values;", group.len());
            match grader.task().function("Object[]", &body) {
                Ok(part) => {
                    parts.push(part);
                    features.list.extend(group);
                }
                Err(_) if group.len() > 1 => waiting.extend([group.split_off(group.len() / 2), group]),
                Err(_) => {}
            }
        }
        (!parts.is_empty()).then_some(Probe(parts))
    }

    /// A row for each input, with `Null` where a feature throws.
    pub fn run(&self, grader: &Grader, features: &Features, inputs: &[Arguments]) -> Option<Vec<Vec<Value>>> {
        let mut rows = vec![Vec::new(); inputs.len()];
        for part in &self.0 {
            for (row, values) in rows.iter_mut().zip(grader.evaluate(part, inputs)) {
                let Value::Items(values) = values? else { return None };
                row.extend(values);
            }
        }
        if features.has_result {
            rows.iter_mut().zip(answers(grader, inputs)).for_each(|(row, answer)| row.push(answer));
        }
        Some(rows)
    }
}

/// The reference's result on each input, or `Null` where it has none.
pub fn answers(grader: &Grader, inputs: &[Arguments]) -> impl Iterator<Item = Value> {
    let answer = |ending| if let Ending::Returned(Some(value)) = ending { value } else { Value::Null };
    grader.expected(inputs).into_iter().map(move |outcome| answer(outcome.ending))
}

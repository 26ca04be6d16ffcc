//! A shape is all the inputs with one combination of lengths: a fixed row of variables.

use std::ops::Range;
use std::sync::Arc;

use rug::{Integer, Rational};

use super::template::{self, Template};
use super::{Content, Value};
use crate::ir::Word;
use crate::term::{Terms, Variable};

pub struct Shape {
    /// One for each parameter.
    pub(super) templates: Vec<Template>,
    pub variables: Arc<[Variable]>,
    pub size: Integer,
    /// The chance of each one of its inputs, or their mean chance where it has `calls`.
    pub chance: Rational,
    pub calls: Option<CallVariables>,
}

/// A run of variables that each pick one call of a sequence.
#[derive(Clone)]
pub struct CallVariables {
    pub positions: Range<usize>,
    pub choices: Arc<[Value]>,
    /// For each choice, its chance as a multiple of the mean. A call of a method with few arguments is the likelier.
    pub odds: Arc<[Rational]>,
}

impl Shape {
    pub fn terms(&self) -> Terms {
        Terms::new(self.variables.clone())
    }

    /// The greatest length of any string or collection in it.
    pub fn longest(&self) -> usize {
        self.templates.iter().map(Template::longest).max().unwrap_or(0)
    }

    /// How much likelier an input is than the mean.
    pub fn odds_of(&self, assignment: &[Word]) -> f64 {
        let Some(calls) = &self.calls else { return 1.0 };
        assignment[calls.positions.clone()].iter().map(|&choice| calls.odds[choice as usize].to_f64()).product()
    }

    /// The number of inputs, if a bit for each is affordable.
    pub fn small_size(&self) -> Option<u64> {
        self.size.to_u64().filter(|&size| size <= 1 << 28)
    }

    /// The assignment at `index`, where the first variable varies fastest.
    pub fn at(&self, mut index: u64) -> Vec<Word> {
        let digit = |variable: &Variable| {
            let size = variable.size() as u64;
            let value = variable.nth(index % size);
            index /= size;
            value
        };
        self.variables.iter().map(digit).collect()
    }

    /// The inverse of `at`.
    pub fn index_of(&self, assignment: &[Word]) -> u64 {
        self.variables
            .iter()
            .zip(assignment)
            .rev()
            .fold(0, |index, (variable, &value)| index * variable.size() as u64 + variable.position(value))
    }

    /// Uniform draws, the same on every call.
    pub fn draws(&self) -> impl Iterator<Item = Vec<Word>> + '_ {
        let mut random = fastrand::Rng::with_seed(self.variables.len() as u64);
        std::iter::repeat_with(move || self.variables.iter().map(|variable| variable.random(&mut random)).collect())
    }

    /// Draws of the values that mistakes gather at: the ends, the values near zero, and repeats.
    pub fn edge_draws(&self) -> impl Iterator<Item = Vec<Word>> + '_ {
        let mut random = fastrand::Rng::with_seed(1);
        std::iter::repeat_with(move || {
            let (mut last, variety) = (0, random.u8(1..=6));
            let draw = |variable: &Variable| {
                last = match random.u8(..variety) {
                    0 => variable.nearest(random.i64(-3..=3)),
                    1 => variable.nearest(last),
                    2 => variable.nearest(variable.bounds().1 - random.i64(0..=1)),
                    3 => variable.bounds().0,
                    _ => variable.random(&mut random),
                };
                last
            };
            self.variables.iter().map(draw).collect()
        })
    }

    pub fn arguments(&self, assignment: &[Word]) -> Vec<Value> {
        let mut arguments = Vec::new();
        self.fill(assignment, &mut arguments);
        arguments
    }

    /// Like `arguments`, in the memory of an earlier input.
    pub fn fill(&self, assignment: &[Word], arguments: &mut Vec<Value>) {
        template::fill_all(&self.templates, &mut &assignment[..], arguments);
    }

    /// The assignment that gives these arguments, if they are of this shape.
    pub fn assignment(&self, arguments: &[Value]) -> Option<Vec<Word>> {
        let mut words = Vec::new();
        template::read_all(&self.templates, arguments, &mut words)?;
        self.variables.iter().zip(&words).all(|(variable, &word)| variable.contains(word)).then_some(words)
    }

    /// The arguments as terms of the variables.
    pub fn contents(&self, terms: &mut Terms) -> Vec<Content> {
        template::contents(&self.templates, terms, &mut (0..))
    }
}

//! The inputs of one task, with their chances, and the means to work with sets of them.

use std::sync::Arc;

use rug::Rational;

use super::context::Context;
use super::count::Measure;
use super::operation::Operation;
use super::part::{InputSet, Part};
use crate::budget::{Budget, Work};
use crate::count;
use crate::exec::symbolic::Content;
use crate::input::Shape;
use crate::term::Term;

#[derive(Clone)]
pub struct Space {
    /// Smallest first.
    pub shapes: Arc<[Shape]>,
    /// The inputs that meet `requires`.
    pub domain: InputSet,
    pub size: Measure,
    /// The disjoint parts of the domain, each with how much likelier its inputs are. Empty if none is.
    pub weights: Arc<[(InputSet, Rational)]>,
    /// The chance of the whole domain before it is scaled to one.
    pub(super) total_chance: Rational,
    /// Scales all the work allowed.
    pub scale: f64,
    pub counting: count::Settings,
}

impl Space {
    /// Every input of the shapes. It has no size until it is `normalised`.
    pub fn new(shapes: Arc<[Shape]>, scale: f64, counting: count::Settings) -> Space {
        let (domain, size, weights) = (InputSet::everything(&shapes), Measure::default(), Arc::default());
        Space { shapes, domain, size, weights, total_chance: Rational::from(1), scale, counting }
    }

    pub fn allowed(&self, usual: Work) -> Work {
        (usual as f64 * self.scale) as Work
    }

    pub fn budget(&self, usual: Work) -> Budget {
        Budget::new(self.allowed(usual))
    }

    /// Whether the budget leaves enough for a symbolic run of every shape, were each of them an easy one.
    pub fn is_within_reach(&self, budget: &Budget) -> bool {
        const WORK_OF_AN_EASY_SHAPE: Work = 100_000;
        self.domain.occupied().count() as Work * WORK_OF_AN_EASY_SHAPE <= budget.left()
    }

    pub fn nothing(&self) -> InputSet {
        InputSet(vec![Part::Empty; self.shapes.len()].into())
    }

    pub fn both(&self, left: &InputSet, right: &InputSet) -> InputSet {
        self.combine(left, right, Operation::Both)
    }

    pub fn without(&self, left: &InputSet, right: &InputSet) -> InputSet {
        self.combine(left, right, Operation::Without)
    }

    fn combine(&self, left: &InputSet, right: &InputSet, operation: Operation) -> InputSet {
        let parts = left.0.iter().zip(right.0.iter()).zip(self.shapes.iter());
        InputSet(parts.map(|((left, right), shape)| left.combine(right, operation, shape)).collect())
    }

    /// A part whose formulas took `requires` in as far as that is a formula, less the inputs that do not meet it.
    pub fn admit(&self, shape: usize, part: Part) -> Part {
        let admitted = &self.domain.0[shape];
        if admitted.formula().is_some() { part } else { part.combine(admitted, Operation::Both, &self.shapes[shape]) }
    }

    pub fn context(&self, shape: usize) -> Context {
        Context::new(self.shapes[shape].terms(), &self.counting)
    }

    /// A shape's arguments as terms, and `requires` as far as it is one.
    pub fn inputs_and_assumption(&self, shape: usize, context: &mut Context) -> (Vec<Content>, Term) {
        (self.shapes[shape].contents(&mut context.terms), self.domain.0[shape].assumption(&mut context.terms))
    }
}

//! Sets of inputs, and their algebra. A set knows which inputs are surely in it and which possibly are.

use std::sync::Arc;

use super::Grader;
use super::bits::Bits;
use super::measure::Tally;
use super::shape::Shape;
use crate::budget::{Budget, Work};
use crate::count::{self, Counter};
use crate::exec::symbolic::Workspace;
use crate::ir::Word;
use crate::term::java::VariableName;
use crate::term::{Formula, Term, Terms};

/// Only a set whose other operand was found input by input is ever listed, and that cost far more.
pub(super) const WORK_TO_LIST: Work = 4_000_000_000;

/// A part for each of the grader's shapes.
#[derive(Clone)]
pub struct InputSet(pub(super) Arc<[Part]>);

#[derive(Clone)]
pub(super) enum Part {
    Empty,
    Listed(Arc<Bounded<Bits>>),
    Described(Arc<Described>),
}

/// `possible` includes `sure`, and is absent where they are the same.
#[derive(Clone)]
pub(super) struct Bounded<T> {
    pub sure: T,
    pub possible: Option<T>,
}

#[derive(Clone)]
pub(super) struct Described {
    pub formulas: Bounded<Formula>,
    /// For the first of the shape's draws, whether each is a member. Kept where the formulas leave doubt.
    pub drawn: Vec<Option<bool>>,
    /// The count, if it came with the set.
    pub tally: Option<Tally>,
}

/// One shape of a set, as a term.
pub struct ShapeCondition {
    pub terms: Terms,
    pub condition: Term,
    pub names: Vec<VariableName>,
}

/// Terms over one shape's variables, and the counter that serves them.
pub(super) struct Bench {
    pub terms: Terms,
    pub counter: Counter,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operation {
    Both,
    Without,
}

impl Bench {
    pub fn new(terms: Terms, settings: &count::Settings) -> Bench {
        Bench { counter: Counter::new(&terms, settings), terms }
    }

    pub fn workspace<'a>(&'a mut self, assumed: Term, budget: &'a mut Budget) -> Workspace<'a> {
        Workspace { terms: &mut self.terms, counter: &mut self.counter, budget, assumed }
    }

    /// A part that is surely `sure`, and possibly `unknown` too.
    pub fn described(&mut self, sure: Term, unknown: Term) -> Described {
        let possible = self.terms.or(sure, unknown);
        let possible = (possible != sure).then(|| self.terms.extract(possible));
        Described { formulas: Bounded { sure: self.terms.extract(sure), possible }, drawn: Vec::new(), tally: None }
    }
}

impl<T> Bounded<T> {
    pub fn possible(&self) -> &T {
        self.possible.as_ref().unwrap_or(&self.sure)
    }

    pub fn membership(&self, is_in: impl Fn(&T) -> bool) -> Option<bool> {
        if is_in(&self.sure) { Some(true) } else { (!self.possible.as_ref().is_some_and(is_in)).then_some(false) }
    }

    /// What is taken away counts against `sure` if it is even possible.
    fn combine(&self, other: &Self, operation: Operation, mut apply: impl FnMut(&T, &T) -> T) -> Self {
        let [for_sure, for_possible] = if operation == Operation::Without {
            [other.possible(), &other.sure]
        } else {
            [&other.sure, other.possible()]
        };
        let is_settled = self.possible.is_none() && other.possible.is_none();
        Bounded {
            sure: apply(&self.sure, for_sure),
            possible: (!is_settled).then(|| apply(self.possible(), for_possible)),
        }
    }
}

impl From<Described> for Part {
    fn from(described: Described) -> Part {
        let is_empty = described.formulas.possible().root() == Term::FALSE
            || described.tally.as_ref().is_some_and(|tally| tally.upper == 0);
        if is_empty { Part::Empty } else { Part::Described(Arc::new(described)) }
    }
}

impl From<Bounded<Bits>> for Part {
    fn from(Bounded { sure, possible }: Bounded<Bits>) -> Part {
        let bits = Bounded { possible: possible.filter(|possible| *possible != sure), sure };
        if bits.possible().count() == 0 { Part::Empty } else { Part::Listed(Arc::new(bits)) }
    }
}

impl Part {
    pub fn membership(&self, shape: &Shape, assignment: &[Word]) -> Option<bool> {
        match self {
            Part::Empty => Some(false),
            _ if self.is_everything() => Some(true),
            Part::Listed(bits) => bits.membership(|bits| bits.contains(shape.index_of(assignment))),
            Part::Described(described) => described.formulas.membership(|formula| formula.holds(assignment)),
        }
    }

    /// The part as one formula, if it is known as one.
    pub fn formula(&self) -> Option<&Formula> {
        let Part::Described(described) = self else { return None };
        described.formulas.possible.is_none().then_some(&described.formulas.sure)
    }

    pub fn is_everything(&self) -> bool {
        self.formula().is_some_and(|formula| formula.root() == Term::TRUE)
    }

    pub fn is_settled(&self) -> bool {
        match self {
            Part::Empty => true,
            Part::Listed(bits) => bits.possible.is_none(),
            Part::Described(described) => described.formulas.possible.is_none(),
        }
    }

    /// Whether its exact count is at hand.
    pub fn is_counted(&self) -> bool {
        let Part::Described(described) = self else { return self.is_settled() };
        described.tally.as_ref().is_some_and(|tally| tally.lower == tally.upper)
    }

    /// A term that holds on at least its members.
    pub fn assumption(&self, terms: &mut Terms) -> Term {
        self.formula().map_or(Term::TRUE, |formula| terms.import(formula))
    }

    /// `size` is its shape's.
    pub fn listed(&self, size: u64) -> Arc<Bounded<Bits>> {
        let list = |formula: &Formula| match formula.root() {
            Term::TRUE => Some(Bits::all(size)),
            Term::FALSE => Some(Bits::none(size)),
            _ => count::members(formula, &mut Budget::new(WORK_TO_LIST)).ok().map(Bits::from_words),
        };
        Arc::new(match self {
            Part::Empty => Bounded { sure: Bits::none(size), possible: None },
            Part::Listed(bits) => return bits.clone(),
            Part::Described(described) => match (list(&described.formulas.sure), &described.formulas.possible) {
                (Some(sure), None) => Bounded { sure, possible: None },
                (sure, possible) => Bounded {
                    sure: sure.unwrap_or_else(|| Bits::none(size)),
                    possible: Some(possible.as_ref().and_then(list).unwrap_or_else(|| Bits::all(size))),
                },
            },
        })
    }

    pub fn combine(&self, other: &Part, operation: Operation, shape: &Shape) -> Part {
        match (self, other, operation) {
            (Part::Empty, ..) | (_, Part::Empty, Operation::Both) => Part::Empty,
            (_, Part::Empty, _) => self.clone(),
            (_, _, Operation::Both) if other.is_everything() => self.clone(),
            (_, _, Operation::Both) if self.is_everything() => other.clone(),
            (Part::Described(left), Part::Described(right), _) => left.combine(right, operation, shape).into(),
            _ => {
                let size = shape.small_size().unwrap_or(0);
                let apply = |left: &Bits, right: &Bits| match operation {
                    Operation::Both => left.zip(right, |a, b| a & b),
                    Operation::Without => left.zip(right, |a, b| a & !b),
                };
                self.listed(size).combine(&other.listed(size), operation, apply).into()
            }
        }
    }
}

impl Described {
    /// Its members, from one pass over the shape, unless that would cost too much.
    pub fn swept(&self, shape: &Shape, budget: &mut Budget) -> Option<Bounded<Bits>> {
        let mut terms = shape.terms();
        let conditions = [&self.formulas.sure, self.formulas.possible()].map(|formula| terms.import(formula));
        let mut sets = count::members_of_each(&mut terms, &conditions, budget).ok()?.into_iter().map(Bits::from_words);
        Some(Bounded { sure: sets.next()?, possible: sets.next() })
    }

    fn combine(&self, other: &Described, operation: Operation, shape: &Shape) -> Described {
        let mut terms = shape.terms();
        let formulas = self.formulas.combine(&other.formulas, operation, |left, right| {
            let (left, right) = (terms.import(left), terms.import(right));
            let right = if operation == Operation::Without { terms.not(right) } else { right };
            let combined = terms.and(left, right);
            terms.extract(combined)
        });
        let draws = shape.draws().take(self.drawn.len().max(other.drawn.len())).enumerate();
        let drawn = draws.map(|(at, draw)| {
            let [left, right] = [self, other].map(|side| {
                side.drawn.get(at).copied().unwrap_or_else(|| side.formulas.membership(|formula| formula.holds(&draw)))
            });
            let right = right.map(|is_in| is_in != (operation == Operation::Without));
            if [left, right].contains(&Some(false)) { Some(false) } else { left.and(right) }
        });
        Described { formulas, drawn: drawn.collect(), tally: None }
    }
}

impl InputSet {
    pub(super) fn everything(shapes: &[Shape]) -> InputSet {
        let whole = |shape: &Shape| {
            let formulas = Bounded { sure: shape.terms().extract(Term::TRUE), possible: None };
            Described { formulas, drawn: Vec::new(), tally: Some(Tally::exactly(shape.size.clone(), "constant")) }
                .into()
        };
        InputSet(shapes.iter().map(whole).collect())
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        const BYTES_OF_A_TERM: usize = 80;
        let bytes = |part: &Part| match part {
            Part::Empty => 0,
            Part::Listed(bits) => bits.sure.bytes() + bits.possible.as_ref().map_or(0, Bits::bytes),
            Part::Described(described) => 500 + described.formulas.possible().terms().len() * BYTES_OF_A_TERM,
        };
        size_of_val(&*self.0) + self.0.iter().map(bytes).sum::<usize>()
    }
}

impl Grader {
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

    pub(super) fn bench(&self, shape: usize) -> Bench {
        Bench::new(self.shapes[shape].terms(), &self.settings.count)
    }

    /// The set as a term for each shape, if it is known in that form.
    pub fn conditions(&self, set: &InputSet) -> Option<Vec<ShapeCondition>> {
        let condition = |(part, shape): (&Part, &Shape)| {
            let mut terms = shape.terms();
            let condition = if let Part::Empty = part { Term::FALSE } else { terms.import(part.formula()?) };
            Some(ShapeCondition { terms, condition, names: self.name_variables(shape).0 })
        };
        set.0.iter().zip(self.shapes.iter()).map(condition).collect()
    }
}

//! Sets of inputs, and their algebra. A set knows which inputs are surely in it and which possibly are.

use std::sync::Arc;

use rug::Integer;

use super::bits::Bits;
use super::count::Count;
use super::diagram::Diagram;
use super::operation::Operation;
use crate::budget::{Budget, Work};
use crate::count::{self, Estimate};
use crate::input::Shape;
use crate::ir::Word;
use crate::term::{Formula, Term, Terms};

/// Only a set whose other operand was found input by input is ever listed, and that cost far more.
const WORK_TO_LIST: Work = 4_000_000_000;
/// For turning a formula into a diagram, to combine it with one.
const WORK_TO_UNFOLD: Work = 10_000_000;

/// A part for each of the shapes.
#[derive(Clone)]
pub struct InputSet(pub Arc<[Part]>);

#[derive(Clone)]
pub enum Part {
    Empty,
    Listed(Arc<Bounded<Bits>>),
    Described(Arc<Described>),
    Diagram(Diagram),
}

/// `possible` includes `sure`, and is absent where they are the same.
#[derive(Clone)]
pub struct Bounded<T> {
    pub sure: T,
    pub possible: Option<T>,
}

#[derive(Clone)]
pub struct Described {
    pub formulas: Bounded<Formula>,
    /// For the first of the shape's draws, whether each is a member. Kept where the formulas leave doubt.
    pub drawn: Vec<Option<bool>>,
    /// The count, if it came with the set.
    pub count: Option<Count>,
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
            || described.count.as_ref().is_some_and(|count| count.upper == 0);
        if is_empty { Part::Empty } else { Part::Described(Arc::new(described)) }
    }
}

impl From<Bounded<Bits>> for Part {
    fn from(Bounded { sure, possible }: Bounded<Bits>) -> Part {
        let bits = Bounded { possible: possible.filter(|possible| *possible != sure), sure };
        if bits.possible().count() == 0 { Part::Empty } else { Part::Listed(Arc::new(bits)) }
    }
}

impl From<Diagram> for Part {
    fn from(diagram: Diagram) -> Part {
        if diagram.is_empty() { Part::Empty } else { Part::Diagram(diagram) }
    }
}

impl Part {
    pub fn membership(&self, shape: &Shape, assignment: &[Word]) -> Option<bool> {
        match self {
            Part::Empty => Some(false),
            _ if self.is_everything() => Some(true),
            Part::Listed(bits) => bits.membership(|bits| bits.contains(shape.index_of(assignment))),
            Part::Described(described) => described.formulas.membership(|formula| formula.holds(assignment)),
            Part::Diagram(diagram) => Some(diagram.contains(shape, assignment)),
        }
    }

    /// The part as one formula, if it is known as one.
    pub fn formula(&self) -> Option<&Formula> {
        let Part::Described(described) = self else { return None };
        described.formulas.possible.is_none().then_some(&described.formulas.sure)
    }

    /// The part as a diagram, if it is settled and that takes little work.
    pub fn diagram(&self, shape: &Shape, budget: &mut Budget) -> Option<Diagram> {
        match self {
            Part::Empty => Some(Diagram::default()),
            Part::Listed(bits) => bits.possible.is_none().then(|| Diagram::of_bits(&bits.sure, shape)),
            Part::Described(_) => Diagram::of_formula(self.formula()?, shape, budget),
            Part::Diagram(diagram) => Some(diagram.clone()),
        }
    }

    pub fn is_everything(&self) -> bool {
        self.formula().is_some_and(|formula| formula.root() == Term::TRUE)
    }

    pub fn is_settled(&self) -> bool {
        match self {
            Part::Empty | Part::Diagram(_) => true,
            Part::Listed(bits) => bits.possible.is_none(),
            Part::Described(described) => described.formulas.possible.is_none(),
        }
    }

    /// Its count, if that takes no counting.
    pub fn count_at_hand(&self) -> Option<Count> {
        match self {
            Part::Empty => Some(Count::exactly(Integer::new(), "constant")),
            Part::Listed(bits) => {
                Some(Count { upper: bits.possible().count().into(), ..Count::exactly(bits.sure.count().into(), "run") })
            }
            Part::Described(described) => described.count.clone(),
            Part::Diagram(diagram) => Some(Count::exactly(diagram.count().clone(), "states")),
        }
    }

    /// Whether its exact count is at hand.
    pub fn is_counted(&self) -> bool {
        self.count_at_hand().is_some_and(|count| count.lower == count.upper)
    }

    /// Whether it is known to have a member, without any search.
    pub fn has_member_at_hand(&self) -> bool {
        matches!(self, Part::Described(described) if described.drawn.contains(&Some(true)))
            || self.count_at_hand().is_some_and(|count| count.lower > 0)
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
            Part::Diagram(diagram) => Bounded { sure: diagram.to_bits(size), possible: None },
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
            (Part::Diagram(_), Part::Diagram(_) | Part::Described(_), _)
            | (Part::Described(_), Part::Diagram(_), _) => {
                let [left, right] = [self, other].map(|side| side.diagram(shape, &mut Budget::new(WORK_TO_UNFOLD)));
                match left.zip(right) {
                    Some((left, right)) => left.combine(&right, operation, shape).into(),
                    None => self.without_diagram(shape).combine(&other.without_diagram(shape), operation, shape),
                }
            }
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

    fn without_diagram(&self, shape: &Shape) -> Part {
        let Part::Diagram(diagram) = self else { return self.clone() };
        let formulas = Bounded { sure: diagram.to_formula(shape), possible: None };
        Described { formulas, drawn: Vec::new(), count: self.count_at_hand() }.into()
    }
}

impl Described {
    /// What the formulas alone say of each assignment.
    pub fn memberships(&self, assignments: &[Vec<Word>]) -> Vec<Option<bool>> {
        /// Fewer are not worth compiling a formula for the lanes.
        const MANY: usize = 32;
        if assignments.len() < MANY {
            return assignments.iter().map(|it| self.formulas.membership(|formula| formula.holds(it))).collect();
        }
        let Bounded { sure, possible } = &self.formulas;
        let holds = |formula| count::holds_on(formula, assignments);
        let answers = Bounded { sure: holds(sure), possible: possible.as_ref().map(holds) };
        (0..assignments.len()).map(|position| answers.membership(|holds| holds[position])).collect()
    }

    /// Members that are known without any search.
    pub fn members_at_hand<'a>(&'a self, shape: &'a Shape) -> impl Iterator<Item = Vec<Word>> + 'a {
        let drawn =
            self.drawn.iter().zip(shape.draws()).filter(|(answer, _)| **answer == Some(true)).map(|(_, draw)| draw);
        self.count.iter().filter_map(|count| count.witness.clone()).chain(drawn)
    }

    /// Where the sure part is counted, only the rest is estimated, from the draws that fell there.
    pub fn estimate(&self, shape: &Shape, bounds: (&Integer, &Integer), is_sure_counted: bool) -> Option<Estimate> {
        let (answers, known, population) = if is_sure_counted {
            let by_formulas = self.memberships(&shape.draws().take(self.drawn.len()).collect::<Vec<_>>());
            let in_doubt = self.drawn.iter().zip(by_formulas).filter(|(_, known)| known.is_none());
            (in_doubt.map(|(&answer, _)| answer).collect(), bounds.0.clone(), Integer::from(bounds.1 - bounds.0))
        } else {
            (self.drawn.clone(), Integer::new(), shape.size.clone())
        };
        let [members, unknown] = [Some(true), None].map(|kind| answers.iter().filter(|it| **it == kind).count() as u64);
        let from = |hits, trials| Estimate::from_sample(hits, trials, &population);
        let draws = answers.len() as u64;
        // Draws that could not be decided count as the others did, and the interval covers either extreme.
        let value = if unknown < draws { from(members, draws - unknown).value } else { population.clone() };
        let estimate = Estimate { value, low: from(members, draws).low, high: from(members + unknown, draws).high };
        (draws > 0).then(|| estimate.map(|count| count + &known))
    }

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
        let draws: Vec<_> = shape.draws().take(self.drawn.len().max(other.drawn.len())).collect();
        let answers = |side: &Described| [side.drawn.clone(), side.memberships(&draws[side.drawn.len()..])].concat();
        let drawn = answers(self).into_iter().zip(answers(other)).map(|(left, right)| {
            let right = right.map(|is_in| is_in != (operation == Operation::Without));
            if [left, right].contains(&Some(false)) { Some(false) } else { left.and(right) }
        });
        Described { formulas, drawn: drawn.collect(), count: None }
    }
}

impl InputSet {
    pub fn everything(shapes: &[Shape]) -> InputSet {
        let whole = |shape: &Shape| {
            let formulas = Bounded { sure: shape.terms().extract(Term::TRUE), possible: None };
            Described { formulas, drawn: Vec::new(), count: Some(Count::exactly(shape.size.clone(), "constant")) }
                .into()
        };
        InputSet(shapes.iter().map(whole).collect())
    }

    /// The parts that may have members, each with its shape's position.
    pub fn occupied(&self) -> impl Iterator<Item = (usize, &Part)> {
        self.0.iter().enumerate().filter(|(_, part)| !matches!(part, Part::Empty))
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        const BYTES_OF_A_TERM: usize = 80;
        let bytes = |part: &Part| match part {
            Part::Empty => 0,
            Part::Listed(bits) => bits.sure.bytes() + bits.possible.as_ref().map_or(0, Bits::bytes),
            Part::Described(described) => 500 + described.formulas.possible().terms().len() * BYTES_OF_A_TERM,
            Part::Diagram(diagram) => diagram.bytes(),
        };
        size_of_val(&*self.0) + self.0.iter().map(bytes).sum::<usize>()
    }
}

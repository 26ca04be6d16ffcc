//! Reads a condition as something that a class can keep track of.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::monotone;
use super::ranges::Ranges;
use crate::budget::Work;
use crate::ir::{Binary, Sort, Unary};
use crate::term::{Formula, Node, Term, Terms, Variable};

/// A condition on one input with no more values than this is tried on each of them.
const MOST_TRIED: u128 = 300;
/// One that holds on no more ranges than this goes into the tree as a test of those.
const FEW_RANGES: usize = 4;
const LARGEST_STUDIED: usize = 300;
pub(super) const WORK_TO_WALK: Work = 15;
pub(super) const WORK_OF_A_TERM: Work = 250;

/// What a class says something about: an input, by its position, or after those any other term.
pub(super) type Subject = usize;
pub(super) type Pairs = SmallVec<[(Subject, Subject); 3]>;

pub(super) enum Atom {
    /// The values on which it is false, and those on which it is true.
    Within(Subject, [Ranges; 2]),
    /// Each pair is equal.
    Equal(Pairs),
    Less(Subject, Subject),
}

#[derive(Clone)]
pub(super) enum Reading {
    /// With the plainest term for it.
    Atom(Rc<Atom>, Term),
    /// `if .0 { .1 } else { .2 }`, which serves for every connective.
    Choice(Term, Term, Term),
}

#[derive(Default)]
pub(super) struct Atoms {
    readings: FxHashMap<Term, Reading>,
    derived: FxHashMap<Term, Subject>,
    /// The values that each subject can take at all.
    pub subjects: Vec<Ranges>,
}

impl Atoms {
    pub fn new(variables: &[Variable]) -> Atoms {
        let subjects = variables.iter().map(|variable| variable.ranges.iter().copied().collect()).collect();
        Atoms { subjects, ..Atoms::default() }
    }

    /// `condition` is not a constant.
    pub fn read(&mut self, terms: &mut Terms, condition: Term, work: &mut Work) -> Reading {
        if let Some(known) = self.readings.get(&condition) {
            return known.clone();
        }
        let reading = self.first_reading(terms, condition, work);
        self.readings.entry(condition).or_insert(reading).clone()
    }

    /// Has a conjunction of equalities taken as one question, so that two words differ in one way and not in several.
    pub fn take_whole(&mut self, terms: &Terms, condition: Term, sides: &[(Term, Term)]) {
        let pairs = sides.iter().map(|&(a, b)| (self.subject(terms, a), self.subject(terms, b))).collect();
        self.readings.entry(condition).or_insert(Reading::Atom(Rc::new(Atom::Equal(pairs)), condition));
    }

    fn first_reading(&mut self, terms: &mut Terms, condition: Term, work: &mut Work) -> Reading {
        let within = |subject, values: Ranges| Atom::Within(subject, [values.complement(), values]);
        if let Some((input, values)) = values_of_one_input(terms, condition, work) {
            let has_ranges = values.as_slice().len() <= FEW_RANGES && terms.variables()[input].sort != Sort::Bool;
            let plainest = if has_ranges { is_among(terms, input, &values) } else { condition };
            return Reading::Atom(Rc::new(within(input, values)), plainest);
        }
        let atom = match terms.node(condition) {
            Node::Unary(Unary::Not, a) => return Reading::Choice(a, Term::FALSE, Term::TRUE),
            Node::Binary(Binary::And, a, b) => return Reading::Choice(a, b, Term::FALSE),
            Node::Binary(Binary::Xor, a, b) => return Reading::Choice(a, terms.not(b), b),
            Node::Ite(selector, a, b) => return Reading::Choice(selector, a, b),
            Node::Binary(op @ (Binary::Eq | Binary::Lt), a, b) if terms.sort(a).is_integer() => {
                match (op, self.subject(terms, a), terms.as_constant(b)) {
                    (_, a, Some(bound)) => within(a, compared(op, bound)),
                    (Binary::Eq, a, _) => Atom::Equal(smallvec![(a, self.subject(terms, b))]),
                    (_, a, _) => Atom::Less(a, self.subject(terms, b)),
                }
            }
            _ => within(self.subject(terms, condition), Ranges::between(1, 1)),
        };
        Reading::Atom(Rc::new(atom), condition)
    }

    fn subject(&mut self, terms: &Terms, term: Term) -> Subject {
        if let Node::Variable(input) = terms.node(term) {
            return input;
        }
        *self.derived.entry(term).or_insert_with(|| {
            let (low, high) = if terms.sort(term) == Sort::Bool { (0, 1) } else { terms.interval(term) };
            self.subjects.push(Ranges::between(low, high));
            self.subjects.len() - 1
        })
    }

    /// Whether it speaks only of inputs and constants.
    pub fn is_on_inputs(&self, atom: &Atom, inputs: usize) -> bool {
        let is_plain = |subject: Subject| subject < inputs || self.subjects[subject].only_value().is_some();
        match atom {
            Atom::Within(subject, _) => is_plain(*subject),
            Atom::Equal(pairs) => pairs.iter().all(|&(a, b)| is_plain(a) && is_plain(b)),
            Atom::Less(a, b) => is_plain(*a) && is_plain(*b),
        }
    }
}

/// The values that are equal to `bound`, or else less.
fn compared(op: Binary, bound: i64) -> Ranges {
    if op == Binary::Eq { Ranges::between(bound, bound) } else { Ranges::between(bound, i64::MAX).complement() }
}

/// If a condition reads one input, that input and its values that meet it.
fn values_of_one_input(terms: &Terms, condition: Term, work: &mut Work) -> Option<(Subject, Ranges)> {
    if let Node::Binary(op @ (Binary::Eq | Binary::Lt), a, b) = terms.node(condition)
        && let (Node::Variable(input), Some(bound)) = (terms.node(a), terms.as_constant(b))
    {
        return Some((input, compared(op, bound)));
    }
    let (input, cone) = only_input(terms, condition, 2 * WORK_TO_WALK, work)?;
    let variable = &terms.variables()[input];
    let formula = over_one_input(terms, condition, variable.clone());
    if variable.size() <= MOST_TRIED {
        *work += (40 + 6 * cone.len() as Work) * variable.size() as Work;
        return Some((input, variable.values().filter(|&value| formula.holds(&[value])).map(|it| (it, it)).collect()));
    }
    Some((input, monotone::values(&formula, work)?))
}

/// The input and the cone of a condition that reads just one, and is small enough to study.
pub(super) fn only_input(
    terms: &Terms,
    condition: Term,
    work_of_each: Work,
    work: &mut Work,
) -> Option<(Subject, Vec<Term>)> {
    terms.support(condition).is_power_of_two().then_some(())?;
    let cone = terms.cone(&[condition]);
    *work += work_of_each * cone.len() as Work;
    let &[input] = &terms.variables_in(&cone).collect::<Vec<_>>()[..] else { return None };
    (cone.len() <= LARGEST_STUDIED).then_some((input, cone))
}

pub(super) fn over_one_input(terms: &Terms, condition: Term, variable: Variable) -> Formula {
    terms.extract_over(condition, vec![variable], |term| matches!(terms.node(term), Node::Variable(_)).then_some(0))
}

/// A condition that holds on just these of an input's values.
pub(super) fn is_among(terms: &mut Terms, input: Subject, values: &Ranges) -> Term {
    let variable = terms.variable(input);
    let (sort, (least, most)) = (terms.sort(variable), terms.interval(variable));
    values.and(&Ranges::between(least, most)).as_slice().iter().fold(Term::FALSE, |any, &(low, high)| {
        let [low, high] = [low, high].map(|bound| terms.constant(sort, bound));
        let tests = if low == high {
            [(Binary::Eq, variable, low); 2]
        } else {
            [(Binary::Le, low, variable), (Binary::Le, variable, high)]
        };
        let [above, below] = tests.map(|(op, a, b)| terms.binary(op, a, b));
        let is_inside = terms.and(above, below);
        terms.or(any, is_inside)
    })
}

/// The condition's value, if it simplifies to one where each input is the variable that `position` gives.
pub(super) fn value_over(
    terms: &Terms,
    condition: Term,
    variables: Vec<Variable>,
    position: impl Fn(Subject) -> usize,
    work: &mut Work,
) -> Option<bool> {
    let mut narrowed = Terms::new(variables);
    let rebuilt = narrowed.rebuild(terms, &[condition], |narrowed, term| {
        *work += WORK_OF_A_TERM;
        if let Node::Variable(input) = terms.node(term) { Some(narrowed.variable(position(input))) } else { None }
    });
    narrowed.as_constant(*rebuilt.first()?).map(|word| word != 0)
}

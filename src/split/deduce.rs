//! What a class's facts make of a condition that is not one of them.

use rustc_hash::FxHashMap;

use super::atom::{self, Subject, WORK_OF_A_TERM, WORK_TO_WALK};
use super::class::Class;
use super::extreme::Extreme;
use super::monotone;
use super::ranges::Ranges;
use crate::budget::Work;
use crate::ir::Word;
use crate::term::{Term, Terms, Variable};

const MOST_NARROWINGS: usize = 50_000;
const WORK_OF_A_FACT: Work = 40;

/// For each input of a condition, its root in the class and its values.
type Facts = Vec<(Subject, Ranges)>;

#[derive(Default)]
pub(super) struct Deductions {
    narrowings: FxHashMap<(Term, Facts), Option<bool>>,
    extremes: FxHashMap<Term, Vec<Extreme>>,
    floating: FxHashMap<Term, Option<Subject>>,
    /// By the condition, and the bounds of its input.
    tests: FxHashMap<(Term, Word, Word), Option<Term>>,
}

impl Deductions {
    /// The condition with an input for each of its minima and maxima, if it has some and the class's order tells all.
    pub fn resolved(&mut self, condition: Term, terms: &mut Terms, class: &Class, work: &mut Work) -> Option<Term> {
        class.has_an_order().then_some(())?;
        let extremes = self.extremes.entry(condition).or_insert_with(|| Extreme::all_in(condition, terms, work));
        let mut chosen = FxHashMap::default();
        for extreme in &*extremes {
            chosen.insert(extreme.term, terms.variable(extreme.input(terms, &chosen, class, work)?));
        }
        let given = Some(chosen.len()).filter(|&given| given > 0)?;
        let resolved = terms.substitute(condition, &mut chosen);
        *work += (chosen.len() - given) as Work * WORK_OF_A_TERM;
        Some(resolved)
    }

    /// A test of ranges for a condition on one input in floating point, which no counter reads. It may be monotone on
    /// the class's values of that input though it is not on all.
    pub fn as_ranges(&mut self, condition: Term, terms: &mut Terms, class: &Class, work: &mut Work) -> Option<Term> {
        let input = (*self.floating.entry(condition).or_insert_with(|| floating_input(condition, terms, work)))?;
        let (low, high) = class.values(input).bounds()?;
        *work += WORK_OF_A_FACT;
        *self.tests.entry((condition, low, high)).or_insert_with(|| {
            let variable = Variable::between(terms.variables()[input].sort, low, high);
            let values = monotone::values(&atom::over_one_input(terms, condition, variable), work)?;
            Some(atom::is_among(terms, input, &values))
        })
    }

    /// The condition's value, if it simplifies to one by what the class says of its inputs.
    pub fn value(&mut self, condition: Term, terms: &mut Terms, class: &Class, work: &mut Work) -> Option<bool> {
        let (variables, support) = (terms.variables(), terms.support(condition));
        (class.touched(variables.len()) & support != 0).then_some(())?;
        let inputs: Vec<Subject> = (0..variables.len()).filter(|input| support >> (input % 64) & 1 == 1).collect();
        let facts: Vec<_> = inputs.iter().map(|&input| (class.root(input), class.values(input).clone())).collect();
        *work += WORK_OF_A_FACT * (1 + facts.len() as Work);
        if self.narrowings.len() > MOST_NARROWINGS {
            self.narrowings.clear();
        }
        *self.narrowings.entry((condition, facts)).or_insert_with_key(|(_, facts)| {
            let narrowed = inputs.iter().zip(facts).map(|(&input, (_, values))| {
                let ranges = values.bounds().map(|_| values.as_slice().to_vec())?;
                Some(Variable { sort: variables[input].sort, ranges })
            });
            let position = |input| facts.iter().position(|fact| fact.0 == class.root(input)).unwrap_or(0);
            atom::value_over(terms, condition, narrowed.collect::<Option<_>>()?, position, work)
        })
    }
}

/// The only input of a condition that has floating point in it.
fn floating_input(condition: Term, terms: &Terms, work: &mut Work) -> Option<Subject> {
    let (input, cone) = atom::only_input(terms, condition, WORK_TO_WALK, work)?;
    let is_floating = cone.iter().any(|&term| terms.sort(term).is_floating());
    (is_floating && terms.variables()[input].sort.is_integer()).then_some(input)
}

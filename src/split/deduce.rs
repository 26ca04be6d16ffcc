//! What a class's facts make of a condition that is not one of them.

use rustc_hash::FxHashMap;

use super::atom::{self, Subject, WORK_OF_A_TERM};
use super::class::Class;
use super::ranges::Ranges;
use crate::budget::Work;
use crate::ir::Binary;
use crate::term::{Node, Term, Terms, Variable};

const MOST_NARROWINGS: usize = 50_000;
const WORK_TO_WALK: Work = 15;
const WORK_OF_A_FACT: Work = 40;

/// For each input of a condition, its root in the class and its values.
type Facts = Vec<(Subject, Ranges)>;

#[derive(Default)]
pub(super) struct Deductions {
    narrowings: FxHashMap<(Term, Facts), Option<bool>>,
    /// The minima and maxima in each condition, operands first.
    extremes: FxHashMap<Term, Vec<Term>>,
}

impl Deductions {
    /// The condition with an input for each of its minima and maxima, if it has some and the class's order tells all.
    pub fn resolved(&mut self, condition: Term, terms: &mut Terms, class: &Class, work: &mut Work) -> Option<Term> {
        class.has_an_order().then_some(())?;
        let extremes = self.extremes.entry(condition).or_insert_with(|| {
            let mut cone = terms.cone(&[condition]);
            *work += WORK_TO_WALK * cone.len() as Work;
            cone.retain(|&term| matches!(terms.node(term), Node::Binary(Binary::Min | Binary::Max, ..)));
            cone
        });
        let mut chosen = FxHashMap::default();
        for &extreme in &*extremes {
            let Node::Binary(op, a, b) = terms.node(extreme) else { return None };
            let [a, b] = [a, b].map(|side| chosen.get(&side).copied().unwrap_or(side));
            let (Node::Variable(first), Node::Variable(second)) = (terms.node(a), terms.node(b)) else { return None };
            terms.sort(a).is_integer().then_some(())?;
            *work += 2 * class.work_to_compare();
            let is_ascending = class.is_at_most(first, second);
            (is_ascending || class.is_at_most(second, first)).then_some(())?;
            chosen.insert(extreme, if is_ascending == (op == Binary::Min) { a } else { b });
        }
        let given = Some(chosen.len()).filter(|&given| given > 0)?;
        let resolved = terms.substitute(condition, &mut chosen);
        *work += (chosen.len() - given) as Work * WORK_OF_A_TERM;
        Some(resolved)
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

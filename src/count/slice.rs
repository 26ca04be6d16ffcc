//! Cuts a condition into parts that share no input, and puts each in a canonical form.

use rug::{Integer, Rational};
use rustc_hash::{FxHashMap, FxHashSet};

use super::engines::{self, Counted};
use super::models::{Models, domain_size};
use super::partition::Partition;
use super::settings::Settings;
use super::{cache, cases, sorting};
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::{Binary, Unary, Word};
use crate::plan::Ledger;
use crate::term::{Formula, Node, Term, Terms};

/// The work of finding the parts of a condition, and of copying one, for each of its terms.
const WORK_TO_PART: Work = 80;
const WORK_TO_COPY: Work = 300;
/// How many times a part of a part is cut again.
const MAX_DEPTH: usize = 6;

/// A condition over just the variables that it uses, numbered from 0 in their old order. So `a[0] < a[1]` and
/// `a[4] < a[5]` give one formula, in any submission.
pub struct Slice {
    pub formula: Formula,
    /// The old number of each variable.
    variables: Vec<usize>,
}

impl Slice {
    pub fn new(terms: &Terms, condition: Term, budget: &mut Budget) -> Result<Slice, Exhausted> {
        let cone = terms.cone(&[condition]);
        budget.spend(cone.len() as Work * WORK_TO_COPY)?;
        let mut variables: Vec<usize> = terms.variables_in(&cone).collect();
        variables.sort_unstable();
        if variables.len() == terms.variables().len() {
            return Ok(Slice { formula: terms.extract(condition), variables });
        }
        let mut own = Terms::new(variables.iter().map(|&old| terms.variables()[old].clone()).collect::<Vec<_>>());
        let roots = own.rebuild(terms, &[condition], |own, term| match terms.node(term) {
            Node::Variable(old) => Some(own.variable(variables.binary_search(&old).ok()?)),
            _ => None,
        });
        Ok(Slice { formula: own.extract(roots[0]), variables })
    }

    /// Copies the slice's `values` into an input over all the variables.
    pub fn write(&self, values: &[Word], input: &mut [Word]) {
        self.variables.iter().zip(values).for_each(|(&old, &value)| input[old] = value);
    }

    /// The slice's values in an input over all the variables.
    pub fn read(&self, input: &[Word]) -> Vec<Word> {
        self.variables.iter().map(|&old| input[old]).collect()
    }
}

/// A condition as a flat conjunction or disjunction.
pub struct Junction {
    pub is_conjunction: bool,
    pub parts: Vec<Term>,
}

impl Junction {
    pub fn of(terms: &mut Terms, condition: Term) -> Junction {
        let (mut kind, mut signed, mut seen) = (None, Vec::new(), FxHashSet::default());
        let mut stack = vec![(condition, true)];
        while let Some((term, positive)) = stack.pop() {
            let mut continues =
                |op| *kind.get_or_insert((op == Binary::And) == positive) == ((op == Binary::And) == positive);
            match terms.node(term) {
                _ if !seen.insert((term, positive)) => {}
                Node::Unary(Unary::Not, inner) => stack.push((inner, !positive)),
                Node::Binary(op @ (Binary::And | Binary::Or), a, b) if continues(op) => {
                    stack.extend([(b, positive), (a, positive)]);
                }
                _ => signed.push((term, positive)),
            }
        }
        let parts = signed.into_iter().map(|(term, positive)| if positive { term } else { terms.not(term) }).collect();
        Junction { is_conjunction: kind.unwrap_or(true), parts }
    }

    /// The parts joined again into as many terms as can be that share no variable, or none if that is only one.
    fn independent(&self, terms: &mut Terms, budget: &mut Budget) -> Result<Vec<Term>, Exhausted> {
        let cone = if self.parts.len() > 1 { terms.cone(&self.parts) } else { return Ok(Vec::new()) };
        budget.spend(cone.len() as Work * WORK_TO_PART)?;
        let places: FxHashMap<Term, usize> = cone.iter().enumerate().map(|(place, &term)| (term, place)).collect();
        let mut ties = Partition::new(cone.len());
        for (place, &term) in cone.iter().enumerate() {
            for operand in terms.node(term).operands().filter(|&operand| terms.as_constant(operand).is_none()) {
                ties.join(places[&operand], place);
            }
        }
        let groups = ties.group(self.parts.iter().map(|part| (places[part], *part)));
        if groups.len() == 1 {
            return Ok(Vec::new());
        }
        let op = if self.is_conjunction { Binary::And } else { Binary::Or };
        Ok(groups.into_iter().filter_map(|group| group.into_iter().reduce(|a, b| terms.binary(op, a, b))).collect())
    }
}

/// Related conditions share most of their conjuncts, and so what has been learnt about them.
pub fn conjuncts(terms: &mut Terms, condition: Term) -> Vec<Term> {
    let junction = Junction::of(terms, condition);
    if junction.is_conjunction { junction.parts } else { vec![condition] }
}

/// The count over all the variables of `terms`.
pub fn count(
    terms: &mut Terms,
    condition: Term,
    settings: &Settings,
    budget: &mut Budget,
    ledger: &mut Ledger,
) -> Option<Counted> {
    let Some(index) = cases::selector(terms, condition).filter(|_| settings.slicing) else {
        return count_slices(terms, condition, settings, budget, ledger);
    };
    let variable = terms.variables()[index].clone();
    let mut all = Counted { models: Models { count: Integer::new(), witness: None }, method: "constant" };
    for value in variable.values() {
        let before = terms.len();
        let case = cases::with_value(terms, condition, index, value);
        budget.spend((terms.len() - before) as Work * WORK_TO_COPY).ok()?;
        let Counted { mut models, method } = count_slices(terms, case, settings, budget, ledger)?;
        models.witness.iter_mut().for_each(|witness| witness[index] = value);
        all.models = Models {
            count: all.models.count + models.count / variable.size(),
            witness: all.models.witness.or(models.witness),
        };
        all.method = if terms.as_constant(case).is_some() { all.method } else { method };
    }
    Some(all)
}

fn count_slices(
    terms: &mut Terms,
    condition: Term,
    settings: &Settings,
    budget: &mut Budget,
    ledger: &mut Ledger,
) -> Option<Counted> {
    let witness = terms.variables().iter().map(|variable| variable.nearest(0)).collect();
    let condition = sorting::normalised(terms, condition, budget);
    let mut slicer = Slicer { terms, settings, ledger, costliest: (0, "constant"), witness };
    let share = slicer.share(condition, if settings.slicing { MAX_DEPTH } else { 0 }, budget)?;
    let (count, _): (Integer, _) = (share * domain_size(slicer.terms.variables())).into_numer_denom();
    Some(Counted {
        models: Models { witness: (count != 0).then_some(slicer.witness), count },
        method: slicer.costliest.1,
    })
}

struct Slicer<'a> {
    terms: &'a mut Terms,
    settings: &'a Settings,
    ledger: &'a mut Ledger,
    /// The work and the method of the slice that took most.
    costliest: (Work, &'static str),
    /// Meets every slice so far that can be met. They share no variable, and the whole is monotone in them.
    witness: Vec<Word>,
}

impl Slicer<'_> {
    /// The share of all inputs on which `condition` holds.
    fn share(&mut self, condition: Term, depth: usize, budget: &mut Budget) -> Option<Rational> {
        if depth == 0 {
            return self.share_of_slice(condition, budget);
        }
        let junction = Junction::of(self.terms, condition);
        let parts = junction.independent(self.terms, budget).ok()?;
        if parts.is_empty() {
            return self.share_of_slice(condition, budget);
        }
        // A disjunction fails where all of its parts do.
        let oriented = |share: Rational| if junction.is_conjunction { share } else { 1 - share };
        let mut product = Rational::from(1);
        for part in parts {
            product *= oriented(self.share(part, depth - 1, budget)?);
            if product == 0 {
                break;
            }
        }
        Some(oriented(product))
    }

    fn share_of_slice(&mut self, condition: Term, budget: &mut Budget) -> Option<Rational> {
        let slice = Slice::new(self.terms, condition, budget).ok()?;
        let (&Settings { counters, favourite, ref controls, ref cache, .. }, before) = (self.settings, budget.spent());
        let count = |budget: &mut _, ledger: &mut _| {
            engines::count(&slice.formula, counters, favourite, controls, budget, ledger)
        };
        let Counted { models, method } =
            cache::look_up(cache.as_ref(), (&slice.formula, favourite), budget, self.ledger, count)?;
        self.costliest = self.costliest.max((budget.spent() - before, method));
        slice.write(&models.witness.unwrap_or_default(), &mut self.witness);
        Some(Rational::from((models.count, domain_size(slice.formula.variables()))))
    }
}

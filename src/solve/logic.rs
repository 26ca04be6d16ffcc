//! Proofs that take each comparison as an unknown, and so need no circuit for any arithmetic.
//!
//! Two searches through the same choices make hundreds of comparisons of sums. If one prunes, or treats one value of an
//! item apart, logic alone falls short. It is then told which comparisons exclude each other, case by case.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::circuit::{Circuit, Detail};
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::{Binary, Sort};
use crate::term::{Formula, Node, Term, Terms};

/// With fewer comparisons of long sums, a circuit of the arithmetic does as well.
const FEWEST_SUMS: usize = 12;
const FEWEST_PARTS: usize = 3;
/// These bound the memory.
const MOST_TERMS: usize = 400_000;
const MOST_EXCLUSIONS: usize = 200_000;
const WORK_TO_READ: Work = 100;
const WORK_TO_BUILD: Work = 400;
const WORK_PER_PART: Work = 4;

/// A comparison, and a value of it.
type Literal = (Term, bool);

/// Whether it proves that no input meets the formula.
pub(super) fn refutes(formula: &Formula, budget: &mut Budget) -> Result<bool, Exhausted> {
    if budget.within(budget.left() / 3, |budget| is_absurd(formula.terms(), formula.root(), &[], budget))? {
        return Ok(true);
    }
    let sums = comparisons(formula.terms(), formula.root(), budget)?;
    if sums.iter().filter(|sum| sum.parts.len() >= FEWEST_PARTS).count() < FEWEST_SUMS {
        return Ok(false);
    }
    let mut terms = formula.terms().thorough();
    let root = terms.import(formula);
    let parts = sums.iter().flat_map(|sum| &sum.parts).map(|part| part.0).collect::<Vec<_>>();
    let tests = special_values(&terms, root, &formula.terms().variables_in(&parts).collect());
    for case in cases(&mut terms, root, &tests, budget)? {
        if tests.is_empty() || !is_absurd(&terms, case, &[], budget)? {
            let exclusions = exclusions(&terms, &comparisons(&terms, case, budget)?, budget)?;
            if exclusions.is_empty() || !is_absurd(&terms, case, &exclusions, budget)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn is_absurd(terms: &Terms, root: Term, exclusions: &[[Literal; 2]], budget: &mut Budget) -> Result<bool, Exhausted> {
    let mut circuit = Circuit::new(Detail::Logic, budget)?;
    exclusions.iter().try_for_each(|&pair| circuit.exclude(terms, pair, budget))?;
    Ok(circuit.tell_apart(terms, [root, Term::FALSE], budget)?.is_none())
}

/// `input == value`, and its two sides.
type Test = (Term, [Term; 2]);

/// The tests of those `summed` inputs that are tested for just one value.
fn special_values(terms: &Terms, root: Term, summed: &FxHashSet<usize>) -> Vec<Test> {
    let mut by_input = BTreeMap::<usize, Vec<Test>>::new();
    for test in terms.cone(&[root]) {
        if let Node::Binary(Binary::Eq, input, value) = terms.node(test)
            && let (Node::Variable(index), Node::Const(_)) = (terms.node(input), terms.node(value))
            && summed.contains(&index)
        {
            by_input.entry(index).or_default().push((test, [input, value]));
        }
    }
    by_input.into_values().filter(|tests| tests.len() == 1).flatten().collect()
}

/// What is left of the condition for each way in which the tests may go.
fn cases(terms: &mut Terms, root: Term, tests: &[Test], budget: &mut Budget) -> Result<BTreeSet<Term>, Exhausted> {
    tests.iter().try_fold(BTreeSet::from([root]), |cases, &(test, [input, value])| {
        let mut split = BTreeSet::new();
        for given in [(input, value), (test, Term::FALSE)] {
            let mut built = FxHashMap::from_iter([given]);
            for &case in &cases {
                let before = built.len();
                split.insert(terms.substitute(case, &mut built));
                budget.spend((built.len() - before + 1) as Work * WORK_TO_BUILD)?;
                (terms.len() <= MOST_TERMS).then_some(()).ok_or(Exhausted)?;
            }
        }
        split.remove(&Term::FALSE);
        Ok(split)
    })
}

/// `parts + constant < 0`, or `== 0`, in true integers.
struct Comparison {
    term: Term,
    is_equation: bool,
    /// Sorted, and each part once.
    parts: Vec<(Term, i128)>,
    constant: i128,
}

/// Those comparisons of `int`s in which neither side can wrap round.
fn comparisons(terms: &Terms, root: Term, budget: &mut Budget) -> Result<Vec<Comparison>, Exhausted> {
    let read = |term: Term| {
        let Node::Binary(op @ (Binary::Lt | Binary::Eq), a, b) = terms.node(term) else { return None };
        (terms.sort(a) == Sort::Int).then_some(())?;
        let (mut factors, mut constant) = (BTreeMap::new(), 0);
        for (side, sign) in [(a, 1), (b, -1)] {
            let (parts, offset) = terms.expanded(side);
            terms.unwrapped_sum(Sort::Int, &parts, offset)?;
            parts.into_iter().for_each(|(part, factor)| *factors.entry(part).or_default() += sign * i128::from(factor));
            constant += sign * i128::from(offset);
        }
        Some(Comparison { term, is_equation: op == Binary::Eq, parts: factors.into_iter().collect(), constant })
    };
    let cone = terms.cone(&[root]);
    budget.spend(cone.len() as Work * WORK_TO_READ)?;
    Ok(cone.into_iter().filter_map(read).collect())
}

/// Pairs that no input meets, because the difference of their sums has a known sign.
fn exclusions(terms: &Terms, all: &[Comparison], budget: &mut Budget) -> Result<Vec<[Literal; 2]>, Exhausted> {
    let parts: usize = all.iter().map(|comparison| comparison.parts.len() + 2).sum();
    budget.spend(2 * (all.len() * parts) as Work * WORK_PER_PART)?;
    let mut found = Vec::new();
    for (at, first) in all.iter().enumerate() {
        for (second, sign) in all[..at].iter().flat_map(|second| [(second, 1), (second, -1)]) {
            let (low, high) = first.bounds_beside(second, sign, terms);
            for (ours, theirs) in first.sides().flat_map(|ours| second.sides().map(move |theirs| (ours, theirs))) {
                let (a, b) = (sign * theirs.1.0, sign * theirs.1.1);
                if ours.1.1 + a.max(b) < low || ours.1.0 + a.min(b) > high {
                    found.push([ours.0, theirs.0]);
                }
            }
        }
        (found.len() <= MOST_EXCLUSIONS).then_some(()).ok_or(Exhausted)?;
    }
    Ok(found)
}

impl Comparison {
    /// Each value of it that bounds its sum, with those bounds.
    fn sides(&self) -> impl Iterator<Item = (Literal, (i128, i128))> + use<> {
        // Each side of a comparison is an `int`.
        const BEYOND: i128 = 1 << 33;
        let (term, holds) = (self.term, if self.is_equation { (0, 0) } else { (-BEYOND, -1) });
        std::iter::once(((term, true), holds)).chain((!self.is_equation).then_some(((term, false), (0, BEYOND))))
    }

    /// Bounds on this sum plus `sign` times the other.
    fn bounds_beside(&self, other: &Comparison, sign: i128, terms: &Terms) -> (i128, i128) {
        let constant = self.constant + sign * other.constant;
        let (mut bounds, mut theirs) = ((constant, constant), other.parts.iter().peekable());
        let mut add = |part: Term, factor: i128| {
            let (low, high) = terms.interval(part);
            let (a, b) = (factor * i128::from(low), factor * i128::from(high));
            bounds = (bounds.0 + a.min(b), bounds.1 + a.max(b));
        };
        for &(part, factor) in &self.parts {
            while let Some(earlier) = theirs.next_if(|it| it.0 < part) {
                add(earlier.0, sign * earlier.1);
            }
            add(part, factor + theirs.next_if(|it| it.0 == part).map_or(0, |same| sign * same.1));
        }
        theirs.for_each(|later| add(later.0, sign * later.1));
        bounds
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::term::{Variable, random};

    fn ample() -> Budget {
        Budget::new(2_000_000_000)
    }

    #[test]
    fn no_input_meets_a_pair_that_is_excluded() {
        let mut pairs = 0;
        for seed in 0..random::seeds(200) {
            let mut rng = Rng::with_seed(seed);
            let starts = [-3, 0, 1, i64::from(i32::MAX) - 3];
            let mut variable = || rng.choice(starts).map(|low| Variable::between(Sort::Int, low, low + 3));
            let mut terms = Terms::new((0..3).filter_map(|_| variable()).collect::<Vec<_>>());
            let mut any = Term::FALSE;
            for _ in 0..8 {
                let [a, b] = [(); 2].map(|()| {
                    (0..3).fold(terms.int(rng.i32(-4..5)), |sum, index| {
                        let (input, factor) = (terms.variable(index), terms.int(rng.i32(-2..3) / 2));
                        let part = terms.binary(Binary::Mul, input, factor);
                        terms.binary(Binary::Add, sum, part)
                    })
                });
                let comparison = terms.binary(if rng.bool() { Binary::Lt } else { Binary::Eq }, a, b);
                any = terms.binary(Binary::Xor, any, comparison);
            }
            let found = exclusions(&terms, &comparisons(&terms, any, &mut ample()).unwrap(), &mut ample()).unwrap();
            for index in 0..64 {
                let digits = terms.variables().iter().zip([0, 2, 4]);
                let values =
                    terms.evaluate_all(&digits.map(|(it, shift)| it.nth(index >> shift & 3)).collect::<Vec<_>>());
                let is_met = |&(term, value): &Literal| (values[term.index()] != 0) == value;
                assert!(!found.iter().any(|pair| pair.iter().all(is_met)), "seed {seed}");
            }
            pairs += found.len();
        }
        assert!(pairs > 100, "{pairs}");
    }

    /// Whether some of six items, each at least `least`, add up to the target, by two searches. The second gives up once
    /// it has overshot, and writes an item that it knows to be 6 as `six`.
    fn searches_differ(least: i64, six: i32) -> Formula {
        fn search(terms: &mut Terms, at: usize, owed: Term, six: Option<i32>) -> Term {
            let (zero, special) = (terms.int(0), terms.int(6));
            if at == 6 {
                return terms.binary(Binary::Eq, owed, zero);
            }
            let item = terms.variable(at);
            let less = terms.binary(Binary::Sub, owed, item);
            let (with, without) = (search(terms, at + 1, less, six), search(terms, at + 1, owed, six));
            let Some(six) = six else { return terms.or(with, without) };
            let (is_special, written) = (terms.binary(Binary::Eq, item, special), terms.int(six));
            let less = terms.binary(Binary::Sub, owed, written);
            let with_six = search(terms, at + 1, less, Some(six));
            let with = terms.ite(is_special, with_six, with);
            let (is_open, either) = (terms.binary(Binary::Le, zero, owed), terms.or(with, without));
            terms.and(is_open, either)
        }
        let mut variables = vec![Variable::between(Sort::Int, least, 20); 6];
        variables.push(Variable::between(Sort::Int, 0, 60));
        let mut terms = Terms::new(variables).thorough();
        let target = terms.variable(6);
        let [plain, pruning] = [None, Some(six)].map(|six| search(&mut terms, 0, target, six));
        let differ = terms.binary(Binary::Xor, plain, pruning);
        terms.extract(differ)
    }

    #[test]
    fn a_search_that_prunes_is_proved_only_where_that_is_safe() {
        assert_eq!(refutes(&searches_differ(1, 6), &mut ample()), Ok(true));
        assert_eq!(refutes(&searches_differ(-1, 6), &mut ample()), Ok(false));
        assert_eq!(refutes(&searches_differ(1, 7), &mut ample()), Ok(false));
    }
}

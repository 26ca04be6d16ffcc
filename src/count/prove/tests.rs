use fastrand::Rng;

use super::*;
use crate::count::enumerate;
use crate::ir::{Binary, Sort, Word};
use crate::term::random::{self, Expression};
use crate::term::{Terms, Variable};

fn ample() -> Budget {
    Budget::new(5_000_000_000)
}

/// A condition that few inputs meet, or none: a random value is a given one, or two random values differ by it.
fn rare(rng: &mut Rng) -> Formula {
    let (count, most) = [(1, 40), (2, 40), (3, 12), (5, 4)][rng.usize(..4)];
    let mut terms = Terms::new(random::variables(rng, count, most));
    let mut built = Expression::random(rng, terms.variables(), 30).build(&mut terms);
    built.retain(|&term| !terms.sort(term).is_floating() && terms.as_constant(term).is_none());
    let values = terms.evaluate_all(&random::assignment(rng, terms.variables()));
    let root = built.into_iter().rev().take(rng.usize(1..6)).fold(Term::TRUE, |all, term| {
        let sort = terms.sort(term);
        let value = terms.constant(sort, sort.wrap(values[term.index()].wrapping_add(Word::from(rng.u8(..5) == 0))));
        let is_so = terms.binary(Binary::Eq, term, value);
        terms.and(all, is_so)
    });
    terms.extract(root)
}

/// How many of the answers were "no", how many "yes", and how many unknown.
fn hold_to_enumeration(check: Check, cases: u64) -> [u64; 3] {
    let mut answers = [0; 3];
    for seed in 0..random::seeds(cases) {
        let formula = rare(&mut Rng::with_seed(seed));
        let is_met = enumerate::count(&formula, &mut ample()).unwrap().count > 0;
        let (kind, is_true) = match check(&formula, &mut ample()).unwrap() {
            Answer::No => (0, !is_met),
            Answer::Yes(input) => (1, formula.holds(&input)),
            Answer::Unknown => (2, true),
        };
        assert!(is_true, "seed {seed}");
        answers[kind] += 1;
    }
    answers
}

#[test]
fn sweeping_agrees_with_enumeration() {
    let [no, yes, unknown] = hold_to_enumeration(sweep::check, 1000);
    assert!(no > 100 && yes > 100 && unknown < (no + yes) / 10, "{no} {yes} {unknown}");
}

#[test]
fn integers_agree_with_enumeration() {
    let [no, yes, unknown] = hold_to_enumeration(integers::check, 100);
    assert!(no > 10 && yes > 10 && unknown < (no + yes) / 2, "{no} {yes} {unknown}");
}

fn inputs(count: usize, low: i64, high: i64) -> (Terms, Vec<Term>) {
    let mut terms = Terms::new(vec![Variable::between(Sort::Int, low, high); count]);
    let items = (0..count).map(|index| terms.variable(index)).collect();
    (terms, items)
}

fn is_proved(check: Check, terms: &Terms, exception: Term) -> bool {
    let (terms, root) = sweep::normalised(&terms.extract(exception), &mut ample()).unwrap();
    check(&terms.extract(root), &mut Budget::new(2_000_000_000)) == Ok(Answer::No)
}

#[test]
fn a_long_computation_is_proved_step_by_step() {
    let (mut terms, inputs) = inputs(2, i32::MIN.into(), i32::MAX.into());
    let mut mixed = |adds_plainly: bool| {
        (0..40).fold([inputs[0], inputs[1]], |[x, y], _| {
            let [sum, either, both, moved] =
                [Binary::Add, Binary::Or, Binary::And, Binary::Shl].map(|op| terms.binary(op, x, y));
            let sum = if adds_plainly { sum } else { terms.binary(Binary::Add, either, both) };
            [terms.binary(Binary::Xor, y, moved), terms.binary(Binary::Xor, sum, moved)]
        })[1]
    };
    let results = [mixed(true), mixed(false)];
    let differs = terms.binary(Binary::Ne, results[0], results[1]);
    assert!(differs != Term::FALSE && is_proved(sweep::check, &terms, differs));
}

#[test]
fn equal_polynomials_are_proved_equal_on_all_ints() {
    let (mut terms, inputs) = inputs(2, i32::MIN.into(), i32::MAX.into());
    let [sum, gap] = [Binary::Add, Binary::Sub].map(|op| terms.binary(op, inputs[0], inputs[1]));
    let squares = [0, 1].map(|at| terms.binary(Binary::Mul, inputs[at], inputs[at]));
    let sides = [terms.binary(Binary::Mul, sum, gap), terms.binary(Binary::Sub, squares[0], squares[1])];
    let differs = terms.binary(Binary::Ne, sides[0], sides[1]);
    assert!(differs != Term::FALSE && is_proved(sweep::check, &terms, differs));
}

#[test]
fn some_item_is_at_least_the_mean() {
    let (mut terms, items) = inputs(12, -1000, 1000);
    let (total, count) = (items.iter().copied().reduce(|a, b| terms.binary(Binary::Add, a, b)).unwrap(), terms.int(12));
    let all_below = items.iter().fold(Term::TRUE, |all, &item| {
        let scaled = terms.binary(Binary::Mul, item, count);
        let is_below = terms.binary(Binary::Lt, scaled, total);
        terms.and(all, is_below)
    });
    assert!(all_below != Term::FALSE && is_proved(integers::check, &terms, all_below));
}

use fastrand::Rng;

use super::*;
use crate::count::enumerate;
use crate::ir::{Sort, Unary};
use crate::term::{Terms, random};

const MAX: i64 = i32::MAX as i64;

/// Checks the count with points at their true cost, and so dear that cells are cut as they are on wide domains.
fn check(formula: &Formula, seed: u64) {
    let truth = enumerate::count(formula, &mut Budget::new(Work::MAX)).unwrap().count;
    for point in [None, Some(200), Some(100_000)] {
        let mut budget = Budget::new(1 << 60);
        let Some(plane) = Plane::of(formula, &budget) else {
            let axes = lanes::occurring(formula.terms());
            return assert!(axes.is_empty() || axes.iter().any(|axis| !can_be_axis(&formula.variables()[axis.0])));
        };
        let plane = Plane { point, ..plane };
        let (models, open) = plane.search(false, &mut budget);
        assert_eq!(open, 0, "seed {seed}");
        models.check(formula, &truth, seed);
        let (sure, open) = plane.search(true, &mut Budget::new(budget.spent() / 2));
        assert!(sure.count <= truth && truth <= sure.count + open, "seed {seed}");
    }
}

#[test]
fn any_formula_is_counted_as_by_enumeration() {
    for seed in 0..random::seeds(400) {
        check(&random::formula(&mut Rng::with_seed(seed), 1 + seed as usize % 3, 3000), seed);
    }
}

#[test]
fn divisions_are_counted_as_by_enumeration() {
    for seed in 0..random::seeds(500) {
        check(&random::arithmetic(&mut Rng::with_seed(seed), 40_000), seed);
    }
}

fn count_over(ranges: &[(i64, i64)], condition: impl Fn(&mut Terms, &[Term]) -> Term) -> Integer {
    let mut terms =
        Terms::new(ranges.iter().map(|&(low, high)| Variable::between(Sort::Int, low, high)).collect::<Vec<_>>());
    let inputs: Vec<Term> = (0..ranges.len()).map(|index| terms.variable(index)).collect();
    let root = condition(&mut terms, &inputs);
    count(&terms.extract(root), &mut Budget::new(1_000_000_000)).unwrap().count
}

/// The pairs of positive numbers whose product is at most `n`, by Dirichlet's hyperbola method.
fn divisor_sum(n: i64) -> i64 {
    2 * (1..=n.isqrt()).map(|d| n / d).sum::<i64>() - n.isqrt().pow(2)
}

#[test]
fn multiples_among_all_ints_are_a_divisor_sum() {
    let divides = |is_hidden: bool| {
        move |terms: &mut Terms, inputs: &[Term]| {
            let (rest, zero) = (terms.binary(Binary::Rem, inputs[0], inputs[1]), terms.int(0));
            let rest = if is_hidden { terms.unary(Unary::Convert(Sort::Long), rest) } else { rest };
            let rest = if is_hidden { terms.binary(Binary::Shr, rest, zero) } else { rest };
            let zero = terms.constant(terms.sort(rest), 0);
            let rest = if is_hidden { terms.unary(Unary::Not, rest) } else { rest };
            let zero = if is_hidden { terms.unary(Unary::Not, zero) } else { zero };
            terms.binary(Binary::Eq, rest, zero)
        }
    };
    for is_hidden in [false, true] {
        assert_eq!(count_over(&[(1, MAX); 2], divides(is_hidden)), divisor_sum(MAX));
    }
    // Zero is a multiple of everything, and the least int has the divisors of its magnitude, which is no divisor itself.
    let signed = 2 * divisor_sum(MAX) + 2 * divisor_sum(MAX + 1) - 1 + (1 << 32);
    assert_eq!(count_over(&[(-MAX - 1, MAX); 2], divides(false)), signed);
}

#[test]
fn a_remainder_by_every_positive_int_is_counted() {
    let found = count_over(&[(0, 99), (0, 99), (1, MAX)], |terms, inputs| {
        let (product, three, guess) = (terms.binary(Binary::Mul, inputs[0], inputs[1]), terms.int(3), terms.int(55));
        let sum = terms.binary(Binary::Add, product, three);
        let rest = terms.binary(Binary::Rem, sum, inputs[2]);
        terms.binary(Binary::Eq, rest, guess)
    });
    let moduli = |n: i32| if n == 55 { MAX - 55 } else { (1..=n).filter(|m| n % m == 55).count() as i64 };
    assert_eq!(found, (0..10_000).map(|pair| moduli(pair / 100 * (pair % 100) + 3)).sum::<i64>());
}

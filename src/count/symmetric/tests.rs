use fastrand::Rng;

use super::*;
use crate::count::enumerate;
use crate::count::tests::alone;
use crate::ir::{Binary, Sort};
use crate::term::{Term, Terms, Variable, random};

#[test]
fn formulas_over_arrays_are_counted_as_by_enumeration() {
    let mut counted = 0;
    for seed in 0..random::seeds(300) {
        let formula = random::array(&mut Rng::with_seed(seed));
        let truth = enumerate::count(&formula, &mut Budget::new(Work::MAX)).unwrap().count;
        match alone(engine, &formula) {
            Ok(models) => {
                models.check(&formula, &truth, seed);
                counted += u64::from(truth > 0);
            }
            Err(stop) => assert_eq!(stop, Stop::DoesNotApply, "seed {seed}"),
        }
    }
    assert!(counted > 80, "{counted}");
}

#[test]
fn masks_have_a_bit_for_each_value() {
    let mut masked = 0;
    for seed in 0..random::seeds(300) {
        let mut rng = Rng::with_seed(seed);
        let formula = if rng.bool() { random::array(&mut rng) } else { random::arithmetic(&mut rng, 20_000) };
        for (index, variable) in formula.variables().iter().enumerate().filter(|it| masks::suits(it.1)).rev().take(1) {
            let (terms, words) = masks::of(&formula, index, &mut Budget::new(Work::MAX)).unwrap();
            let mut input = random::assignment(&mut rng, formula.variables());
            let values = terms.evaluate_all(&input);
            for bit in 0..64 * words.len() {
                input[index] = variable.bounds().0 + bit as i64;
                let holds = variable.contains(input[index]) && formula.holds(&input);
                assert_eq!(values[words[bit / 64].index()] >> (bit % 64) & 1 == 1, holds, "seed {seed}");
            }
            masked += 1;
        }
    }
    assert!(masked > 150, "{masked}");
}

#[test]
fn an_exception_that_no_sample_meets_breaks_the_symmetry() {
    let mut terms = Terms::new(vec![Variable::between(Sort::Int, 0, 11); 7]);
    let items: Vec<Term> = (0..7).map(|index| terms.variable(index)).collect();
    let (total, bound) = (items.iter().copied().reduce(|a, b| terms.binary(Binary::Add, a, b)).unwrap(), terms.int(30));
    let is_special = items.iter().zip([11, 11, 11, 11, 11, 10, 9]).fold(Term::TRUE, |all, (&item, value)| {
        let value = terms.int(value);
        let is_so = terms.binary(Binary::Eq, item, value);
        terms.and(all, is_so)
    });
    let is_small = terms.binary(Binary::Lt, total, bound);
    let root = terms.or(is_small, is_special);
    let (formula, budget) = (terms.extract(root), &mut Budget::new(Work::MAX));
    assert_eq!(classes::by_samples(&formula, budget).unwrap().len(), 1);
    alone(engine, &formula).unwrap().check(&formula, &enumerate::count(&formula, budget).unwrap().count, 0);
}

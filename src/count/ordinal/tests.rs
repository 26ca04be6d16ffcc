use fastrand::Rng;

use super::*;
use crate::budget::{Budget, Work};
use crate::count::enumerate;
use crate::term::{Terms, random};

#[test]
fn orders_and_chains_agree_with_enumeration() {
    let (ample, mut compared) = (|| Budget::new(Work::MAX), [0, 0]);
    for seed in 0..random::seeds(600) {
        let formula = random::comparisons(&mut Rng::with_seed(seed), seed % 2 == 0);
        let truth = enumerate::count(&formula, &mut ample()).unwrap().count;
        let by_orders = Orders::of(&formula).map(|orders| orders.count(&mut ample()).unwrap());
        let by_chains = Chains::of(&formula).map(|chains| chains.count(&mut ample()).unwrap());
        for (models, compared) in [by_orders, by_chains].into_iter().zip(&mut compared) {
            let Some(Models { count, witness }) = models else { continue };
            let is_sound =
                |input: Vec<Word>| formula.holds(&input) && input.iter().all(|&x| formula.variables()[0].contains(x));
            assert_eq!(count, truth, "seed {seed}");
            assert_eq!(witness.map(is_sound), (truth > 0).then_some(true), "seed {seed}");
            *compared += 1;
        }
    }
    assert!(compared.iter().all(|&count| count > 150), "{compared:?}");
}

#[test]
fn arithmetic_on_an_input_is_refused() {
    let mut terms = Terms::new(vec![Variable::between(Sort::Int, 0, 9); 2]);
    let (a, b) = (terms.variable(0), terms.variable(1));
    let square = terms.binary(Binary::Mul, a, a);
    let root = terms.binary(Binary::Lt, square, b);
    assert!(Ordinal::of(&terms.extract(root), 9).is_none());
}

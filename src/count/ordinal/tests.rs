use fastrand::Rng;

use super::*;
use crate::budget::{Budget, Work};
use crate::count::enumerate;
use crate::term::{Terms, random};

/// Random comparisons of random minima and maxima, and if `is_general` of choices and constants too.
fn formula(rng: &mut Rng, is_general: bool) -> Formula {
    let count = rng.usize(2..=5);
    let gap = if is_general { vec![(-3, -1), (1, 4)] } else { vec![(-2, rng.i64(0..4))] };
    let mut terms = Terms::new(vec![Variable { sort: Sort::Int, ranges: gap }; count]);
    let mut values: Vec<Term> = (0..count).map(|index| terms.variable(index)).collect();
    values.extend(is_general.then(|| terms.int(rng.i32(-3..5))));
    let mut root = Term::bool(rng.bool());
    for _ in 0..rng.usize(3..25) {
        let [a, b] = [(); 2].map(|_| values[rng.usize(..values.len())]);
        match rng.usize(..6) {
            0 if is_general => values.push(terms.ite(root, a, b)),
            op @ 0..=2 => values.push(terms.binary([Binary::Min, Binary::Max][op % 2], a, b)),
            op => {
                let holds = terms.binary([Binary::Lt, Binary::Le, Binary::Eq][op - 3], a, b);
                root = terms.binary([Binary::And, Binary::Or, Binary::Xor][rng.usize(..3)], root, holds);
            }
        }
    }
    terms.extract(root)
}

#[test]
fn orders_and_chains_agree_with_enumeration() {
    let (ample, mut compared) = (|| Budget::new(Work::MAX), [0, 0]);
    for seed in 0..random::seeds(600) {
        let formula = formula(&mut Rng::with_seed(seed), seed % 2 == 0);
        let truth = enumerate::count(&formula, &mut ample()).unwrap().count;
        let by_orders = Orders::of(&formula).map(|orders| orders.count(&mut ample()).unwrap());
        let by_chains = Chains::of(&formula).map(|chains| chains.count(&mut ample()).unwrap());
        for (tally, compared) in [by_orders, by_chains].into_iter().zip(&mut compared) {
            let Some(Tally { count, witness }) = tally else { continue };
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

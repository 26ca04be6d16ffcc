use rug::Integer;

use super::*;
use crate::count::enumerate;
use crate::ir::{Binary, Sort};
use crate::term::{Term, Terms, Variable, random};

fn ample() -> Budget {
    Budget::new(Work::MAX)
}

#[test]
fn counts_agree_with_enumeration_however_often_states_are_regrouped() {
    for seed in 0..random::seeds(1200) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let formula = match seed % 3 {
            0 => random::comparisons(rng, seed % 2 == 0),
            _ => random::formula(rng, 1 + seed as usize % 7, 3000),
        };
        let truth = enumerate::count(&formula, &mut ample()).unwrap().count;
        for policy in [Some(Policy::WhenItPays), Some(Policy::Always), None] {
            let Models { count, witness } = match policy {
                Some(policy) => Race::new(&formula, policy).run(&mut ample()).unwrap(),
                None => by_diagram(&formula),
            };
            assert_eq!(count, truth, "seed {seed}, {policy:?}");
            assert_eq!(witness.map(|witness| formula.holds(&witness)), (truth > 0).then_some(true), "seed {seed}");
        }
    }
}

/// Goes in short turns, to show that nothing is lost between them.
fn by_diagram(formula: &Formula) -> Models {
    let start = Start::new(formula, order::candidates(formula).remove(0), &mut ample()).unwrap();
    let Some(mut diagram) = Diagram::new(start) else { return count(formula, &mut ample()).unwrap() };
    std::iter::repeat_with(|| diagram.resume(formula, 2000, &mut ample()).unwrap()).flatten().next().unwrap()
}

#[test]
fn a_count_over_a_few_values_gives_the_count_over_many() {
    let mut compared = 0;
    for seed in 0..random::seeds(200) {
        let narrow = random::comparisons(&mut fastrand::Rng::with_seed(seed), false);
        let range = (-7 - seed as i64 * 1000, 5 + seed as i64);
        let mut terms = Terms::new(vec![Variable::between(Sort::Int, range.0, range.1); narrow.variables().len()]);
        let root = terms.import(&narrow);
        let formula = terms.extract(root);
        let Some(orders) = crate::count::ordinal::Orders::of(&formula) else { continue };
        let Models { count, witness } =
            if seed % 2 == 0 { by_diagram(&formula) } else { count(&formula, &mut ample()).unwrap() };
        assert_eq!(count, orders.count(&mut ample()).unwrap().count, "seed {seed}");
        assert_eq!(witness.map(|witness| formula.holds(&witness)), (count > 0).then_some(true), "seed {seed}");
        compared += 1;
    }
    assert!(compared > 100);
}

fn all_of(variable: Variable, count: usize, condition: impl Fn(&mut Terms, &[Term], usize) -> Term) -> Formula {
    let mut terms = Terms::new(vec![variable; count]);
    let items: Vec<Term> = (0..count).map(|index| terms.variable(index)).collect();
    let all = (0..count).fold(Term::TRUE, |all, at| {
        let holds = condition(&mut terms, &items, at);
        terms.and(all, holds)
    });
    terms.extract(all)
}

#[test]
fn palindromes_are_taken_from_both_ends() {
    let letter = Variable::between(Sort::Int, 97, 122);
    let formula = all_of(letter, 40, |terms, items, at| terms.binary(Binary::Eq, items[at], items[39 - at]));
    assert_eq!(count(&formula, &mut Budget::new(5_000_000)).unwrap().count, Integer::from(Integer::u_pow_u(26, 20)));
}

#[test]
fn wide_items_are_taken_by_class() {
    let formula = all_of(Variable::between(Sort::Long, i64::MIN, i64::MAX), 20, |terms, items, at| {
        let (two, one) = (terms.constant(Sort::Long, 2), terms.constant(Sort::Long, 1));
        let rest = terms.binary(Binary::Rem, items[at], two);
        terms.binary(Binary::Eq, rest, one)
    });
    let expected = Models { count: Integer::from(1) << (62 * 20), witness: Some(vec![1; 20]) };
    assert_eq!(count(&formula, &mut ample()), Ok(expected));
}

#[test]
fn the_remainder_of_a_sum_is_taken_as_it_goes() {
    let is_multiple = |low, high, items| {
        let mut terms = Terms::new(vec![Variable::between(Sort::Int, low, high); items]);
        let (zero, seven) = (terms.int(0), terms.int(7));
        let sum = (0..items).fold(terms.int(10), |sum, at| {
            let item = terms.variable(at);
            terms.binary(Binary::Add, sum, item)
        });
        let rest = terms.binary(Binary::Rem, sum, seven);
        let root = terms.binary(Binary::Eq, rest, zero);
        terms.extract(root)
    };
    let wide = count(&is_multiple(0, 6999, 20), &mut Budget::new(50_000_000)).unwrap();
    assert_eq!(wide.count * 7, Integer::from(Integer::u_pow_u(7000, 20)));
    for (low, high) in [(0, 9), (-9, 5), (1_000_000_000, 1_000_000_009)] {
        let formula = is_multiple(low, high, 4);
        let truth = enumerate::count(&formula, &mut ample()).unwrap().count;
        assert_eq!(count(&formula, &mut ample()).unwrap().count, truth, "{low}..{high}");
    }
}

#[test]
fn a_step_that_cannot_fit_is_not_begun() {
    let formula = all_of(Variable::between(Sort::Int, 1, 50_000), 3, |terms, items, at| {
        let rest = terms.binary(Binary::Rem, items[at], items[(at + 1) % 3]);
        terms.binary(Binary::Lt, rest, items[(at + 2) % 3])
    });
    let mut budget = Budget::new(1_000_000_000);
    assert_eq!(count(&formula, &mut budget), Err(Exhausted));
    assert!(budget.spent() < 20_000_000, "{}", budget.spent());
}

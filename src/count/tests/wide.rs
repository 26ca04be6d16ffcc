//! Domains too large to list, on conditions whose counts are known in closed form.

use rug::Integer;
use rug::ops::Pow;

use super::ample;
use crate::budget::Budget;
use crate::count::bdd::classes;
use crate::count::{Answer, Counter, Settings};
use crate::ir::Binary::{self, Add, And, Eq, Lt, Mul, Ne, Or, Rem};
use crate::ir::Sort;
use crate::term::{Term, Terms, Variable};

const MAX: i64 = i32::MAX as i64;
const MIN: i64 = i32::MIN as i64;

fn ints(count: usize, low: i64, high: i64) -> (Terms, Counter) {
    let terms = Terms::new(vec![Variable::between(Sort::Int, low, high); count]);
    let counter = Counter::new(&terms, &Settings::new(crate::policy::COUNTERS));
    (terms, counter)
}

/// The same without the counter that finishes products and remainders, to see what becomes of a hopeless count.
fn ints_without_pieces(count: usize, low: i64, high: i64) -> (Terms, Counter) {
    let (terms, mut settings) = (ints(count, low, high).0, Settings::new(crate::policy::COUNTERS));
    settings.controls.without = ["piecewise".into()].into();
    let counter = Counter::new(&terms, &settings);
    (terms, counter)
}

/// Builds a term from postfix text, in which `a` is variable 0.
fn postfix(terms: &mut Terms, text: &str) -> Term {
    const OPS: [(&str, Binary); 8] =
        [("+", Add), ("*", Mul), ("%", Rem), ("<", Lt), ("==", Eq), ("!=", Ne), ("&", And), ("|", Or)];
    let mut stack = Vec::new();
    for word in text.split(' ') {
        let term = match (OPS.iter().find(|op| op.0 == word), word.parse()) {
            (Some(&(_, op)), _) => {
                let (b, a) = (stack.pop().unwrap(), stack.pop().unwrap());
                terms.binary(op, a, b)
            }
            (_, Ok(value)) => terms.int(value),
            _ => terms.variable(usize::from(word.as_bytes()[0] - b'a')),
        };
        stack.push(term);
    }
    stack[0]
}

#[test]
fn overflow_is_counted_over_all_ints() {
    let (mut terms, mut counter) = ints(3, MIN, MAX);
    let overflows = postfix(&mut terms, "0 a < 0 b < & a b + 0 < &");
    let exact = counter.exact(&mut terms, overflows, &mut Budget::new(5_000_000)).unwrap();
    assert_eq!((exact.count, exact.method), (Integer::from(MAX * (MAX + 1) / 2) << 32, "bdd"));
    assert_eq!(counter.simplest(&mut terms, overflows, &mut ample()), Some(vec![1, MAX, 0]));
}

#[test]
fn counts_outgrow_machine_words() {
    let (mut terms, mut counter) = ints(6, MIN, MAX);
    let rising = postfix(&mut terms, "a b < b c < & c d < & d e < & e f < &");
    assert_eq!(counter.exact(&mut terms, rising, &mut ample()).unwrap().count, Integer::from(1u64 << 32).binomial(6));
    assert_eq!(counter.simplest(&mut terms, rising, &mut ample()), Some(vec![0, 1, 2, 3, 4, 5]));
}

#[test]
fn constants_divide_wide_values() {
    let (mut terms, mut counter) = ints(1, MIN, MAX);
    let ends_in_seven = postfix(&mut terms, "a 100 % -7 ==");
    assert_eq!(
        counter.exact(&mut terms, ends_in_seven, &mut Budget::new(300_000_000)).unwrap().count,
        (-MIN - 7) / 100 + 1
    );
}

#[test]
fn slices_that_share_no_input_are_counted_apart_and_once() {
    let text = "a b * 7 % 1 == c d * 7 % 1 == & e f * 7 % 1 == & g h * 7 % 1 == &";
    let settings = Settings::new(crate::policy::COUNTERS);
    let (mut terms, _) = ints(8, 1, 2100);
    let all = postfix(&mut terms, text);
    let exact = Counter::new(&terms, &settings).exact(&mut terms, all, &mut ample()).unwrap();
    assert_eq!(exact.count, Integer::from(6 * 300 * 300).pow(4));
    assert!(settings.cache.unwrap().len() <= 2);
}

#[test]
fn a_hopeless_count_gives_up_early_and_is_estimated() {
    let (mut terms, mut counter) = ints_without_pieces(2, 1, MAX);
    let differ = postfix(&mut terms, "a b % 0 == a 2 % 0 == !=");
    let mut budget = ample();
    assert_eq!(counter.exact(&mut terms, differ, &mut budget), None);
    let bounds = counter.bounds(&mut terms, differ, &mut budget);
    assert!(budget.spent() < 200_000_000);
    assert_eq!((bounds.witness, bounds.method), (Some(vec![1, 1]), "sample"));
    let (estimate, half) = (bounds.estimate.unwrap(), MAX * MAX / 2);
    assert!(estimate.low < half && estimate.high > half && estimate.high - estimate.low < half / 50);
}

#[test]
fn what_can_be_counted_is_not_sampled() {
    let (mut terms, mut counter) = ints_without_pieces(2, 1, MAX);
    let either = postfix(&mut terms, "a 1001 < 2000000 a < a 2100001 < & a b % a == & |");
    let bounds = counter.bounds(&mut terms, either, &mut Budget::new(500_000_000));
    let (truth, estimate) =
        (1000 * MAX + (2_000_001..=2_100_000).map(|a| MAX - a).sum::<i64>(), bounds.estimate.unwrap());
    assert!(bounds.lower >= 1000 * MAX && bounds.upper <= 101_000 * MAX);
    assert!(estimate.low <= truth && estimate.high >= truth && estimate.high - estimate.low < 100 * MAX);
}

#[test]
fn a_guard_makes_a_hopeless_count_exact() {
    let (mut terms, mut counter) = ints(2, MIN, MAX);
    let guarded = postfix(&mut terms, "a 0 < 0 a < a 1001 < & 0 b < & b 1001 < & a b % 0 == & |");
    let bounds = counter.bounds(&mut terms, guarded, &mut ample());
    let truth = (Integer::from(1) << 63) + (1..=1000).map(|b| 1000 / b).sum::<i32>();
    assert_eq!((&bounds.lower, &bounds.upper, bounds.estimate), (&truth, &truth, None));
}

#[test]
fn z3_finds_the_few_inputs_that_samples_miss_or_proves_there_are_none() {
    let (mut terms, mut counter) = ints_without_pieces(2, 2, 40_000);
    let factors = postfix(&mut terms, "a b * 1022117 ==");
    let bounds = counter.bounds(&mut terms, factors, &mut ample());
    assert_eq!((bounds.lower, bounds.upper, bounds.method), (2.into(), 2.into(), "solver"));
    assert!(matches!(bounds.witness.as_deref(), Some([1009, 1013] | [1013, 1009])));
    let (mut terms, mut counter) = ints(2, MIN, MAX);
    let odd_from_even = postfix(&mut terms, "a b * 2 % 0 != a 2 % 0 == &");
    assert_eq!(counter.bounds(&mut terms, odd_from_even, &mut ample()).upper, 0);
    assert_eq!(counter.satisfy(&mut terms, odd_from_even, &mut ample()), Answer::No);
}

#[test]
fn z3_stops_at_its_limit() {
    let (mut terms, mut counter) = ints(3, MIN, MAX);
    let hard = postfix(&mut terms, "a b % c % a c % b % * a b * c % != a b * c % a c % b % a b % c % * == &");
    let mut budget = Budget::new(60_000_000);
    assert!(!matches!(counter.satisfy(&mut terms, hard, &mut budget), Answer::Yes(_)));
    assert!(budget.spent() <= 60_000_000);
}

#[test]
fn rare_inputs_are_sampled_from_all_over() {
    let (mut terms, mut counter) = ints(3, MIN, MAX);
    let rare = postfix(&mut terms, "a b == b c + 5 == &");
    let sample = counter.sample(&mut terms, rare, 200, &mut ample());
    assert!(sample.len() == 200 && sample.iter().all(|input| terms.evaluate(rare, input) == 1));
    for quarter in -2..2 {
        assert!(sample.iter().filter(|input| input[0] >> 30 == quarter).count() > 30);
    }
}

#[test]
fn a_wide_variable_splits_into_the_classes_that_are_observed() {
    let (mut terms, _) = ints(2, MIN, MAX);
    let (parity, zero, root) =
        (postfix(&mut terms, "b 2 %"), postfix(&mut terms, "b 0 =="), postfix(&mut terms, "b 2 % a < b 0 == |"));
    let formula = terms.extract(root);
    let find = |term| formula.terms().all().find(|&own| formula.terms().shape(own) == terms.shape(term)).unwrap();
    let found = classes(&formula, 1, &[find(parity), find(zero)], &mut ample()).unwrap();
    let expected = [(1, 0), (1 << 30, 1), (1 << 30, -1), ((1 << 31) - 1, 2)];
    assert_eq!(found.iter().map(|class| (class.size, class.representative)).collect::<Vec<_>>(), expected);
}

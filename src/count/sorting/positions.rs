//! Finding an item's place by counting the smaller ones, as a comparison with the sorted array: at least k items are less
//! than x just if the k-th least is.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::ranks::{MOST_ITEMS, network};
use crate::ir::{Binary, Sort, Word};
use crate::term::{Node, Term, Terms};

const FEWEST_ITEMS: u32 = 5;

/// A sum that is `base`, plus or minus how many items are less than the pivot, or at most it.
struct Position {
    pivot: usize,
    counts_equals: bool,
    sign: Word,
    base: Word,
}

pub fn normalised(terms: &mut Terms, condition: Term, cone: &[Term]) -> Term {
    let mut found = BTreeMap::<u64, Vec<(Term, Position)>>::new();
    for &test in cone.iter().filter(|_| terms.variables().len() <= 64) {
        if let Node::Binary(Binary::Lt | Binary::Eq, sum, bound) = terms.node(test)
            && terms.as_constant(bound).is_some()
            && let Some(position) = position(terms, sum)
        {
            found.entry(terms.support(sum)).or_default().push((test, position));
        }
    }
    let mut tests = FxHashMap::default();
    for (support, positions) in found {
        // One item's place is easier to count as it stands.
        if positions.iter().map(|it| it.1.pivot).collect::<BTreeSet<_>>().len() > 2 {
            let items: Vec<Term> =
                (0..64).filter(|index| support >> index & 1 == 1).map(|index| terms.variable(index)).collect();
            let sorted = network(terms, &items);
            tests.extend(
                positions.iter().filter_map(|(test, position)| Some((*test, position.test(terms, *test, &sorted)?))),
            );
        }
    }
    if tests.is_empty() { condition } else { terms.substitute(condition, &mut tests) }
}

fn position(terms: &Terms, sum: Term) -> Option<Position> {
    (terms.sort(sum) == Sort::Int && (FEWEST_ITEMS..=MOST_ITEMS).contains(&terms.support(sum).count_ones()))
        .then_some(())?;
    let (parts, constant) = terms.summands(sum);
    terms.unwrapped_sum(Sort::Int, &parts, constant)?;
    let shared = parts.iter().fold(u64::MAX, |shared, part| shared & terms.support(part.0));
    (shared.is_power_of_two() && parts.iter().all(|part| terms.support(part.0).count_ones() == 2)).then_some(())?;
    // What each other item adds where it is less than the pivot, equal to it and greater.
    let (pivot, mut added) = (shared.trailing_zeros() as usize, BTreeMap::<u64, [Word; 3]>::new());
    for (part, factor) in parts {
        let (values, sums) = (by_order(terms, part, pivot)?, added.entry(terms.support(part)).or_default());
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
    }
    let steps: BTreeSet<(Word, Word)> = added.values().map(|[less, equal, more]| (less - more, equal - more)).collect();
    let &(sign, on_equal) = steps.first().filter(|_| steps.len() == 1)?;
    let base = constant + added.values().map(|values| values[2]).sum::<Word>();
    (sign.abs() == 1 && [0, sign].contains(&on_equal)).then_some(Position {
        pivot,
        counts_equals: on_equal != 0,
        sign,
        base,
    })
}

/// A term's value where its other input is less than the pivot, equal to it and greater, if it sees no more of them.
fn by_order(terms: &Terms, term: Term, pivot: usize) -> Option<[Word; 3]> {
    let is_input = |part| matches!(terms.node(part), Node::Variable(_));
    let mut values = FxHashMap::<Term, [Word; 3]>::default();
    for part in terms.cone(&[term]) {
        let value = match terms.node(part) {
            Node::Variable(index) if part != term && terms.sort(part).is_integer() => {
                if index == pivot {
                    [1; 3]
                } else {
                    [0, 1, 2]
                }
            }
            Node::Variable(_) => return None,
            Node::Binary(op @ (Binary::Lt | Binary::Eq), a, b) if is_input(a) && is_input(b) => {
                [0, 1, 2].map(|case| op.apply(terms.sort(a), values[&a][case], values[&b][case]))
            }
            node if node.operands().any(is_input) => return None,
            _ => [0, 1, 2].map(|case| terms.apply(part, &[], |operand| values[&operand][case])),
        };
        values.insert(part, value);
    }
    values.remove(&term)
}

impl Position {
    fn test(&self, terms: &mut Terms, test: Term, sorted: &[Term]) -> Option<Term> {
        let Node::Binary(op, _, bound) = terms.node(test) else { return None };
        let count = self.sign * (terms.as_constant(bound)? - self.base);
        let [reaches, exceeds] = [count, count + 1].map(|count| self.is_at_least(terms, count, sorted));
        let (falls_short, stays_within) = (terms.not(reaches), terms.not(exceeds));
        Some(match op {
            Binary::Eq => terms.and(reaches, stays_within),
            _ if self.sign > 0 => falls_short,
            _ => exceeds,
        })
    }

    /// Whether at least so many of the other items are counted.
    fn is_at_least(&self, terms: &mut Terms, count: Word, sorted: &[Term]) -> Term {
        let pivot = terms.variable(self.pivot);
        match count {
            ..=0 => Term::TRUE,
            _ if count >= sorted.len() as Word => Term::FALSE,
            _ if self.counts_equals => terms.binary(Binary::Le, sorted[count as usize], pivot),
            _ => terms.binary(Binary::Lt, sorted[count as usize - 1], pivot),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::{Variable, random};

    #[test]
    fn a_place_that_is_counted_is_the_place_in_the_sorted_array() {
        let mut changed = 0;
        for seed in 0..random::seeds(200) {
            let mut rng = fastrand::Rng::with_seed(seed);
            let count = rng.usize(5..9);
            let mut terms = Terms::new(vec![Variable::between(Sort::Int, 0, 5); count]);
            let items: Vec<Term> = (0..count).map(|index| terms.variable(index)).collect();
            let ops = [Binary::Lt, Binary::Le, Binary::Lt, Binary::Le, Binary::Eq];
            let (counted, tested, is_flipped) = (ops[rng.usize(..5)], ops[rng.usize(..5)], rng.bool());
            let [zero, step, place] = [0, [1, 1, -1, 2][rng.usize(..4)], rng.i32(-3..6)].map(|value| terms.int(value));
            let condition = items.iter().fold(Term::FALSE, |odd, &pivot| {
                let sum = items.iter().fold(zero, |sum, &item| {
                    let counts = if is_flipped {
                        terms.binary(counted, pivot, item)
                    } else {
                        terms.binary(counted, item, pivot)
                    };
                    let more = terms.binary(Binary::Add, sum, step);
                    terms.ite(counts, more, sum)
                });
                let holds = terms.binary(tested, sum, place);
                terms.binary(Binary::Xor, odd, holds)
            });
            let cone = terms.cone(&[condition]);
            let by_ranks = normalised(&mut terms, condition, &cone);
            changed += u64::from(by_ranks != condition);
            for _ in 0..60 {
                let values = terms.evaluate_all(&random::assignment(&mut rng, terms.variables()));
                assert_eq!(values[by_ranks.index()], values[condition.index()], "seed {seed}");
            }
        }
        assert!(changed > 25, "{changed}");
    }
}

//! The largest of many differences, found by trying every pair, as a difference of extremes.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::ir::{Binary, Unary};
use crate::term::{Node, Term, Terms};

/// Fewer are no trouble as they stand.
const FEWEST_PAIRS: usize = 6;

pub fn normalised(terms: &mut Terms, condition: Term, cone: &[Term]) -> Term {
    let users = cone.iter().copied().filter(|&term| !is_maximum(terms, term));
    let maxima: BTreeSet<Term> =
        users.flat_map(|user| terms.node(user).operands()).filter(|&it| is_maximum(terms, it)).collect();
    // Where each step of a long maximum is looked at, to rewrite them all would take quadratic time.
    let last = maxima.into_iter().rev().take(8);
    let mut shorter: FxHashMap<Term, Term> = last.filter_map(|term| Some((term, factored(terms, term)?))).collect();
    if shorter.is_empty() { condition } else { terms.substitute(condition, &mut shorter) }
}

fn is_maximum(terms: &Terms, term: Term) -> bool {
    terms.sort(term).is_integer() && matches!(terms.node(term), Node::Binary(Binary::Max, ..))
}

/// The two inputs that a term is the difference of, if it cannot wrap round either way.
fn as_difference(terms: &Terms, term: Term) -> Option<(Term, Term)> {
    let (parts, 0) = terms.summands(term) else { return None };
    let ([(high, 1), (low, -1)] | [(low, -1), (high, 1)]) = parts[..] else { return None };
    let is_input = |part| matches!(terms.node(part), Node::Variable(_));
    let never_wraps = |a, b| terms.unwrapped_sum(terms.sort(term), &[(a, 1), (b, -1)], 0).is_some();
    (is_input(high) && is_input(low) && never_wraps(high, low) && never_wraps(low, high)).then_some((high, low))
}

fn factored(terms: &mut Terms, maximum: Term) -> Option<Term> {
    let links = terms.cone_above(&[maximum], |part| !is_maximum(terms, part));
    let (mut pairs, mut parts) = (BTreeSet::new(), Vec::new());
    for end in links.iter().flat_map(|&link| terms.node(link).operands()).filter(|&it| !is_maximum(terms, it)) {
        let inner = if let Node::Unary(Unary::Abs, inner) = terms.node(end) { inner } else { end };
        match as_difference(terms, inner) {
            Some((high, low)) => pairs.extend([(high, low), if inner == end { (high, low) } else { (low, high) }]),
            None => parts.push(end),
        }
    }
    (pairs.len() >= FEWEST_PAIRS).then_some(())?;
    let items: Vec<Term> =
        pairs.iter().flat_map(|&(high, low)| [high, low]).collect::<BTreeSet<_>>().into_iter().collect();
    // Each group is every difference of one of its first terms and one of its second.
    let mut groups = BTreeMap::<(Term, bool), (Vec<Term>, Vec<Term>)>::new();
    if pairs.len() == items.len() * (items.len() - 1) {
        groups.insert((maximum, true), (items.clone(), items));
    } else {
        for (high, low) in pairs {
            let is_rise = terms.level(high) > terms.level(low);
            let (highs, lows) = groups.entry((if is_rise { high } else { low }, is_rise)).or_default();
            highs.push(high);
            lows.push(low);
        }
    }
    for (highs, lows) in groups.into_values() {
        let (high, low) = (extreme(terms, Binary::Max, highs)?, extreme(terms, Binary::Min, lows)?);
        parts.push(terms.binary(Binary::Sub, high, low));
    }
    // A spread is never negative, so the zero that such a loop starts from changes nothing.
    let has_spread = parts.iter().any(|&part| terms.is_gap(part, 1));
    parts.retain(|&part| !has_spread || terms.interval(part).1 > 0);
    extreme(terms, Binary::Max, parts)
}

fn extreme(terms: &mut Terms, op: Binary, parts: Vec<Term>) -> Option<Term> {
    parts.into_iter().reduce(|a, b| terms.binary(op, a, b))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::Sort;
    use crate::term::{Variable, random};

    #[test]
    fn the_largest_difference_keeps_its_value_and_over_all_pairs_is_the_spread() {
        for seed in 0..random::seeds(200) {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (count, is_complete, most) =
                (rng.usize(4..10), seed % 4 == 0, if seed % 4 == 1 { i32::MAX } else { 9 });
            let mut terms = Terms::new(vec![Variable::between(Sort::Int, -9, most.into()); count]);
            let items: Vec<Term> = (0..count).map(|index| terms.variable(index)).collect();
            let mut best = terms.int(if is_complete { 0 } else { rng.i32(-5..5) });
            for (&a, &b) in items.iter().flat_map(|a| items.iter().map(move |b| (a, b))) {
                let gap = terms.binary(Binary::Sub, a, b);
                let gap = if rng.u8(..4) == 0 { terms.unary(Unary::Abs, gap) } else { gap };
                best = if is_complete || rng.bool() { terms.binary(Binary::Max, best, gap) } else { best };
            }
            let [high, low] = [Binary::Max, Binary::Min].map(|op| extreme(&mut terms, op, items.clone()).unwrap());
            let spread = terms.binary(Binary::Sub, high, low);
            let differs = terms.binary(Binary::Ne, best, spread);
            let cone = terms.cone(&[differs]);
            let shorter = normalised(&mut terms, differs, &cone);
            assert!(!is_complete || shorter == Term::FALSE, "seed {seed}");
            for _ in 0..50 {
                let values = terms.evaluate_all(&random::assignment(&mut rng, terms.variables()));
                assert_eq!(values[shorter.index()], values[differs.index()], "seed {seed}");
            }
        }
    }
}

//! Knows a sorted array by what it means, however it was sorted.
//!
//! A network of minima and maxima gives the k-th least of its inputs just if it does so whenever each is 0 or 1 (the
//! zero-one principle). Such nodes become those of one standard network, whose first is the plain minimum of the items
//! and whose last is their maximum, and a sum of most of them becomes the items' total less the others.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Exhausted, Work};
use crate::ir::{Binary, Word};
use crate::term::{Node, Term, Terms};

/// The library sorts no more than this by a network.
pub const MOST_ITEMS: u32 = 24;
const MOST_ARRAYS: usize = 4;

/// A bit for each of 1,024 assignments of zeros and ones.
type Block = [u64; 16];
const ITEMS_IN_A_BLOCK: usize = 10;

/// Inputs that something sorts.
pub struct Sorted {
    /// A bit for each variable.
    pub support: u64,
    items: Vec<Term>,
    /// The nodes that are always the k-th least item, each with its k, from 0.
    pub ranks: Vec<(Term, usize)>,
}

/// The condition with each sorted array in standard form. It is left as it is if that would cost too much.
pub fn normalised(terms: &mut Terms, mut condition: Term, budget: &mut Budget) -> Term {
    for sorted in budget.within(budget.left() / 4, |budget| find(terms, condition, budget)) {
        let standard = network(terms, &sorted.items);
        let ranks = sorted.ranks.iter().map(|&(term, rank)| (term, standard[rank]));
        condition = terms.substitute(condition, &mut ranks.collect());
        let mut totals = FxHashMap::default();
        for sum in whole_sums(terms, condition) {
            totals.extend(by_total(terms, sum, &sorted.items, &standard).map(|shorter| (sum, shorter)));
        }
        condition = terms.substitute(condition, &mut totals);
    }
    condition
}

/// The arrays that a condition sorts, the longest first, as far as the budget reaches.
pub fn find(terms: &Terms, condition: Term, budget: &mut Budget) -> Vec<Sorted> {
    if !(3..=64).contains(&terms.variables().len()) {
        return Vec::new();
    }
    // For each node of a network, whether it has a minimum in it, and whether a maximum.
    let (mut kinds, mut nodes, mut supports) = (FxHashMap::<Term, [bool; 2]>::default(), Vec::new(), Vec::new());
    for term in terms.cone(&[condition]) {
        let kind = match terms.node(term) {
            Node::Variable(_) if terms.sort(term).is_integer() => Some([false; 2]),
            Node::Binary(op @ (Binary::Min | Binary::Max), a, b) => (kinds.get(&a).zip(kinds.get(&b)))
                .map(|(a, b)| [a[0] || b[0] || op == Binary::Min, a[1] || b[1] || op == Binary::Max]),
            _ => None,
        };
        if let Some(kind) = kind {
            kinds.insert(term, kind);
            nodes.push(term);
        } else {
            let outputs = terms.node(term).operands().filter(|operand| kinds.get(operand) == Some(&[true; 2]));
            supports.extend(outputs.map(|output| terms.support(output)));
        }
    }
    supports.retain(|support| (3..=MOST_ITEMS).contains(&support.count_ones()));
    supports.sort_unstable_by_key(|&support| (support.count_zeros(), support));
    supports.dedup();
    let sorted = |support: u64| {
        let within: Vec<Term> = nodes.iter().copied().filter(|&node| terms.support(node) & !support == 0).collect();
        examine(terms, support, &within, budget).ok().filter(|sorted| !sorted.ranks.is_empty())
    };
    supports.into_iter().take(MOST_ARRAYS).filter_map(sorted).collect()
}

/// Finds the ranks among the `nodes` of networks over some variables, which come operands first.
fn examine(terms: &Terms, support: u64, nodes: &[Term], budget: &mut Budget) -> Result<Sorted, Exhausted> {
    let mut items: Vec<Term> =
        nodes.iter().copied().filter(|&node| matches!(terms.node(node), Node::Variable(_))).collect();
    items.sort_by_key(|&item| terms.level(item));
    let blocks = 1usize << items.len().saturating_sub(ITEMS_IN_A_BLOCK);
    let cost = (nodes.len() * (100 + 8 * blocks)) as Work;
    if cost > budget.left() {
        return Err(Exhausted);
    }
    budget.spend(cost)?;
    let place_of = |(place, &node)| (node, place);
    let places: FxHashMap<Term, usize> =
        items.iter().chain(nodes.iter().filter(|node| !items.contains(node))).enumerate().map(place_of).collect();
    let gate = |&node: &Term| match terms.node(node) {
        Node::Binary(op, a, b) => Some((op == Binary::Min, places[&a], places[&b])),
        _ => None,
    };
    let gates: Vec<(bool, usize, usize)> = nodes.iter().filter_map(gate).collect();

    // On items that are their own places, a rank's value is its k.
    let mut guesses: Vec<usize> = (0..items.len()).collect();
    for &(is_min, a, b) in &gates {
        guesses.push(if is_min { guesses[a].min(guesses[b]) } else { guesses[a].max(guesses[b]) });
    }
    let whole = nodes.iter().filter(|&&node| terms.support(node) == support);
    let mut ranks: Vec<(Term, usize)> = whole.map(|node| (*node, guesses[places[node]])).collect();

    let inner = items.len().min(ITEMS_IN_A_BLOCK);
    let mut values: Vec<Block> = (0..inner).map(|item| block_of(|ones| ones >> item & 1 == 1)).collect();
    values.resize(places.len(), Block::default());
    let with_at_least = |count| block_of(|ones| (ones % (1 << inner)).count_ones() as usize >= count);
    let at_least: Vec<Block> = (0..=inner + 1).map(with_at_least).collect();
    for block in 0..blocks {
        (inner..items.len())
            .for_each(|item| values[item] = [if block >> (item - inner) & 1 == 1 { !0 } else { 0 }; 16]);
        for (at, &(is_min, a, b)) in gates.iter().enumerate() {
            let (a, b) = (values[a], values[b]);
            values[items.len() + at] = std::array::from_fn(|at| if is_min { a[at] & b[at] } else { a[at] | b[at] });
        }
        let needed = |rank: usize| (items.len() - rank).saturating_sub(block.count_ones() as usize).min(inner + 1);
        ranks.retain(|&(node, rank)| values[places[&node]] == at_least[needed(rank)]);
    }
    Ok(Sorted { support, items, ranks })
}

fn block_of(holds: impl Fn(usize) -> bool) -> Block {
    std::array::from_fn(|word| (0..64).map(|bit| u64::from(holds(64 * word + bit)) << bit).sum())
}

/// The items in ascending order, by insertion.
pub fn network(terms: &mut Terms, items: &[Term]) -> Vec<Term> {
    items.iter().fold(Vec::new(), |sorted: Vec<Term>, &item| {
        let mut raised = vec![item];
        raised.extend(sorted.iter().map(|&below| terms.binary(Binary::Max, below, item)));
        sorted.iter().zip(&mut raised).for_each(|(&above, rank)| *rank = terms.binary(Binary::Min, above, *rank));
        raised
    })
}

/// The sums that something other than a sum uses.
fn whole_sums(terms: &Terms, condition: Term) -> Vec<Term> {
    let is_sum = |term: &Term| matches!(terms.node(*term), Node::Binary(Binary::Add | Binary::Sub, ..));
    let users = terms.cone(&[condition]).into_iter().filter(|term| !is_sum(term));
    users.flat_map(|user| terms.node(user).operands()).filter(is_sum).collect()
}

/// The sum with the items' total in it, if that leaves fewer of their ranks.
fn by_total(terms: &mut Terms, sum: Term, items: &[Term], ranks: &[Term]) -> Option<Term> {
    let parts = terms.summands(sum).0;
    let factors: Vec<Word> = parts.iter().filter(|part| ranks.contains(&part.0)).map(|part| part.1).collect();
    let times = |factor: Word| factors.iter().filter(|&&other| other == factor).count();
    let factor = factors.iter().copied().find(|&factor| 2 * times(factor) > ranks.len())?;
    let factor = terms.constant(terms.sort(sum), factor);
    let changes = ranks.iter().map(|&rank| (Binary::Sub, rank)).chain(items.iter().map(|&item| (Binary::Add, item)));
    Some(changes.fold(sum, |sum, (op, part)| {
        let multiple = terms.binary(Binary::Mul, part, factor);
        terms.binary(op, sum, multiple)
    }))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::ir::Sort;
    use crate::term::{Variable, random};

    fn items(count: usize) -> (Terms, Vec<Term>) {
        let mut terms = Terms::new(vec![Variable::between(Sort::Int, -9, 9); count]);
        let items = (0..count).map(|index| terms.variable(index)).collect();
        (terms, items)
    }

    /// A bubble sort, without the exchanges that it `skips`.
    fn bubbled(terms: &mut Terms, mut items: Vec<Term>, mut skips: impl FnMut() -> bool) -> Vec<Term> {
        for at in (1..items.len()).rev().flat_map(|end| 0..end).filter(|_| !skips()) {
            [items[at], items[at + 1]] =
                [Binary::Min, Binary::Max].map(|op| terms.binary(op, items[at], items[at + 1]));
        }
        items
    }

    #[test]
    fn a_sorted_array_keeps_its_extremes_and_its_total() {
        let (mut terms, items) = items(18);
        let sorted = bubbled(&mut terms, items.clone(), || false);
        let mut all = |op, items: &[Term]| items.iter().copied().reduce(|a, b| terms.binary(op, a, b)).unwrap();
        let [total, least, greatest] = [Binary::Add, Binary::Min, Binary::Max].map(|op| all(op, &items));
        let (inner, trimmed) = (all(Binary::Add, &sorted[1..17]), all(Binary::Sub, &[total, least, greatest]));
        let differs = terms.binary(Binary::Ne, inner, trimmed);
        assert_ne!(differs, Term::FALSE);
        assert_eq!(normalised(&mut terms, differs, &mut Budget::new(1 << 30)), Term::FALSE);
    }

    #[test]
    fn networks_that_nearly_sort_keep_their_meaning() {
        let mut changed = 0;
        for seed in 0..random::seeds(200) {
            let mut rng = Rng::with_seed(seed);
            let (mut terms, items) = items(rng.usize(3..14));
            let sorted = bubbled(&mut terms, items.clone(), || rng.usize(..items.len().pow(2)) < 2);
            let mut sum = items[rng.usize(..items.len())];
            for rank in sorted {
                sum = terms.binary(if rng.u8(..6) == 0 { Binary::Sub } else { Binary::Add }, sum, rank);
            }
            let bound = terms.int(rng.i32(-9..9));
            let condition = terms.binary(Binary::Lt, sum, bound);
            let standard = normalised(&mut terms, condition, &mut Budget::new(1 << 30));
            changed += u64::from(standard != condition);
            for _ in 0..100 {
                let values = terms.evaluate_all(&random::assignment(&mut rng, terms.variables()));
                assert_eq!(values[standard.index()], values[condition.index()], "seed {seed}");
            }
        }
        assert!(changed > 100, "{changed}");
    }
}

//! Counts orders without listing them, where inputs are moved only by `min` and `max`, as in a sorting network.
//!
//! An order is a chain of ever larger sets: the items that are at most each value. Whether a minimum or maximum is at
//! most a value follows from that set alone, and `s < t` just if some set has `s` and lacks `t`. So the orders are
//! built up value by value, with a state for each set of items and set of comparisons that has been *settled* so far.

use rustc_hash::FxHashMap;

use super::{Ordinal, picks, simplest_start, size_of};
use crate::budget::{Budget, Exhausted, Work};
use crate::count::models::Models;
use crate::count::relevance::Future;
use crate::ir::{Binary, Word};
use crate::term::{Formula, Node, Term};

const MOST_ITEMS: usize = 15;
/// These take 150 MB.
const MOST_STATES: usize = 1 << 20;
const WORK_OF_A_SUM: Work = 8;

/// A bit for each comparison of items.
type Settled = u128;

pub struct Chains<'a> {
    ordinal: Ordinal<'a>,
    comparisons: Vec<Term>,
    /// The nodes that depend on the items only through those.
    above: Vec<Term>,
}

#[derive(Clone, Copy)]
struct State {
    /// The number of its set of settled comparisons.
    settled: usize,
    /// How many chains reach it, by their lengths.
    chains: [u64; MOST_ITEMS + 1],
    /// The length of the shortest, and the set and place of the state before it there.
    shortest: (u8, u16, u32),
}

impl Chains<'_> {
    pub fn of(formula: &Formula) -> Option<Chains<'_>> {
        let ordinal = Ordinal::of(formula, MOST_ITEMS).filter(|ordinal| ordinal.pieces.len() == 1)?;
        let (terms, carries) = (formula.terms(), |term: Term| ordinal.carries[term.index()]);
        let (mut comparisons, mut above) = (Vec::new(), Vec::new());
        for term in terms.all() {
            match terms.node(term) {
                Node::Variable(_) => {}
                node if !node.operands().any(carries) => above.push(term),
                Node::Binary(Binary::Min | Binary::Max, a, b) if carries(a) && carries(b) => {}
                Node::Binary(Binary::Lt | Binary::Eq, a, b) if carries(a) && carries(b) => comparisons.push(term),
                _ => return None,
            }
        }
        (comparisons.len() <= Settled::BITS as usize).then_some(Chains { ordinal, comparisons, above })
    }

    /// The least that [`Chains::count`] spends.
    pub fn least_cost(&self) -> Work {
        let items = self.ordinal.items.len() as u32;
        Work::pow(3, items) + ((self.ordinal.formula.terms().len() as Work) << items) / 2
    }

    pub fn count(&self, budget: &mut Budget) -> Result<Models, Exhausted> {
        budget.spend(self.least_cost())?;
        let future = Future::new(self.ordinal.formula, &self.comparisons, &self.above);
        let mut closer =
            Closer { chains: self, future, known: Default::default(), sets: vec![0], numbers: Default::default() };
        let mut chains = [0; MOST_ITEMS + 1];
        chains[0] = 1;
        let mut states = vec![vec![State { settled: 0, chains, shortest: (0, 0, 0) }]];
        let (mut gathered, mut held) = (Gathered::default(), 0);
        for (set, (settles, over)) in self.settled_by_each_set().into_iter().enumerate().skip(1) {
            let mut sums = 0;
            for smaller in std::iter::successors(Some(set), |&smaller| smaller.checked_sub(1).map(|x| x & set)).skip(1)
            {
                for (place, state) in states[smaller].iter().enumerate() {
                    gathered.add(State { shortest: (state.shortest.0 + 1, smaller as u16, place as u32), ..*state });
                }
                sums += states[smaller].len() as Work;
            }
            for mut state in gathered.take() {
                if let Some(settled) = closer.number(closer.sets[state.settled] | settles, over, budget)? {
                    state.chains.rotate_right(1);
                    gathered.add(State { settled, ..state });
                }
            }
            states.push(gathered.take());
            held += states[set].len();
            budget.spend(60 + sums * WORK_OF_A_SUM)?;
            if held > MOST_STATES {
                return Err(Exhausted);
            }
        }
        Ok(self.models(&states, &closer.sets))
    }

    /// For each set of items, the comparisons that it settles: `s < t` as true, and `s == t` as false. Then those that
    /// are over, since it has both their sides.
    fn settled_by_each_set(&self) -> Vec<(Settled, Settled)> {
        let terms = self.ordinal.formula.terms();
        let mut settled = vec![(0, 0); 1 << self.ordinal.items.len()];
        // For each node, a bit for each of 64 sets: whether its value is that of an item in the set.
        let mut is_in = vec![0u64; terms.len()];
        for (block, settled) in settled.chunks_mut(64).enumerate() {
            for (item, &(_, term)) in self.ordinal.items.iter().enumerate() {
                is_in[term.index()] = (0..64).map(|lane| ((64 * block + lane) as u64 >> item & 1) << lane).sum();
            }
            for term in terms.all() {
                let Node::Binary(op, a, b) = terms.node(term) else { continue };
                let (a, b) = (is_in[a.index()], is_in[b.index()]);
                is_in[term.index()] = match op {
                    Binary::Min => a | b,
                    Binary::Max => a & b,
                    Binary::Lt => a & !b,
                    _ => a ^ b,
                };
            }
            for (at, &term) in self.comparisons.iter().enumerate() {
                let has_both = terms.node(term).operands().fold(u64::MAX, |both, side| both & is_in[side.index()]);
                for (lane, (settled, over)) in settled.iter_mut().enumerate() {
                    *settled |= Settled::from(is_in[term.index()] >> lane & 1) << at;
                    *over |= Settled::from(has_both >> lane & 1) << at;
                }
            }
        }
        settled
    }

    /// The value of a comparison once it is settled.
    fn verdict(&self, comparison: usize) -> bool {
        matches!(self.ordinal.formula.terms().node(self.comparisons[comparison]), Node::Binary(Binary::Lt, ..))
    }

    /// Whether the formula holds on the orders that settle just these comparisons.
    fn holds(&self, settled: Settled) -> bool {
        let terms = self.ordinal.formula.terms();
        let mut values = vec![0; terms.len()];
        for (at, term) in self.comparisons.iter().enumerate() {
            values[term.index()] = Word::from(self.verdict(at) == (settled >> at & 1 == 1));
        }
        for &term in &self.above {
            values[term.index()] = terms.apply(term, &[], |operand| values[operand.index()]);
        }
        values[self.ordinal.formula.root().index()] != 0
    }

    fn models(&self, states: &[Vec<State>], sets: &[Settled]) -> Models {
        let (piece, all) = (self.ordinal.pieces[0], states.len() - 1);
        let ends: Vec<&State> = states[all].iter().filter(|state| self.holds(sets[state.settled])).collect();
        let weighed = |length| picks(piece, length) * ends.iter().map(|state| state.chains[length]).sum::<u64>();
        let shortest = ends.iter().min_by_key(|state| state.shortest.0);
        let witness = shortest.filter(|state| u128::from(state.shortest.0) <= size_of(piece)).map(|&(mut state)| {
            let start = simplest_start(piece, state.shortest.0.into());
            let mut values = vec![start; self.ordinal.items.len()];
            while let (2.., smaller, place) = state.shortest {
                values.iter_mut().enumerate().for_each(|(item, value)| *value += Word::from(smaller >> item & 1 == 0));
                state = &states[usize::from(smaller)][place as usize];
            }
            values
        });
        self.ordinal.models((1..=MOST_ITEMS).map(weighed).sum(), witness)
    }
}

/// Numbers sets of settled comparisons. Those that can no longer matter count as settled, so that more states agree.
struct Closer<'a> {
    chains: &'a Chains<'a>,
    future: Future,
    known: FxHashMap<(Settled, Settled), Option<usize>>,
    sets: Vec<Settled>,
    numbers: FxHashMap<Settled, usize>,
}

impl Closer<'_> {
    /// `None` if the formula can no longer hold.
    fn number(&mut self, settled: Settled, over: Settled, budget: &mut Budget) -> Result<Option<usize>, Exhausted> {
        let never = over & !settled;
        if let Some(&number) = self.known.get(&(settled, never)) {
            return Ok(number);
        }
        budget.spend(2 * self.future.cost())?;
        self.future.assume(|at| {
            ((settled | never) >> at & 1 == 1).then(|| self.chains.verdict(at) == (settled >> at & 1 == 1))
        });
        let idle = self.chains.comparisons.iter().enumerate().filter(|(_, term)| !self.future.needs(**term));
        let closed = idle.fold(settled, |closed, (at, _)| closed | 1 << at);
        let number = self.future.may_hold().then(|| {
            *self.numbers.entry(closed).or_insert_with(|| {
                self.sets.push(closed);
                self.sets.len() - 1
            })
        });
        self.known.insert((settled, never), number);
        if self.known.len() <= MOST_STATES { Ok(number) } else { Err(Exhausted) }
    }
}

/// Adds up states that have settled the same.
#[derive(Default)]
struct Gathered {
    states: Vec<State>,
    places: Vec<Option<u32>>,
}

impl Gathered {
    fn add(&mut self, state: State) {
        self.places.resize(self.places.len().max(state.settled + 1), None);
        let Some(place) = self.places[state.settled] else {
            self.places[state.settled] = Some(self.states.len() as u32);
            return self.states.push(state);
        };
        let total = &mut self.states[place as usize];
        total.chains.iter_mut().zip(state.chains).for_each(|(total, more)| *total += more);
        total.shortest = total.shortest.min(state.shortest);
    }

    fn take(&mut self) -> Vec<State> {
        self.states.iter().for_each(|state| self.places[state.settled] = None);
        std::mem::take(&mut self.states)
    }
}

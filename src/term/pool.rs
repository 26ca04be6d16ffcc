//! A few concrete inputs on which every condition is tried first, since most feasible branches have one among them.

use std::array::from_fn;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Node, Term, Terms, Variable};
use crate::ir::{Binary, Sort, Unary, Word};

const LANES: usize = 128;
/// Added assignments take turns in the last lanes.
const REPLACEABLE: usize = 48;
/// Past this many rows of words (64 MB) the pool learns nothing more, and knows no input for a condition that needs one.
const MAX_ROWS: usize = 1 << 16;

type Row = [Word; LANES];

/// A term's value in every lane.
#[derive(Clone, Copy)]
enum Known {
    Nothing,
    /// A `Bool`, a bit for each lane.
    Bits(u128),
    Row(u32),
}

/// Serves one [`Terms`] as it grows. Clone the two together.
#[derive(Clone)]
pub struct Pool {
    assignments: Vec<Vec<Word>>,
    known: Vec<Known>,
    rows: Vec<Row>,
    /// The terms with known values, operands first.
    evaluated: Vec<Term>,
    /// The lanes whose assignments changed after those values were worked out.
    stale: Vec<usize>,
    added: usize,
}

impl Pool {
    pub fn new(terms: &Terms) -> Pool {
        let mut rng = fastrand::Rng::with_seed(0x706f_6f6c);
        let assignments = (0..LANES).map(|lane| seeded(terms.variables(), lane, &mut rng)).collect();
        Pool { assignments, known: Vec::new(), rows: Vec::new(), evaluated: Vec::new(), stale: Vec::new(), added: 0 }
    }

    /// Whether `condition` holds on some assignment of the pool.
    pub fn any(&mut self, terms: &Terms, condition: Term) -> bool {
        self.lanes(terms, condition) != 0
    }

    /// An assignment of the pool on which `condition` holds.
    pub fn satisfies(&mut self, terms: &Terms, condition: Term) -> Option<Vec<Word>> {
        let first = self.lanes(terms, condition).trailing_zeros();
        self.assignments.get(first as usize).cloned()
    }

    /// Keeps an assignment that was costly to find, in place of the oldest such one.
    pub fn add(&mut self, assignment: Vec<Word>) {
        let lane = LANES - 1 - self.added % REPLACEABLE;
        self.added += 1;
        self.assignments[lane] = assignment;
        if !self.stale.contains(&lane) {
            self.stale.push(lane);
        }
    }

    /// A hash of the term's values on the assignments that are never replaced, the same for a condition and its opposite.
    /// `None` if the pool has seen only one value, and so could not tell it from most others that are as rare.
    pub fn fingerprint(&mut self, terms: &Terms, term: Term) -> Option<u64> {
        const KEPT: usize = LANES - REPLACEABLE;
        let bits = self.lanes(terms, term);
        match self.row(term) {
            Some(row) => row.iter().any(|&value| value != row[0]).then(|| FxBuildHasher.hash_one(&row[..KEPT])),
            None => {
                let bits = if bits & 1 == 0 { bits } else { !bits };
                (bits != 0).then(|| FxBuildHasher.hash_one(bits << REPLACEABLE))
            }
        }
    }

    /// Whether two terms have the same value on every assignment of the pool.
    pub fn agree(&mut self, terms: &Terms, a: Term, b: Term) -> bool {
        terms.sort(a) == terms.sort(b) && self.lanes(terms, a) == self.lanes(terms, b) && self.row(a) == self.row(b)
    }

    /// A bit for each assignment on which `condition` holds.
    fn lanes(&mut self, terms: &Terms, condition: Term) -> u128 {
        self.known.resize(terms.len().max(self.known.len()), Known::Nothing);
        while let Some(lane) = self.stale.pop() {
            self.refresh(terms, lane);
        }
        let mut stack = vec![condition];
        while let Some(&term) = stack.last() {
            let waiting = stack.len();
            if self.is_unknown(term) {
                stack.extend(terms.node(term).operands().filter(|&operand| self.is_unknown(operand)));
                if stack.len() > waiting {
                    continue;
                }
                if self.rows.len() >= MAX_ROWS && terms.sort(term) != Sort::Bool {
                    return 0;
                }
                self.known[term.index()] = self.compute(terms, term);
                self.evaluated.push(term);
            }
            stack.pop();
        }
        self.bits(condition)
    }

    fn is_unknown(&self, term: Term) -> bool {
        matches!(self.known[term.index()], Known::Nothing)
    }

    fn bits(&self, term: Term) -> u128 {
        if let Known::Bits(bits) = self.known[term.index()] { bits } else { 0 }
    }

    fn value(&self, term: Term, lane: usize) -> Word {
        match self.known[term.index()] {
            Known::Row(row) => self.rows[row as usize][lane],
            _ => (self.bits(term) >> lane & 1) as Word,
        }
    }

    fn compute_lane(&self, terms: &Terms, term: Term, lane: usize) -> Word {
        terms.apply(term, &self.assignments[lane], |operand| self.value(operand, lane))
    }

    fn row(&self, term: Term) -> Option<&Row> {
        if let Known::Row(row) = self.known[term.index()] { Some(&self.rows[row as usize]) } else { None }
    }

    fn compute(&mut self, terms: &Terms, term: Term) -> Known {
        let node = terms.node(term);
        if terms.sort(term) == Sort::Bool {
            return Known::Bits(match node {
                Node::Unary(Unary::Not, a) => !self.bits(a),
                Node::Binary(Binary::And, a, b) => self.bits(a) & self.bits(b),
                _ => self.compute_row(terms, term).iter().rev().fold(0, |bits, &holds| bits << 1 | holds as u128),
            });
        }
        self.rows.push(self.compute_row(terms, term));
        Known::Row(self.rows.len() as u32 - 1)
    }

    /// The commonest operators get loops of their own, which do not look at the node for each lane.
    fn compute_row(&self, terms: &Terms, term: Term) -> Row {
        match terms.node(term) {
            Node::Const(word) => return [word; LANES],
            Node::Binary(op, a, b) => {
                if let (sort @ (Sort::Int | Sort::Long), Some(x), Some(y)) = (terms.sort(a), self.row(a), self.row(b)) {
                    return match op {
                        Binary::Lt => from_fn(|lane| Binary::Lt.apply(Sort::Long, x[lane], y[lane])),
                        Binary::Eq => from_fn(|lane| Binary::Eq.apply(Sort::Long, x[lane], y[lane])),
                        _ => from_fn(|lane| op.apply(sort, x[lane], y[lane])),
                    };
                }
            }
            Node::Ite(c, a, b) => {
                if let (bits, Some(x), Some(y)) = (self.bits(c), self.row(a), self.row(b)) {
                    return from_fn(|lane| if bits >> lane & 1 == 1 { x[lane] } else { y[lane] });
                }
            }
            _ => {}
        }
        from_fn(|lane| self.compute_lane(terms, term, lane))
    }

    fn refresh(&mut self, terms: &Terms, lane: usize) {
        for at in 0..self.evaluated.len() {
            let term = self.evaluated[at];
            let value = self.compute_lane(terms, term, lane);
            match &mut self.known[term.index()] {
                Known::Row(row) => self.rows[*row as usize][lane] = value,
                Known::Bits(bits) => *bits = *bits & !(1 << lane) | (value as u128) << lane,
                Known::Nothing => {}
            }
        }
    }
}

/// The assignment that a lane starts with. The simplest come first, since the first that fits is the one reported.
fn seeded(variables: &[Variable], lane: usize, rng: &mut fastrand::Rng) -> Vec<Word> {
    let count = variables.len() as i64;
    let mut values: Vec<Word> = Vec::with_capacity(variables.len());
    for (at, variable) in variables.iter().enumerate() {
        let (low, high) = variable.bounds();
        let simplest = variable.nearest(0);
        let (first, last) = variable.ranges[rng.usize(..variable.ranges.len())];
        let edge = [first, last, first.saturating_add(1), last.saturating_sub(1), 0][rng.usize(..5)];
        let wanted = match (lane, lane % 8) {
            (0..=2, _) => simplest.saturating_add(lane as i64),
            (3, _) => -1,
            (4, _) => simplest.saturating_add(at as i64 + 1),
            (5, _) => simplest.saturating_add(count - at as i64),
            (6, _) => low,
            (7, _) => high,
            (_, 0) => simplest.saturating_add(rng.i64(-2..=3)),
            (_, 1) => simplest.saturating_add(rng.i64(-12..=20)),
            (_, 2) => edge,
            (_, 3) if at > 0 && rng.bool() => values[rng.usize(..at)],
            (_, 4) if rng.bool() => edge,
            (_, 5) => variable.random(rng) >> rng.u32(..if variable.sort == Sort::Long { 64 } else { 32 }),
            _ => variable.random(rng),
        };
        values.push(variable.nearest(wanted));
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::random::{self, Expression};

    #[test]
    fn the_pool_knows_just_the_conditions_that_hold_on_its_assignments() {
        for seed in 0..60 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut terms = Terms::new(random::variables(&mut rng, 3, u64::MAX));
            let mut pool = Pool::new(&terms);
            for _ in 0..3 {
                let built = Expression::random(&mut rng, terms.variables(), 30).build(&mut terms);
                pool.add(random::assignment(&mut rng, terms.variables()));
                let values: Vec<_> = pool.assignments.iter().map(|input| terms.evaluate_all(input)).collect();
                for condition in built.into_iter().filter(|&term| terms.sort(term) == Sort::Bool) {
                    let first = values.iter().position(|values| values[condition.index()] != 0);
                    assert_eq!(pool.satisfies(&terms, condition), first.map(|lane| pool.assignments[lane].clone()));
                }
            }
            let is_input = |input: &Vec<Word>| input.iter().zip(terms.variables()).all(|(&x, of)| of.contains(x));
            assert!(pool.assignments.iter().all(is_input));
        }
    }
}

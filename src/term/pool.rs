//! A few concrete inputs on which every condition is tried first, since most feasible branches have one among them.

use super::{Node, Term, Terms, Variable};
use crate::ir::{Binary, Sort, Unary, Word};

const LANES: usize = 128;
/// Added assignments take turns in the last lanes.
const REPLACEABLE: usize = 48;
/// Past this many remembered rows of words (32 MB), all are forgotten and worked out again as needed.
const MAX_ROWS: usize = 1 << 15;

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

    fn compute(&mut self, terms: &Terms, term: Term) -> Known {
        if terms.sort(term) != Sort::Bool {
            self.rows.push(std::array::from_fn(|lane| self.compute_lane(terms, term, lane)));
            return Known::Row(self.rows.len() as u32 - 1);
        }
        Known::Bits(match terms.node(term) {
            Node::Unary(Unary::Not, a) => !self.bits(a),
            Node::Binary(Binary::And, a, b) => self.bits(a) & self.bits(b),
            Node::Binary(Binary::Or, a, b) => self.bits(a) | self.bits(b),
            _ => (0..LANES).fold(0, |bits, lane| bits | (self.compute_lane(terms, term, lane) as u128) << lane),
        })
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

//! Spots the operations whose diagrams are too large in any order, before any work is spent on them.

use crate::ir::Binary;
use crate::term::{Node, Term, Terms};

/// A product or quotient needs about a copy of one operand's diagram for each value of the other.
const MAX_FACTOR_CASES: u32 = 1 << 10;
/// An operation with no circuit is tried on each value of its operands.
const MAX_TABULATED_CASES: u32 = 1 << 16;

#[derive(Clone, Copy)]
struct Entry {
    /// An upper bound on how many values the term takes.
    cases: u32,
    is_obstacle: bool,
    has_obstacle: bool,
}

/// Serves one [`Terms`] as it grows.
#[derive(Default)]
pub struct Obstacles {
    entries: Vec<Entry>,
    is_wary: bool,
}

impl Obstacles {
    /// Also takes as obstacles the products and quotients that are merely costly: of a wide value by a constant.
    pub fn wary() -> Obstacles {
        Obstacles { entries: Vec::new(), is_wary: true }
    }

    /// Whether the term's own operation is out of reach.
    pub fn at(&mut self, terms: &Terms, term: Term) -> bool {
        self.entry(terms, term).is_obstacle
    }

    /// Whether the term or any of its parts is out of reach.
    pub fn within(&mut self, terms: &Terms, term: Term) -> bool {
        self.entry(terms, term).has_obstacle
    }

    fn entry(&mut self, terms: &Terms, term: Term) -> Entry {
        if term.index() >= self.entries.len() {
            for new in terms.all().skip(self.entries.len()) {
                self.entries.push(self.examine(terms, new));
            }
        }
        self.entries[term.index()]
    }

    fn examine(&self, terms: &Terms, term: Term) -> Entry {
        let node = terms.node(term);
        let of = |operand: Term| self.entries[operand.index()].cases;
        let clamp = |size: u128| size.try_into().unwrap_or(u32::MAX);
        let cases = match node {
            Node::Variable(index) => clamp(terms.variables()[index].size()),
            Node::Ite(_, a, b) | Node::Binary(Binary::Min | Binary::Max, a, b) => of(a).saturating_add(of(b)),
            _ => node.operands().map(of).fold(1, u32::saturating_mul),
        };
        let is_floating = node.operands().chain([term]).any(|part| terms.sort(part).is_floating());
        let is_obstacle = match node {
            Node::Ite(..) => false,
            _ if is_floating => cases > MAX_TABULATED_CASES,
            Node::Binary(Binary::Mul | Binary::Div | Binary::Rem, a, b) => {
                let is_shift =
                    [a, b].iter().any(|&side| terms.as_constant(side).is_some_and(|by| by.count_ones() == 1));
                of(a).min(of(b)) > MAX_FACTOR_CASES || (self.is_wary && !is_shift && cases > MAX_TABULATED_CASES)
            }
            _ => false,
        };
        let (low, high) = terms.interval(term);
        Entry {
            cases: cases.min(clamp(u128::from(high.abs_diff(low)) + 1)),
            is_obstacle,
            has_obstacle: is_obstacle || node.operands().any(|operand| self.entries[operand.index()].has_obstacle),
        }
    }
}

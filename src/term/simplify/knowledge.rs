//! What can be told about terms at a glance, without building any.

use crate::ir::{Binary, Word};
use crate::term::{Node, Term, Terms};

/// How many of a guard's latest conjuncts are looked at.
const RECENT: usize = 16;

/// Sets of the ways in which one integer may compare with another.
const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;

impl Terms {
    /// The value that `condition` has wherever `guard` holds, if that is plain to see.
    pub fn decide(&self, guard: Term, condition: Term) -> Option<bool> {
        self.decide_within(guard, condition, 2)
    }

    /// Whether it is plain to see that `a <= b` always.
    pub fn is_at_most(&self, a: Term, b: Term) -> bool {
        let holds = |op, chain, part| matches!(self.node(chain), Node::Binary(found, x, y) if found == op && (x == part || y == part));
        a == b
            || self.interval(a).1 <= self.interval(b).0
            || holds(Binary::Min, a, b)
            || holds(Binary::Max, b, a)
            || self.share_a_part(a, b)
    }

    /// Whether a minimum and a maximum plainly have a part in common.
    fn share_a_part(&self, least: Term, greatest: Term) -> bool {
        let nodes = (self.node(least), self.node(greatest));
        matches!(nodes, (Node::Binary(Binary::Min, _, x), Node::Binary(Binary::Max, _, y)) if x == y)
    }

    /// Whether `term` is `sign` times the distance from one term up to another, as `max - min` is.
    pub fn is_gap(&self, term: Term, sign: Word) -> bool {
        let (parts, constant) = self.summands(term);
        let [(a, factor @ (1 | -1)), (b, other)] = parts[..] else { return false };
        let (high, low) = if factor == sign { (a, b) } else { (b, a) };
        let cannot_wrap = || self.unwrapped_sum(self.sort(term), &[(high, 1), (low, -1)], 0).is_some();
        constant == 0 && other == -factor && self.is_at_most(low, high) && cannot_wrap()
    }

    fn decide_within(&self, guard: Term, condition: Term, depth: u32) -> Option<bool> {
        let (atom, is_plain) = self.literal(condition);
        let holds = match self.node(atom) {
            Node::Const(word) => Some(word != 0),
            _ if self.is_prefix(atom, guard) => Some(true),
            Node::Binary(op @ (Binary::Lt | Binary::Eq), x, y) if self.sort(x).is_integer() => {
                let (possible, wanted) = (self.orderings(guard, x, y), if op == Binary::Lt { LESS } else { EQUAL });
                (possible & wanted == 0).then_some(false).or((possible == wanted).then_some(true))
            }
            Node::Binary(Binary::And, x, y) if depth > 0 => self.stated(guard, atom).or_else(|| {
                match (self.decide_within(guard, x, depth - 1), self.decide_within(guard, y, depth - 1)) {
                    (Some(false), _) | (_, Some(false)) => Some(false),
                    (x, y) => x.and(y),
                }
            }),
            _ => self.stated(guard, atom),
        };
        holds.map(|holds| holds == is_plain)
    }

    fn recent(&self, guard: Term) -> impl Iterator<Item = (Term, bool)> + '_ {
        self.conjuncts(guard).take(RECENT).map(|conjunct| self.literal(conjunct))
    }

    /// Finds `atom` among a guard's conjuncts, or the denial of a prefix of it.
    fn stated(&self, guard: Term, atom: Term) -> Option<bool> {
        let settles = |&(fact, holds): &(Term, bool)| fact == atom || !holds && self.is_prefix(fact, atom);
        self.recent(guard).find(settles).map(|(_, holds)| holds)
    }

    /// How `x` may compare with `y` under a guard.
    fn orderings(&self, guard: Term, x: Term, y: Term) -> u8 {
        let mut possible = LESS | EQUAL | GREATER;
        let (mut low, mut high) = self.interval(x);
        for (fact, holds) in self.recent(guard) {
            let Node::Binary(op @ (Binary::Lt | Binary::Eq), p, q) = self.node(fact) else { continue };
            if (p, q) == (x, y) || (p, q) == (y, x) {
                let stated = if op == Binary::Eq {
                    EQUAL
                } else if p == x {
                    LESS
                } else {
                    GREATER
                };
                possible &= if holds { stated } else { !stated };
            } else if p == x {
                let (least, most) = self.interval(q);
                match (op, holds) {
                    (Binary::Lt, true) => high = high.min(most.saturating_sub(1)),
                    (Binary::Lt, false) => low = low.max(least),
                    (_, true) => (low, high) = (low.max(least), high.min(most)),
                    _ => {}
                }
            }
        }
        let (least, most) = self.interval(y);
        let by_bounds = [(low < most, LESS), (low <= most && least <= high, EQUAL), (least < high, GREATER)];
        possible & by_bounds.into_iter().filter(|way| way.0).map(|way| way.1).sum::<u8>()
    }
}

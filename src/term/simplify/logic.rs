//! Conditions. A guard is a left-nested conjunction, and its *prefixes* are the guards that it was split from, so a
//! join finds the last split that two guards share and undoes it. `a | b` is `!(!a & !b)`.

use super::Links;
use crate::ir::{Binary, Sort, Unary};
use crate::term::{Node, Term, Terms};

/// The most conjuncts that are lifted off a shared prefix.
const LONGEST_SUFFIX: u32 = 12;

impl Terms {
    pub fn not(&mut self, a: Term) -> Term {
        match self.node(a) {
            Node::Const(word) => Term::bool(word == 0),
            Node::Unary(Unary::Not, inner) => inner,
            _ => self.make(Sort::Bool, Node::Unary(Unary::Not, a)),
        }
    }

    pub fn and(&mut self, a: Term, b: Term) -> Term {
        match (a, b) {
            (Term::FALSE, _) | (_, Term::FALSE) => Term::FALSE,
            (Term::TRUE, other) | (other, Term::TRUE) => other,
            _ => self.rewrite(Sort::Bool, Node::Binary(Binary::And, a, b), |terms| terms.conjunction(a, b)),
        }
    }

    pub fn or(&mut self, a: Term, b: Term) -> Term {
        let (not_a, not_b) = (self.not(a), self.not(b));
        let neither = self.and(not_a, not_b);
        self.not(neither)
    }

    /// A condition without its negation, and whether it had none.
    pub fn literal(&self, term: Term) -> (Term, bool) {
        if let Node::Unary(Unary::Not, inner) = self.node(term) { (inner, false) } else { (term, true) }
    }

    pub(super) fn logical(&mut self, op: Binary, a: Term, b: Term) -> Term {
        match op {
            Binary::And | Binary::Min => self.and(a, b),
            Binary::Or | Binary::Max => self.or(a, b),
            Binary::Xor | Binary::Ne => self.xor(a, b, false),
            Binary::Eq => self.xor(a, b, true),
            _ => self.make(Sort::Bool, Node::Binary(op, a, b)),
        }
    }

    fn xor(&mut self, a: Term, b: Term, is_negated: bool) -> Term {
        let ((a, a_is_plain), (b, b_is_plain)) = (self.literal(a), self.literal(b));
        let (a, b) = if self.rank(a) < self.rank(b) { (a, b) } else { (b, a) };
        let result = match a {
            _ if a == b => Term::FALSE,
            Term::FALSE => b,
            Term::TRUE => self.not(b),
            _ => self.make(Sort::Bool, Node::Binary(Binary::Xor, a, b)),
        };
        if is_negated ^ a_is_plain ^ b_is_plain { self.not(result) } else { result }
    }

    fn conjunction(&mut self, a: Term, b: Term) -> Option<Term> {
        for (known, other) in [(a, b), (b, a)] {
            // A guard is not dropped for a new condition that implies it, or the join could not find it again.
            match self.decide(known, other) {
                Some(false) => return Some(Term::FALSE),
                Some(true) if known == a || self.length(b) > 1 => return Some(known),
                _ => {}
            }
        }
        for (guard, other) in [(a, b), (b, a)] {
            if let (longer, false) = self.literal(other)
                && let (prefix, last) = self.last_conjunct(longer)
                && prefix == guard
            {
                let not_last = self.not(last);
                return Some(self.and(guard, not_last));
            }
        }
        match (self.literal(a), self.literal(b)) {
            ((x, false), (y, false)) => self.join(x, y).map(|either| self.not(either)),
            ((_, true), (_, true)) => {
                let only_b = self.suffix(b, self.shared_prefix(a, b));
                (only_b != b).then(|| self.and(a, only_b))
            }
            _ => None,
        }
    }

    /// `a | b` with their shared prefix taken out, if they have one.
    fn join(&mut self, a: Term, b: Term) -> Option<Term> {
        let shared = self.shared_prefix(a, b);
        if shared == Term::TRUE {
            return None;
        }
        let (a, b) = if self.length(a) <= self.length(b) { (a, b) } else { (b, a) };
        let (mut only_a, mut only_b) = (self.suffix(a, shared), self.suffix(b, shared));
        if only_a == a {
            return None;
        }
        // The exits of a loop add up to `shared & !went_on`. Once the loop is long, `went_on` is a prefix of the next
        // exit as it stands, so that no join has to walk the whole loop.
        if let (went_on, false) = self.literal(only_a) {
            if self.length(went_on) > 1 && self.is_prefix(went_on, b) {
                only_b = b;
            } else if self.length(went_on) > LONGEST_SUFFIX / 2 && self.is_prefix(went_on, only_b) {
                let went_on = self.prefix(b, self.length(shared) + self.length(went_on));
                (only_a, only_b) = (self.not(went_on), b);
            }
        }
        let either = self.or(only_a, only_b);
        Some(self.and(shared, either))
    }

    /// The conjuncts of `guard` after its prefix `shared`, or all of it if those are many.
    fn suffix(&mut self, guard: Term, shared: Term) -> Term {
        let count = self.length(guard) - self.length(shared);
        if shared == Term::TRUE || count > LONGEST_SUFFIX {
            return guard;
        }
        let conjuncts: smallvec::SmallVec<[Term; 12]> = self.conjuncts(guard).take(count as usize).collect();
        let join = |suffix, conjunct| self.make(Sort::Bool, Node::Binary(Binary::And, suffix, conjunct));
        conjuncts.into_iter().rev().reduce(join).unwrap_or(Term::TRUE)
    }

    /// The conjuncts of a guard, last first.
    pub fn conjuncts(&self, guard: Term) -> impl Iterator<Item = Term> + '_ {
        let prefixes = std::iter::successors(Some(guard), |&prefix| Some(self.last_conjunct(prefix).0));
        prefixes.take_while(|&prefix| prefix != Term::TRUE).map(|prefix| self.last_conjunct(prefix).1)
    }

    /// A guard as its longest prefix and the conjunct after that.
    fn last_conjunct(&self, guard: Term) -> (Term, Term) {
        if let Node::Binary(Binary::And, prefix, last) = self.node(guard) {
            (prefix, last)
        } else {
            (Term::TRUE, guard)
        }
    }

    fn length(&self, guard: Term) -> u32 {
        self.links(guard).length
    }

    /// The links of a conjunction that extends `prefix`. Jumps have the lengths of a skew-binary number's digits.
    pub(super) fn links_after(&self, prefix: Term) -> Links {
        let near = self.links(prefix).jump;
        let far = self.links(near).jump;
        let is_even = self.length(prefix) - self.length(near) == self.length(near) - self.length(far);
        Links { length: self.length(prefix) + 1, jump: if is_even { far } else { prefix } }
    }

    /// The first `length` conjuncts of a guard.
    fn prefix(&self, mut guard: Term, length: u32) -> Term {
        while self.length(guard) > length {
            let jump = self.links(guard).jump;
            guard = if self.length(jump) >= length { jump } else { self.last_conjunct(guard).0 };
        }
        guard
    }

    pub(super) fn is_prefix(&self, prefix: Term, guard: Term) -> bool {
        prefix <= guard && self.prefix(guard, self.length(prefix)) == prefix
    }

    fn shared_prefix(&self, a: Term, b: Term) -> Term {
        let (mut a, mut b) = (self.prefix(a, self.length(b)), self.prefix(b, self.length(a)));
        while a != b {
            let jumps = (self.links(a).jump, self.links(b).jump);
            (a, b) = if jumps.0 != jumps.1 { jumps } else { (self.last_conjunct(a).0, self.last_conjunct(b).0) };
        }
        a
    }
}

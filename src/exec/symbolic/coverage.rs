//! Which inputs reach each line and branch of the solution's own code, and where they overflow.

use std::collections::{BTreeMap, BTreeSet};

use super::Executor;
use super::state::State;
use crate::ir::{Binary, Sort, Span, Unary};
use crate::term::Term;

/// Each key has the inputs that get there, as a `T`. A missing key has none.
#[derive(Clone, Debug)]
pub struct Coverage<T = Term> {
    /// By file and line.
    pub lines: BTreeMap<(u32, u32), T>,
    /// By condition and its value.
    pub branches: BTreeMap<(Span, bool), T>,
    pub overflows: BTreeMap<Span, T>,
}

impl<T> Default for Coverage<T> {
    fn default() -> Self {
        Coverage { lines: BTreeMap::new(), branches: BTreeMap::new(), overflows: BTreeMap::new() }
    }
}

impl<T> Coverage<T> {
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Coverage<U> {
        Coverage {
            lines: self.lines.into_iter().map(|(key, inputs)| (key, convert(inputs))).collect(),
            branches: self.branches.into_iter().map(|(key, inputs)| (key, convert(inputs))).collect(),
            overflows: self.overflows.into_iter().map(|(key, inputs)| (key, convert(inputs))).collect(),
        }
    }
}

/// The guards of every visit.
pub(super) type Visits = Coverage<BTreeSet<Term>>;

impl Executor<'_> {
    fn is_covered(&self, state: &State) -> bool {
        self.coverage.is_some() && state.frame.code.is_own
    }

    pub(super) fn cover_line(&mut self, state: &State) {
        if let Some(visits) = self.coverage.as_mut().filter(|_| state.frame.code.is_own) {
            let span = state.frame.span();
            visits.lines.entry((span.file, span.line)).or_default().insert(self.store.guards.term(state.guard));
        }
    }

    pub(super) fn cover_branch(&mut self, state: &State, condition: Term) {
        if let Some(visits) = self.coverage.as_mut().filter(|_| state.frame.code.is_own) {
            for (value, side) in [(true, condition), (false, self.store.terms.not(condition))] {
                let reached = self.store.terms.and(self.store.guards.term(state.guard), side);
                visits.branches.entry((state.frame.span(), value)).or_default().insert(reached);
            }
        }
    }

    pub(super) fn cover_unary(&mut self, state: &State, op: Unary, operand: Term, result: Term) {
        let sort = self.store.terms.sort(operand);
        if !self.is_covered(state) || !sort.is_integer() {
            return;
        }
        match op {
            Unary::Neg => {
                let zero = self.store.terms.constant(sort, 0);
                self.cover_binary(state, Binary::Sub, [zero, operand], result);
            }
            Unary::ToByte | Unary::ToShort | Unary::ToChar | Unary::Convert(Sort::Int) => {
                let widened = self.store.terms.unary(Unary::Convert(sort), result);
                let is_changed = self.store.terms.binary(Binary::Ne, widened, operand);
                self.cover_overflow(state, is_changed);
            }
            _ => {}
        }
    }

    pub(super) fn cover_binary(&mut self, state: &State, op: Binary, operands: [Term; 2], result: Term) {
        let sort = self.store.terms.sort(result);
        if !self.is_covered(state) || !sort.is_integer() || !matches!(op, Binary::Add | Binary::Sub | Binary::Mul) {
            return;
        }
        let overflows = if sort == Sort::Int {
            let [a, b, result] =
                [operands[0], operands[1], result].map(|term| self.store.terms.unary(Unary::Convert(Sort::Long), term));
            let exact = self.store.terms.binary(op, a, b);
            self.store.terms.binary(Binary::Ne, exact, result)
        } else {
            self.long_overflows(op, operands, result)
        };
        self.cover_overflow(state, overflows);
    }

    fn long_overflows(&mut self, op: Binary, [a, b]: [Term; 2], result: Term) -> Term {
        let [zero, minus_one, least] = [0, -1, i64::MIN].map(|word| self.store.terms.constant(Sort::Long, word));
        let terms = &mut *self.store.terms;
        if op != Binary::Mul {
            // Adding something negative, or taking away something positive, must go down.
            let should_fall =
                if op == Binary::Add { terms.binary(Binary::Lt, b, zero) } else { terms.binary(Binary::Lt, zero, b) };
            let falls = terms.binary(Binary::Lt, result, a);
            return terms.binary(Binary::Xor, should_fall, falls);
        }
        let quotient = terms.binary(Binary::Div, result, a);
        let [is_nonzero, is_lost] =
            [(a, zero), (quotient, b)].map(|(left, right)| terms.binary(Binary::Ne, left, right));
        let [negates, is_least] =
            [(a, minus_one), (b, least)].map(|(left, right)| terms.binary(Binary::Eq, left, right));
        let (usual, unseen_by_division) = (terms.and(is_nonzero, is_lost), terms.and(negates, is_least));
        terms.or(usual, unseen_by_division)
    }

    fn cover_overflow(&mut self, state: &State, overflows: Term) {
        let reached = self.store.terms.and(self.store.guards.term(state.guard), overflows);
        if let Some(visits) = self.coverage.as_mut().filter(|_| reached != Term::FALSE) {
            visits.overflows.entry(state.frame.span()).or_default().insert(reached);
        }
    }

    pub(super) fn take_coverage(&mut self) -> Coverage {
        let visits = self.coverage.take().unwrap_or_default();
        visits.map(|guards| guards.into_iter().fold(Term::FALSE, |any, guard| self.store.terms.or(any, guard)))
    }
}

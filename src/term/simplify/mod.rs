//! Builds terms, rewriting each into a normal form, so that programs that compute alike give the same terms.
//!
//! - Logic has only `And`, `Xor`, `Not` and `Ite` (`logic`).
//! - Integers are compared only by `Lt` and `Eq`, with any constant on the right (`compare`).
//! - Sums, minima and maxima are chains in the order of the inputs (`chain`).
//! - Sums are compared with all their parts on the left (`linear`).
//! - `x / y * y` is `x - x % y`, and digits are taken in one way (`product`).
//! - An `Ite` has no negated condition, and is a minimum, maximum or sum where it can be (`choice`).
//! - Floating-point values that are whole numbers or their quotients are computed as integers (`floating`).

mod chain;
mod choice;
mod compare;
mod floating;
mod knowledge;
mod linear;
mod logic;
mod product;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::interval::{self, is_within, widen};
use super::{Node, Term, Terms, look_up};
use crate::ir::{Binary, Sort, Unary, Word};
use chain::Chain;

/// Rewrites call one another no deeper than this.
const MAX_NESTING: u32 = 48;
/// An operator is pushed through a choice among constants no deeper than this.
const MAX_CHOICES: u32 = 40;

#[derive(Clone, Debug, Default)]
pub(super) struct Rewriting {
    nesting: u32,
    /// See [`Terms::thorough`].
    is_thorough: bool,
    /// What came of pushing an operator through an `Ite`.
    pushed: FxHashMap<Node, Term>,
}

/// A node's place among the nodes of its kind beneath it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Links {
    /// How many conjuncts a `Bool` has, or parts a chain. For an `Ite` of another sort, how deep it is if all its
    /// leaves are constants, and otherwise more than `MAX_CHOICES`.
    length: u32,
    /// For a conjunction, a prefix that may be far shorter, placed so that any prefix is a logarithmic walk away.
    jump: Term,
}

impl Links {
    pub(super) fn of(terms: &Terms, sort: Sort, node: Node) -> Links {
        let length = match node {
            Node::Const(_) => 0,
            Node::Binary(Binary::And, prefix, _) if sort == Sort::Bool => return terms.links_after(prefix),
            _ if sort == Sort::Bool => 1,
            Node::Ite(_, a, b) => terms.choices(a).max(terms.choices(b)).min(MAX_CHOICES) + 1,
            Node::Binary(op, a, _) => Chain::of(op).map_or(0, |chain| terms.parts_in(chain, a)) + 1,
            _ => 1,
        };
        Links { length, jump: Term::TRUE }
    }
}

impl Terms {
    /// An empty arena over the same variables, for proofs. It multiplies products out and puts even short comparisons in
    /// normal form, so more equal terms are one term there, though they are harder to read and to count.
    pub fn thorough(&self) -> Terms {
        let mut terms = self.fresh();
        terms.rewriting.is_thorough = true;
        terms
    }

    pub fn unary(&mut self, op: Unary, a: Term) -> Term {
        let (sort, node) = (self.sort(a), Node::Unary(op, a));
        match self.node(a) {
            Node::Const(word) => self.constant(op.result(sort), op.apply(sort, word)),
            _ if sort == Sort::Bool && op == Unary::Not => self.not(a),
            _ if op == Unary::Convert(sort) => a,
            _ => self.rewrite(op.result(sort), node, |terms| match sort {
                // A whole number stays a converted integer, even if that is a choice among constants.
                Sort::Int | Sort::Long if op.result(sort).is_floating() => terms.integer_unary(op, sort, a),
                Sort::Int | Sort::Long => terms.integer_unary(op, sort, a).or_else(|| terms.through_constants(node, a)),
                _ => terms.through_constants(node, a).or_else(|| terms.floating_unary(op, a)),
            }),
        }
    }

    pub fn binary(&mut self, op: Binary, a: Term, b: Term) -> Term {
        let (sort, node) = (self.sort(a), Node::Binary(op, a, b));
        let varying = match (self.as_constant(a), self.as_constant(b)) {
            (Some(x), Some(y)) => return self.constant(op.result(sort), op.apply(sort, x, y)),
            _ if sort == Sort::Bool => return self.logical(op, a, b),
            (Some(_), None) => Some(b),
            (None, Some(_)) => Some(a),
            (None, None) => None,
        };
        self.rewrite(op.result(sort), node, |terms| {
            let pushed = |terms: &mut Terms| terms.through_constants(node, varying?);
            match op {
                _ if sort.is_floating() => pushed(terms).or_else(|| terms.floating_binary(op, a, b)),
                Binary::Add => Some(terms.add_multiple(a, b, 1)),
                Binary::Sub => Some(terms.add_multiple(a, b, -1)),
                _ if op.is_comparison() => Some(terms.compare(op, a, b)),
                _ => pushed(terms).or_else(|| terms.integer_binary(op, sort, a, b)),
            }
        })
    }

    /// `values[index]`, or 0 where the `Int` index is out of range.
    pub fn table(&mut self, sort: Sort, values: Arc<[Word]>, index: Term) -> Term {
        if let Some(at) = self.as_constant(index) {
            return self.constant(sort, look_up(&values, at));
        }
        let table = self.table_id(&values);
        self.make(sort, Node::Table(table, index))
    }

    /// The simplified term for a node whose operands and table are this arena's.
    pub fn build(&mut self, sort: Sort, node: Node) -> Term {
        match node {
            Node::Const(word) => self.constant(sort, word),
            Node::Variable(index) => self.variable(index),
            Node::Unary(op, a) => self.unary(op, a),
            Node::Binary(op, a, b) => self.binary(op, a, b),
            Node::Ite(c, a, b) => self.ite(c, a, b),
            Node::Table(table, index) => self.table(sort, self.table_values(table).clone(), index),
        }
    }

    /// What `rules` make of a node, or the node itself if none applies or rewrites are nested too deeply.
    fn rewrite(&mut self, sort: Sort, node: Node, rules: impl FnOnce(&mut Terms) -> Option<Term>) -> Term {
        self.rewriting.nesting += 1;
        let rewritten = if self.rewriting.nesting <= MAX_NESTING { rules(self) } else { None };
        self.rewriting.nesting -= 1;
        rewritten.unwrap_or_else(|| self.make(sort, node))
    }

    /// The order of the operands of commutative operators: by their last input, and then by age.
    fn rank(&self, term: Term) -> (usize, Term) {
        (self.level(term), term)
    }

    fn integer_unary(&mut self, op: Unary, sort: Sort, a: Term) -> Option<Term> {
        let (low, high) = self.interval(a);
        let inner = if let Node::Unary(inner, x) = self.node(a) { Some((inner, x, self.sort(x))) } else { None };
        match (op, inner) {
            (Unary::Neg, _) => Some(self.multiple(a, -1)),
            (Unary::Not, Some((Unary::Not, x, _))) => Some(x),
            (Unary::Abs, _) if low >= 0 || self.is_gap(a, 1) => Some(a),
            (Unary::Abs, _) if high <= 0 || self.is_gap(a, -1) => Some(self.multiple(a, -1)),
            (Unary::Abs, Some((Unary::Neg | Unary::Abs, x, _))) => Some(self.unary(op, x)),
            (Unary::Convert(_), Some((Unary::Convert(Sort::Long), x, Sort::Int))) => Some(self.unary(op, x)),
            (Unary::Convert(Sort::Int), _) if sort == Sort::Long => self.narrowed_sum(a),
            _ if is_within(widen((low, high)), interval::target_of(op)?) => Some(a),
            _ => self.without_inner_casts(op, a).map(|sum| self.unary(op, sum)),
        }
    }

    fn integer_binary(&mut self, op: Binary, sort: Sort, a: Term, b: Term) -> Option<Term> {
        let is_commutative = matches!(op, Binary::Mul | Binary::And | Binary::Or | Binary::Xor);
        let (a, b) = if is_commutative && self.rank(a) < self.rank(b) { (b, a) } else { (a, b) };
        let (low, high) = self.interval(a);
        let is_mask = |mask: Word| mask & mask.wrapping_add(1) == 0 && (mask == -1 || 0 <= low && high <= mask);
        if let (Binary::Xor, Some(rest)) = (op, self.xor_without(a, b).or(self.xor_without(b, a))) {
            return Some(rest);
        }
        let by_identity = match op {
            Binary::Mul => self.times_own_divisor(a, b).or_else(|| self.times_own_divisor(b, a)),
            Binary::Div | Binary::Rem => self.divided_again(op, sort, a, b).or_else(|| self.divided_as_ints(op, a, b)),
            _ => None,
        };
        let multiplies_out = op == Binary::Mul && self.rewriting.is_thorough;
        if let Some(term) = by_identity.or_else(|| multiplies_out.then(|| self.multiplied_out(sort, a, b))?) {
            return Some(term);
        }
        let count_mask = if sort == Sort::Long { 63 } else { 31 };
        Some(match (op, self.as_constant(b)) {
            (Binary::Min | Binary::Max, _) => self.extreme(op, a, b),
            (Binary::Mul, Some(factor)) | (Binary::Div, Some(factor @ (1 | -1))) => self.multiple(a, factor),
            (Binary::Rem, Some(divisor)) if low.unsigned_abs().max(high.unsigned_abs()) < divisor.unsigned_abs() => a,
            (Binary::And, Some(mask)) if is_mask(mask) => a,
            (Binary::Or | Binary::Xor, Some(0)) => a,
            (Binary::Shl | Binary::Shr | Binary::Ushr, Some(count)) if count & count_mask == 0 => a,
            (Binary::And | Binary::Or, _) if a == b => a,
            (Binary::Xor | Binary::Rem, _) if a == b => self.constant(sort, 0),
            _ if is_commutative && self.as_constant(b).is_none() => self.make(sort, Node::Binary(op, b, a)),
            _ => self.make(sort, Node::Binary(op, a, b)),
        })
    }

    /// Only the least int has a quotient that is no int.
    fn divided_as_ints(&mut self, op: Binary, a: Term, b: Term) -> Option<Term> {
        (self.interval(a).0 > Word::from(i32::MIN)).then_some(())?;
        let (a, b) = self.as_ints(a, b)?;
        let result = self.binary(op, a, b);
        Some(self.unary(Unary::Convert(Sort::Long), result))
    }

    /// The other operand, if `xor` is an `Xor` of `part`.
    fn xor_without(&self, xor: Term, part: Term) -> Option<Term> {
        let Node::Binary(Binary::Xor, x, y) = self.node(xor) else { return None };
        (x == part).then_some(y).or((y == part).then_some(x))
    }
}

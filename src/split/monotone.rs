//! Finds the values of one wide input that meet a condition, by halving its range until the condition is constant.
//!
//! A term that only rises or only falls on a range is constant there if it is the same at both ends. That needs no
//! interval arithmetic, and so serves for floating-point terms such as `(int) Math.log10(n)` too.

use super::ranges::Ranges;
use crate::budget::Work;
use crate::ir::strict_math::Function;
use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::{Formula, Node, Term, Terms};

/// A condition that leaves more ranges than this in doubt at once is periodic, or beyond these rules.
const MOST_IN_DOUBT: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trend {
    Constant,
    Monotone,
    Unknown,
}

/// The formula has one variable.
pub(super) fn values(formula: &Formula, work: &mut Work) -> Option<Ranges> {
    let (mut in_doubt, mut met) = (vec![formula.variables().first()?.bounds()], Vec::new());
    while !in_doubt.is_empty() {
        (in_doubt.len() <= 2 * MOST_IN_DOUBT).then_some(())?;
        for (low, high) in std::mem::take(&mut in_doubt) {
            *work += 100 + 30 * formula.terms().len() as Work;
            let middle = low.wrapping_add_unsigned(high.abs_diff(low) / 2);
            match value_on(formula, low, high) {
                Some(is_met) => met.extend(is_met.then_some((low, high))),
                None => in_doubt.extend([(low, middle), (middle + 1, high)]),
            }
        }
    }
    met.sort_unstable();
    Some(met.into_iter().collect())
}

fn value_on(formula: &Formula, low: Word, high: Word) -> Option<bool> {
    let terms = formula.terms();
    let mut range = Range { terms, ends: [low, high].map(|end| terms.evaluate_all(&[end])), trends: Vec::new() };
    for term in terms.all() {
        let [first, last] = range.at_ends(term);
        range.trends.push(match if low == high { Trend::Constant } else { range.trend(term) } {
            Trend::Monotone if terms.sort(term).is_floating() && range.numbers(term).iter().any(|end| end.is_nan()) => {
                Trend::Unknown
            }
            Trend::Monotone if first == last => Trend::Constant,
            trend => trend,
        });
    }
    (range.trends[formula.root().index()] == Trend::Constant).then(|| range.at_ends(formula.root())[0] != 0)
}

struct Range<'a> {
    terms: &'a Terms,
    /// The value of each term at both ends.
    ends: [Vec<Word>; 2],
    trends: Vec<Trend>,
}

impl Range<'_> {
    fn at_ends(&self, term: Term) -> [Word; 2] {
        self.ends.each_ref().map(|values| values[term.index()])
    }

    fn numbers(&self, term: Term) -> [f64; 2] {
        let sort = self.terms.sort(term);
        self.at_ends(term).map(|word| if sort.is_floating() { sort.decode(word) } else { word as f64 })
    }

    fn trend(&self, term: Term) -> Trend {
        let (node, of) = (self.terms.node(term), |operand: Term| self.trends[operand.index()]);
        let is_settled = |op, operand| {
            let absorbing = if op == Binary::And { 0 } else { 1 };
            self.terms.sort(operand) == Sort::Bool
                && of(operand) == Trend::Constant
                && self.at_ends(operand)[0] == absorbing
        };
        match node {
            Node::Variable(_) => Trend::Monotone,
            Node::Ite(selector, a, b) if of(selector) == Trend::Constant => {
                of(if self.at_ends(selector)[0] != 0 { a } else { b })
            }
            Node::Binary(op @ (Binary::And | Binary::Or), a, b) if is_settled(op, a) || is_settled(op, b) => {
                Trend::Constant
            }
            _ if node.operands().all(|operand| of(operand) == Trend::Constant) => Trend::Constant,
            Node::Unary(op, a) if of(a) == Trend::Monotone => self.unary(op, a, term),
            Node::Binary(op, a, b) if (of(a), of(b)) == (Trend::Monotone, Trend::Constant) => {
                self.binary(op, [a, b], true, term)
            }
            Node::Binary(op, a, b) if (of(a), of(b)) == (Trend::Constant, Trend::Monotone) => {
                self.binary(op, [a, b], false, term)
            }
            _ => Trend::Unknown,
        }
    }

    fn unary(&self, op: Unary, a: Term, result: Term) -> Trend {
        let (sort, ends) = (self.terms.sort(a), self.numbers(a));
        let is_negative = ends.iter().all(|&end| end < 0.0);
        let never_wraps = sort.is_floating()
            || !self.at_ends(a).contains(&if sort == Sort::Int { i32::MIN.into() } else { Word::MIN });
        let is_monotone = match op {
            Unary::Sqrt | Unary::Strict(Function::RoundedLog | Function::RoundedLog10) if is_negative => {
                return Trend::Constant;
            }
            Unary::Sqrt | Unary::Strict(Function::RoundedLog | Function::RoundedLog10) => true,
            Unary::Not | Unary::Floor | Unary::Ceil | Unary::Rint | Unary::Round => true,
            Unary::Neg => never_wraps,
            Unary::Abs => never_wraps && (is_negative || ends.iter().all(|end| end.is_sign_positive())),
            Unary::Convert(to) if sort.is_floating() || to.is_floating() => true,
            Unary::Convert(_) | Unary::ToByte | Unary::ToShort | Unary::ToChar => {
                self.at_ends(a) == self.at_ends(result)
            }
            _ => false,
        };
        if is_monotone { Trend::Monotone } else { Trend::Unknown }
    }

    /// One operand is constant, and the other monotone.
    fn binary(&self, op: Binary, [a, b]: [Term; 2], is_left_varying: bool, result: Term) -> Trend {
        let (sort, [x, y]) = (self.terms.sort(a), [a, b].map(|operand| self.at_ends(operand)));
        let constant = self.numbers(if is_left_varying { b } else { a })[0];
        let is_same_at_ends = |op: Binary| op.apply(sort, x[0], y[0]) == op.apply(sort, x[1], y[1]);
        let never_wraps = |exact: fn(i128, i128) -> i128| {
            (0..2).all(|end| exact(x[end].into(), y[end].into()) == i128::from(self.at_ends(result)[end]))
        };
        let is_monotone = match op {
            _ if sort == Sort::Bool => true,
            Binary::Lt | Binary::Le | Binary::Min | Binary::Max => true,
            Binary::Eq | Binary::Ne => is_same_at_ends(Binary::Lt) && is_same_at_ends(Binary::Le),
            Binary::Add | Binary::Sub | Binary::Mul if sort.is_floating() => constant.is_finite() && constant != 0.0,
            Binary::Div => is_left_varying && constant.is_finite() && constant > 0.0,
            _ if sort.is_floating() => false,
            Binary::Add => never_wraps(|a, b| a + b),
            Binary::Sub => never_wraps(|a, b| a - b),
            Binary::Mul => never_wraps(|a, b| a * b),
            Binary::Rem => is_left_varying && constant > 0.0 && is_same_at_ends(Binary::Div),
            Binary::Shr => is_left_varying,
            _ => false,
        };
        if is_monotone { Trend::Monotone } else { Trend::Unknown }
    }
}

//! A condition for 64 values of one input at once, as the bits of a word that depends only on the other inputs.
//!
//! `target == sum` is then one bit, which a table gives for the sum, and `&&` is `&`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::{Budget, Exhausted, Work};
use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::{Formula, Node, Term, Terms, Variable};

const WORK_TO_BUILD: Work = 400;
const MOST_TERMS: usize = 100_000;
/// Sums of values this small cannot wrap round.
const MODEST: u64 = 1 << 24;

pub fn suits(variable: &Variable) -> bool {
    let is_modest = variable.bounds().0.unsigned_abs() < MODEST;
    variable.sort == Sort::Int && variable.ranges.len() == 1 && (4..=1024).contains(&variable.size()) && is_modest
}

/// A word for each 64 values of a variable that [`suits`], in ascending order.
pub fn of(formula: &Formula, index: usize, budget: &mut Budget) -> Result<(Terms, Vec<Term>), Exhausted> {
    let mut terms = formula.terms().clone();
    let (input, (low, high)) = (terms.variable(index), formula.variables()[index].bounds());
    let mut masker = Masker { terms, input, direct: FxHashSet::default(), values: (low, high), fixed: Vec::new() };
    for term in formula.terms().all().filter(|&term| formula.terms().sort(term) == Sort::Bool) {
        let has_direct_part = masker.terms.node(term).operands().any(|operand| masker.direct.contains(&operand));
        if has_direct_part && masker.is_connective(term) || masker.factor_of_input(term).is_some() {
            masker.direct.insert(term);
        }
    }
    let words =
        (low..=high).step_by(64).map(|first| masker.word(formula.root(), (first, high.min(first + 63)), budget));
    let words = words.collect::<Result<_, _>>()?;
    Ok((masker.terms, words))
}

struct Masker {
    terms: Terms,
    input: Term,
    /// The comparisons of the input with a sum of other things, and the connectives above them.
    direct: FxHashSet<Term>,
    /// The first and the last value of the word in hand.
    values: (Word, Word),
    /// For each of those, what terms become when the input has it.
    fixed: Vec<FxHashMap<Term, Term>>,
}

impl Masker {
    fn word(&mut self, root: Term, values: (Word, Word), budget: &mut Budget) -> Result<Term, Exhausted> {
        let fixed = |value| FxHashMap::from_iter([(self.input, self.terms.constant(Sort::Int, value))]);
        (self.fixed, self.values) = ((values.0..=values.1).map(fixed).collect(), values);
        let (mut masks, mut wanted) = (FxHashMap::default(), vec![root]);
        while let Some(&term) = wanted.last() {
            let (node, is_joined) = (self.terms.node(term), self.direct.contains(&term) && self.is_connective(term));
            if masks.contains_key(&term) {
                wanted.pop();
            } else if let Some(operand) = node.operands().find(|operand| is_joined && !masks.contains_key(operand)) {
                wanted.push(operand);
            } else {
                let mask =
                    if is_joined { self.joined(node.map(|operand| masks[&operand])) } else { self.leaf(term, budget)? };
                masks.insert(term, mask);
                budget.spend(8 * WORK_TO_BUILD)?;
            }
        }
        let used = self.terms.constant(Sort::Long, (u64::MAX >> (63 - (values.1 - values.0))) as Word);
        Ok(self.terms.binary(Binary::And, masks[&root], used))
    }

    fn is_connective(&self, term: Term) -> bool {
        let is_logical = |operand| self.terms.sort(operand) == Sort::Bool;
        match self.terms.node(term) {
            node @ (Node::Unary(Unary::Not, _) | Node::Binary(Binary::And | Binary::Xor, ..) | Node::Ite(..)) => {
                node.operands().all(is_logical)
            }
            _ => false,
        }
    }

    fn depends(&self, term: Term) -> bool {
        self.terms.support(term) & self.terms.support(self.input) != 0
    }

    /// For a comparison of sums that have the input just once, its factor in the left side less the right.
    fn factor_of_input(&self, term: Term) -> Option<Word> {
        let Node::Binary(Binary::Eq | Binary::Lt, a, b) = self.terms.node(term) else { return None };
        let is_modest = |side| {
            [self.terms.interval(side).0, self.terms.interval(side).1].iter().all(|end| end.unsigned_abs() < MODEST)
        };
        (self.terms.sort(a) == Sort::Int && is_modest(a) && is_modest(b)).then_some(())?;
        let signed =
            |side, sign: Word| self.terms.summands(side).0.into_iter().map(move |(part, factor)| (part, factor * sign));
        let varying: Vec<(Term, Word)> =
            signed(a, 1).chain(signed(b, -1)).filter(|part| self.depends(part.0)).collect();
        if let [(part, factor @ (1 | -1))] = varying[..] { (part == self.input).then_some(factor) } else { None }
    }

    /// A connective whose operands are masks.
    fn joined(&mut self, node: Node) -> Term {
        let Node::Ite(c, a, b) = node else { return self.terms.build(Sort::Long, node) };
        let differs = self.terms.binary(Binary::Xor, a, b);
        let changes = self.terms.binary(Binary::And, c, differs);
        self.terms.binary(Binary::Xor, changes, b)
    }

    fn leaf(&mut self, term: Term, budget: &mut Budget) -> Result<Term, Exhausted> {
        if !self.depends(term) {
            return Ok(self.bits_if(term, -1));
        } else if let (Some(factor), Node::Binary(op, a, b)) = (self.factor_of_input(term), self.terms.node(term)) {
            return Ok(self.comparison(op, factor, (a, b)));
        }
        let mut mask = self.terms.constant(Sort::Long, 0);
        for bit in 0..self.fixed.len() {
            let known = self.fixed[bit].len();
            let holds = self.terms.substitute(term, &mut self.fixed[bit]);
            budget.spend((3 + self.fixed[bit].len() - known) as Work * WORK_TO_BUILD)?;
            if self.terms.len() > MOST_TERMS {
                return Err(Exhausted);
            }
            let bit = self.bits_if(holds, 1 << bit);
            mask = self.terms.binary(Binary::Or, mask, bit);
        }
        Ok(mask)
    }

    fn bits_if(&mut self, condition: Term, bits: Word) -> Term {
        let [bits, none] = [bits, 0].map(|word| self.terms.constant(Sort::Long, word));
        self.terms.ite(condition, bits, none)
    }

    fn comparison(&mut self, op: Binary, factor: Word, (a, b): (Term, Term)) -> Term {
        // The bit at which the sides are equal. The sides' difference grows with the input if the factor is positive.
        let [a, b] = [a, b].map(|side| self.terms.substitute(side, &mut self.fixed[0]));
        let level =
            if factor > 0 { self.terms.binary(Binary::Sub, b, a) } else { self.terms.binary(Binary::Sub, a, b) };
        let below = |count: u32| (1i128 << count).wrapping_sub(1) as Word;
        if op == Binary::Eq {
            return self.terms.table(Sort::Long, (0..64).map(|bit| 1 << bit).collect(), level);
        }
        let [more, most] = [(factor < 0).into(), 64].map(|value| self.terms.int(value));
        let count = self.terms.binary(Binary::Add, level, more);
        let count = self.terms.binary(Binary::Min, count, most);
        let lower = self.terms.table(Sort::Long, (0..=64).map(below).collect(), count);
        if factor > 0 { lower } else { self.terms.unary(Unary::Not, lower) }
    }
}

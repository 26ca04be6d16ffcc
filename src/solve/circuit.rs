//! From terms to gates (bit-blasting), each integer in as few bits as its interval allows.
//!
//! What has no circuit, such as a floating-point operation, becomes a new input. That admits every real input and more:
//! "no" stays true, and a model has to be checked.

use rustc_hash::FxHashMap;

use super::gates::{Bit, FALSE, Gates, TRUE};
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::{Interval, Node, Term, Terms, signed_width};

const WORK_PER_TERM: Work = 400;
/// A longer table is read as an unknown.
const MAX_TABLE: usize = 512;

/// Two's complement, least significant bit first. The last bit is the sign, and stands for all the higher ones.
type Vector = Vec<Bit>;

/// How much of a formula's meaning a circuit has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Each comparison is an input of its own.
    Logic,
    Arithmetic,
}

pub struct Circuit {
    gates: Gates,
    detail: Detail,
    vectors: FxHashMap<Term, Vector>,
    variables: FxHashMap<usize, Vector>,
}

impl Circuit {
    pub fn new(detail: Detail, budget: &mut Budget) -> Result<Circuit, Exhausted> {
        Ok(Circuit {
            gates: Gates::new(budget)?,
            detail,
            vectors: FxHashMap::default(),
            variables: FxHashMap::default(),
        })
    }

    pub fn is_full(&self) -> bool {
        self.gates.is_full()
    }

    /// Takes a term as an input of its own, with any value in its interval.
    pub fn cut(&mut self, terms: &Terms, term: Term) {
        self.vectors.insert(term, unknown(&mut self.gates, &[terms.interval(term)]));
    }

    /// Makes the gates of a term.
    pub fn load(&mut self, terms: &Terms, root: Term, budget: &mut Budget) -> Result<(), Exhausted> {
        let is_hidden = |term| self.detail == Detail::Logic && terms.sort(term) != Sort::Bool;
        for term in terms.cone_above(&[root], |term| is_hidden(term) || self.vectors.contains_key(&term)) {
            budget.spend(WORK_PER_TERM)?;
            let vector = self.vector(terms, term);
            self.vectors.insert(term, vector);
            self.gates.charge(budget)?;
        }
        Ok(())
    }

    /// Tells it that two conditions never have these values together.
    pub fn exclude(&mut self, terms: &Terms, pair: [(Term, bool); 2], budget: &mut Budget) -> Result<(), Exhausted> {
        budget.spend(WORK_PER_TERM)?;
        pair.into_iter().try_for_each(|(term, _)| self.load(terms, term, budget))?;
        self.gates.require_any(pair.map(|(term, value)| self.vectors[&term][0] * if value { -1 } else { 1 }));
        Ok(())
    }

    /// An input on which two terms may differ, or `None` if they are always equal.
    pub fn tell_apart(
        &mut self,
        terms: &Terms,
        pair: [Term; 2],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Word>>, Exhausted> {
        pair.into_iter().try_for_each(|term| self.load(terms, term, budget))?;
        let is_equal = equal(&mut self.gates, &self.vectors[&pair[0]], &self.vectors[&pair[1]]);
        if !self.gates.solve(-is_equal, budget)? {
            self.gates.require_any([is_equal]);
            return Ok(None);
        }
        let word = |vector: &Vector| {
            (0..64).map(|at| Word::from(self.gates.value(bit(vector, at))) << at).fold(0, |a, b| a | b)
        };
        let values = terms.variables().iter().enumerate();
        Ok(Some(values.map(|(index, variable)| variable.nearest(self.variables.get(&index).map_or(0, word))).collect()))
    }

    fn vector(&mut self, terms: &Terms, term: Term) -> Vector {
        let (node, interval) = (terms.node(term), terms.interval(term));
        let (gates, width) = (&mut self.gates, signed_width(interval) as usize);
        let of = |operand| self.vectors.get(&operand);
        let on_integers = node.operands().chain([term]).all(|part| !terms.sort(part).is_floating());
        let exact = match node {
            Node::Const(word) => return constant(word),
            Node::Variable(index) => {
                let vector = unknown(gates, &terms.variables()[index].ranges);
                self.variables.insert(index, vector.clone());
                return vector;
            }
            Node::Ite(c, a, b) => of(c).zip(of(a).zip(of(b))).map(|(c, (a, b))| select(gates, c[0], a, b)),
            Node::Table(table, index) => of(index).and_then(|index| look_up(gates, terms.table_values(table), index)),
            _ if !on_integers => None,
            Node::Unary(op, a) => of(a).and_then(|a| unary(gates, op, a, width)),
            Node::Binary(op, a, b) => of(a).zip(of(b)).and_then(|(x, y)| binary(gates, op, terms.sort(a), x, y, width)),
        };
        match exact {
            Some(vector) if interval.0 >= 0 => unsigned(&vector, width - 1),
            Some(vector) => signed(&vector, width),
            None => unknown(gates, &[interval]),
        }
    }
}

fn bit(vector: &[Bit], at: usize) -> Bit {
    vector[at.min(vector.len() - 1)]
}

fn constant(word: Word) -> Vector {
    (0..signed_width((word, word))).map(|at| if word >> at & 1 == 1 { TRUE } else { FALSE }).collect()
}

/// The low `width` bits, read as a signed number.
fn signed(vector: &[Bit], width: usize) -> Vector {
    vector[..width.min(vector.len())].to_vec()
}

/// The low `width` bits, read as an unsigned number.
fn unsigned(vector: &[Bit], width: usize) -> Vector {
    (0..width).map(|at| bit(vector, at)).chain([FALSE]).collect()
}

fn unknown(gates: &mut Gates, ranges: &[Interval]) -> Vector {
    let width = ranges.iter().map(|&range| signed_width(range)).max().unwrap_or(1);
    let sign = if ranges.iter().all(|range| range.0 >= 0) { FALSE } else { gates.input() };
    let vector: Vector = (1..width).map(|_| gates.input()).chain([sign]).collect();
    let is_inside = ranges.iter().fold(FALSE, |others, &(low, high)| {
        let (under, over) = (less(gates, &vector, &constant(low)), less(gates, &constant(high), &vector));
        let inside = gates.and(-under, -over);
        gates.or(others, inside)
    });
    gates.require_any([is_inside]);
    vector
}

fn look_up(gates: &mut Gates, values: &[Word], index: &[Bit]) -> Option<Vector> {
    let choose = |rest: Vector, (at, &value)| {
        let is_here = equal(gates, index, &constant(at));
        select(gates, is_here, &constant(value), &rest)
    };
    (values.len() <= MAX_TABLE).then(|| (0..).zip(values).fold(constant(0), choose))
}

/// The result, of which only the low `width` bits need be right.
fn unary(gates: &mut Gates, op: Unary, a: &[Bit], width: usize) -> Option<Vector> {
    Some(match op {
        Unary::Neg => negate_if(gates, TRUE, a, width),
        Unary::Abs => negate_if(gates, bit(a, 64), a, width),
        Unary::Not => a.iter().map(|bit| -bit).collect(),
        Unary::Convert(_) => a.to_vec(),
        Unary::ToByte => signed(a, 8),
        Unary::ToShort => signed(a, 16),
        Unary::ToChar => unsigned(a, 16),
        _ => return None,
    })
}

/// The result, of which only the low `width` bits need be right.
fn binary(gates: &mut Gates, op: Binary, sort: Sort, a: &[Bit], b: &[Bit], width: usize) -> Option<Vector> {
    let size = if sort == Sort::Long { 64 } else { 32 };
    Some(match op {
        Binary::Add => add(gates, a, b, FALSE, width),
        Binary::Sub => add(gates, a, b, TRUE, width),
        Binary::Mul => multiply(gates, a, b, width),
        Binary::Div | Binary::Rem => divide(gates, op, a, b),
        Binary::And => bitwise(a, b, |a, b| gates.and(a, b)),
        Binary::Or => bitwise(a, b, |a, b| gates.or(a, b)),
        Binary::Xor => bitwise(a, b, |a, b| gates.xor(a, b)),
        Binary::Shl => shift(gates, a.to_vec(), b, size, |value, by| signed(&shifted_left(value, by), width)),
        Binary::Shr => shift(gates, a.to_vec(), b, size, shifted_right),
        Binary::Ushr => shift(gates, unsigned(a, size), b, size, shifted_right),
        Binary::Min | Binary::Max => {
            let is_less = less(gates, a, b);
            select(gates, if op == Binary::Min { is_less } else { -is_less }, a, b)
        }
        Binary::Eq => vec![equal(gates, a, b), FALSE],
        Binary::Ne => vec![-equal(gates, a, b), FALSE],
        Binary::Lt => vec![less(gates, a, b), FALSE],
        Binary::Le => vec![-less(gates, b, a), FALSE],
        Binary::Strict(_) => return None,
    })
}

fn bitwise(a: &[Bit], b: &[Bit], mut gate: impl FnMut(Bit, Bit) -> Bit) -> Vector {
    (0..a.len().max(b.len())).map(|at| gate(bit(a, at), bit(b, at))).collect()
}

fn select(gates: &mut Gates, condition: Bit, a: &[Bit], b: &[Bit]) -> Vector {
    bitwise(a, b, |a, b| gates.select(condition, a, b))
}

fn equal(gates: &mut Gates, a: &[Bit], b: &[Bit]) -> Bit {
    bitwise(a, b, |a, b| gates.xor(a, b)).into_iter().fold(TRUE, |below, differs| gates.and(below, -differs))
}

fn less(gates: &mut Gates, a: &[Bit], b: &[Bit]) -> Bit {
    let sign = a.len().max(b.len()) - 1;
    (0..=sign).fold(FALSE, |below, at| {
        let differs = gates.xor(bit(a, at), bit(b, at));
        gates.select(differs, bit(if at == sign { a } else { b }, at), below)
    })
}

/// The low `width` bits of `a + b`, or of `a - b` where `subtracts` holds.
fn add(gates: &mut Gates, a: &[Bit], b: &[Bit], subtracts: Bit, width: usize) -> Vector {
    let (mut carry, width) = (subtracts, width.min(a.len().max(b.len()) + 1));
    let sum = |at| {
        let b = gates.xor(bit(b, at), subtracts);
        let differs = gates.xor(bit(a, at), b);
        let sum = gates.xor(differs, carry);
        carry = if at + 1 < width { gates.select(differs, carry, b) } else { FALSE };
        sum
    };
    (0..width).map(sum).collect()
}

fn negate_if(gates: &mut Gates, condition: Bit, a: &[Bit], width: usize) -> Vector {
    add(gates, &[FALSE], a, condition, width)
}

fn multiply(gates: &mut Gates, a: &[Bit], by: &[Bit], width: usize) -> Vector {
    let rows = by.iter().enumerate().take(width).filter(|row| *row.1 != FALSE);
    rows.fold(constant(0), |product, (at, &is_set)| {
        let row = select(gates, is_set, &signed(&shifted_left(a, at), width), &[FALSE]);
        add(gates, &product, &row, if at + 1 == by.len() { TRUE } else { FALSE }, width)
    })
}

/// The quotient or the remainder, by long division of the magnitudes.
fn divide(gates: &mut Gates, op: Binary, a: &[Bit], b: &[Bit]) -> Vector {
    let (dividend, divisor) =
        (negate_if(gates, bit(a, 64), a, usize::MAX), negate_if(gates, bit(b, 64), b, usize::MAX));
    let (mut rest, mut quotient) = (constant(0), vec![FALSE; dividend.len()]);
    for at in (0..dividend.len() - 1).rev() {
        let brought = [&[dividend[at]], &rest[..]].concat();
        let difference = add(gates, &brought, &divisor, TRUE, usize::MAX);
        quotient[at] = -bit(&difference, usize::MAX);
        let kept = (brought.len() - 1).min(b.len());
        rest = select(gates, quotient[at], &unsigned(&difference, kept), &unsigned(&brought, kept));
    }
    let (is_negative, magnitude, by_zero) = match op {
        Binary::Div => (gates.xor(bit(a, 64), bit(b, 64)), quotient, &[FALSE][..]),
        _ => (bit(a, 64), rest, a),
    };
    let (is_by_zero, result) = (equal(gates, b, &[FALSE]), negate_if(gates, is_negative, &magnitude, usize::MAX));
    select(gates, is_by_zero, by_zero, &result)
}

fn shifted_left(vector: &[Bit], by: usize) -> Vector {
    std::iter::repeat_n(FALSE, by).chain(vector.iter().copied()).collect()
}

fn shifted_right(vector: &[Bit], by: usize) -> Vector {
    vector[by.min(vector.len() - 1)..].to_vec()
}

fn shift(gates: &mut Gates, a: Vector, count: &[Bit], size: usize, moved: impl Fn(&[Bit], usize) -> Vector) -> Vector {
    (0..size.ilog2() as usize).fold(a, |value, at| select(gates, bit(count, at), &moved(&value, 1 << at), &value))
}

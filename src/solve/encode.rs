//! From terms to Z3's bit vectors.
//!
//! Integers are exact. A floating-point operation becomes a new unknown, which admits every real input and more: "no"
//! stays true, and a model has to be checked.

use rustc_hash::FxHashMap;
use z3::ast::{Ast, BV, Bool};
use z3::{Context, Model};

use crate::budget::{Budget, Exhausted, Work};
use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::{Interval, Node, Term, Terms, signed_width};

const WORK_PER_NODE: Work = 10_000;
/// Z3's own limit does not see it turn an operator into gates, which takes this much for each bit of an adder.
const WORK_PER_CELL: Work = 3000;
/// Bounds the memory that those gates take to about 200 MB.
const MOST_CELLS: Work = 60_000;
/// A longer table is read as an unknown.
const MAX_TABLE: usize = 1024;

pub struct Encoder<'z> {
    context: &'z Context,
    /// A `Bool` is one bit.
    vectors: FxHashMap<Term, BV<'z>>,
    variables: FxHashMap<usize, BV<'z>>,
    facts: Vec<Bool<'z>>,
    conditions: FxHashMap<Term, Bool<'z>>,
    cells: Work,
}

impl<'z> Encoder<'z> {
    pub fn new(context: &'z Context) -> Encoder<'z> {
        let (vectors, variables, conditions) = Default::default();
        Encoder { context, vectors, variables, facts: Vec::new(), conditions, cells: 0 }
    }

    /// The ranges of the unknowns made so far, which every solver must be told.
    pub fn facts(&self) -> &[Bool<'z>] {
        &self.facts
    }

    pub fn condition(&mut self, terms: &Terms, root: Term, budget: &mut Budget) -> Result<Bool<'z>, Exhausted> {
        let mut stack = vec![root];
        while let Some(&term) = stack.last() {
            if self.vectors.contains_key(&term) {
                stack.pop();
            } else if let Some(operand) = terms.node(term).operands().find(|part| !self.vectors.contains_key(part)) {
                stack.push(operand);
            } else {
                let cells = cells_of(terms, term);
                if self.cells + cells > MOST_CELLS {
                    return Err(Exhausted);
                }
                budget.spend(WORK_PER_NODE + cells * WORK_PER_CELL)?;
                self.cells += cells;
                self.add(terms, term);
            }
        }
        Ok(self.conditions[&root].clone())
    }

    /// The input that a model gives. Variables that it leaves open take their simplest values.
    pub fn input(&self, terms: &Terms, model: &Model<'z>) -> Option<Vec<Word>> {
        let values = terms.variables().iter().enumerate().map(|(index, variable)| match self.variables.get(&index) {
            Some(vector) => Some(variable.sort.wrap(model.eval(vector, true)?.as_u64()? as Word)),
            None => Some(variable.nearest(0)),
        });
        values.collect()
    }

    fn add(&mut self, terms: &Terms, term: Term) {
        let condition = self.logic(terms, term);
        let vector = match &condition {
            Some(condition) => condition.ite(&self.constant(1, 1), &self.constant(0, 1)),
            None => self.vector(terms, term),
        };
        if terms.sort(term) == Sort::Bool {
            self.conditions.insert(term, condition.unwrap_or_else(|| vector._eq(&self.constant(1, 1))));
        }
        self.vectors.insert(term, vector);
    }

    /// A connective or an integer comparison, which Z3 handles best as a proposition.
    fn logic(&self, terms: &Terms, term: Term) -> Option<Bool<'z>> {
        let truth = |operand| self.conditions.get(&operand);
        Some(match terms.node(term) {
            Node::Unary(Unary::Not, a) => truth(a)?.not(),
            Node::Binary(Binary::And, a, b) => Bool::and(self.context, &[truth(a)?, truth(b)?]),
            Node::Binary(Binary::Or, a, b) => Bool::or(self.context, &[truth(a)?, truth(b)?]),
            Node::Ite(condition, a, b) => truth(condition)?.ite(truth(a)?, truth(b)?),
            Node::Binary(op, a, b) if op.is_comparison() && !terms.sort(a).is_floating() => {
                let width = signed_width(terms.interval(a)).max(signed_width(terms.interval(b)));
                let (a, b) = (self.operand(terms, a, width), self.operand(terms, b, width));
                match op {
                    Binary::Eq => a._eq(&b),
                    Binary::Ne => a._eq(&b).not(),
                    Binary::Lt => a.bvslt(&b),
                    _ => a.bvsle(&b),
                }
            }
            _ => return None,
        })
    }

    fn vector(&mut self, terms: &Terms, term: Term) -> BV<'z> {
        let (node, sort) = (terms.node(term), terms.sort(term));
        let on_integers = node.operands().chain([term]).all(|part| !terms.sort(part).is_floating());
        let exact = match node {
            Node::Const(word) => Some(self.constant(word, size(sort))),
            Node::Variable(index) => {
                let vector = self.unknown(sort, &terms.variables()[index].ranges);
                self.variables.insert(index, vector.clone());
                Some(vector)
            }
            Node::Ite(condition, a, b) => Some(self.conditions[&condition].ite(&self.vectors[&a], &self.vectors[&b])),
            Node::Table(table, index) => self.look_up(terms.table_values(table), &self.vectors[&index], sort),
            Node::Unary(op, a) if on_integers => self.unary(terms, op, a),
            Node::Binary(op, a, b) if on_integers => self.binary(terms, term, op, a, b),
            _ => None,
        };
        exact.unwrap_or_else(|| match sort {
            Sort::Float | Sort::Double => BV::fresh_const(self.context, "floating", size(sort)),
            _ => self.unknown(sort, &[terms.interval(term)]),
        })
    }

    fn constant(&self, word: Word, width: u32) -> BV<'z> {
        BV::from_u64(self.context, word as u64 & u64::MAX >> (64 - width), width)
    }

    /// A new unknown within `ranges`, with no more free bits than they need.
    fn unknown(&mut self, sort: Sort, ranges: &[Interval]) -> BV<'z> {
        let width = ranges.iter().map(|&range| signed_width(range)).max().unwrap_or(1);
        let bits = BV::fresh_const(self.context, "input", width);
        let inside = |&(low, high): &Interval| {
            let ends = [self.constant(low, width).bvsle(&bits), bits.bvsle(&self.constant(high, width))];
            Bool::and(self.context, &[&ends[0], &ends[1]])
        };
        let choices: Vec<Bool> = ranges.iter().map(inside).collect();
        self.facts.push(Bool::or(self.context, &choices.iter().collect::<Vec<_>>()));
        resized(&bits, size(sort))
    }

    /// The value of an integer or `Bool` term as a signed number of `width` bits.
    fn operand(&self, terms: &Terms, term: Term, width: u32) -> BV<'z> {
        let vector = &self.vectors[&term];
        if terms.sort(term) == Sort::Bool { resized(&vector.zero_ext(1), width) } else { resized(vector, width) }
    }

    fn look_up(&self, values: &[Word], index: &BV<'z>, sort: Sort) -> Option<BV<'z>> {
        let choose = |rest: BV<'z>, (at, &value)| {
            index._eq(&self.constant(at as Word, 32)).ite(&self.constant(value, size(sort)), &rest)
        };
        (values.len() <= MAX_TABLE).then(|| values.iter().enumerate().fold(self.constant(0, size(sort)), choose))
    }

    fn unary(&self, terms: &Terms, op: Unary, a: Term) -> Option<BV<'z>> {
        let vector = &self.vectors[&a];
        Some(match op {
            Unary::Neg => vector.bvneg(),
            Unary::Not => vector.bvnot(),
            Unary::Abs => vector.bvslt(&self.constant(0, vector.get_size())).ite(&vector.bvneg(), vector),
            Unary::Convert(to) => self.operand(terms, a, size(to)),
            Unary::ToByte => resized(&resized(vector, 8), 32),
            Unary::ToShort => resized(&resized(vector, 16), 32),
            Unary::ToChar => resized(vector, 16).zero_ext(16),
            _ => return None,
        })
    }

    /// Computes in as few bits as the intervals allow, since a multiplier's cost grows with the square of its width.
    fn binary(&self, terms: &Terms, term: Term, op: Binary, a: Term, b: Term) -> Option<BV<'z>> {
        let size = size(terms.sort(term));
        let width = match op {
            Binary::Shl | Binary::Shr | Binary::Ushr => size,
            _ => [a, b, term].iter().map(|&part| signed_width(terms.interval(part))).max()?,
        };
        let (a, b) = (self.operand(terms, a, width), self.operand(terms, b, width));
        let zero = self.constant(0, width);
        let count = || b.bvand(&self.constant(Word::from(size) - 1, width));
        let result = match op {
            Binary::Add => a.bvadd(&b),
            Binary::Sub => a.bvsub(&b),
            Binary::Mul => a.bvmul(&b),
            Binary::Div => b._eq(&zero).ite(&zero, &a.bvsdiv(&b)),
            Binary::Rem => b._eq(&zero).ite(&a, &a.bvsrem(&b)),
            Binary::And => a.bvand(&b),
            Binary::Or => a.bvor(&b),
            Binary::Xor => a.bvxor(&b),
            Binary::Shl => a.bvshl(&count()),
            Binary::Shr => a.bvashr(&count()),
            Binary::Ushr => a.bvlshr(&count()),
            Binary::Min => a.bvslt(&b).ite(&a, &b),
            Binary::Max => a.bvslt(&b).ite(&b, &a),
            _ => return None,
        };
        Some(resized(&result, size))
    }
}

fn size(sort: Sort) -> u32 {
    match sort {
        Sort::Bool => 1,
        Sort::Int | Sort::Float => 32,
        Sort::Long | Sort::Double => 64,
    }
}

/// The low `width` bits, with the sign extended if there are too few.
fn resized<'z>(vector: &BV<'z>, width: u32) -> BV<'z> {
    match vector.get_size() {
        size if size < width => vector.sign_ext(width - size),
        size if size > width => vector.extract(width - 1, 0),
        _ => vector.clone(),
    }
}

/// The size of a term's circuit, in bits of an adder.
fn cells_of(terms: &Terms, term: Term) -> Work {
    let (node, width) = (terms.node(term), |part| Work::from(signed_width(terms.interval(part))));
    let widest = node.operands().chain([term]).map(width).max().unwrap_or(1);
    match node {
        Node::Const(_) => 0,
        Node::Table(table, _) if terms.table_values(table).len() <= MAX_TABLE => {
            terms.table_values(table).len() as Work * widest / 8
        }
        Node::Ite(..) => widest.div_ceil(3),
        _ if node.operands().chain([term]).any(|part| terms.sort(part).is_floating()) => 8,
        Node::Binary(Binary::Mul, a, b) => widest + width(a) * width(b) / 3,
        Node::Binary(Binary::Div | Binary::Rem, ..) => widest.pow(2),
        Node::Binary(Binary::Shl | Binary::Shr | Binary::Ushr, _, by) if terms.as_constant(by).is_none() => {
            2 * Work::from(size(terms.sort(term)))
        }
        Node::Binary(Binary::Add | Binary::Sub | Binary::Min | Binary::Max, ..) => widest,
        _ => widest.div_ceil(3),
    }
}

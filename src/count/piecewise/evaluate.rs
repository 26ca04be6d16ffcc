//! The value of a term on a cell, as a linear function of its coordinates, or else the cut that the term needs.

use super::cut::{Cut, Region};
use super::linear::{Linear, Wrapping, floor_div};
use crate::budget::Work;
use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::{Node, Term, Terms, look_up, whole};

const WORK_PER_TERM: Work = 45;

/// Why a term has no one value on a cell.
#[derive(Clone, Copy)]
pub struct Blocked {
    pub cut: Cut,
    /// The remainder that needs the cut, if it is only compared with constants.
    pub remainder: Option<Term>,
}

impl From<Cut> for Blocked {
    fn from(cut: Cut) -> Blocked {
        Blocked { cut, remainder: None }
    }
}

/// A division with its signs taken out.
pub struct Division {
    pub dividend: Linear,
    /// Positive.
    pub divisor: Linear,
    pub sign_of_remainder: i128,
    sign_of_quotient: i128,
}

/// Holds the values that are known on the cell in hand. They are also true of each part of it.
pub struct Evaluator<'a> {
    terms: &'a Terms,
    values: Vec<Option<Wrapping>>,
    /// The terms with values, in the order in which they got them.
    known: Vec<Term>,
    /// For each term, how many cuts it may need, from 0 for few. Easier operands go first, since they may decide.
    hardness: Vec<u8>,
    /// For a term that is only compared with constants, 0 and the other magnitudes at which an answer may change.
    thresholds: Vec<Option<Vec<i128>>>,
    pub work: Work,
}

impl<'a> Evaluator<'a> {
    pub fn new(terms: &'a Terms, is_axis: impl Fn(usize) -> bool) -> Evaluator<'a> {
        let values = terms.all().map(|term| terms.as_constant(term).map(Wrapping::constant)).collect();
        let (hardness, thresholds) = (hardness(terms, is_axis), thresholds(terms));
        Evaluator { terms, values, known: Vec::new(), hardness, thresholds, work: 0 }
    }

    pub fn thresholds(&self, term: Term) -> &[i128] {
        self.thresholds[term.index()].as_deref().unwrap_or_default()
    }

    /// A mark to [`Evaluator::forget_since`].
    pub fn mark(&self) -> usize {
        self.known.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        self.known.drain(mark..).for_each(|term| self.values[term.index()] = None);
    }

    pub fn assume(&mut self, term: Term, value: Wrapping) {
        self.values[term.index()] = Some(value);
        self.known.push(term);
    }

    /// The value of a variable.
    pub fn input(&self, term: Term) -> Wrapping {
        self.values[term.index()].unwrap_or(Wrapping::constant(0))
    }

    /// The known values that depend on the coordinates.
    pub fn varying(&self) -> Vec<(Term, Wrapping)> {
        let values = self.known.iter().map(|&term| (term, self.input(term)));
        values.filter(|(_, value)| value.as_constant().is_none()).collect()
    }

    /// Puts what [`Evaluator::varying`] gave into new coordinates.
    pub fn change_coordinates(&mut self, varying: &[(Term, Wrapping)], old: [Linear; 2]) {
        self.work += 8 * varying.len() as Work;
        for &(term, value) in varying {
            self.values[term.index()] = Some(value.after(self.terms.sort(term), old));
        }
    }

    pub fn holds(&mut self, region: &Region, term: Term) -> Result<bool, Blocked> {
        Ok(self.value(region, term)?.c != 0)
    }

    #[inline]
    fn value(&mut self, region: &Region, term: Term) -> Result<Wrapping, Blocked> {
        if let Some(value) = self.values[term.index()] {
            return Ok(value);
        }
        self.work += WORK_PER_TERM;
        let value = self.compute(region, term)?;
        self.assume(term, value);
        Ok(value)
    }

    fn compute(&mut self, region: &Region, term: Term) -> Result<Wrapping, Blocked> {
        let terms = self.terms;
        match terms.node(term) {
            Node::Const(_) | Node::Variable(_) => Ok(self.input(term)),
            Node::Ite(c, a, b) => {
                let taken = if self.holds(region, c)? { a } else { b };
                self.value(region, taken)
            }
            Node::Table(table, index) => {
                let index = self.value(region, index)?;
                let index = index.as_constant().ok_or_else(|| region.fixing([index.linear()]))?;
                Ok(Wrapping::constant(look_up(terms.table_values(table), index)))
            }
            Node::Unary(op, a) => Ok(unary(region, op, terms.sort(a), self.value(region, a)?)?),
            Node::Binary(op, a, b) => {
                let (easy, hard) = if self.hardness[b.index()] < self.hardness[a.index()] { (b, a) } else { (a, b) };
                let first = self.value(region, easy)?;
                if op == Binary::And && first.as_constant() == Some(0) {
                    return Ok(first);
                }
                let second = self.value(region, hard)?;
                let (x, y, sort) =
                    if easy == a { (first, second, terms.sort(a)) } else { (second, first, terms.sort(a)) };
                match (x.as_constant(), y.as_constant()) {
                    (Some(x), Some(y)) => Ok(Wrapping::constant(op.apply(sort, x, y))),
                    _ if matches!(op, Binary::Div | Binary::Rem) => self.divide(region, term, op, x),
                    _ => Ok(binary(region, op, sort, x, y)?),
                }
            }
        }
    }

    /// The operands of a quotient or remainder, which have values, unless the divisor is zero.
    pub fn division(&self, region: &Region, term: Term) -> Result<Option<Division>, Cut> {
        let Node::Binary(_, a, b) = self.terms.node(term) else { return Ok(None) };
        let sort = self.terms.sort(term);
        let (n, d) = (exact(region, sort, self.input(a))?, exact(region, sort, self.input(b))?);
        let sign_of_divisor = match region.is_not_negative(d.plus(-1))? {
            true => 1,
            false if region.is_not_negative(d)? => return Ok(None),
            false => -1,
        };
        let sign = if region.is_not_negative(n)? { 1 } else { -1 };
        let (dividend, divisor) = (n.times(sign), d.times(sign_of_divisor));
        Ok(Some(Division { dividend, divisor, sign_of_remainder: sign, sign_of_quotient: sign * sign_of_divisor }))
    }

    fn divide(&mut self, region: &Region, term: Term, op: Binary, dividend: Wrapping) -> Result<Wrapping, Blocked> {
        self.work += 4 * WORK_PER_TERM;
        let Some(division) = self.division(region, term)? else {
            return Ok(if op == Binary::Rem { dividend } else { Wrapping::constant(0) });
        };
        let (n, d, thresholds) = (division.dividend, division.divisor, self.thresholds(term));
        let (quotient, product) = if op == Binary::Div && !thresholds.is_empty() {
            // One quotient serves for all that compare alike.
            let quotient = floor_div(n.at(region.cell.sample()), d.at(region.cell.sample()));
            let next = thresholds.partition_point(|&threshold| threshold <= quotient);
            let mut ends = thresholds[next - 1..].iter().take(2);
            ends.try_for_each(|&end| region.is_not_negative(n - d.times(end)).map(|_| ()))?;
            (Linear::constant(quotient), n)
        } else if d.is_constant() {
            region.floor_div(n, d.c).map(|quotient| (quotient, quotient.times(d.c)))?
        } else {
            let remainder = (!thresholds.is_empty()).then_some(term);
            let quotient = region.quotient(n, d).map_err(|cut| Blocked { cut, remainder })?;
            (Linear::constant(quotient), d.times(quotient))
        };
        let (result, sign) = match op {
            Binary::Div => (quotient, division.sign_of_quotient),
            _ => (n - product, division.sign_of_remainder),
        };
        Ok(Wrapping::of(self.terms.sort(term), result.times(sign)))
    }
}

fn bits(sort: Sort) -> u32 {
    if sort == Sort::Long { 64 } else { 32 }
}

/// The function that is congruent to `f` and stays within `2^bits` values from `least` on.
fn wrapped(region: &Region, f: Linear, least: i128, bits: u32) -> Result<Linear, Cut> {
    Ok(f - region.floor_div(f.plus(-least), 1 << bits)?.times(1 << bits))
}

/// An integer's value as a true integer.
fn exact(region: &Region, sort: Sort, value: Wrapping) -> Result<Linear, Cut> {
    match value.as_constant() {
        Some(word) => Ok(Linear::constant(word.into())),
        None => wrapped(region, value.linear(), whole(sort).0.into(), bits(sort)),
    }
}

fn unary(region: &Region, op: Unary, sort: Sort, a: Wrapping) -> Result<Wrapping, Cut> {
    if let Some(word) = a.as_constant() {
        return Ok(Wrapping::constant(op.apply(sort, word)));
    }
    let result = match op {
        Unary::Neg => -a.linear(),
        Unary::Not => (-a.linear()).plus(-1),
        Unary::Abs => {
            let a = exact(region, sort, a)?;
            if region.is_not_negative(a)? { a } else { -a }
        }
        Unary::Convert(Sort::Int) => a.linear(),
        Unary::Convert(Sort::Long) => exact(region, sort, a)?,
        Unary::ToByte => wrapped(region, a.linear(), i8::MIN.into(), 8)?,
        Unary::ToShort => wrapped(region, a.linear(), i16::MIN.into(), 16)?,
        Unary::ToChar => wrapped(region, a.linear(), 0, 16)?,
        _ => return Err(region.fixing([a.linear()])),
    };
    Ok(Wrapping::of(op.result(sort), result))
}

/// Any operator but a division, on integers that are not both constant.
fn binary(region: &Region, op: Binary, sort: Sort, a: Wrapping, b: Wrapping) -> Result<Wrapping, Cut> {
    let truth = |holds: bool| Ok(Wrapping::constant(holds.into()));
    let count = |count: Word| count as u32 & (bits(sort) - 1);
    let is_mask = |mask: Word| mask > 0 && mask & mask.wrapping_add(1) == 0;
    let result = match (op, a.as_constant(), b.as_constant()) {
        (Binary::Add, ..) => a.linear() + b.linear(),
        (Binary::Sub, ..) => a.linear() - b.linear(),
        (Binary::Mul, Some(factor), _) => b.linear().times(factor.into()),
        (Binary::Mul, _, Some(factor)) => a.linear().times(factor.into()),
        (Binary::Eq | Binary::Ne, ..) => {
            let difference = Wrapping::of(sort, a.linear() - b.linear()).linear();
            return truth(region.is_multiple(difference, 1 << bits(sort))? == (op == Binary::Eq));
        }
        (Binary::Lt | Binary::Le | Binary::Min | Binary::Max, ..) => {
            let gap = exact(region, sort, b)? - exact(region, sort, a)?;
            let is_less = region.is_not_negative(gap.plus(-i128::from(op == Binary::Lt)))?;
            return if op.is_comparison() {
                truth(is_less)
            } else {
                Ok(if is_less == (op == Binary::Min) { a } else { b })
            };
        }
        (Binary::Shl, _, Some(by)) => a.linear().times((1i64 << count(by)).into()),
        (Binary::Shr, _, Some(by)) => region.floor_div(exact(region, sort, a)?, 1 << count(by))?,
        (Binary::Ushr, _, Some(by)) => region.floor_div(wrapped(region, a.linear(), 0, bits(sort))?, 1 << count(by))?,
        (Binary::Shl | Binary::Shr | Binary::Ushr, ..) => return Err(region.fixing([b.linear()])),
        (Binary::And, _, Some(mask)) if is_mask(mask) => wrapped(region, a.linear(), 0, mask.count_ones())?,
        (Binary::And, Some(mask), _) if is_mask(mask) => wrapped(region, b.linear(), 0, mask.count_ones())?,
        _ => return Err(region.fixing([a.linear(), b.linear()])),
    };
    Ok(Wrapping::of(sort, result))
}

fn hardness(terms: &Terms, is_axis: impl Fn(usize) -> bool) -> Vec<u8> {
    let mut levels: Vec<u8> = Vec::with_capacity(terms.len());
    for term in terms.all() {
        let (node, varies) = (terms.node(term), |operand: Term| levels[operand.index()] > 0);
        let own = match node {
            Node::Variable(index) => is_axis(index).into(),
            _ if !node.operands().any(varies) => 0,
            _ if terms.sort(term).is_floating() => 4,
            _ if terms.sort(term) == Sort::Bool => 1,
            Node::Binary(Binary::Div | Binary::Rem, _, b) => 2 + u8::from(varies(b)),
            Node::Binary(Binary::Add | Binary::Sub | Binary::Min | Binary::Max, ..) => 1,
            Node::Binary(_, a, b) if varies(a) && varies(b) => 4,
            Node::Binary(Binary::Mul, ..) | Node::Unary(..) | Node::Ite(..) => 1,
            _ => 2,
        };
        levels.push(node.operands().map(|operand| levels[operand.index()]).fold(own, u8::max));
    }
    levels
}

fn thresholds(terms: &Terms) -> Vec<Option<Vec<i128>>> {
    let start = |term| match terms.node(term) {
        // The one quotient that overflows is too large for a threshold among longs.
        Node::Binary(Binary::Div, a, _) if terms.interval(a).0 == i64::MIN => None,
        Node::Binary(Binary::Div, a, _) if terms.interval(a).0 == whole(terms.sort(a)).0 => Some(vec![0, 1 << 31]),
        Node::Binary(Binary::Div | Binary::Rem, ..) => Some(vec![0]),
        _ => None,
    };
    let mut all: Vec<Option<Vec<i128>>> = terms.all().map(start).collect();
    for node in terms.all().map(|term| terms.node(term)) {
        if let Node::Binary(Binary::Lt | Binary::Eq, a, b) = node
            && let (Some(thresholds), Some(word)) = (&mut all[a.index()], terms.as_constant(b))
        {
            thresholds.extend([0, 1].map(|more| i128::from(word).abs() + more));
            thresholds.sort_unstable();
            thresholds.dedup();
        } else {
            node.operands().for_each(|operand| all[operand.index()] = None);
        }
    }
    all
}

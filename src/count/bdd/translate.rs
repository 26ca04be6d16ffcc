//! From terms to vectors of diagrams.

use super::manager::{Edge, Manager};
use super::order::is_listed;
use super::vector::{Vector, free_bits};
use crate::budget::Exhausted;
use crate::ir::{Binary, Sort, Unary};
use crate::term::{Node, Term, Terms, Variable};

/// The work of translating a term, beyond its steps on diagrams, in such steps.
const STEPS_PER_TERM: usize = 8;

/// Remembers each term's vector. A vector is right on the domain, and may be anything outside it.
pub struct Translator {
    inputs: Vec<Vector>,
    /// The settings of the bits that stand for an input.
    pub domain: Edge,
    vectors: Vec<Option<Box<Vector>>>,
}

impl Translator {
    pub fn new(manager: &mut Manager, variables: &[Variable], levels: &[Vec<u32>]) -> Result<Translator, Exhausted> {
        let (mut inputs, mut checks) = (Vec::new(), Vec::new());
        for (variable, levels) in variables.iter().zip(levels) {
            let (value, check) = input(manager, variable, levels)?;
            inputs.push(value);
            checks.push(check);
        }
        // From the bottom up, so that each check goes on top of the rest and copies none of it.
        checks.sort_by_key(|&check| manager.level(check));
        let domain = checks.iter().try_rfold(Edge::TRUE, |rest, &check| manager.and(check, rest))?;
        Ok(Translator { inputs, domain, vectors: Vec::new() })
    }

    pub fn inputs(&self) -> &[Vector] {
        &self.inputs
    }

    /// What was finished before the work ran out is kept, so a second call goes on from there.
    pub fn translate(&mut self, manager: &mut Manager, terms: &Terms, root: Term) -> Result<Vector, Exhausted> {
        self.vectors.resize(self.vectors.len().max(root.index() + 1), None);
        let mut stack = vec![root];
        while let Some(&term) = stack.last() {
            if self.vectors[term.index()].is_some() {
                stack.pop();
                continue;
            }
            manager.spend_steps(1)?;
            match self.try_term(manager, terms, term) {
                Ok(vector) => self.vectors[term.index()] = Some(Box::new(vector)),
                Err(Stop::Needs(operand)) => stack.push(operand),
                Err(Stop::Exhausted) => return Err(Exhausted),
            }
        }
        self.known(root).cloned().map_err(|_| Exhausted)
    }

    fn known(&self, term: Term) -> Result<&Vector, Stop> {
        self.vectors[term.index()].as_deref().ok_or(Stop::Needs(term))
    }

    fn try_term(&self, manager: &mut Manager, terms: &Terms, term: Term) -> Result<Vector, Stop> {
        let width = free_bits(terms.interval(term)).max(1);
        let vector = match terms.node(term) {
            Node::Const(word) => return Ok(Vector::constant(word)),
            Node::Variable(index) => return Ok(self.inputs[index].clone()),
            Node::Unary(op, a) => unary(manager, op, terms.sort(a), self.known(a)?, width)?,
            Node::Binary(op, a, b) => binary(manager, op, terms.sort(a), self.known(a)?, self.known(b)?, width)?,
            Node::Ite(condition, a, b) => match self.known(condition)?.bit(0) {
                Edge::TRUE => self.known(a)?.clone(),
                Edge::FALSE => self.known(b)?.clone(),
                condition => manager.select(condition, self.known(a)?, self.known(b)?)?,
            },
            Node::Table(_, index) => {
                manager.tabulate(self.known(index)?, &Vector::constant(0), &|at, _| terms.apply(term, &[], |_| at))?
            }
        };
        // An operation that has just been paid for is kept even if this runs past the budget.
        let _ = manager.spend_steps(STEPS_PER_TERM);
        Ok(if terms.sort(term).is_floating() { vector } else { vector.narrowed(terms.interval(term)) })
    }
}

/// Why a term has no vector yet.
enum Stop {
    Needs(Term),
    Exhausted,
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Stop {
        Stop::Exhausted
    }
}

/// A variable's value, and where its bits stand for one.
fn input(manager: &mut Manager, variable: &Variable, levels: &[u32]) -> Result<(Vector, Edge), Exhausted> {
    manager.spend_steps(levels.len() + variable.ranges.len())?;
    let bits = levels.iter().map(|&level| manager.decide(level, Edge::FALSE, Edge::TRUE));
    let code = bits.chain([Ok(Edge::FALSE)]).collect::<Result<Vector, _>>()?;
    if is_listed(variable) {
        let value = manager.tabulate(&code, &Vector::constant(0), &|at, _| variable.nth(at as u64))?;
        return Ok((value, manager.within(&code, (0, variable.size() as i64 - 1))?));
    }
    let value = code.narrowed(variable.bounds());
    let check = variable.ranges.iter().try_fold(Edge::FALSE, |others, &range| {
        let inside = manager.within(&value, range)?;
        manager.or(others, inside)
    })?;
    Ok((value, check))
}

/// The result, of which only the low `width` bits need be right.
fn unary(manager: &mut Manager, op: Unary, sort: Sort, a: &Vector, width: usize) -> Result<Vector, Exhausted> {
    let on_integers = !sort.is_floating() && !op.result(sort).is_floating();
    match op {
        Unary::Neg if on_integers => manager.negate_if(Edge::TRUE, a, width),
        Unary::Abs if on_integers => manager.negate_if(a.sign(), a, width),
        Unary::Not if on_integers => Ok(a.complement()),
        Unary::Convert(_) if on_integers => Ok(a.clone()),
        Unary::ToByte => Ok(a.signed(8)),
        Unary::ToShort => Ok(a.signed(16)),
        Unary::ToChar => Ok(a.unsigned(16)),
        _ => manager.tabulate(a, &Vector::constant(0), &|a, _| op.apply(sort, a)),
    }
}

/// The result, of which only the low `width` bits need be right.
fn binary(
    manager: &mut Manager,
    op: Binary,
    sort: Sort,
    a: &Vector,
    b: &Vector,
    width: usize,
) -> Result<Vector, Exhausted> {
    let (size, count_bits) = if sort == Sort::Long { (64, 6) } else { (32, 5) };
    match op {
        Binary::Strict(_) => manager.tabulate(a, b, &|a, b| op.apply(sort, a, b)),
        _ if sort.is_floating() => manager.tabulate(a, b, &|a, b| op.apply(sort, a, b)),
        Binary::Add => manager.add(a, b, Edge::FALSE, width),
        Binary::Sub => manager.subtract(a, b, width),
        Binary::Mul => manager.multiply(a, b, width),
        Binary::Div => manager.quotient(a, b),
        Binary::Rem => manager.remainder(a, b),
        Binary::And => manager.bitwise(a, b, Manager::and),
        Binary::Or => manager.bitwise(a, b, Manager::or),
        Binary::Xor => manager.bitwise(a, b, Manager::xor),
        Binary::Shl => manager.shift_left(a, &b.unsigned(count_bits), width),
        Binary::Shr => manager.shift_right(a, &b.unsigned(count_bits)),
        Binary::Ushr => manager.shift_right(&a.unsigned(size), &b.unsigned(count_bits)),
        Binary::Min => manager.less(a, b).and_then(|less| manager.select(less, a, b)),
        Binary::Max => manager.less(a, b).and_then(|less| manager.select(less, b, a)),
        Binary::Eq => Ok(Vector::flag(manager.equal(a, b)?)),
        Binary::Ne => Ok(Vector::flag(!manager.equal(a, b)?)),
        Binary::Lt => Ok(Vector::flag(manager.less(a, b)?)),
        Binary::Le => Ok(Vector::flag(!manager.less(b, a)?)),
    }
}

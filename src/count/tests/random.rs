//! Seeded random conditions, and their truth by plain enumeration.

use fastrand::Rng;

use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::{Term, Terms, Variable};

pub const ARITHMETIC: [Binary; 7] =
    [Binary::Add, Binary::Sub, Binary::Mul, Binary::Div, Binary::Rem, Binary::Min, Binary::Max];
pub const BITWISE: [Binary; 3] = [Binary::And, Binary::Or, Binary::Xor];
pub const SHIFTS: [Binary; 3] = [Binary::Shl, Binary::Shr, Binary::Ushr];
pub const COMPARISONS: [Binary; 4] = [Binary::Eq, Binary::Ne, Binary::Lt, Binary::Le];

pub fn edges(sort: Sort) -> Vec<Word> {
    let (min, max) = if sort == Sort::Long { (i64::MIN, i64::MAX) } else { (i32::MIN.into(), i32::MAX.into()) };
    let mut edges =
        vec![min, min + 1, min / 3, -32769, -129, -7, -2, -1, 0, 1, 2, 10, 31, 33, 64, 128, 65535, max - 1, max];
    edges.extend((sort == Sort::Long).then_some(1 << 31));
    edges.sort_unstable();
    edges
}

pub fn listed(sort: Sort, values: &[Word]) -> Variable {
    Variable { sort, ranges: values.iter().map(|&value| (value, value)).collect() }
}

/// A variable with at most `size` values: a range near zero or an edge, two ranges, or scattered edges.
fn variable(rng: &mut Rng, size: i64) -> Variable {
    let sort = if rng.u8(..4) == 0 { Sort::Long } else { Sort::Int };
    let edges = edges(sort);
    let span = rng.i64(size / 2..size);
    match rng.u8(..8) {
        0 => Variable::between(Sort::Bool, 0, 1),
        1 => listed(sort, &edges.iter().copied().step_by(edges.len().div_ceil(size as usize)).collect::<Vec<_>>()),
        2 => Variable { sort, ranges: vec![(32, 32), (97, 96 + span)] },
        3 => {
            let low = edges[rng.usize(..edges.len())].min(edges[edges.len() - 1] - span);
            Variable::between(sort, low, low + span)
        }
        _ => {
            let low = rng.i64(-size..3);
            Variable::between(sort, low, low + span)
        }
    }
}

/// An arena over a few thousand inputs at most.
pub fn small_arena(rng: &mut Rng) -> Terms {
    let (count, size) = [(1, 300), (2, 30), (3, 10), (4, 6), (8, 2)][rng.usize(..5)];
    Terms::new((0..count).map(|_| variable(rng, size)).collect::<Vec<_>>())
}

pub fn condition(terms: &mut Terms, rng: &mut Rng, depth: u32) -> Term {
    let Some(below) = depth.checked_sub(1) else {
        let (a, b) = (number(terms, rng, Sort::Int, 0), number(terms, rng, Sort::Int, 0));
        return terms.binary(COMPARISONS[rng.usize(..4)], a, b);
    };
    match rng.u8(..10) {
        0 => {
            let inner = condition(terms, rng, below);
            terms.not(inner)
        }
        1 => {
            let [c, a, b] = [(); 3].map(|()| condition(terms, rng, below));
            terms.ite(c, a, b)
        }
        2..=5 => {
            let [a, b] = [(); 2].map(|()| condition(terms, rng, below));
            terms.binary(
                [Binary::And, Binary::Or, Binary::And, Binary::Or, Binary::Xor, Binary::Eq][rng.usize(..6)],
                a,
                b,
            )
        }
        _ => {
            let sort = any_sort(rng);
            let [a, b] = [(); 2].map(|()| number(terms, rng, sort, below));
            terms.binary(COMPARISONS[rng.usize(..4)], a, b)
        }
    }
}

fn any_sort(rng: &mut Rng) -> Sort {
    [Sort::Int, Sort::Int, Sort::Int, Sort::Int, Sort::Long, Sort::Long, Sort::Float, Sort::Double][rng.usize(..8)]
}

fn number(terms: &mut Terms, rng: &mut Rng, sort: Sort, depth: u32) -> Term {
    let Some(below) = depth.checked_sub(1) else { return leaf(terms, rng, sort) };
    let a = number(terms, rng, sort, below);
    match rng.u8(..12) {
        0 => {
            let (c, b) = (condition(terms, rng, below), number(terms, rng, sort, below));
            terms.ite(c, a, b)
        }
        1 => {
            let from = any_sort(rng);
            let other = number(terms, rng, from, below);
            convert(terms, other, sort)
        }
        2 => terms.unary(if rng.bool() { Unary::Neg } else { Unary::Abs }, a),
        3 if sort == Sort::Int => {
            terms.unary([Unary::ToByte, Unary::ToShort, Unary::ToChar, Unary::Not][rng.usize(..4)], a)
        }
        4 if sort == Sort::Int => terms.table(sort, [5, -3, 70_000, 0, 1].into(), a),
        5 if sort.is_integer() => {
            let count = number(terms, rng, Sort::Int, below);
            terms.binary(SHIFTS[rng.usize(..3)], a, count)
        }
        kind => {
            let b = number(terms, rng, sort, below);
            let ops: &[Binary] = if kind == 6 && sort.is_integer() { &BITWISE } else { &ARITHMETIC };
            terms.binary(ops[rng.usize(..ops.len())], a, b)
        }
    }
}

fn leaf(terms: &mut Terms, rng: &mut Rng, sort: Sort) -> Term {
    let value = match rng.u8(..10) {
        0 => terms.constant(Sort::Int, rng.choice(edges(Sort::Int)).unwrap()),
        1 | 2 => terms.int(rng.i32(-4..12)),
        _ => terms.variable(rng.usize(..terms.variables().len())),
    };
    convert(terms, value, sort)
}

fn convert(terms: &mut Terms, term: Term, sort: Sort) -> Term {
    match terms.sort(term) {
        from if from == sort => term,
        Sort::Bool => {
            let (one, zero) = (terms.int(1), terms.int(0));
            let flag = terms.ite(term, one, zero);
            convert(terms, flag, sort)
        }
        _ => terms.unary(Unary::Convert(sort), term),
    }
}

/// Every input, variable 0 varying fastest.
pub fn inputs(variables: &[Variable]) -> Vec<Vec<Word>> {
    variables.iter().fold(vec![Vec::new()], |shorter, variable| {
        variable
            .values()
            .flat_map(|value| shorter.iter().map(move |input| [input.as_slice(), &[value]].concat()))
            .collect()
    })
}

/// The inputs that meet `condition`, found one by one.
pub fn models(terms: &Terms, condition: Term) -> Vec<Vec<Word>> {
    let formula = terms.extract(condition);
    inputs(terms.variables()).into_iter().filter(|input| formula.holds(input)).collect()
}

//! Each operator means the same when folded, in lanes, as a diagram and in Z3.

use super::{ample, diagrams_for};
use crate::count::{Answer, lanes};
use crate::ir::strict_math::{Function, Function2};
use crate::ir::{Binary, Sort, Unary, Word};
use crate::solve::{Incremental, Solver};
use crate::term::random::all_assignments;
use crate::term::{Term, Terms, Variable};

const NUMERIC: [Sort; 4] = [Sort::Int, Sort::Long, Sort::Float, Sort::Double];
const ARITHMETIC: [Binary; 7] =
    [Binary::Add, Binary::Sub, Binary::Mul, Binary::Div, Binary::Rem, Binary::Min, Binary::Max];
const BITWISE: [Binary; 3] = [Binary::And, Binary::Or, Binary::Xor];
const SHIFTS: [Binary; 3] = [Binary::Shl, Binary::Shr, Binary::Ushr];
const COMPARISONS: [Binary; 4] = [Binary::Eq, Binary::Ne, Binary::Lt, Binary::Le];

fn edges(sort: Sort) -> Vec<Word> {
    let (min, max) = if sort == Sort::Long { (i64::MIN, i64::MAX) } else { (i32::MIN.into(), i32::MAX.into()) };
    let mut edges =
        vec![min, min + 1, min / 3, -32769, -129, -7, -2, -1, 0, 1, 2, 10, 31, 33, 64, 128, 65535, max - 1, max];
    edges.extend((sort == Sort::Long).then_some(1 << 31));
    edges.sort_unstable();
    edges
}

fn listed(sort: Sort, values: &[Word]) -> Variable {
    Variable { sort, ranges: values.iter().map(|&value| (value, value)).collect() }
}

fn values(sort: Sort) -> Vec<Word> {
    let floating =
        [f64::NAN, f64::NEG_INFINITY, -3e9, -2.5, -0.5, -0.0, 0.0, 1e-40, 0.1, 1.5, 7.0, 1e19, f64::INFINITY];
    match sort {
        Sort::Bool => vec![0, 1],
        Sort::Int | Sort::Long => edges(sort),
        _ => floating.map(|value| sort.encode(value)).into(),
    }
}

/// Checks `build` on every pair of edge values against `fold`.
fn agree(
    name: &str,
    sorts: [Sort; 2],
    build: impl Fn(&mut Terms, Term, Term) -> Term,
    fold: impl Fn(Word, Word) -> Word,
) {
    let indices = |sort: Sort| (0..values(sort).len() as Word).collect::<Vec<_>>();
    let variables = sorts
        .map(|sort| if sort.is_floating() { listed(Sort::Int, &indices(sort)) } else { listed(sort, &values(sort)) });
    let value = |at: usize, word: Word| if sorts[at].is_floating() { values(sorts[at])[word as usize] } else { word };
    let pairs = all_assignments(&variables);
    let mut terms = Terms::new(variables);
    let [a, b] = [0, 1].map(|at| {
        let variable = terms.variable(at);
        if sorts[at].is_floating() { terms.table(sorts[at], values(sorts[at]).into(), variable) } else { variable }
    });
    let result = build(&mut terms, a, b);
    let sort = terms.sort(result);
    let mut differs_on = |pair: &Vec<Word>| {
        let expected = terms.constant(sort, fold(value(0, pair[0]), value(1, pair[1])));
        let wrong = bits_differ(&mut terms, result, expected);
        pair.iter().enumerate().fold(wrong, |here, (at, &word)| {
            let variable = terms.variable(at);
            let word = terms.constant(terms.sort(variable), word);
            let same = terms.binary(Binary::Eq, variable, word);
            terms.and(here, same)
        })
    };
    let cases: Vec<Term> = pairs.iter().map(&mut differs_on).collect();
    let differs = cases.iter().fold(Term::FALSE, |others, &here| terms.or(others, here));
    let formula = terms.extract(differs);
    assert!(!lanes::holds_on(&formula, &pairs).contains(&true), "{name} on {sorts:?} in lanes");
    let mut diagrams = diagrams_for(&terms);
    let set = diagrams.set_of(&terms, differs, &mut ample()).unwrap();
    assert_eq!(diagrams.any(set), None, "{name} on {sorts:?} as a diagram");
    // Floating point is abstracted, so Z3 has no meaning of its own for it.
    if !sort.is_floating() && !sorts[0].is_floating() {
        // Z3 takes far longer over all the pairs of a product or quotient at once.
        let (questions, mut solver) = (
            if ["Mul", "Div", "Rem"].contains(&name) { cases } else { vec![differs] },
            Solver::new(Incremental::Partial),
        );
        for question in questions {
            assert_eq!(solver.check(&terms, &[question], &mut ample()), Answer::No, "{name} on {sorts:?} in Z3");
        }
    }
}

fn bits_differ(terms: &mut Terms, a: Term, b: Term) -> Term {
    let [a, b] =
        [a, b].map(|term| if terms.sort(term).is_floating() { terms.unary(Unary::ToBits, term) } else { term });
    terms.binary(Binary::Ne, a, b)
}

fn binary(op: Binary, sorts: [Sort; 2]) {
    agree(&format!("{op:?}"), sorts, |terms, a, b| terms.binary(op, a, b), |a, b| op.apply(sorts[0], a, b));
}

fn unary(op: Unary, sort: Sort) {
    agree(&format!("{op:?}"), [sort, Sort::Bool], |terms, a, _| terms.unary(op, a), |a, _| op.apply(sort, a));
}

#[test]
fn arithmetic_and_comparisons() {
    for sort in NUMERIC {
        ARITHMETIC.into_iter().chain(COMPARISONS).for_each(|op| binary(op, [sort; 2]));
    }
    binary(Binary::Strict(Function2::Pow), [Sort::Double; 2]);
}

#[test]
fn bits_and_shifts() {
    for sort in [Sort::Int, Sort::Long] {
        BITWISE.into_iter().for_each(|op| binary(op, [sort; 2]));
        SHIFTS.into_iter().for_each(|op| binary(op, [sort, Sort::Int]));
    }
    BITWISE.into_iter().chain([Binary::Eq, Binary::Ne]).for_each(|op| binary(op, [Sort::Bool; 2]));
}

#[test]
fn casts_and_functions_of_one_value() {
    for sort in NUMERIC {
        let casts = NUMERIC.into_iter().filter(|&to| to != sort).map(Unary::Convert);
        let own: &[Unary] = if sort.is_integer() {
            &[Unary::Not, Unary::FromBits]
        } else {
            &[Unary::Floor, Unary::Ceil, Unary::Rint, Unary::Sqrt, Unary::Round, Unary::ToBits]
        };
        casts.chain([Unary::Neg, Unary::Abs]).chain(own.iter().copied()).for_each(|op| unary(op, sort));
    }
    [Unary::ToByte, Unary::ToShort, Unary::ToChar].into_iter().for_each(|op| unary(op, Sort::Int));
    unary(Unary::Not, Sort::Bool);
    unary(Unary::Strict(Function::Log), Sort::Double);
}

//! Seeded random expressions for property tests, with a plain evaluator that knows no rewrite.

use std::sync::Arc;

use fastrand::Rng;

use super::{Formula, Term, Terms, Variable, interval, look_up};
use crate::ir::strict_math::{Function, Function2};
use crate::ir::{Binary, Sort, Unary, Word};

/// How many seeds a property test tries: `usual`, unless `HOWWRONG_SEEDS` asks for a longer hunt.
pub fn seeds(usual: u64) -> u64 {
    std::env::var("HOWWRONG_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

/// `count` variables with at most `most` values each: near zero, at the ends of their sort, or with gaps.
pub fn variables(rng: &mut Rng, count: usize, most: u64) -> Vec<Variable> {
    let one = |_| {
        let sort = [Sort::Bool, Sort::Long, Sort::Long, Sort::Int][rng.usize(..12).min(3)];
        let (min, max) = interval::whole(sort);
        let span = rng.i64(most.min(40) as i64 / 2..most.min(40) as i64);
        let near = rng.i64(-span..=3);
        let ranges = match rng.u8(..10) {
            _ if sort == Sort::Bool => vec![(0, 1)],
            0 | 1 if most == u64::MAX => vec![(min, max)],
            2 => vec![(max - span, max)],
            3 => vec![(min, min + span)],
            4 if span > 1 => vec![(-9, -9), (32, 30 + span), (126, 126)],
            _ => vec![(near, near + span)],
        };
        Variable { sort, ranges }
    };
    (0..count).map(one).collect()
}

/// An assignment that favours edges and equal values.
pub fn assignment(rng: &mut Rng, variables: &[Variable]) -> Vec<Word> {
    let shared = rng.i64(-3..=3);
    let one = |variable: &Variable| match rng.u8(..6) {
        0 => variable.nearest(shared),
        1 => variable.nearest(constant(rng, variable.sort)),
        _ => variable.random(rng),
    };
    variables.iter().map(one).collect()
}

/// Every assignment, with variable 0 running fastest.
pub fn all_assignments(variables: &[Variable]) -> Vec<Vec<Word>> {
    variables.iter().fold(vec![Vec::new()], |starts, variable| {
        variable.values().flat_map(|value| starts.iter().map(move |start| [start, &[value][..]].concat())).collect()
    })
}

/// A condition over `count` variables, with at most about `size` assignments.
pub fn formula(rng: &mut Rng, count: usize, size: u64) -> Formula {
    let most = (size as f64).powf(1.0 / count as f64) as u64;
    let mut terms = Terms::new(variables(rng, count, most.max(2)));
    let built = Expression::random(rng, terms.variables(), 12 * count + 10).build(&mut terms);
    let is_open = |term: &Term| terms.sort(*term) == Sort::Bool && terms.as_constant(*term).is_none();
    let conditions: Vec<Term> = built.into_iter().rev().filter(is_open).take(count + 1).collect();
    let join = |a, b| terms.binary([Binary::And, Binary::Or, Binary::Xor][rng.usize(..3)], a, b);
    let root = conditions.into_iter().reduce(join).unwrap_or(Term::TRUE);
    terms.extract(root)
}

/// Random comparisons of random minima and maxima, and if `is_general` of choices and constants too.
pub fn comparisons(rng: &mut Rng, is_general: bool) -> Formula {
    let count = rng.usize(2..=5);
    let gap = if is_general { vec![(-3, -1), (1, 4)] } else { vec![(-2, rng.i64(0..4))] };
    let mut terms = Terms::new(vec![Variable { sort: Sort::Int, ranges: gap }; count]);
    let mut values: Vec<Term> = (0..count).map(|index| terms.variable(index)).collect();
    values.extend(is_general.then(|| terms.int(rng.i32(-3..5))));
    let mut root = Term::bool(rng.bool());
    for _ in 0..rng.usize(3..25) {
        let [a, b] = [(); 2].map(|_| values[rng.usize(..values.len())]);
        match rng.usize(..6) {
            0 if is_general => values.push(terms.ite(root, a, b)),
            op @ 0..=2 => values.push(terms.binary([Binary::Min, Binary::Max][op % 2], a, b)),
            op => {
                let holds = terms.binary([Binary::Lt, Binary::Le, Binary::Eq][op - 3], a, b);
                root = terms.binary([Binary::And, Binary::Or, Binary::Xor][rng.usize(..3)], root, holds);
            }
        }
    }
    terms.extract(root)
}

/// Comparisons of sums, quotients and remainders of a few ints, which have about `size` assignments.
pub fn arithmetic(rng: &mut Rng, size: u64) -> Formula {
    use Binary::*;
    let count = [1, 2, 2, 2, 3][rng.usize(..5)];
    let span = (size as f64).powf(1.0 / count as f64) as i64;
    let (min, max) = interval::whole(Sort::Int);
    let starts = [0, 1, 1, -span / 2, -span / 2, -span, span, 20 * span, min, max - span];
    let range = |low| Variable::between(Sort::Int, low, low + span);
    let mut terms = Terms::new((0..count).map(|_| range(starts[rng.usize(..starts.len())])).collect::<Vec<_>>());
    let mut values: Vec<Term> = (0..count).map(|index| terms.variable(index)).collect();
    let mut root = Term::bool(rng.bool());
    for _ in 0..rng.usize(1..4) {
        let operand = |terms: &mut Terms, values: &[Term], rng: &mut Rng| match rng.u8(..10) {
            0..=2 => terms.int(rng.i32(-3..12)),
            3 => terms.constant(Sort::Int, constant(rng, Sort::Int)),
            _ => values[rng.usize(..values.len())],
        };
        for _ in 0..rng.usize(1..4) {
            let (a, b) = (values[rng.usize(..values.len())], operand(&mut terms, &values, rng));
            let ops = [Add, Sub, Mul, Mul, Div, Div, Div, Rem, Rem, Rem, Rem, Max, And, Shr, Ushr, Shl];
            values.push(match (ops.get(rng.usize(..ops.len() + 3)), rng.bool()) {
                (Some(&op), _) => terms.binary(op, a, b),
                (None, true) => terms.ite(root, a, b),
                (None, false) => terms.unary([Unary::Abs, Unary::Neg, Unary::ToByte][rng.usize(..3)], a),
            });
        }
        let other = if rng.bool() { terms.int(rng.i32(-1..3)) } else { operand(&mut terms, &values, rng) };
        let holds = terms.binary([Eq, Eq, Lt, Le][rng.usize(..4)], values[values.len() - 1], other);
        root = terms.binary([And, Or, Xor, Xor][rng.usize(..4)], root, holds);
    }
    terms.extract(root)
}

/// What programs ask of a short array and a target. Most of it does not depend on the order of the items.
pub fn array(rng: &mut Rng) -> Formula {
    use Binary::*;
    let (count, low) = (rng.usize(4..=6), rng.i64(-3..3));
    let ranges =
        if rng.u8(..5) == 0 { vec![(low, low), (5, 7)] } else { vec![(low, low + rng.i64(1..10 - count as i64))] };
    let mut variables = vec![Variable { sort: Sort::Int, ranges }; count];
    variables.push(Variable::between(Sort::Int, -4, [3, 12, 70][rng.usize(..3)]));
    let mut terms = Terms::new(variables);
    let (items, target): (Vec<Term>, _) =
        ((0..count).map(|index| terms.variable(index)).collect(), terms.variable(count));
    let mut sorted = items.clone();
    for at in (1..count).rev().flat_map(|end| 0..end) {
        [sorted[at], sorted[at + 1]] = [Min, Max].map(|op| terms.binary(op, sorted[at], sorted[at + 1]));
    }
    let all =
        |terms: &mut Terms, op, parts: &[Term]| parts[1..].iter().fold(parts[0], |all, &it| terms.binary(op, all, it));
    let value = |terms: &mut Terms, rng: &mut Rng| match rng.u8(..9) {
        0 => terms.int(rng.i32(-2..9)),
        1 | 2 => target,
        3 | 4 => sorted[rng.usize(..count)],
        5 => all(terms, Add, &sorted[1..]),
        _ => all(terms, [Add, Add, Min, Max][rng.usize(..4)], &items[usize::from(rng.u8(..8) == 0)..]),
    };
    let (mut root, zero) = (Term::bool(rng.bool()), terms.int(0));
    for _ in 0..rng.usize(1..3) {
        let (bound, factor) = (value(&mut terms, rng), terms.int([1, 1, 2, -3][rng.usize(..4)]));
        let others: Vec<Term> = match rng.u8(..6) {
            0 | 1 => vec![value(&mut terms, rng)],
            2 | 3 => items.clone(),
            4 => (1..count).map(|end| all(&mut terms, Add, &items[..end])).collect(),
            _ => items.iter().fold(vec![zero], |sums, &item| {
                sums.into_iter().flat_map(|sum| [sum, terms.binary(Add, sum, item)]).collect()
            }),
        };
        let op = [Eq, Eq, Lt, Le][rng.usize(..4)];
        let compare = |other| {
            let scaled = terms.binary(Mul, other, factor);
            terms.binary(op, scaled, bound)
        };
        let holds: Vec<Term> = others.into_iter().map(compare).collect();
        let holds = all(&mut terms, [Or, Or, Xor][rng.usize(..3)], &holds);
        root = terms.binary([And, Or, Xor, Xor, Xor][rng.usize(..5)], root, holds);
    }
    terms.extract(root)
}

fn constant(rng: &mut Rng, sort: Sort) -> Word {
    let (min, max) = interval::whole(sort);
    if sort.is_floating() {
        let values = [0.0, -0.0, 1.0, -1.0, 0.5, 2.0, 2.5, 10.0, 0.1, 3e9, 1e300, f64::NAN, f64::INFINITY];
        return sort.encode(values[rng.usize(..values.len())]);
    }
    let edges = [min, max, min + 1, 31, 32, 63, 255, -128, 65535, 1 << 30, 1 << 31, 10, 8, rng.i64(..)];
    sort.wrap(if rng.u8(..4) == 0 { edges[rng.usize(..edges.len())] } else { rng.i64(-2..=4) })
}

#[derive(Clone, Debug)]
enum Step {
    Const(Word),
    Variable(usize),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
    Ite(usize, usize, usize),
    Table(Arc<[Word]>, usize),
}

/// Steps that each use earlier ones, in the shapes that programs give.
#[derive(Clone, Debug, Default)]
pub struct Expression(Vec<(Sort, Step)>);

impl Expression {
    pub fn random(rng: &mut Rng, variables: &[Variable], steps: usize) -> Expression {
        let inputs = variables.iter().enumerate().map(|(index, variable)| (variable.sort, Step::Variable(index)));
        let mut expression = Expression(inputs.collect());
        // Rewrites need related operators to meet, so each expression keeps to a few kinds of step.
        let kinds: Vec<u8> = (0..rng.usize(2..7)).map(|_| rng.u8(..12)).chain([0]).collect();
        while expression.0.len() < steps + variables.len() {
            let kind = kinds[rng.usize(..kinds.len())];
            expression.grow(rng, kind);
        }
        expression
    }

    pub fn evaluate(&self, assignment: &[Word]) -> Vec<Word> {
        let mut values: Vec<Word> = Vec::new();
        for (_, step) in &self.0 {
            values.push(match *step {
                Step::Const(word) => word,
                Step::Variable(index) => assignment[index],
                Step::Unary(op, a) => op.apply(self.0[a].0, values[a]),
                Step::Binary(op, a, b) => op.apply(self.0[a].0, values[a], values[b]),
                Step::Ite(c, a, b) => values[if values[c] != 0 { a } else { b }],
                Step::Table(ref table, index) => look_up(table, values[index]),
            });
        }
        values
    }

    /// The term for each step.
    pub fn build(&self, terms: &mut Terms) -> Vec<Term> {
        let mut built: Vec<Term> = Vec::new();
        for &(sort, ref step) in &self.0 {
            built.push(match *step {
                Step::Const(word) => terms.constant(sort, word),
                Step::Variable(index) => terms.variable(index),
                Step::Unary(op, a) => terms.unary(op, built[a]),
                Step::Binary(op, a, b) => terms.binary(op, built[a], built[b]),
                Step::Ite(c, a, b) => terms.ite(built[c], built[a], built[b]),
                Step::Table(ref table, index) => terms.table(sort, table.clone(), built[index]),
            });
            assert_eq!(terms.sort(built[built.len() - 1]), sort, "{step:?}");
        }
        built
    }

    fn push(&mut self, sort: Sort, step: Step) -> usize {
        self.0.push((sort, step));
        self.0.len() - 1
    }

    fn unary(&mut self, op: Unary, a: usize) -> usize {
        self.push(op.result(self.0[a].0), Step::Unary(op, a))
    }

    fn binary(&mut self, op: Binary, a: usize, b: usize) -> usize {
        self.push(op.result(self.0[a].0), Step::Binary(op, a, b))
    }

    /// An earlier step of the sort, often a recent one or a variable, or else a new constant.
    fn pick(&mut self, rng: &mut Rng, sort: Sort) -> usize {
        let fits = |&at: &usize| self.0[at].0 == sort && !matches!(self.0[at].1, Step::Const(_));
        let found: Vec<usize> = (0..self.0.len()).filter(fits).collect();
        match rng.u8(..10) {
            choice if found.is_empty() || choice < if sort == Sort::Bool { rng.u8(..2) } else { 2 } => {
                self.push(sort, Step::Const(constant(rng, sort)))
            }
            0..=5 => found[rng.usize(found.len().saturating_sub(3)..found.len())],
            6 | 7 => found[rng.usize(..found.len().min(8))],
            _ => found[rng.usize(..found.len())],
        }
    }

    fn grow(&mut self, rng: &mut Rng, kind: u8) -> usize {
        use Binary::*;
        let numeric = |(sort, _): &(Sort, Step)| if *sort == Sort::Bool { Sort::Int } else { *sort };
        let sort = numeric(&self.0[rng.usize(..self.0.len())]);
        let (a, b) = (self.pick(rng, sort), self.pick(rng, sort));
        let ops: &[Binary] = match kind {
            0 => &[Eq, Ne, Lt, Le],
            1 => &[Add, Add, Sub],
            2 => &[Min, Max],
            3 if sort == Sort::Double => &[Mul, Div, Rem, Strict(Function2::Pow)],
            3 if sort.is_integer() && rng.bool() => return self.grow_division(rng, a, b),
            3 => &[Mul, Div, Rem],
            4 if sort.is_integer() => &[And, Or, Xor, Shl, Shr, Ushr],
            4 | 5 => return self.grow_unary(rng, a),
            6 | 7 => return self.grow_logic(rng),
            8..=10 => return self.grow_choice(rng, a, b),
            _ => {
                let sort = [Sort::Int, Sort::Double, Sort::Bool][rng.usize(..3)];
                let table = (0..rng.usize(..6)).map(|_| constant(rng, sort)).collect();
                let index = self.pick(rng, Sort::Int);
                return self.push(sort, Step::Table(table, index));
            }
        };
        let op = ops[rng.usize(..ops.len())];
        let b = if matches!(op, Shl | Shr | Ushr) { self.pick(rng, Sort::Int) } else { b };
        self.binary(op, a, b)
    }

    /// A quotient or remainder that is divided again or multiplied back.
    fn grow_division(&mut self, rng: &mut Rng, a: usize, b: usize) -> usize {
        let [k, l] =
            [(); 2].map(|_| self.push(self.0[a].0, Step::Const([2, 3, 4, 6, 12, -2, 1 << 30][rng.usize(..7)])));
        let (first, second) = if rng.u8(..3) == 0 { (b, b) } else { (k, l) };
        let inner = self.binary([Binary::Div, Binary::Rem][rng.usize(..2)], a, first);
        self.binary([Binary::Div, Binary::Rem, Binary::Mul][rng.usize(..3)], inner, second)
    }

    fn grow_unary(&mut self, rng: &mut Rng, a: usize) -> usize {
        use Unary::*;
        let mut ops = vec![Neg, Abs];
        ops.extend([Sort::Int, Sort::Long, Sort::Float, Sort::Double].map(Convert));
        ops.extend(match self.0[a].0 {
            Sort::Int => &[Not, ToByte, ToShort, ToChar, FromBits][..],
            Sort::Long => &[Not, FromBits],
            Sort::Double => &[Floor, Ceil, Rint, Sqrt, Round, ToBits, Strict(Function::Exp)],
            _ => &[Round, ToBits],
        });
        self.unary(ops[rng.usize(..ops.len())], a)
    }

    /// Guards as the executor builds them: split on a condition, and joined again.
    fn grow_logic(&mut self, rng: &mut Rng) -> usize {
        let [guard, c, other] = [(); 3].map(|_| self.pick(rng, Sort::Bool));
        let not_c = self.unary(Unary::Not, c);
        match rng.u8(..8) {
            0 => self.binary([Binary::Eq, Binary::Ne, Binary::Xor][rng.usize(..3)], guard, not_c),
            1 => self.push(Sort::Bool, Step::Ite(guard, not_c, other)),
            2..=4 => self.binary(Binary::Or, guard, c),
            _ => {
                self.binary(Binary::And, guard, not_c);
                self.binary(Binary::And, guard, c)
            }
        }
    }

    /// A conditional: any, or on a comparison of its own branches, or one that adds to a total.
    fn grow_choice(&mut self, rng: &mut Rng, a: usize, b: usize) -> usize {
        let (sort, c) = (self.0[a].0, self.pick(rng, Sort::Bool));
        let [k, l] = [(); 2].map(|_| self.push(sort, Step::Const(constant(rng, sort))));
        let comparison = [Binary::Lt, Binary::Le, Binary::Eq, Binary::Ne][rng.usize(..4)];
        let (c, a, b) = match rng.u8(..10) {
            9 => {
                let second = self.binary([Binary::Lt, Binary::Le, Binary::Eq][rng.usize(..3)], b, a);
                let other = self.push(sort, Step::Const(constant(rng, sort)));
                (self.binary(comparison, a, b), k, self.push(sort, Step::Ite(second, l, other)))
            }
            8 => {
                let [other, ops] = [self.pick(rng, sort), rng.usize(..4)];
                let [tested, kept] = [ops % 2, ops / 2].map(|op| self.binary([Binary::Min, Binary::Max][op], a, other));
                let (x, y) = if rng.bool() { (tested, b) } else { (b, tested) };
                (self.binary(comparison, x, y), kept, self.binary([Binary::Min, Binary::Max][rng.usize(..2)], kept, b))
            }
            0 => (self.binary(comparison, a, b), a, b),
            1 => (self.binary(comparison, a, k), a, l),
            2 => (self.binary(comparison, a, k), self.unary(Unary::Neg, a), a),
            3 => (c, self.binary(Binary::Add, a, b), a),
            5 => {
                let [zero, one] = [0, 1].map(|word| self.push(sort, Step::Const(word)));
                let count = if rng.bool() { a } else { zero };
                (c, self.binary(Binary::Add, count, one), count)
            }
            4 => (c, k, if rng.bool() { l } else { a }),
            _ => (c, a, b),
        };
        self.push(sort, if rng.bool() { Step::Ite(c, a, b) } else { Step::Ite(c, b, a) })
    }
}

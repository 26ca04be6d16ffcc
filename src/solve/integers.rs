//! From terms to Z3's linear integer arithmetic, where a sum of ten items is no harder than one of two.
//!
//! An operation is exact where the intervals rule out overflow. Any other, and any that is not linear, becomes a new
//! unknown within its interval: "no" stays true, and a model has to be checked.

use z3::ast::{Ast, Bool, Int};
use z3::{Context, SatResult};

use super::session::{WORK_PER_UNIT, limit, units_used};
use super::{Answer, START_WORK, checked};
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::{Formula, Interval, Node, Term, Terms};

const WORK_PER_TERM: Work = 15_000;
/// Z3 takes about 100 MB for these.
const MOST_TERMS: usize = 10_000;

/// The least work with which [`check`] gets anywhere, if the formula has sums or extremes that it could reason about.
pub fn least_work(formula: &Formula) -> Option<Work> {
    let terms = formula.terms();
    let is_sum = |term| {
        let is_added =
            matches!(terms.node(term), Node::Binary(Binary::Add | Binary::Sub | Binary::Min | Binary::Max, ..));
        is_added && terms.support(term).count_ones() > 1 && terms.never_wraps(term)
    };
    (terms.len() <= MOST_TERMS && terms.all().any(is_sum))
        .then(|| 2 * (START_WORK + WORK_PER_TERM * terms.len() as Work))
}

/// Whether some input meets a formula. `Unknown` means that more work would not help.
pub fn check(formula: &Formula, budget: &mut Budget) -> Result<Answer, Exhausted> {
    let terms = formula.terms();
    if terms.len() > MOST_TERMS {
        return Ok(Answer::Unknown);
    }
    budget.spend(START_WORK + WORK_PER_TERM * terms.len() as Work)?;
    let context = &Context::new(&z3::Config::new());
    // The solver for this logic gives some of its steps a time limit, so its answers would vary.
    let solver = z3::Tactic::new(context, "smt").solver();
    let mut encoder = Encoder { context, solver: &solver, terms, values: Vec::new() };
    for term in terms.all() {
        let value = encoder.exact(term).unwrap_or_else(|| encoder.unknown(term));
        encoder.values.push(value);
    }
    solver.assert(&encoder.truth(formula.root()));
    limit(&solver, budget.left())?;
    let result = solver.check();
    let _ = budget.spend(units_used(&solver).map_or(budget.left(), |units| Work::from(units) * WORK_PER_UNIT));
    match result {
        SatResult::Unsat => Ok(Answer::No),
        SatResult::Sat => Ok(encoder.input().map_or(Answer::Unknown, |input| checked(formula, input))),
        SatResult::Unknown => Err(Exhausted),
    }
}

enum Value<'z> {
    Truth(Bool<'z>),
    Number(Int<'z>),
}

struct Encoder<'a, 'z> {
    context: &'z Context,
    solver: &'a z3::Solver<'z>,
    terms: &'a Terms,
    values: Vec<Value<'z>>,
}

impl<'z> Encoder<'_, 'z> {
    fn constant(&self, word: Word) -> Int<'z> {
        Int::from_i64(self.context, word)
    }

    fn number(&self, term: Term) -> Int<'z> {
        match &self.values[term.index()] {
            Value::Number(number) => number.clone(),
            Value::Truth(truth) => truth.ite(&self.constant(1), &self.constant(0)),
        }
    }

    fn truth(&self, term: Term) -> Bool<'z> {
        match &self.values[term.index()] {
            Value::Number(number) => number._eq(&self.constant(1)),
            Value::Truth(truth) => truth.clone(),
        }
    }

    fn input(&self) -> Option<Vec<Word>> {
        let model = self.solver.get_model()?;
        let mut input: Vec<Word> = self.terms.variables().iter().map(|variable| variable.nearest(0)).collect();
        for term in self.terms.all() {
            if let Node::Variable(index) = self.terms.node(term) {
                input[index] = model.eval(&self.number(term), true)?.as_i64()?;
            }
        }
        Some(input)
    }

    fn unknown(&self, term: Term) -> Value<'z> {
        let ranges = match self.terms.node(term) {
            Node::Variable(index) => &self.terms.variables()[index].ranges[..],
            _ => &[self.terms.interval(term)],
        };
        let number = Int::fresh_const(self.context, "unknown");
        let inside = |&(low, high): &Interval| number.ge(&self.constant(low)) & number.le(&self.constant(high));
        self.solver.assert(&ranges.iter().map(inside).fold(Bool::from_bool(self.context, false), |any, it| any | it));
        Value::Number(number)
    }

    fn exact(&self, term: Term) -> Option<Value<'z>> {
        let (terms, node) = (self.terms, self.terms.node(term));
        node.operands().chain([term]).all(|part| !terms.sort(part).is_floating()).then_some(())?;
        match terms.sort(term) {
            Sort::Bool => self.condition(node).map(Value::Truth),
            _ => self.integer(node).filter(|_| terms.never_wraps(term)).map(Value::Number),
        }
    }

    fn condition(&self, node: Node) -> Option<Bool<'z>> {
        Some(match node {
            Node::Const(word) => Bool::from_bool(self.context, word != 0),
            Node::Unary(Unary::Not, a) => self.truth(a).not(),
            Node::Binary(Binary::And, a, b) => self.truth(a) & self.truth(b),
            Node::Binary(Binary::Xor, a, b) => self.truth(a).xor(&self.truth(b)),
            Node::Binary(Binary::Eq, a, b) => self.number(a)._eq(&self.number(b)),
            Node::Binary(Binary::Lt, a, b) => self.number(a).lt(&self.number(b)),
            Node::Ite(c, a, b) => self.truth(c).ite(&self.truth(a), &self.truth(b)),
            _ => return None,
        })
    }

    /// The value before it wraps round.
    fn integer(&self, node: Node) -> Option<Int<'z>> {
        let (op, a, b, by) = match node {
            Node::Const(word) => return Some(self.constant(word)),
            Node::Ite(c, a, b) => return Some(self.truth(c).ite(&self.number(a), &self.number(b))),
            Node::Unary(op, a) => {
                let a = self.number(a);
                return match op {
                    Unary::Neg => Some(-a),
                    Unary::Abs => Some(a.lt(&self.constant(0)).ite(&-&a, &a)),
                    Unary::Convert(_) => Some(a),
                    _ => None,
                };
            }
            Node::Binary(op, a, b) => (op, self.number(a), self.number(b), self.terms.as_constant(b)),
            Node::Variable(_) | Node::Table(..) => return None,
        };
        // Z3 rounds a quotient down, and Java toward zero.
        let quotient = || a.lt(&self.constant(0)).ite(&-(-&a).div(&b), &a.div(&b));
        Some(match (op, by) {
            (Binary::Add, _) => &a + &b,
            (Binary::Sub, _) => &a - &b,
            (Binary::Mul, Some(_)) => &a * &b,
            (Binary::Div, Some(1..)) => quotient(),
            (Binary::Rem, Some(1..)) => &a - quotient() * &b,
            (Binary::Min, _) => a.lt(&b).ite(&a, &b),
            (Binary::Max, _) => a.lt(&b).ite(&b, &a),
            _ => return None,
        })
    }
}

//! Counts formulas that take a wide input apart digit by digit.
//!
//! Dividing by ten is hard on bits, so the input is replaced by its sign and its digits. A quotient or a remainder is then
//! some of those digits, a comparison goes from the first digit to the last, and propagation counts what is left.

use std::rc::Rc;

use super::engines::{self, CounterRow, Started};
use super::models::Models;
use super::{bdd, propagate};
use crate::ir::{Binary, Sort, Unary, Word};
use crate::plan::{self, Controls, Ledger, Stop};
use crate::term::{Formula, Node, Term, Terms, Variable};

/// The diagrams manage powers of two.
const RADIXES: [u64; 6] = [10, 3, 5, 6, 7, 9];
/// A narrower input is better tried value by value.
const WIDE: u128 = 1 << 18;
const LARGEST_FORMULA: usize = 20_000;
const WORK_FOR_EACH_TERM: u64 = 4000;
const COUNTERS: &[CounterRow] = &[
    CounterRow { name: "propagate", start: propagate::engine, shares: [3, 3] },
    CounterRow { name: "bdd", start: bdd::engine, shares: [1, 1] },
];

pub fn engine(formula: &Formula) -> Started<'_> {
    let terms = Some(formula.terms()).filter(|terms| terms.len() <= LARGEST_FORMULA)?;
    let is_wide = |input: usize| formula.variables()[input].size() > WIDE;
    let division = |term| match terms.node(term) {
        Node::Binary(Binary::Div | Binary::Rem, a, b) if terms.support(a).is_power_of_two() => {
            Some((terms.level(a) - 1, terms.as_constant(b)?)).filter(|division| is_wide(division.0))
        }
        _ => None,
    };
    let divisions: Vec<(usize, Word)> = terms.all().filter_map(division).collect();
    let radix = RADIXES.into_iter().find(|&radix| divisions.iter().any(|it| places(it.1, radix).is_some()))?;
    let mut rewritten = None;
    Some(plan::restarting(terms.len() as u64 * WORK_FOR_EACH_TERM, move |budget| {
        let (rewriter, digits) = rewritten.get_or_insert_with(|| {
            let mut rewriter = Rewriter::new(formula, radix, |input| divisions.iter().any(|it| it.0 == input));
            let digits = rewriter.rewrite(formula);
            let _ = budget.spend(rewriter.terms.len() as u64 * 300);
            (rewriter, digits)
        });
        let counted = engines::count(digits, COUNTERS, None, &Controls::default(), budget, &mut Ledger::default());
        let Models { count, witness } = counted.ok_or(Stop::OutOfWork)?.models;
        Ok(Models { count, witness: witness.map(|digits| rewriter.assignment(&digits)) })
    }))
}

/// The power of the radix that a divisor is.
fn places(divisor: Word, radix: u64) -> Option<usize> {
    let power = u64::try_from(divisor).ok()?.checked_ilog(radix)?;
    (power > 0 && radix.pow(power) == divisor as u64).then_some(power as usize)
}

/// A value by its sign and the digits of its size, the units first. The sign of zero means nothing.
#[derive(Clone)]
struct Numeral {
    is_negative: Term,
    digits: Rc<[Term]>,
}

#[derive(Clone)]
enum Form {
    Plain(Term),
    Numeral(Numeral),
}

struct Rewriter {
    terms: Terms,
    radix: u64,
    /// Each of the old inputs, and the same as one term.
    inputs: Vec<(Form, Term)>,
}

impl Rewriter {
    fn new(formula: &Formula, radix: u64, is_divided: impl Fn(usize) -> bool) -> Rewriter {
        let (mut variables, mut starts) = (Vec::new(), vec![0]);
        for (input, variable) in formula.variables().iter().enumerate() {
            let (low, high) = variable.bounds();
            if is_divided(input) {
                let length = low.unsigned_abs().max(high.unsigned_abs()).ilog(radix) as usize + 1;
                variables.push(Variable::between(Sort::Bool, (high < 0).into(), (low < 0).into()));
                variables.extend(vec![Variable::between(Sort::Int, 0, radix as Word - 1); length]);
            } else {
                variables.push(variable.clone());
            }
            starts.push(variables.len());
        }
        let mut rewriter = Rewriter { terms: Terms::new(variables), radix, inputs: Vec::new() };
        for (variable, place) in formula.variables().iter().zip(starts.windows(2)) {
            let parts: Vec<Term> = (place[0]..place[1]).map(|at| rewriter.terms.variable(at)).collect();
            let form = match parts[..] {
                [only] => Form::Plain(only),
                _ => Form::Numeral(Numeral { is_negative: parts[0], digits: parts[1..].into() }),
            };
            let whole = rewriter.plain(&form, variable.sort);
            rewriter.inputs.push((form, whole));
        }
        rewriter
    }

    fn assignment(&self, digits: &[Word]) -> Vec<Word> {
        self.inputs.iter().map(|input| self.terms.evaluate(input.1, digits)).collect()
    }

    /// It holds on one assignment of the digits for each of the formula's.
    fn rewrite(&mut self, formula: &Formula) -> Formula {
        let (source, mut forms) = (formula.terms(), Vec::<Form>::new());
        for term in source.all() {
            let form = self.on_numerals(source, term, &forms).unwrap_or_else(|| {
                let node = source.node(term).map(|operand| self.plain(&forms[operand.index()], source.sort(operand)));
                let node = self.terms.adopt(source, node);
                Form::Plain(self.terms.build(source.sort(term), node))
            });
            forms.push(form);
        }
        let mut root = self.plain(&forms[formula.root().index()], Sort::Bool);
        for (variable, (form, _)) in formula.variables().iter().zip(self.inputs.clone()) {
            let Form::Numeral(numeral) = form else { continue };
            let is_below_zero = self.is_below_zero(&numeral);
            let has_its_sign = self.terms.binary(Binary::Eq, is_below_zero, numeral.is_negative);
            let is_in_range = variable.ranges.iter().fold(Term::FALSE, |any, &(low, high)| {
                let [low, high] = [low, high].map(|bound| self.constant(bound));
                let outside = [self.less(&numeral, &low), self.less(&high, &numeral)];
                let is_outside = self.terms.or(outside[0], outside[1]);
                self.terms.ite(is_outside, any, Term::TRUE)
            });
            root = [has_its_sign, is_in_range].into_iter().fold(root, |all, more| self.terms.and(all, more));
        }
        self.terms.extract(root)
    }

    /// What a node is, if it can be done on digits.
    fn on_numerals(&mut self, source: &Terms, term: Term, forms: &[Form]) -> Option<Form> {
        let node = source.node(term);
        if let Node::Variable(input) = node {
            return Some(self.inputs[input].0.clone());
        }
        node.operands().any(|operand| matches!(forms[operand.index()], Form::Numeral(_))).then_some(())?;
        let mut numeral = |operand: Term| match &forms[operand.index()] {
            Form::Numeral(numeral) => Some(numeral.clone()),
            Form::Plain(_) => source.as_constant(operand).map(|word| self.constant(word)),
        };
        Some(Form::Numeral(match node {
            Node::Unary(Unary::Convert(Sort::Long), a) => numeral(a)?,
            Node::Unary(op @ (Unary::Neg | Unary::Abs), a) => {
                let (a, least) = (numeral(a)?, source.interval(a).0);
                // The least value of a sort is its own negation.
                let wraps = if op.apply(source.sort(term), least) == least && least < 0 {
                    let least = self.constant(least);
                    self.equal(&a, &least)
                } else {
                    Term::FALSE
                };
                let is_negative = if op == Unary::Neg { self.terms.not(a.is_negative) } else { Term::FALSE };
                Numeral { is_negative: self.terms.or(is_negative, wraps), ..a }
            }
            Node::Binary(op @ (Binary::Div | Binary::Rem), a, b) => {
                let a = numeral(a)?;
                let (low, high) = a.digits.split_at(places(source.as_constant(b)?, self.radix)?.min(a.digits.len()));
                Numeral { is_negative: a.is_negative, digits: if op == Binary::Div { high } else { low }.into() }
            }
            Node::Binary(Binary::Sub, a, b) => {
                let (a, b) = (numeral(a)?, numeral(b)?);
                (a.is_negative == b.is_negative && a.digits.starts_with(&b.digits)).then_some(())?;
                let zeros = vec![self.terms.int(0); b.digits.len()];
                Numeral { digits: [&zeros, &a.digits[zeros.len()..]].concat().into(), ..a }
            }
            Node::Binary(op @ (Binary::Lt | Binary::Eq), a, b) => {
                let (a, b) = (numeral(a)?, numeral(b)?);
                return Some(Form::Plain(if op == Binary::Lt { self.less(&a, &b) } else { self.equal(&a, &b) }));
            }
            Node::Ite(selector, a, b) => {
                let (a, b) = (numeral(a)?, numeral(b)?);
                let selector = self.plain(&forms[selector.index()], Sort::Bool);
                let digits = self.paired(&a, &b).into_iter().map(|(a, b)| self.terms.ite(selector, a, b)).collect();
                Numeral { digits, is_negative: self.terms.ite(selector, a.is_negative, b.is_negative) }
            }
            _ => return None,
        }))
    }

    fn constant(&mut self, word: Word) -> Numeral {
        let rests = std::iter::successors(Some(word.unsigned_abs()), |rest| Some(rest / self.radix));
        let digits: Vec<u64> = rests.take_while(|&rest| rest > 0).map(|rest| rest % self.radix).collect();
        Numeral {
            is_negative: Term::bool(word < 0),
            digits: digits.into_iter().map(|it| self.terms.int(it as i32)).collect(),
        }
    }

    fn plain(&mut self, form: &Form, sort: Sort) -> Term {
        let numeral = match form {
            Form::Plain(term) => return *term,
            Form::Numeral(numeral) => numeral,
        };
        let (terms, radix) = (&mut self.terms, self.radix as Word);
        let size = numeral.digits.iter().rev().fold(terms.constant(sort, 0), |size, &digit| {
            let (radix, digit) = (terms.constant(sort, radix), terms.unary(Unary::Convert(sort), digit));
            let shifted = terms.binary(Binary::Mul, size, radix);
            terms.binary(Binary::Add, shifted, digit)
        });
        let negated = terms.unary(Unary::Neg, size);
        terms.ite(numeral.is_negative, negated, size)
    }

    fn paired(&mut self, a: &Numeral, b: &Numeral) -> Vec<(Term, Term)> {
        let zero = self.terms.int(0);
        let digit = |numeral: &Numeral, at: usize| numeral.digits.get(at).copied().unwrap_or(zero);
        (0..a.digits.len().max(b.digits.len())).map(|at| (digit(a, at), digit(b, at))).collect()
    }

    /// Whether the first has the smaller size, and whether the sizes are equal.
    fn compare_sizes(&mut self, a: &Numeral, b: &Numeral) -> (Term, Term) {
        self.paired(a, b).into_iter().fold((Term::FALSE, Term::TRUE), |(is_less, is_equal), (a, b)| {
            let [here_less, here_equal] = [Binary::Lt, Binary::Eq].map(|op| self.terms.binary(op, a, b));
            (self.terms.ite(here_equal, is_less, here_less), self.terms.and(is_equal, here_equal))
        })
    }

    fn is_below_zero(&mut self, numeral: &Numeral) -> Term {
        let zero = self.constant(0);
        let is_zero = self.compare_sizes(numeral, &zero).1;
        self.terms.ite(is_zero, Term::FALSE, numeral.is_negative)
    }

    fn equal(&mut self, a: &Numeral, b: &Numeral) -> Term {
        let signs = [a, b].map(|numeral| self.is_below_zero(numeral));
        let (has_same_sign, has_same_size) =
            (self.terms.binary(Binary::Eq, signs[0], signs[1]), self.compare_sizes(a, b).1);
        self.terms.and(has_same_sign, has_same_size)
    }

    fn less(&mut self, a: &Numeral, b: &Numeral) -> Term {
        let [a_is_negative, b_is_negative] = [a, b].map(|numeral| self.is_below_zero(numeral));
        let (is_smaller, is_larger) = (self.compare_sizes(a, b).0, self.compare_sizes(b, a).0);
        let if_negative = self.terms.ite(b_is_negative, is_larger, Term::TRUE);
        let otherwise = self.terms.ite(b_is_negative, Term::FALSE, is_smaller);
        self.terms.ite(a_is_negative, if_negative, otherwise)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::random;

    /// A random condition on the digits of two inputs.
    fn condition(terms: &mut Terms, rng: &mut fastrand::Rng, radix: i32) -> Term {
        let mut values = vec![terms.variable(0), terms.variable(1)];
        let mut conditions = vec![Term::TRUE];
        for _ in 0..12 {
            let [a, b] = [(); 2].map(|()| values[rng.usize(..values.len())]);
            let (power, bound) = (terms.int(radix.pow(rng.u32(1..=2))), terms.int(rng.i32(-12..=12)));
            let rest = terms.binary(Binary::Rem, a, power);
            let value = match rng.u8(..7) {
                0 | 1 => terms.binary(Binary::Div, a, power),
                2 => rest,
                3 => terms.unary(if rng.bool() { Unary::Abs } else { Unary::Neg }, a),
                4 => terms.binary(Binary::Sub, a, if rng.bool() { rest } else { b }),
                _ => terms.ite(conditions[rng.usize(..conditions.len())], a, b),
            };
            values.push(value);
            conditions.push(terms.binary(
                if rng.bool() { Binary::Lt } else { Binary::Eq },
                value,
                if rng.bool() { bound } else { b },
            ));
        }
        conditions.into_iter().rev().take(4).fold(Term::FALSE, |odd, more| terms.binary(Binary::Xor, odd, more))
    }

    #[test]
    fn each_input_is_one_row_of_digits_with_the_same_answer() {
        for seed in 0..random::seeds(60) {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (radix, low) = (if rng.bool() { 10 } else { 3 }, rng.i64(-150..20));
            let variables =
                vec![Variable::between(Sort::Int, low, low + rng.i64(30..200)), Variable::between(Sort::Int, -1, 1)];
            let mut terms = Terms::new(variables.clone());
            let root = condition(&mut terms, &mut rng, radix);
            let formula = terms.extract(root);
            let mut rewriter = Rewriter::new(&formula, radix as u64, |input| input == 0);
            let digits = rewriter.rewrite(&formula);
            let members = |formula: &Formula| -> Vec<_> {
                random::all_assignments(formula.variables()).into_iter().filter(|input| formula.holds(input)).collect()
            };
            let mut found: Vec<_> = members(&digits).iter().map(|row| rewriter.assignment(row)).collect();
            let mut expected = members(&formula);
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "seed {seed}");
        }
    }

    #[test]
    fn the_least_int_stays_negative() {
        let mut terms = Terms::new(vec![Variable::between(Sort::Int, i32::MIN.into(), i32::MAX.into())]);
        let (n, [zero, ten]) = (terms.variable(0), [0, 10].map(|value| terms.int(value)));
        let size = terms.unary(Unary::Abs, n);
        let digit = terms.binary(Binary::Rem, size, ten);
        let root = terms.binary(Binary::Lt, digit, zero);
        let rows = &[CounterRow { name: "digits", start: engine, shares: [1, 1] }];
        let (budget, ledger) = (&mut crate::budget::Budget::new(1 << 30), &mut Ledger::default());
        let models =
            engines::count(&terms.extract(root), rows, None, &Controls::default(), budget, ledger).unwrap().models;
        assert_eq!(models, Models { count: 1.into(), witness: Some(vec![i32::MIN.into()]) });
    }
}

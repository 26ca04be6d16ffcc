//! Proves that a loop cannot be left within `max_steps` turns, though its state never repeats.
//!
//! This is the loop that counts the wrong variable, or the wrong way. Each register is taken to be fixed, to drift by a
//! bounded amount on each turn, or to be anything, and the loop's exits are tested on those ranges. The run may yet
//! throw, so all that follows is that it does not return, and only if nothing around it catches.

use std::collections::BTreeMap;

use crate::budget::Work;
use crate::ir::{Binary, Body, Instr, Label, Operand, Reg, Sort, Unary};
use crate::term::{Term, Terms};

pub(super) const WORK_OF_A_PROOF: Work = 5000;
/// Within these limits a drift cannot overflow a `long`.
const MOST_TURNS: u64 = 1 << 22;
const LONGEST_LOOP: usize = 400;
const MOST_PASSES: usize = 6;

/// The registers as they are at the loop's head.
pub(super) trait Registers {
    fn terms(&mut self) -> &mut Terms;
    fn value(&mut self, register: Reg, sort: Sort) -> Option<Term>;
    /// The length of the array in a register, or with `is_text`, of the string.
    fn length(&mut self, register: Reg, is_text: bool) -> Option<Term>;
}

/// What a register holds on every turn.
#[derive(Clone, Copy, PartialEq)]
enum Value {
    /// What this register holds now.
    Held(Reg),
    Fixed(Term),
    Within(Range),
    Test(Test),
    Any,
}

/// Its ends are `long`s, and mean nothing unless it `is_valid`.
#[derive(Clone, Copy, PartialEq)]
struct Range {
    low: Term,
    high: Term,
    is_valid: Term,
}

#[derive(Clone, Copy, PartialEq)]
struct Test {
    may_hold: Term,
    may_fail: Term,
}

const EITHER: Test = Test { may_hold: Term::TRUE, may_fail: Term::TRUE };

/// For each register that the loop writes, its sort and what each write adds to it, or `None` if some write does more.
type Changes = BTreeMap<Reg, Option<(Sort, Vec<Term>)>>;

/// When the loop that ends at `repeat` cannot be left in `turns` turns.
pub(super) fn diverges(body: &Body, repeat: Label, turns: u64, registers: &mut dyn Registers) -> Term {
    let Instr::Repeat { head } = body.code[repeat as usize] else { return Term::FALSE };
    let is_guarded = body.handlers.iter().any(|handler| handler.from <= repeat && head < handler.to);
    if is_guarded || turns > MOST_TURNS || (repeat - head) as usize > LONGEST_LOOP {
        return Term::FALSE;
    }
    let mut assumed = Changes::new();
    for _ in 0..MOST_PASSES {
        let mut pass = Pass { registers, turns, assumed: &assumed, found: Changes::new() };
        let may_leave = pass.may_leave(body, head, repeat);
        if may_leave == Term::TRUE || pass.found == assumed {
            return registers.terms().not(may_leave);
        }
        assumed = pass.found;
    }
    Term::FALSE
}

/// Whether an exception at this instruction may be caught in its own frame.
pub(super) fn may_catch(body: &Body, at: Label) -> bool {
    body.handlers.iter().any(|handler| (handler.from..handler.to).contains(&at))
}

/// One walk through the loop. It is sound once the changes that it finds are those that it assumed.
struct Pass<'a, 'r> {
    registers: &'a mut (dyn Registers + 'r),
    turns: u64,
    assumed: &'a Changes,
    found: Changes,
}

/// When control may be at some instruction, and what the registers hold there.
#[derive(Clone)]
struct Arrival {
    may_happen: Term,
    values: Vec<Value>,
}

impl Pass<'_, '_> {
    fn may_leave(&mut self, body: &Body, head: Label, repeat: Label) -> Term {
        let at_head: Vec<Value> = (0..body.registers).map(|register| self.at_head(Reg(register))).collect();
        let code = &body.code[head as usize..=repeat as usize];
        let is_head = |at| code.iter().any(|instr| matches!(*instr, Instr::Repeat { head } if head == at));
        let mut waiting = BTreeMap::from([(head, Arrival { may_happen: Term::TRUE, values: Vec::new() })]);
        let mut may_leave = Term::FALSE;
        while let Some((at, mut here)) = waiting.pop_first() {
            let instr = &body.code[at as usize];
            if at > repeat || matches!(instr, Instr::Return { .. }) {
                may_leave = self.registers.terms().or(may_leave, here.may_happen);
                continue;
            }
            if is_head(at) {
                here.values.clone_from(&at_head);
            }
            if let Some(written) = instr.written() {
                here.values[usize::from(written.0)] = self.write(written, instr, &here.values);
            }
            for (target, condition) in self.ways_on(instr, at, &here.values) {
                let may_happen = self.registers.terms().and(here.may_happen, condition);
                if may_happen != Term::FALSE {
                    self.arrive(&mut waiting, target, Arrival { may_happen, values: here.values.clone() });
                }
            }
        }
        may_leave
    }

    fn arrive(&mut self, waiting: &mut BTreeMap<Label, Arrival>, at: Label, new: Arrival) {
        let Some(old) = waiting.get_mut(&at) else { return drop(waiting.insert(at, new)) };
        old.may_happen = self.registers.terms().or(old.may_happen, new.may_happen);
        old.values.iter_mut().zip(new.values).filter(|(old, new)| **old != *new).for_each(|(old, _)| *old = Value::Any);
    }

    /// The ways forward. A way back needs no walking, since a loop's head already stands for every turn.
    fn ways_on(&mut self, instr: &Instr, at: Label, values: &[Value]) -> Vec<(Label, Term)> {
        if let Instr::Branch { condition, when, target, .. } = *instr {
            let Test { may_hold, may_fail } = self.test(condition, values);
            let [taken, skipped] = if when { [may_hold, may_fail] } else { [may_fail, may_hold] };
            return vec![(target, taken), (at + 1, skipped)];
        }
        let targets = instr.jumps().into_iter().chain(instr.falls_through().then_some(at + 1));
        targets.filter(|&target| target > at).map(|target| (target, Term::TRUE)).collect()
    }

    fn at_head(&mut self, register: Reg) -> Value {
        match self.assumed.get(&register) {
            None => Value::Held(register),
            Some(None) => Value::Any,
            Some(Some((sort, steps))) => self.drift(register, *sort, steps).map_or(Value::Any, Value::Within),
        }
    }

    /// Each write happens at most once between two steps. Past the range of `int` nothing is claimed.
    fn drift(&mut self, register: Reg, sort: Sort, steps: &[Term]) -> Option<Range> {
        let now = self.registers.value(register, sort)?;
        let terms = self.registers.terms();
        let [zero, turns, least, most] =
            [0, self.turns as i64 + 1, i32::MIN.into(), i32::MAX.into()].map(|word| terms.constant(Sort::Long, word));
        let mut ends = [widened(terms, now); 2];
        let mut must_fit = vec![ends[0]];
        for &step in steps {
            must_fit.push(step);
            for (end, side) in ends.iter_mut().zip([Binary::Min, Binary::Max]) {
                let toward = terms.binary(side, step, zero);
                let distance = terms.binary(Binary::Mul, toward, turns);
                *end = terms.binary(Binary::Add, *end, distance);
            }
        }
        let is_valid = must_fit.into_iter().chain(ends).fold(Term::TRUE, |all, value| {
            let fits = [(least, value), (value, most)].map(|(a, b)| terms.binary(Binary::Le, a, b));
            fits.into_iter().fold(all, |all, fits| terms.and(all, fits))
        });
        Some(Range { low: ends[0], high: ends[1], is_valid })
    }

    /// Notes the write, and gives the register's new value.
    fn write(&mut self, written: Reg, instr: &Instr, values: &[Value]) -> Value {
        let step = self.step(written, instr, values);
        let change = self.found.entry(written).or_insert(step.map(|(sort, _)| (sort, Vec::new())));
        match (change.as_mut(), step) {
            (Some((sort, steps)), Some((its_sort, step))) if *sort == its_sort => steps.push(step),
            _ => *change = None,
        }
        if step.is_some() && matches!(self.assumed.get(&written), Some(Some(_))) {
            return values[usize::from(written.0)];
        }
        self.result(instr, values).unwrap_or(Value::Any)
    }

    /// What the instruction adds to its own register, as a `long`, if that is the same on every turn.
    fn step(&mut self, written: Reg, instr: &Instr, values: &[Value]) -> Option<(Sort, Term)> {
        let Instr::Binary { op: op @ (Binary::Add | Binary::Sub), sort, left, right, .. } = *instr else { return None };
        let amount = self.fixed(right, sort, values).filter(|_| sort.is_integer() && left == Operand::Reg(written))?;
        let terms = self.registers.terms();
        let amount = widened(terms, amount);
        Some((sort, if op == Binary::Sub { terms.unary(Unary::Neg, amount) } else { amount }))
    }

    fn result(&mut self, instr: &Instr, values: &[Value]) -> Option<Value> {
        let mut length = |of, is_text| match read(of, values) {
            Value::Held(register) => self.registers.length(register, is_text).map(Value::Fixed),
            _ => None,
        };
        match *instr {
            Instr::Length { array, .. } => length(array, false),
            Instr::Call { ref callee, ref arguments, .. } => {
                let is_length = (&*callee.class, &*callee.selector) == ("java.lang.String", "length()");
                length(*arguments.first().filter(|_| is_length)?, true)
            }
            Instr::Move { src: Operand::Const(sort, word), .. } => {
                Some(Value::Fixed(self.registers.terms().constant(sort, word)))
            }
            Instr::Move { src, .. } => Some(read(src, values)),
            Instr::Unary { op, sort, src, .. } => match (op, read(src, values)) {
                (Unary::Convert(Sort::Long), within @ Value::Within(_)) => Some(within),
                (Unary::Not, Value::Test(test)) => {
                    Some(Value::Test(Test { may_hold: test.may_fail, may_fail: test.may_hold }))
                }
                _ => self.fixed(src, sort, values).map(|term| Value::Fixed(self.registers.terms().unary(op, term))),
            },
            Instr::Binary { op, sort, left, right, .. } => self.binary(op, sort, [left, right], values),
            _ => None,
        }
    }

    fn binary(&mut self, op: Binary, sort: Sort, [left, right]: [Operand; 2], values: &[Value]) -> Option<Value> {
        let is_shift = matches!(op, Binary::Shl | Binary::Shr | Binary::Ushr);
        let fixed =
            self.fixed(left, sort, values).zip(self.fixed(right, if is_shift { Sort::Int } else { sort }, values));
        if let Some((left, right)) = fixed {
            return Some(Value::Fixed(self.registers.terms().binary(op, left, right)));
        }
        if !(op.is_comparison() && sort.is_integer()) {
            return None;
        }
        if left == right {
            return Some(Value::Fixed(Term::bool(matches!(op, Binary::Eq | Binary::Le))));
        }
        let (left, right) = self.range(left, sort, values).zip(self.range(right, sort, values))?;
        Some(Value::Test(compare(self.registers.terms(), op, left, right)))
    }

    fn fixed(&mut self, operand: Operand, sort: Sort, values: &[Value]) -> Option<Term> {
        match (operand, read(operand, values)) {
            (Operand::Const(sort, word), _) => Some(self.registers.terms().constant(sort, word)),
            (_, Value::Held(register)) => self.registers.value(register, sort),
            (_, Value::Fixed(term)) => Some(term).filter(|&term| self.registers.terms().sort(term) == sort),
            _ => None,
        }
    }

    fn range(&mut self, operand: Operand, sort: Sort, values: &[Value]) -> Option<Range> {
        if let Value::Within(range) = read(operand, values) {
            return Some(range);
        }
        let value = self.fixed(operand, sort, values)?;
        let value = widened(self.registers.terms(), value);
        Some(Range { low: value, high: value, is_valid: Term::TRUE })
    }

    fn test(&mut self, operand: Operand, values: &[Value]) -> Test {
        if let Value::Test(test) = read(operand, values) {
            return test;
        }
        let fixed = self.fixed(operand, Sort::Bool, values);
        fixed.map_or(EITHER, |holds| Test { may_hold: holds, may_fail: self.registers.terms().not(holds) })
    }
}

fn read(operand: Operand, values: &[Value]) -> Value {
    if let Operand::Reg(register) = operand { values[usize::from(register.0)] } else { Value::Any }
}

fn widened(terms: &mut Terms, value: Term) -> Term {
    if terms.sort(value) == Sort::Long { value } else { terms.unary(Unary::Convert(Sort::Long), value) }
}

fn compare(terms: &mut Terms, op: Binary, a: Range, b: Range) -> Test {
    let [may_be_less, may_be_greater, may_be_at_most, may_be_at_least] =
        [(Binary::Lt, a, b), (Binary::Lt, b, a), (Binary::Le, a, b), (Binary::Le, b, a)]
            .map(|(op, left, right)| terms.binary(op, left.low, right.high));
    let may_be_equal = terms.and(may_be_at_most, may_be_at_least);
    let ways = match op {
        Binary::Lt => [may_be_less, may_be_at_least],
        Binary::Le => [may_be_at_most, may_be_greater],
        Binary::Eq => [may_be_equal, Term::TRUE],
        _ => [Term::TRUE, may_be_equal],
    };
    let is_valid = terms.and(a.is_valid, b.is_valid);
    let is_void = terms.not(is_valid);
    let [may_hold, may_fail] = ways.map(|way| terms.or(way, is_void));
    Test { may_hold, may_fail }
}

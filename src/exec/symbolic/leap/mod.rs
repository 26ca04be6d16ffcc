//! Takes many turns of a counted loop, or many levels of a simple recursion, at once (loop acceleration).
//!
//! Where each register is a polynomial in the number of the turn (`turn`), a few turns give its differences, and Newton's
//! formula gives its value after any number. The tests are linear, so they say how many turns are sure to be taken. The
//! last turn, and any on which a counter wraps round, are left to run as usual.

mod turn;

use std::rc::Rc;

use super::Executor;
use super::state::{Next, State};
use super::value::Val;
use crate::budget::Work;
use crate::exec::Ending;
use crate::exec::rules::Fault;
use crate::ir::{Binary, Instr, Label, Operand, Reg, Sort, Unary, Word};
use crate::link::Code;
use crate::term::{Term, Terms, whole};
use turn::{HIGHEST_DEGREE, Turn};

/// How long a loop or a recursion is overdue when a leap is tried. A loop that repeats its state is known by then.
pub(super) const TIME_TO_LEAP: u32 = 4;
/// Fewer turns are better unrolled.
const SHORTEST_LEAP: Word = 40;
/// The ways to choose three of so many turns fit a `long`, as do the values of a counter over them.
const LONGEST_LEAP: Word = 1 << 21;
const LARGEST_COUNTER: u64 = 1 << 60;
const LARGEST_STEP: u64 = 1 << 31;
const WORK_OF_A_LEAP: Work = 20_000;

/// The first few turns from some state.
struct Trial {
    /// The registers at the start of each.
    starts: Vec<Vec<Val>>,
    /// Longs: how many turns pass every test, and how many pass before a value that matters wraps round.
    until_exit: Term,
    until_wrap: Term,
}

/// A number that grows by the same amount on each turn. Both its terms are `long`s.
#[derive(Clone, Copy)]
struct Line {
    start: Term,
    slope: Term,
    /// The sort in which it wraps round.
    sort: Sort,
}

impl Executor<'_> {
    /// The state stands at a loop's `Repeat`, and has taken its step.
    pub(super) fn leap_in_loop(&mut self, state: &mut State, head: Label) -> Result<(), Next> {
        let Some(turn) = Turn::of_loop(&state.frame.code, head, state.frame.pc) else { return Ok(()) };
        self.store.afford(WORK_OF_A_LEAP)?;
        let Some(trial) = self.trial(&turn, state.frame.registers.clone(), false) else { return Ok(()) };
        let turns = self.store.terms.binary(Binary::Min, trial.until_exit, trial.until_wrap);
        let Some(turns) = self.worth_leaping(turns, self.job.max_steps) else { return Ok(()) };
        self.take_steps(state, turns)?;
        for (register, value) in self.after(&turn, &trial, turns) {
            state.set(register, value);
        }
        Ok(())
    }

    /// The state stands at a call that has been admitted. If a method has been calling itself for long enough, gives the
    /// arguments of a deeper call, and what the levels in between add to its result.
    pub(super) fn leap_if_due(
        &mut self,
        state: &mut State,
        callee: &Rc<Code>,
        arguments: &[Val],
    ) -> Result<Option<(Vec<Val>, Val)>, Next> {
        let is_due = state.frame.height == self.patience + TIME_TO_LEAP && self.may_hand_over();
        let is_due = is_due && Rc::ptr_eq(callee, &state.frame.code) && callee.is_metered();
        let Some(turn) = is_due.then(|| Turn::of_recursion(&callee.body, state.frame.pc)).flatten() else {
            return Ok(None);
        };
        self.store.afford(WORK_OF_A_LEAP)?;
        let mut registers = arguments.to_vec();
        registers.resize(turn.registers, Val::Null);
        let Some(trial) = self.trial(&turn, registers.clone(), true) else { return Ok(None) };
        let room = self.job.max_depth - state.frame.depth - 1;
        let Some(levels) = self.worth_leaping(trial.until_exit, room.into()) else { return Ok(None) };
        // A frame's depth is a plain number, so no call may follow the deeper one.
        let is_all = self.store.terms.binary(Binary::Lt, levels, trial.until_wrap);
        self.store.require(state, is_all, |_, _| Next::UNKNOWN)?;
        self.take_steps(state, levels)?;
        let room = self.store.terms.constant(Sort::Long, room.into());
        let fits = self.store.terms.binary(Binary::Le, levels, room);
        self.store.require_or_throw(state, fits, Fault::Stack)?;
        for (Reg(register), value) in self.after(&turn, &trial, levels) {
            registers[usize::from(register)] = value;
        }
        Ok(Some((registers[..arguments.len()].to_vec(), registers[turn.registers - 1])))
    }

    /// A deeper call's result, with what [`Executor::leap_if_due`] said is added to it.
    pub(super) fn with_added(&mut self, next: Next, added: Val) -> Next {
        let (Next::Return(result), Val::Term(added)) = (&next, added) else { return next };
        let result = self.store.term(*result, self.store.terms.sort(added));
        Next::Return(Val::Term(self.store.terms.binary(Binary::Add, result, added)))
    }

    /// The turns, but no more than one past a limit.
    fn worth_leaping(&mut self, turns: Term, limit: u64) -> Option<Term> {
        let [none, most] = [0, limit.min(1 << 40) as Word + 1].map(|word| self.store.terms.constant(Sort::Long, word));
        let turns = self.store.terms.binary(Binary::Min, turns, most);
        let turns = self.store.terms.binary(Binary::Max, turns, none);
        let is_countable = self.job.max_steps < 1 << 30;
        Some(turns).filter(|&turns| {
            is_countable && (SHORTEST_LEAP..LONGEST_LEAP).contains(&self.store.terms.interval(turns).1)
        })
    }

    fn take_steps(&mut self, state: &mut State, count: Term) -> Result<(), Next> {
        let count = self.store.terms.unary(Unary::Convert(Sort::Int), count);
        state.steps = self.step_counts.add(state.steps, count, self.store.terms.interval(count).1 as u32);
        let (at, is_within) = (state.frame.span(), self.has_steps_left(state));
        self.store.require(state, is_within, |_, _| Next::End(Ending::TooSlow { at }))
    }

    /// The registers that change, after some turns: the sum of each difference times a binomial coefficient.
    fn after(&mut self, turn: &Turn, trial: &Trial, turns: Term) -> Vec<(Reg, Val)> {
        let mut choices = vec![self.store.terms.constant(Sort::Long, 1)];
        for chosen in 1..=turn.carried.iter().map(|carried| Word::from(carried.1)).max().unwrap_or(0) {
            let left = with_constant(self.store.terms, Binary::Sub, turns, chosen - 1);
            let product = self.store.terms.binary(Binary::Mul, choices[choices.len() - 1], left);
            choices.push(with_constant(self.store.terms, Binary::Div, product, chosen));
        }
        let value = |&(register, degree): &(Reg, u8)| {
            let values: Vec<Val> = trial.starts.iter().map(|start| start[usize::from(register.0)]).collect();
            let (1.., Val::Term(typed)) = (degree, values[1]) else { return (register, values[0]) };
            let sort = self.store.terms.sort(typed);
            let mut differences: Vec<Term> =
                values[..=usize::from(degree)].iter().map(|&it| self.store.term(it, sort)).collect();
            let mut total = self.store.terms.constant(sort, 0);
            for &choice in &choices[..=usize::from(degree)] {
                let choice = self.store.terms.unary(Unary::Convert(sort), choice);
                let part = self.store.terms.binary(Binary::Mul, differences[0], choice);
                total = self.store.terms.binary(Binary::Add, total, part);
                differences =
                    differences.windows(2).map(|pair| self.store.terms.binary(Binary::Sub, pair[1], pair[0])).collect();
            }
            (register, Val::Term(total))
        };
        turn.carried.iter().map(value).collect()
    }

    /// `None` unless it is known which way each tested or widened value moves, and some test's sides move differently.
    /// With `checks_the_exit`, the bound on wrapping round also holds for the turn on which a test fails.
    fn trial(&mut self, turn: &Turn, registers: Vec<Val>, checks_the_exit: bool) -> Option<Trial> {
        let endless = self.store.terms.constant(Sort::Long, Word::MAX);
        let mut trial = Trial { starts: vec![registers], until_exit: endless, until_wrap: endless };
        // The operands of each instruction on the first turn, and their slopes once the second has shown them.
        let mut lines: Vec<Vec<Line>> = vec![Vec::new(); turn.code.len()];
        let mut is_moving = false;
        for number in 0..Word::from(HIGHEST_DEGREE) {
            let mut registers = trial.starts[trial.starts.len() - 1].clone();
            for (at, instr) in turn.code.iter().enumerate() {
                let varies = turn.degrees[at] != [0; 2];
                let value = match *instr {
                    Instr::Move { src, .. } => self.value_in(&registers, src),
                    Instr::Unary { op, sort, src, .. } => {
                        let operand = self.term_in(&registers, src, sort);
                        if op == Unary::Convert(Sort::Long) && turn.degrees[at][0] == 1 {
                            // A widened counter is carried on along its line, which is true until it wraps round.
                            self.observe(&mut lines[at], &[operand], number)?;
                            if number == 1 {
                                self.stop_before_wrap(&mut trial, lines[at][0])?;
                            }
                            let grown = with_constant(self.store.terms, Binary::Mul, lines[at][0].slope, number);
                            Val::Term(self.store.terms.binary(Binary::Add, lines[at][0].start, grown))
                        } else {
                            Val::Term(self.store.terms.unary(op, operand))
                        }
                    }
                    Instr::Binary { op, sort, left, right, .. } => {
                        let is_shift = matches!(op, Binary::Shl | Binary::Shr | Binary::Ushr);
                        let left = self.term_in(&registers, left, sort);
                        let right = self.term_in(&registers, right, if is_shift { Sort::Int } else { sort });
                        if op.is_comparison() && turn.degrees[at].iter().all(|&degree| degree <= 1) && varies {
                            self.observe(&mut lines[at], &[left, right], number)?;
                        }
                        Val::Term(self.store.terms.binary(op, left, right))
                    }
                    Instr::Branch { condition, when, .. } if number == 1 => {
                        let turns = match turn.code[at.saturating_sub(1)] {
                            _ if !varies => {
                                let (holds, none) = (
                                    self.term_in(&registers, condition, Sort::Bool),
                                    self.store.terms.constant(Sort::Long, 0),
                                );
                                if when {
                                    self.store.terms.ite(holds, endless, none)
                                } else {
                                    self.store.terms.ite(holds, none, endless)
                                }
                            }
                            Instr::Binary { dst, op, .. } if Operand::Reg(dst) == condition => {
                                let [left, right] = lines[at - 1][..] else { return None };
                                let closing = self.store.terms.binary(Binary::Sub, left.slope, right.slope);
                                let (least, most) = self.store.terms.interval(closing);
                                is_moving |= least > 0 || most < 0;
                                // A counter that has yet to pass a fixed bound has not wrapped round.
                                let nears =
                                    matches!(op, Binary::Lt | Binary::Le) && if when { least > 0 } else { most < 0 };
                                let has_bound =
                                    [left, right].iter().any(|line| self.store.terms.interval(line.slope) == (0, 0));
                                if checks_the_exit || !(nears && has_bound) {
                                    [left, right]
                                        .into_iter()
                                        .try_for_each(|line| self.stop_before_wrap(&mut trial, line))?;
                                }
                                turns_while(self.store.terms, op, when, [left, right])?
                            }
                            _ => return None,
                        };
                        trial.until_exit = self.store.terms.binary(Binary::Min, trial.until_exit, turns);
                        continue;
                    }
                    _ => continue,
                };
                registers[usize::from(instr.written()?.0)] = value;
            }
            trial.starts.push(registers);
        }
        is_moving.then_some(trial)
    }

    /// Notes linear operands on the first turn, and their slopes on the second.
    fn observe(&mut self, lines: &mut Vec<Line>, operands: &[Term], number: Word) -> Option<()> {
        for (at, &operand) in operands.iter().enumerate().filter(|_| number < 2) {
            let sort = self.store.terms.sort(operand);
            if number == 0 {
                lines.push(Line {
                    start: self.widened(operand, LARGEST_COUNTER)?,
                    slope: self.store.terms.constant(Sort::Long, 0),
                    sort,
                });
            } else {
                let first = self.store.terms.unary(Unary::Convert(sort), lines[at].start);
                let step = self.store.terms.binary(Binary::Sub, operand, first);
                lines[at].slope = self.widened(step, LARGEST_STEP)?;
            }
        }
        Some(())
    }

    fn widened(&mut self, term: Term, largest: u64) -> Option<Term> {
        let (low, high) = self.store.terms.interval(term);
        (low.unsigned_abs().max(high.unsigned_abs()) <= largest)
            .then(|| self.store.terms.unary(Unary::Convert(Sort::Long), term))
    }

    fn stop_before_wrap(&mut self, trial: &mut Trial, line: Line) -> Option<()> {
        if line.sort == Sort::Int {
            let [least, most, slope] =
                [whole(Sort::Int).0, whole(Sort::Int).1, 0].map(|word| self.store.terms.constant(Sort::Long, word));
            for sides in [[Line { start: least, slope, ..line }, line], [line, Line { start: most, slope, ..line }]] {
                let turns = turns_while(self.store.terms, Binary::Le, true, sides)?;
                trial.until_wrap = self.store.terms.binary(Binary::Min, trial.until_wrap, turns);
            }
        }
        Some(())
    }

    fn value_in(&mut self, registers: &[Val], operand: Operand) -> Val {
        match operand {
            Operand::Reg(Reg(register)) => registers[usize::from(register)],
            Operand::Const(sort, word) => Val::Term(self.store.terms.constant(sort, word)),
            Operand::Null => Val::Null,
        }
    }

    fn term_in(&mut self, registers: &[Val], operand: Operand, sort: Sort) -> Term {
        let value = self.value_in(registers, operand);
        self.store.term(value, sort)
    }
}

fn with_constant(terms: &mut Terms, op: Binary, term: Term, word: Word) -> Term {
    let constant = terms.constant(Sort::Long, word);
    terms.binary(op, term, constant)
}

/// For how many turns in a row a comparison has the value `holds`. Less than none means none. `None` if it
/// depends on the input whether the sides move toward each other.
fn turns_while(terms: &mut Terms, op: Binary, holds: bool, [left, right]: [Line; 2]) -> Option<Term> {
    let (op, left, right) = match (op, holds) {
        (_, true) => (op, left, right),
        (Binary::Lt, _) => (Binary::Le, right, left),
        (Binary::Le, _) => (Binary::Lt, right, left),
        (Binary::Eq, _) => (Binary::Ne, left, right),
        _ => (Binary::Eq, left, right),
    };
    let (gap, closing) =
        (terms.binary(Binary::Sub, right.start, left.start), terms.binary(Binary::Sub, left.slope, right.slope));
    let (holds_now, (least, most)) = (terms.binary(op, left.start, right.start), terms.interval(closing));
    let [none, one, endless] = [0, 1, Word::MAX].map(|word| terms.constant(Sort::Long, word));
    Some(match op {
        Binary::Lt | Binary::Le if least > 0 => {
            let room = with_constant(terms, Binary::Sub, gap, (op == Binary::Lt).into());
            let rounded_up = terms.binary(Binary::Add, room, closing);
            terms.binary(Binary::Div, rounded_up, closing)
        }
        Binary::Lt | Binary::Le if most <= 0 => terms.ite(holds_now, endless, none),
        _ if (least, most) == (0, 0) => terms.ite(holds_now, endless, none),
        Binary::Eq if least > 0 || most < 0 => terms.ite(holds_now, one, none),
        Binary::Ne if least > 0 || most < 0 => {
            let [turns, rest] = [Binary::Div, Binary::Rem].map(|op| terms.binary(op, gap, closing));
            let (is_ahead, is_hit) = (terms.binary(Binary::Le, none, turns), terms.binary(Binary::Eq, rest, none));
            let meets = terms.and(is_ahead, is_hit);
            terms.ite(meets, turns, endless)
        }
        _ => return None,
    })
}

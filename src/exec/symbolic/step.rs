//! One instruction, on one state. Calls are in `calls`.

use super::Executor;
use super::state::{Next, Split, State};
use super::value::{STATICS, Val};
use crate::exec::PathId;
use crate::exec::rules::{self, Fault};
use crate::ir::{Binary, Instr, Label, Operand, Sort, Unary, switch_target};
use crate::term::Term;

impl Executor<'_> {
    /// An `Err` is a way out that needs no more of the instruction, so that `?` can take it.
    pub(super) fn step(&mut self, state: &mut State, instr: &Instr) -> Result<Next, Next> {
        match *instr {
            Instr::Jump { target } => return Ok(Next::Go(target)),
            Instr::Branch { condition, when, target, is_decision } => {
                return Ok(self.branch(state, condition, (when, target), is_decision));
            }
            Instr::Switch { value, ref cases, default, is_decision } => {
                return Ok(self.switch(state, value, (cases, default), is_decision));
            }
            Instr::Repeat { head } => return self.repeat(state, head),
            Instr::Return { value } => {
                return Ok(Next::Return(value.map_or(Val::Null, |value| self.store.operand(state, value))));
            }
            Instr::Throw { exception } => {
                let exception = self.store.dereference_operand(state, exception)?;
                return Ok(Next::Throw(self.store.reference(exception), None));
            }
            Instr::SetField { object, ref field, value } => self.store.set_field(state, object, field, value)?,
            Instr::SetStatic { value, .. } => {
                let (slot, value) = (self.store.slot(state)?, self.store.operand(state, value));
                self.store.write(state, (Term::TRUE, STATICS), slot, value);
            }
            Instr::SetItem { array, index, value } => self.store.set_item(state, array, index, value)?,
            Instr::CheckCast { object, .. } => self.store.check_cast(state, object)?,
            _ => {
                let value = self.evaluate(state, instr)?;
                instr.written().into_iter().for_each(|dst| state.set(dst, value));
            }
        }
        Ok(Next::Go(state.frame.pc + 1))
    }

    fn evaluate(&mut self, state: &mut State, instr: &Instr) -> Result<Val, Next> {
        Ok(match *instr {
            Instr::Move { src, .. } => self.store.operand(state, src),
            Instr::Unary { op, sort, src, .. } => Val::Term(self.unary(state, op, sort, src)),
            Instr::Binary { op, sort, left, right, .. } => Val::Term(self.binary(state, op, sort, [left, right])?),
            Instr::Same { left, right, .. } => {
                let [left, right] = [left, right].map(|operand| self.store.operand(state, operand));
                Val::Term(self.store.are_same(state, left, right))
            }
            Instr::Literal { ref text, .. } => self.store.literal(state, text)?,
            Instr::Concat { .. } if self.skips_prints && rules::is_only_printed(&state.frame.code, state.frame.pc) => {
                self.store.new_string(state, None)?
            }
            Instr::Concat { ref pieces, .. } => self.store.concatenate(state, pieces)?,
            Instr::ClassId { .. } => {
                self.store.class(state).map(|class| Val::Term(self.store.terms.int(class.0 as i32)))?
            }
            Instr::New { .. } => self.store.class(state).map(|class| self.store.new_object(state, class, &[]))?,
            Instr::NewArray { length, .. } => {
                let (class, length) = (self.store.class(state)?, self.store.operand_term(state, length, Sort::Int));
                Val::Object(self.store.new_array(state, class, length)?)
            }
            Instr::GetField { object, ref field, .. } => self.store.get_field(state, object, field)?,
            Instr::GetStatic { .. } => self.store.slot(state).map(|slot| self.store.read(state, STATICS, slot))?,
            Instr::Length { array, .. } => self
                .store
                .dereference_operand(state, array)
                .map(|arrays| Val::Term(self.store.length(state, &arrays)))?,
            Instr::GetItem { array, index, .. } => self.store.get_item(state, array, index)?,
            Instr::InstanceOf { object, .. } => {
                let (class, object) = (self.store.class(state)?, self.store.operand(state, object));
                Val::Term(self.store.instances(state, object, class, false)?.0)
            }
            _ => return Err(Next::UNKNOWN),
        })
    }

    fn unary(&mut self, state: &State, op: Unary, sort: Sort, operand: Operand) -> Term {
        let operand = self.store.operand_term(state, operand, sort);
        let result = self.store.terms.unary(op, operand);
        self.cover_unary(state, op, operand, result);
        result
    }

    fn binary(&mut self, state: &mut State, op: Binary, sort: Sort, [left, right]: [Operand; 2]) -> Result<Term, Next> {
        let is_shift = matches!(op, Binary::Shl | Binary::Shr | Binary::Ushr);
        let left = self.store.operand_term(state, left, sort);
        let right = self.store.operand_term(state, right, if is_shift { Sort::Int } else { sort });
        if op.throws_on_zero(sort) {
            let zero = self.store.terms.constant(sort, 0);
            let is_safe = self.store.terms.binary(Binary::Ne, right, zero);
            self.store.require_or_throw(state, is_safe, Fault::Zero)?;
        }
        let result = self.store.terms.binary(op, left, right);
        self.cover_binary(state, op, [left, right], result);
        Ok(result)
    }

    fn branch(
        &mut self,
        state: &mut State,
        condition: Operand,
        (when, target): (bool, Label),
        is_decision: bool,
    ) -> Next {
        let condition = self.store.operand_term(state, condition, Sort::Bool);
        let falls_through = if when { self.store.terms.not(condition) } else { condition };
        if is_decision {
            self.cover_branch(state, condition);
        }
        self.choose(state, &[(falls_through, PathId::FELL_THROUGH)], target, is_decision)
    }

    fn switch(
        &mut self,
        state: &mut State,
        value: Operand,
        (cases, default): (&[(i32, Label)], Label),
        is_decision: bool,
    ) -> Next {
        let value = self.store.operand_term(state, value, Sort::Int);
        if let Some(word) = self.store.terms.as_constant(value) {
            return self.choose(state, &[], switch_target(cases, default, word), is_decision);
        }
        let mut targets: Vec<(Term, Label)> = Vec::new();
        for &(label, target) in cases.iter().filter(|case| case.1 != default) {
            let label = self.store.terms.int(label);
            let matches = self.store.terms.binary(Binary::Eq, value, label);
            match targets.iter_mut().find(|known| known.1 == target) {
                Some(known) => known.0 = self.store.terms.or(known.0, matches),
                None => targets.push((matches, target)),
            }
        }
        self.choose(state, &targets, default, is_decision)
    }

    /// Sends each input to the first target whose condition it meets, or else to `default`.
    fn choose(&mut self, state: &mut State, targets: &[(Term, Label)], mut default: Label, is_decision: bool) -> Next {
        let is_listed = is_decision && self.lists_paths_of(&state.frame.code);
        let mut sides = Vec::new();
        for &(condition, target) in targets {
            let before = state.guard;
            match self.store.split(state, condition) {
                Split::All(false) => {}
                Split::Rest(_) if is_listed && !self.is_feasible(state.guard) => state.guard = before,
                Split::Rest(rest) if !is_listed || self.is_feasible(rest.guard) => {
                    sides.push((std::mem::replace(state, *rest), target));
                }
                Split::All(true) | Split::Rest(_) => {
                    (state.guard, default) = (before, target);
                    break;
                }
            }
        }
        let (go, next) = (if is_listed && !sides.is_empty() { Next::Branched } else { Next::Go }, state.frame.pc + 1);
        let go = |target| go(if target == PathId::FELL_THROUGH { next } else { target });
        let record = |state: &mut State, target| {
            if is_listed {
                state.path = state.path.then(state.frame.span(), state.frame.pc, target);
            }
        };
        for (mut side, target) in sides {
            record(&mut side, target);
            self.store.forks.push((side, go(target)));
        }
        record(state, default);
        go(default)
    }
}

//! Runs the states of one frame, the earliest instruction first, so that they meet where control joins.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Executor;
use super::state::{Next, State};
use super::value::Val;
use crate::budget::Work;
use crate::exec::PathId;
use crate::ir::{Instr, Label, Span};
use crate::link::ClassId;

const WORK_OF_AN_INSTRUCTION: Work = 40;
/// Taking an exception through one frame.
const WORK_TO_UNWIND: Work = 200;

/// States, each with what it does next.
pub(super) type Pending = Vec<(State, Next)>;

#[derive(Default)]
struct Agenda {
    waiting: BTreeMap<Label, Vec<State>>,
    /// Those that returned or threw out of the frame.
    leaving: Pending,
}

impl Executor<'_> {
    /// Runs states that are in one frame until each has left it, ended, or been set aside as a path of its own.
    pub(super) fn run_frame(&mut self, starting: Pending) -> Pending {
        let mut agenda = Agenda::default();
        self.route_all(&mut agenda, starting);
        while let Some((_, states)) = agenda.waiting.pop_first() {
            let states = self.merge_all(states);
            let is_alone = states.len() == 1;
            for state in states {
                self.advance(&mut agenda, state, is_alone);
            }
        }
        agenda.leaving
    }

    /// Runs one state until it might meet another.
    fn advance(&mut self, agenda: &mut Agenda, mut state: State, is_alone: bool) {
        let code = Rc::clone(&state.frame.code);
        loop {
            let _ = self.store.budget.spend(WORK_OF_AN_INSTRUCTION);
            self.cover_line(&state);
            let next = match &code.body.code[state.frame.pc as usize] {
                instr @ (Instr::Call { .. } | Instr::Initialise { .. }) => {
                    let mut results = self.call(state, instr);
                    match results.pop() {
                        Some((only, next)) if results.is_empty() => {
                            state = only;
                            next
                        }
                        last => return self.route_all(agenda, results.into_iter().chain(last)),
                    }
                }
                instr => self.step(&mut state, instr).unwrap_or_else(|next| next),
            };
            if !self.store.forks.is_empty() {
                let forks = std::mem::take(&mut self.store.forks);
                self.route_all(agenda, forks);
            }
            let may_meet = |at: Label| {
                let has_company = !is_alone || agenda.waiting.first_key_value().is_some_and(|(&first, _)| first <= at);
                has_company
                    && (code.dataflow().is_target(at) || matches!(code.body.code[at as usize], Instr::Repeat { .. }))
            };
            match next {
                Next::Go(at) if !may_meet(at) => state.frame.pc = at,
                next => return self.route(agenda, state, next),
            }
        }
    }

    fn route_all(&mut self, agenda: &mut Agenda, states: impl IntoIterator<Item = (State, Next)>) {
        states.into_iter().for_each(|(state, next)| self.route(agenda, state, next));
    }

    fn route(&mut self, agenda: &mut Agenda, mut state: State, next: Next) {
        match next {
            Next::Go(at) => {
                state.frame.pc = at;
                agenda.waiting.entry(at).or_default().push(state);
            }
            Next::Branched(at) => {
                state.frame.pc = at;
                self.set_aside(state);
            }
            Next::Return(_) => agenda.leaving.push((state, next)),
            Next::Throw(exception, origin) => {
                let _ = self.store.budget.spend(WORK_TO_UNWIND);
                let origin = origin.or(state.frame.code.is_own.then(|| state.frame.span()));
                for (state, exception, class) in self.split_by_class(state, exception) {
                    self.catch(agenda, state, (exception, origin), class);
                }
            }
            Next::End(ending) => self.end(&state, ending),
            Next::Vanish => {}
        }
    }

    fn catch(
        &mut self,
        agenda: &mut Agenda,
        mut state: State,
        (exception, origin): (Val, Option<Span>),
        class: ClassId,
    ) {
        let (code, at) = (Rc::clone(&state.frame.code), state.frame.pc);
        let handler = match self.store.program.handler(&code.body, at, class) {
            Ok(handler) => handler,
            Err(gap) => return self.route(agenda, state, gap.into()),
        };
        if self.lists_paths_of(&code) {
            if !self.is_feasible(state.guard) {
                return;
            }
            state.path =
                state.path.then(state.frame.span(), at, handler.map_or(PathId::ESCAPED, |handler| handler.target));
        }
        match handler {
            Some(handler) => {
                state.set(handler.exception, exception);
                self.route(agenda, state, Next::Go(handler.target));
            }
            None => agenda.leaving.push((state, Next::Throw(exception, origin))),
        }
    }
}

//! Calls: picks the method for each receiver, runs its frame, and brings the results back.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Executor;
use super::schedule::Pending;
use super::state::{Frame, Next, Split, State};
use super::value::{Cases, ObjectId, Val};
use crate::budget::Work;
use crate::exec::rules::Fault;
use crate::ir::{Dispatch, Instr};
use crate::link::{ClassId, Code, MethodId, Routine, Target};
use crate::term::Term;

/// Each frame is a level of recursion here too, so their number bounds the stack that a run needs.
const MOST_FRAMES: u32 = 12_000;
const WORK_OF_A_CALL: Work = 250;

type Arguments = SmallVec<[Val; 6]>;

impl Executor<'_> {
    /// Runs a `Call` or an `Initialise`. The results are in the caller's frame again.
    pub(super) fn call(&mut self, mut state: State, instr: &Instr) -> Pending {
        let mut arguments: Arguments =
            instr.operands().into_iter().map(|operand| self.store.operand(&state, operand)).collect();
        let methods = self.methods(&mut state, instr, &arguments);
        let mut results = std::mem::take(&mut self.store.forks);
        match methods {
            Ok(methods) => {
                for (state, method, receiver) in self.split_by(state, methods) {
                    if let (Some(first), false) = (arguments.first_mut(), receiver.is_empty()) {
                        *first = self.store.reference(receiver);
                    }
                    self.invoke(state, method, &arguments, &mut results);
                }
            }
            Err(next) => results.push((state, next)),
        }
        results
    }

    /// Each method that may run, with the receivers that it runs for.
    fn methods(&mut self, state: &mut State, instr: &Instr, arguments: &[Val]) -> Result<Vec<(MethodId, Cases)>, Next> {
        let receivers = match instr {
            Instr::Call { dispatch: Dispatch::Direct | Dispatch::Virtual, .. } => {
                self.store.dereference(state, arguments[0])?
            }
            _ => Cases::new(),
        };
        match self.store.program.target(&state.frame.code, state.frame.pc)? {
            Target::Method(method) => Ok(vec![(method, receivers)]),
            Target::Selector(selector) => {
                let mut methods = Vec::new();
                for case in receivers {
                    let class = self.store.object(state, case.1).class;
                    add_case(&mut methods, self.store.program.dispatch(class, selector)?, case);
                }
                Ok(methods)
            }
            _ => Err(Next::Go(state.frame.pc + 1)),
        }
    }

    /// Gives each group of a reference's cases the state for just those.
    fn split_by<K>(&mut self, mut state: State, mut groups: Vec<(K, Cases)>) -> SmallVec<[(State, K, Cases); 1]> {
        let mut parts = SmallVec::new();
        while let Some((key, cases)) = groups.pop() {
            let split = if groups.is_empty() {
                Split::All(true)
            } else {
                let condition = cases.iter().fold(Term::FALSE, |any, case| self.store.terms.or(any, case.0));
                self.store.split(&mut state, condition)
            };
            match split {
                Split::All(false) => {}
                Split::Rest(rest) => parts.push((std::mem::replace(&mut state, *rest), key, cases)),
                Split::All(true) => {
                    parts.push((state, key, cases));
                    break;
                }
            }
        }
        parts
    }

    /// `reference` is not null.
    pub(super) fn split_by_class(&mut self, state: State, reference: Val) -> Vec<(State, Val, ClassId)> {
        let mut classes = Vec::new();
        for case in self.store.cases(reference) {
            add_case(&mut classes, self.store.object(&state, case.1).class, case);
        }
        self.split_by(state, classes)
            .into_iter()
            .map(|(state, class, cases)| (state, self.store.reference(cases), class))
            .collect()
    }

    fn invoke(&mut self, mut state: State, method: MethodId, arguments: &[Val], results: &mut Pending) {
        let mut leapt = None;
        let (next, callee) = match self.store.program.routine(method).clone() {
            Routine::Intrinsic(which) => {
                (self.intrinsic(&mut state, which, arguments).map(|value| resume(&mut state, value)), None)
            }
            Routine::Code(code) => {
                let leap = self.admit(&mut state, &code).and_then(|()| self.leap_if_due(&mut state, &code, arguments));
                (leap.map(|found| leapt = found).map(|()| Next::Go(0)), Some(code))
            }
        };
        results.append(&mut self.store.forks);
        match (next, callee) {
            (Ok(next), Some(code)) => {
                let (arguments, added) = leapt.as_ref().map_or((arguments, Val::Null), |leapt| (&leapt.0, leapt.1));
                let left = self.run_frame(vec![(enter(state, code, arguments), next)]);
                results.extend(left.into_iter().map(|(state, next)| leave(state, self.with_added(next, added))));
            }
            (Ok(next) | Err(next), _) => results.push((state, next)),
        }
    }

    fn admit(&mut self, state: &mut State, callee: &Code) -> Result<(), Next> {
        self.store.afford(WORK_OF_A_CALL)?;
        let Frame { height, depth, entered_under, .. } = state.frame;
        if height > self.patience + 3
            && state.guard != entered_under
            && super::loops::is_checkpoint(height - self.patience)
        {
            self.insist_on_inputs(state)?;
        }
        if callee.is_metered() {
            let at = if state.frame.code.is_own { state.frame.span() } else { callee.body.spans[0] };
            self.take_step(state, at)?;
            if depth >= self.job.max_depth {
                return Err(self.store.fault(state, Fault::Stack, [Val::Null; 2]));
            }
        }
        if height < MOST_FRAMES { Ok(()) } else { Err(Next::UNKNOWN) }
    }
}

fn add_case<K: PartialEq>(groups: &mut Vec<(K, Cases)>, key: K, case: (Term, ObjectId)) {
    match groups.iter_mut().find(|group| group.0 == key) {
        Some(group) => group.1.push(case),
        None => groups.push((key, Cases::from_slice(&[case]))),
    }
}

fn enter(mut state: State, code: Rc<Code>, arguments: &[Val]) -> State {
    let (height, depth) = (state.frame.height + 1, state.frame.depth + u32::from(code.is_metered()));
    let callee = Frame { height, depth, entered_under: state.guard, ..Frame::new(code, arguments) };
    let caller = std::mem::replace(&mut state.frame, callee);
    state.frame.caller = Some(Rc::new(caller));
    state
}

/// Takes a state that has returned or thrown back to its caller, if it has one.
pub(super) fn leave(mut state: State, next: Next) -> (State, Next) {
    let Some(caller) = state.frame.caller.take() else { return (state, next) };
    state.frame = Rc::unwrap_or_clone(caller);
    let next = if let Next::Return(value) = next { resume(&mut state, value) } else { next };
    (state, next)
}

fn resume(state: &mut State, result: Val) -> Next {
    if let Some(dst) = state.frame.code.body.code[state.frame.pc as usize].written() {
        state.set(dst, result);
    }
    Next::Go(state.frame.pc + 1)
}

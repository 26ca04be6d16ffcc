//! Going round a loop. There is no bound on unrolling: a loop ends when no input can go round again, when its state
//! repeats, at `max_steps`, or when the budget does.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Executor;
use super::state::{LoopVisit, Next, Snapshot, State};
use super::value::Val;
use crate::budget::Work;
use crate::count::Answer;
use crate::exec::Ending;
use crate::ir::{Binary, Label};
use crate::link::Dataflow;
use crate::term::Term;

/// The longest cycle that we look for where the state depends on the input.
const LONGEST_SYMBOLIC_CYCLE: u32 = 20;

/// True of 1 to 8, then of ever fewer numbers: four in each doubling.
pub(super) fn is_checkpoint(count: u32) -> bool {
    count > 0 && count >> count.trailing_zeros() < 8
}

/// What is known of the loops of two merged frames.
pub(super) fn join(ours: &mut SmallVec<[LoopVisit; 1]>, theirs: SmallVec<[LoopVisit; 1]>) {
    for visit in ours.iter_mut() {
        let other = theirs.iter().find(|other| other.at == visit.at);
        visit.turns = visit.turns.max(other.map_or(0, |other| other.turns));
        let shared = other.and_then(|other| other.snapshot.as_ref());
        visit.snapshot.take_if(|snapshot| !shared.is_some_and(|shared| Rc::ptr_eq(snapshot, shared)));
    }
}

impl Executor<'_> {
    pub(super) fn repeat(&mut self, state: &mut State, head: Label) -> Result<Next, Next> {
        self.store.afford(0)?;
        let at = state.frame.pc;
        // An inner or earlier loop ends before this one does.
        state.frame.loops.retain(|visit| visit.at >= at);
        let fresh = LoopVisit { at, turns: 0, confirmed: None, snapshot: None };
        let is_current = state.frame.loops.last().is_some_and(|visit| visit.at == at);
        let mut visit = if is_current { state.frame.loops.pop().unwrap_or(fresh) } else { fresh };
        visit.turns += 1;
        if let Some(overdue) = visit.turns.checked_sub(self.patience) {
            if state.frame.code.is_own {
                self.end_if_repeated(state, &mut visit, head)?;
                self.end_if_diverging(state, overdue)?;
            }
            if is_checkpoint(overdue) && visit.confirmed != Some(state.guard) {
                self.insist_on_inputs(state)?;
                visit.confirmed = Some(state.guard);
            }
            self.hand_over_if_few(state, overdue)?;
        }
        let may_leap = visit.turns == self.patience + super::leap::TIME_TO_LEAP && self.may_hand_over();
        state.frame.loops.push(visit);
        if state.frame.code.is_own {
            self.take_step(state, state.frame.span())?;
            if may_leap {
                self.leap_in_loop(state, head)?;
            }
        }
        Ok(Next::Go(head))
    }

    pub(super) fn insist_on_inputs(&mut self, state: &State) -> Result<(), Next> {
        /// In a domain this small, the rare inputs that may go on are sooner found by a sweep, and run, than by Z3.
        const SWEPT: u32 = 1 << 28;
        if !self.may_hand_over() || *self.counter.total() > SWEPT {
            return if self.is_feasible(state.guard) { Ok(()) } else { Err(Next::Vanish) };
        }
        let (reached, work) =
            (self.store.terms.and(self.assumed, self.store.guards.term(state.guard)), self.store.budget.left() / 3);
        match self.store.budget.within(work, |budget| self.counter.satisfy_cheaply(self.store.terms, reached, budget)) {
            Answer::Yes(_) => Ok(()),
            Answer::No => Err(Next::Vanish),
            Answer::Unknown => Err(Next::UNKNOWN),
        }
    }

    /// Paths and coverage are of no use if any input is left unknown.
    pub(super) fn may_hand_over(&self) -> bool {
        self.forking.is_none() && self.coverage.is_none()
    }

    /// A long run on a handful of inputs is far cheaper on the concrete machine. `overdue` is how long it has been.
    pub(super) fn hand_over_if_few(&mut self, state: &State, overdue: u32) -> Result<(), Next> {
        const TIMES_TO_ASK: [u32; 3] = [64, 512, 4096];
        const FEW_INPUTS: u32 = 100;
        const WORK_TO_COUNT_A_TURN: Work = 100_000;
        if !TIMES_TO_ASK.contains(&overdue) || !self.may_hand_over() {
            return Ok(());
        }
        let reached = self.store.terms.and(self.assumed, self.store.guards.term(state.guard));
        let work = (WORK_TO_COUNT_A_TURN * Work::from(overdue)).min(self.store.budget.left() / 8);
        let inputs = self.store.budget.within(work, |budget| self.counter.exact(self.store.terms, reached, budget));
        if inputs.is_some_and(|inputs| inputs.count <= FEW_INPUTS) { Err(Next::UNKNOWN) } else { Ok(()) }
    }

    /// Ends the inputs on which the loop is back where it was.
    fn end_if_repeated(&mut self, state: &mut State, visit: &mut LoopVisit, head: Label) -> Result<(), Next> {
        if let Some(snapshot) = &visit.snapshot {
            let repeats = self.repeats(state, snapshot, visit.turns - snapshot.turns);
            let goes_on = self.store.terms.not(repeats);
            let at = state.frame.span();
            self.store.require(state, goes_on, |_, _| Next::End(Ending::NeverEnds { at }))?;
        }
        if visit.snapshot.as_ref().is_none_or(|snapshot| visit.turns >= 2 * snapshot.turns) {
            let frame = &state.frame;
            let steering = Dataflow::steering(&frame.code.body, head, frame.pc);
            let steering =
                steering.iter().map(|register| (register, frame.registers[usize::from(register.0)])).collect();
            visit.snapshot = Some(Rc::new(Snapshot { turns: visit.turns, steering, heap: state.heap.clone() }));
        }
        Ok(())
    }

    /// A condition under which the state is the snapshot's. It may miss a repeat, but never claims a false one.
    fn repeats(&mut self, state: &State, snapshot: &Snapshot, distance: u32) -> Term {
        let mut changed = SmallVec::<[(Term, Term); 4]>::new();
        for &(register, before) in &snapshot.steering {
            match (before, state.frame.registers[usize::from(register.0)]) {
                (before, now) if before == now => {}
                (Val::Term(before), Val::Term(now)) if distance <= LONGEST_SYMBOLIC_CYCLE => {
                    changed.push((before, now))
                }
                _ => return Term::FALSE,
            }
        }
        let mut is_equal = Term::TRUE;
        for (before, now) in changed {
            // `==` on floating values would take 0.0 for -0.0.
            let sort = self.store.terms.sort(before);
            let is_comparable = sort == self.store.terms.sort(now) && !sort.is_floating();
            let same = if is_comparable { self.store.terms.binary(Binary::Eq, before, now) } else { Term::FALSE };
            is_equal = self.store.terms.and(is_equal, same);
        }
        // Objects made since do not matter: if all else is as it was, nothing refers to them.
        let is_heap_same =
            || state.heap.all_shared(&snapshot.heap, &|now, before| now.cells.has_same_contents(&before.cells));
        if is_equal == Term::FALSE || !is_heap_same() {
            return Term::FALSE;
        }
        let reached = self.store.terms.and(self.store.guards.term(state.guard), is_equal);
        if is_equal == Term::TRUE || self.counter.seen(self.store.terms, reached) { is_equal } else { Term::FALSE }
    }
}

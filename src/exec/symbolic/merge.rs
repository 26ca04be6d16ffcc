//! Merges the states that wait at one instruction.

use smallvec::SmallVec;

use super::Executor;
use super::state::{Frame, Object, State};
use super::value::Val;
use crate::budget::Work;
use crate::exec::PathId;
use crate::ir::{Sort, Word};
use crate::memory::{Cells, Difference, Index};
use crate::term::Term;

/// With more groups than this at one instruction, cursors no longer keep states apart.
const MOST_APART: usize = 96;
const WORK_OF_A_MERGE: Work = 400;
const WORK_OF_A_CELL: Work = 15;

/// What states must share to be merged.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    path: PathId,
    /// The value of each cursor that has a known one. Merging them would make every later read symbolic, whereas states
    /// kept apart by their position in an array meet again at the next.
    cursors: SmallVec<[Option<Word>; 4]>,
}

/// The sort of a register's value, or `None` for a reference.
type Kind = Option<Sort>;

impl Executor<'_> {
    /// The states are in one frame, at one instruction.
    pub(super) fn merge_all(&mut self, states: Vec<State>) -> Vec<State> {
        if states.len() < 2 {
            return states;
        }
        let mut keyed: Vec<(Key, State)> = states.into_iter().map(|state| (self.key(&state), state)).collect();
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        if keyed.chunk_by(|a, b| a.0 == b.0).count() > MOST_APART {
            keyed.iter_mut().for_each(|(key, _)| key.cursors.clear());
        }
        let mut merged = Vec::new();
        let mut keyed = keyed.into_iter().peekable();
        while let Some((key, first)) = keyed.next() {
            let alike = std::iter::from_fn(|| keyed.next_if(|next| next.0 == key).map(|next| next.1));
            for group in self.by_kinds(std::iter::once(first).chain(alike)) {
                merged.extend(self.merge(group));
            }
        }
        merged
    }

    fn key(&self, state: &State) -> Key {
        let Frame { code, pc, registers, .. } = &state.frame;
        let known = |value: Val| match value {
            Val::Term(term) => self.terms.as_constant(term),
            other => (other == Val::Null).then_some(0),
        };
        let cursors = code.dataflow().cursors(*pc).iter().map(|cursor| known(registers[usize::from(cursor.0)]));
        Key { path: state.path, cursors: cursors.collect() }
    }

    /// A register that only some paths go on to read may hold anything on the others, and values of different kinds
    /// cannot be joined.
    fn by_kinds(&self, states: impl Iterator<Item = State>) -> Vec<Vec<State>> {
        let mut groups: Vec<(Vec<Option<Kind>>, Vec<State>)> = Vec::new();
        for state in states {
            let Frame { code, pc, registers, .. } = &state.frame;
            let kind = |value: Val| match value {
                Val::Null => None,
                Val::Term(term) => Some(Some(self.terms.sort(term))),
                Val::Object(_) | Val::Choice(_) => Some(None),
            };
            let kinds = || code.dataflow().live(*pc).iter().map(|live| kind(registers[usize::from(live.0)]));
            let fits = |known: &[Option<Kind>]| kinds().zip(known).all(|(a, &b)| a.is_none() || b.is_none() || a == b);
            match groups.iter_mut().find(|group| fits(&group.0)) {
                Some((known, members)) => {
                    known.iter_mut().zip(kinds()).for_each(|(known, kind)| *known = known.or(kind));
                    members.push(state);
                }
                None => groups.push((kinds().collect(), vec![state])),
            }
        }
        groups.into_iter().map(|group| group.1).collect()
    }

    fn merge(&mut self, states: Vec<State>) -> Option<State> {
        let plan = self.guards.plan_merge(self.terms, states.iter().map(|state| state.guard));
        let mut states: Vec<Option<State>> = states.into_iter().map(Some).collect();
        for join in plan.joins {
            let second = states[join.second].take()?;
            self.absorb(join.selector, states[join.first].as_mut()?, second);
        }
        states[plan.survivor].take().map(|state| State { guard: plan.guard, ..state })
    }

    /// The guards are disjoint, and `selector` holds on all of `first`'s inputs and on none of `second`'s.
    fn absorb(&mut self, selector: Term, first: &mut State, second: State) {
        // Every field is named, so that a new one does not compile until it is merged.
        let State { guard: _, path: _, frame, heap, steps, output } = second;
        let Frame { code, pc, registers, loops, caller: _, height: _, depth: _, entered_under: _ } = frame;
        let _ = self.budget.spend(WORK_OF_A_MERGE);
        for live in code.dataflow().live(pc).iter().map(|live| usize::from(live.0)) {
            first.frame.registers[live] = self.join(selector, first.frame.registers[live], registers[live]);
        }
        super::loops::join(&mut first.frame.loops, loops);
        first.heap.absorb(heap, &mut |ours: &mut Object, theirs: &Object| {
            self.join_cells(selector, &mut ours.cells, &theirs.cells)
        });
        first.steps = self.step_counts.join(selector, first.steps, steps);
        first.output = self.join(selector, first.output, output);
    }

    fn join_cells(&mut self, selector: Term, ours: &mut Cells<Val, Term>, theirs: &Cells<Val, Term>) {
        if ours.is_same(theirs) {
            return;
        }
        match ours.difference(theirs) {
            Difference::Cells(cells) => {
                let _ = self.budget.spend(cells.len() as Work * WORK_OF_A_CELL);
                for index in cells {
                    let (first, second) = (self.cell(ours, index), self.cell(theirs, index));
                    ours.write(index, self.join(selector, first, second));
                }
            }
            Difference::Writes { shared, left, right } => {
                let _ = self.budget.spend((left.len() + right.len()) as Work * WORK_OF_A_CELL);
                *ours = shared;
                for (side, writes) in [(selector, left), (self.terms.not(selector), right)] {
                    for (index, value) in writes {
                        let index = self.index_term(index);
                        self.write_symbolic(ours, side, index, value);
                    }
                }
            }
        }
    }

    pub(super) fn index_term(&mut self, index: Index<Term>) -> Term {
        match index {
            Index::At(index) => self.terms.int(index as i32),
            Index::Symbolic(index) => index,
        }
    }
}

//! Merges the states that wait at one instruction.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Executor;
use super::state::{Frame, Object, State};
use super::value::Val;
use crate::budget::Work;
use crate::exec::rules::slot;
use crate::ir::{Sort, Word};
use crate::memory::{Cells, Difference, Table};
use crate::term::Term;

/// With more groups than this at one instruction, cursors no longer keep states apart.
const MOST_APART: usize = 96;
const WORK_OF_A_MERGE: Work = 400;
const WORK_OF_A_CELL: Work = 15;

/// What states must share to be merged.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// Numbered as they come, since the order of their ids changes with the layout of the source.
    path: usize,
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
        let mut paths = IndexSet::with_hasher(FxBuildHasher);
        let with_key = |state: State| (self.key(&state, paths.insert_full(state.path).0), state);
        let mut keyed: Vec<(Key, State)> = states.into_iter().map(with_key).collect();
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

    fn key(&self, state: &State, path: usize) -> Key {
        let Frame { code, pc, registers, .. } = &state.frame;
        let known = |value: Val| match value {
            Val::Term(term) => self.store.terms.as_constant(term),
            other => (other == Val::Null).then_some(0),
        };
        let cursors = code.dataflow().cursors(*pc).iter().map(|cursor| known(registers[usize::from(cursor.0)]));
        Key { path, cursors: cursors.collect() }
    }

    /// A register that only some paths go on to read may hold anything on the others, and values of different kinds
    /// cannot be joined.
    fn by_kinds(&self, states: impl Iterator<Item = State>) -> Vec<Vec<State>> {
        let mut groups: Vec<(Vec<Option<Kind>>, Vec<State>)> = Vec::new();
        for state in states {
            let Frame { code, pc, registers, .. } = &state.frame;
            let kind = |value: Val| match value {
                Val::Null => None,
                Val::Term(term) => Some(Some(self.store.terms.sort(term))),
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
        let plan = self.store.guards.plan_merge(self.store.terms, states.iter().map(|state| state.guard));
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
        let _ = self.store.budget.spend(WORK_OF_A_MERGE);
        for live in code.dataflow().live(pc).iter().map(|live| usize::from(live.0)) {
            let (ours, theirs) = (first.frame.registers[live], registers[live]);
            let boxed = self.join_boxes(selector, (ours, first), (theirs, &heap));
            first.frame.registers[live] = boxed.unwrap_or_else(|| self.store.join(selector, ours, theirs));
        }
        super::loops::join(&mut first.frame.loops, loops);
        first.heap.absorb(heap, &mut |ours: &mut Object, theirs: &Object| {
            self.join_cells(selector, &mut ours.cells, &theirs.cells)
        });
        first.steps = self.step_counts.join(selector, first.steps, steps);
        first.output = self.store.join(selector, first.output, output);
    }

    /// One new box in place of a choice of two, if nothing can tell. The largest `Integer` so far is then a maximum.
    fn join_boxes(
        &mut self,
        selector: Term,
        (ours, state): (Val, &mut State),
        (theirs, heap): (Val, &Table<Object>),
    ) -> Option<Val> {
        let (Val::Object(ours), Val::Object(theirs), false) = (ours, theirs, self.job.compares_references) else {
            return None;
        };
        let (first, second) = (state.heap.get(ours)?, heap.get(theirs)?);
        (ours != theirs && first.class == second.class).then_some(self.store.program.layout(first.class).boxes)??;
        let mut joined = first.clone();
        for field in [slot::VALUE, slot::SHARED] {
            let (ours, theirs) = (self.store.cell(&first.cells, field), self.store.cell(&second.cells, field));
            joined.cells.write(field, self.store.join(selector, ours, theirs));
        }
        Some(Val::Object(self.store.adopt(state, joined)))
    }

    /// Charges for one more cell. A join that is left half done voids the run, so a short one is finished on credit.
    fn gives_up_joining(&mut self, done: usize) -> bool {
        const CELLS_ON_CREDIT: usize = 128;
        // Cells of a long row are slower to find.
        let work = if done < 2 * CELLS_ON_CREDIT { WORK_OF_A_CELL } else { 4 * WORK_OF_A_CELL };
        self.store.is_void |= self.store.afford(work).is_err() && done >= CELLS_ON_CREDIT;
        self.store.is_void
    }

    fn join_cells(&mut self, selector: Term, ours: &mut Cells<Val, Term>, theirs: &Cells<Val, Term>) {
        if ours.is_same(theirs) {
            return;
        }
        match ours.difference(theirs) {
            Difference::Cells(cells) => {
                for (done, index) in cells.into_iter().enumerate() {
                    if self.gives_up_joining(done) {
                        return;
                    }
                    let (first, second) = (self.store.cell(ours, index), self.store.cell(theirs, index));
                    let joined = self.store.join(selector, first, second);
                    self.store.write_cell(ours, index, joined);
                }
            }
            Difference::Writes { shared, left, right } => {
                *ours = shared;
                for (side, writes) in [(selector, left), (self.store.terms.not(selector), right)] {
                    for (done, (index, value)) in writes.into_iter().enumerate() {
                        if self.gives_up_joining(done) {
                            return;
                        }
                        let index = self.store.index_term(index);
                        self.store.write_symbolic(ours, side, index, value);
                    }
                }
            }
        }
    }
}

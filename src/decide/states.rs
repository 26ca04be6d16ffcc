//! Counts sequences of calls by merging those that leave equal states.
//!
//! Two sequences after which the programs hold the same data have the same future, so only one of them is carried on.
//! The states and their transitions make an automaton, and the sequences that it accepts are a [`Diagram`].

use rustc_hash::FxHashMap;

use super::board::{Board, Started, Turn};
use super::question::AfterCalls;
use crate::budget::{Budget, Work};
use crate::exercise::Value;
use crate::input::{CallVariables, Shape};
use crate::plan::{Engine, Estimate, Progress, Stop};
use crate::sets::{Builder, Diagram, Operation, Part};

/// The constructor's arguments are tried one by one.
const MOST_STARTS: u128 = 100_000;
const MOST_TRANSITIONS: usize = 4_000_000;
const WORK_OF_A_TRANSITION: Work = 400;
const WORK_OF_AN_EDGE: Work = 60;
const WORK_FOR_THE_DOMAIN: Work = 20_000_000;
const LEAST_TURN: Work = 200_000;

type StateId = u32;
/// Every sequence that goes on from here is a member.
const MEMBER: StateId = StateId::MAX;

struct State {
    /// The first sequence that was found to lead here, and so a shortest one.
    input: Vec<Value>,
    length: usize,
    steps: u64,
    /// For each call. Empty until the state is expanded.
    next: Vec<StateId>,
}

#[derive(Default)]
struct States {
    /// Breadth first, so by length.
    states: Vec<State>,
    by_fingerprint: FxHashMap<u128, StateId>,
    starts: FxHashMap<Vec<Value>, StateId>,
    /// The constructor's arguments that are yet to be tried, each with no calls.
    unstarted: Vec<Vec<Value>>,
    expanded: usize,
    /// The most steps that the constructor, and that any one call, has taken.
    most_steps: [u64; 2],
    builder: Builder,
    /// By state, and the number of calls that are left.
    futures: FxHashMap<(StateId, usize), Diagram>,
}

pub fn engine<'a>(board: &Board<'a>) -> Started<'a> {
    board.question.most_steps_for_calls()?;
    let (mut unstarted, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
    for shape in board.open.keys().map(|&shape| &board.space.shapes[shape]) {
        let first = shape.calls.as_ref().filter(|calls| calls.positions.end == shape.variables.len())?.positions.start;
        let sizes = shape.variables[..first].iter().map(|variable| variable.size());
        let count = sizes.fold(1, u128::saturating_mul);
        (count + unstarted.len() as u128 <= 2 * MOST_STARTS && count <= MOST_STARTS).then_some(())?;
        unstarted.extend((0..count as u64).map(|index| start(shape, index)).filter(|start| seen.insert(start.clone())));
    }
    unstarted.reverse();
    Some(Box::new(States { unstarted, ..States::default() }))
}

/// The input at `index`, without its calls. Their variables vary slowest.
fn start(shape: &Shape, index: u64) -> Vec<Value> {
    let mut input = shape.arguments(&shape.at(index));
    input.pop();
    input.push(Value::Items(Vec::new()));
    input
}

impl<'a> Engine<Board<'a>> for States {
    fn estimate(&mut self, _: &Board, limit: Work) -> Result<Estimate, Stop> {
        Ok(Estimate::at_least(LEAST_TURN.min(limit)))
    }

    fn work(&mut self, board: &mut Board<'a>, slice: Work, budget: &mut Budget) -> Turn {
        board.turn(|board| Ok(self.explore(board, slice, budget).unwrap_or_else(Progress::Stopped)))
    }
}

impl States {
    fn explore(&mut self, board: &mut Board, slice: Work, budget: &mut Budget) -> Result<Turn, Stop> {
        let (space, mut progress) = (board.space, Progress::Paused);
        let calls = |shape: usize| space.shapes[shape].calls.as_ref();
        while let Some((shape, calls)) =
            board.open.keys().filter_map(|&shape| Some((shape, calls(shape)?))).min_by_key(|(_, it)| it.positions.len())
        {
            while !self.unstarted.is_empty()
                || self.states.get(self.expanded).is_some_and(|it| it.length < calls.positions.len())
            {
                if budget.spent() >= slice {
                    return Ok(progress);
                }
                self.take_next(board, calls, budget)?;
            }
            // Merged sequences differ in their steps, so none of them may be near the limit.
            let most_steps =
                self.most_steps[1].saturating_mul(calls.positions.len() as u64).saturating_add(self.most_steps[0]);
            if Some(most_steps) > board.question.most_steps_for_calls() {
                return Err(Stop::CannotFollow);
            }
            let members = self.members(&space.shapes[shape], 0, [0, 1], budget)?;
            let admitted = budget
                .within(WORK_FOR_THE_DOMAIN, |budget| space.domain.0[shape].diagram(&space.shapes[shape], budget));
            let members = members.combine(&admitted.ok_or(Stop::CannotFollow)?, Operation::Both, &space.shapes[shape]);
            board.settle(shape, Part::from(members), "states");
            progress = Progress::Advanced;
        }
        Ok(progress)
    }

    /// Tries the next arguments of the constructor, or else every call in the next state.
    fn take_next(&mut self, board: &mut Board, calls: &CallVariables, budget: &mut Budget) -> Result<(), Stop> {
        if let Some(input) = self.unstarted.pop() {
            let state = self.reach(board, input.clone(), (0, 0), budget)?;
            self.starts.insert(input, state);
            return Ok(());
        }
        if self.expanded * calls.choices.len() > MOST_TRANSITIONS {
            return Err(Stop::OutOfMemory);
        }
        let State { length, steps, .. } = self.states[self.expanded];
        let earlier = std::mem::take(&mut self.states[self.expanded].input);
        for call in calls.choices.iter() {
            let mut input = earlier.clone();
            if let Some(Value::Items(made)) = input.last_mut() {
                made.push(call.clone());
            }
            let next = self.reach(board, input, (length + 1, steps), budget)?;
            self.states[self.expanded].next.push(next);
        }
        self.expanded += 1;
        Ok(())
    }

    /// Runs a sequence of this length, whose calls before the last took these steps.
    fn reach(
        &mut self,
        board: &mut Board,
        input: Vec<Value>,
        (length, earlier_steps): (usize, u64),
        budget: &mut Budget,
    ) -> Result<StateId, Stop> {
        let before = board.question.work();
        let after = board.question.after_calls(&input).ok_or(Stop::CannotFollow)?;
        budget.spend(board.question.work() - before + WORK_OF_A_TRANSITION).map_err(|_| Stop::OutOfWork)?;
        let AfterCalls::State { fingerprint, steps } = after else { return Ok(MEMBER) };
        let most = &mut self.most_steps[usize::from(length > 0)];
        *most = (*most).max(steps.saturating_sub(earlier_steps));
        Ok(*self.by_fingerprint.entry(fingerprint).or_insert_with(|| {
            self.states.push(State { input, length, steps, next: Vec::new() });
            self.states.len() as StateId - 1
        }))
    }

    /// The members whose first `level` variables are those of the input at `index`.
    fn members(
        &mut self,
        shape: &Shape,
        level: usize,
        [index, stride]: [u64; 2],
        budget: &mut Budget,
    ) -> Result<Diagram, Stop> {
        if shape.calls.as_ref().is_some_and(|calls| calls.positions.start == level) {
            return self.future(shape, self.starts[&start(shape, index)], level, budget);
        }
        let size = shape.variables[level].size() as u64;
        let children = (0..size).map(|at| self.members(shape, level + 1, [index + at * stride, stride * size], budget));
        let children = children.collect::<Result<_, _>>()?;
        Ok(self.builder.node(shape, level, children))
    }

    /// The calls from `level` on that lead from a state to a member.
    fn future(&mut self, shape: &Shape, state: StateId, level: usize, budget: &mut Budget) -> Result<Diagram, Stop> {
        let left = shape.variables.len() - level;
        if left == 0 {
            return Ok(self.builder.end(state == MEMBER));
        }
        if let Some(known) = self.futures.get(&(state, left)) {
            return Ok(known.clone());
        }
        let next = match state {
            MEMBER => vec![MEMBER; shape.variables[level].size() as usize],
            state => self.states[state as usize].next.clone(),
        };
        budget.spend(next.len() as Work * WORK_OF_AN_EDGE).map_err(|_| Stop::OutOfWork)?;
        let children =
            next.into_iter().map(|next| self.future(shape, next, level + 1, budget)).collect::<Result<_, _>>()?;
        let future = self.builder.node(shape, level, children);
        Ok(self.futures.entry((state, left)).or_insert(future).clone())
    }
}

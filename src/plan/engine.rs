//! What every way of deciding has in common.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::budget::{Budget, Work};

/// An engine that has to start again does so with this many times the work.
const GROWTH: Work = 4;

/// What engines work on. They may leave partial results in it for each other.
pub trait Problem {
    type Answer;
}

pub trait Engine<P: Problem> {
    /// What its next turn needs, or why it has nothing to offer. It is asked again after every other engine's turn.
    /// `limit` is all that it may still spend.
    fn estimate(&mut self, problem: &P, limit: Work) -> Result<Estimate, Stop>;

    /// Goes on from where it paused, for about `slice`. It must stop when `budget` runs out.
    fn work(&mut self, problem: &mut P, slice: Work, budget: &mut Budget) -> Progress<P::Answer>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// The least work that would get it any further.
    pub next: Work,
    /// The work that is sure to solve the problem, where that can be told. The planner keeps it in reserve.
    pub to_finish: Option<Work>,
}

impl Estimate {
    pub fn at_least(next: Work) -> Estimate {
        Estimate { next, to_finish: None }
    }
}

pub enum Progress<T> {
    Solved(T),
    /// It solved a part of the problem, which makes it the favourite for the next part.
    Advanced,
    Paused,
    /// For good.
    Stopped(Stop),
}

/// Why an engine stopped short of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    DoesNotApply,
    LeftOut,
    /// It could tell beforehand.
    TooCostly,
    OutOfWork,
    OutOfMemory,
    /// The program does something that the engine cannot follow.
    CannotFollow,
    /// Its result contradicted a plain run, so it is not trusted.
    Contradicted,
    /// It has done all that it is for.
    Finished,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Stop::DoesNotApply => "did not apply",
            Stop::LeftOut => "was left out",
            Stop::TooCostly => "would have cost too much",
            Stop::OutOfWork => "ran out of work",
            Stop::OutOfMemory => "ran out of memory",
            Stop::CannotFollow => "could not follow the program",
            Stop::Contradicted => "contradicted a plain run",
            Stop::Finished => "did its part",
        })
    }
}

/// The engine for a method whose cost is known, and which does it all in one turn.
pub fn at_once<'a, P: Problem>(
    cost: Work,
    solve: impl FnMut(&mut Budget) -> Result<P::Answer, Stop> + 'a,
) -> Box<dyn Engine<P> + 'a> {
    Box::new(Attempts { next: cost, is_certain: true, solve })
}

/// The engine for a method that cannot pause. Each turn is a fresh attempt with more work, the first with `least`.
pub fn restarting<'a, P: Problem>(
    least: Work,
    solve: impl FnMut(&mut Budget) -> Result<P::Answer, Stop> + 'a,
) -> Box<dyn Engine<P> + 'a> {
    Box::new(Attempts { next: least, is_certain: false, solve })
}

struct Attempts<F> {
    next: Work,
    is_certain: bool,
    solve: F,
}

impl<P: Problem, F: FnMut(&mut Budget) -> Result<P::Answer, Stop>> Engine<P> for Attempts<F> {
    fn estimate(&mut self, _: &P, _: Work) -> Result<Estimate, Stop> {
        Ok(Estimate { next: self.next, to_finish: self.is_certain.then_some(self.next) })
    }

    fn work(&mut self, _: &mut P, slice: Work, budget: &mut Budget) -> Progress<P::Answer> {
        match budget.within(slice, &mut self.solve) {
            Ok(answer) => Progress::Solved(answer),
            Err(Stop::OutOfWork) if !self.is_certain => {
                self.next = slice.saturating_mul(GROWTH);
                Progress::Paused
            }
            Err(stop) => Progress::Stopped(stop),
        }
    }
}

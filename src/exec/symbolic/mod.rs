//! Runs a program on all the inputs of one shape at once, as terms.
//!
//! A state stands for the inputs that meet its guard, and the guards of all states are disjoint. States fork at a
//! branch, and wait for each other where control joins, to be merged. To list paths, states that differ in a decision
//! of the solution's own code are not merged. Whatever terms cannot express, or the budget does not reach, ends as
//! [`Ending::Unknown`] under its guard, for the concrete machine to take up.

mod calls;
mod coverage;
mod cutoff;
mod edge;
mod guard;
mod intrinsics;
mod leap;
mod loops;
mod merge;
mod metering;
mod schedule;
mod search;
mod state;
mod step;
mod steps;
mod store;
mod value;
mod world;

pub use coverage::Coverage;
pub use search::{Order, Search};

use super::{Ending, Job, PathId};
use crate::budget::Budget;
use crate::count::Counter;
pub use crate::input::{Content, Row};
use crate::term::{Term, Terms};
use guard::Guard;
use search::Forking;
use steps::StepCounts;
use store::Store;
use value::Val;

/// How the inputs that meet `guard` finish.
#[derive(Clone)]
pub struct Exit {
    pub guard: Term,
    /// The same for all exits, unless paths are listed.
    pub path: PathId,
    pub finish: Finish,
    /// What was printed before an exception, if the job reads output.
    pub printed: Option<Content>,
    /// The steps taken by the inputs that return, in a run with coverage.
    pub steps: Option<Term>,
}

impl Exit {
    /// Every input, returning nothing.
    pub fn everything() -> Exit {
        let finish = Finish::Returned { result: None, arguments: Vec::new(), output: None, folder: None };
        Exit { guard: Term::TRUE, path: PathId::default(), finish, printed: None, steps: None }
    }
}

#[derive(Clone)]
pub enum Finish {
    /// Each part is there if the job reads it.
    Returned { result: Option<Content>, arguments: Vec<Content>, output: Option<Content>, folder: Option<Content> },
    /// Never `Ending::Returned`.
    Otherwise(Ending),
}

/// What a run builds its terms in and asks its questions of.
pub struct Workspace<'a> {
    pub terms: &'a mut Terms,
    pub counter: &'a mut Counter,
    pub budget: &'a mut Budget,
    /// Only the inputs that meet this matter. The exits' guards say nothing about the others.
    pub assumed: Term,
}

pub struct Executor<'a> {
    job: &'a Job<'a>,
    store: Store<'a>,
    counter: &'a mut Counter,
    assumed: Term,
    step_counts: StepCounts,
    arguments: Vec<Val>,
    stdin: Val,
    folder: Val,
    draws: Vec<Term>,
    skips_prints: bool,
    returned: Vec<Exit>,
    ended: Vec<(Guard, PathId, (Ending, Option<Content>))>,
    forking: Option<Forking>,
    coverage: Option<coverage::Visits>,
    /// How often a loop may turn, or a method recur, before we ask whether any input still gets there.
    patience: u32,
    /// Whether inputs may end as `Diverges`.
    has_cutoff: bool,
}

impl<'a> Executor<'a> {
    pub fn new(job: &'a Job<'a>, Workspace { terms, counter, budget, assumed }: Workspace<'a>) -> Executor<'a> {
        Executor {
            store: Store::new(terms, budget, job.program()),
            skips_prints: job.skips_prints(),
            job,
            counter,
            assumed,
            step_counts: StepCounts::default(),
            arguments: Vec::new(),
            stdin: Val::Null,
            folder: Val::Null,
            draws: Vec::new(),
            returned: Vec::new(),
            ended: Vec::new(),
            forking: None,
            coverage: None,
            patience: 0,
            has_cutoff: false,
        }
    }

    /// Runs with merging. The exits' guards are disjoint, and cover every input that is assumed.
    pub fn merged(mut self, inputs: &[Content]) -> Vec<Exit> {
        self.explore(inputs);
        self.exits()
    }

    /// Runs with merging, and also gives the inputs that reach each part of the solution's code.
    pub fn covered(mut self, inputs: &[Content]) -> (Vec<Exit>, Coverage) {
        self.coverage = Some(coverage::Visits::default());
        self.explore(inputs);
        (self.exits(), self.take_coverage())
    }

    /// Runs with a state for each path, unless there are more than `most`. A path may have several exits, and an exit's
    /// guard may hold for no input.
    pub fn forked(mut self, inputs: &[Content], search: Option<Search>, most: usize) -> Option<Vec<Exit>> {
        self.forking = Some(Forking::new(search, most));
        self.explore(inputs);
        self.forking.as_ref().is_some_and(Forking::is_complete).then(|| self.exits())
    }
}

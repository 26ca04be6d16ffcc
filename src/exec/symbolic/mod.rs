//! Runs a program on all the inputs of one shape at once, as terms.
//!
//! A state stands for the inputs that meet its guard, and the guards of all states are disjoint. States fork at a
//! branch, and wait for each other where control joins, to be merged. To list paths, states that differ in a decision
//! of the solution's own code are not merged. Whatever terms cannot express, or the budget does not reach, ends as
//! [`Ending::Unknown`] under its guard, for the concrete machine to take up.

mod arrays;
mod calls;
mod content;
mod coverage;
mod edge;
mod guard;
mod haste;
mod intrinsics;
mod loops;
mod merge;
mod objects;
mod schedule;
mod search;
mod state;
mod step;
mod steps;
mod text;
mod value;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use content::{Content, Row};
pub use coverage::Coverage;
pub use search::{Order, Search};

use super::{Ending, Job, PathId};
use crate::budget::{Budget, Work};
use crate::count::Counter;
use crate::link::Program;
use crate::term::{Term, Terms};
use guard::{Guard, Guards};
use search::Forking;
use state::{Next, Object, State};
use steps::StepCounts;
use value::{Choices, ObjectId, Val};

const WORK_OF_A_TERM: Work = 250;
/// Bounds the memory of one run.
const MOST_TERMS: usize = 1 << 18;

/// How the inputs that meet `guard` finish.
#[derive(Clone)]
pub struct Exit {
    pub guard: Term,
    /// The same for all exits, unless paths are listed.
    pub path: PathId,
    pub finish: Finish,
    /// The steps taken by the inputs that return, in a run with coverage.
    pub steps: Option<Term>,
}

impl Exit {
    /// Every input, returning nothing.
    pub fn everything() -> Exit {
        let finish = Finish::Returned { result: None, arguments: Vec::new(), output: None };
        Exit { guard: Term::TRUE, path: PathId::default(), finish, steps: None }
    }
}

#[derive(Clone)]
pub enum Finish {
    /// Each part is there if the job reads it.
    Returned { result: Option<Content>, arguments: Vec<Content>, output: Option<Content> },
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
    terms: &'a mut Terms,
    counter: &'a mut Counter,
    budget: &'a mut Budget,
    assumed: Term,
    program: Program,
    guards: Guards,
    choices: Choices,
    step_counts: StepCounts,
    /// Objects that never change, which all states share.
    constants: FxHashMap<ObjectId, Object>,
    literals: FxHashMap<Arc<[u16]>, Val>,
    next_object: ObjectId,
    allocated_cells: usize,
    arguments: Vec<Val>,
    stdin: Val,
    /// The states that the current instruction has split off.
    forks: Vec<(State, Next)>,
    returned: Vec<Exit>,
    ended: Vec<(Guard, PathId, Ending)>,
    forking: Option<Forking>,
    coverage: Option<coverage::Visits>,
    /// How often a loop may turn, or a method recur, before we ask whether any input still gets there.
    patience: u32,
    /// Whether inputs may end as `Doomed`.
    is_hasty: bool,
    charged_terms: usize,
    /// Set if values of different types had to be joined, which voids the run.
    is_void: bool,
}

impl<'a> Executor<'a> {
    pub fn new(job: &'a Job<'a>, Workspace { terms, counter, budget, assumed }: Workspace<'a>) -> Executor<'a> {
        Executor {
            charged_terms: terms.len(),
            program: job.program(),
            job,
            terms,
            counter,
            budget,
            assumed,
            guards: Guards::new(),
            choices: Choices::default(),
            step_counts: StepCounts::default(),
            constants: FxHashMap::default(),
            literals: FxHashMap::default(),
            next_object: value::FIRST_OBJECT,
            allocated_cells: 0,
            arguments: Vec::new(),
            stdin: Val::Null,
            forks: Vec::new(),
            returned: Vec::new(),
            ended: Vec::new(),
            forking: None,
            coverage: None,
            patience: 0,
            is_hasty: false,
            is_void: false,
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

    /// Charges `work`, and the terms built since the last call.
    fn afford(&mut self, work: Work) -> Result<(), Next> {
        let built = self.terms.len() - std::mem::replace(&mut self.charged_terms, self.terms.len());
        let is_affordable = self.budget.spend(work + built as Work * WORK_OF_A_TERM).is_ok();
        if is_affordable && self.terms.len() < MOST_TERMS && !self.is_void { Ok(()) } else { Err(Next::UNKNOWN) }
    }
}

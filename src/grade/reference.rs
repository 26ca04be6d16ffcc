//! What the reference does, worked out once for the whole class, and only as far as some question needs it.
//!
//! Each piece has a budget and a machine of its own, so it comes out the same whichever thread gets there first.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::summary::Summary;
use super::{Arguments, Broken, Grader};
use crate::budget::{Budget, Work};
use crate::exec::concrete::Machine;
use crate::exec::symbolic::{Executor, Exit};
use crate::exec::{Ending, Job, Outcome};
use crate::exercise::{TaskKind, Value};
use crate::input::Shape;
use crate::plan::Controls;
use crate::sets::{Context, Space, Walk};
use crate::term::Terms;

const WORK_FOR_TERMS: Work = 400_000_000;
/// Outcomes are kept in blocks of this many, for shapes of up to this many inputs in all.
const BLOCK: u64 = 1 << 13;
const MOST_KEPT: u64 = 1 << 23;
/// Symbolic runs are kept up to this many terms in all, about 80 MB. Later ones are made again when they are needed.
const MOST_TERMS_KEPT: usize = 1_000_000;
const TRIALS: usize = 8;

pub(super) struct ReferenceRuns {
    /// For each shape, a run for each of `LEVELS` budgets.
    symbolic: Vec<[Mutex<Option<Arc<SymbolicRun>>>; LEVELS]>,
    terms_kept: AtomicUsize,
    /// For each shape, its blocks, or none if it is too large to keep.
    blocks: Vec<Vec<OnceLock<Block>>>,
    /// How many paths it has, and how many of them are illegal.
    path_totals: OnceLock<Option<(usize, usize)>>,
    most_steps: OnceLock<Option<u64>>,
    /// The scale of the budget that the class is graded with.
    budget: f64,
    controls: Controls,
}

/// A cheap question must not pay for a costly run of the reference, so budgets go up sixteenfold at a time.
const LEVELS: usize = 3;

pub(super) struct SymbolicRun {
    pub terms: Terms,
    pub exits: Vec<Exit>,
    ran_out: bool,
    work: Work,
}

/// Summaries of the outcomes of consecutive inputs.
pub(super) struct Block {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl ReferenceRuns {
    pub fn new(space: &Space) -> ReferenceRuns {
        let (shapes, mut room) = (&space.shapes, MOST_KEPT);
        let mut blocks = |shape: &Shape| {
            let size = shape.small_size().filter(|&size| size <= room).unwrap_or(0);
            room -= size;
            (0..size.div_ceil(BLOCK)).map(|_| OnceLock::new()).collect()
        };
        ReferenceRuns {
            symbolic: shapes.iter().map(|_| Default::default()).collect(),
            blocks: shapes.iter().map(&mut blocks).collect(),
            path_totals: OnceLock::new(),
            most_steps: OnceLock::new(),
            terms_kept: AtomicUsize::new(0),
            budget: space.scale,
            controls: space.counting.controls.clone(),
        }
    }
}

impl Grader {
    /// For what is worked out once: every thread must get the same answer, whatever its own budget.
    pub(super) fn unscaled(&self) -> Grader {
        let mut grader = self.clone();
        (grader.space.scale, grader.space.counting.controls) = (self.reference.budget, self.reference.controls.clone());
        grader
    }

    /// How many paths the reference has, and how many of them are illegal, if they can be listed.
    pub fn reference_path_totals(&self) -> Option<(usize, usize)> {
        *self.reference.path_totals.get_or_init(|| {
            let paths = self.unscaled().paths(&self.task.reference, None)?;
            Some((paths.len(), paths.iter().filter(|path| path.is_illegal).count()))
        })
    }

    pub fn reference_most_steps(&self) -> Option<u64> {
        *self.reference.most_steps.get_or_init(|| self.unscaled().most_steps(&self.task.reference))
    }

    /// The cheapest run that finishes, among those that the budget allows. A class shares it, so each submission is
    /// charged only a part of what it cost.
    pub(super) fn symbolic_reference(&self, shape: usize, budget: &mut Budget) -> Option<Arc<SymbolicRun>> {
        const SHARED_BY: Work = 4;
        for (level, kept) in self.reference.symbolic[shape].iter().enumerate() {
            let work = ((WORK_FOR_TERMS as f64 * self.reference.budget) as Work) >> (4 * (LEVELS - 1 - level));
            if level > 0 && work / (2 * SHARED_BY) > budget.left() {
                break;
            }
            let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
            let run = kept.clone().unwrap_or_else(|| {
                let run = Arc::new(self.unscaled().run_reference_symbolically(shape, work));
                let terms = self.reference.terms_kept.fetch_add(run.terms.len(), Ordering::Relaxed);
                *kept = (terms + run.terms.len() <= MOST_TERMS_KEPT).then(|| run.clone());
                run
            });
            budget.spend(run.work / SHARED_BY).ok()?;
            if !run.ran_out || level == LEVELS - 1 {
                return Some(run);
            }
        }
        None
    }

    fn run_reference_symbolically(&self, shape: usize, work: Work) -> SymbolicRun {
        let (mut context, mut budget) = (self.space.context(shape), Budget::new(work));
        let exits = self.run_merged(&Job::solution(&self.task, &self.task.reference), shape, &mut context, &mut budget);
        let (ran_out, work) = (budget.left() == 0, budget.spent().min(work));
        if ran_out && work < (WORK_FOR_TERMS as f64 * self.reference.budget) as Work {
            // Only the last level is used unfinished.
            return SymbolicRun { terms: self.space.shapes[shape].terms(), exits: Vec::new(), ran_out, work };
        }
        SymbolicRun { terms: context.terms, exits, ran_out, work }
    }

    pub(super) fn run_merged(&self, job: &Job, shape: usize, context: &mut Context, budget: &mut Budget) -> Vec<Exit> {
        let (inputs, assumed) = self.space.inputs_and_assumption(shape, context);
        Executor::new(job, context.workspace(assumed, budget)).merged(&inputs)
    }

    /// The summary of the reference's outcome. It is empty where there is none to go by.
    pub(super) fn kept_outcome(&self, shape: usize, index: u64) -> &[u8] {
        let Some(block) = self.reference.blocks[shape].get((index / BLOCK) as usize) else { return &[] };
        let (block, at) =
            (block.get_or_init(|| self.run_block(shape, index - index % BLOCK)), (index % BLOCK) as usize);
        &block.bytes[block.ends[at] as usize..block.ends[at + 1] as usize]
    }

    fn run_block(&self, at: usize, first: u64) -> Block {
        const MOST_BYTES: usize = 256 * BLOCK as usize;
        let (shape, mut machine) = (&self.space.shapes[at], self.reference_machine());
        let mut block = Block { bytes: Vec::new(), ends: vec![0] };
        let (mut walk, admitted) = (Walk::new(shape), &self.space.domain.0[at]);
        for index in first..shape.small_size().unwrap_or(0).min(first + BLOCK) {
            if block.bytes.len() < MOST_BYTES && admitted.membership(shape, walk.assignment(index)) == Some(true) {
                Summary { bytes: &mut block.bytes, is_strict: true }
                    .outcome(&self.task.compare, &machine.run(walk.arguments(index)));
            }
            block.ends.push(block.bytes.len() as u32);
        }
        block
    }

    fn reference_machine(&self) -> Machine<'_> {
        Machine::new(Job::solution(&self.task, &self.task.reference))
    }

    /// The machine whose outcomes a solution's are compared with. A harness calls the reference itself.
    pub(super) fn oracle(&self) -> Option<Machine<'_>> {
        self.oracle_job().map(Machine::new)
    }

    pub(super) fn oracle_job(&self) -> Option<Job<'_>> {
        (!matches!(self.task.kind, TaskKind::Harness)).then(|| Job::solution(&self.task, &self.task.reference))
    }

    /// The reference's outcome on each input.
    pub fn expected(&self, inputs: &[Arguments]) -> Vec<Outcome> {
        let mut machine = self.reference_machine();
        inputs.iter().map(|input| machine.run(input)).collect()
    }

    /// Runs the reference on a few inputs, so that most faults in it show before any submission is graded.
    pub(super) fn try_reference(&self) -> Result<(), Broken> {
        let mut machine = self.reference_machine();
        let shapes = [self.space.domain.occupied().next(), self.space.domain.occupied().last()];
        for (at, admitted) in shapes.into_iter().flatten() {
            let shape = &self.space.shapes[at];
            let draws = shape.edge_draws().take(TRIALS).filter(|draw| admitted.membership(shape, draw) == Some(true));
            for input in draws.map(|draw| shape.arguments(&draw)) {
                self.check_reference(&input, &machine.run(&input))?;
            }
        }
        Ok(())
    }

    pub(super) fn check_reference(&self, input: &[Value], outcome: &Outcome) -> Result<(), Broken> {
        let ending = &outcome.ending;
        let (key, mend) = match ending {
            Ending::TooSlow { .. } => ("max_steps", "Raise it, or narrow the inputs"),
            Ending::NeverEnds { .. } | Ending::Flooded => {
                ("Reference.java", r#"Mend it, or leave such inputs out with `requires` or `leave_out = ["endless"]`"#)
            }
            Ending::Unsupported { gap, .. } if &*gap.what == "randomness" => {
                ("Reference.java", "Say how many numbers a run may draw, as in `random = { draws = 2 }`")
            }
            Ending::Unsupported { gap, .. } if &*gap.what == "the clock" => {
                ("Reference.java", "Fix the time with `clock = 2026-03-15T09:30:00`")
            }
            Ending::Unsupported { .. } => ("Reference.java", "Write that part another way"),
            Ending::Threw { .. } | Ending::Exited if matches!(self.task.kind, TaskKind::Harness) => {
                ("Harness.java", "The reference must pass its own harness")
            }
            _ => return Ok(()),
        };
        let subject = if let Ending::Unsupported { .. } = ending { "meets a gap," } else { "" };
        let message = format!("on {}, the reference {subject} {ending}. {mend}", self.task.show(input));
        Err(Broken::new(key, message.replace("  ", " ")))
    }
}

//! The inputs that an exercise leaves out, because its reference does not end or throws on them.

use super::{Broken, Grader, InputSet};
use crate::budget::{Budget, Work};
use crate::decide::{Halt, Posed, Question, decide};
use crate::exec::concrete::Machine;
use crate::exec::symbolic::Finish;
use crate::exec::{Ending, Job};
use crate::exercise::{LeaveOut, Value};
use crate::policy::PLAN;
use crate::sets::Part;
use crate::term::Term;
use crate::words::thousands;

const KEY: &str = "leave_out";

struct IsLeftOut<'a> {
    grader: &'a Grader,
    job: Job<'a>,
    machine: Machine<'a>,
}

impl LeaveOut {
    /// `None` if the ending says nothing about the reference.
    pub(super) fn covers(self, ending: &Ending) -> Option<bool> {
        let throws = matches!(ending, Ending::Threw { .. });
        (!ending.is_unknown()).then_some(self.endless && ending.is_stuck() || self.throwing && throws)
    }
}

impl Grader {
    /// They must be known exactly, since every count is of the rest.
    pub(super) fn find_left_out(&self) -> Result<InputSet, Broken> {
        let job = Job::solution(&self.task, &self.task.reference).without_results();
        let mut question = IsLeftOut { grader: self, machine: Machine::new(job.clone()), job };
        let unsettled =
            "the reference cannot be followed on so many inputs. Narrow them, or say which count with `requires`";
        match decide(&self.space, &mut question, &PLAN) {
            Ok(decision) if decision.set.0.iter().all(Part::is_settled) => Ok(decision.set),
            Ok(_) => Err(Broken::new(KEY, unsettled)),
            Err(Halt::Broken(broken)) => Err(broken),
            Err(Halt::Unsupported(ending)) => Err(Broken::new("Reference.java", ending.to_string())),
            Err(Halt::Contradicted(engine)) => self.leaving_out(engine)?.find_left_out(),
        }
    }

    /// The task's bounds, and then how many inputs it leaves out.
    pub fn bounds(&self) -> Vec<String> {
        let left_out = self.left_out.iter().map(|count| {
            let why = match self.task.leave_out {
                LeaveOut { endless: true, throwing: true } => "does not end or throws",
                LeaveOut { endless: true, .. } => "does not end",
                LeaveOut { .. } => "throws",
            };
            let about = if count.is_exact() { "" } else { "about " };
            format!("leaving out {about}{} on which the reference {why}", thousands(count.value()))
        });
        self.task.bounds().into_iter().chain(left_out).collect()
    }
}

impl Question for IsLeftOut<'_> {
    fn pose(&mut self, shape: usize, budget: &mut Budget) -> Option<Posed> {
        let mut context = self.grader.space.context(shape);
        let [mut holds, mut unknown] = [Term::FALSE; 2];
        for exit in self.grader.run_merged(&self.job, shape, &mut context, budget) {
            let Finish::Otherwise(ending) = &exit.finish else { continue };
            match self.grader.task.leave_out.covers(ending) {
                Some(true) => holds = context.terms.or(holds, exit.guard),
                Some(false) => {}
                None => unknown = context.terms.or(unknown, exit.guard),
            }
        }
        Some(Posed { context, holds, unknown, count: None })
    }

    fn ask(&mut self, input: &[Value], _: Option<(usize, u64)>) -> Result<Option<bool>, Halt> {
        match self.machine.run(input).ending {
            ending @ Ending::Unsupported { .. } => Err(Halt::Unsupported(ending)),
            ending => Ok(self.grader.task.leave_out.covers(&ending)),
        }
    }

    fn work(&self) -> Work {
        self.machine.work()
    }
}

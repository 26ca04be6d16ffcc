//! The inputs that meet one of the exercise's conditions, such as `requires`.

use super::{Broken, Grader};
use crate::budget::{Budget, Work};
use crate::decide::{Halt, Posed, Question, decide};
use crate::exec::concrete::Machine;
use crate::exec::symbolic::{Content, Executor, Exit, Finish};
use crate::exec::{Ending, Job};
use crate::exercise::{Condition, Solution, Value};
use crate::ir::Type;
use crate::policy::PLAN;
use crate::sets::{Context, InputSet, Part};
use crate::term::Term;

struct Meets<'a> {
    grader: &'a Grader,
    condition: &'a Condition,
    machine: Machine<'a>,
    /// What gives `result`, if the condition reads it.
    solution: Option<(Job<'a>, Machine<'a>)>,
}

impl Grader {
    /// The inputs of the domain that meet a condition. `solution` gives its `result`, and is the reference by default.
    pub fn satisfying(&self, condition: &Condition, solution: Option<&Solution>) -> Result<InputSet, Broken> {
        let job = Job::solution(&self.task, solution.unwrap_or(&self.task.reference)).with_result();
        let machine = Machine::new(Job::function(&self.task, &condition.code));
        let gives_result = condition.reads_result.then(|| (job.clone(), Machine::new(job)));
        match decide(&self.space, &mut Meets { grader: self, condition, machine, solution: gives_result }, &PLAN) {
            Ok(decision) => Ok(decision.set),
            Err(Halt::Broken(broken)) => Err(broken),
            Err(Halt::Unsupported(ending)) => Err(Broken::new(&condition.key, ending.to_string())),
            Err(Halt::Contradicted(engine)) => {
                debug_assert!(false, "a plain run contradicts the engine `{engine}`");
                self.leaving_out(engine)?.satisfying(condition, solution)
            }
        }
    }

    /// As `satisfying`, for a condition that must be known on every input.
    pub(super) fn settled(&self, condition: &Condition) -> Result<InputSet, Broken> {
        let set = self.satisfying(condition, None)?;
        let message = "it cannot be worked out for so many inputs. Write it more simply, or narrow the inputs";
        if set.0.iter().all(Part::is_settled) { Ok(set) } else { Err(Broken::new(&condition.key, message)) }
    }

    /// When a condition holds on these exits of a solution, and when that is unknown.
    pub(super) fn meets(
        &self,
        condition: &Condition,
        shape: usize,
        exits: &[Exit],
        context: &mut Context,
        budget: &mut Budget,
    ) -> [Term; 2] {
        let job = Job::function(&self.task, &condition.code);
        let (inputs, assumed) = self.space.inputs_and_assumption(shape, context);
        let [mut holds, mut unknown] = [Term::FALSE; 2];
        for exit in exits {
            let result = match &exit.finish {
                Finish::Returned { result, .. } => result.clone().filter(|_| condition.reads_result),
                Finish::Otherwise(ending) => {
                    unknown = if ending.is_unknown() { context.terms.or(unknown, exit.guard) } else { unknown };
                    continue;
                }
            };
            let inputs: Vec<Content> = inputs.iter().cloned().chain(result).collect();
            for Exit { guard, finish, .. } in Executor::new(&job, context.workspace(assumed, budget)).merged(&inputs) {
                let here = context.terms.and(exit.guard, guard);
                match finish {
                    Finish::Returned { result: Some(Content::Primitive(_, value)), .. } => {
                        let met = context.terms.and(here, value);
                        holds = context.terms.or(holds, met);
                    }
                    _ => unknown = context.terms.or(unknown, here),
                }
            }
        }
        [holds, unknown]
    }
}

impl Question for Meets<'_> {
    fn pose(&mut self, shape: usize, budget: &mut Budget) -> Option<Posed> {
        let mut context = self.grader.space.context(shape);
        let exits = match &self.solution {
            Some((job, _)) => self.grader.run_merged(job, shape, &mut context, budget),
            None => vec![Exit::everything()],
        };
        let [holds, unknown] = self.grader.meets(self.condition, shape, &exits, &mut context, budget);
        Some(Posed { context, holds, unknown, count: None })
    }

    fn ask(&mut self, input: &[Value], _: Option<(usize, u64)>) -> Result<Option<bool>, Halt> {
        let outcome = match self.solution.as_mut().map(|(_, machine)| machine.run(input)) {
            Some(outcome) => match outcome.ending {
                Ending::Returned(Some(Value::Null)) if !self.condition.accepts_null() => return Ok(Some(false)),
                Ending::Returned(Some(result)) => self.machine.run(&[input, &[result]].concat()),
                ending => return Ok((!ending.is_unknown()).then_some(false)),
            },
            None => self.machine.run(input),
        };
        match outcome.ending {
            Ending::Returned(Some(Value::Primitive(_, value))) => Ok(Some(value != 0)),
            Ending::Unknown => Ok(None),
            ending => {
                let message =
                    format!("on {}, the condition {ending}. Guard against that input", self.grader.task.show(input));
                Err(Halt::Broken(Broken::new(&self.condition.key, message)))
            }
        }
    }

    fn work(&self) -> Work {
        self.machine.work() + self.solution.as_ref().map_or(0, |(_, machine)| machine.work())
    }
}

impl Condition {
    /// A solution may return a null box where the reference returns a primitive. That is no result.
    fn accepts_null(&self) -> bool {
        self.code.entry.parameters.last().is_some_and(|result| !matches!(result.ty.erased, Type::Primitive(_)))
    }
}

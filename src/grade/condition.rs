//! The inputs that meet one of the exercise's conditions, such as `requires`.

use super::decide::{Cost, Decision, Halt, Posed, Question};
use super::set::{Bench, InputSet, Part};
use super::{Broken, Grader};
use crate::budget::Budget;
use crate::exec::concrete::Machine;
use crate::exec::symbolic::{Content, Executor, Exit, Finish};
use crate::exec::{Ending, Job};
use crate::exercise::{Condition, Solution, Value};
use crate::ir::Type;
use crate::term::Term;

struct Meets<'a> {
    grader: &'a Grader,
    condition: &'a Condition,
    machine: Machine<'a>,
    /// What gives `result`, if the condition reads it.
    solution: Option<(Job<'a>, Machine<'a>)>,
    steps: u64,
}

impl Grader {
    /// The inputs of the domain that meet a condition. `solution` gives its `result`, and is the reference by default.
    pub fn satisfying(&self, condition: &Condition, solution: Option<&Solution>) -> Result<InputSet, Broken> {
        let job = Job::solution(&self.task, solution.unwrap_or(&self.task.reference)).with_result();
        let solution = condition.reads_result.then(|| (job.clone(), Machine::new(job)));
        let machine = Machine::new(Job::function(&self.task, &condition.code));
        let mut question = Meets { grader: self, condition, machine, solution, steps: 0 };
        Decision { grader: self, question: &mut question, work: 0, methods: Vec::new() }.decide().map_err(|halt| {
            match halt {
                Halt::Broken(broken) => broken,
                Halt::Unsupported(ending) => Broken::new(&condition.key, ending.to_string()),
            }
        })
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
        bench: &mut Bench,
        budget: &mut Budget,
    ) -> [Term; 2] {
        let job = Job::function(&self.task, &condition.code);
        let (inputs, assumed) = self.inputs_and_assumption(shape, bench);
        let [mut holds, mut unknown] = [Term::FALSE; 2];
        for exit in exits {
            let result = match &exit.finish {
                Finish::Returned { result, .. } => result.clone().filter(|_| condition.reads_result),
                Finish::Otherwise(ending) => {
                    unknown = if ending.is_unknown() { bench.terms.or(unknown, exit.guard) } else { unknown };
                    continue;
                }
            };
            let inputs: Vec<Content> = inputs.iter().cloned().chain(result).collect();
            for Exit { guard, finish, .. } in Executor::new(&job, bench.workspace(assumed, budget)).merged(&inputs) {
                let here = bench.terms.and(exit.guard, guard);
                match finish {
                    Finish::Returned { result: Some(Content::Primitive(_, value)), .. } => {
                        let met = bench.terms.and(here, value);
                        holds = bench.terms.or(holds, met);
                    }
                    _ => unknown = bench.terms.or(unknown, here),
                }
            }
        }
        [holds, unknown]
    }
}

impl Question for Meets<'_> {
    fn pose(&mut self, shape: usize, budget: &mut Budget) -> Option<Posed> {
        let mut bench = self.grader.bench(shape);
        let exits = match &self.solution {
            Some((job, _)) => self.grader.run_merged(job, shape, &mut bench, budget),
            None => vec![Exit::everything()],
        };
        let [holds, unknown] = self.grader.meets(self.condition, shape, &exits, &mut bench, budget);
        Some(Posed { bench, holds, unknown })
    }

    fn ask(&mut self, input: &[Value], _: Option<(usize, u64)>) -> Result<Option<bool>, Halt> {
        let outcome = match self.solution.as_mut().map(|(_, machine)| machine.run(input)) {
            Some(outcome) => {
                self.steps += outcome.steps;
                match outcome.ending {
                    Ending::Returned(Some(Value::Null)) if !self.condition.accepts_null() => return Ok(Some(false)),
                    Ending::Returned(Some(result)) => self.machine.run(&[input, &[result]].concat()),
                    ending => return Ok((!ending.is_unknown()).then_some(false)),
                }
            }
            None => self.machine.run(input),
        };
        self.steps += outcome.steps;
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

    fn spent(&self) -> Cost {
        let work = self.machine.work() + self.solution.as_ref().map_or(0, |(_, machine)| machine.work());
        Cost { work: work as f64, steps: self.steps as f64 }
    }
}

impl Condition {
    /// A solution may return a null box where the reference returns a primitive. That is no result.
    fn accepts_null(&self) -> bool {
        self.code.entry.parameters.last().is_some_and(|result| !matches!(result.ty.erased, Type::Primitive(_)))
    }
}

//! What to run, with which kinds of argument, and what to look at afterwards.

use std::sync::Arc;

use crate::exercise::{InputType, Solution, StdinPiece, Task, TaskKind, input_type};
use crate::ir::{ClassSource, Instr, Origin, Primitive, Type};
use crate::java;
use crate::link::Program;

#[derive(Clone)]
pub struct Job<'a> {
    pub(super) code: &'a Solution,
    /// The type of each value that a run is given.
    pub(super) inputs: Vec<InputType>,
    /// If present, the inputs arrive as this text, and the entry is `main`.
    pub(super) stdin: Option<&'a [StdinPiece]>,
    pub(super) max_steps: u64,
    pub(super) reads_result: bool,
    pub(super) reads_arguments: bool,
    pub(super) reads_output: bool,
}

impl<'a> Job<'a> {
    /// Runs a solution as the task asks.
    pub fn solution(task: &'a Task, code: &'a Solution) -> Job<'a> {
        let stdin = if let TaskKind::Program { stdin } = &task.kind { Some(&stdin[..]) } else { None };
        let is_compared = !matches!(task.kind, TaskKind::Harness);
        Job {
            code,
            inputs: task.inputs.iter().map(|input| input.ty.clone()).collect(),
            stdin,
            max_steps: task.max_steps,
            reads_result: is_compared && task.compare.result,
            reads_arguments: is_compared && task.compare.arguments && stdin.is_none(),
            reads_output: is_compared && task.compare.output.is_some(),
        }
    }

    /// Calls a static method of the task's inputs, and perhaps of a result after them, for its value.
    pub fn function(task: &'a Task, code: &'a Solution) -> Job<'a> {
        let mut job = Job::solution(task, code);
        job.inputs.extend(code.entry.parameters.iter().skip(task.inputs.len()).filter_map(|last| input_type(&last.ty)));
        Job { stdin: None, reads_result: true, reads_arguments: false, reads_output: false, ..job }
    }

    /// Also reads the result where the task does not compare it.
    pub fn with_result(self) -> Job<'a> {
        Job { reads_result: true, ..self }
    }

    /// Whether a loop that cannot be left may still end the run normally, as `System.exit` does in a program.
    pub(super) fn may_exit_normally(&self) -> bool {
        let exits = |instr: &Instr| matches!(instr, Instr::Call { callee, .. } if ["exit(int)", "halt(int)"].contains(&&*callee.selector));
        let units = std::iter::once(&self.code.own).chain(&self.code.others);
        self.stdin.is_some() && units.flat_map(|unit| unit.bodies()).any(|(.., body)| body.code.iter().any(exits))
    }

    pub(super) fn program(&self) -> Program {
        let units = std::iter::once(&self.code.own).chain(&self.code.others);
        let sources = units.map(|unit| unit.clone() as Arc<dyn ClassSource>).collect();
        let own = self.code.own.bodies().next().map_or(Origin::Submission, |(class, ..)| class.origin);
        Program::new(java::library(), sources, own)
    }

    /// The type to build each argument as: a primitive and its box stand for each other.
    pub(super) fn argument_types(&self) -> Vec<InputType> {
        let declared = self.code.entry.parameters.iter().map(|parameter| &parameter.ty.erased);
        if self.stdin.is_some() {
            return declared.map(|_| InputType::Array(Box::new(InputType::Text))).collect();
        }
        let adapt = |(given, declared): (&InputType, &Type)| match (given, declared) {
            (InputType::Boxed(_), Type::Primitive(primitive)) => InputType::Primitive(*primitive),
            (InputType::Primitive(primitive), Type::Class(_)) => InputType::Boxed(*primitive),
            _ => given.clone(),
        };
        self.inputs.iter().zip(declared).map(adapt).collect()
    }

    /// What the result is read as, if it is read: a primitive, or else a reference.
    pub(super) fn result_type(&self) -> Option<Option<Primitive>> {
        let returns = self.code.entry.returns.as_ref().filter(|_| self.reads_result)?;
        Some(if let Type::Primitive(primitive) = returns.erased { Some(primitive) } else { None })
    }
}

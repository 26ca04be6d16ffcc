//! What to run, with which kinds of argument, and what to look at afterwards.

use std::sync::Arc;

use super::any_order;
use super::folder::FolderLayout;
use crate::budget::Work;
use crate::exercise::{InputType, Solution, Task, TaskKind, TextTemplate, World};
use crate::ir::{ClassSource, Instr, Operand, Origin, Primitive, Type, Word};
use crate::java;
use crate::link::{Program, Setting};

#[derive(Clone)]
pub struct Job<'a> {
    pub(super) code: &'a Solution,
    /// The type of each value that a run is given.
    pub(super) inputs: Vec<InputType>,
    /// If present, the inputs arrive as this text, and the entry is `main`.
    pub(super) stdin: Option<&'a TextTemplate>,
    pub(super) world: &'a World,
    /// Absent if the run starts with no files, and nothing reads those that it leaves.
    pub(super) folder: Option<Arc<FolderLayout<'a>>>,
    pub(super) max_steps: u64,
    pub(super) max_depth: u32,
    /// For one concrete run, the library's work included. Past it, the outcome is unknown.
    pub(super) max_work: Work,
    pub(super) reads_result: bool,
    pub(super) reads_arguments: bool,
    pub(super) reads_output: bool,
    pub(super) reads_files: bool,
    /// Whether its code can tell two equal boxes apart.
    pub(super) compares_references: bool,
}

impl<'a> Job<'a> {
    /// Runs a solution as the task asks.
    pub fn solution(task: &'a Task, code: &'a Solution) -> Job<'a> {
        let stdin = if let TaskKind::Program { stdin } = &task.kind { Some(stdin) } else { None };
        let is_compared = !matches!(task.kind, TaskKind::Harness);
        let reads_files = task.compare.files.is_some();
        Job {
            code,
            inputs: task.inputs.iter().map(|input| input.ty.clone()).collect(),
            stdin,
            world: &task.world,
            folder: (reads_files || !task.world.files.is_empty()).then(|| FolderLayout::of(&task.world).into()),
            reads_files,
            max_steps: task.max_steps,
            max_depth: task.max_depth,
            max_work: task.max_steps.saturating_mul(2000).saturating_add(50_000_000),
            reads_result: is_compared && task.compare.result,
            reads_arguments: is_compared && task.compare.arguments && stdin.is_none(),
            reads_output: is_compared && task.compare.output.is_some(),
            compares_references: compares_references(code),
        }
    }

    /// Calls a static method of the task's inputs, and perhaps of a result after them, for its value.
    pub fn function(task: &'a Task, code: &'a Solution) -> Job<'a> {
        let mut job = Job::solution(task, code);
        job.inputs.extend(task.result_type.clone().filter(|_| code.entry.parameters.len() > task.inputs.len()));
        Job { stdin: None, reads_result: true, reads_arguments: false, reads_output: false, reads_files: false, ..job }
    }

    /// Calls a test, which has no inputs, and may run the solution many times.
    pub fn test(task: &'a Task, code: &'a Solution) -> Job<'a> {
        const LEAST_STEPS: u64 = 10_000_000;
        static EMPTY: World = World { files: Vec::new(), draws: None, clock: None };
        let job = Job::function(task, code);
        // Files and random draws are made of the inputs.
        let world = if task.world.files.is_empty() && task.world.draws.is_none() { &task.world } else { &EMPTY };
        let max_steps = job.max_steps.max(LEAST_STEPS);
        Job { inputs: Vec::new(), world, folder: None, max_steps, reads_output: true, ..job }
    }

    /// Also reads the result where the task does not compare it.
    pub fn with_result(self) -> Job<'a> {
        Job { reads_result: true, ..self }
    }

    /// Also keeps what is printed where the task does not compare it.
    pub fn with_output(self) -> Job<'a> {
        Job { reads_output: true, ..self }
    }

    pub fn with_limits(self, max_steps: u64, max_work: Work) -> Job<'a> {
        Job { max_steps, max_work, ..self }
    }

    pub fn with_steps_doubled(self) -> Job<'a> {
        Job { max_steps: 2 * self.max_steps, ..self }
    }

    /// Only tells how a run ends.
    pub fn without_results(self) -> Job<'a> {
        Job { reads_result: false, reads_arguments: false, ..self }
    }

    /// Frames of every kind. Only a library method that calls itself without end gets this far.
    pub(super) fn max_frames(&self) -> usize {
        10 * (self.max_depth as usize).max(2000)
    }

    /// Whether a loop that cannot be left may still end the run normally, as `System.exit` does in a program.
    pub(super) fn may_exit_normally(&self) -> bool {
        let exits = |instr: &Instr| matches!(instr, Instr::Call { callee, .. } if ["exit(int)", "halt(int)"].contains(&&*callee.selector));
        let units = std::iter::once(&self.code.own).chain(&self.code.others);
        self.stdin.is_some() && units.flat_map(|unit| unit.bodies()).any(|(.., body)| body.code.iter().any(exits))
    }

    /// Whether text that is only printed need not be built. It must be if a `PrintStream` may write to a file.
    pub(super) fn skips_prints(&self) -> bool {
        let opens = |instr: &Instr| matches!(instr, Instr::Call { callee, .. } if &*callee.class == "java.io.PrintStream" && callee.selector.starts_with("<init>"));
        let units = std::iter::once(&self.code.own).chain(&self.code.others);
        !self.reads_output && !units.flat_map(|unit| unit.bodies()).any(|(.., body)| body.code.iter().any(opens))
    }

    /// What the library is told of the exercise.
    pub(super) fn setting(&self, which: Setting) -> Word {
        match which {
            Setting::MostDraws => self.world.draws.map_or(0, |draws| draws.most as Word),
            Setting::ValuesOfADraw => self.world.draws.map_or(0, |draws| draws.values.into()),
            Setting::Clock => self.world.clock.unwrap_or(Word::MIN),
        }
    }

    /// Whether reading a collection, a string or a box is sure to run only the library's code, and to change nothing.
    pub(super) fn has_plain_collections(&self) -> bool {
        let units = std::iter::once(&self.code.own).chain(&self.code.others);
        !units.flat_map(|unit| unit.bodies()).any(|(_, method, body)| {
            !method.is_static && any_order::may_intrude(&method.selector)
                || body.code.iter().any(any_order::makes_reading_write)
        })
    }

    pub(super) fn program(&self) -> Program {
        let units = std::iter::once(&self.code.own).chain(&self.code.others);
        let sources = units.map(|unit| unit.clone() as Arc<dyn ClassSource>).collect();
        let own = self.code.own.bodies().next().map_or(Origin::Submission, |(class, ..)| class.origin);
        Program::new(java::library_of(self.code.own.dialect().release), sources, own)
    }

    /// The type to build each argument as: a primitive and its box stand for each other.
    pub(super) fn argument_types(&self) -> Vec<InputType> {
        let declared = self.code.start().parameters.iter().map(|parameter| &parameter.ty.erased);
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
        let returns = self.code.start().returns.as_ref().filter(|_| self.reads_result)?;
        Some(if let Type::Primitive(primitive) = returns.erased { Some(primitive) } else { None })
    }
}

fn compares_references(code: &Solution) -> bool {
    let compares = |instr: &Instr| matches!(instr, Instr::Same { .. }) && !instr.operands().contains(&Operand::Null);
    let units = std::iter::once(&code.own).chain(&code.others);
    units.flat_map(|unit| unit.bodies()).any(|(.., body)| body.code.iter().any(compares))
}

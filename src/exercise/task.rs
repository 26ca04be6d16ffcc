//! One thing to grade: a method, a program, a scenario, calls or a harness, with its inputs and its rule for failing.

use std::sync::Arc;

use super::contract::{Contract, adapter, declaration};
use super::{Calls, Input, InputType, Solution, TextTemplate, Value, World};
use crate::ir::{Name, Origin};
use crate::java::{self, Options, Rejection, SourceFile, Types};
use crate::words::assignments;

/// An exercise holds one task, or one for each of its methods.
#[derive(Clone)]
pub struct Task {
    pub kind: TaskKind,
    /// In the order of the reference's parameters, and then those that only `world` reads.
    pub inputs: Vec<Input>,
    /// What a condition reads `result` as, if it can.
    pub result_type: Option<InputType>,
    pub compare: Compare,
    pub max_steps: u64,
    /// Whether `max_steps` is the teacher's, so that being slow is being wrong.
    pub sets_max_steps: bool,
    pub max_depth: u32,
    /// With a harness, this is the reference put in a submission's place.
    pub reference: Solution,
    pub requires: Option<Condition>,
    pub leave_out: LeaveOut,
    pub illegal: Option<Condition>,
    /// An input that meets a condition is that many times as likely. The first that it meets applies.
    pub weights: Vec<(Condition, rug::Rational)>,
    pub world: World,
    pub(super) contract: Contract,
}

impl Task {
    /// Compiles a submission, and finds what to call in it.
    pub fn solution(&self, files: &[SourceFile]) -> Result<Solution, Rejection> {
        self.adapted(self.contract.solution(files)?)
    }

    /// Compiles variants of a solution's own files, as [`Options::is_lenient`] says.
    pub fn lenient_solution(&self, files: &[SourceFile]) -> Result<Solution, Rejection> {
        let options = Options { is_lenient: true, ..self.contract.options(Origin::Submission) };
        self.adapted(self.contract.enter(Arc::new(java::compile(files, &options)?))?)
    }

    pub fn types_in(&self, solution: &Solution) -> Result<Types, Rejection> {
        java::types(solution.own.files(), &self.contract.options(Origin::Submission))
    }

    /// What marks out a solution's files among others.
    pub fn sought(&self) -> super::contract::Sought<'_> {
        self.contract.sought()
    }

    /// The same task with its harness's source changed. `None` if it has no harness, or `change` gives none.
    pub fn with_harness(&self, change: impl FnOnce(&str) -> Option<String>) -> Option<Task> {
        let mut task = self.clone();
        let super::contract::Wanted::Harness { file, .. } = &mut task.contract.wanted else { return None };
        file.text = change(&file.text)?;
        Some(task)
    }

    /// Adds what decodes the inputs, where they need that.
    pub(super) fn adapted(&self, solution: Solution) -> Result<Solution, Rejection> {
        if self.calls().is_some() {
            Ok(solution)
        } else {
            adapter::added(solution, self.inputs.iter().map(|input| &input.ty))
        }
    }

    /// The solution's class that a name in the teacher's tests stands for. `is_subject` if they are called after it.
    pub fn class_meant_by(&self, name: &str, solution: &Solution, is_subject: bool) -> Option<Name> {
        self.contract.class_meant_by(name, solution, is_subject)
    }

    pub fn calls(&self) -> Option<&Calls> {
        if let TaskKind::Calls(calls) = &self.kind { Some(calls) } else { None }
    }

    /// `a = 1, b = 2`, or calls as Java.
    pub fn show(&self, input: &[Value]) -> String {
        match self.calls() {
            Some(calls) => calls.show(input),
            None => assignments(self.inputs.iter().map(|input| &input.name).zip(input)),
        }
    }

    /// A phrase for each input, such as `a in 0..99`, and then one for `requires`.
    pub fn bounds(&self) -> Vec<String> {
        let requires = self.requires.iter().map(|requires| format!("where {}", requires.text));
        let bounds = |(position, input): (usize, &Input)| match self.world.draws {
            Some(draws) if draws.input == position => draws.bounds(),
            _ => input.bounds(),
        };
        self.inputs.iter().enumerate().map(bounds).chain(requires).collect()
    }

    /// Whether a run needs more than its arguments and standard input, or leaves files that are compared.
    pub fn depends_on_world(&self) -> bool {
        let World { files, draws, clock } = &self.world;
        !files.is_empty() || draws.is_some() || clock.is_some() || self.compare.files.is_some()
    }

    pub fn templates(&self) -> impl Iterator<Item = &TextTemplate> {
        let stdin = if let TaskKind::Program { stdin } = &self.kind { Some(stdin) } else { None };
        stdin.into_iter().chain(self.world.files.iter().map(|file| &file.1))
    }

    /// What a program reads.
    pub fn typed(&self, input: &[Value]) -> Option<Value> {
        let TaskKind::Program { stdin } = &self.kind else { return None };
        Some(Value::Text(stdin.filled(input)))
    }

    /// The reference's method, `main` or the harness's `check`, such as `int max(int[] a)`.
    pub fn signature(&self) -> String {
        self.calls()
            .map_or_else(|| declaration(&self.reference.entry), |calls| format!("class {}", calls.class.simple_name))
    }
}

#[derive(Clone)]
pub enum TaskKind {
    Method,
    /// `main` reads this text from standard input.
    Program {
        stdin: TextTemplate,
    },
    Harness,
    /// The teacher's `Scenario.run`, which uses the solution's classes, is compared as a method is.
    Scenario,
    /// A generated scenario makes an object and calls its methods.
    Calls(Arc<Calls>),
}

/// The inputs that do not count, by what the reference does on them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LeaveOut {
    /// It never ends, or not within `max_steps`.
    pub endless: bool,
    pub throwing: bool,
}

/// What must agree for an input to pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Compare {
    pub result: bool,
    pub arguments: bool,
    pub output: Option<OutputRule>,
    /// Whether `output` applies to two runs that throw alike.
    pub output_before_exception: bool,
    pub files: Option<OutputRule>,
    /// Whether a run is a sequence of calls, to each of which `output` applies on its own.
    pub is_per_call: bool,
    pub tolerance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputRule {
    pub mode: OutputMode,
    pub ignore_case: bool,
    /// Whether the line that is printed before each read is left out.
    pub ignore_prompts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputMode {
    Exact,
    Lines,
    Numbers,
    /// The submission's last numbers are the reference's numbers, or the last `n` of them where that is given.
    LastNumbers(Option<usize>),
    /// The last line that is not blank.
    LastLine,
    /// Letters and numbers, and of spaces and punctuation only these.
    Words(Symbols),
}

impl OutputMode {
    pub fn compares_text(self) -> bool {
        !matches!(self, OutputMode::Numbers | OutputMode::LastNumbers(_))
    }
}

/// A set of ASCII characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols(u128);

impl Symbols {
    pub const NONE: Symbols = Symbols(0);
    pub const ALL: Symbols = Symbols(u128::MAX);

    pub fn has(self, c: char) -> bool {
        c.is_ascii() && self.0 >> u32::from(c) & 1 == 1
    }
}

impl FromIterator<char> for Symbols {
    fn from_iter<I: IntoIterator<Item = char>>(symbols: I) -> Symbols {
        Symbols(symbols.into_iter().filter(char::is_ascii).fold(0, |set, c| set | 1 << u32::from(c)))
    }
}

/// A Java condition, compiled as a static method of the inputs, and then of `result` if it reads that.
#[derive(Clone)]
pub struct Condition {
    /// Its key in `exercise.toml`, for messages.
    pub key: String,
    pub text: String,
    pub reads_result: bool,
    pub code: Solution,
}

//! `howwrong verify`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::flags::SearchFlags;
use super::{Engine, Failure, TextOrJson, print};
use crate::class::Witness;
use crate::exercise::{self, Task};
use crate::grade::Grader;
use crate::intake;
use crate::report::verify::{self, Verification};

const EXAMPLES: &str = "\
Examples:
  howwrong verify Midpoint.java
  howwrong verify Gcd.java --method gcd --input a=1..1000 --input b=1..1000
  howwrong verify Sort.java --input 'a={ length = 4, each = \"any\" }' --search bfs";

/// Prove that a method ends and its asserts hold on every input, or count where they do not
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A Java file, or a folder or zip of them
    file: PathBuf,
    /// The method to call [default: the only one, or the only one with an assert]
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
    /// A parameter's values: LOW..HIGH, or a spelling as in exercise.toml [default: its whole type]
    #[arg(long, value_name = "NAME=VALUES")]
    input: Vec<String>,
    /// A Java condition on the parameters: only these inputs count
    #[arg(long, value_name = "CONDITION")]
    requires: Option<String>,
    /// The turns of loops and the calls allowed on one input [default: 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    max_steps: Option<u64>,
    /// What to print
    #[arg(long, default_value = "table")]
    format: TextOrJson,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    source: super::flags::SourceFlags,
    #[command(flatten)]
    pub(super) engine: Engine,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let submission = intake::read_one(&arguments.file, arguments.source.encoding)?;
    if let Some(refusal) = submission.refusal {
        return Err(Failure::Usage(refusal));
    }
    let request = exercise::Verification {
        method: arguments.method.as_deref(),
        bounds: &arguments.input,
        requires: arguments.requires.as_deref(),
        max_steps: arguments.max_steps,
    };
    let task = Arc::new(Task::verification(&submission.files, &request)?);
    let (grader, grade) = Grader::verify(task.clone(), arguments.engine.settings(), arguments.search.search())
        .map_err(|broken| Failure::Usage(format!("{}: {}", broken.key, broken.message)))?;
    let found = Verification {
        signature: task.signature(),
        inputs: grader.size().into(),
        bounds: task.bounds(),
        max_steps: task.max_steps,
        failing: (&grade.measure).into(),
        witness: grade.witness.as_ref().map(|replay| Witness::new(&task, replay)),
        verdict: grade.verdict,
        exact_within: grade.exact_within,
    };
    print(&if arguments.format == TextOrJson::Json { verify::json(&found) } else { verify::text(&found) })
}

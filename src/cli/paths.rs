//! `howwrong paths`.

use std::path::PathBuf;

use clap::Args;

use super::flags::SearchFlags;
use super::{Engine, Failure, TextOrJson, print};
use crate::exercise::{Exercise, Part};
use crate::grade::{Grader, Verdict};
use crate::intake;
use crate::report::paths::{self, Listing};

const EXAMPLES: &str = "\
Examples:
  howwrong paths triangle Triangle.java
  howwrong paths triangle triangle/Reference.java --search bfs --incremental partial";

/// List the paths through a solution, with how many inputs take each
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with exercise.toml and Reference.java
    exercise: PathBuf,
    /// The solution: a Java file, or a folder or zip of them
    file: PathBuf,
    /// Which method, where the exercise has several
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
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
    let exercise = Exercise::load(&arguments.exercise)?;
    let task = &part(&exercise, arguments.method.as_deref())?.task;
    let submission = intake::read_one(&arguments.file, arguments.source.encoding)?;
    if let Some(refusal) = submission.refusal {
        return Err(Failure::Other(refusal));
    }
    let broken = |broken: crate::grade::Broken| exercise.error_at(&broken.key, broken.message);
    let grader = Grader::new(task.clone(), arguments.engine.settings()).map_err(broken)?;
    let solution =
        task.solution(&submission.files).map_err(|why| Failure::Other(why.diagnostic().render(&submission.files)))?;
    let paths = grader.paths(&solution, arguments.search.search());
    if paths.is_none()
        && let Verdict::Unsupported { message } = grader.grade(&solution).map_err(broken)?.verdict
    {
        return Err(Failure::Other(message));
    }
    let listing = Listing { signature: task.signature(), inputs: grader.size().into(), bounds: grader.bounds(), paths };
    print(&if arguments.format == TextOrJson::Json { paths::json(&listing) } else { paths::table(&listing) })
}

fn part<'a>(exercise: &'a Exercise, method: Option<&str>) -> Result<&'a Part, Failure> {
    let found = match (&exercise.parts[..], method) {
        ([only], None) => Some(only),
        (parts, _) => parts.iter().find(|part| Some(part.name.as_str()) == method),
    };
    let names: Vec<&str> = exercise.parts.iter().map(|part| part.name.as_str()).collect();
    found.ok_or_else(|| {
        Failure::Usage(format!("choose a method with --method: the exercise has `{}`", names.join("`, `")))
    })
}

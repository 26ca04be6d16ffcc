//! `howwrong mutate`.

use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;

use super::{Engine, Failure, TextOrJson, print};
use crate::exercise::{Exercise, Part};
use crate::grade::{Broken, Grader};
use crate::mutate::{self, Mutation, junit};
use crate::report::mutate as report;
use crate::report::output::write_file;

const EXAMPLES: &str = "\
Examples:
  howwrong mutate triangle
  howwrong mutate triangle --junit TriangleTest.java";

/// Make small changes to the reference, and count how much behaviour each one alters
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with exercise.toml and Reference.java
    exercise: PathBuf,
    /// Write a JUnit 5 test with a few inputs that tell every mutant from the reference
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// List every mutant, and not only those that are hardest to notice
    #[arg(long)]
    all: bool,
    /// What to print
    #[arg(long, default_value = "table")]
    format: TextOrJson,
    #[command(flatten)]
    engine: Engine,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    arguments.engine.start_threads()?;
    let exercise = Exercise::load(&arguments.exercise)?;
    let test = arguments.junit.as_deref().map(|path| Ok::<_, Failure>((path, test_class_name(path)?))).transpose()?;
    if test.is_some() && exercise.parts.iter().any(|part| part.task.depends_on_world()) {
        let message = "--junit cannot write a test for an exercise with files, `[random]` or a `clock`: leave it out";
        return Err(Failure::Usage(message.into()));
    }
    let analyse = |part: &Part| {
        let grader = Grader::new(part.task.clone(), arguments.engine.settings())?;
        let bar = ProgressBar::no_length();
        let mutation = mutate::analyse(&grader, |total| {
            bar.set_length(total as u64);
            bar.inc(1);
        });
        bar.finish_and_clear();
        mutation
    };
    let mutations = exercise.parts.iter().map(analyse).collect::<Result<Vec<Mutation>, Broken>>();
    let mutations = mutations.map_err(|broken| exercise.error_at(&broken.key, broken.message))?;
    if let Some((path, class)) = test {
        let runs: Vec<_> =
            exercise.parts.iter().zip(&mutations).map(|(part, each)| (&*part.task, &each.killers[..])).collect();
        write_file(path, junit::test_class(class, &runs).as_bytes())?;
    }
    print(&match arguments.format {
        TextOrJson::Json => report::json(&exercise, &mutations),
        TextOrJson::Table => report::text(&exercise, &mutations, arguments.all, arguments.junit.as_deref()),
    })
}

/// Also refuses a file that is not a test of ours, before any work is done.
fn test_class_name(path: &Path) -> Result<&str, Failure> {
    let refuse = |problem: &str| Failure::Usage(format!("{}: {problem}", path.display()));
    let is_ours = |text: String| junit::is_untouched(&text);
    if path.exists() && !std::fs::read_to_string(path).is_ok_and(is_ours) {
        return Err(refuse(
            "this exists, and `howwrong mutate` did not write it, or it has been edited: choose another name",
        ));
    }
    let is_name =
        |stem: &&str| stem.starts_with(char::is_alphabetic) && stem.chars().all(|c| c.is_alphanumeric() || c == '_');
    let stem = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".java")).filter(is_name);
    stem.ok_or_else(|| refuse("name the file as a Java class, such as TriangleTest.java"))
}

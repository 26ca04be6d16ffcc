//! `howwrong check`.

use std::path::PathBuf;

use clap::Args;

use super::{Engine, Failure, TextOrJson, print};
use crate::author::check::review;
use crate::exercise::{Exercise, Part};
use crate::grade::{Broken, Grader};
use crate::mark::Marker;
use crate::report::check;
use crate::sheet::Assignment;

const EXAMPLES: &str = "\
The exit status is 0 for a sound exercise, with or without warnings, and 2 for a broken one.

Examples:
  howwrong check triangle
  howwrong check triangle --strict     in CI: a warning is a failure too";

/// Look an exercise over before a class sees it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with exercise.toml and Reference.java, or with sheet.toml
    exercise: PathBuf,
    /// Exit with status 2 if there is any warning
    #[arg(long)]
    strict: bool,
    /// What to print
    #[arg(long, default_value = "table")]
    format: TextOrJson,
    #[command(flatten)]
    engine: Engine,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    arguments.engine.start_threads()?;
    let assignment = Assignment::load(&arguments.exercise)?;
    if arguments.format == TextOrJson::Json && matches!(assignment, Assignment::Sheet(_)) {
        return Err(Failure::Usage("--format json describes one exercise: name that, and not its sheet".into()));
    }
    assignment.exercises().into_iter().try_for_each(|exercise| look_over(exercise, &arguments))
}

fn look_over(exercise: &Exercise, arguments: &Arguments) -> Result<(), Failure> {
    let review_part = |part: &Part| {
        let grader = Grader::new(part.task.clone(), arguments.engine.settings())?;
        review(exercise, part, &grader, &Marker::new(exercise, part, &grader)?)
    };
    let reviews = exercise.parts.iter().map(review_part).collect::<Result<Vec<_>, Broken>>();
    let reviews = reviews.map_err(|broken| exercise.error_at(&broken.key, broken.message))?;
    let render = if arguments.format == TextOrJson::Json { check::json } else { check::text };
    print(&render(exercise, &reviews))?;
    if arguments.strict && reviews.iter().any(|review| !review.warnings.is_empty()) {
        return Err(Failure::Usage("there are warnings, and --strict allows none".into()));
    }
    Ok(())
}

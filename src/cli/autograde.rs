//! `howwrong autograde`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::{Engine, Failure};
use crate::class::{self, Depth, Results};
use crate::exercise::Exercise;
use crate::intake::{self, Intake};
use crate::platform::{gradescope, prairielearn};
use crate::report::output;

const EXAMPLES: &str = "\
Examples:
  howwrong autograde gradescope /autograder/source/exercise
  howwrong autograde prairielearn /grade/tests";

/// Grade one student inside a platform's container, and write its results.json
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    platform: Platform,
    /// A folder with exercise.toml and Reference.java
    exercise: PathBuf,
    /// The platform's folder [default: /autograder for Gradescope, /grade for PrairieLearn]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(flatten)]
    engine: Engine,
}

#[derive(Clone, Copy, ValueEnum)]
enum Platform {
    Gradescope,
    Prairielearn,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    // The container has part of one core, however many its host shows.
    arguments.engine.start_threads_or(1)?;
    let exercise = Exercise::load(&arguments.exercise)?;
    let grade = |folder: &Path, earlier| -> Result<Results, Failure> {
        let intake = Intake { submissions: vec![intake::read_one(folder)?], skipped: Vec::new() };
        let options =
            class::Options { settings: arguments.engine.settings(), cache: None, depth: Depth::Feedback(earlier) };
        Ok(class::grade(&exercise, intake, &options, &drop)?)
    };
    let root = |usual: &str| arguments.root.clone().unwrap_or_else(|| usual.into());
    let (root, json) = match arguments.platform {
        Platform::Gradescope => {
            let root = root("/autograder");
            let metadata =
                gradescope::Metadata::read(&fs::read(root.join("submission_metadata.json")).unwrap_or_default());
            let results = grade(&root.join("submission"), metadata.earlier(&exercise))?;
            (root, gradescope::render(&exercise, &results, &metadata))
        }
        Platform::Prairielearn => {
            let root = root("/grade");
            let results = grade(&root.join("student"), Vec::new())?;
            (root, prairielearn::render(&exercise, &results))
        }
    };
    Ok(output::write_file(&root.join("results/results.json"), json.as_bytes())?)
}

//! `howwrong autograde`.

use std::fs;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Engine, Failure};
use crate::class::{self, Depth};
use crate::exercise::Exercise;
use crate::intake::{self, Intake, Submission};
use crate::platform::gradescope::{self, Metadata};
use crate::platform::prairielearn;
use crate::report::output;
use crate::sheet::{self, Assignment, Overrides, Roll, Sheet};

const EXAMPLES: &str = "\
Examples:
  howwrong autograde gradescope /autograder/source/exercise
  howwrong autograde prairielearn /grade/tests";

/// Grade one student inside a platform's container, and write its results.json
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    platform: Platform,
    /// A folder with exercise.toml and Reference.java, or with sheet.toml
    exercise: PathBuf,
    /// The platform's folder [default: /autograder for Gradescope, /grade for PrairieLearn]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// The autograder's full mark on Gradescope [default: the assignment's total]
    #[arg(long, value_name = "N", value_parser = super::flags::positive)]
    points: Option<f64>,
    #[command(flatten)]
    source: super::flags::SourceFlags,
    #[command(flatten)]
    engine: Engine,
}

#[derive(Clone, Copy, ValueEnum)]
enum Platform {
    Gradescope,
    Prairielearn,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let assignment = Assignment::load(&arguments.exercise)?;
    let (usual_root, work) = match arguments.platform {
        Platform::Gradescope => ("/autograder", "submission"),
        Platform::Prairielearn => ("/grade", "student"),
    };
    let root = arguments.root.clone().unwrap_or_else(|| usual_root.into());
    let submission = intake::read_every_version_of_one(&root.join(work), arguments.source.encoding)?;
    let metadata = fs::read(root.join("submission_metadata.json")).unwrap_or_default();
    let metadata = Metadata::read(&metadata, arguments.points);
    let json = match assignment {
        Assignment::Exercise(exercise) => arguments.on_exercise(&exercise, submission, &metadata),
        Assignment::Sheet(sheet) => arguments.on_sheet(*sheet, submission, &metadata),
    }?;
    Ok(output::write_file(&root.join("results/results.json"), json.as_bytes())?)
}

impl Arguments {
    fn options(&self, exercise: &Exercise, metadata: &Metadata) -> class::Options {
        let depth = Depth::Feedback(metadata.earlier(exercise));
        // The container has part of one core, however many its host shows.
        let workers = Some(self.engine.jobs_or(1));
        class::Options { settings: self.engine.settings(), cache: None, depth, workers }
    }

    fn on_exercise(&self, exercise: &Exercise, mut work: Submission, metadata: &Metadata) -> Result<String, Failure> {
        work.keep_latest();
        let intake = Intake { submissions: vec![work], skipped: Vec::new() };
        let results = class::grade(exercise, intake, &self.options(exercise, metadata), &drop)?;
        Ok(match self.platform {
            Platform::Gradescope => gradescope::render(exercise, &results, metadata),
            Platform::Prairielearn => prairielearn::render(exercise, &results),
        })
    }

    /// The platform keeps the due date, with its extensions.
    fn on_sheet(&self, mut sheet: Sheet, mut work: Submission, metadata: &Metadata) -> Result<String, Failure> {
        (sheet.deadline.due, work.student.handed_in) = (metadata.due, metadata.created_at);
        let roll = Roll::new(&sheet, &[&work.student], None, &Overrides::default())?;
        let intake = Intake { submissions: vec![work], skipped: Vec::new() };
        let options = |item: usize| self.options(&sheet.items[item].exercise, metadata);
        let results = sheet::grade(&sheet, intake, roll, &options, &drop)?;
        let marks = results.standings[0].marks.as_ref().expect("whoever hands something in has marks");
        Ok(match self.platform {
            Platform::Gradescope => gradescope::sheet::render(&results, marks, metadata),
            Platform::Prairielearn => prairielearn::of_sheet(&results, marks),
        })
    }
}

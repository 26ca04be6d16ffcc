//! `howwrong grade`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Engine, Failure, print};
use crate::exercise::Exercise;
use crate::{class, intake, report};

const EXAMPLES: &str = "\
Examples:
  howwrong grade triangle submissions/
  howwrong grade triangle first.java second.java --format json";

/// A shorter run shows no progress bar.
const QUIET_TIME: Duration = Duration::from_millis(400);

/// Grade a class: count the inputs on which each submission is wrong
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with exercise.toml and Reference.java
    exercise: PathBuf,
    /// Java files, folders of submissions, or a course platform's download
    #[arg(required = true)]
    submissions: Vec<PathBuf>,
    /// What to print
    #[arg(long, default_value = "table")]
    format: Format,
    /// Neither use nor store the results of earlier runs
    #[arg(long)]
    no_cache: bool,
    #[command(flatten)]
    engine: Engine,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    arguments.engine.start_threads()?;
    let exercise = Exercise::load(&arguments.exercise)?;
    let intake = intake::read(&arguments.submissions)?;
    let cache = class::default_cache().filter(|_| !arguments.no_cache);
    let options = class::Options { settings: arguments.engine.settings(), cache };

    let bar = progress_bar(intake.submissions.len());
    let results = class::grade(&exercise, intake, &options, &|done| advance(&bar, done));
    bar.finish_and_clear();
    let results = results?;

    print(&match arguments.format {
        Format::Table => report::table::render(&results),
        Format::Json => report::json::render(&results),
        Format::Csv => report::csv::render(&results),
    })
}

/// It starts hidden.
fn progress_bar(submissions: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("Grading [{bar:30}] {human_pos} of {human_len}").expect("it is well formed");
    let bar = ProgressBar::hidden().with_style(style.progress_chars("=> "));
    bar.set_length(submissions as u64);
    bar
}

/// Standard error draws the bar only if it is a terminal.
fn advance(bar: &ProgressBar, done: usize) {
    if bar.is_hidden() && bar.elapsed() > QUIET_TIME {
        bar.set_draw_target(indicatif::ProgressDrawTarget::stderr());
    }
    bar.inc(done as u64);
}

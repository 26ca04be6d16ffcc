//! `howwrong grade`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Engine, Failure, print, remark};
use crate::class::{self, Depth};
use crate::exercise::Exercise;
use crate::platform::gradebook::{Choices, Filled, Gradebook};
use crate::report::html::{self, Names, Report};
use crate::report::output;
use crate::words::counted;
use crate::{intake, platform, report};

const EXAMPLES: &str = "\
Examples:
  howwrong grade triangle submissions/
  howwrong grade triangle first.java second.java --format json
  howwrong grade triangle download.zip --out report --gradebook worksheet.csv";

const GRADEBOOK: &str = "gradebook.csv";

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
    /// Also write a class report, a page for each student, grades.csv and results.json here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Leave students' names, file names and comments out of the pages
    #[arg(long, requires = "out")]
    hide_names: bool,
    /// A Moodle worksheet or a Canvas gradebook. A copy with the marks is written to DIR/gradebook.csv
    #[arg(long, value_name = "CSV", requires = "out")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill in [default: the one with the exercise's title, or the only one if it is empty]
    #[arg(long, value_name = "HEADER", requires = "gradebook")]
    column: Option<String>,
    /// The full mark [default: the gradebook's own]
    #[arg(long, value_name = "N", requires = "gradebook", value_parser = super::flags::positive)]
    points: Option<f64>,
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
    /// JUnit XML
    Junit,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    arguments.engine.start_threads()?;
    let exercise = Exercise::load(&arguments.exercise)?;
    let gradebook = arguments.gradebook.as_ref().map(|path| read_gradebook(path, &arguments, &exercise)).transpose()?;
    let intake = intake::read(&arguments.submissions)?;
    let options = class::Options {
        settings: arguments.engine.settings(),
        cache: crate::storage::cache_folder().filter(|_| !arguments.no_cache),
        depth: if arguments.out.is_some() { Depth::Pages } else { Depth::Marks },
    };

    let bar = progress_bar(intake.submissions.len());
    let results = class::grade(&exercise, intake, &options, &|done| advance(&bar, done));
    bar.finish_and_clear();
    let results = results?;

    // The report comes first, so that a closed pipe does not lose it.
    let names = if arguments.hide_names { Names::Hidden } else { Names::Shown };
    let filled = gradebook.map(|gradebook| gradebook.fill(&results));
    if let Some(folder) = &arguments.out {
        let absent = filled.as_ref().map_or(&[][..], |filled| &filled.absent);
        let report = Report { results: &results, wording: &exercise.policy.wording, names, absent };
        write_report(folder, report, filled.as_ref())?;
    }
    print(&match arguments.format {
        Format::Table => report::table::render(&results),
        Format::Json => report::json::render(&results),
        Format::Csv => report::csv::render(&results),
        Format::Junit => platform::junit::render(&results),
    })?;
    if let Some(folder) = &arguments.out {
        say_what_was_written(folder, filled.as_ref());
    }
    Ok(())
}

fn read_gradebook(path: &Path, arguments: &Arguments, exercise: &Exercise) -> Result<Gradebook, Failure> {
    let choices = Choices { title: &exercise.title, column: arguments.column.as_deref(), points: arguments.points };
    let read = fs::read(path).map_err(|error| error.to_string()).and_then(|bytes| Gradebook::read(&bytes, &choices));
    read.map_err(|reason| Failure::Usage(format!("{}: {reason}", path.display())))
}

fn write_report(folder: &Path, report: Report, filled: Option<&Filled>) -> Result<(), Failure> {
    let (results, mut contents) = (report.results, html::pages(report));
    contents.insert("grades.csv".into(), report::csv::render(results).into());
    contents.insert("results.json".into(), report::json::render(results).into());
    contents.extend(filled.map(|filled| (GRADEBOOK.into(), filled.bytes.clone())));
    Ok(output::write_report(folder, &contents)?)
}

fn say_what_was_written(folder: &Path, filled: Option<&Filled>) {
    remark(&format!("The report is in {}", folder.join("index.html").display()));
    let Some(filled) = filled else { return };
    remark(&format!(
        "The gradebook to upload, with {} under `{}`, is {}",
        counted(&filled.marks, "mark"),
        filled.column,
        folder.join(GRADEBOOK).display()
    ));
    if !filled.absent.is_empty() {
        let heading = if filled.has_strays { "No submission was matched to" } else { "Handed in nothing" };
        remark(&format!("  {heading}: {}", filled.absent.join("; ")));
    }
    for [name, before, now] in &filled.replaced {
        remark(&format!("  The mark of {name} was {before}, and is now {now}"));
    }
    for (id, reason) in &filled.left_out {
        remark(&format!("  No mark entered for {id}: {reason}"));
    }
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

//! `howwrong grade`.

mod sheet;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::gradebook::{self, Returned};
use super::{Engine, Failure, print, remark};
use crate::class::{self, Depth};
use crate::exercise::Exercise;
use crate::report::html::{self, Names, Report};
use crate::report::output;
use crate::sheet::Sheet;
use crate::{intake, platform, report};

const EXAMPLES: &str = "\
Examples:
  howwrong grade triangle submissions/
  howwrong grade triangle first.java second.java --format json
  howwrong grade triangle download.zip --out report --gradebook worksheet.csv
  howwrong grade week-1 download.zip --out report --roster roster.csv";

/// The full mark of an exercise on a plain roster.
const PERCENT: f64 = 100.0;

/// A shorter run shows no progress bar.
const QUIET_TIME: Duration = Duration::from_millis(400);

/// Grade a class: count the inputs on which each submission is wrong
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with exercise.toml and Reference.java, or with sheet.toml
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
    #[command(flatten)]
    gradebook: gradebook::Flags,
    /// Also say which engines were tried on each submission, what they cost and why they stopped
    #[arg(long)]
    explain: bool,
    /// Your own marks, comments and extensions for a sheet [default: overrides.toml beside it]
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// Neither use nor store the results of earlier runs
    #[arg(long)]
    no_cache: bool,
    #[command(flatten)]
    source: super::flags::SourceFlags,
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
    if Sheet::is_at(&arguments.exercise) {
        return sheet::run(&arguments);
    }
    if arguments.overrides.is_some() {
        return Err(Failure::Usage("--overrides needs a sheet: list this exercise in a sheet.toml".into()));
    }
    let exercise = Exercise::load(&arguments.exercise)?;
    let gradebook = arguments.gradebook.read(&exercise.title, PERCENT)?;
    let intake = intake::read(&arguments.submissions, arguments.source.encoding)?;
    let students = intake.submissions.iter().map(|submission| &submission.student);
    let gradebook = gradebook.map(|gradebook| gradebook.matched(students)).transpose()?;

    let bar = progress_bar(intake.submissions.len());
    let results = class::grade(&exercise, intake, &arguments.options(), &|done| advance(&bar, done));
    bar.finish_and_clear();
    let results = results?;

    // The report comes first, so that a closed pipe does not lose it.
    let filled = gradebook.map(|gradebook| gradebook.fill_from(&results));
    if let Some(folder) = &arguments.out {
        let absent = filled.as_ref().map_or(&[][..], |filled| &filled.absent);
        let report = Report { results: &results, wording: &exercise.policy.wording, names: arguments.names(), absent };
        write_report(folder, report, filled.as_ref())?;
    }
    print(&match arguments.format {
        Format::Table => report::table::render(&results),
        Format::Json => report::json::render(&results),
        Format::Csv => report::csv::render(&results),
        Format::Junit => platform::junit::render(&results),
    })?;
    if arguments.explain {
        remark(&report::explain::render(&results));
    }
    arguments.announce(filled.as_ref());
    Ok(())
}

impl Arguments {
    fn options(&self) -> class::Options {
        class::Options {
            settings: self.engine.settings(),
            cache: crate::storage::cache_folder().filter(|_| !self.no_cache),
            depth: if self.out.is_some() { Depth::Pages } else { Depth::Marks },
            workers: Some(self.engine.jobs()),
        }
    }

    fn names(&self) -> Names {
        if self.hide_names { Names::Hidden } else { Names::Shown }
    }

    /// Says what was written.
    fn announce(&self, filled: Option<&Returned>) {
        if let Some(folder) = &self.out {
            remark(&format!("The report is in {}", folder.join("index.html").display()));
            filled.inspect(|filled| filled.announce(folder));
        }
    }
}

fn write_report(folder: &Path, report: Report, filled: Option<&Returned>) -> Result<(), Failure> {
    let (results, mut contents) = (report.results, html::pages(report));
    contents.insert("grades.csv".into(), report::csv::render(results).into());
    contents.insert("results.json".into(), report::json::render(results).into());
    contents.extend(filled.map(Returned::file));
    Ok(output::write_report(folder, &contents)?)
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

//! `howwrong package`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Failure, print};
use crate::platform::package::{self, Program};
use crate::report::output::{self, OutputError};
use crate::sheet::Assignment;
use crate::words::printable;
use crate::{class, intake};

const EXAMPLES: &str = "\
Examples:
  howwrong package gradescope triangle
  howwrong package gradescope triangle --out triangle-autograder.zip
  howwrong package prairielearn week-1";

/// Build an autograder for a course platform
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    platform: Platform,
    /// A folder with exercise.toml and Reference.java, or with sheet.toml
    exercise: PathBuf,
    /// The zip to write
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,
    /// The autograder's full mark on Gradescope, where the rest is marked by hand [default: the assignment's total]
    #[arg(long, value_name = "N", value_parser = super::flags::positive)]
    points: Option<f64>,
    /// A howwrong built for Linux on x86-64 [default: this one, with its libraries]
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Platform {
    Gradescope,
    Prairielearn,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { platform, exercise, out, points, program } = arguments;
    let assignment = Assignment::load(&exercise)?;
    // Grading nobody finds a broken exercise now, and not when the first student submits.
    for exercise in assignment.exercises() {
        class::grade(exercise, intake::Intake::default(), &class::Options::default(), &drop)?;
    }
    if out.symlink_metadata().is_ok() && !package::is_ours(&out) {
        return Err(OutputError::InTheWay(out).into());
    }
    let program = program.map_or_else(Program::running, |path| Program::at(&path)).map_err(Failure::Usage)?;
    let (zip, next) = match (platform, points) {
        (Platform::Gradescope, _) => (
            package::gradescope(&assignment, points, &program)?,
            "Upload it under Configure Autograder in the assignment",
        ),
        (Platform::Prairielearn, None) => {
            (package::prairielearn(&assignment, &program)?, "Unpack it in the course's folder")
        }
        (Platform::Prairielearn, Some(_)) => {
            return Err(Failure::Usage("PrairieLearn takes its points from the assessment: leave out --points".into()));
        }
    };
    output::write_file(&out, &zip)?;
    print(&printable(&format!("Wrote {}. {next}.\n", out.display())))
}

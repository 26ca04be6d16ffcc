//! `howwrong package`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Failure, print};
use crate::exercise::Exercise;
use crate::platform::package::{self, Program};
use crate::report::output::{self, OutputError};
use crate::words::printable;
use crate::{class, intake};

const EXAMPLES: &str = "\
Examples:
  howwrong package gradescope triangle
  howwrong package gradescope triangle --out triangle-autograder.zip";

/// Build an autograder for a course platform
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    platform: Platform,
    /// A folder with exercise.toml and Reference.java
    exercise: PathBuf,
    /// The zip to write
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,
    /// A howwrong built for Linux on x86-64 [default: this one, with its libraries]
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Platform {
    Gradescope,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { platform: Platform::Gradescope, exercise, out, program } = arguments;
    let exercise = Exercise::load(&exercise)?;
    // Grading nobody finds a broken exercise now, and not when the first student submits.
    class::grade(&exercise, intake::Intake::default(), &class::Options::default(), &drop)?;
    if out.symlink_metadata().is_ok() && !package::is_ours(&out) {
        return Err(OutputError::InTheWay(out).into());
    }
    let program = program.map_or_else(Program::running, |path| Program::at(&path)).map_err(Failure::Usage)?;
    output::write_file(&out, &package::gradescope(&exercise, &program)?)?;
    print(&printable(&format!("Wrote {}. Upload it under Configure Autograder in the assignment.\n", out.display())))
}

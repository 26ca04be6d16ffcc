//! The command line: one file for each command.

mod autograde;
mod check;
mod completions;
mod exercises;
mod failure;
mod flags;
mod grade;
mod gradebook;
mod hint;
mod mutate;
mod new;
mod package;
mod paths;
mod sample;
mod serve;
mod verify;
mod worker;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use self::failure::Failure;
pub use self::flags::{Engine, TextOrJson};
use crate::budget::STACK_BYTES;

const EXAMPLES: &str = "\
Examples:
  howwrong sample                                 copy out a small course to try
  howwrong new Reference.java                     start an exercise from a solution
  howwrong grade triangle submissions/            grade a class
  howwrong grade triangle class.zip --out report  and write a page for each student
  howwrong hint triangle Triangle.java            see how close one attempt is";

/// Grades Java exercises by counting exactly the inputs on which a solution is wrong
#[derive(Parser)]
#[command(name = "howwrong", version, after_help = EXAMPLES)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Grade(grade::Arguments),
    Hint(hint::Arguments),
    Serve(serve::Arguments),
    Sample(sample::Arguments),
    Exercises(exercises::Arguments),
    New(new::Arguments),
    Check(check::Arguments),
    Mutate(mutate::Arguments),
    Paths(paths::Arguments),
    Verify(verify::Arguments),
    Package(package::Arguments),
    Autograde(autograde::Arguments),
    Completions(completions::Arguments),
    #[command(hide = true)]
    Worker(worker::Arguments),
}

impl Command {
    /// A command that grades one student's code runs whole in a worker. Those that grade a class start their own.
    fn run(self) -> Result<(), Failure> {
        match &self {
            Command::Hint(arguments) => worker::delegate(&arguments.engine),
            Command::Paths(arguments) => worker::delegate(&arguments.engine),
            Command::Verify(arguments) => worker::delegate(&arguments.engine),
            _ => self.run_here(),
        }
    }

    fn run_here(self) -> Result<(), Failure> {
        match self {
            Command::Grade(arguments) => grade::run(arguments),
            Command::Hint(arguments) => hint::run(arguments),
            Command::Serve(arguments) => serve::run(arguments),
            Command::Sample(arguments) => sample::run(arguments),
            Command::Exercises(arguments) => exercises::run(arguments),
            Command::New(arguments) => new::run(arguments),
            Command::Check(arguments) => check::run(arguments),
            Command::Mutate(arguments) => mutate::run(arguments),
            Command::Paths(arguments) => paths::run(arguments),
            Command::Verify(arguments) => verify::run(arguments),
            Command::Package(arguments) => package::run(arguments),
            Command::Autograde(arguments) => autograde::run(arguments),
            Command::Completions(arguments) => completions::run(arguments),
            Command::Worker(arguments) => worker::run(arguments),
        }
    }
}

#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let command = CommandLine::parse().command;
    std::panic::set_hook(Box::new(|panic| remark(&format!("howwrong: internal error, please report it: {panic}"))));
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| command.run());
    match thread.map(std::thread::JoinHandle::join) {
        Ok(Ok(Ok(()))) => ExitCode::SUCCESS,
        Ok(Ok(Err(failure))) => failure.report(),
        Ok(Err(_reported_by_the_hook)) => ExitCode::FAILURE,
        Err(error) => Failure::from(error).report(),
    }
}

/// Writes to standard output, with colours only where they are wanted.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut out = anstream::stdout().lock();
    Ok(out.write_all(text.as_bytes()).and_then(|()| out.flush())?)
}

/// Writes a line to standard error.
pub fn remark(text: &str) {
    _ = writeln!(io::stderr(), "{}", crate::words::printable(text));
}

//! `howwrong worker`, which only howwrong itself starts, and the commands that run whole in one.

use std::ffi::OsString;

use clap::{Args, Parser};

use super::{CommandLine, Engine, Failure, remark};
use crate::class::Marking;
use crate::serve::Tutoring;
use crate::worker::{self, Allowance, Recipe, Service, Stop, Worker};

/// The parent does not read the exercise, so it allows for this many methods.
const PARTS: usize = 4;

#[derive(Args)]
pub struct Arguments {
    service: String,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    match arguments.service.as_str() {
        Marking::NAME => Ok(worker::run::<Marking>()?),
        Tutoring::NAME => Ok(worker::run::<Tutoring>()?),
        WholeCommand::NAME => Ok(worker::run::<WholeCommand>()?),
        _ => Err(Failure::Usage("only howwrong itself starts a worker".into())),
    }
}

/// Runs the command line of this process in a worker, which prints for itself.
pub fn delegate(engine: &Engine) -> Result<(), Failure> {
    let recipe = Recipe::<WholeCommand>::new(&(), Allowance::new(engine.settings().budget, PARTS, engine.jobs()))?;
    Worker::new(recipe).ask(&std::env::args_os().collect(), &Stop::default())?.answer
}

/// Says so if the last answer was found without some engine.
pub fn own_up() {
    if let Some(handicap) = worker::handicap() {
        remark(&format!("Note: {handicap}."));
    }
}

struct WholeCommand;

impl Service for WholeCommand {
    const NAME: &str = "command";
    type Setup = ();
    type Request = Vec<OsString>;
    type Answer = Result<(), Failure>;

    fn serve((): (), requests: impl Iterator<Item = Vec<OsString>>, reply: impl Fn(Self::Answer)) {
        requests.for_each(|words| reply(CommandLine::parse_from(words).command.run_here().map(|()| own_up())));
    }
}

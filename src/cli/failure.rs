//! Why a command stopped, and the exit status that says so.

use std::io;
use std::process::ExitCode;

use serde::{Deserialize, Serialize};

use crate::exercise::ExerciseError;
use crate::intake::IntakeError;
use crate::report::output::OutputError;
use crate::{class, worker};

#[derive(Debug, Serialize, Deserialize)]
pub enum Failure {
    /// A wrong call or a broken exercise.
    Usage(String),
    Other(String),
    /// Whoever read the output has seen enough.
    ClosedPipe,
}

impl Failure {
    pub(super) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Failure::Usage(message) => (message, 2),
            Failure::Other(message) => (message, 1),
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        };
        super::remark(&format!("howwrong: {message}"));
        ExitCode::from(status)
    }
}

impl From<ExerciseError> for Failure {
    fn from(error: ExerciseError) -> Failure {
        Failure::Usage(error.to_string())
    }
}

impl From<class::Error> for Failure {
    fn from(error: class::Error) -> Failure {
        match error {
            class::Error::Exercise(error) => error.into(),
            class::Error::Fault(message) => Failure::Other(message),
        }
    }
}

impl From<worker::Error> for Failure {
    fn from(error: worker::Error) -> Failure {
        Failure::Other(error.to_string())
    }
}

impl From<IntakeError> for Failure {
    fn from(error: IntakeError) -> Failure {
        Failure::Usage(error.to_string())
    }
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Failure {
        match error {
            OutputError::InTheWay(_) => Failure::Usage(error.to_string()),
            OutputError::Failed(..) => Failure::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        if error.kind() == io::ErrorKind::BrokenPipe { Failure::ClosedPipe } else { Failure::Other(error.to_string()) }
    }
}

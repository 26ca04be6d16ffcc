//! Why a request gets no answer, in words for a student.

use std::io;

use hyper::StatusCode;

use crate::exercise::ExerciseError;

pub const MOST_REQUEST_BYTES: usize = 64 << 10;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("The request must be a JSON object with your code in `source`.")]
    Malformed,
    #[error("This server does not know you. Reload the page to start afresh.")]
    UnknownStudent,
    #[error("There is nothing at this address.")]
    NotFound,
    #[error("The request took too long to arrive. Try again.")]
    TooSlow,
    #[error("Your code is too long: a request may be at most {} KB.", MOST_REQUEST_BYTES >> 10)]
    TooLarge,
    #[error("Your last attempt is still being checked. Wait for its answer.")]
    OneAtATime,
    #[error("Too many attempts are waiting to be checked. Try again in a moment.")]
    QueueFull,
    #[error("This server has no room for another student. Tell your teacher.")]
    ClassFull,
    /// The detail may quote the reference, and is for the teacher alone.
    #[error("Something went wrong on the server, and it is not your code's fault. Tell your teacher.")]
    Fault { detail: String },
}

impl Refusal {
    /// The status, and the name by which a program knows it.
    pub fn code(&self) -> (StatusCode, &'static str) {
        match self {
            Refusal::Malformed => (StatusCode::BAD_REQUEST, "malformed"),
            Refusal::UnknownStudent => (StatusCode::UNAUTHORIZED, "unknown-student"),
            Refusal::NotFound => (StatusCode::NOT_FOUND, "not-found"),
            Refusal::TooSlow => (StatusCode::REQUEST_TIMEOUT, "too-slow"),
            Refusal::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "too-large"),
            Refusal::OneAtATime => (StatusCode::TOO_MANY_REQUESTS, "one-at-a-time"),
            Refusal::QueueFull => (StatusCode::SERVICE_UNAVAILABLE, "queue-full"),
            Refusal::ClassFull => (StatusCode::INSUFFICIENT_STORAGE, "class-full"),
            Refusal::Fault { .. } => (StatusCode::INTERNAL_SERVER_ERROR, "fault"),
        }
    }

    pub fn panicked() -> Refusal {
        Refusal::Fault { detail: "that error cost one request, and the site carries on".into() }
    }
}

impl From<ExerciseError> for Refusal {
    fn from(error: ExerciseError) -> Refusal {
        Refusal::Fault { detail: error.to_string() }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Refusal {
        Refusal::Fault { detail: format!("a student's work could not be read or kept: {error}") }
    }
}

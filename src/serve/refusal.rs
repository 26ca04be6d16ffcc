//! Why a request gets no answer, in words for a student.

use std::io;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde_json::json;

use crate::exercise::ExerciseError;
use crate::worker;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    #[error("The request must be a JSON object with your code in `source`.")]
    Malformed,
    #[error("This server does not know you. Reload the page to start afresh.")]
    UnknownStudent,
    #[error("This site is for one class. Open the sign-in link that your teacher gave you.")]
    SignInNeeded,
    #[error("This is for the teacher. Open the teacher's link, which `howwrong serve` printed.")]
    TeacherOnly,
    /// What was typed or sent is well formed, but of no use.
    #[error("{0}")]
    Unusable(String),
    #[error("There is nothing at this address.")]
    NotFound,
    #[error("The request took too long to arrive. Try again.")]
    TooSlow,
    #[error("That is too long: a request may be at most {} KB.", .limit >> 10)]
    TooLarge { limit: usize },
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
    fn code(&self) -> (StatusCode, &'static str) {
        match self {
            Refusal::Malformed => (StatusCode::BAD_REQUEST, "malformed"),
            Refusal::UnknownStudent => (StatusCode::UNAUTHORIZED, "unknown-student"),
            Refusal::SignInNeeded => (StatusCode::UNAUTHORIZED, "sign-in-needed"),
            Refusal::TeacherOnly => (StatusCode::FORBIDDEN, "teacher-only"),
            Refusal::Unusable(_) => (StatusCode::UNPROCESSABLE_ENTITY, "unusable"),
            Refusal::NotFound => (StatusCode::NOT_FOUND, "not-found"),
            Refusal::TooSlow => (StatusCode::REQUEST_TIMEOUT, "too-slow"),
            Refusal::TooLarge { .. } => (StatusCode::PAYLOAD_TOO_LARGE, "too-large"),
            Refusal::OneAtATime => (StatusCode::TOO_MANY_REQUESTS, "one-at-a-time"),
            Refusal::QueueFull => (StatusCode::SERVICE_UNAVAILABLE, "queue-full"),
            Refusal::ClassFull => (StatusCode::INSUFFICIENT_STORAGE, "class-full"),
            Refusal::Fault { .. } => (StatusCode::INTERNAL_SERVER_ERROR, "fault"),
        }
    }

    /// Nothing is kept from the teacher.
    pub fn for_teacher(cause: impl ToString) -> Refusal {
        Refusal::Unusable(cause.to_string())
    }

    pub fn panicked() -> Refusal {
        Refusal::Fault { detail: "that error cost one request, and the site carries on".into() }
    }
}

impl IntoResponse for Refusal {
    /// The refusal itself goes along, for the log.
    fn into_response(self) -> Response {
        let (status, name) = self.code();
        let body = Json(json!({ "error": name, "message": self.to_string() }));
        (status, Extension(self), body).into_response()
    }
}

impl From<worker::Error> for Refusal {
    fn from(error: worker::Error) -> Refusal {
        Refusal::Fault { detail: error.to_string() }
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

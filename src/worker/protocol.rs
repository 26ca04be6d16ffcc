//! What a worker and its parent say to each other, as lines of JSON over a socket that is the worker's standard input.
//!
//! The parent sends the [`Conditions`], the service's setup, and then requests. The worker sends [`Message`]s.

use serde::{Deserialize, Serialize};

use super::limits::Allowance;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conditions {
    pub allowance: Allowance,
    /// Whether to send [`Message::Stage`]. Only a retry does, so that other work pays nothing for it.
    pub is_traced: bool,
    /// Engines and optional stages.
    pub left_out: Vec<String>,
    /// Says why they are.
    pub handicap: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub enum Message<A> {
    /// What to blame for a crash from now on.
    Stage(Option<String>),
    Answer(A),
}

impl Conditions {
    pub fn usual(allowance: Allowance) -> Conditions {
        Conditions { allowance, is_traced: false, left_out: Vec::new(), handicap: None }
    }
}

//! Runs IR: on one input at a time (`concrete`), or on all inputs at once as terms (`symbolic`).
//!
//! The two share the linker, the operators' meaning and the rules in this module, but not their inner loops: a concrete
//! step costs a nanosecond or two, and a symbolic one builds terms and forks states.

pub mod concrete;
#[cfg(test)]
mod differential;
mod doom;
mod job;
#[cfg(test)]
mod language;
mod outcome;
mod rules;
pub mod symbolic;

pub use job::Job;
pub use outcome::{Ending, Event, Outcome};
pub use rules::PathId;

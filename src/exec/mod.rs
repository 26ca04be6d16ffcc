//! Runs IR: on one input at a time (`concrete`), or on all inputs at once as terms (`symbolic`).
//!
//! The two share the linker, the operators' meaning and the rules in this module, but not their inner loops: a concrete
//! step costs a nanosecond or two, and a symbolic one builds terms and forks states.

mod any_order;
pub mod concrete;
#[cfg(test)]
mod differential;
mod divergence;
mod essence;
mod folder;
mod job;
#[cfg(test)]
pub mod language;
mod outcome;
mod rules;
pub mod symbolic;

pub use essence::Essence;
pub use job::Job;
pub use outcome::{Ending, Event, File, Outcome, Read};
pub use rules::PathId;

//! Finds the inputs for which a question's answer is yes.
//!
//! The engines here share a [`Board`], which holds what is known of each shape. The planner gives them turns, stage by
//! stage, as `crate::policy` says, until no shape is open or no engine can go on.

mod board;
pub mod bounds;
pub mod classes;
mod formulas;
pub mod probe;
mod question;
pub mod run;
pub mod sample;
pub mod search;
mod stages;
pub mod states;
pub mod sweep;
pub mod terms;

pub use board::MOST_FOR_RUNS;
pub use question::{AfterCalls, Broken, Halt, Posed, Question, Twins};
pub use stages::{Decision, EngineRow, Plan, decide};

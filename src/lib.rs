//! Grades Java exercises by how wrong they are.
//!
//! A submission and the teacher's reference are run symbolically, and the inputs on which they differ are counted
//! exactly. No Java installation is needed, and a student's code never runs natively.
//!
//! ```
//! use howwrong::{Exercise, Verdict};
//!
//! let triangle = Exercise::load("examples/triangle/exercise")?;
//! let grade = triangle.grade_source("static int classify(int a, int b, int c) { return 4; }")?;
//!
//! assert_eq!(grade.verdict, Verdict::Wrong);
//! assert_eq!(grade.failing.unwrap().lower, "485199");
//! assert_eq!(grade.witness.unwrap().input, "a = 1, b = 1, c = 1");
//! # Ok::<(), howwrong::Error>(())
//! ```

mod api;
mod author;
mod budget;
mod class;
mod cli;
mod cores;
mod count;
mod decide;
mod encoding;
mod exec;
mod exercise;
#[cfg(test)]
mod fuzzing;
mod grade;
mod hint;
mod input;
mod inspect;
mod intake;
mod ir;
mod java;
mod junit;
mod link;
mod mark;
mod memory;
mod moment;
mod mutate;
mod plan;
mod platform;
mod policy;
mod report;
mod reword;
mod roster;
mod serve;
mod sets;
mod sheet;
#[cfg(test)]
mod soak;
mod solve;
mod split;
mod storage;
mod term;
mod words;
mod worker;

pub use api::{Error, Exercise, Failing, Grade, Report, Verdict, Witness};
pub use cli::run_command_line;

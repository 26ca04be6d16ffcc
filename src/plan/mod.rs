//! The planner: gives engines turns at a problem until one of them solves it. It knows no engine and no problem.
//!
//! Which engines there are, and what share of the work each gets, is the table in `crate::policy`.

mod engine;
mod ledger;
mod schedule;

pub use engine::{Engine, Estimate, Problem, Progress, Stop, at_once, restarting};
pub use ledger::{Entry, Ledger};
pub use schedule::{Controls, Entrant, Share, Watcher, race};

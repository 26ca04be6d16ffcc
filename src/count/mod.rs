//! "On how many inputs?": an exact count, or true bounds.
//!
//! A [`Counter`] tries the diagrams that it shares between questions. What they cannot answer soon is cut into slices
//! that share no input (`slice`), looked up (`cache`), and given to the planner, whose counters take turns (`engines`).

mod aggregates;
mod approximate;
mod bdd;
mod bounds;
mod cache;
mod cases;
mod counter;
mod digits;
mod engines;
mod enumerate;
mod estimate;
mod hunt;
mod lanes;
mod lookahead;
mod models;
mod ordinal;
mod partition;
mod piecewise;
mod prefetch;
mod probe;
mod propagate;
mod prove;
mod relevance;
mod sample;
mod settings;
mod slice;
mod sorting;
mod symmetric;
#[cfg(test)]
mod tests;
mod truth;
mod witness;

pub use aggregates::engine as by_aggregates;
pub use bdd::engine as by_diagrams;
pub use bounds::Bounds;
pub use counter::{Counter, Exact};
pub use digits::engine as by_digits;
pub use engines::{CounterRow, Counters};
pub use enumerate::{cost_of_members, engine as by_enumeration, members, members_of_each};
pub use estimate::Estimate;
pub use lanes::holds_on;
pub use lookahead::engine as by_lookahead;
pub use models::domain_size;
pub use ordinal::engine as by_orders;
pub use piecewise::engine as by_pieces;
pub use propagate::engine as by_propagation;
pub use prove::{by_integers, by_sweeping};
pub use settings::Settings;
pub use symmetric::engine as by_multisets;

pub use crate::solve::Answer;

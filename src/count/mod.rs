//! "On how many inputs?": an exact count, or true bounds.
//!
//! A [`Counter`] tries the diagrams that it shares between questions. What they cannot answer soon is cut into slices
//! that share no input (`slice`), looked up (`cache`), and given to the counter that needs least work (`choose`).

mod approximate;
mod bdd;
mod bounds;
mod cache;
mod choose;
mod counter;
mod enumerate;
mod estimate;
mod hunt;
mod lanes;
mod ordinal;
mod partition;
mod prefetch;
mod probe;
mod propagate;
mod relevance;
mod sample;
mod slice;
mod tally;
#[cfg(test)]
mod tests;
mod truth;
mod witness;

use rug::Integer;

pub use bounds::Bounds;
pub use cache::Cache;
pub use counter::Counter;
pub use enumerate::{members, members_of_each};
pub use estimate::Estimate;
pub use lanes::holds_on;

pub use crate::solve::Answer;
use crate::term::Variable;

/// Shared by all the counters of a run. No setting changes an exact count.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Whether parts that share no input are counted apart.
    pub slicing: bool,
    /// Clones share one cache. It saves time, and changes neither an answer nor the work charged for it.
    pub cache: Option<Cache>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { slicing: true, cache: Some(Cache::default()) }
    }
}

/// What gave a count. Where several did, the greatest is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Method {
    Constant,
    Enumerate,
    Bdd,
    Propagate,
    Solver,
    Sample,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Method::Constant => "constant",
            Method::Enumerate => "enumerate",
            Method::Bdd => "bdd",
            Method::Propagate => "propagate",
            Method::Solver => "solver",
            Method::Sample => "sample",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exact {
    pub count: Integer,
    pub method: Method,
}

/// How many inputs there are.
pub fn domain_size(variables: &[Variable]) -> Integer {
    variables.iter().fold(Integer::from(1), |size, variable| size * variable.size())
}

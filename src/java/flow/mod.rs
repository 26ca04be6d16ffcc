//! The checks that follow the flow of control: reachability, definite assignment and checked exceptions.

mod assignment;
mod exceptions;
mod facts;
mod reachability;
#[cfg(test)]
mod tests;

use super::diagnostic::Rejection;
use super::typed::{Class, Hierarchy};

type Result<T = ()> = std::result::Result<T, Rejection>;

/// Checks a top-level class and everything in it.
pub fn check(class: &Class, hierarchy: &dyn Hierarchy) -> Result {
    let stuck = reachability::check(class)?;
    let reassigned = assignment::check(class, &stuck)?;
    exceptions::check(class, hierarchy, &stuck, &reassigned)
}

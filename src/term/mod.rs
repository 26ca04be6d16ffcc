//! Values as expressions over the inputs: one hash-consed DAG, simplified as it is built, each node with its interval.
//!
//! A node's operands are always older than the node, so ascending order of terms is an order of evaluation. Loops make
//! chains of any depth, so nothing here recurses further than a small fixed bound.

mod arena;
mod formula;
mod interval;
pub mod java;
mod pool;
#[cfg(test)]
pub mod random;
mod simplify;
mod variable;

pub use arena::{Node, TableId, Term, Terms, look_up};
pub use formula::Formula;
pub use interval::{Interval, signed_width, whole};
pub use pool::Pool;
pub use variable::{Variable, complexity};

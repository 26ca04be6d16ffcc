//! Counting with binary decision diagrams, which suits a few wide integers that are added and compared.
//!
//! The kernel is our own, for a measured reason. On this kind of formula `oxidd` 0.13 was up to 3 times slower and ran
//! out of nodes in some runs and not in others, which would make grades vary, and `biodivine-lib-bdd` was 2 to 7 times
//! slower on small ones.

mod classes;
mod counts;
mod diagrams;
mod engine;
mod extremes;
mod manager;
mod obstacles;
mod order;
mod translate;
mod vector;

pub use classes::classes;
pub use diagrams::{Diagrams, MAX_NODES};
pub use engine::engine;
pub use extremes::radii;
pub use manager::Edge;
pub use obstacles::Obstacles;
pub use order::{FEW_VARIABLES, Order};

//! Sets of inputs, which can be combined, measured and sampled without knowing how they were found.
//!
//! The domain is cut into shapes, one for each combination of lengths. A set has a part for each shape: a formula, a
//! decision diagram or a bitset, with the inputs that are surely in it and those that possibly are.

mod bits;
mod context;
mod count;
mod diagram;
mod fingerprint;
mod measure;
mod members;
mod odds;
mod operation;
pub mod overlap;
mod part;
mod session;
mod space;
mod walk;

pub use bits::Bits;
pub use context::Context;
pub use count::{Count, Interval, Measure};
pub use diagram::{Builder, Diagram};
pub use measure::normalised;
pub use operation::Operation;
pub use part::{Bounded, Described, InputSet, Part};
pub use session::Session;
pub use space::Space;
pub use walk::Walk;

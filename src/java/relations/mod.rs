//! How types relate: subtyping, inference, casts, and the members that a type has.

mod bounds;
mod cast;
mod members;
mod resolution;
mod subtype;

pub use members::{Member, overrides};
pub use subtype::{Inference, widens};

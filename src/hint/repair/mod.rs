//! Searches for a few edits that make an attempt correct, and proves them.
//!
//! A `draft` lists the `candidates` for its `tree`: the usual `slips`, those with the `library`, edits of `statements`,
//! `texts` read off the expected output, and what it can `borrow` from a `donor`. A `round` compiles them as one
//! `schema` and scores them on a few known `cases`. What passes those goes on to `proof`. `search` says in which order,
//! and `fix` is the result.

mod borrow;
mod candidates;
mod cases;
mod donor;
mod draft;
mod fix;
mod library;
mod patch;
mod proof;
mod round;
mod schema;
mod search;
mod slips;
mod statements;
mod texts;
mod tree;

pub use self::donor::{Donor, Donors};
pub use self::fix::{Fix, Rewrite, Spot};
pub use self::patch::Slip;
pub use self::proof::Extent;
pub use self::search::search;

/// The same slip in several places is one edit.
const MOST_EDITS: usize = 4;

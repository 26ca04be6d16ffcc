//! Splits a shape into classes of inputs, each of which a program treats alike.
//!
//! The concrete machine runs with *tags*, words that stand for terms, in place of the inputs. It copies them as it would
//! any value, and asks the [`Splitter`] only when it must branch on one. If the class so far does not settle the question,
//! the class is cut in two and the run takes one half. Later runs take the others, so the questions form a decision tree,
//! which is the answer as a formula. Most classes are a set of values for each input and some equalities between them,
//! and so can be counted without a solver.

mod atom;
mod class;
mod deduce;
mod extreme;
mod monotone;
mod ranges;
mod size;
mod splitter;
mod symbols;
mod tag;
#[cfg(test)]
mod tests;
mod text;
mod tree;

pub use splitter::{Shared, Splitter, Stage, Untold};
pub use tag::{is_marked, is_tag, spelling_of, spelling_word};
pub use text::{STAND_INS, is_number};
pub use tree::Members;

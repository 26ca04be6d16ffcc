//! The memory of symbolic runs, which forked states share. Copy-on-write ends here.
//!
//! An object's cells are a stack of layers, after Nowack, "Fine-grain memory object representation in symbolic
//! execution" (ASE 2019), and a heap is a persistent table of objects. Neither knows what a value is.

mod cells;
mod layer;
mod table;

pub use cells::{Cells, Difference};
pub use layer::Index;
pub use table::Table;

//! Places in the source.

use serde::{Deserialize, Serialize};

/// A range of bytes in one of a program's source files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    /// The file's position among the files that were compiled together.
    pub file: u32,
    pub start: u32,
    pub end: u32,
    /// The line of `start`, from 1.
    pub line: u32,
}

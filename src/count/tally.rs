//! What an exact counter finds.

use rug::Integer;

use crate::ir::Word;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// How many assignments satisfy the formula.
    pub count: Integer,
    /// One of them, unless there is none.
    pub witness: Option<Vec<Word>>,
}

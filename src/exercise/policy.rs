//! The keys that say how an exercise is marked and what students are told.

use super::Files;
use super::keys::{Checked, Table};

/// `marking` and `hints`.
pub struct Policy;

impl Policy {
    pub fn read(_root: &Table, _files: &Files) -> Checked<Policy> {
        Ok(Policy)
    }
}

/// `require` and `forbid`. The table of a method already holds what it inherits from the top of the file.
pub struct Rules;

impl Rules {
    pub fn read(_table: &Table) -> Checked<Rules> {
        Ok(Rules)
    }
}

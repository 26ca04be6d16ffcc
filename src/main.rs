//! The `howwrong` command.

fn main() {}

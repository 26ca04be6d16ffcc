//! The Java 17 front end: source files to IR.

pub mod diagnostic;
mod jdk;
pub mod syntax;

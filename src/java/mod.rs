//! The Java 17 front end: source files to IR.

mod advice;
mod check;
pub mod diagnostic;
#[cfg(test)]
pub mod differential;
mod flow;
pub mod jdk;
mod library;
mod lower;
mod relations;
mod signature;
mod symbols;
pub mod syntax;
#[cfg(test)]
mod tests;
mod typed;
mod types;
mod unit;
mod visit;

pub use diagnostic::{Diagnostic, Rejection, SourceFile};
pub use library::library;
pub use signature::{DeclaredType, Parameter, Signature};
pub use unit::{Options, Unit, compile};

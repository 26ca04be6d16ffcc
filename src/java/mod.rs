//! The Java 17 front end: source files to IR.

pub mod diagnostic;
#[cfg(test)]
mod differential;
mod flow;
mod jdk;
mod lower;
mod signature;
pub mod syntax;
mod typed;
mod types;
mod unit;
mod visit;

pub use diagnostic::{Diagnostic, Rejection, SourceFile};
pub use signature::{DeclaredType, Parameter, Signature};
pub use unit::{Options, Unit, compile};

use crate::ir;

/// Our model of the JDK. Its classes are read, and its methods compiled, when they are first asked for.
pub fn library() -> &'static dyn ir::ClassSource {
    todo!()
}

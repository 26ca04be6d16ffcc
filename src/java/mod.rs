//! The Java front end: source files to IR.

mod advice;
mod attribution;
mod check;
mod declarations;
mod declared;
pub mod diagnostic;
mod dialect;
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

pub use attribution::Types;
pub use check::SHARED_INSTANCE;
pub use declarations::{Declaration, DeclarationKind, plain_type};
pub use declared::DeclaredClass;
pub use diagnostic::{Diagnostic, Rejection, SourceFile};
pub use dialect::{Dialect, Release};
pub use library::{library, library_of};
pub use signature::{DeclaredType, Parameter, Signature};
pub use unit::{Options, Unit, compile, types};

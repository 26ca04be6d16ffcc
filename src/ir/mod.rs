//! The typed register IR that the Java front end produces and the executors run.
//!
//! The IR is what is left of Java once generics, lambdas, inner classes, enums, records, boxing, string and enum
//! switches, `finally` and class initialisation are lowered away. It names classes and members as a class file does,
//! and `link` resolves those names when a run first reaches them. It knows neither Java's syntax nor terms.

mod body;
mod class;
pub mod decimal;
mod op;
#[cfg(test)]
mod print;
mod span;
pub mod strict_math;
mod types;
mod uses;

pub use body::{Body, Callee, Dispatch, FieldRef, Handler, Instr, Label, Local, Operand, Piece, Reg};
pub use class::{Class, ClassSource, Field, Gap, Method, Origin};
pub use op::{Binary, Sort, Unary, Word};
pub use span::Span;
pub use types::{Name, Primitive, Type, selector, simple_name};
pub use uses::switch_target;

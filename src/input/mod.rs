//! What an input is: its type, the values that it takes, and those values as a row of variables.
//!
//! A [`Domain`] is cut into [`Shape`]s. A shape gives its inputs as [`Value`]s for one assignment of its variables, and
//! as [`Content`]s over terms for all at once. The executors build primitives, strings, arrays and lists themselves.
//! Every other kind reaches them in a *plain form* of boxes, strings and `Object[]`s, which the Java that [`Decoder`]
//! writes turns into the real thing. So a new kind of input is added here, and its spelling in `exercise::inputs`.

mod content;
mod cutting;
mod decoder;
mod domain;
mod naming;
mod shape;
mod subsets;
mod template;
mod types;
mod value;

pub use content::{Content, Row};
pub use decoder::Decoder;
pub use domain::{Domain, Input, limits};
pub use naming::Naming;
pub use shape::{CallVariables, Shape};
pub use subsets::Subsets;
pub use types::{Callable, InputType, NamedClass, primitive_literal};
pub use value::{Call, Label, Plain, Value};

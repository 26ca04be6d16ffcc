//! The rules that hold wherever code stands. Nothing here sees a scope or checks code: it reads only the table.

pub mod completion;
pub mod convert;
pub mod declaration;
pub mod exhaustive;
mod inheritance;
pub mod modifiers;
pub mod operator;
pub mod overload;
pub mod solver;
mod usage;

use crate::java::symbols::Table;

#[derive(Clone, Copy)]
pub struct Rules<'t> {
    pub table: &'t Table,
}

//! Source text to a syntax tree. tree-sitter ends here.

pub mod ast;

use super::diagnostic::Rejection;
use crate::ir::Span;

/// Parses a file. `file` goes into each [`Span`].
pub fn parse(_text: &str, _file: u32) -> Result<ast::Unit, Rejection> {
    todo!()
}

/// Parses one of the library's files, leaving each method's body until it is asked for.
pub fn parse_outline(_text: &'static str, _file: u32) -> Result<ast::Unit, Rejection> {
    todo!()
}

/// Parses text that is just one expression, such as an exercise's `requires`.
pub fn parse_expression(_text: &str, _file: u32) -> Result<ast::Expr, Rejection> {
    todo!()
}

fn parse_body(_text: &str, _span: Span) -> Result<ast::Block, Rejection> {
    todo!()
}

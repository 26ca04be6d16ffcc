//! Source text to a syntax tree. tree-sitter ends here.
//!
//! tree-sitter's grammar is made for editors, so it differs from javac's in both directions. The text is therefore
//! split into tokens as the JLS says (`lexer`), and tree-sitter parses a `skeleton` of them in which nothing is
//! ambiguous. `convert` then refuses what only tree-sitter accepts, and `explain` words what neither does.

pub mod ast;
mod convert;
mod explain;
mod lexer;
mod literal;
mod outline;
mod patterns;
mod skeleton;
mod survey;
#[cfg(test)]
mod tests;
mod tree;
mod unicode;
pub mod walk;

use self::convert::Converter;
use self::patterns::Patterns;
use self::skeleton::{Goal, Skeleton};
pub use self::survey::Survey;
use self::tree::{Failure, Node};
use super::diagnostic::Rejection;
use crate::ir::Span;

/// How deeply brackets, statements and operators may nest. Every later pass recurses at most this deep.
pub const MAX_DEPTH: usize = 2_000;

/// The longest file, in bytes.
const MAX_LENGTH: usize = 4 << 20;

type Result<T, E = Rejection> = std::result::Result<T, E>;

/// Parses a file. `file` goes into each [`Span`].
pub fn parse(text: &str, file: u32) -> Result<ast::Unit> {
    parse_as(Goal::Unit, text, start_of(file), None, |converter, root| converter.unit(root))
}

/// Parses one of the library's files, leaving each method's body until it is asked for.
pub fn parse_outline(text: &'static str, file: u32) -> Result<ast::Unit> {
    parse_as(Goal::Unit, text, start_of(file), Some(text), |converter, root| converter.unit(root))
}

/// Parses text that is just one expression, such as an exercise's `requires`.
pub fn parse_expression(text: &str, file: u32) -> Result<ast::Expr> {
    parse_as(Goal::Expression, text, start_of(file), None, |converter, root| converter.lone_expression(root))
}

/// The text with each comment made into spaces, so that spans and lines still hold.
pub fn without_comments(text: &str) -> Result<String> {
    let translated = unicode::translate(text, start_of(0))?;
    let mut plain = String::with_capacity(text.len());
    for token in lexer::tokens(&translated, start_of(0))? {
        let gap = text[plain.len()..token.span.start as usize].bytes();
        plain.extend(gap.map(|byte| if byte.is_ascii_whitespace() { char::from(byte) } else { ' ' }));
        plain += &text[token.span.start as usize..token.span.end as usize];
    }
    Ok(format!("{plain}{}", " ".repeat(text.len() - plain.len())))
}

fn parse_body(source: &str, span: Span) -> Result<ast::Block> {
    let text = &source[span.start as usize..span.end as usize];
    parse_as(Goal::Body, text, span, None, |converter, root| converter.lone_body(root))
}

fn start_of(file: u32) -> Span {
    Span { file, start: 0, end: 0, line: 1 }
}

fn parse_as<T>(
    goal: Goal,
    text: &str,
    origin: Span,
    outlined: Option<&'static str>,
    convert: impl FnOnce(&Converter, &Node) -> Result<T>,
) -> Result<T> {
    if text.len() > MAX_LENGTH {
        return Err(Rejection::unsupported(origin, format!("a file of over {} MB", MAX_LENGTH >> 20)));
    }
    let translated = unicode::translate(text, origin)?;
    let mut tokens = lexer::tokens(&translated, origin)?;
    if outlined.is_some() {
        outline::drop_bodies(&mut tokens);
    }
    let patterns = Patterns::find(&tokens);
    let skeleton = Skeleton::new(&tokens, &patterns, goal);
    match tree::parse(&skeleton) {
        Ok(root) => convert(&Converter::new(&tokens, &patterns, outlined), &root),
        Err(Failure::Syntax) => Err(explain::syntax_error(text, &tokens, &skeleton)),
        Err(Failure::TooDeep { token }) => Err(too_deep(tokens[token].span)),
    }
}

fn too_deep(span: Span) -> Rejection {
    Rejection::unsupported(
        span,
        format!("code nested more than {MAX_DEPTH} levels deep, or with as many operators in a row"),
    )
}

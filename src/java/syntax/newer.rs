//! Recognises syntax that Java gained after 17 and that cannot be parsed further. It is never the student's error.

use super::Result;
use super::lexer::{Token, at};
use crate::ir::Span;
use crate::java::diagnostic::Rejection;

pub fn rejection(span: Span, what: &str) -> Rejection {
    Rejection::unsupported(span, format!("{what}, which is newer than Java 17"))
}

pub fn refuse(tokens: &[Token]) -> Result<()> {
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index..];
        let what = match token.text {
            "import" if at(rest, 1).text == "module" && at(rest, 2).is_name() => "`import module`",
            "case" if at(rest, 1).text == "null" => "`case null`",
            "case" if is_pattern(&rest[1..]) => "a pattern in a `case`",
            "instanceof" if is_record_pattern(&rest[1..]) => "a record pattern",
            _ => continue,
        };
        return Err(rejection(token.span, what));
    }
    Ok(())
}

fn is_pattern(tokens: &[Token]) -> bool {
    let tokens = &tokens[usize::from(tokens[0].text == "final")..];
    let binds = |end| at(tokens, end).is_name() && matches!(at(tokens, end + 1).text, "->" | ":" | "," | "when");
    type_length(tokens).is_some_and(binds) || is_record_pattern(tokens)
}

fn is_record_pattern(tokens: &[Token]) -> bool {
    let Some(end) = type_length(tokens).filter(|&end| at(tokens, end).text == "(") else { return false };
    let inside = &tokens[end + 1..];
    match inside[0].text {
        "_" | "final" => true,
        // `case size():` is a mistake, not a pattern.
        ")" => tokens[end - 1].text.starts_with(|c: char| !c.is_lowercase()),
        _ => type_length(inside).is_some_and(|end| at(inside, end).is_name() || at(inside, end).text == "("),
    }
}

/// How many tokens the type has that `tokens` start with.
fn type_length(tokens: &[Token]) -> Option<usize> {
    (tokens[0].is_name() || tokens[0].is_primitive()).then_some(())?;
    let (mut end, mut depth) = (1, 0usize);
    loop {
        match (at(tokens, end).text, at(tokens, end + 1)) {
            (".", next) if next.is_name() => end += 1,
            ("[", next) if next.text == "]" => end += 1,
            ("<", _) => depth += 1,
            (close @ (">" | ">>" | ">>>"), _) => depth = depth.checked_sub(close.len())?,
            _ if depth == 0 => return Some(end),
            ("," | "?" | "extends" | "super", _) => {}
            _ if at(tokens, end).is_name() || at(tokens, end).is_primitive() => {}
            _ => return None,
        }
        end += 1;
    }
}

//! A student's source as lines of tokens, for showing. It takes any text, whether or not it compiles.

use crate::words::printable;

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "abstract", "assert", "boolean", "break", "byte", "case", "catch", "char", "class", "continue", "default", "do",
    "double", "else", "enum", "extends", "false", "final", "finally", "float", "for", "if", "implements", "import",
    "instanceof", "int", "interface", "long", "new", "null", "package", "private", "protected", "public", "record",
    "return", "short", "static", "super", "switch", "this", "throw", "throws", "true", "try", "var", "void", "while",
    "yield",
];

#[derive(Debug, PartialEq, Eq)]
pub struct Token {
    /// Its class in the style sheet.
    pub kind: Option<&'static str>,
    pub text: String,
}

const COMMENT: Option<&str> = Some("comment");
const PACKAGE: Option<&str> = Some("package");

/// Without `keeps_comments`, comments and the package line, which often name their author, are left out.
pub fn lines(text: &str, keeps_comments: bool) -> Vec<Vec<Token>> {
    let text = printable(&text.trim_end().replace('\t', "    "));
    let mut lines: Vec<Vec<Token>> = vec![Vec::new()];
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let (kind, length) = match rest.strip_prefix("package ").and_then(|_| rest.find(';')) {
            Some(end) => (PACKAGE, end + 1),
            None => next_token(rest),
        };
        for (position, piece) in rest[..length].split('\n').enumerate() {
            if position > 0 {
                lines.push(Vec::new());
            }
            let line = lines.last_mut().expect("it starts with one");
            match line.last_mut() {
                _ if piece.is_empty() || [COMMENT, PACKAGE].contains(&kind) && !keeps_comments => {}
                Some(last) if last.kind == kind => last.text += piece,
                _ => line.push(Token { kind, text: piece.into() }),
            }
        }
        rest = &rest[length..];
    }
    lines
}

fn next_token(text: &str) -> (Option<&'static str>, usize) {
    let through =
        |open: usize, close: &str| text[open..].find(close).map_or(text.len(), |end| open + end + close.len());
    let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    match text.as_bytes() {
        [b'/', b'/', ..] => (COMMENT, through(2, "\n")),
        [b'/', b'*', ..] => (COMMENT, through(2, "*/")),
        [b'"', b'"', b'"', ..] => (Some("literal"), through(3, "\"\"\"")),
        [b'"' | b'\'', ..] => (Some("literal"), quoted_length(text.as_bytes())),
        [b'0'..=b'9', ..] => (Some("literal"), word),
        _ if word > 0 => (KEYWORDS.contains(&&text[..word]).then_some("keyword"), word),
        _ => (None, text.chars().next().map_or(0, char::len_utf8)),
    }
}

/// A quote that is never closed ends with its line.
fn quoted_length(bytes: &[u8]) -> usize {
    let mut is_escaped = false;
    let ends = |&byte: &u8| {
        let ends = byte == b'\n' || byte == bytes[0] && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    };
    bytes[1..].iter().position(ends).map_or(bytes.len(), |end| end + 2)
}

/// A file's position, and a line of it.
pub(super) type Spot = (usize, u32);

pub(super) fn anchor((file, line): Spot) -> String {
    format!("line-{file}-{line}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, keeps_comments: bool) -> Vec<String> {
        let token = |token: &Token| token.kind.map_or(token.text.clone(), |kind| format!("<{kind} {}>", token.text));
        lines(text, keeps_comments).iter().map(|line| line.iter().map(token).collect()).collect()
    }

    #[test]
    fn tokens_keep_their_lines() {
        let text = "package me; /* by\nme */ int é = \"//\\\"\" // me\n'x";
        let hidden = [" ", r#" <keyword int> é = <literal "//\""> "#, "<literal 'x>"];
        assert_eq!(shown(text, false), hidden);
        assert_eq!(shown(text, true)[0], "<package package me;> <comment /* by>");
    }
}

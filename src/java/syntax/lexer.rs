//! Splits text into Java's tokens.

use super::ast::Ident;
use super::unicode::Translated;
use super::{MAX_DEPTH, Result, too_deep};
use crate::ir::Span;
use crate::java::diagnostic::Rejection;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier, or a word such as `record` that is a keyword only in places.
    Name,
    Keyword,
    Symbol,
    /// Its value is not yet checked.
    Literal,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        self.kind == Kind::Name
    }

    /// The token as a name, whatever it is.
    pub fn ident(&self) -> Ident {
        let name = if self.text.contains(is_ignorable) {
            self.text.replace(is_ignorable, "").into()
        } else {
            self.text.into()
        };
        Ident { name, span: self.span }
    }

    pub fn is_primitive(&self) -> bool {
        matches!(self.text, "boolean" | "byte" | "short" | "char" | "int" | "long" | "float" | "double")
    }

    pub fn is_assignment(&self) -> bool {
        self.kind == Kind::Symbol && self.text.ends_with('=') && !matches!(self.text, "==" | "!=" | "<=" | ">=")
    }
}

/// The token at `index`, or the `End` that closes every list. An index that wrapped below zero gives that too.
pub fn at<'a>(tokens: &[Token<'a>], index: usize) -> Token<'a> {
    tokens[index.min(tokens.len() - 1)]
}

/// The tokens of `source`, which starts at `origin`, and then one `End`.
pub fn tokens<'a>(source: &'a Translated, origin: Span) -> Result<Vec<Token<'a>>> {
    let start = source.text.len() - source.text.trim_start_matches('\u{feff}').len();
    let mut lexer = Lexer { source, text: &source.text, origin, offset: start, line: origin.line };
    let mut tokens: Vec<Token> = Vec::with_capacity(lexer.text.len() / 4);
    let mut depth = 0usize;
    while let Some(token) = lexer.next()? {
        match token.text {
            "(" | "[" | "{" if depth == MAX_DEPTH => return Err(too_deep(token.span)),
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        tokens.push(token);
    }
    let span = tokens.last().map_or(origin, |last| Span { start: last.span.end, ..last.span });
    tokens.push(Token { kind: Kind::End, text: "", span });
    Ok(tokens)
}

/// The tokens of `source` and then one `End`, leaving out each character at which no token starts.
pub fn tokens_despite_errors<'a>(source: &'a Translated) -> Vec<Token<'a>> {
    // Finding that a string or a comment is never closed may read all the rest of the text.
    const MAX_ERRORS: usize = 200;
    let mut lexer = Lexer { source, text: &source.text, origin: Span::default(), offset: 0, line: 1 };
    let mut tokens = Vec::new();
    for _ in 0..MAX_ERRORS {
        tokens.extend(std::iter::from_fn(|| lexer.next().ok()?));
        lexer.advance(lexer.text[lexer.offset..].chars().next().map_or(0, char::len_utf8));
    }
    tokens.push(Token { kind: Kind::End, text: "", span: lexer.span(0) });
    tokens
}

struct Lexer<'a> {
    source: &'a Translated<'a>,
    text: &'a str,
    origin: Span,
    offset: usize,
    line: u32,
}

impl<'a> Lexer<'a> {
    fn next(&mut self) -> Result<Option<Token<'a>>> {
        self.skip_blanks()?;
        let rest = &self.text[self.offset..];
        let (kind, length) = match rest.as_bytes() {
            [] | [0x1a, ..] => return Ok(None),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Literal, number_length(rest.as_bytes())),
            [b'"', b'"', b'"', ..] => (Kind::Literal, self.quoted_length("\"\"\"")?),
            [b'"', ..] => (Kind::Literal, self.quoted_length("\"")?),
            [b'\'', ..] => (Kind::Literal, self.quoted_length("'")?),
            _ if rest.starts_with(starts_name) => word(rest),
            bytes => (Kind::Symbol, symbol_length(bytes).ok_or_else(|| self.illegal_character())?),
        };
        let token = Token { kind, text: &rest[..length], span: self.span(length) };
        self.advance(length);
        Ok(Some(token))
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            let rest = &self.text[self.offset..];
            let length = match rest.as_bytes() {
                [b' ' | b'\t' | 0x0c, ..] => {
                    self.offset += 1;
                    continue;
                }
                [b'\n' | b'\r', ..] => 1,
                [b'/', b'/', ..] => rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len()),
                [b'/', b'*', ..] => match rest[2..].find("*/") {
                    Some(inside) => inside + 4,
                    None => return Err(Rejection::error(self.span(2), "this comment is never closed with `*/`")),
                },
                _ => return Ok(()),
            };
            self.advance(length);
        }
    }

    fn advance(&mut self, length: usize) {
        let bytes = self.text.as_bytes();
        for offset in self.offset..self.offset + length {
            let ends_line = bytes[offset] == b'\n' || bytes[offset] == b'\r' && bytes.get(offset + 1) != Some(&b'\n');
            self.line += u32::from(ends_line && !self.source.is_escape(offset));
        }
        self.offset += length;
    }

    fn span(&self, length: usize) -> Span {
        let place = |offset| self.origin.start + self.source.source_offset(offset) as u32;
        Span { file: self.origin.file, start: place(self.offset), end: place(self.offset + length), line: self.line }
    }

    fn quoted_length(&self, quote: &str) -> Result<usize> {
        let rest = &self.text.as_bytes()[self.offset..];
        let mut length = quote.len();
        while length < rest.len() {
            match rest[length..] {
                [b'\n' | b'\r', ..] | [b'\\', b'\n' | b'\r', ..] if quote.len() == 1 => break,
                [b'\\', ..] => length += 2,
                _ if rest[length..].starts_with(quote.as_bytes()) => return Ok(length + quote.len()),
                _ => length += 1,
            }
        }
        let message = match quote {
            "'" => "this character is never closed with `'`",
            "\"" => "this string is not closed with `\"` before the line ends",
            _ => "this text block is never closed with `\"\"\"`",
        };
        Err(Rejection::error(self.span(quote.len()), message))
    }

    fn illegal_character(&self) -> Rejection {
        let character = self.text[self.offset..].chars().next().unwrap_or_default();
        let code = u32::from(character);
        let message = match character {
            '“' | '”' | '„' => format!("`{character}` is a curly quote: type a plain `\"`"),
            '‘' | '’' | '´' => format!("`{character}` is a curly quote: type a plain `'`"),
            '–' | '—' | '−' => format!("`{character}` is a dash: type a plain `-`"),
            '≤' | '≥' | '≠' => format!("Java has no `{character}`: write `<=`, `>=` or `!=`"),
            _ if character.is_whitespace() => {
                format!("this looks like a space, but is another character (U+{code:04X}): type an ordinary space")
            }
            _ if character.is_control() || is_ignorable(character) => {
                format!("there is an invisible character (U+{code:04X}) here: delete it")
            }
            _ => format!("the character `{character}` can be used only in a string or a comment"),
        };
        Rejection::error(self.span(character.len_utf8()), message)
    }
}

fn starts_name(c: char) -> bool {
    c.is_alphabetic() || matches!(c, '_' | '$' | '¢'..='¥' | '\u{20a0}'..='\u{20bf}' | '‿' | '⁀' | '＿')
}

fn continues_name(c: char) -> bool {
    let is_digit = c.is_numeric() && !matches!(c, '²'..='¾' | '⁰'..='₉' | '⅐'..='⅟');
    starts_name(c) || is_digit || matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}') || is_ignorable(c)
}

/// Whether a name may hold this character, which then is no part of it.
fn is_ignorable(c: char) -> bool {
    matches!(c, '\0'..='\x08' | '\x0e'..='\x19' | '\x1b' | '\x7f'..='\u{9f}' | '\u{ad}' | '\u{feff}')
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2064}')
}

fn word(rest: &str) -> (Kind, usize) {
    let length_from = |start: usize| rest[start..].find(|c| !continues_name(c)).map_or(rest.len(), |end| start + end);
    let length = length_from(0);
    let kind = match &rest[..length] {
        "non" if rest.starts_with("non-sealed") && length_from(4) == 10 && starts_class(&rest[10..]) => {
            return (Kind::Keyword, 10);
        }
        "true" | "false" | "null" => Kind::Literal,
        "abstract" | "assert" | "boolean" | "break" | "byte" | "case" | "catch" | "char" | "class" | "const"
        | "continue" | "default" | "do" | "double" | "else" | "enum" | "extends" | "final" | "finally" | "float"
        | "for" | "goto" | "if" | "implements" | "import" | "instanceof" | "int" | "interface" | "long" | "native"
        | "new" | "package" | "private" | "protected" | "public" | "return" | "short" | "static" | "strictfp"
        | "super" | "switch" | "synchronized" | "this" | "throw" | "throws" | "transient" | "try" | "void"
        | "volatile" | "while" => Kind::Keyword,
        _ => Kind::Name,
    };
    (kind, length)
}

/// Whether what follows `non-sealed` shows that it is a modifier, and not a subtraction.
fn starts_class(rest: &str) -> bool {
    rest.trim_start().starts_with(|c: char| c.is_ascii_lowercase() || c == '@')
}

/// Takes in any letters that follow, so that `2x` is one malformed number.
fn number_length(bytes: &[u8]) -> usize {
    let exponent = if matches!(bytes, [b'0', b'x' | b'X', ..]) { b'p' } else { b'e' };
    let mut has_point = false;
    let is_part = |index: usize, has_point: &mut bool| match bytes[index] {
        b'.' => !std::mem::replace(has_point, true),
        b'+' | b'-' => bytes[index - 1].to_ascii_lowercase() == exponent,
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    (0..bytes.len()).find(|&index| !is_part(index, &mut has_point)).unwrap_or(bytes.len())
}

fn symbol_length(bytes: &[u8]) -> Option<usize> {
    Some(match bytes {
        [b'>', b'>', b'>', b'=', ..] => 4,
        [b'>', b'>', b'>' | b'=', ..] | [b'<', b'<', b'=', ..] | [b'.', b'.', b'.', ..] => 3,
        [b'-', b'>', ..] => 2,
        [first @ (b'+' | b'-' | b'&' | b'|' | b'<' | b'>' | b':'), second, ..] if first == second => 2,
        [first, b'=', ..] if b"=!<>+-*/%&|^".contains(first) => 2,
        [first, ..] if b"(){}[];,.@=<>!~?:+-*/&|^%".contains(first) => 1,
        _ => return None,
    })
}

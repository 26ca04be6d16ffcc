//! Replaces `\uXXXX` escapes, which Java does before anything else, even in comments.

use std::borrow::Cow;

use super::Result;
use crate::ir::Span;
use crate::java::diagnostic::Rejection;

pub struct Translated<'a> {
    /// A surrogate, which a `str` cannot hold, stays an escape.
    pub text: Cow<'a, str>,
    /// For the end of each escape: its offset in `text`, and in the source.
    ends: Vec<(usize, usize)>,
}

impl Translated<'_> {
    /// With its escapes left as they are.
    pub fn verbatim(source: &str) -> Translated<'_> {
        Translated { text: Cow::Borrowed(source), ends: Vec::new() }
    }

    pub fn source_offset(&self, offset: usize) -> usize {
        match self.ends[..self.ends.partition_point(|&(end, _)| end <= offset)].last() {
            Some(&(end, source_end)) => source_end + (offset - end),
            None => offset,
        }
    }

    /// Whether the one-byte character at `offset` was written as an escape.
    pub fn is_escape(&self, offset: usize) -> bool {
        self.ends.binary_search_by_key(&(offset + 1), |&(end, _)| end).is_ok()
    }
}

pub fn translate(source: &str, origin: Span) -> Result<Translated<'_>> {
    let (mut text, mut ends, mut copied) = (String::new(), Vec::new(), 0);
    for (start, _) in source.match_indices("\\u") {
        if source[..start].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 {
            continue;
        }
        let (unit, length) = escape(&source[start..]).ok_or_else(|| malformed(source, start, origin))?;
        if let Some(character) = char::from_u32(unit.into()) {
            text.push_str(&source[copied..start]);
            text.push(character);
            copied = start + length;
            ends.push((text.len(), copied));
        }
    }
    let text = if ends.is_empty() { Cow::Borrowed(source) } else { Cow::Owned(text + &source[copied..]) };
    Ok(Translated { text, ends })
}

/// The value and the length of the escape that `text` starts with.
pub fn escape(text: &str) -> Option<(u16, usize)> {
    let rest = text.strip_prefix("\\u")?.trim_start_matches('u');
    let digits = rest.get(..4).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    Some((u16::from_str_radix(digits, 16).ok()?, text.len() - rest.len() + 4))
}

fn malformed(source: &str, offset: usize, origin: Span) -> Rejection {
    let before = &source[..offset];
    let line_ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    let start = origin.start + offset as u32;
    let span = Span { start, end: start + 2, line: origin.line + line_ends as u32, ..origin };
    Rejection::error(span, "`\\u` must be followed by four hexadecimal digits, even in a comment: write `\\\\u`")
}

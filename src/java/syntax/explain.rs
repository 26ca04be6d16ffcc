//! Words a syntax error: by a known slip if one fits, or else by the small repair that lets parsing go furthest.

mod braces;
mod keywords;
mod slips;

use super::ast::Flags;
use super::lexer::{Kind, Token, at};
use super::skeleton::Skeleton;
use super::tree;
use crate::ir::Span;
use crate::java::diagnostic::Rejection;

/// How many tokens after the fault a repair is tried on.
const HORIZON: usize = 4;

/// Bounds the time that trying repairs takes, in bytes of skeleton for each try.
const LONGEST_TRIAL: usize = 10_000;

/// What may be missing, likeliest first, and how it is called.
const INSERTIONS: [(&str, &str); 11] = [
    (";", "a `;`"),
    (")", "a `)`"),
    ("]", "a `]`"),
    ("0", "a value"),
    ("x", "a name"),
    ("{", "a `{`"),
    ("(", "a `(`"),
    (":", "a `:`"),
    ("}", "a `}`"),
    ("*", "an operator or a comma"),
    (",", "a `,`"),
];

/// `text` is the source of `tokens`.
pub fn syntax_error(text: &str, tokens: &[Token], skeleton: &Skeleton) -> Rejection {
    let offset = tree::first_error(&skeleton.text);
    let before = without_closed_blocks(&skeleton.text[..offset]);
    let fault = Fault { tokens, skeleton, offset, index: skeleton.token_at(offset), before };
    let by_trial = || (fault.before.len() <= LONGEST_TRIAL).then(|| fault.slip().or_else(|| fault.repair())).flatten();
    fault.brace(text).or_else(|| fault.keyword()).or_else(by_trial).unwrap_or_else(|| fault.unexpected())
}

/// What stands between a pair of braces has no bearing on what may follow them.
fn without_closed_blocks(skeleton: &str) -> String {
    let (mut kept, mut openings) = (String::new(), Vec::new());
    for character in skeleton.chars() {
        match character {
            '{' => openings.push(kept.len() + 1),
            '}' => kept.truncate(openings.pop().unwrap_or(kept.len())),
            _ => {}
        }
        kept.push(character);
    }
    kept
}

struct Fault<'a> {
    tokens: &'a [Token<'a>],
    skeleton: &'a Skeleton,
    /// Where parsing stopped, in the skeleton and among the tokens.
    offset: usize,
    index: usize,
    /// A short text after which the same things may follow as at the fault.
    before: String,
}

impl Fault<'_> {
    fn back(&self, distance: usize) -> Token<'_> {
        at(self.tokens, self.index.wrapping_sub(distance))
    }

    /// The tokens from the start of the statement or member up to the fault.
    fn statement(&self) -> &[Token<'_>] {
        self.tokens[..self.index].rsplit(|token| matches!(token.text, ";" | "{" | "}")).next().unwrap_or_default()
    }

    /// Whether the fault is the `(` of what looks like a method's declaration.
    fn is_method_header(&self) -> bool {
        let (result, rest) = (self.back(2), &self.tokens[self.index..]);
        let is_type = result.is_name() || result.is_primitive() || matches!(result.text, "void" | "]" | ">");
        let after = rest.iter().position(|token| token.text == ")").map(|end| at(rest, end + 1).text);
        self.back(0).text == "(" && self.back(1).is_name() && is_type && matches!(after, Some("{" | "throws"))
    }

    /// How many bytes of the skeleton parse after the fault, once `removed` tokens there are replaced by `inserted`.
    fn progress(&self, inserted: &str, removed: usize) -> usize {
        let text = &self.skeleton.text;
        let resume = self.skeleton.offset_of(self.index + removed).max(self.offset);
        let end = self.skeleton.offset_of(self.index + HORIZON).max(resume);
        let repaired = format!("{} {inserted} {}", self.before, &text[resume..end]);
        let reached = tree::first_error(&repaired).saturating_sub(self.before.len() + inserted.len() + 2);
        if reached == 0 { 0 } else { reached + (resume - self.offset) }
    }

    fn repair(&self) -> Option<Rejection> {
        let whole = self.skeleton.offset_of(self.index + HORIZON).saturating_sub(self.offset);
        let (token, before) = (self.back(0), self.back(1));
        let gap = if self.index == 0 { token.span } else { Span { start: before.span.end, ..before.span } };
        let mut best = (0, None);
        for (inserted, name) in INSERTIONS {
            // Half-way along a line, a missing `;` is the least likely cause of two values in a row.
            let is_unlikely = inserted == ";" && before.span.line == token.span.line && token.text != "}";
            let progress = self.progress(inserted, 0).saturating_sub(usize::from(is_unlikely));
            if progress > best.0 {
                best = (progress, Some(Rejection::error(gap, format!("{name} is missing here"))));
            }
            if progress >= whole {
                return best.1;
            }
        }
        if token.kind != Kind::End && self.progress("", 1) > best.0 { None } else { best.1 }
    }

    fn unexpected(&self) -> Rejection {
        let token = self.back(0);
        let is_modifier = Flags::KEYWORDS.iter().any(|(_, keyword)| *keyword == token.text);
        let message = match token.text {
            "" => "the code stops here, before it is complete".into(),
            word if is_modifier => format!("`{word}` cannot be used here"),
            text if text.chars().count() > 30 => "this does not belong here".into(),
            text => format!("`{text}` does not belong here"),
        };
        Rejection::error(token.span, message)
    }
}

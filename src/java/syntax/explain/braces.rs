//! Finds the brace that has no partner. The parser stops much later, so this goes by the indentation.

use super::{Fault, Kind, Rejection, Token};

/// How the braces pair up. Indices are of tokens.
#[derive(Default)]
struct Braces {
    /// Each with the indentation of its line.
    unclosed: Vec<(usize, usize)>,
    first_surplus: Option<usize>,
    /// The first `{` whose `}` is indented less than it is, and so was probably meant for an outer one.
    first_outdented: Option<usize>,
    /// The first `}` that is indented more than its `{`, and so was probably meant for an inner one.
    first_indented: Option<usize>,
}

impl Braces {
    fn of(text: &str, tokens: &[Token]) -> Braces {
        let (mut braces, mut line, mut indent) = (Braces::default(), 0, 0);
        for (index, token) in tokens.iter().enumerate() {
            let starts_line = std::mem::replace(&mut line, token.span.line) != token.span.line;
            if starts_line {
                let before = text.get(..token.span.start as usize).unwrap_or_default().bytes().rev();
                indent = before
                    .map_while(|byte| [(b' ', 1), (b'\t', 4)].into_iter().find(|it| it.0 == byte))
                    .map(|it| it.1)
                    .sum();
            }
            match token.text {
                "{" => braces.unclosed.push((index, indent)),
                "}" => braces.close(index, starts_line.then_some(indent)),
                _ => {}
            }
        }
        braces
    }

    fn close(&mut self, index: usize, indent: Option<usize>) {
        match (self.unclosed.pop(), indent) {
            (None, _) => self.first_surplus.get_or_insert(index),
            (Some((opening, outer)), Some(indent)) if indent < outer => self.first_outdented.get_or_insert(opening),
            (Some((_, outer)), Some(indent)) if indent > outer => self.first_indented.get_or_insert(index),
            _ => return,
        };
    }
}

impl Fault<'_> {
    pub(super) fn brace(&self, text: &str) -> Option<Rejection> {
        let braces = Braces::of(text, self.tokens);
        if let Some(surplus) = braces.first_surplus.filter(|&surplus| surplus <= self.index) {
            let brace = braces.first_indented.map_or(surplus, |indented| indented.min(surplus));
            return Some(Rejection::error(self.tokens[brace].span, "there is one `}` too many, probably this one"));
        }
        let (innermost, _) = *braces.unclosed.last()?;
        let outdented = braces.first_outdented.filter(|&brace| brace < self.index);
        let is_between_statements = self.statement().is_empty();
        let brace = match self.back(0) {
            Token { kind: Kind::End, .. } if is_between_statements => outdented.unwrap_or(innermost),
            Token { text: "else" | "catch" | "finally", .. } if is_between_statements => outdented?,
            _ => outdented.filter(|_| self.is_method_header())?,
        };
        Some(Rejection::error(self.tokens[brace].span, "this `{` is never closed: a `}` is missing"))
    }
}

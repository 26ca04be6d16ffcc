//! Words a syntax error: by a known slip if one fits, or else by the small repair that lets parsing go furthest.

use super::ast::Flags;
use super::lexer::{Kind, Token, at};
use super::skeleton::Skeleton;
use super::tree;
use crate::ir::Span;
use crate::java::diagnostic::Rejection;

/// How many tokens after the fault a repair is tried on.
const HORIZON: usize = 4;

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

pub fn syntax_error(tokens: &[Token], skeleton: &Skeleton) -> Rejection {
    let offset = tree::first_error(&skeleton.text);
    let fault = Fault { tokens, skeleton, offset, index: skeleton.token_at(offset) };
    fault.brace().or_else(|| fault.slip()).or_else(|| fault.repair()).unwrap_or_else(|| fault.unexpected())
}

struct Fault<'a> {
    tokens: &'a [Token<'a>],
    skeleton: &'a Skeleton,
    /// Where parsing stopped, in the skeleton and among the tokens.
    offset: usize,
    index: usize,
}

/// How the braces pair up. Indices are of tokens.
#[derive(Default)]
struct Braces {
    unclosed: Vec<usize>,
    first_surplus: Option<usize>,
    /// The first `{` whose `}` is indented less than it is, and so was probably meant for an outer one.
    first_outdented: Option<usize>,
}

impl Fault<'_> {
    fn back(&self, distance: usize) -> Token<'_> {
        at(self.tokens, self.index.wrapping_sub(distance))
    }

    fn brace(&self) -> Option<Rejection> {
        let braces = self.braces();
        if let Some(surplus) = braces.first_surplus.filter(|&surplus| surplus <= self.index) {
            return Some(Rejection::error(self.tokens[surplus].span, "this `}` has no `{` to close"));
        }
        let innermost = *braces.unclosed.last()?;
        let is_at_end = self.back(0).kind == Kind::End && matches!(self.back(1).text, ";" | "{" | "}");
        let is_orphan =
            matches!(self.back(0).text, "else" | "catch" | "finally") && matches!(self.back(1).text, ";" | "}");
        let outdented = braces.first_outdented.filter(|&brace| brace < self.index);
        let brace = if is_at_end {
            Some(outdented.unwrap_or(innermost))
        } else {
            outdented.filter(|_| is_orphan || self.is_method_header())
        };
        Some(Rejection::error(self.tokens[brace?].span, "this `{` is never closed: a `}` is missing"))
    }

    fn braces(&self) -> Braces {
        let mut braces = Braces::default();
        let (mut indents, mut indent) = (Vec::new(), 0);
        for (index, token) in self.tokens.iter().enumerate() {
            let previous = at(self.tokens, index.wrapping_sub(1)).span;
            let starts_line = index > 0 && previous.line != token.span.line;
            if starts_line {
                // Blank lines and comments spoil the measure, so the line then keeps the indentation before it.
                let gap = token.span.start - previous.end;
                indent = gap.saturating_sub(token.span.line - previous.line).min(indent + 8);
            }
            if token.text == "{" {
                braces.unclosed.push(index);
                indents.push(indent);
            } else if token.text == "}" {
                match braces.unclosed.pop().zip(indents.pop()) {
                    Some((opening, opened_at)) if starts_line && indent < opened_at => {
                        braces.first_outdented.get_or_insert(opening);
                    }
                    Some(_) => {}
                    None => _ = braces.first_surplus.get_or_insert(index),
                }
            }
        }
        braces
    }

    /// The tokens from the start of the statement or member up to the fault.
    fn statement(&self) -> &[Token<'_>] {
        self.tokens[..self.index].rsplit(|token| matches!(token.text, ";" | "{" | "}")).next().unwrap_or_default()
    }

    fn is_method_header(&self) -> bool {
        let is_type =
            |token: Token| token.is_name() || token.is_primitive() || matches!(token.text, "void" | "]" | ">");
        self.back(0).text == "(" && self.back(1).is_name() && is_type(self.back(2))
    }

    /// Whether a field could stand where the statement does, but a statement could not.
    fn is_outside_methods(&self) -> bool {
        let before = &self.skeleton.text[..self.skeleton.offset_of(self.index - self.statement().len())];
        let accepts = |text: &str| tree::first_error(&format!("{before}{text}")) >= before.len() + text.len();
        !before.contains('{') || accepts("void x ( ) { } ") && !accepts("return ; ")
    }

    fn slip(&self) -> Option<Rejection> {
        let (token, before, statement) = (self.back(0), self.back(1), self.statement());
        let first = statement.first().map_or(token, |first| *first);
        let word = token.text;
        let is_statement = matches!(first.text, "if" | "for" | "while" | "do" | "switch" | "return" | "try" | "throw")
            || first.is_name()
                && (token.is_assignment()
                    || matches!(word, "++" | "--")
                    || word == "(" && before.is_name() && self.back(2).text == ".")
                && statement.len() % 2 == 1;
        let (span, message): (Span, String) = match word {
            "else" if statement.is_empty() => (
                token.span,
                "this `else` has no `if`: look for a `;` straight after `if (...)`, or for missing braces".into(),
            ),
            "catch" | "finally" if statement.is_empty() => (token.span, format!("this `{word}` has no `try`")),
            "case" | "default" if statement.is_empty() => {
                (token.span, format!("this `{word}` is not directly inside a `switch`"))
            }
            "import" | "package" if statement.is_empty() => {
                (token.span, format!("`{word}` belongs at the top of the file"))
            }
            "->" | ":" if matches!(first.text, "case" | "default") && self.mixes_cases() => {
                (token.span, "one `switch` cannot have both cases with `:` and cases with `->`".into())
            }
            _ if is_statement && self.is_outside_methods() => {
                (first.span, "this statement is outside any method: is there a `}` too many above it?".into())
            }
            "(" if self.is_method_header() && before.span.line == self.back(2).span.line && self.opens_body() => {
                (before.span, "a method cannot be declared inside another: is a `}` missing above it?".into())
            }
            "{" if first.text == "else" && statement.get(1).is_some_and(|token| token.text == "(") => {
                (first.span, "`else` takes no condition: write `else if (...)`".into())
            }
            "{" if first.text == "elif" || first.text == "elseif" => (first.span, "Java spells this `else if`".into()),
            "<" | ">" if before.text == "=" => (join(before.span, token.span), format!("Java spells this `{word}=`")),
            "=" if matches!(before.text, "<" | ">" | "!" | "=" | "+" | "-" | "*" | "/" | "%") => {
                (join(before.span, token.span), format!("write `{}=` with no space in it", before.text))
            }
            _ if before.text == "}" && self.ends_try() => {
                (before.span, "a `try` needs a `catch` or a `finally` after it".into())
            }
            _ if first.text == "for"
                && statement.iter().any(|token| token.text == ",")
                && self.tokens[self.index..]
                    .iter()
                    .take_while(|token| token.text != "{")
                    .all(|token| token.text != ";") =>
            {
                (token.span, "the three parts of a `for` are separated by `;`, not by `,`".into())
            }
            "and" | "or" => {
                (token.span, format!("Java writes `{word}` as `{}`", if word == "and" { "&&" } else { "||" }))
            }
            "{" if before.text == "=" || before.text == "return" => {
                (token.span, "away from a declaration, an array is written like `new int[] {1, 2}`".into())
            }
            _ if before.text == "[" && self.back(2).is_primitive() && word != "]" => {
                (token.span, "an array's length goes after `new`, not in its type: `int[] a = new int[5]`".into())
            }
            _ if token.kind == Kind::Keyword
                && (before.is_primitive() || before.is_name())
                && matches!(at(self.tokens, self.index + 1).text, "=" | ";" | "," | ")")
                && before.span.line == token.span.line
                && statement.len() <= 2 =>
            {
                (token.span, format!("`{word}` is a reserved word, so it cannot be a name"))
            }
            _ => return None,
        };
        Some(Rejection::error(span, message))
    }

    fn ends_try(&self) -> bool {
        self.progress("finally { }", 0) > 0
    }

    fn mixes_cases(&self) -> bool {
        self.progress(if self.back(0).text == ":" { "->" } else { ":" }, 1) > 0
    }

    /// Whether the `(` at the fault is closed just before a `{`.
    fn opens_body(&self) -> bool {
        let rest = &self.tokens[self.index..];
        rest.iter()
            .position(|token| token.text == ")")
            .is_some_and(|end| matches!(at(rest, end + 1).text, "{" | "throws"))
    }

    /// How many bytes of the skeleton parse after the fault, once `removed` tokens there are replaced by `inserted`.
    fn progress(&self, inserted: &str, removed: usize) -> usize {
        let text = &self.skeleton.text;
        let resume = self.skeleton.offset_of(self.index + removed).max(self.offset);
        let end = self.skeleton.offset_of(self.index + HORIZON).max(resume);
        let repaired = format!("{} {inserted} {}", &text[..self.offset], &text[resume..end]);
        let reached = tree::first_error(&repaired).saturating_sub(self.offset + inserted.len() + 2);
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
        let message = match token.text {
            "" => "the code stops here, before it is complete".into(),
            word if Flags::KEYWORDS.iter().any(|(_, keyword)| *keyword == word) => {
                format!("`{word}` cannot be used here")
            }
            text if text.chars().count() > 30 => "this does not belong here".into(),
            text => format!("`{text}` does not belong here"),
        };
        Rejection::error(token.span, message)
    }
}

fn join(first: Span, last: Span) -> Span {
    Span { end: last.end, ..first }
}

//! Why a program is not graded, and how that is shown.

use unicode_width::UnicodeWidthChar;

use crate::ir::Span;

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub span: Span,
    /// In a beginner's words, with code in backticks and no full stop.
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// javac rejects the program.
    Error(Diagnostic),
    /// The program may well be valid, but is beyond us.
    Unsupported(Diagnostic),
}

impl Rejection {
    pub fn error(span: Span, message: impl Into<String>) -> Rejection {
        Rejection::Error(Diagnostic { span, message: message.into() })
    }

    pub fn unsupported(span: Span, message: impl Into<String>) -> Rejection {
        Rejection::Unsupported(Diagnostic { span, message: message.into() })
    }

    pub fn diagnostic(&self) -> &Diagnostic {
        let (Rejection::Error(diagnostic) | Rejection::Unsupported(diagnostic)) = self;
        diagnostic
    }
}

/// How many characters of a long line are shown on each side of the fault.
const CONTEXT: usize = 80;

impl Diagnostic {
    /// The file, the line and the message, then the source line with carets under the fault.
    ///
    /// `files` are those that were compiled together.
    pub fn render(&self, files: &[SourceFile]) -> String {
        let message = printable(&self.message);
        let Some(file) = files.get(self.span.file as usize) else { return message };
        let heading = format!("{}:{}: {message}", printable(&file.name), self.span.line);
        match self.excerpt(&file.text) {
            Some(excerpt) => format!("{heading}\n{excerpt}"),
            None => heading,
        }
    }

    fn excerpt(&self, text: &str) -> Option<String> {
        let (before, after) = text.split_at_checked(self.span.start as usize)?;
        let before = before.rsplit(['\n', '\r']).next()?.trim_start();
        let after = after.split(['\n', '\r']).next()?.trim_end();
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("...{}", printable(&before[cut..])),
            None => printable(before),
        };
        let (after, ellipsis) =
            after.char_indices().nth(CONTEXT).map_or((after, ""), |(cut, _)| (&after[..cut], "..."));
        let marked = after.get(..self.span.end.saturating_sub(self.span.start) as usize).unwrap_or(after);
        let (indent, carets) = (" ".repeat(width(&before)), "^".repeat(width(&printable(marked)).max(1)));
        Some(format!("    {before}{}{ellipsis}\n    {indent}{carets}", printable(after)))
    }
}

fn width(text: &str) -> usize {
    text.chars().filter_map(UnicodeWidthChar::width).sum()
}

/// Replaces whatever could steer a terminal or reorder a line.
fn printable(text: &str) -> String {
    let replace = |c: char| match c {
        '\t' => ' ',
        '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(replace).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn render(text: &str, fault: &str) -> String {
        let start = text.find(fault).unwrap() as u32;
        let span = Span { file: 0, start, end: start + fault.len() as u32, line: 2 };
        Diagnostic { span, message: "oops".into() }.render(&[SourceFile { name: "A.java".into(), text: text.into() }])
    }

    #[test]
    fn carets_sit_under_the_fault() {
        assert_eq!(render("x\r\n\t名 = bad;\r\ny", "bad"), "A.java:2: oops\n    名 = bad;\n         ^^^");
    }

    #[test]
    fn control_characters_are_replaced() {
        assert_eq!(render("\n\x1b[2J bad", "bad"), "A.java:2: oops\n    \u{fffd}[2J bad\n         ^^^");
    }

    #[test]
    fn a_long_line_is_cut() {
        assert!(render(&format!("\n{0}bad{0}", "x".repeat(9000)), "bad").len() < 4 * CONTEXT);
    }
}

//! Why a submission has no count, in pieces that can wrap. A line of carets could not.

use super::Names;
use super::source::anchor;
use crate::class::{self, Entry};
use crate::ir::Span;
use crate::report::phrases;
use crate::words::printable;

/// How many characters of a long line are shown on each side of the fault.
const CONTEXT: usize = 160;

pub struct Problem {
    /// Its anchor in the listing, and its number.
    pub line: Option<(String, u32)>,
    /// Only where the submission has several.
    pub file: Option<String>,
    pub message: String,
    /// The line before the fault, the fault, and the rest.
    pub excerpt: Option<(String, String, String)>,
}

impl Problem {
    pub fn new(entry: &Entry, problem: &class::Problem, names: Names) -> Problem {
        let (files, shows_names) = (&entry.submission.files, names == Names::Shown);
        let place = problem.span.filter(|span| span.line > 0).and_then(|it| Some((it, files.get(it.file as usize)?)));
        let is_plain = shows_names || place.is_some();
        Problem {
            line: place.map(|(span, _)| (anchor((span.file as usize, span.line)), span.line)),
            file: place.filter(|_| files.len() > 1).map(|(_, file)| file.name.clone()),
            message: if is_plain { problem.message.clone() } else { phrases::nameless_problem(entry, problem) },
            excerpt: place.filter(|_| shows_names).and_then(|(span, file)| excerpt(&file.text, span)),
        }
    }
}

fn excerpt(text: &str, span: Span) -> Option<(String, String, String)> {
    let (before, rest) = text.split_at_checked(span.start as usize)?;
    let before = before.rsplit(['\n', '\r']).next()?.trim_start();
    let before =
        before.char_indices().nth_back(CONTEXT).map_or(before.into(), |(cut, _)| format!("…{}", &before[cut..]));
    let rest = rest.split(['\n', '\r']).next()?.trim_end();
    let rest = rest.char_indices().nth(CONTEXT).map_or(rest.into(), |(cut, _)| format!("{}…", &rest[..cut]));
    let (fault, after) = rest.split_at_checked(span.end.saturating_sub(span.start) as usize).unwrap_or((&rest, ""));
    Some((printable(&before), printable(fault), printable(after)))
}

//! What a student prints to debug: standard error, and standard output where the exercise does not compare it.

use crate::grade::{Arguments, Grader};
use crate::inspect::Code;
use crate::java::syntax::ast::{Expr, ExprKind};
use crate::words::printable;

const MOST_LINES: usize = 8;
const LONGEST_LINE: usize = 100;

/// For each input, the first few lines. Only standard output is ever kept, so a copy is run that prints them there.
pub fn lines(grader: &Grader, code: &Code, inputs: &[Arguments]) -> Option<Vec<Vec<String>>> {
    let is_compared = grader.task().compare.output.is_some();
    let stream = |expr: &Expr| match &expr.kind {
        ExprKind::Field { target, name } if code.text(target.span) == "System" => {
            Some((name.span, code.text(name.span)))
        }
        _ => None,
    };
    let mut streams: Vec<_> =
        code.expressions().filter_map(stream).filter(|it| ["out", "err"].contains(&it.1)).collect();
    let prints_plainly = code.expressions().any(|expr| code.text(expr.span).starts_with("IO.print"));
    let has_err = streams.iter().any(|(_, name)| *name == "err");
    // What others print for it, as a scenario does, cannot be told apart.
    let is_alone = code.solution.others.is_empty() && !prints_plainly;
    (if is_compared { has_err && is_alone } else { prints_plainly || !streams.is_empty() }).then_some(())?;
    streams.sort_by_key(|(span, _)| (span.file, span.start));
    streams.dedup();
    streams.iter_mut().for_each(|(_, name)| *name = if *name == "out" && is_compared { "err" } else { "out" });
    let copy = grader.task().solution(&code.with_replaced(&streams)).ok()?;
    Some(grader.printed(&copy, inputs).iter().map(|printed| first_lines(printed)).collect())
}

fn first_lines(printed: &[u16]) -> Vec<String> {
    let text = String::from_utf16_lossy(printed);
    let mut lines = text.lines().map(|line| printable(&line.chars().take(LONGEST_LINE).collect::<String>()));
    let mut first: Vec<String> = lines.by_ref().take(MOST_LINES).collect();
    first.extend(lines.next().map(|_| "…".into()));
    first
}

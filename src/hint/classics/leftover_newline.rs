//! `nextLine()` straight after `nextInt()`, shown by an edit that reads one line more and is proved to help.

use super::{Evidence, Finding, Fix};
use crate::mutate::Operator;

pub fn find(evidence: &Evidence, fix: Option<&Fix>) -> Option<Finding> {
    let edit = &fix?.edit;
    let reads_again = edit.operator == Operator::Call && evidence.code.text(edit.span).ends_with("nextLine()");
    let reads_tokens = ["nextInt", "nextLong", "nextDouble", "next"]
        .iter()
        .any(|name| evidence.code.mentions(crate::ir::Span { start: 0, end: edit.span.start, ..edit.span }, name));
    (reads_again && reads_tokens)
        .then(|| Some(Finding::at(evidence, "leftover_newline", edit.span, evidence.failing.first()?)))?
}

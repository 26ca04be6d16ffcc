//! `nextLine()` straight after `nextInt()`, shown by an edit that reads one line more and is proved to help.

use super::{Evidence, Finding, Fix, Slip};
use crate::ir::Span;

pub fn find(evidence: &Evidence, fix: Option<&Fix>) -> Option<Finding> {
    let reads_tokens = |before: Span| {
        ["nextInt", "nextLong", "nextDouble", "next"].iter().any(|name| evidence.code.mentions(before, name))
    };
    let spot =
        fix?.spots.iter().find(|spot| spot.slip == Slip::LineEnd && reads_tokens(Span { start: 0, ..spot.span }))?;
    Some(Finding::at(evidence, "leftover_newline", spot.within, evidence.failing.first()?))
}

//! A run that does not end. "Never" is said only where a repeated state proves it.

use super::{Evidence, Finding, Fix};
use crate::grade::Ending;

pub fn find(evidence: &Evidence, _: Option<&Fix>) -> Option<Finding> {
    evidence.failing.iter().find_map(|run| {
        let (kind, span) = match &run.trace.outcome.ending {
            Ending::NeverEnds { at } => ("endless_loop", *at),
            Ending::TooSlow { at } => ("too_slow", *at),
            Ending::Threw { class, at } if &**class == "StackOverflowError" => {
                ("endless_recursion", at.or_else(|| evidence.code.calls.recursion())?)
            }
            _ => return None,
        };
        Some(Finding::at(evidence, kind, span, run))
    })
}

//! `==` on strings or boxes that are equal, but are not the same object.

use super::{Evidence, Finding, Fix, Run, Slip};
use crate::grade::Event;

pub fn find(evidence: &Evidence, fix: Option<&Fix>) -> Option<Finding> {
    let place_in =
        |run: &Run| run.trace.events.iter().find(|(_, event)| *event == Event::EqualButNotSame).map(|at| at.0);
    // A chain of such tests shares the failures between its places, so any of them counts.
    let runs: Vec<_> = evidence.failing.iter().filter_map(|run| Some((place_in(run)?, run))).collect();
    let is_mended_otherwise = fix.is_some_and(|fix| {
        fix.is_whole() && fix.spots.iter().all(|spot| !matches!(spot.slip, Slip::Call | Slip::Condition))
    });
    let &(span, run) = runs.first().filter(|_| 2 * runs.len() >= evidence.failing.len() && !is_mended_otherwise)?;
    Some(Finding::at(evidence, "string_identity", span, run))
}

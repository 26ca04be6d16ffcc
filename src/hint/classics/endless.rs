//! A run that does not end. "Never" is said only where a repeated state proves it.

use super::{Evidence, Finding, Fix};
use crate::grade::Ending;
use crate::hint::evidence::Run;

pub fn find(evidence: &Evidence, _: Option<&Fix>) -> Option<Finding> {
    evidence.failing.iter().find_map(|run| {
        let (kind, span) = match &run.trace.outcome.ending {
            Ending::NeverEnds { at } => ("endless_loop", *at),
            Ending::TooSlow { at } if overflows_in_the_end(evidence, run) => ("endless_recursion", *at),
            Ending::TooSlow { at } => ("too_slow", *at),
            ending @ Ending::Threw { at, .. } if is_overflow(ending) => {
                ("endless_recursion", at.or_else(|| evidence.code.calls.recursion())?)
            }
            _ => return None,
        };
        Some(Finding::at(evidence, kind, span, run))
    })
}

/// An exercise's limit on steps may come before the limit on depth.
fn overflows_in_the_end(evidence: &Evidence, run: &Run) -> bool {
    const WORK: u64 = 20_000_000;
    let grader = evidence.grader;
    evidence.code.calls.recursion().is_some() && {
        let mut trial = grader.trial(evidence.code.solution);
        trial.limit(WORK, WORK);
        let cases = grader.test_cases([run.input.clone()]);
        cases.iter().any(|case| is_overflow(&trial.run(case).outcome.ending))
    }
}

fn is_overflow(ending: &Ending) -> bool {
    matches!(ending, Ending::Threw { class, .. } if &**class == "StackOverflowError")
}

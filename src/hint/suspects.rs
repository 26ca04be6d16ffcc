//! The lines that a student is sent to. Each is named on evidence: a repair that changes it, or a condition on it that
//! mends the failing inputs by going the other way.

use std::collections::BTreeSet;

use rug::{Integer, Rational};
use serde::{Deserialize, Serialize};

use super::amount;
use super::effort::{self, Effort};
use super::evidence::Evidence;
use super::repair::{Extent, Fix, Slip, Spot};
use crate::exercise::policy::{Rung, Wording};
use crate::grade::{Ending, TestCase, Trial};
use crate::inspect::Place;
use crate::ir::Span;
use crate::words::{brief, is_readable};

/// On how many failing inputs a condition is reversed, at least and at most.
const REVERSED: [usize; 2] = [3, 12];
/// How many of a condition's first tests are reversed, besides its last.
const FIRST_TESTS: u64 = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspect {
    #[serde(flatten)]
    pub place: Place,
    /// The student's own line.
    pub source: String,
    pub reason: String,
}

/// Where a few changes are proved to help. It does not say what they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    /// The first place.
    #[serde(flatten)]
    pub place: Place,
    /// The student's own code at that place.
    pub code: String,
    pub fixes_all: bool,
    pub text: String,
    #[serde(default)]
    pub changes: Vec<Lead>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lead {
    #[serde(flatten)]
    pub place: Place,
    pub code: String,
    pub kind: Slip,
}

impl Repair {
    /// Only what is proved is called a repair.
    pub(super) fn of(evidence: &Evidence, fix: &Fix) -> Option<Repair> {
        let lead = |spot: &Spot| Lead {
            place: evidence.code.place(spot.span),
            code: evidence.code.quote(spot.within),
            kind: spot.slip,
        };
        let mut changes: Vec<Lead> = fix.spots.iter().map(lead).collect();
        changes.dedup();
        let (Lead { place, code, .. }, lines) = (changes.first()?.clone(), by_line(fix).count());
        let (failing, wording) = (&evidence.grade.measure.lower, evidence.wording);
        let whole = |key: &str| wording.say(key, &[("code", &code), ("place", &place), ("lines", &lines)]);
        let part = |keys: [&str; 2], fixed: &Integer| improvement(keys, [fixed, failing], &code, &place, wording);
        let text = match (&fix.extent, lines, changes.len()) {
            (Extent::All, 1, 1) => whole("edit_fixes"),
            (Extent::All, 1, _) => whole("edits_fix_line"),
            (Extent::All, ..) => whole("edits_fix"),
            (Extent::Part(fixed), 1, 1) => part(["edit_improves", "edit_improves_share"], fixed),
            (Extent::Part(fixed), ..) => part(["edits_improve", "edits_improve_share"], fixed),
            _ => return None,
        };
        Some(Repair { place, code, fixes_all: fix.extent == Extent::All, text, changes })
    }
}

/// Counts that are too large to read are told as a share, unless the exercise has its own sentence for the counts.
fn improvement(
    [counted, as_share]: [&str; 2],
    [fixed, failing]: [&Integer; 2],
    code: &str,
    place: &Place,
    wording: &Wording,
) -> String {
    if is_readable(failing) || wording.replaces(counted) {
        let (fixed, failing) = (brief(fixed), brief(failing));
        return wording.say(counted, &[("code", &code), ("place", place), ("fixed", &fixed), ("failing", &failing)]);
    }
    let ratio = amount::in_words(&Rational::from((fixed.clone(), failing.clone())), true, wording);
    wording.say(as_share, &[("code", &code), ("place", place), ("ratio", &ratio)])
}

fn by_line(fix: &Fix) -> impl Iterator<Item = &[Spot]> {
    fix.spots.chunk_by(|a, b| (a.span.file, a.span.line) == (b.span.file, b.span.line))
}

/// The kind of change is told only on the top rung.
pub(super) fn find(evidence: &Evidence, fix: Option<&Fix>, rung: Rung) -> Vec<Suspect> {
    let (code, wording) = (evidence.code, evidence.wording);
    let suspect =
        |at: Span, reason| Suspect { place: code.place(at), source: code.quote_line(at.file, at.line), reason };
    let Some(fix) = fix else {
        let reason = |at| wording.say("line_reversed", &[("condition", &code.quote(at))]);
        return critical_condition(evidence).map(|at| suspect(at, reason(at))).into_iter().collect();
    };
    let reason = |spots: &[Spot]| {
        let slips: BTreeSet<Slip> = spots.iter().map(|spot| spot.slip).collect();
        let kinds = || slips.iter().map(|slip| wording.say(&slip.key(), &[])).collect::<Vec<_>>().join("; ");
        match fix.extent {
            Extent::Wording => wording.say("line_misprints", &[]),
            Extent::Tried if rung >= Rung::Edit => format!("{}: {}", wording.say("line_tried", &[]), kinds()),
            Extent::Tried => wording.say("line_tried", &[]),
            _ if rung >= Rung::Edit => kinds(),
            Extent::All => wording.say("line_fixes", &[]),
            Extent::Part(_) => wording.say("line_improves", &[]),
        }
    };
    by_line(fix).map(|spots| suspect(spots[0].span, reason(spots))).collect()
}

/// A condition that mends every failing input tried by going the other way once (Zhang, Gupta and Gupta's predicate
/// switching). If one on another line does too, neither is evidence.
fn critical_condition(evidence: &Evidence) -> Option<Span> {
    let Evidence { grader, code, failing, .. } = evidence;
    let spread = failing.iter().step_by(failing.len().div_ceil(REVERSED[1]).max(1));
    let cases = grader.test_cases(spread.map(|run| run.input.clone()));
    // With only one right answer among them, any way of giving it would do.
    let answers: BTreeSet<String> = cases
        .iter()
        .filter_map(|case| case.expected.as_ref())
        .map(|it| format!("{:?}", (&it.ending, &it.arguments, &it.output)))
        .collect();
    (answers.len() >= REVERSED[0]).then_some(())?;
    let (mut trial, mut effort) = (grader.traced_trial(code.solution), Effort::new(grader, effort::REVERSAL));
    let mut critical = Vec::new();
    for condition in code.decisions().into_iter().filter(|&at| code.expressions().any(|expr| expr.span == at)) {
        let mut mends = |case| is_mended_by_reversing(&mut trial, case, condition, &mut effort);
        critical.extend(cases.iter().all(&mut mends).then_some(condition));
        (!effort.is_spent()).then_some(())?;
    }
    let first = *critical.first()?;
    critical.iter().all(|other| (other.file, other.line) == (first.file, first.line)).then_some(first)
}

fn is_mended_by_reversing(trial: &mut Trial, case: &TestCase, condition: Span, effort: &mut Effort) -> bool {
    /// A traced run is this much dearer than a machine reckons.
    const TRACING: u64 = 10;
    trial.limit(20 * case.steps + 200, 50 * case.work + 1_000_000);
    let (plain, tests) = trial.run_reversing(case, condition, 0);
    let last =
        Some(tests).filter(|&last| last > FIRST_TESTS && !matches!(plain.outcome.ending, Ending::TooSlow { .. }));
    (1..=tests.min(FIRST_TESTS)).chain(last).any(|test| {
        let (tried, _) = trial.run_reversing(case, condition, test);
        effort.spend(TRACING * tried.work);
        tried.passes()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vast_improvement_is_told_as_a_share() {
        let say = |fixed: u64, failing: u64| {
            let (fixed, failing) = (Integer::from(fixed), Integer::from(failing));
            let (keys, place) = (["edits_improve", "edits_improve_share"], Place { file: None, line: 3 });
            improvement(keys, [&fixed, &failing], "x", &place, &Wording::default())
        };
        assert!(say(120, 300).contains("fixes 120 of the 300 failing inputs"));
        assert!(say(1 << 63, u64::MAX).contains("fixes about 1 in 2 failing inputs"));
        assert!(say(u64::MAX - 1, u64::MAX).contains("fixes nearly all failing inputs"));
    }
}

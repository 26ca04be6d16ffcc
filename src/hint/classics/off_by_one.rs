//! A bound that is one step out: shown by an edit of one step that is proved to help, by a position outside an array
//! or a string, or by answers that are all 1 away.

use super::{Evidence, Finding, Fix, Slip};
use crate::exercise::Value;
use crate::grade::{Ending, Replay};

/// Fewer answers than this may be 1 away by chance.
const FEWEST_ANSWERS: usize = 5;

pub fn find(evidence: &Evidence, fix: Option<&Fix>) -> Option<Finding> {
    let spots = fix.map_or(&[][..], |fix| &fix.spots);
    let only = spots.first().filter(|spot| spots.len() == 1 && matches!(spot.slip, Slip::Boundary | Slip::Offset));
    let by_edit =
        only.zip(evidence.failing.first()).map(|(spot, run)| Finding::at(evidence, "off_by_one", spot.within, run));
    by_edit.or_else(|| out_of_bounds(evidence)).or_else(|| answers_one_away(evidence))
}

fn out_of_bounds(evidence: &Evidence) -> Option<Finding> {
    evidence.failing.iter().find_map(|run| match &run.trace.outcome.ending {
        Ending::Threw { class, at: Some(at) } if class.ends_with("IndexOutOfBoundsException") => {
            let is_deliberate = evidence.code.mentions(*at, "throw");
            (!is_deliberate).then(|| Finding::at(evidence, "out_of_bounds", *at, run))
        }
        _ => None,
    })
}

fn answers_one_away(evidence: &Evidence) -> Option<Finding> {
    let inputs: Vec<_> = evidence.failing.iter().map(|run| run.input.clone()).collect();
    let number = |ending: &Ending| match ending {
        Ending::Returned(Some(Value::Primitive(ty, word))) if ty.sort().is_integer() => Some(i128::from(*word)),
        _ => None,
    };
    let answers = |replay: &Replay| number(&replay.expected.ending).zip(number(&replay.actual.ending));
    let pairs: std::collections::BTreeSet<(i128, i128)> =
        evidence.grader.replay(evidence.code.solution, &inputs).iter().map(answers).collect::<Option<_>>()?;
    let is_always =
        |gap: i128| pairs.len() >= FEWEST_ANSWERS && pairs.iter().all(|(expected, actual)| actual - expected == gap);
    let (kind, _) = [("one_too_high", 1), ("one_too_low", -1)].into_iter().find(|(_, gap)| is_always(*gap))?;
    Some(Finding { kind: kind.into(), place: None, text: evidence.wording.say(kind, &[]) })
}

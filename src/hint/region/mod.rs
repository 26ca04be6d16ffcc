//! The failing inputs as a short Java condition.
//!
//! A condition is learnt from sample inputs, then compiled and counted like any other. Where it and the failing inputs
//! differ, inputs from the difference join the samples, and it is learnt again. So nothing is shown that has not been
//! proved, whatever form the set of failing inputs has.

mod bits;
mod cover;
mod features;
mod formula;
mod from_code;
mod from_terms;
mod literal;
mod search;
mod templates;

use serde::{Deserialize, Serialize};

use self::search::{RESULT, Search};
use super::effort;
use crate::exercise::policy::Wording;
use crate::exercise::{Task, TaskKind};
use crate::grade::{Grade, Grader};
use crate::inspect::Code;

/// Conditions over the exercise's names for the inputs, and `result` for the right answer. Each is proved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Region {
    /// Holds on the failing inputs and no others.
    pub exactly: Option<String>,
    /// Without an exact condition: one that holds on failing inputs only,
    pub whenever: Option<String>,
    /// and one that holds on all of them.
    pub only_when: Option<String>,
    pub text: String,
}

/// Where a wrong solution fails, if anything short can be said of that.
pub fn describe(grader: &Grader, code: &Code, grade: &Grade, wording: &Wording) -> Option<Region> {
    if grade.measure.lower == grader.size().upper {
        return Some(Region {
            exactly: Some("true".into()),
            text: wording.say("region_everywhere", &[]),
            ..Region::default()
        });
    }
    // Where a constant answer fails is the exercise's whole rule.
    if ignores_its_inputs(grader.task(), code) {
        return None;
    }
    let grader = grader.scaled(effort::SCALE);
    let mut search = Search::start(&grader, code, grade)?;
    let mut region = Region { exactly: search.exactly(), ..Region::default() };
    if region.exactly.is_none() {
        (region.only_when, region.whenever) = (search.only_when(), search.whenever());
    }
    let keyed = [
        ("region_exact", &region.exactly),
        ("region_only_when", &region.only_when),
        ("region_whenever", &region.whenever),
    ];
    let found: Vec<(&str, &String)> = keyed.into_iter().filter_map(|(key, text)| Some((key, text.as_ref()?))).collect();
    let mut sentences: Vec<String> = found.iter().map(|(key, text)| wording.say(key, &[("condition", text)])).collect();
    if search.knows_result() && found.iter().any(|(_, text)| crate::inspect::mentions(text, RESULT)) {
        sentences.push(wording.say("region_result", &[]));
    }
    if found.iter().any(|(_, text)| text.contains("Match(")) {
        sentences.push(wording.say("region_match", &[]));
    }
    (!sentences.is_empty()).then(|| Region { text: sentences.join(" "), ..region.clone() })
}

fn ignores_its_inputs(task: &Task, code: &Code) -> bool {
    let Some(entry) = code.entry().filter(|_| matches!(task.kind, TaskKind::Method)) else { return false };
    let is_read = |name: &str| entry.body.as_ref().is_some_and(|body| code.mentions(body.span, name));
    !entry.parameters.iter().any(|parameter| is_read(&parameter.name.name))
}

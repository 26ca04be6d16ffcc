//! The failing inputs as a short condition.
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
mod plain;
mod search;
mod templates;

use serde::{Deserialize, Serialize};

use self::features::RESULT;
use self::search::Search;
use super::effort;
use crate::exercise::policy::Wording;
use crate::exercise::{Task, TaskKind};
use crate::grade::{Grade, Grader};
use crate::inspect::{Code, mentions};
use crate::mark::CaseSet;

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
pub fn describe(grader: &Grader, code: &Code, grade: &Grade, cases: &[CaseSet], wording: &Wording) -> Option<Region> {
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
    let is_within = |inner, outer| grader.is_empty(&grader.without(inner, outer)) == Some(true);
    let is_as_large = |case: &&CaseSet| case.size.is_exact() && case.size.lower == grade.measure.upper;
    let case = cases.iter().filter(is_as_large).find(|case| is_within(&case.inputs, &grade.failing));
    let mut search = Search::start(&grader, code, grade)?;
    let mut region = Region { exactly: search.exactly(), ..Region::default() };
    if let Some(case) = case {
        return Some(Region { text: wording.say("region_case", &[("name", &case.name)]), ..region });
    }
    if region.exactly.is_none() {
        (region.only_when, region.whenever) = (search.only_when(), search.whenever());
    }
    let keyed = [
        ("region_exact", &region.exactly),
        ("region_only_when", &region.only_when),
        ("region_whenever", &region.whenever),
    ];
    let found: Vec<(&str, &String)> = keyed.into_iter().filter_map(|(key, text)| Some((key, text.as_ref()?))).collect();
    let say =
        |(key, text): &(&str, &String)| wording.say(key, &[("when", &plain::sentence(text)), ("condition", text)]);
    let mut sentences: Vec<String> = found.iter().map(say).collect();
    let has_result_in_java =
        |sentence: &String| sentence.split('`').skip(1).step_by(2).any(|java| mentions(java, RESULT));
    if search.knows_result() && sentences.iter().any(has_result_in_java) {
        sentences.push(wording.say("region_result", &[]));
    }
    (!sentences.is_empty()).then(|| Region { text: sentences.join(" "), ..region.clone() })
}

fn ignores_its_inputs(task: &Task, code: &Code) -> bool {
    let Some(entry) = code.entry().filter(|_| matches!(task.kind, TaskKind::Method)) else { return false };
    let is_read = |name: &str| entry.body.as_ref().is_some_and(|body| code.mentions(body.span, name));
    !entry.parameters.iter().any(|parameter| is_read(&parameter.name.name))
}

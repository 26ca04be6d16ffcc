//! What a student is told of a correct solution: its paths, its longest run and its dead branches.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::exercise::Solution;
use crate::exercise::policy::{Rung, Wording};
use crate::grade::{Coverage, Grader, PathCounts};
use crate::inspect::{Code, Place};
use crate::words::thousands;

/// How many inputs are run where the longest run cannot be worked out.
const SAMPLES: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quality {
    /// `None` where there are too many to list.
    pub paths: Option<usize>,
    pub illegal_paths: Option<usize>,
    pub most_steps: Steps,
    pub dead_branches: Vec<DeadBranch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Steps {
    pub count: u64,
    /// Otherwise it is the most among some samples.
    pub is_exact: bool,
}

/// A condition that some input reaches, and that none gives this value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeadBranch {
    #[serde(flatten)]
    pub place: Place,
    pub condition: String,
    pub value: bool,
}

impl Quality {
    pub fn of(grader: &Grader, solution: &Solution, counts: &PathCounts) -> Quality {
        let coverage = grader.coverage(solution);
        Quality {
            paths: counts.paths,
            illegal_paths: counts.illegal_paths,
            most_steps: Steps::most(grader, solution),
            dead_branches: coverage
                .map(|coverage| dead_branches(grader, &Code::of(solution), &coverage))
                .unwrap_or_default(),
        }
    }

    /// What a student reads of their own correct solution, beside the teacher's.
    pub(super) fn remarks(&self, grader: &Grader, wording: &Wording, rung: Rung) -> Vec<String> {
        let mut remarks = vec![match (self.paths, self.paths.and_then(|_| grader.reference_path_totals())) {
            (Some(paths), Some((reference, reference_illegal))) => {
                let values: [(_, &dyn Display); 4] = [
                    ("paths", &thousands(&paths)),
                    ("reference", &thousands(&reference)),
                    ("illegal", &self.illegal_paths.unwrap_or(0)),
                    ("reference_illegal", &reference_illegal),
                ];
                wording.say(if self.illegal_paths.is_some() { "paths_illegal" } else { "paths" }, &values)
            }
            (Some(paths), None) => wording.say("paths_alone", &[("paths", &thousands(&paths))]),
            (None, _) => wording.say("paths_unlisted", &[]),
        }];
        let reference_steps = Steps::of_reference(grader);
        if self.most_steps.count.max(reference_steps.count) > 1 {
            remarks.push(wording.say(
                "steps",
                &[("steps", &self.most_steps.text(wording)), ("reference", &reference_steps.text(wording))],
            ));
        }
        remarks
            .extend(self.dead_branches.iter().filter(|_| rung >= Rung::Lines).map(|branch| branch.sentence(wording)));
        remarks
    }
}

impl Steps {
    fn most(grader: &Grader, solution: &Solution) -> Steps {
        Steps::exact_or_sampled(grader.most_steps(solution), grader, solution)
    }

    pub fn of_reference(grader: &Grader) -> Steps {
        Steps::exact_or_sampled(grader.reference_most_steps(), grader, &grader.task().reference)
    }

    fn exact_or_sampled(exact: Option<u64>, grader: &Grader, solution: &Solution) -> Steps {
        if let Some(count) = exact {
            return Steps { count, is_exact: true };
        }
        let inputs = grader.sample(grader.domain(), SAMPLES);
        let count = grader.replay(solution, &inputs).iter().map(|replay| replay.actual.steps).max().unwrap_or(0);
        Steps { count, is_exact: grader.size().upper == inputs.len() }
    }

    pub fn text(self, wording: &Wording) -> String {
        let count = thousands(&self.count);
        if self.is_exact { count } else { wording.say("at_least", &[("count", &count)]) }
    }
}

impl DeadBranch {
    pub fn sentence(&self, wording: &Wording) -> String {
        wording.say("dead_branch", &[("condition", &self.condition), ("place", &self.place), ("value", &self.value)])
    }
}

pub fn dead_branches(grader: &Grader, code: &Code, coverage: &Coverage) -> Vec<DeadBranch> {
    let dead_branch = |span| {
        let is_dead = |value: bool| {
            coverage.branches.get(&(span, value)).is_none_or(|inputs| grader.is_empty(inputs) == Some(true))
        };
        let value = match (is_dead(true), is_dead(false)) {
            (true, false) => true,
            (false, true) => false,
            _ => return None,
        };
        let condition = code.quote(span);
        // `while (true)` is meant so, and a for-each loop's test is not the student's.
        let is_written = code.expressions().any(|expr| expr.span == span) && condition != "true";
        is_written.then(|| DeadBranch { place: code.place(span), condition, value })
    };
    code.decisions().into_iter().filter_map(dead_branch).collect()
}

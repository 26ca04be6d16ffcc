//! Searches single edits for one that is proved to fix an attempt, or to fix much of it and break nothing.

use rayon::prelude::*;
use rug::Integer;
use serde::{Deserialize, Serialize};

use super::blame::Blamed;
use super::effort::{self, Effort};
use super::evidence::{Evidence, Run};
use super::{blameless, repairs};
use crate::budget::Work;
use crate::exercise::Solution;
use crate::grade::{TestCase, Verdict};
use crate::inspect::{Place, encloses};
use crate::mutate::{Edit, Operator};
use crate::words::brief;

/// How many edits are screened side by side. It is fixed, so that the search is the same on any number of cores.
const BATCH: usize = 24;
/// What compiling costs for each byte of source, and running for each step.
const WORK_PER_BYTE: Work = 800;
const WORK_PER_STEP: Work = 60;
/// How many edits that fix only some samples are graded in full.
const MOST_PARTIAL: usize = 3;
/// An edit that fixes fewer than one in this many failing inputs is more likely luck than a lead.
const LEAST_SHARE: usize = 4;

/// Where one small change is proved to help. It does not say what the change is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    #[serde(flatten)]
    pub place: Place,
    /// The student's own code at that place.
    pub code: String,
    pub fixes_all: bool,
    pub text: String,
}

pub struct Fix {
    pub edit: Edit,
    /// `None` where the edit makes the solution correct.
    pub fixed: Option<Integer>,
}

impl Fix {
    pub fn report(&self, evidence: &Evidence) -> Repair {
        let (place, code) = (evidence.code.place(self.edit.span), evidence.code.quote(self.edit.within));
        let key = if self.fixed.is_some() { "edit_improves" } else { "edit_fixes" };
        let (fixed, failing) =
            (self.fixed.as_ref().map(brief).unwrap_or_default(), brief(&evidence.grade.measure.lower));
        let text =
            evidence.wording.say(key, &[("code", &code), ("place", &place), ("fixed", &fixed), ("failing", &failing)]);
        Repair { place, code, fixes_all: self.fixed.is_none(), text }
    }
}

/// An edit that fixes some failing samples, and breaks no passing one.
struct Promising<'e> {
    edit: &'e Edit,
    solution: Solution,
    fixed: usize,
}

pub fn search(evidence: &Evidence, ranking: &[Blamed]) -> Option<Fix> {
    let mut samples = Samples::new(evidence);
    let blameless = blameless::places(evidence, &samples.spread().collect::<Vec<_>>());
    let mut edits = in_order_of_promise(evidence, ranking);
    edits.retain(|edit| !blameless.iter().any(|&place| encloses(place, edit.span)));
    let mut effort = Effort::new(evidence.grader, effort::REPAIR);
    let mut partial = Vec::new();
    for batch in edits.chunks(BATCH) {
        let screened: Vec<_> = batch.par_iter().map(|edit| samples.screen(edit)).collect();
        let work = screened.iter().map(|(_, work)| work).sum();
        let known = samples.failing.len();
        for promising in screened.into_iter().filter_map(|(promising, _)| promising) {
            if promising.fixed == known && samples.proves_correct(&promising.solution, &mut effort) {
                return Some(Fix { edit: promising.edit.clone(), fixed: None });
            }
            partial.push(promising);
        }
        effort.spend(work);
        if effort.is_spent() {
            break;
        }
    }
    partial.sort_by_key(|promising| std::cmp::Reverse(promising.fixed));
    let mut effort = Effort::new(evidence.grader, effort::REPAIR / 2);
    partial.iter().take(MOST_PARTIAL).find_map(|promising| improvement(evidence, promising, &mut effort))
}

fn in_order_of_promise(evidence: &Evidence, ranking: &[Blamed]) -> Vec<Edit> {
    let mut edits = repairs::candidates(evidence);
    edits.sort_by_cached_key(|edit| {
        let rank = ranking.iter().position(|blamed| blamed.line == (edit.span.file, edit.span.line));
        // Forcing a condition or deleting a statement may hide a slip that another edit would point at.
        let is_blunt = edit.operator >= Operator::Condition;
        (rank.is_none(), is_blunt, rank.map(|rank| rank / 2), edit.operator, rank)
    });
    edits
}

fn improvement(evidence: &Evidence, promising: &Promising, effort: &mut Effort) -> Option<Fix> {
    let (before, after) = (&evidence.grade, effort.grade(&promising.solution)?);
    let edit = promising.edit.clone();
    match after.verdict {
        Verdict::Correct => Some(Fix { edit, fixed: None }),
        Verdict::Wrong if before.measure.is_exact() && after.measure.is_exact() => {
            let is_worth_it =
                after.measure.share.value * LEAST_SHARE <= before.measure.share.value.clone() * (LEAST_SHARE - 1);
            let broke =
                is_worth_it.then(|| effort.count(&evidence.grader.without(&after.failing, &before.failing)))??;
            let fixed = &before.measure.lower - after.measure.lower;
            (broke.upper == 0 && fixed > 0).then_some(Fix { edit, fixed: Some(fixed) })
        }
        _ => None,
    }
}

/// Inputs that rule out most edits before any is graded.
struct Samples<'a> {
    evidence: &'a Evidence<'a>,
    failing: Vec<TestCase>,
    passing: Vec<TestCase>,
}

impl<'a> Samples<'a> {
    fn new(evidence: &'a Evidence<'a>) -> Samples<'a> {
        let cases = |runs: &[Run]| evidence.grader.test_cases(runs.iter().map(|run| run.input.clone()));
        Samples { evidence, failing: cases(&evidence.failing), passing: cases(&evidence.passing) }
    }

    /// The simplest failure, and a few from across the rest. An edit has to fix one of them.
    fn spread(&self) -> impl Iterator<Item = &TestCase> {
        self.failing.iter().step_by(self.failing.len().div_ceil(4).max(1))
    }

    fn screen<'e>(&self, edit: &'e Edit) -> (Option<Promising<'e>>, Work) {
        let files = edit.apply(self.evidence.code);
        let compiling = files.iter().map(|file| file.text.len() as Work * WORK_PER_BYTE).sum();
        let Ok(solution) = self.evidence.grader.task().solution(&files) else { return (None, compiling) };
        let (fixed, steps) = self.count_fixed(&solution);
        let is_enough = fixed > 0 && fixed * 2 * LEAST_SHARE >= self.failing.len();
        (is_enough.then_some(Promising { edit, solution, fixed }), compiling + steps * WORK_PER_STEP)
    }

    /// How many failing samples a solution passes, or 0 if it fails a passing one; and the steps taken to find out.
    fn count_fixed(&self, solution: &Solution) -> (usize, u64) {
        let mut trial = self.evidence.grader.trial(solution);
        // The latest counterexamples rule out the most.
        let is_promising =
            self.spread().any(|case| trial.passes(case)) && self.passing.iter().rev().all(|case| trial.passes(case));
        let fixed = if is_promising { self.failing.iter().filter(|case| trial.passes(case)).count() } else { 0 };
        (fixed, trial.steps)
    }

    /// An edit that proves wrong leaves its witness, to rule out others like it.
    fn proves_correct(&mut self, solution: &Solution, effort: &mut Effort) -> bool {
        let Some(grade) = effort.grade(solution) else { return false };
        let Evidence { grader, code, .. } = self.evidence;
        for case in grader.test_cases(grade.witness.map(|witness| witness.input)) {
            if grader.trial(code.solution).passes(&case) { &mut self.passing } else { &mut self.failing }.push(case);
        }
        matches!(grade.verdict, Verdict::Correct)
    }
}

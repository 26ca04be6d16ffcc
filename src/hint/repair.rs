//! Searches single edits for one that is proved to fix an attempt, or to fix much of it and break nothing.

use rayon::prelude::*;
use rug::Integer;
use serde::{Deserialize, Serialize};

use super::blame::Blamed;
use super::effort::{self, Effort};
use super::evidence::{Evidence, Run};
use super::repairs;
use crate::budget::Work;
use crate::exercise::Solution;
use crate::grade::{Arguments, Verdict};
use crate::inspect::Place;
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
    let edits = in_order_of_promise(evidence, ranking);
    let mut effort = Effort::new(evidence.grader, effort::REPAIR);
    let inputs = |runs: &[Run]| runs.iter().map(|run| run.input.clone()).collect::<Vec<_>>();
    let mut samples = Samples { evidence, failing: inputs(&evidence.failing), passing: inputs(&evidence.passing) };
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
    failing: Vec<Arguments>,
    passing: Vec<Arguments>,
}

impl Samples<'_> {
    fn screen<'e>(&self, edit: &'e Edit) -> (Option<Promising<'e>>, Work) {
        let files = edit.apply(self.evidence.code);
        let mut work = files.iter().map(|file| file.text.len() as Work * WORK_PER_BYTE).sum();
        let Ok(solution) = self.evidence.grader.task().solution(&files) else { return (None, work) };
        let mut passes = |inputs: &[Arguments]| {
            let replays = self.evidence.grader.replay(&solution, inputs);
            work += replays.iter().map(|replay| replay.actual.steps * WORK_PER_STEP).sum::<Work>();
            replays.iter().filter(|replay| replay.fails == Some(false)).count()
        };
        // The simplest failure and a few from across the rest rule out most edits, and the latest counterexamples more.
        let spread: Vec<_> = self.failing.iter().step_by(self.failing.len().div_ceil(4).max(1)).cloned().collect();
        let is_promising = passes(&spread) > 0 && self.passing.rchunks(5).all(|inputs| passes(inputs) == inputs.len());
        let fixed = if is_promising { passes(&self.failing) } else { 0 };
        let is_enough = fixed > 0 && fixed * 2 * LEAST_SHARE >= self.failing.len();
        (is_enough.then_some(Promising { edit, solution, fixed }), work)
    }

    /// An edit that proves wrong leaves its witness, to rule out others like it.
    fn proves_correct(&mut self, solution: &Solution, effort: &mut Effort) -> bool {
        let Some(grade) = effort.grade(solution) else { return false };
        if let Some(witness) = grade.witness {
            let original =
                self.evidence.grader.replay(self.evidence.code.solution, std::slice::from_ref(&witness.input));
            let passed = original.iter().all(|replay| replay.fails == Some(false));
            if passed { &mut self.passing } else { &mut self.failing }.push(witness.input);
        }
        matches!(grade.verdict, Verdict::Correct)
    }
}

//! Tells a solution that is right but slow from one that is wrong.

use super::failing::Fails;
use super::{Grader, InputSet, Replay};
use crate::budget::Work;
use crate::decide::{Question, decide};
use crate::exec::{Ending, Job};
use crate::exercise::Solution;
use crate::policy::PLAN;

/// For each of the replays.
const PATIENT_STEPS: u64 = 50_000_000;
const PATIENT_WORK: Work = 400_000_000;
const REPLAYS: usize = 3;
/// The share of the budget for seeking a failure of another kind.
const SECOND_LOOK: f64 = 0.04;

/// Whether the default limit on steps is the only fault that can be found. The simplest failing input must come out
/// right with far more steps, and no other may come out wrong.
pub(super) fn is_all(grader: &Grader, solution: &Solution, failing: &InputSet, witness: &Replay) -> bool {
    let task = grader.task();
    if task.sets_max_steps || !matches!(witness.actual.ending, Ending::TooSlow { .. } | Ending::Diverges) {
        return false;
    }
    let job = Job::solution(task, solution);
    let mut patient = Fails::new(grader, job.clone().with_limits(PATIENT_STEPS, PATIENT_WORK), None).sparing_the_slow();
    if !matches!(patient.ask(&witness.input, None), Ok(Some(false))) {
        return false;
    }
    let brief = grader.scaled(SECOND_LOOK);
    let has_no_other_failure = decide(&brief.space, &mut Fails::new(&brief, job, None).sparing_the_slow(), &PLAN)
        .is_ok_and(|other| !other.set.0.iter().any(|part| part.has_member_at_hand()));
    let is_not_wrong = |input: &Vec<_>| matches!(patient.ask(input, None), Ok(None | Some(false)));
    has_no_other_failure && brief.sample(failing, REPLAYS).iter().all(is_not_wrong)
}

//! Takes a patch that passes the scored cases through ever dearer tests: compiling, the other known inputs, shrinking,
//! and a count of all the inputs that it still fails. It also keeps the search's account of work.

use std::collections::BTreeSet;

use rug::Integer;

use super::cases::Cases;
use super::patch::Patch;
use crate::budget::{Budget, Work};
use crate::exercise::Solution;
use crate::grade::{Grade, Grader, Verdict};
use crate::hint::effort::Effort;
use crate::hint::evidence::Evidence;

/// What compiling costs for each byte of source.
pub const WORK_PER_BYTE: Work = 500;
/// How many more of the inputs that refute a patch are kept, besides the simplest.
const REFUTATIONS: usize = 12;
/// A patch that fixes fewer than one in this many failing inputs is more likely luck than a lead.
pub const LEAST_SHARE: usize = 4;

pub struct Found {
    pub patch: Patch,
    pub extent: Extent,
}

/// How much a fix is known to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Extent {
    /// Proved: no input fails.
    All,
    /// Proved: it fixes this many inputs, and breaks none.
    Part(Integer),
    /// No input that was tried fails, but there is no proof.
    Tried,
    /// It brings the printed text closer to what is expected.
    Wording,
}

pub struct Prover<'a> {
    /// With the whole budget that the attempt itself was graded with.
    pub grader: &'a Grader,
    evidence: &'a Evidence<'a>,
    pub cases: Cases<'a>,
    budget: Budget,
    seen: BTreeSet<Patch>,
}

impl<'a> Prover<'a> {
    pub fn new(grader: &'a Grader, evidence: &'a Evidence<'a>, cases: Cases<'a>, work: Work) -> Prover<'a> {
        Prover { grader, evidence, cases, budget: Budget::new(work), seen: BTreeSet::new() }
    }

    pub fn left(&self) -> Work {
        self.budget.left()
    }

    pub fn spend(&mut self, work: Work) {
        // Whoever goes over finds out at the next candidate.
        let _ = self.budget.spend(work);
    }

    pub fn compile(&mut self, patch: &Patch) -> Option<Solution> {
        let files = patch.apply(self.evidence.code.files());
        self.spend(files.iter().map(|file| file.text.len() as Work * WORK_PER_BYTE).sum());
        self.grader.task().solution(&files).ok()
    }

    /// The part of `patch` that is needed, unless some input is found on which it fails.
    pub fn prove(&mut self, patch: Patch) -> Option<Found> {
        self.seen.insert(patch.clone()).then_some(())?;
        loop {
            let whole = self.passing(&patch)?;
            let (needed, solution) = self.shrink(patch.clone(), whole);
            match self.grade(&solution)?.verdict {
                Verdict::Correct => return Some(Found { patch: needed, extent: Extent::All }),
                Verdict::Undecided => return Some(Found { patch: needed, extent: Extent::Tried }),
                Verdict::Wrong if needed != patch && self.left() > 0 => {}
                _ => return None,
            }
        }
    }

    /// The patched attempt, if it compiles and fails no known input.
    fn passing(&mut self, patch: &Patch) -> Option<Solution> {
        let solution = self.compile(patch)?;
        let (passes, work) = self.cases.are_passed_by(&mut self.grader.trial(&solution));
        self.spend(work);
        passes.then_some(solution)
    }

    fn shrink(&mut self, mut patch: Patch, mut solution: Solution) -> (Patch, Solution) {
        for position in (0..patch.0.len()).rev() {
            let mut fewer = patch.clone();
            fewer.0.remove(position);
            if let Some(smaller) = (!fewer.0.is_empty()).then(|| self.passing(&fewer)).flatten() {
                (patch, solution) = (fewer, smaller);
            }
        }
        (patch, solution)
    }

    /// A solution that proves wrong leaves its failing inputs, to rule out others like it.
    fn grade(&mut self, solution: &Solution) -> Option<Grade> {
        let grade = self.grader.grade(solution).ok()?;
        // An attempt that is hard to grade still gets a few tries.
        self.spend(grade.work.min(self.budget.spent().saturating_add(self.left()) / 5));
        if let Some(witness) = grade.witness.as_ref().filter(|_| grade.verdict == Verdict::Wrong) {
            self.grader.test_cases([witness.input.clone()]).into_iter().for_each(|test| self.cases.learn(test));
            self.cases.hold(self.grader.test_cases(self.evidence.grader.sample(&grade.failing, REFUTATIONS)));
        }
        Some(grade)
    }

    /// `patch`, if it is proved to fix a good share of the failing inputs and to break no other.
    pub fn prove_part(&mut self, patch: Patch, effort: &mut Effort) -> Option<Found> {
        let (before, after) = (&self.evidence.grade, effort.grade(&self.compile(&patch)?)?);
        if after.verdict == Verdict::Correct {
            return Some(Found { patch, extent: Extent::All });
        }
        let is_worth_it =
            after.measure.share.value.clone() * LEAST_SHARE <= before.measure.share.value.clone() * (LEAST_SHARE - 1);
        (is_worth_it && after.verdict == Verdict::Wrong && before.measure.is_exact() && after.measure.is_exact())
            .then_some(())?;
        let broke = effort.count(&self.grader.without(&after.failing, &before.failing))?;
        let fixed = Integer::from(&before.measure.lower - &after.measure.lower);
        (broke.upper == 0 && fixed > 0).then_some(Found { patch, extent: Extent::Part(fixed) })
    }
}

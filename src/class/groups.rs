//! Finds the wrong submissions that fail on the very same inputs.

use std::borrow::Cow;
use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::results::Verdict;
use super::store::{self, Key};
use super::{Examiner, Graded, guarded};
use crate::grade::{Grader, InputSet};

/// A submission is compared with at most this many others, so that the work stays linear in the size of the class.
const MAX_COMPARISONS: usize = 16;

/// Sets that were too hard to count are seldom proved equal, unless that is plain.
const SCALE_FOR_UNCOUNTED: f64 = 0.05;

/// For each wrong submission, the position of the first that is proved to fail on the same inputs.
pub fn leaders(examiner: &Examiner, graded: &[Graded]) -> Vec<Option<usize>> {
    let mut buckets: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (position, work) in
        graded.iter().enumerate().filter(|(_, work)| work.assessment.overall.verdict == Verdict::Wrong)
    {
        let marks = work.assessment.parts.iter().map(|part| {
            let count = part.failing.as_ref().filter(|failing| failing.is_exact()).map(|failing| &failing.lower);
            (count, part.witness.as_ref().map(|witness| &witness.input))
        });
        buckets.entry(marks.collect::<Vec<_>>()).or_default().push(position);
    }
    let buckets: Vec<Vec<usize>> = buckets.into_values().collect();
    let found: Vec<_> = buckets.par_iter().map(|bucket| split(examiner, graded, bucket)).collect();
    let mut leaders = vec![None; graded.len()];
    for (position, leader) in found.into_iter().flatten() {
        leaders[position] = Some(leader);
    }
    leaders
}

/// The first takes all that fail like it, then the first of the rest does, and so on.
fn split(examiner: &Examiner, graded: &[Graded], bucket: &[usize]) -> Vec<(usize, usize)> {
    let candidate = |position: usize| Candidate { work: &graded[position], sets: OnceLock::new() };
    let (mut rest, mut placed) = (bucket.to_vec(), Vec::new());
    for _ in 0..MAX_COMPARISONS {
        let Some((&first, others)) = rest.split_first() else { break };
        let leader = candidate(first);
        let is_alike = |&&other: &&usize| fail_alike(examiner, &leader, &candidate(other));
        let (alike, unlike): (Vec<usize>, Vec<usize>) = others.par_iter().with_max_len(1).partition(is_alike);
        placed.extend(alike.into_iter().chain([first]).map(|position| (position, first)));
        rest = unlike;
    }
    placed.extend(rest.into_iter().map(|position| (position, position)));
    placed
}

struct Candidate<'a> {
    work: &'a Graded<'a>,
    sets: OnceLock<Option<Cow<'a, [InputSet]>>>,
}

impl Candidate<'_> {
    /// Grades it again if its failing inputs were not kept.
    fn sets(&self, examiner: &Examiner) -> Option<&[InputSet]> {
        let kept = || self.work.failing.as_deref().map(Cow::Borrowed);
        self.sets.get_or_init(|| kept().or_else(|| examiner.failing_sets(self.work.files).map(Cow::Owned))).as_deref()
    }
}

fn fail_alike(examiner: &Examiner, first: &Candidate, second: &Candidate) -> bool {
    let key: Key = store::key([&b"alike"[..], first.work.key.as_slice(), second.work.key.as_slice()]);
    let is_exact = first.work.assessment.parts.iter().all(|part| part.failing.as_ref().is_some_and(|it| it.is_exact()));
    let prove = || {
        let Some((first, second)) = first.sets(examiner).zip(second.sets(examiner)) else { return false };
        // Exact counts in one bucket are equal, so then one inclusion is enough.
        let scale = if is_exact { 1.0 } else { SCALE_FOR_UNCOUNTED };
        let is_within = |grader: &Grader, a, b| grader.scaled(scale).is_empty(&grader.without(a, b)) == Some(true);
        examiner
            .graders()
            .zip(first.iter().zip(second))
            .all(|(grader, (a, b))| is_within(grader, a, b) && (is_exact || is_within(grader, b, a)))
    };
    examiner.store.get(key).unwrap_or_else(|| guarded(prove).is_ok_and(|is_same| examiner.store.put(key, is_same)))
}

//! Finds the wrong submissions that fail on the very same inputs.

use rustc_hash::FxHashMap;

use super::crew::{Crew, Member};
use super::marking::{Answer, Question};
use super::results::{Assessment, Verdict};
use super::store::{self, Store};
use super::{Error, Graded};
use crate::worker::Answered;

/// A submission is compared with at most this many others, so that the work stays linear in the size of the class.
const MAX_COMPARISONS: usize = 16;

/// A label for a wrong submission, which it shares with those that fail alike in every part. `leaders` are its parts'.
pub fn label(position: usize, assessment: &Assessment, leaders: &[Option<usize>]) -> Option<Vec<Option<usize>>> {
    let is_open = assessment.parts.iter().any(|part| part.verdict == Verdict::Undecided);
    let own = is_open.then_some(Some(position));
    (assessment.overall.verdict == Verdict::Wrong).then(|| leaders.iter().copied().chain(own).collect())
}

/// For each submission that is wrong in this part, the position of the first that is proved to fail on the same inputs.
pub fn leaders(crew: &Crew, store: &Store, graded: &[Graded], part: usize) -> Result<Vec<Option<usize>>, Error> {
    let is_wrong = |position: usize| graded[position].assessment.parts[part].verdict == Verdict::Wrong;
    let mut leaders: Vec<_> = (0..graded.len()).map(|position| is_wrong(position).then_some(position)).collect();
    let mut buckets = buckets(graded, part, (0..graded.len()).filter(|&at| is_wrong(at) && !graded[at].has_crashed));
    // In each round, the first of each bucket takes out all that fail like it.
    for _ in 0..MAX_COMPARISONS {
        buckets.retain(|bucket| bucket.len() > 1);
        let pairs: Vec<(usize, usize)> =
            buckets.iter().flat_map(|bucket| bucket[1..].iter().map(|&other| (bucket[0], other))).collect();
        if pairs.is_empty() {
            break;
        }
        // Whoever graded the other still has its failing inputs, and works out the leader's at most once.
        let compare =
            |member, &(leader, other): &_| fail_alike(crew, member, store, part, [&graded[leader], &graded[other]]);
        for (&(leader, other), is_alike) in pairs.iter().zip(crew.share(&pairs, |pair| graded[pair.1].grader, compare))
        {
            if is_alike? {
                leaders[other] = Some(leader);
            }
        }
        for bucket in &mut buckets {
            let leader = bucket[0];
            bucket.retain(|&position| leaders[position] != Some(leader));
        }
    }
    Ok(leaders)
}

/// Those that may fail alike: their exact counts and their simplest failing inputs are equal.
fn buckets(graded: &[Graded], part: usize, positions: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
    let mut buckets: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for position in positions {
        let finding = &graded[position].assessment.parts[part];
        let count = finding.failing.as_ref().filter(|failing| failing.is_exact()).map(|failing| &failing.lower);
        buckets.entry((count, finding.witness.as_ref().map(|witness| &witness.input))).or_default().push(position);
    }
    buckets.into_values().collect()
}

fn fail_alike(
    crew: &Crew,
    member: Member,
    store: &Store,
    part: usize,
    [leader, other]: [&Graded; 2],
) -> Result<bool, Error> {
    let [ours, theirs] = [leader, other].map(|graded| &graded.assessment.parts[part]);
    let have_equal_counts = ours.failing.as_ref().is_some_and(|it| it.is_exact());
    match (&ours.fingerprint, &theirs.fingerprint) {
        (Some(ours), Some(theirs)) if ours == theirs => return Ok(true),
        // A set with inputs in doubt cannot be proved equal to another.
        (None, _) | (_, None) if !have_equal_counts => return Ok(false),
        _ => {}
    }
    let key = store::key([
        format!("alike in {part}").as_bytes(),
        leader.distinct.key.as_slice(),
        other.distinct.key.as_slice(),
    ]);
    if let Some(known) = store.get(key) {
        return Ok(known);
    }
    let question =
        Question::FailAlike { leader: leader.distinct.work(), other: other.distinct.work(), part, have_equal_counts };
    Ok(match crew.ask(member, &question)? {
        Ok(Answered { answer: Answer::FailAlike(is_alike), handicap: None }) => store.put(key, is_alike),
        Ok(Answered { answer: Answer::FailAlike(is_alike), .. }) => is_alike,
        _ => false,
    })
}

//! Puts a class in order, and numbers its groups in that order.

use rug::Rational;
use rustc_hash::FxHashMap;

use super::results::{Entry, Finding, Group, Verdict};

/// Less is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Standing<'a> {
    Correct { illegal_paths: usize, paths: usize },
    Wrong { distance: Option<&'a Rational> },
    Unranked(Verdict),
}

fn standing(finding: &Finding) -> Standing<'_> {
    let unlisted = usize::MAX;
    match finding.verdict {
        Verdict::Correct => Standing::Correct {
            illegal_paths: finding.paths.and(finding.illegal_paths).unwrap_or(unlisted),
            paths: finding.paths.unwrap_or(unlisted),
        },
        Verdict::Wrong => Standing::Wrong { distance: finding.failing.as_ref().map(|failing| &failing.share.0) },
        other => Standing::Unranked(other),
    }
}

/// Sorts `entries` and gives them their ranks. Those that tie share the rank of the first.
pub fn rank(entries: &mut [Entry]) {
    entries.sort_by(|a, b| {
        let by_id = || a.submission.student.id.cmp(&b.submission.student.id);
        standing(a.overall()).cmp(&standing(b.overall())).then_with(by_id)
    });
    for position in 0..entries.len() {
        let previous = position.checked_sub(1).map(|previous| &entries[previous]);
        entries[position].rank = match standing(entries[position].overall()) {
            Standing::Unranked(_) => None,
            own => {
                previous.filter(|other| standing(other.overall()) == own).map_or(Some(position + 1), |tied| tied.rank)
            }
        };
    }
}

/// Replaces each entry's `group`, which may be any label, by a number from 1.
pub fn number_groups(entries: &mut [Entry]) -> Vec<Group> {
    let mut numbers = FxHashMap::default();
    let mut groups = Vec::new();
    for (position, entry) in entries.iter_mut().enumerate() {
        let Some(label) = entry.group else { continue };
        let number = *numbers.entry(label).or_insert_with(|| {
            groups.push(Group { members: Vec::new() });
            groups.len()
        });
        groups[number - 1].members.push(position);
        entry.group = Some(number);
    }
    groups
}

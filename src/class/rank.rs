//! Puts a class in order, says why each rank of correct solutions stands where it does, and numbers the groups.

use std::fmt::Display;

use rug::Rational;
use rustc_hash::FxHashMap;

use super::merit::{Growth, Merit};
use super::results::{Entry, Finding, Group, Verdict};
use crate::budget::Work;
use crate::exercise::policy::{Criterion, Policy, Wording};
use crate::words::thousands;

/// Work is compared by its doublings from this much on, since smaller differences say more of our machine than of Java.
const LEAST_WORK: Work = 256;
/// Added to a count of paths that were not listed, and of paths that were only sampled.
const UNLISTED: u64 = 1 << 40;

/// Less is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Standing<'a> {
    Correct { breaks_a_rule: bool, figures: Vec<u64> },
    Wrong { distance: Option<&'a Rational> },
    Unranked(Verdict),
}

fn standing<'a>(finding: &'a Finding, rank_by: &[Criterion]) -> Standing<'a> {
    match finding.verdict {
        Verdict::Correct => Standing::Correct {
            breaks_a_rule: !finding.broken_rules.is_empty(),
            figures: rank_by.iter().map(|&criterion| figure(finding, criterion).unwrap_or(u64::MAX)).collect(),
        },
        Verdict::Wrong => Standing::Wrong { distance: finding.failing.as_ref().map(|failing| &failing.share.0) },
        other => Standing::Unranked(other),
    }
}

/// `None` where it is not known, which comes last.
fn figure(finding: &Finding, criterion: Criterion) -> Option<u64> {
    let merit = finding.merit.as_ref();
    Some(match criterion {
        Criterion::IllegalPaths => finding.paths.and(finding.illegal_paths)? as u64,
        Criterion::Paths => match finding.paths {
            Some(listed) => listed as u64,
            None => {
                merit?.unlisted_paths.map(|tally| UNLISTED * (2 - u64::from(tally.is_exact)) + tally.count as u64)?
            }
        },
        Criterion::Growth => merit?.growth? as u64,
        Criterion::Redundancy => merit?.redundancies.len() as u64,
        Criterion::Readability => merit?.readability.difficulty.into(),
        Criterion::Work => (merit?.mean_work + LEAST_WORK).ilog2().into(),
        Criterion::Length => merit?.readability.length.into(),
    })
}

/// Sorts `entries` and gives them their ranks. Those that tie share the rank of the first.
pub fn rank(entries: &mut [Entry], policy: &Policy) {
    fn of<'e>(entry: &'e Entry, policy: &Policy) -> Standing<'e> {
        standing(entry.overall(), &policy.rank_by)
    }
    entries.sort_by(|a, b| {
        of(a, policy).cmp(&of(b, policy)).then_with(|| a.submission.student.id.cmp(&b.submission.student.id))
    });
    for position in 0..entries.len() {
        let previous = position.checked_sub(1).map(|previous| &entries[previous]);
        entries[position].rank = match of(&entries[position], policy) {
            Standing::Unranked(_) => None,
            own => previous.filter(|other| of(other, policy) == own).map_or(Some(position + 1), |tied| tied.rank),
        };
    }
    let correct = entries.partition_point(|entry| entry.overall().verdict == Verdict::Correct);
    for position in 0..correct {
        // The first rank is set beside the second, and every other beside the one above it.
        let rank = entries[position].rank;
        let (key, other) = match rank.filter(|&rank| rank > 1) {
            Some(rank) => ("rank_below", entries.get(rank - 2)),
            None => ("rank_above", entries[..correct].iter().find(|other| other.rank != rank)),
        };
        entries[position].rank_reason = other.and_then(|other| {
            let reason = reason(entries[position].overall(), other.overall(), policy)?;
            Some(policy.wording.say(key, &[("rank", &other.rank?), ("reason", &reason)]))
        });
    }
}

/// The first thing that tells two correct solutions apart, as a clause about `own`.
fn reason(own: &Finding, other: &Finding, Policy { rank_by, wording, .. }: &Policy) -> Option<String> {
    match (own.broken_rules.is_empty(), other.broken_rules.is_empty()) {
        (true, false) => return Some(wording.say("rank_keeps_rules", &[])),
        (false, true) => return Some(wording.say("rank_breaks_rule", &[])),
        _ => {}
    }
    let criterion = *rank_by.iter().find(|&&criterion| figure(own, criterion) != figure(other, criterion))?;
    let key = match criterion {
        Criterion::IllegalPaths => "rank_illegal",
        Criterion::Paths => "rank_paths",
        Criterion::Growth => "rank_growth",
        Criterion::Redundancy => "rank_redundancy",
        Criterion::Readability => "rank_readability",
        Criterion::Work => "rank_work",
        Criterion::Length => "rank_length",
    };
    let [figure, other] = [own, other]
        .map(|finding| phrase(finding, criterion, wording).unwrap_or_else(|| wording.say("rank_unknown", &[])));
    let sentence = wording.say(key, &[("own", &figure), ("other", &other)]);
    let example =
        own.merit.as_ref().and_then(|merit| merit.redundancies.first()).filter(|_| criterion == Criterion::Redundancy);
    Some(example.map_or(sentence.clone(), |example| format!("{sentence}. {}", example.text.trim_end_matches('.'))))
}

fn phrase(finding: &Finding, criterion: Criterion, wording: &Wording) -> Option<String> {
    let merit: Option<&Merit> = finding.merit.as_ref();
    Some(match criterion {
        Criterion::Paths if finding.paths.is_none() => match merit?.unlisted_paths? {
            tally if tally.is_exact => thousands(&tally.count),
            tally => wording.say("at_least", &[("count", &thousands(&tally.count))]),
        },
        Criterion::Growth => {
            let key = match merit.and_then(|merit| merit.growth) {
                Some(Growth::Sublinear) => "growth_sublinear",
                Some(Growth::Linear) => "growth_linear",
                Some(Growth::Quadratic) => "growth_quadratic",
                Some(Growth::Steeper) => "growth_steeper",
                None => "growth_unknown",
            };
            wording.say(key, &[])
        }
        Criterion::Readability => {
            let it = merit?.readability;
            let values: [(_, &dyn Display); 3] =
                [("points", &it.difficulty), ("nesting", &it.nesting), ("longest", &it.longest_expression)];
            wording.say("difficulty", &values)
        }
        Criterion::Work => thousands(&merit?.mean_work),
        _ => thousands(&figure(finding, criterion)?),
    })
}

/// Replaces each entry's `part_groups`, which may be any labels, by numbers from 1, and gives it its `group`.
pub fn number_groups(entries: &mut [Entry]) -> Vec<Group> {
    let mut numbers = FxHashMap::default();
    let mut groups = Vec::new();
    for (position, entry) in entries.iter_mut().enumerate() {
        let Some(label) = super::groups::label(entry.work, &entry.assessment, &entry.part_groups) else { continue };
        let number = *numbers.entry(label).or_insert_with(|| {
            groups.push(Group { members: Vec::new() });
            groups.len()
        });
        groups[number - 1].members.push(position);
        entry.group = Some(number);
    }
    for part in 0..entries.first().map_or(0, |entry| entry.part_groups.len()) {
        let mut numbers = FxHashMap::default();
        for label in entries.iter_mut().filter_map(|entry| entry.part_groups[part].as_mut()) {
            let next = numbers.len() + 1;
            *label = *numbers.entry(*label).or_insert(next);
        }
    }
    groups
}

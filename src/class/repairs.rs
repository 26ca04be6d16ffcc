//! A second search for the repairs that the first did not find, now with the correct classmates to borrow from.
//!
//! The first search is brief, since it cannot know how many will need one. These share a fixed allowance of work.

use std::sync::Arc;

use super::crew::Crew;
use super::marking::{Answer, Question, Work};
use super::results::{Assessment, Detail, Finding, Outline, Verdict};
use super::store::{self, Store};
use super::{Error, Graded};
use crate::budget;
use crate::hint::REPAIR_WORK;

/// For the whole class. With less than the least for each, a second search would find little that the first missed.
const ALLOWANCE: budget::Work = 3_000_000_000;
const LEAST: budget::Work = 60_000_000;
const MOST_CLASSMATES: usize = 16;

pub fn search_again(crew: &Crew, store: &Store, graded: &mut [Graded], outlines: &[Outline]) -> Result<(), Error> {
    let is_sound = |work: &&Graded| {
        let finding = &work.assessment.overall;
        finding.verdict == Verdict::Correct && finding.broken_rules.is_empty()
    };
    // By their hashes, so that the choice depends on no name and no order.
    let mut classmates: Vec<_> = graded.iter().filter(is_sound).map(|work| work.distinct).collect();
    classmates.sort_by_key(|classmate| *classmate.key.as_bytes());
    classmates.truncate(MOST_CLASSMATES);
    let mut wanting: Vec<&mut Graded> =
        graded.iter_mut().filter(|work| !work.has_crashed && work.assessment.parts.iter().any(lacks_repair)).collect();
    let each = (ALLOWANCE / wanting.len().max(1) as budget::Work).min(REPAIR_WORK);
    if each < LEAST && classmates.is_empty() {
        return Ok(());
    }
    let effort = each.max(LEAST);
    let lenders: Vec<Work> = classmates.iter().map(|classmate| classmate.work()).collect();
    let context = store::key(classmates.iter().map(|it| it.key.as_slice()).chain([&effort.to_le_bytes()[..]]));
    let search = |member, work: &&mut Graded| -> Result<Vec<Option<Detail>>, Error> {
        let key = store::key([context.as_slice(), work.distinct.key.as_slice()]);
        if let Some(details) = store.get(key) {
            return Ok(details);
        }
        let parts = work
            .assessment
            .parts
            .iter()
            .map(|part| part.detail.as_deref().filter(|_| lacks_repair(part)).cloned())
            .collect();
        let question = Question::Repairs { work: work.distinct.work(), parts, classmates: lenders.clone(), effort };
        Ok(match crew.ask(member, &question)?.map(|answered| answered.answer) {
            Ok(Answer::Repairs(details)) => store.put(key, details),
            // The first hint stands.
            _ => Vec::new(),
        })
    };
    let found = crew.share(&wanting, |_| None, search);
    for (work, details) in wanting.iter_mut().zip(found) {
        let mut parts = work.assessment.parts.clone();
        for (part, detail) in parts.iter_mut().zip(details?) {
            part.detail = detail.map(Box::new).or(part.detail.take());
        }
        work.assessment = Arc::new(Assessment::new(parts, outlines));
    }
    Ok(())
}

fn lacks_repair(finding: &Finding) -> bool {
    let may_be_told =
        |detail: &Detail| detail.repair.is_empty() && detail.hint.rung >= crate::exercise::policy::Rung::Lines;
    finding.verdict == Verdict::Wrong && finding.detail.as_deref().is_some_and(may_be_told)
}

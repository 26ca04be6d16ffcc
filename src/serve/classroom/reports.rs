//! Where the class stands with one exercise now: the mistakes that students share, and the pages of the report.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::Classroom;
use crate::class::{Depth, Mistake, Results};
use crate::report::html::{self, Names, Report};
use crate::report::output::Contents;
use crate::report::{csv, phrases};
use crate::serve::catalogue::Offer;
use crate::serve::lock;
use crate::serve::refusal::Refusal;
use crate::serve::store::Store;

/// The pages of the last exercise that was looked at.
#[derive(Default)]
pub struct Reports(Mutex<Option<Arc<Pages>>>);

pub struct Pages {
    /// The exercise's position, and the revision of its column of the grid.
    made_from: (usize, u64),
    pub contents: Contents,
    /// By a student's id.
    pub page_of: HashMap<String, String>,
}

impl Classroom {
    /// The groups of two or more who are proved to fail on the very same inputs, the largest first.
    pub(super) fn mistakes(&self, store: &Store, offer: &Offer) -> Result<Value, Refusal> {
        let results = self.current_results(store, offer, Depth::Marks)?.0;
        let mistake = |mistake @ Mistake { members, part, .. }: &Mistake| {
            let finding = &results.entries[members[0]].assessment.parts[*part];
            let students: Vec<_> = members.iter().map(|&at| &results.entries[at].submission.student.id).collect();
            let (failing, witness) = (finding.failing.as_ref().map(phrases::count), results.witness_of(mistake));
            json!({ "students": students, "failing": failing, "inputs": phrases::inputs(&results.parts[*part].inputs), "witness": witness.as_ref().map(phrases::witness) })
        };
        Ok(json!({ "mistakes": results.mistakes().iter().map(mistake).collect::<Value>() }))
    }

    pub(super) fn pages(&self, store: &Store, offer: &Offer) -> Result<Arc<Pages>, Refusal> {
        let made_from = (offer.position, lock(&self.grid).revisions[offer.position]);
        if let Some(pages) = lock(&self.reports.0).clone().filter(|pages| pages.made_from == made_from) {
            return Ok(pages);
        }
        let (results, absent) = self.current_results(store, offer, Depth::Pages)?;
        let wording = &offer.exercise.policy.wording;
        let report = Report { results: &results, wording, names: Names::Shown, absent: &absent };
        let ids = results.entries.iter().map(|entry| entry.submission.student.id.clone());
        let mut contents = html::pages(report);
        contents.insert("grades.csv".into(), csv::render(&results).into());
        let pages = Pages { made_from, page_of: ids.zip(html::page_names(report)).collect(), contents };
        Ok(lock(&self.reports.0).insert(pages.into()).clone())
    }

    /// Of each student's accepted attempt, or else their last. With the names of those who have made none.
    fn current_results(&self, store: &Store, offer: &Offer, depth: Depth) -> Result<(Results, Vec<String>), Refusal> {
        let (mut work, mut absent) = (Vec::new(), Vec::new());
        for (seat, student) in self.students().enumerate() {
            let attempts = store.read(student, offer)?.attempts;
            let accepted = attempts.iter().rfind(|it| it.progress == 1.0 && it.fingerprint == offer.fingerprint);
            match accepted.or(attempts.last()) {
                Some(attempt) => work.push((self.as_in_a_download(seat), attempt.source.clone())),
                None => absent.push(self.roster.people[seat].label().to_owned()),
            }
        }
        Ok((self.grade(offer, work, depth)?, absent))
    }
}

//! Answers an attempt in two steps: at once with the bar, the count and the table, and on request with the rest.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Site;
use super::catalogue::Offer;
use super::record::Record;
use super::refusal::Refusal;
use super::store::Student;
use crate::exercise::policy::Rung;
use crate::hint::{Advice, Hint};
use crate::java::SourceFile;

/// What errors call the student's file.
const FILE_NAME: &str = "Solution.java";
/// The share of the budget that an attempt gets in the quick lane.
const QUICK_SHARE: f64 = 0.01;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Attempt,
    Hints,
}

/// Who has work in the lanes. A student has one turn at each step, and so cannot fill a lane.
#[derive(Default)]
pub struct Turns(Mutex<HashSet<(Student, Step)>>);

struct Turn<'a>(&'a Turns, (Student, Step));

impl Turns {
    fn take(&self, student: Student, step: Step) -> Result<Turn<'_>, Refusal> {
        let is_free = self.taken().insert((student, step));
        if is_free { Ok(Turn(self, (student, step))) } else { Err(Refusal::OneAtATime) }
    }

    fn taken(&self) -> MutexGuard<'_, HashSet<(Student, Step)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.taken().remove(&self.1);
    }
}

impl Site {
    /// Grades `source`, and adds it to the student's record.
    pub(super) async fn attempt(
        &'static self,
        student: Student,
        offer: &'static Offer,
        source: String,
    ) -> Result<Record, Refusal> {
        let _turn = self.turns.take(student, Step::Attempt)?;
        let record = self.save_draft(student, offer, source.clone()).await?;
        let previous = record.before(&source, &offer.fingerprint).map(|attempt| attempt.summaries.clone());
        let tutor = offer.tutor(&self.lanes.preparing).await?;
        let glance = |share: f64| {
            let (files, previous) = (files(&source), previous.clone().unwrap_or_default());
            move || tutor.glance(&files, &previous, share)
        };
        let mut glanced = self.lanes.quick.run(glance(QUICK_SHARE)).await??;
        let is_costly = !glanced.is_settled;
        if is_costly {
            self.lanes.give_way().await;
            glanced = self.lanes.slow.run(glance(1.0)).await??;
        }
        let add = move |record: &mut Record| record.add(source, &offer.fingerprint, &glanced.advice, is_costly);
        self.store.change(student, &offer.id, add).await
    }

    /// Completes the advice on the student's last attempt.
    pub(super) async fn hints(&'static self, student: Student, offer: &'static Offer) -> Result<Record, Refusal> {
        let _turn = self.turns.take(student, Step::Hints)?;
        let record = self.store.record(student, &offer.id).await?;
        let latest = record.latest(&offer.fingerprint).filter(|(_, advice)| !advice.is_complete(offer.exercise));
        let Some((attempt, first)) = latest else { return Ok(record) };
        let previous = record.before(&attempt.source, &offer.fingerprint).filter(|previous| !previous.is_costly);
        let (own, previous) = (files(&attempt.source), previous.map(|previous| files(&previous.source)));
        let tutor = offer.tutor(&self.lanes.preparing).await?;
        self.lanes.give_way().await;
        let lane = if attempt.is_costly { &self.lanes.slow } else { &self.lanes.hints };
        let full = lane.run(move || tutor.advise(&own, previous.as_deref(), Rung::Edit)).await??;
        let (number, advice) = (attempt.number, completed(first, full));
        self.store.change(student, &offer.id, move |record| record.advise(number, &advice)).await
    }

    pub(super) async fn save_draft(
        &'static self,
        student: Student,
        offer: &Offer,
        source: String,
    ) -> Result<Record, Refusal> {
        self.store.change(student, &offer.id, |record| record.draft = Some(source)).await
    }
}

fn files(source: &str) -> Vec<SourceFile> {
    vec![SourceFile { name: FILE_NAME.into(), text: source.into() }]
}

/// The headline that the student has read stays as it is.
fn completed(first: Advice, full: Advice) -> Advice {
    let complete = |(first, full): (Hint, Hint)| Hint {
        message: first.message,
        trend: first.trend,
        gain: first.gain,
        change: full.change.clone().or(first.change),
        ..full
    };
    Advice { hints: first.hints.into_iter().zip(full.hints).map(complete).collect(), ..first }
}

//! Answers an attempt in two steps: at once with the bar, the count and the table, and on request with the rest.

use std::sync::atomic::Ordering;

use jiff::Timestamp;

use super::Site;
use super::catalogue::Offer;
use super::jobs::Subject;
use super::record::{Checked, Known, Record};
use super::refusal::Refusal;
use super::store::Student;
use super::trials::answers_questions;
use super::tutoring::{Answer, Question};
use crate::hint::{Advice, Hint};

/// The share of the budget that an attempt gets in the quick queue.
const QUICK_SHARE: f64 = 0.01;

impl Site {
    /// Has the reference run while the first student reads the statement.
    pub(super) fn prepare(&'static self, offer: &Offer) {
        if !offer.is_prepared.swap(true, Ordering::Relaxed) {
            tokio::spawn(self.queues.quick.ask(offer.request(Question::Prepare)));
        }
    }

    /// Grades `source`, and adds it to the student's record. In a class the teacher waits for it too, so it is never stopped.
    pub(super) async fn attempt(
        &'static self,
        student: Student,
        offer: &'static Offer,
        source: String,
    ) -> Result<Record, Refusal> {
        let subject = Subject { exercise: offer.position, text: source.clone() };
        let checked = self.attempts.run(student, subject, self.receive(student, offer, source));
        if student.seat.is_none() {
            return checked.await;
        }
        tokio::spawn(checked).await.map_err(|_| Refusal::panicked())?
    }

    /// The attempt is on the disk before it is graded, so that nothing which happens meanwhile can lose it.
    async fn receive(
        &'static self,
        student: Student,
        offer: &'static Offer,
        source: String,
    ) -> Result<Record, Refusal> {
        let (received, now) = (source.clone(), Timestamp::now());
        let record = self.change(student, offer, move |record| record.receive(received, now)).await?;
        match self.check(offer, &record, &source).await {
            Ok(checked) => {
                let add = |record: &mut Record| {
                    keep_answers(record, offer, &checked.advice);
                    record.add(source, checked);
                };
                self.change(student, offer, add).await
            }
            Err(Refusal::QueueFull) => {
                self.change(student, offer, move |record| _ = record.withdraw(&source)).await?;
                Err(Refusal::QueueFull)
            }
            Err(refusal) => Err(refusal),
        }
    }

    /// For a change that the teacher's grid shows.
    async fn change(
        &'static self,
        student: Student,
        offer: &Offer,
        change: impl FnOnce(&mut Record) + Send + 'static,
    ) -> Result<Record, Refusal> {
        let record = self.store.change(student, offer, change).await?;
        self.classroom.iter().for_each(|class| class.note(student, offer, &record));
        Ok(record)
    }

    async fn check(&'static self, offer: &Offer, record: &Record, source: &str) -> Result<Checked, Refusal> {
        let previous = record.before(source, &offer.fingerprint).map(|attempt| attempt.summaries.clone());
        let glance = |share| {
            offer.request(Question::Glance {
                source: source.into(),
                previous: previous.clone().unwrap_or_default(),
                share,
            })
        };
        let mut answered = self.queues.quick.ask(glance(QUICK_SHARE)).await?;
        let is_costly = matches!(answered.answer, Answer::Glance { is_settled: false, .. });
        if is_costly {
            self.queues.give_way().await;
            answered = self.queues.slow.ask(glance(1.0)).await?;
        }
        let Answer::Glance { advice, score, .. } = answered.answer else { return Err(Refusal::panicked()) };
        Ok(Checked { advice, score, is_costly, note: answered.handicap, fingerprint: offer.fingerprint.clone() })
    }

    /// Completes the advice on the student's last attempt.
    pub(super) async fn hints(&'static self, student: Student, offer: &'static Offer) -> Result<Record, Refusal> {
        let record = self.store.record(student, offer).await?;
        let Some(attempt) = record.awaiting_hints(offer).cloned() else { return Ok(record) };
        let first = record.advice(offer);
        let has_trend = first.as_ref().is_some_and(|advice| advice.trend.is_some());
        let previous = record.before_last(&offer.fingerprint).filter(|previous| has_trend && !previous.is_costly);
        let subject = Subject { exercise: offer.position, text: attempt.source.clone() };
        let question = Question::Hints { source: attempt.source, previous: previous.map(|it| it.source.clone()) };
        let work = async move {
            self.queues.give_way().await;
            let queue = if attempt.is_costly { &self.queues.slow } else { &self.queues.hints };
            let answered = queue.ask(offer.request(question)).await?;
            let advice = match answered.answer {
                Answer::Hints(full) => Some(first.into_iter().fold(full, completed)),
                _ => first,
            };
            self.store
                .change(student, offer, move |record| record.advise(attempt.number, advice, answered.handicap))
                .await
        };
        self.hints.run(student, subject, work).await
    }
}

/// A mystery's rows stay, though each attempt has a table of its own.
fn keep_answers(record: &mut Record, offer: &Offer, advice: &Advice) {
    let hints = advice.hints.iter().enumerate().filter(|_| answers_questions(offer.exercise));
    let examples = hints.flat_map(|(part, hint)| hint.examples.iter().map(move |example| (part, example)));
    let rows = examples.map(|(part, it)| Known { part, input: it.input.clone(), expected: it.expected.clone() });
    record.learn(&offer.fingerprint, rows);
}

/// The headline that the student has read stays as it is.
fn completed(full: Advice, first: Advice) -> Advice {
    let complete = |(first, full): (Hint, Hint)| Hint {
        message: first.message,
        trend: first.trend,
        gain: first.gain,
        change: full.change.clone().or(first.change),
        ..full
    };
    Advice { hints: first.hints.into_iter().zip(full.hints).map(complete).collect(), ..first }
}

//! What is kept of one student's work on one exercise. A field that version 1 lacks has a default.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::catalogue::Offer;
use super::drafts::Drafts;
use crate::hint::{Advice, Standing, Summary};

/// Past this many attempts, the oldest that was no personal best is forgotten.
const MOST_KEPT: usize = 50;
/// Past this many, so is the oldest of all.
const MOST_BESTS_KEPT: usize = 200;
const MOST_UNCHECKED: usize = 10;
const MOST_KNOWN: usize = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub drafts: Drafts,
    /// Whether any attempt was accepted.
    pub is_solved: bool,
    /// Oldest first.
    pub attempts: Vec<Attempt>,
    /// Being checked, or cut short. Oldest first.
    #[serde(default)]
    pub unchecked: Vec<Received>,
    /// On the last attempt. It is kept loosely, since it can be worked out again if its form changes.
    advice: serde_json::Value,
    /// Whether the costly hints on the last attempt have been looked for.
    #[serde(default)]
    is_advised: bool,
    /// What a mystery exercise has given away, oldest first.
    #[serde(default)]
    known: Vec<Known>,
    /// The fingerprint of the exercise that gave it away.
    known_of: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Known {
    pub part: usize,
    pub input: String,
    pub expected: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Received {
    pub source: String,
    pub at: Timestamp,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Attempt {
    /// From 1.
    pub number: u64,
    pub source: String,
    /// When it reached the server.
    pub at: Option<Timestamp>,
    pub verdict: Standing,
    pub progress: f64,
    /// The mark, if the check found it for sure. It only picks the attempts that a gradebook needs graded.
    pub score: Option<f64>,
    /// Whether it needed the whole budget.
    pub is_costly: bool,
    /// What howwrong had to do without, after a crash.
    pub note: Option<String>,
    /// One for each part of the exercise.
    pub summaries: Vec<Option<Summary>>,
    /// Of the exercise. Attempts at different versions cannot be compared.
    pub fingerprint: String,
}

/// What grading an attempt found.
pub struct Checked {
    pub advice: Advice,
    pub score: Option<f64>,
    pub is_costly: bool,
    pub note: Option<String>,
    pub fingerprint: String,
}

impl Record {
    /// The attempt to compare `source` with: the last that was counted, unless that is the same code.
    pub fn before(&self, source: &str, fingerprint: &str) -> Option<&Attempt> {
        last_counted(&self.attempts, fingerprint).filter(|attempt| attempt.source != source)
    }

    /// The attempt that the last was compared with.
    pub fn before_last(&self, fingerprint: &str) -> Option<&Attempt> {
        last_counted(self.attempts.split_last()?.1, fingerprint)
    }

    /// The last attempt, unless the exercise has changed since.
    fn latest(&self, offer: &Offer) -> Option<&Attempt> {
        self.attempts.last().filter(|attempt| attempt.fingerprint == offer.fingerprint)
    }

    pub fn advice(&self, offer: &Offer) -> Option<Advice> {
        self.latest(offer).and_then(|_| Advice::deserialize(&self.advice).ok())
    }

    /// The last attempt, if there is more to say of it.
    pub fn awaiting_hints(&self, offer: &Offer) -> Option<&Attempt> {
        let is_done = |advice: Advice| self.is_advised || advice.is_complete(offer.exercise);
        let has_nothing_to_say = self.is_advised && self.advice.is_null();
        self.latest(offer).filter(|_| !has_nothing_to_say && !self.advice(offer).is_some_and(is_done))
    }

    /// The last code that was sent, if it has had no answer.
    pub fn checking(&self) -> Option<&Received> {
        self.unchecked.last().filter(|received| Some(received.at) > self.attempts.last().and_then(|last| last.at))
    }

    /// Code that is sent again keeps the time at which it first came.
    pub fn receive(&mut self, source: String, now: Timestamp) {
        let at = self.withdraw(&source).unwrap_or(now);
        self.unchecked.push(Received { source, at });
        self.unchecked.drain(..self.unchecked.len().saturating_sub(MOST_UNCHECKED));
    }

    /// Takes it out of the unchecked, and gives the time at which it came.
    pub fn withdraw(&mut self, source: &str) -> Option<Timestamp> {
        let position = self.unchecked.iter().position(|received| received.source == source)?;
        Some(self.unchecked.remove(position).at)
    }

    pub fn add(&mut self, source: String, Checked { advice, score, is_costly, note, fingerprint }: Checked) {
        let repeated = self.attempts.pop_if(|last| last.source == source);
        let number = self.attempts.last().map_or(1, |last| last.number + 1);
        let received = self.withdraw(&source);
        self.attempts.push(Attempt {
            number: repeated.as_ref().map_or(number, |repeated| repeated.number),
            source,
            at: repeated.and_then(|repeated| repeated.at).or(received),
            verdict: advice.hints[advice.focus()].verdict,
            progress: advice.progress,
            score,
            is_costly,
            note,
            summaries: advice.hints.iter().map(|hint| hint.summary.clone()).collect(),
            fingerprint,
        });
        self.forget_an_attempt();
        self.is_solved |= advice.progress == 1.0;
        (self.advice, self.is_advised) = (serde_json::to_value(advice).unwrap_or_default(), false);
    }

    /// Personal bests stay. Among them is the first accepted attempt, and the best before any date.
    fn forget_an_attempt(&mut self) {
        let Some((_, earlier)) = self.attempts.split_last().filter(|_| self.attempts.len() > MOST_KEPT) else { return };
        let is_outdone = |&at: &usize| earlier[..at].iter().any(|older| older.is_as_good_as(&earlier[at]));
        if let Some(at) = (0..earlier.len()).find(is_outdone).or((earlier.len() >= MOST_BESTS_KEPT).then_some(0)) {
            self.attempts.remove(at);
        }
    }

    pub fn known(&self, fingerprint: &str) -> &[Known] {
        if self.known_of.as_deref() == Some(fingerprint) { &self.known } else { &[] }
    }

    pub fn learn(&mut self, fingerprint: &str, rows: impl IntoIterator<Item = Known>) {
        if self.known_of.replace(fingerprint.into()).as_deref() != Some(fingerprint) {
            self.known.clear();
        }
        for row in rows {
            self.known.retain(|known| (known.part, &known.input) != (row.part, &row.input));
            self.known.push(row);
        }
        self.known.drain(..self.known.len().saturating_sub(MOST_KNOWN));
    }

    /// Does nothing if a later attempt has been made.
    pub fn advise(&mut self, number: u64, advice: Option<Advice>, note: Option<String>) {
        if let Some(last) = self.attempts.last_mut().filter(|last| last.number == number) {
            last.note = last.note.take().or(note);
            (self.advice, self.is_advised) = (serde_json::to_value(advice).unwrap_or_default(), true);
        }
    }
}

impl Attempt {
    fn is_as_good_as(&self, other: &Attempt) -> bool {
        self.fingerprint == other.fingerprint && self.progress >= other.progress && self.score >= other.score
    }
}

fn last_counted<'a>(attempts: &'a [Attempt], fingerprint: &str) -> Option<&'a Attempt> {
    let is_counted = |attempt: &&Attempt| attempt.summaries.iter().any(Option::is_some);
    attempts.iter().filter(|attempt| attempt.fingerprint == fingerprint).rfind(is_counted)
}

//! What is kept of one student's work on one exercise.

use serde::{Deserialize, Serialize};

use crate::hint::{Advice, Standing, Summary};

/// Older attempts are forgotten.
const MOST_KEPT: usize = 50;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub draft: Option<String>,
    /// Whether any attempt, kept or not, was accepted.
    pub is_solved: bool,
    /// Oldest first. No two neighbours have the same source.
    pub attempts: Vec<Attempt>,
    /// On the last attempt. It is kept loosely, since it can be worked out again if its form changes.
    advice: serde_json::Value,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Attempt {
    /// From 1.
    pub number: u64,
    pub source: String,
    pub verdict: Standing,
    pub progress: f64,
    /// Whether it needed the whole budget.
    pub is_costly: bool,
    /// One for each part of the exercise.
    pub summaries: Vec<Option<Summary>>,
    /// Of the exercise. Attempts at different versions cannot be compared.
    fingerprint: String,
}

impl Record {
    /// The last counted attempt that is not `source`, so that asking twice gives the same answer.
    pub fn before(&self, source: &str, fingerprint: &str) -> Option<&Attempt> {
        let comparable = self.attempts.iter().filter(|attempt| attempt.fingerprint == fingerprint);
        comparable.rev().find(|attempt| attempt.source != source && attempt.summaries.iter().any(Option::is_some))
    }

    /// The last attempt with its advice, unless the exercise has changed since.
    pub fn latest(&self, fingerprint: &str) -> Option<(&Attempt, Advice)> {
        let attempt = self.attempts.last().filter(|attempt| attempt.fingerprint == fingerprint)?;
        Some((attempt, Advice::deserialize(&self.advice).ok()?))
    }

    pub fn add(&mut self, source: String, fingerprint: &str, advice: &Advice, is_costly: bool) {
        self.attempts.pop_if(|last| last.source == source);
        let number = self.attempts.last().map_or(1, |last| last.number + 1);
        self.attempts.push(Attempt {
            number,
            source,
            verdict: advice.hints[advice.focus()].verdict,
            progress: advice.progress,
            is_costly,
            summaries: advice.hints.iter().map(|hint| hint.summary.clone()).collect(),
            fingerprint: fingerprint.into(),
        });
        self.attempts.drain(..self.attempts.len().saturating_sub(MOST_KEPT));
        self.is_solved |= advice.progress == 1.0;
        self.advise(number, advice);
    }

    /// Does nothing if a later attempt has been made.
    pub fn advise(&mut self, number: u64, advice: &Advice) {
        if self.attempts.last().is_some_and(|last| last.number == number) {
            self.advice = serde_json::to_value(advice).unwrap_or_default();
        }
    }
}

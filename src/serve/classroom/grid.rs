//! How each student stands with each exercise. It is kept in memory, since the teacher's page asks every few seconds.

use jiff::Timestamp;
use serde::Serialize;

use crate::hint::Standing;
use crate::serve::catalogue::Offer;
use crate::serve::record::Record;

/// This many attempts in a row that beat no earlier one.
const STUCK_AFTER: u64 = 3;

pub struct Grid {
    /// For each seat, and each exercise. There is none before the first attempt.
    pub cells: Vec<Vec<Option<Cell>>>,
    /// For each exercise, how often its column has changed.
    pub revisions: Vec<u64>,
    /// Tells these revisions from those of an earlier server.
    pub made: Timestamp,
}

#[derive(Clone, Serialize)]
pub struct Cell {
    attempts: u64,
    solved: bool,
    /// The best so far.
    progress: f64,
    /// Attempts since the bar last reached a new height.
    since_best: u64,
    stuck: bool,
    checking: bool,
    /// Of the last attempt, as are the next two.
    verdict: Option<Standing>,
    at: Option<Timestamp>,
    /// Its error, or an input on which it fails.
    obstacle: Option<String>,
}

impl Grid {
    pub fn new(seats: usize, exercises: usize) -> Grid {
        Grid { cells: vec![vec![None; exercises]; seats], revisions: vec![0; exercises], made: Timestamp::now() }
    }

    pub fn set(&mut self, seat: usize, offer: &Offer, record: &Record) {
        self.cells[seat][offer.position] = Cell::of(offer, record);
        self.revisions[offer.position] += 1;
    }
}

impl Cell {
    fn of(offer: &Offer, record: &Record) -> Option<Cell> {
        let (last, checking) = (record.attempts.last(), record.checking());
        let progress = record.attempts.iter().map(|attempt| attempt.progress).fold(0.0, f64::max);
        let best = record.attempts.iter().find(|attempt| attempt.progress == progress && progress > 0.0);
        let attempts = last.map_or(0, |last| last.number);
        let since_best = attempts - best.map_or(0, |best| best.number);
        (last.is_some() || checking.is_some()).then(|| Cell {
            attempts,
            solved: record.is_solved,
            progress,
            since_best,
            stuck: !record.is_solved && since_best >= STUCK_AFTER,
            checking: checking.is_some(),
            verdict: last.map(|last| last.verdict),
            at: last.and_then(|last| last.at),
            obstacle: obstacle(offer, record),
        })
    }
}

fn obstacle(offer: &Offer, record: &Record) -> Option<String> {
    let advice = record.advice(offer).filter(|_| !record.is_solved)?;
    let hint = &advice.hints[advice.focus()];
    let error = hint.problem.as_ref().and_then(|problem| problem.lines().next()).map(str::to_owned);
    let failure = hint.examples.first().map(|it| format!("{}: expected {}, got {}", it.input, it.expected, it.actual));
    error.or(failure).or_else(|| hint.broken_rules.first().or(hint.count.as_ref()).cloned())
}

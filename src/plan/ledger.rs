//! What was tried, what it cost, and why it stopped.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::engine::Stop;
use crate::budget::Work;

/// An entry for each engine, in the order of their first mention.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger(Vec<Entry>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub engine: Cow<'static, str>,
    pub turns: u64,
    pub work: Work,
    /// The turns in which it solved a problem, or a part of one.
    pub wins: u64,
    /// Why it last had nothing to offer. Without one, it was still in the race at the end.
    pub stop: Option<Stop>,
}

impl Ledger {
    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    pub fn entry(&mut self, engine: impl Into<Cow<'static, str>>) -> &mut Entry {
        let engine = engine.into();
        let at = self.0.iter().position(|entry| entry.engine == engine).unwrap_or_else(|| {
            self.0.push(Entry { engine, ..Entry::default() });
            self.0.len() - 1
        });
        &mut self.0[at]
    }

    /// Records one turn.
    pub fn record(&mut self, engine: &'static str, work: Work, outcome: Result<bool, Stop>) {
        let entry = self.entry(engine);
        entry.turns += 1;
        entry.work = entry.work.saturating_add(work);
        entry.wins += u64::from(outcome == Ok(true));
        entry.stop = outcome.err();
    }

    /// Adds what came later.
    pub fn extend(&mut self, later: &Ledger) {
        for Entry { engine, turns, work, wins, stop } in &later.0 {
            let entry = self.entry(engine.clone());
            (entry.turns, entry.wins) = (entry.turns + turns, entry.wins + wins);
            (entry.work, entry.stop) = (entry.work.saturating_add(*work), *stop);
        }
    }
}

/// How it ended.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.wins, self.stop) {
            (0, Some(stop)) => write!(f, "{stop}"),
            (0, None) if self.turns == 0 => f.write_str("was not needed"),
            (0, None) => f.write_str("was overtaken"),
            (_, None | Some(Stop::Finished | Stop::DoesNotApply)) => f.write_str("got results"),
            (_, Some(stop)) => write!(f, "got results, and then {stop}"),
        }
    }
}

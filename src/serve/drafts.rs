//! A student's code as they type it. Whatever is replaced other than by typing is set aside, and not lost.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

const MOST_SET_ASIDE: usize = 10;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Drafts {
    pub draft: Option<String>,
    /// How many times the draft has changed.
    pub revision: u64,
    /// The tab that changed it last.
    tab: Option<String>,
    /// Oldest first.
    pub set_aside: Vec<Earlier>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Earlier {
    pub source: String,
    pub at: Timestamp,
}

/// Where an edit was made.
#[derive(Deserialize)]
pub struct Origin {
    tab: String,
    /// The last that this tab has seen.
    revision: u64,
}

impl Drafts {
    /// An edit that has not seen another tab's newer work is set aside instead.
    pub fn save(&mut self, source: String, origin: Option<Origin>) {
        if self.draft.as_ref() == Some(&source) {
            return;
        }
        let is_behind = |origin: &Origin| origin.revision != self.revision && self.tab.as_ref() != Some(&origin.tab);
        if self.draft.is_some() && origin.as_ref().is_some_and(is_behind) {
            return self.set_aside(source);
        }
        (self.draft, self.tab) = (Some(source), origin.map(|origin| origin.tab));
        self.revision += 1;
    }

    pub fn set_aside(&mut self, source: String) {
        self.set_aside.retain(|earlier| earlier.source != source);
        self.set_aside.push(Earlier { source, at: Timestamp::now() });
        self.set_aside.drain(..self.set_aside.len().saturating_sub(MOST_SET_ASIDE));
    }
}

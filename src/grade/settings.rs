//! What a caller may change about grading.

use serde::{Deserialize, Serialize};

use crate::plan::{Controls, Watcher};
use crate::{count, policy};

#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// Scales all the work allowed.
    pub budget: f64,
    /// Whether the parts of a formula that share no input are counted apart.
    pub slicing: bool,
    /// Whether a grader's paths and submissions share their counts.
    pub shares_counts: bool,
    /// Engines to leave out, from [`policy::engine_names`].
    pub without: Vec<String>,
    #[serde(skip)]
    pub watcher: Option<Watcher>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { budget: 1.0, slicing: true, shares_counts: true, without: Vec::new(), watcher: None }
    }
}

impl Settings {
    pub(super) fn for_counters(&self) -> count::Settings {
        let usual = count::Settings::new(policy::COUNTERS);
        count::Settings {
            controls: Controls { without: self.without.clone().into(), watcher: self.watcher.clone() },
            slicing: self.slicing,
            cache: usual.cache.filter(|_| self.shares_counts),
            ..usual
        }
    }
}

//! What is measured of a correct solution, so that it can be ranked among others.

mod growth;
mod readability;
mod redundancy;

use serde::{Deserialize, Serialize};

pub use self::growth::Growth;
use self::growth::Ladder;
pub use self::readability::Readability;
pub use self::redundancy::Redundancy;
use crate::budget::Work;
use crate::exercise::Solution;
use crate::exercise::policy::{Criterion, Wording};
use crate::grade::{Grader, PathTally, TestCase};
use crate::inspect::Code;

/// On how many inputs the mean work is taken.
const SAMPLES: usize = 48;
/// No more of them are run once a solution has taken this much.
const WORK_FOR_SAMPLES: Work = 5_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Merit {
    /// Only where they were too many to list, and the ranking needs them.
    pub unlisted_paths: Option<PathTally>,
    /// `None` where it could not be measured.
    pub growth: Option<Growth>,
    pub redundancies: Vec<Redundancy>,
    pub readability: Readability,
    /// For one input, the library's work included.
    pub mean_work: Work,
}

/// The inputs that every solution of one task is measured on.
pub struct Yardstick {
    samples: Vec<TestCase>,
    ladders: Vec<Ladder>,
}

impl Yardstick {
    pub fn new(grader: &Grader) -> Yardstick {
        let mut samples: Vec<(u8, _)> =
            (0_u8..).map(u8::reverse_bits).zip(grader.sample(grader.domain(), SAMPLES)).collect();
        // Whoever stops early has still seen small inputs and large ones.
        samples.sort_by_key(|(order, _)| *order);
        let samples = grader.test_cases(samples.into_iter().map(|(_, input)| input));
        Yardstick { ladders: growth::ladders(grader, &samples), samples }
    }

    pub fn measure(
        &self,
        grader: &Grader,
        solution: &Solution,
        is_listed: bool,
        rank_by: &[Criterion],
        wording: &Wording,
    ) -> Merit {
        let (code, mut trial) = (Code::of(solution), grader.trial(solution));
        let (mut runs, mut work) = (0, 0);
        for sample in &self.samples {
            if work < WORK_FOR_SAMPLES {
                (runs, work) = (runs + 1, work + trial.run(sample).work);
            }
        }
        let wants = |criterion| rank_by.contains(&criterion);
        let redundancies =
            wants(Criterion::Redundancy).then(|| redundancy::find(grader, &code, &self.samples[..runs], wording));
        Merit {
            unlisted_paths: (!is_listed && wants(Criterion::Paths)).then(|| grader.count_paths(solution)),
            growth: wants(Criterion::Growth).then(|| growth::measure(grader, solution, &self.ladders)).flatten(),
            redundancies: redundancies.unwrap_or_default(),
            readability: Readability::of(&code),
            mean_work: work / runs.max(1) as Work,
        }
    }
}

impl Merit {
    /// Of several methods together.
    pub fn plus(self, other: Merit) -> Merit {
        Merit {
            unlisted_paths: self.unlisted_paths.into_iter().chain(other.unlisted_paths).reduce(PathTally::plus),
            growth: self.growth.max(other.growth),
            redundancies: [self.redundancies, other.redundancies].concat(),
            readability: self.readability.plus(other.readability),
            mean_work: self.mean_work + other.mean_work,
        }
    }
}

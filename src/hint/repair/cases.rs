//! The inputs that are known to tell repairs apart, and how far a run is from passing one.

use std::collections::BTreeSet;

use crate::budget::Work;
use crate::exercise::{OutputMode, Value};
use crate::grade::{Ending, Grader, Outcome, TestCase, Trial, Tried};
use crate::hint::evidence::{Evidence, Run};

/// How many inputs that fail, and how many that pass, every promising candidate is scored on at first.
const SCORED: [usize; 2] = [9, 12];
/// A run longer than this is scored only for lack of shorter ones.
const LONG: u64 = 2_000;
/// Longer texts are compared by their lengths alone, once their common ends are cut off.
const LONGEST_COMPARED: usize = 120;

/// 0 for a run that passes. Otherwise it is from [`FAILING`] to twice that, by how unlike the two outcomes are.
pub type Loss = u32;
pub const FAILING: Loss = 1_000;

pub struct Cases<'a> {
    grader: &'a Grader,
    /// They only grow in number, so a list of losses stays good for as many as it has.
    pub scored: Vec<Case>,
    /// For the few candidates that pass all of those.
    reserve: Vec<TestCase>,
    /// The most steps of the attempt's runs that return.
    slowest: u64,
    /// What one of them takes.
    own_work: Work,
}

pub struct Case {
    pub test: TestCase,
    /// A candidate that takes more is taken never to end.
    max_steps: u64,
}

impl<'a> Cases<'a> {
    pub fn new(evidence: &Evidence<'a>, tests: &[TestCase]) -> Cases<'a> {
        let grader = evidence.grader;
        let steps =
            |run: &Run| matches!(run.trace.outcome.ending, Ending::Returned(_)).then_some(run.trace.outcome.steps);
        let slowest = evidence.failing.iter().chain(&evidence.passing).filter_map(steps).max().unwrap_or(0);
        let returning = evidence.failing.iter().chain(&evidence.passing).find(|run| steps(run).is_some());
        let own = grader.test_cases(returning.map(|run| run.input.clone()));
        let own_work = own.first().map_or(0, |test| grader.trial(evidence.code.solution).run(test).work);
        let mut cases = Cases { grader, scored: Vec::new(), reserve: Vec::new(), slowest, own_work };
        for (runs, most) in [&evidence.failing, &evidence.passing].into_iter().zip(SCORED) {
            let runs = most_telling_first(runs);
            let mut tests = grader.test_cases(runs.iter().map(|run| run.input.clone()));
            cases.reserve.extend(tests.split_off(most.min(tests.len())));
            tests
                .into_iter()
                .zip(runs)
                .for_each(|(test, run)| cases.score_on(test, steps(run).unwrap_or(slowest.min(LONG))));
        }
        cases.reserve.extend_from_slice(tests);
        cases
    }

    fn score_on(&mut self, test: TestCase, own_steps: u64) {
        let max_steps = (6 * test.steps.max(own_steps) + 40).min(self.grader.task().max_steps);
        self.scored.push(Case { test, max_steps });
    }

    /// Takes an input on which a candidate failed that had passed all that were scored.
    pub fn learn(&mut self, test: TestCase) {
        if self.scored.iter().all(|known| known.test.input != test.input) {
            self.score_on(test, self.slowest.min(LONG));
        }
    }

    pub fn hold(&mut self, tests: Vec<TestCase>) {
        self.reserve.splice(..0, tests);
    }

    /// Whether a solution fails no known input, and the work of finding out. One that it fails is scored from then on.
    pub fn are_passed_by(&mut self, trial: &mut Trial) -> (bool, Work) {
        let mut work = 0;
        let mut fails = |test: &TestCase| {
            let tried = trial.run(test);
            work += tried.work;
            tried.fails == Some(true)
        };
        if self.scored.iter().any(|case| fails(&case.test)) {
            return (false, work);
        }
        let Some(failed) = self.reserve.iter().position(fails) else { return (true, work) };
        let test = self.reserve.remove(failed);
        self.learn(test);
        (false, work)
    }

    /// Runs a scored case within its limits, on a program of this many bytes.
    pub fn run(&self, trial: &mut Trial, position: usize, bytes: usize) -> Tried {
        const WORK_TO_SET_UP: Work = 400;
        let Case { test, max_steps } = &self.scored[position];
        trial.limit(*max_steps, 16 * test.work + 2 * self.own_work + max_steps * (bytes as Work / 4 + 200) + 100_000);
        let mut tried = trial.run(test);
        // A machine charges a loop for all its code, and little of a schema's is run.
        if tried.outcome.ending != Ending::Unknown {
            let per_step = (3 * test.work / (test.steps + 1)).max(100);
            tried.work = tried.work.min(self.own_work + per_step * (tried.outcome.steps + 1));
        }
        Tried { work: tried.work + WORK_TO_SET_UP, ..tried }
    }

    pub fn loss(&self, position: usize, tried: &Tried) -> Loss {
        let expected = self.scored[position].test.expected.as_ref();
        match (expected, &tried.outcome.ending) {
            _ if tried.passes() => 0,
            (Some(expected), Ending::Returned(_)) => {
                let distance = self.distance(expected, &tried.outcome).min(10_000) as Loss;
                FAILING + FAILING * distance / (distance + 30)
            }
            _ => 2 * FAILING,
        }
    }

    /// About how many characters or items differ.
    fn distance(&self, expected: &Outcome, actual: &Outcome) -> usize {
        let (Ending::Returned(wanted), Ending::Returned(given)) = (&expected.ending, &actual.ending) else {
            return 100;
        };
        let values = wanted.iter().chain(&expected.arguments).zip(given.iter().chain(&actual.arguments));
        let between_values = values.map(|pair| match pair {
            (Value::Text(one), Value::Text(other)) => edits_between(one, other),
            (Value::Items(one), Value::Items(other)) => edits_between(one, other),
            (one, other) => usize::from(one != other),
        });
        let between_outputs =
            if self.compares_text() { edits_between(trimmed(&expected.output), trimmed(&actual.output)) } else { 0 };
        between_values.sum::<usize>() + between_outputs
    }

    /// Whether the words of the output count, and not only a part of it.
    pub fn compares_text(&self) -> bool {
        self.grader.task().compare.output.is_some_and(|rule| matches!(rule.mode, OutputMode::Exact | OutputMode::Lines))
    }
}

/// The simplest run of each way through the code, and then the rest, spread out.
fn most_telling_first(runs: &[Run]) -> Vec<&Run> {
    let mut seen = BTreeSet::new();
    let mut keyed: Vec<_> = (0_u8..)
        .zip(runs)
        .map(|(position, run)| {
            let is_long = run.trace.outcome.steps > LONG && position > 0;
            ((is_long, !seen.insert(&run.trace.branches), position.reverse_bits()), run)
        })
        .collect();
    keyed.sort_by_key(|(key, _)| *key);
    keyed.into_iter().map(|(_, run)| run).collect()
}

pub fn trimmed(output: &[u16]) -> &[u16] {
    &output[..output.iter().rposition(|&unit| unit > u16::from(b' ')).map_or(0, |last| last + 1)]
}

/// Insertions and deletions.
fn edits_between<T: PartialEq>(one: &[T], other: &[T]) -> usize {
    let start = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let end = one[start..].iter().rev().zip(other[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (one, other) = (&one[start..one.len() - end], &other[start..other.len() - end]);
    if one.len().min(other.len()) > LONGEST_COMPARED || one.len().max(other.len()) > 4 * LONGEST_COMPARED {
        return one.len() + other.len();
    }
    // The longest common subsequence, with a bit for each item of the shorter (Crochemore and others, 2001).
    let (short, long) = if one.len() < other.len() { (one, other) } else { (other, one) };
    let unmatched = long.iter().fold(u128::MAX, |row, item| {
        let matches = short.iter().rev().fold(0, |bits: u128, other| bits << 1 | u128::from(other == item));
        row.wrapping_add(row & matches) | row & !matches
    });
    one.len() + other.len() - 2 * unmatched.count_zeros() as usize
}

#[cfg(test)]
mod tests {
    use similar::{Algorithm, DiffOp, capture_diff_slices};

    use super::*;

    #[test]
    fn edits_are_as_many_as_in_a_shortest_diff() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let [one, other] = [(); 2].map(|()| (0..rng.usize(..14)).map(|_| rng.u8(..3)).collect::<Vec<_>>());
            let kept = |op: DiffOp| if let DiffOp::Equal { len, .. } = op { len } else { 0 };
            let common: usize = capture_diff_slices(Algorithm::Lcs, &one, &other).into_iter().map(kept).sum();
            assert_eq!(edits_between(&one, &other), one.len() + other.len() - 2 * common, "{one:?} {other:?}");
        }
    }
}

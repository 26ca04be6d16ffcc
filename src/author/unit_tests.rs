//! How good the teacher's JUnit tests are: which changes to the reference pass them, and are wrong all the same.

use rayon::prelude::*;

use crate::grade::{Grader, Measure, Verdict};
use crate::inspect::Code;
use crate::junit::{self, Suite};
use crate::mutate::{Edit, Edits};

pub struct TestReview {
    pub tests: usize,
    /// Those that compile.
    pub mutants: usize,
    /// The most wrong first.
    pub survivors: Vec<Survivor>,
}

/// A mutant that passes every test and is proved wrong.
pub struct Survivor {
    pub line: u32,
    pub before: String,
    pub after: String,
    pub failing: Measure,
    /// An input that would catch it.
    pub witness: String,
}

pub fn review(suite: &Suite, grader: &Grader, code: &Code) -> TestReview {
    let task = grader.task();
    let judge = |edit: &Edit| {
        let solution = task.solution(&edit.apply(code)).ok()?;
        let grade = junit::all_pass(&suite.run(task, &solution)).then(|| grader.grade(&solution).ok()).flatten();
        Some(grade.filter(|grade| grade.verdict == Verdict::Wrong).and_then(|grade| {
            let witness = grade.witness?;
            let witness = witness.java.unwrap_or_else(|| task.show(&witness.input));
            let (before, after) = (code.quote(edit.within), edit.after(code));
            Some(Survivor { line: edit.span.line, before, after, failing: grade.measure, witness })
        }))
    };
    let judged: Vec<Option<Survivor>> = Edits::usual(code).into_list().par_iter().filter_map(judge).collect();
    let (mutants, mut survivors) = (judged.len(), judged.into_iter().flatten().collect::<Vec<_>>());
    survivors.sort_by(|a, b| b.failing.share.value.cmp(&a.failing.share.value));
    TestReview { tests: suite.len(), mutants, survivors }
}

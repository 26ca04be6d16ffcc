//! From the inputs on which a solution fails to its verdict.

use super::failing::Fails;
use super::{Broken, Grader, InputSet, Measure, Replay, Search, shown, slowness};
use crate::budget::Work;
use crate::decide::{Decision, Halt, decide};
use crate::exec::{Ending, Job};
use crate::exercise::{Solution, Task};
use crate::plan::Ledger;
use crate::policy::PLAN;
use crate::words::thousands;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Proved.
    Correct,
    /// The witness has been replayed.
    Wrong,
    Undecided,
    /// `message` has the line, but not the file.
    Unsupported {
        message: String,
    },
}

#[derive(Clone)]
pub struct Grade {
    pub verdict: Verdict,
    pub failing: InputSet,
    pub measure: Measure,
    pub witness: Option<Replay>,
    /// Where the count is not exact, smaller bounds within which it would be.
    pub exact_within: Option<String>,
    /// What is known of an undecided solution: "proved for lengths up to 5, and no failure in 2,000 other inputs".
    pub shown: Option<String>,
    /// It fails only by the default limit on steps, and came out right when it was given far more.
    pub is_only_slow: bool,
    /// Sentences on limits and faults of ours that the result rests on.
    pub notes: Vec<String>,
    pub work: Work,
    /// What the planner tried, and what went on within those turns.
    pub engines: Ledger,
    pub counters: Ledger,
}

impl Grader {
    pub fn grade(&self, solution: &Solution) -> Result<Grade, Broken> {
        self.grade_by(solution, None)
    }

    /// An engine that a plain run contradicts is left out, and the grade says so.
    pub(super) fn grade_by(&self, solution: &Solution, search: Option<Search>) -> Result<Grade, Broken> {
        match self.attempt(solution, search) {
            Ok(grade) => Ok(grade),
            Err(Halt::Broken(broken)) => Err(broken),
            Err(Halt::Unsupported(ending)) => {
                let measure = Measure { upper: self.size().upper.clone(), ..Measure::default() };
                Ok(Grade::new(Verdict::Unsupported { message: ending.to_string() }, self.space.nothing(), measure))
            }
            Err(Halt::Contradicted(engine)) => {
                debug_assert!(false, "a plain run contradicts the engine `{engine}`");
                let mut grade = self.leaving_out(engine)?.grade_by(solution, search)?;
                grade.notes.push(format!(
                    "howwrong's engine `{engine}` disagreed with a plain run, so this was graded without it. \
                     That is a fault in howwrong: please report it."
                ));
                Ok(grade)
            }
        }
    }

    pub(super) fn leaving_out(&self, engine: &str) -> Result<Grader, Broken> {
        let mut grader = Grader { decided: super::no_decisions(), ..self.clone() };
        let controls = &mut grader.space.counting.controls;
        if !controls.allows(engine) {
            return Err(Broken::new("Reference.java", "two plain runs of one input disagree: please report this"));
        }
        controls.without = controls.without.iter().cloned().chain([engine.into()]).collect();
        Ok(grader)
    }

    fn attempt(&self, solution: &Solution, search: Option<Search>) -> Result<Grade, Halt> {
        let likeness = self.likeness(solution).filter(|_| search.is_none());
        let mut question = Fails::new(self, Job::solution(&self.task, solution), search);
        let Decision { set: failing, methods, ruled_out, each, engines, counters } =
            self.decided.get_or_find(likeness, || decide(&self.space, &mut question, &PLAN))?;
        let measure = Measure { methods, ..self.measure(&failing) };
        let witness = self.simplest(&failing).map(|input| question.replay(input));
        let verdict = match witness.as_ref().and_then(|witness| witness.fails) {
            Some(true) => Verdict::Wrong,
            Some(false) => return Err(Halt::Contradicted(first_symbolic(&engines))),
            None if measure.upper == 0 => Verdict::Correct,
            None => Verdict::Undecided,
        };
        let witness = witness.filter(|witness| witness.fails.is_some());
        // Without a replayed witness, no input is known to fail.
        let measure = if witness.is_some() { measure } else { measure.without_lower_bound() };
        let is_only_slow = witness.as_ref().is_some_and(|it| slowness::is_all(self, solution, &failing, it));
        Ok(Grade {
            exact_within: (!measure.is_exact()).then(|| shown::exact_within(&self.space, &failing, each)).flatten(),
            shown: (verdict == Verdict::Undecided).then(|| shown::in_words(&self.space, &failing, ruled_out)),
            notes: witness.iter().filter_map(|witness| our_limit(&self.task, &witness.actual.ending)).collect(),
            work: engines.entries().iter().map(|entry| entry.work).sum::<Work>() + measure.work,
            is_only_slow,
            witness,
            engines,
            counters,
            ..Grade::new(verdict, failing, measure)
        })
    }
}

impl Grade {
    fn new(verdict: Verdict, failing: InputSet, measure: Measure) -> Grade {
        let (witness, exact_within, shown, is_only_slow, notes, work, engines, counters) = Default::default();
        Grade { verdict, failing, measure, witness, exact_within, shown, is_only_slow, notes, work, engines, counters }
    }
}

/// The engine to suspect of a witness that passes its replay.
fn first_symbolic(engines: &Ledger) -> &'static str {
    let has_run = |name: &&str| engines.entries().iter().any(|entry| entry.engine == **name && entry.turns > 0);
    ["terms", "classes"].into_iter().find(has_run).unwrap_or("run")
}

/// Says so if a run failed by a limit that a JVM does not have, or has elsewhere.
fn our_limit(task: &Task, ending: &Ending) -> Option<String> {
    let limit = match ending {
        Ending::TooSlow { .. } | Ending::Diverges => format!("{} steps (`max_steps`)", thousands(&task.max_steps)),
        Ending::Threw { class, .. } if &**class == "StackOverflowError" => {
            format!("{} nested calls (`max_depth`)", thousands(&task.max_depth))
        }
        Ending::Threw { class, .. } if &**class == "OutOfMemoryError" => "16 million fields and array items".into(),
        Ending::Flooded => "4 million printed characters".into(),
        _ => return None,
    };
    Some(format!("The failing input rests on the grader's limit of {limit}."))
}

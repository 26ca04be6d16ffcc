//! Hints on a whole exercise, from source files: what `howwrong hint` and a practice site call.

use rug::Rational;
use serde::{Deserialize, Serialize};

use super::{Attempt, Hint, Hinter, Previous, Standing, Summary, Trend};
use crate::exercise::policy::Rung;
use crate::exercise::{Exercise, ExerciseError, Part};
use crate::grade::{Broken, Grader, Settings, Verdict};
use crate::java::SourceFile;
use crate::mark::Marker;

/// Made once for an exercise, and shared by any number of threads.
pub struct Tutor<'a> {
    exercise: &'a Exercise,
    desks: Vec<(Grader, Marker)>,
}

/// A hint for each method of an exercise, and how they stand together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// Weighted by the methods' points.
    pub progress: f64,
    pub trend: Option<Trend>,
    /// In the order of the exercise's parts.
    pub hints: Vec<Hint>,
}

/// The advice that is cheap to give.
pub struct Glance {
    pub advice: Advice,
    /// Whether a larger budget would give the same verdicts and counts.
    pub is_settled: bool,
}

impl<'a> Tutor<'a> {
    pub fn new(exercise: &'a Exercise, settings: &Settings) -> Result<Tutor<'a>, ExerciseError> {
        let desk = |part: &Part| {
            let grader = Grader::new(part.task.clone(), settings.clone())?;
            Marker::new(exercise, part, &grader).map(|marker| (grader, marker))
        };
        let desks = exercise.parts.iter().map(desk).collect::<Result<_, Broken>>();
        Ok(Tutor { exercise, desks: desks.map_err(|broken| exercise.error_at(&broken.key, broken.message))? })
    }

    /// Discloses no more than `rung`, nor than the teacher allows.
    pub fn advise(
        &self,
        files: &[SourceFile],
        previous: Option<&[SourceFile]>,
        rung: Rung,
    ) -> Result<Advice, ExerciseError> {
        let hint = |(grader, marker): &(Grader, Marker)| {
            let hinter = Hinter::new(self.exercise, grader, marker).up_to(rung);
            let solution = match grader.task().solution(files) {
                Ok(solution) => solution,
                Err(rejection) => return Ok(hinter.rejected(&rejection, files)),
            };
            let earlier = previous.and_then(|files| grader.task().solution(files).ok());
            let earlier_grade = earlier.as_ref().map(|earlier| grader.grade(earlier)).transpose()?;
            let previous =
                earlier.as_ref().zip(earlier_grade.as_ref()).map(|(solution, grade)| Attempt { solution, grade });
            Ok(hinter.hint(
                Attempt { solution: &solution, grade: &grader.grade(&solution)? },
                previous.map(Previous::Attempt),
            ))
        };
        let hints = self.desks.iter().map(hint).collect::<Result<_, Broken>>();
        Ok(Advice::new(self.exercise, hints.map_err(|broken| self.exercise.error_at(&broken.key, broken.message))?))
    }

    /// The bar, the count and a few failing inputs, within `share` of the budget. `previous` has an entry for each part.
    pub fn glance(
        &self,
        files: &[SourceFile],
        previous: &[Option<Summary>],
        share: f64,
    ) -> Result<Glance, ExerciseError> {
        let (mut hints, mut is_settled) = (Vec::new(), true);
        for (part, (grader, marker)) in self.desks.iter().enumerate() {
            let grader = grader.scaled(share);
            let hinter = Hinter::new(self.exercise, &grader, marker);
            let solution = match grader.task().solution(files) {
                Ok(solution) => solution,
                Err(rejection) => {
                    hints.push(hinter.rejected(&rejection, files));
                    continue;
                }
            };
            let grade =
                grader.grade(&solution).map_err(|broken| self.exercise.error_at(&broken.key, broken.message))?;
            is_settled &= match grade.verdict {
                Verdict::Correct | Verdict::Unsupported { .. } => true,
                Verdict::Wrong => grade.measure.is_exact(),
                Verdict::Undecided => false,
            };
            let is_worth_a_table = grade.verdict == Verdict::Wrong && (is_settled || share >= 1.0);
            let hinter = hinter.up_to(if is_worth_a_table { Rung::Inputs } else { Rung::Bar });
            let previous = previous.get(part).and_then(Option::as_ref).map(Previous::Summary);
            hints.push(hinter.hint(Attempt { solution: &solution, grade: &grade }, previous));
        }
        Ok(Glance { advice: Advice::new(self.exercise, hints), is_settled })
    }
}

impl Advice {
    pub fn new(exercise: &Exercise, hints: Vec<Hint>) -> Advice {
        let points: Rational = exercise.parts.iter().map(|part| &part.points).sum();
        let weighted = |value: fn(&Hint) -> f64| {
            let shares = exercise.parts.iter().map(|part| Rational::from(&part.points / &points).to_f64());
            hints.iter().zip(shares).map(|(hint, share)| share * value(hint)).sum::<f64>()
        };
        let is_solved = hints.iter().all(|hint| hint.progress == 1.0);
        let gain = weighted(|hint| hint.gain.unwrap_or(0.0));
        let trend = match &hints[..] {
            [only] => only.trend,
            _ if hints.iter().all(|hint| hint.trend.is_none()) => None,
            _ if is_solved => Some(Trend::Solved),
            _ if gain > 0.0 => Some(Trend::Closer),
            _ => Some(if gain < 0.0 { Trend::Further } else { Trend::Same }),
        };
        Advice { progress: if is_solved { 1.0 } else { weighted(|hint| hint.progress) }, trend, hints }
    }

    /// The position of the first method that is not finished, or else of the first.
    pub fn focus(&self) -> usize {
        self.hints.iter().position(|hint| hint.progress < 1.0).unwrap_or(0)
    }

    /// Whether it says all that the teacher allows.
    pub fn is_complete(&self, exercise: &Exercise) -> bool {
        self.hints.iter().all(|hint| hint.summary.is_none() || hint.rung >= exercise.policy.rung)
    }

    /// Whether a later attempt could be compared with this one.
    pub fn is_counted(&self) -> bool {
        self.hints.iter().any(|hint| matches!(hint.verdict, Standing::Correct | Standing::Wrong))
    }
}

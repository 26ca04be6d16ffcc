//! Hints on a whole exercise, from source files: what `howwrong hint` and a practice site call.

use rug::Rational;
use serde::{Deserialize, Serialize};

use super::chosen::read_input;
use super::walkthrough::Walkthrough;
use super::{Attempt, Hint, Hinter, Previous, Shared, Standing, Summary, Trend};
use crate::exercise::policy::Rung;
use crate::exercise::{Exercise, ExerciseError, Part};
use crate::grade::{Broken, Grader, Settings, Verdict};
use crate::java::{Rejection, SourceFile};
use crate::mark::Marker;

/// Made once for an exercise, and shared by any number of threads.
pub struct Tutor<'a> {
    exercise: &'a Exercise,
    desks: Vec<(Grader, Marker, Shared)>,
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
    /// The mark, where every part has one that rests on an exact count.
    pub score: Option<f64>,
}

/// Why an attempt could not be run on a chosen input.
#[derive(Clone, Debug, thiserror::Error, Serialize, Deserialize)]
pub enum Unwalkable {
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Code(String),
    #[error("this run cannot be shown, since looking at its variables would change it")]
    Unshowable,
}

impl<'a> Tutor<'a> {
    pub fn new(exercise: &'a Exercise, settings: &Settings) -> Result<Tutor<'a>, ExerciseError> {
        let desk = |part: &Part| {
            let grader = Grader::new(part.task.clone(), settings.clone())?;
            Marker::new(exercise, part, &grader).map(|marker| (grader, marker, Shared::default()))
        };
        let desks = exercise.parts.iter().map(desk).collect::<Result<_, Broken>>();
        Ok(Tutor { exercise, desks: desks.map_err(|broken| exercise.error_at(&broken.key, broken.message))? })
    }

    pub fn grader(&self, part: usize) -> &Grader {
        &self.desks[part].0
    }

    pub fn hinter(&self, part: usize) -> Hinter<'_> {
        let (grader, marker, shared) = &self.desks[part];
        Hinter::new(self.exercise, grader, marker, shared)
    }

    /// Discloses no more than `rung`, nor than the teacher allows.
    pub fn advise(
        &self,
        files: &[SourceFile],
        previous: Option<&[SourceFile]>,
        rung: Rung,
    ) -> Result<Advice, ExerciseError> {
        let hint = |(grader, marker, shared): &(Grader, Marker, Shared)| {
            let hinter = Hinter::new(self.exercise, grader, marker, shared).up_to(rung);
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

    /// Runs an attempt on an input that is spelt as hints spell theirs. Of several methods, it is for the one that it
    /// names, as in `twice(n = 3)`, or else the first that it fits.
    pub fn walk(&self, files: &[SourceFile], input: &str, rung: Rung) -> Result<Walkthrough, Unwalkable> {
        let parts = || self.exercise.parts.iter().zip(&self.desks);
        let arguments_of =
            |name: &str| input.trim().strip_prefix(name)?.trim_start().strip_prefix('(')?.strip_suffix(')');
        let mut named: Vec<_> = parts().filter_map(|(part, desk)| Some((desk, arguments_of(&part.name)?))).collect();
        if named.is_empty() {
            named.extend(parts().map(|(_, desk)| (desk, input)));
        }
        let read =
            named.into_iter().map(|(desk, text)| read_input(&desk.0.task().inputs, text).map(|input| (desk, input)));
        let read = read.reduce(|first, next| first.or_else(|why| next.map_err(|_| why)));
        let ((grader, marker, shared), input) = read.ok_or(Unwalkable::Unshowable)?.map_err(Unwalkable::Input)?;
        let solution = grader
            .task()
            .solution(files)
            .map_err(|rejection| Unwalkable::Code(rejection.diagnostic().render(files)))?;
        Hinter::new(self.exercise, grader, marker, shared)
            .up_to(rung)
            .walk(&solution, &input)
            .ok_or(Unwalkable::Unshowable)
    }

    /// The bar, the count and a few failing inputs, within `share` of the budget. `previous` has an entry for each part.
    pub fn glance(
        &self,
        files: &[SourceFile],
        previous: &[Option<Summary>],
        share: f64,
    ) -> Result<Glance, ExerciseError> {
        let (mut hints, mut is_settled, mut score) = (Vec::new(), true, Some(0.0));
        let points: f64 = self.exercise.parts.iter().map(|part| part.points.to_f64()).sum();
        for (part, (grader, marker, shared)) in self.desks.iter().enumerate() {
            let grader = grader.scaled(share);
            let hinter = Hinter::new(self.exercise, &grader, marker, shared);
            let solution = match grader.task().solution(files) {
                Ok(solution) => solution,
                Err(rejection) => {
                    score = score.filter(|_| matches!(rejection, Rejection::Error(_)));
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
            let earned = grade.measure.is_exact().then(|| marker.mark(&grader, &solution, &grade).score).flatten();
            score = score.zip(earned).map(|(sum, it)| sum + it * self.exercise.parts[part].points.to_f64() / points);
            let is_worth_a_table = grade.verdict == Verdict::Wrong && (is_settled || share >= 1.0);
            let hinter = hinter.up_to(if is_worth_a_table { Rung::Inputs } else { Rung::Bar });
            let previous = previous.get(part).and_then(Option::as_ref).map(Previous::Summary);
            hints.push(hinter.hint(Attempt { solution: &solution, grade: &grade }, previous));
        }
        Ok(Glance { advice: Advice::new(self.exercise, hints), is_settled, score })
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

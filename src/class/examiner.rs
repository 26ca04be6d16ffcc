//! Everything that is found out about one submission, and what the whole class shares to find it.

use std::borrow::Cow;

use rug::Rational;

use super::exact::Exact;
use super::results::{Assessment, Finding, Outline, Verdict, Witness};
use super::store::{self, Key, Store};
use super::{Options, guarded};
use crate::exercise::{Exercise, ExerciseError, Part};
use crate::grade::{self, Broken, Grader, InputSet};
use crate::intake::Submission;
use crate::java::{Rejection, SourceFile};

pub struct Examiner<'a> {
    exercise: &'a Exercise,
    benches: Vec<Bench<'a>>,
    pub outlines: Vec<Outline>,
    pub store: Store,
}

/// What grades one part.
struct Bench<'a> {
    part: &'a Part,
    grader: Grader,
}

impl<'a> Examiner<'a> {
    pub fn new(exercise: &'a Exercise, options: &Options) -> Result<Examiner<'a>, ExerciseError> {
        let bench =
            |part: &'a Part| Ok(Bench { part, grader: Grader::new(part.task.clone(), options.settings.clone())? });
        let benches = exercise.parts.iter().map(bench).collect::<Result<Vec<_>, Broken>>();
        let benches = benches.map_err(|broken| exercise.error_at(&broken.key, broken.message))?;
        let points: Rational = exercise.parts.iter().map(|part| &part.points).sum();
        let outline = |bench: &Bench| Outline {
            name: bench.part.name.clone(),
            weight: bench.part.points.clone() / &points,
            inputs: bench.grader.size().into(),
            bounds: bench.part.task.bounds(),
        };
        let settings = format!("{:?}", (options.settings.budget, options.settings.count.slicing));
        let context = store::key([exercise.fingerprint().as_slice(), settings.as_bytes()]);
        let store = options.cache.as_ref().map(|folder| Store::open(folder, context)).unwrap_or_default();
        Ok(Examiner { exercise, outlines: benches.iter().map(outline).collect(), benches, store })
    }

    pub fn graders(&self) -> impl Iterator<Item = &Grader> {
        self.benches.iter().map(|bench| &bench.grader)
    }

    /// Also gives the failing inputs of each part, if the submission is wrong and they had to be worked out.
    pub fn assess(
        &self,
        key: Key,
        submission: &Submission,
    ) -> Result<(Assessment, Option<Vec<InputSet>>), ExerciseError> {
        let beyond_us = |message| vec![Finding::rejected(Verdict::Unsupported, message, None); self.benches.len()];
        let files = anonymous(&submission.files);
        let examine =
            || self.benches.iter().map(|bench| bench.examine(&files)).collect::<Result<(Vec<_>, Vec<_>), _>>();
        let (parts, sets) = match submission.refusal.clone().map(beyond_us).or_else(|| self.store.get(key)) {
            Some(parts) => (parts, None),
            None => match guarded(examine) {
                Ok(Ok((parts, sets))) => (self.store.put(key, parts), sets.into_iter().collect()),
                Ok(Err(broken)) => return Err(self.exercise.error_at(&broken.key, broken.message)),
                Err(fault) => {
                    (beyond_us(format!("an internal error of howwrong, and no fault of this code: {fault}")), None)
                }
            },
        };
        let assessment = Assessment::new(parts, &self.outlines);
        let sets = sets.filter(|_| assessment.overall.verdict == Verdict::Wrong);
        Ok((assessment, sets))
    }

    pub fn failing_sets(&self, files: &[SourceFile]) -> Option<Vec<InputSet>> {
        let files = anonymous(files);
        let failing = |grader: &Grader| Some(grader.grade(&grader.task().solution(&files).ok()?).ok()?.failing);
        self.graders().map(failing).collect()
    }
}

/// A lone file is often named after its student, and its result is shared with whoever handed in the same.
fn anonymous(files: &[SourceFile]) -> Cow<'_, [SourceFile]> {
    match files {
        [only] => vec![SourceFile { name: "Main.java".into(), text: only.text.clone() }].into(),
        several => several.into(),
    }
}

impl Bench<'_> {
    fn examine(&self, files: &[SourceFile]) -> Result<(Finding, Option<InputSet>), Broken> {
        let solution = match self.part.task.solution(files) {
            Ok(solution) => solution,
            Err(Rejection::Error(why)) => {
                return Ok((Finding::rejected(Verdict::CompileError, why.message, Some(why.span)), None));
            }
            Err(Rejection::Unsupported(why)) => {
                return Ok((Finding::rejected(Verdict::Unsupported, why.message, Some(why.span)), None));
            }
        };
        let grade = self.grader.grade(&solution)?;
        let verdict = match &grade.verdict {
            grade::Verdict::Correct => Verdict::Correct,
            grade::Verdict::Wrong => Verdict::Wrong,
            grade::Verdict::Undecided => Verdict::Undecided,
            grade::Verdict::Unsupported { message } => {
                return Ok((Finding::rejected(Verdict::Unsupported, message.clone(), None), None));
            }
        };
        let counts = self.grader.path_counts(&solution, &grade);
        let finding = Finding {
            verdict,
            problem: None,
            note: solution.note.clone(),
            failing: Some((&grade.measure).into()),
            witness: grade.witness.as_ref().map(|replay| Witness::new(&self.part.task, replay)),
            exact_within: grade.exact_within.clone(),
            paths: counts.paths,
            illegal_paths: counts.illegal_paths,
            failing_paths: counts.failing_paths.map(|counts| counts.into_iter().map(Exact).collect()),
            score: None,
            reasons: Vec::new(),
        };
        Ok((finding, Some(grade.failing)))
    }
}

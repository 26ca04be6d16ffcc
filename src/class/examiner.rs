//! Everything that is found out about one submission, and what the whole class shares to find it.

use std::borrow::Cow;

use rug::Rational;

use super::exact::Exact;
use super::results::{Assessment, Detail, Finding, Outline, Verdict, Witness};
use super::store::{self, Key, Store};
use super::{Depth, Options, guarded, picture};
use crate::exercise::policy::Rung;
use crate::exercise::{Exercise, ExerciseError, Part};
use crate::grade::{self, Broken, Grader, InputSet};
use crate::hint::quality::Quality;
use crate::hint::{Attempt, Hint, Hinter, Previous, region};
use crate::inspect::Code;
use crate::intake::Submission;
use crate::java::{Rejection, SourceFile};
use crate::mark::Marker;

pub struct Examiner<'a> {
    exercise: &'a Exercise,
    benches: Vec<Bench<'a>>,
    pub outlines: Vec<Outline>,
    pub store: Store,
}

/// What grades one part.
struct Bench<'a> {
    exercise: &'a Exercise,
    part: &'a Part,
    position: usize,
    depth: &'a Depth,
    grader: Grader,
    marker: Marker,
}

impl<'a> Examiner<'a> {
    pub fn new(exercise: &'a Exercise, options: &'a Options) -> Result<Examiner<'a>, ExerciseError> {
        let bench = |(position, part): (usize, &'a Part)| {
            let grader = Grader::new(part.task.clone(), options.settings.clone())?;
            let marker = Marker::new(exercise, part, &grader)?;
            Ok(Bench { exercise, part, position, depth: &options.depth, grader, marker })
        };
        let benches = exercise.parts.iter().enumerate().map(bench).collect::<Result<Vec<_>, Broken>>();
        let benches = benches.map_err(|broken| exercise.error_at(&broken.key, broken.message))?;
        let points: Rational = exercise.parts.iter().map(|part| &part.points).sum();
        let outline = |bench: &Bench| Outline {
            name: bench.part.name.clone(),
            weight: bench.part.points.clone() / &points,
            inputs: bench.grader.size().into(),
            bounds: bench.part.task.bounds(),
        };
        let settings = format!("{:?}", (options.settings.budget, options.settings.count.slicing, &options.depth));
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
        let files = anonymous(&submission.files);
        let examine =
            || self.benches.iter().map(|bench| bench.examine(&files)).collect::<Result<(Vec<_>, Vec<_>), _>>();
        let every_part = |finding| vec![finding; self.benches.len()];
        let refused =
            submission.refusal.clone().map(|why| every_part(Finding::rejected(Verdict::Unsupported, why, None)));
        let (parts, sets) = match refused.or_else(|| self.store.get(key)) {
            Some(parts) => (parts, None),
            None => match or_our_fault(examine) {
                Ok(Ok((parts, sets))) => (self.store.put(key, parts), sets.into_iter().collect()),
                Ok(Err(broken)) => return Err(self.exercise.error_at(&broken.key, broken.message)),
                Err(finding) => (every_part(*finding), None),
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

fn or_our_fault<T>(work: impl FnOnce() -> T) -> Result<T, Box<Finding>> {
    guarded(work).map_err(|fault| {
        let message = format!("an internal error of howwrong, and no fault of this code: {fault}");
        Finding::rejected(Verdict::Unsupported, message, None).into()
    })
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
            Err(rejection) => return Ok((self.rejected(&rejection, files), None)),
        };
        let grade = self.grader.grade(&solution)?;
        let attempt = Attempt { solution: &solution, grade: &grade };
        let mut finding = match &grade.verdict {
            grade::Verdict::Correct => self.counted(Verdict::Correct, attempt),
            grade::Verdict::Wrong => self.counted(Verdict::Wrong, attempt),
            grade::Verdict::Undecided => self.counted(Verdict::Undecided, attempt),
            grade::Verdict::Unsupported { message } => Finding::rejected(Verdict::Unsupported, message.clone(), None),
        };
        // A fault of ours in a hint costs the hint, not the mark.
        finding.detail = guarded(|| self.detail(attempt, &finding)).ok().flatten().map(Box::new);
        let is_counted = finding.failing.is_some();
        Ok((finding, is_counted.then_some(grade.failing)))
    }

    fn rejected(&self, rejection: &Rejection, files: &[SourceFile]) -> Finding {
        let verdict =
            if matches!(rejection, Rejection::Error(_)) { Verdict::CompileError } else { Verdict::Unsupported };
        let why = rejection.diagnostic();
        let hint = (!matches!(self.depth, Depth::Marks)).then(|| self.hinter().rejected(rejection, files));
        Finding {
            detail: hint.map(|hint| hint_alone(hint).into()),
            ..Finding::rejected(verdict, why.message.clone(), Some(why.span))
        }
    }

    fn counted(&self, verdict: Verdict, Attempt { solution, grade }: Attempt) -> Finding {
        let counts = self.grader.path_counts(solution, grade);
        let witness = grade.witness.as_ref().filter(|_| verdict == Verdict::Wrong);
        let mark = self.marker.mark(&self.grader, solution, grade);
        Finding {
            verdict,
            problem: None,
            note: solution.note.clone(),
            failing: Some((&grade.measure).into()),
            witness: witness.map(|replay| Witness::new(&self.part.task, replay)),
            exact_within: grade.exact_within.clone(),
            paths: counts.paths,
            illegal_paths: counts.illegal_paths,
            failing_paths: counts.failing_paths.map(|counts| counts.into_iter().map(Exact).collect()),
            score: mark.score,
            reasons: mark.steps,
            broken_rules: mark.broken_rules,
            detail: None,
        }
    }

    fn hinter(&self) -> Hinter<'_> {
        Hinter::new(self.exercise, &self.grader, &self.marker)
    }

    fn detail(&self, attempt: Attempt, finding: &Finding) -> Option<Detail> {
        match self.depth {
            Depth::Marks => None,
            Depth::Pages => Some(self.page_detail(attempt, finding)),
            Depth::Feedback(earlier) => {
                let previous = earlier.get(self.position).and_then(Option::as_ref).map(Previous::Summary);
                Some(hint_alone(self.hinter().hint(attempt, previous)))
            }
        }
    }

    fn page_detail(&self, attempt: Attempt, finding: &Finding) -> Detail {
        let quality = (finding.verdict == Verdict::Correct).then(|| Quality::of(&self.grader, attempt));
        let hint = self.hinter().hint_knowing(attempt, None, quality.clone());
        let mut detail = Detail { quality, ..hint_alone(hint) };
        let Attempt { solution, grade } = attempt;
        match finding.verdict {
            // A picture tells as much as the region does.
            Verdict::Wrong if detail.hint.rung >= Rung::Region => {
                detail.picture = picture::draw(&self.grader, solution, grade, finding.paths);
            }
            Verdict::Wrong => {
                detail.region =
                    region::describe(&self.grader, &Code::of(solution), grade, &self.exercise.policy.wording);
            }
            _ => {}
        }
        detail
    }
}

fn hint_alone(hint: Hint) -> Detail {
    Detail { region: hint.region.clone(), hint, picture: None, quality: None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_our_fault_and_gives_no_mark() {
        let finding = or_our_fault(|| Vec::<u8>::new()[3]).unwrap_err();
        let message = finding.problem.unwrap().message;
        assert_eq!((finding.verdict, finding.score), (Verdict::Unsupported, None));
        assert!(message.starts_with("an internal error of howwrong") && message.contains("index out of bounds"));
    }
}

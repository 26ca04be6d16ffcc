//! Everything that is found out about one submission, and what the whole class shares to find it.

use std::borrow::Cow;
use std::convert::Infallible;
use std::sync::OnceLock;

use rug::Rational;

use super::exact::Exact;
use super::merit::{Merit, Yardstick};
use super::results::{Detail, Finding, Outline, Verdict, Witness};
use super::{Depth, guarded, picture};
use crate::budget::Work;
use crate::exercise::policy::Rung;
use crate::exercise::{Exercise, ExerciseError, Part, Solution};
use crate::grade::{self, Broken, Grader, InputSet, Lookalikes, PathCounts, Settings};
use crate::hint::{Attempt, Donor, Hint, Hinter, Previous, Shared};
use crate::inspect::Code;
use crate::java::{Rejection, SourceFile};
use crate::junit::Suite;
use crate::mark::Marker;
use crate::worker::optional_stage;

/// For a page's repair, besides a few times the work of grading. `repairs` searches again where this finds none.
const FIRST_SEARCH: Work = 30_000_000;

pub struct Examiner<'a> {
    exercise: &'a Exercise,
    examiners: Vec<PartExaminer<'a>>,
    tests: Suite,
}

/// What grades one part.
struct PartExaminer<'a> {
    exercise: &'a Exercise,
    part: &'a Part,
    position: usize,
    depth: &'a Depth,
    grader: Grader,
    marker: Marker,
    shared: Shared,
    classmates: OnceLock<Vec<Donor>>,
    yardstick: OnceLock<Yardstick>,
    path_counts: Lookalikes<PathCounts>,
}

impl<'a> Examiner<'a> {
    pub fn new(exercise: &'a Exercise, settings: &Settings, depth: &'a Depth) -> Result<Examiner<'a>, ExerciseError> {
        let examiner = |(position, part): (usize, &'a Part)| {
            let grader = Grader::new(part.task.clone(), settings.clone())?;
            let marker = Marker::new(exercise, part, &grader)?;
            Ok(PartExaminer {
                exercise,
                part,
                position,
                depth,
                grader,
                marker,
                shared: Shared::default(),
                classmates: OnceLock::new(),
                yardstick: OnceLock::new(),
                path_counts: Lookalikes::new(PathCounts::bytes),
            })
        };
        let examiners = exercise.parts.iter().enumerate().map(examiner).collect::<Result<Vec<_>, Broken>>();
        let examiners = examiners.map_err(|broken| exercise.error_at(&broken.key, broken.message))?;
        Ok(Examiner { exercise, examiners, tests: Suite::new(&exercise.tests(), &exercise.parts[0].task) })
    }

    pub fn outlines(&self) -> Vec<Outline> {
        let points: Rational = self.exercise.parts.iter().map(|part| &part.points).sum();
        let outline = |examiner: &PartExaminer| Outline {
            name: examiner.part.name.clone(),
            weight: examiner.part.points.clone() / &points,
            inputs: examiner.grader.size().into(),
            bounds: examiner.grader.bounds(),
        };
        self.examiners.iter().map(outline).collect()
    }

    pub fn graders(&self) -> impl Iterator<Item = &Grader> {
        self.examiners.iter().map(|examiner| &examiner.grader)
    }

    /// A finding for each part, and its failing inputs if they were counted.
    pub fn examine(&self, files: &[SourceFile]) -> Result<(Vec<Finding>, Vec<Option<InputSet>>), ExerciseError> {
        let files = anonymous(files);
        let examined =
            self.examiners.iter().map(|examiner| examiner.examine(&files)).collect::<Result<(Vec<_>, Vec<_>), _>>();
        let (mut parts, sets) = examined.map_err(|broken| self.exercise.error_at(&broken.key, broken.message))?;
        let mut tasks = self.graders().map(Grader::task).zip(&mut parts).filter(|_| self.tests.len() > 0);
        if let Some((task, solution, finding)) =
            tasks.find_map(|(task, it)| Some((task, task.solution(&files).ok()?, it)))
        {
            finding.tests = self.tests.run(task, &solution);
        }
        Ok((parts, sets))
    }

    /// For each part that has one in `details`, the same with a better hint on where to look, if one is found.
    pub fn repair(
        &self,
        files: &[SourceFile],
        details: &[Option<Detail>],
        classmates: &[&[SourceFile]],
        work: Work,
    ) -> Vec<Option<Detail>> {
        let files = anonymous(files);
        self.examiners
            .iter()
            .zip(details)
            .map(|(examiner, detail)| examiner.repair(&files, detail.as_ref()?, classmates, work))
            .collect()
    }

    pub fn failing_sets(&self, files: &[SourceFile]) -> Vec<Option<InputSet>> {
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

impl PartExaminer<'_> {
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
        let detail = || guarded(|| self.detail(attempt, &finding)).ok().flatten();
        finding.detail = optional_stage("hints", detail).flatten().map(Box::new);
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
        let count = || Ok::<_, Infallible>(self.grader.path_counts(solution, grade));
        let Ok(counts) = self.path_counts.get_or_find(self.grader.likeness(solution), count);
        let witness = grade.witness.as_ref().filter(|_| verdict == Verdict::Wrong);
        let reworded = self.marker.reworded(&self.grader, solution, grade);
        let mark = self.marker.mark(&self.grader, solution, grade);
        Finding {
            verdict,
            problem: None,
            notes: solution.note.iter().chain(&grade.notes).cloned().collect(),
            shown: grade.shown.clone(),
            is_only_slow: grade.is_only_slow,
            wording: reworded.iter().flat_map(|found| found.differences.clone()).collect(),
            is_only_wording: reworded.is_some_and(|found| found.is_all()),
            failing: Some((&grade.measure).into()),
            fingerprint: witness.and_then(|_| grade.failing.fingerprint()),
            witness: witness.map(|replay| Witness::new(&self.part.task, replay)),
            exact_within: grade.exact_within.clone(),
            engines: grade.engines.clone(),
            counters: grade.counters.clone(),
            paths: counts.paths,
            illegal_paths: counts.illegal_paths,
            failing_paths: counts.failing_paths.map(|counts| counts.into_iter().map(Exact).collect()),
            merit: (verdict == Verdict::Correct).then(|| self.merit(solution, counts.paths.is_some())),
            score: mark.score,
            suggested_score: mark.suggested_score,
            is_score_provisional: mark.is_provisional,
            score_range: mark.range,
            reasons: mark.steps,
            broken_rules: mark.broken_rules,
            tests: Vec::new(),
            detail: None,
        }
    }

    fn repair(
        &self,
        files: &[SourceFile],
        detail: &Detail,
        classmates: &[&[SourceFile]],
        work: Work,
    ) -> Option<Detail> {
        let (task, hinter) = (self.grader.task(), self.hinter());
        let donor = |files: &&[SourceFile]| hinter.donor(&task.solution(files).ok()?);
        let classmates = self.classmates.get_or_init(|| classmates.iter().filter_map(donor).collect());
        let solution = task.solution(files).ok()?;
        let attempt = Attempt { solution: &solution, grade: &self.grader.grade(&solution).ok()? };
        let hint = hinter.among(classmates).repairing_within(work).located_again(attempt, detail.hint.clone());
        let is_better = !hint.rewrites.is_empty() || detail.hint.suspects.is_empty() && !hint.suspects.is_empty();
        is_better.then(|| Detail { repair: hint.rewrites.clone(), hint, ..detail.clone() })
    }

    fn merit(&self, solution: &Solution, has_listed_paths: bool) -> Merit {
        let (yardstick, policy) = (self.yardstick.get_or_init(|| Yardstick::new(&self.grader)), &self.exercise.policy);
        yardstick.measure(&self.grader, solution, has_listed_paths, &policy.rank_by, &policy.wording)
    }

    fn hinter(&self) -> Hinter<'_> {
        Hinter::new(self.exercise, &self.grader, &self.marker, &self.shared)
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
        let hinter = self.hinter().repairing_within(FIRST_SEARCH + 4 * attempt.grade.work);
        let counts = PathCounts { paths: finding.paths, illegal_paths: finding.illegal_paths, failing_paths: None };
        let mut detail = hint_alone(hinter.hint_knowing(attempt, None, Some(counts)));
        let Attempt { solution, grade } = attempt;
        match finding.verdict {
            // A picture tells as much as the region does.
            Verdict::Wrong if detail.hint.rung >= Rung::Region => {
                detail.picture = picture::draw(&self.grader, solution, grade, finding.paths);
            }
            Verdict::Wrong => {
                detail.region = self.hinter().region(&Code::of(solution), grade);
            }
            _ => {}
        }
        detail
    }
}

fn hint_alone(hint: Hint) -> Detail {
    Detail { region: hint.region.clone(), repair: hint.rewrites.clone(), hint, picture: None }
}

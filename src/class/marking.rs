//! The questions that grading a class comes down to, and who answers them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Depth;
use super::examiner::Examiner;
use super::results::{Detail, Finding, Outline, Verdict};
use crate::exercise::{Exercise, ExerciseError};
use crate::grade::{InputSet, Settings};
use crate::java::SourceFile;
use crate::worker::{Assignment, Service};

/// How much of a process's memory may hold failing inputs until groups are found. Beyond it, they are worked out again.
const MAX_KEPT_BYTES: usize = 64 << 20;

/// Sets that were too hard to count are seldom proved equal, unless that is plain.
const SCALE_FOR_UNCOUNTED: f64 = 0.05;

#[derive(Clone, Serialize, Deserialize)]
pub struct Work {
    /// Its position among the class's different submissions.
    pub number: usize,
    pub files: Vec<SourceFile>,
}

#[derive(Serialize, Deserialize)]
pub enum Question {
    Outlines,
    Findings(Work),
    /// Better details for those of a submission's parts that are given, if a longer search finds a repair. The
    /// classmates are the same each time that it is asked.
    Repairs {
        work: Work,
        parts: Vec<Option<Detail>>,
        classmates: Vec<Work>,
        effort: u64,
    },
    /// Whether two wrong submissions are proved to fail on the same inputs of one part.
    FailAlike {
        leader: Work,
        other: Work,
        part: usize,
        have_equal_counts: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Outlines(Vec<Outline>),
    Findings(Vec<Finding>),
    Repairs(Vec<Option<Detail>>),
    FailAlike(bool),
}

/// Answers from any number of threads. No answer depends on what was asked before.
pub struct Respondent<'a> {
    examiner: Examiner<'a>,
    kept: Mutex<Kept>,
}

/// The failing inputs of each part of a submission that was counted.
type Failing = Arc<[Option<InputSet>]>;

#[derive(Default)]
struct Kept {
    by_number: FxHashMap<usize, Failing>,
    bytes: usize,
    /// Kept whatever its size, since it is compared with many others in a row.
    leader: Option<(usize, Failing)>,
}

/// A [`Respondent`] in a worker.
pub struct Marking;

impl Service for Marking {
    const NAME: &str = "class";
    type Setup = (Assignment, Depth);
    type Request = Question;
    type Answer = Result<Answer, ExerciseError>;

    fn serve(
        (assignment, depth): Self::Setup,
        questions: impl Iterator<Item = Question>,
        reply: impl Fn(Self::Answer),
    ) {
        let opened = assignment.open();
        let opened = opened.as_ref().map_err(Clone::clone);
        let respondent = opened.and_then(|(exercise, settings)| Respondent::new(exercise, settings, &depth));
        for question in questions {
            reply(respondent.as_ref().map_err(Clone::clone).and_then(|it| it.answer(&question)));
        }
    }
}

impl<'a> Respondent<'a> {
    pub fn new(exercise: &'a Exercise, settings: &Settings, depth: &'a Depth) -> Result<Respondent<'a>, ExerciseError> {
        Ok(Respondent { examiner: Examiner::new(exercise, settings, depth)?, kept: Mutex::default() })
    }

    pub fn answer(&self, question: &Question) -> Result<Answer, ExerciseError> {
        Ok(match question {
            Question::Outlines => Answer::Outlines(self.examiner.outlines()),
            Question::Findings(work) => {
                let (findings, failing) = self.examiner.examine(&work.files)?;
                if findings.iter().any(|part| part.verdict == Verdict::Wrong) {
                    self.kept().add(work.number, failing.into());
                }
                Answer::Findings(findings)
            }
            Question::Repairs { work, parts, classmates, effort } => {
                let classmates: Vec<&[SourceFile]> = classmates.iter().map(|classmate| &classmate.files[..]).collect();
                Answer::Repairs(self.examiner.repair(&work.files, parts, &classmates, *effort))
            }
            Question::FailAlike { leader, other, part, have_equal_counts } => {
                Answer::FailAlike(self.fail_alike(leader, other, *part, *have_equal_counts).unwrap_or(false))
            }
        })
    }

    fn fail_alike(&self, leader: &Work, other: &Work, part: usize, have_equal_counts: bool) -> Option<bool> {
        let first = self.failing(leader);
        self.kept().leader = Some((leader.number, first.clone()));
        let second = self.failing(other);
        let scale = if have_equal_counts { 1.0 } else { SCALE_FOR_UNCOUNTED };
        let (grader, a, b) = (self.examiner.graders().nth(part)?, first[part].as_ref()?, second[part].as_ref()?);
        let is_within = |a, b| grader.scaled(scale).is_empty(&grader.without(a, b)) == Some(true);
        Some(is_within(a, b) && (have_equal_counts || is_within(b, a)))
    }

    /// Grades it again if its failing inputs are not kept here.
    fn failing(&self, work: &Work) -> Failing {
        let kept = self.kept().get(work.number);
        kept.unwrap_or_else(|| self.examiner.failing_sets(&work.files).into())
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Kept {
    fn add(&mut self, number: usize, failing: Failing) {
        let bytes = self.bytes + failing.iter().flatten().map(InputSet::bytes).sum::<usize>();
        if bytes <= MAX_KEPT_BYTES {
            self.by_number.insert(number, failing);
            self.bytes = bytes;
        }
    }

    fn get(&self, number: usize) -> Option<Failing> {
        let leader = self.leader.as_ref().filter(|(leader, _)| *leader == number).map(|(_, failing)| failing);
        leader.or(self.by_number.get(&number)).cloned()
    }
}

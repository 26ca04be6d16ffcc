//! What to tell a student about an attempt: how close it is, whether it is closer than the last, and, as far as the
//! teacher allows, where it goes wrong. Nothing here quotes the reference.

mod blame;
mod blameless;
mod classics;
mod effort;
mod evidence;
mod examples;
pub mod history;
mod progress;
pub mod quality;
pub mod region;
mod repair;
mod repairs;
mod special_cases;
mod tutor;

use rug::Rational;
use serde::{Deserialize, Serialize};

pub use self::blame::Suspect;
pub use self::classics::Finding;
use self::effort::Effort;
use self::evidence::Evidence;
pub use self::examples::Example;
pub use self::progress::{Change, Summary, Trend};
use self::quality::Quality;
use self::region::Region;
pub use self::repair::Repair;
pub use self::tutor::{Advice, Tutor};
use crate::exercise::policy::{Rung, Wording};
use crate::exercise::{Exercise, Solution};
use crate::grade::{Grade, Grader, Verdict};
use crate::inspect::Code;
use crate::java::{Rejection, SourceFile};
use crate::mark::Marker;
use crate::words::{brief, printable};

/// Gives hints on one part of an exercise.
#[derive(Clone, Copy)]
pub struct Hinter<'a> {
    grader: &'a Grader,
    marker: &'a Marker,
    wording: &'a Wording,
    rung: Rung,
}

#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub solution: &'a Solution,
    pub grade: &'a Grade,
}

/// The attempt to compare with.
#[derive(Clone, Copy)]
pub enum Previous<'a> {
    Attempt(Attempt<'a>),
    /// Enough for the trend, but not to say what was fixed and what broke.
    Summary(&'a Summary),
}

/// Sentences mark code with `backticks`. Whatever is above [`Hint::rung`] is empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub verdict: Standing,
    /// From 0 to 1, and 1 only for a correct solution.
    pub progress: f64,
    pub trend: Option<Trend>,
    /// How far the bar has moved since the previous attempt.
    pub gain: Option<f64>,
    /// The headline.
    pub message: String,
    /// Why the attempt could not be judged, with its source line.
    pub problem: Option<String>,
    /// On how many inputs it is wrong.
    pub count: Option<String>,
    pub bounds: String,
    pub change: Option<Change>,
    pub broken_rules: Vec<String>,
    pub rung: Rung,
    pub examples: Vec<Example>,
    pub cases: Vec<FailedCase>,
    pub region: Option<Region>,
    /// The likeliest first.
    pub suspects: Vec<Suspect>,
    pub findings: Vec<Finding>,
    pub edit: Option<Repair>,
    /// For a correct solution: its paths, steps and dead branches.
    pub remarks: Vec<String>,
    /// What to keep for comparing the next attempt with. Only a counted attempt has one.
    pub summary: Option<Summary>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Correct,
    Wrong,
    CompileError,
    Unsupported,
    Undecided,
}

/// A named case in which some input fails.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailedCase {
    pub name: String,
    pub text: String,
    /// The teacher's own words.
    pub hint: Option<String>,
}

impl<'a> Hinter<'a> {
    pub fn new(exercise: &'a Exercise, grader: &'a Grader, marker: &'a Marker) -> Hinter<'a> {
        Hinter { grader, marker, wording: &exercise.policy.wording, rung: exercise.policy.rung }
    }

    /// Discloses no more than `rung`, nor than the teacher allows.
    pub fn up_to(self, rung: Rung) -> Hinter<'a> {
        Hinter { rung: self.rung.min(rung), ..self }
    }

    /// The hint for files that could not be compiled.
    pub fn rejected(&self, rejection: &Rejection, files: &[SourceFile]) -> Hint {
        let (standing, key) = match rejection {
            Rejection::Error(_) => (Standing::CompileError, "compile_error"),
            Rejection::Unsupported(_) => (Standing::Unsupported, "unsupported"),
        };
        Hint { problem: Some(rejection.diagnostic().render(files)), ..self.plain(standing, key) }
    }

    pub fn hint(&self, attempt: Attempt, previous: Option<Previous>) -> Hint {
        self.hint_knowing(attempt, previous, None)
    }

    /// Takes the quality of a correct attempt from a caller that has worked it out anyway.
    pub fn hint_knowing(&self, attempt: Attempt, previous: Option<Previous>, quality: Option<Quality>) -> Hint {
        let standing = match &attempt.grade.verdict {
            Verdict::Correct => Standing::Correct,
            Verdict::Wrong => Standing::Wrong,
            Verdict::Undecided => return self.undecided(attempt),
            Verdict::Unsupported { message } => {
                return Hint { problem: Some(printable(message)), ..self.plain(Standing::Unsupported, "unsupported") };
            }
        };
        let code = Code::of(attempt.solution);
        let mut hint = self.plain(standing, "solved");
        hint.broken_rules = self.marker.broken_rules(attempt.solution);
        progress::report(self, &code, attempt.grade, previous, &mut hint);
        match standing {
            Standing::Correct if self.rung > Rung::Bar => {
                let quality = quality.unwrap_or_else(|| Quality::of(self.grader, attempt));
                hint.remarks = quality.remarks(self.grader, self.wording, self.rung);
            }
            Standing::Wrong if self.rung > Rung::Bar => self.disclose(&code, attempt.grade, &mut hint),
            _ => {}
        }
        hint
    }

    fn disclose(&self, code: &Code, grade: &Grade, hint: &mut Hint) {
        let region =
            || (self.rung >= Rung::Region).then(|| region::describe(self.grader, code, grade, self.wording))?;
        let (region, ()) = rayon::join(region, || self.examine(code, grade, hint));
        hint.region = region;
    }

    fn examine(&self, code: &Code, grade: &Grade, hint: &mut Hint) {
        let grader = self.grader.scaled(effort::SCALE);
        let evidence = Evidence::gather(&grader, code, grade, self.wording);
        hint.examples = examples::choose(&evidence);
        hint.cases = self.failed_cases(grade);
        if self.rung >= Rung::Lines {
            let ranking = blame::rank(&evidence);
            let fix = (self.rung >= Rung::Edit).then(|| repair::search(&evidence, &ranking)).flatten();
            hint.findings = classics::find(&evidence, fix.as_ref());
            hint.edit = fix.map(|fix| fix.report(&evidence));
            hint.suspects = blame::report(&evidence, &ranking);
        }
    }

    fn failed_cases(&self, grade: &Grade) -> Vec<FailedCase> {
        let mut effort = Effort::new(self.grader, effort::CASES);
        let mut failed = Vec::new();
        for case in &self.marker.cases {
            let Some(failing) = effort.measure(&self.grader.both(&case.inputs, &grade.failing)) else { break };
            if failing.lower > 0 {
                let key =
                    if failing.is_exact() && case.size.is_exact() { "case_fails" } else { "case_fails_somewhere" };
                let share = Rational::from((failing.value(), case.size.value().max(&failing.lower)));
                let (failing, total) = (brief(&failing.lower), brief(&case.size.lower));
                let text = self.wording.say(key, &[("name", &case.name), ("failing", &failing), ("total", &total)]);
                failed.push((share, FailedCase { name: case.name.clone(), text, hint: case.hint.clone() }));
            }
        }
        // A case that the failures only brush against is not the lead.
        let most = failed.iter().map(|(share, _)| share.clone()).max().unwrap_or_default();
        let keep_lead = |(share, case): (Rational, FailedCase)| FailedCase {
            hint: case.hint.filter(|_| share * 2 >= most),
            ..case
        };
        failed.into_iter().map(keep_lead).collect()
    }

    fn undecided(&self, attempt: Attempt) -> Hint {
        let progress = progress::bar(self, &attempt.grade.measure.share.high);
        Hint {
            progress,
            broken_rules: self.marker.broken_rules(attempt.solution),
            ..self.plain(Standing::Undecided, "undecided")
        }
    }

    fn plain(&self, verdict: Standing, headline: &str) -> Hint {
        Hint {
            verdict,
            progress: 0.0,
            trend: None,
            gain: None,
            message: self.wording.say(headline, &[]),
            problem: None,
            count: None,
            bounds: self.wording.say("bounds", &[("bounds", &self.grader.task().bounds().join("; "))]),
            change: None,
            broken_rules: Vec::new(),
            rung: self.rung,
            examples: Vec::new(),
            cases: Vec::new(),
            region: None,
            suspects: Vec::new(),
            findings: Vec::new(),
            edit: None,
            remarks: Vec::new(),
            summary: None,
        }
    }
}

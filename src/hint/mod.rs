//! What to tell a student about an attempt: how close it is, whether it is closer than the last, and, as far as the
//! teacher allows, where it goes wrong. Nothing here quotes the reference.

mod amount;
mod asserted;
mod chosen;
mod classics;
mod debug;
mod effort;
mod evidence;
mod examples;
pub mod history;
mod memorised;
mod progress;
pub mod quality;
pub mod region;
mod repair;
mod special_cases;
mod suspects;
mod tutor;
pub mod walkthrough;
mod wording;

use std::sync::OnceLock;

use rug::Rational;
use serde::{Deserialize, Serialize};

pub use self::chosen::read_input;
pub use self::classics::Finding;
use self::effort::Effort;
pub use self::effort::REPAIR as REPAIR_WORK;
use self::evidence::Evidence;
pub use self::examples::Example;
pub use self::progress::{Change, Summary, Trend};
use self::quality::Quality;
use self::region::Region;
pub use self::repair::{Donor, Rewrite};
use self::repair::{Donors, Extent};
pub use self::suspects::{Repair, Suspect};
pub use self::tutor::{Advice, Tutor, Unwalkable};
use self::walkthrough::{Walker, Walkthrough};
pub use self::wording::Misprint;
use crate::budget::Work;
use crate::exercise::policy::{Rung, Wording};
use crate::exercise::{Exercise, Files, Solution};
use crate::grade::{Arguments, Grade, Grader, PathCounts, Verdict};
use crate::inspect::Code;
use crate::java::{Rejection, SourceFile};
use crate::mark::Marker;
use crate::words::{brief, printable};

/// The most rows of a walkthrough: within a hint, and where it was asked for.
const ROWS: [usize; 2] = [20, 60];

/// Gives hints on one part of an exercise.
#[derive(Clone, Copy)]
pub struct Hinter<'a> {
    grader: &'a Grader,
    marker: &'a Marker,
    wording: &'a Wording,
    rung: Rung,
    is_a_mystery: bool,
    samples: &'a Files,
    shared: &'a Shared,
    classmates: &'a [Donor],
    repair_work: Work,
}

/// What all the hints on one part of an exercise have in common. The first that needs it works it out.
#[derive(Default)]
pub struct Shared(OnceLock<Donors>);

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
    /// On limits of ours that the verdict rests on.
    #[serde(default)]
    pub notes: Vec<String>,
    pub rung: Rung,
    /// Printed text that is worded differently from what is asked for.
    #[serde(default)]
    pub wording: Vec<Misprint>,
    pub examples: Vec<Example>,
    /// The first of the examples, line by line.
    #[serde(default)]
    pub walkthrough: Option<Walkthrough>,
    pub cases: Vec<FailedCase>,
    pub region: Option<Region>,
    /// In the order of the source.
    pub suspects: Vec<Suspect>,
    pub findings: Vec<Finding>,
    pub edit: Option<Repair>,
    /// The repair itself, for the teacher. It may hold another's code, so it is never written out with the hint.
    #[serde(skip)]
    pub rewrites: Vec<Rewrite>,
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
    pub fn new(exercise: &'a Exercise, grader: &'a Grader, marker: &'a Marker, shared: &'a Shared) -> Hinter<'a> {
        let (wording, rung) = (&exercise.policy.wording, exercise.policy.rung);
        Hinter {
            grader,
            marker,
            wording,
            rung,
            is_a_mystery: exercise.hides_statement,
            samples: &exercise.samples,
            shared,
            classmates: &[],
            repair_work: REPAIR_WORK,
        }
    }

    /// Repairs may borrow from these too.
    pub fn among(self, classmates: &'a [Donor]) -> Hinter<'a> {
        Hinter { classmates, ..self }
    }

    pub fn repairing_within(self, work: Work) -> Hinter<'a> {
        Hinter { repair_work: work.min(REPAIR_WORK), ..self }
    }

    /// Makes a correct solution ready to be borrowed from.
    pub fn donor(&self, solution: &Solution) -> Option<Donor> {
        self.donors().prepare(self.grader, solution)
    }

    fn donors(&self) -> &'a Donors {
        self.shared.0.get_or_init(|| Donors::new(self.grader, self.samples))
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

    /// Takes the paths of a correct attempt from a caller that has counted them anyway.
    pub fn hint_knowing(&self, attempt: Attempt, previous: Option<Previous>, paths: Option<PathCounts>) -> Hint {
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
        hint.notes.clone_from(&attempt.grade.notes);
        progress::report(self, &code, attempt.grade, previous, &mut hint);
        match standing {
            Standing::Correct if self.rung > Rung::Bar => {
                let paths = paths.unwrap_or_else(|| self.grader.path_counts(attempt.solution, attempt.grade));
                hint.remarks =
                    Quality::of(self.grader, attempt.solution, &paths).remarks(self.grader, self.wording, self.rung);
            }
            Standing::Wrong if self.rung > Rung::Bar => self.disclose(&code, attempt.grade, &mut hint),
            _ => {}
        }
        hint
    }

    /// A run on an input of the student's choice. The right answer is told only where failing inputs are, and never
    /// where finding the rule is the game.
    pub fn walk(&self, solution: &Solution, input: &Arguments) -> Option<Walkthrough> {
        let is_admitted = self.grader.members(self.grader.domain(), std::slice::from_ref(input)) == [Some(true)];
        let tells_answer = is_admitted && self.rung >= Rung::Inputs && !self.is_a_mystery;
        let (grader, code, wording) = (self.grader, &Code::of(solution), self.wording);
        let mut walkthrough = Walker { grader, code, wording, most_rows: ROWS[1], tells_answer }.walk(input)?;
        if !is_admitted {
            walkthrough.ending += &format!(" {}", wording.say("walk_outside", &[]));
        }
        Some(walkthrough)
    }

    fn disclose(&self, code: &Code, grade: &Grade, hint: &mut Hint) {
        let reworded = self.marker.reworded(self.grader, code.solution, grade);
        hint.wording =
            reworded.iter().flat_map(|it| &it.differences).map(|it| Misprint::new(it, self.wording)).collect();
        let region = || (self.rung >= Rung::Region).then(|| self.region(code, grade))?;
        let (region, ()) = rayon::join(region, || self.examine(code, grade, hint));
        hint.region = region;
    }

    /// Where a wrong attempt fails, apart from its wording.
    pub fn region(&self, code: &Code, grade: &Grade) -> Option<Region> {
        let describe = |grade: &Grade| region::describe(self.grader, code, grade, &self.marker.cases, self.wording);
        match self.marker.reworded(self.grader, code.solution, grade) {
            Some(found) if found.is_all() => None,
            Some(found) => {
                let text = describe(&found.grade)?.text;
                Some(Region { text: self.wording.say("region_of_logic", &[("region", &text)]), ..Region::default() })
            }
            None => describe(grade),
        }
    }

    fn examine(&self, code: &Code, grade: &Grade, hint: &mut Hint) {
        let grader = self.grader.scaled(effort::SCALE);
        let evidence = Evidence::gather(&grader, code, grade, self.wording);
        let shown = self.inputs_to_show(&evidence);
        hint.examples = examples::describe(&evidence, &shown);
        let walker = Walker { grader: &grader, code, wording: self.wording, most_rows: ROWS[0], tells_answer: true };
        // The parameters and one `return` say no more than the table of examples does.
        let is_only_wording = self.marker.reworded(self.grader, code.solution, grade).is_some_and(|it| it.is_all());
        let first = shown.first().filter(|_| !is_only_wording);
        hint.walkthrough = first.and_then(|input| walker.walk(input)).filter(|walk| walk.rows.len() > 2);
        if let Some(summary) = &mut hint.summary {
            summary.exposure.shown = shown;
        }
        hint.cases = self.failed_cases(grade);
        if self.rung >= Rung::Lines {
            self.locate(&evidence, hint);
        }
    }

    /// Where only some inputs are wrong in their logic, those are the ones to look at.
    fn inputs_to_show(&self, evidence: &Evidence) -> Vec<Arguments> {
        match self.marker.reworded(self.grader, evidence.code.solution, evidence.grade) {
            Some(found) if !found.is_all() => examples::among(evidence.grader, &found.grade),
            _ => examples::choose(evidence),
        }
    }

    /// `hint`, with all that it says of where to look worked out anew.
    pub fn located_again(&self, Attempt { solution, grade }: Attempt, mut hint: Hint) -> Hint {
        self.locate(
            &Evidence::gather(&self.grader.scaled(effort::SCALE), &Code::of(solution), grade, self.wording),
            &mut hint,
        );
        hint
    }

    fn locate(&self, evidence: &Evidence, hint: &mut Hint) {
        let fix = repair::search(self.grader, evidence, self.donors(), self.classmates, self.repair_work);
        let reworded = self.marker.reworded(self.grader, evidence.code.solution, evidence.grade);
        // Short of a whole repair, any line but those that print would be a right one.
        if let Some(found) =
            reworded.filter(|it| it.is_all() && fix.as_ref().is_none_or(|fix| fix.extent != Extent::All))
        {
            hint.suspects = wording::suspects(evidence, &found.differences);
            return;
        }
        let shown = fix.as_ref().filter(|_| self.rung >= Rung::Edit);
        hint.suspects = suspects::find(evidence, fix.as_ref(), self.rung);
        hint.findings = classics::find(evidence, shown, !hint.suspects.is_empty());
        hint.edit = shown.and_then(|fix| Repair::of(evidence, fix));
        hint.rewrites = fix.filter(|fix| fix.extent == Extent::All).map(|fix| fix.rewrites).unwrap_or_default();
    }

    /// The failing inputs that a hint on this attempt shows.
    fn shown_inputs(&self, Attempt { solution, grade }: Attempt) -> Vec<Arguments> {
        let (grader, code) = (self.grader.scaled(effort::SCALE), Code::of(solution));
        let is_shown = self.rung >= Rung::Inputs && grade.verdict == Verdict::Wrong;
        if is_shown { self.inputs_to_show(&Evidence::gather(&grader, &code, grade, self.wording)) } else { Vec::new() }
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
                let amount = amount::of(&failing, &case.size, self.wording);
                let (failing, total) = (brief(&failing.lower), brief(&case.size.lower));
                let blanks: [(&str, &dyn std::fmt::Display); 4] =
                    [("name", &case.name), ("amount", &amount), ("failing", &failing), ("total", &total)];
                let text = self.wording.say(key, &blanks);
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
            count: attempt.grade.shown.as_ref().map(|shown| self.wording.say("count_undecided", &[("shown", shown)])),
            notes: attempt.grade.notes.clone(),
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
            bounds: self.wording.say("bounds", &[("bounds", &self.grader.bounds().join("; "))]),
            change: None,
            broken_rules: Vec::new(),
            notes: Vec::new(),
            rung: self.rung,
            wording: Vec::new(),
            examples: Vec::new(),
            walkthrough: None,
            cases: Vec::new(),
            region: None,
            suspects: Vec::new(),
            findings: Vec::new(),
            edit: None,
            rewrites: Vec::new(),
            remarks: Vec::new(),
            summary: None,
        }
    }
}

//! Looks an exercise over: its size, how it will be counted, and what a teacher may not have meant.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rug::Rational;
use serde::Serialize;

use super::unit_tests::{self, TestReview};
use crate::exercise::policy::{Credit, Rule};
use crate::exercise::{Exercise, OutputMode, Part};
use crate::grade::{Broken, Coverage, Grade, Grader, InputSet, Measure, Verdict};
use crate::hint::quality::{Steps, dead_branches};
use crate::inspect::Code;
use crate::ir::simple_name;
use crate::java::jdk;
use crate::junit::Suite;
use crate::mark::Marker;
use crate::mutate::Edits;
use crate::reword::{self, Prompts};
use crate::words::{brief, percent, thousands};

/// How many wrong solutions are graded to see how counting goes.
const TRIALS: usize = 6;
const REFERENCE: &str = "Reference.java";

pub struct Review {
    pub size: Measure,
    pub bounds: Vec<String>,
    pub left_out: Option<Measure>,
    /// The methods that counted the trial solutions.
    pub methods: Vec<&'static str>,
    pub trials: usize,
    pub exact_trials: usize,
    pub most_steps: Steps,
    /// What the best constant answer does, and the share of inputs that it passes.
    pub constant: Option<(String, Rational)>,
    /// The share of inputs that the starter passes.
    pub starter: Option<Rational>,
    /// Otherwise those two shares are estimates.
    pub is_baseline_exact: bool,
    pub cases: Vec<(String, Measure)>,
    pub tests: Option<TestReview>,
    pub warnings: Vec<Warning>,
    /// Keys that the exercise may be better for.
    pub tips: Vec<String>,
}

/// Something that is allowed, but is often a slip.
#[derive(Serialize)]
pub struct Warning {
    pub kind: &'static str,
    /// What was found, and how to mend it.
    pub message: String,
}

pub fn review(exercise: &Exercise, part: &Part, grader: &Grader, marker: &Marker) -> Result<Review, Broken> {
    let reference = &part.task.reference;
    if let Some(rule) = marker.broken_rules(reference).first() {
        let key = if part.rules.forbidden.is_empty() { "require" } else { "forbid" };
        return Err(Broken { key: key.into(), message: format!("the reference itself would be told: {rule}") });
    }
    // Only comparing the reference with something runs it on every input.
    let own_grade = grader.grade(reference)?;
    let fault = match (own_grade.verdict, own_grade.witness) {
        (Verdict::Unsupported { message }, _) => Some(message),
        (Verdict::Wrong, Some(run)) => Some(format!("on {}, it {}", part.task.show(&run.input), run.describe().1)),
        _ => None,
    };
    if let Some(message) = fault {
        return Err(Broken { key: REFERENCE.into(), message });
    }
    let code = Code::of(reference);
    let mut reviewer = Reviewer { grader, code: &code, warnings: Vec::new(), tips: Vec::new() };
    match grader.coverage(reference) {
        Some(coverage) => reviewer.reference(&coverage),
        None => reviewer.warn("unexplored", "The reference could not be followed on every input, so it was not searched for exceptions, overflow or unreached code.".into()),
    }
    let most_steps = Steps::of_reference(grader);
    reviewer.step_limit(most_steps);
    reviewer.baseline(exercise, marker);
    reviewer.cases(exercise, marker);
    reviewer.rules(part);
    reviewer.wording();
    reviewer.comparison();
    let suite = Suite::new(&exercise.tests(), &part.task);
    for problem in suite.problems.iter().filter(|_| std::ptr::eq(part, &exercise.parts[0])) {
        reviewer.warn("tests", format!("Left out of the JUnit tests: {problem}"));
    }
    let trials = reviewer.trials();

    let passing = |grade: &Grade| Rational::from(1) - &grade.measure.share.value;
    let methods: BTreeSet<_> = trials.iter().flat_map(|grade| grade.measure.methods.iter().copied()).collect();
    Ok(Review {
        size: grader.size().clone(),
        bounds: grader.bounds(),
        left_out: grader.left_out().cloned(),
        methods: methods.into_iter().collect(),
        trials: trials.len(),
        exact_trials: trials.iter().filter(|grade| grade.measure.is_exact()).count(),
        most_steps,
        constant: marker.baseline.constant.as_ref().map(|constant| (constant.code.clone(), passing(&constant.grade))),
        starter: marker.baseline.starter.as_ref().map(|starter| passing(&starter.grade)),
        is_baseline_exact: marker.baseline.is_exact(),
        cases: marker.cases.iter().map(|case| (case.name.clone(), case.size.clone())).collect(),
        tests: (suite.len() > 0).then(|| unit_tests::review(&suite, grader, &code)),
        warnings: reviewer.warnings,
        tips: reviewer.tips,
    })
}

/// Whether the JDK has a class of this simple name, and `method` in it or in one of its ancestors.
fn jdk_declares(class: &str, method: Option<&str>) -> bool {
    let mut waiting: Vec<_> =
        jdk::packages_with(class).iter().filter_map(|package| jdk::class(&format!("{package}.{class}"))).collect();
    while let Some(class) = waiting.pop() {
        if method.is_none_or(|method| !class.methods_named(method).is_empty()) {
            return true;
        }
        let parents = class.superclass.iter().chain(&class.interfaces);
        waiting.extend(
            parents.filter_map(|parent| if let jdk::Type::Class(name, ..) = parent { jdk::class(name) } else { None }),
        );
    }
    false
}

struct Reviewer<'a> {
    grader: &'a Grader,
    code: &'a Code<'a>,
    warnings: Vec<Warning>,
    tips: Vec<String>,
}

impl Reviewer<'_> {
    fn warn(&mut self, kind: &'static str, message: String) {
        self.warnings.push(Warning { kind, message });
    }

    /// `21 inputs, such as a = 0`, unless there is none.
    fn some(&self, inputs: &InputSet) -> Option<String> {
        let example = self.grader.task().show(&self.grader.simplest(inputs)?);
        let measure = self.grader.measure(inputs);
        Some(match measure.is_exact() {
            true if measure.lower == 1 => format!("1 input, `{example}`"),
            true => format!("{} inputs, such as `{example}`", brief(&measure.lower)),
            false => format!("some inputs, such as `{example}`"),
        })
    }

    fn reference(&mut self, coverage: &Coverage) {
        for ((class, at), inputs) in &coverage.throws {
            let Some(inputs) = self.some(inputs) else { continue };
            let line = at.map(|at| format!(":{}", at.line)).unwrap_or_default();
            let mend = r#"Students must throw the same there. If that is not meant, add `leave_out = ["throws"]`."#;
            self.warn("throws", format!("{REFERENCE}{line} throws {class} on {inputs}. {mend}"));
        }
        for (&at, inputs) in &coverage.overflows {
            let Some(inputs) = self.some(inputs) else { continue };
            let mend = "If that changes its answer, narrow the bounds or use a wider type.";
            self.warn(
                "overflow",
                format!("{REFERENCE}:{}: `{}` overflows on {inputs}. {mend}", at.line, self.code.quote(at)),
            );
        }
        let mend = "A student could get that part wrong and still be correct: widen the bounds if it matters.";
        let dead = dead_branches(self.grader, self.code, coverage);
        for branch in &dead {
            self.warn(
                "unreached",
                format!("{REFERENCE}:{}: `{}` is never {}. {mend}", branch.place.line, branch.condition, branch.value),
            );
        }
        let is_reached = |line: &(u32, u32)| {
            coverage.lines.get(line).is_some_and(|inputs| self.grader.is_empty(inputs) != Some(true))
        };
        let with_code: BTreeSet<(u32, u32)> =
            self.code.calls.instructions().map(|(_, at)| (at.file, at.line)).collect();
        let unreached: Vec<String> = with_code
            .intersection(&self.code.lines())
            .filter(|line| !is_reached(line))
            .map(|(_, line)| line.to_string())
            .collect();
        if !unreached.is_empty() {
            let lines = if unreached.len() == 1 { "line" } else { "lines" };
            let mend = if dead.is_empty() { format!(" {mend}") } else { String::new() };
            self.warn("unreached", format!("No input runs {lines} {} of {REFERENCE}.{mend}", unreached.join(", ")));
        }
    }

    fn comparison(&mut self) {
        let Some(unchecked) = super::unchecked::find(self.grader, self.code) else { return };
        if let Some(inputs) = self.some(&unchecked.inputs) {
            self.warn("unchecked", format!("{} on {inputs}. {}", unchecked.cause, unchecked.mend));
        }
    }

    fn step_limit(&mut self, most: Steps) {
        let limit = self.grader.task().max_steps;
        if most.count > limit / 2 {
            let (most, limit) = (thousands(&most.count), thousands(&limit));
            let mend = "A correct solution that is a little slower would fail: raise `max_steps`.";
            self.warn(
                "steps",
                format!("The reference takes {most} steps on some input, and the limit is {limit}. {mend}"),
            );
        }
    }

    fn baseline(&mut self, exercise: &Exercise, marker: &Marker) {
        // One of two answers passes half of the inputs whatever the bounds are.
        let returns = self.grader.task().reference.entry.returns.as_ref();
        let least =
            if returns.is_some_and(|ty| ty.to_string().eq_ignore_ascii_case("boolean")) { 1.0 / 3.0 } else { 0.5 };
        if let Some(constant) =
            marker.baseline.constant.as_ref().filter(|constant| constant.grade.measure.share.value < least)
        {
            let passing = percent(&(Rational::from(1) - &constant.grade.measure.share.value));
            let about = if constant.grade.measure.is_exact() { "" } else { "about " };
            let marking = &exercise.policy.marking;
            let effect = match constant.grade.verdict {
                Verdict::Correct => "It earns full marks: widen the bounds.",
                _ if marking.above_baseline && matches!(marking.credit, Credit::Cases | Credit::InputsByCase) => {
                    "It earns nothing, but it makes the counts of failing inputs look small. Other bounds, or [[weights]], can even this out."
                }
                _ if marking.above_baseline
                    && marking.weigh_answers_evenly
                    && marker.baseline.usual_answer().is_some() =>
                {
                    "It earns nothing, and marks give the other inputs as much weight as those, but counts of failing inputs will look small."
                }
                _ if marking.above_baseline || marking.credit == Credit::None => {
                    "It earns nothing, but so does any attempt that fails more often. Other bounds, or [[weights]], can even this out."
                }
                _ => "It earns marks for that: set `above_baseline = true`, or change the bounds.",
            };
            self.warn(
                "constant",
                format!("A constant answer (`{}`) passes {about}{passing} of the inputs. {effect}", constant.code),
            );
        }
        let Some(starter) = &exercise.starter else { return };
        let files = std::slice::from_ref(starter);
        if let Err(rejection) = self.grader.task().solution(files) {
            self.warn(
                "starter",
                format!("The starter does not compile as it stands. {}", rejection.diagnostic().render(files)),
            );
        } else if marker
            .baseline
            .starter
            .as_ref()
            .is_some_and(|starter| matches!(starter.grade.verdict, Verdict::Correct))
        {
            self.warn("starter", "The starter is already correct, so it earns full marks untouched.".into());
        }
    }

    fn cases(&mut self, exercise: &Exercise, marker: &Marker) {
        let with_points = || marker.cases.iter().filter(|case| case.points > 0);
        if matches!(exercise.policy.marking.credit, Credit::Cases | Credit::InputsByCase)
            && with_points().next().is_some()
        {
            let rest =
                with_points().fold(self.grader.domain().clone(), |rest, case| self.grader.without(&rest, &case.inputs));
            if let Some(inputs) = self.some(&rest) {
                self.warn(
                    "cases",
                    format!(
                        "No case with points holds {inputs}. Failing those costs only the marks for being correct."
                    ),
                );
            }
        }
    }

    /// Students seldom print prompts and messages just as the reference does.
    fn wording(&mut self) {
        let Some(rule) = self.grader.task().compare.output else { return };
        let Some(text) = reword::text_of_reference(self.grader) else { return };
        let mut mends = Vec::new();
        if text.prompts == Prompts::Plain && !rule.ignore_prompts && rule.mode.compares_text() {
            mends.push(r#"`prompts = "ignore"` accepts any prompt, or none."#);
        }
        if text.has_messages && !text.has_telling_symbols && rule.mode == OutputMode::Lines {
            mends.push(r#"`output = "words"` ignores spacing, case and punctuation."#);
        }
        if !mends.is_empty() {
            self.tips.push(format!("A student whose text differs from the reference's is wrong. {}", mends.join(" ")));
        }
        if text.prompts == Prompts::Telling && rule.ignore_prompts {
            let message = "The lines that the reference prints before it reads depend on the input, or are all that it \
                           prints, and `prompts = \"ignore\"` accepts anything there. Print a prompt before each read, or remove the key.";
            self.warn("prompts", message.into());
        }
        if text.has_telling_symbols && matches!(rule.mode, OutputMode::Words(_)) {
            let message = "The reference's spaces or punctuation depend on the input, and `output = \"words\"` ignores \
                           them. If they are part of the answer, use `output = \"lines\"`.";
            self.warn("words", message.into());
        }
    }

    /// A misspelt call would forbid nothing, or could never be met.
    fn rules(&mut self, part: &Part) {
        let own_classes: Vec<_> = part
            .task
            .reference
            .others
            .iter()
            .chain([&part.task.reference.own])
            .flat_map(|unit| unit.signatures())
            .collect();
        for rule in part.rules.required.iter().chain(&part.rules.forbidden) {
            let Rule::Call { class: Some(class), method } = rule else { continue };
            let is_own = own_classes.iter().any(|known| simple_name(&known.class) == class);
            if !is_own && !jdk_declares(class, method.as_deref()) {
                self.warn(
                    "rule",
                    format!(
                        "{rule}, in `require` or `forbid`, is not in the JDK or this exercise. Check its spelling."
                    ),
                );
            }
        }
    }

    /// Grades mutants from all over the reference, as a stand-in for what students will write.
    fn trials(&mut self) -> Vec<Grade> {
        let (grader, code) = (self.grader, self.code);
        let edits = Edits::usual(code).into_list();
        let chunks = edits.par_chunks(edits.len().div_ceil(TRIALS).max(1));
        let solutions =
            chunks.filter_map(|edits| edits.iter().find_map(|edit| grader.task().solution(&edit.apply(code)).ok()));
        let mut trials: Vec<Grade> = solutions.filter_map(|solution| grader.grade(&solution).ok()).collect();
        trials.retain(|grade| !matches!(grade.verdict, Verdict::Unsupported { .. }));
        if let Some(inexact) = trials.iter().find(|grade| !grade.measure.is_exact()) {
            let mend = inexact.exact_within.as_ref().map_or("Smaller bounds would make it exact.".into(), |bounds| {
                format!("It would be exact with {bounds}.")
            });
            self.warn(
                "inexact",
                format!(
                    "A slip in the reference could not be counted exactly, so some marks will be provisional. {mend}"
                ),
            );
        }
        trials
    }
}

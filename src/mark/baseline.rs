//! How well a solution does with no work at all: by giving one answer to everything, or by leaving the starter alone.

use std::collections::BTreeMap;

use rug::Rational;

use crate::exercise::{Solution, TaskKind, Value};
use crate::grade::{Arguments, Ending, Grade, Grader, Outcome, Verdict};
use crate::inspect::{Code, encloses, literal, zero_literal};
use crate::ir::Span;
use crate::java::SourceFile;
use crate::java::syntax::ast::{Flags, MethodDecl, MethodKind};

/// A constant answer is often harder to count than any attempt, and an estimate of it moves a mark little.
pub const SHARE_OF_BUDGET: f64 = 0.15;
/// How many inputs are run to find the reference's most common answers.
const SAMPLES: usize = 192;
/// How many of those answers are counted exactly, at most.
const MOST_COUNTED: usize = 3;
/// How many inputs must give one answer before a solution is suspected of being constant.
const PROBES: usize = 12;

pub struct Baseline {
    pub constant: Option<Effortless>,
    pub starter: Option<Effortless>,
    /// With the budget that these were graded in.
    pub(super) grader: Grader,
    probes: Vec<Arguments>,
}

/// A solution that takes no work.
pub struct Effortless {
    /// What it does, for the teacher: `return 4;`.
    pub code: String,
    pub grade: Grade,
}

impl Baseline {
    pub fn find(starter: Option<&SourceFile>, grader: &Grader) -> Baseline {
        let (samples, chances): (Vec<_>, Vec<_>) = grader.weighed_sample(SAMPLES).into_iter().unzip();
        let reference = Code::of(&grader.task().reference);
        let constants = match grader.task().kind {
            TaskKind::Harness | TaskKind::Scenario | TaskKind::Calls(_) => idle_classes(&reference, grader),
            _ => common_answers(grader, &samples, &chances)
                .iter()
                .filter_map(|body| always(&reference, body, grader))
                .collect(),
        };
        let starter = starter.and_then(|file| {
            let solution = grader.task().solution(std::slice::from_ref(file)).ok()?;
            graded(file.name.clone(), &solution, grader)
        });
        let probes = samples.iter().rev().step_by(samples.len().div_ceil(PROBES).max(1)).cloned().collect();
        let constant =
            constants.into_iter().min_by(|a, b| a.grade.measure.share.value.cmp(&b.grade.measure.share.value));
        Baseline { constant, starter, grader: grader.clone(), probes }
    }

    /// Those of the two that are wrong somewhere.
    pub fn wrong_ones(&self) -> impl Iterator<Item = &Effortless> {
        self.constant.iter().chain(&self.starter).filter(|each| matches!(each.grade.verdict, Verdict::Wrong))
    }

    /// The distance that a solution has to beat.
    pub fn distance(&self) -> Rational {
        let distances = self.wrong_ones().map(|each| &each.grade.measure.share.value);
        distances.filter(|distance| **distance > 0).min().cloned().unwrap_or_else(|| 1.into())
    }

    pub fn is_exact(&self) -> bool {
        self.wrong_ones().all(|each| each.grade.measure.is_exact())
    }

    pub fn is_set_by_constant(&self) -> bool {
        self.constant.as_ref().is_some_and(|constant| constant.grade.measure.share.value == self.distance())
    }

    /// The constant answer that is right for over two thirds of the inputs, if there is one.
    pub fn usual_answer(&self) -> Option<&Effortless> {
        self.constant.as_ref().filter(|constant| {
            let share = &constant.grade.measure.share;
            share.value > 0 && share.high < Rational::from((1, 3))
        })
    }

    /// The constant answer that `solution` seems to give, if samples may have missed that it is a good one.
    pub fn overlooked_constant(&self, grader: &Grader, solution: &Solution, grade: &Grade) -> Option<Effortless> {
        // Any other constant is right only where the one that was found is wrong.
        let room = self.constant.as_ref().map_or(1.into(), |constant| constant.grade.measure.share.high.clone());
        if matches!(grader.task().kind, TaskKind::Harness) || room + &grade.measure.share.high < 1 {
            return None;
        }
        let body = answer(&grade.witness.as_ref()?.actual, grader)?;
        let is_alike = |inputs: &[Arguments]| {
            grader.replay(solution, inputs).iter().all(|replay| answer(&replay.actual, grader).as_ref() == Some(&body))
        };
        self.probes.chunks(2).all(is_alike).then(|| always(&Code::of(&grader.task().reference), &body, grader))?
    }
}

/// Method bodies for the answers that may be the most common.
fn common_answers(grader: &Grader, samples: &[Arguments], chances: &[f64]) -> Vec<String> {
    let scale = samples.len() as f64 / chances.iter().sum::<f64>();
    let mut tally: BTreeMap<String, f64> = BTreeMap::new();
    for (outcome, chance) in grader.expected(samples).iter().zip(chances) {
        if let Some(body) = answer(outcome, grader) {
            *tally.entry(body).or_default() += chance * scale;
        }
    }
    let mut answers: Vec<(String, f64)> = tally.into_iter().collect();
    answers.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.len().cmp(&b.0.len())));
    let most = answers.first().map_or(0.0, |(_, times)| *times);
    // Within three standard deviations of the leader. Where every answer is rare, which one leads hardly matters.
    let is_rival = |times: f64| (most - times) * (most - times) <= 9.0 * (most + times);
    let rivals = answers.into_iter().take_while(|(_, times)| is_rival(*times)).map(|(body, _)| body);
    rivals.take(if 20.0 * most < samples.len() as f64 { 1 } else { MOST_COUNTED }).collect()
}

/// A method body that has this outcome whatever its arguments, and leaves them alone.
fn answer(outcome: &Outcome, grader: &Grader) -> Option<String> {
    let printing = match &outcome.output[..] {
        [] => String::new(),
        units => format!("System.out.print({}); ", Value::Text(units.to_vec())),
    };
    Some(match (&outcome.ending, &grader.task().reference.entry.returns) {
        (Ending::Threw { class, .. }, _) => format!("throw new {class}();"),
        (Ending::Returned(Some(value)), Some(ty)) => format!("{printing}return {};", literal(value, ty)),
        (Ending::Returned(_), Some(ty)) => format!("{printing}return {};", zero_literal(&ty.to_string())),
        (Ending::Returned(_) | Ending::Exited, None) => format!("{printing}return;"),
        _ => return None,
    })
}

fn always(reference: &Code, body: &str, grader: &Grader) -> Option<Effortless> {
    let block = reference.entry()?.body.as_ref()?.span;
    let tree = reference.trees().get(block.file as usize)?;
    let top = tree.imports.first().map(|import| import.span).or(tree.classes.first().map(|class| class.span))?;
    let imports = (Span { end: top.start, ..top }, "import java.util.*; ");
    let files = reference.with_replaced(&[imports, (block, &format!("{{ {body} }}"))]);
    graded(body.to_owned(), &grader.task().solution(&files).ok()?, grader)
}

/// Where the teacher's code makes the calls, the reference's classes with methods that do nothing but give an idle answer.
fn idle_classes(reference: &Code, grader: &Grader) -> Vec<Effortless> {
    let idle_body = |method: &MethodDecl, is_negative: bool| match (reference.text(method.result.span), is_negative) {
        ("void", _) => "{}".to_owned(),
        ("boolean", true) => "{ return true; }".to_owned(),
        ("int" | "long", true) => "{ return -1; }".to_owned(),
        (ty, true) if ty.ends_with("[]") => format!("{{ return new {ty} {{}}; }}"),
        (ty, _) => format!("{{ return {}; }}", zero_literal(ty)),
    };
    let idle_class = |is_negative: bool| {
        let mut bodies: Vec<(Span, String)> = Vec::new();
        for method in reference.methods() {
            let is_outermost = |block: &Span| bodies.last().is_none_or(|(last, _)| !encloses(*last, *block));
            let is_offered = method.kind == MethodKind::Method && !method.modifiers.flags.has(Flags::PRIVATE);
            if let Some(block) =
                method.body.as_ref().map(|body| body.span).filter(|block| is_offered && is_outermost(block))
            {
                bodies.push((block, idle_body(method, is_negative)));
            }
        }
        let replacements: Vec<_> = bodies.iter().map(|(block, body)| (*block, body.as_str())).collect();
        let solution = grader.task().solution(&reference.with_replaced(&replacements)).ok()?;
        graded("methods that do nothing".into(), &solution, grader)
    };
    [false, true].into_iter().filter_map(idle_class).collect()
}

fn graded(code: String, solution: &Solution, grader: &Grader) -> Option<Effortless> {
    let grade = grader.grade(solution).ok()?;
    matches!(grade.verdict, Verdict::Correct | Verdict::Wrong).then_some(Effortless { code, grade })
}

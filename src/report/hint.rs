//! A hint, as a student reads it in a terminal and as JSON.

use serde::Serialize;

use super::json;
use super::prose::paragraph;
use super::terminal::{BAD, BOLD, DIM, GOOD, UNSURE, styled};
use crate::exercise::Exercise;
use crate::exercise::policy::Wording;
use crate::hint::{Advice, Hint, Standing, Trend};
use crate::words::printable;

const BAR_CELLS: usize = 30;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
const HEIGHTS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// `history` has the bar at each attempt so far.
pub fn text(exercise: &Exercise, advice: &Advice, history: &[f64]) -> String {
    let wording = &exercise.policy.wording;
    let is_one_error =
        advice.hints.iter().all(|hint| hint.problem.is_some() && hint.problem == advice.hints[0].problem);
    let mut blocks = Vec::new();
    for (part, hint) in exercise.parts.iter().zip(&advice.hints).take(if is_one_error { 1 } else { usize::MAX }) {
        let heading = if advice.hints.len() > 1 && !is_one_error {
            styled(BOLD, &part.task.signature()) + "\n"
        } else {
            String::new()
        };
        blocks.push(heading + &standing(hint));
        blocks.extend(rungs(hint, wording));
        blocks.extend(hint.walkthrough.iter().map(|walkthrough| super::walkthrough::text(walkthrough, wording)));
    }
    if history.len() > 2 {
        let height = |progress: &f64| HEIGHTS[((progress * 7.0) as usize).min(7)];
        blocks.push(
            styled(DIM, &wording.say("history", &[("chart", &history.iter().map(height).collect::<String>())])) + "\n",
        );
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

fn standing(hint: &Hint) -> String {
    if let Some(problem) = &hint.problem {
        return format!("{}\n\n{}\n", styled(BAD.bold(), &hint.message), printable(problem));
    }
    let colour = match (hint.verdict, hint.trend) {
        (Standing::Correct, _) if hint.progress == 1.0 => GOOD,
        (_, Some(Trend::Further)) => BAD,
        _ => UNSURE,
    };
    let change = hint.change.as_ref().map(|change| &change.text);
    let sentences = hint.count.iter().chain(change).chain([&hint.bounds]).chain(&hint.broken_rules).chain(&hint.notes);
    let details: String = sentences.map(|sentence| paragraph("", sentence)).collect();
    format!("[{}]\n{}\n\n{details}", styled(colour, &bar(hint.progress)), styled(colour.bold(), &hint.message))
}

/// Only a solved exercise reaches into the last cell.
fn bar(progress: f64) -> String {
    let eighths = if progress >= 1.0 { 8 * BAR_CELLS } else { (progress * (8 * (BAR_CELLS - 1)) as f64) as usize };
    format!("{:·<BAR_CELLS$}", "█".repeat(eighths / 8) + EIGHTHS[eighths % 8])
}

fn rungs(hint: &Hint, wording: &Wording) -> [String; 4] {
    let section = |key: &str, parts: &[String]| {
        let parts: Vec<&str> = parts.iter().map(String::as_str).filter(|part| !part.is_empty()).collect();
        if parts.is_empty() {
            String::new()
        } else {
            format!("{}\n{}", styled(BOLD, &wording.say(key, &[])), parts.join("\n"))
        }
    };
    let case = |case: &crate::hint::FailedCase| {
        paragraph("  ", &format!("{} {}", case.text, case.hint.as_deref().unwrap_or_default()))
    };
    let region = hint.region.iter().map(|region| paragraph("  ", &region.text)).collect();
    let wrong = [super::examples::text(&hint.examples, wording), region, hint.cases.iter().map(case).collect()];

    let leads = hint.findings.iter().map(|finding| &finding.text).chain(hint.edit.iter().map(|edit| &edit.text));
    let mut look: Vec<String> = leads.map(|lead| paragraph("  ", lead)).collect();
    let suspect = |suspect: &crate::hint::Suspect| {
        let source = format!("  {}: {}\n", styled(BOLD, &suspect.place.to_string()), printable(&suspect.source));
        source + &paragraph("      ", &suspect.reason)
    };
    look.push(hint.suspects.iter().map(suspect).collect());
    let remarks = hint.remarks.iter().map(|remark| paragraph("", remark)).collect();
    let misprints = hint.wording.iter().map(|misprint| paragraph("  ", &misprint.text)).collect();
    [
        section("wording_heading", &[misprints]),
        section("examples_heading", &wrong),
        section("lines_heading", &look),
        remarks,
    ]
}

/// With several methods, the keys at the top are those of the first that is not finished, with the bar and the trend of
/// all together.
pub fn json(exercise: &Exercise, advice: &Advice) -> String {
    #[derive(Serialize)]
    struct AdviceKeys<'a> {
        format: u32,
        #[serde(flatten)]
        hint: Hint,
        #[serde(skip_serializing_if = "Option::is_none")]
        methods: Option<Vec<MethodKeys<'a>>>,
    }
    #[derive(Serialize)]
    struct MethodKeys<'a> {
        method: &'a str,
        #[serde(flatten)]
        hint: &'a Hint,
    }
    let hint = Hint { progress: advice.progress, trend: advice.trend, ..advice.hints[advice.focus()].clone() };
    let methods = exercise.parts.iter().zip(&advice.hints).map(|(part, hint)| MethodKeys { method: &part.name, hint });
    json::pretty(&AdviceKeys {
        format: json::FORMAT,
        hint,
        methods: (advice.hints.len() > 1).then(|| methods.collect()),
    })
}

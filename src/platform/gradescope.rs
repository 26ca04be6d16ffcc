//! Gradescope's `results.json`, and what its metadata tells of earlier attempts.

pub mod sheet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{feedback, points};
use crate::class::{Entry, Finding, Outline, Results, Verdict};
use crate::exercise::Exercise;
use crate::hint::{Summary, Trend};
use crate::moment::Moment;
use crate::report::json::{FORMAT, pretty};
use crate::words::nearest_double;

const DEFAULT_POINTS: f64 = 100.0;
/// Marks are given to two decimal places.
const SAME_POINTS: f64 = 0.005;

/// Whatever is missing from `submission_metadata.json`, or is not as documented, counts as unknown.
pub struct Metadata {
    total_points: Option<f64>,
    pub created_at: Option<Moment>,
    /// The latest of the assignment's and its students' own.
    pub due: Option<Moment>,
    /// The latest submission that the autograder finished.
    previous: Value,
}

/// What we leave in `extra_data` for the next attempt.
#[derive(Serialize, Deserialize)]
struct Memo {
    format: u32,
    /// Distances from another version of the exercise cannot be compared.
    exercise: String,
    parts: Vec<Option<Summary>>,
}

impl Memo {
    /// A part that was not counted this time keeps its `earlier` summary.
    fn of(exercise: &Exercise, entry: Option<&Entry>, earlier: &[Option<Summary>]) -> Memo {
        let summary = |part: usize| {
            let own = entry.and_then(|entry| entry.assessment.parts[part].detail.as_ref()?.hint.summary.clone());
            own.or_else(|| earlier.get(part)?.clone())
        };
        let parts = (0..exercise.parts.len()).map(summary).collect();
        Memo { format: FORMAT, exercise: exercise.fingerprint().to_string(), parts }
    }
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.is_finite())
}

impl Metadata {
    /// The assignment's total counts what is marked by hand too, so `points` may give the autograder's share.
    pub fn read(bytes: &[u8], points: Option<f64>) -> Metadata {
        let all: Value = serde_json::from_slice(bytes).unwrap_or_default();
        let finished = all["previous_submissions"]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|each| each["autograder_error"] != true);
        // Only the latest has results, which settles it even where the clocks went back between two.
        let has_results = |each: &Value| each["results"].as_object().is_some_and(|results| !results.is_empty());
        let previous = finished.max_by_key(|each| (has_results(each), each["submission_time"].as_str()));
        let moment = |value: &Value| Some(Moment::Instant(value.as_str()?.parse().ok()?));
        let holders = all["users"].as_array().into_iter().flatten().chain([&all]);
        Metadata {
            total_points: points.or(number(&all["assignment"]["total_points"])).filter(|total| *total > 0.0),
            created_at: moment(&all["created_at"]),
            due: holders.filter_map(|holder| moment(&holder["assignment"]["due_date"])).max(),
            previous: previous.cloned().unwrap_or_default(),
        }
    }

    /// For each part, the last attempt that was counted.
    pub fn earlier(&self, exercise: &Exercise) -> Vec<Option<Summary>> {
        // A sheet leaves one for each exercise.
        let left = &self.previous["results"]["extra_data"]["howwrong"];
        let memos = left.as_array().map_or(std::slice::from_ref(left), Vec::as_slice);
        let mut memos = memos.iter().filter_map(|memo| Memo::deserialize(memo).ok());
        let memo = memos.find(|memo| memo.format == FORMAT && memo.exercise == exercise.fingerprint().to_string());
        memo.map(|memo| memo.parts).unwrap_or_default()
    }
}

/// `results` has one entry.
pub fn render(exercise: &Exercise, results: &Results, metadata: &Metadata) -> String {
    let (entry, total) = (&results.entries[0], metadata.total_points.unwrap_or(DEFAULT_POINTS));
    let earlier = metadata.earlier(exercise);
    let previous_score = number(&metadata.previous["score"]);
    let parts = || entry.assessment.parts.iter().zip(&results.parts);
    let test = |(finding, outline): (&Finding, &Outline)| {
        let most = total * nearest_double(&outline.weight);
        json!({
            "name": if results.parts.len() > 1 { &outline.name } else { &results.title },
            "score": points(finding.suggested_score.unwrap_or(0.0), most),
            "max_score": most,
            "status": if finding.suggested_score == Some(1.0) && finding.broken_rules.is_empty() { "passed" } else { "failed" },
            "output": feedback::of_part(exercise, entry, finding),
            "visibility": "visible",
        })
    };
    let mut tests: Vec<Value> = parts().map(test).collect();
    let mut lines = feedback::of_submission(entry);
    let score = match entry.overall().suggested_score {
        Some(score) => points(score, total),
        // Gradescope must have a number. What is beyond us takes nothing from the student.
        None => {
            lines.push(
                "Part of this cannot be graded automatically. The score is not final: ask your teacher to mark it."
                    .into(),
            );
            tests.iter().filter_map(|test| number(&test["score"])).sum::<f64>().max(previous_score.unwrap_or(0.0))
        }
    };
    for (test, _) in tests.iter_mut().zip(parts()).filter(|(_, (finding, _))| finding.suggested_score.is_none()) {
        test.as_object_mut().into_iter().for_each(|keys| keys.retain(|key, _| !key.ends_with("score")));
    }
    if entry.overall().verdict == Verdict::Wrong {
        let trend =
            if earlier.is_empty() { previous_score.map(|previous| trend_of(score - previous)) } else { trend(entry) };
        lines.splice(..0, trend.and_then(sentence));
    }

    let memo = Memo::of(exercise, Some(entry), &earlier);
    pretty(&json!({
        "score": score,
        "output": lines.join("\n"),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
        "extra_data": { "howwrong": memo, "verdict": entry.overall().verdict, "needs_a_person": entry.overall().score.is_none(), "provisional": entry.overall().is_provisional() },
    }))
}

/// Only where no part moved the other way.
fn trend(entry: &Entry) -> Option<Trend> {
    let trends = entry.assessment.parts.iter().filter_map(|part| part.detail.as_ref()?.hint.trend);
    let mut moves = trends.filter(|trend| matches!(trend, Trend::Closer | Trend::Further));
    moves.next().filter(|first| moves.all(|other| other == *first))
}

/// Without our memo, the change in the score is all that there is to go by.
fn trend_of(gain: f64) -> Trend {
    match gain {
        _ if gain.abs() < SAME_POINTS => Trend::Same,
        _ if gain > 0.0 => Trend::Closer,
        _ => Trend::Further,
    }
}

fn sentence(trend: Trend) -> Option<String> {
    match trend {
        Trend::Closer => Some("You are getting closer since your previous submission.".into()),
        Trend::Further => Some("Your previous submission was closer.".into()),
        Trend::Same | Trend::Solved => None,
    }
}

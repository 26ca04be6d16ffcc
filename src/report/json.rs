//! A class's results as JSON. Keys may be added, and are never renamed or dropped.

use rug::Integer;
use serde::{Serialize, Serializer};

use crate::class::{Entry, Exact, Finding, Merit, Outline, Results, Tally, Verdict, Witness};
use crate::exercise::Value;
use crate::hint::Rewrite;
use crate::intake::Skipped;
use crate::ir::Primitive;
use crate::words::nearest_double;

/// The version of every JSON object that a command prints.
pub const FORMAT: u32 = 1;

pub fn render(results: &Results) -> String {
    let has_parts = results.parts.len() > 1;
    let exercise = ExerciseKeys {
        title: &results.title,
        inputs: &results.inputs.estimate,
        inputs_exact: results.inputs.is_exact(),
        bounds: results.parts.iter().flat_map(|part| &part.bounds).collect(),
        methods: has_parts.then(|| results.parts.iter().map(OutlineKeys::from).collect()),
    };
    let submissions = results.entries.iter().map(|entry| SubmissionKeys::new(entry, results)).collect();
    pretty(&ClassKeys { format: FORMAT, exercise, submissions, skipped: &results.skipped })
}

/// Also escapes the control characters that JSON lets pass and a terminal obeys.
pub fn pretty(keys: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(keys).expect("every key is a string") + "\n";
    let is_raw = |c: char| c.is_control() && c != '\n';
    if !json.contains(is_raw) {
        return json;
    }
    json.chars().map(|c| if is_raw(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect()
}

#[derive(Serialize)]
struct ClassKeys<'a> {
    format: u32,
    exercise: ExerciseKeys<'a>,
    submissions: Vec<SubmissionKeys<'a>>,
    skipped: &'a [Skipped],
}

#[derive(Serialize)]
struct ExerciseKeys<'a> {
    title: &'a str,
    inputs: &'a Exact<Integer>,
    inputs_exact: bool,
    bounds: Vec<&'a String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    methods: Option<Vec<OutlineKeys<'a>>>,
}

#[derive(Serialize)]
struct OutlineKeys<'a> {
    method: &'a str,
    weight: f64,
    inputs: &'a Exact<Integer>,
    bounds: &'a [String],
}

impl<'a> From<&'a Outline> for OutlineKeys<'a> {
    fn from(part: &'a Outline) -> Self {
        OutlineKeys {
            method: &part.name,
            weight: nearest_double(&part.weight),
            inputs: &part.inputs.estimate,
            bounds: &part.bounds,
        }
    }
}

#[derive(Serialize)]
struct SubmissionKeys<'a> {
    id: &'a str,
    name: Option<&'a str>,
    platform_id: Option<&'a str>,
    late: bool,
    rank: Option<usize>,
    rank_reason: Option<&'a str>,
    group: Option<usize>,
    #[serde(flatten)]
    finding: FindingKeys<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    methods: Option<Vec<FindingKeys<'a>>>,
    notes: Vec<&'a String>,
    files: Vec<&'a str>,
    skipped: &'a [Skipped],
}

impl<'a> SubmissionKeys<'a> {
    fn new(entry: &'a Entry, results: &'a Results) -> Self {
        let student = &entry.submission.student;
        let parts = entry.assessment.parts.iter().zip(&results.parts);
        let methods = parts.zip(&entry.part_groups).map(|((part, outline), group)| FindingKeys {
            method: Some(&outline.name),
            group: Some(*group),
            ..FindingKeys::new(part, entry)
        });
        SubmissionKeys {
            id: &student.id,
            name: student.name.as_deref(),
            platform_id: student.platform_id.as_deref(),
            late: student.is_late,
            rank: entry.rank,
            rank_reason: entry.rank_reason.as_deref(),
            group: entry.group,
            finding: FindingKeys::new(entry.overall(), entry),
            methods: (results.parts.len() > 1).then(|| methods.collect()),
            notes: entry.notes().collect(),
            files: entry.submission.files.iter().map(|file| file.name.as_str()).collect(),
            skipped: &entry.submission.skipped,
        }
    }
}

#[derive(Serialize)]
struct FindingKeys<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    method: Option<&'a str>,
    /// Only for one of several methods.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<Option<usize>>,
    verdict: Verdict,
    message: Option<String>,
    distance: Option<f64>,
    score: Option<f64>,
    suggested_score: Option<f64>,
    score_range: Option<[f64; 2]>,
    arithmetic: &'a [String],
    broken_rules: &'a [String],
    provisional: bool,
    shown: Option<&'a str>,
    only_slow: bool,
    wording: &'a [crate::reword::TextDifference],
    only_wording: bool,
    failing: Option<Failing<'a>>,
    exact_within: Option<&'a str>,
    failing_paths: Option<Vec<FailingPath<'a>>>,
    paths: Option<usize>,
    illegal_paths: Option<usize>,
    merit: Option<&'a Merit>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    repair: &'a [Rewrite],
    witness: Option<WitnessKeys<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tests: &'a [crate::junit::TestResult],
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong_despite_tests: Option<bool>,
}

impl<'a> FindingKeys<'a> {
    fn new(finding: &'a Finding, entry: &Entry) -> Self {
        FindingKeys {
            method: None,
            group: None,
            verdict: finding.verdict,
            message: finding.problem.as_ref().map(|problem| problem.render(&entry.submission.files)),
            distance: finding.failing.as_ref().map(Tally::distance),
            score: finding.score,
            suggested_score: finding.suggested_score,
            score_range: finding.score_range,
            arithmetic: &finding.reasons,
            broken_rules: &finding.broken_rules,
            provisional: finding.is_provisional(),
            shown: finding.shown.as_deref(),
            only_slow: finding.is_only_slow,
            wording: &finding.wording,
            only_wording: finding.is_only_wording,
            failing: finding.failing.as_ref().map(Failing::from),
            exact_within: finding.exact_within.as_deref(),
            failing_paths: finding
                .failing_paths
                .as_ref()
                .map(|paths| paths.iter().map(|count| FailingPath { count }).collect()),
            paths: finding.paths,
            merit: finding.merit.as_ref(),
            repair: finding.repair(),
            illegal_paths: finding.illegal_paths,
            witness: finding.witness.as_ref().map(WitnessKeys::from),
            tests: &finding.tests,
            wrong_despite_tests: (!finding.tests.is_empty()).then(|| finding.slips_past_tests()),
        }
    }
}

#[derive(Serialize)]
struct FailingPath<'a> {
    count: &'a Exact<Integer>,
}

#[derive(Serialize)]
pub struct Failing<'a> {
    exact: bool,
    lower: &'a Exact<Integer>,
    upper: &'a Exact<Integer>,
    estimate: &'a Exact<Integer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    interval: Option<&'a [Exact<Integer>; 2]>,
    counted_by: &'a [String],
}

impl<'a> From<&'a Tally> for Failing<'a> {
    fn from(tally: &'a Tally) -> Self {
        let Tally { lower, upper, estimate, interval, share: _, methods } = tally;
        let exact = tally.is_exact();
        Failing { exact, lower, upper, estimate, interval: (!exact).then_some(interval), counted_by: methods }
    }
}

#[derive(Serialize)]
pub struct WitnessKeys<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    method: Option<&'a str>,
    input: Input<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    java: Option<&'a str>,
    expected: &'a str,
    actual: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    dialogue: Option<&'a crate::grade::Dialogue>,
}

impl<'a> From<&'a Witness> for WitnessKeys<'a> {
    fn from(witness: &'a Witness) -> Self {
        let Witness { method, input, java, expected, actual, dialogue } = witness;
        let (method, java, dialogue) = (method.as_deref(), java.as_deref(), dialogue.as_ref());
        WitnessKeys { method, input: Input(input), java, expected, actual, dialogue }
    }
}

/// An object whose keys keep the order of the parameters.
pub struct Input<'a>(pub &'a [(String, Value)]);

impl Serialize for Input<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, input)| (name, value(input))))
    }
}

/// A `long`, and a float that JSON has no number for, is a string.
pub fn value(input: &Value) -> serde_json::Value {
    match input {
        Value::Null => serde_json::Value::Null,
        Value::Primitive(Primitive::Boolean, word) => (*word != 0).into(),
        Value::Primitive(Primitive::Byte | Primitive::Short | Primitive::Int, word) => (*word).into(),
        Value::Primitive(Primitive::Char, word) => String::from_utf16_lossy(&[*word as u16]).into(),
        Value::Primitive(Primitive::Float | Primitive::Double, _) => {
            let text = input.to_string();
            text.parse::<f64>().ok().filter(|number| number.is_finite()).map_or_else(|| text.into(), Into::into)
        }
        Value::Text(units) => String::from_utf16_lossy(units).into(),
        Value::Items(items) | Value::Set(items) => items.iter().map(value).collect(),
        Value::Map(entries) => entries.iter().map(|(key, it)| serde_json::json!([value(key), value(it)])).collect(),
        Value::Object(label, parts) => label.parts.iter().cloned().zip(parts.iter().map(value)).collect(),
        Value::Call(call) => {
            let arguments: serde_json::Value =
                call.label.parts.iter().cloned().zip(call.arguments.iter().map(value)).collect();
            serde_json::json!({ "method": call.label.name, "arguments": arguments })
        }
        Value::Primitive(Primitive::Long, _) | Value::Constant(_) => input.to_string().into(),
    }
}

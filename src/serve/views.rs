//! The JSON that the page reads. All that a student can learn of an exercise is chosen here.

use pulldown_cmark::{Event, Options, Parser};
use serde_json::{Value, json};

use super::catalogue::{Offer, Unit};
use super::record::{Attempt, Record};
use super::trials;
use crate::exercise::{Exercise, Input, Part, TaskKind};
use crate::hint::Advice;
use crate::moment::Moment;

/// The sentences of the exercise's wording that the page uses as labels.
const LABELS: &[&str] = &[
    "examples_heading",
    "wording_heading",
    "lines_heading",
    "column_input",
    "column_expected",
    "column_actual",
    "column_debug",
    "column_should_print",
    "column_prints",
    "lines_after",
    "column_line",
    "column_code",
    "column_note",
];

pub fn sheet(Unit { id, sheet, .. }: &Unit, extension: Option<Moment>) -> Value {
    let due = extension.or(sheet.deadline.due).and_then(|due| sheet.deadline.instant(due));
    json!({ "id": id, "title": sheet.title, "due": due })
}

/// An exercise in the list.
pub fn entry(offer: &Offer, sheet: Option<Value>, record: &Record) -> Value {
    json!({
        "id": offer.id,
        "title": offer.exercise.title,
        "sheet": sheet,
        "hides_statement": offer.exercise.hides_statement,
        "solved": record.is_solved,
        "progress": record.attempts.iter().map(|attempt| attempt.progress).reduce(f64::max),
    })
}

pub fn exercise(offer: &Offer, sheet: Option<Value>, record: &Record) -> Value {
    let exercise = offer.exercise;
    let label = |key: &str| (key.to_owned(), Value::from(exercise.policy.wording.say(key, &[])));
    json!({
        "id": offer.id,
        "title": exercise.title,
        "sheet": sheet,
        "answers_questions": trials::answers_questions(exercise),
        "hides_statement": exercise.hides_statement,
        "statement": exercise.statement.as_deref().filter(|_| !exercise.hides_statement).map(html),
        "parts": exercise.parts.iter().map(part).collect::<Value>(),
        "labels": LABELS.iter().copied().map(label).collect::<Value>(),
        "starter": starter(exercise),
        "draft": record.drafts.draft,
        "drafts": drafts(record),
        "work": work(offer, record),
    })
}

fn part(Part { name, task, .. }: &Part) -> Value {
    let input = |it: &Input| json!({ "name": it.name, "type": it.ty.to_string(), "example": trials::example(&it.ty) });
    let inputs = trials::can_be_run(task).then(|| task.inputs.iter().map(input).collect::<Value>());
    json!({ "name": name, "bounds": task.bounds(), "inputs": inputs })
}

pub fn drafts(Record { drafts, .. }: &Record) -> Value {
    json!({ "current": drafts.draft, "revision": drafts.revision, "earlier": drafts.set_aside })
}

/// A student's attempts, and the advice on the last.
pub fn work(offer: &Offer, record: &Record) -> Value {
    let attempt = |Attempt { number, source, at, verdict, progress, .. }: &Attempt| json!({ "number": number, "source": source, "at": at, "verdict": verdict, "progress": progress });
    json!({
        "solved": record.is_solved,
        "attempts": record.attempts.iter().map(attempt).collect::<Value>(),
        "checking": record.checking().map(|received| &received.source),
        "more_hints": record.awaiting_hints(offer).is_some(),
        "advice": record.advice(offer).map(|it| advice(&it, offer.exercise)),
        "known": record.known(&offer.fingerprint),
        "note": record.attempts.last().map(|last| &last.note),
    })
}

/// Each output that is shown side by side gains the sentence for the lines that are left out above it.
fn advice(advice: &Advice, exercise: &Exercise) -> Value {
    let mut view = json!(advice);
    for (part, hint) in advice.hints.iter().enumerate() {
        let outputs = hint.examples.iter().enumerate().filter_map(|(row, it)| Some((row, it.output.as_ref()?)));
        for (row, output) in outputs.filter(|(_, output)| output.lines_before > 0) {
            let sentence = exercise.policy.wording.say("lines_before", &[("count", &output.lines_before)]);
            view["hints"][part]["examples"][row]["output"]["before"] = sentence.into();
        }
    }
    view
}

/// HTML within the Markdown stays text, so that `List<Integer>` reads as it was written.
fn html(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        other => other,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// The teacher's starter, or else empty methods.
fn starter(exercise: &Exercise) -> String {
    if let Some(starter) = &exercise.starter {
        return starter.text.clone();
    }
    let called =
        exercise.parts.iter().filter(|part| matches!(part.task.kind, TaskKind::Method | TaskKind::Program { .. }));
    let method = |part: &Part| format!("    public static {} {{\n        \n    }}\n", part.task.signature());
    format!(
        "import java.util.*;\n\npublic class Solution {{\n{}}}\n",
        called.map(method).collect::<Vec<_>>().join("\n")
    )
}

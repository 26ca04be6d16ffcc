//! The JSON that the page reads. All that a student can learn of an exercise is chosen here.

use pulldown_cmark::{Event, Options, Parser};
use serde_json::{Value, json};

use super::catalogue::Offer;
use super::record::{Attempt, Record};
use crate::exercise::{Exercise, Part, TaskKind};

/// The sentences of the exercise's wording that the page uses as labels.
const LABELS: [&str; 5] = ["examples_heading", "lines_heading", "column_input", "column_expected", "column_actual"];

/// An exercise in the list.
pub fn entry(offer: &Offer, record: &Record) -> Value {
    json!({
        "id": offer.id,
        "title": offer.exercise.title,
        "hides_statement": offer.exercise.hides_statement,
        "solved": record.is_solved,
        "progress": record.attempts.iter().map(|attempt| attempt.progress).reduce(f64::max),
    })
}

pub fn exercise(offer: &Offer, record: &Record) -> Value {
    let exercise = offer.exercise;
    let part = |part: &Part| json!({ "name": part.name, "bounds": part.task.bounds() });
    let label = |key: &str| (key.to_owned(), Value::from(exercise.policy.wording.say(key, &[])));
    json!({
        "id": offer.id,
        "title": exercise.title,
        "hides_statement": exercise.hides_statement,
        "statement": exercise.statement.as_deref().filter(|_| !exercise.hides_statement).map(html),
        "parts": exercise.parts.iter().map(part).collect::<Value>(),
        "labels": LABELS.into_iter().map(label).collect::<Value>(),
        "starter": starter(exercise),
        "draft": record.draft,
        "work": work(offer, record),
    })
}

/// A student's attempts, and the advice on the last.
pub fn work(offer: &Offer, record: &Record) -> Value {
    let attempt = |Attempt { number, source, verdict, progress, .. }: &Attempt| json!({ "number": number, "source": source, "verdict": verdict, "progress": progress });
    let advice = record.latest(&offer.fingerprint).map(|(_, advice)| advice);
    json!({
        "solved": record.is_solved,
        "attempts": record.attempts.iter().map(attempt).collect::<Value>(),
        "more_hints": advice.as_ref().is_some_and(|advice| !advice.is_complete(offer.exercise)),
        "advice": advice,
    })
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
    let called = exercise.parts.iter().filter(|part| !matches!(part.task.kind, TaskKind::Harness));
    let method = |part: &Part| format!("    public static {} {{\n        \n    }}\n", part.task.signature());
    format!(
        "import java.util.*;\n\npublic class Solution {{\n{}}}\n",
        called.map(method).collect::<Vec<_>>().join("\n")
    )
}

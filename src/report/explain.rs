//! What the planner tried for each submission, what it cost, and why it stopped.

use super::terminal::Align::{Left, Right};
use super::terminal::{Cell, columns, one_line};
use crate::class::{Finding, Results};
use crate::plan::Entry;
use crate::words::thousands;

pub fn render(results: &Results) -> String {
    let mut text = String::new();
    for entry in &results.entries {
        for (finding, part) in entry.assessment.parts.iter().zip(&results.parts) {
            let id = one_line(&entry.submission.student.id);
            let title = if results.parts.len() > 1 { format!("{id}, {}", one_line(&part.name)) } else { id };
            text.extend(table(finding).map(|table| format!("\n{title}\n{}", anstream::adapter::strip_str(&table))));
        }
    }
    text + "\nA unit of work is about a nanosecond. The engines marked · worked within the others' turns.\n"
}

fn table(finding: &Finding) -> Option<String> {
    let [engines, counters] = [&finding.engines, &finding.counters].map(|ledger| ledger.entries());
    let row = |entry: &Entry, indent: &str| {
        let name = format!("{indent}{}", entry.engine);
        [name, thousands(&entry.turns), thousands(&entry.work), entry.to_string()].map(Cell::from)
    };
    let used = counters.iter().filter(|entry| entry.turns > 0).map(|entry| row(entry, "· "));
    let rows: Vec<_> = engines.iter().map(|entry| row(entry, "")).chain(used).collect();
    (!rows.is_empty()).then(|| columns([("engine", Left), ("turns", Right), ("work", Right), ("outcome", Left)], &rows))
}

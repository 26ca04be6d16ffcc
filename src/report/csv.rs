//! A class's results as CSV, a row for each submission.

use crate::class::{Entry, Results};
use crate::words::printable;

#[rustfmt::skip]
const HEADER: [&str; 24] = [
    "id", "name", "platform_id", "late", "verdict", "score", "rank", "group", "distance", "exact", "failing",
    "failing_lower", "failing_upper", "inputs", "counted_by", "paths", "illegal_paths", "witness", "expected", "actual",
    "message", "notes", "suggested_score", "provisional",
];

pub fn render(results: &Results) -> String {
    let rows = results.entries.iter().map(|entry| row(results, entry));
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [HEADER.map(String::from)].into_iter().chain(rows) {
        writer.write_record(&row).expect("the rows are of one length, and go to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn row(results: &Results, entry: &Entry) -> [String; 24] {
    fn number(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let text = |value: Option<&String>| value.map(|value| inert(value)).unwrap_or_default();
    let (student, finding) = (&entry.submission.student, entry.overall());
    let (failing, witness) = (finding.failing.as_ref(), finding.witness.as_ref());
    [
        inert(&student.id),
        text(student.name.as_ref()),
        text(student.platform_id.as_ref()),
        student.is_late.to_string(),
        finding.verdict.name().into(),
        number(finding.score),
        number(entry.rank),
        number(entry.group),
        number(failing.map(|failing| serde_json::Value::from(failing.distance()))),
        number(failing.map(|failing| failing.is_exact())),
        number(failing.map(|failing| &failing.estimate.0)),
        number(failing.map(|failing| &failing.lower.0)),
        number(failing.map(|failing| &failing.upper.0)),
        results.inputs.estimate.0.to_string(),
        number(failing.map(|failing| failing.methods.join(" "))),
        number(finding.paths),
        number(finding.illegal_paths),
        text(witness.map(|witness| witness.call()).as_ref()),
        text(witness.map(|witness| &witness.expected)),
        text(witness.map(|witness| &witness.actual)),
        inert(entry.message().or(finding.shown.clone()).unwrap_or_default().lines().next().unwrap_or_default()),
        inert(&entry.notes().cloned().collect::<Vec<_>>().join("; ")),
        number(finding.suggested_score),
        finding.is_provisional().to_string(),
    ]
}

/// Text on one line that a spreadsheet shows and never runs, whichever separator it takes the file to have.
pub fn inert(text: &str) -> String {
    let text = printable(text).replace('\n', " ");
    let defuse = |piece: &str| {
        let is_number = piece.starts_with('-') && piece.parse::<f64>().is_ok_and(f64::is_finite);
        let is_formula = piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) && !is_number;
        if is_formula { format!("'{piece}") } else { piece.to_owned() }
    };
    text.split(';').map(defuse).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay() {
        for (text, shown) in [
            ("=1+1", "'=1+1"),
            ("\t@SUM(A1)", "' @SUM(A1)"),
            ("-2+3", "'-2+3"),
            ("a;=1", "a;'=1"),
            ("-1.5", "-1.5"),
            ("a = -1\n\x1b", "a = -1 \u{fffd}"),
        ] {
            assert_eq!(inert(text), shown);
        }
    }
}

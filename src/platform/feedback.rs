//! What a student reads on a platform, as plain text.

use crate::class::{Entry, Finding};
use crate::exercise::Exercise;
use crate::hint::{Advice, Hint};
use crate::report;
use crate::words::printable;

/// PrairieLearn fails a job whose results pass a megabyte.
const MAX_CHARACTERS: usize = 10_000;
const MAX_SKIPPED: usize = 20;

/// The headline of each part, and what was not graded.
pub fn of_submission(entry: &Entry) -> Vec<String> {
    let headlines = entry.assessment.parts.iter().filter_map(|part| Some(part.detail.as_ref()?.hint.message.clone()));
    let skipped =
        entry.submission.skipped.iter().take(MAX_SKIPPED).map(|file| format!("Skipped {}: {}", file.path, file.reason));
    headlines.chain(entry.notes().cloned()).chain(skipped).map(|line| shortened(&line)).collect()
}

pub fn of_part(exercise: &Exercise, entry: &Entry, finding: &Finding) -> String {
    let problem = finding.problem.as_ref().map(|problem| problem.render(&entry.submission.files));
    let hint = match &finding.detail {
        Some(detail) => {
            let hints = vec![Hint { problem, ..detail.hint.clone() }];
            let advice = Advice { progress: detail.hint.progress, trend: detail.hint.trend, hints };
            anstream::adapter::strip_str(&report::hint::text(exercise, &advice, &[])).to_string()
        }
        None => problem.unwrap_or_default(),
    };
    let reasons: String = finding.reasons.iter().map(|reason| format!("\n{reason}")).collect();
    shortened(format!("{}\n{reasons}", hint.trim_end()).trim_end())
}

fn shortened(text: &str) -> String {
    let cut = text.char_indices().nth(MAX_CHARACTERS).map(|(cut, _)| format!("{}...", &text[..cut]));
    printable(cut.as_deref().unwrap_or(text))
}

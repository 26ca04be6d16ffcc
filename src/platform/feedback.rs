//! What a student reads on a platform, as plain text.

use crate::class::{Entry, Finding};
use crate::exercise::Exercise;
use crate::hint::{Advice, Hint};
use crate::report;
use crate::sheet::{Marks, SheetResults};
use crate::words::printable;

/// PrairieLearn fails a job whose results pass a megabyte.
const MAX_CHARACTERS: usize = 10_000;
const MAX_SKIPPED: usize = 20;

/// The headline of each part, and what was not graded.
pub fn of_submission(entry: &Entry) -> Vec<String> {
    let headlines = entry.assessment.parts.iter().filter_map(|part| Some(part.detail.as_ref()?.hint.message.clone()));
    let skipped =
        entry.submission.skipped.iter().take(MAX_SKIPPED).map(|file| format!("Skipped {}: {}", file.path, file.reason));
    let is_provisional = entry.overall().is_provisional() && entry.overall().suggested_score.is_some();
    let doubt = is_provisional.then(|| "The score is provisional: your teacher may change it.".to_owned());
    headlines.chain(doubt).chain(entry.notes().cloned()).chain(skipped).map(|line| shortened(&line)).collect()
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
    let aside =
        report::phrases::is_mark_against_bar(finding).then(|| exercise.policy.wording.say("mark_against_bar", &[]));
    let reasons: String = aside.iter().chain(&finding.reasons).map(|reason| format!("\n{reason}")).collect();
    shortened(format!("{}\n{reasons}", hint.trim_end()).trim_end())
}

/// For the one student of `results`: why the total is what it is, and what was not graded.
pub fn of_sheet(results: &SheetResults, marks: &Marks) -> Vec<String> {
    let doubt = match marks.total {
        None => {
            Some("Part of this cannot be graded automatically. The score is not final: ask your teacher to mark it.")
        }
        Some(_) => marks.is_provisional().then_some("The score is provisional: your teacher may change it."),
    };
    let hand_in = &results.hand_ins[0];
    let unused = hand_in.unused.iter().map(|path| format!("Skipped {path}: it answers no exercise"));
    let skipped = hand_in.skipped.iter().map(|file| format!("Skipped {}: {}", file.path, file.reason));
    let lines = doubt.map(String::from).into_iter().chain(marks.adjustment()).chain(hand_in.notes.clone());
    lines.chain(unused.chain(skipped).take(MAX_SKIPPED)).map(|line| shortened(&line)).collect()
}

/// For the one student of `results`, on one exercise.
pub fn of_item(results: &SheetResults, item: usize) -> String {
    let Some(entry) = results.exercises[item].entries.first() else {
        return "No solution to this exercise was found.".into();
    };
    let files: Vec<&str> = entry.submission.files.iter().map(|file| file.name.as_str()).collect();
    let graded = (!files.is_empty()).then(|| format!("Graded {}", files.join(", ")));
    let parts = entry.assessment.parts.iter().map(|part| of_part(&results.sheet.items[item].exercise, entry, part));
    let mut paragraphs: Vec<String> = graded.into_iter().chain(entry.notes().cloned()).chain(parts).collect();
    paragraphs.dedup();
    shortened(&paragraphs.join("\n\n"))
}

fn shortened(text: &str) -> String {
    let cut = text.char_indices().nth(MAX_CHARACTERS).map(|(cut, _)| format!("{}...", &text[..cut]));
    printable(cut.as_deref().unwrap_or(text))
}

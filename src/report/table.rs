//! A class's results as a table for the terminal.

use anstyle::Style;

use super::prose::paragraph;
use super::terminal::Align::{Left, Right};
use super::terminal::{BAD, BOLD, Cell, DIM, GOOD, UNSURE, columns, one_line, styled};
use super::{notices, phrases};
use crate::class::{Entry, Finding, Results, Verdict};
use crate::intake::Skipped;
use crate::words::{counted, printable};

/// The other formats list them all.
const MAX_SKIPPED_SHOWN: usize = 12;
const MAX_REASONS_SHOWN: usize = 5;

pub fn render(results: &Results) -> String {
    let mut text = format!("{}\n", styled(BOLD, &results.title));
    let inputs = phrases::inputs(&results.inputs);
    text += &printable(&match &phrases::bounds(&results.parts)[..] {
        [] => format!("{inputs}\n\n"),
        [only] => format!("{inputs}: {only}\n\n"),
        several => format!("{inputs}:\n  {}\n\n", several.join("\n  ")),
    });
    #[rustfmt::skip]
    let headings = [
        ("rank", Right), ("submission", Left), ("verdict", Left), ("mark", Right), ("failing", Right),
        ("distance", Right), ("group", Right), ("counted by", Left), ("details", Left),
    ];
    text += &columns(headings, &results.entries.iter().map(|entry| row(results, entry)).collect::<Vec<_>>());
    text.extend(results.entries.iter().filter_map(remarks));
    if results.entries.iter().any(|entry| entry.overall().is_provisional()) {
        text += "\nWhat is marked ? is provisional. A larger --budget may settle it.\n";
    }
    text += &rank_reasons(results);
    let notices = notices::shared_wording(results).into_iter().chain(notices::rank_against_mark(results));
    text.extend(notices.map(|notice| format!("\n{}", paragraph("", &notice))));
    text += &unit_tests(results).unwrap_or_default();
    text += &skipped(results);
    text + &format!("\n{}: {}\n", counted(&results.entries.len(), "submission"), phrases::verdicts(results))
}

fn row(results: &Results, entry: &Entry) -> [Cell; 9] {
    let (finding, student) = (entry.overall(), &entry.submission.student);
    let counted = finding.failing.as_ref();
    let style = match finding.verdict {
        Verdict::Correct => GOOD,
        Verdict::Wrong | Verdict::CompileError => BAD,
        Verdict::Undecided | Verdict::Unsupported => UNSURE,
    };
    let details = phrases::details(finding, |problem| {
        problem.render(&entry.submission.files).lines().next().unwrap_or_default().into()
    });
    [
        phrases::rank(entry).into(),
        format!("{}{}", student.id, if student.is_late { " (late)" } else { "" }).into(),
        Cell::new(style, finding.verdict.name()),
        phrases::mark(finding).into(),
        counted.map(phrases::failing).unwrap_or_default().into(),
        counted.map(phrases::share).unwrap_or_default().into(),
        results.shared_group(entry).map(|group| group.to_string()).unwrap_or_default().into(),
        Cell::new(DIM, &counted.map(|failing| failing.methods.join(", ")).unwrap_or_default()),
        Cell::new(Style::new(), &details),
    ]
}

/// What does not fit on the submission's row.
fn remarks(entry: &Entry) -> Option<String> {
    let finding = entry.overall();
    let failing = finding.failing.as_ref().filter(|_| finding.verdict == Verdict::Wrong);
    let uncertainty = failing.and_then(|failing| phrases::uncertainty(failing, finding.exact_within.as_deref()));
    let uncertainty = uncertainty.into_iter().chain(phrases::mark_range(finding));
    let excerpt = entry.message().filter(|message| message.contains('\n'));
    let remarks: Vec<String> = excerpt.into_iter().chain(uncertainty).chain(entry.notes().cloned()).collect();
    let id = styled(BOLD, &one_line(&entry.submission.student.id));
    (!remarks.is_empty()).then(|| format!("\n{id}\n  {}\n", printable(&remarks.join("\n")).replace('\n', "\n  ")))
}

fn rank_reasons(results: &Results) -> String {
    let ranks = results.entries.chunk_by(|a, b| a.rank == b.rank).take(MAX_REASONS_SHOWN);
    let reason = |tied: &[Entry]| {
        let (first, others) =
            (&tied[0], if tied.len() > 1 { format!(" and {} more", tied.len() - 1) } else { String::new() });
        let who = one_line(&format!("{}. {}{others}", first.rank?, first.submission.student.id));
        Some(format!("  {who}\n{}", paragraph("     ", first.rank_reason.as_ref()?)))
    };
    let reasons: String = ranks.filter_map(reason).collect();
    if reasons.is_empty() {
        reasons
    } else {
        format!("\n{}\n{reasons}", styled(BOLD, "How the correct solutions rank"))
    }
}

/// Where the teacher's JUnit tests and the verdicts disagree.
fn unit_tests(results: &Results) -> Option<String> {
    let tests = results.entries.iter().map(|entry| entry.overall().tests.len()).max().filter(|&tests| tests > 0)?;
    let those = |test: fn(&Finding) -> bool| {
        let ids: Vec<&str> =
            results.entries.iter().filter(|it| test(it.overall())).map(|it| &*it.submission.student.id).collect();
        if ids.is_empty() { "none".into() } else { one_line(&ids.join(", ")) }
    };
    let fails_though_correct =
        |it: &Finding| it.verdict == Verdict::Correct && it.tests.iter().any(|test| test.passes == Some(false));
    Some(format!(
        "\n{}\n  pass, and are wrong all the same: {}\n  fail, and are correct within the bounds: {}\n",
        styled(BOLD, &counted(&tests, "JUnit test")),
        those(Finding::slips_past_tests),
        those(fails_though_correct),
    ))
}

fn skipped(results: &Results) -> String {
    let line = |owner: &str, file: &Skipped| one_line(&format!("{owner}{}: {}", file.path, file.reason));
    let owned = results.entries.iter().flat_map(|entry| {
        let owner = format!("{}: ", entry.submission.student.id);
        entry.submission.skipped.iter().map(move |file| line(&owner, file))
    });
    let mut lines: Vec<String> = results.skipped.iter().map(|file| line("", file)).chain(owned).collect();
    if lines.len() > MAX_SKIPPED_SHOWN + 1 {
        let more = lines.drain(MAX_SKIPPED_SHOWN..).count();
        lines.push(format!("and {more} more, which --format json and --out list"));
    }
    if lines.is_empty() { String::new() } else { format!("\n{}\n  {}\n", styled(BOLD, "Skipped"), lines.join("\n  ")) }
}

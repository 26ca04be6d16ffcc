//! JUnit XML, which build servers read: a test case for each submission and method.

use askama::Template;

use crate::class::{Entry, Finding, Outline, Results, Verdict};
use crate::report::phrases;
use crate::sheet::{Item, SheetResults};
use crate::words::printable;

#[derive(Template)]
#[template(path = "junit.xml")]
struct Suite {
    title: String,
    cases: Vec<Case>,
}

struct Case {
    class: String,
    name: String,
    /// The element that says why it did not pass.
    element: Option<&'static str>,
    verdict: &'static str,
    message: String,
    details: String,
}

impl Suite {
    fn count(&self, element: &str) -> usize {
        self.cases.iter().filter(|case| case.element == Some(element)).count()
    }
}

pub fn render(results: &Results) -> String {
    Suite { title: printable(&results.title), cases: cases(results).collect() }.to_string() + "\n"
}

/// An exercise that a student did not answer is an error.
pub fn of_sheet(results: &SheetResults) -> String {
    let mut all = Vec::new();
    for (position, Item { name, .. }) in results.sheet.items.iter().enumerate() {
        let within = |case: Case| Case { class: format!("{name}.{}", case.class), ..case };
        all.extend(cases(&results.exercises[position]).map(within));
        let lacking = results.hand_ins.iter().filter(|hand_in| hand_in.entries[position].is_none());
        all.extend(lacking.map(|hand_in| Case {
            class: name.clone(),
            name: printable(&hand_in.student.id),
            element: Some("error"),
            verdict: "missing",
            message: "no solution was found".into(),
            details: String::new(),
        }));
    }
    Suite { title: printable(&results.sheet.title), cases: all }.to_string() + "\n"
}

fn cases(results: &Results) -> impl Iterator<Item = Case> {
    results.entries.iter().flat_map(|entry| {
        entry.assessment.parts.iter().zip(&results.parts).map(|(finding, part)| case(entry, finding, part))
    })
}

fn case(entry: &Entry, finding: &Finding, part: &Outline) -> Case {
    let element = match finding.verdict {
        Verdict::Correct if finding.broken_rules.is_empty() => None,
        Verdict::Correct | Verdict::Wrong => Some("failure"),
        Verdict::CompileError => Some("error"),
        Verdict::Undecided | Verdict::Unsupported => Some("skipped"),
    };
    let summary = match (&finding.problem, &finding.failing) {
        (Some(problem), _) => Some(problem.render(&entry.submission.files)),
        (_, Some(failing)) if finding.verdict == Verdict::Wrong => {
            Some(format!("wrong on {} of {}", phrases::full_count(failing), phrases::inputs(&part.inputs)))
        }
        _ => (finding.verdict == Verdict::Undecided).then(|| phrases::undecided(finding)),
    };
    let lines =
        summary.into_iter().chain(finding.witness.iter().map(phrases::witness)).chain(finding.broken_rules.clone());
    let details = printable(&lines.collect::<Vec<_>>().join("\n"));
    Case {
        class: printable(&part.name),
        name: printable(&entry.submission.student.id),
        element,
        verdict: finding.verdict.name(),
        message: details.lines().next().unwrap_or_default().into(),
        details,
    }
}

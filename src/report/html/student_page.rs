//! One student's page. It holds nothing of other students, and no more of the reference than the hints allow.

use askama::Template;

use super::drawing::Drawing;
use super::source::{self, Token};
use super::{Badge, Names, Person, Prose, Report, without_file_names};
use crate::class::{Entry, Finding};
use crate::exercise::policy::Wording;
use crate::hint::Hint;
use crate::inspect::Place;
use crate::intake::Skipped;
use crate::java::SourceFile;
use crate::report::phrases;
use crate::words::{self, printable};

#[derive(Template)]
#[template(path = "report/student.html")]
struct Page<'a> {
    title: &'a str,
    wording: &'a Wording,
    person: &'a Person,
    entry: &'a Entry,
    overall: &'a Finding,
    sections: Vec<Section<'a>>,
    files: Vec<Listing>,
    skipped: &'a [Skipped],
}

impl Page<'_> {
    /// The exercise's own words for a heading.
    fn say(&self, key: &str) -> String {
        self.wording.say(key, &[])
    }
}

struct Section<'a> {
    /// Only where the exercise has several.
    method: Option<&'a str>,
    finding: &'a Finding,
    hint: Option<&'a Hint>,
    problem: Option<String>,
    drawing: Option<Drawing<'a>>,
}

struct Listing {
    name: String,
    lines: Vec<Line>,
}

struct Line {
    anchor: String,
    tokens: Vec<Token>,
    /// Why it is marked.
    flag: Option<String>,
}

pub fn render(Report { results, wording, names, .. }: Report, entry: &Entry, person: &Person) -> String {
    let parts = entry.assessment.parts.iter().zip(&results.parts);
    let sections = parts.map(|(finding, outline)| Section {
        method: (results.parts.len() > 1).then_some(outline.name.as_str()),
        finding,
        hint: finding.detail.as_ref().map(|detail| &detail.hint),
        problem: problem(entry, finding, names),
        drawing: finding.detail.as_ref().and_then(|detail| detail.picture.as_ref()).map(|picture| Drawing { picture }),
    });
    let page = Page {
        title: &results.title,
        wording,
        person,
        entry,
        overall: entry.overall(),
        sections: sections.collect(),
        files: (0..entry.submission.files.len()).map(|position| listing(entry, position, names)).collect(),
        skipped: if names == Names::Shown { &entry.submission.skipped } else { &[] },
    };
    without_file_names(page.to_string(), entry.submission.files.iter().enumerate(), names)
}

fn problem(entry: &Entry, finding: &Finding, names: Names) -> Option<String> {
    let problem = finding.problem.as_ref()?;
    Some(match names {
        Names::Shown => printable(&problem.render(&entry.submission.files)),
        Names::Hidden => printable(&phrases::nameless_problem(entry, problem)),
    })
}

fn listing(entry: &Entry, position: usize, names: Names) -> Listing {
    let file = &entry.submission.files[position];
    let line = |(tokens, number): (Vec<Token>, u32)| Line {
        anchor: anchor((position, number)),
        tokens,
        flag: entry.assessment.parts.iter().find_map(|finding| flag(entry, finding, (position, number))),
    };
    Listing {
        name: if names == Names::Shown { printable(&file.name) } else { format!("Source file {}", position + 1) },
        lines: source::lines(&file.text, names == Names::Shown).into_iter().zip(1..).map(line).collect(),
    }
}

/// A file's position, and a line of it.
type Spot = (usize, u32);

fn spot(entry: &Entry, place: &Place) -> Spot {
    let is_named = |file: &SourceFile| place.file.as_ref().is_none_or(|name| *name == printable(&file.name));
    (entry.submission.files.iter().position(is_named).unwrap_or(0), place.line)
}

fn anchor((file, line): Spot) -> String {
    format!("line-{file}-{line}")
}

fn flag(entry: &Entry, finding: &Finding, here: Spot) -> Option<String> {
    if let Some(span) = finding.problem.as_ref().and_then(|problem| problem.span) {
        return ((span.file as usize, span.line) == here).then(|| "stopped here".into());
    }
    let hint = &finding.detail.as_ref()?.hint;
    if hint.edit.as_ref().is_some_and(|edit| spot(entry, &edit.place) == here) {
        return Some("a change here helps".into());
    }
    let rank = hint.suspects.iter().position(|suspect| spot(entry, &suspect.place) == here)?;
    Some(format!("suspect {}", rank + 1))
}

/// The bar is full only for a correct solution.
fn bar_percent(hint: &Hint) -> f64 {
    (hint.progress * 100.0).floor()
}

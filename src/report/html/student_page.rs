//! One student's page. It holds nothing of other students, and no more of the reference than the hints allow.

use askama::Template;

use super::drawing::Drawing;
use super::problem::Problem;
use super::source::{self, Spot, Token, anchor};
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
#[template(path = "report/student.html", blocks = ["feedback"])]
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
    problem: Option<Problem>,
    drawing: Option<Drawing<'a>>,
}

struct Listing {
    name: Option<String>,
    lines: Vec<Line>,
}

struct Line {
    anchor: String,
    tokens: Vec<Token>,
    /// Why it is marked.
    flag: Option<String>,
}

pub fn render(report: Report, entry: &Entry, person: &Person) -> String {
    rendered(report, entry, person, |page| page.to_string())
}

/// The sections alone, for a sheet's page.
pub fn feedback(report: Report, entry: &Entry, person: &Person) -> String {
    rendered(report, entry, person, |page| page.as_feedback().to_string())
}

fn rendered(report: Report, entry: &Entry, person: &Person, write: fn(&Page) -> String) -> String {
    let Report { results, wording, names, .. } = report;
    // An error that stops every method is shown once.
    let is_one_error =
        entry.assessment.parts.iter().all(|part| part.problem.is_some() && part.problem == entry.overall().problem);
    let parts = entry.assessment.parts.iter().zip(&results.parts).take(if is_one_error { 1 } else { usize::MAX });
    let sections = parts.map(|(finding, outline)| Section {
        method: (results.parts.len() > 1 && !is_one_error).then_some(outline.name.as_str()),
        finding,
        hint: finding.detail.as_ref().map(|detail| &detail.hint),
        problem: finding.problem.as_ref().map(|problem| Problem::new(entry, problem, names)),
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
    without_file_names(write(&page), entry.submission.files.iter().enumerate(), names)
}

fn listing(entry: &Entry, position: usize, names: Names) -> Listing {
    let file = &entry.submission.files[position];
    let line = |(tokens, number): (Vec<Token>, u32)| Line {
        anchor: anchor((position, number)),
        tokens,
        flag: entry.assessment.parts.iter().find_map(|finding| flag(entry, finding, (position, number))),
    };
    Listing {
        name: (names == Names::Shown).then(|| printable(&file.name)),
        lines: source::lines(&file.text, names == Names::Shown).into_iter().zip(1..).map(line).collect(),
    }
}

fn spot(entry: &Entry, place: &Place) -> Spot {
    let is_named = |file: &SourceFile| place.file.as_ref().is_none_or(|name| *name == printable(&file.name));
    (entry.submission.files.iter().position(is_named).unwrap_or(0), place.line)
}

fn flag(entry: &Entry, finding: &Finding, here: Spot) -> Option<String> {
    if let Some(span) = finding.problem.as_ref().and_then(|problem| problem.span) {
        return ((span.file as usize, span.line) == here).then(|| "stopped here".into());
    }
    let hint = &finding.detail.as_ref()?.hint;
    hint.suspects.iter().any(|suspect| spot(entry, &suspect.place) == here).then(|| "look here".into())
}

/// The bar is full only for a correct solution.
fn bar_percent(hint: &Hint) -> f64 {
    (hint.progress * 100.0).floor()
}

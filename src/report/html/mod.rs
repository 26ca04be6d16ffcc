//! The report's pages. Each is one file that needs no network.

mod attention;
mod class_page;
mod drawing;
mod examples;
mod problem;
pub mod sheet;
mod solutions;
mod source;
mod student_page;

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use askama::filters::{Escaper, Html, HtmlSafe};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::output::Contents;
use crate::class::{Entry, Results, Verdict};
use crate::exercise::policy::Wording;
use crate::java::SourceFile;
use crate::words::printable;

/// Well within what file systems allow, at four bytes a character.
const MAX_PAGE_NAME: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Names {
    Shown,
    /// Students go by their row's number, and file names and comments are left out.
    Hidden,
}

/// How the pages refer to one student.
struct Person {
    name: String,
    /// The id, where the name is something else. One that starts with the name, as Moodle's do, is without it.
    id: Option<String>,
    alias: String,
    page: String,
}

/// What the pages are made from.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub results: &'a Results,
    pub wording: &'a Wording,
    pub names: Names,
    /// Those in the gradebook who handed in nothing.
    pub absent: &'a [String],
}

pub fn pages(report: Report) -> Contents {
    let people = people(&report.results.entries, report.names);
    let page =
        |(entry, person): (&Entry, &Person)| (person.page.clone(), student_page::render(report, entry, person).into());
    let mut pages: Contents = report.results.entries.par_iter().zip(&people).map(page).collect();
    pages.insert("index.html".into(), class_page::render(report, &people).into());
    pages
}

/// Each entry's page, among the [`pages`].
pub fn page_names(report: Report) -> Vec<String> {
    people(&report.results.entries, report.names).into_iter().map(|person| person.page).collect()
}

fn people(entries: &[Entry], names: Names) -> Vec<Person> {
    let mut taken = FxHashSet::default();
    // In the order of ids, so that a page keeps its name when the ranking changes.
    let mut by_id: Vec<(usize, &Entry)> = entries.iter().enumerate().collect();
    by_id.sort_by_key(|(_, entry)| &entry.submission.student.id);
    let person = |(position, entry): (usize, &Entry)| {
        let (student, alias) = (&entry.submission.student, format!("Student {}", position + 1));
        let (name, id) = match (names, &student.name) {
            (Names::Hidden, _) => (alias.clone(), None),
            (Names::Shown, Some(name)) => {
                let rest = student.id.strip_prefix(name.as_str()).and_then(|rest| rest.strip_prefix('_'));
                (printable(name), Some(printable(rest.unwrap_or(&student.id))))
            }
            (Names::Shown, None) => (printable(&student.id), None),
        };
        let stem = file_stem(if names == Names::Hidden { &alias } else { &student.id });
        let mut stems = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let free = stems.find(|stem| taken.insert(stem.to_lowercase())).unwrap_or_default();
        (position, Person { name, id, alias, page: format!("students/{free}.html") })
    };
    let mut people: Vec<_> = by_id.into_iter().map(person).collect();
    people.sort_by_key(|(position, _)| *position);
    people.into_iter().map(|(_, person)| person).collect()
}

/// A hint says "line 3 of" a file where a submission has several. Each file comes with its position among them.
fn without_file_names<'a>(page: String, files: impl Iterator<Item = (usize, &'a SourceFile)>, names: Names) -> String {
    let mentions: BTreeMap<String, usize> =
        files.map(|(position, file)| (format!(" of {}", Prose(&file.name)), position)).collect();
    let (head, main) = page.split_at(page.find("<main>").unwrap_or(0));
    let hide = |main: String, (mention, position): (&String, &usize)| {
        let alias = format!(" of file {}", position + 1);
        match names {
            _ if !main.contains(mention) => main,
            Names::Hidden => main.replace(mention, &alias),
            Names::Shown => main.replace(
                mention,
                &format!(r#"<span class="private">{mention}</span><span class="alias">{alias}</span>"#),
            ),
        }
    };
    head.to_owned() + &mentions.iter().fold(main.to_owned(), hide)
}

/// Safe as a file's name on any system, and in a link as it stands.
fn file_stem(id: &str) -> String {
    let words: Vec<&str> =
        id.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(MAX_PAGE_NAME).collect();
    let device = stem.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    if stem.is_empty() || ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device.as_str()) {
        stem + "_"
    } else {
        stem
    }
}

/// A verdict in words, with a sign that tells it apart without colour.
#[derive(askama::Template)]
#[template(
    ext = "html",
    source = r#"<span class="badge {{ self.0.name() }}"><b aria-hidden="true">{{ self.sign() }}</b> {{ self.words() }}</span>"#
)]
struct Badge(Verdict);

impl Badge {
    fn sign(&self) -> char {
        match self.0 {
            Verdict::Correct => '✓',
            Verdict::Wrong => '✗',
            Verdict::CompileError => '!',
            Verdict::Undecided | Verdict::Unsupported => '?',
        }
    }

    fn words(&self) -> &'static str {
        if self.0 == Verdict::CompileError { "compile error" } else { self.0.name() }
    }
}

impl HtmlSafe for Badge {}

/// A sentence whose code is in `backticks`.
struct Prose<T>(T);

impl<T: AsRef<str>> Display for Prose<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = printable(self.0.as_ref());
        let pieces: Vec<&str> = text.split('`').collect();
        for (position, piece) in pieces.iter().enumerate() {
            let (open, close) = match position % 2 {
                0 => ("", ""),
                _ if position + 1 < pieces.len() => ("<code>", "</code>"),
                _ => ("`", ""),
            };
            f.write_str(open)?;
            Html.write_escaped_str(&mut *f, piece)?;
            f.write_str(close)?;
        }
        Ok(())
    }
}

impl<T: AsRef<str>> HtmlSafe for Prose<T> {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_marks_code_and_escapes_all_else() {
        assert_eq!(Prose("<b> `a<b` `").to_string(), "&#60;b&#62; <code>a&#60;b</code> `");
    }

    #[test]
    fn page_names_are_plain() {
        assert_eq!(["Zoë Novák", "../a?b#c", "...", "COM1"].map(file_stem), ["Zoë-Novák", "a-b-c", "_", "COM1_"]);
    }
}

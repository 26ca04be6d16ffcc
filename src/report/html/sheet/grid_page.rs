//! The teacher's page for a sheet: students by exercises.

use askama::Template;

use crate::class::{Results, Verdict};
use crate::intake::Skipped;
use crate::report::html::class_page::mistake_anchor;
use crate::report::html::{Names, Person, Prose};
use crate::report::phrases;
use crate::report::sheet::{self as sheet_words, Concern};
use crate::sheet::{Item, ItemMark, Marks, Points, Sheet, SheetResults, Standing};
use crate::words;

#[derive(Template)]
#[template(path = "report/sheet.html")]
struct Page<'a> {
    sheet: &'a Sheet,
    shows_names: bool,
    columns: Vec<Column<'a>>,
    rows: Vec<Row<'a>>,
    median: Option<Points>,
    /// Those that hold up a mark come first.
    attention: Vec<(&'a Person, Concern)>,
    undated: Option<String>,
    skipped: &'a [Skipped],
}

struct Column<'a> {
    item: &'a Item,
    /// How many submissions are correct, wrong, and so on. Those that lack the exercise have no verdict.
    counts: Vec<(&'static str, usize)>,
    mean: Option<Points>,
    /// The largest group of several: its anchor and size, and an input that it fails on.
    mistake: Option<(String, usize, String)>,
}

struct Row<'a> {
    person: &'a Person,
    marks: Option<&'a Marks>,
    cells: Vec<Cell<'a>>,
}

struct Cell<'a> {
    anchor: &'a str,
    text: String,
    points: Option<Points>,
    /// A class of the style sheet, and words to search by.
    state: &'static str,
}

pub fn render(results: &SheetResults, people: &[Person], names: Names) -> String {
    let everyone = || results.standings.iter().zip(people);
    let concerns =
        |(standing, person)| sheet_words::concerns(results, standing).into_iter().map(move |it| (person, it));
    let mut attention: Vec<_> = everyone().flat_map(concerns).collect();
    attention.sort_by_key(|(_, concern)| !concern.holds_up_the_mark);
    let mut totals: Vec<Points> = results.standings.iter().filter_map(|it| it.marks.as_ref()?.total).collect();
    totals.sort();
    let page = Page {
        sheet: results.sheet,
        shows_names: names == Names::Shown,
        columns: (0..results.exercises.len()).map(|item| column(results, item)).collect(),
        rows: everyone().map(|(standing, person)| row(results, standing, person)).collect(),
        median: totals.len().checked_sub(1).and_then(|last| Points::mean(&totals[last / 2..=last.div_ceil(2)])),
        attention,
        undated: sheet_words::undated(results),
        skipped: &results.skipped,
    };
    page.to_string()
}

fn column<'a>(results: &'a SheetResults, item: usize) -> Column<'a> {
    let exercise = &results.exercises[item];
    let count = |verdict: Verdict| exercise.entries.iter().filter(|entry| entry.overall().verdict == verdict).count();
    let mut counts = Vec::from(Verdict::ALL.map(|verdict| (verdict.name(), count(verdict))));
    counts.push(("missing", results.hand_ins.len() - exercise.entries.len()));
    counts.retain(|(_, count)| *count > 0);
    let points: Vec<Points> =
        results.standings.iter().filter_map(|it| it.marks.as_ref()?.items[item].points()).collect();
    Column { item: &results.sheet.items[item], counts, mean: Points::mean(&points), mistake: mistake(exercise) }
}

fn mistake(exercise: &Results) -> Option<(String, usize, String)> {
    let commonest = exercise.mistakes().into_iter().next()?;
    let example = words::printable(&phrases::witness(&exercise.witness_of(&commonest)?));
    Some((mistake_anchor(exercise, &commonest), commonest.members.len(), example))
}

fn row<'a>(results: &'a SheetResults, Standing { member, marks }: &'a Standing, person: &'a Person) -> Row<'a> {
    let cell = |(item, mark): (usize, &ItemMark)| Cell {
        anchor: &results.sheet.items[item].name,
        text: sheet_words::cell(mark),
        points: mark.points(),
        state: match results.entry(member, item) {
            _ if mark.own.is_some() => "overridden",
            Some(entry) => entry.overall().verdict.name(),
            None => "missing",
        },
    };
    let cells = marks.iter().flat_map(|marks| marks.items.iter().enumerate()).map(cell).collect();
    Row { person, marks: marks.as_ref(), cells }
}

fn in_words(state: &str) -> String {
    if state == "missing" { "not found".into() } else { state.replace('-', " ") }
}

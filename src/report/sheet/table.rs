//! A sheet's results as a grid for the terminal.

use anstyle::Style;

use crate::report::terminal::Align::{Left, Right};
use crate::report::terminal::{BAD, BOLD, Cell, DIM, GOOD, UNSURE, columns, one_line, styled};
use crate::sheet::{Item, ItemMark, Score, SheetResults, Standing};
use crate::words::counted;

const KEY: &str = "- not found   ? provisional, or needs a person   * your own mark";

pub fn render(results: &SheetResults) -> String {
    let sheet = results.sheet;
    let names = sheet.items.iter().map(|item| (item.name.as_str(), Right));
    let headings: Vec<_> =
        [("student", Left)].into_iter().chain(names).chain([("late", Right), ("total", Right)]).collect();
    let full =
        sheet.items.iter().map(|item| item.points.to_string()).chain([String::new(), sheet.points().to_string()]);
    let full = ["out of".into()].into_iter().chain(full).map(|text| Cell::new(DIM, &text)).collect();
    let rows: Vec<_> = [full].into_iter().chain(results.standings.iter().map(|it| row(results, it))).collect();

    let mut text = format!("{}\n{}\n\n", styled(BOLD, &sheet.title), super::outline(sheet));
    text += &format!("{}\n{}\n", columns(headings, &rows), styled(DIM, KEY));
    let concerns: String = results.standings.iter().map(|standing| concerns(results, standing)).collect();
    if !concerns.is_empty() {
        text += &format!("\n{}\n{concerns}", styled(BOLD, "Needs a person"));
    }
    text.extend(super::undated(results).map(|sentence| format!("\n{sentence}\n")));
    let marked = results.standings.iter().filter(|it| it.marks.as_ref().is_some_and(|marks| marks.total.is_some()));
    text + &format!("\n{}: {} with a mark\n", counted(&results.standings.len(), "student"), marked.count())
}

fn row(results: &SheetResults, Standing { member, marks }: &Standing) -> Vec<Cell> {
    let mut cells = vec![Cell::from(member.person.label().to_owned())];
    if let Some(marks) = marks {
        cells.extend(results.sheet.items.iter().zip(&marks.items).map(cell));
        cells.extend([Cell::new(UNSURE, &super::lateness(marks)), Cell::new(BOLD, &super::total(marks))]);
    }
    cells.resize_with(results.sheet.items.len() + 3, || String::new().into());
    cells
}

fn cell((item, mark): (&Item, &ItemMark)) -> Cell {
    let style = match mark.points() {
        _ if mark.own.is_some() => Style::new(),
        _ if mark.score == Score::Missing => DIM,
        Some(points) if points == item.points => GOOD,
        Some(_) if !mark.is_provisional() => BAD,
        _ => UNSURE,
    };
    Cell::new(style, &super::cell(mark))
}

fn concerns(results: &SheetResults, standing: &Standing) -> String {
    let line = |concern: super::Concern| {
        let item = concern.item.map(|item| format!(", {}", results.sheet.items[item].name)).unwrap_or_default();
        let private = concern.private.map(|private| format!(": {private}")).unwrap_or_default();
        one_line(&format!("  {}{item}: {}{private}", standing.member.person.label(), concern.text)) + "\n"
    };
    super::concerns(results, standing).into_iter().map(line).collect()
}

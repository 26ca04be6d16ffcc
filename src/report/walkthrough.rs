//! A run, line by line, as a table for the terminal.

use serde::Serialize;

use super::json;
use super::prose::{indented, paragraph};
use super::terminal::Align::{Left, Right};
use super::terminal::{BOLD, Cell, DIM, columns, styled};
use crate::exercise::policy::Wording;
use crate::hint::walkthrough::{MOST_COLUMNS, Row, Walkthrough};

/// Longer lines of code are cut.
const WIDEST_CODE: usize = 40;
const DEEPEST_INDENT: usize = 6;
const COLUMNS: usize = MOST_COLUMNS + 3;

pub fn text(walkthrough: &Walkthrough, wording: &Wording) -> String {
    let [line, code, note] = ["column_line", "column_code", "column_note"].map(|key| wording.say(key, &[]));
    let headings: [_; COLUMNS] = std::array::from_fn(|column| match column {
        0 => (line.as_str(), Right),
        1 => (code.as_str(), Left),
        _ if column == COLUMNS - 1 => (note.as_str(), Left),
        _ => (walkthrough.variables.get(column - 2).map_or("", String::as_str), Left),
    });
    let rows: Vec<[Cell; COLUMNS]> = walkthrough.rows.iter().map(cells).collect();
    let table = if rows.is_empty() { String::new() } else { indented(&columns(headings, &rows)) + "\n" };
    format!("{}\n{table}{}", styled(BOLD, &walkthrough.heading), paragraph("  ", &walkthrough.ending))
}

fn cells(row: &Row) -> [Cell; COLUMNS] {
    let place = row.place.as_ref().map(|place| match &place.file {
        Some(file) => format!("{}:{}", file.rsplit('/').next().unwrap_or(file), place.line),
        None => place.line.to_string(),
    });
    let mut code = "  ".repeat(row.depth.min(DEEPEST_INDENT)) + &row.code;
    if code.chars().count() > WIDEST_CODE {
        code = code.chars().take(WIDEST_CODE - 3).chain("...".chars()).collect();
    }
    std::array::from_fn(|column| match column {
        0 => Cell::new(DIM, place.as_deref().unwrap_or_default()),
        1 => code.clone().into(),
        _ if column == COLUMNS - 1 => row.note.clone().into(),
        _ => row.values.get(column - 2).cloned().unwrap_or_default().into(),
    })
}

pub fn json(walkthrough: &Walkthrough) -> String {
    #[derive(Serialize)]
    struct Keys<'a> {
        format: u32,
        walkthrough: &'a Walkthrough,
    }
    json::pretty(&Keys { format: json::FORMAT, walkthrough })
}

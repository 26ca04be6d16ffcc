//! Columns and colours for a terminal. Whatever passes through here cannot steer it.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::words::printable;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const UNSURE: Style = AnsiColor::Yellow.on_default();

pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

pub struct Cell {
    text: String,
    style: Style,
}

impl Cell {
    /// A long text is cut.
    pub fn new(style: Style, text: &str) -> Cell {
        const MAX_CHARACTERS: usize = 200;
        let mut text = one_line(text);
        if let Some((cut, _)) = text.char_indices().nth(MAX_CHARACTERS) {
            text.replace_range(cut.., "...");
        }
        Cell { text, style }
    }

    pub fn whole(text: &str) -> Cell {
        Cell { text: one_line(text), style: Style::new() }
    }
}

pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', "↵")
}

impl From<String> for Cell {
    fn from(text: String) -> Cell {
        Cell::new(Style::new(), &text)
    }
}

/// Lines up `rows` under their headings, and leaves out the columns that are empty in every row.
pub fn columns<'a>(headings: impl AsRef<[(&'a str, Align)]>, rows: &[impl AsRef<[Cell]>]) -> String {
    let (headings, rows) = (headings.as_ref(), Vec::from_iter(rows.iter().map(AsRef::as_ref)));
    let header: Vec<Cell> = headings.iter().map(|(heading, _)| Cell::new(BOLD, heading)).collect();
    let width = |column: usize| {
        let widest = rows.iter().map(|row| row[column].text.width()).max().filter(|&widest| widest > 0)?;
        Some((column, widest.max(header[column].text.width())))
    };
    let widths: Vec<(usize, usize)> = (0..header.len()).filter_map(width).collect();
    let mut text = String::new();
    for row in [&header[..]].into_iter().chain(rows) {
        let cell = |&(column, width): &(usize, usize)| {
            let Cell { text, style } = &row[column];
            let padding = " ".repeat(width - text.width());
            let text = if text.is_empty() { String::new() } else { format!("{style}{text}{style:#}") };
            if headings[column].1 == Align::Left { text + &padding } else { padding + &text }
        };
        text += widths.iter().map(cell).collect::<Vec<_>>().join("  ").trim_end();
        text.push('\n');
    }
    text
}

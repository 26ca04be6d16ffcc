//! A CSV file that is written back as it was saved: with its encoding, separator and line ends.

use csv::{ReaderBuilder, StringRecord, Terminator, WriterBuilder};

use super::names::letters;
use crate::encoding::{Saved, decode_exactly};

const MAX_BYTES: usize = 64 << 20;

pub struct Table {
    rows: Vec<Row>,
    /// The header's position among the rows.
    pub header: usize,
    /// Excel's `sep=;` line, if there is one.
    preamble: String,
    separator: u8,
    line_end: Terminator,
    saved: Saved,
}

pub struct Row {
    cells: Vec<String>,
    pub line: usize,
    /// Whether a quote that is never closed has drawn later lines into it.
    has_open_quote: bool,
}

impl Row {
    /// Without the spaces round it. Empty beyond the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn columns(&self) -> std::ops::Range<usize> {
        0..self.cells.len()
    }

    pub fn filled(&self) -> usize {
        self.columns().filter(|&column| !self.cell(column).is_empty()).count()
    }

    /// The column with the first of `titles` that it has. They are in lower case, with letters and digits alone.
    pub fn titled(&self, titles: &[&str]) -> Option<usize> {
        titles.iter().find_map(|title| self.columns().find(|&column| letters(self.cell(column)) == *title))
    }

    pub fn mentions(&self, column: usize, words: &[&str]) -> bool {
        words.iter().any(|word| letters(self.cell(column)).contains(word))
    }
}

impl Table {
    /// The separator is the one under which `find_header` finds the earliest header, and then the widest. Students'
    /// cells come below the header, so they have no say. `unknown` is the error where there is none.
    pub fn read(bytes: &[u8], find_header: impl Fn(&[Row]) -> Option<usize>, unknown: &str) -> Result<Table, String> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err("this is a spreadsheet program's own format: save it as CSV".into());
        }
        if bytes.len() > MAX_BYTES {
            return Err(format!("this file is larger than the limit of {} MB", MAX_BYTES >> 20));
        }
        let (text, saved) = decode_exactly(bytes);
        if text.trim().is_empty() {
            return Err("this file is empty".into());
        }
        let first_line = text.split_inclusive('\n').next().unwrap_or_default();
        let has_preamble =
            first_line.trim_matches(['"', '\r', '\n']).strip_prefix("sep=").is_some_and(|rest| rest.len() == 1);
        let (preamble, body) = text.split_at(if has_preamble { first_line.len() } else { 0 });
        let line_end = match body.find(['\r', '\n']).map(|position| &body.as_bytes()[position..]) {
            Some([b'\r', b'\n', ..]) => Terminator::CRLF,
            Some([b'\r', ..]) => Terminator::Any(b'\r'),
            _ => Terminator::Any(b'\n'),
        };
        let reading = |&separator: &u8| {
            let rows = parse(body, separator, usize::from(has_preamble));
            Some(Table { header: find_header(&rows)?, rows, preamble: preamble.into(), separator, line_end, saved })
        };
        let order = |table: &Table| (table.titles().line, std::cmp::Reverse(table.titles().filled()));
        let table = b",;\t|".iter().filter_map(reading).min_by_key(order).ok_or(unknown)?;
        match table.rows.iter().find(|row| row.has_open_quote) {
            Some(Row { line, .. }) => {
                Err(format!("line {line}: a cell's opening quote is never closed, so it swallows the rows after it"))
            }
            None => Ok(table),
        }
    }

    pub fn titles(&self) -> &Row {
        &self.rows[self.header]
    }

    pub fn row(&self, position: usize) -> &Row {
        &self.rows[position]
    }

    /// The rows below the header, each with its position.
    pub fn body(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.rows.iter().enumerate().skip(self.header + 1)
    }

    /// A spreadsheet that separates with `;` writes `7,5`.
    pub fn suggests_decimal_comma(&self) -> bool {
        self.separator == b';'
    }

    pub fn set(&mut self, row: usize, column: usize, text: String) {
        let cells = &mut self.rows[row].cells;
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }

    /// Adds an empty column after all that any row has, and gives its position.
    pub fn add_column(&mut self, title: String) -> usize {
        let column = self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        (self.header..self.rows.len()).for_each(|row| self.set(row, column, String::new()));
        self.set(self.header, column, title);
        column
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut builder = WriterBuilder::new();
        let mut writer =
            builder.delimiter(self.separator).terminator(self.line_end).flexible(true).from_writer(Vec::new());
        for row in &self.rows {
            writer.write_record(&row.cells).expect("memory takes rows of any length");
        }
        self.saved.encode(&(self.preamble.clone() + &String::from_utf8_lossy(&writer.into_inner().unwrap_or_default())))
    }
}

fn parse(text: &str, separator: u8, lines_above: usize) -> Vec<Row> {
    let mut reader =
        ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let (mut rows, mut record) = (Vec::new(), StringRecord::new());
    let (mut start, mut line) = (0, lines_above + 1);
    while reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let source = text.get(start..end).unwrap_or_default();
        let blank = &source[..source.len() - source.trim_start_matches(['\r', '\n']).len()];
        // The reader forgives a stray quote. A cell that rightly spans lines stands whole between two quotes.
        let is_quoted = |cell: &str| source.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        rows.push(Row {
            cells: record.iter().map(String::from).collect(),
            line: line + blank.matches(line_end).count(),
            has_open_quote: record.iter().any(|cell| cell.contains(['\r', '\n']) && !is_quoted(cell)),
        });
        (start, line) = (end, line + source.matches(line_end).count());
    }
    rows
}

//! A CSV file that is written back as it was saved: with its encoding, separator and line ends.

use csv::{ReaderBuilder, Terminator, WriterBuilder};

use crate::encoding::{Saved, decode_exactly};

pub struct Sheet {
    pub rows: Vec<Vec<String>>,
    /// Excel's `sep=;` line, if there is one.
    preamble: String,
    separator: u8,
    line_end: Terminator,
    saved: Saved,
}

impl Sheet {
    pub fn read(bytes: &[u8]) -> Result<Sheet, String> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err("this is a spreadsheet program's own format: save it as CSV".into());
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
        let readings = b"|\t;,".map(|separator| (separator, parse(body, separator)));
        let (separator, rows) = readings.into_iter().max_by_key(|(_, rows)| usual_width(rows)).unwrap_or_default();
        if rows
            .iter()
            .flatten()
            .any(|cell| usual_width(&parse(cell, separator)) >= usual_width(&rows) && cell.contains('\n'))
        {
            return Err("a cell's opening quote is never closed, so it swallows the rows after it".into());
        }
        Ok(Sheet { rows, preamble: preamble.into(), separator, line_end, saved })
    }

    /// Without the spaces round it. Empty beyond the end of a row.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |cell| cell.trim())
    }

    pub fn set(&mut self, row: usize, column: usize, text: String) {
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut builder = WriterBuilder::new();
        let mut writer =
            builder.delimiter(self.separator).terminator(self.line_end).flexible(true).from_writer(Vec::new());
        for row in &self.rows {
            writer.write_record(row).expect("memory takes rows of any length");
        }
        self.saved.encode(&(self.preamble.clone() + &String::from_utf8_lossy(&writer.into_inner().unwrap_or_default())))
    }
}

fn parse(text: &str, separator: u8) -> Vec<Vec<String>> {
    let reader =
        ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten().map(|record| record.iter().map(String::from).collect()).collect()
}

/// The median of the rows that have several cells, so that a title or a stray separator does not count.
fn usual_width(rows: &[Vec<String>]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(Vec::len).filter(|&width| width > 1).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(1)
}

//! TOML whose every value knows its key and line, so that a mistake is reported with both and with its mend.

use std::fmt::{self, Display};
use std::sync::Arc;

use rug::ops::Pow;
use rug::{Integer, Rational};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::words::suggestion;

/// Past the range of a double.
const MAX_EXPONENT: u32 = 400;

const DECIMAL_COMMA: &str =
    ". A number has no comma in it: write decimals with a point, as in 0.85, and 1000 with none";

/// Why an exercise cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub struct ExerciseError {
    pub file: String,
    pub line: Option<u32>,
    pub message: String,
}

impl ExerciseError {
    pub fn in_file(file: impl Into<String>, message: impl Into<String>) -> ExerciseError {
        ExerciseError { file: file.into(), line: None, message: message.into() }
    }
}

impl Display for ExerciseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

pub type Checked<T> = Result<T, ExerciseError>;

#[derive(Clone, Debug)]
struct Place {
    file: Arc<str>,
    /// Such as `cases[0].when`. Empty for the whole file.
    key: String,
    line: Option<u32>,
}

impl Place {
    fn error(&self, message: impl Display) -> ExerciseError {
        let message = if self.key.is_empty() { message.to_string() } else { format!("`{}`: {message}", self.key) };
        ExerciseError { file: self.file.to_string(), line: self.line, message }
    }
}

/// Keys in the order of the file.
#[derive(Clone, Debug)]
pub struct Table {
    place: Place,
    entries: Vec<(String, Entry)>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    place: Place,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Text(String),
    /// In decimal, so that `0.1` stays exact.
    Number(String),
    Flag(bool),
    Date(String),
    List(Vec<Entry>),
    Table(Table),
}

impl Table {
    pub fn parse(file: &str, text: &str) -> Checked<Table> {
        let lines = Lines(text.match_indices('\n').map(|(offset, _)| offset).collect());
        match DeTable::parse(text) {
            Ok(root) => Ok(lines.table(root.get_ref(), Place { file: file.into(), key: String::new(), line: None })),
            Err(error) => {
                let line = error.span().map(|span| lines.of(span.start));
                let source = line.and_then(|line| text.lines().nth(line as usize - 1)).unwrap_or_default();
                Err(ExerciseError { file: file.into(), line, message: syntax_message(error.message(), source) })
            }
        }
    }

    /// The whole path to it, such as `calls.new`.
    pub fn key(&self) -> &str {
        &self.place.key
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.entries.iter().map(|(key, entry)| (key.as_str(), entry))
    }

    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.entries().find(|(name, _)| *name == key).map(|(_, entry)| entry)
    }

    pub fn required(&self, key: &str) -> Checked<&Entry> {
        self.get(key).ok_or_else(|| self.error(format!("the key `{key}` is missing: add it")))
    }

    /// Reads `key` if it is there.
    pub fn optional<'a, T>(&'a self, key: &str, read: impl FnOnce(&'a Entry) -> Checked<T>) -> Checked<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// The tables of `[[key]]`: none if it is absent.
    pub fn tables(&self, key: &str) -> Checked<Vec<&Table>> {
        let Some(entry) = self.get(key) else { return Ok(Vec::new()) };
        let list = entry.list().map_err(|_| entry.error(format!("start each of these with a line `[[{key}]]`")))?;
        list.iter().map(Entry::table).collect()
    }

    /// Refuses any key that is not `known`.
    pub fn only(&self, known: &[&str]) -> Checked<()> {
        match self.entries().find(|(key, _)| !known.contains(key)) {
            Some((key, entry)) => Err(entry.error(format!("unknown key. {}", suggestion(key, known)))),
            None => Ok(()),
        }
    }

    pub fn error(&self, message: impl Display) -> ExerciseError {
        self.place.error(message)
    }

    pub(super) fn without(&self, is_left_out: impl Fn(&str) -> bool) -> Table {
        let entries = self.entries.iter().filter(|(key, _)| !is_left_out(key));
        Table { place: self.place.clone(), entries: entries.cloned().collect() }
    }

    /// This table, with whichever of `keys` it lacks taken from `parent`.
    pub(super) fn inheriting(&self, parent: &Table, keys: &[&str]) -> Table {
        let inherited =
            parent.entries.iter().filter(|(key, _)| keys.contains(&key.as_str()) && self.get(key).is_none());
        Table { place: self.place.clone(), entries: self.entries.iter().chain(inherited).cloned().collect() }
    }

    /// The entry whose [`Entry::key`] is `key`, at any depth.
    pub(super) fn find(&self, key: &str) -> Option<&Entry> {
        self.entries().find_map(|(_, entry)| entry.find(key))
    }
}

impl Entry {
    /// The whole path to it, such as `cases[0].when`.
    pub fn key(&self) -> &str {
        &self.place.key
    }

    pub fn error(&self, message: impl Display) -> ExerciseError {
        self.place.error(message)
    }

    pub fn text(&self) -> Checked<&str> {
        if let Content::Text(text) = &self.content { Ok(text) } else { Err(self.expected("text in quotes")) }
    }

    pub fn flag(&self) -> Checked<bool> {
        if let Content::Flag(flag) = self.content { Ok(flag) } else { Err(self.expected("`true` or `false`")) }
    }

    /// A date as it was written, with or without quotes.
    pub fn date(&self) -> Checked<&str> {
        let (Content::Date(text) | Content::Text(text)) = &self.content else { return Err(self.expected("a date")) };
        Ok(text)
    }

    pub fn list(&self) -> Checked<&[Entry]> {
        if let Content::List(items) = &self.content { Ok(items) } else { Err(self.expected("a list in [ ]")) }
    }

    pub fn table(&self) -> Checked<&Table> {
        if let Content::Table(table) = &self.content { Ok(table) } else { Err(self.expected("a table in { }")) }
    }

    /// A number as it was written, with or without quotes.
    pub(super) fn numeral(&self) -> Checked<&str> {
        let (Content::Number(text) | Content::Text(text)) = &self.content else {
            return Err(self.expected("a number"));
        };
        Ok(text.trim())
    }

    pub fn number(&self) -> Checked<Rational> {
        let (digits, exponent) = self.decimal()?;
        Ok(digits * Rational::from(10).pow(exponent))
    }

    /// A finite number, as digits and a power of ten.
    pub(super) fn decimal(&self) -> Checked<(Integer, i32)> {
        parse_decimal(self.numeral()?).ok_or_else(|| self.expected("a finite number"))
    }

    pub fn integer_in(&self, least: i64, most: i64) -> Checked<i64> {
        let number = self.number().ok().filter(Rational::is_integer).and_then(|number| number.numer().to_i64());
        let within = number.filter(|number| (least..=most).contains(number));
        within.ok_or_else(|| self.expected(&format!("a whole number from {least} to {most}")))
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Checked<T> {
        let text = self.text()?;
        let found = choices.iter().find(|(name, _)| *name == text).map(|(_, choice)| *choice);
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        found.ok_or_else(|| self.error(format!("unknown value {text:?}. {}", suggestion(text, &names))))
    }

    fn expected(&self, wanted: &str) -> ExerciseError {
        let found = match &self.content {
            Content::Text(text) => format!("the text {text:?}"),
            Content::Number(number) => number.clone(),
            Content::Flag(flag) => format!("`{flag}`"),
            Content::Date(_) => "a date".into(),
            Content::List(_) => "a list".into(),
            Content::Table(_) => "a table".into(),
        };
        let mend =
            if matches!(&self.content, Content::Text(text) if has_decimal_comma(text)) { DECIMAL_COMMA } else { "" };
        self.error(format!("write {wanted} here, not {found}{mend}"))
    }

    fn find(&self, key: &str) -> Option<&Entry> {
        match &self.content {
            _ if self.place.key == key => Some(self),
            Content::List(items) => items.iter().find_map(|item| item.find(key)),
            Content::Table(table) => table.find(key),
            _ => None,
        }
    }
}

fn syntax_message(problem: &str, source: &str) -> String {
    let mend = if source.contains(['“', '”', '‘', '’']) {
        ". Replace the curly quotes with straight ones"
    } else if source.contains(['\u{a0}', '\u{202f}', '\u{200b}']) {
        ". This line has an invisible or non-breaking space: type it again"
    } else if source.contains(['−', '–']) {
        ". Replace the long dash with `-`"
    } else if source.trim_start().starts_with("```") || source.trim_start().starts_with("~~~") {
        ". This line is a Markdown fence, pasted with the text: remove it, and the one that closes it"
    } else if values(source).any(has_decimal_comma) {
        DECIMAL_COMMA
    } else if values(source).any(|value| value.starts_with(|c: char| c.is_ascii_digit()) && value.contains('%')) {
        ". Write a share as a number, such as 0.1 for 10%"
    } else if values(source).any(is_bare_date) {
        ". Write a date as 2026-10-09 or 2026-10-09 17:00"
    } else {
        ""
    };
    format!("{problem}{mend}\n    {}", source.trim().chars().take(160).collect::<String>())
}

/// What follows each `=` of a line, up to the next.
fn values(source: &str) -> impl Iterator<Item = &str> {
    source.split('=').skip(1).map(str::trim)
}

fn has_decimal_comma(value: &str) -> bool {
    let is_numeral = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let halves = value.trim_start_matches(['-', '+']).split_once(',');
    halves.is_some_and(|(whole, rest)| is_numeral(whole) && rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn is_bare_date(value: &str) -> bool {
    let numerals: Vec<&str> = value.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    !value.starts_with(['"', '\'', '[', '{']) && numerals.len() > 1 && numerals.iter().any(|run| run.len() == 4)
}

fn parse_decimal(text: &str) -> Option<(Integer, i32)> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let digits = format!("{whole}{fraction}");
    let is_numeral = digits.strip_prefix(['+', '-']).unwrap_or(&digits).bytes().all(|byte| byte.is_ascii_digit());
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    let is_sane = is_numeral && exponent.unsigned_abs() <= MAX_EXPONENT && digits.len() <= MAX_EXPONENT as usize;
    is_sane.then(|| digits.parse().ok()).flatten().map(|digits| (digits, exponent))
}

/// The offsets of a file's line ends.
struct Lines(Vec<usize>);

impl Lines {
    fn of(&self, offset: usize) -> u32 {
        self.0.partition_point(|&end| end < offset) as u32 + 1
    }

    fn table(&self, table: &DeTable, place: Place) -> Table {
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_by_key(|(key, _)| key.span().start);
        let dot = if place.key.is_empty() { "" } else { "." };
        let entries = pairs.into_iter().map(|(key, value)| {
            let name = key.get_ref().to_string();
            let entry = self.entry(value, &place, format!("{}{dot}{name}", place.key));
            (name, entry)
        });
        Table { entries: entries.collect(), place }
    }

    fn entry(&self, value: &Spanned<DeValue>, parent: &Place, key: String) -> Entry {
        let place = Place { file: parent.file.clone(), key, line: Some(self.of(value.span().start)) };
        let content = match value.get_ref() {
            DeValue::String(text) => Content::Text(text.to_string()),
            DeValue::Integer(number) => {
                let value = Integer::from_str_radix(number.as_str(), number.radix() as i32);
                Content::Number(value.map_or_else(|_| number.to_string(), |value| value.to_string()))
            }
            DeValue::Float(number) => Content::Number(number.to_string()),
            DeValue::Boolean(flag) => Content::Flag(*flag),
            DeValue::Datetime(date) => Content::Date(date.to_string()),
            DeValue::Array(items) => {
                let item = |(position, item)| self.entry(item, &place, format!("{}[{position}]", place.key));
                Content::List(items.iter().enumerate().map(item).collect())
            }
            DeValue::Table(table) => Content::Table(self.table(table, place.clone())),
        };
        Entry { place, content }
    }
}

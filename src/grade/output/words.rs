//! Reads output as its letters and numbers, whatever spaces and punctuation lie between them.

use super::Number;
use crate::exercise::Symbols;

/// Stands for a number among the letters.
const NUMBER: char = '0';

/// The letters with the `kept` symbols and a mark for each number, and those numbers.
///
/// An integer keeps its leading zeros, and a minus is a sign unless it follows a digit.
pub(super) fn read(text: &str, kept: Symbols) -> (String, Vec<Number>) {
    let (mut letters, mut numbers, mut rest) = (String::new(), Vec::new(), text);
    let mut follows_a_number = false;
    while let Some(first) = rest.chars().next() {
        let length = if first == '-' && follows_a_number { 0 } else { number_length(rest) };
        follows_a_number = length > 0;
        if follows_a_number {
            let number = &rest[..length];
            let is_whole = !number.contains('.');
            // What is not one number, such as a date, is compared as it is written.
            let value = number.parse().unwrap_or(f64::NAN);
            numbers.push(Number { whole: (is_whole || value.is_nan()).then(|| number.into()), value });
            letters.push(NUMBER);
        } else if !is_symbol(first) || kept.has(first) {
            letters.push(first);
        }
        rest = &rest[length.max(first.len_utf8())..];
    }
    (letters, numbers)
}

/// Every space and punctuation mark that is no part of a number.
pub fn symbols_in(text: &str) -> String {
    read(text, Symbols::ALL).0.replace(|c: char| !c.is_ascii() || !is_symbol(c), "")
}

fn is_symbol(c: char) -> bool {
    c.is_whitespace() || c.is_ascii_punctuation() || matches!(c, '¡' | '¿' | '«' | '»' | '\u{2010}'..='\u{2027}')
}

/// Of the match of `-?\d+(\.\d+)*` at the start, with the exponent that Java gives a double. 0 if there is none.
fn number_length(text: &str) -> usize {
    let digits_at = |at: usize| text.bytes().skip(at).take_while(u8::is_ascii_digit).count();
    let after = |at: usize, prefix: &str| {
        let digits = if text[at..].starts_with(prefix) { digits_at(at + prefix.len()) } else { 0 };
        (digits > 0).then(|| at + prefix.len() + digits)
    };
    let Some(whole) = after(0, "").or_else(|| after(0, "-")) else { return 0 };
    let end = std::iter::successors(Some(whole), |&at| after(at, ".")).last().unwrap_or(whole);
    let exponent = ["E", "E-", "e", "e-"].into_iter().find_map(|prefix| after(end, prefix));
    exponent.filter(|_| end > whole).unwrap_or(end)
}

//! Compares printed text by the exercise's rule.

mod prompts;
mod words;

pub use self::prompts::{Printed, possible_prompts, prompts, without};
pub use self::words::symbols_in;
use crate::exercise::{OutputMode, OutputRule};

/// What a rule looks at in some output.
#[derive(Debug, PartialEq)]
pub(super) enum Reading {
    Text(Vec<u16>),
    Numbers(Vec<Number>),
    /// The letters, with a mark where each of the numbers stands.
    Words(String, Vec<Number>),
}

#[derive(Debug, PartialEq)]
pub(super) struct Number {
    /// For a plain integer, its digits, since it may be too long for any machine type.
    pub whole: Option<String>,
    pub value: f64,
}

pub(super) fn read(rule: OutputRule, output: &[u16]) -> Reading {
    let text = match rule.mode {
        OutputMode::Numbers | OutputMode::LastNumbers(_) => return Reading::Numbers(numbers(output)),
        OutputMode::Words(kept) => {
            let (letters, numbers) = words::read(&String::from_utf16_lossy(&tidy_lines(output)), kept);
            return Reading::Words(if rule.ignore_case { letters.to_lowercase() } else { letters }, numbers);
        }
        OutputMode::Exact => output.to_vec(),
        OutputMode::Lines => tidy_lines(output),
        OutputMode::LastLine => tidy_lines(output).rsplit(|&unit| unit == NEWLINE).next().unwrap_or_default().to_vec(),
    };
    Reading::Text(if rule.ignore_case {
        String::from_utf16_lossy(&text).to_lowercase().encode_utf16().collect()
    } else {
        text
    })
}

pub fn runs_match(rule: OutputRule, tolerance: f64, expected: Printed, actual: Printed) -> bool {
    let matches_without_prompts = || {
        let expected = without(expected.text, &prompts(expected));
        let mut choices = possible_prompts(actual).into_iter();
        choices.any(|prompts| matches(rule, tolerance, &expected, &without(actual.text, &prompts)))
    };
    matches(rule, tolerance, expected.text, actual.text) || rule.ignore_prompts && matches_without_prompts()
}

/// Compares whole texts, prompts and all.
pub fn matches(rule: OutputRule, tolerance: f64, expected: &[u16], actual: &[u16]) -> bool {
    match (read(rule, expected), read(rule, actual)) {
        (Reading::Numbers(expected), Reading::Numbers(actual)) => {
            paired(rule, &expected, &actual).is_some_and(|mut pairs| pairs.all(|(a, b)| a.matches(b, tolerance)))
        }
        (Reading::Words(expected, numbers), Reading::Words(actual, theirs)) => {
            expected == actual && numbers.iter().zip(&theirs).all(|(a, b)| a.matches(b, tolerance))
        }
        (expected, actual) => expected == actual,
    }
}

/// The numbers that a rule compares, unless there are too few or too many.
pub(super) fn paired<'a, T>(
    rule: OutputRule,
    mut expected: &'a [T],
    mut actual: &'a [T],
) -> Option<impl Iterator<Item = (&'a T, &'a T)>> {
    if let OutputMode::LastNumbers(count) = rule.mode {
        expected = last(expected, count.unwrap_or(expected.len()));
        actual = last(actual, expected.len());
    }
    (expected.len() == actual.len()).then(|| expected.iter().zip(actual))
}

impl Number {
    pub fn matches(&self, actual: &Number, tolerance: f64) -> bool {
        match (&self.whole, &actual.whole) {
            (Some(expected), Some(actual)) => expected == actual,
            _ => is_near(self.value, actual.value, tolerance),
        }
    }
}

pub(super) fn is_near(expected: f64, actual: f64, tolerance: f64) -> bool {
    expected == actual
        || expected.is_nan() && actual.is_nan()
        || expected.is_finite()
            && actual.is_finite()
            && (expected - actual).abs() <= tolerance * expected.abs().max(1.0)
}

fn last<T>(items: &[T], count: usize) -> &[T] {
    &items[items.len().saturating_sub(count)..]
}

const NEWLINE: u16 = b'\n' as u16;
const RETURN: u16 = b'\r' as u16;

/// As `Character.isWhitespace`.
fn is_blank(unit: u16) -> bool {
    matches!(unit, 9..=13 | 0x1c..=0x20 | 0x1680 | 0x2000..=0x2006 | 0x2008..=0x200a | 0x2028 | 0x2029 | 0x205f | 0x3000)
}

/// One style of line end, no spaces at line ends, and no blank lines at the end.
fn tidy_lines(output: &[u16]) -> Vec<u16> {
    let mut tidy = Vec::with_capacity(output.len());
    for (at, &unit) in output.iter().enumerate() {
        match unit {
            NEWLINE if at > 0 && output[at - 1] == RETURN => {}
            NEWLINE | RETURN => {
                while tidy.pop_if(|last| *last != NEWLINE && is_blank(*last)).is_some() {}
                tidy.push(NEWLINE);
            }
            _ => tidy.push(unit),
        }
    }
    while tidy.pop_if(|last| is_blank(*last)).is_some() {}
    tidy
}

/// The matches of `-?\d+(\.\d+)?([eE][-+]?\d{1,3})?`.
pub(super) fn numbers(output: &[u16]) -> Vec<Number> {
    let text: String = output.iter().map(|&unit| if unit < 128 { char::from(unit as u8) } else { ' ' }).collect();
    let digits_from = |start: usize| text.bytes().skip(start).take_while(u8::is_ascii_digit).count();
    let is_among = |at: usize, wanted: &[u8]| text.as_bytes().get(at).is_some_and(|byte| wanted.contains(byte));
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].find(|unit: char| unit.is_ascii_digit()).map(|offset| at + offset) {
        let start = first - usize::from(first > at && is_among(first - 1, b"-"));
        let whole_end = first + digits_from(first);
        at = whole_end;
        if is_among(at, b".") && digits_from(at + 1) > 0 {
            at += 1 + digits_from(at + 1);
        }
        let exponent = at + 1 + usize::from(is_among(at + 1, b"-+"));
        if is_among(at, b"eE") && digits_from(exponent) > 0 {
            at = exponent + digits_from(exponent).min(3);
        }
        let significant = text[first..whole_end].trim_start_matches('0');
        let whole = (at == whole_end)
            .then(|| [if significant.is_empty() { "" } else { &text[start..first] }, significant].concat());
        found.push(Number { whole, value: text[start..at].parse().unwrap_or(f64::NAN) });
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agree(mode: OutputMode, ignore_case: bool, expected: &str, actual: &str) -> bool {
        let [expected, actual] = [expected, actual].map(|text| text.encode_utf16().collect::<Vec<u16>>());
        matches(OutputRule { mode, ignore_case, ignore_prompts: false }, 1e-9, &expected, &actual)
    }

    #[test]
    fn each_mode_forgives_just_what_it_says() {
        use OutputMode::*;
        let words = Words(crate::exercise::Symbols::NONE);
        let cases = [
            (Exact, "a\n", "a", false),
            (Lines, "a\n\nb\n", "a \r\n\t\rb\n\n", true),
            (Lines, "a\nb", "a\n\nb", false),
            (Lines, "a", " a", false),
            (Numbers, "7 -0 2.5", "x=007, y=0; 25e-1.", true),
            (Numbers, "3-4", "3 4", false),
            (Numbers, "12345678901234567890", "12345678901234567891", false),
            (Numbers, "5", "Enter number 1: 5", false),
            (LastNumbers(None), "5", "Enter number 1: 5", true),
            (LastNumbers(None), "4 5", "5", false),
            (LastNumbers(Some(1)), "Number 1: 5", "Give me 2: 5.0", true),
            (LastLine, "Name?\nHi\n", "Who?\nHi \n\n", true),
            (LastLine, "Hi", "Hi\nBye", false),
            (words, "Sum is: 5.\n1\n2", "Sumis5.0 [1, 2]", true),
            (words, "3-4", "3 - 4", true),
            (words, "1 23", "12 3", false),
            (words, "x = -5", "x = 5", false),
            (words, "1.5", "1,5", false),
            (words, "12:05", "12:5", false),
            (words, "1.10.2015", "1.1.2015", false),
            (words, "a 1", "1 a", false),
        ];
        for (mode, expected, actual, is_same) in cases {
            assert_eq!(agree(mode, false, expected, actual), is_same, "{mode:?}: {expected:?} and {actual:?}");
        }
        assert!(agree(Lines, true, "Yes", "YES") && !agree(Lines, false, "Yes", "YES"));
    }
}

//! Floating-point values as Java prints them.

use std::fmt::LowerExp;
use std::str::FromStr;

use super::{Sort, Word};

/// As `Double.toString`, in the shortest digits that identify the value.
pub fn double_text(value: f64) -> String {
    java_layout(value, shortest(value, f64::DIGITS))
}

/// As `Float.toString`, in the shortest digits that identify the value.
pub fn float_text(value: f32) -> String {
    java_layout(value.into(), shortest(value, f32::DIGITS))
}

/// The digits and exponent that Java chooses. `sure_digits` is how many the type always keeps.
///
/// They are Rust's, but for two things. Java always prints two digits, so where one would do it takes the closest two:
/// `4.9E-324`, not `5.0E-324`. And of two that are equally close it takes the even one.
fn shortest<F: LowerExp + FromStr + PartialEq>(value: F, sure_digits: u32) -> (String, i32) {
    let (digits, exponent) = digits_and_exponent(&format!("{value:e}"));
    let may_be_a_tie = digits.len() > sure_digits as usize && digits.ends_with(['1', '3', '5', '7', '9']);
    if may_be_a_tie || digits.len() == 1 && exponent < -30 {
        let closest = format!("{value:.*e}", digits.len().max(2) - 1);
        if closest.parse().is_ok_and(|parsed: F| parsed == value) {
            return digits_and_exponent(&closest);
        }
    }
    (digits, exponent)
}

/// A finite, non-negative value as `%.Nf` prints it: rounded half up from its shortest digits.
pub fn fixed_text(value: f64, places: usize) -> String {
    let (digits, exponent) = shortest(value, f64::DIGITS);
    let leading_zeros = usize::try_from(-exponent).unwrap_or(0);
    let whole = usize::try_from(exponent).unwrap_or(0) + 1;
    let mut row = vec![b'0'; leading_zeros];
    row.extend(digits.bytes());
    let rounds_up = row.get(whole + places).is_some_and(|&digit| digit >= b'5');
    row.resize(whole + places, b'0');
    if rounds_up {
        increment(&mut row);
    }
    if places > 0 {
        row.insert(row.len() - places, b'.');
    }
    row.into_iter().map(char::from).collect()
}

/// The nearest value of a floating sort to a decimal number.
pub fn parse(sort: Sort, units: &[u16]) -> Option<Word> {
    let text = String::from_utf16_lossy(units);
    let value = if sort == Sort::Float { text.parse::<f32>().ok()?.into() } else { text.parse().ok()? };
    Some(sort.encode(value))
}

fn increment(digits: &mut Vec<u8>) {
    for digit in digits.iter_mut().rev() {
        if *digit < b'9' {
            *digit += 1;
            return;
        }
        *digit = b'0';
    }
    digits.insert(0, b'1');
}

fn digits_and_exponent(scientific: &str) -> (String, i32) {
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((scientific, "0"));
    (mantissa.chars().filter(char::is_ascii_digit).collect(), exponent.parse().unwrap_or(0))
}

fn java_layout(value: f64, (digits, exponent): (String, i32)) -> String {
    if value.is_nan() {
        return "NaN".into();
    }
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if value.is_infinite() {
        return format!("{sign}Infinity");
    }
    match exponent {
        -3..0 => format!("{sign}0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
        0..7 => {
            let whole = exponent as usize + 1;
            let padded = format!("{digits:0<width$}", width = whole + 1);
            format!("{sign}{}.{}", &padded[..whole], &padded[whole..])
        }
        _ => format!("{sign}{}.{:0<1}E{exponent}", &digits[..1], &digits[1..]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubles_switch_notation_where_java_does() {
        let values = [0.0, -0.0, 1.0, 100.0, 0.001, 0.00099, 9999999.5, 1e7, 0.1 + 0.2, 5e-324, f64::NEG_INFINITY];
        let expected = "0.0 -0.0 1.0 100.0 0.001 9.9E-4 9999999.5 1.0E7 0.30000000000000004 4.9E-324 -Infinity";
        assert_eq!(values.map(double_text).join(" "), expected);
        assert_eq!([0.1, 1e-45, f32::MAX].map(float_text), ["0.1", "1.4E-45", "3.4028235E38"]);
    }

    #[test]
    fn a_tie_goes_to_the_even_digit() {
        assert_eq!(
            [0.25, 0.75].map(|part| double_text(1e15 + part)),
            ["1.0000000000000002E15", "1.0000000000000008E15"]
        );
        assert_eq!([0.25, 0.75].map(|part| float_text(2097152.0 + part)), ["2097152.2", "2097152.8"]);
    }

    #[test]
    fn fixed_rounds_the_shortest_digits_half_up() {
        let cases = [(1.005, 2), (0.5, 0), (99.995, 2), (0.004, 2), (0.005, 2), (1e21, 1), (0.0, 3)];
        let expected = ["1.01", "1", "100.00", "0.00", "0.01", "1000000000000000000000.0", "0.000"];
        assert_eq!(cases.map(|(value, places)| fixed_text(value, places)), expected);
    }
}

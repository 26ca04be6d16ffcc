//! Whether one input fails, given both outcomes. `differ` says the same with terms.

use super::output::{self, Reading};
use crate::exec::{Ending, Outcome};
use crate::exercise::{Compare, Value};

/// `None` if either outcome is unknown, or the reference did not finish.
pub(super) fn fails(compare: &Compare, expected: &Outcome, actual: &Outcome) -> Option<bool> {
    let is_same = match (&expected.ending, &actual.ending) {
        (expected, actual) if expected.is_unknown() || expected.is_stuck() || actual.is_unknown() => return None,
        (Ending::Threw { class: expected, .. }, Ending::Threw { class: actual, .. }) => expected == actual,
        (Ending::Threw { .. } | Ending::Exited, Ending::Doomed) => return None,
        (Ending::Exited, Ending::Exited) => true,
        (Ending::Returned(expected_result), Ending::Returned(actual_result)) => {
            (!compare.result || all_same(expected_result.as_slice(), actual_result.as_slice(), compare.tolerance))
                && all_same(&expected.arguments, &actual.arguments, compare.tolerance)
                && compare
                    .output
                    .is_none_or(|rule| output::matches(rule, compare.tolerance, &expected.output, &actual.output))
        }
        _ => false,
    };
    Some(!is_same)
}

/// With a harness, an input passes if `check` returns.
pub(super) fn fails_harness(outcome: &Outcome) -> Option<bool> {
    (!outcome.ending.is_unknown()).then_some(!matches!(outcome.ending, Ending::Returned(_)))
}

fn all_same(expected: &[Value], actual: &[Value], tolerance: f64) -> bool {
    expected.len() == actual.len()
        && expected.iter().zip(actual).all(|(expected, actual)| is_same(expected, actual, tolerance))
}

fn is_same(expected: &Value, actual: &Value, tolerance: f64) -> bool {
    match (expected, actual) {
        (Value::Primitive(ty, expected), Value::Primitive(other, actual)) if ty == other && ty.sort().is_floating() => {
            output::is_near(ty.sort().decode(*expected), ty.sort().decode(*actual), tolerance)
        }
        (Value::Items(expected), Value::Items(actual)) => all_same(expected, actual, tolerance),
        _ => expected == actual,
    }
}

/// Writes an outcome in a few bytes, so that millions can be kept. Outcomes that are written alike pass.
pub(super) struct Summary<'a> {
    pub bytes: &'a mut Vec<u8>,
    /// Whether outcomes that are written differently surely fail.
    pub is_strict: bool,
}

impl Summary<'_> {
    /// Writes nothing for an outcome that is unknown or did not finish.
    pub fn outcome(&mut self, compare: &Compare, outcome: &Outcome) {
        match &outcome.ending {
            Ending::Returned(result) => {
                self.bytes.push(0);
                self.values(result.as_slice());
                self.values(&outcome.arguments);
                match compare.output.map(|rule| output::read(rule, &outcome.output)) {
                    Some(Reading::Text(units)) => self.units(&units),
                    Some(Reading::Numbers(numbers)) => numbers.iter().for_each(|number| self.printed_number(number)),
                    None => {}
                }
                self.is_strict &= compare.output.is_none_or(|rule| matches!(output::read(rule, &[]), Reading::Text(_)));
            }
            Ending::Threw { class, .. } => self.bytes.extend([1].iter().chain(class.as_bytes())),
            Ending::Exited => self.bytes.push(2),
            _ => self.is_strict = false,
        }
    }

    fn printed_number(&mut self, number: &output::Number) {
        // A double holds any integer of fifteen digits exactly, so a longer one is kept as it was printed.
        self.number(number.value.to_bits().swap_bytes());
        self.bytes
            .extend(number.whole.iter().filter(|whole| whole.len() > 15).flat_map(|whole| whole.bytes()).chain([0]));
    }

    fn values(&mut self, values: &[Value]) {
        self.number(values.len() as u64);
        values.iter().for_each(|value| self.value(value));
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Primitive(primitive, word) => {
                self.is_strict &= !primitive.sort().is_floating();
                self.bytes.push(*primitive as u8);
                self.number((word << 1 ^ word >> 63) as u64);
            }
            Value::Text(units) => {
                self.bytes.push(8);
                self.units(units);
            }
            Value::Items(items) => {
                self.bytes.push(9);
                self.values(items);
            }
            rare => self.bytes.extend([10].into_iter().chain(format!("{rare:?}").bytes()).chain([0xff])),
        }
    }

    fn units(&mut self, units: &[u16]) {
        self.number(units.len() as u64);
        units.iter().for_each(|&unit| self.number(unit.into()));
    }

    fn number(&mut self, mut rest: u64) {
        while rest >= 0x80 {
            self.bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.bytes.push(rest as u8);
    }
}

//! Outcomes in a few bytes each, so that millions of the reference's can be kept.

use super::output::{self, Reading};
use crate::exec::{Ending, Outcome};
use crate::exercise::{Compare, Value};

/// Outcomes that are written alike pass.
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

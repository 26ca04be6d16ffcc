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
                self.output(compare, &outcome.output);
            }
            Ending::Threw { class, .. } => {
                self.bytes.extend([1].iter().chain(class.as_bytes()).chain(&[0]));
                if compare.output_before_exception {
                    self.output(compare, &outcome.output);
                }
            }
            Ending::Exited => self.bytes.push(2),
            _ => return self.is_strict = false,
        }
        // Files are kept as they are, so two that differ here may yet match by the rule.
        self.is_strict &= compare.files.is_none();
        for file in &outcome.files {
            self.bytes.extend([0xff].into_iter().chain(file.name.bytes()).chain([0xff]));
            self.units(&file.text);
        }
    }

    fn output(&mut self, compare: &Compare, printed: &[u16]) {
        let Some(rule) = compare.output else { return };
        if compare.is_per_call {
            self.is_strict = false;
            return self.units(printed);
        }
        self.is_strict &= !rule.ignore_prompts;
        match output::read(rule, printed) {
            Reading::Text(units) => self.units(&units),
            Reading::Numbers(numbers) => {
                self.is_strict = false;
                numbers.iter().for_each(|number| self.printed_number(number));
            }
            Reading::Words(letters, numbers) => {
                self.is_strict &= numbers.is_empty();
                self.bytes.extend(letters.bytes().chain([0xff]));
                for number in &numbers {
                    self.number(number.whole.as_ref().map_or(0, String::len) as u64);
                    self.printed_number(number);
                }
            }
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
            Value::Set(members) => {
                self.bytes.push(10);
                self.values(members);
            }
            Value::Map(entries) => {
                self.bytes.push(11);
                self.number(entries.len() as u64);
                entries.iter().flat_map(|(key, value)| [key, value]).for_each(|part| self.value(part));
            }
            Value::Object(label, parts) => {
                self.bytes.extend([12].into_iter().chain(label.name.bytes()).chain([0xff]));
                self.values(parts);
            }
            rare => self.bytes.extend([13].into_iter().chain(rare.to_string().bytes()).chain([0xff])),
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

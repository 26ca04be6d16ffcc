//! A domain in words, since a count means nothing without its bounds.

use super::inputs::limits;
use super::{Domain, InputType, Task, Value};
use crate::ir::Primitive;

/// Longer lists are cut.
const MAX_SHOWN: usize = 8;

impl Task {
    /// A phrase for each input, such as `a in 0..99`, and then one for `requires`.
    pub fn bounds(&self) -> Vec<String> {
        let inputs = self.inputs.iter().map(|input| {
            let values = describe(&input.domain, &input.ty);
            let link = if values.starts_with(char::is_alphabetic) { "is" } else { "in" };
            format!("{} {link} {values}", input.name)
        });
        inputs.chain(self.requires.iter().map(|requires| format!("where {}", requires.text))).collect()
    }
}

fn describe(domain: &Domain, ty: &InputType) -> String {
    match domain {
        Domain::Ranges(primitive, ranges) => describe_ranges(*primitive, ranges),
        Domain::Grid(primitive, words) => {
            let shown = |position: usize| Value::Primitive(*primitive, words[position]).to_string();
            match words.len() {
                count if count <= MAX_SHOWN => set((0..count).map(shown)),
                count => format!("{{{}, {}, ..., {}}}", shown(0), shown(1), shown(count - 1)),
            }
        }
        Domain::Rows { shortest, longest, each } => {
            let length = if shortest == longest { shortest.to_string() } else { format!("{shortest} to {longest}") };
            let (kind, items, each) = match ty {
                InputType::Array(item) => ("an array", "items", describe(each, item)),
                InputType::List(item) => ("a list", "items", describe(each, item)),
                _ => ("a string", "characters", describe(each, ty)),
            };
            let link = if each.starts_with(char::is_alphabetic) { "" } else { "in " };
            format!("{kind} of {length} {items}, each {link}{each}")
        }
        Domain::Listed(values) => set(values.iter().map(Value::to_string)),
        Domain::Nullable(inner) => format!("{} or null", describe(inner, ty)),
    }
}

fn describe_ranges(primitive: Primitive, ranges: &[(i64, i64)]) -> String {
    let shown = |word: i64| Value::Primitive(primitive, word);
    let range = |&(low, high): &(i64, i64)| match high.abs_diff(low) {
        0 => shown(low).to_string(),
        _ => format!("{}..{}", shown(low), shown(high)),
    };
    match ranges {
        [only] if limits(primitive) == Some(*only) => format!("any {}", primitive.keyword()),
        [only] if only.0 < only.1 => range(only),
        _ if primitive == Primitive::Char => {
            set(ranges.iter().flat_map(|&range| spelt_out(range)).collect::<Vec<_>>().iter().map(range))
        }
        _ => set(ranges.iter().map(range)),
    }
}

/// Spells out a short range of characters, since few people know what lies between `','` and `'.'`.
fn spelt_out((low, high): (i64, i64)) -> Vec<(i64, i64)> {
    if high - low < 3 { (low..=high).map(|unit| (unit, unit)).collect() } else { vec![(low, high)] }
}

fn set(members: impl ExactSizeIterator<Item = String>) -> String {
    let more = if members.len() > MAX_SHOWN { ", ..." } else { "" };
    format!("{{{}{more}}}", members.take(MAX_SHOWN).collect::<Vec<_>>().join(", "))
}

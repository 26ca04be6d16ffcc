//! The values that an input takes, and those in words, since a count means nothing without its bounds.

use std::sync::Arc;

use super::{Callable, InputType, Subsets, Value};
use crate::ir::{Primitive, Word};

/// Longer lists are cut.
const MAX_SHOWN: usize = 8;

#[derive(Clone)]
pub struct Input {
    pub name: String,
    pub ty: InputType,
    pub domain: Domain,
}

/// The values that one input takes. It is never empty, and holds no value twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Domain {
    /// Booleans, characters or integers, as sorted, disjoint, inclusive ranges.
    Ranges(Primitive, Vec<(i64, i64)>),
    /// Floats or doubles.
    Grid(Primitive, Arc<[Word]>),
    /// Strings, arrays or lists.
    Rows { shortest: usize, longest: usize, each: Box<Domain> },
    /// Values other than primitives, given one by one.
    Listed(Arc<[Value]>),
    /// Sets, or with `values` maps, of some sizes.
    Sets { shortest: usize, longest: usize, subsets: Arc<Subsets>, values: Option<Box<Domain>> },
    /// Objects, by their constructor's arguments.
    Object(Vec<Domain>),
    /// For each method, its arguments. The method is drawn first.
    Calls(Vec<Vec<Domain>>),
    /// `null` counts as one more length, or one more value.
    Nullable(Box<Domain>),
}

impl Input {
    /// Such as `a in 0..99`.
    pub fn bounds(&self) -> String {
        bounds(&self.name, &self.domain, &self.ty)
    }
}

/// The least and the greatest value of a type that is not floating.
pub fn limits(primitive: Primitive) -> Option<(i64, i64)> {
    Some(match primitive {
        Primitive::Boolean => (0, 1),
        Primitive::Byte => (i8::MIN.into(), i8::MAX.into()),
        Primitive::Short => (i16::MIN.into(), i16::MAX.into()),
        Primitive::Char => (0, u16::MAX.into()),
        Primitive::Int => (i32::MIN.into(), i32::MAX.into()),
        Primitive::Long => (i64::MIN, i64::MAX),
        Primitive::Float | Primitive::Double => return None,
    })
}

fn bounds(name: &str, domain: &Domain, ty: &InputType) -> String {
    let values = describe(domain, ty);
    format!("{name} {} {values}", if values.starts_with(char::is_alphabetic) { "is" } else { "in" })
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
            let length = span(*shortest, *longest);
            match ty {
                InputType::List(item) if matches!(**item, InputType::Call(_)) => {
                    format!("a sequence of {length} calls of {}", describe(each, item))
                }
                InputType::Array(item) => format!("an array of {length} items, each {}", describe_each(each, item)),
                InputType::List(item) => format!("a list of {length} items, each {}", describe_each(each, item)),
                _ => format!("a string of {length} characters, each {}", describe_each(each, ty)),
            }
        }
        Domain::Sets { shortest, longest, subsets, values } => {
            let (size, members) = (span(*shortest, *longest), describe_members(&subsets.members));
            match (values, ty) {
                (Some(values), InputType::Map(_, value)) => {
                    format!("a map of {size} keys from {members}, each value {}", describe_each(values, value))
                }
                _ => format!("a set of {size} members from {members}"),
            }
        }
        Domain::Object(parts) => match ty {
            InputType::Object(_, constructor) => format!("a new {}", describe_call(constructor, parts)),
            _ => "an object".into(),
        },
        Domain::Calls(domains) => {
            let methods = if let InputType::Call(methods) = ty { &methods[..] } else { &[] };
            methods
                .iter()
                .zip(domains)
                .map(|(method, parts)| describe_call(method, parts))
                .collect::<Vec<_>>()
                .join(", ")
        }
        Domain::Listed(values) => set(values.iter().map(Value::to_string)),
        Domain::Nullable(inner) => format!("{} or null", describe(inner, ty)),
    }
}

fn span(least: usize, most: usize) -> String {
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}

fn describe_each(domain: &Domain, ty: &InputType) -> String {
    let values = describe(domain, ty);
    if values.starts_with(char::is_alphabetic) { values } else { format!("in {values}") }
}

fn describe_call(callable: &Callable, arguments: &[Domain]) -> String {
    let parameters = callable.label.parts.iter().zip(&callable.parameters).zip(arguments);
    let parts: Vec<String> = parameters.map(|((name, ty), domain)| bounds(name, domain, ty)).collect();
    format!("{}({})", callable.label.name, parts.join(", "))
}

fn describe_members(members: &[Value]) -> String {
    match members {
        [first @ Value::Primitive(primitive, low), .., last @ Value::Primitive(_, high)]
            if !primitive.sort().is_floating() && high.abs_diff(*low) == members.len() as u64 - 1 =>
        {
            format!("{first}..{last}")
        }
        _ => set(members.iter().map(Value::to_string)),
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

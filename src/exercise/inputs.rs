//! The spellings of an input in `exercise.toml`, read into its domain.

use std::collections::{BTreeMap, BTreeSet};

use rug::Integer;
use rug::ops::Pow;

use super::input_types::named_type;
use super::keys::{Checked, Entry, Table};
use super::{Domain, Input, InputType, Value};
use crate::input::{Callable, Subsets, limits};
use crate::ir::{Primitive, Word};
use crate::words::suggestion;

const MAX_GRID_VALUES: usize = 10_000_000;
/// The most characters and items in one input, those of nested rows included.
const MAX_CELLS: usize = 10_000;
/// The most values that the members of a set, or the keys of a map, are drawn from.
const MAX_MEMBERS: usize = 10_000;

/// The inputs of a method: one for each of its parameters, in their order, and then any that only `[files]` reads.
pub fn for_parameters(keys: &Table, method: &Callable) -> Checked<Vec<Input>> {
    let is_for_files = |name: &str| keys.get("files").is_some() && !method.label.parts.iter().any(|own| own == name);
    let table = keys.optional("inputs", Entry::table)?;
    let others = table.into_iter().flat_map(Table::entries).filter(|(name, _)| is_for_files(name));
    let others = others.map(|(name, entry)| typed_input(name, entry)).collect::<Checked<Vec<Input>>>()?;
    let domains = arguments(table.map(|table| table.without(is_for_files)).as_ref(), keys, method)?;
    Ok(as_inputs(method, domains).into_iter().chain(others).collect())
}

pub fn as_inputs(callable: &Callable, domains: Vec<Domain>) -> Vec<Input> {
    let parameters = callable.label.parts.iter().cloned().zip(callable.parameters.iter().cloned());
    parameters.zip(domains).map(|((name, ty), domain)| Input { name, ty, domain }).collect()
}

/// The values of each parameter. With no `table`, one that is missing is reported in `parent`.
pub fn arguments(table: Option<&Table>, parent: &Table, callable: &Callable) -> Checked<Vec<Domain>> {
    let names: Vec<&str> = callable.label.parts.iter().map(String::as_str).collect();
    if let Some((name, entry)) = table.iter().flat_map(|table| table.entries()).find(|(key, _)| !names.contains(key)) {
        return Err(entry.error(format!(
            "`{}` has no such parameter. {}",
            callable.label.name,
            suggestion(name, &names)
        )));
    }
    let read = |(name, ty): (&&str, &InputType)| {
        let Some(entry) = table.and_then(|table| table.get(name)) else {
            let place =
                if table.is_none_or(|table| table.key().ends_with("inputs")) { "Under [inputs]" } else { "Here" };
            let mend = format!("the parameter `{name}` has no values. {place}, add: {name} = {}", example(ty));
            return Err(table.unwrap_or(parent).error(mend));
        };
        if let Some(stated) = entry.table().ok().and_then(|spelling| spelling.get("type"))
            && stated.text()? != ty.to_string()
            && !matches!((stated_type(stated)?, ty), (InputType::Primitive(stated), InputType::Boxed(own)) if stated == *own)
            && stated_type(stated)? != *ty
        {
            return Err(stated.error(format!("the parameter is a `{ty}`: remove this key")));
        }
        domain(entry, ty)
    };
    names.iter().zip(&callable.parameters).map(read).collect()
}

/// The inputs of a program, each of which states its type.
pub fn for_program(keys: &Table) -> Checked<Vec<Input>> {
    let entries = keys.optional("inputs", Entry::table)?.into_iter().flat_map(Table::entries);
    entries.map(|(name, entry)| typed_input(name, entry)).collect()
}

fn typed_input(name: &str, entry: &Entry) -> Checked<Input> {
    let mend = r#"an input that is not a parameter names its type, as in { type = "int", min = 0, max = 9 }"#;
    let spelling = entry.table().map_err(|_| entry.error(mend))?;
    let ty = stated_type(spelling.get("type").ok_or_else(|| entry.error(mend))?)?;
    let domain = domain(entry, &ty)?;
    if holds_null(&domain) {
        return Err(entry.error("standard input and files cannot hold `null`: remove `nullable`"));
    }
    Ok(Input { name: name.into(), ty, domain })
}

fn stated_type(entry: &Entry) -> Checked<InputType> {
    let text = entry.text()?;
    let known = "primitives and their boxes, `String`, and arrays and `List`s of these";
    named_type(text).ok_or_else(|| entry.error(format!("unknown type {text:?}: the types are {known}")))
}

/// A spelling that suits the type.
pub fn example(ty: &InputType) -> String {
    match ty {
        InputType::Primitive(primitive) | InputType::Boxed(primitive) => match primitive {
            Primitive::Boolean => r#""any""#.into(),
            Primitive::Char => r#"{ chars = "a-z" }"#.into(),
            Primitive::Float | Primitive::Double => "{ min = 0.0, max = 10.0, step = 0.25 }".into(),
            _ => "{ min = -50, max = 50 }".into(),
        },
        InputType::Text => r#"{ length = { min = 0, max = 6 }, chars = "a-z " }"#.into(),
        InputType::Array(item) | InputType::List(item) => {
            format!("{{ length = {{ min = 0, max = 6 }}, each = {} }}", example(item))
        }
        InputType::Set(item) => format!("{{ size = {{ min = 0, max = 3 }}, each = {} }}", example_of_members(item)),
        InputType::Map(key, value) => {
            format!(
                "{{ size = {{ min = 0, max = 2 }}, key = {}, value = {} }}",
                example_of_members(key),
                example(value)
            )
        }
        InputType::Enum(..) | InputType::Call(_) => r#""any""#.into(),
        InputType::Object(_, constructor) => format!("{{ new = {} }}", example_of_arguments(constructor, example)),
    }
}

/// A spelling with few values, for what is combined many times over.
pub fn example_of_members(ty: &InputType) -> String {
    match ty {
        InputType::Text => r#"{ values = ["a", "b", "c"] }"#.into(),
        InputType::Object(_, constructor) => {
            format!("{{ new = {} }}", example_of_arguments(constructor, example_of_members))
        }
        InputType::Primitive(primitive) | InputType::Boxed(primitive) => match primitive {
            Primitive::Boolean => example(ty),
            Primitive::Char => r#"{ chars = "a-e" }"#.into(),
            Primitive::Float | Primitive::Double => "{ values = [-1.0, 0.0, 0.5, 2.5] }".into(),
            _ => "{ min = -1, max = 5 }".into(),
        },
        _ => example(ty),
    }
}

pub fn example_of_arguments(callable: &Callable, example: fn(&InputType) -> String) -> String {
    let parts = callable.label.parts.iter().zip(&callable.parameters);
    let parts: Vec<String> = parts.map(|(name, ty)| format!("{} = {}", toml_key(name), example(ty))).collect();
    if parts.is_empty() { "{}".into() } else { format!("{{ {} }}", parts.join(", ")) }
}

pub fn toml_key(name: &str) -> String {
    if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') { name.into() } else { format!("\"{name}\"") }
}

/// All values of a type that has few enough to name by `"any"`.
pub fn whole(ty: &InputType) -> Option<Domain> {
    match ty {
        InputType::Primitive(primitive) | InputType::Boxed(primitive) => {
            Some(Domain::Ranges(*primitive, vec![limits(*primitive)?]))
        }
        InputType::Enum(_, constants) => Some(Domain::Listed(constants.iter().cloned().map(Value::Constant).collect())),
        _ => None,
    }
}

fn domain(entry: &Entry, ty: &InputType) -> Checked<Domain> {
    let misspelt = || entry.error(format!("values of type `{ty}` are written like {}", example(ty)));
    if entry.text() == Ok("any") {
        return whole(ty).ok_or_else(misspelt);
    }
    let table = entry.table().map_err(|_| misspelt())?;
    let own_keys: &[&str] = match ty {
        _ if table.get("values").is_some() => &[],
        InputType::Primitive(primitive) | InputType::Boxed(primitive) => match primitive {
            Primitive::Boolean => &[],
            Primitive::Char => &["chars"],
            Primitive::Float | Primitive::Double => &["min", "max", "step"],
            _ => &["min", "max"],
        },
        InputType::Text => &["length", "chars"],
        InputType::Array(_) | InputType::List(_) => &["length", "each"],
        InputType::Set(_) => &["size", "each"],
        InputType::Map(..) => &["size", "key", "value"],
        InputType::Object(..) => &["new"],
        InputType::Enum(..) | InputType::Call(_) => &[],
    };
    table.only(&[own_keys, &["values", "type", "nullable"]].concat())?;
    let given = own_keys.iter().filter(|key| table.get(key).is_some()).count();
    let domain = match (table.get("values"), ty) {
        (Some(values), _) => listed(values, ty)?,
        (None, _) if given == 0 && table.entries().next().is_some() => whole(ty).ok_or_else(misspelt)?,
        (None, _) if given < own_keys.len() || given == 0 => return Err(misspelt()),
        (None, InputType::Primitive(primitive) | InputType::Boxed(primitive)) => scalars(table, *primitive)?,
        (None, InputType::Text) => rows(table, characters(table.required("chars")?)?)?,
        (None, InputType::Array(item) | InputType::List(item)) => rows(table, domain(table.required("each")?, item)?)?,
        (None, InputType::Set(item)) => sets(table, table.required("each")?, item, None)?,
        (None, InputType::Map(key, value)) => {
            sets(table, table.required("key")?, key, Some(domain(table.required("value")?, value)?))?
        }
        (None, InputType::Object(_, constructor)) => {
            Domain::Object(arguments(Some(table.required("new")?.table()?), table, constructor)?)
        }
        (None, InputType::Enum(..) | InputType::Call(_)) => return Err(misspelt()),
    };
    match table.optional("nullable", Entry::flag)? {
        Some(true) if matches!(ty, InputType::Primitive(_)) => {
            Err(table.error(format!("`{ty}` cannot be `null`: remove `nullable`")))
        }
        Some(true) => Ok(Domain::Nullable(domain.into())),
        _ => Ok(domain),
    }
}

fn scalars(table: &Table, primitive: Primitive) -> Checked<Domain> {
    match primitive {
        Primitive::Char => characters(table.required("chars")?),
        Primitive::Float | Primitive::Double => grid(table, primitive),
        _ => Ok(Domain::Ranges(primitive, vec![range(table, |end| word(end, primitive))?])),
    }
}

fn range(table: &Table, read: impl Fn(&Entry) -> Checked<i64>) -> Checked<(i64, i64)> {
    let (min, max) = (read(table.required("min")?)?, read(table.required("max")?)?);
    if min <= max { Ok((min, max)) } else { Err(table.error(BACKWARDS)) }
}

const BACKWARDS: &str = "`min` is above `max`, so there are no values: swap them";

pub fn rows(table: &Table, each: Domain) -> Checked<Domain> {
    let entry = table.required("length")?;
    let (shortest, longest) = lengths(entry)?;
    within_limit(entry, Domain::Rows { shortest, longest, each: each.into() })
}

fn sets(table: &Table, members: &Entry, ty: &InputType, values: Option<Domain>) -> Checked<Domain> {
    let entry = table.required("size")?;
    let too_many = || members.error(format!("a set or a map draws on at most {MAX_MEMBERS} values: narrow them"));
    let mut members = domain(members, ty)?.values(ty, MAX_MEMBERS).ok_or_else(too_many)?;
    if !matches!(ty, InputType::Boxed(_) | InputType::Enum(..)) {
        members.sort();
    }
    let (shortest, longest) = lengths(entry)?;
    if shortest > members.len() {
        return Err(entry.error(format!("there are only {} different values to draw on", members.len())));
    }
    let longest = longest.min(members.len());
    let subsets =
        Subsets::new(members, longest).ok_or_else(|| entry.error("there are over 2^63 sets of one size: lower it"))?;
    within_limit(entry, Domain::Sets { shortest, longest, subsets: subsets.into(), values: values.map(Box::new) })
}

fn lengths(entry: &Entry) -> Checked<(usize, usize)> {
    let length = |entry: &Entry| entry.integer_in(0, MAX_CELLS as i64);
    let (shortest, longest) = match entry.table() {
        Ok(ends) => ends.only(&["min", "max"]).and_then(|()| range(ends, length))?,
        Err(_) => length(entry).map(|length| (length, length))?,
    };
    Ok((shortest as usize, longest as usize))
}

fn within_limit(length: &Entry, domain: Domain) -> Checked<Domain> {
    if cells(&domain) > MAX_CELLS {
        return Err(length.error(format!("one input may hold at most {MAX_CELLS} items in all: lower the lengths")));
    }
    Ok(domain)
}

fn cells(domain: &Domain) -> usize {
    let of_all = |parts: &Vec<Domain>| parts.iter().map(cells).sum::<usize>();
    match domain {
        Domain::Rows { longest, each, .. } => longest * cells(each).max(1),
        Domain::Sets { longest, values, .. } => longest * (1 + values.as_deref().map_or(0, cells)),
        Domain::Object(parts) => of_all(parts),
        Domain::Calls(methods) => methods.iter().map(of_all).max().unwrap_or(0),
        Domain::Nullable(inner) => cells(inner),
        Domain::Ranges(..) | Domain::Grid(..) | Domain::Listed(_) => 1,
    }
}

fn holds_null(domain: &Domain) -> bool {
    match domain {
        Domain::Rows { each, .. } => holds_null(each),
        other => matches!(other, Domain::Nullable(_)),
    }
}

fn characters(entry: &Entry) -> Checked<Domain> {
    let spelling: Vec<char> = entry.text()?.chars().collect();
    let (mut rest, mut ranges) = (spelling.as_slice(), Vec::new());
    while let Some(&first) = rest.first() {
        let (last, used) = if let [_, '-', last, ..] = *rest { (last, 3) } else { (first, 1) };
        if last.len_utf16() > 1 {
            return Err(entry.error(format!("{last:?} does not fit in a Java `char`: remove it")));
        }
        if first > last {
            return Err(
                entry.error(format!("the range {first:?}-{last:?} runs backwards. A plain `-` goes first or last"))
            );
        }
        ranges.push((first as i64, last as i64));
        rest = &rest[used..];
    }
    if ranges.is_empty() {
        return Err(entry.error(r#"there are no characters: name some, as in "a-z ""#));
    }
    Ok(Domain::Ranges(Primitive::Char, merged(ranges)))
}

fn merged(mut ranges: Vec<(i64, i64)>) -> Vec<(i64, i64)> {
    ranges.sort_unstable();
    ranges.dedup_by(|next, kept| {
        let touches = next.0 <= kept.1.saturating_add(1);
        if touches {
            kept.1 = kept.1.max(next.1);
        }
        touches
    });
    ranges
}

/// `min + k × step` in decimal, each rounded once to the type.
fn grid(table: &Table, primitive: Primitive) -> Checked<Domain> {
    let decimal = |key: &str| table.required(key)?.decimal();
    let numbers = [decimal("min")?, decimal("max")?, decimal("step")?];
    let exponent = numbers.iter().fold(i32::MAX, |least, (_, exponent)| least.min(*exponent));
    let [mut next, max, step] = numbers.map(|(digits, own)| digits * Integer::from(10).pow(own.abs_diff(exponent)));
    if step <= 0 {
        return Err(table.required("step")?.error("the step must be above 0"));
    }
    if next > max {
        return Err(table.error(BACKWARDS));
    }
    if Integer::from(&max - &next) / &step >= MAX_GRID_VALUES {
        return Err(table.error(format!("this has more than {MAX_GRID_VALUES} values: take a larger `step`")));
    }
    let mut words = Vec::new();
    while next <= max {
        words.extend(floating(&format!("{next}e{exponent}"), primitive));
        next += &step;
    }
    words.dedup();
    Ok(Domain::Grid(primitive, words.into()))
}

fn floating(numeral: &str, primitive: Primitive) -> Option<Word> {
    let value =
        if primitive == Primitive::Float { numeral.parse::<f32>().ok()?.into() } else { numeral.parse().ok()? };
    Some(primitive.sort().encode(value))
}

fn listed(entry: &Entry, ty: &InputType) -> Checked<Domain> {
    let items = entry.list()?;
    if items.is_empty() {
        return Err(entry.error("the list is empty: give at least one value"));
    }
    let (InputType::Primitive(primitive) | InputType::Boxed(primitive)) = *ty else {
        let mut values = items.iter().map(|item| value(item, ty)).collect::<Checked<Vec<Value>>>()?;
        let mut seen = rustc_hash::FxHashSet::default();
        values.retain(|value| seen.insert(value.clone()));
        if let InputType::Enum(_, constants) = ty {
            values.sort_by_key(|value| constants.iter().position(|name| *name == value.to_string()));
        }
        return Ok(Domain::Listed(values.into()));
    };
    let mut words = items.iter().map(|item| word(item, primitive)).collect::<Checked<Vec<Word>>>()?;
    if !primitive.sort().is_floating() {
        return Ok(Domain::Ranges(primitive, merged(words.into_iter().map(|word| (word, word)).collect())));
    }
    words.sort_by(|a, b| primitive.sort().decode(*a).total_cmp(&primitive.sort().decode(*b)));
    words.dedup();
    Ok(Domain::Grid(primitive, words.into()))
}

fn value(entry: &Entry, ty: &InputType) -> Checked<Value> {
    Ok(match ty {
        InputType::Primitive(primitive) | InputType::Boxed(primitive) => {
            Value::Primitive(*primitive, word(entry, *primitive)?)
        }
        InputType::Text => Value::text(entry.text()?),
        InputType::Array(item) | InputType::List(item) => {
            Value::Items(entry.list()?.iter().map(|entry| value(entry, item)).collect::<Checked<_>>()?)
        }
        InputType::Set(item) => {
            let members: BTreeSet<Value> =
                entry.list()?.iter().map(|entry| value(entry, item)).collect::<Checked<_>>()?;
            Value::Set(members.into_iter().collect())
        }
        InputType::Map(key_type, value_type) => {
            let pair = |pair: &Entry| match pair.list() {
                Ok([key, own]) => Ok((value(key, key_type)?, value(own, value_type)?)),
                _ => Err(pair.error(r#"write a map as its keys and values in pairs, as in [["a", 1], ["b", 2]]"#)),
            };
            Value::Map(entry.list()?.iter().map(pair).collect::<Checked<BTreeMap<_, _>>>()?.into_iter().collect())
        }
        InputType::Enum(_, constants) => {
            let names: Vec<(&str, &String)> = constants.iter().map(|name| (name.as_str(), name)).collect();
            Value::Constant(entry.choice(&names)?.clone())
        }
        InputType::Object(_, constructor) => {
            Value::Object(constructor.label.clone(), argument_values(entry.table()?, constructor)?)
        }
        InputType::Call(_) => return Err(entry.error("calls go under [calls.methods]")),
    })
}

/// One value for each parameter.
pub fn argument_values(table: &Table, callable: &Callable) -> Checked<Vec<Value>> {
    let names: Vec<&str> = callable.label.parts.iter().map(String::as_str).collect();
    table.only(&names)?;
    names.iter().zip(&callable.parameters).map(|(name, ty)| value(table.required(name)?, ty)).collect()
}

fn word(entry: &Entry, primitive: Primitive) -> Checked<Word> {
    match (primitive, limits(primitive)) {
        (Primitive::Boolean, _) => entry.flag().map(Word::from),
        (Primitive::Char, _) => match entry.text()?.encode_utf16().collect::<Vec<u16>>()[..] {
            [unit] => Ok(unit.into()),
            _ => Err(entry.error("write exactly one character here")),
        },
        (_, Some((least, most))) => entry.integer_in(least, most),
        (_, None) => floating(entry.numeral()?, primitive).ok_or_else(|| entry.error("write a number here")),
    }
}

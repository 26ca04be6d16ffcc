//! The spellings of an input in `exercise.toml`, read into its domain.

use rug::Integer;
use rug::ops::Pow;

use super::keys::{Checked, Entry, Table};
use super::{Domain, Input, InputType, StdinPiece, Value};
use crate::ir::{Primitive, Type, Word};
use crate::java::DeclaredType;
use crate::words::suggestion;

const MAX_GRID_VALUES: usize = 10_000_000;
/// The most characters and items in one input, those of nested rows included.
const MAX_CELLS: usize = 10_000;
const MAX_TYPE_DEPTH: usize = 8;

pub const TYPES: &str = "primitives and their boxes, `String`, and arrays and `List`s of these";

/// The inputs of a method: one for each of its parameters, in their order.
pub fn for_parameters(keys: &Table, parameters: Vec<(String, InputType)>) -> Checked<Vec<Input>> {
    let table = keys.optional("inputs", Entry::table)?;
    let names: Vec<&str> = parameters.iter().map(|(name, _)| name.as_str()).collect();
    if let Some((name, entry)) = table.iter().flat_map(|table| table.entries()).find(|(key, _)| !names.contains(key)) {
        return Err(entry.error(format!("the method has no such parameter. {}", suggestion(name, &names))));
    }
    let read = |(name, ty): (String, InputType)| {
        let Some(entry) = table.and_then(|table| table.get(&name)) else {
            let mend = format!("the parameter `{name}` has no values. Under [inputs], add: {name} = {}", example(&ty));
            return Err(table.unwrap_or(keys).error(mend));
        };
        if let Some(stated) = entry.table().ok().and_then(|spelling| spelling.get("type"))
            && stated_type(stated)? != ty
        {
            return Err(stated.error(format!("the parameter is a `{ty}`: remove this key")));
        }
        Ok(Input { domain: domain(entry, &ty)?, name, ty })
    };
    parameters.into_iter().map(read).collect()
}

/// The inputs of a program, each of which states its type.
pub fn for_program(keys: &Table) -> Checked<Vec<Input>> {
    let read = |(name, entry): (&str, &Entry)| {
        let mend = r#"an input of a program names its type, as in { type = "int", min = 0, max = 9 }"#;
        let spelling = entry.table().map_err(|_| entry.error(mend))?;
        let ty = stated_type(spelling.get("type").ok_or_else(|| entry.error(mend))?)?;
        let domain = domain(entry, &ty)?;
        if holds_null(&domain) {
            return Err(entry.error("standard input cannot hold `null`: remove `nullable`"));
        }
        Ok(Input { name: name.into(), ty, domain })
    };
    keys.optional("inputs", Entry::table)?.into_iter().flat_map(Table::entries).map(read).collect()
}

/// Splits a `stdin` template at each `{name}` and `{name.length}`. Other braces are text.
pub fn template(entry: &Entry, inputs: &[Input]) -> Checked<Vec<StdinPiece>> {
    let mut pieces = Vec::new();
    let mut text = Vec::new();
    let mut rest = entry.text()?;
    while let Some((before, after)) = rest.split_once('{') {
        text.extend(before.encode_utf16());
        let hole = after.split_once('}');
        match hole.map(|(hole, _)| placeholder(entry, hole, inputs)).transpose()?.flatten().zip(hole) {
            Some((piece, (_, after))) => {
                pieces.extend([StdinPiece::Text(std::mem::take(&mut text)), piece]);
                rest = after;
            }
            None => {
                text.push(b'{'.into());
                rest = after;
            }
        }
    }
    text.extend(rest.encode_utf16());
    pieces.push(StdinPiece::Text(text));
    pieces.retain(|piece| !matches!(piece, StdinPiece::Text(text) if text.is_empty()));
    Ok(pieces)
}

fn placeholder(entry: &Entry, hole: &str, inputs: &[Input]) -> Checked<Option<StdinPiece>> {
    let name = hole.strip_suffix(".length").unwrap_or(hole);
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return Ok(None);
    }
    let names: Vec<&str> = inputs.iter().map(|input| input.name.as_str()).collect();
    let Some(position) = names.iter().position(|other| *other == name) else {
        return Err(entry.error(format!("`{{{hole}}}` names no input. {}", suggestion(name, &names))));
    };
    match &inputs[position].ty {
        _ if name == hole => Ok(Some(StdinPiece::Value(position))),
        InputType::Primitive(_) | InputType::Boxed(_) => Err(entry.error(format!("`{name}` has no length"))),
        _ => Ok(Some(StdinPiece::Length(position))),
    }
}

/// `None` for a type that no input can have.
pub fn input_type(declared: &DeclaredType) -> Option<InputType> {
    fn convert(erased: &Type, arguments: &[DeclaredType]) -> Option<InputType> {
        Some(match erased {
            Type::Primitive(primitive) => InputType::Primitive(*primitive),
            Type::Array(item) => InputType::Array(convert(item, arguments)?.into()),
            Type::Class(name) => match &**name {
                "java.lang.String" => InputType::Text,
                "java.util.List" | "java.util.ArrayList" => InputType::List(input_type(arguments.first()?)?.into()),
                other => InputType::Boxed(Primitive::boxed_by(other)?),
            },
        })
    }
    convert(&declared.erased, &declared.arguments)
}

fn stated_type(entry: &Entry) -> Checked<InputType> {
    let text: String = entry.text()?.split_whitespace().collect();
    parse_type(&text, 0).ok_or_else(|| entry.error(format!("unknown type {text:?}: the types are {TYPES}")))
}

fn parse_type(text: &str, depth: usize) -> Option<InputType> {
    if depth > MAX_TYPE_DEPTH {
        return None;
    }
    if let Some(item) = text.strip_suffix("[]") {
        return Some(InputType::Array(parse_type(item, depth + 1)?.into()));
    }
    if let Some(item) = text.strip_prefix("List<").or(text.strip_prefix("ArrayList<")) {
        let item = parse_type(item.strip_suffix('>')?, depth + 1)?;
        return (!matches!(item, InputType::Primitive(_))).then(|| InputType::List(item.into()));
    }
    let scalars =
        Primitive::ALL.into_iter().flat_map(|scalar| [InputType::Primitive(scalar), InputType::Boxed(scalar)]);
    scalars.chain([InputType::Text]).find(|ty| ty.to_string() == text)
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
    }
}

/// All values of a type that has few enough to name by `"any"`.
pub fn whole(ty: &InputType) -> Option<Domain> {
    let (InputType::Primitive(primitive) | InputType::Boxed(primitive)) = *ty else { return None };
    Some(Domain::Ranges(primitive, vec![limits(primitive)?]))
}

pub(super) fn limits(primitive: Primitive) -> Option<(i64, i64)> {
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

fn rows(table: &Table, each: Domain) -> Checked<Domain> {
    let entry = table.required("length")?;
    let length = |entry: &Entry| entry.integer_in(0, MAX_CELLS as i64);
    let (shortest, longest) = match entry.table() {
        Ok(ends) => ends.only(&["min", "max"]).and_then(|()| range(ends, length))?,
        Err(_) => length(entry).map(|length| (length, length))?,
    };
    let rows = Domain::Rows { shortest: shortest as usize, longest: longest as usize, each: each.into() };
    if cells(&rows) > MAX_CELLS {
        return Err(entry.error(format!("one input may hold at most {MAX_CELLS} items in all: lower the lengths")));
    }
    Ok(rows)
}

fn cells(domain: &Domain) -> usize {
    match domain {
        Domain::Rows { longest, each, .. } => longest * cells(each).max(1),
        Domain::Nullable(inner) => cells(inner),
        _ => 1,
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
    })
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

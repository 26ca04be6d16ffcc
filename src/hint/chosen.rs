//! Reads an input that a student has typed, spelt as hints spell theirs: `a = 1, items = [2, 3], name = "Ada"`.

use std::collections::{BTreeMap, BTreeSet};

use crate::grade::Arguments;
use crate::input::{Call, Callable, Input, InputType, Value};
use crate::ir::{Primitive, Word};
use crate::java::syntax::ast::{ExprKind, Literal};
use crate::java::syntax::parse_expression;
use crate::words::{printable, suggestion};

/// In bytes.
const LONGEST: usize = 20_000;

type Read<T> = Result<T, String>;

/// The names may be left out, and the values then go in the order of the inputs.
pub fn read_input(inputs: &[Input], text: &str) -> Read<Arguments> {
    if text.len() > LONGEST {
        return Err(format!("an input may have at most {LONGEST} characters"));
    }
    let inputs: Vec<_> = inputs.iter().map(|input| (input.name.as_str(), &input.ty)).collect();
    by_name_or_position(&inputs, &split(text))
}

fn by_name_or_position(inputs: &[(&str, &InputType)], items: &[&str]) -> Read<Vec<Value>> {
    let names: Vec<&str> = inputs.iter().map(|(name, _)| *name).collect();
    let mut values: Vec<Option<Value>> = vec![None; inputs.len()];
    for (position, &item) in items.iter().enumerate() {
        let (position, spelling) = match named(item) {
            Some((name, spelling)) => {
                let unknown =
                    || format!("there is no input called `{}`. {}", printable(name), suggestion(name, &names));
                (names.iter().position(|known| *known == name).ok_or_else(unknown)?, spelling)
            }
            None => (position, item),
        };
        let (name, ty) =
            inputs.get(position).ok_or_else(|| format!("there are too many values: give {}", pattern(&names)))?;
        let value = value(ty, spelling).map_err(|why| format!("in `{name}`, {why}"))?;
        if values[position].replace(value).is_some() {
            return Err(format!("`{name}` is given twice"));
        }
    }
    let given = |(value, name): (Option<Value>, &&str)| {
        value.ok_or_else(|| format!("`{name}` has no value: give {}", pattern(&names)))
    };
    values.into_iter().zip(&names).map(given).collect()
}

fn pattern(names: &[&str]) -> String {
    format!("`{}`", names.iter().map(|name| format!("{name} = ...")).collect::<Vec<_>>().join(", "))
}

fn named(item: &str) -> Option<(&str, &str)> {
    let (name, value) = item.split_once('=')?;
    name.trim().chars().all(|c| c.is_alphanumeric() || "_$.".contains(c)).then(|| (name.trim(), value.trim()))
}

fn split(text: &str) -> Vec<&str> {
    split_at(text, ',')
}

/// Only outside quotes and brackets.
fn split_at(text: &str, separator: char) -> Vec<&str> {
    let (mut depth, mut quote, mut is_escaped) = (0_usize, None, false);
    let ends_item = |c: char| {
        match (quote, c) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) => quote = (c != open).then_some(open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            (None, _) => return c == separator && depth == 0,
        }
        false
    };
    text.split(ends_item).map(str::trim).filter(|item| !item.is_empty()).collect()
}

fn value(ty: &InputType, text: &str) -> Read<Value> {
    let misfit = || format!("`{}` is not a value of type `{ty}`", printable(text));
    let items = || bracketed(text).ok_or_else(|| format!("a `{ty}` goes in brackets, as in `[1, 2]`"));
    match ty {
        _ if text == "null" && !ty.is_encoded() && !matches!(ty, InputType::Primitive(_)) => Ok(Value::Null),
        InputType::Primitive(primitive) | InputType::Boxed(primitive) => {
            word(*primitive, text).map(|word| Value::Primitive(*primitive, word)).ok_or_else(misfit)
        }
        InputType::Text => match literal(text) {
            Some(Literal::String(units)) => Ok(Value::Text(units.to_vec())),
            // A shell has taken the quotes off.
            _ if !text.contains('"') => Ok(Value::text(text)),
            _ => Err(misfit()),
        },
        InputType::Array(item) | InputType::List(item) => values(item, &items()?).map(Value::Items),
        InputType::Set(item) => Ok(Value::Set(BTreeSet::from_iter(values(item, &items()?)?).into_iter().collect())),
        InputType::Map(key_type, value_type) => {
            let entry = |entry: &&str| {
                let [key, item] = split_at(entry, '=')[..] else {
                    return Err("an entry is written `key=value`".into());
                };
                Ok((value(key_type, key)?, value(value_type, item)?))
            };
            Ok(Value::Map(items()?.iter().map(entry).collect::<Read<BTreeMap<_, _>>>()?.into_iter().collect()))
        }
        InputType::Enum(_, constants) => {
            let name = text.rsplit('.').next().unwrap_or(text);
            constants.iter().find(|known| *known == name).map(|name| Value::Constant(name.clone())).ok_or_else(misfit)
        }
        InputType::Object(_, constructor) => Ok(Value::Object(
            constructor.label.clone(),
            arguments(constructor, text.trim_start_matches("new ")).ok_or_else(misfit)??,
        )),
        InputType::Call(methods) => {
            let call = |(method, callable): (usize, &Callable)| {
                let call = |arguments| Value::Call(Call { method, label: callable.label.clone(), arguments }.into());
                Some(arguments(callable, text)?.map(call))
            };
            let calls = methods.iter().enumerate().filter_map(call);
            calls.reduce(Result::or).ok_or_else(|| format!("`{}` is not one of the calls", printable(text)))?
        }
    }
}

fn values(ty: &InputType, texts: &[&str]) -> Read<Vec<Value>> {
    texts.iter().map(|text| value(ty, text)).collect()
}

/// Of `Point(1, 2)` or `Point[x=1, y=2]`. `None` if the text has another name.
fn arguments(callable: &Callable, text: &str) -> Option<Read<Vec<Value>>> {
    let list = text.strip_prefix(&callable.label.name)?.trim_start();
    let parameters: Vec<_> = callable.label.parts.iter().map(String::as_str).zip(&callable.parameters).collect();
    Some(by_name_or_position(&parameters, &bracketed(list)?))
}

fn bracketed(text: &str) -> Option<Vec<&str>> {
    [('[', ']'), ('{', '}'), ('(', ')')]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        .map(split)
}

fn literal(text: &str) -> Option<Literal> {
    if let ExprKind::Literal(literal) = parse_expression(text, 0).ok()?.kind { Some(literal) } else { None }
}

fn word(primitive: Primitive, text: &str) -> Option<Word> {
    let digits = || text.trim_end_matches(['l', 'L']).replace('_', "");
    let decimal = || text.trim_end_matches(['f', 'F', 'd', 'D']);
    Some(match primitive {
        Primitive::Boolean => text.parse::<bool>().ok()?.into(),
        Primitive::Byte => digits().parse::<i8>().ok()?.into(),
        Primitive::Short => digits().parse::<i16>().ok()?.into(),
        Primitive::Int => digits().parse::<i32>().ok()?.into(),
        Primitive::Long => digits().parse().ok()?,
        Primitive::Float => primitive.sort().encode(decimal().parse::<f32>().ok()?.into()),
        Primitive::Double => primitive.sort().encode(decimal().parse().ok()?),
        Primitive::Char => match (literal(text), &text.encode_utf16().collect::<Vec<_>>()[..]) {
            (Some(Literal::Char(unit)), _) | (_, &[unit]) => unit.into(),
            _ => return None,
        },
    })
}

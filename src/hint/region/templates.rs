//! The features that inputs of each type usually turn on: signs, sums, lengths, first and last items.

use std::collections::BTreeSet;

use super::features::Features;
use crate::exercise::{Domain, Input, InputType, Task, Value};
use crate::inspect::Code;
use crate::ir::Primitive;
use crate::java::syntax::ast::{ExprKind, Literal};

/// With more inputs of a kind than this, pairs of the later ones are left out.
const MOST_PAIRED: usize = 4;
const MOST_CHARACTERS: usize = 5;

pub fn add(features: &mut Features, task: &Task, code: &Code) {
    let of_kind = |test: fn(&InputType) -> bool| {
        task.inputs.iter().filter(|input| test(&input.ty)).take(MOST_PAIRED).collect::<Vec<_>>()
    };
    let (numbers, texts) = (of_kind(is_whole_number), of_kind(|ty| *ty == InputType::Text));
    for Input { name, ty, domain } in &task.inputs {
        if let Domain::Nullable(_) = domain {
            features.add(format!("({name} == null)"));
        }
        match ty {
            InputType::Primitive(primitive) => scalar(features, name, *primitive),
            InputType::Boxed(primitive) => {
                scalar(features, &format!("{name}.{}Value()", primitive.keyword()), *primitive)
            }
            InputType::Text => text(features, name, &telling_characters(domain, code)),
            InputType::Array(item) => array(features, name, item, &numbers),
            InputType::List(item) => list(features, name, item, &numbers),
            InputType::Set(_) | InputType::Map(..) => features.add_plain(format!("{name}.size()")),
            InputType::Enum(..) | InputType::Object(..) | InputType::Call(_) => composite(features, name, ty),
        }
    }
    for (position, second) in numbers.iter().enumerate() {
        numbers[..position].iter().for_each(|first| two_numbers(features, first, second));
    }
    for (position, second) in texts.iter().enumerate() {
        texts[..position].iter().for_each(|first| two_texts(features, &first.name, &second.name));
    }
}

/// An enum's constants, and the components of a record.
fn composite(features: &mut Features, name: &str, ty: &InputType) {
    match ty {
        InputType::Primitive(primitive) => scalar(features, name, *primitive),
        InputType::Enum(_, constants) => constants.iter().for_each(|it| features.add(format!("({name} == {ty}.{it})"))),
        InputType::Object(class, constructor) if class.is_record => {
            for (part, ty) in constructor.label.parts.iter().zip(&constructor.parameters) {
                composite(features, &format!("{name}.{part}()"), ty);
            }
        }
        _ => {}
    }
}

fn is_whole_number(ty: &InputType) -> bool {
    matches!(ty, InputType::Primitive(Primitive::Byte | Primitive::Short | Primitive::Int | Primitive::Long))
}

fn scalar(features: &mut Features, name: &str, ty: Primitive) {
    features.add_plain(name);
    match ty {
        Primitive::Boolean => {}
        Primitive::Char => ["UpperCase", "LowerCase", "Letter", "Digit"]
            .iter()
            .for_each(|kind| features.add(format!("Character.is{kind}({name})"))),
        Primitive::Float | Primitive::Double => features.add(format!("{name} % 1")),
        _ => [format!("{name} % 2"), format!("{name} % 10"), format!("Math.abs({name})")]
            .into_iter()
            .for_each(|text| features.add(text)),
    }
}

fn two_numbers(features: &mut Features, first: &Input, second: &Input) {
    let reach = |input: &Input| match &input.domain {
        Domain::Ranges(_, ranges) => {
            ranges.iter().map(|(low, high)| low.unsigned_abs().max(high.unsigned_abs())).max().unwrap_or(0)
        }
        _ => 0,
    };
    let (a, b) = (&first.name, &second.name);
    let (sum, product) = (reach(first).saturating_add(reach(second)), reach(first).saturating_mul(reach(second)));
    for (symbol, reach) in [("+", sum), ("-", sum), ("*", product)] {
        if symbol != "*" {
            features.add(format!("{a} {symbol} {b}"));
        }
        if reach > i32::MAX as u64
            && [first, second].iter().all(|input| input.ty != InputType::Primitive(Primitive::Long))
        {
            features.add(format!("(long) {a} {symbol} {b}"));
            features.add(format!("((long) {a} {symbol} {b} != {a} {symbol} {b})"));
        }
    }
    features.add(format!("{a} % {b}"));
    features.add(format!("{b} % {a}"));
}

/// The length and the items at the ends of a string, an array or a list.
fn row(features: &mut Features, length: &str, item: impl Fn(&str) -> String) {
    features.add_plain(length);
    features.add(format!("{length} % 2"));
    features.add_plain(item("0"));
    features.add_plain(item(&format!("{length} - 1")));
    features.add(item("1"));
    features.add(item(&format!("{length} - 2")));
    features.add_comparison(item(&format!("{length} - 2")), item(&format!("{length} - 1")));
}

/// The characters that the code names, and those of the input that are not letters or digits.
fn telling_characters(domain: &Domain, code: &Code) -> Vec<u16> {
    let in_domain = match domain {
        Domain::Rows { each, .. } => {
            if let Domain::Ranges(_, ranges) = &**each {
                ranges.clone()
            } else {
                Vec::new()
            }
        }
        _ => Vec::new(),
    };
    let is_few = in_domain.iter().map(|(low, high)| high - low + 1).sum::<i64>() <= MOST_CHARACTERS as i64;
    let units = in_domain.iter().flat_map(|&(low, high)| low..=high).map(|unit| unit as u16);
    let unusual = units.filter(|&unit| is_few || !char::from_u32(unit.into()).is_some_and(char::is_alphanumeric));
    let named = code
        .expressions()
        .filter_map(|expr| if let ExprKind::Literal(Literal::Char(unit)) = expr.kind { Some(unit) } else { None });
    let mut seen = BTreeSet::new();
    named.chain(unusual).filter(|unit| seen.insert(*unit)).take(MOST_CHARACTERS).collect()
}

fn text(features: &mut Features, name: &str, characters: &[u16]) {
    features.add_plain(name);
    row(features, &format!("{name}.length()"), |index| format!("{name}.charAt({index})"));
    for call in ["isEmpty()", "isBlank()"] {
        features.add(format!("{name}.{call}"));
    }
    for change in ["trim", "toLowerCase", "toUpperCase"] {
        features.add(format!("{name}.equals({name}.{change}())"));
    }
    for &unit in characters {
        let (once, twice) = (Value::Text(vec![unit]), Value::Text(vec![unit; 2]));
        for call in [
            format!("contains({once})"),
            format!("contains({twice})"),
            format!("startsWith({once})"),
            format!("endsWith({once})"),
        ] {
            features.add(format!("{name}.{call}"));
        }
        features.add_comparison(format!("{name}.indexOf({once})"), format!("{name}.lastIndexOf({once})"));
    }
}

fn two_texts(features: &mut Features, a: &str, b: &str) {
    for method in ["equals", "equalsIgnoreCase", "startsWith", "compareTo", "compareToIgnoreCase"] {
        features.add(format!("{a}.{method}({b})"));
    }
    features.add(format!("{b}.startsWith({a})"));
}

const ITEM_TESTS: [&str; 6] = ["< 0", "== 0", "> 0", "% 2 == 0", "% 2 == -1", "% 2 == 1"];

fn any_item(features: &mut Features, stream: &str, name: &str, numbers: &[&Input]) {
    let is_free = |item: &&str| *item != name && numbers.iter().all(|number| number.name != *item);
    let item = ["x", "v", "item"].into_iter().find(is_free).unwrap_or("each");
    for test in ITEM_TESTS {
        features.add(format!("{stream}.anyMatch({item} -> {item} {test})"));
    }
    features.add(format!("{stream}.allMatch({item} -> {item} < 0)"));
    for number in numbers {
        features.add(format!("{stream}.filter({item} -> {item} == {}).count()", number.name));
    }
    features.add(format!("{stream}.distinct().count()"));
}

fn array(features: &mut Features, name: &str, item: &InputType, numbers: &[&Input]) {
    let measured = match item {
        InputType::Array(_) => ".length",
        InputType::Text => ".length()",
        InputType::List(_) | InputType::Set(_) | InputType::Map(..) => ".size()",
        InputType::Primitive(_) | InputType::Boxed(_) => "",
        _ => return features.add_plain(format!("{name}.length")),
    };
    row(features, &format!("{name}.length"), |index| format!("{name}[{index}]{measured}"));
    if let InputType::Primitive(ty @ (Primitive::Int | Primitive::Long)) = item {
        let (stream, get) =
            (format!("Arrays.stream({name})"), if *ty == Primitive::Int { "getAsInt" } else { "getAsLong" });
        for call in ["sum()".to_owned(), format!("max().{get}()"), format!("min().{get}()")] {
            features.add(format!("{stream}.{call}"));
        }
        any_item(features, &stream, name, numbers);
    }
}

fn list(features: &mut Features, name: &str, item: &InputType, numbers: &[&Input]) {
    let InputType::Boxed(ty) = item else { return features.add_plain(format!("{name}.size()")) };
    // The cast keeps `==` from comparing boxes.
    row(features, &format!("{name}.size()"), |index| format!("({}) {name}.get({index})", ty.keyword()));
    if is_whole_number(&InputType::Primitive(*ty)) {
        any_item(features, &format!("{name}.stream()"), name, numbers);
    }
}

//! Values as Java source.

use crate::exercise::Value;
pub use crate::input::primitive_literal;
use crate::ir::Type;
use crate::java::DeclaredType;

/// An expression of type `ty` for `value`, given `java.util.*`.
pub fn literal(value: &Value, ty: &DeclaredType) -> String {
    let object = DeclaredType { erased: Type::class("java.lang.Object"), arguments: Vec::new() };
    let argument = |position: usize| ty.arguments.get(position).unwrap_or(&object);
    let all =
        |items: &[Value], ty: &DeclaredType| items.iter().map(|item| literal(item, ty)).collect::<Vec<_>>().join(", ");
    let collection = |usual: &str, contents: String| {
        let class = ty.to_string();
        let class = class.split('<').next().unwrap_or(usual);
        let is_concrete = class.len() > 4 && ["List", "Set", "Map"].iter().any(|kind| class.ends_with(kind));
        format!("new {}<>({contents})", if is_concrete && !class.starts_with(['S', 'N']) { class } else { usual })
    };
    let listed = |items: &[Value]| match items {
        [] => String::new(),
        [Value::Null] | [Value::Items(_)] => format!("Collections.singletonList({})", all(items, argument(0))),
        _ => format!("Arrays.asList({})", all(items, argument(0))),
    };
    match (value, &ty.erased) {
        (Value::Primitive(primitive, word), _) => primitive_literal(*primitive, *word),
        (Value::Null | Value::Text(_) | Value::Call(_), _) => value.to_string(),
        (Value::Object(label, parts), _) => format!("new {}({})", label.name, all(parts, &object)),
        (Value::Constant(name), _) if *ty == object => name.clone(),
        (Value::Constant(name), _) => format!("{ty}.{name}"),
        (Value::Items(items), Type::Array(item)) => {
            let item = DeclaredType { erased: (**item).clone(), arguments: ty.arguments.clone() };
            format!("new {}[] {{{}}}", DeclaredType { arguments: Vec::new(), ..item.clone() }, all(items, &item))
        }
        (Value::Items(items), _) => collection("ArrayList", listed(items)),
        (Value::Set(items), _) => collection("HashSet", listed(items)),
        (Value::Map(entries), _) => {
            let entry = |(key, value): &(Value, Value)| {
                format!("Map.entry({}, {})", literal(key, argument(0)), literal(value, argument(1)))
            };
            collection(
                "HashMap",
                format!("Map.ofEntries({})", entries.iter().map(entry).collect::<Vec<_>>().join(", ")),
            )
        }
    }
}

/// What a method that does nothing yet returns.
pub fn zero_literal(type_name: &str) -> &'static str {
    match type_name {
        "boolean" | "Boolean" => "false",
        "byte" | "short" | "int" | "Byte" | "Short" | "Integer" | "long" | "float" | "double" => "0",
        "Long" => "0L",
        "Float" => "0f",
        "Double" => "0.0",
        "char" | "Character" => "' '",
        "String" => "\"\"",
        _ => "null",
    }
}

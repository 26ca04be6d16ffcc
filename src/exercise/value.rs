//! Java values, apart from any heap: inputs, results, and the contents of arguments.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::ir::{Primitive, Type, Word};

/// A type that an input may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputType {
    Primitive(Primitive),
    Boxed(Primitive),
    Text,
    Array(Box<InputType>),
    List(Box<InputType>),
}

impl InputType {
    pub fn erased(&self) -> Type {
        match self {
            InputType::Primitive(primitive) => Type::Primitive(*primitive),
            InputType::Boxed(primitive) => Type::class(primitive.box_class()),
            InputType::Text => Type::class("java.lang.String"),
            InputType::Array(item) => item.erased().array(),
            InputType::List(_) => Type::class("java.util.List"),
        }
    }
}

/// The type as Java source, given `java.util.List`.
impl fmt::Display for InputType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            InputType::Primitive(primitive) => f.write_str(primitive.keyword()),
            InputType::Boxed(primitive) => f.write_str(primitive.box_class().trim_start_matches("java.lang.")),
            InputType::Text => f.write_str("String"),
            InputType::Array(item) => write!(f, "{item}[]"),
            InputType::List(item) => write!(f, "List<{item}>"),
        }
    }
}

/// A value by its content. A box is its primitive, and an array and a list are both `Items`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Value {
    Null,
    Primitive(Primitive, Word),
    /// UTF-16 units.
    Text(Vec<u16>),
    Items(Vec<Value>),
    /// Sorted.
    Set(Vec<Value>),
    /// Sorted by key.
    Map(Vec<(Value, Value)>),
    /// An enum constant, by its name.
    Constant(String),
}

impl Value {
    pub fn text(text: &str) -> Value {
        Value::Text(text.encode_utf16().collect())
    }

    /// The value as a `stdin` template prints it: as Java does, with a space between items.
    pub fn write_plain(&self, out: &mut Vec<u16>) {
        match self {
            Value::Primitive(primitive, word) => primitive.write(*word, &mut |unit| out.push(unit)),
            Value::Text(units) => out.extend(units),
            Value::Items(items) => {
                for (position, item) in items.iter().enumerate() {
                    if position > 0 {
                        out.push(b' '.into());
                    }
                    item.write_plain(out);
                }
            }
            other => out.extend(other.to_string().encode_utf16()),
        }
    }
}

/// The value for people to read: `3`, `'a'`, `"a\n"`, `[1, 2]`. It never holds a control character.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: &mut dyn Iterator<Item = String>| parts.collect::<Vec<_>>().join(", ");
        match self {
            Value::Null => f.write_str("null"),
            Value::Primitive(Primitive::Char, word) => f.write_str(&quoted(&[*word as u16], '\'')),
            Value::Primitive(primitive, word) => {
                let mut units = Vec::new();
                primitive.write(*word, &mut |unit| units.push(unit));
                f.write_str(&String::from_utf16_lossy(&units))
            }
            Value::Text(units) => f.write_str(&quoted(units, '"')),
            Value::Items(items) => write!(f, "[{}]", joined(&mut items.iter().map(Value::to_string))),
            Value::Set(items) => write!(f, "{{{}}}", joined(&mut items.iter().map(Value::to_string))),
            Value::Map(entries) => {
                write!(f, "{{{}}}", joined(&mut entries.iter().map(|(key, value)| format!("{key}={value}"))))
            }
            Value::Constant(name) => f.write_str(name),
        }
    }
}

fn quoted(units: &[u16], quote: char) -> String {
    let mut text = String::from(quote);
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok('\n') => text.push_str("\\n"),
            Ok('\r') => text.push_str("\\r"),
            Ok('\t') => text.push_str("\\t"),
            Ok(special) if special == quote || special == '\\' => text.extend(['\\', special]),
            Ok(control) if control.is_control() => text.push_str(&format!("\\u{:04x}", u32::from(control))),
            Ok(plain) => text.push(plain),
            Err(lone) => text.push_str(&format!("\\u{:04x}", lone.unpaired_surrogate())),
        }
    }
    text.push(quote);
    text
}

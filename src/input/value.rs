//! Java values, apart from any heap: inputs, results, and the contents of arguments.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ir::{Primitive, Word};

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
    /// An input's parts are its constructor's arguments, and a result's are its fields.
    Object(Arc<Label>, Vec<Value>),
    Call(Arc<Call>),
}

/// The name of a class or a method, and those of its parts. Each solution names the parts as it likes, so labels
/// compare by `name` alone.
#[derive(Debug, Serialize, Deserialize)]
pub struct Label {
    pub name: String,
    pub parts: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Call {
    /// Its position among the methods that may be called.
    pub method: usize,
    pub label: Arc<Label>,
    pub arguments: Vec<Value>,
}

/// The outermost level of a value's plain form.
pub enum Plain<'a> {
    Null,
    Boxed(Primitive, Word),
    Text(Cow<'a, [u16]>),
    Parts(Cow<'a, [Value]>),
}

impl Value {
    pub fn text(text: &str) -> Value {
        Value::Text(text.encode_utf16().collect())
    }

    /// An enum constant is its name, and a map is its keys and values by turns. A call is its arguments after a null
    /// for each earlier method, so that the forms of different calls join.
    pub fn plain(&self) -> Plain<'_> {
        match self {
            Value::Null => Plain::Null,
            Value::Primitive(primitive, word) => Plain::Boxed(*primitive, *word),
            Value::Text(units) => Plain::Text(units.into()),
            Value::Constant(name) => Plain::Text(name.encode_utf16().collect()),
            Value::Items(parts) | Value::Set(parts) | Value::Object(_, parts) => Plain::Parts(parts.into()),
            Value::Map(entries) => Plain::Parts(entries.iter().cloned().flat_map(<[Value; 2]>::from).collect()),
            Value::Call(call) => {
                let earlier = std::iter::repeat_n(Value::Null, call.method);
                Plain::Parts(earlier.chain([Value::Items(call.arguments.clone())]).collect())
            }
        }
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
            Value::Object(label, parts) => {
                let mut parts = label.parts.iter().zip(parts).map(|(name, part)| format!("{name}={part}"));
                write!(f, "{}[{}]", label.name, joined(&mut parts))
            }
            Value::Call(call) => {
                write!(f, "{}({})", call.label.name, joined(&mut call.arguments.iter().map(Value::to_string)))
            }
        }
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Label) -> bool {
        self.name == other.name
    }
}

impl Eq for Label {}

impl Hash for Label {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl PartialOrd for Label {
    fn partial_cmp(&self, other: &Label) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Label {
    fn cmp(&self, other: &Label) -> Ordering {
        self.name.cmp(&other.name)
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

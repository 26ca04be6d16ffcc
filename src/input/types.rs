//! The types that an input may have.

use std::fmt;
use std::sync::Arc;

use super::{Label, Value};
use crate::ir::{Name, Primitive, Type, Word};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputType {
    Primitive(Primitive),
    Boxed(Primitive),
    Text,
    Array(Box<InputType>),
    List(Box<InputType>),
    Set(Box<InputType>),
    Map(Box<InputType>, Box<InputType>),
    /// With its constants, in their order.
    Enum(NamedClass, Arc<[String]>),
    /// A class or a record, with the constructor that makes it.
    Object(NamedClass, Callable),
    /// A call of one of these methods. To a condition it is the method's name.
    Call(Arc<[Callable]>),
}

/// A class of the teacher's. Where it is the reference's, each solution has its own of that simple name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedClass {
    pub name: Name,
    pub simple_name: Name,
    pub is_record: bool,
}

/// A constructor or a method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Callable {
    pub label: Arc<Label>,
    pub parameters: Vec<InputType>,
}

impl InputType {
    pub fn erased(&self) -> Type {
        match self {
            InputType::Primitive(primitive) => Type::Primitive(*primitive),
            InputType::Boxed(primitive) => Type::class(primitive.box_class()),
            InputType::Text | InputType::Call(_) => Type::class("java.lang.String"),
            InputType::Array(item) => item.erased().array(),
            InputType::List(_) => Type::class("java.util.List"),
            InputType::Set(_) => Type::class("java.util.Set"),
            InputType::Map(..) => Type::class("java.util.Map"),
            InputType::Enum(class, _) | InputType::Object(class, _) => Type::Class(class.name.clone()),
        }
    }

    /// Whether the executors pass it in its plain form. It is then the only item of an `Object[]`, where the code that
    /// decodes it leaves what it has made.
    pub fn is_encoded(&self) -> bool {
        match self {
            InputType::Primitive(_) | InputType::Boxed(_) | InputType::Text => false,
            InputType::Array(item) | InputType::List(item) => item.is_encoded(),
            _ => true,
        }
    }

    /// Whether a result of this type can be made again from its value. A class's fields are not its constructor's
    /// arguments, but a record's are.
    pub fn is_rebuildable(&self) -> bool {
        match self {
            InputType::Array(item) | InputType::List(item) | InputType::Set(item) => item.is_rebuildable(),
            InputType::Map(key, value) => key.is_rebuildable() && value.is_rebuildable(),
            InputType::Object(class, constructor) => {
                class.is_record && constructor.parameters.iter().all(Self::is_rebuildable)
            }
            _ => true,
        }
    }

    /// The classes that it takes to make a value, each as often as it occurs.
    pub fn classes(&self) -> Vec<&NamedClass> {
        match self {
            InputType::Primitive(_) | InputType::Boxed(_) | InputType::Text => Vec::new(),
            InputType::Array(item) | InputType::List(item) | InputType::Set(item) => item.classes(),
            InputType::Map(key, value) => [key.classes(), value.classes()].concat(),
            InputType::Enum(class, _) => vec![class],
            InputType::Object(class, constructor) => [vec![class], constructor.classes()].concat(),
            InputType::Call(methods) => methods.iter().flat_map(Callable::classes).collect(),
        }
    }

    /// A Java expression that makes the value, given `java.util.*`.
    pub fn literal(&self, value: &Value) -> String {
        let all =
            |ty: &InputType, items: &[Value]| items.iter().map(|item| ty.literal(item)).collect::<Vec<_>>().join(", ");
        let collection = |class: &str, ty: &InputType, items: &[Value]| match items {
            [] => format!("new {class}<>()"),
            // `asList` would take a lone array for its items.
            [Value::Null | Value::Items(_)] => format!("new {class}<>(Collections.singletonList({}))", all(ty, items)),
            _ => format!("new {class}<>(Arrays.asList({}))", all(ty, items)),
        };
        match (self, value) {
            (_, Value::Primitive(primitive, word)) => primitive_literal(*primitive, *word),
            (InputType::Array(item), Value::Items(items)) => {
                format!("new {} {{{}}}", self.raw_name(), all(item, items))
            }
            (InputType::List(item), Value::Items(items)) => collection("ArrayList", item, items),
            (InputType::Set(item), Value::Set(items)) => collection("HashSet", item, items),
            (InputType::Map(key_type, value_type), Value::Map(entries)) => {
                let entry =
                    |(key, value): &_| format!("Map.entry({}, {})", key_type.literal(key), value_type.literal(value));
                format!("new HashMap<>(Map.ofEntries({}))", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
            (InputType::Enum(..), Value::Constant(name)) => format!("{self}.{name}"),
            (InputType::Object(_, constructor), Value::Object(_, parts)) => format!("new {}", constructor.call(parts)),
            (InputType::Call(methods), Value::Call(call)) => methods[call.method].call(&call.arguments),
            _ => value.to_string(),
        }
    }

    /// As Java source, without type arguments.
    fn raw_name(&self) -> String {
        match self {
            InputType::Array(item) => item.raw_name() + "[]",
            other => other.to_string().chars().take_while(|&character| character != '<').collect(),
        }
    }
}

impl Callable {
    /// Such as `deposit(5L)`.
    pub fn call(&self, arguments: &[Value]) -> String {
        let arguments: Vec<String> =
            self.parameters.iter().zip(arguments).map(|(ty, value)| ty.literal(value)).collect();
        format!("{}({})", self.label.name, arguments.join(", "))
    }

    fn classes(&self) -> Vec<&NamedClass> {
        self.parameters.iter().flat_map(InputType::classes).collect()
    }
}

/// The type as Java source, given `java.util.*`.
impl fmt::Display for InputType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            InputType::Primitive(primitive) => f.write_str(primitive.keyword()),
            InputType::Boxed(primitive) => f.write_str(primitive.box_class().trim_start_matches("java.lang.")),
            InputType::Text | InputType::Call(_) => f.write_str("String"),
            InputType::Array(item) => write!(f, "{item}[]"),
            InputType::List(item) => write!(f, "List<{item}>"),
            InputType::Set(item) => write!(f, "Set<{item}>"),
            InputType::Map(key, value) => write!(f, "Map<{key}, {value}>"),
            InputType::Enum(class, _) | InputType::Object(class, _) => f.write_str(&class.simple_name),
        }
    }
}

/// An expression of exactly this primitive type.
pub fn primitive_literal(ty: Primitive, word: Word) -> String {
    let plain = Value::Primitive(ty, word).to_string();
    let named = |name: &str| format!("{}.{name}", ty.box_class().trim_start_matches("java.lang."));
    match (ty, plain.as_str()) {
        (Primitive::Int, "2147483647") | (Primitive::Long, "9223372036854775807") => named("MAX_VALUE"),
        (Primitive::Int, "-2147483648") | (Primitive::Long, "-9223372036854775808") => named("MIN_VALUE"),
        (_, "NaN") => named("NaN"),
        (_, "Infinity") => named("POSITIVE_INFINITY"),
        (_, "-Infinity") => named("NEGATIVE_INFINITY"),
        (Primitive::Byte | Primitive::Short, _) => format!("({}) {plain}", ty.keyword()),
        (Primitive::Long, _) => plain + "L",
        (Primitive::Float, _) => plain + "f",
        _ => plain,
    }
}

//! Names and erased types.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Sort, Word, decimal};

/// A class's binary name (`java.util.Map$Entry`), a field's name, or a method's [`selector`].
///
/// Classes outside the library start with their [`Origin::prefix`](super::Origin::prefix), so that a submission and the reference may both
/// have a `Node`.
pub type Name = Arc<str>;

pub fn simple_name(class: &str) -> &str {
    class.rsplit([':', '.', '$']).next().unwrap_or(class)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

impl Primitive {
    pub const ALL: [Primitive; 8] =
        [Self::Boolean, Self::Byte, Self::Short, Self::Char, Self::Int, Self::Long, Self::Float, Self::Double];

    pub fn sort(self) -> Sort {
        match self {
            Self::Boolean => Sort::Bool,
            Self::Byte | Self::Short | Self::Char | Self::Int => Sort::Int,
            Self::Long => Sort::Long,
            Self::Float => Sort::Float,
            Self::Double => Sort::Double,
        }
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Boolean => "boolean",
            Self::Byte => "byte",
            Self::Short => "short",
            Self::Char => "char",
            Self::Int => "int",
            Self::Long => "long",
            Self::Float => "float",
            Self::Double => "double",
        }
    }

    /// The binary name of the class that boxes this type.
    pub fn box_class(self) -> &'static str {
        match self {
            Self::Boolean => "java.lang.Boolean",
            Self::Byte => "java.lang.Byte",
            Self::Short => "java.lang.Short",
            Self::Char => "java.lang.Character",
            Self::Int => "java.lang.Integer",
            Self::Long => "java.lang.Long",
            Self::Float => "java.lang.Float",
            Self::Double => "java.lang.Double",
        }
    }

    /// A value of this type as `String.valueOf` prints it, in UTF-16 units.
    pub fn write(self, word: Word, out: &mut impl FnMut(u16)) {
        let mut ascii = |text: &str| text.bytes().for_each(|byte| out(byte.into()));
        match self {
            Self::Boolean => ascii(if word == 0 { "false" } else { "true" }),
            Self::Float => ascii(&decimal::float_text(f32::from_bits(word as u32))),
            Self::Double => ascii(&decimal::double_text(Sort::Double.decode(word))),
            Self::Char => out(word as u16),
            Self::Byte | Self::Short | Self::Int | Self::Long => ascii(itoa::Buffer::new().format(word)),
        }
    }

    pub fn boxed_by(class: &str) -> Option<Primitive> {
        Self::ALL.into_iter().find(|primitive| primitive.box_class() == class)
    }
}

/// An erased type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Primitive(Primitive),
    Class(Name),
    Array(Arc<Type>),
}

impl Type {
    pub fn class(name: &str) -> Type {
        Type::Class(name.into())
    }

    pub fn array(self) -> Type {
        Type::Array(Arc::new(self))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Primitive(primitive) => f.write_str(primitive.keyword()),
            Type::Class(name) => f.write_str(name),
            Type::Array(item) => write!(f, "{item}[]"),
        }
    }
}

/// What identifies a method in its class, such as `indexOf(java.lang.String,int)`. Constructors are named `<init>`.
///
/// The return type is no part of it, so a covariant override needs no bridge.
pub fn selector(name: &str, parameters: &[Type]) -> Name {
    let parameters: Vec<String> = parameters.iter().map(Type::to_string).collect();
    format!("{name}({})", parameters.join(",")).into()
}

//! Classes, members and erased types.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Body, Sort, Word, decimal};

/// A class's binary name (`java.util.Map$Entry`), a field's name, or a method's [`selector`].
///
/// Classes outside the library start with their [`Origin::prefix`], so that a submission and the reference may both
/// have a `Node`.
pub type Name = Arc<str>;

/// A range of bytes in one of a program's source files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    /// The file's position among the files that were compiled together.
    pub file: u32,
    pub start: u32,
    pub end: u32,
    /// The line of `start`, from 1.
    pub line: u32,
}

/// Whose code a class is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// Our model of the JDK.
    Library,
    /// Classes that the teacher gives to everyone.
    Support,
    /// The harness, and conditions such as `requires`.
    Harness,
    Reference,
    Submission,
}

impl Origin {
    /// What the binary names of this origin's classes start with.
    pub fn prefix(self) -> &'static str {
        match self {
            Origin::Library => "",
            Origin::Support => "support:",
            Origin::Harness => "harness:",
            Origin::Reference => "reference:",
            Origin::Submission => "submission:",
        }
    }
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

#[derive(Debug)]
pub struct Class {
    pub name: Name,
    /// As `Class.getSimpleName` gives it: empty for an anonymous class.
    pub simple_name: Name,
    pub origin: Origin,
    pub is_interface: bool,
    /// `None` for `java.lang.Object` alone.
    pub superclass: Option<Name>,
    pub interfaces: Vec<Name>,
    /// Its own fields in the order of the source, then synthetic ones.
    pub fields: Vec<Field>,
    /// Its own methods that are not abstract, with constructors and bridges.
    ///
    /// A class with static state to set up, or with a supertype to initialise first, also has `<clinit>()`. That method
    /// guards itself with a synthetic static flag, so it does nothing from the second call on. Each static method and
    /// constructor of such a class starts with [`Instr::Initialise`](super::Instr::Initialise).
    pub methods: Vec<Method>,
}

#[derive(Debug)]
pub struct Field {
    pub name: Name,
    pub ty: Type,
    pub is_static: bool,
}

#[derive(Debug)]
pub struct Method {
    pub selector: Name,
    pub is_static: bool,
    /// A private method or a constructor: it overrides nothing.
    pub is_private: bool,
    /// An intrinsic of the library: it has no body.
    pub is_native: bool,
}

/// Something that is valid Java, but that we do not model. It is our gap, never the student's fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    /// A noun phrase, such as `java.util.Random` or `threads`.
    pub what: Arc<str>,
}

impl Gap {
    pub fn new(what: impl Into<Arc<str>>) -> Gap {
        Gap { what: what.into() }
    }
}

/// Classes by name: the library, or files that were compiled together.
pub trait ClassSource: Send + Sync {
    /// Finds a class, which may be a local, anonymous or lambda class of any body that [`Self::body`] has returned.
    fn class(&self, name: &str) -> Option<Arc<Class>>;

    /// The body of `class.methods[method]`. The library lowers it on first request.
    fn body(&self, class: &Class, method: usize) -> Result<Arc<Body>, Gap>;

    /// Whether a class stands in for one that has another name in the JDK.
    fn is_stand_in(&self, _name: &str) -> bool {
        false
    }
}

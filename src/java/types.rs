//! Java's types, with generics, and what can be done to them without looking a class up.

use std::fmt;
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use crate::ir::{self, Name, Primitive};

pub const OBJECT: &str = "java.lang.Object";
pub const STRING: &str = "java.lang.String";

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    Null,
    Primitive(Primitive),
    Class(Arc<ClassType>),
    Array(Arc<Type>),
    /// A declared type variable, or a captured wildcard.
    Variable(TypeVariable),
    /// Only ever a type argument.
    Wildcard(Arc<Wildcard>),
    /// A class, if there is one, comes first.
    Intersection(Arc<[Type]>),
    /// An inference variable. None is left in a typed tree.
    Unknown(u32),
}

/// A generic class with no arguments is raw.
#[derive(Debug, PartialEq)]
pub struct ClassType {
    pub name: Name,
    pub arguments: Vec<Type>,
    /// For an inner class of a generic class, the enclosing type.
    pub outer: Option<Arc<ClassType>>,
}

#[derive(Debug, PartialEq)]
pub enum Wildcard {
    Any,
    Extends(Type),
    Super(Type),
}

/// A type variable, which is equal only to itself.
#[derive(Clone)]
pub struct TypeVariable(Arc<VariableData>);

struct VariableData {
    name: Name,
    /// Set after the variable is made, since they may mention it.
    bounds: RwLock<Bounds>,
}

#[derive(Clone, Default)]
struct Bounds {
    upper: Option<Type>,
    lower: Option<Type>,
}

impl TypeVariable {
    pub fn new(name: Name) -> TypeVariable {
        TypeVariable(Arc::new(VariableData { name, bounds: RwLock::default() }))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn upper(&self) -> Type {
        self.0.bounds.read().unwrap_or_else(PoisonError::into_inner).upper.clone().unwrap_or_else(Type::object)
    }

    pub fn lower(&self) -> Option<Type> {
        self.0.bounds.read().unwrap_or_else(PoisonError::into_inner).lower.clone()
    }

    pub fn set_bounds(&self, upper: Option<Type>, lower: Option<Type>) {
        *self.0.bounds.write().unwrap_or_else(PoisonError::into_inner) = Bounds { upper, lower };
    }
}

impl PartialEq for TypeVariable {
    fn eq(&self, other: &TypeVariable) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for TypeVariable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Type {
    pub const BOOLEAN: Type = Type::Primitive(Primitive::Boolean);
    pub const INT: Type = Type::Primitive(Primitive::Int);

    /// A class that is not generic, or a raw one.
    pub fn named(name: impl Into<Name>) -> Type {
        Type::generic(name, Vec::new())
    }

    pub fn generic(name: impl Into<Name>, arguments: Vec<Type>) -> Type {
        Type::Class(Arc::new(ClassType { name: name.into(), arguments, outer: None }))
    }

    pub fn object() -> Type {
        static TYPE: LazyLock<Type> = LazyLock::new(|| Type::named(OBJECT));
        TYPE.clone()
    }

    pub fn string() -> Type {
        static TYPE: LazyLock<Type> = LazyLock::new(|| Type::named(STRING));
        TYPE.clone()
    }

    pub fn array(self) -> Type {
        Type::Array(Arc::new(self))
    }

    pub fn primitive(&self) -> Option<Primitive> {
        if let Type::Primitive(primitive) = self { Some(*primitive) } else { None }
    }

    /// The type of an array's items.
    pub fn item(&self) -> Option<&Type> {
        if let Type::Array(item) = self { Some(item) } else { None }
    }

    pub fn is_void(&self) -> bool {
        matches!(self, Type::Void)
    }

    pub fn is_class(&self, name: &str) -> bool {
        matches!(self, Type::Class(class) if &*class.name == name)
    }

    /// The type at run time. That of `null` and `void` is `Object`.
    pub fn erased(&self) -> ir::Type {
        match self {
            Type::Primitive(primitive) => ir::Type::Primitive(*primitive),
            Type::Class(class) => ir::Type::Class(class.name.clone()),
            Type::Array(item) => item.erased().array(),
            Type::Variable(variable) => variable.upper().erased(),
            Type::Intersection(parts) => parts[0].erased(),
            Type::Wildcard(wildcard) => match &**wildcard {
                Wildcard::Extends(bound) => bound.erased(),
                _ => Type::object().erased(),
            },
            Type::Void | Type::Null | Type::Unknown(_) => Type::object().erased(),
        }
    }
}

/// A binary name as people write it: `Map.Entry` for `java.util.Map$Entry`.
pub fn short_name(binary: &str) -> String {
    binary.rsplit(['.', ':']).next().unwrap_or(binary).replace('$', ".")
}

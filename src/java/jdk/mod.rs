//! What JDK 17 declares: an embedded index, of which only the entries asked for are read.
//!
//! It describes the public and protected classes and members of `java.base`'s exported packages, and `java.lang.IO`.
//! A supertype that is not public is left out: its members and supertypes count as those of the class that extends it.

use super::syntax::ast::{ClassKind, Flags, Literal, Variance};
use crate::ir::Primitive;

/// A generic type.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    Primitive(Primitive),
    /// A binary name, such as `java.util.Map$Entry`, with its type arguments.
    Class(&'static str, Vec<Type>),
    Variable(&'static str),
    Array(Box<Type>),
    Wildcard(Option<(Variance, Box<Type>)>),
}

#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: &'static str,
    /// Never empty.
    pub bounds: Vec<Type>,
}

/// A class's header. Its members are read on request.
#[derive(Clone, Debug)]
pub struct Class {
    /// The binary name. A member class is `Outer$Inner`, and is found by that name.
    pub name: &'static str,
    pub kind: ClassKind,
    /// With those that are implicit, such as an interface's `ABSTRACT` and a member interface's `STATIC`.
    pub flags: Flags,
    pub type_parameters: Vec<TypeParameter>,
    /// `None` for `Object` and for interfaces.
    pub superclass: Option<Type>,
    pub interfaces: Vec<Type>,
    members: &'static str,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: &'static str,
    pub flags: Flags,
    pub ty: Type,
    /// A `byte` or `short` constant is an `Int`.
    pub constant: Option<Literal>,
    pub is_enum_constant: bool,
}

#[derive(Clone, Debug)]
pub struct Method {
    /// `<init>` for a constructor.
    pub name: &'static str,
    /// With those that are implicit: an interface's method is `ABSTRACT`, `DEFAULT` or `STATIC`.
    pub flags: Flags,
    pub is_varargs: bool,
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<Type>,
    pub result: Type,
    pub throws: Vec<Type>,
}

impl Class {
    /// Its own fields. Enum constants are in their order.
    pub fn fields(&self) -> impl Iterator<Item = Field> + use<> {
        std::iter::empty()
    }

    /// Its own methods and constructors.
    pub fn methods(&self) -> impl Iterator<Item = Method> + use<> {
        std::iter::empty()
    }

    /// Its own methods of one name, without reading the others.
    pub fn methods_named(&self, name: &str) -> Vec<Method> {
        self.methods().filter(|method| method.name == name).collect()
    }
}

/// A class of `java.base`, by its binary name.
pub fn class(_name: &str) -> Option<Class> {
    todo!()
}

/// Whether this is a public top-level class in one of the JDK's other modules, such as `javax.swing.JFrame`.
pub fn is_foreign_class(_name: &str) -> bool {
    todo!()
}

/// Whether any module of the JDK exports this package, so that `import name.*;` compiles.
pub fn is_package(_name: &str) -> bool {
    todo!()
}

/// The packages of `java.base` with a top-level class of this simple name, for suggesting an import.
pub fn packages_with(_simple_name: &str) -> Vec<&'static str> {
    todo!()
}

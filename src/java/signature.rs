//! The methods of compiled files as their source declares them, for finding the method under test.

use std::fmt;

use crate::ir::{self, Name, Span};

/// A method that a class declares, or inherits from a class that is not the JDK's.
#[derive(Clone, Debug)]
pub struct Signature {
    pub class: Name,
    pub class_is_top_level: bool,
    pub class_is_public: bool,
    /// Whether the class is concrete, is not an inner class, and has a constructor with no parameters.
    pub can_instantiate: bool,
    pub name: String,
    pub selector: Name,
    pub is_static: bool,
    pub is_public: bool,
    pub is_inherited: bool,
    pub parameters: Vec<Parameter>,
    /// `None` for `void`.
    pub returns: Option<DeclaredType>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub ty: DeclaredType,
}

/// A type with its type arguments, which for an array are its innermost item's. A wildcard or a type variable stands
/// as its bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeclaredType {
    pub erased: ir::Type,
    pub arguments: Vec<DeclaredType>,
}

impl DeclaredType {
    fn write(&self, ty: &ir::Type, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match ty {
            ir::Type::Primitive(primitive) => f.write_str(primitive.keyword()),
            ir::Type::Array(item) => self.write(item, f).and_then(|()| f.write_str("[]")),
            ir::Type::Class(name) => {
                f.write_str(&super::types::short_name(name))?;
                let arguments: Vec<String> = self.arguments.iter().map(DeclaredType::to_string).collect();
                if arguments.is_empty() { Ok(()) } else { write!(f, "<{}>", arguments.join(", ")) }
            }
        }
    }
}

/// As Java source, without packages.
impl fmt::Display for DeclaredType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(&self.erased, f)
    }
}

//! The methods of compiled files as their source declares them, for finding the method under test.

use std::fmt;

use super::relations::Member;
use super::symbols::{CONSTRUCTOR, ClassSymbol, Nesting, Table};
use super::syntax::ast::{ClassKind, Flags};
use super::types::Type;
use crate::ir::{self, Name, Origin, Span};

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
    pub is_private: bool,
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

/// The methods written in a class, and then those that it inherits. Abstract ones are left out.
pub(super) fn of_class(table: &Table, class: &ClassSymbol) -> Vec<Signature> {
    let mut members: Vec<Member> = Vec::new();
    for ancestor in
        table.ancestors(class).iter().map(|it| table.class(&it.name)).filter(|it| it.origin != Origin::Library)
    {
        let nearer = members.len();
        for method in table.methods(&ancestor).iter().filter(|it| it.declaration().is_some() && !it.is_constructor()) {
            let member = table.member(&class.ty, method);
            let stays_behind = method.flags.has(Flags::PRIVATE) || (method.is_static() && ancestor.is_interface());
            let is_overridden =
                members[..nearer].iter().any(|it| it.method.name == method.name && table.are_equivalent(it, &member));
            if ancestor.name == class.name || !(stays_behind || is_overridden) {
                members.push(member);
            }
        }
    }
    let is_concrete = !class.flags.has(Flags::ABSTRACT) && class.kind != ClassKind::Enum && !class.is_inner;
    let can_instantiate = is_concrete && table.methods_named(class, CONSTRUCTOR).iter().any(|it| it.erased.is_empty());
    let signature = |Member { method, ty, .. }: Member| {
        let names = method.declaration().into_iter().flat_map(|it| &it.parameters).map(|it| it.name.name.to_string());
        Signature {
            class: class.name.clone(),
            class_is_top_level: class.nesting == Nesting::TopLevel,
            class_is_public: class.flags.has(Flags::PUBLIC),
            can_instantiate,
            name: method.name.to_string(),
            selector: method.selector.clone(),
            is_static: method.is_static(),
            is_public: method.flags.has(Flags::PUBLIC),
            is_private: method.flags.has(Flags::PRIVATE),
            is_inherited: method.owner != class.name,
            parameters: names
                .zip(&ty.parameters)
                .map(|(name, ty)| Parameter { name, ty: DeclaredType::of(ty) })
                .collect(),
            returns: (!ty.returns.is_void()).then(|| DeclaredType::of(&ty.returns)),
            span: method.span,
        }
    };
    members.into_iter().filter(|member| !member.method.is_abstract()).map(signature).collect()
}

impl DeclaredType {
    pub(super) fn of(ty: &Type) -> DeclaredType {
        match ty {
            Type::Class(class) => {
                DeclaredType { erased: ty.erased(), arguments: class.arguments.iter().map(Self::of).collect() }
            }
            Type::Array(item) => DeclaredType { erased: ty.erased(), ..Self::of(item) },
            _ => match ty.wildcard().and_then(|wildcard| wildcard.bound()) {
                Some(bound) => Self::of(bound),
                None => DeclaredType { erased: ty.erased(), arguments: Vec::new() },
            },
        }
    }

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

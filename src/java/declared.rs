//! The classes of compiled files as their source declares them, for finding one by name and making its objects.

use super::signature::{DeclaredType, Parameter};
use super::symbols::{CONSTRUCTOR, ClassSymbol, MethodRef, Nesting, Table};
use super::syntax::ast::{ClassKind, Flags, MethodKind};
use crate::ir::{Name, Span};

/// A top-level or member class.
#[derive(Clone, Debug)]
pub struct DeclaredClass {
    pub name: Name,
    pub simple_name: Name,
    pub kind: ClassKind,
    pub is_top_level: bool,
    /// An enum's.
    pub constants: Vec<String>,
    /// The parameters of each constructor that other code can call with `new`. A record's canonical one is first,
    /// and otherwise those with more parameters.
    pub constructors: Vec<Vec<Parameter>>,
    pub span: Span,
}

impl DeclaredClass {
    pub(super) fn of(table: &Table, class: &ClassSymbol) -> Option<DeclaredClass> {
        let declaration = class.declaration()?;
        let parameters = |constructor: &MethodRef| {
            let written = constructor.declaration().filter(|it| it.kind != MethodKind::CompactConstructor);
            let names = written.map_or(&declaration.components, |it| &it.parameters);
            let pairs = names.iter().zip(&constructor.ty.parameters);
            pairs.map(|(it, ty)| Parameter { name: it.name.name.to_string(), ty: DeclaredType::of(ty) }).collect()
        };
        let is_concrete = !class.flags.has(Flags::ABSTRACT) && !class.is_inner;
        let constructors = table.methods_named(class, CONSTRUCTOR);
        let usable = constructors.iter().filter(|it| is_concrete && !it.flags.has(Flags::PRIVATE));
        let mut constructors: Vec<Vec<Parameter>> = usable.map(parameters).collect();
        let is_canonical = |parameters: &[Parameter]| {
            let components = declaration.components.iter().map(|it| &*it.name.name);
            class.kind == ClassKind::Record && components.eq(parameters.iter().map(|it| it.name.as_str()))
        };
        constructors.sort_by_key(|it| (!is_canonical(it), std::cmp::Reverse(it.len())));
        Some(DeclaredClass {
            name: class.name.clone(),
            simple_name: class.simple_name.clone(),
            kind: class.kind,
            is_top_level: class.nesting == Nesting::TopLevel,
            constants: declaration.constants.iter().map(|it| it.name.name.to_string()).collect(),
            constructors,
            span: class.span(),
        })
    }
}

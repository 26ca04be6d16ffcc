//! Makes symbols for class declarations, before anything in them is resolved.

use std::sync::Arc;

use super::{ClassRef, ClassSource, ClassSymbol, Lazy, Link, Nesting, Scope};
use crate::ir::{Name, Origin};
use crate::java::syntax::ast::{self, ClassKind, Flags};
use crate::java::types::{ClassType, Type, TypeVariable};

/// Where a class is declared.
pub struct Placement<'a> {
    pub name: Name,
    pub nesting: Nesting,
    pub enclosing: Option<&'a ClassSymbol>,
    pub scope: Scope,
}

pub fn binary_name(origin: Origin, package: &str, simple_name: &str) -> String {
    [origin.prefix(), package, if package.is_empty() { "" } else { "." }, simple_name].concat()
}

/// A file's classes, each followed by its member classes.
pub fn file(unit: &ast::Unit, scope: &Scope) -> Vec<ClassRef> {
    let mut classes = Vec::new();
    for declaration in &unit.classes {
        let name = binary_name(scope.file().origin, &scope.file().package, &declaration.name.name).into();
        let placement = Placement { name, nesting: Nesting::TopLevel, enclosing: None, scope: scope.clone() };
        class(declaration, placement, &mut classes);
    }
    classes
}

/// Adds a class to `classes`, and after it its member classes.
pub fn class(declaration: &Arc<ast::ClassDecl>, placement: Placement, classes: &mut Vec<ClassRef>) -> ClassRef {
    let class = Arc::new(symbol(declaration, placement));
    classes.push(class.clone());
    for member in &declaration.members {
        if let ast::Member::Class(member) = member {
            let name = format!("{}${}", class.name, member.name.name).into();
            let placement =
                Placement { name, nesting: Nesting::Member, enclosing: Some(&class), scope: class.body_scope() };
            self::class(member, placement, classes);
        }
    }
    class
}

fn symbol(declaration: &Arc<ast::ClassDecl>, placement: Placement) -> ClassSymbol {
    let flags = declaration.modifiers.flags | implicit_flags(declaration, &placement);
    let Placement { name, nesting, enclosing, scope } = placement;
    let scope = if flags.has(Flags::STATIC) { scope.with(Link::Static) } else { scope };
    let is_inner = enclosing.is_some() && !scope.is_static();
    let variables = type_variables(&declaration.type_parameters);
    let outer = enclosing.filter(|outer| is_inner && nesting == Nesting::Member && outer.ty.is_parameterised());
    let arguments = variables.iter().cloned().map(Type::Variable).collect();
    ClassSymbol {
        ty: Arc::new(ClassType { name: name.clone(), arguments, outer: outer.map(|outer| outer.ty.clone()) }),
        top: enclosing.map_or_else(|| name.clone(), |outer| outer.top.clone()),
        name,
        simple_name: declaration.name.name.clone(),
        package: scope.file().package.clone(),
        origin: scope.file().origin,
        kind: declaration.kind,
        flags,
        nesting,
        enclosing: enclosing.map(|outer| outer.name.clone()),
        is_inner,
        variables,
        source: ClassSource::Written { declaration: declaration.clone(), scope },
        lazy: Lazy::default(),
    }
}

pub fn type_variables(parameters: &[ast::TypeParameter]) -> Vec<TypeVariable> {
    parameters.iter().map(|parameter| TypeVariable::new(parameter.name.name.clone())).collect()
}

fn implicit_flags(declaration: &ast::ClassDecl, placement: &Placement) -> Flags {
    let of_kind = match declaration.kind {
        ClassKind::Class => Flags::NONE,
        ClassKind::Interface | ClassKind::Annotation => Flags::STATIC | Flags::ABSTRACT,
        ClassKind::Enum if declaration.constants.iter().any(|constant| constant.body.is_some()) => Flags::STATIC,
        ClassKind::Enum | ClassKind::Record => Flags::STATIC | Flags::FINAL,
    };
    let in_interface =
        placement.nesting == Nesting::Member && placement.enclosing.is_some_and(ClassSymbol::is_interface);
    if in_interface { of_kind | Flags::PUBLIC | Flags::STATIC } else { of_kind }
}

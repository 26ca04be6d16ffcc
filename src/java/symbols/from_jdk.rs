//! Symbols for what the JDK index describes.

use std::sync::{Arc, OnceLock};

use super::{
    ClassRef, ClassSource, ClassSymbol, FieldRef, FieldSymbol, Header, Lazy, MethodRef, MethodSource, MethodSymbol,
    MethodType, Nesting,
};
use crate::ir::{Name, Origin, Span};
use crate::java::jdk;
use crate::java::syntax::ast::{ClassKind, Flags, Variance};
use crate::java::typed::Constant;
use crate::java::types::{ClassType, OBJECT, Type, TypeVariable, Wildcard};

pub fn class(entry: jdk::Class) -> ClassRef {
    let variables = variables(&entry.type_parameters, &[]);
    symbol(entry.name, entry.kind, entry.flags, variables, ClassSource::Jdk(entry))
}

pub fn hidden(name: &str) -> ClassRef {
    symbol(name, ClassKind::Class, Flags::NONE, Vec::new(), ClassSource::Hidden)
}

fn symbol(name: &str, kind: ClassKind, flags: Flags, variables: Vec<TypeVariable>, source: ClassSource) -> ClassRef {
    let enclosing = name.rsplit_once('$').map(|(outer, _)| Name::from(outer));
    let arguments = variables.iter().cloned().map(Type::Variable).collect();
    let ty = Arc::new(ClassType { name: name.into(), arguments, outer: None });
    Arc::new(ClassSymbol {
        name: ty.name.clone(),
        simple_name: name.rsplit(['.', '$']).next().unwrap_or(name).into(),
        package: name.rsplit_once('.').map_or("", |(package, _)| package).into(),
        top: name.split('$').next().unwrap_or(name).into(),
        origin: Origin::Library,
        kind,
        flags,
        nesting: if enclosing.is_some() { Nesting::Member } else { Nesting::TopLevel },
        is_inner: enclosing.is_some() && !flags.has(Flags::STATIC),
        enclosing,
        variables,
        ty,
        source,
        lazy: Lazy::default(),
    })
}

pub fn header(class: &ClassSymbol, entry: &jdk::Class) -> Header {
    let supertype = |ty| convert(ty, &[&class.variables]).class().cloned();
    let object = || (entry.name != OBJECT).then(|| ClassType::raw(OBJECT.into()));
    Header {
        superclass: entry.superclass.as_ref().map_or_else(object, supertype),
        interfaces: entry.interfaces.iter().filter_map(supertype).collect(),
    }
}

pub fn fields(class: &ClassSymbol, entry: &jdk::Class) -> Vec<FieldRef> {
    let mut ordinals = 0..;
    let symbol = |field: jdk::Field| FieldSymbol {
        name: field.name.into(),
        owner: class.name.clone(),
        flags: field.flags,
        ty: convert(&field.ty, &[&class.variables]),
        ordinal: if field.is_enum_constant { ordinals.next() } else { None },
        declaration: None,
        constant: OnceLock::from(field.constant.as_ref().and_then(Constant::of).map(|(constant, _)| constant)),
        span: Span::default(),
    };
    entry.fields().map(symbol).map(Arc::new).collect()
}

pub fn method(class: &ClassSymbol, method: &jdk::Method) -> MethodRef {
    let variables = variables(&method.type_parameters, &class.variables);
    let convert = |ty| convert(ty, &[&variables, &class.variables]);
    let ty = MethodType {
        bounds: variables.iter().map(TypeVariable::upper).collect(),
        parameters: method.parameters.iter().map(convert).collect(),
        returns: convert(&method.result),
        throws: method.throws.iter().map(convert).collect(),
        variables,
    };
    let symbol = MethodSymbol::new(class, method.name.into(), method.flags, ty, MethodSource::Jdk);
    Arc::new(MethodSymbol { is_varargs: method.is_varargs, ..symbol })
}

fn variables(parameters: &[jdk::TypeParameter], outer: &[TypeVariable]) -> Vec<TypeVariable> {
    let variables: Vec<_> = parameters.iter().map(|parameter| TypeVariable::new(parameter.name.into())).collect();
    for (variable, parameter) in variables.iter().zip(parameters) {
        let bounds = parameter.bounds.iter().map(|bound| convert(bound, &[&variables, outer])).collect();
        variable.set_bounds(Some(Type::intersection(bounds)), None);
    }
    variables
}

fn convert(ty: &jdk::Type, scopes: &[&[TypeVariable]]) -> Type {
    match ty {
        jdk::Type::Void => Type::Void,
        jdk::Type::Primitive(primitive) => Type::Primitive(*primitive),
        jdk::Type::Class(name, arguments) => {
            Type::generic(*name, arguments.iter().map(|it| convert(it, scopes)).collect())
        }
        jdk::Type::Variable(name) => {
            let variable = scopes.iter().copied().flatten().find(|variable| variable.name() == *name);
            variable.cloned().map_or_else(Type::object, Type::Variable)
        }
        jdk::Type::Array(item) => convert(item, scopes).array(),
        jdk::Type::Wildcard(None) => Wildcard::Any.into(),
        jdk::Type::Wildcard(Some((Variance::Extends, bound))) => Wildcard::Extends(convert(bound, scopes)).into(),
        jdk::Type::Wildcard(Some((Variance::Super, bound))) => Wildcard::Super(convert(bound, scopes)).into(),
    }
}

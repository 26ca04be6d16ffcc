//! Reads the index's spelling of types and constants.
//!
//! `'T` is a type variable, `[T` an array, `?`, `+T` and `-T` are wildcards, and `A<B,C>` is a generic class. `Object`
//! and `String` have no package. Type parameters are `T:A,B;U:C`.

use super::{Literal, Primitive, Type, TypeParameter, Variance};

pub fn type_parameters(text: &'static str) -> Vec<TypeParameter> {
    let parameters = text.split(';').filter_map(|parameter| parameter.split_once(':'));
    parameters.map(|(name, bounds)| TypeParameter { name, bounds: types(bounds) }).collect()
}

pub fn types(mut text: &'static str) -> Vec<Type> {
    take_list(&mut text)
}

pub fn one(mut text: &'static str) -> Type {
    take_type(&mut text)
}

pub fn constant(ty: &Type, text: &str) -> Option<Literal> {
    Some(match ty {
        Type::Primitive(Primitive::Boolean) => Literal::Boolean(text.parse().ok()?),
        Type::Primitive(Primitive::Char) => Literal::Char(text.parse().ok()?),
        Type::Primitive(Primitive::Long) => Literal::Long(text.parse().ok()?),
        Type::Primitive(Primitive::Float) => Literal::Float(text.parse().ok()?),
        Type::Primitive(Primitive::Double) => Literal::Double(text.parse().ok()?),
        Type::Primitive(_) => Literal::Int(text.parse().ok()?),
        _ => Literal::String(text.split(',').filter_map(|unit| unit.parse().ok()).collect()),
    })
}

fn take(text: &mut &'static str, prefix: char) -> bool {
    text.strip_prefix(prefix).map(|rest| *text = rest).is_some()
}

fn take_list(text: &mut &'static str) -> Vec<Type> {
    let mut types = Vec::new();
    while !text.is_empty() && !take(text, '>') {
        types.push(take_type(text));
        take(text, ',');
    }
    types
}

fn take_type(text: &mut &'static str) -> Type {
    if take(text, '[') {
        return Type::Array(Box::new(take_type(text)));
    }
    for (sign, variance) in [('+', Variance::Extends), ('-', Variance::Super)] {
        if take(text, sign) {
            return Type::Wildcard(Some((variance, Box::new(take_type(text)))));
        }
    }
    let name;
    (name, *text) = text.split_at(text.find(['<', ',', '>']).unwrap_or(text.len()));
    match name {
        "?" => Type::Wildcard(None),
        "void" => Type::Void,
        "Object" => Type::Class("java.lang.Object", Vec::new()),
        "String" => Type::Class("java.lang.String", Vec::new()),
        _ if name.starts_with('\'') => Type::Variable(&name[1..]),
        _ if take(text, '<') => Type::Class(name, take_list(text)),
        _ => match Primitive::ALL.into_iter().find(|primitive| primitive.keyword() == name) {
            Some(primitive) => Type::Primitive(primitive),
            None => Type::Class(name, Vec::new()),
        },
    }
}

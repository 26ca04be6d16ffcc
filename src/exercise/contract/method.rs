//! Finds the method under test, or `main`, among a solution's classes.

use super::NOWHERE;
use super::names::{ExpectedNames, source_name};
use crate::ir::{Primitive, Type, simple_name};
use crate::java::{DeclaredType, Rejection, Signature, Unit};
use crate::words::nearest;

/// A method, with a note if another class has one too.
type Found = Result<(Signature, Option<String>), Rejection>;

pub fn like(wanted: &Signature, own: &Unit, expected: &ExpectedNames) -> Found {
    choose(own, expected, |found| method_fit(wanted, found))
        .unwrap_or_else(|| Err(missing(own, &wanted.name, &declaration(wanted))))
}

pub fn main(own: &Unit, expected: &ExpectedNames) -> Found {
    choose(own, expected, main_fit)
        .unwrap_or_else(|| Err(missing(own, "main", "public static void main(String[] args)")))
}

/// `fit` is lower for a closer match.
fn choose(own: &Unit, expected: &ExpectedNames, fit: impl Fn(&Signature) -> Option<u8>) -> Option<Found> {
    let rank = |found: &Signature| {
        let class = (!found.class_is_top_level, !found.class_is_public);
        Some((class, fit(found)?, found.is_inherited, !expected.has(&found.class), expected.looks_spare(&found.class)))
    };
    let mut ranked: Vec<_> = own.signatures().iter().filter_map(|found| Some((rank(found)?, found))).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    let &(best_rank, best) = ranked.first()?;
    let rival = ranked.iter().find(|(_, other)| other.class != best.class && other.span != best.span);
    let Some((rival_rank, rival)) = rival else { return Some(Ok((best.clone(), None))) };
    let (first, second) = (source_name(&best.class), source_name(&rival.class));
    let both = format!("both `{first}` and `{second}` have the method `{}`", best.name);
    Some(if *rival_rank == best_rank {
        Err(Rejection::unsupported(rival.span, format!("{both}, so it is not clear which to grade")))
    } else {
        Ok((best.clone(), Some(format!("{both}; the one in `{first}` is graded"))))
    })
}

fn missing(own: &Unit, name: &str, wanted: &str) -> Rejection {
    let methods = || own.signatures().iter().filter(|found| !found.is_inherited);
    let similar = nearest(name, methods().map(|found| found.name.as_str()));
    let closest = methods().find(|found| Some(found.name.as_str()) == similar);
    let Some(closest) = closest.or_else(|| methods().find(|found| found.name != "main")) else {
        return Rejection::error(NOWHERE, format!("the method `{wanted}` is missing"));
    };
    let mend = if closest.name == name && !is_callable(closest) {
        ", which needs to be static, or in a class with a constructor that has no parameters"
    } else {
        ""
    };
    let (found, link) = (declaration(closest), if similar.is_some() { "the nearest is" } else { "the file has" });
    Rejection::error(closest.span, format!("the method `{wanted}` is missing; {link} `{found}`{mend}"))
}

pub fn is_callable(method: &Signature) -> bool {
    method.is_static || method.can_instantiate
}

fn method_fit(wanted: &Signature, found: &Signature) -> Option<u8> {
    let pairs = || wanted.parameters.iter().zip(&found.parameters).map(|(wanted, found)| (&wanted.ty, &found.ty));
    let returns_alike = match (&wanted.returns, &found.returns) {
        (Some(wanted), Some(found)) => alike(wanted, found),
        (wanted, found) => wanted == found,
    };
    let fits = found.name == wanted.name
        && is_callable(found)
        && returns_alike
        && wanted.parameters.len() == found.parameters.len()
        && pairs().all(|(wanted, found)| alike(wanted, found));
    fits.then(|| pairs().any(|(wanted, found)| wanted != found).into())
}

/// As the launcher chooses: `main(String[])` before `main()`, static or not. It would refuse a private one.
fn main_fit(found: &Signature) -> Option<u8> {
    if found.name != "main" || found.returns.is_some() || !is_callable(found) {
        return None;
    }
    let form = match &found.parameters[..] {
        [only] if only.ty.erased == Type::class("java.lang.String").array() => u8::from(!found.is_static),
        [] => 2,
        _ => return None,
    };
    Some(if found.is_private { form + 3 } else { form })
}

fn alike(wanted: &DeclaredType, found: &DeclaredType) -> bool {
    let is_general = |ty: &DeclaredType| {
        ["java.lang.Object", "java.lang.Number", "java.lang.Comparable"].map(Type::class).contains(&ty.erased)
    };
    let mut arguments = wanted.arguments.iter().zip(&found.arguments);
    canonical(&wanted.erased, true) == canonical(&found.erased, true)
        && arguments.all(|(wanted, found)| alike(wanted, found) || is_general(found))
}

/// One type for all that match each other. A solution's own class, such as an enum, goes by its simple name.
fn canonical(ty: &Type, is_outermost: bool) -> Type {
    match ty {
        Type::Array(item) => canonical(item, false).array(),
        Type::Class(name) if name.contains(':') => Type::class(simple_name(name)),
        Type::Class(name) if is_outermost && &**name == "java.util.ArrayList" => Type::class("java.util.List"),
        Type::Class(name) if is_outermost && &**name == "java.util.HashSet" => Type::class("java.util.Set"),
        Type::Class(name) if is_outermost && &**name == "java.util.HashMap" => Type::class("java.util.Map"),
        Type::Class(name) if is_outermost => Primitive::boxed_by(name).map_or_else(|| ty.clone(), Type::Primitive),
        other => other.clone(),
    }
}

/// Such as `int max(int[] a)`.
pub fn declaration(method: &Signature) -> String {
    let returns = method.returns.as_ref().map_or("void".into(), DeclaredType::to_string);
    let parameters: Vec<String> = method.parameters.iter().map(|each| format!("{} {}", each.ty, each.name)).collect();
    format!("{returns} {}({})", method.name, parameters.join(", "))
}

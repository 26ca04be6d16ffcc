//! Wording that several errors share, and guesses at what a beginner meant.
//!
//! A suggestion is either empty or starts with its own punctuation, so it can be put at the end of any message.

use super::syntax::ast::{Flags, Ident};
use super::types::{OBJECT, STRING, Type, short_name};
use super::{Rejection, jdk};
use crate::ir::{Primitive, Span};

/// Names that beginners misspell, or bring from other languages, and that need no import.
const EVERYDAY_TYPES: [&str; 16] = [
    "int",
    "long",
    "double",
    "float",
    "char",
    "boolean",
    "String",
    "System",
    "Math",
    "Integer",
    "Double",
    "Character",
    "Boolean",
    "StringBuilder",
    "Object",
    "Exception",
];
const EVERYDAY_IMPORTS: [&str; 9] =
    ["Scanner", "ArrayList", "Arrays", "List", "HashMap", "HashSet", "Map", "LinkedList", "Collections"];

/// The reserved words that a slip turns into names.
#[rustfmt::skip]
const KEYWORDS: [&str; 35] = [
    "abstract", "break", "case", "catch", "class", "continue", "default", "do", "else", "enum", "extends", "final",
    "finally", "for", "if", "implements", "import", "instanceof", "interface", "new", "package", "private",
    "protected", "public", "return", "static", "super", "switch", "this", "throw", "throws", "try", "void", "while",
    "assert",
];

/// Such as `1 type` or `2 types`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Such as ``an `int` `` or ``a `String` ``.
pub fn a(ty: &Type) -> String {
    let name = ty.to_string();
    match ty {
        Type::Null => "`null`".into(),
        _ if name.starts_with(|c| "aeioAEIO".contains(c)) => format!("an `{name}`"),
        _ => format!("a `{name}`"),
    }
}

pub fn ambiguous(name: &Ident, first: &str, second: &str) -> Rejection {
    let [first, second] = [first, second].map(|it| it.rsplit(':').next().unwrap_or(it).replace('$', "."));
    Rejection::error(name.span, format!("`{}` could mean `{first}` or `{second}`", name.name))
}

pub fn inaccessible(span: Span, what: &str, flags: Flags, owner: &str) -> Rejection {
    let access = match flags {
        _ if flags.has(Flags::PRIVATE) => "private",
        _ if flags.has(Flags::PROTECTED) => "protected",
        _ => "not public",
    };
    Rejection::error(span, format!("{what} is {access} in `{}`, so it cannot be used here", short_name(owner)))
}

/// The candidate that is a slip of the fingers away from `name`, if there is one.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (lower, allowed) = (name.to_lowercase(), (name.len() / 3).min(2));
    let similar =
        candidates.into_iter().filter(|it| *it != name && it.len().abs_diff(name.len()) <= allowed && it.len() < 100);
    let distances = similar.map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate));
    distances.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance).map(|(_, it)| it)
}

/// The reserved word that `name` may be a slip for.
pub fn keyword_near(name: &str) -> Option<&'static str> {
    nearest(name, KEYWORDS).or(match name {
        "fi" => Some("if"),
        "foreach" | "forEach" => Some("for"),
        "raise" => Some("throw"),
        "except" => Some("catch"),
        _ => None,
    })
}

pub fn misspelt_keyword(name: &str, keyword: &str) -> String {
    let why = if name.eq_ignore_ascii_case(keyword) { ", in small letters" } else { "" };
    format!("Java spells this `{keyword}`{why}, not `{name}`")
}

pub fn did_you_mean(name: Option<&str>) -> String {
    name.map(|name| format!(": did you mean `{name}`?")).unwrap_or_default()
}

/// The package of `java.base` that someone who writes this simple name most likely has in mind.
pub fn likely_package(simple_name: &str) -> Option<&'static str> {
    let rank = |package: &&str| (!package.starts_with("java.util"), *package != "java.io", package.len());
    jdk::packages_with(simple_name).into_iter().min_by_key(rank)
}

/// For a simple name that should have been a type. `known` are the program's own classes.
pub fn for_type<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    if let Some(package) = likely_package(name) {
        return format!(": add `import {package}.{name};` at the top of the file");
    }
    did_you_mean(match name {
        "bool" | "Bool" => Some("boolean"),
        "str" => Some("String"),
        "Array" => Some("Arrays"),
        _ => nearest(name, known.into_iter().chain(EVERYDAY_TYPES).chain(EVERYDAY_IMPORTS)).or(keyword_near(name)),
    })
}

pub fn for_qualified_type(name: &str) -> String {
    let name = nearest(name, EVERYDAY_IMPORTS).filter(|_| likely_package(name).is_none()).unwrap_or(name);
    did_you_mean(likely_package(name).map(|package| format!("{package}.{name}")).as_deref())
}

/// For a value of type `found` where a `wanted` is needed.
pub fn for_conversion(found: &Type, wanted: &Type) -> String {
    use Primitive::{Boolean, Char, Double, Float, Int};
    let advice = match (found.primitive(), wanted.primitive()) {
        (Some(Boolean), Some(_)) | (Some(_), Some(Boolean)) => "",
        (Some(Double), Some(Float)) => "write `f` after a number, as in `1.5f`, or cast with `(float)`",
        (Some(_), Some(_)) => {
            return format!(": that could lose information, so write `({wanted})` before it if you mean it");
        }
        (Some(_), None) if wanted.is_class(STRING) => "`String.valueOf(...)` turns it into text",
        (None, Some(Char)) if found.is_class(STRING) => "a `char` is written in single quotes, or taken with `charAt`",
        (None, Some(Int)) if found.is_class(STRING) => "`Integer.parseInt(...)` reads a number from text",
        (None, Some(Double)) if found.is_class(STRING) => "`Double.parseDouble(...)` reads a number from text",
        _ if found.is_class(OBJECT) => return format!(": if you know that it is one, write `({wanted})` before it"),
        _ if found.item() == Some(wanted) => "pick one of its items with `[...]`",
        _ if found.is_class("java.lang.StringBuilder") && wanted.is_class(STRING) => "add `.toString()`",
        _ => "",
    };
    if advice.is_empty() { String::new() } else { format!(": {advice}") }
}

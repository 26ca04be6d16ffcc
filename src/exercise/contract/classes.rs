//! Finds the types that `classes` names in a solution, whatever their packages.

use super::NOWHERE;
use crate::ir::Name;
use crate::java::syntax::Survey;
use crate::java::{DeclaredClass, Rejection, SourceFile, Unit};
use crate::words::nearest;

/// A simple name, and the class of a unit that it stands for.
pub type Alias<'a> = (&'a str, &'a Unit, Name);

/// The solution's own class for each of `names` that the teacher's `file` uses.
pub fn aliases<'a>(names: &'a [String], own: &'a Unit, file: &SourceFile) -> Result<Vec<Alias<'a>>, Rejection> {
    let used = Survey::of(&file.text).names;
    let alias = |name: &'a String| match called(own, name)? {
        Some(class) => Ok((name.as_str(), own, class.name.clone())),
        None => Err(missing(own, name, names)),
    };
    names.iter().filter(|name| used.contains(name.as_str())).map(alias).collect()
}

/// The class that a simple name means. A top-level one comes before a nested one.
pub fn called<'a>(own: &'a Unit, name: &str) -> Result<Option<&'a DeclaredClass>, Rejection> {
    let mut found: Vec<_> = own.classes().iter().filter(|class| &*class.simple_name == name).collect();
    found.sort_by_key(|class| !class.is_top_level);
    match found[..] {
        [first, second, ..] if first.is_top_level == second.is_top_level => {
            let message = format!("there are two types called `{name}`, so it is not clear which to grade");
            Err(Rejection::unsupported(second.span, message))
        }
        _ => Ok(found.first().copied()),
    }
}

/// `wanted` are the names that are in use for other types.
pub fn missing(own: &Unit, name: &str, wanted: &[String]) -> Rejection {
    let spare = || own.classes().iter().filter(|class| wanted.iter().all(|it| **it != *class.simple_name));
    let similar = nearest(name, spare().map(|class| &*class.simple_name));
    match spare().find(|class| Some(&*class.simple_name) == similar) {
        Some(class) => Rejection::error(
            class.span,
            format!("the type `{name}` is missing; the nearest is `{}`", class.simple_name),
        ),
        None => Rejection::error(NOWHERE, format!("the type `{name}` is missing")),
    }
}

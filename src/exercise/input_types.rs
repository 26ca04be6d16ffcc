//! From the type of a parameter to the type of an input.

use std::sync::Arc;

use super::keys::{Entry, Table};
use super::{InputType, Solution};
use crate::input::{Callable, Label, NamedClass};
use crate::ir::{Primitive, Type};
use crate::java::syntax::ast::ClassKind;
use crate::java::{DeclaredClass, DeclaredType, Parameter};

const MAX_TYPE_DEPTH: usize = 8;

pub const TYPES: &str = "primitives and their boxes, `String`, enums, records and classes with a constructor, \
                         and arrays, `List`s, `Set`s and `Map`s of these";

/// The classes that a solution and the teacher's files declare.
pub struct Classes<'a>(Vec<&'a DeclaredClass>);

impl<'a> Classes<'a> {
    pub fn of(solution: &'a Solution) -> Classes<'a> {
        Classes(solution.units().flat_map(|unit| unit.classes()).collect())
    }

    pub fn of_units(units: impl Iterator<Item = &'a crate::java::Unit>) -> Classes<'a> {
        Classes(units.flat_map(|unit| unit.classes()).collect())
    }

    /// `None` for a type that no input can have. `spelling` chooses among a class's constructors.
    pub fn input_type(&self, declared: &DeclaredType, spelling: Option<&Entry>) -> Option<InputType> {
        self.convert(&declared.erased, &declared.arguments, spelling, 0)
    }

    fn convert(
        &self,
        erased: &Type,
        arguments: &[DeclaredType],
        spelling: Option<&Entry>,
        depth: usize,
    ) -> Option<InputType> {
        (depth <= MAX_TYPE_DEPTH).then_some(())?;
        let part = |key: &str| spelling?.table().ok()?.get(key);
        let argument = |position: usize, key: &str| {
            let DeclaredType { erased, arguments } = arguments.get(position)?;
            self.convert(erased, arguments, part(key), depth + 1).map(Box::new)
        };
        Some(match erased {
            Type::Primitive(primitive) => InputType::Primitive(*primitive),
            Type::Array(item) => InputType::Array(self.convert(item, arguments, part("each"), depth + 1)?.into()),
            Type::Class(name) => match &**name {
                "java.lang.String" => InputType::Text,
                "java.util.List" | "java.util.ArrayList" => InputType::List(argument(0, "each")?),
                "java.util.Set" | "java.util.HashSet" => InputType::Set(argument(0, "each")?),
                "java.util.Map" | "java.util.HashMap" => InputType::Map(argument(0, "key")?, argument(1, "value")?),
                // A type variable stands for whatever the spelling says.
                "java.lang.Object" | "java.lang.Comparable" => {
                    let stated = part("type")?.text().ok()?;
                    match (self.0.iter().find(|class| &*class.simple_name == stated), named_type(stated)) {
                        (Some(class), _) => self.declared(class, spelling, depth)?,
                        (None, Some(InputType::Primitive(primitive))) => InputType::Boxed(primitive),
                        (None, other) => other?,
                    }
                }
                other => match self.0.iter().find(|class| class.name == *name) {
                    Some(class) => self.declared(class, spelling, depth)?,
                    None => InputType::Boxed(Primitive::boxed_by(other)?),
                },
            },
        })
    }

    fn declared(&self, class: &DeclaredClass, spelling: Option<&Entry>, depth: usize) -> Option<InputType> {
        let (name, simple_name) = (class.name.clone(), class.simple_name.clone());
        let named = NamedClass { name, simple_name, is_record: class.kind == ClassKind::Record };
        if class.kind == ClassKind::Enum {
            return (!class.constants.is_empty()).then(|| InputType::Enum(named, class.constants.clone().into()));
        }
        let spelling = spelling.and_then(|spelling| spelling.table().ok());
        let first_listed = || spelling?.get("values")?.list().ok()?.first();
        let given = spelling.and_then(|it| it.get("new")).or_else(first_listed).and_then(|it| it.table().ok());
        let constructor = best_fit(class.constructors.iter().map(|it| (&it[..], &it[..])), given)?;
        Some(InputType::Object(named, self.callable_at(&class.simple_name, constructor, given, depth + 1).ok()?))
    }

    /// The error is a parameter that cannot be an input.
    pub fn callable<'p>(
        &self,
        name: &str,
        parameters: &'p [Parameter],
        given: Option<&Table>,
    ) -> Result<Callable, &'p Parameter> {
        self.callable_at(name, parameters, given, 0)
    }

    fn callable_at<'p>(
        &self,
        name: &str,
        parameters: &'p [Parameter],
        given: Option<&Table>,
        depth: usize,
    ) -> Result<Callable, &'p Parameter> {
        let convert = |parameter: &'p Parameter| {
            let spelling = given.and_then(|given| given.get(&parameter.name));
            self.convert(&parameter.ty.erased, &parameter.ty.arguments, spelling, depth).ok_or(parameter)
        };
        let label = Label { name: name.into(), parts: parameters.iter().map(|it| it.name.clone()).collect() };
        Ok(Callable { label: Arc::new(label), parameters: parameters.iter().map(convert).collect::<Result<_, _>>()? })
    }
}

/// Of overloads, the one whose parameters are most nearly the keys that are given, or else the first.
pub(super) fn best_fit<'p, T>(
    overloads: impl Iterator<Item = (T, &'p [Parameter])>,
    given: Option<&Table>,
) -> Option<T> {
    let misfits = |parameters: &[Parameter]| {
        let Some(given) = given else { return 0 };
        let shared = parameters.iter().filter(|parameter| given.get(&parameter.name).is_some()).count();
        parameters.len() + given.entries().count() - 2 * shared
    };
    overloads.min_by_key(|(_, parameters)| misfits(parameters)).map(|(overload, _)| overload)
}

/// The type that a `type` key names.
pub(super) fn named_type(text: &str) -> Option<InputType> {
    parse_type(&text.split_whitespace().collect::<String>(), 0)
}

fn parse_type(text: &str, depth: usize) -> Option<InputType> {
    if depth > MAX_TYPE_DEPTH {
        return None;
    }
    if let Some(item) = text.strip_suffix("[]") {
        return Some(InputType::Array(parse_type(item, depth + 1)?.into()));
    }
    if let Some(item) = text.strip_prefix("List<").or(text.strip_prefix("ArrayList<")) {
        let item = parse_type(item.strip_suffix('>')?, depth + 1)?;
        return (!matches!(item, InputType::Primitive(_))).then(|| InputType::List(item.into()));
    }
    let scalars =
        Primitive::ALL.into_iter().flat_map(|scalar| [InputType::Primitive(scalar), InputType::Boxed(scalar)]);
    scalars.chain([InputType::Text]).find(|ty| ty.to_string() == text)
}

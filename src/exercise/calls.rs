//! Reads `class` and `[calls]`: an input is a constructor's arguments and a sequence of calls on the object.

use std::sync::Arc;

use super::input_types::{Classes, TYPES, best_fit};
use super::keys::{Checked, Entry, Table};
use super::{Domain, Input, InputType, Solution, Value, inputs};
use crate::input::{Callable, Label, NamedClass};
use crate::ir::{Name, Primitive, Type, simple_name};
use crate::java::syntax::ast::ClassKind;
use crate::java::{DeclaredClass, DeclaredType, Parameter, Signature, Unit};
use crate::words::suggestion;

/// The name of the last input.
const SEQUENCE: &str = "calls";
/// Printed after each step, so that output is compared call by call. Unicode keeps it for such uses.
pub const END_OF_STEP: u16 = 0xFDD0;

/// What is called on which class. A run gives two arrays with an item for each of its [`Step`]s: what was returned, and
/// the simple name of what was thrown.
#[derive(Clone)]
pub struct Calls {
    pub(super) class: NamedClass,
    pub(super) constructor: Callable,
    pub(super) methods: Vec<Method>,
    /// Called after the constructor and after each call.
    pub(super) observers: Vec<Method>,
    /// The constructor's arguments for a second object, which is only observed.
    pub(super) other: Option<Vec<Value>>,
    /// The classes, besides `class`, whose objects are returned, and compared by `toString()`.
    pub(super) shown_as_text: Vec<NamedClass>,
    pub(super) compares_output: bool,
}

#[derive(Clone)]
pub(super) struct Method {
    pub callable: Callable,
    pub returns: Option<DeclaredType>,
}

/// One call of a run, as Java.
pub struct Step {
    /// For a constructor, such as `Account account`.
    pub declares: Option<String>,
    pub expression: String,
    pub returns: Option<DeclaredType>,
    pub is_observer: bool,
}

impl Step {
    pub fn statement(&self) -> String {
        match &self.declares {
            Some(variable) => format!("{variable} = {};", self.expression),
            None => format!("{};", self.expression),
        }
    }
}

impl Calls {
    /// `units` are the reference's, and then the support classes.
    pub(super) fn read(keys: &Table, units: &[&Unit]) -> Checked<(Calls, Vec<Input>)> {
        let class = reference_class(keys, units[0])?;
        let mend = "add a table [calls] with `length`, and [calls.methods]. `howwrong new --class` writes them";
        let table = keys.get("calls").ok_or_else(|| keys.error(mend))?.table()?;
        table.only(&["length", "new", "other", "methods"])?;
        if let Some(entry) = ["inputs", "method", "stdin"].into_iter().find_map(|key| keys.get(key)) {
            return Err(entry.error("this cannot go with [calls], which gives the inputs: remove it"));
        }
        let mut reader = Reader {
            class,
            units,
            classes: Classes::of_units(units.iter().copied()),
            shown_as_text: Vec::new(),
            returns_itself: None,
        };
        let given = table.optional("new", Entry::table)?;
        let constructor = reader.constructor(given, table)?;
        let mut inputs = inputs::as_inputs(&constructor, inputs::arguments(given, table, &constructor)?);
        if inputs.iter().any(|input| input.name == SEQUENCE) {
            return Err(
                table.error(format!("conditions use the name `{SEQUENCE}`: rename the constructor's parameter"))
            );
        }
        let observe = |entry: &Entry| entry.list()?.iter().map(|name| reader.observer(name)).collect();
        let observers: Vec<Method> = keys.optional("observe", observe)?.unwrap_or_default();
        if let Some(error) = reader.returns_itself.take() {
            return Err(error.error("an observer cannot return an object of its own class: observe what that holds"));
        }
        let (methods, domains): (Vec<Method>, _) =
            reader.methods(table.required("methods")?.table()?)?.into_iter().unzip();
        if let Some(entry) = reader.returns_itself.filter(|_| observers.is_empty()) {
            return Err(entry
                .error(r#"the object that this returns is compared by its observers: add `observe = ["toString"]`"#));
        }
        let ty = InputType::Call(methods.iter().map(|method| method.callable.clone()).collect::<Arc<_>>());
        inputs.push(Input {
            name: SEQUENCE.into(),
            ty: InputType::List(ty.into()),
            domain: inputs::rows(table, Domain::Calls(domains))?,
        });
        let other = table.optional("other", |entry| inputs::argument_values(entry.table()?, &constructor))?;
        Ok((
            Calls {
                class: named(class),
                constructor,
                methods,
                observers,
                other,
                shown_as_text: reader.shown_as_text,
                compares_output: false,
            },
            inputs,
        ))
    }

    /// The same calls, under the name that a solution gives to the class.
    pub fn as_made_on(&self, solution: &Solution) -> Calls {
        let mut calls = self.clone();
        let Some(class) = solution.called_class() else { return calls };
        let rename = |class_in_use: &mut NamedClass, constructor: &mut Callable| {
            class_in_use.simple_name = simple_name(&class).into();
            constructor.label =
                Label { name: simple_name(&class).into(), parts: constructor.label.parts.clone() }.into();
        };
        rename(&mut calls.class, &mut calls.constructor);
        for parameter in calls.methods.iter_mut().flat_map(|method| &mut method.callable.parameters) {
            if let InputType::Object(named, constructor) = parameter
                && *named == self.class
            {
                rename(named, constructor);
            }
        }
        calls
    }

    /// What a run on this input does, in order.
    pub fn steps(&self, input: &[Value]) -> Vec<Step> {
        let (name, class) = (self.variable(), &self.class.simple_name);
        let objects = [(&*name, Some(input)), ("other", self.other.as_deref())];
        let objects = || objects.into_iter().filter_map(|(name, arguments)| Some((name, arguments?)));
        let call = |object: &str, method: &Method, arguments: &[Value], is_observer: bool| {
            let expression = format!("{object}.{}", method.callable.call(arguments));
            Step { declares: None, expression, returns: method.returns.clone(), is_observer }
        };
        let observed =
            || objects().flat_map(|(name, _)| self.observers.iter().map(move |it| call(name, it, &[], true)));
        let make = |(name, arguments): (&str, &[Value])| Step {
            declares: Some(format!("{class} {name}")),
            expression: format!("new {}", self.constructor.call(arguments)),
            returns: None,
            is_observer: false,
        };
        let mut steps: Vec<Step> = objects().map(make).chain(observed()).collect();
        let made =
            if let Some(Value::Items(made)) = input.get(self.constructor.parameters.len()) { &made[..] } else { &[] };
        for made in made {
            if let Value::Call(made) = made {
                steps.push(call(&name, &self.methods[made.method], &made.arguments, false));
                steps.extend(observed());
            }
        }
        steps
    }

    /// The constructor and the calls, as Java.
    pub(super) fn show(&self, input: &[Value]) -> String {
        let steps = self.steps(input);
        steps.iter().filter(|step| !step.is_observer).map(Step::statement).collect::<Vec<_>>().join(" ")
    }

    /// Such as `travelCard`.
    fn variable(&self) -> String {
        let mut letters = self.class.simple_name.chars();
        let name: String = letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect();
        let is_taken = name == *self.class.simple_name
            || name == "other"
            || crate::java::syntax::parse_expression(&format!("{name} = 0"), 0).is_err();
        if is_taken { "object".into() } else { name }
    }

    pub(super) fn all_methods(&self) -> impl Iterator<Item = &Method> {
        self.methods.iter().chain(&self.observers)
    }
}

fn reference_class<'a>(keys: &Table, reference: &'a Unit) -> Checked<&'a DeclaredClass> {
    let entry =
        keys.get("class").ok_or_else(|| keys.error(r#"say whose methods [calls] names, as in `class = "Account"`"#))?;
    let (name, classes) = (entry.text()?, reference.classes());
    classes.iter().find(|class| &*class.simple_name == name).ok_or_else(|| {
        let defined: Vec<&str> = classes.iter().map(|class| &*class.simple_name).collect();
        entry.error(format!("the reference defines no class `{name}`. {}", suggestion(name, &defined)))
    })
}

fn named(class: &DeclaredClass) -> NamedClass {
    NamedClass {
        name: class.name.clone(),
        simple_name: class.simple_name.clone(),
        is_record: class.kind == ClassKind::Record,
    }
}

struct Reader<'a> {
    class: &'a DeclaredClass,
    units: &'a [&'a Unit],
    classes: Classes<'a>,
    shown_as_text: Vec<NamedClass>,
    /// A method that returns an object of `class`.
    returns_itself: Option<Entry>,
}

impl<'a> Reader<'a> {
    fn constructor(&self, given: Option<&Table>, table: &Table) -> Checked<Callable> {
        let constructors = self.class.constructors.iter().map(|it| (&it[..], &it[..]));
        let without_parameters = constructors.clone().map(|(it, _)| it).find(|it| it.is_empty() && given.is_none());
        let name = &self.class.simple_name;
        let parameters = without_parameters.or_else(|| best_fit(constructors, given));
        let parameters =
            parameters.ok_or_else(|| table.error(format!("`{name}` has no constructor that others may call")))?;
        self.classes.callable(name, parameters, given).map_err(|parameter| table.error(unfit(parameter)))
    }

    /// Overloads of one name are a list of tables.
    fn methods(&mut self, table: &Table) -> Checked<Vec<(Method, Vec<Domain>)>> {
        let mut methods: Vec<(Method, Vec<Domain>)> = Vec::new();
        for (name, entry) in table.entries() {
            for overload in entry.list().unwrap_or(std::slice::from_ref(entry)) {
                let method = self.method(name, overload, Some(overload.table()?))?;
                if methods.iter().any(|(known, _)| known.callable == method.callable) {
                    return Err(overload.error("this overload is named twice: remove one"));
                }
                let domains = inputs::arguments(Some(overload.table()?), table, &method.callable)?;
                methods.push((method, domains));
            }
        }
        if methods.is_empty() { Err(table.error("name a method to call, as in `close = {}`")) } else { Ok(methods) }
    }

    fn observer(&mut self, entry: &Entry) -> Checked<Method> {
        let method = self.method(entry.text()?, entry, None)?;
        match method.callable.parameters[..] {
            [] => Ok(method),
            _ => Err(entry.error("an observer takes no arguments: put this method under [calls.methods]")),
        }
    }

    fn method(&mut self, name: &str, entry: &Entry, given: Option<&Table>) -> Checked<Method> {
        let mut offered: Vec<&Signature> =
            self.units[0].signatures().iter().filter(|it| it.class == self.class.name && !it.is_private).collect();
        offered.sort_by_key(|method| method.parameters.len());
        let overloads =
            offered.iter().filter(|method| method.name == name).map(|method| (*method, &method.parameters[..]));
        let (parameters, returns) = match best_fit(overloads, given) {
            Some(method) => (&method.parameters[..], method.returns.clone()),
            None => (
                &[][..],
                Some(self.implicit_result(name).ok_or_else(|| {
                    let names: Vec<&str> = offered.iter().map(|method| method.name.as_str()).collect();
                    entry.error(format!(
                        "`{}` has no method `{name}` that others may call. {}",
                        self.class.simple_name,
                        suggestion(name, &names)
                    ))
                })?),
            ),
        };
        if let Some(returns) = &returns {
            self.admit_result(&returns.erased, &returns.arguments, entry)?;
        }
        let callable =
            self.classes.callable(name, parameters, given).map_err(|parameter| entry.error(unfit(parameter)))?;
        Ok(Method { callable, returns })
    }

    /// What a record's accessor, or its `toString`, returns.
    fn implicit_result(&self, name: &str) -> Option<DeclaredType> {
        let components = self.class.constructors.first().filter(|_| self.class.kind == ClassKind::Record)?;
        let text = || DeclaredType { erased: Type::class("java.lang.String"), arguments: Vec::new() };
        components.iter().find(|it| it.name == name).map(|it| it.ty.clone()).or((name == "toString").then(text))
    }

    /// A result is copied when it is returned, since a later call may change it. This checks that it can be.
    fn admit_result(&mut self, erased: &Type, arguments: &[DeclaredType], entry: &Entry) -> Checked<()> {
        let name = match erased {
            Type::Array(item) => return self.admit_result(item, arguments, entry),
            Type::Class(name) if !self.never_changes(erased, 0) || *name == self.class.name => name,
            _ => return Ok(()),
        };
        let has_text = |class: &Name| {
            self.units.iter().flat_map(|unit| unit.signatures()).any(|it| it.class == *class && it.name == "toString")
        };
        match self.declared(name) {
            Some(class) if class.name == self.class.name => self.returns_itself = Some(entry.clone()),
            Some(class) if has_text(name) => self.shown_as_text.push(named(class)),
            Some(class) => {
                let class = &class.simple_name;
                return Err(entry.error(format!(
                    "a `{class}` is compared by its `toString()`: give it one, or write a Scenario.java"
                )));
            }
            None => return arguments.iter().try_for_each(|it| self.admit_result(&it.erased, &it.arguments, entry)),
        }
        Ok(())
    }

    fn never_changes(&self, ty: &Type, depth: usize) -> bool {
        const MOST_NESTED_RECORDS: usize = 8;
        let Type::Class(name) = ty else { return matches!(ty, Type::Primitive(_)) };
        match self.declared(name) {
            Some(class) if class.kind == ClassKind::Record && depth < MOST_NESTED_RECORDS => class
                .constructors
                .first()
                .is_some_and(|it| it.iter().all(|it| self.never_changes(&it.ty.erased, depth + 1))),
            Some(class) => class.kind == ClassKind::Enum,
            None => &**name == "java.lang.String" || Primitive::boxed_by(name).is_some(),
        }
    }

    fn declared(&self, name: &Name) -> Option<&'a DeclaredClass> {
        self.units.iter().flat_map(|unit| unit.classes()).find(|class| class.name == *name)
    }
}

fn unfit(Parameter { name, ty }: &Parameter) -> String {
    match &ty.erased {
        Type::Class(class) if ["java.lang.Object", "java.lang.Comparable"].contains(&&**class) => {
            format!(r#"say what `{name}` stands for, as in {name} = {{ type = "int", min = 0, max = 9 }}"#)
        }
        _ => format!("the parameter `{ty} {name}` cannot be an input: the types are {TYPES}"),
    }
}

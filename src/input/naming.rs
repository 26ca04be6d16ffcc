//! A shape's variables as Java over the inputs' names.

use super::template::Template;
use super::{Domain, Input, InputType, Shape, Value};
use crate::ir::Primitive;
use crate::term::java::{NameKind, VariableName};

/// The names of a shape's variables, and the tests that tell it from the other shapes.
#[derive(Default)]
pub struct Naming {
    pub names: Vec<VariableName>,
    pub tests: Vec<String>,
}

impl Naming {
    pub fn of(shape: &Shape, inputs: &[Input]) -> Naming {
        let mut naming = Naming::default();
        for (input, template) in inputs.iter().zip(&shape.templates) {
            naming.add(input.name.clone(), template, &input.domain, &input.ty);
        }
        naming
    }

    fn add(&mut self, name: String, template: &Template, domain: &Domain, ty: &InputType) {
        let mut variable = |text, kind| self.names.push(VariableName { text, kind });
        match (template, domain, ty) {
            (Template::Null, ..) => self.tests.push(format!("{name} == null")),
            (_, Domain::Nullable(inner), _) => {
                self.tests.push(format!("{name} != null"));
                self.add(name, template, inner, ty);
            }
            (Template::Whole(Primitive::Char), ..) => variable(name, NameKind::Char),
            (Template::Grid(..), ..) => variable(name, NameKind::Floating),
            (Template::Listed(_), Domain::Calls(_), _) => variable(name, NameKind::Unspeakable),
            (Template::Listed(values), _, InputType::Enum(_, constants)) if values.len() == constants.len() => {
                variable(format!("{name}.ordinal()"), NameKind::Plain)
            }
            (Template::Listed(values), ..) => {
                let shown = |value: &Value| if ty.is_encoded() { ty.literal(value) } else { value.to_string() };
                let values: Vec<String> = values.iter().map(shown).collect();
                variable(format!("List.of({}).indexOf({name})", values.join(", ")), NameKind::Plain);
            }
            (Template::Text(length), ..) => {
                (0..*length).for_each(|at| variable(format!("{name}.charAt({at})"), NameKind::Char));
                self.test_length(&format!("{name}.length()"), *length, domain);
            }
            (Template::Items(items), Domain::Rows { each, .. }, InputType::Array(item_type)) => {
                self.test_length(&format!("{name}.length"), items.len(), domain);
                items
                    .iter()
                    .enumerate()
                    .for_each(|(at, item)| self.add(format!("{name}[{at}]"), item, each, item_type));
            }
            (Template::Items(items), Domain::Rows { each, .. }, InputType::List(item_type)) => {
                self.test_length(&format!("{name}.size()"), items.len(), domain);
                items
                    .iter()
                    .enumerate()
                    .for_each(|(at, item)| self.add(format!("{name}.get({at})"), item, each, item_type));
            }
            (Template::Object(label, parts), Domain::Object(domains), InputType::Object(class, constructor)) => {
                let brackets = if class.is_record { "()" } else { "" };
                for (at, part) in parts.iter().enumerate() {
                    self.add(
                        format!("{name}.{}{brackets}", label.parts[at]),
                        part,
                        &domains[at],
                        &constructor.parameters[at],
                    );
                }
            }
            (Template::Set(_, size), ..) => {
                self.test_length(&format!("{name}.size()"), *size, domain);
                self.add_unspeakable(template);
            }
            (Template::Map(_, values), ..) => {
                self.test_length(&format!("{name}.size()"), values.len(), domain);
                self.add_unspeakable(template);
            }
            (Template::Call(_, label, _), ..) => {
                self.tests.push(format!("{name}.equals(\"{}\")", label.name));
                self.add_unspeakable(template);
            }
            _ => variable(name, NameKind::Plain),
        }
    }

    fn add_unspeakable(&mut self, template: &Template) {
        let unspeakable = VariableName { text: String::new(), kind: NameKind::Unspeakable };
        self.names.extend(std::iter::repeat_n(unspeakable, variable_count(template)));
    }

    fn test_length(&mut self, length: &str, value: usize, domain: &Domain) {
        let (Domain::Rows { shortest, longest, .. } | Domain::Sets { shortest, longest, .. }) = domain else { return };
        if shortest < longest {
            self.tests.push(format!("{length} == {value}"));
        }
    }
}

fn variable_count(template: &Template) -> usize {
    let within = |parts: &[Template]| parts.iter().map(variable_count).sum::<usize>();
    match template {
        Template::Null => 0,
        Template::Whole(_) | Template::Grid(..) | Template::Listed(_) | Template::Set(..) => 1,
        Template::Text(length) => *length,
        Template::Map(_, values) => 1 + within(values),
        Template::Items(parts) | Template::Object(_, parts) | Template::Call(_, _, parts) => within(parts),
    }
}

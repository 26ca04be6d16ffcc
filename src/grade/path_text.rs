//! Paths in words: conditions in Java over the parameters' names, and outcomes.

use super::paths::Piece;
use super::shape::{Shape, Template};
use super::{Grader, InputSet};
use crate::exec::Ending;
use crate::exec::symbolic::{Content, Exit, Finish};
use crate::exercise::{Domain, InputType, Solution, Value};
use crate::ir::Primitive;
use crate::term::java::{self, NameKind, VariableName};
use crate::term::{Term, Terms};

/// One path in one shape, as far as Java can say it briefly.
pub(super) struct Wording {
    condition: Option<String>,
    outcome: Option<String>,
}

/// The names of a shape's variables, and the tests that tell it from the other shapes.
#[derive(Default)]
struct Naming {
    names: Vec<VariableName>,
    tests: Vec<String>,
}

impl Naming {
    fn add(&mut self, name: String, template: &Template, domain: &Domain, ty: &InputType) {
        let mut variable = |text, kind| self.names.push(VariableName { text, kind });
        match (template, domain) {
            (Template::Null, _) => self.tests.push(format!("{name} == null")),
            (_, Domain::Nullable(inner)) => {
                self.tests.push(format!("{name} != null"));
                self.add(name, template, inner, ty);
            }
            (Template::Whole(Primitive::Char), _) => variable(name, NameKind::Char),
            (Template::Grid(..), _) => variable(name, NameKind::Floating),
            (Template::Listed(values), _) => {
                let values: Vec<String> = values.iter().map(Value::to_string).collect();
                variable(format!("List.of({}).indexOf({name})", values.join(", ")), NameKind::Plain);
            }
            (Template::Text(length), _) => {
                (0..*length).for_each(|at| variable(format!("{name}.charAt({at})"), NameKind::Char));
                self.test_length(&format!("{name}.length()"), *length, domain);
            }
            (Template::Items(items), Domain::Rows { each, .. }) => {
                let (is_list, item_type) = match ty {
                    InputType::List(item) => (true, &**item),
                    InputType::Array(item) => (false, &**item),
                    other => (false, other),
                };
                self.test_length(&format!("{name}.{}", if is_list { "size()" } else { "length" }), items.len(), domain);
                for (at, item) in items.iter().enumerate() {
                    self.add(
                        if is_list { format!("{name}.get({at})") } else { format!("{name}[{at}]") },
                        item,
                        each,
                        item_type,
                    );
                }
            }
            _ => variable(name, NameKind::Plain),
        }
    }

    fn test_length(&mut self, length: &str, value: usize, domain: &Domain) {
        if matches!(domain, Domain::Rows { shortest, longest, .. } if shortest < longest) {
            self.tests.push(format!("{length} == {value}"));
        }
    }
}

impl Grader {
    pub(super) fn name_variables(&self, shape: &Shape) -> (Vec<VariableName>, Vec<String>) {
        let mut naming = Naming::default();
        for (input, template) in self.task.inputs.iter().zip(&shape.templates) {
            naming.add(input.name.clone(), template, &input.domain, &input.ty);
        }
        (naming.names, naming.tests)
    }

    pub(super) fn word_piece(&self, shape: usize, guard: Term, exits: &[Exit], terms: &Terms) -> Wording {
        let names = self.name_variables(&self.shapes[shape]).0;
        let outcome = |exit: &Exit| match &exit.finish {
            Finish::Otherwise(ending) => Some(ending.to_string()),
            Finish::Returned { result: None, .. } => Some(Ending::Returned(None).to_string()),
            Finish::Returned { result: Some(result), .. } => match (result.value(terms), result) {
                (Some(value), _) => Some(format!("returns {value}")),
                (None, Content::Primitive(_, term)) => Some(format!("returns {}", java::print(terms, *term, &names)?)),
                (None, _) => None,
            },
        };
        Wording { condition: java::print(terms, guard, &names), outcome: common(exits.iter().map(outcome)) }
    }

    /// A path's condition and outcome. Where Java has no short way to say one, an example stands in.
    pub(super) fn word_path(&self, solution: &Solution, pieces: &[Piece], inputs: &InputSet) -> (String, String) {
        let outcome = common(pieces.iter().map(|piece| piece.wording.as_ref()?.outcome.clone()));
        let condition = self.word_condition(pieces);
        let example = (outcome.is_none() || condition.is_none()).then(|| self.simplest(inputs)).flatten();
        let replay = self.replay(solution, example.as_slice()).pop();
        let outcome = outcome.or_else(|| {
            let replay = replay?;
            Some(match replay.actual.ending {
                Ending::Returned(Some(_)) => format!("returns, for instance, {}", replay.describe().1),
                _ => replay.describe().1,
            })
        });
        let condition = condition.or_else(|| Some(format!("/* such as {} */", self.task.show(&example?))));
        (condition.unwrap_or_default(), outcome.unwrap_or_default())
    }

    fn word_condition(&self, pieces: &[Piece]) -> Option<String> {
        // The shapes that share a condition are named together.
        let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
        for piece in pieces.iter().rev() {
            let condition = piece.wording.as_ref()?.condition.as_deref()?;
            let shape = self.name_variables(&self.shapes[piece.shape]).1.join(" && ");
            match groups.iter_mut().find(|group| group.0 == condition) {
                Some(group) => group.1.push(shape),
                None => groups.push((condition, vec![shape])),
            }
        }
        let word = |(condition, shapes): &(&str, Vec<String>)| {
            let shapes = if shapes.len() == self.shapes.len() { String::new() } else { any_shape(shapes) };
            let bracketed = |part: &str| {
                if part.contains(" || ") || part.contains(" ? ") { format!("({part})") } else { part.to_owned() }
            };
            match (&shapes[..], *condition) {
                ("", only) | (only, "true") => only.to_owned(),
                _ => format!("{} && {}", bracketed(&shapes), bracketed(condition)),
            }
        };
        Some(groups.iter().map(word).collect::<Vec<_>>().join(" || "))
    }
}

/// A run of lengths of one input becomes a range.
fn any_shape(tests: &[String]) -> String {
    let lengths = tests.iter().map(|test| {
        let (length, value) = test.rsplit_once(" == ").filter(|(length, _)| !length.contains(' '))?;
        Some((length, value.parse::<usize>().ok()?))
    });
    match lengths.collect::<Option<Vec<_>>>().as_deref() {
        Some(all @ [(name, first), _, .., (_, last)])
            if all.iter().copied().eq((*first..=*last).map(|value| (*name, value))) =>
        {
            format!("{name} >= {first} && {name} <= {last}")
        }
        _ => tests.join(" || "),
    }
}

/// What all of them say, if they agree.
fn common(mut texts: impl Iterator<Item = Option<String>>) -> Option<String> {
    let first = texts.next()??;
    texts.all(|text| text.as_ref() == Some(&first)).then_some(first)
}

//! A value with variables for its leaves.

use std::ops::RangeFrom;
use std::sync::Arc;

use super::{Call, Content, Label, Row, Subsets, Value};
use crate::ir::{Binary, Primitive, Word};
use crate::term::{Term, Terms};

/// The variables are taken in order, from the left.
#[derive(Clone)]
pub(super) enum Template {
    Null,
    Whole(Primitive),
    /// The variable is an index into these.
    Grid(Primitive, Arc<[Word]>),
    Listed(Arc<[Value]>),
    /// A variable for each character.
    Text(usize),
    Items(Vec<Template>),
    /// The variable numbers the sets of this size.
    Set(Arc<Subsets>, usize),
    /// The variable numbers the sets of keys, and then comes each key's value.
    Map(Arc<Subsets>, Vec<Template>),
    Object(Arc<Label>, Vec<Template>),
    /// The method's position and label, and its arguments.
    Call(usize, Arc<Label>, Vec<Template>),
}

type Variables = RangeFrom<usize>;

pub(super) fn fill_all(templates: &[Template], words: &mut &[Word], values: &mut Vec<Value>) {
    values.resize(templates.len(), Value::Null);
    templates.iter().zip(values).for_each(|(template, value)| template.fill(words, value));
}

fn filled(templates: &[Template], words: &mut &[Word]) -> Vec<Value> {
    let mut values = Vec::new();
    fill_all(templates, words, &mut values);
    values
}

pub(super) fn read_all(templates: &[Template], values: &[Value], words: &mut Vec<Word>) -> Option<()> {
    (templates.len() == values.len()).then_some(())?;
    templates.iter().zip(values).try_for_each(|(template, value)| template.read(value, words))
}

pub(super) fn contents(templates: &[Template], terms: &mut Terms, variables: &mut Variables) -> Vec<Content> {
    templates.iter().map(|template| template.content(terms, variables)).collect()
}

impl Template {
    pub fn longest(&self) -> usize {
        let within = |parts: &[Template], own: usize| parts.iter().map(Template::longest).fold(own, usize::max);
        match self {
            Template::Null | Template::Whole(_) | Template::Grid(..) | Template::Listed(_) => 0,
            Template::Text(length) | Template::Set(_, length) => *length,
            Template::Items(items) | Template::Map(_, items) => within(items, items.len()),
            Template::Object(_, parts) | Template::Call(_, _, parts) => within(parts, 0),
        }
    }

    /// Overwrites `value`, in its own memory where that is of the right kind.
    fn fill(&self, words: &mut &[Word], value: &mut Value) {
        let mut next = || words.split_off_first().copied().unwrap_or(0);
        match (self, value) {
            (Template::Null, value) => *value = Value::Null,
            (Template::Whole(primitive), value) => *value = Value::Primitive(*primitive, next()),
            (Template::Grid(primitive, grid), value) => *value = Value::Primitive(*primitive, grid[next() as usize]),
            (Template::Listed(values), value) => value.clone_from(&values[next() as usize]),
            (Template::Text(length), Value::Text(units)) => {
                units.clear();
                units.extend((0..*length).map(|_| next() as u16));
            }
            (Template::Text(length), value) => *value = Value::Text((0..*length).map(|_| next() as u16).collect()),
            (Template::Items(templates), Value::Items(items)) => fill_all(templates, words, items),
            (Template::Items(templates), value) => *value = Value::Items(filled(templates, words)),
            (Template::Set(subsets, size), value) => *value = Value::Set(subsets.nth(*size, next())),
            (Template::Map(subsets, values), value) => {
                let keys = subsets.nth(values.len(), next());
                *value = Value::Map(keys.into_iter().zip(filled(values, words)).collect());
            }
            (Template::Object(label, templates), Value::Object(known, parts)) if Arc::ptr_eq(label, known) => {
                fill_all(templates, words, parts)
            }
            (Template::Object(label, templates), value) => {
                *value = Value::Object(label.clone(), filled(templates, words))
            }
            (Template::Call(method, label, templates), value) => {
                let call = Call { method: *method, label: label.clone(), arguments: filled(templates, words) };
                *value = Value::Call(call.into());
            }
        }
    }

    /// The inverse of `fill`, if the value fits.
    fn read(&self, value: &Value, words: &mut Vec<Word>) -> Option<()> {
        match (self, value) {
            (Template::Null, Value::Null) => {}
            (Template::Whole(_), Value::Primitive(_, word)) => words.push(*word),
            (Template::Grid(_, grid), Value::Primitive(_, word)) => {
                words.push(grid.iter().position(|known| known == word)? as Word)
            }
            (Template::Listed(values), _) => words.push(values.iter().position(|known| known == value)? as Word),
            (Template::Text(length), Value::Text(units)) if units.len() == *length => {
                words.extend(units.iter().map(|&unit| Word::from(unit)))
            }
            (Template::Items(templates), Value::Items(parts))
            | (Template::Object(_, templates), Value::Object(_, parts)) => read_all(templates, parts, words)?,
            (Template::Set(subsets, size), Value::Set(members)) if members.len() == *size => {
                words.push(subsets.number_of(members.iter())?)
            }
            (Template::Map(subsets, templates), Value::Map(entries)) if entries.len() == templates.len() => {
                words.push(subsets.number_of(entries.iter().map(|(key, _)| key))?);
                templates.iter().zip(entries).try_for_each(|(template, (_, value))| template.read(value, words))?
            }
            (Template::Call(method, _, templates), Value::Call(call)) if call.method == *method => {
                read_all(templates, &call.arguments, words)?
            }
            _ => return None,
        }
        Some(())
    }

    fn content(&self, terms: &mut Terms, variables: &mut Variables) -> Content {
        let mut next = |terms: &mut Terms| terms.variable(variables.next().unwrap_or(0));
        let items = match self {
            Template::Null => return Content::Null,
            Template::Whole(primitive) => return Content::Primitive(*primitive, next(terms)),
            Template::Grid(primitive, grid) => {
                let index = next(terms);
                return Content::Primitive(*primitive, terms.table(primitive.sort(), grid.clone(), index));
            }
            Template::Listed(values) => {
                let index = next(terms);
                return chosen(terms, values, index);
            }
            Template::Text(length) => {
                let cells = (0..*length).map(|_| next(terms)).collect();
                return Content::Text(Row::whole(terms, cells));
            }
            Template::Items(templates) | Template::Object(_, templates) => contents(templates, terms, variables),
            Template::Set(subsets, size) => {
                let number = next(terms);
                members(terms, subsets, *size, number)
            }
            Template::Map(subsets, values) => {
                let number = next(terms);
                let keys = members(terms, subsets, values.len(), number);
                keys.into_iter().zip(contents(values, terms, variables)).flat_map(<[Content; 2]>::from).collect()
            }
            Template::Call(method, _, templates) => {
                let arguments = contents(templates, terms, variables);
                std::iter::repeat_n(Content::Null, *method)
                    .chain([Content::Items(Row::whole(terms, arguments))])
                    .collect()
            }
        };
        Content::Items(Row::whole(terms, items))
    }
}

fn members(terms: &mut Terms, subsets: &Subsets, size: usize, number: Term) -> Vec<Content> {
    let positions = subsets.positions(terms, size, number);
    positions.into_iter().map(|position| chosen(terms, &subsets.members, position)).collect()
}

/// `values[index]`. The plain forms of one type's values always join.
fn chosen(terms: &mut Terms, values: &[Value], index: Term) -> Content {
    let mut joined = None;
    for (position, value) in values.iter().enumerate().rev() {
        let (content, position) = (Content::constant(terms, value), terms.int(position as i32));
        let is_this = terms.binary(Binary::Eq, index, position);
        joined = joined.and_then(|rest| Content::join(terms, is_this, &content, &rest)).or(Some(content));
    }
    joined.unwrap_or(Content::Null)
}

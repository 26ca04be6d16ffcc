//! Values by their content, as terms: the inputs of a symbolic run, and what it gives back.

use std::sync::Arc;

use super::{Label, Plain, Value};
use crate::ir::{Primitive, Word};
use crate::term::{Term, Terms};

/// A [`Value`] that depends on the input. An input is in its plain form, so only a result has a constant or an object.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Null,
    Primitive(Primitive, Term),
    Text(Row<Term>),
    Items(Row<Content>),
    /// An enum constant, by its name.
    Constant(Row<Term>),
    Object(Arc<Label>, Vec<Content>),
    /// Null under the condition, and otherwise the content, which is neither `Null` nor `Nullable`.
    Nullable(Term, Box<Content>),
}

/// The first `length` of `cells`. The rest mean nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Row<T> {
    pub length: Term,
    pub cells: Vec<T>,
}

impl<T: Clone> Row<T> {
    pub fn whole(terms: &mut Terms, cells: Vec<T>) -> Row<T> {
        Row { length: terms.int(cells.len() as i32), cells }
    }

    pub fn join(
        terms: &mut Terms,
        selector: Term,
        rows: [&Row<T>; 2],
        join: impl Fn(&mut Terms, &T, &T) -> Option<T>,
    ) -> Option<Row<T>> {
        let [first, second] = rows;
        let longer = if first.cells.len() > second.cells.len() { first } else { second };
        let shared = first.cells.iter().zip(&second.cells).map(|(first, second)| join(terms, first, second));
        let mut cells = shared.collect::<Option<Vec<T>>>()?;
        cells.extend_from_slice(&longer.cells[cells.len()..]);
        Some(Row { length: terms.ite(selector, first.length, second.length), cells })
    }

    fn known<V>(&self, terms: &Terms, value: impl Fn(&T) -> Option<V>) -> Option<Vec<V>> {
        self.cells.get(..terms.as_constant(self.length)? as usize)?.iter().map(value).collect()
    }
}

impl Row<Term> {
    pub fn of_units(terms: &mut Terms, units: impl Iterator<Item = u16>) -> Row<Term> {
        let cells = units.map(|unit| terms.int(unit.into())).collect();
        Row::whole(terms, cells)
    }

    /// The text, if it is the same for every input.
    pub fn units(&self, terms: &Terms) -> Option<Vec<u16>> {
        self.known(terms, |&cell| terms.as_constant(cell).map(|unit: Word| unit as u16))
    }
}

impl Content {
    /// The plain form of an input.
    pub fn constant(terms: &mut Terms, value: &Value) -> Content {
        match value.plain() {
            Plain::Null => Content::Null,
            Plain::Boxed(primitive, word) => Content::Primitive(primitive, terms.constant(primitive.sort(), word)),
            Plain::Text(units) => Content::Text(Row::of_units(terms, units.iter().copied())),
            Plain::Parts(parts) => {
                let parts = parts.iter().map(|part| Content::constant(terms, part)).collect();
                Content::Items(Row::whole(terms, parts))
            }
        }
    }

    /// The value, if it is the same for every input.
    pub fn value(&self, terms: &Terms) -> Option<Value> {
        match self {
            Content::Null => Some(Value::Null),
            Content::Primitive(primitive, term) => Some(Value::Primitive(*primitive, terms.as_constant(*term)?)),
            Content::Text(row) => row.units(terms).map(Value::Text),
            Content::Items(row) => row.known(terms, |item| item.value(terms)).map(Value::Items),
            Content::Constant(name) => Some(Value::Constant(String::from_utf16_lossy(&name.units(terms)?))),
            Content::Object(label, parts) => {
                Some(Value::Object(label.clone(), parts.iter().map(|part| part.value(terms)).collect::<Option<_>>()?))
            }
            Content::Nullable(..) => None,
        }
    }

    /// When it is null, and what it is otherwise.
    pub fn parts(&self) -> (Term, Option<&Content>) {
        match self {
            Content::Null => (Term::TRUE, None),
            Content::Nullable(is_null, content) => (*is_null, Some(content)),
            content => (Term::FALSE, Some(content)),
        }
    }

    /// `first` where `selector` holds, and `second` elsewhere. `None` if they are of different types.
    pub fn join(terms: &mut Terms, selector: Term, first: &Content, second: &Content) -> Option<Content> {
        let ((first_is_null, first), (second_is_null, second)) = (first.parts(), second.parts());
        let content = match (first, second) {
            (None, None) => return Some(Content::Null),
            (Some(only), None) | (None, Some(only)) => only.clone(),
            (Some(Content::Primitive(primitive, a)), Some(Content::Primitive(other, b))) if primitive == other => {
                Content::Primitive(*primitive, terms.ite(selector, *a, *b))
            }
            (Some(Content::Text(a)), Some(Content::Text(b))) => {
                Content::Text(Row::join(terms, selector, [a, b], |terms, a, b| Some(terms.ite(selector, *a, *b)))?)
            }
            (Some(Content::Constant(a)), Some(Content::Constant(b))) => {
                Content::Constant(Row::join(terms, selector, [a, b], |terms, a, b| Some(terms.ite(selector, *a, *b)))?)
            }
            (Some(Content::Object(label, a)), Some(Content::Object(other, b)))
                if label == other && a.len() == b.len() =>
            {
                let parts = a.iter().zip(b).map(|(a, b)| Content::join(terms, selector, a, b));
                Content::Object(label.clone(), parts.collect::<Option<_>>()?)
            }
            (Some(Content::Items(a)), Some(Content::Items(b))) => {
                Content::Items(Row::join(terms, selector, [a, b], |terms, a, b| Content::join(terms, selector, a, b))?)
            }
            _ => return None,
        };
        let is_null = terms.ite(selector, first_is_null, second_is_null);
        Some(if is_null == Term::FALSE { content } else { Content::Nullable(is_null, Box::new(content)) })
    }

    /// The most items in any one string, array or list of it.
    pub fn longest(&self) -> usize {
        match self.parts().1 {
            Some(Content::Text(row)) => row.cells.len(),
            Some(Content::Items(row)) => row.cells.iter().map(Content::longest).fold(row.cells.len(), usize::max),
            _ => 0,
        }
    }
}
